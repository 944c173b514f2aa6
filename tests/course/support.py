"""What the tests of every lesson share."""

import nbformat

from icegames import course
from icegames.course.folder import our_lesson
from icegames.resources import LESSONS


def fresh_lesson(number):
    return course.start(number, learner=course.Learner())


def exercises(number):
    return our_lesson(number).exercises


def module(number, name="exercises"):
    return our_lesson(number).module(name)


def languages(number):
    """Those that a lesson's text is written in."""
    return sorted(path.parent.name for path in our_lesson(number).path.glob("*/lesson.md"))


def notebook_path(number, language):
    (path,) = (LESSONS / language).glob(f"{number:02}-*.ipynb")
    return path


def cells(number, language, kind):
    notebook = nbformat.read(notebook_path(number, language), as_version=4)
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(number, language):
    """A lesson's text, with every kind of space as a plain one."""
    return " ".join(word for cell in cells(number, language, "markdown") for word in cell.source.split())


def rebuke(number, name, answer):
    """The feedback on an answer, which must be refused."""
    feedback = exercises(number)[name].check(answer)
    assert feedback.right is False
    return str(feedback.text)
