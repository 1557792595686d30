"""The whole moves that a captain picks from, in open sky."""

from functools import lru_cache
from typing import NamedTuple

from adjudge.geometry.hexes import Vector, turned
from adjudge.kit import Order
from adjudge.systems.calidar.battle.helm import WAYS, Handling, MoveSoFar, mv_left
from adjudge.systems.calidar.battle.routes import Route, routes
from adjudge.systems.calidar.battle.turn import END
from adjudge.systems.calidar.terms import Turning

_SWAYS: tuple[Turning, ...] = ("none", "normal", "tight")
_LEVELS, _ROWS = 401, 40_009  # each over twice what the largest battle needs
SWAY = {sway: index * _LEVELS for index, sway in enumerate(_SWAYS)}
_ROW = len(_SWAYS) * _LEVELS


def spot_of(way: Vector) -> int:
    """Pack a hex vector into one number. Levels up and a `SWAY` can be added to it."""
    return (way[0] * _ROWS + way[1]) * _ROW


def unpack(spot: int) -> tuple[Vector, int, Turning]:
    rest, up = divmod(spot + _LEVELS // 2, _LEVELS)
    rest, sway = divmod(rest, len(_SWAYS))
    q, r = divmod(rest + _ROWS // 2, _ROWS)
    return (q, r - _ROWS // 2), up - _LEVELS // 2, _SWAYS[sway]


AXES = [(spot_of(turned((1, 0), -side)), spot_of(turned((0, 1), -side))) for side in range(6)] * 2
"""For each facing, twice round: what a vector's two numbers are each worth in a spot as seen along it."""


# Scores are in points of damage.
_NO_HEADWAY = 4.0
_PER_HEX_OF_RUN = 0.3

Ending = tuple[float, int, int, int, int, int]
"""What a course is judged by: its worth in empty sky, the hexsides turned, the two numbers of the way to its
end, that way's spot as seen along its last facing, and its `SWAY`. A plain tuple unpacks the quickest."""


class Course(NamedTuple):
    route: Route
    last: Order = END


def ending_of(handling: Handling, route: Route) -> Ending:
    (q, r), helm = route.end, route.helm
    ease = _PER_HEX_OF_RUN * helm.run - (_NO_HEADWAY if handling.speeds[helm.turned] < 1 else 0)
    per_q, per_r = AXES[helm.turned]
    return ease, helm.turned, q, r, q * per_q + r * per_r, 0 if handling.winged else SWAY[helm.turning]


def _preference(route: Route) -> tuple[int, bool]:
    return route.rise, route.helm.turning == "none"


class Courses:
    """For each hex and facing, the highest and steadiest way there that flies at least so far, if it can."""

    def __init__(self, handling: Handling, helm: MoveSoFar, least: int, may_swing: bool) -> None:
        every = routes(handling, helm)
        flown = [route for route in every if route.helm.flown >= least or mv_left(handling, route.helm) < 1]
        flown.sort(key=_preference)
        self.each = list({(route.end, route.helm.turned): Course(route) for route in flown}.values())
        for way, turn in WAYS.items() if may_swing else ():
            swung = every[0]._replace(helm=helm._replace(turned=turn % 6, run=0, turning="tight"))
            self.each.append(Course(swung, ("swing", way)))
        self.endings = [ending_of(handling, route) for route, _ in self.each]
        self._rises: dict[int, list[int]] = {}

    def rises(self, wanted: int) -> list[int]:
        """The levels that each gains in all, if it ends as near as it can to `wanted` levels up."""
        if wanted not in self._rises:
            self._rises[wanted] = [
                route.rise + _nearest(route.rises, wanted - route.rise) if last is END else 0
                for route, last in self.each
            ]
        return self._rises[wanted]


courses_of = lru_cache(2048)(Courses)


@lru_cache(1024)
def _nearest(rises: tuple[int, ...], wanted: int) -> int:
    return min((0, *rises), key=lambda rise: abs(rise - wanted))
