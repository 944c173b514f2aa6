import copy
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames import IllegalMove, RecordError
from icegames.synapse import Game, Player, Position, example
from tests.synapse.strategies import games

pytestmark = pytest.mark.filterwarnings("ignore::icegames.RecordWarning")

SAMPLE = Path(__file__).parents[1] / "fixtures/synapse-format-1.txt"
TEXT = SAMPLE.read_text(encoding="utf-8")
REWRITTEN = TEXT.replace("format 1", "format 2") + "[end]\n"


def shape(game, node):
    children = [shape(game, child) for child in node.children]
    return node.position, node is game.current, node.resume and node.resume.move, children


def test_undo_redo_and_variations():
    game = Game.from_text("f3,3,W c3,2,S")
    game.undo()
    game.play("1N")
    game.undo()
    assert list(map(str, game.variations)) == ["c3,2,S", "c3,1,N"]
    assert str(game.redo().moves[-1]) == "c3,1,N"
    with pytest.raises(IllegalMove):
        game.play("1S")
    assert len(game.nodes) == 4


def test_a_copy_is_independent():
    game = example.game()
    copy.deepcopy(game).undo()
    assert game.position.is_over


def test_the_draw_is_seeded_and_can_go_either_way():
    greens = [Game(names=("A", "B"), draw=True, seed=seed % 10).names[Player.FIRST] for seed in range(20)]
    assert greens[:10] == greens[10:] and set(greens) == {"A", "B"}


def test_format_1_opens_whole():
    game = Game.load(SAMPLE)
    assert game.position == Position.start(8, 8, (5, 4, 3)).after("f3,3,W c3,1,N")
    assert (list(game.names.values()), game.drawn, len(game.nodes)) == (["Zoé", "<b>Léo</b>"], True, 8)
    assert game.to_text() == REWRITTEN
    assert str(game.redo().moves[-1]) == "c4,2,E"


@given(games())
def test_a_record_keeps_everything(game):
    loaded = Game.from_text(game.to_text())
    assert shape(loaded, loaded.root) == shape(game, game.root)
    assert (loaded.names, loaded.drawn) == (game.names, game.drawn)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    (tmp_path / "game").write_bytes(f"Notre partie\n{TEXT}".replace("\n", newline).encode(encoding))
    assert Game.load(tmp_path / "game").to_text() == REWRITTEN


@pytest.mark.parametrize(
    "text",
    [
        "F3,3,W C3,2,S C1,3,E",
        "1. f3,3,W c3,2,S\n2. c1,3,E",
        "1) f3-3-O 2) 2 bas 3) 3→",
        "Partie du 12/03/2026 : Zoé contre Léo\n=====\n\nf3\xa03\xa0gauche; 2-down; 3 Est.",
        "move;square;size;direction\n1;f3;3;W\n2;c3;2;S\n3;c1;3;E",
        "f3\t3\tw\nc3\t2\ts  # a note\nc1\t3\te",
        '["f3,3,W", "c3,2,S", "c1,3,E"]',
        "f3,3,W,c3,2,S,c1,3,E",
        '"f3","3","W"\n"c3","2","S"\n"c1","3","E"',
        "```\nf3,3,W c3,2,S c1,3,E\n```",
        "Plateau\u202f: 6 × 5\nRÉSERVE = 5\n- f3,3,W\n- 2↓\n- 3E",
    ],
)
def test_moves_as_people_list_them(text):
    assert Game.from_text(text).position == Position.start().after("f3,3,W c3,2,S c1,3,E")


def test_a_bare_list_takes_the_board_that_it_is_given():
    assert Game.from_text("h8,1,S", Position.chessboard()).position.width == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f3,3,W\nc3,3,E", "Line 2: move 2: f3 is taken"),
        ("f3,3,W\nBanana", "Line 2: move 2: “Banana” is not a move"),
        ("f3,3,Wets\nc3,2,S", "Line 1: move 1: “f3,3,Wets” is not a move"),
        ("2-right\nf3,3,W", "Line 1: move 1: .* names no square"),
        ("hello there", "Line 1: “hello there” is not a move"),
        ("Bord: 8x8\nf3,3,W", "Line 1: .* may name a board"),
        ("Stach: 3\nf3,3,W", "Line 1: .* may name a board or a stash"),
        ("Board: 9x9", "Line 1: width must be a whole number from 2 to 8"),
        ("Stash: lots", "Line 1: “lots” is not a stash"),
        ("Board: 4x4\nBoard: 5x5", "Line 2: “Board” is given twice"),
        ("1. f3,3,W\n2. 2S\n4. 1N", "Line 3: move 3 is numbered 4"),
        ("f3,3,W 2.", "no move follows the number 2"),
        ("f3,3,W\n(f3,1,W", "Line 2: .* never closed"),
        ("f3,3,W )", "closes no variation"),
        ("(f3,3,W)", "comes after the move"),
        ("f3,3,W [here] 2S [here]", "only once"),
        ("a1,1,N " + "(a1,1,N " * 101, "more than 100 deep"),
        ("icegames synapse, format 3\nanything", "format 3, from a newer icegames"),
        ("icegames actop, format 1", "holds “actop”"),
        (TEXT + TEXT, "second file"),
        pytest.param(" " * 1_000_001, "larger than the limit", id="huge"),
    ],
)
def test_a_bad_record_names_the_line_and_the_cause(text, message):
    with pytest.raises(RecordError, match=message):
        Game.from_text(text)


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "empty"), (b"PK\3\4\0\0\x81\x8d binary data", "not a text file")]
)
def test_files_that_are_no_record(tmp_path, data, message):
    (tmp_path / "game").write_bytes(data)
    with pytest.raises(RecordError, match=message):
        Game.load(tmp_path / "game")


@settings(max_examples=400)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 12),
    st.text(max_size=6) | st.text("()[]:,.123aefxNE \n²٣", max_size=6),
)
def test_only_our_errors_come_out_of_a_damaged_record(at, cut, noise):
    with suppress(RecordError):
        text = Game.from_text(TEXT[:at] + noise + TEXT[at + cut :]).to_text()
        assert Game.from_text(text).to_text() == text


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    example.game().save(path)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"game\.txt"):
        Game().save(path)
    assert Game.load(path).position == example.diagram(4)
    assert list(tmp_path.iterdir()) == [path]
