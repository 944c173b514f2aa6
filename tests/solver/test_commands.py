import _thread
import io
import threading

import pytest

from icegames import RecordError, synapse
from icegames.cli import main
from icegames.synapse import Position
from icegames.synapse.results import read_results
from icegames.synapse.solver import warm_up
from icegames.synapse.solver.checkpoint import Checkpoint
from icegames.synapse.solver.parallel import LongSolve
from icegames.synapse.solver.state import states_after

LINE = (
    "f3,3,W c3,2,S c1,3,E f1,1,N f2,3,W c2,3,N c5,3,E f5,1,S f4,3,W c4,2,W "
    "a4,2,S a2,3,N a5,1,E b5,1,S b4,2,E d4,3,S d1,1,E e1,3,W b1,1,N b2,1,N b3,2,E"
)
ANSWER = "Red is to move, and wins with best play.\n2 winning moves: d3,1,S d3,2,N\n"
LOST = "Green is to move, and loses against best play.\nNo winning move.\n"
OPENINGS = list(states_after(Position.start(4, 4)).values())


@pytest.fixture
def solve(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run(*words):
        status = main(["solve", "--memory", "8", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_a_record_as_words_as_a_file_and_on_standard_input(solve, tmp_path, monkeypatch):
    synapse.Game.from_text(LINE).save(tmp_path / "game.txt")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16"))))
    for words in ([LINE], LINE.split(), [LINE + " " * 300], [tmp_path / "game.txt"], ["-"]):
        assert solve(*words)[:2] == (0, ANSWER)
    assert not list((tmp_path / "cache").rglob("*.txt"))


def test_empty_boards(solve):
    assert solve("--board", "3x3")[:2] == (0, LOST)
    assert solve("--board", "8x8", "--stash", "2,1,2", "--quiet") == (0, LOST, "")
    assert "60 coups gagnants" in solve("--board", "4x3", "--language", "fr")[1]


@pytest.mark.parametrize("board", ["6x5", "5x6", "8x8"])
def test_the_book_answers_and_says_so(solve, board):
    status, out, err = solve("--board", board)
    assert (status, out) == (0, LOST)
    assert "--no-book" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--board", "9x9"], "from 2 to 8"),
        (["--stash", "five"], "not a stash"),
        (["--stash", "1,2"], "not a stash"),
        (["missing.txt"], "missing.txt"),
        (["a1,1,S"], "off the board"),
        (["--board", "3x3", "--threads", "0"], "--threads"),
    ],
)
def test_bad_input_is_named(solve, words, cause):
    status, out, err = solve(*words)
    assert (status, out) == (1, "")
    assert cause in err


def test_a_record_is_not_solved_on_another_board(solve, tmp_path):
    synapse.Game.from_text(LINE).save(tmp_path / "game.txt")
    status, out, err = solve(tmp_path / "game.txt", "--board", "8x8")
    assert (status, out) == (1, "")
    assert "6x5" in err


def test_an_interrupted_solve_resumes(solve, monkeypatch):
    words = "--board", "8x8", "--stash", "2", "--threads", "1"

    def nodes(err):
        return int(err.split("Searched ")[1].split()[0].replace(",", ""))

    whole, add = nodes(solve(*words)[2]), Checkpoint.add

    def add_then_interrupt(self, state, target):
        add(self, state, target)
        if len(self.solved) == 60:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "add", add_then_interrupt)
    assert solve(*words)[:2] == (130, "")
    status, out, err = solve(*words)
    assert (status, out) == (0, LOST)
    assert "Resuming" in err
    assert nodes(err) < whole / 2


def test_an_interrupt_stops_every_thread(solve):
    warm_up()
    timer = threading.Timer(0.5, _thread.interrupt_main)
    before = set(threading.enumerate())
    timer.start()
    assert solve("--board", "8x8", "--stash", "7", "--threads", "2")[:2] == (130, "")
    timer.join()
    assert not [thread for thread in set(threading.enumerate()) - before if "work" in thread.name]


def test_a_damaged_line_of_a_checkpoint_is_solved_again(tmp_path):
    path = tmp_path / "checkpoint.txt"
    solved = LongSolve(Checkpoint(path), 1, progress=False).solve(OPENINGS, "")
    head, first, *rest = path.read_text().splitlines()
    path.write_text("\n".join([head, first.replace(" -1 ", " 1 "), *rest])[:-3])
    assert len(Checkpoint(path).solved) == len(solved) - 2
    assert (
        LongSolve(Checkpoint(path), 1, progress=False).solve(OPENINGS, "")
        == solved
        == Checkpoint(path).solved
    )


def test_the_first_checkpoint_format_is_still_read(tmp_path):
    path = tmp_path / "checkpoint.txt"
    path.write_text("icegames solver checkpoint, format 1\r\n300 0 5 5 5 4 5 5 1d 0 8 309b9668\r\n")
    ((state, target),) = Checkpoint(path).solved.items()
    assert (state.free, state.square, state.theirs, target) == (0x300, 0, (4, 5, 5), 8)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("My notes\n", "not a checkpoint"), ("icegames solver checkpoint, format 2\n", "format 2")],
)
def test_another_file_is_never_taken_for_a_checkpoint(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    with pytest.raises(RecordError, match=cause):
        Checkpoint(tmp_path / "file")
    assert (tmp_path / "file").read_text() == text


def test_the_command_remakes_the_small_boards_of_the_map(solve, tmp_path):
    assert (
        main(["tables", "boards", "--up-to", "20", "--folder", str(tmp_path), "--memory", "8", "--quiet"])
        == 0
    )
    winners, shipped = read_results(tmp_path / "boards.json"), synapse.board_results()
    assert len(winners) == 13
    assert winners == {board: shipped[board] for board in winners}
