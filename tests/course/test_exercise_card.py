from fractions import Fraction

import pytest
import sympy

from icegames import NimTable, SettingError, course
from icegames.course.progress import Entry, Status
from icegames.search import stopping
from icegames.synapse.example import diagram
from tests.course.support import exercises, fresh_lesson, module
from tests.widgets.messages import fuzz, send


def do(card, command, **arguments):
    send(card, command, **arguments)
    card.wait()
    return card._screen


def entry(lesson, name):
    return lesson.learner.progress.entry(lesson.number, name)


def test_tries_count_until_the_answer_and_unreadable_ones_do_not():
    lesson = fresh_lesson(1)
    card = lesson.exercise("middle")
    assert do(card, "answer", text="nine")["tone"] is None
    assert "too small" in do(card, "answer", text="8")["status"]
    assert card._screen["explanation"] is None
    assert "make 9" in do(card, "answer", text="2+3+2+2")["explanation"]
    do(card, "answer", text="7")
    assert entry(lesson, "middle") == Entry(Status.SOLVED, tries=2)


def test_hints_come_one_at_a_time_then_the_solution_which_is_not_solving():
    lesson = fresh_lesson(1)
    card = lesson.exercise("middle")
    assert do(card, "solution")["solution"] is None
    do(card, "hint", number=1)
    assert len(do(card, "hint", number=1)["hints"]) == 1
    do(card, "hint", number=2)
    assert do(card, "solution")["solution"]["text"] == "The answer is 9."
    assert do(lesson.exercise("middle"), "answer", text="9")["tone"] == "good"
    assert entry(lesson, "middle") == Entry(Status.SHOWN, hints=2)


def test_a_prediction_is_made_once_and_never_marked_wrong():
    lesson = fresh_lesson(1)
    card = lesson.exercise("cramped")
    do(card, "answer", text="c1")
    screen = do(card, "answer", text="a1")
    assert screen["chosen"] == "c1" and screen["tone"] is None and "corner has 6" in screen["explanation"]
    assert entry(lesson, "cramped") == Entry(Status.PREDICTED, tries=1)


def test_a_board_shows_legal_moves_only_when_a_move_is_asked_for():
    lesson = fresh_lesson(1)
    assert lesson.exercise("targets")._screen["board"]["moves"] == []
    card = lesson.exercise("danger")
    assert len(card._screen["board"]["moves"]) == 3
    assert "d2 is taken" in do(card, "play", origin="b2", target="d2")["status"]
    assert do(card, "play", origin="b2", target="e2")["board"]["over"]
    assert do(card, "again")["board"]["playable"]


def test_an_answer_may_come_from_code():
    m, n = sympy.symbols("m n")
    screen = fresh_lesson(4).exercise("openings", sympy.expand(12 * (m - 1) * (n - 1) - 12))._screen
    assert (screen["tone"], screen["given"]) == ("good", "12*m*n - 12*m - 12*n")
    assert fresh_lesson(4).exercise("openings", ...)._screen["status"] == ""


def unfinished(position):
    raise NotImplementedError


def test_a_function_that_prints_its_answer_is_told_to_return_it():
    assert "`print` only shows" in fresh_lesson(4).exercise("two_moves", print)._screen["status"]


@pytest.mark.parametrize("stub", [lambda position: ..., lambda position: None, unfinished, 4, None])
def test_a_stub_is_not_a_try(stub):
    lesson = fresh_lesson(4)
    screen = lesson.exercise("two_moves", stub)._screen
    assert screen["status"] and screen["tone"] is None and screen["board"] is None
    assert entry(lesson, "two_moves") == Entry()


def misspelt(position):
    return position.legal_move()


def endless(position):
    return endless(position)


@pytest.mark.parametrize(
    ("function", "words", "square"),
    [
        (misspelt, "at this line:\n\n`return position.legal_move()`", "e3"),
        (endless, "calls itself without end", "e3"),
        (lambda: 0, "TypeError", "e3"),
        (lambda position: 4, "returns `4`, but should return `6`", "d3"),
        (lambda position: 4 if position == diagram(3) else None, "Is a `return` missing for this case", "d3"),
    ],
)
def test_a_wrong_function_is_shown_the_position_where_it_fails(function, words, square):
    screen = fresh_lesson(4).exercise("two_moves", function)._screen
    assert words in screen["status"] and screen["board"]["forced"] == square


def test_a_function_that_changes_its_argument_spoils_no_test():
    def greedy(children):
        found = False in children
        children.clear()
        return found

    lesson = fresh_lesson(3)
    card = lesson.exercise("rule", greedy)
    assert "def is_won" in do(card, "solution")["solution"]["code"]
    assert entry(lesson, "rule").status is Status.SOLVED


def test_the_next_learner_sees_none_of_the_last_one_s_answers():
    lesson = fresh_lesson(1)
    card = lesson.exercise("middle")
    do(card, "hint", number=1)
    do(card, "answer", text="9")
    send(lesson.progress(), "leave")
    assert not any(card._screen[part] for part in ("hints", "status", "explanation", "finished"))


def test_starting_a_lesson_again_keeps_its_progress_and_sets_the_language():
    panel = course.start(1).progress()
    assert course.start(1, language="fr").progress() is panel
    assert "sur 8" in panel._screen["status"]
    with pytest.raises(SettingError, match="'targets', 'middle'"):
        course.start(1).exercise("tarjets")


@pytest.mark.parametrize("name", ["targets", "middle", "cramped", "danger", "victory"])
def test_random_messages_do_no_harm(name):
    lesson = fresh_lesson(1)
    card = lesson.exercise(name, exercises(1)[name].model_answer() if name == "victory" else None)

    def check():
        card.wait()
        assert entry(lesson, name).hints <= exercises(1)[name].hint_count

    fuzz(card, check, count=80, words=["b2", "b1", "c2", "d4", "9"])


def spin(*_):
    while True:
        pass


@pytest.mark.parametrize(("number", "name"), [(4, "two_moves"), (6, "champion")])
def test_an_endless_loop_is_stopped_in_the_cell_or_behind_the_button(number, name, monkeypatch):
    monkeypatch.setattr(stopping, "PATIENCE", 0.2)
    screen = do(fresh_lesson(number).exercise(name, spin), "check")
    assert "a loop that never ends" in screen["status"] and not screen["thinking"]


def stuck_wins(position):
    return position.is_over or any(not stuck_wins(position.play(move)) for move in position.legal_moves())


def from_one(blocks):
    return Fraction(1) if blocks == 1 else from_one(blocks - 1) + Fraction(1, 2 * blocks)


def drops_its_sum(blocks):
    def harmonic():
        sum(Fraction(1, k + 1) for k in range(blocks))

    return harmonic() / 2


@pytest.mark.parametrize(
    ("number", "name", "function", "words"),
    [
        (5, "wins", stuck_wins, "This is the base case"),
        (10, "overhang", from_one, "This is the base case"),
        (10, "overhang", drops_its_sum, "without a `return`"),
        (5, "best_move", lambda position: wins(position), "run that cell"),  # noqa: F821
    ],
)
def test_a_mistake_in_code_is_named(number, name, function, words):
    assert words in fresh_lesson(number).exercise(name, function)._screen["status"]


def test_check_judges_what_the_notebook_s_variable_holds_now():
    notebook = {"lesson": fresh_lesson(6), "tree": module(6).TREE}
    card = eval("lesson.exercise('order', tree)", notebook)
    assert do(card, "check")["tone"] == "bad"
    notebook["tree"] = module(6).best_order()
    assert do(card, "check")["tone"] == "good"


def run_cell(lesson, body):
    notebook = {}
    exec(f"def is_won(children): return {body}", notebook)
    return lesson.exercise("rule", notebook["is_won"])


def test_the_last_pupil_s_code_earns_the_next_one_nothing():
    lesson = fresh_lesson(3)
    run_cell(lesson, "False in children")
    assert entry(lesson, "rule").status is Status.SOLVED
    lesson.learner.leave()
    screen = run_cell(lesson, "False in children")._screen
    assert screen["unclaimed"] == {"line": None} and screen["explanation"] is None
    assert entry(lesson, "rule") == Entry()
    run_cell(lesson, "not all(children)")
    assert entry(lesson, "rule") == Entry(Status.SOLVED, tries=1)


def test_code_that_a_notebook_opens_with_waits_to_be_claimed():
    lesson = fresh_lesson(3)
    lesson.learner.finds_old_work = True
    card = run_cell(lesson, "False in children")
    assert card._screen["unclaimed"] == {"line": "Lesson 3, rule: "} and entry(lesson, "rule") == Entry()
    assert do(card, "claim")["tone"] == "good" and entry(lesson, "rule").status is Status.SOLVED


@pytest.mark.parametrize(
    ("number", "name"),
    [
        (1, "victory"),
        (2, "play_out"),
        (3, "small_tree"),
        (6, "order"),
        (8, "victory"),
        (10, "limit"),
        (11, "by_hand"),
        (12, "trap"),
    ],
)
def test_a_task_that_the_last_pupil_did_earns_the_next_one_nothing(number, name):
    lesson, subject = fresh_lesson(number), exercises(number)[name].model_answer()
    card = lesson.exercise(name, subject)
    lesson.learner.leave()
    for shown in (card, lesson.exercise(name, subject)):
        assert "already here" in do(shown, "check")["status"]
    assert entry(lesson, name) == Entry()


@pytest.mark.parametrize("number", [1, 8])
def test_undo_and_redo_do_not_make_a_won_game_the_next_pupil_s(number):
    lesson, board = fresh_lesson(number), exercises(number)["victory"].model_answer()
    card = lesson.exercise("victory", board)
    lesson.learner.leave()
    board._match.game.undo()
    board._match.game.redo()
    assert "already here" in do(card, "check")["status"]


@pytest.mark.parametrize(("number", "name"), [(2, "play_out"), (3, "small_tree"), (10, "limit")])
def test_a_widget_that_turns_to_the_next_pupil_s_memo_earns_them_nothing(number, name):
    lesson, widget = fresh_lesson(number), exercises(number)[name].model_answer()
    card = lesson.exercise(name, widget)
    send(widget, "recall", owner="zoe", text="")
    lesson.learner.leave()
    send(widget, "recall", owner="", text="")
    assert do(card, "check")["tone"] == "bad"


def test_the_next_pupil_s_own_win_on_the_same_board_counts():
    lesson, table = fresh_lesson(8), NimTable(1, 1, 1)
    card = lesson.exercise("victory", table)
    lesson.learner.leave()
    for heap in range(3):
        if table.position.heaps[heap]:
            table.take(heap, 1)
            table.wait()
    assert do(card, "check")["tone"] == "good"


@pytest.mark.parametrize(
    ("name", "command", "arguments", "part"),
    [
        ("middle", "answer", {"text": "8"}, "given"),
        ("middle", "draft", {"text": "2+", "fillings": 1}, "given"),
        ("cramped", "answer", {"text": "c1"}, "chosen"),
        ("targets", "play", {"origin": "d3", "target": "d5"}, "board"),
    ],
)
def test_an_answer_returns_for_its_owner_alone(name, command, arguments, part):
    first, card = (fresh_lesson(1).exercise(name) for _ in range(2))
    blank, before = card._screen[part], do(first, command, **arguments)
    assert before["memo"]["id"] == card._screen["memo"]["id"]
    assert do(card, "recall", owner="zoe", text=before["memo"]["text"])[part] == before[part] != blank
    assert do(card, "recall", owner="leo", text="")[part] == blank


def test_a_solved_card_shows_its_explanation_again():
    lesson = fresh_lesson(1)
    card = lesson.exercise("middle")
    lesson.learner.note(1, "middle", Entry(Status.SOLVED, 1))
    for shown in (card, lesson.exercise("middle")):
        shown.wait()
        assert "make 9" in shown._screen["explanation"]
