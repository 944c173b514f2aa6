"""Each play page has a kernel, which must not outlive it."""

import re
import socket
import sys
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.jupyter import ROOT, Server, Tab, lab_flags
from tests.browser.test_play import PLAY, aim_anywhere, eventually, kernels

FLAGS = ["--port={port}", "--token={token}", "--no-browser"]
# No sooner, or a busy machine would not have loaded the page yet.
SOON = ["--MappingKernelManager.cull_idle_timeout=25", "--MappingKernelManager.cull_interval=1"]


def wait_until_told_its_kernel(page):
    page.locator("#jupyter-config-data").wait_for(state="attached")


def test_ten_reloads_leave_one_kernel_and_closing_leaves_none(browser, tmp_path):
    with Server(PLAY, tmp_path, flags=FLAGS) as server:
        tab = Tab(browser, server)
        tab.page.goto(server.url(""))
        for count in range(1, 11):
            # Most are as quick as an impatient child's.
            tab.page.reload(wait_until="commit")
            expect(tab.page.locator("#ig-loading")).to_be_visible()
            if count == 3:
                wait_until_told_its_kernel(tab.page)
            elif count % 5 == 0:
                aim_anywhere(tab.page.locator(".ig-synapse"))
        eventually(lambda: len(kernels(server)) == 1)
        tab.page.close()
        eventually(lambda: not kernels(server))
        log = server.log.read_text()
        assert log.count("Kernel started") == 11 and "inactivity" not in log
        tab.context.close()


@contextmanager
def vanished_device(server):
    """It opens the page and the kernel's socket, and then neither answers nor hangs up."""
    with urllib.request.urlopen(server.url("")) as page:
        kernel = re.search(r'"kernelId": "([\w-]+)"', page.read().decode())[1]
    request = [
        f"GET /api/kernels/{kernel}/channels?token={server.token} HTTP/1.1",
        f"Host: {server.ip}:{server.port}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    ]
    with socket.create_connection((server.ip, server.port)) as line:
        line.sendall("\r\n".join([*request, "", ""]).encode())
        assert line.recv(12) == b"HTTP/1.1 101"
        yield


def test_a_vanished_device_loses_its_kernel_and_an_idle_tab_does_not(browser, tmp_path):
    # Doubled braces, since Server formats its flags.
    pings = '--Voila.tornado_settings={{"ws_ping_interval": 3000, "ws_ping_timeout": 3000}}'
    with Server(PLAY, tmp_path, flags=[*FLAGS, *SOON, pings]) as server:
        tab = Tab(browser, server)
        tab.page.goto(server.url(""))
        board = tab.page.locator(".ig-synapse")
        expect(board.locator(".ig-target").first).to_be_visible()
        idle = kernels(server)
        with vanished_device(server):
            assert len(kernels(server)) == 2
            eventually(lambda: len(kernels(server)) == 1)
        assert kernels(server) == idle
        aim_anywhere(board)
        tab.context.close()


def test_binders_link_gets_our_page_and_its_kernels_end(browser):
    command = ["bash", "binder/start", sys.executable, "-m", "jupyterlab", *lab_flags()]
    with Server(command, ROOT) as server:
        tab = Tab(browser, server)
        tab.page.goto(server.url("voila/render/lessons/play/fr.ipynb"), wait_until="commit")
        expect(tab.page.locator("#ig-loading")).to_be_visible()
        wait_until_told_its_kernel(tab.page)
        tab.page.reload()
        expect(tab.page.get_by_role("navigation")).to_contain_text("Énigmes")
        eventually(lambda: len(server.api("kernels")) == 1)
        tab.page.close()
        eventually(lambda: not server.api("kernels"))
        assert "Culling kernels with idle durations > 600 seconds" in server.log.read_text()
        assert not tab.errors
        tab.context.close()


def test_a_page_that_is_sent_whole_and_never_read_loses_its_kernel(tmp_path):
    with Server(PLAY, tmp_path, flags=FLAGS) as server:
        with urllib.request.urlopen(server.url("")) as page:
            page.read()
        assert len(kernels(server)) == 1
        eventually(lambda: not kernels(server))
