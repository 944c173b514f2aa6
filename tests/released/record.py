"""Write down what a release promises. Run it with that release's checkout as the only icegames:

PYTHONPATH=CHECKOUT python tests/released/record.py
"""

import json
import re
from importlib import import_module
from pathlib import Path

import nbformat
from notebooks import code_in, text_outputs
from surface import SAMPLES, find, flags, member_names, member_parameters, parameters

import icegames
from icegames.cli import COMMANDS

HERE, RELEASE = Path(__file__).parent, Path(icegames.__file__).parents[1]
PACKAGES = ("actop", "course", "draw", "search", "synapse")
# What the manual's pages give and the lessons import, beyond the packages' own lists.
DEEPER = {
    "actop.packing": "perfect_tower_arrays warm_up",
    "course.actop_endgames": "prepared_game",
    "course.board_questions": "FindMove FindTargets",
    "course.nim_table": "NimTable",
    "course.questions": "Choice Formula Number Prediction",
    "course.sphinx": "SECRET sphinx",
    "course.tasks": "Function Task",
    "draw.tower": "plot_pieces plot_tower",
    "locale": "format_number",
    "search.history": "History",
    "synapse.example": "diagram game",
    "synapse.players": "advise",
    "synapse.solver": "warm_up",
    "widgets.base": "Widget",
    "widgets.playroom": "Playroom",
}


def words_given():
    """The words that the manual sets as code, and the members that the lessons use."""
    pages = "\n".join(
        page.read_text("utf-8") for page in [RELEASE / "README.md", *RELEASE.glob("docs/**/*.md")]
    )
    code = " ".join(re.findall(r"```.*?```|``.*?``|`[^`]+`", pages, re.DOTALL))
    lessons = " ".join(
        cell.source for path in RELEASE.glob("lessons/en/*.ipynb") for cell in code_cells(path)
    )
    return {*re.findall(r"\w+", code), *re.findall(r"\.(\w+)", lessons)}


def members(thing, words):
    """Our own members that are among `words`, and not those inherited from a library."""
    classes = (thing if isinstance(thing, type) else type(thing)).__mro__
    ours = {name for base in classes if base.__module__.startswith("icegames") for name in vars(base)}
    theirs = {name for base in classes if not base.__module__.startswith("icegames") for name in dir(base)}
    given = (member_names(thing) - (theirs - ours)) & words
    if thing is not find("widgets.base.Widget"):  # Its page gives the hooks that a subclass writes.
        given = {name for name in given if not name.startswith("_")}
    if hasattr(thing, "__members__"):
        given |= set(thing.__members__)
    return {name: member_parameters(thing, name) for name in sorted(given)}


def arguments(name):
    """An exercise's `lesson` is set by the course, and the manual does not give it."""
    found = parameters(find(name))
    return found and [word for word in found if word != "lesson=0"]


def manual():
    names = [name for name in icegames.__all__ if name not in PACKAGES]
    names += [
        f"{package}.{name}" for package in PACKAGES for name in import_module(f"icegames.{package}").__all__
    ]
    names += [f"{module}.{name}" for module, listed in DEEPER.items() for name in listed.split()]
    words = words_given()
    classes = [name for name in names if isinstance(find(name), type) and name not in SAMPLES]
    classes = [name for name in classes if ".tasks." not in name and "questions." not in name]  # Only built.
    things = {name: find(name) for name in classes} | {name: make() for name, make in SAMPLES.items()}
    return {
        "names": {name: arguments(name) for name in sorted(names)},
        "members": {name: found for name in sorted(things) if (found := members(things[name], words))},
        "commands": {command: flags(command) for command in COMMANDS},
    }


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def lesson(english, french):
    cells = []
    for ours, theirs in zip(code_cells(english), code_cells(french), strict=True):
        assert code_in("fr", ours.source) == theirs.source
        cells.append({"code": ours.source, "en": text_outputs(ours), "fr": text_outputs(theirs)})
    return cells


def write(path, data):
    """A list of texts stays on one line, so that a signature reads as one."""
    text = json.dumps(data, indent=1, ensure_ascii=False)
    text = re.sub(
        r'\[\n( +".*\n)+ +\]', lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text
    )
    (HERE / path).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    write("manual.json", manual())
    lessons = RELEASE / "lessons"
    write("lessons/play.json", lesson(lessons / "play/en.ipynb", lessons / "play/fr.ipynb"))
    for english, french in zip(
        sorted(lessons.glob("en/*.ipynb")), sorted(lessons.glob("fr/*.ipynb")), strict=True
    ):
        if cells := lesson(english, french):
            write(f"lessons/{english.name[:2]}.json", cells)
