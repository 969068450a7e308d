"""Student's t. SciPy has it, but importing SciPy would be a quarter of the time that `evaluate` takes."""

import math
from functools import lru_cache

_STEPS = 400
_WEIGHTS = (1, *(4 if step % 2 else 2 for step in range(1, _STEPS)), 1)


@lru_cache(maxsize=4096)
def t_95(freedom: float) -> float:
    """The two-sided 95% critical value, for one or more degrees of freedom."""
    # With t = sqrt(freedom) tan(angle), the density is a power of the cosine: Simpson's rule, then Newton's.
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(math.pi)
    angle, change = math.atan(1.95 / math.sqrt(freedom)), 1.0
    while abs(change) > 1e-7 * angle:
        width = angle / _STEPS
        area = sum(weight * math.cos(step * width) ** (freedom - 1) for step, weight in enumerate(_WEIGHTS))
        change = (0.475 / scale - area * width / 3) / math.cos(angle) ** (freedom - 1)
        angle += change
    return math.sqrt(freedom) * math.tan(angle)
