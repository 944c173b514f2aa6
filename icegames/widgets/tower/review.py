"""A finished game for two as whole turns, which is how the review takes it."""

from icegames.actop.endgame import Endgame
from icegames.actop.game import Game
from icegames.actop.position import Position
from icegames.actop.steps import Drop, Step, Stone
from icegames.locale import tr
from icegames.search.history import History


def can_be_reviewed(game: Game) -> bool:
    rules = game.rules
    return game.is_over and rules.has_rivals and rules.players == 2 and not rules.chance


def note(end: Position) -> str:
    """What the review cannot tell."""
    return " ".join([tr("tower.review_limit"), *[tr("tower.review_no_fall")] * end.fallen])


def whole_turns(start: Position, steps: list[Step]) -> History[Endgame]:
    """The turns that these steps make. One that is unfinished, or toppled the tower, is not a turn."""
    history = History(Endgame(start))
    drops = [step for step in steps if isinstance(step, Drop)]
    stones = [step for step in steps if isinstance(step, Stone)]
    for drop, stone in zip(drops, stones, strict=False):
        before = history.position
        after = before.position.after(drop).after(stone)
        if after.fallen:
            break
        # After the last piece an Endgame offers a single stone, which need not be the one played.
        turns = (turn for turn in before.legal_moves() if turn.drop == drop)
        history.play(next(turn for turn in turns if turn.stone == stone or not after.pool))
    return history
