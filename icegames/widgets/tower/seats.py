"""Who sits at each seat: a person, one of our computer players, or the learner's own function."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from icegames.actop.game import Game
from icegames.actop.players import LEVELS, computer
from icegames.actop.polycube import listed
from icegames.actop.position import Position
from icegames.actop.record import MAX_SEED
from icegames.actop.rules import Mode, Rules
from icegames.errors import SettingError, excerpt, whole_number
from icegames.locale import tr
from icegames.search.budget import Budget

Bot = Callable[[Position], Any]
Seat = str | Bot | None

PERSON = "person"
_PATIENCE = Budget(seconds=3)


class Seats:
    """A choice is PERSON, a level, or "own 1" and so on. Seats past the last choice are people's."""

    def __init__(self, seed: int | None) -> None:
        self._chance = random.Random(None if seed is None else whole_number("seed", seed, 0, MAX_SEED))
        self._own: dict[str, Bot] = {}
        self._taken: list[tuple[str, Bot | None]] = []

    def fill(self, seats: Iterable[Seat], rules: Rules) -> None:
        taken = [self._read(seat) for seat in listed(seats)]
        if len(taken) > rules.players:
            raise SettingError("tower.too_many_seats", seats=len(taken), count=rules.players)
        if rules.mode is Mode.PERFECT and any(bot for _, bot in taken):
            raise SettingError("tower.no_computer_in_perfect")
        self._taken = taken

    def fit(self, rules: Rules) -> None:
        """Keep those who still have a seat under new rules."""
        self._taken = [] if rules.mode is Mode.PERFECT else self._taken[: rules.players]

    def _read(self, seat: Seat) -> tuple[str, Bot | None]:
        if callable(seat):
            known = (choice for choice, bot in self._own.items() if bot is seat)
            choice = next(known, f"own {len(self._own) + 1}")
            return choice, self._own.setdefault(choice, seat)
        if seat is None or seat == PERSON:
            return PERSON, None
        if seat not in self.choices:
            raise SettingError("tower.bad_seat", levels=", ".join(LEVELS), value=excerpt(repr(seat)))
        return seat, self._own.get(seat) or computer(seat, self.new_seed(), _PATIENCE)

    def new_seed(self) -> int:
        return self._chance.getrandbits(30)

    @property
    def choices(self) -> list[str]:
        return [PERSON, *LEVELS, *self._own]

    def choice(self, seat: int) -> str:
        return self._taken[seat][0] if seat < len(self._taken) else PERSON

    def chosen(self, rules: Rules) -> list[str]:
        return [self.choice(seat) for seat in range(rules.players)]

    def given(self, seat: int) -> Seat:
        """The seat as `fill` takes it."""
        choice = self.choice(seat)
        return None if choice == PERSON else self._own.get(choice, choice)

    def bot(self, seat: int) -> Bot | None:
        return self._taken[seat][1] if seat < len(self._taken) else None

    def label(self, choice: str) -> str:
        if own := self._own.get(choice):
            return excerpt(getattr(own, "__name__", type(own).__name__))
        return tr(f"tower.{choice}")

    def person_played(self, game: Game, since: int = 1) -> bool:
        """Whether a person took any of the game's steps, from the node with this number."""
        return any(node.parent and not self.bot(node.parent.position.seat) for node in game.nodes[since:])

    def _has_people(self, game: Game) -> bool:
        return PERSON in self.chosen(game.rules)

    def to_play(self, position: Position) -> Bot | None:
        return None if position.is_over else self.bot(position.seat)

    def can_undo(self, game: Game) -> bool:
        earlier = (node.parent.position for node in game.current.path() if node.parent)
        return any(not self.bot(position.seat) or not self._has_people(game) for position in earlier)

    def undo(self, game: Game) -> None:
        """Back to a person's turn, past the computers' replies."""
        with game.changing():
            game.undo_turn()
            while game.can_undo and self._has_people(game) and self.to_play(game.position):
                game.undo_turn()

    def redo(self, game: Game) -> None:
        with game.changing():
            game.redo_turn()
            while game.can_redo and self._has_people(game) and self.to_play(game.position):
                game.redo_turn()
