"""`icegames play` as a user meets it: whatever it hands to the browser must open the game."""

import socket
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, Server, Tab

# Server puts a token in the environment, where a user has none.
PLAY = ["env", "-u", "JUPYTER_TOKEN", sys.executable, "-m", "icegames", "play"]


@pytest.fixture
def recorder(tmp_path):
    """A browser that only writes down, beside itself, what it is asked to open."""
    program = tmp_path / "recorder"
    program.write_text('#!/bin/sh\necho "$@" > "$0.txt"\n')
    program.chmod(0o700)
    return program


def eventually(read):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := read()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def opened_by(recorder):
    note = recorder.with_suffix(".txt")
    return eventually(lambda: note.exists() and note.read_text().strip())


def printed_address(server):
    words = eventually(lambda: [word for word in server.log.read_text().split() if word.startswith("http")])
    return words[0]


def kernels(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * ("ipykernel_launcher" in child.cmdline())
    return found


def aim_anywhere(board):
    """Answers the computer's opening, and gives the pyramid that it laid."""
    target = board.locator("[data-square].ig-target").first
    target.wait_for()
    square = board.locator("[data-square].ig-origin").get_attribute("data-square")
    target.click()
    pyramid = board.locator(f'[data-square="{square}"] .ig-pyramid:not(.ig-ghost)')
    expect(pyramid).to_be_visible()
    return pyramid


def plays(browser, server, address):
    tab = Tab(browser, server)
    tab.page.goto(address)
    aim_anywhere(tab.page.locator(".ig-synapse"))
    assert tab.page.url.startswith(server.address) and not tab.errors
    return tab


def test_the_default_browser_gets_the_game_and_nobody_else_the_token(
    browser, recorder, tmp_path, monkeypatch
):
    monkeypatch.setenv("BROWSER", str(recorder))
    with Server(PLAY, tmp_path, flags=["--port", "{port}"]) as server:
        opened, token = opened_by(recorder), printed_address(server).partition("?token=")[2]
        page = Path(urlsplit(opened).path)
        assert token and token not in opened and page.parent.stat().st_mode & 0o077 == 0
        assert urllib.request.urlopen(server.address).url.startswith(f"{server.address}/login")
        tab = plays(browser, server, opened)
        tab.page.goto(f"{server.address}/voila/files/nothing")
        eventually(lambda: tab.page.title() and "Kernel shutdown" in server.log.read_text())
        assert not [error for error in tab.errors if "network" in error]
        tab.context.close()
    assert not page.exists()


@pytest.mark.parametrize("ip", ["127.0.0.2", "::1"])
def test_ip_browser_and_token_are_the_users(browser, recorder, tmp_path, ip):
    try:
        socket.create_server((ip, 0), family=socket.AF_INET6 if ":" in ip else socket.AF_INET).close()
    except OSError:
        pytest.skip(f"this machine has no {ip}")
    token = 'mine & "only" #1'
    flags = ["--port={port}", "--ip", ip, "--browser", str(recorder), "--token", token]
    with Server(PLAY, tmp_path, flags=flags, ip=ip) as server:
        tab = plays(browser, server, opened_by(recorder))
        assert tab.page.evaluate("new URLSearchParams(location.search).get('token')") == token
        assert printed_address(server) == f"{server.address}/"
        assert "mine" not in Path(f"/proc/{server.process.pid}/cmdline").read_text()
        tab.context.close()


@pytest.mark.parametrize("flag", ["--no-browser", "--browser=no-such-browser"])
def test_without_a_browser_the_printed_address_lets_in(recorder, tmp_path, monkeypatch, flag):
    monkeypatch.setenv("BROWSER", str(recorder))
    with Server(PLAY, tmp_path, flags=["--port={port}", flag]) as server:
        address = printed_address(server)
        with urllib.request.urlopen(address) as reply:
            assert reply.url == address
        assert ("“no-such-browser” was not found" in server.log.read_text()) == (flag != "--no-browser")
        assert not recorder.with_suffix(".txt").exists()
