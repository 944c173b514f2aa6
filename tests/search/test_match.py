import copy
import pickle
import subprocess
import sys
from threading import Event

import pytest

from icegames import IcegamesError, SettingError, actop, search, synapse
from icegames.actop.match import TowerMatch
from icegames.search.history import History
from icegames.search.jobs import wait_for
from icegames.search.match import PERSON, Match, Roster, Seat

FIRST_MOVE = Seat("first", lambda position: position.legal_moves()[0])


def settled(match):
    wait_for(match.jobs.threads, lambda: match.lock)
    return match


def opened(game, *seats, kind=Match):
    match = kind(game, seats)
    match.open()
    return settled(match)


def test_the_computer_answers_a_person_and_undo_takes_both_moves_back():
    match = opened(History(search.Nim(5)), PERSON, FIRST_MOVE)
    assert not match.can_undo
    match.play("a-2")
    assert settled(match).position == search.Nim(2)
    match.undo()
    assert settled(match).position == search.Nim(5)
    match.redo()
    match.play("a-2")
    assert (match.winners, match.person_won) == ((0,), True)


def test_the_computer_s_opening_cannot_be_undone():
    match = opened(History(search.Nim(5)), FIRST_MOVE)
    match.undo()
    assert match.position == search.Nim(4, to_move=2)
    assert not match.person_played()


def test_the_computer_waits_for_someone_who_looks_back():
    match = opened(History(search.Nim(3)), FIRST_MOVE, FIRST_MOVE)
    assert (match.winners, match.person_won) == ((0,), False)
    match.undo()
    assert settled(match).position == search.Nim(1)
    match.play("a-1")
    assert match.position == search.Nim(1), "a person cannot move for the computer"
    match.reply()
    assert settled(match).position.is_over


def test_a_reply_that_was_overtaken_is_dropped():
    asked, release = Event(), Event()

    def slow(position):
        asked.set()
        release.wait()
        return "a-1"

    match = opened(History(search.Nim(5)), PERSON, Seat("slow", slow))
    match.play("a-1")
    asked.wait()
    (thread,) = match.jobs.threads()
    match.undo()
    release.set()
    thread.join()
    assert (match.position, len(match.game.nodes)) == (search.Nim(5), 2)


@pytest.mark.parametrize(
    ("bot", "kind"),
    [(lambda _: 1 / 0, ZeroDivisionError), (lambda _: "z-9", IcegamesError), (sys.exit, SystemExit)],
)
def test_a_failed_bot_leaves_its_reason_and_can_be_replaced(bot, kind):
    match = opened(History(search.Nim(5)), Seat("own 1", bot))
    assert isinstance(match.failure, kind) and not match.is_thinking
    match.sit([FIRST_MOVE])
    assert (settled(match).position, match.failure) == (search.Nim(4, to_move=2), None)


def test_a_closed_match_leaves_its_game_alone():
    match = opened(History(search.Nim(5)), PERSON, FIRST_MOVE)
    match.close()
    match.game.play("a-1")
    assert settled(match).game.moves == ["a-1"]


def test_a_locked_match_does_not_hold_up_another():
    one, other = (opened(History(search.Nim(5)), PERSON, FIRST_MOVE) for _ in range(2))
    with one.lock:
        other.play("a-1")
        for thread in other.jobs.threads():
            thread.join(30)
        assert other.position == search.Nim(3)


def test_without_threads_the_reply_comes_at_once(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    match = Match(History(search.Nim(5)), [PERSON, FIRST_MOVE])
    match.open()
    match.play("a-1")
    assert match.position == search.Nim(3)


def test_a_roster_names_each_function_once():
    roster = Roster(["easy"], lambda level: FIRST_MOVE.bot)
    seats = [roster.seat(who) for who in (None, "easy", min, max, min, "own 2")]
    assert [seat.choice for seat in seats] == ["person", "easy", "own 1", "own 2", "own 1", "own 2"]
    assert (seats[-1].bot, roster.own_name("own 2"), roster.own_name("easy")) == (max, "max", None)
    with pytest.raises(SettingError, match="one of easy; not 'hard'"):
        roster.seat("hard")


def test_a_computer_at_a_tower_draws_its_own_tile_and_takes_a_whole_turn():
    careful = Seat("careful", actop.computer("careful", seed=0))
    match = opened(actop.Game("chance", 3, seed=1), careful, careful, kind=TowerMatch)
    assert (len(match.position.tower.stones), match.position.seat, match.can_undo) == (2, 2, False)
    match.game.replace_with(actop.Game("perfect"))
    assert match.seats == (PERSON,)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_of_a_game_has_its_own_lock_and_no_watchers(duplicate):
    match = opened(synapse.Game(names=("Ana", "Rui")), PERSON, FIRST_MOVE)
    twin = duplicate(match.game)
    twin.play("b1,1,E")
    assert twin.lock is not match.lock and twin.names == match.game.names
    assert not settled(match).game.moves


def test_a_match_loads_no_widget():
    code = "import sys, icegames.actop.match; print([name for name in sys.modules if 'widget' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
