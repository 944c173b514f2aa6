"""Towers and games whose results come from another program."""

import json
from pathlib import Path

from icegames import actop

HERE = Path(__file__).parent
FIXTURES = HERE.parent / "fixtures"
DATA = json.loads((HERE / "sets.json").read_text())
SETS = {"standard": actop.STANDARD, "professional": actop.PROFESSIONAL}
TOWERS = [
    (actop.Tower.from_cells(row["pieces"], row["stones"]), row["verdict"])
    for row in map(json.loads, (HERE / "towers.jsonl").read_text().splitlines())
]


def complete_game(name="standard", turns=None, **options):
    game = actop.Game(pieces=SETS[name], **options)
    for turn in DATA["complete_games"][name][:turns]:
        if game.rules.chance:
            game.play(actop.Draw(len(turn["cells"])))
        game.play(actop.Drop(turn["name"], turn["cells"]))
        game.play(actop.Stone(turn["stone"]))
    return game


def stuck_game(kind, **options):
    return actop.Game.from_tower(actop.Tower.from_cells(**DATA["stuck"][kind]), **options)


def careful_game(seed, turns, **options):
    """Random play that avoids toppling, stopped before the game's end."""
    game, player = actop.Game(seed=seed, **options), actop.computer("careful", seed)
    for _ in range(turns):
        if game.play_turn(player).is_over:
            game.undo_turn()
            break
    return game


def set_of(names):
    return actop.PieceSet([actop.PROFESSIONAL[name] for name in names.split()])
