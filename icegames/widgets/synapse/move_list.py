"""A game's moves as widgets/synapse/move_list.js lists them."""

from icegames.search.history import History, Node
from icegames.synapse.position import Position
from icegames.widgets.core.commands import bad_message
from icegames.widgets.core.widget import State


def move_list(game: History[Position]) -> State:
    """The line through the current position, to its end, with the other moves tried at each turn."""
    line = game.current.path()
    node = game.current
    while node.resume:
        node = node.resume
        line.append(node)
    return {"current": game.current.number, "depth": game.current.depth, "line": [_entry(n) for n in line]}


def _entry(node: Node[Position]) -> State:
    assert node.parent is not None
    others = [
        {"node": other.number, "text": str(other.move)} for other in node.parent.children if other is not node
    ]
    return {"node": node.number, "text": str(node.move), "others": others}


def listed_node(game: History[Position], number: int) -> Node[Position]:
    if not 0 <= number < len(game.nodes):
        raise bad_message()
    return game.nodes[number]
