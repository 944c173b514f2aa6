"""The leaning model on a large tower: look near the place where balance fails, before asking the whole.

Two smaller programs can each settle it. If the tower falls even with its far pieces glued together, it falls.
If it is held even with no leaning among its far pieces, it is held.
"""

from collections.abc import Iterator, Sequence

from icegames.actop.statics.equilibrium import Equilibrium, Proof
from icegames.actop.statics.exact import Mixture, Separator
from icegames.actop.statics.geometry import Patch
from icegames.actop.statics.proofs import Motion
from icegames.actop.tower import Piece, Tower

SMALL_TOWER = 30
"""Up to this many pieces, the whole program is as quick."""


def settle_leaning(
    tower: Tower, inset: int, balance: Equilibrium, fall: Separator | Motion
) -> tuple[Equilibrium, Proof]:
    """The leaning model's equations and proof, for a tower that the balance model lets `fall`."""
    whole = Equilibrium(tower, inset, friction=True, sides=True)
    if len(tower.pieces) > SMALL_TOWER:
        touching = _touching(whole.patches, len(tower.pieces))
        for near in _surroundings(_seam(whole.patches, balance.motions(fall)), touching):
            glued = _Glued(tower, inset, _groups(near, touching))
            if not isinstance(proof := glued.settle(), Mixture):
                return glued, proof
            sparing = Equilibrium(tower, inset, friction=True, sides=True, leaning=near)
            if forces := sparing.likely_hold():
                return sparing, forces
    return whole, whole.settle()


class _Glued(Equilibrium):
    """Each group of pieces is one body. Its motions name the pieces of the real tower."""

    def __init__(self, tower: Tower, inset: int, groups: list[list[int]]) -> None:
        cubes = ([cell for index in group for cell in tower.pieces[index].cells] for group in groups)
        bodies = tuple(Piece("", cells) for cells in cubes)
        super().__init__(Tower(bodies, tower.stones), inset, friction=True, sides=True)
        self._groups = groups

    def motions(self, proof: Separator | Motion) -> tuple[Motion, ...]:
        return tuple(
            motion._replace(pieces=tuple(sorted(i for body in motion.pieces for i in self._groups[body])))
            for motion in super().motions(proof)
        )


def _touching(patches: Sequence[Patch], count: int) -> list[set[int]]:
    touching: list[set[int]] = [set() for _ in range(count)]
    for by, on, _, _ in patches:
        if by is not None:
            touching[by].add(on)
            touching[on].add(by)
    return touching


def _seam(patches: Sequence[Patch], motions: Sequence[Motion]) -> set[int]:
    """The pieces that part from a neighbour, or from the table."""
    way: dict[int | None, int] = {piece: n for n, motion in enumerate(motions) for piece in motion.pieces}
    parting = (patch for patch in patches if way.get(patch.by) != way.get(patch.on))
    return {piece for patch in parting for piece in (patch.by, patch.on) if piece is not None}


def _surroundings(near: set[int], touching: list[set[int]]) -> Iterator[set[int]]:
    """Sets that at least double, up to a third of the tower: all of them cost less than the whole."""
    tried = 0
    while 3 * len(near) <= len(touching):
        wider = near.union(*(touching[piece] for piece in near))
        if len(near) >= 2 * tried or wider == near:
            tried = len(near)
            yield near
        if wider == near:
            return
        near = wider


def _groups(near: set[int], touching: list[set[int]]) -> list[list[int]]:
    """Each near piece alone, and the others together as far as they touch."""
    groups, far = [[piece] for piece in near], set(range(len(touching))) - near
    while far:
        group = [far.pop()]
        for piece in group:
            group += touching[piece] & far
            far -= touching[piece]
        groups.append(group)
    return sorted(groups, key=min)
