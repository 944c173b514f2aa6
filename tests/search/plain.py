"""The plain twin of `search.Solver`. It knows only the rules, and shares no code with it."""

from icegames.search import Outcome, Verdict


def solve(position, memory=None):
    memory = {} if memory is None else memory
    if position.is_over:
        return Outcome(
            {None: Verdict.DRAW, position.to_move: Verdict.WIN}.get(position.winner, Verdict.LOSS), 0
        )
    if position.key not in memory:
        outcomes = [outcome_of(position, move, memory) for move in position.legal_moves()]
        for verdict, choose in ((Verdict.WIN, min), (Verdict.DRAW, max), (Verdict.LOSS, max)):
            if lengths := [outcome.moves_left for outcome in outcomes if outcome.verdict is verdict]:
                memory[position.key] = Outcome(verdict, choose(lengths))
                break
    return memory[position.key]


def outcome_of(position, move, memory=None):
    after = position.play(move)
    verdict, moves_left = solve(after, memory)
    return Outcome(verdict if after.to_move == position.to_move else verdict.opposite, moves_left + 1)


def move_outcomes(position):
    memory = {}
    return {move: outcome_of(position, move, memory) for move in position.legal_moves()}
