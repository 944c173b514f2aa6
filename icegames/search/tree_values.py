"""Outcomes and hidden sizes for the nodes of a tree, as far as a budget allows."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from icegames.errors import OutOfBudget
from icegames.search.budget import Budget, Meter, raise_if_cancelled
from icegames.search.counting import TreeCounter, sampled_nodes
from icegames.search.oracle import Oracle, guarded_meter, has_own_solver
from icegames.search.outcomes import UNKNOWN, Outcome, Verdict, seen_from
from icegames.search.protocol import GameError, Position
from icegames.search.tree_nodes import TreeNode

OWN_SOLVER_FACTOR = 300
"""A game's own solver gets this many nodes for each one of the plain solver's: about the same time."""
SAMPLES = 400


class Hidden(NamedTuple):
    """How many nodes of the whole tree are not shown. `exact` is False for an estimate."""

    nodes: int
    exact: bool


def share(budget: Budget, part: float) -> Budget:
    nodes, seconds = budget.nodes, budget.seconds
    return Budget(None if nodes is None else int(nodes * part), None if seconds is None else seconds * part)


def evaluate(nodes: Sequence[TreeNode], oracle: Oracle, budget: Budget) -> None:
    """Fill in the outcomes of `nodes`, which are in order of depth."""
    # Deep nodes are cheap, and their answers help those above. Each gets a slice, so none starves the rest.
    meter = Meter(share(budget, 0.5))
    for node in reversed(nodes):
        if meter.nodes_left <= 0 or meter.seconds_left <= 0:
            break
        attempt = Meter(share(budget, 0.125))
        oracle.try_to_solve(node.position, attempt)
        meter.nodes += attempt.nodes
    _deduce(nodes, oracle)
    if nodes and has_own_solver(nodes[0].position):
        _ask_game(nodes, oracle, budget)
        _ask_game(nodes[::-1], oracle, budget)
        _deduce(nodes, oracle)


def own_solver_meter(position: Position, budget: Budget) -> Meter:
    return guarded_meter(position, Budget(share(budget, OWN_SOLVER_FACTOR / 2).nodes, budget.seconds))


def _ask_game(nodes: Sequence[TreeNode], oracle: Oracle, budget: Budget) -> None:
    if all(oracle.known(node.position) != UNKNOWN for node in nodes) or budget.nodes == 0:
        return
    meter = own_solver_meter(nodes[0].position, budget)
    with suppress(OutOfBudget):
        for node in nodes:
            unknown = any(oracle.known(each.position) == UNKNOWN for each in (node, *node.children))
            if unknown and oracle.known(node.position).verdict is Verdict.LOSS:
                for child in node.children:
                    oracle.learn(
                        child.position, seen_from(node.position, child.position, Outcome(Verdict.LOSS))
                    )
            elif unknown:
                oracle.ask_game(node.position, meter)
    raise_if_cancelled(meter)


def _deduce(nodes: Sequence[TreeNode], oracle: Oracle) -> None:
    """One winning move proves a win, even when the other moves are beyond the budget."""
    for node in reversed(nodes):
        if oracle.known(node.position) == UNKNOWN:
            verdicts = {edge.outcome.verdict for edge in node.edges}
            if Verdict.WIN in verdicts:
                oracle.learn(node.position, Outcome(Verdict.WIN))
            elif len(node.edges) == len(node.moves) and Verdict.UNKNOWN not in verdicts:
                oracle.learn(
                    node.position, Outcome(Verdict.DRAW if Verdict.DRAW in verdicts else Verdict.LOSS)
                )
        node.outcome = oracle.known(node.position)


def count_hidden(tops: Sequence[Position], counter: TreeCounter, budget: Budget) -> Hidden | None:
    """The nodes in the trees under `tops`, or None when the game can loop and they have no end."""
    meter = Meter(budget)
    try:
        return Hidden(sum(counter.count(top, meter)[0] for top in tops), exact=True)
    except GameError as error:
        if error.message.key != "search.endless":
            raise
        return None
    except OutOfBudget:
        raise_if_cancelled(meter)
    dice = random.Random(0)
    total = sum(sampled_nodes(dice.choice(tops), dice) for _ in range(SAMPLES))
    return Hidden(total * len(tops) // SAMPLES, exact=False)
