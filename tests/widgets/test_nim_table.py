import pytest

from icegames import NimTable
from icegames.search import Nim
from icegames.widgets import nim
from icegames.widgets.search import review
from tests.widgets.messages import send


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(nim, "_REPLY_PAUSE", 0)
    monkeypatch.setattr(review, "_REPLY_PAUSE", 0)


def tell_review(table, command, **arguments):
    revision = table._screen["guest"]["_screen"]["revision"]
    send(table, "guest", message={"command": command, "arguments": arguments, "revision": revision})
    table.wait()
    return table._screen["guest"]["_screen"]


def test_a_win_is_celebrated():
    table = NimTable(2)
    assert send(table, "review")["guest"] is None
    result = send(table, "play", origin="0", target="0")["result"]
    assert (result["headline"], result["won"]) == ("You win!", True)
    send(table, "review")
    table.wait()
    assert table._screen["guest"]["_screen"]["comment"] == "Every move of yours kept the win. Well played!"


def test_a_lost_game_is_reviewed_and_won_on_a_second_try():
    table = NimTable(1, 2)
    table.take(1, 2)
    table.wait()
    assert not table._screen["result"]["won"]
    send(table, "review")
    table.wait()
    screen = tell_review(table, "go", moves=0)
    assert screen["headline"] == "Move 1: you missed a win"
    assert screen["comment"] == "Played: 2 from heap B. What won: 1 from heap B."
    assert [take["verdict"] for take in screen["position"]["board"]["heaps"][1]["takes"]] == ["loss", "win"]
    tell_review(table, "retry", moves=0)
    tell_review(table, "play", origin="1", target="1")
    assert tell_review(table, "play", origin="1", target="0")["headline"] == "You win!"
    assert not table._screen["result"]["won"]
    assert (send(table, "restart")["guest"], table.position) == (None, Nim(1, 2))
