"""The ground of one scenario: its heights, its cover, its barriers and the distances across it."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from math import dist, hypot

from adjudge.geometry.barriers import Barrier, Point, first_between
from adjudge.geometry.reach import outline
from adjudge.geometry.routes import Routes
from adjudge.kit import Tables
from adjudge.systems.eclipse.battle.scenario import Encounter, Perch
from adjudge.systems.eclipse.battle.state import Figure
from adjudge.systems.eclipse.numbers import Numbers

Spot = tuple[int, int]
REMEMBERED = 4096  # answers to each question about the ground


@lru_cache(8)
def _weighed(tables: Tables[Numbers]) -> dict[Hashable, float]:
    """The shots that captains have weighed under these tables, on any ground."""
    return {}


class Board:
    """The ground of one scenario and the tables in force: all of a battle that only the referee can
    change.
    """

    def __init__(self, scenario: Encounter, tables: Tables[Numbers]) -> None:
        self.scenario, self.tables, self.numbers = scenario, tables, tables.values
        self._hills = sorted(((hill.height, hill.at, hill.radius) for hill in scenario.hills), reverse=True)
        self.summit = self._hills[0][0] if self._hills else 0
        self.hopeless: set[Hashable] = set()  # Spot checks that a 20 could not win
        self.weighed = _weighed(tables)
        self._patches = [(patch.at, patch.radius) for patch in scenario.cover]
        self.middles = list(dict.fromkeys(patch.at for patch in scenario.cover))
        self.lairs = [perch.at for perch in scenario.perches] + self.middles
        self.barriers = [Barrier(wall.name, wall.at, wall.to, wall.thickness) for wall in scenario.walls]
        self.barriers += [Barrier(wood.name, wood.at, wood.at, 2 * wood.radius) for wood in scenario.woods]
        self.routes = Routes(self.barriers, scenario.size)
        # Battle after battle, figures stand on the same places and make for the same goals.
        remembered = lru_cache(REMEMBERED)
        self.elevation, self.covers = remembered(self._elevation), remembered(self._covers)
        self.toward, self.round_to = remembered(self._toward), remembered(self._round_to)
        self.advance, self.cover_within = remembered(self._advance), remembered(self._cover_within)

    def barrier(self, start: Spot, end: Spot) -> Barrier | None:
        """A wall or wood that the straight line meets. It stops sight, shots, blows and steps alike."""
        return first_between(self.barriers, start, end) if self.barriers else None

    def clue_marks(self, clue: Spot, at: Spot) -> bool:
        """Whether a place is in the square that a clue marks."""
        return max(abs(at[0] - clue[0]), abs(at[1] - clue[1])) <= self.numbers.noticing.clue / 2

    def _elevation(self, at: Spot) -> int:
        for height, top, radius in self._hills:
            if dist(at, top) <= radius:
                return height
        return 0

    def rises(self, at: Spot, feet: int) -> list[tuple[Spot, int]]:
        """The middle and radius of each hill that is above a place, and begins within so many feet of it."""
        found = []
        for _, top, radius in self._hills:  # the highest first
            outside = dist(at, top) - radius
            if outside <= 0:
                break
            if outside <= feet:
                found.append((top, radius))
        return found

    def height(self, figure: Figure) -> int:
        return self.elevation(figure.at) + figure.perch

    def _covers(self, at: Spot) -> bool:
        for middle, radius in self._patches:  # noqa: SIM110 - twice as quick as `any`, and called all the time
            if dist(at, middle) <= radius:
                return True
        return False

    def exposes(self, figure: Figure) -> bool:
        """Whether the figure has nothing to hide behind."""
        return not (self.scenario.wooded or figure.perch or figure.camouflaged or self.covers(figure.at))

    def way_up(self, figure: Figure) -> Perch | None:
        """The highest perch at hand that rises above the figure."""
        found, top = None, figure.perch
        for perch in self.scenario.perches:
            if perch.height > top and dist(figure.at, perch.at) <= perch.radius:
                found, top = perch, perch.height
        return found

    def apart(self, one: Figure, other: Figure) -> tuple[int, int]:
        """The distance along the ground, to the nearest foot, and the difference in height."""
        rise = self.elevation(one.at) + one.perch - self.elevation(other.at) - other.perch
        return round(dist(one.at, other.at)), abs(rise)

    def range(self, one: Figure, other: Figure) -> int:
        return round(hypot(*self.apart(one, other)))

    def in_reach(self, figure: Figure, others: list[Figure]) -> list[Figure]:
        reach, at = self.numbers.fighting.reach, figure.at
        found, about = [], reach + 1
        for each in others:
            # The first test only spares the rest for those who are far off.
            if (
                dist(at, each.at) < about
                and self.range(figure, each) <= reach
                and not self.barrier(at, each.at)
            ):
                found.append(each)
        return found

    def effort(self, start: Spot, end: Spot) -> int:
        """The feet of movement that a straight move uses, climbing included."""
        # Most moves end on ground that is new, so remembering its height would cost more than it saves.
        feet, top = round(dist(start, end)), self._elevation(end)
        rise = top and top - self.elevation(start)
        return feet + self.numbers.turns.climb * rise if rise > 0 else feet

    def reach(self, start: Spot, feet: int) -> list[Point]:
        """The outline of the ground that a move can reach, or none where that is a plain circle."""

        def affords(end: Spot) -> bool:
            return self.effort(start, end) <= feet + 1

        uphill = self.rises(start, feet)
        return outline(self.barriers, self.scenario.size, start, feet, affords if uphill else None)

    def _toward(self, start: Spot, goal: Spot, feet: int) -> Spot:
        """Where so many feet of movement lead straight at a goal, short of any barrier or steep rise."""
        (x, y), whole = start, dist(start, goal)
        length = min(feet, whole)
        while length >= 1:
            end = x + round((goal[0] - x) * length / whole), y + round((goal[1] - y) * length / whole)
            over = self.effort(start, end) - feet
            if over <= 0 and not self.barrier(start, end):
                return end
            length -= over if over > 0 else 1 + length // 16
        return start

    def _round_to(self, start: Spot, goal: Spot, feet: int) -> Spot:
        return self.routes.move_toward(start, goal, feet, self.toward)

    def _advance(self, start: Spot, goal: Spot, feet: int) -> Spot:
        """Find where one move leads, on the shortest way or by cover that gains at least half as
        much ground.
        """
        straight = self.round_to(start, goal, feet)
        if straight == goal or self.barrier(start, goal):
            return straight
        enough = (dist(start, goal) + dist(straight, goal)) / 2
        ends = [end for end in self._ways_into_cover(start, feet) if dist(end, goal) < enough]
        onward = [end for end in ends if not self.barrier(end, goal)]
        return min(onward, key=lambda end: dist(end, goal), default=straight)

    def _cover_within(self, start: Spot, feet: int) -> Spot:
        """A place in cover that one move reaches, or else the start."""
        return next(self._ways_into_cover(start, feet), start)

    def _ways_into_cover(self, start: Spot, feet: int) -> Iterator[Spot]:
        for middle, radius in self._patches:
            if dist(start, middle) <= feet + radius + 1 and self.covers(
                end := self.toward(start, middle, feet)
            ):
                yield end
