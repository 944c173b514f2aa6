"""The falls that a child can see: a piece in mid-air, or a group whose centre of mass is past an edge."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from icegames.actop.polycube import Cell
from icegames.actop.statics.geometry import FINE, UNIT, Flat, Mass, Patch, convex_hull, leftness, total_mass
from icegames.actop.statics.proofs import ZERO, Motion, point


def unsupported(patches: Iterable[Patch], count: int, gone: Collection[int] = ()) -> tuple[int, ...]:
    """The pieces with no chain of resting faces down to the table, once those in `gone` are taken away."""
    held = _carried(_resting_on(patch for patch in patches if patch.on not in gone), None)
    return tuple(index for index in range(count) if index not in held)


def free_fall(pieces: tuple[int, ...]) -> Motion:
    return Motion(pieces, ZERO, ZERO, point(0, 0, -1))


def _resting_on(patches: Iterable[Patch]) -> dict[int | None, list[int]]:
    above: dict[int | None, list[int]] = {}
    for by, on, axis, _ in patches:
        if axis == 2:
            above.setdefault(by, []).append(on)
    return above


def _carried(above: dict[int | None, list[int]], base: int | None) -> set[int | None]:
    """The base, what rests on it, what rests on that, and so on."""
    group, waiting = {base}, [base]
    while waiting:
        for piece in above.get(waiting.pop(), ()):
            if piece not in group:
                group.add(piece)
                waiting.append(piece)
    return group


def tipping_group(patches: Sequence[Patch], masses: Sequence[Mass], bases: Iterable[int]) -> Motion | None:
    """The first base that tips, together with all it carries, over the edge of what they rest on."""
    above = _resting_on(patches)
    for base in bases:
        group = _carried(above, base)
        feet = [c for patch in patches if patch.on in group and patch.by not in group for c in patch.corners]
        pieces = tuple(index for index in range(len(masses)) if index in group)
        mass = total_mass(masses[index] for index in pieces)
        # In these units the centre of mass is a whole number too.
        zoom = mass.weight * FINE
        outline = convex_hull((x * zoom, y * zoom) for x, y, _ in feet)
        centre = mass.x * UNIT, mass.y * UNIT
        edges = zip(outline, [*outline[1:], outline[0]], strict=True)
        if crossed := [(start, end) for start, end in edges if leftness(start, end, centre) < 0]:
            _, x, y = min(_nearest(start, end, centre) for start, end in crossed)
            return _turn(pieces, mass, x / zoom, y / zoom, feet)
    return None


def _nearest(start: Flat, end: Flat, to: Flat) -> tuple[Fraction, Fraction, Fraction]:
    """The squared distance to a segment, and the point of it that is nearest."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = dx * dx + dy * dy
    along = Fraction(min(length, max(0, (to[0] - start[0]) * dx + (to[1] - start[1]) * dy)), length)
    x, y = start[0] + along * dx, start[1] + along * dy
    return (x - to[0]) ** 2 + (y - to[1]) ** 2, x, y


def _turn(pieces: tuple[int, ...], mass: Mass, x: Fraction, y: Fraction, feet: Sequence[Cell]) -> Motion:
    """The turn towards the centre of mass about (x, y), at the height of the feet that stay down."""
    dx, dy = mass.centre[0] - x / UNIT, mass.centre[1] - y / UNIT
    longest = max(abs(dx), abs(dy))
    dx, dy = dx / longest, dy / longest
    a, b = dx.numerator * dy.denominator, dy.numerator * dx.denominator
    _, _, z = max(feet, key=lambda foot: (foot[0] * a + foot[1] * b, foot[2]))
    return Motion(pieces, (x / UNIT, y / UNIT, Fraction(z, UNIT)), (-dy, dx, Fraction(0)))
