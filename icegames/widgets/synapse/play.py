"""Play Synapse-Ice, with a friend or against the computer."""

from functools import partial
from typing import Any

from icegames.draw.synapse.board_svg import board_svg
from icegames.errors import IcegamesError, IllegalMove, NotationError
from icegames.locale import tr
from icegames.search.budget import Budget
from icegames.search.history import History, Node
from icegames.search.outcomes import Outcome, Verdict
from icegames.search.protocol import Bot, Player
from icegames.synapse.analysis import Analysis, analyse
from icegames.synapse.game import Game
from icegames.synapse.moves import Move
from icegames.synapse.notation import parse_board
from icegames.synapse.players import Advice, advise
from icegames.synapse.position import Position, colour
from icegames.synapse.wording import status_sentence
from icegames.widgets.core.assets import script, stylesheet
from icegames.widgets.core.commands import anytime_command, bad_message, command
from icegames.widgets.core.saving import SavingWidget, Work
from icegames.widgets.core.widget import State
from icegames.widgets.synapse.board import aimed_move, board_state, outcome_words
from icegames.widgets.synapse.move_list import listed_node, move_list
from icegames.widgets.synapse.opponent import Opponent

_HELP_BUDGET = Budget(seconds=3)
_REPLY_PAUSE = 0.4


def _as_game(game: History[Position] | Position | None) -> Game:
    """Another kind of history, such as a tournament's replay, lends its moves."""
    if isinstance(game, Game):
        return game
    return Game(game.position if isinstance(game, History) else game)


class SynapseBoard(SavingWidget):
    """A board for `game`: a Game, a position to start from, or None for a new game on 6x5.

    `opponent` is a level from "beginner" to "perfect", any function from a position to a move, or None for
    two people. The learner plays as "green", "red" or by a "draw". `hints=False` hides the solver's help,
    and `show_values=True` starts with each move marked as winning or losing.
    """

    _esm = script("synapse/play.js")
    _css = stylesheet("synapse/board.css", "synapse/play.css")
    _areas = ("board", "play")
    _kind = "synapse"

    def __init__(
        self,
        game: History[Position] | Position | None = None,
        *,
        opponent: Bot | str | None = None,
        play_as: Player | str = "green",
        hints: bool = True,
        show_values: bool = False,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        self._game = _as_game(game)
        self._opponent = Opponent(opponent, play_as, seed)
        if self._opponent.drawn and not self._game.root.children:
            self._record_seats(self._game)
        self._hints, self._show_values = bool(hints), bool(show_values)
        self._shown: Node[Position] | None = None
        self._root = self._game.root
        self._unproved: Node[Position] | None = None
        super().__init__(language=language)
        self._game.watch(self._follow_game)
        self._follow_game()

    @property
    def game(self) -> Game:
        """The game on the screen. Code and clicks move the same one."""
        return self._game

    @game.setter
    def game(self, game: Game | Position) -> None:
        game = _as_game(game)
        with self._updating():
            self._game.unwatch(self._follow_game)
            self._game = game
            game.watch(self._follow_game)
            self._follow_game()

    @property
    def position(self) -> Position:
        return self._game.position

    @property
    def opponent(self) -> Bot | None:
        return self._opponent.bot

    @opponent.setter
    def opponent(self, opponent: Bot | str | None) -> None:
        with self._updating():
            self._opponent.choose(opponent)
            self._cancel("reply")
            self._reply()

    def _follow_game(self) -> None:
        game = self._game
        with self._updating():
            if game.root is not self._root:
                self._root = game.root
                self._start_new_work()
            if game.current is self._shown:
                return
            self._shown, self._problem = game.current, None
            self._outcomes: dict[Move, Outcome] = {}
            self._hint: Advice | None = None
            self._moved_on()
            self._cancel()
            # Someone who steps back through the game is looking, and the computer must not play over them.
            if game.just_played or not game.can_redo:
                self._reply()
            self._evaluate()

    @property
    def _computers_turn(self) -> bool:
        return self._opponent.plays(self.position.to_move) and not self.position.is_over

    def _reply(self) -> None:
        if self._computers_turn and (bot := self._opponent.bot):
            self._think("reply", partial(bot, self.position), self._play_reply, pause=_REPLY_PAUSE)

    def _play_reply(self, move: Any) -> None:
        try:
            self._game.play(move)
        except (IllegalMove, NotationError) as error:
            raise IcegamesError("play.bad_reply", cause=error.message) from error
        advice = getattr(self._opponent.bot, "last_advice", None)
        if advice and advice.outcome.verdict is Verdict.UNKNOWN:
            self._unproved = self._game.current

    def _evaluate(self) -> None:
        def show(analysis: Analysis) -> None:
            self._outcomes = dict(analysis.outcomes)

        if self._show_values and not self.position.is_over and "reply" not in self._jobs:
            self._think("values", partial(analyse, self.position, _HELP_BUDGET), show)

    @command
    def _do_play(self, origin: str, target: str) -> None:
        if not self._computers_turn:
            self._game.play(aimed_move(origin, target))

    @command
    def _do_reply(self) -> None:
        self._reply()

    @command
    def _do_go_to(self, node: int) -> None:
        self._game.go_to(listed_node(self._game, node))

    @property
    def _can_undo(self) -> bool:
        earlier = [self._game.root, *self._game.current.path()][:-1]
        return any(not self._opponent.plays(node.position.to_move) for node in earlier)

    @anytime_command
    def _do_undo(self) -> None:
        if self._can_undo:
            with self._game.changing():
                self._game.undo()
                if self._computers_turn:
                    self._game.undo()

    @anytime_command
    def _do_redo(self) -> None:
        with self._game.changing():
            self._game.redo()
            if self._computers_turn:
                self._game.redo()

    @command
    def _do_hint(self) -> None:
        if self._hints and not self.position.is_over and not self._computers_turn:
            self._think(
                "hint", partial(advise, self.position, _HELP_BUDGET, 0), partial(setattr, self, "_hint")
            )

    @anytime_command
    def _do_show_values(self, shown: bool) -> None:
        self._show_values, self._outcomes = shown and self._hints, {}
        self._cancel("values")
        self._evaluate()

    @anytime_command
    def _do_opponent(self, choice: str) -> None:
        self.opponent = choice

    @anytime_command
    def _do_new_game(self, board: str, stash: list, play_as: str, names: list) -> None:
        game = Game(self.position.start(*parse_board(board), stash), names=names)
        self._opponent.seat(play_as)
        self._record_seats(game)
        self._game.replace_with(game)

    def _record_seats(self, game: Game) -> None:
        """The first of a new game's names is the learner's, and goes with them to their side."""
        learner = self._opponent.learner
        names = dict(zip((learner, learner.opponent), game.names.values(), strict=True))
        game.names, game.drawn = dict(sorted(names.items())), self._opponent.drawn

    def _work(self) -> Work:
        start, count = self._game.root.position, len(self.position.moves)
        summary = tr("play.summary", board=f"{start.width}x{start.height}", count=count)
        setup = f"{self._opponent.choice} {self._opponent.learner.value}"
        only_the_computer_moved = len(self._game.nodes) == 2 and self._opponent.plays(Player.FIRST)
        return Work(
            self._game.to_text(), summary, setup, not self._game.root.children or only_the_computer_moved
        )

    def _open(self, text: str, setup: str) -> None:
        game = Game.from_text(text, self._game.root.position)
        choice, _, side = setup.partition(" ")
        if setup and side not in ("1", "2"):
            raise bad_message()
        if choice in self._opponent.choices:
            self._opponent.choose(choice)
        # A file does not say which side was the learner's, so they take the side that is to move.
        self._opponent.seat(Player(int(side)) if setup else game.position.to_move)
        self._game.replace_with(game)

    def _names(self) -> dict[Player, str]:
        opponent, names = self._opponent, dict(self._game.names)
        if opponent.bot:
            names[opponent.learner] = names[opponent.learner] or tr("play.you")
            names[opponent.learner.opponent] = opponent.name_of(opponent.choice)
        return names

    def _status(self) -> str:
        position, sentences = self.position, [status_sentence(self.position)]
        if self._game.drawn and not position.moves and (name := self._names()[Player.FIRST]):
            sentences.insert(0, tr("play.drawn", name=name))
        if position.winner and self._opponent.bot:
            sentences.append(tr("play.you_lost" if self._opponent.plays(position.winner) else "play.you_won"))
        elif self._unproved is self._game.current:
            sentences.append(tr("play.no_proof"))
        if "reply" in self._jobs:
            sentences.append(tr("play.thinking", player=colour(position.to_move)))
        if self._hint:
            key = f"play.hint_{self._hint.outcome.verdict}"
            sentences.append(tr(key, move=self._hint.move, outcome=outcome_words(self._hint.outcome)))
        return " ".join(sentences)

    def _state(self) -> State:
        game, opponent, start = self._game, self._opponent, self._game.root.position
        hint = self._hint.move if self._hint else None
        playable = not self._computers_turn
        return {
            "board": board_state(
                self.position, playable=playable, names=self._names(), outcomes=self._outcomes, hint=hint
            ),
            "status": self._status(),
            "moves": move_list(game),
            "canUndo": self._can_undo,
            "canRedo": game.can_redo,
            "waiting": self._computers_turn and "reply" not in self._jobs,
            "hints": self._hints,
            "showValues": self._show_values,
            "opponent": opponent.choice,
            "opponents": [[choice, opponent.name_of(choice)] for choice in opponent.choices],
            "mostStash": start.MAX_STASH,
            "setup": {
                "board": f"{start.width}x{start.height}",
                "stash": list(start.stash),
                "play_as": opponent.play_as,
                "names": [game.names[opponent.learner], game.names[opponent.learner.opponent]],
            },
        }

    def _still(self) -> dict[str, Any]:
        return {"image/svg+xml": board_svg(self.position)}

    def close(self) -> None:
        if hasattr(self, "_game"):
            self._game.unwatch(self._follow_game)
        super().close()

    def __repr__(self) -> str:
        return f"SynapseBoard({self.position.width}x{self.position.height})"
