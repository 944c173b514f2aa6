"""Widgets that show a position of any game, as widgets/search/position.js draws it."""

import base64
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from icegames.errors import excerpt
from icegames.locale import tr
from icegames.search.names import move_label, player_name
from icegames.search.outcomes import Outcome, Verdict
from icegames.search.protocol import Player, Position, moves_of
from icegames.synapse import position as synapse
from icegames.synapse.wording import choice_words, status_sentence
from icegames.widgets.core.commands import bad_message, command
from icegames.widgets.core.widget import State, Widget
from icegames.widgets.synapse.board import aimed_move, board_state, outcome_words

_LONGEST_TEXT = 2_000
_LONGEST_MOVE = 60
_KEPT_PICTURES = 40
_PICTURES = {"_repr_svg_": "image/svg+xml", "_repr_png_": "image/png"}


class GameWidget(Widget):
    """Synapse-Ice gets its live board; any other game its own picture or text, and its moves as buttons.

    A subclass has a `position`, and writes `_play` if moves can be made on it.
    """

    def __init__(self, *, language: str | None = None) -> None:
        self._pictures: dict[Hashable, str | None] = {}
        self._drawing: Hashable = None
        super().__init__(language=language)

    @property
    def position(self) -> Any:
        raise NotImplementedError

    def _play(self, move: Any) -> None:
        """The learner chose `move` in `position`."""

    @command
    def _do_play(self, origin: str, target: str) -> None:
        if not isinstance(self.position, synapse.Position):
            raise bad_message()
        move = aimed_move(origin, target)
        self.position.play(move)
        self._play(move)

    @command
    def _do_choose(self, index: int) -> None:
        moves = moves_of(self.position)
        if not 0 <= index < len(moves):
            raise bad_message()
        self._play(moves[index])

    def _position_state(self, *, playable: bool, outcomes: Sequence[Outcome] = ()) -> State:
        """`outcomes` follows the order of the legal moves."""
        position = self.position
        moves = moves_of(position)
        marks = list(zip_longest(moves, outcomes))
        if isinstance(position, synapse.Position):
            known = {move: outcome for move, outcome in marks if outcome}
            return {"board": board_state(position, playable=playable, outcomes=known)}
        return {
            "text": position_text(position),
            "picture": self._picture(position),
            "drawing": "picture" in self._jobs,
            "playable": playable,
            "moves": [
                {"label": move_words(position, move), "outcome": outcome and _outcome_state(outcome)}
                for move, outcome in marks
            ],
        }

    def _picture(self, position: Position) -> str | None:
        """Drawing a tower is slow, so a picture that is not ready yet is made in the background."""
        key = position.key, position_text(position)
        asked = "picture" in self._jobs and self._drawing == key
        if key not in self._pictures and not asked and any(hasattr(position, name) for name in _PICTURES):
            self._drawing = key
            self._think("picture", partial(_picture_address, position), partial(self._keep_picture, key))
        return self._pictures.get(key)

    def _keep_picture(self, key: Hashable, address: str | None) -> None:
        if len(self._pictures) >= _KEPT_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        self._pictures[key] = address


def _outcome_state(outcome: Outcome) -> State:
    label = tr("explorer.draws") if outcome.verdict is Verdict.DRAW else outcome_words(outcome)
    return {"verdict": outcome.verdict, "label": label}


def _picture_address(position: Position) -> str | None:
    """A data: address. In an <img>, a learner's SVG can run no script and fetch nothing."""
    for name, kind in _PICTURES.items():
        try:
            content = getattr(position, name)()
        except Exception:  # As in a notebook's own output, the text stands in for a broken picture.
            continue
        content = content[0] if isinstance(content, tuple) else content
        if isinstance(content, str) and kind == "image/svg+xml":
            # A page forgives a missing namespace, and an <img> does not.
            bare = "xmlns=" not in content
            content = content.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', bare).encode()
        if isinstance(content, bytes):
            return f"data:{kind};base64,{base64.b64encode(content).decode()}"
    return None


def position_text(position: Position) -> str:
    """Its own text; or its key, if it has none but an address."""
    kind: Any = type(position)
    mute = kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
    text = str(position.key if mute else position)
    return text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)


def move_words(position: Position, move: Any) -> str:
    if isinstance(position, synapse.Position):
        return choice_words(move) if position.target else f"{move.square} {choice_words(move)}"
    return excerpt(move, _LONGEST_MOVE) or move_label(position, move)


def player_names(position: Position) -> list[str]:
    return [player_name(position, player) for player in Player]


def turn_words(position: Position) -> str:
    """Whose turn it is, or how the game ended."""
    if isinstance(position, synapse.Position):
        return status_sentence(position)
    if not position.is_over:
        return tr("explorer.to_move", player=player_name(position, position.to_move))
    if position.winner is None:
        return tr("explorer.ended_drawn")
    return tr("explorer.ended", winner=player_name(position, position.winner))
