from .completion import complete_tower
from .counting import count_perfect_towers
from .estimate import Estimate, estimate_perfect_towers
from .listing import perfect_tower_arrays, perfect_towers, warm_up
from .sampling import random_perfect_tower
from .towers import canonical_tower, drop_order

__all__ = [
    "Estimate",
    "canonical_tower",
    "complete_tower",
    "count_perfect_towers",
    "drop_order",
    "estimate_perfect_towers",
    "perfect_tower_arrays",
    "perfect_towers",
    "random_perfect_tower",
    "warm_up",
]
