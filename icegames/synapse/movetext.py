"""The moves of a record: numbered or bare, with variations in parentheses and a mark on the current one."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import TypeVar

from icegames.errors import IllegalMove, NotationError, RecordError, excerpt
from icegames.search.history import History, Node
from icegames.search.record import Endings, ending_mark, ending_pattern
from icegames.storage.files import fold
from icegames.storage.header import Document, Line
from icegames.storage.words import aliases, any_of, any_word_for, meanings
from icegames.synapse.notation import MOVE, move_from_match
from icegames.synapse.position import Position, colour

P = TypeVar("P", bound=Position)

MAX_NESTING = 100
HERE = rf"\[ ?{any_word_for('step_here')}"
"""How the mark on the current move begins."""

_COLOURS = ("Green", "Red")
_SEATS = {
    word: _COLOURS.index(name.capitalize())
    for word, name in meanings(aliases("synapse_field", map(str.lower, _COLOURS))).items()
}
ENDING = ending_pattern(_SEATS)

_TOKEN = re.compile(
    rf"(?P<move>{MOVE.pattern})"
    rf"|(?P<here>{HERE} ?\])|(?P<redo>\[ ?{any_word_for('redo')} ?\])|(?P<open>\()|(?P<close>\))"
    rf"|(?P<ending>{ENDING})|(?P<player>{any_of(_SEATS)})\b"
    r"|(?P<result>(?:1-0|0-1)$)"
    r"|(?P<number>[0-9]{1,3})(?:\.{1,3}|\)|(?=[\s,;:|\"-]))"
    r"|(?P<gap>[\s,;:./|*•`\"'“”«»\]\-\u2010-\u2015]++|\[|#.*"
    rf"|{any_word_for('move')}(?= ?[0-9]))"
)


def _tokens(text: str) -> Iterator[re.Match[str]]:
    folded, at = fold(text), 0
    while at < len(folded):
        token = _TOKEN.match(folded, at)
        if token is None:
            as_typed = text if len(text) == len(folded) else folded
            raise NotationError("synapse.not_a_move", text=excerpt(as_typed[at:].split()[0]))
        at = token.end()
        if token.lastgroup not in ("gap", "result"):
            yield token


def play_line(position: P, text: str) -> P:
    for token in _tokens(text):
        if token.lastgroup == "move":
            position = position.play(move_from_match(token, position.target))
        elif token.lastgroup != "number":
            raise NotationError("synapse.not_a_move", text=excerpt(token[0]))
    return position


class _Reader:
    def __init__(self, game: History[Position], document: Document) -> None:
        self.game, self.is_cut = game, document.is_cut
        self.endings = Endings(document, _SEATS)
        self.branches: list[tuple[Node[Position], int]] = []
        """For each open parenthesis, the node to come back to and its line."""
        self.here: Node[Position] | None = None
        self.redo: list[Node[Position]] = []
        self.number: Line | None = None
        self.player: Line | None = None

    def take(self, token: re.Match[str], line: int) -> None:
        game, kind = self.game, token.lastgroup
        if kind == "move":
            self._play(token)
        elif kind == "player" and not self.player:
            self.player = Line(line, token["player"])
        elif kind == "number" and not self.number:
            self.number = Line(line, token["number"])
        elif kind == "ending" and not self.player:
            self.number = None
            self.endings.take(token, line, game.current, game.position.to_move - 1)
        elif self.number or self.player:
            self._refuse_lone_label()
        elif kind == "open":
            if not game.can_undo:
                raise RecordError("record.variation_first", line=line)
            if len(self.branches) == MAX_NESTING:
                raise RecordError("record.too_deep", line=line, limit=MAX_NESTING)
            self.branches.append((game.current, line))
            game.current = game.current.parent or game.root
        elif kind == "close":
            if not self.branches:
                raise RecordError("record.never_opened", line=line)
            game.current = self.branches.pop()[0]
        elif kind == "redo":
            self.redo.append(game.current)
        elif self.here:
            raise RecordError("record.here_twice", line=line)
        else:
            self.here = game.current

    def _play(self, token: re.Match[str]) -> None:
        count = self.game.current.depth + 1
        # People number either each move or each pair. Any other number means that a move is missing.
        if self.number and int(self.number.text) not in (count, (count + 1) // 2):
            raise RecordError(
                "record.wrong_number", line=self.number.number, found=self.number.text, count=count
            )
        to_move = self.game.position.to_move
        if self.player and _SEATS[self.player.text] != to_move - 1:
            raise RecordError(
                "record.wrong_player", line=self.player.number, count=count, player=colour(to_move)
            )
        self.number = self.player = None
        self.game.play(move_from_match(token, self.game.position.target))

    def _refuse_lone_label(self) -> None:
        if self.number:
            raise RecordError("record.lone_number", line=self.number.number, text=self.number.text)
        if self.player:
            raise RecordError("record.lone_player", line=self.player.number, text=self.player.text)

    def finish(self) -> None:
        self._refuse_lone_label()
        if self.branches:
            if not self.is_cut:
                raise RecordError("record.never_closed", line=self.branches[-1][1])
            self.game.current = self.branches[0][0]
        for node in self.game.nodes:
            node.resume = node.children[0] if node.children else None
        for node in self.redo:
            if node.parent:
                node.parent.resume = node
        self.game.go_to(self.here or self.game.current)
        self.endings.put_in(self.game)


def read_moves(game: History[Position], lines: Iterable[Line], document: Document) -> None:
    """Play these lines into a new game."""
    reader = _Reader(game, document)
    for line in lines:
        try:
            for token in _tokens(line.text):
                reader.take(token, line.number)
        except (NotationError, IllegalMove) as error:
            count = game.current.depth + 1
            raise RecordError(
                "record.bad_move", line=line.number, count=count, cause=error.message
            ) from error
    reader.finish()


def write_moves(game: History[Position]) -> list[str]:
    path = set(game.current.path())
    at_the_end = not game.current.children and all(
        node.parent and node is node.parent.children[0] for node in path
    )

    def ending(node: Node[Position]) -> list[str]:
        return [ending_mark(node.ending, _COLOURS).replace(" ", "~")] if node.ending else []

    def word(node: Node[Position]) -> str:
        assert node.parent is not None
        here = node is game.current and not at_the_end
        redo = node is node.parent.resume and node is not node.parent.children[0] and node not in path
        return "~".join([f"{node.depth}.~{node.move}", *ending(node), *["[here]"] * here, *["[redo]"] * redo])

    def line_after(node: Node[Position]) -> Iterator[str]:
        while node.children:
            node, *others = node.children
            yield word(node)
            for other in others:
                yield f"({' '.join([word(other), *line_after(other)])})"

    start = ending(game.root) + ["[here]"] * (game.current is game.root and not at_the_end)
    # A tilde stands for a space at which the line must not break.
    wrapped = textwrap.wrap(" ".join([*start, *line_after(game.root)]), 80, break_long_words=False)
    return [line.replace("~", " ") for line in wrapped]
