"""A two-player game of ACTOP in the search protocol, so that solvers and trees work on it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from icegames.actop.lookahead import checked_position, future_key, safe_steps
from icegames.actop.polycube import Cell
from icegames.actop.position import Phase, Position
from icegames.actop.steps import Drop, Stone
from icegames.errors import IllegalMove, SettingError, excerpt
from icegames.search.budget import Meter
from icegames.search.protocol import Player


@dataclass(frozen=True)
class Turn:
    """A piece and its stone. "V3 a1b1(2) •c3" is V3's second way to cover a1 and b1, and a stone on c3."""

    drop: Drop
    stone: Stone
    label: str = field(compare=False)

    def __repr__(self) -> str:
        return self.label


def _square(cell: Cell) -> str:
    return f"{'abc'[cell[0]]}{cell[1] + 1}"


def _footprint(drop: Drop) -> str:
    return "".join(dict.fromkeys(map(_square, drop.cells)))


def _drop_label(position: Position, drop: Drop) -> str:
    squares = _footprint(drop)
    alike = [other for other in position.placements(drop.name) if _footprint(other) == squares]
    return f"{drop.name} {squares}" + (f"({alike.index(drop) + 1})" if len(alike) > 1 else "")


@dataclass(frozen=True, repr=False)
class Endgame:
    """A move is a whole turn that leaves the tower standing, and a player who has none has lost.

    After the last piece only one stone is offered, since any that stands ends the game alike.

    >>> game = actop.Game(pieces=actop.PieceSet.from_text("I2 x2"))
    >>> actop.Endgame(game.position).legal_moves()[0]
    I2 a1 •a1
    """

    position: Position

    def __post_init__(self) -> None:
        position = checked_position(self.position)
        if not position.rules.is_competitive or position.rules.chance or position.rules.players != 2:
            raise SettingError("actop.not_a_duel")
        if position.phase is Phase.STONE:
            raise SettingError("actop.stone_is_due")
        object.__setattr__(self, "position", position)

    def __repr__(self) -> str:
        left = " ".join(piece.name for piece in self.position.pool) or "nothing"
        return f"<Endgame: {left} left, scores {self.position.scores}, player {int(self.to_move)} to move>"

    _view_ = "icegames.draw.actop.view:EndgameView"

    def _repr_png_(self) -> bytes:
        return self.position._repr_png_()

    @property
    def to_move(self) -> Player:
        return Player(self.position.seat + 1)

    @property
    def key(self) -> Hashable:
        return future_key(self.position), self.position.scores

    @cached_property
    def _turns(self) -> dict[Turn, Position]:
        turns, meter = {}, Meter.of(None)
        for drop, dropped in safe_steps(self.position, meter):
            label = _drop_label(self.position, drop)
            for stone, after in safe_steps(dropped, meter):
                turns[Turn(drop, stone, f"{label} •{_square(stone.cell)}")] = after
                if not after.pool:
                    break
        return turns

    @cached_property
    def is_over(self) -> bool:
        meter = Meter.of(None)
        return not any(any(safe_steps(dropped, meter)) for _, dropped in safe_steps(self.position, meter))

    @property
    def winner(self) -> Player | None:
        if self.position.is_over:
            return Player(self.position.winners[0] + 1)
        return self.to_move.opponent if self.is_over else None

    def legal_moves(self) -> list[Turn]:
        return list(self._turns)

    def play(self, move: Turn | str) -> "Endgame":
        """The endgame after a turn, or after the turn that has this label. Its dot may be typed as `*`."""
        if isinstance(move, Turn) and move in self._turns:
            return Endgame(self._turns[move])
        for turn, after in self._turns.items():
            if isinstance(move, str) and _plain(turn.label) == _plain(move):
                return Endgame(after)
        raise IllegalMove("common.game_over" if self.is_over else "actop.not_a_turn", text=excerpt(move))


def _plain(label: str) -> str:
    return "".join(label.casefold().replace("*", "•").split())
