"""The learner's perfect towers. Each is a variation of the game, so its record keeps the whole collection."""

from typing import NamedTuple

from icegames.actop.game import Game
from icegames.actop.packing.towers import canonical_tower, drop_order
from icegames.actop.position import Ending, Position
from icegames.actop.sets import PieceSet
from icegames.actop.steps import Drop
from icegames.actop.tower import Tower
from icegames.locale import tr
from icegames.search.history import Node


class Solution(NamedTuple):
    tower: Tower
    node: Node[Position]


class Solutions:
    def __init__(self) -> None:
        self._by_set: dict[PieceSet, dict[Tower, Solution]] = {}
        self._root: Node[Position] | None = None
        self._read = 0
        self.found: dict[Tower, Solution] = {}
        """Those of the game's set, by their canonical towers, in the order they were found."""

    def gather(self, game: Game) -> None:
        """Read the steps that are new since the last call."""
        if game.root is not self._root:
            self._root, self._read, self.found = game.root, 0, {}
        if game.rules.is_puzzle:
            for node in game.nodes[self._read :]:
                if node.position.ending is Ending.COMPLETE:
                    key, solution = canonical_tower(node.position.tower), Solution(node.position.tower, node)
                    self.found.setdefault(key, solution)
                    self._by_set.setdefault(game.rules.pieces, {}).setdefault(key, solution)
        self._read = len(game.nodes)

    def copy_into(self, game: Game) -> None:
        """Give a new or opened game the towers already found with its set, and leave it where it was."""
        if not game.rules.is_puzzle:
            return
        here = game.current
        towers = (node.position.tower for node in game.nodes if node.position.ending is Ending.COMPLETE)
        present = set(map(canonical_tower, towers))
        for key, solution in self._by_set.get(game.rules.pieces, {}).items():
            if key not in present:
                game.go_to(game.root)
                for piece in solution.tower.pieces:
                    game.play(Drop(*piece))
        game.go_to(here)

    def words(self, node: Node[Position]) -> str:
        """Whether this finished tower is new, and whether gravity would let it be built."""
        tower = node.position.tower
        key = canonical_tower(tower)
        number = list(self.found).index(key) + 1
        news = tr(
            "tower.solution_new" if self.found[key].node is node else "tower.solution_again", number=number
        )
        return f"{news} {tr('tower.not_by_drops' if drop_order(tower) is None else 'tower.by_drops')}"
