"""What a board says of its game: whose turn it is, how it ended, the moves, and how it is kept."""

from itertools import pairwise

from icegames.draw.synapse.board_state import small_picture
from icegames.locale import tr
from icegames.search.history import Node
from icegames.search.match import Match
from icegames.search.protocol import Player
from icegames.synapse.game import Game
from icegames.synapse.position import Position, colour
from icegames.synapse.wording import full_move_words
from icegames.widgets.core.saving import Work
from icegames.widgets.core.screen import State
from icegames.widgets.synapse.seating import Seating


def turn_words(game: Game, seating: Seating) -> str:
    player = game.position.to_move
    if not seating.opponent.bot:
        return tr("play.turn_of", name=game.names[player] or colour(player))
    return tr("play.your_turn" if player is seating.side else "play.its_turn")


def result(match: Match[Position], game: Game, seating: Seating) -> State | None:
    """For core/result.js. The board's own state says why a player is stuck."""
    if not match.is_over:
        return None
    reason = game.ending and game.ending.sentence([game.names[side] or colour(side) for side in Player])
    return {"headline": _headline(match, game, seating), "reason": reason, "won": match.person_won}


def _headline(match: Match[Position], game: Game, seating: Seating) -> str:
    if not match.winners:
        return tr("play.no_winner")
    if not match.person_won:
        return tr("play.it_wins")
    winner = Player(match.winners[0] + 1)
    name = game.names[winner]
    if seating.opponent.bot:
        return tr("play.you_win_named", name=name) if name else tr("play.you_win")
    return tr("play.wins", name=name or colour(winner))


def kept_work(match: Match[Position], game: Game, seating: Seating) -> Work:
    position, names = game.position, seating.shown_names(game)
    board = f"{position.width}x{position.height}"
    summary = tr("play.summary", board=board, count=len(position.moves))
    if any(names.values()):
        green, red = (names[player] or colour(player) for player in Player)
        summary = tr("play.named_summary", green=green, red=red, summary=summary)
    return Work(
        game.to_text(),
        summary,
        seating.setup,
        blank=not match.person_played(),
        finished=match.is_over,
        title=" ".join([*filter(None, seating.names(game).values()), board]),
        picture=small_picture(position),
    )


def move_list(game: Game) -> State:
    """The line through the current position, to its end, with the other moves tried at each turn."""

    def entry(node: Node[Position]) -> State:
        return {"node": node.number, "text": full_move_words(node.move)}

    line = [
        entry(node) | {"others": [entry(other) for other in parent.children if other is not node]}
        for parent, node in pairwise(game.line)
    ]
    return {"current": game.current.number, "depth": game.current.depth, "line": line}
