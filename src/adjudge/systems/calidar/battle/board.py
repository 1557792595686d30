"""What stays the same through a battle: the tables, the map and its clouds."""

from dataclasses import dataclass, replace
from functools import lru_cache

from adjudge.geometry.hexes import Hex, Vector, between, crossed, moved, skirted, within
from adjudge.kit import Tables
from adjudge.systems.calidar.battle.scenario import Cloud, Skies
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Clouds, Host, Method

_CLEAR, _THIN, _DENSE = range(3)


_SPAN = 40_009  # over twice the widest map


def _axial(way: Vector) -> int:
    """A vector as one number, so that adding vectors is adding numbers."""
    return way[0] * _SPAN + way[1]


@lru_cache(4096)
def _passed(line: Vector) -> tuple[list[int], list[tuple[int, int]]]:
    edges = [(_axial(left), _axial(right)) for left, right in skirted(line)]
    return [_axial(way) for way in ((0, 0), *crossed(line), line)], edges


@dataclass(frozen=True, eq=False, slots=True)
class ShotRules:
    """The parts of a board that decide which shots there are, and their odds in clear sky."""

    tables: Tables[Numbers]
    vault: bool
    altitude: bool
    method: Method
    host: Host


_shared_shot_rules = lru_cache(256)(ShotRules)  # like boards share one, and so all that is cached for it


class Board:
    """The map of one scenario with its clouds, and the tables in force."""

    def __init__(self, skies: Skies, tables: Tables[Numbers]) -> None:
        self.skies, self.tables, self.numbers = skies, tables, tables.values
        self.chapters = frozenset(skies.chapters)
        self.altitude = "altitude" in self.chapters and not skies.vault
        self.shot_rules = _shared_shot_rules(tables, skies.vault, self.altitude, skies.method, skies.host)
        self.ram = replace(self.numbers.weapons["ram"], type="ram")
        # Cloud reaches past the map's edge, where a line of sight may run too.
        covered: dict[str, set[Hex]] = {"partial": set(), "dense": set(), "storm": set()}
        for cloud in skies.clouds:
            covered[cloud.kind].update(moved(cloud.at, way) for way in within(cloud.radius))
        self.dense, self.storm = covered["dense"], covered["storm"]
        self.dense_clouds = [cloud for cloud in skies.clouds if cloud.kind == "dense"]
        thin = dict.fromkeys(covered["partial"] | self.storm, _THIN)
        thickness = thin | dict.fromkeys(self.dense, _DENSE)
        self._thickness = {_axial(between((0, 0), at)): each for at, each in thickness.items()}

    def cells(self, cloud: Cloud) -> list[Hex]:
        return [at for way in within(cloud.radius) if self.skies.holds(at := moved(cloud.at, way))]

    def clouds(self, start: Hex, end: Hex) -> tuple[Clouds, ...]:
        """The cloud that bears on a line of sight. A storm that only lies between its ends is partial."""
        if not self.skies.clouds:
            return ()
        thickest = self._thickest(start, end)
        if start in self.storm or end in self.storm:
            return ("dense", "storm") if thickest == _DENSE else ("storm",)
        return ("dense",) if thickest == _DENSE else ("partial",) if thickest else ()

    def has_dense_cloud(self, start: Hex, end: Hex) -> bool:
        """Say whether a line of sight touches dense cloud."""
        return start in self.dense or end in self.dense or self._thickest(start, end) == _DENSE

    def _thickest(self, start: Hex, end: Hex) -> int:
        """Along an edge, a line takes the milder of the two hexes."""
        inside, edges = _passed(between(start, end))
        origin, thickness, thickest = _axial(between((0, 0), start)), self._thickness, _CLEAR
        for way in inside:
            if origin + way in thickness:
                thickest = max(thickest, thickness[origin + way])
        for left, right in edges:
            if origin + left in thickness and origin + right in thickness:
                thickest = max(thickest, min(thickness[origin + left], thickness[origin + right]))
        return thickest
