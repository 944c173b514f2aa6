"""The picture of a plank on two posts."""

from typing import NamedTuple

_WIDTH, _HEIGHT = 360, 128
_INK, _MEASURE = "#33261a", "#0b57b0"


class Plank(NamedTuple):
    """A plank on posts at x = 0 and x = `span`, with its weight at x = `centre`."""

    weight: int
    centre: int
    span: int

    def _repr_svg_(self) -> str:
        reach = max(self.centre, self.span - self.centre) + 0.3
        unit, middle = 160 / reach, _WIDTH // 2
        left, right = (middle + (x - self.centre) * unit for x in (0, self.span))
        marks = ((left, 0), (middle, self.centre), (right, self.span))
        size, arrow = f'width="{_WIDTH}" height="{_HEIGHT}"', f"M{middle} 34v52m-6 -10l6 10l6 -10"
        parts = [
            f'<rect {size} rx="8" fill="#f3f7fa"/>',
            f'<rect x="20" y="24" width="320" height="20" rx="2" fill="#f4c542" stroke="{_INK}"/>',
            *(f'<path d="M{x:.1f} 44l-12 50h24z" fill="#c99a62" stroke="{_INK}"/>' for x in (left, right)),
            f'<path d="{arrow}" fill="none" stroke="{_MEASURE}" stroke-width="2"/>',
            f'<text x="{middle + 20}" y="74" fill="{_MEASURE}">{self.weight}</text>',
            *(f'<text x="{place:.1f}" y="114" fill="{_INK}">x = {x}</text>' for place, x in marks),
        ]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'font-family="sans-serif" font-size="15" text-anchor="middle">{"".join(parts)}</svg>'
        )
