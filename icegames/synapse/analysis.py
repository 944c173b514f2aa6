"""The value of every move, by the opening book and the exact solver."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from icegames.errors import OutOfBudget
from icegames.locale import tr
from icegames.search.budget import Budget, BudgetLike, Meter
from icegames.search.solver import Outcome, Verdict
from icegames.synapse import book
from icegames.synapse.moves import Move
from icegames.synapse.position import Position, colour
from icegames.synapse.solver import default_solver, questions, warm_up
from icegames.synapse.solver.state import State, states_after

DEFAULT_BUDGET = Budget(seconds=5)

_SYMBOLS = {Verdict.WIN: "✓", Verdict.LOSS: "✗", Verdict.UNKNOWN: "?"}


@dataclass(frozen=True, repr=False)
class Analysis:
    """Each legal move's outcome for the player who makes it."""

    position: Position
    outcomes: dict[Move, Outcome]

    @property
    def best_move(self) -> Move | None:
        """The quickest win, or else a move not proved to lose, or else the slowest loss. None at the end."""
        return max(self.outcomes, key=lambda move: self.outcomes[move].preference, default=None)

    @property
    def verdict(self) -> Verdict:
        """For the player to move."""
        best = self.best_move
        return Verdict.LOSS if best is None else self.outcomes[best].verdict

    def _count(self, verdict: Verdict) -> int:
        return sum(outcome.verdict is verdict for outcome in self.outcomes.values())

    def __repr__(self) -> str:
        unknown = f", {self._count(Verdict.UNKNOWN)} unknown" if self._count(Verdict.UNKNOWN) else ""
        return f"<Analysis: {self.verdict}, {self._count(Verdict.WIN)} of {len(self.outcomes)} moves win{unknown}>"

    def _headline(self) -> str:
        player = self.position.to_move
        if not self.outcomes:
            return tr("solver.is_over", player=colour(player), opponent=colour(player.opponent))
        return tr(f"solver.to_move_{self.verdict}", player=colour(player))

    def _rows(self) -> list[tuple[str, str, str]]:
        """A row for each outcome, best first: the 228 openings of 6x5 take only a few."""
        groups: dict[Outcome, list[str]] = {}
        for move, outcome in sorted(self.outcomes.items(), key=lambda item: item[1].preference, reverse=True):
            groups.setdefault(outcome, []).append(str(move))
        return [
            (f"{_SYMBOLS[verdict]} {tr(f'solver.{verdict}')}", str(moves_left or "?"), " ".join(moves))
            for (verdict, moves_left), moves in groups.items()
        ]

    @staticmethod
    def _titles() -> tuple[str, str, str]:
        return tr("solver.verdict"), tr("solver.moves_left"), tr("solver.moves")

    def __str__(self) -> str:
        rows = [self._titles(), *self._rows()] if self.outcomes else []
        first, second = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
        return "\n".join([self._headline(), *(f"{a:<{first}}  {b:>{second}}  {c}" for a, b, c in rows)])

    def _repr_html_(self) -> str:
        styles = (
            "text-align:left;white-space:nowrap",
            "text-align:right",
            "text-align:left;word-spacing:.6em",
        )

        def line(tag: str, cells: tuple[str, ...]) -> str:
            styled = zip(styles, cells, strict=True)
            return "<tr>" + "".join(f'<{tag} style="{s}">{escape(c)}</{tag}>' for s, c in styled) + "</tr>"

        head, body = line("th", self._titles()), "".join(line("td", row) for row in self._rows())
        table = f'<table style="table-layout:auto"><thead>{head}</thead><tbody>{body}</tbody></table>'
        return f"<p>{escape(self._headline())}</p>{table if body else ''}"


def start_meter(budget: BudgetLike) -> Meter:
    """A meter whose clock starts once the solver is loaded: compiling is not thinking."""
    if isinstance(budget, Budget) and budget.seconds is not None:
        warm_up()
    return Meter.of(budget)


def move_verdicts(states: Mapping[Move, State], meter: Meter) -> Iterator[tuple[Move, Outcome]]:
    """Each move's outcome as soon as it is proved, with its length only if the book has it."""
    unknown = {}
    for move, state in states.items():
        if known := book.look_up(state):
            moves_left = None if known.moves_left is None else known.moves_left + 1
            yield move, Outcome(known.verdict.opposite, moves_left)
        else:
            unknown[move] = state
    if unknown:
        for move, opponent_wins in questions.verdicts(default_solver(), unknown, meter):
            yield move, Outcome(Verdict.LOSS if opponent_wins else Verdict.WIN)


def winning_moves(position: Position, budget: BudgetLike = None) -> list[Move]:
    """Every move that wins against best play: none when the position is lost. Raises OutOfBudget."""
    states = states_after(position)
    outcomes = dict(move_verdicts(states, start_meter(budget)))
    return [move for move in states if outcomes[move].verdict is Verdict.WIN]


def is_won(position: Position, budget: BudgetLike = None) -> bool:
    """Whether the player to move wins against best play. Raises OutOfBudget."""
    outcomes = move_verdicts(states_after(position), start_meter(budget))
    return any(outcome.verdict is Verdict.WIN for _, outcome in outcomes)


def analyse(position: Position, budget: BudgetLike = DEFAULT_BUDGET, *, lengths: bool = True) -> Analysis:
    """Every move's verdict, and then, unless `lengths` is False, the moves left.

    What the budget does not reach is left as `Verdict.UNKNOWN`, or as a `moves_left` of None.
    """
    states, meter = states_after(position), start_meter(budget)
    outcomes = dict.fromkeys(states, Outcome(Verdict.UNKNOWN))
    with suppress(OutOfBudget):
        for move, outcome in move_verdicts(states, meter):
            outcomes[move] = outcome if lengths else Outcome(outcome.verdict)
        for move in (
            sorted(states, key=lambda move: outcomes[move].verdict is Verdict.LOSS) if lengths else ()
        ):
            verdict, moves_left = outcomes[move]
            if moves_left is None:
                after = questions.length(default_solver(), states[move], verdict is Verdict.LOSS, meter)
                outcomes[move] = Outcome(verdict, after + 1)
    return Analysis(position, outcomes)
