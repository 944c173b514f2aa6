"""Still pictures of blocks at a table's edge, and of a plank on two posts."""

from fractions import Fraction
from html import escape

from icegames.actop.overhang import Stack
from icegames.draw.actop.colours import BOARD
from icegames.locale import tr

_LENGTH, _HEIGHT, _MARGIN = 168, 30, 14
_INK, _MEASURE = "#33261a", "#0b57b0"
_COLOURS = ("#f4c542", "#f0953a", "#ee8fb2", "#b79ae0", "#6fb4e6", "#7cc68a")


def block_colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _rectangle(left: float, top: float, width: float, height: float, fill: str) -> str:
    place = f'x="{left:.1f}" y="{top}" width="{width:.1f}" height="{height}"'
    return f'<rect {place} rx="2" fill="{fill}" stroke="{_INK}"/>'


def _text(x: float, y: float, text: object, colour: str = _INK) -> str:
    return f'<text x="{x:.1f}" y="{y}" fill="{colour}">{text}</text>'


def _line(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{_MEASURE}" stroke-width="2"/>'


def _svg(width: int, height: int, title: str, parts: list[str]) -> str:
    size = f'width="{width}" height="{height}"'
    font = 'font-family="sans-serif" font-size="15" text-anchor="middle"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} viewBox="0 0 {width} {height}" {font}>'
        f'<title>{escape(title)}</title><rect {size} rx="8" fill="#f3f7fa"/>{"".join(parts)}</svg>'
    )


def stack_svg(stack: Stack) -> str:
    """Each block bears its number. Under it is the length by which it sticks out, if it does."""
    edge = _MARGIN + float(Fraction(5, 4) - min(Fraction(0), *stack.ends)) * _LENGTH
    floor = _MARGIN + len(stack.steps) * _HEIGHT
    blocks = [
        _rectangle(edge - 70, floor + 6, 18, 48, BOARD),
        _rectangle(_MARGIN, floor, edge - _MARGIN, 14, BOARD),
        f'<path d="M{edge:.1f} {floor}v38" stroke="{_INK}" stroke-dasharray="3 3"/>',
        _text(edge, floor + 54, "x = 0"),
    ]
    measures = []
    for index, (end, step) in enumerate(zip(stack.ends, stack.steps, strict=True)):
        right, bottom = edge + float(end) * _LENGTH, _MARGIN + (index + 1) * _HEIGHT
        blocks.append(_rectangle(right - _LENGTH, bottom - _HEIGHT, _LENGTH, _HEIGHT, block_colour(index)))
        blocks.append(_text(right - _LENGTH + 14, bottom - 10, index + 1))
        if step:
            span = float(step) * _LENGTH
            measures.append(_line(f"M{right:.1f} {bottom + 2}v8m0 -4h{-span:.1f}"))
            measures.append(_text(right - span + max(span / 2, 18), bottom + 24, step, _MEASURE))
    width = round(edge + float(stack.overhang) * _LENGTH + 50)
    return _svg(width, floor + 54 + _MARGIN, tr("overhang.picture"), blocks + measures)
