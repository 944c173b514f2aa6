"""The sentences of a game review."""

from collections.abc import Sequence
from typing import Any

from icegames.locale import tr
from icegames.search.history import Node
from icegames.search.outcomes import Verdict
from icegames.search.protocol import Player, Position
from icegames.search.view import view_of
from icegames.widgets.search.findings import Mistake, played_move

_MOST_LISTED = 5


def standing_sentence(node: Node[Any], verdict: Verdict, names: Sequence[str]) -> str:
    """Where the game stands at a node. `verdict` is the first player's."""
    when = tr("review.at_start")
    if node.parent:
        when = tr(
            "review.after",
            number=node.depth,
            move=view_of(node.parent.position).move_words(played_move(node)),
        )
    winner = names[0 if verdict is Verdict.WIN else 1]
    if verdict in (Verdict.WIN, Verdict.LOSS):
        return tr("review.has_won" if node.position.is_over else "review.winning", when=when, winner=winner)
    return tr(f"review.standing_{verdict}", when=when)


def next_sentence(node: Node[Any], names: Sequence[str]) -> str:
    """The move that led to a node, for the position before it."""
    assert node.parent is not None
    before = node.parent.position
    return tr(
        "review.then",
        player=names[before.to_move - 1],
        move=view_of(before).move_words(played_move(node)),
    )


def mistake_sentence(before: Position, mistake: Mistake) -> str:
    better = [view_of(before).move_words(move) for move in mistake.better]
    if not better:
        return tr("review.instead_unknown", move=view_of(before).move_words(mistake.move))
    listed = ", ".join(better[:_MOST_LISTED])
    if len(better) > _MOST_LISTED:
        listed = tr("review.and_more", moves=listed, count=len(better) - _MOST_LISTED)
    return tr(f"review.instead_{mistake.lost}", move=view_of(before).move_words(mistake.move), better=listed)


def summary(moves: int, mistakes: int, unproved: int, busy: bool) -> str:
    if not moves:
        return tr("review.no_moves")
    if busy:
        return tr("review.working", count=unproved) if unproved else tr("widget.thinking")
    if mistakes:
        found = tr("review.found", count=mistakes)
    else:
        found = tr("review.none_proved" if unproved else "review.flawless")
    return f"{found} {tr('review.unproved', count=unproved)}" if unproved else found


def retry_sentence(line: Sequence[Position], had: Verdict, verdict: Verdict, names: Sequence[str]) -> str:
    """`had` and `verdict` are the learner's, at the start of `line` and at its end."""
    learner = Player(line[0].to_move)
    who = {"player": names[learner - 1], "other": names[learner.opponent - 1]}
    if len(line) == 1:
        return tr(f"review.retry_from_{had}", **who)
    if line[-1].is_over:
        return tr(f"review.retry_ended_{verdict}", **who)
    if had is Verdict.WIN and verdict in (Verdict.DRAW, Verdict.LOSS):
        return tr("review.retry_slipped", **who)
    return tr(f"review.retry_{verdict}", **who)
