"""Perfect towers: fill the 3x3 column with a set's pieces. List them, count them, draw one, finish one."""

from icegames._lazy import lazy_names

_HOMES = {
    "Estimate": "estimate",
    "canonical_tower": "towers",
    "complete_tower": "completion",
    "count_perfect_towers": "counting",
    "drop_order": "towers",
    "estimate_perfect_towers": "estimate",
    "perfect_tower_arrays": "listing",
    "perfect_towers": "listing",
    "random_perfect_tower": "sampling",
    "warm_up": "listing",
}

__all__ = list(_HOMES)

__getattr__ = lazy_names(__name__, _HOMES)
