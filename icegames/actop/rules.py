"""What is agreed before a game starts."""

from dataclasses import dataclass
from enum import StrEnum

from icegames.actop.sets import STANDARD, PieceSet
from icegames.actop.stability import checked_model, checked_tilt
from icegames.errors import SettingError, not_a_choice, whole_number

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


def player_counts(pieces: PieceSet) -> tuple[int, ...]:
    """How many can play: all get as many turns, and more than four players need three turns each."""
    counts = range(1, MAX_PLAYERS + 1)
    return tuple(n for n in counts if len(pieces) % n == 0 and (n <= 4 or len(pieces) >= 3 * n))


@dataclass(frozen=True, init=False)
class Rules:
    """The mode "chance" is the competitive game with drawn tiles; `chance=True` adds them for a team."""

    mode: Mode
    players: int
    pieces: PieceSet
    chance: bool
    touch_move: bool
    tilt: float
    model: str

    def __init__(
        self,
        mode: str = "competitive",
        players: int | None = None,
        pieces: PieceSet = STANDARD,
        *,
        chance: bool = False,
        touch_move: bool = True,
        tilt: float = 0,
        model: str = "balance",
    ) -> None:
        kind = _checked_mode(mode)
        if kind is Mode.COMPETITIVE and chance:
            kind = Mode.CHANCE
        pieces = pieces if isinstance(pieces, PieceSet) else PieceSet(pieces)
        if kind is Mode.PERFECT and chance:
            raise SettingError("actop.no_chance_in_perfect")
        if kind is Mode.PERFECT and pieces.cubes % SIDE**2:
            raise SettingError("actop.no_whole_storeys", cubes=pieces.cubes)
        vars(self).update(
            mode=kind,
            players=_checked_players(players, kind, pieces),
            pieces=pieces,
            chance=bool(chance) or kind in (Mode.CHANCE, Mode.SOLO),
            touch_move=bool(touch_move) and kind is not Mode.PERFECT,
            tilt=checked_tilt(tilt),
            model=checked_model(model),
        )

    @property
    def is_competitive(self) -> bool:
        return self.mode in (Mode.COMPETITIVE, Mode.CHANCE)

    @property
    def storeys(self) -> int:
        """The height of a perfect tower."""
        return self.pieces.cubes // SIDE**2


def _checked_mode(mode: object) -> Mode:
    if mode not in tuple(Mode):
        raise not_a_choice("mode", mode, Mode)
    return Mode(str(mode))


def _checked_players(players: object, mode: Mode, pieces: PieceSet) -> int:
    alone = mode in (Mode.SOLO, Mode.PERFECT)
    counts = (1,) if alone else player_counts(pieces)
    if players is None:
        return counts[:2][-1]
    number = whole_number("players", players, 1, MAX_PLAYERS)
    if number not in counts:
        key = "actop.played_alone" if alone else "actop.unfair_share"
        raise SettingError(key, players=number, pieces=len(pieces), counts=", ".join(map(str, counts)))
    return number
