import pytest

from icegames import WorkedExample
from icegames.synapse import example
from tests.widgets.messages import fuzz, send


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("icegames.widgets.synapse.example._REPLY_PAUSE", 0)


def play(widget, move):
    move = widget.position.read_move(move)
    send(widget, "play", origin=str(move.square), target=str(move.target))
    widget.wait()
    return widget._screen["page"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_pages_cover_the_whole_game_and_the_refuted_move(language):
    widget, seen = WorkedExample(0, language=language), []
    for _ in range(widget._screen["lastStep"] + 1):
        seen.append(widget.position)
        assert "{" not in widget._screen["page"]["text"]
        send(widget, "turn_page", forward=True)
    book = example.game()
    aside = [example.diagram(1).after("1W"), example.diagram(1).after("1W 2S")]
    assert seen[:21] + seen[23:] == [node.position for node in book.nodes]
    assert seen[21:23] == aside and aside[1].is_over


def test_what_the_commentary_claims():
    line = [node.position for node in example.game().nodes]
    assert [len(position.legal_moves()) for position in line[20:]] == [2, 4, 3, 1, 1, 1, 0]
    for position, free_square, size in [(line[20], "e3", 3), (line[24], "e5", 3), (line[26], "e5", 1)]:
        assert free_square not in {str(move.square) for move in position.moves}
        assert position.stash_of(position.to_move)[size - 1] == 0
    assert line[25].stash_of(line[25].to_move)[2] == 1


def test_leaving_the_book_and_coming_back():
    widget = WorkedExample(2)
    assert play(widget, "2↑")["mode"] == "detour"
    play(widget, widget.position.legal_moves()[0])
    assert send(widget, "step", step=widget._screen["step"])["page"]["title"] == "Diagram 2"
    assert play(widget, "1→")["title"] == "Diagram 3"


@pytest.mark.parametrize(("exercise", "move"), [(1, "2↑"), (1, "1↓"), (2, "2↑"), (2, "1↓")])
def test_both_right_answers_pass(exercise, move):
    widget = WorkedExample(exercise=exercise)
    page = play(widget, move)
    while not widget.position.is_over:
        page = play(widget, widget.position.winning_moves()[0])
    assert (page["tone"], widget.solved) == ("good", {exercise})


@pytest.mark.parametrize(("exercise", "move"), [(1, "1↑"), (2, "1→"), (2, "3←")])
def test_a_wrong_answer_is_refuted_on_the_board(exercise, move):
    widget = WorkedExample(exercise=exercise)
    learner = widget.position.to_move
    page = play(widget, move)
    while not widget.position.is_over:
        page = play(widget, widget.position.legal_moves()[0])
    assert f"punishes {move}" in page["text"]
    assert (widget.position.winner, widget.solved) == (learner.opponent, set())


def test_the_place_and_the_solved_exercises_come_back_for_their_owner_alone():
    first, second = WorkedExample(), WorkedExample()
    send(first, "exercise", number=1)
    while not first.position.is_over:
        play(first, first.position.winning_moves()[0])
    memo = send(first, "step", step=7)["memo"]
    assert memo["id"] == second._screen["memo"]["id"]
    assert send(second, "recall", owner="Zoé", text=memo["text"])["step"] == 7 and second.solved == {1}
    send(second, "recall", owner="Léo", text="")
    assert (second.position, second.solved) == (example.diagram(1), set())


@pytest.mark.parametrize("fields", ['99, "exercise": null', '3, "exercise": 5', '3, "exercise": "1"'])
def test_a_damaged_memo_changes_nothing(fields):
    widget = WorkedExample()
    screen = send(widget, "recall", owner="", text=f'{{"solved": [1], "step": {fields}}}')
    assert (widget.position, widget.solved, screen["problem"]) == (example.diagram(1), set(), None)


def test_no_message_breaks_the_example():
    widget = WorkedExample()

    def check():
        with widget._updating():
            assert len(widget._screen["board"]["pyramids"]) == len(widget.position.moves)

    fuzz(widget, check, words=["e3", "e4", "d5", "a3", 20, 23])
