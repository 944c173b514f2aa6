"""TowerBuilder on a real canvas."""

import re

import pytest
from playwright.sync_api import expect

from icegames import actop
from icegames.actop import Drop, Stone
from icegames.widgets.tower.builder import TowerScreen
from tests.actop.known import complete_game, set_of
from tests.browser.test_websocket import hosted
from tests.browser.tower_player import Player, pose_of

START = "import icegames\nfrom icegames import actop\n"
TRIO = 'actop.PieceSet([actop.STANDARD[name] for name in ("I2", "I3", "V3")])'


def steps_of(game):
    return [(node.parent.position, node.move) for node in game.current.path()]


def test_a_whole_game_by_clicking_the_canvas_and_another_by_keys(notebook):
    names = ["<b>Zoé</b>", "=1+1"]
    tab = notebook(f"{START}b = icegames.TowerBuilder(actop.Game(names={names}))\nb", reduced_motion="reduce")
    player, game = Player(tab.page).rest(), complete_game(names=names)
    game.seats = ("person", "person")
    empty = player.picture()
    widgets = tab.python("from ipywidgets.widgets.widget import _instances as live; print(len(live))")

    player.slot("I3").click()
    expect(player.poses).to_have_count(3)
    player.canvas.click(position=player.pixel((1.5, 1.5, 0)))
    expect(player.verdict).to_contain_text("Nothing may be over the centre square")
    player.canvas.hover(position=player.pixel((1.5, 0.5, 0)))
    expect(player.verdict).to_contain_text(re.compile(r"It would stand, with a margin of \d+\.\d°"))
    for dark in (True, False):
        tab.set_theme(dark)
        assert tab.accessibility_violations() == []

    # A drag that ends on the board orbits, here up to a view from above, and drops nothing.
    box = player.canvas.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 120)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 300, steps=3)
    tab.page.mouse.up()
    assert player.rest().canvas.evaluate("(canvas) => canvas.camera.shot.elevation") == 85
    assert tab.python("print(len(b.game.nodes))") == "1"

    for position, step in steps_of(game):
        player.click_in(position, step)
    expect(player.status).to_contain_text(f"{names[game.winners[0]]} wins!")
    assert tab.python("print(b.game.to_text())") == game.to_text().strip()
    expect(player.root.locator(".ig-seat strong")).to_have_text(names)
    expect(player.root.locator(".ig-score")).to_have_text([f"{n} points" for n in game.position.scores])
    assert tab.python("print(len(live))") == widgets

    player.button("Reset the view").click()
    picture = player.picture()
    for x in range(3):
        for z in range(game.tower.height):
            if (owner := game.tower.owners.get((x, 0, z))) is not None:
                assert player.shows(game.tower.pieces[owner].name, (x + 0.5, 0, z + 0.5))
    assert picture[:4, :, 3].max() == picture[-4:, :, 3].max() == 0, "the camera cuts the tower off"

    player.moves_on(player.button("Play again").click)
    assert (player.picture() == empty).all()
    for position, step in steps_of(game):
        player.key_in(position, step)
    expect(player.status).to_contain_text(f"{names[game.winners[0]]} wins!")
    for key in "urabmxdd00":
        tab.page.keyboard.press(key)
    assert tab.python("print(b.game.to_text())") == game.to_text().strip()
    assert tab.cell_types() == ["code"]
    tab.page.keyboard.press("Escape")
    assert player.root.evaluate("(root) => !root.contains(document.activeElement)")


def test_a_tower_topples_and_comes_back_after_a_restart(notebook):
    tab = notebook(f"{START}b = icegames.TowerBuilder(help=False)\nb")
    player, game = Player(tab.page).rest(), actop.Game()
    for step in (Drop("V3", [(0, 0, 0), (0, 0, 1), (1, 0, 0)]), Stone((1, 0, 1))):
        player.click_in(game.position, step)
        game.play(step)
    hook = Drop("T4", [(0, 0, 2), (0, 1, 2), (0, 1, 3), (0, 2, 2)])
    player.slot(hook.name).click()
    expect(player.poses.first).to_be_visible()
    player.slot("I3").click(force=True)
    expect(player.verdict).to_contain_text("so you must play it")
    player.poses.nth(pose_of(game.position, hook)).click()
    at = player.point_at(hook)
    expect(player.verdict).to_have_count(0)
    player.canvas.evaluate(
        """(canvas) => {
            window.frames_seen = new Set();
            new MutationObserver(() => frames_seen.add(canvas.querySelector("canvas").toDataURL()))
                .observe(canvas, {attributeFilter: ["data-moving"]});
        }"""
    )
    player.moves_on(lambda: player.canvas.click(position=at))
    expect(player.status).to_contain_text(game.play(hook).reason.replace("T4", "Podium"))
    label = player.root.locator(".ig-fell")
    expect(label).to_have_text("Podium fell")
    assert tab.page.evaluate("frames_seen.size") >= 3
    assert not any(player.shows(hook.name, [part + 0.35 for part in cell]) for cell in hook.cells[1:])
    assert player.shows("V3", (0.5, 0.5, 1.5))
    x, y = label.evaluate("(label) => [label.offsetLeft, label.offsetTop]")
    red, _, blue, opacity = player.picture()[y - 8 : y + 8, x - 8 : x + 8].mean(axis=(0, 1))
    assert opacity > 0.6 and blue > red + 0.2, "the teal piece lies under its label"
    assert tab.accessibility_violations() == []

    tab.page.emulate_media(reduced_motion="reduce")
    player.moves_on(player.button("Undo").click)
    player.rest()
    tab.page.evaluate("frames_seen.clear()")
    player.moves_on(player.button("Redo").click)
    expect(label).to_be_visible()
    assert tab.page.evaluate("frames_seen.size") == 1

    tab.restart_kernel()
    expect(player.root.locator(".ig-offline")).to_be_visible()
    expect(player.root.locator(".ig-record")).to_have_value(re.compile("T4"))
    tab.run_all()
    player.button("Pick it up").click()
    expect(label).to_have_text("Podium fell")


def test_touch_alone_on_a_phone_sets_up_and_finishes_a_game_with_the_computer(notebook):
    code = f"{START}b = icegames.TowerBuilder(actop.Game(pieces={TRIO}), language='fr', seed=0)\nb"
    tab = notebook(code, width=440, height=1300, has_touch=True, reduced_motion="reduce")
    player = Player(tab.page).rest()
    player.button("Nouvelle partie").tap()
    player.root.get_by_role("button", name="Coopération").tap()
    player.root.get_by_label("Joueurs", exact=True).select_option("3")
    player.root.get_by_label("Le joueur 3 est").select_option("careful")
    player.root.get_by_label("Table", exact=True).select_option("2")
    player.root.get_by_label("Piocher des tuiles").tap()
    assert tab.accessibility_violations() == []
    assert player.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    player.moves_on(player.button("Commencer").tap)
    expect(player.root.locator(".ig-title")).to_contain_text("Table bancale, 2°")

    player.moves_on(player.button("Piocher une tuile").tap)
    player.root.locator(".ig-slot:not([aria-disabled])").first.tap()
    for name in ("Vers le fond", "Tourner", "Basculer"):
        expect(player.poses.first).to_be_visible()
        before = player.said()
        player.button(name).tap()
        assert player.said() != before
    player.poses.first.tap()
    player.canvas.tap(position=player.pixel((0.5, 0.5, 0)))
    expect(player.verdict).to_contain_text("Touche-la encore")
    assert tab.python("print(len(b.tower.pieces))") == "0"
    # The ghost hides other squares, and a tap on any part of it drops it where it is.
    player.moves_on(lambda: player.canvas.tap(position=player.pixel((0.5, 0.5, 0.95))))
    assert tab.python("print((0, 0, 0) in b.tower.owners)") == "True"
    player.moves_on(player.button("Poser").tap)

    player.moves_on(player.button("Piocher une tuile").tap)
    for _ in range(2):
        player.button("Indice").tap()
        expect(player.status).to_contain_text("entourée de bleu")
        player.moves_on(player.button("Poser").tap)
    expect(player.status).to_contain_text("L’équipe gagne")
    assert player.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")


def test_a_perfect_tower_in_a_hidden_tab_beside_eight_others(notebook):
    tab = notebook(
        f"{START}import ipywidgets\n"
        "slab = [actop.PROFESSIONAL[name] for name in ('I3', 'O6')]\n"
        "b = icegames.TowerBuilder(actop.Game('perfect', pieces=slab))\n"
        "other = icegames.TowerBuilder()\nother.game.play('I4 0,0,0 0,0,1 0,0,2 0,0,3')\n"
        "tabs = ipywidgets.Tab([ipywidgets.VBox([other] * 8), b])\ntabs",
        reduced_motion="reduce",
    )
    first, player = Player(tab.page).rest(), Player(tab.page, 8)
    expect(tab.page.locator(".ig-tower canvas")).to_have_count(8)
    tab.python("tabs.selected_index = 1")
    game = actop.Game("perfect", pieces=set_of("I3 O6"))
    player.rest().click_in(game.position, Drop("I3", [(0, 1, 0), (1, 1, 0), (2, 1, 0)]))
    player.button("Can it be finished?").click()
    expect(player.status).to_contain_text("It can if you take back Short bar")
    player.moves_on(lambda: player.canvas.click(position=player.pixel((1.5, 1.5, 1))))
    for _ in range(2):
        player.button("Can it be finished?").click()
        player.button("Show me a piece").click()
        player.moves_on(player.button("Drop").click)
    expect(player.status).to_contain_text("number 1 in your collection")
    whole = player.picture()
    player.button("Exploded").click()
    assert (player.picture() != whole).any(axis=2).mean() > 0.05
    assert tab.accessibility_violations() == []

    tab.python("tabs.selected_index = 0")
    first.button("Zoom out").click()
    assert first.shows("I4", (0.5, 0, 2))
    tab.python("b.close(); other.close()")
    expect(tab.page.locator(".ig-tower")).to_have_count(0)


@pytest.mark.parametrize("missing", ["WebGL", "pythreejs"])
def test_the_flat_view_plays_when_there_is_no_3d(notebook, missing):
    tab = notebook("pass")
    if missing == "WebGL":
        tab.page.evaluate("HTMLCanvasElement.prototype.getContext = () => null; 0")
    else:
        tab.context.route("**/jupyter-threejs-chunk*", lambda route: route.abort())
    tab.page.evaluate(
        "(code) => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)",
        f"{START}b = icegames.TowerBuilder()\nb",
    )
    tab.run_all()
    player = Player(tab.page)
    expect(player.root).to_contain_text("cannot show the 3D view")

    def press(x, y, z):
        storey = player.root.locator(f'[data-storey="{z}"]')
        side = storey.bounding_box()["width"] / 3
        player.moves_on(
            lambda: storey.click(force=True, position={"x": (x + 0.5) * side, "y": (2.5 - y) * side})
        )

    game = actop.Game()
    game.seats = ("person", "person")
    for text in ("I2 0,2,0 0,2,1", "stone 0,2,2", "V3 2,0,0 2,0,1 2,1,1", "stone 2,1,2"):
        step = game.position.read(text)
        if isinstance(step, Drop):
            player.slot(step.name).click()
            player.poses.nth(pose_of(game.position, step)).click()
        press(*(step.cells[0] if isinstance(step, Drop) else step.cell))
        game.play(step)
    expect(player.root.locator(".ig-flat g text")).to_have_text(["Brick", "Corner"] * 2)
    assert tab.python("print(b.game.to_text())") == game.to_text().strip()
    assert tab.accessibility_violations() == []
    if missing == "pythreejs":
        tab.errors.clear()  # Jupyter rightly reports each model that it could not load.


def double_tap(page, target):
    expect(target).to_be_enabled()
    box = target.bounding_box()
    page.evaluate(
        "window.held = setTimeout; setTimeout = (run, ms) => held(run, 4 * ms); 0"
    )  # For slow machines.
    revision = page.locator(".ig-tower").get_attribute("data-revision")
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".ig-tower")).not_to_have_attribute("data-revision", revision)
    page.evaluate("setTimeout = held; 0")


@pytest.mark.parametrize("size", [(390, 720), (1024, 768), (1280, 800)])
def test_a_newcomer_learns_by_touch_with_everything_in_view(browser, size):
    screen = TowerScreen(welcome=True, view="storeys", language="fr")
    # The play page's head takes 56 px.
    viewport = {"width": size[0], "height": size[1] - 56}
    with hosted(screen) as address, browser.new_context(viewport=viewport, has_touch=True) as context:
        page = context.new_page()
        page.goto(address)
        page.add_style_tag(content="body {margin: 0}")
        player = Player(page)
        player.moves_on(player.button("Apprendre en jouant").tap)
        player.slot("L4").tap()
        expect(player.verdict).to_be_visible()
        double_tap(page, player.button("Poser"))
        expect(player.button("Poser")).to_be_enabled()
        assert (len(screen.tower.pieces), len(screen.tower.stones)) == (1, 0)
        player.moves_on(player.button("Poser").tap)

        player.root.locator(".ig-slot:not([aria-disabled])").last.tap()
        marked = player.poses.filter(has_text="✓")
        expect(marked.first).to_be_visible()
        for number in range(marked.count()):
            marked.nth(number).tap()
            expect(player.verdict).to_have_attribute("data-tone", "good")
        player.moves_on(player.button("Poser").tap)
        player.button("Indice").tap()
        expect(player.status).to_contain_text("entourée de bleu")
        player.button("Poser").tap()
        expect(player.status).to_contain_text("Tu as gagné")
        player.moves_on(player.button("Faire une vraie partie").tap)

        player.slot("P5").tap()
        page.evaluate("scrollTo(0, 0)")
        for part in (".ig-stage", ".ig-seats", ".ig-status", ".ig-tray", ".ig-verdict", ".ig-pad"):
            expect(player.root.locator(part)).to_be_in_viewport(ratio=1)
        page.reload()
        expect(player.status).to_be_visible()
        page.keyboard.press("Tab")
        expect(player.root.locator(".ig-stage")).to_be_focused()
