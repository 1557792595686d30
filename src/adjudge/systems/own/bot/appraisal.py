"""What an action is worth, from the exact odds of its effects. The unit is one piece put out of the fight.

A change to a gauge counts as it stands. A change to any other stat counts for what the piece could then do,
and have done to it, against the others of its scenario.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf
from statistics import fmean
from typing import Any, NamedTuple

from adjudge.kit import BadInput, Modifier
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fighter
from adjudge.systems.own.bot.profiles import KEPT, Profiles
from adjudge.systems.own.rules.facts import Profile, Row, replaced
from adjudge.systems.own.rules.rulebook import POINTS, ActionRule, Clause, Effect

SLIGHT = 1e-4  # anything less is not worth an action
KILL = 0.35  # the part of a piece's worth that it keeps until it is out
READINESS, SAFETY = 0.8, 0.3  # the worth of being able to deal, and to be spared, a turn's harm
DELAY = 0.6  # what is left of a thing's worth when an action must come first
THRIFT = 0.7  # the most that a shot is worth keeping, as a part of a blow, or the last would never be fired
PROVOKED = 0.5  # how often an enemy moves, and so sets off a trigger that waits for that
AVOIDABLE = 0.01  # the weight of harm that a piece need never come to
ABLE_TO_HELP = 0.02  # the worth of having something to give a friend
# The weight of each round to come, for what happens by itself. A piece can undo its own doing in time.
LINGERING, SOON = (1, 0.5, 0.25, 0.13, 0.08, 0.04), (1, 1)
_PARTNERS, _DISTANCES, _LIKELIEST = 4, 5, 6
_STRIDES = (1, 2, 3, 4, 6, 10, 20)  # how often a change is imagined, to see whether it leads anywhere
_Changes = Mapping[str, Mapping[Any, float]]


class Gains(NamedTuple):
    """What an action does for the piece that takes it and its side, and for its target."""

    own: float
    target: float


class Potential(NamedTuple):
    """The harm that a piece can come to do, and the piece as it is when `ready` to do it."""

    harm: float
    ready: Profile


class Appraiser:
    """Weighs one scenario's actions. `cast` is its pieces as they are listed, which all sides know."""

    def __init__(self, field: Field, cast: Sequence[Fighter]) -> None:
        self._rules, self.profiles = (rules := field.rules), (profiles := Profiles(field))
        self._partners = list(dict.fromkeys(map(field.profile, cast)))
        self._partners = self._partners[:: -(-len(self._partners) // _PARTNERS)]
        span = sum(field.scenario.size)
        self._span = sorted(
            {*range(1, min(span, 40)), *(round(40 * 1.2**n) for n in range(35) if 40 * 1.2**n < span)}
        )
        pieces = len(cast) / len(field.scenario.sides)
        self.point = pieces / rules.form.victory.points if rules.form.victory else 0.3
        self._watches = [each for each in rules.after["enemy-moved"] if each.reads_target]
        self._scoring = [
            each
            for each in (*profiles.preparations, *profiles.periodic)
            if any(effect.who == POINTS for effect in each.effects)
        ]
        # It looks as many actions ahead as it can afford to.
        self.foresight = max(depth for depth in (0, 1, 2, 3) if len(profiles.preparations) ** depth <= 64)
        remembered = lru_cache(KEPT)
        self.gains, self.weight = remembered(self._gains), remembered(self._weight)
        self.readiness, self.distances = remembered(self._readiness), remembered(self._distances)
        self.potential, self._potential_within = remembered(self._potential), remembered(self._potential_of)
        self._standing, self._power = remembered(self._worth_of), remembered(self._power_of)
        self._earnings = remembered(self._earnings_of)

    def _gains(
        self, clause: Clause, row: Row, with_stats: bool, modifiers: tuple[Modifier, ...] = ()
    ) -> Gains:
        """An action with a fault is worth nothing."""
        try:
            changes = clause.procedure(row, modifiers).changes
        except BadInput:
            if isinstance(clause, ActionRule):
                self._rules.suspects.add(clause.name)
            return Gains(0, 0)
        profiles, (me, target) = self.profiles, self.profiles.both(row)
        found, own_stats = {"me": 0.0, "target": 0.0}, []
        for effect in clause.effects:
            old, odds = row[effect.place], changes[effect.name]
            if effect.who == POINTS:
                found["me"] += self.point * sum([chance * (new - old) for new, chance in odds.items()])
            elif profiles.place[effect.field] != profiles.gauge:
                if with_stats and effect.who == "me":
                    own_stats.append(effect)
                elif with_stats:
                    found["target"] += self._likely_shift(target, effect, odds)
            elif effect.who == "me":
                found["me"] += _gauge_gain(old, odds, me[profiles.full]) * (
                    self.weight(me) if with_stats else 1
                )
            else:
                found["target"] += _gauge_gain(old, odds, target[profiles.full])
                if isinstance(clause, ActionRule) and self._rules.after["wounded"]:
                    wounds = sum([chance for new, chance in odds.items() if 0 < new < old])
                    answer = self._answer_to_a_wound(row, with_stats)
                    found["me"] += wounds * answer.target
                    found["target"] += wounds * answer.own
        return Gains(found["me"] + self._own_shifts(clause, row, own_stats, changes), found["target"])

    def _answer_to_a_wound(self, row: Row, with_stats: bool) -> Gains:
        """What the target's triggers would do, seen from its side."""
        profiles, (me, target) = self.profiles, self.profiles.both(row)
        turned = profiles.row(target, me, profiles.distance(row))
        triggers = [each for each in self._rules.after["wounded"] if profiles.allows(each, turned)]
        answers = [self.gains(each, turned, with_stats) for each in triggers]
        return Gains(sum([each.own for each in answers]), sum([each.target for each in answers]))

    def _own_shifts(self, clause: Clause, row: Row, effects: list[Effect], changes: _Changes) -> float:
        """The worth of what a clause does to the piece's own stats."""
        profiles, (me, target) = self.profiles, self.profiles.both(row)
        is_attack = isinstance(clause, ActionRule) and clause.form.aims_at == "enemy"
        is_sure = all(len(changes[each.name]) == 1 and each.field != "actions_left" for each in effects)
        if effects[1:] and is_sure and not is_attack:
            # One thing is traded for another, such as wood for a bow, so they are weighed together.
            after = profiles.rested(profiles.changed_by(clause, row))
            if abs(gain := self._standing(after, True) - self._standing(profiles.rested(me), True)) > SLIGHT:
                return gain
        total = 0.0
        for effect in effects:
            gain = self._likely_shift(me, effect, changes[effect.name])
            if gain < 0 and is_attack and effect.name in clause.when.reads:
                # A tough enemy may be the only one left, so no shot is kept for a softer.
                own, theirs = profiles.rested(me), profiles.rested(target)
                at_best = self._harm(own, theirs) * min(self.weight(theirs), 1)
                gain = max(gain, -THRIFT * min(self._power(own), at_best if at_best > 0 else inf))
            total += gain
        return total

    def _likely_shift(self, profile: Profile, effect: Effect, odds: Mapping[Any, float]) -> float:
        at, likely = self.profiles.place[effect.field], sorted(odds, key=lambda new: -odds[new])[:_LIKELIEST]
        return sum([odds[new] * self._shift(profile, at, new, effect.who == "me") for new in likely])

    def _shift(self, profile: Profile, at: int, new: int, is_own: bool) -> float:
        """A change that does nothing yet, such as one more mark of fear, is a step toward one that does.

        A piece can stop short of harming itself, so a step toward that, or away, counts for little.
        """
        old = profile[at]
        if new == old:
            return 0
        if at == self.profiles.place.get("actions_left"):
            return (new - old) * READINESS * self._power(profile)  # type: ignore[no-any-return]
        gain, steps = self._first_change(profile, at, new - old, is_own)
        if is_own and not (gain or isinstance(old, bool)):
            behind, steps = self._first_change(profile, at, 1 if new < old else -1, is_own)
            return AVOIDABLE * max(-behind, 0) * min(abs(new - old) / steps, 1)
        return gain / steps * (AVOIDABLE if is_own and gain < 0 and steps > 1 else 1)

    def _first_change(self, profile: Profile, at: int, stride: int, is_own: bool) -> tuple[float, int]:
        """What a piece gains when a stat has gone far enough to matter, and how many strides that takes."""
        old, rested = profile[at], self.profiles.rested
        before = self._standing(rested(profile), is_own)
        for steps in (1,) if isinstance(old, bool) else _STRIDES:
            value = type(old)(old + steps * stride)
            if abs(gain := self._standing(rested(replaced(profile, at, value)), is_own) - before) > 1e-9:
                return gain, steps
        return 0, 1

    def _worth_of(self, profile: Profile, is_own: bool) -> float:
        profiles = self.profiles
        peril = fmean([self._harm(partner, profile) for partner in self._threats])
        mobility = 0.02 * (speed := profiles.speed(profile)) / (speed + 2)
        earnings = DELAY * self._earnings(profile, self.foresight) if self._scoring else 0
        # A wounded piece shows what a trigger that heals is worth.
        lingering = self._lingering(profiles.wounded(profile), is_own)
        helps = any(
            self.distances(each, profile, partner)
            for each in self.attacks(profile, "friend")
            for partner in self._partners
        )
        return (
            self.readiness(profile) - SAFETY * peril + mobility + earnings + lingering + ABLE_TO_HELP * helps
        )

    def _readiness(self, profile: Profile) -> float:
        try:
            actions = min(self._rules.actions_per_turn(self.profiles.row(profile, profile)), 4)
        except BadInput:
            actions = 0
        return READINESS * self.potential(profile).harm * (actions > 0) * (1 + 0.25 * (actions - 1))

    def _lingering(self, profile: Profile, is_own: bool) -> float:
        """What its triggers would bring in the rounds to come, as a fuse burns down."""
        profiles, total = self.profiles, 0.0
        for weight in SOON if is_own else LINGERING:
            for trigger in profiles.periodic if is_own else profiles.before_its_turn:
                if profiles.allows(trigger, row := profiles.alone(profile, profiles.open)):
                    total += weight * self.gains(trigger, row, False).own
                    profile = profiles.changed_by(trigger, row)
        return total

    def _earnings_of(self, profile: Profile, depth: int) -> float:
        """What it could score on the right ground, as by bringing home a load, now or after other actions."""
        profiles, best = self.profiles, 0.0
        for ground in profiles.grounds_for(profile):
            row = profiles.alone(profile, ground)
            scores = [
                self.gains(each, row, False).own for each in self._scoring if profiles.allows(each, row)
            ]
            later = profiles.prepared(profile, ground) if depth else ()
            best = max([best, *scores, *[DELAY * self._earnings(each, depth - 1) for each in later]])
        return best

    def _potential(self, profile: Profile) -> Potential:
        """What it can do soon. Failing that, it is the nearest way to do anything, however long."""
        soon = self._potential_within(profile := self.profiles.rested(profile), self.foresight)
        if soon.harm <= 0 and any(self.attacks(profile, "enemy")):
            for actions, later in self.profiles.all_ways_from(profile):
                if (harm := self._power(later)) > 0:
                    return Potential(harm * DELAY**actions, later)
        return soon

    def _potential_of(self, profile: Profile, depth: int) -> Potential:
        """What it can do now, or after so many actions such as loading."""
        best = Potential(self._power(profile), profile)
        for later in self.profiles.prepared(profile, self.profiles.open) if depth else ():
            harm, ready = self._potential_within(later, depth - 1)
            if DELAY * harm > best.harm:
                best = Potential(DELAY * harm, ready)
        return best

    @cached_property
    def _threats(self) -> list[Profile]:
        """The others as they will be when they strike, or a shield against a slow spell would seem idle."""
        return [self.potential(each).ready for each in self._partners]

    def _power_of(self, profile: Profile) -> float:
        return fmean([self._harm(profile, partner) for partner in self._partners])

    def _harm(self, me: Profile, target: Profile) -> float:
        """Half of it is for one's best blow, and half for how much of the map one can strike across."""
        worths: dict[int, float] = {}
        for attack in self.attacks(me, "enemy"):
            legal, worth = self.distances(attack, me, target), 0.0
            rate = 1 / max(attack.form.cost, 1) if isinstance(attack, ActionRule) else PROVOKED
            sampled = a_few_of(legal)
            for distance in legal:
                if distance in sampled:
                    own, other = self.gains(attack, self.profiles.row(me, target, distance), False)
                    worth = (own - other) * rate
                worths[distance] = max(worth, worths.get(distance, 0))
        if not worths:
            return 0
        return (max(worths.values()) + sum(worths.values()) / max(len(worths), 8)) / 2

    def attacks(self, me: Profile, kind: str) -> Iterator[Clause]:
        """Its actions on an enemy or a friend, and the triggers with which it would answer an
        enemy's move.
        """
        unit = me[self.profiles.unit]
        if kind == "enemy":
            yield from (each for each in self._watches if each.is_for(unit))
        yield from (each for each in self._rules.actions if each.form.aims_at == kind and each.is_for(unit))

    def _distances(self, attack: Clause, me: Profile, target: Profile) -> list[int]:
        """Those at which an attack is allowed."""
        return [each for each in self._span if self.reaches(attack, self.profiles.row(me, target, each))]

    def reaches(self, attack: Clause, row: Row) -> bool:
        burst = attack.burst if isinstance(attack, ActionRule) and not attack.form.target else None
        try:
            return not (burst and self.profiles.distance(row) > burst(row)) and bool(attack.when(row))
        except BadInput:
            return False

    def _weight(self, profile: Profile) -> float:
        """A piece that does more harm than most is worth more."""
        usual = fmean([self.potential(each).harm for each in self._partners])
        return 0.6 + 0.4 * min(self.potential(profile).harm / usual, 3) if usual > 0 else 1


def _gauge_gain(old: int, odds: Mapping[int, float], full: int) -> float:
    return sum(
        [chance * ((1 - KILL) * (new - old) / full - KILL * (new == 0 < old)) for new, chance in odds.items()]
    )


def a_few_of(distances: Sequence[int]) -> Sequence[int]:
    """A few of them, with the nearest and the farthest."""
    if len(distances) <= _DISTANCES:
        return distances
    return [distances[round(each * (len(distances) - 1) / (_DISTANCES - 1))] for each in range(_DISTANCES)]
