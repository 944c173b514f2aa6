"""Questions about one tower: is it another one turned, and can it be built from above?"""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from icegames.actop.packing.box import SQUARES, box_rotations, cells_of, first_bit, mask_of, turned
from icegames.actop.polycube import Cells, shape_of
from icegames.actop.tower import Piece, Tower, checked_tower
from icegames.errors import SettingError, excerpt


def sound_tower(tower: object) -> Tower:
    """The tower, once its pieces are known to be whole and not to overlap."""
    tower = checked_tower(tower)
    return Tower.from_cells(tower.pieces, tower.stones)


def masks_in_box(tower: Tower, height: int) -> list[int]:
    """The mask of each piece, or an error if the tower has a stone or leaves the box."""
    if tower.stones:
        raise SettingError("packing.stones")
    for (x, y, z), index in tower.owners.items():
        if not (0 <= x < 3 and 0 <= y < 3 and z < height):
            name = excerpt(tower.pieces[index].name)
            raise SettingError("packing.outside", name=name, cell=(x, y, z), height=height)
    return [mask_of(piece.cells) for piece in tower.pieces]


def canonical_tower(tower: Tower) -> Tower:
    """The one tower that stands for a perfect tower and its rotations, whatever the order of the pieces."""
    tower = sound_tower(tower)
    if not tower.pieces or len(tower.owners) != SQUARES * tower.height:
        raise SettingError("packing.not_perfect")
    masks = masks_in_box(tower, tower.height)
    images = ([turned(mask, rotation) for mask in masks] for rotation in box_rotations(tower.height))
    least = min(sorted(image, key=first_bit) for image in images)
    # Twins are interchangeable even under different names, so names are dealt out in a fixed order.
    names: dict[Cells, list[str]] = {}
    for piece in sorted(tower.pieces, reverse=True):
        names.setdefault(shape_of(piece.cells), []).append(piece.name)
    return Tower(tuple(Piece(names[shape_of(cells)].pop(), cells) for cells in map(cells_of, least)))


def drop_order(tower: Tower) -> tuple[int, ...] | None:
    """The pieces' indices in an order in which straight drops build the tower, or None if there is none.

    A piece must come after every piece that it has under it, and must rest on one or on the table.

    >>> upper, lower = [(0, 0, 1), (1, 0, 1)], [(0, 0, 0), (1, 0, 0)]
    >>> actop.drop_order(actop.Tower.from_cells([upper, lower]))
    (1, 0)
    """
    tower = sound_tower(tower)
    owners = tower.owners
    for index, piece in enumerate(tower.pieces):
        if not any(z == 0 or owners.get((x, y, z - 1), index) != index for x, y, z in piece.cells):
            return None
    under: dict[int, set[int]] = {index: set() for index in range(len(tower.pieces))}
    for lower, upper in pairwise(sorted(owners)):
        if lower[:2] == upper[:2] and owners[lower] != owners[upper]:
            under[owners[upper]].add(owners[lower])
    try:
        return tuple(TopologicalSorter(under).static_order())
    except CycleError:
        return None
