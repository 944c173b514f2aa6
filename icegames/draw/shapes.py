"""The colours and the plain shapes that SVG and matplotlib pictures share."""

from typing import NamedTuple

FRAME, INK = "#fbfdfe", "#33475b"

Point = tuple[float, float]


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str
    edge: str | None = None
