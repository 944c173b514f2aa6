"""Nim against a perfect computer."""

from collections.abc import Sequence
from functools import reduce
from operator import xor
from typing import Any

from icegames.draw.shapes import FRAME, INK
from icegames.errors import SettingError, bad_message, whole_number
from icegames.locale import tr
from icegames.search.history import History
from icegames.search.match import PERSON, Match, Seat
from icegames.search.nim import Nim, Take
from icegames.search.outcomes import Outcome, Verdict
from icegames.search.view import View, outcome_words
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.guest import HostingScreen
from icegames.widgets.core.match import TableScreen
from icegames.widgets.core.screen import State
from icegames.widgets.core.widget import Widget
from icegames.widgets.search.review import REVIEW_STYLES, ReviewScreen

MOST_HEAPS, LARGEST_HEAP = 8, 20
_LETTERS = "ABCDEFGH"
"""A heap goes by a letter, since the number beside it is its size."""
_REPLY_PAUSE = 0.7


def perfect_take(position: Nim) -> Take:
    """A move to a nim-sum of 0. If there is none, one match, to leave the most room for a slip."""
    heaps = position.heaps
    total = reduce(xor, heaps)
    winning = (Take(heap, size - (size ^ total)) for heap, size in enumerate(heaps) if size ^ total < size)
    return next(winning, Take(heaps.index(max(heaps)), 1))


class MatchesView(View):
    """Heaps as rows of matches. Those that have gone since `before` are drawn faintly."""

    position: Nim

    def __init__(self, position: Nim, start: Nim, before: Nim | None = None) -> None:
        super().__init__(position)
        self._longest, self._before = max(start.heaps), before or position

    def move_words(self, move: Take) -> str:
        return tr("nim.move", count=move.amount, heap=_LETTERS[move.heap])

    def turn_words(self) -> str:
        return tr("nim.none_left" if self.position.is_over else "nim.how")

    def board(
        self, *, playable: bool, outcomes: Sequence[Outcome] = (), names: Sequence[str] = (), hint: Any = None
    ) -> State:
        marks = dict(zip(self.position.legal_moves(), outcomes, strict=False))

        def take(move: Take) -> State:
            label, mark = tr("nim.take", count=move.amount, heap=_LETTERS[move.heap]), marks.get(move)
            if mark is None or mark.verdict is Verdict.UNKNOWN:
                return {"label": label, "verdict": None, "hinted": move == hint}
            return {"label": f"{label}, {outcome_words(mark)}", "verdict": mark.verdict, "hinted": False}

        heaps = [
            {
                "letter": _LETTERS[heap],
                "takes": [take(Take(heap, size - left)) for left in range(size)],
                "justTaken": self._before.heaps[heap] - size,
            }
            for heap, size in enumerate(self.position.heaps)
        ]
        return {"kind": "nim", "heaps": heaps, "longest": self._longest, "playable": playable}

    def clicked_move(self, origin: str, target: str) -> Take:
        """A heap, and how many matches to leave in it."""
        heaps = self.position.heaps
        moves = {(str(m.heap), str(heaps[m.heap] - m.amount)): m for m in self.position.legal_moves()}
        if (origin, target) not in moves:
            raise bad_message()
        return moves[origin, target]


class _NimReview(ReviewScreen):
    def _view_of(self, position: Nim) -> View:
        node = self._match.game.current
        before = node.parent.position if node.parent and node.position is position else None
        return MatchesView(position, self._game.root.position, before)

    @property
    def _people(self) -> list[str]:
        return [tr("review.you"), tr("nim.computer")]


class NimScreen(TableScreen[Match[Nim]], HostingScreen):
    browser_script = "nim/table.js"
    browser_styles = REVIEW_STYLES
    _areas = ("nim",)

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
    def _do_play(self, origin: str, target: str) -> None:
        self.take(*self._view.clicked_move(origin, target))

    @anytime_command
    def _do_review(self) -> None:
        if self.position.is_over:
            self._invite(_NimReview(self._match.game, embedded=True, language=self._language))

    def _begin_step(self) -> None:
        self._invite(None)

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

    @property
    def _view(self) -> MatchesView:
        return MatchesView(self.position, self._start, self._before)

    def _result(self) -> State | None:
        if not self.position.is_over:
            return None
        key = "nim.won" if self._match.person_won else "nim.lost"
        return {"headline": tr(key), "reason": tr(f"{key}_reason"), "won": self._match.person_won}

    def _status(self) -> str:
        position = self.position
        if result := self._result():
            return f"{result['headline']} {result['reason']}"
        if self._match.computers_turn:
            return tr("nim.thinking")
        if position == self._start:
            return f"{tr('nim.start')} {self._view.turn_words()}"
        taken = sum(self._before.heaps) - sum(position.heaps)
        return tr("nim.replied", count=taken, heaps=", ".join(map(str, position.heaps)))

    def _state(self) -> State:
        return {
            "board": self._view.board(playable=self._match.persons_turn),
            "started": self._match.can_undo,
            "status": self._status(),
            "result": self._result(),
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
