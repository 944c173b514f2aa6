import re

from playwright.sync_api import expect

from icegames.synapse import Game, example
from icegames.widgets.synapse.play import BoardScreen
from tests.browser.test_websocket import hosted

BOOK = example.game().moves
ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}


def square(widget, name):
    return widget.locator(f'[aria-label^="{name},"]')


def expect_aim(widget, move):
    expect(widget.get_by_role("status")).to_contain_text(f"on {move.square}, aiming at {move.target}")


def test_a_whole_game_by_mouse_in_two_views(notebook):
    tab = notebook("import icegames\nboard = icegames.SynapseBoard()\nboard", "board")
    board, twin = tab.page.locator(".ig-synapse").first, tab.page.locator(".ig-synapse").last
    square(board, "f3").click()
    square(board, "c3").hover()
    expect(square(board, "f3").locator(".ig-ghost")).to_be_visible()
    for move in BOOK:
        square(board, move.target).dblclick() if move == BOOK[3] else square(board, move.target).click()
        expect_aim(board, move)
    expect(twin.get_by_role("status")).to_contain_text("Green is stuck on d5: Red wins.")
    assert tab.python("print(board.game.moves)") == str(BOOK)

    board.get_by_role("button", name="21. b3 2→").click()
    square(board, "c3").click()
    expect(board.get_by_role("alert")).to_contain_text("c3 is taken")
    board.get_by_label("Mark winning moves").check()
    expect(square(twin, "d5")).to_have_attribute("aria-label", "d5, empty, aim here with 2↑, wins in 5 moves")
    tab.python("board.game.play('2N')")
    expect(board.get_by_role("button", name="Instead of move 22: d3 1→")).to_be_visible()
    for summary in board.locator("summary").all():
        summary.click()
    for dark in (False, True):
        tab.set_theme(dark)
        assert tab.accessibility_violations() == []


def test_a_whole_game_by_keys(notebook):
    tab = notebook("import icegames\nicegames.SynapseBoard()")
    board, press = tab.page.locator(".ig-synapse"), tab.page.keyboard.press
    cells = tab.cell_types()
    square(board, "a1").focus()
    for key in ["ArrowRight"] * 5 + ["ArrowUp"] * 2 + ["Enter"]:
        press(key)
    for number, move in enumerate(BOOK):
        arrow = ARROWS[move.direction]
        for key in [str(move.size), arrow] if number % 2 else [arrow] * move.size + ["Enter"]:
            press(key)
        expect_aim(board, move)
    expect(square(board, "d5")).to_be_focused()
    press("u")
    expect_aim(board, BOOK[-2])
    for key in "rmdda":
        press(key)
    expect(board.get_by_role("status")).to_contain_text("Red wins")
    assert tab.cell_types() == cells


def test_a_whole_game_by_touch_against_the_computer_on_a_phone(notebook):
    code = "import icegames\nicegames.SynapseBoard(opponent='easy', seed=1, language='fr')"
    tab = notebook(code, width=360, height=740, has_touch=True, reduced_motion="reduce")
    board = tab.page.locator(".ig-synapse")
    board.get_by_text("Plateau et joueurs").tap()
    board.get_by_label("Plateau", exact=True).select_option("8x8")
    board.get_by_label("Pyramides par taille").select_option("1")
    board.get_by_label("Tu joues").select_option("red")
    board.get_by_label("Ton nom").fill("<b>Zoé</b>")
    board.get_by_role("button", name="Commencer cette partie").tap()
    status = board.get_by_role("status")
    expect(status).to_contain_text("À Rouge")
    while "gagne" not in status.inner_text():
        forced = board.locator(".ig-origin").get_attribute("data-square")
        board.locator(".ig-target").first.tap()
        expect(square(board, forced)).to_have_attribute("aria-label", re.compile("de Rouge"))
        expect(status).to_contain_text(re.compile("À Rouge|gagne"))
    expect(board.locator(".ig-name").last).to_have_text("<b>Zoé</b>")
    assert board.evaluate("(root) => root.scrollWidth <= root.clientWidth && root.clientWidth <= 360")
    assert (
        board.evaluate("(root) => getComputedStyle(root.querySelector('.ig-last svg')).animationName")
        == "none"
    )


def test_the_example_and_an_error_in_a_callback(notebook):
    faulty = "icegames.SynapseBoard(opponent=lambda position: 1 / 0, play_as='red')"
    tab = notebook("import icegames\nicegames.WorkedExample()", faulty)
    expect(tab.page.locator(".ig-synapse").get_by_role("alert")).to_contain_text("ZeroDivisionError")
    book = tab.page.locator(".ig-example")
    title, click = book.locator(".ig-page strong"), lambda name: book.get_by_role("button", name=name).click()
    for page in [
        "go(es)? left",
        "1← loses",
        "Diagram 2",
        "Diagram 3",
        "for Red",
        "for Green",
        "last 3",
        "Diagram 4",
    ]:
        click("Next")
        expect(title).to_have_text(re.compile(page))
    tab.page.keyboard.press("ArrowLeft")
    expect(title).to_have_text("Red’s last 3")
    click("Diagram 2")
    square(book, "d5").click()
    expect(title).to_have_text("Your own line")
    click("Back to the book")
    expect(title).to_have_text("Diagram 2")

    click("Win as Red")
    click("3←")
    expect(book).to_contain_text("That is how Green punishes 3←")
    click("Win as Green")
    click("2↑")
    expect(book).to_contain_text("still winning")
    book.locator(".ig-playable .ig-target").first.click()
    expect(book).to_contain_text("Solved")
    for dark in (False, True):
        tab.set_theme(dark)
        assert tab.accessibility_violations() == []


PHONE = {"viewport": {"width": 390, "height": 720 - 56}, "has_touch": True}


def expect_in_view(page, *selectors):
    for selector in (".ig-stashes", ".ig-board", "[role=status]", *selectors):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def double_tap(page, target):
    """As on a screen that does not count its taps."""
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()


def test_a_newcomer_learns_on_a_phone_and_the_browser_remembers(browser, monkeypatch):
    monkeypatch.setattr("icegames.widgets.synapse.first_game._REPLY_PAUSE", 0)
    screen = BoardScreen(welcome=True, language="fr")
    with hosted(screen) as address, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(address)
        expect_in_view(page, ".ig-welcome")
        page.get_by_role("button", name="Apprendre en jouant").tap()
        expect(page.get_by_role("status")).to_contain_text("Tu joues Vert")
        double_tap(page, square(page, "b2"))
        square(page, "d2").tap()
        for laid in (2, 4, 6, 8):
            expect(page.locator(".ig-playable .ig-pyramid:not(.ig-ghost)")).to_have_count(laid)
            expect_in_view(page)
            lesson = screen._guest
            square(page, lesson._plan[laid // 2].moves(lesson.position)[0].target).tap()
        expect_in_view(page, ".ig-result .ig-primary")
        page.get_by_role("button", name="Jouer une vraie partie").tap()
        expect(page.get_by_role("status")).to_contain_text("À toi.")
        square(page, screen.position.moves[0].square).tap()
        expect_in_view(page, ".ig-problem")
        expect(page.locator(".ig-welcome")).to_have_count(0)
        assert page.evaluate("Object.values(localStorage).some((kept) => kept.includes('welcomed'))")
        page.get_by_role("button", name="Fermer").tap()
        page.get_by_text("Plateau et joueurs").tap()
        page.get_by_role("button", name="Commencer cette partie").tap()
        expect_in_view(page)


def test_the_end_its_review_and_the_way_back_from_a_new_game(browser):
    screen = BoardScreen(Game(example.diagram(3).after("1N 2S 1W"), names=("Zoé", "")))
    with hosted(screen) as address, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(address)
        double_tap(page, page.get_by_role("button", name="New game"))
        expect(page.locator(".ig-offer polygon")).to_have_count(25)
        page.get_by_role("button", name="Go back to it").press("Enter")
        expect(page.locator(".ig-origin")).to_have_attribute("data-square", "d2")
        page.get_by_label("Red’s name").press_sequentially("Ana B", delay=50)
        expect(page.locator(".ig-name").last).to_have_text("Ana B")
        page.evaluate("scrollTo(0, 0)")
        double_tap(page, square(page, "d5"))
        expect(page.get_by_role("status")).to_contain_text("Ana B wins!")
        expect(square(page, "e5")).to_have_attribute("aria-label", "e5, empty, no 1 left to aim here")
        expect_in_view(page, ".ig-result")
        page.get_by_role("button", name="Review the game").tap()
        expect(page.locator(".ig-guest")).to_contain_text("Zoé")
        page.get_by_role("button", name="Back to the game").tap()
        expect(page.get_by_role("status")).to_contain_text("Ana B wins!")
