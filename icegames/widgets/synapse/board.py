from icegames.draw.synapse.board_state import board_state
from icegames.synapse.moves import aimed_move

__all__ = ["aimed_move", "board_state"]
