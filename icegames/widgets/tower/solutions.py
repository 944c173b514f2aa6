"""The learner's perfect towers. A new game takes them as variations, so its record keeps the collection."""

from functools import reduce

from icegames.actop.game import Game
from icegames.actop.packing.towers import canonical_tower, drop_order
from icegames.actop.position import Ending, Position
from icegames.actop.rules import PUZZLE_MODE, Rules
from icegames.actop.sets import PieceSet
from icegames.actop.steps import Drop
from icegames.actop.tower import Tower
from icegames.locale import tr
from icegames.search.history import Node
from icegames.widgets.core.screen import State


class Solutions:
    def __init__(self) -> None:
        self._by_set: dict[PieceSet, dict[Tower, Tower]] = {}
        """Each set's towers by their canonical forms, in the order they were found."""
        self._root: Node[Position] | None = None
        self._read = 0
        self._discoveries: set[Node[Position]] = set()

    def of(self, rules: Rules) -> list[Tower]:
        return list(self._by_set.get(rules.pieces, {}).values()) if rules.is_puzzle else []

    def _add(self, position: Position) -> bool:
        """Whether this is a perfect tower, and a new one."""
        if not position.rules.is_puzzle or position.ending is not Ending.COMPLETE:
            return False
        found, key = self._by_set.setdefault(position.rules.pieces, {}), canonical_tower(position.tower)
        is_new = key not in found
        found.setdefault(key, position.tower)
        return is_new

    def gather(self, game: Game) -> None:
        """Read the steps that are new since the last call."""
        if game.root is not self._root:
            self._root, self._read, self._discoveries = game.root, 0, set()
        self._discoveries.update(node for node in game.nodes[self._read :] if self._add(node.position))
        self._read = len(game.nodes)

    def copy_into(self, game: Game) -> None:
        """Give a new or opened game the towers already found with its set, and leave it where it was."""
        if not game.rules.is_puzzle:
            return
        here = game.current
        towers = (node.position.tower for node in game.nodes if node.position.ending is Ending.COMPLETE)
        present = set(map(canonical_tower, towers))
        for key, tower in self._by_set.get(game.rules.pieces, {}).items():
            if key not in present:
                game.go_to(game.root)
                for piece in tower.pieces:
                    game.play(Drop(*piece))
        game.go_to(here)

    def memo(self) -> State:
        """For the text of each set, the steps that build each of its towers."""
        return {
            pieces.to_text(): [
                [str(Drop.trusted(*piece)) for piece in tower.pieces] for tower in found.values()
            ]
            for pieces, found in self._by_set.items()
        }

    def recall(self, memo: State) -> None:
        """Hold these towers and no others. Each is built again, so that the rules vouch for it."""
        built = []
        for text, towers in memo.items():
            start = Position.start(Rules(PUZZLE_MODE, pieces=PieceSet.from_text(text)))
            built += [reduce(Position.play, steps, start) for steps in towers]
        self._by_set = {}
        for position in built:
            self._add(position)

    def words(self, node: Node[Position]) -> str:
        """Whether this finished tower is new, and whether gravity would let it be built."""
        tower = node.position.tower
        keys, key = list(self._by_set.get(node.position.rules.pieces, ())), canonical_tower(tower)
        drops = tr("tower.not_by_drops" if drop_order(tower) is None else "tower.by_drops")
        if key not in keys:  # Someone else has sat down since it was built.
            return drops
        news = "tower.solution_new" if node in self._discoveries else "tower.solution_again"
        return f"{tr(news, number=keys.index(key) + 1)} {drops}"
