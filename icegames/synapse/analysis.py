"""The value of every move, by the opening book and the exact solver."""

from dataclasses import dataclass
from html import escape

from icegames.errors import flag
from icegames.locale import tr
from icegames.search.budget import Budget, BudgetLike
from icegames.search.outcomes import Outcome, Verdict, final_verdict
from icegames.search.protocol import moves_of
from icegames.search.solver import Solver
from icegames.synapse.moves import Move
from icegames.synapse.position import Position, colour
from icegames.synapse.solver.state import checked_position

DEFAULT_BUDGET = Budget(seconds=5)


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
        if (best := self.best_move) is None:
            return final_verdict(self.position, self.position.to_move)
        return self.outcomes[best].verdict

    def _count(self, verdict: Verdict) -> int:
        return sum(outcome.verdict is verdict for outcome in self.outcomes.values())

    def __repr__(self) -> str:
        unknown = f", {self._count(Verdict.UNKNOWN)} unknown" if self._count(Verdict.UNKNOWN) else ""
        wins = f"{self._count(Verdict.WIN)} of {len(self.outcomes)} moves win"
        return f"<Analysis: {self.verdict}, {wins}{unknown}>"

    def headline(self) -> str:
        """The verdict in a sentence."""
        player = self.position.to_move
        if not self.outcomes and self.verdict is Verdict.LOSS:
            return tr("solver.is_over", player=colour(player), opponent=colour(player.opponent))
        return tr(f"solver.to_move_{self.verdict}", player=colour(player))

    def _rows(self) -> list[tuple[str, str, str]]:
        """A row for each outcome, best first: the 228 openings of 6x5 take only a few."""
        groups: dict[Outcome, list[str]] = {}
        for move, outcome in sorted(self.outcomes.items(), key=lambda item: item[1].preference, reverse=True):
            groups.setdefault(outcome, []).append(str(move))
        return [
            (f"{verdict.symbol} {tr(f'solver.{verdict}')}", str(moves_left or "?"), " ".join(moves))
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


def winning_moves(position: Position, budget: BudgetLike = None) -> list[Move]:
    """Every move that wins against best play: none when the position is lost. Raises OutOfBudget.

    >>> synapse.winning_moves(synapse.example.diagram(2))
    [d3,1,S, d3,2,N]
    """
    outcomes = Solver().move_outcomes(checked_position(position), budget, lengths=False)
    return [move for move in outcomes if outcomes[move].verdict is Verdict.WIN]


def is_won(position: Position, budget: BudgetLike = None) -> bool:
    """Whether the player to move wins against best play. Raises OutOfBudget.

    >>> synapse.is_won(synapse.Position.start())
    False
    """
    return Solver().solve(checked_position(position), budget, lengths=False).verdict is Verdict.WIN


def analyse(position: Position, budget: BudgetLike = DEFAULT_BUDGET, *, lengths: bool = True) -> Analysis:
    """Every move's verdict, and then, unless `lengths` is False, the moves left.

    What the budget does not reach is left as `Verdict.UNKNOWN`, or as a `moves_left` of None.

    >>> synapse.analyse(synapse.example.diagram(2))
    <Analysis: win, 2 of 4 moves win>
    """
    lengths = flag("lengths", lengths)
    outcomes = Solver().analyse(checked_position(position), budget, lengths=lengths)
    if not lengths:
        outcomes = [Outcome(outcome.verdict) for outcome in outcomes]
    return Analysis(position, dict(zip(moves_of(position), outcomes, strict=True)))
