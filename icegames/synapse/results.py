"""Who wins each board with the full stash. `icegames tables boards` computes the map."""

import json
from pathlib import Path

from icegames.errors import RecordError
from icegames.search.protocol import Player
from icegames.storage.files import read_text, write_atomically
from icegames.synapse.moves import MAX_SIDE
from icegames.synapse.notation import parse_board

MAP_FILE = Path(__file__).parent / "data" / "boards.json"
BOARDS = [(width, height) for width in range(2, MAX_SIDE + 1) for height in range(2, MAX_SIDE + 1)]

Board = tuple[int, int]


def board_results() -> dict[Board, Player | None]:
    """The winner of every (width, height) from 2x2 to 8x8, or None where the search is not finished.

    >>> synapse.board_results()[6, 5]
    <Player.SECOND: 2>
    """
    winners = read_results(MAP_FILE)
    return {board: winners.get((max(board), min(board))) for board in BOARDS}


def read_results(path: Path) -> dict[Board, Player]:
    try:
        content = json.loads(read_text(path))
        if content["format"] == 1:
            return {parse_board(board): Player[name] for board, name in content["winners"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise RecordError("solver.not_a_map", path=path)


def write_results(winners: dict[Board, Player], path: Path) -> None:
    """Save the winners of boards at least as wide as high. The others are the same boards, turned."""
    names = {f"{width}x{height}": winner.name for (width, height), winner in sorted(winners.items())}
    write_atomically(path, json.dumps({"format": 1, "stash": 5, "winners": names}, indent=1) + "\n")
