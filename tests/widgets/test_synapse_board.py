import asyncio
import json
import random
import re
import threading

import pytest

from icegames import SettingError, SynapseBoard, search
from icegames.draw.synapse.pyramid import STUCK
from icegames.synapse import Game, Player, Position, SharedStashPosition, coach, example
from icegames.synapse.wording import Obstacle, obstacles
from tests.widgets.messages import fuzz, send, upload


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("icegames.widgets.synapse.play._REPLY_PAUSE", 0)
    monkeypatch.setattr("icegames.widgets.synapse.first_game._REPLY_PAUSE", 0)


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


def test_moves_are_read_one_way_and_files_keep_their_notation():
    board = SynapseBoard(example.diagram(3), language="fr")
    send(board, "hint")
    board.wait()
    screen = board._screen
    assert screen["moves"]["line"][0]["text"] == "f3 3←" and re.search("Indice.: (2↑|1↓)", screen["status"])
    assert "f3,3,W" in screen["saved"]["text"]
    assert not re.search(r",[123],[NESW]", json.dumps(screen | {"saved": None}))


@pytest.mark.parametrize(
    ("options", "names", "headline", "won"),
    [
        ({}, ("", ""), "Red wins!", True),
        ({}, ("Zoé", "Léo"), "Léo wins!", True),
        ({"opponent": "easy", "play_as": "red"}, ("", ""), "You win!", True),
        ({"opponent": "easy", "play_as": "red"}, ("", "Léo"), "You win, Léo!", True),
        ({"opponent": "easy"}, ("Zoé", "Léo"), "The computer wins", False),
    ],
)
def test_the_end_names_the_winner(options, names, headline, won):
    result = SynapseBoard(Game(example.diagram(4), names=names), **options)._screen["result"]
    assert (result["headline"], result["won"]) == (headline, won)


def test_an_early_ending_has_the_right_winner_and_nobody_is_stuck():
    board = SynapseBoard(Game(example.diagram(3), names=("Zoé", "Léo")))
    board.game.end("resigned", 1)
    screen = board._screen
    assert screen["result"] == {"headline": "Zoé wins!", "reason": "Léo resigned.", "won": True}
    assert (screen["board"]["winner"], screen["board"]["stuck"]) == (1, None)


def test_the_end_says_and_shows_why_for_each_direction():
    stuck = SynapseBoard(example.diagram(4))._screen["board"]["stuck"]
    assert dict(stuck["ways"]) == {
        "↑": "off the board",
        "→": "f5 is taken; e5 is free, but no 1 is left",
        "↓": "d4, d3, d2 are taken",
        "←": "c5, b5, a5 are taken",
    }
    assert (stuck["marks"]["e5"], stuck["edges"]) == ({"obstacle": "spent", "size": 1}, [0, 90])
    spent = Position.start(stash=1).after("a1,1,N 1N 2E 2N 3E 3S")
    assert SynapseBoard(spent)._screen["board"]["stuck"]["text"] == "Green has no pyramid left."


@pytest.mark.parametrize("kind", [Position, SharedStashPosition])
def test_each_obstacle_is_real(kind):
    chance, seen = random.Random(0), set()
    for _ in range(60):
        position = kind.start(chance.randint(2, 8), chance.randint(2, 8), chance.randint(1, 5))
        while not position.is_over:
            assert not obstacles(position)
            position = position.play(chance.choice(position.legal_moves()))
        taken = {move.square for move in position.moves}
        assert len(obstacles(position)) == 12
        for move, obstacle in obstacles(position).items():
            seen.add(obstacle)
            assert (obstacle is Obstacle.EDGE) == (move.target not in position.squares)
            assert (obstacle is Obstacle.TAKEN) == (move.target in taken)
            assert obstacle is not Obstacle.SPENT or not position.stash_of(position.to_move)[move.size - 1]
    assert seen == set(Obstacle)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (Position.start(), "6 columns and 5 rows.*Each player has 5 pyramids of each size. Pyramids run out"),
        (Position.start(4, 3, (1, 2, 3)), "4 columns and 3 rows.*1 of size 1, 2 of size 2 and 3 of size 3"),
        (SharedStashPosition.start(), "one stash: 10 pyramids of each size. Pyramids run out"),
    ],
)
def test_the_rules_are_those_of_the_game_in_hand(position, words):
    assert re.search(words, " ".join(SynapseBoard(position)._screen["rules"]))


def test_the_review_opens_in_place_but_gives_no_help_that_is_off():
    board = SynapseBoard(Game(example.diagram(4), names=("Zoé", "Léo")), hints=False)
    send(board, "review")
    board.wait()
    assert "Léo" in board._screen["guest"]["_screen"]["status"]
    assert send(board, "close_guest")["guest"] is None and board.position == example.diagram(4)
    send(board, "review")
    board.game.undo()
    assert board._screen["guest"] is None and send(board, "review")["guest"] is None


@pytest.mark.parametrize(("size", "side"), [((6, 5), "red"), ((4, 4), "green")])
def test_a_newcomer_meets_the_beginner_on_the_side_that_can_win(size, side):
    screen = SynapseBoard(Position.start(*size), welcome=True)._screen
    assert (screen["opponent"], screen["setup"]["play_as"]) == ("beginner", side)


def test_the_offer_of_a_first_game_is_remembered():
    first, second = SynapseBoard(welcome=True), SynapseBoard(welcome=True)
    assert send(first, "recall", owner="", text="")["welcome"]
    screen = send(first, "decline")
    assert not screen["welcome"]
    assert not send(second, "recall", owner="Zoé", text=screen["memo"]["text"])["welcome"]
    assert send(second, "recall", owner="Léo", text="")["welcome"]
    assert not send(SynapseBoard(), "recall", owner="", text="")["welcome"]


def test_every_opening_leads_to_a_first_game_that_is_won():
    chance = random.Random(0)
    for opening in coach.START.legal_moves():
        position = coach.START.play(opening)
        plan = coach.plan_for(position)
        for task in plan[1:]:
            position = position.play(coach.helpful_reply(position, plan))
            position = position.play(chance.choice(task.moves(position)))
        assert position.winner is Player.FIRST and Obstacle.SPENT in obstacles(position).values()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_first_game_corrects_gently_and_ends_in_a_real_one(language):
    board = SynapseBoard(example.game(), welcome=True, language=language)
    send(board, "recall", owner="", text="")
    send(board, "first_game")

    def tell(command, **arguments):
        revision = board._screen["guest"]["_screen"]["revision"]
        send(board, "guest", message={"command": command, "arguments": arguments, "revision": revision})
        board.wait()
        return board._screen["guest"] and board._screen["guest"]["_screen"]

    tell("play", origin="b2", target="d2")
    assert "b2" in tell("play", origin="d3", target="b2")["problem"]["text"]
    lesson = board._guest
    for task in lesson._plan[1:]:
        before = lesson.position
        for move in set(before.legal_moves()) - set(task.moves(before)):
            screen = tell("play", origin=str(move.square), target=str(move.target))
            hinted = [choice["target"] for choice in screen["board"]["moves"] if choice["hinted"]]
            assert lesson.position == before and hinted == [str(task.moves(before)[0].target)]
        screen = tell("play", origin=str(before.target), target=str(task.moves(before)[0].target))
    assert screen["board"]["winner"] == 1 and board.position == example.diagram(4)
    assert tell("leave") is None
    assert not board._screen["welcome"] and not board.position.is_over


@pytest.mark.parametrize(
    ("play_as", "opponent", "count"), [(None, "nobody", 1), ("red", "easy", 1), ("green", "easy", 2)]
)
def test_no_computer_moves_in_an_old_file_until_somebody_says_who_plays(play_as, opponent, count):
    first, board = SynapseBoard(opponent="easy"), SynapseBoard(opponent="easy")
    kept = upload(first, "Green: Zoé\nRed: Léo\nf3,3,W")["saved"]
    screen = upload(board, kept["text"], setup=kept["setup"])
    assert screen["asking"] and not screen["thinking"]
    screen = send(board, "who_plays", play_as=play_as)
    board.wait()
    assert (screen["asking"], screen["opponent"], len(board.game.moves)) == (False, opponent, count)


@pytest.mark.parametrize("diagram", [2, 3, 4])
@pytest.mark.parametrize("with_setup", [False, True])
def test_two_named_people_come_back_as_they_were(diagram, with_setup):
    before = SynapseBoard(Game(example.diagram(diagram), names=("Zoé", "Léo")))._screen
    board = SynapseBoard(welcome=True)
    upload(board, before["saved"]["text"], setup=before["saved"]["setup"] * with_setup)
    board.wait()
    assert board._screen["saved"]["text"] == before["saved"]["text"]
    for part in ("board", "opponent", "result", "asking"):
        assert board._screen[part] == before[part]


def test_the_computer_does_not_take_the_seat_of_an_absent_function():
    kept = SynapseBoard(example.diagram(3), opponent=first_move)._screen["saved"]
    screen = upload(SynapseBoard(opponent="hard"), kept["text"], setup=kept["setup"])
    assert screen["opponent"] == "nobody" and "first_move" in screen["notes"][0]


def test_names_apply_at_once_and_label_the_kept_game():
    board = SynapseBoard(Game.from_text("f3,3,W"), play_as="red")
    twin = SynapseBoard(board.game)
    saved = send(board, "names", names=["Léo ", "Zoé"])["saved"]
    assert [player["name"] for player in twin._screen["board"]["players"]] == ["Zoé", "Léo"]
    assert (saved["summary"], saved["title"]) == ("Zoé – Léo, 6x5 board, 1 move", "Zoé Léo 6x5")
    assert saved["picture"]["pyramids"] == [[5, 2, 3, 270]] and "Red: Léo" in saved["text"]
    assert send(board, "names", names=["Ana", 7])["problem"] and board.game.names[Player.SECOND] == "Léo"


def test_a_still_picture_tells_the_forced_square_from_a_stuck_one():
    playing, stuck = (example.diagram(number)._repr_svg_() for number in (3, 4))
    assert STUCK in stuck and STUCK not in playing
