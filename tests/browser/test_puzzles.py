from playwright.sync_api import expect

CELL = """
import icegames
board = icegames.PuzzleBoard(moves=2, seed=0)
board
"""


def test_failing_solving_and_moving_on_by_touch_on_a_phone(notebook):
    tab = notebook(CELL, has_touch=True)
    puzzle = tab.page.locator(".ig-puzzle")
    comment = puzzle.get_by_role("status")
    expect(puzzle).to_contain_text("Red plays and wins in 2 moves")
    puzzle.evaluate("(root) => (root.parentElement.style.width = '360px')")
    expect(tab.page.locator(".ig-puzzle.ig-tiny")).to_be_visible()
    assert puzzle.evaluate("(root) => root.scrollWidth") <= 360

    puzzle.locator("[data-square=a4]").tap()  # The one losing move that outlasts Green's reply.
    expect(comment).to_contain_text("lets Green win")
    puzzle.get_by_role("button", name="See why").tap()
    expect(comment).to_contain_text("Not this time")
    expect(puzzle.locator(".ig-stuck")).to_be_visible()
    assert tab.accessibility_violations() == []

    puzzle.get_by_role("button", name="Try again").tap()
    placed = int(tab.python("print(len(board.puzzle.position.moves))"))
    for laid in (0, 2):
        expect(puzzle.locator(".ig-grid .ig-pyramid:not(.ig-ghost)")).to_have_count(placed + laid)
        puzzle.get_by_role("button", name="Hint").tap()
        puzzle.locator(".ig-hinted").tap()
    expect(comment).to_contain_text("Solved!")
    assert tab.python("print(board.is_solved, board.mistakes)") == "True 1"
    tab.set_theme(dark=True)
    assert tab.accessibility_violations() == []

    puzzle.get_by_label("Win in").select_option("3")
    expect(puzzle).to_contain_text("wins in 3 moves")
    puzzle.get_by_label("Difficulty").select_option("hard")
    expect(puzzle.locator(".ig-odds")).to_contain_text("★★★ Hard")
    puzzle.get_by_role("button", name="Next puzzle").tap()
    assert tab.python("board.wait(); print(board.puzzle.seed, board.puzzle, len(board.solved))") == (
        "3 <Puzzle: win in 3, hard> 1"
    )
