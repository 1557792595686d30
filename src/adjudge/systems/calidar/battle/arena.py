"""What stays the same through a battle: the tables, the map and its clouds."""

from functools import lru_cache

from adjudge.geometry.hexes import Hex, between, crossed, moved, within
from adjudge.kit import Tables
from adjudge.systems.calidar.battle.scenario import Cloud, Skies
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Clouds

_crossed = lru_cache(4096)(crossed)
# Dense cloud comes before storm cloud, since only it can refuse a shot.
_WORST_FIRST: tuple[Clouds, ...] = ("dense", "storm", "partial")


class Arena:
    def __init__(self, skies: Skies, tables: Tables[Numbers]) -> None:
        self.skies, self.tables, self.numbers = skies, tables, tables.values
        self.covered: dict[Clouds, set[Hex]] = {kind: set() for kind in _WORST_FIRST}
        for cloud in skies.clouds:
            self.covered[cloud.kind].update(self.cells(cloud))

    def cells(self, cloud: Cloud) -> list[Hex]:
        return [at for way in within(cloud.radius) if self.skies.holds(at := moved(cloud.at, way))]

    def clouds(self, start: Hex, end: Hex) -> Clouds:
        """The worst cloud on a line of sight, its ends included."""
        if not self.skies.clouds:
            return "none"
        line = [start, end, *[moved(start, way) for way in _crossed(between(start, end))]]
        return next((kind for kind in _WORST_FIRST if not self.covered[kind].isdisjoint(line)), "none")
