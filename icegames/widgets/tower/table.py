"""The half of TowerBuilder that keeps the game: its seats, the computer's turns, undo, and saving."""

import json
from collections.abc import Iterable
from copy import copy
from functools import partial
from typing import Any

from icegames.actop.game import Game
from icegames.actop.polycube import listed
from icegames.actop.position import Phase, Position
from icegames.actop.tower import Tower
from icegames.errors import IcegamesError, IllegalMove, NotationError, RecordError, SettingError, excerpt
from icegames.locale import tr
from icegames.search.history import Node
from icegames.widgets.core.commands import anytime_command, bad_message, command
from icegames.widgets.core.saving import SavingWidget, Work
from icegames.widgets.core.widget import State
from icegames.widgets.tower.seats import Seat, Seats
from icegames.widgets.tower.setup import form_state, read_set
from icegames.widgets.tower.solutions import Solutions
from icegames.widgets.tower.state import pieces_state, table_state, title

_REPLY_PAUSE = 0.7


class Table(SavingWidget):
    """A subclass writes `_begin_step`, which runs whenever there is a new step for someone to take."""

    _kind = "actop"

    def __init__(
        self,
        game: Game | str | None,
        seats: Iterable[Seat],
        help: bool,
        seed: int | None,
        language: str | None,
    ) -> None:
        seats = listed(seats)
        if game is None or isinstance(game, str):
            game = Game("competitive" if game is None else game, len(seats) or None, seed=seed)
        self._game = _checked_game(game)
        self._seats = Seats(seed)
        self._seats.fill(seats, game.rules)
        self._help = bool(help)
        self._solutions = Solutions()
        self._shown: Node[Position] | None = None
        self._root, self._nodes_given = game.root, len(game.nodes)
        super().__init__(language=language)
        # The same code must find its kept work again, though each run shuffles the tiles anew.
        unshuffled = copy(game)
        unshuffled.seed = 0
        self._first_work = self._work()._replace(text=_record_of(unshuffled))

    def _begin_step(self) -> None:
        raise NotImplementedError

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
            self._start_afresh()
            self._reply()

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
                self._start_afresh()
                # Someone who steps back through the game is looking: the computer must not play over them.
                if game.just_played or not game.can_redo:
                    self._reply()

    def _start_afresh(self) -> None:
        self._moved_on()
        self._cancel()
        self._begin_step()

    @property
    def _computers_turn(self) -> bool:
        return self._seats.to_play(self.position) is not None

    @property
    def _is_bound(self) -> bool:
        """Whether the player has touched a piece that they must now play."""
        return self.position.held is not None and self._game.rules.touch_move and not self._computers_turn

    def _reply(self) -> None:
        position = self.position
        if bot := self._seats.to_play(position):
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

    @property
    def _can_undo(self) -> bool:
        return not self._is_bound and self._seats.can_undo(self._game)

    @anytime_command
    def _do_undo(self) -> None:
        if self._can_undo:
            self._seats.undo(self._game)

    @anytime_command
    def _do_redo(self) -> None:
        self._seats.redo(self._game)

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
        game.seed = self._seats.new_seed()
        self._seats.fill(seats, game.rules)
        self._replace_game(game)

    def _replace_game(self, game: Game) -> None:
        self._solutions.copy_into(game)
        self._game.replace_with(game)

    def _work(self) -> Work:
        game = self._game
        summary = tr("tower.summary", title=title(game), count=len(game.tower.pieces))
        setup = json.dumps({"seats": self._seats.chosen(game.rules), "help": self._help})
        return Work(_record_of(game), summary, setup, not self._seats.person_played(game, self._nodes_given))

    def _open(self, text: str, setup: str) -> None:
        game = Game.from_text(text)
        if setup:
            try:
                kept = json.loads(setup)
                # A function of the learner's that is gone leaves its seat to a person.
                seats = [seat if seat in self._seats.choices else None for seat in kept["seats"]]
                shown = bool(kept["help"])
            except (ValueError, TypeError, KeyError, RecursionError):
                raise bad_message() from None
            self._seats.fill(seats, game.rules)
            self._help = shown
        self._replace_game(game)

    def _state(self) -> State:
        game = self._game
        return table_state(game, self._seats) | {
            "computersTurn": self._computers_turn,
            "canUndo": self._can_undo,
            "canRedo": game.can_redo,
            "help": self._help,
            "solutions": [pieces_state(tower, game.rules.pieces) for tower in self.solutions],
            "setup": form_state(game, self._seats),
        }

    def _still(self) -> dict[str, Any]:
        return {"image/png": self.tower._repr_png_()}

    def close(self) -> None:
        if hasattr(self, "_jobs"):
            self._game.unwatch(self._follow_game)
        super().close()


def _checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise SettingError("tower.not_a_game", value=excerpt(repr(game)))
    return game


def _record_of(game: Game) -> str:
    """Past a record's limit on steps, the tower is kept without its variations."""
    try:
        return game.to_text()
    except RecordError:
        return Game.from_tower(game.tower, **vars(game.rules), seed=game.seed, names=game.names).to_text()
