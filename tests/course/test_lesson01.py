from icegames import SynapseBoard
from icegames.synapse import Player, Position, winning_moves
from tests.course.support import exercises, module, rebuke

lesson01 = module(1)


def position(name):
    return exercises(1)[name].position


def targets(position):
    return {str(move.target) for move in position.legal_moves()}


def test_the_known_answers():
    answers = [exercise.answer_words() for exercise in list(exercises(1).values())[:-1]]
    assert answers == ["a3, d4, d5, f3", "9", "a1, in the corner", "3↑", "3→", "1→", "1←"]
    assert [lesson01.room(square) for square in ("a1", "a3", "c1")] == [6, 7, 8]
    small = Position.start(4, 4)
    assert set(winning_moves(small)) == set(small.legal_moves())


def test_wrong_answers_are_explained():
    assert "2 squares are missing" in rebuke(1, "targets", ["d4", "d5"])
    assert "c3 is taken" in rebuke(1, "targets", ["d4", "c3"])
    assert "Red can still play" in rebuke(1, "trap", "1-left")
    assert "Red answers 2←, and you are stuck on c2" in rebuke(1, "danger", "3→")
    assert "can then win whatever you do" in rebuke(1, "plan", "1-up")
    assert "Choose a computer" in rebuke(1, "victory", SynapseBoard())
    assert "not over" in rebuke(1, "victory", SynapseBoard(opponent="easy"))
    assert "Red won" in rebuke(1, "victory", SynapseBoard(position("danger").after("1S 2E"), opponent="easy"))


def test_what_the_texts_say_of_the_positions():
    assert Position.start().stash == (5, 5, 5)
    assert position("stash").stash_of(Player.SECOND) == (0, 0, 2)
    assert targets(position("danger")) == {"b1", "c2", "e2"}
    plan = position("plan")
    assert not lesson01.traps(plan) and plan.stash_of(Player.SECOND)[1] == 0
    assert targets(plan.play("1W")) == {"d1", "d3"}
    assert plan.after("1W 1N 1E").is_over and plan.after("1W 1S 1E").is_over


def test_the_shortest_game_has_seven_moves():
    start = Position.start()
    assert start.after("b1,1,E 1E 1N 3W 1N 1N 3S").is_over
    # No size runs out so soon, so six moves would have to fill just the six squares that a corner reaches.
    reach = {
        square: {m.target for m in start.legal_moves() if m.square == square} for square in start.squares
    }
    assert min(map(len, reach.values())) == 6
    for corner, ring in reach.items():
        row = {square for square in ring if square.row == corner.row}
        assert len(ring) > 6 or not any(reach[square] & (ring - row) for square in row)
