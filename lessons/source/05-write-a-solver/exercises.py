"""Lesson 5: from recursion to memoisation, and attractors."""

import random
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from icegames.course import Choice, Feedback, Function, Prediction
from icegames.synapse import Move, Position

Maze = dict[str, list[str]]

MAZE = {"A": ["B"], "B": ["A", "C"], "C": ["D", "F"], "D": ["E"], "E": ["D", "F"], "F": []}


def can_trap(position: Position) -> bool:
    return any(position.play(move).is_over for move in position.legal_moves())


def wins(position: Position) -> bool:
    for move in position.legal_moves():
        after = position.play(move)
        if not wins(after):
            return True
    return False


def best_move(position: Position) -> Move:
    for move in position.legal_moves():
        if not wins(position.play(move)):
            return move
    return position.legal_moves()[0]


def wins_memo(position: Position, memory: dict) -> bool:
    if position.key not in memory:
        afters = (position.play(move) for move in position.legal_moves())
        memory[position.key] = any(not wins_memo(after, memory) for after in afters)
    return memory[position.key]


def won_rooms(maze: dict) -> set:
    won, lost = set(), set()
    for _ in range(len(maze)):
        for room, exits in maze.items():
            if any(other in lost for other in exits):
                won.add(room)
            elif all(other in won for other in exits):
                lost.add(room)
    return won


def lost_rooms(maze: Maze) -> set[str]:
    won = won_rooms(maze)
    return {room for room, exits in maze.items() if won.issuperset(exits)}


@cache
def endgames() -> list[Position]:
    """Positions from random games on 4x3, the fullest boards first."""
    dice, found = random.Random(5), []
    for _ in range(16):
        position = Position.start(4, 3)
        while not position.is_over:
            position = position.play(dice.choice(position.legal_moves()))
            found += [position] * (len(position.moves) >= 4)
    return sorted(found, key=lambda position: -len(position.moves))


def mazes() -> list[Maze]:
    dice, rooms = random.Random(5), "ABCDEFGH"
    corridor = {"A": ["B"], "B": ["C"], "C": ["D"], "D": []}
    simple = [{"A": ["B"], "B": []}, corridor, {"A": ["B"], "B": ["A"]}, MAZE]
    tangled = [{room: dice.sample(rooms, dice.randrange(3)) for room in rooms} for _ in range(30)]
    return [{room: list(exits) for room, exits in maze.items()} for maze in simple + tangled]


def _children(position: Position) -> list[Position]:
    return [position.play(move) for move in position.legal_moves()]


def _is_best(move: Move, position: Position) -> bool:
    return move in position.legal_moves() and not (wins(position) and wins(position.play(move)))


def _first_move_wins(position: Position) -> bool:
    return any(not _first_move_wins(after) for after in _children(position)[:1])


def _every_move_wins(position: Position) -> bool:
    return all(not _every_move_wins(after) for after in _children(position))


def _move_where(position: Position, opponent_wins: bool) -> Move | None:
    return next((m for m in position.legal_moves() if wins(position.play(m)) == opponent_wins), None)


def _never_reads(position: Position, memory: dict) -> bool:
    memory[position.key] = any(not _never_reads(after, memory) for after in _children(position))
    return memory[position.key]


class Remembering(Function):
    """Right answers are not enough: the memory must be written, read and handed down."""

    def check(self, given: Any) -> Feedback:
        feedback = super().check(given)
        if not feedback.right:
            return feedback
        faults = {_memory_fault(given, position) for position in endgames()}
        # One fault can look like a later one, so they are reported in the order of `mistakes`.
        fault = next((part for part in self.mistakes if part in faults), None)
        return Feedback(False, self.message(fault)) if fault else feedback


def _memory_fault(solver: Callable[[Position, dict], bool], position: Position) -> str | None:
    children = [after for after in _children(position) if not after.is_over]
    if not children or can_trap(position):
        return None
    memory: dict[Hashable, bool] = {}
    answer = solver(position, memory)
    if memory.get(position.key) != answer:
        return "never_writes"
    # Only a function that trusts its memory repeats a lie planted there.
    if solver(position, {position.key: not answer}) == answer:
        return "never_reads"
    return None if any(after.key in memory for after in children) else "top_only"


@cache
def match_calls(matches: int) -> int:
    """The calls that the lesson's `can_win` makes. It stops once it can leave a multiple of 3."""
    takes = (1,) if matches % 3 == 1 else (1, 2)
    return 1 + sum(match_calls(matches - take) for take in takes if take <= matches)


def positions_solved(position: Position, remember: bool) -> int:
    memory: dict[Hashable, bool] = {}
    count = 0

    def solve(here: Position) -> bool:
        nonlocal count
        if not remember or here.key not in memory:
            count += 1
            memory[here.key] = any(not solve(after) for after in _children(here))
        return memory[here.key]

    solve(position)
    return count


def _share_of_openings() -> str:
    won = [not wins(after) for after in _children(Position.start(3, 3))]
    return "none" if not any(won) else "most" if 2 * sum(won) > len(won) else "few"


_CALLS = (30, 1_000, 200_000)

EXERCISES = [
    Prediction(
        "small_board",
        ("none", "few", "most"),
        _share_of_openings,
        values={"openings": lambda: len(Position.start(3, 3).legal_moves())},
    ),
    Function(
        "can_trap",
        can_trap,
        endgames,
        {
            "first_only": lambda position: any(after.is_over for after in _children(position)[:1]),
            "too_soon": lambda position: position.is_over,
        },
    ),
    Function(
        "wins",
        wins,
        endgames,
        {
            "forgot_not": lambda _: False,
            "first_only": _first_move_wins,
            "every_move": _every_move_wins,
            "one_move": can_trap,
        },
    ),
    Function(
        "best_move",
        best_move,
        lambda: [position for position in endgames() if not position.is_over],
        {"generous": lambda position: _move_where(position, True) or position.legal_moves()[0]},
        accepts=_is_best,
    ),
    Prediction(
        "calls",
        _CALLS,
        lambda: min(_CALLS, key=lambda guess: abs(guess - match_calls(30))),
        values={"calls": lambda: match_calls(30), "huge": lambda: 10 ** (len(str(match_calls(90))) - 1)},
    ),
    Choice("key", ("squares", "target", "stashes", "history"), lambda: "stashes"),
    Remembering(
        "wins_memo",
        wins_memo,
        lambda: [(position, {}) for position in endgames()],
        {
            "never_writes": lambda position, _: wins(position),
            "never_reads": _never_reads,
            "top_only": lambda position, memory: memory.setdefault(position.key, wins(position)),
        },
        values={
            "plain": lambda: positions_solved(Position.start(3, 3), remember=False),
            "remembering": lambda: positions_solved(Position.start(3, 3), remember=True),
        },
    ),
    Function(
        "attractor",
        won_rooms,
        mazes,
        {
            "one_round": lambda maze: {room for room in maze if any(not maze[other] for other in maze[room])},
            "not_lost": lambda maze: set(maze) - lost_rooms(maze),
        },
        values={
            "won": lambda: sorted(won_rooms(MAZE)),
            "lost": lambda: sorted(lost_rooms(MAZE)),
            "drawn": lambda: sorted(set(MAZE) - won_rooms(MAZE) - lost_rooms(MAZE)),
        },
    ),
]
