"""Lesson 1: legal moves and traps."""

from icegames import SynapseBoard
from icegames.course import FindMove, FindTargets, Number, Prediction, Task
from icegames.synapse import Direction, Move, Player, Position

CROSSROADS = "c1,2,N c3,1,W b3,1,S b2,2,E d2,1,S d1,1,E e1,2,N e3,1,W"
TRAP = "c3,2,W a3,1,N a4,3,E d4,1,E e4,3,W b4,2,S b2,1,E c2,2,E e2,1,S e1,2,W"
ONLY_THREES = "b2,2,N b4,1,S b3,1,E c3,2,S c1,2,E e1,1,W d1,3,W a1,2,N"
DANGER = "a4,1,S a3,2,S a1,1,N a2,3,E d2,2,N d4,1,S d3,1,W c3,2,S c1,3,N c4,1,W b4,1,S b3,1,S"
PLAN = "c3,2,S c1,2,W a1,1,N a2,1,E b2,1,N b3,2,S b1,3,N b4,2,E d4,1,E e4,2,W c4,2,S c2,2,E"


def room(square: str) -> int:
    return sum(str(move.square) == square for move in Position.start().legal_moves())


def traps(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if position.play(move).is_over]


def safe_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if not traps(position.play(move))]


def unbeaten(board: SynapseBoard) -> str | None:
    if board.opponent is None:
        return "no_computer"
    winner = board.position.winner
    return None if winner is Player.FIRST else "unfinished" if winner is None else "lost"


def won_board() -> SynapseBoard:
    position = Position.start(5, 4).after(TRAP)
    return SynapseBoard(position.play(traps(position)[0]), opponent="beginner")


EXERCISES = [
    FindTargets("targets", picture=lambda: Position.start().after(CROSSROADS)),
    Number(
        "middle",
        lambda: room("c3"),
        {
            "off_board": lambda: len(Position.start().stash) * len(Direction),
            "one_size": lambda: len(Direction),
        },
        picture=Position.start,
    ),
    Prediction(
        "cramped",
        ("a1", "c1", "a3"),
        lambda: min(("a1", "c1", "a3"), key=room),
        values={"corner": lambda: room("a1"), "side": lambda: room("a3"), "bottom": lambda: room("c1")},
    ),
    FindMove("trap", traps, picture=lambda: Position.start(5, 4).after(TRAP)),
    FindMove("stash", traps, picture=lambda: Position.start(5, 4, stash=2).after(ONLY_THREES)),
    FindMove("danger", safe_moves, picture=lambda: Position.start(5, 4).after(DANGER)),
    FindMove("plan", picture=lambda: Position.start(5, 4).after(PLAN)),
    Task("victory", unbeaten, won_board),
]
