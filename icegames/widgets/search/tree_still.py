"""The picture of tree_picture.py as a still SVG. It has its own background, so it reads on any theme."""

from html import escape

from icegames.draw.shapes import FRAME, INK
from icegames.widgets.core.widget import State

_FILLS = {"win": ("#0b66a8", "#fff"), "loss": ("#ffe0bd", "#6b3000")}
_WIDEST = 900


def tree_svg(picture: State, title: str) -> str:
    nodes, width, height = picture["nodes"], picture["width"], picture["height"]
    edges = "".join(_edge(nodes[node["parent"]], node) for node in nodes[1:])
    scale = min(1, _WIDEST / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle" fill="{INK}"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height}" rx="8" fill="{FRAME}"/>'
        f'<path d="{edges}" stroke="#8796a5"/>{"".join(map(_node, nodes))}</svg>'
    )


def _edge(parent: State, node: State) -> str:
    top = parent["y"] + (28 if parent["note"] or parent["folded"] else 11)
    return f"M{parent['x']} {top}L{node['x']} {node['y'] - 28}"


def _node(node: State) -> str:
    fill, ink = _FILLS.get(node["verdict"], ("#fff", INK))
    faded = ' opacity=".4"' if node["look"] in ("waiting", "cut") else ""
    corner = 2 if node["player"] == 1 else 11
    under = f"▾{node['folded']}" if node["folded"] else node["note"]
    texts = (
        ('y="-15"', node["move"]),
        (f'y="4" fill="{ink}" font-size="{min(12, 21 // max(1, len(node["symbol"])) + 1)}"', node["symbol"]),
        ('y="24"', under),
    )
    return (
        f'<g transform="translate({node["x"]} {node["y"]})"{faded}>'
        f'<rect x="-11" y="-11" width="22" height="22" rx="{corner}" fill="{fill}" stroke="{INK}"/>'
        + "".join(f"<text {place}>{escape(text)}</text>" for place, text in texts if text)
        + "</g>"
    )
