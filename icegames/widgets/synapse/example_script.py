"""The steps of the WorkedExample, and what we say at each."""

from functools import cache
from typing import NamedTuple

from icegames.locale import tr
from icegames.search.protocol import Player
from icegames.synapse import example
from icegames.synapse.position import Position
from icegames.synapse.wording import choice_words, move_sentence


class Step(NamedTuple):
    position: Position
    name: str
    """Its title and commentary in the catalogue."""

    def title(self) -> str:
        return tr(f"example.{self.name}_title", number=len(self.position.moves))

    def commentary(self) -> str:
        position = self.position
        last = move_sentence(position.moves[-1], position.to_move.opponent) if position.moves else ""
        green, red = (position.stash_of(player)[-1] for player in Player)
        choices = ", ".join(map(choice_words, position.legal_moves()))
        count = len(position.legal_moves())
        return tr(f"example.{self.name}", last=last, green=green, red=red, choices=choices, count=count)


@cache
def steps() -> tuple[Step, ...]:
    game = example.game()
    line = [node.position for node in (game.root, *game.current.path())]
    first = line.index(example.diagram(1))
    aside = line[first].play("1-left")
    ending = ("diagram_2", "diagram_3", "forced_1", "forced_2", "forced_3", "diagram_4")
    return (
        Step(line[0], "empty"),
        *(Step(position, "opening") for position in line[1:first]),
        Step(line[first], "diagram_1"),
        Step(aside, "aside"),
        Step(aside.play("2-down"), "refuted"),
        *(Step(position, name) for position, name in zip(line[first + 1 :], ending, strict=True)),
    )


def step_number(name: str) -> int:
    return [step.name for step in steps()].index(name)
