"""A still picture of blocks at a table's edge."""

from fractions import Fraction
from html import escape

from icegames.actop.overhang import Stack
from icegames.draw.tower_colours import BOARD
from icegames.locale import tr

_LENGTH, _HEIGHT, _MARGIN, _TABLE = 168, 30, 14, 44
_INK = "#33261a"
_COLOURS = ("#f4c542", "#f0953a", "#ee8fb2", "#b79ae0", "#6fb4e6", "#7cc68a")


def block_colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _rectangle(left: float, top: float, width: float, height: float, fill: str) -> str:
    place = f'x="{left:.1f}" y="{top}" width="{width:.1f}" height="{height}"'
    return f'<rect {place} rx="2" fill="{fill}" stroke="{_INK}"/>'


def stack_svg(stack: Stack) -> str:
    """Each block bears its number, and beside it is the length by which it sticks out."""
    edge = _MARGIN + float(Fraction(5, 4) - min(0, *stack.ends)) * _LENGTH
    floor = _MARGIN + len(stack.steps) * _HEIGHT
    width, height = round(edge + float(stack.overhang) * _LENGTH + 70), floor + _TABLE + _MARGIN
    parts = [
        f"<title>{escape(tr('overhang.picture'))}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#f3f7fa"/>',
        _rectangle(_MARGIN, floor, edge - _MARGIN, _TABLE, BOARD),
    ]
    for index, (end, step) in enumerate(zip(stack.ends, stack.steps, strict=True)):
        right, top = edge + float(end) * _LENGTH, _MARGIN + index * _HEIGHT
        parts.append(_rectangle(right - _LENGTH, top, _LENGTH, _HEIGHT, block_colour(index)))
        parts.append(f'<text x="{right - _LENGTH + 8:.1f}" y="{top + 20}">{index + 1}</text>')
        parts.append(f'<text x="{right + 6:.1f}" y="{top + 20}">{step}</text>')
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = f'font-family="sans-serif" font-size="15" fill="{_INK}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {font}>{"".join(parts)}</svg>'
