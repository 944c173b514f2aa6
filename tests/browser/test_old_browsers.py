"""Chromium, with what old browsers lack taken away."""

import re
import sys

import pytest
from playwright.sync_api import expect

from icegames.locale import speaking, tr
from tests.browser.jupyter import Notebook, Server, Tab
from tests.browser.test_play import PLAY, printed_address

NO_ANY = "delete AbortSignal.any"
LAB = [sys.executable, "-m", "icegames", "lab", "."]


@pytest.mark.parametrize("command", [PLAY, LAB], ids=["play", "lab"])
def test_the_page_says_so_even_if_no_bundle_parses(browser, tmp_path, command):
    flags = ["--language=fr", "--port={port}", "--no-browser"]
    with Server(command, tmp_path, flags=flags) as server, speaking("fr"):
        tab = Tab(browser, server)
        tab.page.route(re.compile(r"\.js(\?|$)"), lambda route: route.fulfill(body="not a script ("))
        address = server.url("lab") if command is LAB else printed_address(server)
        tab.page.goto(address)
        expect(tab.page.get_by_role("alert")).to_have_count(0)
        tab.page.add_init_script(NO_ANY)
        tab.page.goto(address)
        expect(tab.page.get_by_role("alert")).to_contain_text(tr("widget.too_old_for_jupyter"))
        tab.page.get_by_role("button", name=tr("widget.dismiss")).click()
        expect(tab.page.get_by_role("alert")).to_have_count(0)
        tab.context.close()


@pytest.mark.parametrize(
    ("removal", "key"),
    [
        (NO_ANY, "widget.too_old_for_jupyter"),
        ("CSS.supports = (style) => !style.includes('aspect-ratio')", "widget.too_old"),
    ],
    ids=["anywidget", "ours"],
)
def test_a_widget_says_so_on_any_server(browser, lab, removal, key):
    tab = Notebook(browser, lab)
    tab.page.add_init_script(removal)
    tab.create("import icegames; icegames.SynapseBoard(language='fr')").run_all()
    with speaking("fr"):
        expect(tab.page.get_by_role("alert").filter(has_text=tr(key))).to_be_visible()
    tab.context.close()
    lab.stop_kernels()
