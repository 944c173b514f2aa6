"""The cooperative hint: a way to place everything that is left."""

from itertools import count
from typing import Any

import numpy as np

from icegames.actop.game import Game
from icegames.actop.lookahead import Prospects, checked_position, future_key, ranked_turns
from icegames.actop.position import Ending, Phase, Position
from icegames.actop.record import MAX_SEED
from icegames.actop.steps import Draw, Drop, Step
from icegames.errors import SettingError, whole_number
from icegames.search.budget import BudgetLike, Meter


def roominess(prospects: Prospects) -> Any:
    """Large pieces go first, while there is room, and every piece left should keep some places."""
    size, left, room = prospects
    return (left * np.log(room + 0.3)).sum(axis=1) / left.sum(axis=1).clip(1) + 0.3 * size


class _Search:
    """Short, narrow, slightly random dives, which share what they prove to be dead ends."""

    def __init__(self, meter: Meter, seed: int) -> None:
        self.meter = meter
        self.random = np.random.default_rng(seed)
        self.dead: set[Any] = set()
        self.allowance = 0

    def merit(self, prospects: Prospects) -> Any:
        return roominess(prospects) + self.random.normal(0, 0.1, len(prospects.size))

    def finish(self, position: Position, width: int) -> list[Step] | None:
        """Tries the best `width` turns. A position joins `dead` only if all its turns lead to dead ones."""
        if position.ending is Ending.COMPLETE:
            return []
        self.allowance -= 1
        doubts = 0
        for steps, after in ranked_turns(_free_choice(position), self.merit, self.meter):
            if future_key(after) in self.dead:
                continue
            if doubts == width or self.allowance < 0:
                return None
            if (rest := self.finish(after, width)) is not None:
                return [*steps, *rest]
            doubts += future_key(after) not in self.dead
        if not doubts:
            self.dead.add(future_key(position))
        return None


def _free_choice(position: Position) -> Position:
    """The position as if the player could choose the tile that is due."""
    if position.phase is not Phase.DRAW:
        return position
    return Position(position.rules.as_a_team(), position.tower, position.turn)


def find_completion(position: Position, budget: BudgetLike = None, seed: int = 0) -> list[Step] | None:
    """Steps that place everything, or None if there are none. Raises OutOfBudget when it cannot tell.

    In a game of chance the steps include the draws that they would need.

    >>> game = actop.Game("cooperative", pieces=actop.PieceSet.from_text("I2 x2"))
    >>> [type(step).__name__ for step in actop.find_completion(game.position)]
    ['Drop', 'Stone', 'Drop', 'Stone']
    """
    position = checked_position(position)
    if position.is_over:
        return [] if position.ending is Ending.COMPLETE else None
    search = _Search(Meter.of(budget), whole_number("seed", seed, 0, MAX_SEED))
    for attempt in count():
        search.allowance = 2 * len(position.pool) + 4 * attempt
        if (steps := search.finish(position, 2 + attempt // 8)) is not None:
            return _with_draws(position, steps)
        if future_key(position) in search.dead:
            break
    return None


def _with_draws(position: Position, steps: list[Step]) -> list[Step]:
    plan: list[Step] = []
    for step in steps:
        if isinstance(step, Drop) and position.rules.chance and (plan or position.phase is Phase.DRAW):
            plan.append(Draw(len(step.cells)))
        plan.append(step)
    return plan


def random_endgame(pieces_left: int = 2, seed: int = 0, budget: BudgetLike = None, **rules: Any) -> Game:
    """A game with a few pieces left, which can still be completed. `rules` are the arguments of `Game`.

    >>> actop.random_endgame(pieces_left=2, seed=1)
    <Game of ACTOP competitive: 10 of 12 pieces, seat 0, piece>
    """
    game = Game(seed=seed, **rules)
    turns = len(game.rules.pieces) - whole_number("pieces_left", pieces_left, 0, len(game.rules.pieces))
    steps = find_completion(game.position, budget, seed)
    if steps is None:
        raise SettingError("actop.no_chimney")
    for step in steps:
        if game.position.turn < turns:
            game.play(step)
    return game
