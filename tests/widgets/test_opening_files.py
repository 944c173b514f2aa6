"""Seats, early endings, notes and cut files, on the boards."""

import pytest

from icegames import (
    GameReview,
    IllegalMove,
    PuzzleBoard,
    SettingError,
    SynapseBoard,
    TowerBuilder,
    actop,
    synapse,
)
from icegames.actop.match import TowerMatch
from icegames.search.match import PERSON, Match, Seat
from tests.widgets.messages import send, upload

MOVES = "b1,1,E c1,2,W a1,1,N"


def first_move(position):
    return position.legal_moves()[0]


@pytest.mark.parametrize(
    ("make", "origin"),
    [
        (SynapseBoard, "2e092596edb6"),
        (lambda: SynapseBoard(opponent="easy", language="fr"), "cf073902638e"),
        (lambda: SynapseBoard(synapse.example.diagram(1), opponent="perfect"), "9e8779ebb710"),
        (TowerBuilder, "88e817ed2b41"),
        (lambda: TowerBuilder("chance", seats=[None, "careful"]), "4f6a45a1ffdc"),
        (lambda: TowerBuilder("perfect", help=False), "40c2ede6716e"),
        (lambda: PuzzleBoard(synapse.example.diagram(2)), "b9ceaf608b84"),
    ],
)
def test_work_kept_under_format_1_is_still_found(make, origin):
    """The origins are those that the first release gave."""
    assert make()._screen["saved"]["origin"] == origin


def test_an_ending_stops_the_computer_until_it_is_undone():
    match = Match(synapse.Game(), [PERSON, Seat("own 1", first_move)], pause=60)
    match.open()
    match.play("b1,1,E")
    assert match.is_thinking
    match.resign(0)
    assert (match.winners, match.is_thinking, match.person_won) == ((1,), False, False)
    for refused in (lambda: match.play("c1,2,W"), match.time_out):
        with pytest.raises(IllegalMove, match="over"):
            refused()
    match.undo()
    assert (match.winners, len(match.game.moves), match.is_thinking) == ((), 1, True)
    match.time_out()
    assert match.game.ending == ("timed out", 1)
    match.close()


def test_an_ending_stays_with_its_position():
    game = synapse.Game.from_text(MOVES)
    game.undo()
    game.end("drawn")
    ended = game.current
    game.go_to(game.root)
    loaded = synapse.Game.from_text(game.to_text())
    assert [node.ending for node in loaded.line] == [None, None, ("drawn", None)] and len(loaded.nodes) == 4
    assert game.go_to(ended) == game.redo() and not game.can_redo


@pytest.mark.parametrize("ending", [("quit", 0), ("resigned", 2), ("resigned",), ("drawn", 0)])
def test_a_wrong_ending(ending):
    with pytest.raises(SettingError):
        synapse.Game().end(*ending)


@pytest.mark.parametrize(("mode", "winners"), [("competitive", (2,)), ("cooperative", ())])
def test_a_towers_leader_who_resigns_loses(mode, winners):
    match = TowerMatch(actop.Game.from_text(f"Mode: {mode}\nPlayers: 3\nI2 0,0,0 0,0,1"))
    match.resign(0)
    assert match.winners == winners
    match.undo()
    assert (match.game.ending, len(match.game.moves)) == (None, 1)


def test_the_boards_and_the_review_show_an_ending():
    board = SynapseBoard(synapse.example.diagram(3))
    review = GameReview(board.game, seconds=0)
    board.game.end("resigned", 0)
    for text in (board._screen["status"], review._screen["status"], review._screen["summary"]):
        assert "Green resigned. Red wins." in text
    assert board._screen["board"]["over"] and not board._screen["board"]["playable"]
    assert send(board, "undo")["board"]["playable"] and "resigned" not in review._screen["summary"]
    screen = upload(TowerBuilder(), "Player 1: Zoé\nI2 0,0,0 1,0,0; stone 0,0,1\n[Player 2 timed out]")
    assert (screen["phase"], screen["status"]) == ("over", "Zoé wins! Player 2 ran out of time.")
    assert [player["won"] for player in screen["players"]] == [True, False]


def test_synapse_seats_come_back():
    text = SynapseBoard(synapse.Game.from_text(MOVES), opponent="easy", play_as="red").game.to_text()
    assert "Seat 1: computer easy\nSeat 2: person\n" in text
    for screen in (upload(SynapseBoard(), text), SynapseBoard(synapse.Game.from_text(text))._screen):
        assert (screen["opponent"], screen["setup"]["play_as"]) == ("easy", "red")
    assert SynapseBoard(synapse.Game.from_text(text), opponent="person").opponent is None
    friends = SynapseBoard(synapse.Game.from_text(MOVES)).game.to_text()
    assert upload(SynapseBoard(opponent="hard"), friends)["opponent"] == "nobody"
    assert upload(SynapseBoard(opponent="hard"), MOVES)["asking"]


def test_a_second_board_on_a_game_brings_no_second_computer():
    assert SynapseBoard(SynapseBoard(opponent="easy").game).opponent is None


def test_tower_seats_come_back_but_a_function_only_if_it_is_here():
    table = TowerBuilder(seats=[None, "careful", first_move])
    text = table.game.to_text()
    other = TowerBuilder()
    assert "“function first_move” played" in upload(other, text)["notes"][0]
    assert other.seats == (None, "careful", None)
    assert not upload(table, text)["notes"] and table.seats == (None, "careful", first_move)
    assert TowerBuilder(actop.Game.from_text(other.game.to_text())).seats == other.seats


@pytest.mark.filterwarnings("error::icegames.RecordWarning")
def test_notes_show_until_they_are_dismissed():
    board = SynapseBoard(language="fr")
    assert "pris pour un titre" in upload(board, f"Notre partie\n{MOVES}")["notes"][0]
    assert not send(board, "dismiss_notes")["notes"]


def test_a_cut_file_changes_nothing_until_its_part_is_asked_for():
    board = SynapseBoard()
    screen = upload(board, synapse.Game.from_text(MOVES).to_text()[:-10])
    assert screen["problem"]["hasPart"] and not board.game.moves
    screen = send(board, "open_part")
    assert len(board.game.moves) == 2 and "cut short" in screen["notes"][0] and not screen["problem"]
