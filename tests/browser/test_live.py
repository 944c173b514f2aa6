"""A lesson opens live, with Jupyter's own default settings."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from tests.browser.jupyter import Notebook, icegames_lab, play_a_move

BOARD = "import icegames\nicegames.SynapseBoard(opponent=None)"
SCROLL = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
PLAYED = '[data-square="b1"] .ig-pyramid:not(.ig-ghost)'
# Notes whether the words were ever on the page, however briefly.
WATCH = """new MutationObserver(() => {
    window.notFound ||= [...document.querySelectorAll(".jp-OutputArea-output.jupyter-widgets")]
        .some((node) => node.textContent.includes("model not found"));
}).observe(document, {childList: true, subtree: true})"""


def lesson(*sources, live=True, pictures=True, learners=()):
    """A teacher's own lesson. The cells in `learners` differ from what was given."""
    cells = [new_code_cell(source) for source in sources]
    for cell in cells:
        cell.outputs = [new_output("display_data", {"text/html": "<i>A picture</i>"})] if pictures else []
        if learners:
            cell.metadata.icegames = {"given": "..." if cell.source in learners else cell.source}
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return new_notebook(cells=cells, metadata=metadata | ({"icegames": {"live": True}} if live else {}))


@pytest.fixture
def tab(browser, lab):
    tab = Notebook(browser, lab)
    tab.page.add_init_script(WATCH)
    yield tab
    tab.context.close()
    lab.stop_kernels()
    assert not tab.errors


def command(tab, name):
    tab.page.evaluate("(name) => jupyterapp.commands.execute(name).then(() => {})", name)


def test_a_french_child_on_a_phone_can_play_at_once_and_break_nothing(browser, tmp_path):
    with icegames_lab(tmp_path, "--language", "fr") as server:
        tab = Notebook(browser, server, width=390, height=720, dark=True, has_touch=True)
        page = tab.page
        page.goto(server.url(""))
        tab.wait_until_live()
        assert page.evaluate(SCROLL) == 0
        assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
        expect(page.get_by_role("menuitem", name="Fichier")).to_be_visible()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator(".jp-Dialog, .Toastify__toast, .jp-Cell .cm-editor:visible")).to_have_count(0)
        assert page.locator(".jp-NotebookPanel").bounding_box()["width"] > 370
        assert not list(server.config.rglob("*.jupyterlab-settings"))

        title = page.locator(".jp-MarkdownCell h1")
        before = title.inner_text()
        title.dblclick()
        for key in ("Enter", "2", "r", "b", "d", "d", "x", "ArrowDown", "r", "1"):
            page.keyboard.press(key)
        expect(title).to_have_text(before, use_inner_text=True)
        assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")

        page.evaluate(f"{SCROLL} = 0")
        tab.run_all()
        assert page.evaluate(SCROLL) == 0
        play_a_move(page.locator(".ig-synapse").first)
        assert not tab.errors
        tab.context.close()


def test_a_reload_keeps_the_game_and_a_new_kernel_brings_a_live_board(tab, lab):
    name = lab.add(lesson("runs = globals().get('runs', 0) + 1", BOARD), trusted=True)
    page = tab.visit(name).wait_until_live().page
    board = page.locator(".ig-synapse")
    play_a_move(board)

    def comes_back(played):
        expect(board).to_be_visible()
        expect(board.locator(PLAYED)).to_have_count(played)
        assert tab.wait_until_live().python("print(runs)") == "1"
        assert not page.evaluate("window.notFound")

    page.reload()  # Nothing was saved.
    comes_back(played=1)
    tab.restart_kernel()
    comes_back(played=0)
    play_a_move(board)

    command(tab, "docmanager:save")
    assert "vnd.jupyter.widget-view" in (lab.folder / name).read_text()
    command(tab, "application:close")
    lab.stop_kernels()
    tab.visit(name)
    comes_back(played=0)
    play_a_move(board)


def test_a_learners_endless_failing_or_fatal_cell_leaves_the_rest_alive(tab, lab):
    learners = ("while True: pass", "1 / 0", "input()", "import os; os._exit(1)")
    page = tab.visit(lab.add(lesson(BOARD, *learners, BOARD, learners=learners), trusted=True)).page
    page.locator(".jp-Dialog button.jp-mod-accept").click()  # Jupyter says that the kernel died.
    boards = page.locator(".ig-synapse")
    expect(boards).to_have_count(2)
    expect(page.locator(".jp-Notebook")).to_contain_text("KeyboardInterrupt")
    expect(page.locator(".jp-Notebook")).to_contain_text("ZeroDivisionError")
    play_a_move(boards.first)
    play_a_move(boards.last)


def test_a_reload_gets_out_of_a_loop_that_was_run_by_hand(tab, lab):
    page = tab.visit(lab.add(lesson(BOARD), trusted=True)).wait_until_live().page
    page.evaluate(f"void {KERNEL}.requestExecute({{code: 'while True: pass'}})")
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    page.reload()
    play_a_move(page.locator(".ig-synapse"))
    assert not page.evaluate("window.notFound")


def test_only_a_trusted_lesson_runs_by_itself(tab, lab):
    def marking(name, **options):
        return lesson(f"open('{name}.ran', 'w').close()", **options)

    others = [
        lab.add(marking("untrusted"), trusted=False),
        lab.add(marking("no-lesson", live=False), trusted=True),
        lab.add(marking("signed-by-saving", pictures=False), trusted=True),
    ]
    tab.open(others[0])
    for name in [*others[1:], lab.add(marking("lesson"), trusted=True)]:
        tab.page.evaluate(
            "(path) => jupyterapp.commands.execute('docmanager:open', {path}).then(() => {})", name
        )
        tab.wait_for_kernel()
    tab.wait_until_live()
    assert [path.stem for path in lab.folder.glob("*.ran")] == ["lesson"]
