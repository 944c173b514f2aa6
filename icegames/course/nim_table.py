"""Nim against a perfect computer."""

from functools import reduce
from operator import xor
from typing import Any

from icegames.draw.shapes import FRAME, INK
from icegames.errors import SettingError, whole_number
from icegames.locale import tr
from icegames.search.nim import Nim, Take
from icegames.search.protocol import Player
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.widget import State, Widget

MOST_HEAPS, LARGEST_HEAP = 8, 20
_REPLY_PAUSE = 0.7


def perfect_take(position: Nim) -> Take:
    """A move to a nim-sum of 0. If there is none, one match, to leave the most room for a slip."""
    heaps = position.heaps
    total = reduce(xor, heaps)
    winning = (Take(heap, size - (size ^ total)) for heap, size in enumerate(heaps) if size ^ total < size)
    return next(winning, Take(heaps.index(max(heaps)), 1))


class NimTable(Widget):
    """Heaps of matches, one to a row. The learner moves first."""

    _esm = script("course/nim.js")
    _css = stylesheet("course/nim.css")

    def __init__(self, *heaps: int, language: str | None = None) -> None:
        if not 1 <= len(heaps) <= MOST_HEAPS:
            raise SettingError("lesson08.table_heaps", most=MOST_HEAPS)
        self._line = [Nim(*(whole_number("heap", size, 1, LARGEST_HEAP) for size in heaps))]
        super().__init__(language=language)
        self._refresh()

    @property
    def position(self) -> Nim:
        return self._line[-1]

    def take(self, heap: int, amount: int) -> None:
        """The learner's move. Heaps count from 0."""
        with self._updating():
            if self.position.to_move is Player.FIRST:
                self._play((heap, amount))
                if not (position := self.position).is_over:
                    self._think("reply", lambda: perfect_take(position), self._play, _REPLY_PAUSE)

    def _play(self, move: tuple[int, int]) -> None:
        self._line.append(self.position.play(move))
        self._moved_on()

    def _go_back(self, moves: int) -> None:
        self._cancel()
        del self._line[moves + 1 :]
        self._moved_on()

    @command
    def _do_take(self, heap: int, amount: int) -> None:
        self.take(heap, amount)

    @anytime_command
    def _do_undo(self) -> None:
        self._go_back(max(0, len(self._line) - 2) // 2 * 2)

    @anytime_command
    def _do_restart(self) -> None:
        self._go_back(0)

    def _status(self) -> str:
        position = self.position
        if position.is_over:
            return tr("lesson08.table_won" if position.winner is Player.FIRST else "lesson08.table_lost")
        if position.to_move is Player.SECOND:
            return tr("lesson08.table_thinking")
        if len(self._line) == 1:
            return tr("lesson08.table_start")
        taken = sum(self._line[-2].heaps) - sum(position.heaps)
        return tr("lesson08.table_replied", count=taken, heaps=", ".join(map(str, position.heaps)))

    def _state(self) -> State:
        position, before = self.position, self._line[-2:][0]
        heaps = [
            {
                "takes": [
                    tr("lesson08.table_take", count=size - left, heap=heap + 1) for left in range(size)
                ],
                "justTaken": before.heaps[heap] - size,
            }
            for heap, size in enumerate(position.heaps)
        ]
        return {
            "heaps": heaps,
            "longest": max(self._line[0].heaps),
            "playable": position.to_move is Player.FIRST,
            "started": len(self._line) > 1,
            "status": self._status(),
            "tone": {None: None, Player.FIRST: "good", Player.SECOND: "end"}[position.winner],
        }

    def _still(self) -> dict[str, Any]:
        heaps = self.position.heaps
        width, height = 60 + 24 * max(heaps), 12 + 54 * len(heaps)
        parts = [f'<rect width="{width}" height="{height}" rx="10" fill="{FRAME}"/>']
        for row, size in enumerate(heaps):
            top = 14 + 54 * row
            parts.append(f'<text x="24" y="{top + 26}" text-anchor="middle" fill="{INK}">{size}</text>')
            for x in range(56, 56 + 24 * size, 24):
                parts.append(f'<rect x="{x - 2.5}" y="{top}" width="5" height="40" fill="#c9984d"/>')
                parts.append(f'<ellipse cx="{x}" cy="{top + 3}" rx="5" ry="7" fill="#d0402f"/>')
        head = f'width="{width}" height="{height}" font-family="sans-serif" font-size="18"'
        return {"image/svg+xml": f'<svg xmlns="http://www.w3.org/2000/svg" {head}>{"".join(parts)}</svg>'}

    def __repr__(self) -> str:
        return f"NimTable({', '.join(map(str, self._line[0].heaps))})"
