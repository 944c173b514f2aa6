from playwright.sync_api import expect

CELL = """
import icegames
from icegames import synapse
game = synapse.example.game()
icegames.GameReview(game, seconds=0.3)
"""


def test_reviewing_retrying_and_opening_a_record(notebook):
    tab = notebook(CELL)
    page, review = tab.page, tab.page.locator(".ig-review")
    chart = review.get_by_role("slider")

    expect(review.locator(".ig-moment")).to_have_count(27)
    slip = review.get_by_role("button", name="Move 23: Green missed a win")
    expect(slip).to_contain_text("What won: 1↓, 2↑", timeout=90_000)
    expect(review.get_by_role("status")).to_contain_text("changed the result", timeout=90_000)
    expect(review.locator("[data-moves='22']")).to_have_attribute("data-standing", "win")
    review.locator("[data-moves='10']").click(position={"x": 8, "y": 4})
    expect(chart).to_have_attribute("aria-valuenow", "10")
    page.keyboard.press("ArrowRight")
    expect(chart).to_have_attribute("aria-valuenow", "11")
    slip.click()
    expect(review.locator(".ig-square[data-verdict=win]")).to_have_count(2)
    assert tab.accessibility_violations() == []

    review.get_by_role("button", name="Try from here").click()
    expect(review.locator(".ig-square[data-verdict]")).to_have_count(0)
    review.get_by_role("button", name="Hint").click()
    expect(review.locator(".ig-hinted")).to_have_count(1)
    review.locator("[data-square=e4]").click()
    expect(review.get_by_role("status")).to_contain_text("slipped away")
    review.get_by_role("button", name="Undo").click()
    expect(review.get_by_role("status")).to_contain_text("Find the win for Green")
    review.locator("[data-square=e5]").click()
    expect(review.get_by_role("status")).to_contain_text("Red laid a 3 on e5")
    review.locator(".ig-target").first.click()
    expect(review.get_by_role("status")).to_contain_text("You win!")
    tab.set_theme(dark=True)
    assert tab.accessibility_violations() == []

    assert (
        tab.python("print(len(game.nodes)); game.replace_with(synapse.Game.from_text('board: 3x3'))") == "27"
    )
    expect(review.get_by_role("status")).to_contain_text("No move has been played")
    review.get_by_text("Save or open").click()
    review.get_by_role("textbox").fill("board: 3x3\na1,1,N a2,1,E b2,1,N")
    review.get_by_role("button", name="Open this text").click()
    expect(review.locator(".ig-moment")).to_have_count(4)
