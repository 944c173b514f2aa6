"""Equal blocks stacked at a table's edge, one to a storey, in exact fractions of a block's length.

The table ends at x = 0 and lies to the left. Blocks are listed from the top down.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from icegames.actop.stability import Verdict
from icegames.errors import SettingError, excerpt, listed, whole_number
from icegames.search.view import view_of

MAX_BLOCKS = 1000
HALF = Fraction(1, 2)
_FRACTION = re.compile(r"[-+]?[0-9]{1,30}(/0*[1-9][0-9]{0,29})?")


class Joint(NamedTuple):
    """Where a block rests: the contact runs from `left` to `right`, and carries all the blocks above it."""

    left: Fraction
    right: Fraction
    centre: Fraction
    """The centre of mass of the blocks that it carries."""

    @property
    def room(self) -> Fraction:
        """How far the centre is from the nearer end of the contact; negative if it is outside."""
        return min(self.centre - self.left, self.right - self.centre)

    @property
    def verdict(self) -> Verdict:
        return Verdict.STANDS if self.room > 0 else Verdict.FALLS if self.room < 0 else Verdict.KNIFE_EDGE


def read_step(value: Any) -> Fraction:
    """A Fraction or its text. A float is refused: 1/6 as a float would miss the knife edge."""
    exact = isinstance(value, Fraction) or type(value) is int
    if not (exact or (isinstance(value, str) and _FRACTION.fullmatch(value.strip()))):
        raise SettingError("overhang.not_a_fraction", value=excerpt(repr(value)))
    if abs(step := Fraction(value)) >= 1:
        raise SettingError("overhang.no_contact", step=excerpt(step))
    return step


@dataclass(frozen=True, init=False, repr=False)
class Stack:
    """`steps` tells how far each block sticks out past the one under it, or past the table for the last."""

    steps: tuple[Fraction, ...]

    def __init__(self, steps: Iterable[Fraction | int | str]) -> None:
        given = listed(steps, "steps")
        whole_number("blocks", len(given), 1, MAX_BLOCKS)
        object.__setattr__(self, "steps", tuple(map(read_step, given)))

    @classmethod
    def harmonic(cls, blocks: int) -> "Stack":
        """Every joint on a knife edge. With one block to a storey, nothing that balances reaches further."""
        return cls(HALF / count for count in range(1, whole_number("blocks", blocks, 1, MAX_BLOCKS) + 1))

    def __repr__(self) -> str:
        return f"Stack({[str(step) for step in self.steps]})"

    _view_ = "icegames.draw.actop.view:StackView"

    def _repr_svg_(self) -> str:
        return view_of(self).svg()

    @cached_property
    def ends(self) -> tuple[Fraction, ...]:
        """Each block's right end."""
        return tuple(accumulate(reversed(self.steps)))[::-1]

    @property
    def overhang(self) -> Fraction:
        return max(Fraction(0), *self.ends)

    @cached_property
    def joints(self) -> tuple[Joint, ...]:
        """The joint under each block."""
        ends = self.ends
        centres = (total / count - HALF for count, total in enumerate(accumulate(ends), 1))
        lefts = (*(max(pair) - 1 for pair in pairwise(ends)), ends[-1] - 1)
        rights = map(min, ends, (*ends[1:], Fraction(0)))
        return tuple(map(Joint, lefts, rights, centres))

    @property
    def verdict(self) -> Verdict:
        return min(self.joints, key=lambda joint: joint.room).verdict

    def with_step(self, index: int, step: Fraction | int | str) -> "Stack":
        """Slide one block, and with it all those above."""
        index = whole_number("index", index, 0, len(self.steps) - 1)
        return Stack(step if number == index else old for number, old in enumerate(self.steps))
