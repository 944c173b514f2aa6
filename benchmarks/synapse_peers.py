"""The value of 20 random 6x5 positions after 8 moves: icegames, easyAI and OpenSpiel's alpha-beta.

The peers get bitboards and precomputed moves, longest first. easyAI gets undo and a transposition table.
OpenSpiel's search takes no table; it gets a cheap clone, and infinite payoffs so that it stops at the first
winning move. Every table is empty at the start of each position, and icegames uses no book.
"""

import math
import random
import time
from collections.abc import Callable
from typing import Any, ClassVar

import easyAI
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from benchmarks.report import report, timed
from benchmarks.synapse_samples import after_random_moves
from icegames.search.budget import Meter
from icegames.synapse import Position
from icegames.synapse.solver import DEFAULT_MEGABYTES
from icegames.synapse.solver.bitboards import packed
from icegames.synapse.solver.fast import FastSolver
from icegames.synapse.solver.state import AIMS, State

# For each square, longest first: (target, its bit, one pyramid of that size, the mask of that size).
_MOVES = [
    [(target, 1 << target, 1 << 4 * (size - 1), 15 << 4 * (size - 1)) for size, target in reversed(aims)]
    for aims in AIMS
]


class PeerGame:
    """One implementation of the rules, under the method names of both peers."""

    __slots__ = ("free", "mine", "moves", "player", "square", "theirs")
    nodes: ClassVar[list[int]] = [0]

    def __init__(self, position: Position) -> None:
        state = State.of(position)
        self.free, self.square, self.player = state.free, state.square, 0
        self.mine, self.theirs = packed(state.mine), packed(state.theirs)
        self.moves = self._moves()

    def _moves(self) -> list[tuple[int, ...]]:
        free, mine = self.free, self.mine
        return [move for move in _MOVES[self.square] if free & move[1] and mine & move[3]]

    def apply_action(self, move: tuple[int, ...]) -> None:
        self.nodes[0] += 1
        self.square, self.free, self.player = move[0], self.free ^ move[1], 1 - self.player
        self.mine, self.theirs = self.theirs, self.mine - move[2]
        self.moves = self._moves()

    def legal_actions(self) -> list[tuple[int, ...]]:
        return self.moves

    def is_terminal(self) -> bool:
        return not self.moves

    def current_player(self) -> int:
        return self.player

    def player_return(self, player: int) -> float:
        return -math.inf if player == self.player else math.inf

    def clone(self) -> "PeerGame":
        twin = object.__new__(PeerGame)
        twin.free, twin.square, twin.player = self.free, self.square, self.player
        twin.mine, twin.theirs, twin.moves = self.mine, self.theirs, self.moves
        return twin


class EasyGame(PeerGame):
    __slots__ = ("past",)
    possible_moves, is_over = PeerGame.legal_actions, PeerGame.is_terminal

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.past: list[Any] = []

    def make_move(self, move: tuple[int, ...]) -> None:
        self.past.append((self.free, self.square, self.mine, self.theirs, self.moves))
        self.apply_action(move)

    def unmake_move(self, move: tuple[int, ...]) -> None:
        self.free, self.square, self.mine, self.theirs, self.moves = self.past.pop()

    def switch_player(self) -> None:
        """A move has already swapped the stashes."""

    def scoring(self) -> int:
        return -1

    def ttentry(self) -> tuple[int, ...]:
        return self.free, self.square, self.mine, self.theirs


def with_easyai(position: Position) -> bool:
    return easyAI.solve_with_depth_first_search(EasyGame(position), 1, tt=easyAI.TranspositionTable()) == 1


def with_openspiel(position: Position) -> bool:
    # With a state given, the search reads only the kind of game: two players, turns, zero sum.
    value, _ = alpha_beta_search(pyspiel.load_game("tic_tac_toe"), PeerGame(position), maximum_depth=31)
    return value > 0


def _time_peer(name: str, solve: Callable[[Position], bool], values: dict[Position, bool]) -> float:
    PeerGame.nodes[0] = 0
    answers, seconds = timed(lambda: {position: solve(position) for position in values})
    assert answers == values, f"{name} disagrees with icegames"
    report(f"  {name}", f"{seconds:.2f} s, {PeerGame.nodes[0]:,} nodes")
    return seconds


def main() -> None:
    chance = random.Random(0)
    solver, meter = FastSolver(DEFAULT_MEGABYTES << 20), Meter.of(None)
    values, seconds = {}, 0.0
    for position in [after_random_moves(8, chance) for _ in range(20)]:
        solver.forget()
        start = time.perf_counter()
        values[position] = solver.wins(State.of(position), meter)
        seconds += time.perf_counter() - start
    report(
        "Value of 20 random 6x5 positions after 8 moves", f"{seconds * 1000:.1f} ms, {meter.nodes:,} nodes"
    )
    peer = min(_time_peer("easyAI", with_easyai, values), _time_peer("OpenSpiel", with_openspiel, values))
    report("  Against the faster peer", f"{peer / seconds:,.0f} times faster")


if __name__ == "__main__":
    main()
