"""Who sits at a Synapse-Ice board: the learner on one side, and a friend or a computer on the other."""

import random
from collections.abc import Sequence
from numbers import Integral

from icegames.errors import SettingError, bad_message, checked_seed, excerpt, not_a_choice
from icegames.locale import Message, spellings, tr
from icegames.search.match import PERSON, Roster, Seat
from icegames.search.protocol import Bot, Player
from icegames.storage.files import fold
from icegames.storage.header import checked_name
from icegames.storage.notes import Note, tell
from icegames.synapse.game import Game
from icegames.synapse.players import LEVELS, computer
from icegames.widgets.core.screen import State

_SIDES = {Player.FIRST: "green", Player.SECOND: "red"}
_MENU_WORDS = {PERSON.choice: "nobody", "own 1": "own"}
"""What the menu of opponents, and so the work kept in browsers, calls these seats."""
_UNANSWERED = "ask"


class Seating:
    def __init__(self, opponent: Bot | str | None, play_as: Player | str, seed: int | None) -> None:
        self._chance = random.Random(checked_seed(seed))
        self._roster = Roster(LEVELS, lambda level: computer(level, seed=self._chance.getrandbits(32)))
        self._set_aside: Seat | None = None
        """The opponent from before a game that does not say who plays, until somebody says."""
        self.choose_opponent(opponent)
        self.take_side(play_as)

    @property
    def seats(self) -> list[Seat]:
        return [PERSON if player is self.side else self.opponent for player in Player]

    @property
    def is_asking(self) -> bool:
        return self._set_aside is not None

    def choose_opponent(self, opponent: Bot | str | None) -> None:
        if isinstance(opponent, str):
            opponent = next((choice for choice, word in _MENU_WORDS.items() if word == opponent), opponent)
        elif not (opponent is None or callable(opponent)):
            raise not_a_choice("opponent", opponent, (None, *LEVELS))
        self.opponent, self._set_aside = self._roster.seat(opponent), None

    def take_side(self, play_as: Player | str) -> None:
        """A Player, a colour, or "draw" to leave it to chance."""
        colours = {fold(w): side for side, name in _SIDES.items() for w in spellings(f"synapse.{name}")}
        side = colours.get(fold(play_as), play_as) if isinstance(play_as, str) else play_as
        if isinstance(side, bool) or not isinstance(side, Integral | str) or side not in (*Player, "draw"):
            raise not_a_choice("play_as", side, (*_SIDES.values(), "draw"))
        self.drawn = side == "draw"
        self.side = self._chance.choice(list(Player)) if isinstance(side, str) else Player(side)

    def take_seats_of(self, game: Game) -> None:
        seats = dict(zip(Player, map(self._roster.seat_from, game.seats), strict=True))
        people = [player for player in Player if game.seats[player - 1] == PERSON.words]
        people = people or [player for player in Player if seats[player] == PERSON]
        if not people:
            tell([Note(None, Message("match.one_computer"))])
        self.take_side(people[0] if people else game.position.to_move)
        self.opponent, self._set_aside = seats[self.side.opponent], None

    @property
    def setup(self) -> str:
        """As the browser keeps it beside a game."""
        return _UNANSWERED if self.is_asking else f"{_menu_word(self.opponent.choice)} {self.side.value}"

    def take_over(self, game: Game, setup: str) -> None:
        """Sit as a kept `setup` says, or else as the game's record does. If neither knows, ask."""
        word, _, side = setup.rpartition(" ")
        if setup not in ("", _UNANSWERED) and side not in ("1", "2"):
            raise bad_message()
        if word in map(_menu_word, self._roster.choices):
            self.choose_opponent(word)
            self.take_side(Player(int(side)))
        elif game.seats and setup != _UNANSWERED:
            self.take_seats_of(game)
        else:
            self.opponent, self._set_aside = PERSON, self._set_aside or self.opponent
            self.take_side(Player.FIRST)

    def answer(self, play_as: str | None) -> None:
        """Who plays: the learner on this side against the computer, or with None two people."""
        if self._set_aside and play_as is not None:
            self.take_side(play_as)
            self.opponent = self._set_aside if self._set_aside.bot else self._roster.seat(LEVELS[0])
        self._set_aside = None

    def give_names(self, game: Game, names: Sequence[object]) -> None:
        """The first name is the learner's, and goes with them to their side."""
        if len(names) != len(Player):
            raise SettingError("synapse.two_names", value=excerpt(repr(names)))
        by_side = zip((self.side, self.side.opponent), map(checked_name, names), strict=True)
        game.names = dict(sorted(by_side))

    def names(self, game: Game) -> dict[Player, str]:
        """The people's names, which may be empty, and the computer's level."""
        level = {self.side.opponent: self._label(self.opponent.choice)} if self.opponent.bot else {}
        return game.names | level

    def shown_names(self, game: Game) -> dict[Player, str]:
        """Against the computer, someone with no name is "You"."""
        names = self.names(game)
        if self.opponent.bot:
            names[self.side] = names[self.side] or tr("play.you")
        return names

    def _label(self, choice: str) -> str:
        return self._roster.own_name(choice) or tr(f"play.{_menu_word(choice)}")

    def state(self, game: Game) -> State:
        """What widgets/synapse/setup.js draws."""
        start = game.root.position
        return {
            "asking": self.is_asking,
            "side": self.side.value,
            "opponent": _menu_word(self.opponent.choice),
            "opponents": [[_menu_word(choice), self._label(choice)] for choice in self._roster.choices],
            "mostStash": start.MAX_STASH,
            "setup": {
                "board": f"{start.width}x{start.height}",
                "stash": list(start.stash),
                "play_as": "draw" if self.drawn else _SIDES[self.side],
                "names": [game.names[self.side], game.names[self.side.opponent]],
            },
        }


def _menu_word(choice: str) -> str:
    return _MENU_WORDS.get(choice, choice)
