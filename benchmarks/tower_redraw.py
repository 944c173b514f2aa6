"""How long a drop takes to show with 99 cubes, in JupyterLab and Chromium with software WebGL.

The clock runs in the page, from the click on Drop until WebGL has finished the frame with the piece in it. So
it covers the message to the kernel, the rules and the stability check, the reply, and the drawing. Motion is
reduced, so that this first frame is also the last. The peer is the usual way with pythreejs: a mesh and its
edges for each cube, in the same page and at the same size, with no rules, shadows or textures.
"""

from statistics import median
from typing import Any

from benchmarks.report import report
from tests.browser.jupyter import ROOT, running

REPEATS = 9
PEER_REPEATS = 3

_OURS = f"""
import json, pathlib
import icegames
from icegames import actop
from icegames.actop.stability import stands

known = json.loads(pathlib.Path({str(ROOT / "tests/actop/sets.json")!r}).read_text())
turns = known["complete_games"]["professional"]
full = actop.Tower.from_cells([turn["cells"] for turn in turns], [turn["stone"] for turn in turns[:-1]])
builder = icegames.TowerBuilder(actop.Game(pieces=actop.PROFESSIONAL), help=False)

def before_the_last_drop():
    almost = actop.Tower(full.pieces[:-1], full.stones)
    builder.game = actop.Game.from_tower(almost, pieces=actop.PROFESSIONAL)

builder
"""

_PEER = """
import ipywidgets, pythreejs as three

def cubes_of(pieces):
    for x, y, z in (cell for piece in pieces for cell in piece.cells):
        box = three.BoxBufferGeometry()
        yield three.Mesh(box, three.MeshLambertMaterial(color="orange"), position=(x, z, y))
        yield three.LineSegments(three.EdgesGeometry(box), three.LineBasicMaterial(), position=(x, z, y))

group = three.Group()
scene = three.Scene(children=[group, three.HemisphereLight()])
camera = three.PerspectiveCamera(position=(1, 8, 25), aspect=552 / 480)
rebuild, add = ipywidgets.Button(description="Rebuild"), ipywidgets.Button(description="Add")
rebuild.on_click(lambda _: setattr(group, "children", list(cubes_of(full.pieces))))
add.on_click(lambda _: group.add(list(cubes_of(full.pieces[-1:]))))
renderer = three.Renderer(scene, camera, width=552, height=480, antialias=True)
ipywidgets.VBox([rebuild, add, renderer]).add_class("peer")
"""

# Reading a pixel back waits for WebGL to finish the frame.
_TIME_OURS = """() => new Promise((done) => {
    const stage = document.querySelector(".ig-canvas");
    const gl = stage.querySelector("canvas").getContext("webgl2");
    const before = stage.dataset.painted;
    const observer = new MutationObserver(() => {
        if (stage.dataset.painted === before) return;
        observer.disconnect();
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        done((performance.now() - start) / 1000);
    });
    observer.observe(stage, {attributes: true});
    const start = performance.now();
    document.querySelector(".ig-pad .ig-primary").click();
})"""

_TIME_PEER = """([button, cubes]) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`only ${drawn} cubes were drawn`)), 180_000);
    const gl = document.querySelector(".peer canvas").getContext("webgl2");
    let drawn = 0;
    gl.clear = (mask) => ((drawn = 0), WebGL2RenderingContext.prototype.clear.call(gl, mask));
    gl.drawElements = (...parts) => {
        WebGL2RenderingContext.prototype.drawElements.apply(gl, parts);
        if (++drawn === cubes) queueMicrotask(() => {
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            done((performance.now() - start) / 1000);
        });
    };
    const start = performance.now();
    document.querySelectorAll(".peer button")[button].click();
})"""


def time_ours(notebook: Any) -> list[float]:
    page, times = notebook.page, []
    for _ in range(REPEATS):
        notebook.python("before_the_last_drop()")
        page.locator(".ig-status", has_text="Choose a piece").wait_for()
        page.locator(".ig-slot:not([aria-disabled])").click()
        page.locator(".ig-pose").last.click()
        # Otherwise the verdict would be remembered from the last repeat.
        notebook.python("stands.cache_clear()")
        page.wait_for_timeout(1000)
        times.append(page.evaluate(_TIME_OURS))
        assert notebook.python("print(len(builder.tower.owners))") == "99"
    return times


def time_peer(notebook: Any, button: int, before: str) -> list[float]:
    times = []
    for _ in range(PEER_REPEATS):
        notebook.python(f"group.children = {before}")
        notebook.page.wait_for_timeout(1000)
        times.append(notebook.page.evaluate(_TIME_PEER, [button, 99]))
    return times


def figure(times: list[float]) -> str:
    return f"median {median(times):.3f} s of {len(times)}, slowest {max(times):.3f} s"


def main() -> None:
    with running(_OURS, _PEER, height=2400, reduced_motion="reduce") as notebook:
        notebook.page.locator(".ig-canvas[data-painted]").wait_for()
        ours = time_ours(notebook)
        report("TowerBuilder, the drop that makes 99 cubes", figure(ours))
        report("A mesh per cube, drawing all 99", figure(time_peer(notebook, 0, "[]")))
        kept = "group.children[: 2 * sum(piece.size for piece in full.pieces[:-1])]"
        report("A mesh per cube, adding only the last piece", figure(time_peer(notebook, 1, kept)))


if __name__ == "__main__":
    main()
