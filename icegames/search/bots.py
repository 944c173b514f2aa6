"""Ready-made bots. Each maker returns a plain function from a position to a move.

A bot with no seed draws on Python's `random`, like a learner's own bot, and a tournament seeds that.
"""

import random
from collections.abc import Callable
from typing import Any

from icegames.errors import IllegalMove, whole_number
from icegames.search.alpha_beta import MAX_DEPTH, alpha_beta
from icegames.search.budget import BudgetLike
from icegames.search.mcts import mcts
from icegames.search.protocol import Bot, Position, moves_of, require_function
from icegames.search.scores import Heuristic
from icegames.search.solver import Solver


def mobility(position: Position) -> int:
    """The default heuristic: the more moves the player to move has, the better."""
    return len(moves_of(position))


def named_bot(name: str, choose: Callable[[Any, random.Random], Any], seed: int | None) -> Bot:
    own_dice = random.Random(seed)

    def bot(position: Position) -> Any:
        if position.is_over:
            raise IllegalMove("common.game_over")
        return choose(position, random.Random(random.random()) if seed is None else own_dice)

    bot.__name__ = bot.__qualname__ = name
    return bot


def _shuffled(position: Position, dice: random.Random) -> list[Any]:
    """Equal moves are then chosen by chance, so that two bots do not play one game over and over."""
    moves = moves_of(position)
    dice.shuffle(moves)
    return moves


def random_bot(*, seed: int | None = None) -> Bot:
    """Any legal move."""
    return named_bot("random", lambda position, dice: dice.choice(moves_of(position)), seed)


def greedy_bot(heuristic: Heuristic = mobility, *, seed: int | None = None) -> Bot:
    """Looks one move ahead: wins at once if it can, and else trusts the heuristic."""
    bot = alpha_beta_bot(1, heuristic, seed=seed)
    bot.__name__ = bot.__qualname__ = _name("greedy", heuristic)
    return bot


def alpha_beta_bot(
    depth: int = 3, heuristic: Heuristic = mobility, *, seed: int | None = None, budget: BudgetLike = None
) -> Bot:
    """Looks `depth` moves ahead. `heuristic(position)` says how good things look for the player to move."""
    depth = whole_number("depth", depth, 1, MAX_DEPTH)
    require_function("heuristic", heuristic)

    def choose(position: Position, dice: random.Random) -> Any:
        def order(here: Position) -> list[Any]:
            return _shuffled(here, dice) if here is position else moves_of(here)

        return alpha_beta(position, budget, depth=depth, heuristic=heuristic, order=order).move

    return named_bot(_name(f"alpha-beta {depth}", heuristic), choose, seed)


def mcts_bot(playouts: int = 200, *, seed: int | None = None, budget: BudgetLike = None) -> Bot:
    """Plays `playouts` random games for each move, and knows nothing of the game but its rules."""
    playouts = whole_number("playouts", playouts, 1, 10**9)

    def choose(position: Position, dice: random.Random) -> Any:
        def order(here: Position) -> list[Any]:
            return _shuffled(here, dice)

        return mcts(position, budget, playouts=playouts, seed=dice.getrandbits(32), order=order).move

    return named_bot(f"MCTS {playouts}", choose, seed)


def perfect_bot(*, seed: int | None = None, budget: BudgetLike = None) -> Bot:
    """Never throws away a win or a draw. Past its budget for a move, it raises OutOfBudget.

    >>> search.perfect_bot()(search.Nim(3, 4, 5))
    a−2
    """
    solver = Solver()

    def choose(position: Position, dice: random.Random) -> Any:
        outcomes = list(
            zip(moves_of(position), solver.outcomes(position, budget, lengths=False), strict=True)
        )
        dice.shuffle(outcomes)
        return max(outcomes, key=lambda pair: pair[1].preference)[0]

    return named_bot("perfect", choose, seed)


def _name(kind: str, heuristic: Heuristic) -> str:
    name = getattr(heuristic, "__name__", "")
    return f"{kind} ({name})" if heuristic is not mobility and name.isidentifier() else kind


def as_bot(bot: Any) -> Bot:
    """A maker given without its brackets means its default bot."""
    require_function("bot", bot)
    return bot() if bot in (random_bot, greedy_bot, alpha_beta_bot, mcts_bot, perfect_bot) else bot
