"""The value of every move, by the opening book and the exact solver."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from icegames.errors import OutOfBudget
from icegames.locale import tr
from icegames.search.budget import Budget, BudgetLike, Meter
from icegames.search.outcomes import Outcome, Verdict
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
        wins = f"{self._count(Verdict.WIN)} of {len(self.outcomes)} moves win"
        return f"<Analysis: {self.verdict}, {wins}{unknown}>"

    def headline(self) -> str:
        """The verdict in a sentence."""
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
        return "\n".join([self.headline(), *(f"{a:<{first}}  {b:>{second}}  {c}" for a, b, c in rows)])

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
        return f"<p>{escape(self.headline())}</p>{table if body else ''}"


def start_meter(budget: BudgetLike) -> Meter:
    """A meter whose clock starts once the solver is loaded: compiling is not thinking."""
    if isinstance(budget, Budget) and budget.seconds is not None:
        warm_up()
    return Meter.of(budget)


def move_verdicts(states: Mapping[Move, State], meter: Meter) -> Iterator[tuple[Move, Verdict]]:
    """Each move's verdict as soon as it is known: from the book, then from the search, easiest first."""
    unknown = {}
    for move, state in states.items():
        if (opponent_wins := book.look_up(state)) is None:
            unknown[move] = state
        else:
            yield move, Verdict.LOSS if opponent_wins else Verdict.WIN
    if unknown:
        for move, opponent_wins in questions.verdicts(default_solver(), unknown, meter):
            yield move, Verdict.LOSS if opponent_wins else Verdict.WIN


def find_win(position: Position, states: Mapping[Move, State], meter: Meter) -> Move | None:
    """One winning move, or None if there is none. `states` follow the position's moves."""
    in_book = {move: book.look_up(state) for move, state in states.items()}
    if False in in_book.values() or None not in in_book.values():
        return next((move for move in states if in_book[move] is False), None)
    if position.target is None:
        return next((move for move, verdict in move_verdicts(states, meter) if verdict is Verdict.WIN), None)
    target = default_solver().winning_target(State.of(position), meter)
    return next((move for move in states if states[move].square == target), None)


def winning_moves(position: Position, budget: BudgetLike = None) -> list[Move]:
    """Every move that wins against best play: none when the position is lost. Raises OutOfBudget."""
    states = states_after(position)
    verdicts = dict(move_verdicts(states, start_meter(budget)))
    return [move for move in states if verdicts[move] is Verdict.WIN]


def is_won(position: Position, budget: BudgetLike = None) -> bool:
    """Whether the player to move wins against best play. Raises OutOfBudget."""
    return find_win(position, states_after(position), start_meter(budget)) is not None


def analyse(position: Position, budget: BudgetLike = DEFAULT_BUDGET, *, lengths: bool = True) -> Analysis:
    """Every move's verdict, and then, unless `lengths` is False, the moves left.

    What the budget does not reach is left as `Verdict.UNKNOWN`, or as a `moves_left` of None.
    """
    states, meter = states_after(position), start_meter(budget)
    outcomes = dict.fromkeys(states, Outcome(Verdict.UNKNOWN))
    with suppress(OutOfBudget):
        for move, verdict in move_verdicts(states, meter):
            outcomes[move] = Outcome(verdict)
        if lengths:
            losing = {move: outcomes[move].verdict is Verdict.LOSS for move in states}
            for move in sorted(states, key=losing.__getitem__):
                after = questions.length(default_solver(), states[move], losing[move], meter)
                outcomes[move] = Outcome(outcomes[move].verdict, after + 1)
    return Analysis(position, outcomes)
