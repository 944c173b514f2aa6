import pytest
import sympy

from icegames import SettingError, course
from icegames.course.progress import Entry, Status
from icegames.synapse.example import diagram
from tests.course.support import exercises, fresh_lesson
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
