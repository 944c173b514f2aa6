"""The pythreejs scene: a fixed handful of widgets, however tall the tower grows.

A widget for each cube takes seconds to draw. So everything of one material is one mesh, whose vertices the
browser fills in from the screen's state: a drop is one message, and a ghost or a fall costs none.
"""

from functools import cache
from typing import Any

import numpy as np
import pythreejs as three
from ipywidgets import Widget

from icegames.draw.actop.colours import BOARD

_GRAIN_PIXELS = 128
_THICKNESS = 0.3


@cache
def _grain() -> np.ndarray:
    """Wavy growth rings and fine fibres, in greys that a stain multiplies. It tiles."""
    along, across = np.meshgrid(*[np.linspace(0, 2 * np.pi, _GRAIN_PIXELS, endpoint=False)] * 2)
    wave = across + 0.16 * np.sin(along + 2 * np.sin(across)) + 0.05 * np.sin(2 * along + 3 * across)
    rings = (0.5 + 0.5 * np.sin(9 * wave + 2 * np.sin(2 * wave))) ** 3
    fibres = np.random.default_rng(0).random((_GRAIN_PIXELS, 1)) * (1.5 + np.sin(along + 17 * across))
    grey = 255 * (1 - 0.1 * rings - 0.03 * fibres)
    return np.dstack([grey, grey, grey, np.full_like(grey, 255)]).astype(np.uint8)


def _layer(name: str, material: Any, **options: Any) -> Any:
    widths = {"position": 3, "normal": 3, "color": 3, "uv": 2}
    attributes = {
        key: three.BufferAttribute(np.zeros((3, width), np.float32), normalized=False, dynamic=False)
        for key, width in widths.items()
    }
    geometry = three.BufferGeometry(attributes=attributes)
    return three.Mesh(geometry, material, name=name, frustumCulled=False, **options)


def make_renderer() -> Any:
    """The browser finds the parts that it moves by their names."""
    grain = three.DataTexture(
        _grain(),
        wrapS="RepeatWrapping",
        wrapT="RepeatWrapping",
        magFilter="LinearFilter",
        minFilter="LinearFilter",
    )
    painted = {"vertexColors": "VertexColors"}
    waxed = {"map": grain, "specular": "#141414", "shininess": 12, "shadowSide": "FrontSide"}
    clear = {**painted, "transparent": True, "depthWrite": False}
    board = three.Mesh(
        three.BoxBufferGeometry(3.9, 3.9, _THICKNESS),
        three.MeshPhongMaterial(color=BOARD, **waxed),
        position=(1.5, 1.5, -0.04 - _THICKNESS / 2),
        castShadow=True,
        receiveShadow=True,
    )
    layers = [
        _layer("wood", three.MeshPhongMaterial(**waxed, **painted), castShadow=True, receiveShadow=True),
        _layer("glass", three.MeshLambertMaterial(opacity=0.72, **clear), renderOrder=1),
        _layer("xray", three.MeshBasicMaterial(opacity=0.5, depthTest=False, **clear), renderOrder=2),
        _layer("marks", three.MeshLambertMaterial(depthTest=False, **clear), renderOrder=3),
    ]
    floor = three.Mesh(
        three.PlaneBufferGeometry(40, 40),
        three.MeshLambertMaterial(opacity=0.16, transparent=True, depthWrite=False),
        name="floor",
        position=(1.5, 1.5, -0.04 - _THICKNESS),
        receiveShadow=True,
    )
    shadow = three.DirectionalLightShadow(
        camera=three.OrthographicCamera(near=1, far=400), bias=-0.0002, mapSize=(1024, 1024)
    )
    target = three.Object3D()
    sun = three.DirectionalLight("#fff6e8", 0.42, name="sun", castShadow=True, target=target, shadow=shadow)
    sky = three.HemisphereLight("#ffffff", "#c6bdb2", 0.76, position=(0, 0, 1))
    table = three.Group(name="table", children=[board, floor, *layers])
    renderer = three.Renderer(
        three.Scene(children=[table, sky, sun, target], background=None),
        three.PerspectiveCamera(up=(0, 0, 1)),
        antialias=True,
        alpha=True,
        clearOpacity=0,
        _pause_autorender=True,
    )
    renderer.shadowMap.enabled, renderer.shadowMap.type = True, "PCFSoftShadowMap"
    return renderer


def close_all(root: Widget) -> None:
    """Close a widget and all that it refers to: ipywidgets would keep them for ever."""
    seen: dict[int, Widget] = {}
    waiting: list[Any] = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple):
            waiting += value
        elif isinstance(value, Widget) and id(value) not in seen:
            seen[id(value)] = value
            waiting += [getattr(value, key) for key in value.keys]
    for widget in seen.values():
        widget.close()
