"""Does a tower stand? Each verdict comes with an exact proof."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Real
from typing import NamedTuple

from icegames.actop.statics.equilibrium import LEVEL, SLOPE_PARTS, Equilibrium, Proof, Slope, slopes
from icegames.actop.statics.exact import Mixture
from icegames.actop.statics.geometry import patches_of
from icegames.actop.statics.nearby import settle_leaning
from icegames.actop.statics.proofs import ZERO, Force, Motion
from icegames.actop.statics.tipping import unsupported
from icegames.actop.tower import Tower, checked_tower
from icegames.errors import SettingError, excerpt, one_of, whole_number
from icegames.locale import format_number, tr

MODELS = ("balance", "leaning")
MAX_TILT = 25
DIRECTIONS = 8
_FULL, _INSET = 0, 1


class Verdict(StrEnum):
    STANDS = "stands"
    KNIFE_EDGE = "knife-edge"
    FALLS = "falls"

    def __repr__(self) -> str:
        return repr(self.value)


class Shake(NamedTuple):
    """One tilt of the table: its sideways pull on a weight of 1, and the forces that resist it, if any do."""

    slope: tuple[Fraction, Fraction]
    forces: tuple[Force, ...]


@dataclass(frozen=True, repr=False)
class Stability:
    """A verdict and its proof. A knife edge has both forces, on the full faces, and motions."""

    tower: Tower
    model: str
    tilt: float
    verdict: Verdict
    forces: tuple[Force, ...] = ()
    motions: tuple[Motion, ...] = ()
    """The one that loses most height comes first."""
    shakes: tuple[Shake, ...] = ()
    """Every tilt that it survived, or else the one that toppled it."""

    def __repr__(self) -> str:
        return f"<Stability: {self.verdict}>"

    @property
    def stands(self) -> bool:
        return self.verdict is Verdict.STANDS

    @cached_property
    def falling(self) -> tuple[int, ...]:
        """The indices of the pieces that move, and of those that are left with nothing under them."""
        moving = {piece for motion in self.motions for piece in motion.pieces}
        return unsupported(patches_of(self.tower, _FULL, sides=False), len(self.tower.pieces), moving)

    @cached_property
    def margin(self) -> float:
        """`tilt_margin` of the tower, in degrees."""
        return tilt_margin(self.tower, self.model)

    @property
    def reason(self) -> str:
        """Why, in a sentence of the current language."""
        tilt = format_number(self.tilt, 0 if self.tilt == int(self.tilt) else 1)
        if self.stands:
            return tr("stability.survives" if self.tilt else "stability.stands", tilt=tilt)
        first = self.motions[0]
        pieces = self.falling if self.shakes else first.pieces
        if self.shakes:
            key = "shaken"
        elif self.verdict is Verdict.KNIFE_EDGE:
            key = "knife_edge"
        elif first.axis == ZERO and first.slide[:2] == (0, 0) and len(self.motions) == 1:
            key = "in_the_air"
        elif len(self.motions) > 1 or first.slide != ZERO:
            key = "gives_way"
        else:
            key = "tips"
        return tr(f"stability.{key}", pieces=self._named(pieces), count=len(pieces), tilt=tilt)

    def _named(self, pieces: tuple[int, ...]) -> str:
        *others, last = (self.tower.pieces[index].name for index in pieces)
        if len(pieces) > 4:
            return tr("stability.and_more", first=others[0], others=len(others))
        return tr("stability.and", others=", ".join(others), last=last) if others else last

    def verify(self) -> bool:
        """Check the proof again with sympy, in rationals, apart from the code that found it."""
        from icegames.actop.statics.verify import Checker

        leaning = self.model == "leaning"
        full, inset = (Checker(self.tower, gap, leaning, leaning, LEVEL) for gap in (_FULL, _INSET))
        tilted = [Checker(self.tower, _FULL, True, leaning, shake.slope) for shake in self.shakes]
        asked = [_exact(slope) for slope in _slopes(self.tilt)]
        tried = [shake.slope for shake in self.shakes]
        if self.verdict is Verdict.KNIFE_EDGE:
            return full.holds(self.forces) and inset.gives_way(self.motions)
        if self.verdict is Verdict.FALLS:
            return set(tried) <= set(asked) and (tilted or [full])[0].gives_way(self.motions)
        survives = all(table.holds(shake.forces) for table, shake in zip(tilted, self.shakes, strict=True))
        return tried == asked and survives and inset.holds(self.forces)


def checked_model(model: object) -> str:
    return one_of("model", model, MODELS)


def checked_tilt(tilt: object) -> float:
    if isinstance(tilt, bool) or not isinstance(tilt, Real) or not 0 <= tilt <= MAX_TILT:  # type: ignore[operator]
        raise SettingError("stability.bad_tilt", limit=MAX_TILT, value=excerpt(repr(tilt)))
    return float(tilt)


def _slopes(tilt: float) -> list[Slope]:
    return slopes(math.tan(math.radians(tilt)), DIRECTIONS) if tilt else []


def _exact(slope: Slope) -> tuple[Fraction, Fraction]:
    return Fraction(slope[0], SLOPE_PARTS), Fraction(slope[1], SLOPE_PARTS)


def _tilted(tower: Tower, model: str) -> Equilibrium:
    return Equilibrium(tower, _FULL, friction=True, sides=model == "leaning")


def check_stability(tower: Tower, model: str = "balance", tilt: float = 0) -> Stability:
    """Whether the whole tower stands, stones included. With a tilt in degrees, it must survive that too.

    >>> post, beam = [(0, 0, 0), (0, 0, 1)], [(0, 0, 2), (1, 0, 2), (2, 0, 2)]
    >>> actop.check_stability(actop.Tower.from_cells([post, beam])).reason
    'I3 tips over: its centre of mass is past the edge of what holds it.'
    """
    model, tilt = checked_model(model), checked_tilt(tilt)
    verdict, forces, motions = _on_the_level(checked_tower(tower), model)
    shakes = []
    if verdict is Verdict.STANDS and tilt:
        equations = _tilted(tower, model)
        for slope in _slopes(tilt):
            proof = equations.settle(slope)
            if not isinstance(proof, Mixture):
                fatal = (Shake(_exact(slope), ()),)
                return Stability(tower, model, tilt, Verdict.FALLS, (), equations.motions(proof), fatal)
            shakes.append(Shake(_exact(slope), equations.forces(proof, slope)))
    return Stability(tower, model, tilt, verdict, forces, motions, tuple(shakes))


def _on_the_level(tower: Tower, model: str) -> tuple[Verdict, tuple[Force, ...], tuple[Motion, ...]]:
    narrow, proof = _settled(tower, model, _INSET)
    if isinstance(proof, Mixture):
        return Verdict.STANDS, narrow.forces(proof), ()
    full, last_chance = _settled(tower, model, _FULL)
    if isinstance(last_chance, Mixture):
        return Verdict.KNIFE_EDGE, full.forces(last_chance), narrow.motions(proof)
    return Verdict.FALLS, (), full.motions(last_chance)


def _settled(tower: Tower, model: str, inset: int) -> tuple[Equilibrium, Proof]:
    equations = Equilibrium(tower, inset)
    proof = equations.settle()
    # Forces that balance a tower also hold it in the leaning model, whose program is far larger.
    if model == "leaning" and not isinstance(proof, Mixture):
        return settle_leaning(tower, inset, equations, proof)
    return equations, proof


@lru_cache(maxsize=8192)
def stands(tower: Tower, model: str = "balance", tilt: float = 0) -> bool:
    """`check_stability(...).stands`, as exactly, without putting the proof into words."""
    if not isinstance(_settled(tower, model, _INSET)[1], Mixture):
        return False
    if not tilt:
        return True
    equations = _tilted(tower, model)
    return all(isinstance(equations.settle(slope), Mixture) for slope in _slopes(tilt))


def tilt_margin(tower: Tower, model: str = "balance", directions: int = DIRECTIONS) -> float:
    """The largest tilt of the table, in degrees, that the tower survives in the worst direction.

    It is 0 for a tower that does not stand. `directions` is a multiple of 4, from 8.

    >>> round(actop.tilt_margin(actop.Tower.from_cells([[(0, 0, 0), (1, 0, 0)]])))
    26
    """
    if whole_number("directions", directions, DIRECTIONS, 360) % 4:
        raise SettingError("stability.bad_directions", value=directions)
    if not stands(checked_tower(tower), checked_model(model)):
        return 0.0
    return math.degrees(math.atan(_tilted(tower, model).steepest_slope(directions)))
