"""Game theory and puzzles in Jupyter, through Synapse-Ice and ACTOP."""

import sys

import lazy_loader

from icegames._released import OldNames

__version__ = "0.1.0"

# The public names are in __init__.pyi, and load on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

sys.meta_path.append(OldNames())
