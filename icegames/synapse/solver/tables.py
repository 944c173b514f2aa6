"""What the opening books and the map of boards hold, and how each is computed."""

from collections.abc import Iterable, Iterator

from icegames.search.protocol import Player
from icegames.synapse.position import Position
from icegames.synapse.solver.parallel import LongSolve
from icegames.synapse.solver.state import State, states_after
from icegames.synapse.solver.symmetry import canonical


def _distinct(states: Iterable[State]) -> list[State]:
    return list(dict.fromkeys(map(canonical, states)))


def _title(start: Position) -> str:
    return f"{start.width}x{start.height}"


def board_winner(solve: LongSolve, start: Position) -> Player:
    # Green, like Red, does best to spend a long pyramid first.
    openings = sorted(states_after(start).values(), key=lambda state: (state.theirs[::-1], state.choices()))
    targets = solve.solve(openings, _title(start), until_lost=True)
    return Player.FIRST if None in targets.values() else Player.SECOND


def full_book(solve: LongSolve, start: Position, moves: int) -> dict[State, bool]:
    """The verdict of every state up to `moves` moves from the start."""
    layers = [_distinct(states_after(start).values())]
    for _ in range(moves - 1):
        layers.append(_distinct(child for state in layers[-1] for child in state.children()))
    # Only the deepest layer needs a search: a state is won when one of its children is lost.
    won = {state: target is not None for state, target in solve.solve(layers.pop(), _title(start)).items()}
    for layer in reversed(layers):
        won |= {state: not all(won[canonical(child)] for child in state.children()) for state in layer}
    return won


def strategy_book(solve: LongSolve, start: Position, rounds: int) -> dict[State, bool]:
    """Every opening, and for `rounds` rounds one winning answer by Red to whatever Green plays."""
    won: dict[State, bool] = {}
    states: Iterable[State] = states_after(start).values()
    for _ in range(rounds):
        targets = solve.solve(states, _title(start))
        answered = _distinct(_answers(targets))
        won |= {state: target is not None for state, target in targets.items()} | dict.fromkeys(
            answered, False
        )
        states = [child for state in answered for child in state.children()]
    return won | dict.fromkeys(_distinct(states), True)


def _answers(targets: dict[State, int | None]) -> Iterator[State]:
    return (child for state in targets for child in state.children() if child.square == targets[state])
