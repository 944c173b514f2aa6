"""What is agreed before a game starts. Each mode states its rules here, and no other code tests its name."""

from dataclasses import dataclass
from enum import StrEnum

from icegames.actop.sets import STANDARD, PieceSet, as_set
from icegames.actop.stability import checked_model, checked_tilt
from icegames.errors import SettingError, flag, one_of, whole_number

MAX_PLAYERS = 8
SIDE = 3


class Mode(StrEnum):
    COMPETITIVE = "competitive"
    COOPERATIVE = "cooperative"
    CHANCE = "chance"
    SOLO = "solo"
    PERFECT = "perfect"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, kw_only=True)
class ModeRules:
    """What sets a mode apart from a team that stacks a chimney with no tiles."""

    is_competitive: bool = False
    """Each plays to outscore the others. Otherwise all win together, by placing every piece."""
    is_solitary: bool = False
    is_puzzle: bool = False
    """A box is filled: no stones, no balance, no touch-move, and pieces may be taken back."""
    allows_computers: bool = True
    always_draws: bool = False
    may_draw: bool = False
    """Whether tiles are drawn is left to the players."""
    with_tiles: Mode | None = None
    """The mode that this one becomes when tiles are asked for."""


MODES = {
    Mode.COMPETITIVE: ModeRules(is_competitive=True, with_tiles=Mode.CHANCE),
    Mode.COOPERATIVE: ModeRules(may_draw=True),
    Mode.CHANCE: ModeRules(is_competitive=True, always_draws=True),
    Mode.SOLO: ModeRules(is_solitary=True, always_draws=True),
    Mode.PERFECT: ModeRules(is_solitary=True, is_puzzle=True, allows_computers=False),
}
DEFAULT_MODE, PUZZLE_MODE = Mode.COMPETITIVE.value, Mode.PERFECT.value


def player_counts(pieces: PieceSet) -> tuple[int, ...]:
    """How many can play: all get as many turns, and more than four players need three turns each.

    >>> actop.player_counts(actop.PROFESSIONAL)
    (1, 2, 3, 4, 6, 8)
    """
    counts, size = range(1, MAX_PLAYERS + 1), len(as_set(pieces))
    return tuple(n for n in counts if size % n == 0 and (n <= 4 or size >= 3 * n))


@dataclass(frozen=True, init=False)
class Rules:
    """The mode "chance" is the competitive game with drawn tiles; `chance=True` adds them for a team.

    >>> rules = actop.Rules("solo")
    >>> rules.players, rules.chance, rules.is_puzzle
    (1, True, False)
    """

    mode: Mode
    players: int
    pieces: PieceSet
    chance: bool
    touch_move: bool
    tilt: float
    model: str

    def __init__(
        self,
        mode: str = DEFAULT_MODE,
        players: int | None = None,
        pieces: PieceSet = STANDARD,
        *,
        chance: bool = False,
        touch_move: bool = True,
        tilt: float = 0,
        model: str = "balance",
    ) -> None:
        kind = Mode(one_of("mode", mode, MODES))
        chance, touch_move = flag("chance", chance), flag("touch_move", touch_move)
        if chance:
            kind = MODES[kind].with_tiles or kind
        stated = MODES[kind]
        pieces = as_set(pieces)
        if chance and not (stated.always_draws or stated.may_draw):
            raise SettingError("actop.no_chance_in_perfect")
        if stated.is_puzzle and pieces.cubes % SIDE**2:
            raise SettingError("actop.no_whole_storeys", cubes=pieces.cubes)
        vars(self).update(
            mode=kind,
            players=_checked_players(players, stated.is_solitary, pieces),
            pieces=pieces,
            chance=chance or stated.always_draws,
            touch_move=touch_move and not stated.is_puzzle,
            tilt=checked_tilt(tilt),
            model=checked_model(model),
        )

    @property
    def is_competitive(self) -> bool:
        return MODES[self.mode].is_competitive

    @property
    def has_rivals(self) -> bool:
        """Whether one seat wins against others. A team, or someone alone, wins by placing everything."""
        return self.is_competitive and self.players > 1

    @property
    def is_puzzle(self) -> bool:
        """Whether this is a perfect tower: no stones, no balance, and pieces may be taken back."""
        return MODES[self.mode].is_puzzle

    @property
    def allows_computers(self) -> bool:
        return MODES[self.mode].allows_computers

    def as_a_team(self) -> "Rules":
        """The same players, pieces and table, with no rivals and no tiles to draw."""
        return Rules(Mode.COOPERATIVE, self.players, self.pieces, tilt=self.tilt, model=self.model)

    @property
    def storeys(self) -> int:
        """The height of a perfect tower."""
        return self.pieces.cubes // SIDE**2


def _checked_players(players: object, alone: bool, pieces: PieceSet) -> int:
    counts = (1,) if alone else player_counts(pieces)
    if players is None:
        return counts[:2][-1]
    number = whole_number("players", players, 1, MAX_PLAYERS)
    if number not in counts:
        key = "actop.played_alone" if alone else "actop.unfair_share"
        raise SettingError(key, players=number, pieces=len(pieces), counts=", ".join(map(str, counts)))
    return number
