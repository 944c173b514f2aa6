"""What the tests of every lesson share."""

import nbformat

from icegames.course.lesson import Lesson
from icegames.course.progress_panel import ProgressPanel
from icegames.course.syllabus import exercises
from icegames.resources import LESSONS


def fresh_lesson(number):
    return Lesson(number, ProgressPanel(number))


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
