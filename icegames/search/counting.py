"""How big a game tree is: counted when that is possible, estimated when it is not."""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from icegames.errors import whole_number
from icegames.search.budget import Budget, BudgetLike, Meter, as_far_as
from icegames.search.mcts import LONGEST_PLAYOUT
from icegames.search.protocol import GameError, Position, dice_of, moves_of, require_game
from icegames.search.trial import watching_for_dice

SAMPLES = 400


class TreeSize(NamedTuple):
    """`leaves` are the different games, `states` the different positions, `depth` the longest game."""

    nodes: int
    leaves: int
    states: int
    depth: int


class Hidden(NamedTuple):
    """How many nodes of the whole tree are not shown. `exact` is False for an estimate."""

    nodes: int
    exact: bool


class TreeCounter:
    """Counts each position once, so a tree may have far more nodes than the budget."""

    def __init__(self) -> None:
        self.sizes: dict[Hashable, tuple[int, int, int]] = {}
        """Nodes, leaves and depth, by key."""

    def count(self, start: Position, meter: Meter) -> tuple[int, int, int]:
        stack = [start]
        below: dict[Hashable, list[Position]] = {}
        while stack:
            key = stack[-1].key
            if key in self.sizes:
                stack.pop()
            elif key in below:
                sizes = [self.sizes[child.key] for child in below.pop(key)]
                nodes, leaves, depths = zip(*sizes, strict=True) if sizes else ((), (1,), (-1,))
                self.sizes[key] = 1 + sum(nodes), sum(leaves), 1 + max(depths)
            else:
                meter.spend()
                below[key] = [stack[-1].play(move) for move in moves_of(stack[-1])]
                if any(child.key in below for child in below[key]):
                    raise GameError("search.endless")
                stack += below[key]
        return self.sizes[start.key]


def count_tree(position: Position, budget: BudgetLike = 1_000_000) -> TreeSize:
    """The exact size of the whole tree. The budget counts states; past it, see `estimate_nodes`.

    >>> search.count_tree(search.Nim(2, 3))
    TreeSize(nodes=86, leaves=37, states=20, depth=5)
    """
    require_game(position)
    counter = TreeCounter()
    with watching_for_dice(position):
        nodes, leaves, depth = counter.count(position, Meter.of(budget))
    return TreeSize(nodes, leaves, len(counter.sizes), depth)


def count_sequences(position: Position, depth: int, budget: BudgetLike = 1_000_000) -> list[int]:
    """How many sequences of 1, 2, … `depth` moves there are.

    >>> search.count_sequences(search.Nim(2, 3), 3)
    [5, 16, 28]
    """
    require_game(position)
    meter, level, counts = Meter.of(budget), {position.key: (position, 1)}, []
    for left in reversed(range(whole_number("depth", depth, 0, 10_000))):
        following: dict[Hashable, tuple[Position, int]] = {}
        counts.append(0)
        for here, roads in level.values():
            meter.spend()
            moves = moves_of(here)
            counts[-1] += roads * len(moves)
            for after in map(here.play, moves if left else ()):
                following[after.key] = after, roads + following.get(after.key, (after, 0))[1]
        level = following
    return counts


def sampled_nodes(position: Position, dice: random.Random) -> int:
    """The size that the tree would have if every branch were like one random game."""
    nodes = width = 1
    for _ in range(LONGEST_PLAYOUT):
        if not (moves := moves_of(position)):
            break
        width *= len(moves)
        nodes += width
        position = position.play(dice.choice(moves))
    return nodes


def estimate_nodes(position: Position, samples: int = 1000, seed: int | None = 0) -> int:
    """Knuth's unbiased estimate of the nodes in the whole tree, from `samples` random games."""
    require_game(position)
    samples, dice = whole_number("samples", samples, 1, 10**8), dice_of(seed)
    return sum(sampled_nodes(position, dice) for _ in range(samples)) // samples


def count_hidden(tops: Sequence[Position], counter: TreeCounter, budget: Budget) -> Hidden | None:
    """The nodes in the trees under `tops`, or None when the game can loop and they have no end."""
    try:
        with as_far_as(meter := Meter(budget)):
            return Hidden(sum(counter.count(top, meter)[0] for top in tops), exact=True)
    except GameError as error:
        if error.message.key != "search.endless":
            raise
        return None
    dice = random.Random(0)
    total = sum(sampled_nodes(dice.choice(tops), dice) for _ in range(SAMPLES))
    return Hidden(total * len(tops) // SAMPLES, exact=False)
