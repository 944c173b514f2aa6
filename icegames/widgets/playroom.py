"""The page of `icegames play`: both games and the puzzles, for people who type no code."""

from collections.abc import Callable
from typing import Any

import ipywidgets

import icegames
from icegames.errors import whole_number
from icegames.locale import tr
from icegames.widgets.core.commands import anytime_command
from icegames.widgets.core.screen import State
from icegames.widgets.core.widget import Widget

_ROOMS: dict[str, Callable[[], ipywidgets.DOMWidget]] = {
    "synapse": lambda: icegames.SynapseBoard(opponent="easy"),
    "puzzles": lambda: icegames.PuzzleBoard(),
    "example": lambda: icegames.WorkedExample(),
    "actop": lambda: icegames.TowerBuilder(),
}


class _Menu(Widget):
    """Shows one room at a time in `stage`. A room is made on its first visit, and then keeps its game."""

    browser_script = "playroom/menu.js"
    browser_styles = ("playroom/menu.css",)
    _areas = ("playroom",)

    def __init__(self, language: str | None) -> None:
        self.stage = ipywidgets.VBox()
        self._visited: dict[str, ipywidgets.Box] = {}
        super().__init__(language=language)
        with self._updating():
            self._do_enter(0)

    @anytime_command
    def _do_enter(self, room: int) -> None:
        name = list(_ROOMS)[whole_number("room", room, 0, len(_ROOMS) - 1)]
        if name not in self._visited:
            self._visited[name] = ipywidgets.VBox([_ROOMS[name]()])
            self.stage.children = tuple(self._visited.values())
        for other, box in self._visited.items():
            box.layout.display = None if other == name else "none"
        self._room = name

    def _state(self) -> State:
        rooms = [{"title": tr(f"playroom.{name}"), "open": name == self._room} for name in _ROOMS]
        return {"rooms": rooms, "rules": tr(f"playroom.{self._room}_rules")}

    def _still(self) -> dict[str, Any]:
        return {}


class Playroom(ipywidgets.VBox):
    def __init__(self, *, language: str | None = None) -> None:
        menu = _Menu(language)
        super().__init__([menu, menu.stage], layout={"max_width": "944px", "margin": "0 auto"})

    def __repr__(self) -> str:
        return "Playroom()"
