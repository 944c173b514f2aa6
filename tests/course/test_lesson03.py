from icegames import TreeExplorer
from icegames.search import Verdict, count_tree, solve
from icegames.synapse.example import diagram
from tests.course.support import exercises, prose, rebuke


def is_won(position):
    return solve(position).verdict is Verdict.WIN


def children(position):
    return [position.play(move) for move in position.legal_moves()]


def smallest_proof(position):
    if is_won(position):
        return 1 + min(smallest_proof(child) for child in children(position) if not is_won(child))
    return 1 + sum(map(smallest_proof, children(position)))


def test_the_known_answers():
    answers = [exercises(3)[name].model_answer() for name in ("games", "one_door", "majority", "longest")]
    assert answers == ["6", "won", "red", "29"]
    assert "27 possible games, and Green wins 16" in exercises(3)["majority"].text("question")
    assert smallest_proof(diagram(1)) == 11


def test_what_the_texts_say_of_the_trees():
    assert all(f"{count_tree(diagram(1)).nodes} positions" in prose(3, language) for language in ("en", "fr"))
    assert len(diagram(3).moves) - len(diagram(1).moves) == 2
    assert list(map(is_won, children(diagram(3)))) == [True, False, False]
    assert list(map(is_won, children(diagram(1)))) == [True, True]


def test_wrong_answers_are_explained():
    explorer = TreeExplorer(diagram(1), mode="label")
    explorer.label("lost")
    assert "63 positions still need" in rebuke(3, "big_tree", explorer)
    assert "no dice" in rebuke(3, "one_door", "luck")
    assert "([True])` returns `True`" in rebuke(3, "rule", any)
    assert exercises(3)["rule"].check(lambda children: not all(children)).right
