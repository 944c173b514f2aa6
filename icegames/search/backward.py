"""Backward induction: list every position, then spread the results from the ends towards the start.

A player's attractor is the set of positions from which that player can force a win. Nothing here recurses,
so it also solves very long games, and games that can loop: play that never ends is a draw.
"""

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import NamedTuple

from icegames.search.budget import BudgetLike
from icegames.search.orders import OrderLike
from icegames.search.probe import Probe
from icegames.search.protocol import Player, Position, moves_of
from icegames.search.scores import Result, final_score, sign


class Graph(NamedTuple):
    positions: dict[Hashable, Position]
    parents: dict[Hashable, list[Position]]


Labels = dict[Hashable, tuple[int, int]]
"""For each position in an attractor: its score, and the moves left."""


def list_positions(start: Position, probe: Probe) -> Graph:
    positions, parents = {start.key: start}, defaultdict(list)
    waiting = deque([start])
    while waiting:
        position = waiting.popleft()
        probe.visit(position)
        for move in probe.moves(position):
            after = position.play(move)
            parents[after.key].append(position)
            if after.key in positions:
                probe.note("seen", after)
            else:
                positions[after.key] = after
                waiting.append(after)
    return Graph(positions, parents)


def attract(graph: Graph, probe: Probe) -> Labels:
    labels: Labels = {}
    escapes = {key: len(moves_of(p)) for key, p in graph.positions.items()}
    for key, position in graph.positions.items():
        if position.is_over and position.winner is not None:
            labels[key] = final_score(position), 0
            probe.note("final", position, score=final_score(position))
    waiting = deque(labels)
    while waiting:
        score, rank = labels[key := waiting.popleft()]
        for parent in graph.parents[key]:
            if parent.key in labels:
                continue
            escapes[parent.key] -= 1
            if sign(parent.to_move) == score:
                probe.note("attracted", parent, score=score, rank=rank + 1)
            elif escapes[parent.key] == 0:
                probe.note("trapped", parent, score=score, rank=rank + 1)
            else:
                probe.note("escapes", parent, escapes=escapes[parent.key])
                continue
            labels[parent.key] = score, rank + 1
            waiting.append(parent.key)
    for key, position in graph.positions.items():
        if key not in labels:
            probe.note("drawn", position, score=0)
    return labels


def _solved(position: Position, budget: BudgetLike, order: OrderLike, probe: Probe) -> tuple[Graph, Labels]:
    with probe.searching(position, budget, order) as root:
        graph = list_positions(root, probe)
        return graph, attract(graph, probe)


def backward_induction(
    position: Position, budget: BudgetLike = None, *, order: OrderLike = None, probe: Probe | None = None
) -> Result:
    """The exact score and a best move; `nodes` counts distinct positions. Raises OutOfBudget.

    >>> search.backward_induction(search.Nim(2, 3))
    Result(move=b−1, verdict='win', score=1, nodes=20)
    """
    probe = Probe.of(probe)
    _, labels = _solved(position, budget, order, probe)
    score, rank = labels.get(position.key, (0, 0))
    wanted = (score, rank - 1) if score else None
    best = (move for move in moves_of(position) if labels.get(position.play(move).key) == wanted)
    return Result.of(position, (score, next(best, None)), probe.nodes)


def attractors(position: Position, budget: BudgetLike = None) -> dict[Player, list[list[Position]]]:
    """For each player, layer k lists the positions from which they force a win in exactly k moves."""
    graph, labels = _solved(position, budget, None, Probe())
    layers: dict[Player, list[list[Position]]] = {player: [] for player in Player}
    for key, (score, rank) in labels.items():
        own = layers[Player.FIRST if score > 0 else Player.SECOND]
        if rank == len(own):
            own.append([])
        own[rank].append(graph.positions[key])
    return layers
