"""A Synapse-Ice position for a terminal."""

from icegames.locale import tr
from icegames.search.protocol import Player
from icegames.synapse.moves import Square
from icegames.synapse.position import Position, colour
from icegames.synapse.wording import turn_sentence, variant_words


def board_text(position: Position) -> str:
    """G2E is Green's 2 pointing east, and X the square to play on."""
    initials = [str(colour(player))[0] for player in Player]
    marks = {
        move.square: f"{initials[n % 2]}{move.size}{move.direction}" for n, move in enumerate(position.moves)
    }
    if position.target:
        marks[position.target] = "X"
    columns = range(position.width)
    lines = ["   " + "  ".join(f"{str(Square(column, 0))[0]:^3}" for column in columns)]
    for row in reversed(range(position.height)):
        lines.append(f"{row + 1}  " + "  ".join(f"{marks.get(Square(c, row), '.'):^3}" for c in columns))
    if variant := variant_words(position):
        lines.append(variant)
    for player in Player:
        counts = "/".join(map(str, position.stash_of(player)))
        lines.append(tr("synapse.stash_line", player=colour(player), counts=counts))
    return "\n".join(line.rstrip() for line in [*lines, turn_sentence(position)])
