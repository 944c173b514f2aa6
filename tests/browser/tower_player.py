"""Someone at a TowerBuilder, who knows only what the page shows."""

import base64
import io

from matplotlib.colors import rgb_to_hsv, to_rgb
from matplotlib.image import imread
from playwright.sync_api import expect

from icegames.actop import Drop
from icegames.actop.polycube import normalised
from icegames.draw.actop.colours import stains
from icegames.locale import tr
from icegames.widgets.tower.hand import STONE, Hand
from icegames.widgets.tower.words import word_for

_AT_REST = """(root) => new Promise((done) => {
    const canvas = root.querySelector(".ig-canvas");
    const check = () => canvas.dataset.painted === root.dataset.revision && canvas.dataset.moving === "false"
        ? done() : requestAnimationFrame(check);
    requestAnimationFrame(check);
})"""
_PIXEL = """(canvas, point) => {
    const [x, y] = canvas.camera.project(point);
    return {x, y};
}"""


def cells_of(step):
    return step.cells if isinstance(step, Drop) else (step.cell,)


def pose_of(position, step):
    """The pose's place in the gallery."""
    poses = Hand(position, getattr(step, "name", STONE)).state()["poses"]
    return [pose["cells"] for pose in poses].index(normalised(cells_of(step)))


def words_for(step):
    """How the page tells a screen reader where this step's ghost is."""
    cells = cells_of(step)
    squares = ", ".join(dict.fromkeys(tr(f"tower.square_{x}_{y}") for x, y, _ in cells))
    return tr("tower.ghost_at", storey=min(z for *_, z in cells) + 1, squares=squares)


def hue_of(colour):
    return rgb_to_hsv(colour)[..., 0]


class Player:
    def __init__(self, page, number=0):
        self.page = page
        self.root = page.locator(".ig-tower").nth(number)
        self.canvas = self.root.locator(".ig-canvas")
        self.status = self.root.locator(".ig-status, .ig-result")
        self.verdict = self.root.locator(".ig-verdict")
        self.poses = self.root.locator(".ig-hand:not(.ig-solutions) .ig-pose")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def slot(self, name):
        return self.root.locator(f'[data-piece="{name}"]:not(.ig-placed)').first

    def rest(self):
        expect(self.canvas).to_have_attribute("data-moving", "false", timeout=90_000)
        self.root.evaluate(_AT_REST)
        return self

    def said(self):
        return self.root.locator(".ig-verdict-place .ig-unseen").text_content()

    def pixel(self, point):
        return self.rest().canvas.evaluate(_PIXEL, list(point))

    def moves_on(self, action):
        """Does something that plays a step, and waits for the screen that follows."""
        revision = self.root.get_attribute("data-revision")
        action()
        expect(self.root).not_to_have_attribute("data-revision", revision)

    def picture(self):
        """What WebGL has drawn, as rows of RGBA."""
        address = self.rest().canvas.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
        return imread(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def shows(self, name, point):
        """Whether the canvas has this piece's stain at a point in space."""
        at = self.pixel(point)
        *colour, opacity = self.picture()[round(at["y"]), round(at["x"])]
        return opacity == 1 and abs(hue_of(colour) - hue_of(to_rgb(stains([name])[0]))) < 0.03

    def point_at(self, step):
        """Moves the mouse over the step's squares until its ghost is there, and gives that pixel."""
        for x, y, z in sorted(cells_of(step), key=lambda cell: cell[2]):
            for height in range(z, -1, -1):
                for dx, dy in ((0.5, 0.5), (0.25, 0.25), (0.75, 0.75), (0.25, 0.75), (0.75, 0.25)):
                    at = self.pixel((x + dx, y + dy, height))
                    box = self.canvas.bounding_box()
                    self.page.mouse.move(box["x"] + at["x"], box["y"] + at["y"])
                    if words_for(step) in self.said():
                        return at
        raise AssertionError(f"the pointer cannot reach {step}")

    def click_in(self, position, step):
        if isinstance(step, Drop):
            self.slot(step.name).click()
            self.poses.nth(pose_of(position, step)).click()
        self.point_at(step)
        self.moves_on(lambda: (self.page.mouse.down(), self.page.mouse.up()))

    def press_until(self, key, words, most):
        for _ in range(most + 1):
            if words in self.said():
                return True
            self.page.keyboard.press(key)
        return False

    def key_in(self, position, step):
        if isinstance(step, Drop):
            assert self.press_until("ArrowRight", f"{word_for(step.piece)}, ", 24)
            self.page.keyboard.press("Enter")
            expect(self.status).to_contain_text(f"Turn the {word_for(step.piece)}")
            poses, wanted = Hand(position, step.name).state()["poses"], pose_of(position, step)
            for _ in range(poses[wanted]["side"]):
                self.page.keyboard.press("f")
            assert self.press_until("t", f"Pose {wanted + 1} of", 3)
        assert self.press_until("n", words_for(step), 8)
        self.moves_on(lambda: self.page.keyboard.press("Enter"))
