import re
import shutil
import subprocess
from itertools import combinations

import pytest

from icegames.cli import main
from icegames.draw.synapse import sheets
from icegames.locale import speaking
from icegames.synapse import Puzzle, example, make_puzzle


def page_sizes(pdf):
    return [
        tuple(round(float(n)) for n in size) for size in re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+)", pdf)
    ]


def test_the_command_writes_puzzles_and_then_the_key(tmp_path, capsys):
    path = tmp_path / "classe.pdf"
    words = [
        "--count",
        "7",
        "--moves",
        "1,2",
        "--paper",
        "Letter",
        "--title",
        "<b>Zoé</b> $x^$",
        "--language",
        "fr",
    ]
    assert main(["sheets", str(path), *words]) == 0
    assert "7 énigmes" in capsys.readouterr().out
    assert page_sizes(path.read_bytes()) == [(612, 792)] * 3
    if shutil.which("pdftotext"):
        text = subprocess.run(
            ["pdftotext", path, "-"], capture_output=True, encoding="utf-8", check=True
        ).stdout
        first, second, key, _ = text.split("\f")
        assert "<b>Zoé</b> $x^$" in first
        assert [page.count("Mon coup") for page in (first, second, key)] == [6, 1, 0]
        assert [page.count("Réponse") for page in (first, second, key)] == [0, 0, 7]


def test_the_same_puzzles_give_the_same_file():
    puzzles = [make_puzzle(1, 0)]
    assert sheets.puzzle_sheets(puzzles) == sheets.puzzle_sheets(puzzles)


def test_the_key_accounts_for_every_move():
    answer, line, wrong = sheets.answer_lines(Puzzle.of(example.diagram(2)))
    assert answer == "Answer: 1↓, 2↑."
    assert line.count(",") == 4
    assert re.findall(r"(\S+) \(beaten by", wrong) == ["1→", "3←"]
    assert "3← (beaten by 2↓)" in wrong


@pytest.mark.parametrize("paper", sheets.PAPERS)
@pytest.mark.slow
def test_texts_stay_on_the_page_and_apart(paper):
    puzzles = [make_puzzle(5, 0)] * 14
    with speaking("fr"):
        first = next(sheets._puzzle_pages(puzzles, "W" * 60, paper))
        key = list(sheets._key_pages(puzzles, "W" * 60, paper))
    assert len(key) == 2
    for page in (first, key[0]):
        boxes = [text.get_window_extent() for ax in page.figure.axes for text in ax.texts]
        assert len(boxes) > 20
        assert all(
            page.figure.bbox.padded(-20).contains(*corner) for box in boxes for corner in box.corners()
        )
        assert not any(one.padded(-1).overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["lesson.ipynb"], "must end in .pdf"),
        (["--count", "0"], "--count must be"),
        (["--moves", "2,9"], "from 1 to 5"),
        (["--moves", "1", "--difficulty", "hard"], "hardly ever hard"),
        (["--board", "9x9"], "from 2 to 8"),
        (["nowhere/a.pdf", "--count", "1"], "nowhere"),
    ],
)
def test_bad_requests_name_their_cause_and_write_nothing(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["sheets", *words]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
