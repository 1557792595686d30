"""How sure a share of some trials is."""

from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def interval(count: int, trials: int, z: float = Z) -> tuple[float, float]:
    """Wilson's 95% bounds on a chance, which stay honest near 0 and 1. A larger `z` makes them surer."""
    middle, scale = count + z**2 / 2, trials + z**2
    half = z * sqrt(count * (trials - count) / max(trials, 1) + z**2 / 4)
    return (middle - half) / scale if count else 0.0, (middle + half) / scale if count < trials else 1.0
