"""Run lessons and save their outputs: `python -m scripts.run_lessons [NN ...]`."""

import argparse
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from icegames.resources import LESSONS
from icegames.storage.files import write_atomically

_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run(path: Path) -> None:
    """Keeps each widget's still picture only: a saved link to a live widget would show as an error."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_LIVE_WIDGET, None)
            output.get("metadata", {}).pop(_LIVE_WIDGET, None)
    write_atomically(path, nbformat.writes(notebook) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, help="the lessons to run; all by default")
    numbers = parser.parse_args().numbers
    paths = sorted(LESSONS.glob("*/[0-9][0-9]-*.ipynb"))
    if missing := set(numbers) - {int(path.name[:2]) for path in paths}:
        parser.error(f"there is no lesson {min(missing)}")
    for path in paths:
        if not numbers or int(path.name[:2]) in numbers:
            run(path)
            print(f"{path.relative_to(LESSONS)}: {path.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    main()
