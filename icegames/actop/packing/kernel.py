"""The depth-first search over fronts. It stops after a slice of work, and the next call carries on."""

from icegames._jit import kernel
from icegames.actop.packing.box import SQUARES, STOREY, on_every_storey
from icegames.actop.packing.front import WORD_STOREYS, Array

# The columns of the stack, which has a row for each piece placed.
FILLED, BASE, STOCK, SLOT, KIND, NEXT, FOUND = range(7)
# The columns of the table. It holds whole keys, so two positions that share a slot are never confused.
KEY_FILLED, KEY_STOCK, COMPLETIONS = range(3)

FINISHED, OVERFLOWED = -1, -2
MOST_TOWERS = 1 << 61

HAS_EAST = on_every_storey(0b011_011_011, WORD_STOREYS)
HAS_NORTH = on_every_storey(0b000_111_111, WORD_STOREYS)
LOW_STOREYS = on_every_storey(STOREY, 4)
HALF_WORD, SCATTER = (1 << 31) - 1, 1_327_217_885


@kernel
def explore(
    stack: Array,
    depth: int,
    left: Array,
    labels: Array,
    walls: Array,
    candidates: tuple[Array, Array, Array],
    kinds: tuple[Array, Array, Array, Array],
    table: Array,
    towers: Array,
    most_nodes: int,
) -> tuple[int, int, int]:
    """Fill `towers` with towers or, if it has no rows, count them. Returns the depth, nodes and rows written.

    The candidates for a lowest storey `pattern` and a `kind` run from `starts[pattern, kind]` up to the next
    kind's. `left` says how many of each kind remain, and `labels` which piece fills each cell. The table
    spares a count every position that it holds, and a listing only the dead ends.
    """
    starts, masks, cubes = candidates
    sizes, highest, units, numbers = kinds
    must_be_joined = LOW_STOREYS if sizes[-1] > 1 else 0
    listing, nodes, written = len(towers) > 0, 0, 0
    while nodes < most_nodes and not (listing and written == len(towers)):
        filled, base, stock = stack[depth, FILLED], stack[depth, BASE], stack[depth, STOCK]
        kind, candidate = stack[depth, KIND], stack[depth, NEXT]
        blocked = filled | walls[base]
        pattern = blocked & STOREY
        while kind < len(left):
            if left[kind] and base > highest[kind]:  # Too little height remains for this piece.
                kind = len(left)
                break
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
            found, slot = stack[depth, FOUND], stack[depth, SLOT]
            table[slot, KEY_FILLED], table[slot, KEY_STOCK], table[slot, COMPLETIONS] = filled, stock, found
            depth -= 1
            left[stack[depth, KIND]] += 1
        else:
            nodes += 1
            stack[depth, KIND], stack[depth, NEXT] = kind, candidate + 1
            # An empty cell with no empty neighbour is a dead end, unless the set has a single cube.
            empty = ~(blocked | masks[candidate])
            east, north = empty & empty >> 1 & HAS_EAST, empty & empty >> 3 & HAS_NORTH
            up = empty & empty >> SQUARES & LOW_STOREYS
            if empty & ~(east | east << 1 | north | north << 3 | up | up << SQUARES) & must_be_joined:
                continue
            for cube in range(sizes[kind] if listing else 0):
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
                mixed = ((stock ^ stock >> 31) & HALF_WORD) * SCATTER ^ filled
                slot = (((mixed ^ mixed >> 31) & HALF_WORD) * SCATTER & HALF_WORD) * len(table) >> 31
                found = table[slot, COMPLETIONS]
                known = table[slot, KEY_FILLED] == filled and table[slot, KEY_STOCK] == stock
                if not known or (listing and found > 0):
                    left[kind] -= 1
                    depth += 1
                    stack[depth, FILLED], stack[depth, BASE], stack[depth, STOCK] = filled, base, stock
                    stack[depth, SLOT] = slot
                    stack[depth, KIND] = stack[depth, NEXT] = stack[depth, FOUND] = 0
                    continue
        stack[depth, FOUND] += found
        if stack[depth, FOUND] > MOST_TOWERS:
            return OVERFLOWED, nodes, written
    return depth, nodes, written
