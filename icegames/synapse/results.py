"""Who wins each board with the full stash. `icegames tables boards` computes the map."""

import json
from pathlib import Path

from icegames.search.protocol import Player
from icegames.storage.files import write_atomically
from icegames.synapse.moves import MAX_SIDE

MAP_FILE = Path(__file__).parent / "data" / "boards.json"
BOARDS = [(width, height) for width in range(2, MAX_SIDE + 1) for height in range(2, MAX_SIDE + 1)]


def board_results() -> dict[tuple[int, int], Player | None]:
    """The winner of every (width, height) from 2x2 to 8x8, or None where the search is not finished."""
    winners = json.loads(MAP_FILE.read_text(encoding="utf-8"))["winners"]
    names = {
        (width, height): winners.get(f"{max(width, height)}x{min(width, height)}") for width, height in BOARDS
    }
    return {board: Player[name] if name else None for board, name in names.items()}


def write_results(winners: dict[tuple[int, int], Player], path: Path) -> None:
    """Save the winners of boards that are at least as wide as high; the others are the same boards, turned."""
    names = {f"{width}x{height}": winner.name for (width, height), winner in sorted(winners.items())}
    write_atomically(path, json.dumps({"format": 1, "stash": 5, "winners": names}, indent=1) + "\n")
