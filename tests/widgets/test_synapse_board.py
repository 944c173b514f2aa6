import asyncio
import threading

import pytest

from icegames import SettingError, SynapseBoard, search
from icegames.synapse import Game, Player, Position, example
from tests.widgets.messages import fuzz, send, upload


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("icegames.widgets.synapse.play._REPLY_PAUSE", 0)


def first_move(position):
    return position.legal_moves()[0]


def moves(board):
    return " ".join(map(str, board.game.moves))


def test_code_and_clicks_move_one_game_in_every_widget():
    game = Game()
    one, other = SynapseBoard(game), SynapseBoard(game, language="fr")
    send(one, "play", origin="f3", target="c3")
    game.play("2S")
    assert moves(other) == "f3,3,W c3,2,S"
    assert one._screen["status"] == "Red laid a 2 on c3, aiming at c1. Green to play on c1."
    assert other._screen["status"].endswith("À Vert de jouer en c1.")


def test_a_doubled_click_plays_once():
    board = SynapseBoard()
    click = {
        "command": "play",
        "arguments": {"origin": "f3", "target": "c3"},
        "revision": board._screen["revision"],
    }
    board._receive(board, click)
    board._receive(board, click)
    assert (moves(board), board._screen["problem"]) == ("f3,3,W", None)


@pytest.mark.parametrize(
    ("target", "reason"), [("c3", "c3 is taken"), ("e3", "no 3s left"), ("e5", "along a row")]
)
def test_a_click_on_another_square_says_why_not(target, reason):
    assert (
        reason
        in send(SynapseBoard(example.diagram(1)), "play", origin="b3", target=target)["problem"]["text"]
    )


def test_the_computer_replies_and_undo_takes_back_both_moves():
    board = SynapseBoard(opponent=first_move)
    send(board, "play", origin="f3", target="c3")
    board.wait()
    assert moves(board) == "f3,3,W c3,1,N"
    send(board, "undo")
    assert moves(board) == ""
    send(board, "redo")
    assert moves(board) == "f3,3,W c3,1,N"


def test_the_computer_opens_as_green_and_waits_while_one_looks_back():
    board = SynapseBoard(opponent=first_move, play_as="red")
    board.wait()
    assert (moves(board), board._screen["canUndo"]) == ("a1,1,N", False)
    assert send(board, "go_to", node=0)["waiting"]
    send(board, "reply")
    board.wait()
    assert moves(board) == "a1,1,N"


@pytest.mark.parametrize("way_out", ["undo", "new_game"])
def test_leaving_stops_the_search_inside_any_bot(way_out):
    started, stopped = threading.Event(), threading.Event()

    def endless(position):
        started.set()
        try:
            search.Solver().solve_plainly(position)
        finally:
            stopped.set()

    board = SynapseBoard(opponent=endless)
    assert send(board, "play", origin="f3", target="c3")["thinking"] == ["reply"]
    assert started.wait(30)
    screen = send(board, way_out, **(board._screen["setup"] if way_out == "new_game" else {}))
    assert stopped.wait(30)
    assert (moves(board), screen["thinking"], board._screen["problem"]) == ("", [], None)


@pytest.mark.parametrize(
    ("bot", "shown"),
    [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: "3E", "f3 is taken"), (lambda _: None, "not a move")],
)
def test_a_faulty_opponent_is_shown_and_costs_nothing(bot, shown):
    board = SynapseBoard(Game.from_text("f3,3,W"), opponent=bot)
    board.wait()
    assert shown in board._screen["problem"]["text"]
    assert (moves(board), board._screen["waiting"]) == ("f3,3,W", True)


def test_marks_and_hint_come_from_the_solver():
    board = SynapseBoard(example.diagram(3), show_values=True)
    send(board, "hint")
    board.wait()
    choices = board._screen["board"]["moves"]
    assert {move["label"]: move["outcome"]["label"] for move in choices} == {
        "2↑": "wins in 3 moves",
        "1↓": "wins in 3 moves",
        "1↑": "loses in 4 moves",
    }
    assert [move["outcome"]["verdict"] for move in choices if move["hinted"]] == ["win"]


def test_the_board_says_when_the_computer_has_no_proof():
    from icegames.synapse import computer

    board = SynapseBoard(Position.chessboard(7).play("d4,1,N"), opponent=computer("perfect", budget=10))
    board.wait()
    assert "no proof" in board._screen["status"]


def test_a_new_game_replaces_the_one_that_python_holds():
    game = example.game()
    board = SynapseBoard(game)
    old_copy = board._screen["saved"]["id"]
    screen = send(board, "new_game", board="8x8", stash=[2, 2, 2], play_as="red", names=["Zoé", "Léo"])
    assert (game.position, game.names[Player.SECOND]) == (Position.chessboard(2), "Zoé")
    assert screen["saved"]["id"] != old_copy


def test_a_draw_is_announced_and_recorded():
    boards = [SynapseBoard(Game(names=("Zoé", "Léo")), play_as="draw", seed=seed) for seed in range(6)]
    assert {board.game.names[Player.FIRST] for board in boards} == {"Zoé", "Léo"}
    for board in boards:
        assert f"The draw for Green: {board.game.names[Player.FIRST]}." in board._screen["status"]
        assert Game.from_text(board.game.to_text()).drawn


def test_a_failed_load_leaves_the_game():
    board = SynapseBoard(example.game())
    assert "Line 2" in upload(board, "f3,3,W\n3E")["problem"]["text"]
    assert board.position == example.diagram(4)
    upload(board, "Vert : Zoé\r\nf3,3,O".encode("cp1252"))
    assert (moves(board), board.game.names[Player.FIRST]) == ("f3,3,W", "Zoé")


def test_kept_work_comes_back_with_its_opponent_and_side():
    first = SynapseBoard(Game.from_text("f3,3,W"), opponent="easy", play_as="red")
    second = SynapseBoard()
    screen = upload(second, first._screen["saved"]["text"], setup=first._screen["saved"]["setup"])
    assert (screen["opponent"], screen["setup"]["play_as"]) == ("easy", "red")


@pytest.mark.parametrize(
    "arguments", [{"opponent": "best"}, {"play_as": "blue"}, {"language": "de"}, {"game": "f3,3,W"}]
)
def test_bad_arguments(arguments):
    with pytest.raises(SettingError):
        SynapseBoard(**arguments)


def test_no_message_corrupts_the_game():
    board = SynapseBoard(Position.start(4, 3), hints=False)

    def check():
        with board.game.lock:
            assert Game.from_text(board._screen["saved"]["text"]).position == board.position

    fuzz(
        board,
        check,
        count=1500,
        words=["a2", "a3", "b1", "c3", "easy", "nobody", "red", "draw", [2, 2, 2], ["A", ""]],
    )
    board.close()


def test_changing_the_opponent_clears_its_fault_and_brings_the_marks_back():
    board = SynapseBoard(example.diagram(3), opponent=lambda _: 1 / 0, play_as="red", show_values=True)
    board.wait()
    assert "ZeroDivisionError" in board._screen["problem"]["text"]
    board.opponent = None
    board.wait()
    assert board._screen["problem"] is None
    assert sorted(move["outcome"]["verdict"] for move in board._screen["board"]["moves"]) == [
        "loss",
        "win",
        "win",
    ]


def test_a_bot_that_raises_anything_at_all_is_seen_to_end():
    def cancelled(position):
        raise asyncio.CancelledError

    board = SynapseBoard(opponent=cancelled, play_as="red")
    board.wait()
    assert "CancelledError" in board._screen["problem"]["text"] and not board._screen["thinking"]
