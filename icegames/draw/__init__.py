"""Still pictures: text and SVG boards, matplotlib trees and towers."""

from icegames._lazy import lazy_names

_HOMES = {
    "plot_board": "board_plot",
    "plot_pairing": "pairing",
    "plot_pieces": "tower",
    "plot_tournament": "charts",
    "plot_tower": "tower",
    "plot_tree": "tree",
    "plot_win_probability": "charts",
}

__all__ = list(_HOMES)

__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return sorted(__all__)
