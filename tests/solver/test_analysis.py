import _thread
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from icegames import OutOfBudget, SettingError, synapse
from icegames.locale import speaking
from icegames.search import Budget, Outcome, Verdict
from icegames.search.budget import Meter, stopped_by
from icegames.synapse import Position, SharedStashPosition
from icegames.synapse.solver import warm_up
from tests.search import plain
from tests.solver.samples import small_positions

DIAGRAM_1 = Position.start().after(
    "f3,3,W c3,2,S c1,3,E f1,1,N f2,3,W c2,3,N c5,3,E f5,1,S f4,3,W c4,2,W "
    "a4,2,S a2,3,N a5,1,E b5,1,S b4,2,E d4,3,S d1,1,E e1,3,W b1,1,N b2,1,N"
)
DIAGRAM_2 = DIAGRAM_1.play("2E")
ENDLESS = Position.chessboard(7)


def short(position):
    return {move.short: tuple(outcome) for move, outcome in synapse.analyse(position, None).outcomes.items()}


def test_the_rulebook_diagrams():
    assert short(DIAGRAM_1) == {"1←": ("loss", 2), "2→": ("loss", 6)}
    assert short(DIAGRAM_2) == {"2↑": ("win", 5), "1↓": ("win", 5), "1→": ("loss", 4), "3←": ("loss", 2)}
    assert short(DIAGRAM_2.play("1E")) == {"2↑": ("win", 3), "1↓": ("win", 3), "1↑": ("loss", 4)}


@pytest.mark.parametrize(
    ("width", "height", "stash", "winning"),
    [
        (3, 3, 5, 0),
        (4, 3, 5, 60),
        (4, 4, 5, 96),
        (5, 4, 5, 132),
        (5, 5, 5, 0),
        (8, 8, 1, 0),
        (8, 8, 2, 0),
        (8, 8, 3, 0),
    ],
)
def test_known_openings(width, height, stash, winning):
    start = Position.start(width, height, stash)
    assert len(synapse.winning_moves(start)) == winning
    assert synapse.is_won(start) == bool(winning)


def test_every_call_agrees_with_the_plain_solver_from_several_threads():
    starts = [Position.start(3, 3), Position.start(2, 2, 1), SharedStashPosition.start(3, 3, (3, 2, 1))]

    def check(position):
        expected, analysis = plain.move_outcomes(position), synapse.analyse(position, None)
        winners = [move for move in position.legal_moves() if expected[move].verdict is Verdict.WIN]
        assert list(analysis.outcomes.items()) == list(expected.items()), position
        assert synapse.winning_moves(position) == winners
        assert synapse.is_won(position) == bool(winners) == (analysis.verdict is Verdict.WIN)
        assert expected.get(analysis.best_move, Outcome(Verdict.LOSS, 0)) == plain.solve(position)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(check, [*starts, *small_positions(120, seed=5, most_moves=6)]))


def test_lengths_can_be_skipped():
    outcomes = synapse.analyse(DIAGRAM_2, lengths=False).outcomes
    assert set(outcomes.values()) == {Outcome(Verdict.WIN), Outcome(Verdict.LOSS)}


@pytest.mark.parametrize("budget", [0, 50_000, Budget(seconds=0.05)])
def test_past_the_budget_nothing_is_claimed(budget):
    analysis = synapse.analyse(ENDLESS, budget)
    assert set(analysis.outcomes.values()) == {Outcome(Verdict.UNKNOWN)}
    assert repr(analysis) == "<Analysis: unknown, 0 of 576 moves win, 576 unknown>"
    for exact in (synapse.winning_moves, synapse.is_won):
        for position in (ENDLESS, ENDLESS.play("a1,1,N")):
            with pytest.raises(OutOfBudget):
                exact(position, budget)


def test_another_thread_cancels_a_search():
    warm_up()
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    with stopped_by(stop), pytest.raises(OutOfBudget, match="cancelled"):
        synapse.is_won(ENDLESS.play("a1,1,N"))


def test_an_interrupt_stops_a_search():
    warm_up()
    meter = Meter(Budget(seconds=60))
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        synapse.analyse(ENDLESS, meter)
    assert meter.seconds_left > 0
    assert len(synapse.winning_moves(DIAGRAM_2)) == 2


def test_an_analysis_reads_well():
    analysis = synapse.analyse(DIAGRAM_2, None)
    assert repr(analysis) == "<Analysis: win, 2 of 4 moves win>"
    assert str(analysis).splitlines() == [
        "Red is to move, and wins with best play.",
        "Verdict  Moves left  Moves",
        "✓ wins            5  d3,1,S d3,2,N",
        "✗ loses           4  d3,1,E",
        "✗ loses           2  d3,3,W",
    ]
    with speaking("fr"):
        assert "✓ gagne" in analysis._repr_html_()
    finished = synapse.analyse(DIAGRAM_1.after("2E 1E 1N 2S 1W 3N"))
    assert (str(finished), finished.best_move) == ("Green has no legal move: Red has won.", None)


@pytest.mark.parametrize("call", [synapse.analyse, synapse.winning_moves, synapse.is_won])
def test_bad_arguments_are_named(call):
    with pytest.raises(SettingError, match=r"game\.position"):
        call(synapse.Game())
    with pytest.raises(SettingError, match="budget"):
        call(DIAGRAM_1, -1)


def run_python(code):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=300, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_without_numba_the_answers_are_the_same():
    positions = [DIAGRAM_2, Position.start(3, 3), *small_positions(20, seed=6)]
    answers = "[(s.analyse(p, None).outcomes, s.winning_moves(p), s.is_won(p)) for p in positions]"
    code = f"""
import sys
sys.modules["numba"] = None
from icegames import synapse as s
from icegames.synapse import Position, SharedStashPosition
positions = {positions!r}
print({answers})
"""
    expected = [
        (synapse.analyse(p, None).outcomes, synapse.winning_moves(p), synapse.is_won(p)) for p in positions
    ]
    assert run_python(code) == repr(expected)


def test_a_new_process_loads_the_compiled_solver_from_the_cache():
    warm_up()
    code = """
from icegames import synapse
from icegames.synapse.solver.search import advance
won = synapse.is_won(synapse.Position.chessboard(3).play("a1,1,N"))
print(won, len(advance.stats.cache_hits), len(advance.stats.cache_misses))
"""
    assert run_python(code) == "True 1 0"


def test_the_easier_levels_do_not_load_numba():
    code = """
import sys
from icegames import synapse
for level in ("beginner", "easy", "medium"):
    synapse.computer(level)(synapse.Position.start().play("a1,1,N"))
print("numba" in sys.modules)
"""
    assert run_python(code) == "False"
