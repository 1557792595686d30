"""What a place offers a piece: blows to deal and to take, and the worth of its ground."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Spot
from adjudge.systems.own.bot.appraisal import PROVOKED, Appraiser, a_few_of
from adjudge.systems.own.bot.profiles import KEPT
from adjudge.systems.own.rules.facts import Profile, Row
from adjudge.systems.own.rules.rulebook import ActionRule, Clause
from adjudge.systems.own.rules.stats import OPEN

STAYING = 2  # rounds for which a piece is taken to stay where it is
Glance = tuple[int, bool, str]
"""From some place: how far off a piece is, whether it is in sight, and the terrain at that place."""


class Prospects(NamedTuple):
    """Between two pieces: the worth of one's best action on the other at a `Glance`, and the other's on it.

    `best` is the most that the first can hope for, and `reach` the farthest distance that gives it.
    """

    gain: Callable[[Glance], float]
    danger: Callable[[Glance], float]
    best: float
    reach: int


class Scout:
    """Weighs places for one scenario's pieces, and keeps its answers."""

    def __init__(self, field: Field, appraiser: Appraiser) -> None:
        self._field, self.appraiser, self.profiles = field, appraiser, appraiser.profiles
        self.prospects = lru_cache(KEPT // 4)(self._prospects)
        self.ground_worths = lru_cache(KEPT)(self._ground_worths)
        self.glances_at = lru_cache(512)(self._glances_at)
        self.as_it_strikes = lru_cache(KEPT)(self._as_it_strikes)

    def _glances_at(self, target: Spot) -> Callable[[Spot], Glance]:
        board = self._field.board
        return lru_cache(256)(
            lambda at: (board.distance(at, target), board.sees(at, target), board.terrain_at(at))
        )

    def _as_it_strikes(self, profile: Profile) -> Profile:
        """One that cannot move once it is ready, as a gun that is set up, must pick its place beforehand."""
        ready, speed = self.appraiser.potential(profile).ready, self.profiles.speed
        return ready if speed(profile) and not speed(ready) else profile

    def _ground_worths(self, profile: Profile, around: Row) -> dict[str, float]:
        """What each terrain is worth to stand in, for its triggers and for what may be done there."""
        appraiser, profiles, worths = self.appraiser, self.profiles, {}
        moves = [each for each in self._field.rules.actions if each.move and each.effects]
        for name, ground in self._field.layout.grounds.items():
            row = profiles.alone(profile, ground, around)
            deeds = [each for each in profiles.preparations if profiles.allows(each, row)]
            triggers = [each for each in profiles.periodic if profiles.allows(each, row)]
            worths[name] = (
                STAYING * sum([appraiser.gains(each, row, True).own for each in triggers])
                + max([0, *[appraiser.gains(each, row, True).own for each in deeds]])
                + max([appraiser.gains(each, row, True).own for each in moves], default=0)
            )
        if len(set(worths.values())) == 1:
            return {}
        return {name: worth - worths[OPEN] for name, worth in worths.items()}

    def _prospects(self, me: Profile, other: Profile, terrain: str, around: Row, is_enemy: bool) -> Prospects:
        appraiser, layout = self.appraiser, self._field.layout
        grounds, theirs = layout.grounds, layout.grounds[terrain]
        mine = list(appraiser.attacks(me, "enemy" if is_enemy else "friend"))
        against = list(appraiser.attacks(other, "enemy")) if is_enemy else []

        def best_of(attacks: Sequence[Clause], row: Row, sees: bool) -> float:
            usable = [each for each in attacks if sees or _needs_no_sight(each)]
            return max([0.0, *[self._worth(each, row, is_enemy) for each in usable]])

        def gain(glance: Glance) -> float:
            distance, sees, ground = glance
            return best_of(mine, layout.row(me, other, distance, (grounds[ground], theirs), around), sees)

        def danger(glance: Glance) -> float:
            """It may strike from where it stands, or come nearer first."""
            distance, sees, ground = glance
            now, later = (
                layout.row(other, me, each, (theirs, grounds[ground]))
                for each in (distance, max(distance - self.profiles.speed(other), 1))
            )
            return (best_of(against, now, sees) + best_of(against, later, True)) / 2

        distances = {each for attack in mine for each in a_few_of(appraiser.distances(attack, me, other))}
        worths = {each: gain((each, True, OPEN)) for each in sorted(distances)}
        best = max(worths.values(), default=0)
        reach = max([each for each, worth in worths.items() if worth >= 0.9 * best], default=1)
        return Prospects(lru_cache(None)(gain), lru_cache(None)(danger), best, reach)

    def _worth(self, attack: Clause, row: Row, is_enemy: bool) -> float:
        appraiser = self.appraiser
        if not appraiser.reaches(attack, row):
            return 0
        own, target = appraiser.gains(attack, row, True)
        weight = appraiser.weight(self.profiles.both(row)[1]) if target else 0
        worth = own - target * weight if is_enemy else own + target * weight
        return worth if isinstance(attack, ActionRule) else PROVOKED * worth


def _needs_no_sight(attack: Clause) -> bool:
    return isinstance(attack, ActionRule) and not attack.form.sight
