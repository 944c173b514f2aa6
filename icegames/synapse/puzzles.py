"""Puzzles: the player to move wins in N, where N counts that player's own moves, as "mate in N" does."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from icegames.errors import OutOfBudget, SettingError, one_of, whole_number
from icegames.locale import format_number, tr
from icegames.search.budget import Budget, BudgetLike, Meter, as_far_as
from icegames.search.outcomes import Outcome, Verdict
from icegames.search.solver import Solver
from icegames.synapse.moves import Move
from icegames.synapse.position import Position, colour
from icegames.synapse.solver.plain import PlainSolver
from icegames.synapse.solver.questions import ends_within
from icegames.synapse.solver.state import State, checked_position

MOST_MOVES = 5
LARGEST_SEED = 10**9
DIFFICULTIES = {"easy": Fraction(1, 3), "medium": Fraction(1, 10), "hard": Fraction(0)}
"""The least `luck` of each grade."""

# These three decide which puzzle a seed gives, and depend on the rules alone: no clock, no move order.
_LONGEST_FUTURE = 14
_MOST_POSITIONS = 2_000
_MOST_GAMES = 4_000

_TOO_RARE = ((1, "hard"), (5, "easy"))
_JUDGING = Budget(seconds=10)


class Judge(Solver):
    """A solver that gives up after a while, and then says to choose a later position."""

    def outcomes(self, position: Any, budget: BudgetLike = None, *, lengths: bool = True) -> list[Outcome]:
        meter = Meter.of(_JUDGING if budget is None else budget)
        with as_far_as(meter):
            return super().outcomes(position, meter, lengths=lengths)
        raise OutOfBudget("puzzle.too_deep")


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Get one from `make_puzzle`, or from `Puzzle.of(position)`."""

    position: Position
    winning_moves: tuple[Move, ...]
    """Every first move that wins, the quickest first."""
    quickest_moves: tuple[Move, ...]
    """Those that win in `moves`."""
    solution: tuple[Move, ...]
    """A quickest win against the longest defence, with the moves of both players."""
    luck: Fraction
    """The chance that legal moves picked at random win against the solver's defence."""
    seed: int | None = None

    @classmethod
    def of(cls, position: Position, budget: BudgetLike = _JUDGING) -> "Puzzle":
        """The puzzle of winning a position. Raises SettingError if it is lost, and OutOfBudget."""
        return _solved(checked_position(position), Meter.of(budget), None)

    @property
    def moves(self) -> int:
        """The N of "win in N": how many pyramids the winner lays, when the loser delays."""
        return (len(self.solution) + 1) // 2

    @property
    def difficulty(self) -> str:
        """It is "easy" if luck wins one time in 3 or more, "medium" down to one in 10, else "hard"."""
        return next(name for name, least in DIFFICULTIES.items() if self.luck >= least)

    @property
    def title(self) -> str:
        return tr("puzzle.title", player=colour(self.position.to_move), count=self.moves)

    @property
    def odds(self) -> str:
        """`luck` in a sentence."""
        if self.luck > Fraction(1, 2):
            return tr("puzzle.odds_high", percent=int(100 * self.luck))
        about = "" if self.luck.numerator == 1 else "_about"
        return tr(f"puzzle.odds{about}", tries=format_number(round(1 / self.luck)))

    def __repr__(self) -> str:
        return f"<Puzzle: win in {self.moves}, {self.difficulty}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def _solved(position: Position, meter: Meter, seed: int | None) -> Puzzle:
    # A small ending is solved whole, outside the budget, so that all the questions below are free.
    judge = Judge()
    with as_far_as(meter):
        judge.solve_plainly(position, _MOST_POSITIONS + 1)
    outcomes = judge.move_outcomes(position, meter)
    winning = [move for move in outcomes if outcomes[move].verdict is Verdict.WIN]
    if not winning:
        raise SettingError("puzzle.not_won", player=colour(position.to_move))
    winning.sort(key=lambda move: outcomes[move].preference, reverse=True)
    quickest = [move for move in winning if outcomes[move] == outcomes[winning[0]]]
    line, end = [], position
    while not end.is_over:
        line.append(judge.best_move(end, meter))
        end = end.play(line[-1])
    return Puzzle(position, tuple(winning), tuple(quickest), tuple(line), _luck(position, judge, meter), seed)


def _luck(position: Position, judge: Judge, meter: Meter) -> Fraction:
    meter.spend()
    outcomes, total = judge.move_outcomes(position, meter), Fraction(0)
    for move, outcome in outcomes.items():
        if outcome.verdict is Verdict.WIN:
            after = position.play(move)
            total += 1 if after.is_over else _luck(after.play(judge.best_move(after, meter)), judge, meter)
    return total / len(outcomes)


def difficulties_of(moves: int) -> list[str]:
    return [name for name in DIFFICULTIES if (moves, name) not in _TOO_RARE]


def checked_request(moves: int, difficulty: str | None) -> tuple[int, str | None]:
    moves = whole_number("moves", moves, 1, MOST_MOVES)
    if difficulty is not None and one_of("difficulty", difficulty, DIFFICULTIES) not in difficulties_of(
        moves
    ):
        raise SettingError("puzzle.too_rare")
    return moves, difficulty


def make_puzzle(
    moves: int = 2,
    seed: int = 0,
    *,
    difficulty: str | None = None,
    start: Position | None = None,
    budget: BudgetLike = None,
) -> Puzzle:
    """A win in exactly `moves`, from 1 to 5. The same arguments give the same puzzle on every machine.

    It arises in a random game from `start` (the empty 6x5 board by default), and at least half of its first
    moves lose. `difficulty` is "easy", "medium", "hard", or None for whichever comes first.

    >>> synapse.make_puzzle(2, seed=0)
    <Puzzle: win in 2, medium>
    """
    moves, difficulty = checked_request(moves, difficulty)
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    start = Position.start() if start is None else checked_position(start)
    dice, meter = random.Random(seed * (MOST_MOVES + 1) + moves), Meter.of(budget)
    for _ in range(_MOST_GAMES):
        for position in _wins_in(moves, _random_game(start, dice), meter):
            puzzle = _solved(position, meter, seed)
            if difficulty in (None, puzzle.difficulty):
                return puzzle
    raise SettingError("puzzle.none_found", count=moves, board=f"{start.width}x{start.height}")


def _random_game(position: Position, dice: random.Random) -> list[Position]:
    positions = [position]
    while moves := positions[-1].legal_moves():
        # Only `random` is sure to give the same numbers in every version of Python.
        positions.append(positions[-1].play(moves[int(dice.random() * len(moves))]))
    return positions


def _gather(state: State, future: set[State]) -> bool:
    """Add the states that can follow this one, and say whether they are few enough to solve plainly."""
    waiting = [state]
    while waiting and len(future) <= _MOST_POSITIONS:
        fresh = [child for child in waiting.pop().children() if child not in future]
        future.update(fresh)
        waiting += fresh
    return len(future) <= _MOST_POSITIONS


def _wins_in(moves: int, game: list[Position], meter: Meter) -> Iterator[Position]:
    """The game's late positions that make a puzzle won in exactly `moves`, last first."""
    solver, length = PlainSolver(), 2 * moves - 1
    future: set[State] = set()
    meter.spend()
    for position in reversed(game):
        if position.target is None or (state := State.of(position)).most_moves > _LONGEST_FUTURE:
            return
        # For a long win, counting the future is cheaper than the searches that it may spare.
        if moves > 3 and not _gather(state, future):
            return
        choices = list(state.children())
        if len(choices) < 3 or (moves > 1 and ends_within(solver, state, True, length - 2, meter)):
            continue
        if ends_within(solver, state, True, length, meter):
            if not _gather(state, future):
                return
            if 2 * sum(solver.wins(after, meter) for after in choices) >= len(choices):
                yield position
