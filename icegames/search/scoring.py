"""A bot against the truth: how often it keeps a won position."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from icegames.errors import OutOfBudget, whole_number
from icegames.locale import Message, tr
from icegames.search.bots import as_bot
from icegames.search.budget import Budget, BudgetLike, Meter, raise_if_cancelled
from icegames.search.isolation import Generators
from icegames.search.moves import is_among
from icegames.search.outcomes import Verdict
from icegames.search.own_solver import guarded, own_solver_of
from icegames.search.protocol import Bot, Position, dice_of, moves_of, require_game, require_position
from icegames.search.rates import Rate, percent
from icegames.search.referee import LONGEST_GAME, ask, bot_name
from icegames.search.solver import Solver

PLAIN_BUDGET = 20_000
OWN_SOLVER_BUDGET = 300_000
GAMES_A_POSITION = 30
"""A small game has few won positions: stop looking after this many random games for each one asked for."""


class Mistake(NamedTuple):
    """`fault` is set when the bot raised, looped or played illegally."""

    position: Position
    move: Any
    winning_moves: list[Any]
    fault: Message | None = None


@dataclass(repr=False)
class Accuracy:
    name: str
    tested: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
    unsolved: int = 0
    """Positions left out because they were beyond the budget."""
    _lucky: float = 0

    @property
    def kept(self) -> int:
        return self.tested - len(self.mistakes)

    @property
    def rate(self) -> Rate:
        return Rate(self.kept, self.tested)

    @property
    def chance(self) -> float:
        """The share that random moves would keep, on average, in the same positions."""
        return Rate(self._lucky, self.tested).share

    def __repr__(self) -> str:
        if self.tested:
            values = {
                "kept": self.kept,
                "count": self.tested,
                "rate": self.rate,
                "chance": percent(self.chance),
            }
            lines = [tr("search.accuracy", name=self.name, **values)]
        else:
            lines = [tr("search.nothing_to_test")]
        if faults := [mistake.fault for mistake in self.mistakes if mistake.fault]:
            lines.append(tr("search.accuracy_faults", count=len(faults), reason=faults[0]))
        if self.unsolved:
            lines.append(tr("search.accuracy_unsolved", count=self.unsolved))
        return "\n".join(lines)


def accuracy(
    bot: Bot,
    start: Any,
    positions: int = 100,
    *,
    after: int = 0,
    seed: int | None = 0,
    budget: BudgetLike = None,
) -> Accuracy:
    """Test a bot on won positions in which some move would throw the win away.

    They are `positions` different ones from random games, at least `after` moves from `start`, and the same
    for every bot. Or give a list of your own as `start`. `budget` is for the truth about each one.

    >>> search.accuracy(search.perfect_bot(), search.Nim(3, 4, 5), positions=10).kept
    10
    """
    bot, solver = as_bot(bot), Solver()
    result, wanted = Accuracy(bot_name(bot)), whole_number("positions", positions, 1, 10**6)
    sampler = _Sampler(whole_number("after", after, 0, LONGEST_GAME), dice_of(seed))
    Meter.of(budget)
    stopped: set[int] = set()
    candidates: Iterable[Any]
    if isinstance(start, Iterable) and not isinstance(start, str) and not hasattr(start, "legal_moves"):
        candidates, wanted = start, -1
    else:
        require_game(start)
        candidates = sampler.positions(start, wanted * GAMES_A_POSITION)
    for position in candidates:
        require_position(position)
        if budget is None and own_solver_of(position):
            meter = Meter(guarded(Budget(OWN_SOLVER_BUDGET)))
        else:
            meter = Meter.of(PLAIN_BUDGET if budget is None else budget)
        try:
            outcomes = solver.outcomes(position, meter, lengths=False)
        except OutOfBudget:
            raise_if_cancelled(meter)
            result.unsolved += 1
            sampler.go_deeper()
            continue
        pairs = zip(moves_of(position), outcomes, strict=True)
        winning = [move for move, outcome in pairs if outcome.verdict is Verdict.WIN]
        if 0 < len(winning) < len(outcomes):
            with Generators() as generators:
                generators.lend("bot", None if seed is None else (seed, result.tested))
                move, fault = ask(bot, position, stopped)
            if fault or not is_among(move, winning):
                result.mistakes.append(Mistake(position, move, winning, fault))
            result.tested += 1
            result._lucky += len(winning) / len(outcomes)
        if result.tested == wanted:
            break
    return result


class _Sampler:
    """One position from each random game, so that they are as independent as can be."""

    def __init__(self, earliest: int, dice: random.Random) -> None:
        self.earliest, self.dice, self._last = earliest, dice, earliest

    def go_deeper(self) -> None:
        """The last position was too hard, and earlier ones would only waste more budget."""
        self.earliest = self._last + 1

    def positions(self, start: Position, games: int) -> Iterator[Position]:
        seen = set()
        for _ in range(games):
            line = [start]
            while not line[-1].is_over and len(line) < LONGEST_GAME:
                line.append(line[-1].play(self.dice.choice(moves_of(line[-1]))))
            if fresh := [at for at in range(self.earliest, len(line) - 1) if line[at].key not in seen]:
                self._last = self.dice.choice(fresh)
                seen.add(line[self._last].key)
                yield line[self._last]
