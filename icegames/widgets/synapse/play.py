"""Play Synapse-Ice, with a friend or against the computer."""

import random
from functools import partial
from itertools import pairwise
from numbers import Integral
from typing import Any, cast

from icegames.draw.synapse.board_state import board_state
from icegames.errors import bad_message, checked_seed, flag, not_a_choice
from icegames.locale import Message, spellings, tr
from icegames.search.budget import Budget
from icegames.search.history import History, Node
from icegames.search.match import PERSON, Match, Roster, Seat
from icegames.search.outcomes import UNKNOWN, Outcome
from icegames.search.protocol import Bot, Player
from icegames.search.view import outcome_words, view_of
from icegames.storage.files import fold
from icegames.storage.notes import Note, tell
from icegames.synapse.analysis import Analysis, analyse
from icegames.synapse.game import Game
from icegames.synapse.moves import Move, aimed_move
from icegames.synapse.notation import parse_board
from icegames.synapse.players import LEVELS, Advice, advise, computer
from icegames.synapse.position import Position, colour
from icegames.synapse.results import board_results
from icegames.synapse.wording import status_sentence
from icegames.widgets.core.commands import anytime_command, command
from icegames.widgets.core.match import TableScreen
from icegames.widgets.core.saving import SavingScreen, Work
from icegames.widgets.core.screen import State
from icegames.widgets.core.widget import Widget

_HELP_BUDGET = Budget(seconds=3)
_REPLY_PAUSE = 0.4
_SIDES = {Player.FIRST: "green", Player.SECOND: "red"}
_MENU_WORDS = {PERSON.choice: "nobody", "own 1": "own"}
"""What the menu of opponents, and so the work kept in browsers, calls these seats."""


def _as_game(game: History[Position] | Position | None) -> Game:
    """Another kind of history, such as a tournament's replay, lends its moves."""
    if isinstance(game, Game):
        return game
    return Game(game.position if isinstance(game, History) else game)


class BoardScreen(TableScreen[Match[Position]], SavingScreen):
    browser_script = "synapse/play.js"
    browser_styles = ("synapse/board.css", "synapse/play.css")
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
        welcome: bool = False,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        game, self._chance = _as_game(game), random.Random(checked_seed(seed))
        if flag("welcome", welcome):
            winner = board_results()[game.position.width, game.position.height]
            opponent, play_as = opponent or LEVELS[0], winner or play_as
        self._roster = Roster(LEVELS, lambda level: computer(level, seed=self._chance.getrandbits(32)))
        self._opponent = self._seat_of(opponent)
        self._take_side(play_as)
        if opponent is not None:
            game.seats_from_file = False
        if self._drawn and not game.root.children:
            self._record_seats(game)
        self._hints, self._show_values = flag("hints", hints), flag("show_values", show_values)
        self._root = game.root
        super().__init__(language=language)
        self.game = game

    @property
    def game(self) -> Game:
        """The game on the screen. Code and clicks move the same one."""
        return cast(Game, self._match.game)

    @game.setter
    def game(self, game: Game | Position) -> None:
        game = _as_game(game)
        if game.seats_from_file:
            self._take_seats_of(game)
        self._show_match(Match(game, self._seats(), _REPLY_PAUSE))

    @property
    def opponent(self) -> Bot | None:
        return self._opponent.bot

    @opponent.setter
    def opponent(self, opponent: Bot | str | None) -> None:
        with self._updating():
            self._opponent = self._seat_of(opponent)
            self._match.sit(self._seats())
            self._begin_step()

    def _seat_of(self, opponent: Bot | str | None) -> Seat:
        if isinstance(opponent, str):
            opponent = next((choice for choice, word in _MENU_WORDS.items() if word == opponent), opponent)
        elif not (opponent is None or callable(opponent)):
            raise not_a_choice("opponent", opponent, (None, *LEVELS))
        return self._roster.seat(opponent)

    def _take_side(self, play_as: Player | str) -> None:
        """A Player, a colour, or "draw" to leave it to chance."""
        colours = {fold(w): side for side, name in _SIDES.items() for w in spellings(f"synapse.{name}")}
        side = colours.get(fold(play_as), play_as) if isinstance(play_as, str) else play_as
        if isinstance(side, bool) or not isinstance(side, Integral | str) or side not in (*Player, "draw"):
            raise not_a_choice("play_as", side, (*_SIDES.values(), "draw"))
        self._drawn = side == "draw"
        self._side = self._chance.choice(list(Player)) if isinstance(side, str) else Player(side)

    def _take_seats_of(self, game: Game) -> None:
        seats = dict(zip(Player, map(self._roster.seat_from, game.seats), strict=True))
        people = [player for player in Player if game.seats[player - 1] == PERSON.words]
        people = people or [player for player in Player if seats[player] == PERSON]
        if not people:
            tell([Note(None, Message("match.one_computer"))])
        self._take_side(people[0] if people else game.position.to_move)
        self._opponent = seats[self._side.opponent]

    def _seats(self) -> list[Seat]:
        return [PERSON if player is self._side else self._opponent for player in Player]

    def _begin_step(self) -> None:
        if self.game.root is not self._root:
            self._root = self.game.root
            self._start_new_work()
        self._outcomes: dict[Move, Outcome] = {}
        self._hint: Advice | None = None
        self._jobs.cancel()
        self._evaluate()

    def _evaluate(self) -> None:
        def show(analysis: Analysis) -> None:
            self._outcomes = dict(analysis.outcomes)

        if self._show_values and not self._match.is_over and not self._match.is_thinking:
            self._think("values", partial(analyse, self.position, _HELP_BUDGET), show)

    @command
    def _do_play(self, origin: str, target: str) -> None:
        self._match.play(aimed_move(origin, target))

    @command
    def _do_go_to(self, node: int) -> None:
        if not 0 <= node < len(self.game.nodes):
            raise bad_message()
        self.game.go_to(self.game.nodes[node])

    @command
    def _do_hint(self) -> None:
        if self._hints and self._match.persons_turn:
            self._think(
                "hint", partial(advise, self.position, _HELP_BUDGET, 0), partial(setattr, self, "_hint")
            )

    @anytime_command
    def _do_show_values(self, shown: bool) -> None:
        self._show_values, self._outcomes = shown and self._hints, {}
        self._jobs.cancel("values")
        self._evaluate()

    @anytime_command
    def _do_opponent(self, choice: str) -> None:
        self.opponent = choice

    @anytime_command
    def _do_new_game(self, board: str, stash: list, play_as: str, names: list) -> None:
        game = Game(self.position.start(*parse_board(board), stash), names=names)
        self._take_side(play_as)
        self._record_seats(game)
        self._match.restart(game, self._seats())

    def _record_seats(self, game: Game) -> None:
        """The first of a new game's names is the learner's, and goes with them to their side."""
        names = dict(zip((self._side, self._side.opponent), game.names.values(), strict=True))
        game.names, game.drawn = dict(sorted(names.items())), self._drawn

    def _work(self) -> Work:
        start, count = self.game.root.position, len(self.position.moves)
        summary = tr("play.summary", board=f"{start.width}x{start.height}", count=count)
        setup = f"{_menu_word(self._opponent.choice)} {self._side.value}"
        return Work(self.game.to_text(), summary, setup, blank=not self._match.person_played())

    def _open(self, text: str, setup: str) -> None:
        game = Game.from_text(text, self.game.root.position)
        word, _, side = setup.rpartition(" ")
        if setup and side not in ("1", "2"):
            raise bad_message()
        if word in map(_menu_word, self._roster.choices):
            self._opponent = self._seat_of(word)
        if setup:
            self._take_side(Player(int(side)))
        elif game.seats:
            self._take_seats_of(game)
        else:  # This file does not say which side was the learner's, so they take the side that is to move.
            self._take_side(game.position.to_move)
        self._match.restart(game, self._seats())

    def _label(self, choice: str) -> str:
        return self._roster.own_name(choice) or tr(f"play.{_menu_word(choice)}")

    def _names(self) -> dict[Player, str]:
        names = dict(self.game.names)
        if self._opponent.bot:
            names[self._side] = names[self._side] or tr("play.you")
            names[self._side.opponent] = self._label(self._opponent.choice)
        return names

    @property
    def _reply_was_a_guess(self) -> bool:
        advice = getattr(self._opponent.bot, "last_advice", None)
        return (
            advice is not None and self._match.last_reply is self.game.current and advice.outcome == UNKNOWN
        )

    def _status(self) -> str:
        position, sentences = self.position, [status_sentence(self.position, self.game.ending)]
        if self.game.drawn and not position.moves and (name := self._names()[Player.FIRST]):
            sentences.insert(0, tr("play.drawn", name=name))
        if self._match.winners and self._opponent.bot:
            sentences.append(tr("play.you_won" if self._match.person_won else "play.you_lost"))
        elif self._reply_was_a_guess and not self._match.is_over:
            sentences.append(tr("play.no_proof"))
        if self._match.is_thinking:
            sentences.append(tr("play.thinking", player=colour(position.to_move)))
        if self._hint:
            key = f"play.hint_{self._hint.outcome.verdict}"
            sentences.append(tr(key, move=self._hint.move, outcome=outcome_words(self._hint.outcome)))
        return " ".join(sentences)

    def _state(self) -> State:
        game, match, start = self.game, self._match, self.game.root.position
        hint = self._hint.move if self._hint else None
        board = board_state(
            self.position,
            playable=match.persons_turn,
            names=self._names(),
            outcomes=self._outcomes,
            hint=hint,
        )
        return {
            "board": board | {"over": match.is_over},
            "status": self._status(),
            "moves": _move_list(game),
            "canUndo": match.can_undo,
            "canRedo": game.can_redo,
            "waiting": match.computers_turn and not match.is_thinking,
            "hints": self._hints,
            "showValues": self._show_values,
            "opponent": _menu_word(self._opponent.choice),
            "opponents": [[_menu_word(choice), self._label(choice)] for choice in self._roster.choices],
            "mostStash": start.MAX_STASH,
            "setup": {
                "board": f"{start.width}x{start.height}",
                "stash": list(start.stash),
                "play_as": "draw" if self._drawn else _SIDES[self._side],
                "names": [game.names[self._side], game.names[self._side.opponent]],
            },
        }

    def _still(self) -> dict[str, Any]:
        return view_of(self.position).still()

    def __repr__(self) -> str:
        return f"SynapseBoard({self.position.width}x{self.position.height})"


class SynapseBoard(BoardScreen, Widget):
    """A board for `game`: a Game, a position to start from, or None for a new game on 6x5.

    `opponent` is a level from "beginner" to "perfect", any function from a position to a move, or None for
    two people. The learner plays as "green", "red" or by a "draw". `hints=False` hides the solver's help,
    and `show_values=True` starts with each move marked as winning or losing. With no `opponent`, a game
    just loaded from a file brings back its own seats.
    """


def _menu_word(choice: str) -> str:
    return _MENU_WORDS.get(choice, choice)


def _move_list(game: Game) -> State:
    """The line through the current position, to its end, with the other moves tried at each turn."""

    def entry(node: Node[Position]) -> State:
        return {"node": node.number, "text": str(node.move)}

    line = [
        entry(node) | {"others": [entry(other) for other in parent.children if other is not node]}
        for parent, node in pairwise(game.line)
    ]
    return {"current": game.current.number, "depth": game.current.depth, "line": line}
