"""The one way to ask who wins, and in how many moves, in any game."""

from collections.abc import Hashable
from typing import Any

from icegames.errors import IllegalMove
from icegames.search.budget import Budget, BudgetLike, Meter, as_far_as
from icegames.search.moves import by_move
from icegames.search.names import read_move
from icegames.search.outcomes import UNKNOWN, Outcome, Verdict, best_of, final_verdict, seen_from
from icegames.search.own_solver import OwnSolver, own_solver_of
from icegames.search.plain_solver import solve_all
from icegames.search.protocol import GameError, Position, is_ours, moves_of, require_game
from icegames.search.trial import watching_for_dice

SMALL_GAME = 20_000
"""The plain solver goes through this many positions in about the time that a compiled one takes to load."""
DEEPEST_MEASURE = 60
"""Lengths that a game's own solver leaves to us go to the plain one past this depth: the game may loop."""


class Solver:
    """Answers questions about one game, by the game's own solver if it has one, and keeps what it proves.

    Each question has its own budget, and a Meter shares one between several. Past it, `analyse` leaves things
    unknown and the others raise OutOfBudget. With `lengths=False`, the moves left come only if they are free.

    >>> solver = search.Solver()
    >>> solver.best_move(search.Nim(1, 2))
    b−1
    >>> solver.known(search.Nim(1, 1, to_move=2))
    Outcome('loss', moves_left=2)
    """

    def __init__(self) -> None:
        # Threads need no lock: entries are only added, and two that prove one thing write the same.
        self._outcomes: dict[Hashable, Outcome] = {}
        self._verdicts: dict[Hashable, Outcome] = {}
        """Those whose length is still to be found."""
        self._game: type | None = None
        """The class of the last position checked."""

    def solve(self, position: Position, budget: BudgetLike = None, *, lengths: bool = True) -> Outcome:
        """The outcome for the player to move."""
        self._check(position)
        meter = Meter.of(budget)
        if (own := self._pick(position, meter, lengths)) is None:
            return self.solve_plainly(position, meter)
        if self.known(position) is UNKNOWN:
            self._learn(position, own.verdict(position, meter))
        if self.known(position) is UNKNOWN:
            self.outcomes(position, meter, lengths=False)
        if lengths:
            self._measure(own, position, meter)
        return self.known(position)

    def outcomes(
        self, position: Position, budget: BudgetLike = None, *, lengths: bool = True
    ) -> list[Outcome]:
        """Each move's outcome for the player who makes it, in the order of `legal_moves()`."""
        meter, afters = Meter.of(budget), self._afters(position)
        self._ask(self._pick(position, meter, lengths), position, afters, meter, lengths)
        return self._conclude(position, afters)

    def analyse(self, position: Position, budget: BudgetLike, *, lengths: bool = True) -> list[Outcome]:
        """The same as far as the budget goes: verdicts first, then the lengths of wins, then the others."""
        meter, afters = Meter.of(budget), self._afters(position)
        with as_far_as(meter):
            self._ask(own_solver_of(position), position, afters, meter, lengths)
        return self._conclude(position, afters)

    def move_outcomes(
        self, position: Position, budget: BudgetLike = None, *, lengths: bool = True
    ) -> dict[Any, Outcome]:
        """`outcomes` by move. Moves that cannot be a dict's keys, such as lists, get a mapping like one."""
        outcomes = self.outcomes(position, budget, lengths=lengths)
        return by_move(moves_of(position), outcomes)

    def outcome_of(self, position: Position, move: Any, budget: BudgetLike = None) -> Outcome:
        """One move's outcome for the player who makes it."""
        self._check(position)
        after = position.play(move if is_ours(position) else read_move(position, move))
        return seen_from(position, after, self.solve(after, budget))

    def best_move(self, position: Position, budget: BudgetLike = None) -> Any:
        """The quickest win, or else a draw, or else the slowest loss. The first of them, among equals."""
        self._check(position)
        if position.is_over:
            raise IllegalMove("common.game_over")
        return moves_of(position)[best_of(self.outcomes(position, budget))]

    def solve_plainly(self, position: Position, budget: BudgetLike = None) -> Outcome:
        """Solve every position that can follow, at one node each: for work that will visit them all."""
        self._check(position)
        meter = Meter.of(budget)
        if position.key not in self._outcomes:
            try:
                with watching_for_dice(position):
                    solve_all(position, self._outcomes, meter)
            except GameError:
                self._outcomes = {}  # What a faulty game seemed to prove must not answer the next question.
                raise
        return self._outcomes[position.key]

    def known(self, position: Position) -> Outcome:
        """What is proved so far, with no search."""
        self._check(position)
        key = position.key
        if outcome := self._outcomes.get(key) or self._verdicts.get(key):
            return outcome
        return Outcome(final_verdict(position, position.to_move), 0) if position.is_over else UNKNOWN

    def known_outcomes(self, position: Position) -> list[Outcome]:
        """What is proved so far of each move, with no search."""
        return self._seen_from(position, self._afters(position))

    def deduce(self, position: Position) -> Outcome:
        """What follows, with no search, from what is known of a position and of those one move on."""
        afters = self._afters(position)
        self._conclude(position, afters)
        self._unproved(position, afters)
        return self.known(position)

    def _check(self, position: Position) -> None:
        """Once for a game, and not at each of a tree's thousands of questions."""
        if type(position) is not self._game:
            require_game(position)
            self._game = type(position)

    def _afters(self, position: Position) -> list[Position]:
        self._check(position)
        return [position.play(move) for move in moves_of(position)]

    def _pick(self, position: Position, meter: Meter, lengths: bool) -> OwnSolver | None:
        """The game's own solver, or None for the plain one."""
        own = own_solver_of(position)
        if own is None or not lengths:
            return own
        if not own.has_lengths:
            return None
        # A small game does not wait for a compiler, and a budget that covers all its positions is enough.
        if not own.is_ready or meter.nodes_left <= SMALL_GAME:
            nodes = int(max(0, min(SMALL_GAME, meter.nodes_left)))
            trial = Meter(Budget(nodes, max(0, meter.seconds_left / 2)))
            with as_far_as(trial):
                self.solve_plainly(position, trial)
                meter.spend(trial.nodes)
        return own

    def _ask(
        self,
        own: OwnSolver | None,
        position: Position,
        afters: list[Position],
        meter: Meter,
        lengths: bool,
        depth: int = 0,
    ) -> None:
        """Prove the outcome of each of `afters`."""
        if own is None:
            for after in afters:
                if not after.is_over:
                    self.solve_plainly(after, meter)
        elif unknown := self._unproved(position, afters):
            for after, verdict in own.verdicts(position, unknown, meter):
                self._learn(after, verdict)
        if own and lengths:
            for after in sorted(afters, key=lambda after: self.known(after).verdict is Verdict.WIN):
                self._measure(own, after, meter, depth)

    def _measure(self, own: OwnSolver, position: Position, meter: Meter, depth: int = 0) -> None:
        """Add the length to a verdict that is known."""
        verdict, moves_left = self.known(position)
        if moves_left is not None or position.key in self._outcomes:
            return
        if not own.has_lengths or depth > DEEPEST_MEASURE:
            self.solve_plainly(position, meter)
        elif (moves_left := own.length(position, verdict, meter)) is not None:
            self._outcomes[position.key] = Outcome(verdict, moves_left)
        else:
            afters = self._afters(position)
            self._ask(self._pick(position, meter, True), position, afters, meter, True, depth + 1)
            outcomes = self._seen_from(position, afters)
            self._outcomes[position.key] = outcomes[best_of(outcomes)]

    def _unproved(self, position: Position, afters: list[Position]) -> list[Position]:
        """Those of `afters` that need a search: none if `position` is lost, for then every move loses."""
        unknown = [after for after in afters if self.known(after) is UNKNOWN]
        if not unknown or (outcome := self.known(position)).verdict is not Verdict.LOSS:
            return unknown
        for after in unknown:
            self._learn(after, seen_from(position, after, outcome).verdict)
        return []

    def _conclude(self, position: Position, afters: list[Position]) -> list[Outcome]:
        """What is known of each move. The best one settles `position`, if it wins or if all are proved."""
        outcomes = self._seen_from(position, afters)
        if self.known(position) is UNKNOWN:
            self._learn(position, outcomes[best_of(outcomes)].verdict)
        return outcomes

    def _learn(self, position: Position, verdict: Verdict) -> None:
        if verdict is not Verdict.UNKNOWN:
            self._verdicts[position.key] = Outcome(verdict)

    def _seen_from(self, position: Position, afters: list[Position]) -> list[Outcome]:
        return [seen_from(position, after, self.known(after)) for after in afters]


def solve(position: Position, budget: BudgetLike = None) -> Outcome:
    """The outcome for the player to move. Raises OutOfBudget past the budget.

    >>> search.solve(search.Nim(1, 2))
    Outcome('win', moves_left=3)
    """
    return Solver().solve(position, budget)


def move_outcomes(position: Position, budget: BudgetLike = None) -> dict[Any, Outcome]:
    """Each legal move's outcome for the player who makes it. Raises OutOfBudget past the budget.

    >>> search.move_outcomes(search.Nim(2))
    {a−1: Outcome('loss', moves_left=2), a−2: Outcome('win', moves_left=1)}
    """
    return Solver().move_outcomes(position, budget)
