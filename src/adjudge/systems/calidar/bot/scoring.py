"""How much a captain likes the end of each course, in points of damage."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter

from adjudge.geometry.hexes import Hex, ahead, angle, between, length
from adjudge.systems.calidar.battle.helm import mv_of
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.bot.courses import AXES, Ending, unpack
from adjudge.systems.calidar.bot.goals import Habits, place_to_reach
from adjudge.systems.calidar.bot.threats import Profile, idle_weapons, profile_of, threat
from adjudge.systems.calidar.rules.host import ranges_of
from adjudge.systems.calidar.rules.sight import survey
from adjudge.systems.calidar.terms import HEXSIDE

_PER_LEVEL = 0.3
_HEADING_AWAY = 2.0
_PER_MARINE = 4.0
_ALONGSIDE = 20.0  # to one who boards at any odds
_FAR_OFF = 14  # hexes
_MOST_SPOTS = 8192  # on a chart
_ease = itemgetter(0)


class ScoreCache(dict[int, float]):
    """A score for each spot, worked out when it is first asked for. It is quicker than `lru_cache`."""

    __slots__ = ("_score",)

    def __init__(self, score: Callable[[int], float]) -> None:
        self._score = score

    def __missing__(self, spot: int) -> float:
        if len(self) >= _MOST_SPOTS:
            self.clear()
        self[spot] = score = self._score(spot)
        return score


class CourseScorer:
    """Scores courses by a goal, and by where the enemies will be: each counts half as much as the last."""

    __slots__ = ("_gains", "_goal", "_harms", "_pull", "_side")

    def __init__(self, pilot: Pilot, habits: Habits, enemies: list[Craft], goal: Hex | None) -> None:
        board, state, piece = pilot.board, pilot.state, pilot.piece
        self._side, self._pull = pilot.side, habits.per_hex_to_goal
        self._goal = goal and self._seen(between(piece.at, goal), 0)
        self._gains: list[tuple[float, ScoreCache, list[int]]] = []
        self._harms: list[tuple[float, ScoreCache, int, int, int]] = []
        own, idle, weight = profile_of(board, state, piece), idle_weapons(piece), 1.0
        for enemy in enemies:
            other, way = profile_of(board, state, enemy), between(piece.at, foreseen(pilot, enemy))
            gap = length(way) - max(pilot.handling.speeds)
            above, side = enemy.level - piece.level, HEXSIDE[enemy.facing]
            if gap <= own.arms.farthest or enemy is enemies[0]:
                gain = _gains(habits, own, idle, other, _boarding(habits, piece, enemy))
                self._gains.append((weight, gain, self._seen(way, above)))
            if gap <= other.arms.farthest and habits.caution:
                harm, (per_q, per_r) = _harms(other, idle_weapons(enemy), own), AXES[side]
                start = -(way[0] * per_q + way[1] * per_r + above)
                self._harms.append((weight * habits.caution, harm, start, *AXES[side - pilot.side]))
            weight /= 2

    def _seen(self, way: Hex, above: int) -> list[int]:
        """A spot as seen along each facing that the piece could end on."""
        q, r = way
        return [q * per_q + r * per_r + above for per_q, per_r in AXES[self._side : self._side + 6]]

    def hopes(self, endings: Sequence[Ending], rises: Sequence[int]) -> list[float]:
        """Score each course as if it came to no harm. `rises` are the levels that each gains."""
        hopes = list(map(_ease, endings))
        if goal := self._goal:
            hopes = [
                ease - self._pull * _way_to_go(goal[turned] - end) for ease, turned, _, _, end, _ in endings
            ]
        for weight, gain, seen in self._gains:
            hopes = [
                hope + weight * gain[seen[turned] - end - rise + sway]
                for hope, (_, turned, _, _, end, sway), rise in zip(hopes, endings, rises)  # noqa: B905
            ]
        return hopes

    def fear(self, ending: Ending, rise: int) -> float:
        fear, q, r = 0.0, ending[2], ending[3]
        for weight, harm, start, per_q, per_r in self._harms:
            fear += weight * harm[start + q * per_q + r * per_r + rise]
        return fear

    def level_score(self, ending: Ending, rise: int) -> float:
        """The part of a course's score that its level bears on."""
        _, turned, _, _, end, sway = ending
        score = -self.fear(ending, rise)
        for weight, gain, seen in self._gains:
            score += weight * gain[seen[turned] - end - rise + sway]
        return score

    def score(self, ending: Ending, rise: int) -> float:
        return self.hopes((ending,), (rise,))[0] - self.fear(ending, rise)


def foreseen(pilot: Pilot, piece: Craft) -> Hex:
    """Guess where a piece will be.

    A piece that has yet to move is taken to go a little way straight on; a runner, as far as she can.
    """
    if piece.furled or piece.id not in pilot.state.queue:
        return piece.at
    if place_to_reach(pilot.board, piece):
        return ahead(piece.at, HEXSIDE[piece.facing], mv_of(pilot.board, pilot.state, piece))
    return ahead(piece.at, HEXSIDE[piece.facing], 2 if piece.speed > 1 else 1)


def _boarding(habits: Habits, piece: Craft, enemy: Craft) -> float:
    """The worth of lying alongside."""
    if not piece.kind == enemy.kind == "skyship":
        return 0
    if habits.quarry == "prize" and piece.marines:
        return _ALONGSIDE
    return _PER_MARINE * (piece.marines - enemy.marines)


@lru_cache(4096)
def _way_to_go(spot: int) -> float:
    """From the next hex on too, so that it ends up facing the goal as well as near it."""
    q, r = unpack(spot)[0]
    return (length((q, r)) + length((q, r + 1))) / 2 if q or r else -1  # arriving beats stopping a hex short


@lru_cache(128)
def _gains(
    habits: Habits, own: Profile, idle: tuple[str, ...], enemy: Profile, boarding: float
) -> ScoreCache:
    """The worth of having the enemy at each spot, but for the harm that it could do."""
    wanted, eagerness = _range_wanted(habits, own), _eagerness(own, idle, enemy)

    def gain(spot: int) -> float:
        line, rise, sway = unpack(spot)
        distance, off_bow = survey(line)
        score = (
            threat(own, idle, enemy, off_bow, distance, rise, sway) if distance <= own.arms.farthest else 0
        )
        score *= eagerness
        if distance == 1 and not rise:
            score += boarding
        too_far, away = distance - wanted, angle(off_bow or 0, 0) / 180
        if habits.keeps == "away":
            return score + habits.per_hex * min(too_far, 0) + _PER_LEVEL * abs(rise) + _HEADING_AWAY * away
        wrong_way = away if too_far > 0 else 1 - away if too_far else 0
        return score - habits.per_hex * abs(too_far) - _PER_LEVEL * abs(rise) - _HEADING_AWAY * wrong_way

    return ScoreCache(gain)


@lru_cache(128)
def _harms(enemy: Profile, idle: tuple[str, ...], own: Profile) -> ScoreCache:
    """The harm to expect at each spot, as the enemy sees it."""

    def harm(spot: int) -> float:
        line, rise, _ = unpack(spot)
        distance, off_bow = survey(line)
        return (
            threat(enemy, idle, own, off_bow, distance, rise, "none")
            if distance <= enemy.arms.farthest
            else 0
        )

    return ScoreCache(harm)


def _eagerness(own: Profile, idle: tuple[str, ...], enemy: Profile) -> float:
    """What a point of damage is worth to a piece, beside one that it takes.

    A creature's teeth are slight beside a siege weapon, and by the plain figures it would hang back until it
    was shot down. So its best round counts for as much as its life.
    """
    best = threat(own, idle, enemy, 0, 1, 0, "none") if own.routines else 0
    return max((own.attacker.sr or 1) / best, 1) if best else 1


def _range_wanted(habits: Habits, own: Profile) -> int:
    if habits.keeps == "long range":
        numbers = own.arms.shot_rules.tables.values
        return max((ranges_of(mount, numbers).long for mount in own.arms.mounts.values()), default=_FAR_OFF)
    return _FAR_OFF if habits.keeps == "away" else 0
