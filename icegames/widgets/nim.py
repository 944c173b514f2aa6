"""Nim against a perfect computer."""

from functools import reduce
from operator import xor
from typing import Any

from icegames.draw.shapes import FRAME, INK
from icegames.errors import SettingError, whole_number
from icegames.locale import tr
from icegames.search.history import History
from icegames.search.match import PERSON, Match, Seat
from icegames.search.nim import Nim, Take
from icegames.search.protocol import Player
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.match import TableScreen
from icegames.widgets.core.screen import State
from icegames.widgets.core.widget import Widget

MOST_HEAPS, LARGEST_HEAP = 8, 20
_REPLY_PAUSE = 0.7


def perfect_take(position: Nim) -> Take:
    """A move to a nim-sum of 0. If there is none, one match, to leave the most room for a slip."""
    heaps = position.heaps
    total = reduce(xor, heaps)
    winning = (Take(heap, size - (size ^ total)) for heap, size in enumerate(heaps) if size ^ total < size)
    return next(winning, Take(heaps.index(max(heaps)), 1))


class NimScreen(TableScreen[Match[Nim]]):
    browser_script = "nim/table.js"
    browser_styles = ("nim/table.css",)

    def __init__(self, *heaps: int, language: str | None = None) -> None:
        if not 1 <= len(heaps) <= MOST_HEAPS:
            raise SettingError("nim.heaps", most=MOST_HEAPS)
        game = History(Nim(*(whole_number("heap", size, 1, LARGEST_HEAP) for size in heaps)))
        super().__init__(language=language)
        self._show_match(Match(game, [PERSON, Seat("perfect", perfect_take)], _REPLY_PAUSE))

    def take(self, heap: int, amount: int) -> None:
        """The learner's move. Heaps count from 0."""
        self._match.play((heap, amount))

    @command
    def _do_take(self, heap: int, amount: int) -> None:
        self.take(heap, amount)

    @anytime_command
    def _do_restart(self) -> None:
        self._match.game.go_to(self._match.game.root)

    @property
    def _start(self) -> Nim:
        return self._match.game.root.position

    @property
    def _before(self) -> Nim:
        """The position before the last move, if there was one."""
        node = self._match.game.current
        return (node.parent or node).position

    def _status(self) -> str:
        position = self.position
        if position.is_over:
            return tr("nim.won" if self._match.person_won else "nim.lost")
        if self._match.computers_turn:
            return tr("nim.thinking")
        if position == self._start:
            return tr("nim.start")
        taken = sum(self._before.heaps) - sum(position.heaps)
        return tr("nim.replied", count=taken, heaps=", ".join(map(str, position.heaps)))

    def _state(self) -> State:
        position, before = self.position, self._before
        heaps = [
            {
                "takes": [tr("nim.take", count=size - left, heap=heap + 1) for left in range(size)],
                "justTaken": before.heaps[heap] - size,
            }
            for heap, size in enumerate(position.heaps)
        ]
        return {
            "heaps": heaps,
            "longest": max(self._start.heaps),
            "playable": position.to_move is Player.FIRST,
            "started": self._match.can_undo,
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
        return f"NimTable({', '.join(map(str, self._start.heaps))})"


class NimTable(NimScreen, Widget):
    """Heaps of matches, one to a row. The learner moves first."""
