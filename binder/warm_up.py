"""Compile the solvers and build the font cache into the image, so that no learner waits for them."""

import matplotlib.font_manager  # noqa: F401

from icegames.actop import packing
from icegames.synapse import solver

solver.warm_up()
packing.warm_up()
