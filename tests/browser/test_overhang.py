from playwright.sync_api import expect


def test_the_harmonic_stack_by_drag_buttons_and_keys(notebook):
    tab = notebook("import icegames\nbuilder = icegames.OverhangBuilder()\nbuilder")
    page, cells = tab.page, tab.cell_types()
    builder = page.locator(".ig-overhang")
    status, top = builder.get_by_role("status"), builder.get_by_role("slider", name="Block 1")

    box = top.bounding_box()
    x, y = box["x"] + 20, box["y"] + 10
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + box["width"] * 0.7, y, steps=5)
    expect(status).to_contain_text("It falls")
    page.mouse.move(x + box["width"] / 2, y, steps=3)
    page.mouse.up()
    expect(top).to_have_attribute("aria-valuetext", "sticks out by 1/2")
    expect(status).to_contain_text("the top block balances exactly on an edge")

    for key in ["ArrowDown", *["ArrowRight"] * 6, "ArrowDown", *["ArrowRight"] * 4, "r", "m"]:
        page.keyboard.press(key)
    builder.get_by_role("button", name="Slide block 4 right").click(click_count=3)
    expect(status).to_contain_text("A knife edge, and the limit: 25/24")
    assert tab.python("print(builder.stack)") == "Stack(['1/2', '1/4', '1/6', '1/8'])"
    assert tab.cell_types() == cells

    builder.get_by_role("button", name="Slide block 1 left").click()
    expect(builder).to_contain_text("Your best that stands: 1")
    for dark in (False, True):
        tab.set_theme(dark)
        assert tab.accessibility_violations() == []

    builder.get_by_label("Show centres of mass").uncheck()
    expect(builder.locator(".ig-weight")).to_have_count(0)
    builder.get_by_role("combobox", name="Blocks").select_option("6")
    expect(builder.get_by_role("combobox", name="Slide by")).to_have_value("120")
    page.set_viewport_size({"width": 360, "height": 800})
    page.wait_for_function(
        "(e) => e.clientWidth < 360 && e.scrollWidth <= e.clientWidth", arg=builder.element_handle()
    )
