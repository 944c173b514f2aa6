"""The depth-first search over fronts. It stops after a slice of work, and the next call carries on."""

from icegames._jit import kernel
from icegames.actop.packing.box import SQUARES, STOREY
from icegames.actop.packing.front import Array

# The columns of the stack, which has a row for each piece placed.
FILLED, BASE, STOCK, KIND, NEXT, FOUND = range(6)
# The columns of the table. It holds whole keys, so two positions that share a slot are never confused.
KEY_FILLED, KEY_STOCK, KEY_FOUND = range(3)

FINISHED, OVERFLOWED = -1, -2
MOST_TOWERS = 1 << 61


@kernel
def explore(
    stack: Array,
    depth: int,
    left: Array,
    labels: Array,
    walls: Array,
    candidates: tuple[Array, Array, Array],
    kinds: tuple[Array, Array, Array],
    table: Array,
    towers: Array,
    most_nodes: int,
) -> tuple[int, int, int]:
    """Fill `towers` with towers or, if it has no rows, count them. Returns the depth, nodes, and rows written.

    The candidates for a lowest storey `pattern` and a `kind` are those from `starts[pattern, kind]` up to
    the next kind's. `labels` says which piece fills each cell, and `left` how many of each kind remain.
    """
    starts, masks, cubes = candidates
    sizes, units, numbers = kinds
    listing, nodes, written = len(towers) > 0, 0, 0
    while nodes < most_nodes and not (listing and written == len(towers)):
        filled, base, stock = stack[depth, FILLED], stack[depth, BASE], stack[depth, STOCK]
        kind, candidate = stack[depth, KIND], stack[depth, NEXT]
        blocked = filled | walls[base]
        pattern = blocked & STOREY
        while kind < len(left):
            if left[kind]:
                candidate, end = max(candidate, starts[pattern, kind]), starts[pattern, kind + 1]
                while candidate < end and masks[candidate] & blocked:
                    candidate += 1
                if candidate < end:
                    break
            kind += 1

        if kind == len(left):  # Nothing more fits: remember the count, and take back the last piece.
            if depth == 0:
                return FINISHED, nodes, written
            found = stack[depth, FOUND]
            slot = (filled ^ stock % len(table) * 1_000_003) % len(table)
            table[slot, KEY_FILLED], table[slot, KEY_STOCK], table[slot, KEY_FOUND] = filled, stock, found
            depth -= 1
            left[stack[depth, KIND]] += 1
        else:
            nodes += 1
            stack[depth, KIND], stack[depth, NEXT] = kind, candidate + 1
            if listing:
                for cube in range(sizes[kind]):
                    labels[SQUARES * base + cubes[candidate, cube]] = numbers[kind, left[kind]]
            filled, stock = filled | masks[candidate], stock - units[kind]
            if stock == 0:
                found = 1
                if listing:
                    for cell in range(len(labels)):
                        towers[written, cell] = labels[cell]
                    written += 1
            else:
                while (filled | walls[base]) & STOREY == STOREY:
                    filled, base = filled >> SQUARES, base + 1
                # The stock gives the volume filled, and so the base: the key needs no more.
                slot = (filled ^ stock % len(table) * 1_000_003) % len(table)
                found = table[slot, KEY_FOUND]
                known = table[slot, KEY_FILLED] == filled and table[slot, KEY_STOCK] == stock
                if not known or (listing and found > 0):
                    left[kind] -= 1
                    depth += 1
                    stack[depth, FILLED], stack[depth, BASE], stack[depth, STOCK] = filled, base, stock
                    stack[depth, KIND] = stack[depth, NEXT] = stack[depth, FOUND] = 0
                    continue
        stack[depth, FOUND] += found
        if stack[depth, FOUND] > MOST_TOWERS:
            return OVERFLOWED, nodes, written
    return depth, nodes, written
