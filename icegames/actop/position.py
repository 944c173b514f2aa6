"""A moment of a game, between two steps. All the rules of a turn are here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from icegames.actop.chimney import Skyline, fits_in_box, lowered, poses_on_board, poses_on_ring, refuse_in_box
from icegames.actop.notation import read_step
from icegames.actop.polycube import Cell, Cells, Polycube, checked_piece_name, normalised
from icegames.actop.rules import Rules
from icegames.actop.stability import Stability, Verdict, check_stability, stands
from icegames.actop.steps import Draw, Drop, Pick, Step, Stone, TakeBack
from icegames.actop.tower import Tower
from icegames.errors import IllegalMove, excerpt, not_wanted
from icegames.locale import Message, tr


class Phase(StrEnum):
    """What the game is waiting for."""

    DRAW = "draw"
    PIECE = "piece"
    STONE = "stone"
    OVER = "over"

    def __repr__(self) -> str:
        return repr(self.value)


class Ending(StrEnum):
    COMPLETE = "complete"
    COLLAPSE = "collapse"
    KNIFE_EDGE = "knife-edge"
    BLOCKED = "blocked"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, repr=False)
class Position:
    """Seats count from 0. `turn` is the number of finished turns, each of which earned a tile.

    >>> position = actop.Position.start()
    >>> len(position.placements("I2"))
    16
    >>> position.refusal("I2 0,1,0 1,1,0")
    'Nothing may be over the centre square'
    """

    rules: Rules
    tower: Tower
    turn: int = 0
    drawn: int | None = None
    held: str | None = None
    fallen: bool = False

    @classmethod
    def start(cls, rules: Rules | None = None) -> "Position":
        if not isinstance(rules, Rules | None):
            raise not_wanted("rules", rules, "actop.some_rules")
        return cls(rules or Rules(), Tower())

    def __repr__(self) -> str:
        state = self.ending or f"seat {self.seat}, {self.phase}"
        return (
            f"<ACTOP {self.rules.mode}: {len(self.tower.pieces)} of {len(self.rules.pieces)} pieces, {state}>"
        )

    def _repr_png_(self) -> bytes:
        return self.tower._repr_png_()

    @property
    def seat(self) -> int:
        """Whose turn it is; after a fall or a block, whose turn it was."""
        return self.turn % self.rules.players

    @cached_property
    def pool(self) -> tuple[Polycube, ...]:
        """The pieces not yet placed, in the set's order, twins included."""
        pool = list(self.rules.pieces)
        names = [piece.name for piece in pool]
        for piece in self.tower.pieces:
            index = names.index(piece.name)
            del pool[index], names[index]
        return tuple(pool)

    @cached_property
    def skyline(self) -> Skyline:
        return Skyline.of(self.tower)

    @cached_property
    def stability(self) -> Stability:
        return check_stability(self.tower, self.rules.model, self.rules.tilt)

    @property
    def way(self) -> "Stacking | Packing":
        """How the tower is built."""
        return _PACKING if self.rules.is_puzzle else _STACKING

    @cached_property
    def phase(self) -> Phase:
        return Phase.OVER if self.fallen else self.way.phase(self)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def ending(self) -> Ending | None:
        if not self.is_over:
            return None
        if self.fallen:
            return Ending.KNIFE_EDGE if self.stability.verdict is Verdict.KNIFE_EDGE else Ending.COLLAPSE
        return Ending.BLOCKED if self.pool else Ending.COMPLETE

    @property
    def reason(self) -> str:
        """Why the game is over, in a sentence; empty while it goes on."""
        if not self.is_over:
            return ""
        if self.fallen:
            why = self.stability.reason
            return why if self.fatal_stone is None else tr("actop.stone_fell", reason=why)
        if not self.pool:
            return tr(self.way.finished)
        return tr("actop.blocked_by_stones" if self.blocking_stones else "actop.blocked")

    @property
    def fatal_stone(self) -> Cell | None:
        """The stone that brought the tower down, if it was one."""
        return self.tower.stones[-1] if self.fallen and len(self.tower.stones) > self.turn else None

    @cached_property
    def blocking_stones(self) -> Cells:
        """When a player is blocked, the stones that the pieces left would rest on."""
        if self.ending is not Ending.BLOCKED:
            return ()
        poses = (pose for piece in self.pool for pose in poses_on_ring(piece.cells))
        reached = {cell for pose in poses for cell in lowered(self.tower, pose.cells)}
        return tuple(stone for stone in self.tower.stones if stone in reached)

    @property
    def tiles(self) -> tuple[tuple[int, ...], ...]:
        """For each seat, the tiles that it has won."""
        earned = [piece.size for piece in self.tower.pieces[: self.turn]]
        return tuple(tuple(earned[seat :: self.rules.players]) for seat in range(self.rules.players))

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, self.tiles))

    @property
    def loser(self) -> int | None:
        """The seat that toppled the tower, or could not play."""
        return self.seat if self.is_over and (self.fallen or self.pool) else None

    @property
    def ranking(self) -> tuple[int, ...]:
        """The seats, best first: by score, a tie to the later seat, and the loser last."""
        scores, loser = self.scores, self.loser
        return tuple(sorted(range(len(scores)), key=lambda seat: (seat == loser, -scores[seat], -seat)))

    @property
    def winners(self) -> tuple[int, ...]:
        """One seat in a competitive game. A team, or someone alone, wins only by placing everything."""
        if not self.is_over:
            return ()
        if self.rules.has_rivals:
            return self.ranking[:1]
        return tuple(range(self.rules.players)) if self.loser is None else ()

    def _fits(self, piece: Polycube) -> bool:
        return self.way.fits(self, piece.cells)

    def draw_odds(self) -> dict[int, Fraction]:
        """The chance of each tile, when one is due. A tile that cannot be placed goes back, so has none."""
        if self.phase is not Phase.DRAW:
            return {}
        sizes = {piece.size for piece in self.pool if self._fits(piece)}
        tiles = Counter(piece.size for piece in self.pool if piece.size in sizes)
        return {size: Fraction(count, tiles.total()) for size, count in sorted(tiles.items())}

    def playable(self) -> list[str]:
        """The names of the pieces that may be played now."""
        names = dict.fromkeys(piece.name for piece in self.pool)
        return [name for name in names if self._refuse_pick(name) is None]

    def placements(self, name: str | None = None) -> list[Drop]:
        """Every legal drop of one piece, or of all, whether or not the tower would stand."""
        if name is None:
            return [drop for name in self.playable() for drop in self.placements(name)]
        piece = self.rules.pieces[checked_piece_name(name)]
        if self._refuse_choice(piece.name):
            return []
        return [Drop.trusted(piece.name, cells) for cells in self.way.places(self, piece.cells)]

    def stone_placements(self) -> list[Stone]:
        return [Stone(cell) for cell in self.skyline.stone_cells()] if self.phase is Phase.STONE else []

    def legal_moves(self) -> list[Step]:
        """Every step that may come next, but for `Pick`, which a `Drop` implies."""
        removals = self.way.take_backs(self)
        return [*map(Draw, self.draw_odds()), *self.placements(), *self.stone_placements(), *removals]

    def lowered(self, name: str, cells: Iterable[Iterable[int]]) -> Drop:
        """The drop that these cells make by coming straight down, from any height. It may be illegal."""
        return Drop(name, lowered(self.tower, Drop(name, cells).cells))

    def read(self, step: object) -> Step:
        """A step, or its text, in the one form that a game keeps."""
        return read_step(step, self.rules.pieces)

    def refusal(self, step: Step | str) -> Message | None:
        """The rule that the step would break, or None. A step that topples the tower is legal."""
        match self.read(step):
            case TakeBack(cell):
                return self.way.refuse_take_back(self, cell)
            case Draw(size):
                return self._refuse_draw(size)
            case Pick(name):
                return self._refuse_pick(name)
            case Stone(cell):
                return self.way.refuse_stone(self, cell)
            case drop:
                return self._refuse_choice(drop.name) or self._refuse_drop(drop)

    def _out_of_phase(self, phase: Phase) -> Message | None:
        if self.phase is phase:
            return None
        return Message("common.game_over" if self.is_over else f"actop.{self.phase}_is_due")

    def _refuse_draw(self, size: int) -> Message | None:
        if not self.rules.chance:
            return Message("actop.no_draws")
        if self.phase is not Phase.DRAW or size in self.draw_odds():
            return self._out_of_phase(Phase.DRAW)
        left = any(piece.size == size for piece in self.pool)
        return Message("actop.tile_goes_back" if left else "actop.no_such_tile", size=size)

    def _refuse_choice(self, name: str) -> Message | None:
        if refusal := self._out_of_phase(Phase.PIECE):
            return refusal
        piece = next((piece for piece in self.pool if piece.name == name), None)
        if piece is None:
            known = name in self.rules.pieces.names
            return Message("actop.already_placed" if known else "actop.unknown_piece", name=excerpt(name))
        if self.rules.touch_move and self.held not in (None, name):
            return Message("actop.touch_move", name=self.held)
        if self.drawn not in (None, piece.size):
            return Message("actop.wrong_size", name=name, count=self.drawn)
        return None

    def _refuse_pick(self, name: str) -> Message | None:
        if refusal := self._refuse_choice(name):
            return refusal
        return None if self._fits(self.rules.pieces[name]) else Message("actop.fits_nowhere", name=name)

    def _refuse_drop(self, drop: Drop) -> Message | None:
        piece = self.rules.pieces[drop.name]
        pose = normalised(drop.cells) if len(drop.cells) == piece.size else ()
        if pose not in piece.rotations:
            key = "actop.mirrored" if pose in piece.mirrored().rotations else "actop.wrong_shape"
            return Message(key, name=drop.name)
        return self.way.refuse_piece(self, drop.cells)

    def play(self, step: Step | str) -> "Position":
        """The position after a step. Raises IllegalMove, which names the rule, or NotationError."""
        step = self.read(step)
        if refusal := self.refusal(step):
            raise IllegalMove(refusal.key, **refusal.values)
        return self.after(step)

    def after(self, step: Step) -> "Position":
        """`play` without its checks, for a step that came from `legal_moves`."""
        rules, tower = self.rules, self.tower
        match step:
            case Draw(size):
                return replace(self, drawn=size)
            case Pick(name):
                return replace(self, held=name)
            case TakeBack(cell):
                kept = tuple(piece for piece in tower.pieces if cell not in piece.cells)
                return Position(rules, Tower.trusted(kept), len(kept))
            case Stone(cell):
                tower = tower.with_stone(cell)
                fallen = not stands(tower, rules.model, rules.tilt)
                return Position(rules, tower, self.turn + (not fallen), fallen=fallen)
        return self.way.after_drop(self, tower.with_piece(step.piece))


class Stacking:
    """A chimney: a piece comes straight down, a stone follows it, and the tower must stand."""

    finished = "actop.complete"

    def phase(self, position: Position) -> Phase:
        if len(position.tower.pieces) > position.turn:
            return Phase.STONE
        if not any(self.fits(position, piece.cells) for piece in position.pool):
            return Phase.OVER
        return Phase.DRAW if position.rules.chance and position.drawn is None else Phase.PIECE

    def fits(self, position: Position, shape: Cells) -> bool:
        return any(position.skyline.landings(shape))

    def places(self, position: Position, shape: Cells) -> Iterator[Cells]:
        return (pose.lifted(lift) for pose, lift in position.skyline.landings(shape))

    def reach(self, position: Position, shape: Cells) -> Iterator[Cells]:
        """Every place over the board that a hand could try, legal or not."""
        return (lowered(position.tower, cells) for cells in poses_on_board(shape))

    def take_backs(self, position: Position) -> list[TakeBack]:
        return []

    def refuse_piece(self, position: Position, cells: Cells) -> Message | None:
        return position.skyline.refuse_piece(position.tower, cells)

    def refuse_stone(self, position: Position, cell: Cell) -> Message | None:
        return position._out_of_phase(Phase.STONE) or position.skyline.refuse_stone(position.tower, cell)

    def refuse_take_back(self, position: Position, cell: Cell) -> Message | None:
        return Message("actop.nothing_moves")

    def after_drop(self, position: Position, tower: Tower) -> Position:
        rules = position.rules
        fallen = not stands(tower, rules.model, rules.tilt)
        return Position(rules, tower, position.turn, position.drawn, fallen=fallen)


class Packing:
    """A perfect tower: a piece goes in any free cells of the box, and may come out again."""

    finished = "actop.perfect"

    def phase(self, position: Position) -> Phase:
        return Phase.PIECE if position.pool else Phase.OVER

    def fits(self, position: Position, shape: Cells) -> bool:
        return any(self.places(position, shape))

    def places(self, position: Position, shape: Cells) -> Iterator[Cells]:
        return fits_in_box(position.tower, shape, position.rules.storeys)

    def reach(self, position: Position, shape: Cells) -> Iterator[Cells]:
        for cells in poses_on_board(shape):
            for lift in range(position.rules.storeys - max(z for _, _, z in cells)):
                yield tuple((x, y, z + lift) for x, y, z in cells)

    def take_backs(self, position: Position) -> list[TakeBack]:
        return [TakeBack(piece.cells[0]) for piece in position.tower.pieces]

    def refuse_piece(self, position: Position, cells: Cells) -> Message | None:
        return refuse_in_box(position.tower, cells, position.rules.storeys)

    def refuse_stone(self, position: Position, cell: Cell) -> Message | None:
        return Message("actop.no_stones")

    def refuse_take_back(self, position: Position, cell: Cell) -> Message | None:
        return None if cell in position.tower.owners else Message("actop.nothing_there")

    def after_drop(self, position: Position, tower: Tower) -> Position:
        return Position(position.rules, tower, position.turn + 1)


_STACKING, _PACKING = Stacking(), Packing()
