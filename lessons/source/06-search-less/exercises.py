"""Lesson 6: alpha-beta, heuristics, tournaments and MCTS."""

import math
import random
from collections.abc import Callable
from functools import cache
from typing import Any

from icegames.course import Choice, Feedback, Function, Number, Prediction, Task
from icegames.search import Rate, alpha_beta_bot, greedy_bot, mobility, tournament
from icegames.synapse import Player, Position

from .number_tree import TreePicture, leaves_read, value

TREE = [[6, 4, 8], [3, 9, 12], [7, 5, 10], [11, 2, 1]]
FINAL_GAMES = 200
CLOSE_MATCH = Rate(12, 20)


def balance(position: Position) -> int:
    mine = position.stash_of(position.to_move)
    theirs = position.stash_of(position.to_move.opponent)
    return min(mine) - min(theirs)


def next_to_try(record: dict) -> str:
    total = sum(games for wins, games in record.values())

    def promise(move: str) -> float:
        wins, games = record[move]
        return wins / games + 1.4 * math.sqrt(math.log(total) / games)

    return max(record, key=promise)


def both_ideas(position: Position) -> int:
    return 3 * balance(position) + mobility(position)


def best_order() -> list[list[int]]:
    return sorted(map(sorted, TREE), reverse=True)


def _order_fault(tree: Any) -> str | tuple[str, dict] | None:
    try:
        is_same_game = sorted(map(sorted, tree), reverse=True) == best_order()
    except TypeError:
        is_same_game = False
    if not is_same_game:
        return "changed"
    count = len(leaves_read(tree))
    return None if count == len(leaves_read(best_order())) else ("more", {"read": count})


def _hidden_leaf_matters() -> str:
    return "never" if len({value([[5, 7], [3, leaf]]) for leaf in range(-100, 101)}) == 1 else "large"


@cache
def middlegames() -> list[Position]:
    dice, found = random.Random(6), []
    for _ in range(3):
        position = Position.start()
        while not (position := position.play(dice.choice(position.legal_moves()))).is_over:
            found.append(position)
    return sorted(found, key=lambda position: len(position.moves))


def records() -> list[dict[str, tuple[int, int]]]:
    dice = random.Random(6)
    simple = [{"a": (1, 10), "b": (8, 10)}, {"a": (12, 20), "b": (1, 2)}]
    tries = [dice.sample(range(1, 40), 3) for _ in range(60)]
    return simple + [{m: (dice.randint(0, n), n) for m, n in zip("abc", row, strict=True)} for row in tries]


def _with_base_ten(record: dict[str, tuple[int, int]]) -> str:
    doubt = math.log10(sum(games for _, games in record.values()))
    return max(record, key=lambda m: record[m][0] / record[m][1] + 1.4 * math.sqrt(doubt / record[m][1]))


def duel(one: Callable, other: Callable, games: int) -> Any:
    return tournament(Position.start(), {"one": one, "other": other}, games, random_moves=2, progress=False)


@cache
def stash_against_room() -> Rate:
    return duel(greedy_bot(balance), greedy_bot(mobility), 100).score("one")


def _better_adviser() -> str:
    low, high = stash_against_room().interval
    return "stash" if low > 0.5 else "room" if high < 0.5 else "level"


class Final(Task):
    """A match against the house bot. `fault` only checks that the heuristic can be entered."""

    def check(self, given: Any) -> Feedback:
        if not (entry := super().check(given)).right:
            return entry
        standings = duel(alpha_beta_bot(2, given), alpha_beta_bot(2), FINAL_GAMES)
        if forfeit := next(iter(standings.forfeits.values()), None):
            return Feedback(False, self.message("forfeit", cause=forfeit.forfeit))
        rate = standings.score("one")
        is_ahead = rate.interval[0] > 0.5
        part = "won" if is_ahead else "unproved"
        return Feedback(is_ahead, self.message(part, wins=rate.points, games=rate.games, rate=rate))


def _entry_fault(heuristic: Callable[[Position], float]) -> str | None:
    return None if callable(heuristic) else "no_function"


def _stash_gap(position: Position, player: Player, measure: Callable[[Any], int]) -> int:
    return measure(position.stash_of(player)) - measure(position.stash_of(player.opponent))


EXERCISES = [
    Number(
        "value",
        lambda: value(TREE),
        {
            "hopeful": lambda: max(map(max, TREE)),
            "swapped": lambda: min(map(max, TREE)),
            "gloomy": lambda: min(map(min, TREE)),
        },
        picture=lambda: TreePicture(TREE),
    ),
    Prediction(
        "hidden",
        ("large", "small", "never"),
        _hidden_leaf_matters,
        picture=lambda: TreePicture([[5, 7], [3, None]]),
    ),
    Number(
        "leaves",
        lambda: len(leaves_read(TREE)),
        {
            "all": lambda: sum(map(len, TREE)),
            "skipped": lambda: sum(map(len, TREE)) - len(leaves_read(TREE)),
            "one_cut": lambda: len(leaves_read(TREE[:-1])) + len(TREE[-1]),
        },
        picture=lambda: TreePicture(TREE),
        values={"read": lambda: leaves_read(TREE)},
    ),
    Task(
        "order",
        _order_fault,
        best_order,
        values={"best": lambda: repr(best_order()), "fewest": lambda: len(leaves_read(best_order()))},
    ),
    Prediction(
        "adviser",
        ("room", "stash", "level"),
        _better_adviser,
        values={"wins": lambda: stash_against_room().points},
    ),
    Function(
        "balance",
        balance,
        middlegames,
        {
            "always_green": lambda position: _stash_gap(position, Player.FIRST, min),
            "backwards": lambda position: -balance(position),
            "totals": lambda position: _stash_gap(position, position.to_move, sum),
        },
    ),
    Choice(
        "evidence",
        ("better", "equal", "unsure"),
        lambda: "better" if CLOSE_MATCH.interval[0] > 0.5 else "unsure",
        values={
            "rate": lambda: CLOSE_MATCH,
            "longer": lambda: Rate(10 * CLOSE_MATCH.points, 10 * CLOSE_MATCH.games),
        },
    ),
    Final("champion", _entry_fault, lambda: both_ideas, values={"games": lambda: FINAL_GAMES}),
    Function(
        "explore",
        next_to_try,
        records,
        {
            "no_doubt": lambda record: max(record, key=lambda move: record[move][0] / record[move][1]),
            "base_ten": _with_base_ten,
        },
    ),
]
