"""Computer players, from beginner to perfect, and the advice behind a hint."""

import random
from contextlib import suppress
from typing import NamedTuple

from icegames.errors import IllegalMove, OutOfBudget, SettingError, excerpt
from icegames.search.budget import Budget, BudgetLike, Meter
from icegames.search.solver import Outcome, Verdict
from icegames.synapse.analysis import move_verdicts, start_meter
from icegames.synapse.moves import Move
from icegames.synapse.position import Position
from icegames.synapse.solver import Solver, default_solver
from icegames.synapse.solver.plain import PlainSolver
from icegames.synapse.solver.questions import Allowance, ends_within, verdicts
from icegames.synapse.solver.state import State, states_after

LEVELS = ("beginner", "easy", "medium", "hard", "perfect")
DEFAULT_BUDGET = Budget(seconds=3)

# How many moves ahead a level sees, and how many may be left at most for it to see to the end.
_SIGHT = {"beginner": (0, 0), "easy": (2, 4), "medium": (5, 10), "hard": (10, 16)}


class Advice(NamedTuple):
    """A move, and what is proved of it for the player who makes it."""

    move: Move
    outcome: Outcome


def _shuffled_choices(position: Position, chance: random.Random) -> dict[Move, State]:
    choices = list(states_after(position).items())
    if not choices:
        raise IllegalMove("common.game_over")
    chance.shuffle(choices)
    return dict(choices)


def _look_ahead(solver: Solver, choices: dict[Move, State], sight: int, meter: Meter) -> Move:
    """The quickest win in sight, or else a move whose loss is out of sight, or else the slowest loss."""
    with suppress(OutOfBudget):
        for moves in range(sight):
            opponent_wins = moves % 2 == 1
            lasting = {}
            for move, state in choices.items():
                if not ends_within(solver, state, opponent_wins, moves, meter):
                    lasting[move] = state
                elif not opponent_wins:
                    return move
            if not lasting:
                break
            choices = lasting
    return next(iter(choices))


def _hurry(choices: dict[Move, State], winner: Move, meter: Meter) -> Advice:
    """The quickest win, or `winner` if the budget ends first."""
    solver, longest = default_solver(), choices[winner].most_moves
    with suppress(OutOfBudget):
        for moves in range(0, longest + 1, 2):
            if moves + 2 > longest:
                return Advice(winner, Outcome(Verdict.WIN, moves + 1))
            shortened = {move: state.within(moves + 1) for move, state in choices.items()}
            for move, opponent_wins in verdicts(solver, shortened, meter):
                if not opponent_wins:
                    return Advice(move, Outcome(Verdict.WIN, moves + 1))
    return Advice(winner, Outcome(Verdict.WIN))


def _slowest_losses(choices: dict[Move, State], meter: Meter) -> tuple[dict[Move, State], int | None]:
    """The moves that hold out longest and, if the budget allows, for how many moves."""
    solver, moves = default_solver(), 1
    with suppress(OutOfBudget):
        while lasting := {
            move: state
            for move, state in choices.items()
            if moves + 2 <= state.most_moves and not ends_within(solver, state, True, moves, meter)
        }:
            choices, moves = lasting, moves + 2
        return choices, moves + 1
    return choices, None


def _best_trap(position: Position, choices: dict[Move, State], meter: Meter) -> Move:
    """The move after which the largest share of the replies is proved to lose."""
    shares = dict.fromkeys(choices, 0.0)
    with suppress(OutOfBudget):
        for move in choices if len(choices) > 1 else ():
            replies = states_after(position.play(move))
            for _, outcome in move_verdicts(replies, meter):
                shares[move] += (outcome.verdict is Verdict.LOSS) / len(replies)
    return max(shares, key=lambda move: round(shares[move], 6))


def _advise(position: Position, budget: BudgetLike, chance: random.Random) -> Advice:
    choices, meter = _shuffled_choices(position, chance), start_meter(budget)
    open_choices, winner = dict(choices), None
    with suppress(OutOfBudget):
        for move, outcome in move_verdicts(choices, meter):
            if outcome.verdict is Verdict.WIN:
                winner = move
                break
            del open_choices[move]
    if winner is not None:
        return _hurry(open_choices, winner, meter)
    if open_choices:
        cramping = min(open_choices, key=lambda move: len(list(open_choices[move].children())))
        return Advice(cramping, Outcome(Verdict.UNKNOWN))
    slowest, moves_left = _slowest_losses(choices, Allowance.share(meter, 0.6))
    return Advice(_best_trap(position, slowest, meter), Outcome(Verdict.LOSS, moves_left))


def advise(position: Position, budget: BudgetLike = DEFAULT_BUDGET, seed: int | None = None) -> Advice:
    """The perfect player's move. Its verdict is `Verdict.UNKNOWN` if the budget ended before a proof."""
    return _advise(position, budget, random.Random(seed))


class Computer:
    """A bot: call it with a position, and it returns a move."""

    def __init__(self, level: str, seed: int | None, budget: BudgetLike) -> None:
        self.level = level
        self.budget = budget
        self.last_advice: Advice | None = None
        """The perfect level's latest move, with what it proved. Always None at the other levels."""
        self.__name__ = level
        self._chance = random.Random(seed)

    def __call__(self, position: Position) -> Move:
        if self.level == "perfect":
            self.last_advice = advice = _advise(position, self.budget, self._chance)
            return advice.move
        choices = _shuffled_choices(position, self._chance)
        sight, endgame = _SIGHT[self.level]
        most_moves = 1 + max(state.most_moves for state in choices.values())
        if most_moves <= endgame:
            sight = most_moves
        if self.level == "hard":
            return _look_ahead(default_solver(), choices, sight, Meter.of(self.budget))
        return _look_ahead(PlainSolver(), choices, sight, Meter.of(self.budget))

    def __repr__(self) -> str:
        return f"computer({self.level!r})"


def computer(
    level: str = "perfect", seed: int | None = None, budget: BudgetLike = DEFAULT_BUDGET
) -> Computer:
    """A computer player of one of the `LEVELS`. It may spend `budget` on each move."""
    if level not in LEVELS:
        choices = ", ".join(map(repr, LEVELS))
        raise SettingError("common.not_a_choice", name="level", choices=choices, value=excerpt(repr(level)))
    Meter.of(budget)  # A bad budget is refused now, not in the middle of a game.
    return Computer(level, seed, budget)
