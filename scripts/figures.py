"""Draws the tree pictures of docs/search.md. Run `python -m scripts.figures` from the project's root."""

from pathlib import Path

import matplotlib

from icegames import draw, synapse

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DIAGRAM_1 = 20
"""The moves that lead to the rulebook's first diagram."""


def main() -> None:
    matplotlib.use("Agg")
    pictures = {
        "tree.png": draw.plot_tree(synapse.example.game(), start=DIAGRAM_1),
        "pairing.png": draw.plot_pairing(next(synapse.pairings(6, 5, mix=(6, 4, 5)))),
    }
    IMAGES.mkdir(exist_ok=True)
    for name, ax in pictures.items():
        ax.figure.savefig(IMAGES / name, dpi=130, metadata={"Software": None})


if __name__ == "__main__":
    main()
