from itertools import pairwise

import pytest

from icegames import IllegalMove, OutOfBudget, search, synapse
from icegames.draw.tree.layout import tidy_layout
from icegames.search import GameError, GameTree, Nim, Verdict
from tests.search import plain
from tests.search.games import (
    DIAGRAM_1,
    ENDING,
    QuickSubtraction,
    RandomGame,
    Shuttle,
    Subtraction,
    TicTacToe,
)


def test_known_sizes():
    assert search.count_tree(DIAGRAM_1) == (64, 27, 64, 6)
    small = search.count_tree(synapse.Position.start(3, 3))
    assert (small.nodes, small.states) == (9073, 3214)
    assert search.count_tree(TicTacToe()) == (549_946, 255_168, 5478, 9)
    assert search.count_sequences(synapse.Position.start(), 4) == [228, 1532, 9798, 60968]
    assert search.estimate_nodes(synapse.Position.start(3, 3), 500) == pytest.approx(9073, rel=0.15)
    with pytest.raises(GameError, match="no end"):
        search.count_tree(Shuttle(3))


def test_the_example_tree():
    tree = GameTree(synapse.example.game(), start=20)
    assert (len(tree), tree.hidden, tree.root.winner) == (64, (0, True), 2)
    assert " ".join(map(str, tree.played_line)) == ENDING
    assert len(tree.best_line) == 6
    assert {edge.label: edge.outcome for edge in tree.root.edges} == {"1←": ("loss", 2), "2→": ("loss", 6)}


@pytest.mark.parametrize("max_nodes", [1, 2, 3, 7, 20, 63])
def test_shown_and_hidden_nodes_add_up(max_nodes):
    for position in (DIAGRAM_1, RandomGame(5), Nim(3, 4)):
        tree = GameTree(position, max_nodes=max_nodes)
        assert len(tree) <= max_nodes
        assert len(tree) + tree.hidden.nodes == search.count_tree(position).nodes


def test_depth_unfolding_and_folding():
    tree = GameTree(DIAGRAM_1, depth=1)
    assert len(tree) == 3 and tree.node_at((1, 0)) is None
    tree.unfold(tree.node_at((1,)))
    assert len(tree) == 7 and tree.node_at((1, 0)).outcome == ("win", 3)
    assert tree.set_played("2E 1E 1N").depth == 3
    tree.fold(tree.root)
    assert tree.nodes == [tree.root] and tree.hidden.nodes == 63
    with pytest.raises(IllegalMove):
        tree.set_played("3N")


def test_merging_gives_one_node_for_each_state():
    assert len(GameTree(Nim(2, 3), merge=True)) == search.count_tree(Nim(2, 3)).states
    looping = GameTree(Shuttle(4), merge=True)
    assert looping.root.outcome.verdict is Verdict.DRAW and GameTree(Shuttle(4)).hidden is None


def test_a_strategy_answers_every_reply_and_never_loses():
    for position in (DIAGRAM_1, *map(RandomGame, range(20))):
        tree = GameTree(position, strategy=True, max_nodes=2000)
        for node in tree.nodes:
            if node.position.is_over:
                assert node.position.winner in (tree.strategist, tree.root.winner)
            else:
                assert len(node.edges) == (1 if node.position.to_move == tree.strategist else len(node.moves))
    with pytest.raises(OutOfBudget, match="strategy"):
        GameTree(TicTacToe(), strategy=True, budget=10)


def test_a_small_budget_leaves_unknowns_but_never_a_wrong_value():
    tree = GameTree(TicTacToe("X...O...."), max_nodes=200, budget=120)
    known = [node for node in tree.nodes if node.outcome.verdict is not Verdict.UNKNOWN]
    assert 0 < len(known) < len(tree)
    assert all(node.outcome.verdict is plain.solve(node.position).verdict for node in known)
    assert not tree.hidden.exact


def test_a_game_s_own_solver_reaches_further():
    assert GameTree(Subtraction(10**6), depth=2, budget=50).root.outcome.verdict is Verdict.UNKNOWN
    for node in GameTree(QuickSubtraction(10**6), depth=3, budget=50).nodes:
        assert node.outcome == ("loss" if node.position.left % 7 in (0, 2) else "win", None)
    assert GameTree(QuickSubtraction(10**6), depth=3, strategy=True, budget=50).strategist == 1


@pytest.mark.parametrize("merge", [False, True])
def test_the_layout_keeps_nodes_apart_and_children_below(merge):
    def width(node):
        return 1 + len(node.moves)

    for seed in range(25):
        tree = GameTree(RandomGame(seed), merge=merge)
        layout = tidy_layout(tree, width)
        assert all(layout.level[edge.child] > layout.level[edge.parent] for edge in tree.edges)
        for level in range(layout.levels):
            row = sorted((node for node in tree.nodes if layout.level[node] == level), key=layout.x.get)
            assert all(layout.x[b] - layout.x[a] > (width(a) + width(b)) / 2 - 1e-9 for a, b in pairwise(row))
        for node in tree.nodes if not merge else ():
            if node.children:
                assert 2 * layout.x[node] == pytest.approx(
                    layout.x[node.children[0]] + layout.x[node.children[-1]]
                )
