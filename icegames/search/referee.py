"""One game between two bots, in which nothing that a bot does can stop the referee."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from icegames.errors import IcegamesError, excerpt, whole_number
from icegames.locale import Message, tr
from icegames.search.bots import as_bot
from icegames.search.budget import Meter, raise_if_cancelled
from icegames.search.history import History
from icegames.search.names import read_move
from icegames.search.protocol import Bot, Player, Position, moves_of, require_game

LONGEST_GAME = 2_000
"""A game that lasts longer is looping, and is called a draw."""


class Replay(History[Any]):
    def __repr__(self) -> str:
        return f"Replay({self.root.position!r}, moves={self.moves})"


class GameRecord(NamedTuple):
    """`names` are the bots that played as players 1 and 2. `forfeit` says why the loser forfeited."""

    names: tuple[str, str]
    start: Position
    moves: tuple[Any, ...]
    winner: Player | None
    forfeit: Message | None = None

    def points(self, name: str) -> float:
        return 0.5 if self.winner is None else float(self.names[self.winner - 1] == name)

    def replay(self) -> Replay:
        """The game at its end, with undo and redo."""
        game = Replay(self.start)
        for move in self.moves:
            game.play(move)
        return game

    def __repr__(self) -> str:
        first, second = self.names
        values = {"first": first, "second": second, "count": len(self.moves)}
        if self.winner is None:
            return tr("search.game_drawn", **values)
        if self.forfeit:
            loser = self.names[self.winner.opponent - 1]
            return tr("search.game_forfeited", loser=loser, reason=self.forfeit, **values)
        return tr("search.game_won", winner=self.names[self.winner - 1], **values)


@contextmanager
def seeded(seed: object) -> Iterator[None]:
    """Seed the generators that learners' bots use, and put them back as they were afterwards."""
    numpy_random = sys.modules.get("numpy.random")
    saved, saved_numpy = random.getstate(), numpy_random and numpy_random.get_state()
    random.seed(None if seed is None else str(seed))
    numpy_seed = random.getrandbits(32)
    if numpy_random:
        numpy_random.seed(numpy_seed)
    try:
        yield
    finally:
        random.setstate(saved)
        if numpy_random:
            numpy_random.set_state(saved_numpy)


def ask(bot: Bot, position: Position) -> tuple[Any, Message | None]:
    """The bot's legal move and None, or else its answer and what is wrong."""
    try:
        answer = bot(position)
    except (Exception, SystemExit) as error:
        raise_if_cancelled(Meter.of(None))
        return None, Message("search.bot_raised", error=type(error).__name__, text=excerpt(error, 120))
    try:
        return read_move(position, answer), None
    except (IcegamesError, TypeError, ValueError):
        key = "search.bot_silent" if answer is None else "search.bot_illegal"
        return answer, Message(key, move=excerpt(repr(answer)))


def bot_name(bot: Bot) -> str:
    name = getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)
    return "bot" if name == "<lambda>" else name


def refereed(
    start: Position, bots: tuple[Bot, Bot], names: tuple[str, str], opening: list[Any], seed: object
) -> GameRecord:
    position, moves = start, list(opening)
    for move in opening:
        position = position.play(move)
    with seeded(seed):
        while not position.is_over and len(moves) < LONGEST_GAME:
            player = Player(position.to_move)
            moves_of(position)  # A game that is stuck is at fault, not the bot that is asked.
            move, fault = ask(bots[player - 1], position)
            if fault:
                return GameRecord(names, start, tuple(moves), player.opponent, fault)
            moves.append(move)
            position = position.play(move)
    winner = Player(position.winner) if position.is_over and position.winner is not None else None
    return GameRecord(names, start, tuple(moves), winner)


def random_opening(position: Position, length: int, dice: random.Random) -> list[Any]:
    """Random moves that stop short of ending the game."""
    moves: list[Any] = []
    while len(moves) < whole_number("random_moves", length, 0, LONGEST_GAME) and not position.is_over:
        move = dice.choice(moves_of(position))
        if (position := position.play(move)).is_over:
            break
        moves.append(move)
    return moves


def play_game(position: Position, first: Bot, second: Bot, *, seed: int | None = 0) -> GameRecord:
    """One game from `position`, with `first` as player 1 and `second` as player 2.

    >>> search.play_game(search.Nim(1, 2), search.perfect_bot(), search.random_bot())
    perfect – random: perfect wins after 3 moves
    """
    require_game(position)
    bots = as_bot(first), as_bot(second)
    one, two = map(bot_name, bots)
    return refereed(position, bots, (one, two if two != one else f"{two} #2"), [], seed)
