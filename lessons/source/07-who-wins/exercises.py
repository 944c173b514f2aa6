"""Lesson 7: the pairing strategy, and where it stops."""

from functools import cache
from typing import Any

from icegames.course import Choice, Exercise, Feedback, FindMove, Number, Prediction
from icegames.search import Verdict, solve
from icegames.synapse import Move, Position, count_pairings, pairings

from .sphinx import SECRET, SIZES, PairingPicture, Unreadable, read_pairs, singles

STASH = 5
SPHINX_GAME = "a1,1,E b1,1,N b2,1,W a2,3,E d2,1,W c2,1,N"
ENDGAME = "a2,1,S a1,3,N a4,1,S a3,3,E d3,1,W c3,2,E e3,1,S e2,2,N e4,3,S e1,1,W d1,3,N d4,2,W"


def pairing_winner(width: int, height: int) -> str | None:
    """Who is proved to win by a pairing, if anyone. On an odd board, Red needs one for every opening."""
    is_odd = width * height % 2
    left_out = Position.start(width, height).squares if is_odd else [None]
    if not all(any(pairings(width, height, stash=STASH, left_out=square)) for square in left_out):
        return None
    return "red" if is_odd else "green"


def to_partner(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if SECRET.partner(move.square) == move.target]


def by_any_pairing(position: Position) -> list[Move]:
    plans = list(pairings(position, stash=position.stash_of(position.to_move)))
    return [m for m in position.legal_moves() if any(plan.partner(m.square) == m.target for plan in plans)]


@cache
def standard_pairings() -> Any:
    return count_pairings(6, 5)


def _how_many_fit() -> str:
    count = sum(count for mix, count in standard_pairings().items() if max(mix) <= STASH)
    return "none" if count == 0 else "some" if count < 1_000_000 else "many"


def dark_squares() -> int:
    return sum(sum(square) % 2 == 0 for square in Position.start().squares)


def _no_pairing_means_a_loss() -> str:
    toy = Position.start(3, 2, stash=1)
    return "no" if not any(pairings(toy, stash=1)) and solve(toy).verdict is Verdict.WIN else "yes"


class PairUp(Exercise):
    """The learner types a pairing of the picture's board, and sees it drawn."""

    form = "text"

    @property
    def position(self) -> Position:
        assert self.picture is not None
        return self.computed(self.picture)

    def check(self, given: Any) -> Feedback:
        try:
            pairing = read_pairs(self.position, str(given))
        except Unreadable as error:
            return Feedback(None, self.message(error.part, **error.values))
        picture = PairingPicture(pairing)
        for size, needed, owned in zip(SIZES, pairing.mix, self.position.stash, strict=True):
            if needed > owned:
                text = self.message("short", size=size, needed=needed, owned=owned)
                return Feedback(False, text, picture)
        if left := singles(pairing):
            return Feedback(None, self.message("singles", squares=left), picture)
        return Feedback(True, self.message("right"), picture)

    def model_answer(self) -> str:
        pairing = next(pairings(self.position, stash=self.position.stash))
        return " ".join(f"{one}-{other}" for one, other in pairing.pairs)


EXERCISES = [
    Prediction(
        "bigger",
        ("green_green", "green_red", "red_green", "red_red"),
        lambda: f"{pairing_winner(5, 4)}_{pairing_winner(5, 5)}",
    ),
    FindMove("partner", to_partner, picture=lambda: Position.start(4, 3).after(SPHINX_GAME)),
    Choice("invariant", ("one_each", "same_player", "full_or_empty"), lambda: "full_or_empty"),
    PairUp("pair_up", picture=lambda: Position.start(4, 4)),
    Prediction(
        "standard",
        ("none", "some", "many"),
        _how_many_fit,
        values={"total": lambda: standard_pairings().total},
    ),
    Number(
        "dark",
        lambda: dark_squares() - 2 * STASH,
        {"one_size": lambda: dark_squares() - STASH, "covered_all": lambda: 0},
        picture=Position.start,
    ),
    Prediction("conclusion", ("yes", "no"), _no_pairing_means_a_loss),
    FindMove("endgame", by_any_pairing, picture=lambda: Position.start(5, 4).after(ENDGAME)),
]
