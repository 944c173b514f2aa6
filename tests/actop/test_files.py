import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames import RecordError, actop
from icegames.actop import record
from tests.actop.known import FIXTURES, complete_game, set_of

pytestmark = pytest.mark.filterwarnings("ignore::icegames.RecordWarning")

GAME = (FIXTURES / "actop-game-format-1.txt").read_text(encoding="utf-8")
REWRITTEN = GAME.replace("format 1", "format 2") + "[end]\n"
SET = (FIXTURES / "actop-set-format-1.txt").read_text(encoding="utf-8")


def test_format_1_records_still_open():
    game = actop.Game.from_text(GAME)
    assert game.rules == actop.Rules("cooperative", 2, actop.PieceSet.from_text(SET), chance=True, tilt=1.5)
    assert (game.names, game.seed, game.position.scores) == (("Zoé", "<b>Malik</b>"), 7, (3, 3))
    assert len(game.nodes) == 13
    assert game.to_text() == REWRITTEN
    assert game.draw().drawn == 4


def test_a_seed_keeps_its_draws_for_ever():
    game = actop.Game.from_text(GAME.split("1. draw")[0])
    assert game.draw().drawn == 3


def test_format_1_sets_still_open():
    pieces = actop.PieceSet.from_text(SET)
    assert (pieces.title, pieces.names, pieces.cubes) == ("Boîte de Zoé", ("V3", "V3", "Équerre", "I2"), 12)
    assert pieces.to_text() == SET


def test_files_round_trip(tmp_path):
    game = complete_game("professional", players=3, names=["$x^$", "=1+1 # 2", "Mode: solo"], model="leaning")
    game.save(tmp_path / "game.txt")
    loaded = actop.Game.load(tmp_path / "game.txt")
    assert (loaded.position, loaded.names) == (game.position, game.names)
    actop.PROFESSIONAL.save(tmp_path / "set.txt")
    assert actop.PieceSet.load(tmp_path / "set.txt") == actop.PROFESSIONAL


@settings(max_examples=30)
@given(st.sampled_from(list(actop.Mode)), st.booleans(), st.integers(0, 10**6))
def test_any_history_round_trips(mode, touch_move, seed):
    random, game = Random(seed), actop.Game(mode, pieces=set_of("I2 I2 V3 V3 L4 O4"), touch_move=touch_move)
    for _ in range(random.randrange(25)):
        steps = [*game.position.legal_moves(), *map(actop.Pick, game.position.playable() * 5)]
        if steps and random.random() < 0.75:
            game.play(random.choice(steps))
        else:
            game.go_to(random.choice(game.nodes))
    loaded = actop.Game.from_text(game.to_text())
    assert (loaded.position, loaded.moves, len(loaded.nodes)) == (game.position, game.moves, len(game.nodes))
    assert loaded.to_text() == game.to_text()


@given(st.lists(st.from_regex(r"[A-Za-zéœ][a-zx0-9_'-]{0,4}", fullmatch=True), min_size=1, max_size=3))
def test_any_names_that_a_set_accepts_round_trip(names):
    try:
        pieces = actop.PieceSet(actop.Polycube(name, [(0, 0, 0)]) for name in names)
    except ValueError:
        return
    game = actop.Game("cooperative", 1, pieces)
    for x, name in enumerate(names):
        for step in (actop.Pick(name), actop.Drop(name, [(x, 0, 0)]), actop.Stone((x, 0, 1))):
            game.play(step)
    assert actop.Game.from_text(game.to_text()).position == game.position
    assert actop.PieceSet.from_text(pieces.to_text()) == pieces


CELL = r"(\d+),(\d+),(\d+)"
HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n  \n"),
    "title": lambda text: "Atelier du mardi\n======\n" + text,
    "no first line": lambda text: text.split("\n", 1)[1],
    "comments": lambda text: re.sub(r"(?m)(,\d+)$", r"\1  # 1,2,3", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace(":", "\u202f:"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "brackets": lambda text: re.sub(CELL, r"(\1, \2, \3)", text),
    "French brackets": lambda text: re.sub(CELL, r"(\1 ; \2 ; \3)", text),
    "lists": lambda text: re.sub(CELL, r"[\1,\2,\3],", text),
    "spaces": lambda text: re.sub(CELL, r"\1 \2 \3", text),
    "dashes": lambda text: re.sub(CELL, r"\1-\2-\3", text),
    "no numbers": lambda text: re.sub(r"(?m)^\d+\. ", "", text),
    "other numbers": lambda text: re.sub(r"(?m)^(\d+)\. ", r"Tour \1) ", text),
    "a step a line": lambda text: text.replace("; ", "\n"),
    "arrows": lambda text: text.replace("; ", " → "),
    "typed arrows": lambda text: text.replace("; ", " -> "),
    "times sign": lambda text: text.replace("V3 x2", "2 × V3"),
    "upper case": lambda text: re.sub(
        "draw|stone|pick|back|here|Mode: .*|I2 |x2", lambda m: m[0].upper(), text
    ),
}
FRENCH = {
    "cooperative": "coopératif",
    "Players": "Joueurs",
    "Player ": "Joueur ",
    "Chance: yes": "Hasard : oui",
    "Tilt: 1.5": "Inclinaison : 1,5°",
    "Piece": "Pièce",
    "Title": "Titre",
    "draw": "tuile",
    "; stone": " puis pierre en",
    "pick": "prends",
    "back": "retour",
    "here": "ici",
}
HABITS["French"] = lambda text: re.sub("|".join(FRENCH), lambda match: FRENCH[match[0]], text)


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_type_them(habit):
    assert actop.Game.from_text(HABITS[habit](GAME)).to_text() == REWRITTEN
    assert actop.PieceSet.from_text(HABITS[habit](SET)).to_text() == SET


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    for kind, text in ((actop.Game, REWRITTEN), (actop.PieceSet, SET)):
        (tmp_path / "file.txt").write_bytes(text.encode(encoding))
        assert kind.load(tmp_path / "file.txt").to_text() == text


def test_the_shortest_files():
    assert actop.Game.from_text("Ma partie\ni2 0 0 0 1 0 0 pierre 0 0 1").position.scores == (2, 0)
    assert actop.PieceSet.from_text("My own box\n- i2 x2\n- Chair6") == set_of("I2 I2 Chair6")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (GAME.replace("format 1", "format 3"), 1, "newer icegames"),
        (SET, 1, "actop set"),
        (GAME.replace("cooperative", "cooprative"), 2, "not one of"),
        (GAME.replace("Players: 2", "Players: 3"), 3, "one of 1, 2, 4"),
        (GAME.replace("Player 2", "Player 3"), 5, "too many names"),
        (GAME.replace("Tilt: 1.5", "Tilt: 90"), 9, "from 0 to 25"),
        (GAME.replace("Tilt", "Tlit"), 9, "not a step"),
        (GAME.replace("1. draw 3; ", "1. "), 14, "Draw a tile"),
        (GAME.replace("stone 0,1,2", "stone 0,1"), 14, "threes"),
        (GAME.replace("stone 0,1,2", "stoen 0,1,2"), 14, "stoen"),
        (GAME.replace("stone 0,1,2", "stone 0,1," + "9" * 1500), 14, "neither a coordinate"),
        (GAME.replace("back 2", "back 20"), 16, "from 0 to 7"),
        (GAME + "here", 20, "twice"),
        ("Mode: solo\nChance: no", 2, "always played with chance"),
        ("Plyers: 3\nI2 0,0,0 1,0,0", 1, "not a step"),
        ("Triod4 0,0,0 1,0,0 0,1,0 0,0,1", 1, "not a step"),
        ("I2 " + "0," * 2000, 1, "limit"),
        ("Dear diary", None, "no game"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_record_names_its_line_and_cause(text, line, cause):
    with pytest.raises(RecordError, match=cause) as refused:
        actop.Game.from_text(text)
    assert refused.value.line == line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Flat: 0,0 0,0 0,1", "threes"),
        ("Half: 0.5,0,0 1.5,0,0 2.5,0,0", "threes"),
        ("Apart: 0,0,0 2,0,0", "face to face"),
        ("Bar", "not a known shape"),
        ("I2: 0,0,0", "Two different pieces"),
        ("V3 x0", "not a piece"),
        ("V3 x999999", "1 to 60"),
        ("Rod: " + " ".join(f"{x},0,0" for x in range(13)), "12 cubes"),
        ("Stone: 0,0,0", "another name"),
    ],
)
def test_a_bad_set_names_its_line_and_cause(text, cause):
    with pytest.raises(RecordError, match=cause) as refused:
        actop.PieceSet.from_text(f"I2\n{text}")
    assert refused.value.line == 2


def test_a_piece_called_like_the_title_is_not_lost():
    with pytest.raises(RecordError, match="another name"):
        actop.PieceSet.from_text("I2\nNom: 0,0,0 1,0,0 2,0,0")


def test_too_many_steps_are_refused_both_ways(monkeypatch):
    game = actop.Game.from_text(GAME)
    monkeypatch.setattr(record, "MAX_STEPS", 11)
    for work in (game.to_text, lambda: actop.Game.from_text(GAME)):
        with pytest.raises(RecordError, match="at most 11 steps"):
            work()


SCRAPS = st.sampled_from(
    [*"\n ,;:#-−x09²٣é\0(", "back", "here", "pick", "drop", "V3", "Piece ", "9" * 30]
) | st.text(max_size=3)


@settings(max_examples=400)
@given(
    st.booleans(),
    st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 6), SCRAPS), min_size=1, max_size=3),
)
def test_damaged_files_raise_only_our_error(is_game, edits):
    kind, text = (actop.Game, GAME.replace("Tilt: 1.5\n", "")) if is_game else (actop.PieceSet, SET)
    for place, cut, scrap in edits:
        place %= len(text)
        text = text[:place] + scrap + text[place + cut :]
    with suppress(RecordError):
        written = kind.from_text(text).to_text()
        assert kind.from_text(written).to_text() == written
