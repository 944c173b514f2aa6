from icegames import WorkedExample
from icegames.synapse import Player, winning_moves
from icegames.synapse.example import diagram
from tests.course.support import exercises, module, rebuke

lesson02 = module(2)
traps = lesson02.traps


def shorts(moves):
    return sorted(move.short for move in moves)


def test_only_the_last_claim_is_false():
    assert lesson02.claims() == {"a": True, "b": True, "c": True, "d": False}
    assert diagram(2).play("1-right") == diagram(3)
    answers = [
        exercises(2)[name].model_answer() for name in ("endings", "third_move", "false_claim", "rescue")
    ]
    assert answers == ["27", "spent", "d", "none"]


def test_both_winning_moves_pass_in_each_of_the_rulebook_s_exercises():
    for name in ("green_wins", "red_wins"):
        assert exercises(2)[name].check("2-up").right and exercises(2)[name].check("1-down").right


def test_wrong_answers_are_explained():
    assert "Green answers 2↓, and you are stuck on a1" in rebuke(2, "red_wins", "3←")
    assert "can then win whatever you do" in rebuke(2, "red_wins", "1-right")
    assert "can then win whatever you do" in rebuke(2, "left", "3-right")
    assert "after a mistake" in rebuke(2, "false_claim", "c")
    assert "Win as Green" in rebuke(2, "play_out", WorkedExample())


def test_what_the_texts_say_of_the_positions():
    assert diagram(1).stash_of(Player.FIRST) == (2, 3, 0) and diagram(2).stash_of(Player.FIRST)[0] == 2
    assert shorts(diagram(3).play("2N").legal_moves()) == ["3↓"]
    assert len(traps(diagram(3).after("2N 3S"))) == 2 and diagram(3).after("2N 3S 1W").is_over
    down = diagram(3).play("1S")
    assert [bool(traps(down.play(reply))) for reply in down.legal_moves()] == [True, True]
    for first, second in (("1S", "2↑"), ("2N", "2↓")):
        assert shorts(diagram(2).play(first).legal_moves()) == ["1→"]
        assert shorts(winning_moves(diagram(2).after(f"{first} 1E"))) == [second]
    late = diagram(2).after("1S 1E 2N")
    assert all(traps(late.play(m)) == late.play(m).legal_moves() != [] for m in late.legal_moves())
