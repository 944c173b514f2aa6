"""Make the notebooks from lessons/source, with their outputs: `python -m scripts.run_lessons [NN ...]`."""

import argparse
import re
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient

from icegames.commands.editions import EDITIONS, LIVE_WIDGET, edition, shipped_editions
from icegames.resources import LESSON_SOURCES, LESSONS
from icegames.storage.files import write_atomically

_ONLY_A_CARD = re.compile(r'lesson\.(progress\(\)|exercise\("\w+"\))')
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def sources() -> list[Path]:
    return sorted(LESSON_SOURCES.glob("[0-9][0-9]-*/*/lesson.md"))


def build(source: Path) -> tuple[Path, nbformat.NotebookNode]:
    """Where a lesson's notebook goes, and its cells. It bears its folder's name, unless it gives another."""
    notebook = jupytext.read(source, fmt="md")
    name = notebook.metadata.get("icegames", {}).get("notebook", source.parents[1].name)
    notebook.metadata = nbformat.from_dict(
        _METADATA | {"icegames": {"live": True, "language": source.parent.name}}
    )
    first_code = next((cell for cell in notebook.cells if cell.cell_type == "code"), None)
    for place, cell in enumerate(notebook.cells):
        cell.id = f"cell-{place}"
        if cell.cell_type == "markdown":
            cell.metadata.update(editable=False, deletable=False)
            continue
        cell.metadata.icegames = {"given": cell.source}
        if (
            cell is first_code
            or _ONLY_A_CARD.fullmatch(cell.source)
            or "setup" in cell.metadata.get("tags", [])
        ):
            cell.metadata.update(jupyter={"source_hidden": True}, deletable=False)
    return LESSONS / source.parent.name / f"{name}.ipynb", notebook


def run(path: Path, notebook: nbformat.NotebookNode) -> None:
    """Keeps each widget's still picture only: a saved link to a live widget would show as an error."""
    path.parent.mkdir(exist_ok=True)
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    metadata = notebook.metadata.copy()
    client.execute(cwd=path.parent)
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(LIVE_WIDGET, None)
            output.get("metadata", {}).pop(LIVE_WIDGET, None)
    write_atomically(path, nbformat.writes(notebook) + "\n")


def record_editions(lessons: Path) -> None:
    """Note the notebooks of this folder as ours, so that `icegames lab` may later replace copies of them."""
    paths = lessons.glob("*/[0-9][0-9]-*.ipynb")
    lines = shipped_editions() | {edition(path.name, nbformat.read(path, 4)) for path in paths}
    write_atomically(EDITIONS, "".join(f"{line}\n" for line in sorted(lines)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to run; all by default")
    parser.add_argument(
        "--record", type=Path, metavar="LESSONS", help="only note the editions in this folder"
    )
    arguments = parser.parse_args()
    if arguments.record:
        record_editions(arguments.record)
        return
    numbers = arguments.numbers
    numbered = [(int(source.parents[1].name[:2]), source) for source in sources()]
    if missing := set(numbers) - {number for number, _ in numbered}:
        parser.error(f"there is no lesson {min(missing)}")
    for number, source in numbered:
        if not numbers or number in numbers:
            path, notebook = build(source)
            run(path, notebook)
            record_editions(LESSONS)
            print(f"{path.relative_to(LESSONS)}: {path.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    main()
