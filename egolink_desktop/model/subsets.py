"""This module names the subsets of a benchmark's items."""

# EgoLink 2026 ranked Track 2 on 100 tasks. Each scenario has its last task's number, and those passed over.
_RANKED = {
    "retail6": (23, (6, 10, 14)),
    "retail10": (23, (5, 12, 18)),
    "kitchen4": (21, (15,)),
    "restaurant5": (20, ()),
    "order2": (28, (4, 6, 9, 10, 14, 17, 18, 25)),
}

OFFICIAL = "official"
TASK_SUBSETS = {
    OFFICIAL: frozenset(
        f"{scenario}/{number}"
        for scenario, (last, passed_over) in _RANKED.items()
        for number in range(1, last + 1)
        if number not in passed_over
    )
}
