"""Work outlives the kernel, the page and the server."""

import re

from playwright.sync_api import expect

from icegames.synapse import Game
from tests.browser.jupyter import Notebook, lab_server

CODE = "import icegames\nboard = icegames.SynapseBoard()\nboard"


def click(tab, name):
    tab.page.locator(".ig").get_by_role("button", name=name).click()


def aim(tab, *squares):
    for name in squares:
        tab.page.locator(f'[data-square="{name}"]').click()
    expect_forced(tab, squares[-1])


def expect_forced(tab, name):
    expect(tab.page.locator(".ig-status")).to_contain_text(f"to play on {name}")


def test_a_game_comes_back_after_a_restart_and_on_a_new_server(browser, tmp_path):
    with lab_server(tmp_path) as server:
        tab = (
            Notebook(browser, server, permissions=["clipboard-read", "clipboard-write"])
            .create(CODE)
            .run_all()
        )
        aim(tab, "f3", "c3")
        tab.restart_kernel()
        expect(tab.page.locator(".ig-offline")).to_contain_text("Python has stopped")
        tab.run_all()
        click(tab, "Pick it up")
        expect_forced(tab, "c3")
        aim(tab, "c1")

    tab.page.evaluate("document.querySelector('[data-square=f1]').click()")
    expect(tab.page.locator(".ig-offline")).to_contain_text("copy or download")
    tab.page.evaluate("document.querySelector('.ig-saving button').click()")
    assert "1. f3,3,W 2. c3,2,S" in tab.page.evaluate("navigator.clipboard.readText()")

    with lab_server(tmp_path, server.port) as tab.server:
        tab.page.on("dialog", lambda dialog: dialog.accept())
        tab.create(CODE).run_all()
        click(tab, "Pick it up")
        expect_forced(tab, "c1")
        tab.page.get_by_text("Save or open").click()
        click(tab, "Clear this browser")
        click(tab, "Yes, clear")
        assert not [
            key for key in tab.page.evaluate("Object.keys(localStorage)") if key.startswith("icegames")
        ]
        tab.context.close()


def test_download_open_and_paste(notebook, tmp_path):
    tab = notebook(CODE)
    aim(tab, "f3", "c3")
    tab.page.get_by_text("Save or open").click()
    with tab.page.expect_download() as download:
        click(tab, "Download")
    assert download.value.suggested_filename.startswith("icegames-synapse-6x5-")
    assert str(Game.load(download.value.path()).moves) == "[f3,3,W]"

    (tmp_path / "game.txt").write_text("Vert : Zoé\r\na1 2 droite", encoding="utf-16")
    with tab.page.expect_file_chooser() as chooser:
        click(tab, "Open a file")
    chooser.value.set_files(tmp_path / "game.txt")
    expect_forced(tab, "c1")
    expect(tab.page.locator(".ig-name").first).to_have_text("Zoé")
    click(tab, "Two people")
    expect(tab.page.locator(".ig-asking")).to_have_count(0)

    tab.page.locator(".ig-record").fill("a1,1,N a2,1,S")
    click(tab, "Open this text")
    expect(tab.page.locator(".ig-problem")).to_contain_text("Line 1: move 2: a1 is taken")
    expect_forced(tab, "c1")
    click(tab, re.compile("^6x5 board, 1 move"))
    expect_forced(tab, "c3")

    tab.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    tab.page.on("dialog", lambda dialog: dialog.accept())
    tab.page.reload()
    expect_forced(tab, "c3")
    aim(tab, "c1")


def test_a_cut_file_offers_what_is_there(notebook, tmp_path):
    tab = notebook(CODE)
    (tmp_path / "cut.txt").write_text(Game.from_text("f3,3,W c3,2,S c1,3,E").to_text()[:-10])
    tab.page.locator(".ig-saving summary").click()
    tab.page.locator(".ig-saving input").set_input_files(tmp_path / "cut.txt")
    click(tab, "Open what is there")
    expect_forced(tab, "c1")
    expect(tab.page.locator(".ig-read-notes")).to_contain_text("cut short")
    click(tab, "Dismiss")
    expect(tab.page.locator(".ig-read-notes")).to_have_count(0)
