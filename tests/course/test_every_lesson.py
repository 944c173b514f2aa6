"""What holds for every lesson that exists."""

import ast
import builtins
import json
import re
from html import escape

import pytest

from icegames.course.questions import Choice, Formula, Number, Prediction
from icegames.course.syllabus import exercises, lesson_numbers, lesson_title
from icegames.course.tasks import Function
from icegames.locale import LANGUAGES, speaking
from icegames.resources import LESSONS
from tests.course.support import cells, fresh_lesson, notebook_path, prose

TEACHERS = LESSONS.parent / "docs/teachers"
ENDINGS = {"en": ["Summary", "Challenge"], "fr": ["À retenir", "Défi"]}

each_lesson = pytest.mark.parametrize("number", lesson_numbers(), ids="{:02}".format)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def code(number, language):
    return [cell.source for cell in cells(number, language, "code")]


def broken_links(text, folder):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)[^)]*\)", text)
    return [link for link in links if not (folder / link).exists()]


@each_language
def test_the_index_links_to_every_lesson_and_to_nothing_else(language):
    linked = set(re.findall(r"\]\((\d\d-[^)]+)\)", prose(0, language)))
    assert linked == {notebook_path(number, language).name for number in range(1, 13)}


@each_lesson
def test_both_languages_run_the_same_code(number):
    english, french = code(number, "en"), code(number, "fr")
    assert f'course.start({number}, language="en")' in english[0]
    assert french == [english[0].replace('language="en"', 'language="fr"'), *english[1:]]


@each_lesson
def test_the_notebook_shows_each_exercise_in_order_then_the_progress(number):
    shown = re.findall(r'lesson\.exercise\(\s*"(\w+)"', "\n".join(code(number, "en")))
    assert shown == list(exercises(number))
    assert all(re.fullmatch("[a-z][a-z0-9_]*", name) for name in shown)
    assert code(number, "en")[-1] == "lesson.progress()"
    predictions = sum(isinstance(exercise, Prediction) for exercise in exercises(number).values())
    assert predictions >= 1 and len(shown) - predictions >= 4


@each_lesson
@each_language
def test_a_lesson_opens_with_a_question_and_ends_with_a_summary_and_a_challenge(number, language):
    texts = [cell.source.replace("\xa0", " ") for cell in cells(number, language, "markdown")]
    with speaking(language):
        assert texts[0].startswith(f"# {number}. {lesson_title(number)}".replace("\xa0", " "))
    assert "?" in texts[0]
    headings = re.findall("^## (.*)", "\n".join(texts), re.MULTILINE)
    assert all(map(str.startswith, headings[-2:], ENDINGS[language]))


@each_lesson
@each_language
def test_a_saved_lesson_is_small_and_reads_with_no_kernel(number, language):
    path = notebook_path(number, language)
    text = path.read_text(encoding="utf-8")
    assert path.stat().st_size < 300_000
    assert "widgets" not in json.loads(text)["metadata"]
    assert not re.search("vnd.jupyter.widget|(?i:nbval)", text)
    for cell in cells(number, language, "code"):
        assert cell.execution_count, "run python -m scripts.run_lessons"
        assert all(
            output.output_type != "error" and output.get("name") != "stderr" for output in cell.outputs
        )


@each_lesson
@each_language
def test_a_saved_exercise_shows_today_s_question_and_nothing_more(number, language):
    outputs = [output.get("data", {}) for cell in cells(number, language, "code") for output in cell.outputs]
    saved = {data.get("text/plain"): data.get("text/html") for data in outputs}
    with speaking(language):
        lesson = fresh_lesson(number)
        for name, exercise in exercises(number).items():
            card = lesson.exercise(name)
            assert saved[repr(card)] == card._still()["text/html"], "run python -m scripts.run_lessons"
            screen = card._screen
            assert not (screen["hints"] or screen["solution"] or screen["explanation"] or screen["tone"])
            assert escape(exercise.text("explanation")) not in saved[repr(card)]
            assert "{answer}" not in exercise._template("question")
    assert not lesson.progress().progress.entries


@each_lesson
@each_language
def test_links_lead_somewhere_and_teachers_have_a_page(number, language):
    page = TEACHERS / language / f"{number:02}.md"
    assert not broken_links(page.read_text(encoding="utf-8"), page.parent)
    assert not broken_links(prose(number, language), LESSONS / language)


@each_lesson
@each_language
def test_every_solution_passes_and_every_text_is_there(number, language):
    with speaking(language):
        for exercise in exercises(number).values():
            assert exercise.check(exercise.model_answer()).right, exercise.name
            assert (exercise.hint_count == 0) == isinstance(exercise, Prediction), exercise.name
            hints = [f"hint_{n + 1}" for n in range(exercise.hint_count)]
            assert all(map(exercise.text, ["title", "question", "explanation", *hints]))
            assert exercise.solution_code() if isinstance(exercise, Function) else exercise.solution_text()


@each_lesson
def test_each_typical_mistake_earns_its_own_feedback(number):
    for exercise in exercises(number).values():
        for part, mistake in getattr(exercise, "mistakes", {}).items():
            feedback = exercise.check(mistake() if isinstance(exercise, Number) else mistake)
            assert feedback.right is False and exercise.text(part) in str(feedback.text), (
                exercise.name,
                part,
            )
        if isinstance(exercise, Choice):
            assert sum(exercise.check(option).right for option in exercise.options) == 1
        if isinstance(exercise, Formula):
            assert not exercise.check(f"({exercise.solution}) + 1").right
        if isinstance(exercise, Function):
            assert exercise.check(lambda *_: ...).right is None


def names_in(source):
    """Those that the code binds, and those that it reads."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {getattr(node, field, None) for node in nodes for field in ("name", "asname", "arg")}
    return bound, {node.id for node in names}


@each_lesson
def test_a_pasted_solution_needs_only_names_that_the_notebook_has(number):
    in_notebook = names_in("\n".join(code(number, "en")))[0] | set(dir(builtins))
    for exercise in exercises(number).values():
        if isinstance(exercise, Function):
            bound, read = names_in(exercise.solution_code())
            assert read - bound - in_notebook == set(), exercise.name
