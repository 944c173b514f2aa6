"""What widgets/core gives every screen, on a phone, with a tally for a game."""

import pytest
from playwright.sync_api import expect

from icegames.errors import bad_message
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.guest import HostingScreen
from icegames.widgets.core.memo import MemoScreen
from icegames.widgets.core.saving import SavingScreen, Work
from tests.browser.test_websocket import hosted


class Tally(HostingScreen):
    browser_script = "../tests/browser/tally.js"

    def __init__(self, lock=None):
        self.count = 0
        super().__init__()
        with self._updating():
            self._share_lock(lock or self._lock)

    def _state(self):
        return {"count": self.count}

    @anytime_command
    def _do_add(self) -> None:
        self.count += 1

    @anytime_command
    def _do_fail(self) -> None:
        raise bad_message()

    @anytime_command
    def _do_invite(self) -> None:
        self._invite(Tally(self._lock))


class Remembered(Tally, MemoScreen):
    _memo_kind = "tally-1"

    def _memo(self):
        return {"count": self.count}

    def _recall(self, memo):
        self.count = memo["count"]


class Saved(Tally, SavingScreen):
    _kind = "tally"

    def _work(self):
        return Work(str(self.count), f"{self.count} marks", finished=self.count == 3, picture=self.count)

    def _open(self, text, setup):
        self.count = int(text)

    @anytime_command
    def _do_anew(self) -> None:
        self.count = 0
        self._start_new_work()


@pytest.fixture
def visit(browser):
    errors = []

    def open_tab(address):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        yield open_tab
    assert not errors


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()


def shows(page, *counts):
    expect(page.locator(".count")).to_have_text(list(map(str, counts)))


def test_a_memo_follows_its_owner_in_every_tab(visit):
    with hosted(Remembered(), Remembered()) as address:
        one = visit(address)
        press(one, "add", "add")
        shows(one, 2)
        other = visit(f"{address}?twin=1")
        shows(other, 2)
        press(one, "I am Ana", "I am Rui")
        shows(other, 0)
        press(other, "add")
        shows(other, 1)
        press(other, "I am nobody", "add")
        shows(other, 1)
        for name, count in [("Ana", 2), ("Rui", 1), ("Ana", 2), ("nobody", 1)]:
            press(other, f"I am {name}")
            shows(one, count)
            shows(other, count)


def test_a_guest_plays_by_itself_and_leaves(visit):
    with hosted(Tally()) as address:
        page = visit(address)
        press(page, "add", "invite")
        press(page.locator(".ig-guest"), "add", "add", "add", "fail")
        shows(page, 1, 3)
        expect(page.locator(".ig-guest").get_by_role("status")).to_have_text("You win Three.")
        expect(page.locator(".ig-guest").get_by_role("alert")).to_be_in_viewport()
        assert page.evaluate("document.getAnimations().length") > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        press(page, "close_guest")
        shows(page, 1)
        press(page, "invite")
        shows(page, 1, 0)


def test_an_error_stays_in_sight(visit):
    with hosted(Saved()) as address:
        page = visit(address)
        press(page, "fail")
        for top in (0, 500, 5000, 100):
            page.evaluate(f"scrollTo(0, {top})")
            expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_only_unfinished_work_gets_a_way_back(visit):
    with hosted(Saved()) as address:
        page = visit(address)
        press(page, "add", "add", "anew")
        expect(page.locator(".ig-offer")).to_contain_text("||Your last game is kept: 2 marks.")
        press(page, "Go back to it")
        shows(page, 2)
        press(page, "add")
        shows(page, 3)
        press(page, "anew")
        shows(page, 0)
        expect(page.locator(".ig-offer")).to_have_count(0)
