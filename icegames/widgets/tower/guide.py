"""The first game: two turns each with four pieces, and a sentence of the rules for every step."""

from icegames.actop.game import Game
from icegames.actop.position import Phase, Position
from icegames.actop.sets import STANDARD, PieceSet
from icegames.actop.steps import Drop, Step
from icegames.locale import tr
from icegames.search.match import PERSON, Seat
from icegames.widgets.core.screen import State

# Each of them has a pose that tips over, so the last one can show a fall.
_PIECES = PieceSet(STANDARD[name] for name in ("L4", "S4", "ScrewR4", "P5"))


def _partner(position: Position) -> Step:
    """Builds low, and then topples the last piece on purpose."""
    should_fall = len(position.pool) == 1 and position.phase is Phase.PIECE

    def cost(step: Step) -> tuple[bool, int]:
        height = max(z for *_, z in step.cells) if isinstance(step, Drop) else 0
        return position.after(step).fallen != should_fall, height

    return min(position.legal_moves(), key=cost)


SEATS = (PERSON, Seat("careless", _partner))


def first_game() -> Game:
    return Game(pieces=_PIECES)


def advice(position: Position, holds_a_piece: bool) -> State:
    """What to say at this step, and which part of the table to point at."""
    if position.is_over:
        key, points_at = "end", None
    elif position.seat:
        key, points_at = f"watch_{position.turn // 2}", None
    else:
        task = "stone" if position.phase is Phase.STONE else "drop" if holds_a_piece else "choose"
        key, points_at = f"{task}_{position.turn // 2}", "tray" if task == "choose" else "drop"
    return {"text": tr(f"tower.guide_{key}", points=position.scores[0]), "pointsAt": points_at}
