"""The solver for any game, however long, and with loops: depth first, then backwards over what loops."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from icegames.locale import format_number
from icegames.search.budget import Meter
from icegames.search.outcomes import Outcome, Verdict, final_verdict, one_move_before
from icegames.search.protocol import GameError, Position, moves_of
from icegames.search.trial import seems_endless

DEEP = 500
"""Past this depth a position's moves are listed again on the way back, not kept."""


@dataclass(slots=True, eq=False)
class _Open:
    """A position whose outcome is not known yet."""

    position: Position
    key: Hashable
    moves: list[Any] | None = None
    tried: int = 0
    best: Outcome | None = None
    waits_for: "list[_Open]" = field(default_factory=list)
    """Those one move on that are open too, because they lead into a loop."""

    def offer(self, outcome: Outcome) -> None:
        if self.best is None or outcome.preference > self.best.preference:
            self.best = outcome


def solve_all(start: Position, known: dict[Hashable, Outcome], meter: Meter) -> None:
    """Add to `known` every position that can follow. Whenever it stops, all that is there is proved."""
    meter.spend()
    stack = [_Open(start, start.key)]
    opened, loops = {stack[0].key: stack[0]}, False
    while stack:
        here = stack[-1]
        position, player = here.position, here.position.to_move
        if here.moves is None:
            here.moves = moves_of(position)
        while here.tried < len(here.moves):
            after = position.play(here.moves[here.tried])
            here.tried += 1
            if outcome := known.get(key := after.key):
                here.offer(one_move_before(outcome, after.to_move == player))
            elif key in opened:
                here.waits_for.append(opened[key])
                loops = True
            else:
                meter.spend()
                if len(stack) > DEEP:
                    here.moves = None
                    if not loops and seems_endless(after, len(stack)):
                        raise GameError("search.never_ends", count=format_number(len(stack)))
                stack.append(opened.setdefault(key, _Open(after, key)))
                break
        else:
            stack.pop().moves = None
            if not here.waits_for:
                outcome = known[here.key] = here.best or Outcome(final_verdict(position, player), 0)
                del opened[here.key]
                if stack:
                    stack[-1].offer(one_move_before(outcome, stack[-1].position.to_move == player))
            elif stack:
                stack[-1].waits_for.append(here)
    if opened:
        known.update(_settle(list(opened.values())))


def _settle(opened: list[_Open]) -> dict[Hashable, Outcome]:
    """Backward induction, shortest outcomes first, so that the first win found is the quickest."""
    parents, ticket = defaultdict(list), count()
    news: list[tuple[float, int, _Open, Outcome]] = []
    unheard = {here: len(here.waits_for) + bool(here.best) for here in opened}
    settled: dict[Hashable, Outcome] = {}

    def tell(here: _Open, outcome: Outcome) -> None:
        heapq.heappush(news, (outcome.moves_left or math.inf, next(ticket), here, outcome))

    for here in opened:
        for after in here.waits_for:
            parents[after].append(here)
        if here.best:
            tell(here, here.best)
            here.best = None
    while news:
        _, _, here, outcome = heapq.heappop(news)
        if here.key in settled:
            continue
        here.offer(outcome)
        unheard[here] -= 1
        if here.best and (outcome.verdict is Verdict.WIN or not unheard[here]):
            settled[here.key] = here.best
            for parent in parents[here]:
                tell(parent, one_move_before(here.best, parent.position.to_move == here.position.to_move))
    return {here.key: settled.get(here.key, Outcome(Verdict.DRAW)) for here in opened}
