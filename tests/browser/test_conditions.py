"""What stands in for container queries and :focus-visible."""

import pytest
from playwright.sync_api import expect

from icegames.widgets.synapse.play import BoardScreen
from tests.browser.test_websocket import hosted

_RESIZE = """(root, width) => new Promise((done) => {
    const style = getComputedStyle(root.querySelector(".ig-table"));
    root.parentElement.style.width = `${width + 8}px`;
    // Made last, this observer is told last, and still before the paint.
    new ResizeObserver((_, observer) => {
        observer.disconnect();
        done([style.getPropertyValue("--ig-width"), style.gridTemplateColumns.split(" ").length]);
    }).observe(root);
})"""


@pytest.fixture
def board(browser):
    with hosted(BoardScreen()) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        yield page.locator(".ig-synapse")


def test_the_layout_follows_the_width_before_the_paint(board):
    board.evaluate("() => { window.errors = []; onerror = (text) => errors.push(text) }")
    for width, columns in [(600, 1), (601, 2), (320, 1), (900, 2)]:
        assert board.evaluate(_RESIZE, width) == [f"{width}px", columns]
    assert board.evaluate("errors") == []


def test_a_widget_does_not_widen_its_place(board):
    board.evaluate("(root) => (root.parentElement.style.width = 'max-content')")
    assert board.bounding_box()["width"] == 8  # Its padding.


@pytest.mark.parametrize("can_tell", [True, False])
def test_the_keyboard_s_focus_shows(board, can_tell):
    if not can_tell:
        board.page.add_init_script("CSS.supports = (test) => !test.includes('focus-visible')")
        board.page.reload()
    board.locator('[data-square="b1"]').click()
    expect(board.locator(":focus")).to_have_css("outline-style", "none" if can_tell else "solid")
    board.page.keyboard.press("ArrowUp")
    expect(board.locator(":focus")).to_have_css("outline-style", "solid")
