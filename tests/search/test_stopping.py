import math
import threading
import time
from contextlib import suppress

import pytest

from icegames import OutOfBudget, actop, search, synapse
from icegames.search import stopping
from icegames.search.jobs import wait_for
from icegames.search.match import PERSON, Match, Seat
from icegames.search.stopping import Endless, patiently

NIM = search.Nim(3, 4)
BOARD = synapse.Position.start()
TOWER = actop.Game().position


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(stopping, "PATIENCE", 0.2)


def spin(position):
    while True:
        pass


def careful(position):
    while True:
        try:
            position.play("nonsense")
        except Exception:
            continue


def never_moves_on(position):
    while not BOARD.is_over:
        BOARD.play(BOARD.legal_moves()[0])


def weighs(position):
    while True:
        actop.safe_moves(TOWER)


def dozes(position):
    while True:
        time.sleep(0.01)


def searches(position):
    while True:
        search.solve(position)


def replying(bot):
    match = Match(search.History(NIM), [Seat("own 1", bot), PERSON])
    with match.lock:
        match.open()
        (thread,) = match.jobs.threads()
    return match, thread


@pytest.mark.parametrize("bot", [spin, careful, never_moves_on, weighs, dozes, searches])
def test_a_board_stops_an_endless_bot_and_says_so(bot):
    match, thread = replying(bot)
    thread.join(60)
    assert not thread.is_alive() and not match.is_thinking
    assert "a loop that never ends" in str(match.failure)


def test_a_cancelled_bot_stops_however_much_time_it_was_given():
    started = threading.Event()

    def bot(position):
        started.set()
        spin(position)

    bot.patience = math.inf
    match, thread = replying(bot)
    started.wait()
    match.close()
    thread.join(60)
    assert not thread.is_alive() and match.failure is None


def test_code_that_cannot_be_stopped_asks_for_a_restart(monkeypatch):
    monkeypatch.setattr(stopping, "_LAST_CHANCE", 0.2)
    release = threading.Lock()
    with release:
        match, thread = replying(lambda position: release.acquire())
        wait_for(match.jobs.threads, lambda: match.lock)
        assert "restart the kernel" in str(match.failure) and thread.is_alive()
    thread.join(60)
    assert not thread.is_alive() and not match.game.moves


def test_an_endless_bot_or_heuristic_forfeits_with_its_line():
    bots = {"loop": dozes, "guess": search.alpha_beta_bot(2, spin), "random": search.random_bot()}
    standings = search.tournament(NIM, bots, games=2, progress=False)
    assert standings.score("random").share == 1 and len(standings.forfeits) == 6
    assert "time.sleep(0.01)" in repr(search.play_game(NIM, dozes, search.random_bot()))
    assert "never ends" in repr(search.accuracy(spin, NIM, positions=2))


def test_a_long_search_is_not_held_against_a_bot_and_more_time_can_be_given():
    def thinker(position):
        with suppress(OutOfBudget):
            search.alpha_beta_bot(30, lambda p: 0, budget=search.Budget(seconds=1))(BOARD)
        return "a-1"

    def slow(position):
        time.sleep(0.6)
        return "a-1"

    def forfeit(bot):
        return search.play_game(search.Nim(1), bot, bot).forfeit

    assert not forfeit(thinker) and forfeit(slow)
    slow.patience = 60
    assert not forfeit(slow)


def test_a_stop_leaves_a_game_s_lock_and_history_whole():
    game = search.History(NIM)

    def fidget():
        while True:
            game.play("a-1")
            game.undo()

    for _ in range(3):
        with pytest.raises(Endless):
            patiently(0.01, fidget)
        assert not game.lock._is_owned() and game._open_changes == 0
        game.go_to(game.root)
    assert game.variations == ["a-1"]
