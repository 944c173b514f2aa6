"""Files as people write them: each is understood, or stops the load."""

import json
import re
from pathlib import Path

import pytest

from icegames import CutShort, RecordError, RecordWarning, SettingError, actop, synapse
from icegames.cli import main
from icegames.locale import LANGUAGES

pytestmark = pytest.mark.filterwarnings("ignore::icegames.RecordWarning")

FIXTURES = Path(__file__).parents[1] / "fixtures"
READERS = {"synapse": synapse.Game, "actop": actop.Game, "set": actop.PieceSet}
INPUTS = list(map(json.loads, (FIXTURES / "inputs.jsonl").read_text(encoding="utf-8").splitlines()))
HEAD = "icegames synapse, format 1\n"
MOVES = "b1,1,E c1,2,W a1,1,N"
STEPS = "I2 0,0,0 1,0,0; stone 0,0,1"


@pytest.mark.parametrize("case", INPUTS, ids=lambda case: case["name"])
def test_collected_inputs(case):
    read = READERS[case["reader"]].from_text
    if case["name"] == "the board in a title":
        with pytest.raises(RecordError, match="may name a board"):
            read(case["text"])
    else:
        ending = " [Red resigned]" * ("resign" in case["text"])
        assert read(case["text"]).to_text() == read(case["clean"] + ending).to_text()


@pytest.mark.parametrize(
    ("reader", "text", "clean"),
    [
        ("synapse", "1. Vert : b1,1,E\n2. Rouge : 2W\nGreen a1,1,N", MOVES),
        (
            "synapse",
            "Green: Ana\nRed: 2E\nGreen: b1,1,E\nRed: 2W\nGreen: 1N",
            f"Green: Ana\nRed: 2E\n{MOVES}",
        ),
        ("synapse", f"{HEAD}Board: 6x5\n\nGreen: b1,1,E\nRed: c1,2,W\nGreen: a1,1,N", MOVES),
        ("synapse", "#1 b1,1,E #2 c1,2,W\n#3 1-up", MOVES),
        ("synapse", f"{HEAD}#2 c1,1,N", HEAD),
        ("synapse", "b1,1,E\n#2 c1,1,N\nc1,2,W a1,1,N", MOVES),
        ("synapse", f"Tabuleiro 8 por 8\nReserva: 4\n{MOVES}", f"Board: 8x8\nStash: 4\n{MOVES}"),
        ("synapse", f"Plateau : 4 lignes et 7 colonnes\n{MOVES}", f"Board: 7x4\n{MOVES}"),
        ("synapse", f"Our 5 by 6 game\nPyramids: 15\n{MOVES}", MOVES),
        ("synapse", f"Green: Ana\nRed: Rui\n{HEAD}{MOVES}", f"Green: Ana\nRed: Rui\n{MOVES}"),
        ("synapse", "1. b1 -> c1\n2. c1 -> a1\n3. A1-A2", MOVES),
        ("synapse", "Jogada 1: casa b1, distância 1, para a direita\n2 ◀\n1▲", MOVES),
        ("synapse", f"{MOVES}\nRouge abandonne", f"{MOVES} [Red resigned]"),
        ("synapse", f"{MOVES} timeout", f"{MOVES} [Red timed out]"),
        ("actop", f"Players 3\nTilt 5°\n{STEPS}", f"Players: 3\nTilt: 5\n{STEPS}"),
        ("actop", f"Classe de 5°B, 12 joueurs\n{STEPS}", STEPS),
        ("actop", f"Mode d'emploi\n#1 {STEPS}", STEPS),
        ("actop", '> "Mode: perfect";;\n> ;;', "Mode: perfect"),
        ("set", "\x1b[32mI2 x2\x1b[0m", "I2 x2"),
        ("set", "Rod: (0,0,0) (—1,0,0)", "Rod: 0,0,0 -1,0,0"),
        ("set", "Rod: 0–0–0 – 1–0–0 – 0–1–0", "Rod: 0,0,0 1,0,0 0,1,0"),
    ],
)
def test_others_of_their_kinds(reader, text, clean):
    read = READERS[reader].from_text
    assert read(text).to_text() == read(clean).to_text()


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        ("synapse", "Red: b1,1,E", "move 1 is Green’s"),
        ("synapse", "Green: b1,1,X", "not a move"),
        ("synapse", "b1,1,E c2", "“c2” is not a move"),
        ("synapse", "b1 → c2", "b1 cannot aim at c2"),
        ("synapse", f"With 4 pyramids of each size\n{MOVES}", "may name a board or a stash"),
        ("synapse", f"On 8 rows and 8 columns\n{HEAD}{MOVES}", "may name a board"),
        ("synapse", "Board: 5x6\nf3,3,W", "Line 2: .*write “Board: 6x5”"),
        ("synapse", "Board: 5x6\ng3,3,W", "on this 5x6 board$"),
        ("synapse", "Seat 1: Ana", "not a seat"),
        ("synapse", f"{MOVES} [drawn] [abandoned]", "already ended"),
        ("synapse", r"{\rtf1 b1,1,E}", "rich text"),
        ("actop", f"Our cooperative game\n{STEPS}", "may name a rule"),
        ("actop", f"Mode cooprative\n{STEPS}", "may name a rule"),
        ("actop", f"With the professional set\n{STEPS}", "may name a rule"),
        ("actop", f"Game for 3 players\n{STEPS}", "may name a rule"),
        ("actop", f"{STEPS}\n[Player 3 resigned]", "Line 2: .*no such seat"),
        ("actop", f"Seat 3: person\n{STEPS}", "no such seat"),
    ],
)
def test_what_is_unclear_stops_the_load(reader, text, message):
    with pytest.raises(RecordError, match=message):
        READERS[reader].from_text(text)


@pytest.mark.parametrize(("reader", "body"), [("synapse", MOVES), ("actop", STEPS), ("set", "I2")])
def test_a_skipped_line_is_told(reader, body):
    with pytest.warns(RecordWarning, match="Line 2: “Tuesday club” was skipped"):
        result = READERS[reader].from_text(f"\nTuesday club\n{body}")
    assert [note.line for note in result.notes] == [2]
    assert not READERS[reader].from_text(result.to_text()).notes


def test_the_command_prints_notes_apart_from_its_answer(tmp_path, capsys):
    text = synapse.Game(synapse.example.diagram(3)).to_text()
    (tmp_path / "game").write_text(text.removesuffix("[end]\n"))
    assert main(["solve", str(tmp_path / "game")]) == 1
    assert main(["solve", "--partial", str(tmp_path / "game")]) == 0
    out, err = capsys.readouterr()
    assert "e3,2,N" in out and "cut short" not in out and "Only the part" in err


def test_faiscas_words_add_no_half_empty_language():
    root = Path(synapse.__file__).parents[1] / "locale"
    assert all((root / language / "synapse.toml").exists() for language in LANGUAGES)


def site_record(last, results=(0, 1), name="Synapse"):
    players = [{"name": "AB"[seat], "result": result} for seat, result in enumerate(results)]
    moves = [["b1,1,E", {"move": "c1,2,W"}], ["a1,1,N", last]]
    return json.dumps({"header": {"game": {"name": name}, "players": players}, "moves": moves}, indent=1)


def site_state(last, winner):
    stack = [{}, *({"lastmove": move} for move in [*MOVES.split(), last])]
    return json.dumps({"game": "synapse", "winner": winner, "stack": stack})


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (site_record("resign"), ("resigned", 0)),
        (site_record("timeout", (1, 0)), ("timed out", 1)),
        (site_record("draw", (0.5, 0.5)), ("drawn", None)),
        (f"```json\n{site_record(None)}\n```", None),
        (site_state("resign", [2]), ("resigned", 0)),
        (site_state("abandoned", []), ("abandoned", None)),
    ],
    ids=range(6),
)
def test_abstract_plays_loser_comes_from_the_result(text, ending):
    game = synapse.Game.from_text(text, synapse.Position.chessboard())
    assert (game.position, game.ending) == (synapse.Position.start().after(MOVES), ending)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (site_record("resign")[:-20], "cut short"),
        (site_record("resign", name="Homeworlds"), "Homeworlds"),
        (site_record("a2,1,S"), "move 4: a1 is taken"),
        (site_record(7), "move 4"),
        (site_state("resign", []), "who won"),
        ('{"cells": []}', "neither a record nor a state"),
    ],
    ids=range(6),
)
def test_other_json_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        synapse.Game.from_text(text)


@pytest.mark.parametrize(
    ("kind", "name", "seats", "ending"),
    [
        (synapse.Game, "synapse", ("computer hard", "person"), ("resigned", 0)),
        (actop.Game, "actop-game", ("function my_bot", "computer careful"), ("timed out", 1)),
    ],
)
def test_format_2_opens_whole_or_says_that_it_was_cut(tmp_path, kind, name, seats, ending):
    data = (FIXTURES / f"{name}-format-2.txt").read_bytes()
    whole = kind.load(FIXTURES / f"{name}-format-2.txt")
    assert (whole.seats, whole.ending, whole.to_text()) == (seats, ending, data.decode())
    moves, counts = [str(node.move) for node in whole.nodes], set()
    for size in range(1, len(data) - 1):
        (tmp_path / "cut").write_bytes(data[:size])
        with pytest.raises(CutShort) as cut:
            kind.load(tmp_path / "cut")
        if part := cut.value.part:
            assert [str(node.move) for node in part.nodes] == moves[: len(part.nodes)]
            counts.add(len(part.nodes))
    assert counts == set(range(1, len(moves) + 1))
    assert kind.load(tmp_path / "cut", partial=True).to_text() == whole.to_text()


def test_moves_are_deleted_and_added_by_hand():
    text = synapse.Game.from_text(f"{MOVES} [Red resigned]").to_text()
    assert len(synapse.Game.from_text(re.sub(r" 3\..*", "", text)).moves) == 2
    longer = synapse.Game.from_text(text + "a2,2,N")
    assert (len(longer.moves), longer.ending) == (4, None) and "taken back" in str(longer.notes[0])
    assert len(actop.Game.from_text(actop.Game().to_text() + STEPS).moves) == 2


@pytest.mark.parametrize("kind", READERS.values())
def test_wrong_arguments(kind):
    for text in (None, 3, b"I2", Path("game.txt")):
        with pytest.raises(RecordError, match="A text was expected"):
            kind.from_text(text)
    with pytest.raises(SettingError, match="path was expected"):
        kind.load(None)


def test_wrong_options():
    with pytest.raises(SettingError, match="position was expected"):
        synapse.Game.from_text(MOVES, "8x8")
    with pytest.raises(SettingError, match="partial"):
        actop.Game.from_text(STEPS, partial="no")
