"""Every English lesson, and one French, opened in real JupyterLab as on Binder."""

import nbformat
import pytest
from playwright.sync_api import expect

from icegames.course.folder import lesson_numbers
from tests.browser.jupyter import Notebook
from tests.course.support import exercises, notebook_path

WIDGET = "application/vnd.jupyter.widget-view+json"
# For each output that holds a widget, whether ours have drawn something in it.
DRAWN = """(widget) => jupyterapp.shell.currentWidget.content.widgets.flatMap((cell) =>
    (cell.model.toJSON().outputs ?? []).flatMap((output, index) => {
        if (!output.data?.[widget]) return [];
        const roots = [...cell.outputArea.widgets[index].node.querySelectorAll(".ig")];
        return [roots.length > 0 && roots.every((root) => root.querySelector(".ig-body")?.offsetHeight > 20)];
    }))"""


@pytest.mark.parametrize(("language", "number"), [*(("en", n) for n in lesson_numbers()), ("fr", 2)])
def test_a_lesson_runs_by_itself_and_draws_each_widget(browser, lab, language, number):
    name = lab.add(nbformat.read(notebook_path(number, language), 4), trusted=True)
    nb = Notebook(browser, lab)
    try:
        page = nb.visit(name).wait_until_live().page
        expect(page.get_by_role("menuitem", name={"en": "File", "fr": "Fichier"}[language])).to_be_visible()
        expect(page.locator(".ig-still, [data-mime-type$='stderr']:has-text('Traceback')")).to_have_count(0)
        expect(page.locator(f".ig-exercise[lang={language}] .ig-course-card")).to_have_count(
            len(exercises(number))
        )
        page.wait_for_function(f"(widget) => ({DRAWN})(widget).every(Boolean)", arg=WIDGET)
        assert len(page.evaluate(DRAWN, WIDGET)) > len(exercises(number)) + 1
        assert page.locator(".ig-problem, .ig-explanation, .ig-solution, .ig-exercise .ig-hint").count() == 0
        assert nb.errors == []
    finally:
        nb.context.close()
        lab.stop_kernels()
