"""Learners keep their copies of the lessons, so the released code must run and print what it did."""

import json
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.released.notebooks import code_in, text_outputs

LESSONS = sorted(Path(__file__).parent.glob("lessons/*.json"))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_released_lesson_prints_what_it_did(lesson, language, tmp_path):
    released = json.loads(lesson.read_text(encoding="utf-8"))
    notebook = new_notebook(cells=[new_code_cell(code_in(language, cell["code"])) for cell in released])
    client = NotebookClient(notebook, timeout=600, store_widget_state=False, coalesce_streams=True)
    client.execute(cwd=tmp_path)
    for cell, saved in zip(notebook.cells, released, strict=True):
        assert text_outputs(cell) == saved[language], cell.source
