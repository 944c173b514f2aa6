"""Play ACTOP in 3D: every mode, with friends or against the computer."""

import json
from collections.abc import Iterable
from copy import copy
from functools import partial
from typing import Any

import traitlets

from icegames.actop.game import Game
from icegames.actop.polycube import listed
from icegames.actop.position import Phase, Position
from icegames.actop.rules import Mode
from icegames.actop.steps import Drop, Pick, Stone, TakeBack
from icegames.actop.tower import Tower
from icegames.errors import IcegamesError, IllegalMove, NotationError, SettingError, excerpt
from icegames.locale import tr
from icegames.search.history import Node
from icegames.widgets.assets import script, stylesheet
from icegames.widgets.base import State
from icegames.widgets.commands import anytime_command, bad_message, command
from icegames.widgets.saving import SavingWidget, Work
from icegames.widgets.tower import physics, screen
from icegames.widgets.tower.hand import STONE, Hand
from icegames.widgets.tower.hints import Adviser, Hint
from icegames.widgets.tower.scene import close_all, make_renderer
from icegames.widgets.tower.seats import Seat, Seats
from icegames.widgets.tower.setup import read_set, setup_state
from icegames.widgets.tower.solutions import Solutions

_VIEWS = ("3d", "exploded", "storeys")
_REPLY_PAUSE = 0.7


class TowerBuilder(SavingWidget):
    """A table for `game`: an actop.Game, the name of a mode, or None for a competitive game.

    `seats` says who plays, in order: None for a person, "careless", "careful", "strategist", or any function
    from a position to a step. With `help`, the ghost shows whether the tower would stand; without it, a piece
    touched must be played. `view` is "3d", "exploded" or "storeys", and `overlays` is any of "centres",
    "faces" and "forces". `seed` fixes the computer players' luck, and the tiles of a game made here.
    """

    _esm = script("tower/builder.js")
    _css = stylesheet("tower/table.css", "tower/stage.css")
    _areas = ("tower",)
    _kind = "actop"

    _renderer_id = traitlets.Unicode(read_only=True).tag(sync=True)

    def __init__(
        self,
        game: Game | str | None = None,
        *,
        seats: Iterable[Seat] = (),
        help: bool = True,
        view: str = "3d",
        overlays: Iterable[str] = (),
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        seats = listed(seats)
        if game is None or isinstance(game, str):
            game = Game(game or "competitive", len(seats) or None, seed=seed)
        self._game = _checked_game(game)
        self._seats = Seats(seed)
        self._seats.fill(seats, game.rules)
        self._help, self._view = bool(help), _one_of("view", view, _VIEWS)
        self._overlays = _checked_overlays([overlays] if isinstance(overlays, str) else overlays)
        self._adviser, self._solutions = Adviser(), Solutions()
        self._shown: Node[Position] | None = None
        self._root, self._nodes_given = game.root, len(game.nodes)
        super().__init__(language=language)
        self._renderer = make_renderer()
        self.set_trait("_renderer_id", self._renderer.model_id)
        # The same code must find its kept work again, though each run shuffles the tiles anew.
        unshuffled = copy(game)
        unshuffled.seed = 0
        self._first_work = self._work()._replace(text=unshuffled.to_text())
        game.watch(self._follow_game)
        self._follow_game()

    @property
    def game(self) -> Game:
        """The game on the screen. Code and clicks move the same one."""
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        _checked_game(game)
        with self._updating():
            self._game.unwatch(self._follow_game)
            self._game = game
            game.watch(self._follow_game)
            self._follow_game()

    @property
    def position(self) -> Position:
        return self._game.position

    @property
    def tower(self) -> Tower:
        return self._game.tower

    @property
    def solutions(self) -> list[Tower]:
        """The perfect towers found with this set, in order, different however they are turned."""
        return [solution.tower for solution in self._solutions.found.values()]

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(self._seats.given, range(self._game.rules.players)))

    @seats.setter
    def seats(self, seats: Iterable[Seat]) -> None:
        with self._updating():
            self._seats.fill(seats, self._game.rules)
            self._begin_step()
            self._reply()

    @property
    def help(self) -> bool:
        return self._help

    @help.setter
    def help(self, shown: bool) -> None:
        with self._updating():
            self._help, self._hint = bool(shown), None
            self._cancel("hint")
            self._hold(self._due())

    def _follow_game(self) -> None:
        game = self._game
        with self._updating():
            if game.root is not self._root:
                self._root, self._nodes_given = game.root, 1
                self._seats.fit(game.rules)
                self._start_new_work()
            self._solutions.gather(game)
            if game.current is not self._shown:
                self._shown, self._problem = game.current, None
                self._begin_step()
                # Someone who steps back through the game is looking: the computer must not play over them.
                if game.just_played or not game.can_redo:
                    self._reply()

    def _begin_step(self) -> None:
        self._moved_on()
        self._cancel()
        self._hint: Hint | None = None
        self._hold(self._due())

    @property
    def _is_puzzle(self) -> bool:
        return self._game.rules.mode is Mode.PERFECT

    @property
    def _computers_turn(self) -> bool:
        return not self.position.is_over and self._seats.bot(self.position.seat) is not None

    @property
    def _is_bound(self) -> bool:
        return self.position.held is not None and self._game.rules.touch_move and not self._computers_turn

    def _due(self) -> str | None:
        """What the rules put in the player's hand."""
        if self._computers_turn:
            return None
        return STONE if self.position.phase is Phase.STONE else self.position.held

    def _hold(self, name: str | None) -> None:
        self._cancel("verdicts", "weigh")
        self._hand = None if name is None else Hand(self.position, name)
        self._verdicts: list[bool | None] | None = None
        self._weighed: State | None = None
        if self._hand and self._help and not self._is_puzzle:
            work = partial(physics.verdicts, self.position, self._hand)
            self._think("verdicts", work, partial(setattr, self, "_verdicts"))

    def _reply(self) -> None:
        position = self.position
        if not position.is_over and (bot := self._seats.bot(position.seat)):
            work = (lambda: None) if position.phase is Phase.DRAW else partial(bot, position)
            self._think("reply", work, self._play_reply, pause=_REPLY_PAUSE)

    def _play_reply(self, step: Any) -> None:
        if self.position.phase is Phase.DRAW:
            self._game.draw()
            self._reply()  # A tile that was drawn before is only redone, which alone would leave it waiting.
            return
        try:
            self._game.play(step)
        except (IllegalMove, NotationError) as error:
            raise IcegamesError("tower.bad_reply", cause=error.message) from error

    @command
    def _do_reply(self) -> None:
        self._reply()

    @command
    def _do_draw(self) -> None:
        if not self._computers_turn:
            self._game.draw()

    @command
    def _do_pick(self, name: str) -> None:
        if self._computers_turn or name == self.position.held:
            return
        if refusal := self.position.refusal(Pick(name)):
            raise IllegalMove(refusal.key, **refusal.values)
        if self._game.rules.touch_move and not self._help:
            self._game.play(Pick(name))
        else:
            self._hold(self._game.rules.pieces[name].name)

    @command
    def _do_put_back(self) -> None:
        if self.position.phase is Phase.PIECE and not self._is_bound:
            self._hold(None)

    @command
    def _do_aim(self, name: str, index: int) -> None:
        hand = self._hand
        if (
            hand
            and hand.name == name
            and not hand.place(index).refusal
            and self._help
            and not self._is_puzzle
        ):
            work = partial(physics.weigh, self.position, hand, index)
            self._think("weigh", work, partial(setattr, self, "_weighed"))

    @command
    def _do_place(self, name: str, index: int) -> None:
        if self._hand and self._hand.name == name:
            self._game.play(self._hand.place(index).step)

    @command
    def _do_take_back(self, piece: int) -> None:
        if not 0 <= piece < len(self.tower.pieces):
            raise bad_message()
        self._game.play(TakeBack(self.tower.pieces[piece].cells[0]))

    @property
    def _can_undo(self) -> bool:
        earlier = (node.parent.position for node in self._game.current.path() if node.parent)
        by_a_person = any(not self._seats.bot(position.seat) for position in earlier)
        return not self._is_bound and (by_a_person or (self._game.can_undo and None not in self.seats))

    @anytime_command
    def _do_undo(self) -> None:
        if self._can_undo:
            with self._game.changing():
                self._game.undo_turn()
                while self._computers_turn and None in self.seats and self._game.can_undo:
                    self._game.undo_turn()

    @anytime_command
    def _do_redo(self) -> None:
        with self._game.changing():
            self._game.redo_turn()
            while self._computers_turn and None in self.seats and self._game.can_redo:
                self._game.redo_turn()

    @property
    def _can_hint(self) -> bool:
        return self._help and not self._computers_turn and self.position.phase in (Phase.PIECE, Phase.STONE)

    @command
    def _do_hint(self) -> None:
        """A perfect tower's hint first says yes or no, and only shows a piece when asked again."""
        if self._hint:
            self._show_hint()
        elif self._can_hint and "hint" not in self._jobs:
            self._think("hint", partial(self._adviser.hint, self.position), self._take_hint)

    def _take_hint(self, hint: Hint) -> None:
        self._hint, self._hint_showings = hint, 0
        if not self._is_puzzle:
            self._show_hint()

    def _show_hint(self) -> None:
        if self._hint and isinstance(step := self._hint.step, Drop | Stone):
            self._hint_showings += 1
            name = step.name if isinstance(step, Drop) else STONE
            if not self._hand or self._hand.name != name:
                self._hold(name)

    @anytime_command
    def _do_help(self, shown: bool) -> None:
        self.help = shown

    @anytime_command
    def _do_overlays(self, names: list) -> None:
        self._overlays = _checked_overlays(names)

    @anytime_command
    def _do_show_solution(self, number: int) -> None:
        found = list(self._solutions.found.values())
        if not 0 <= number < len(found):
            raise bad_message()
        self._game.go_to(found[number].node)

    @anytime_command
    def _do_new_game(
        self, mode: str, pieces: str, seats: list, names: list, chance: bool, tilt: float, model: str
    ) -> None:
        game = Game(mode, len(seats), read_set(pieces), chance=chance, tilt=tilt, model=model, names=names)
        self._replace_game(game, seats)

    def _replace_game(self, game: Game, seats: list | None) -> None:
        if seats is not None:
            self._seats.fill(seats, game.rules)
        self._solutions.copy_into(game)
        self._game.replace_with(game)

    def _work(self) -> Work:
        game = self._game
        summary = tr("tower.summary", title=screen.title(game), count=len(game.tower.pieces))
        setup = json.dumps({"seats": self._seats.chosen(game.rules), "help": self._help})
        return Work(game.to_text(), summary, setup, not self._seats.person_played(game, self._nodes_given))

    def _open(self, text: str, setup: str) -> None:
        game, seats, shown = Game.from_text(text), None, self._help
        if setup:
            try:
                kept = json.loads(setup)
                seats = [seat if seat in self._seats.choices else None for seat in kept["seats"]]
                shown = bool(kept["help"])
            except (ValueError, TypeError, KeyError, RecursionError):
                raise bad_message() from None
        self._replace_game(game, seats)
        self.help = shown

    def _status(self) -> str:
        words = screen.instruction(self._game, self._hand, self._computers_turn)
        if self._is_puzzle and self.position.is_over:
            return f"{words} {self._solutions.words(self._game.current)}"
        if "hint" in self._jobs:
            return tr("tower.looking")
        return str(self._hint.words) if self._hint else words

    def _hand_state(self) -> State | None:
        if not (hand := self._hand):
            return None
        step = self._hint.step if self._hint and self._hint_showings else None
        hinted = step is not None and getattr(step, "name", STONE) == hand.name
        return hand.state() | {
            "colour": screen.colours_of(self._game.rules.pieces).get(hand.name),
            "bound": self._is_bound,
            "verdicts": self._verdicts,
            "weighed": self._weighed,
            "hint": {"index": hand.index(step), "showing": self._hint_showings} if hinted else None,
        }

    def _state(self) -> State:
        game, position, rules = self._game, self.position, self._game.rules
        can_see = (self._help or position.is_over) and not self._is_puzzle
        return {
            "title": screen.title(game),
            "status": self._status(),
            "lastTurn": screen.last_turn(game),
            "phase": position.phase.value,
            "won": bool(position.winners),
            "pieces": screen.pieces_state(position.tower, rules.pieces),
            "stones": position.tower.stones,
            "fall": physics.fall(position.stability) if position.fallen else None,
            "storeys": rules.storeys if self._is_puzzle else None,
            "tilt": rules.tilt,
            "tiles": {"drawn": position.drawn, "left": len(position.pool)} if rules.chance else None,
            "tray": screen.tray_state(position),
            "players": screen.players_state(game, self._seats),
            "hand": self._hand_state(),
            "computersTurn": self._computers_turn,
            "canUndo": self._can_undo,
            "canRedo": game.can_redo,
            "canHint": self._can_hint,
            "canShow": bool(self._hint and self._hint.step),
            "help": self._help,
            "view": self._view,
            "overlays": self._overlays if can_see else None,
            "marks": physics.marks(position.tower, rules.model) if can_see and self._overlays else None,
            "solutions": [screen.pieces_state(tower, rules.pieces) for tower in self.solutions],
            "setup": setup_state(game, self._seats),
        }

    def _still(self) -> dict[str, Any]:
        return {"image/png": self.tower._repr_png_()}

    def close(self) -> None:
        super().close()
        if hasattr(self, "_renderer"):
            self._game.unwatch(self._follow_game)
            close_all(self._renderer)

    def __repr__(self) -> str:
        return f"TowerBuilder({self._game.rules.mode!r})"


def _checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise SettingError("tower.not_a_game", value=excerpt(repr(game)))
    return game


def _one_of(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise SettingError(
            "common.not_a_choice", name=name, choices=", ".join(choices), value=excerpt(repr(value))
        )
    return value


def _checked_overlays(names: Iterable[str]) -> list[str]:
    return sorted({_one_of("overlays", name, physics.OVERLAYS) for name in listed(names)})
