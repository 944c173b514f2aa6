"""Slide blocks over a table's edge by exact fractions, and see whether they stand."""

import math
from fractions import Fraction
from typing import Any

from icegames.actop.overhang import Stack
from icegames.actop.stability import Verdict
from icegames.draw.actop.overhang import block_colour, stack_svg
from icegames.errors import SettingError, bad_message, flag, whole_number
from icegames.locale import format_number, tr
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.memo import MemoScreen
from icegames.widgets.core.screen import State
from icegames.widgets.core.widget import Widget

MAX_BLOCKS = 6
NOTCHES = (12, 24, 120)
"""How many notches make a block's length. The finest holds the harmonic stack of `MAX_BLOCKS` blocks."""
_LEFTMOST, _RIGHTMOST = Fraction(-1, 2), Fraction(3, 2)
"""Where a block's right end may go and stay in the picture."""
_TONES = {Verdict.STANDS: "good", Verdict.KNIFE_EDGE: "end", Verdict.FALLS: "bad"}


class OverhangScreen(MemoScreen):
    browser_script = "overhang/builder.js"
    browser_styles = ("overhang/overhang.css",)
    _areas = ("overhang",)
    _memo_kind = "overhang-1"

    def __init__(self, blocks: int = 4, *, centres: bool = True, language: str | None = None) -> None:
        blocks = whole_number("blocks", blocks, 1, MAX_BLOCKS)
        self._centres, self._notches = flag("centres", centres), NOTCHES[1]
        self._records: dict[int, Fraction] = {}
        super().__init__(language=language)
        with self._updating():
            self._do_start(blocks)

    @property
    def stack(self) -> Stack:
        """The blocks as they are now: see its `steps`, `overhang` and `verdict`."""
        return self._stack

    def slide(self, block: int, step: Fraction | int | str) -> None:
        """Make a block stick out by `step`, such as "1/4", past what it rests on. It carries those above."""
        with self._updating():
            self._show(_in_the_picture(self._stack.with_step(self._index(block), step)))

    def _index(self, block: int) -> int:
        return whole_number("block", block, 1, len(self._stack.steps)) - 1

    def _show(self, stack: Stack) -> None:
        self._stack, count = stack, len(stack.steps)
        if stack.verdict is Verdict.STANDS:
            self._records[count] = max(stack.overhang, self._records.get(count, Fraction(0)))

    def _range(self, index: int) -> tuple[int, int]:
        """The first and the last notch at which a block keeps its contact, and all stay in the picture."""
        step, carried = self._stack.steps[index], self._stack.ends[: index + 1]
        low = math.ceil((step + _LEFTMOST - min(carried)) * self._notches)
        high = math.floor((step + _RIGHTMOST - max(carried)) * self._notches)
        return max(low, 1 - self._notches), min(high, self._notches - 1)

    @anytime_command
    def _do_start(self, blocks: int) -> None:
        harmonic = Stack.harmonic(whole_number("blocks", blocks, 1, MAX_BLOCKS))
        needed = math.lcm(*(step.denominator for step in harmonic.steps))
        self._notches = next(n for n in NOTCHES if n >= self._notches and n % needed == 0)
        self._show(Stack([0] * blocks))

    @anytime_command
    def _do_slide(self, block: int, notch: int) -> None:
        low, high = self._range(self._index(block))
        if low <= high:
            self.slide(block, Fraction(min(max(notch, low), high), self._notches))

    @anytime_command
    def _do_nudge(self, block: int, forward: bool) -> None:
        place = self._stack.steps[self._index(block)] * self._notches
        notch = math.floor(place) + 1 if forward else math.ceil(place) - 1
        low, high = self._range(self._index(block))
        if low <= notch <= high:
            self._do_slide(block, notch)

    @anytime_command
    def _do_notches(self, notches: int) -> None:
        if notches not in NOTCHES:
            raise bad_message()
        self._notches = notches

    @anytime_command
    def _do_centres(self, shown: bool) -> None:
        self._centres = shown

    def _memo(self) -> State:
        return {
            "steps": list(map(str, self._stack.steps)),
            "notches": self._notches,
            "records": [[count, *best.as_integer_ratio()] for count, best in self._records.items()],
        }

    def _recall(self, memo: State) -> None:
        whole_number("blocks", len(memo["steps"]), 1, MAX_BLOCKS)
        stack = _in_the_picture(Stack(memo["steps"]))
        records = dict(_checked_record(*record) for record in memo["records"])
        self._do_notches(whole_number("notches", memo["notches"], 1, NOTCHES[-1]))
        self._records = records
        self._show(stack)

    @property
    def _is_at_the_limit(self) -> bool:
        stack = self._stack
        return stack.verdict is Verdict.KNIFE_EDGE and stack.overhang == _limit(len(stack.steps))

    def _weakest(self) -> int:
        """The highest joint that has the stack's own verdict."""
        return [joint.verdict for joint in self._stack.joints].index(self._stack.verdict)

    def _status(self) -> str:
        stack, count = self._stack, self._weakest() + 1
        if stack.verdict is Verdict.FALLS:
            return tr("overhang.falls", count=count)
        if stack.verdict is Verdict.STANDS:
            return tr("overhang.stands", overhang=stack.overhang)
        if self._is_at_the_limit:
            return tr("overhang.limit", overhang=stack.overhang, count=len(stack.steps))
        return tr("overhang.knife_edge", overhang=stack.overhang, count=count)

    def _block_state(self, index: int) -> State:
        stack = self._stack
        joint, step = stack.joints[index], stack.steps[index]
        low, high = self._range(index)
        return {
            "number": index + 1,
            "colour": block_colour(index),
            "end": float(stack.ends[index]),
            "step": _signed(step),
            "notch": float(step * self._notches),
            "low": low,
            "high": high,
            "contact": [float(joint.left), float(joint.right)],
            "centre": float(joint.centre),
            "room": _signed(joint.room),
            "verdict": str(joint.verdict),
        }

    def _state(self) -> State:
        stack = self._stack
        return {
            "blocks": [self._block_state(index) for index in range(len(stack.steps))],
            "tipping": self._weakest() + 1 if stack.verdict is Verdict.FALLS else 0,
            "overhang": _both_ways(stack.overhang),
            "reach": float(stack.overhang),
            "record": str(self._records.get(len(stack.steps), 0)),
            "notches": self._notches,
            "notchChoices": list(NOTCHES),
            "maxBlocks": MAX_BLOCKS,
            "centres": self._centres,
            "status": self._status(),
            "atLimit": self._is_at_the_limit,
            "tone": _TONES[stack.verdict],
        }

    def _still(self) -> dict[str, Any]:
        return {"image/svg+xml": stack_svg(self._stack)}


class OverhangBuilder(OverhangScreen, Widget):
    """From 1 to 6 equal `blocks`, numbered from the top. `centres` shows the centres of mass at first."""


def _in_the_picture(stack: Stack) -> Stack:
    if min(stack.ends) < _LEFTMOST or max(stack.ends) > _RIGHTMOST:
        raise SettingError("overhang.out_of_picture", low=_LEFTMOST, high=_RIGHTMOST)
    return stack


def _limit(blocks: int) -> Fraction:
    return Stack.harmonic(blocks).overhang


def _checked_record(blocks: int, numerator: int, denominator: int) -> tuple[int, Fraction]:
    """A stack that stands is short of the limit."""
    blocks = whole_number("blocks", blocks, 1, MAX_BLOCKS)
    if not denominator or not 0 <= (best := Fraction(numerator, denominator)) < _limit(blocks):
        raise bad_message()
    return blocks, best


def _signed(length: Fraction) -> str:
    return str(length).replace("-", "\N{MINUS SIGN}")


def _both_ways(length: Fraction) -> str:
    """As a fraction, and as a decimal too unless it is whole."""
    decimals = next((count for count in range(4) if (length * 10**count).denominator == 1), None)
    if decimals == 0:
        return str(length)
    return f"{length} {'=' if decimals else '≈'} {format_number(float(length), decimals or 3)}"
