"""Compile the solvers and build the font cache into the image, so that no learner waits for them."""

from icegames.commands.warm_up import warm_up

warm_up()
