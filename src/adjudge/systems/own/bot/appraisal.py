"""What an action is worth, from the exact odds of its effects. The unit is one piece put out of the fight.

A change to a gauge counts as it stands. A change to any other stat counts for what the piece could then do,
and have done to it, against the others of its scenario.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from adjudge.kit import BadInput, Modifier
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fighter, Spot
from adjudge.systems.own.rules.facts import Profile, Row
from adjudge.systems.own.rules.rulebook import POINTS, ActionRule, Clause
from adjudge.systems.own.rules.stats import OPEN

SLIGHT = 1e-4  # anything less is not worth an action
KILL = 0.35  # the part of a piece's worth that it keeps until it is out
READINESS, SAFETY = 0.8, 0.3  # the worth of being able to deal, and to be spared, a turn's harm
DELAY = 0.6  # what is left of a thing's worth when an action must come first
THRIFT = 0.7  # the most that a shot is worth keeping, as a part of a blow, or the last would never be fired
AVOIDABLE = 0.01  # the weight of harm that a piece need never come to
LINGERING = 2  # rounds for which a piece is taken to stay as and where it is
_PARTNERS, _DISTANCES, _KEPT = 4, 5, 10_000
_STRIDES = (1, 2, 3, 4, 6, 10, 20)  # how often a change is imagined, to see whether it leads anywhere
_EVERY_ROUND = ("turn-start", "turn-end", "round-start", "round-end")

Glance = tuple[int, bool, str]
"""From some place: how far off a piece is, whether it is in sight, and the terrain at that place."""


class Gains(NamedTuple):
    """What an action does for the piece that takes it and its side, and for its target."""

    own: float
    target: float


class Potential(NamedTuple):
    """The harm that a piece can come to do, and the piece as it is when `ready` to do it."""

    harm: float
    ready: Profile


class Prospects(NamedTuple):
    """Between two pieces: the worth of one's best action on the other at a `Glance`, and the other's on it.

    `best` is the most that the first can hope for, and `reach` the farthest distance that gives it.
    """

    gain: Callable[[Glance], float]
    danger: Callable[[Glance], float]
    best: float
    reach: int


class Appraiser:
    """Weighs one scenario's actions. `cast` is its pieces as they are listed, which all sides know."""

    def __init__(self, field: Field, cast: Sequence[Fighter]) -> None:
        self._field, self._rules, self._layout = field, (rules := field.rules), field.layout
        at = {name: place for place, name in enumerate(field.layout.fields)}
        self._at, self._gauge, self._full, self._unit = at, at[rules.gauge.field], at[rules.full], at["unit"]
        self._width, self._open = len(at), field.layout.grounds[OPEN]
        self._of_the_turn = [
            (at[key], fresh) for key, fresh in (("moved", 0), ("actions_left", 1)) if key in at
        ]
        self._partners = list(dict.fromkeys(map(field.profile, cast)))
        self._partners = self._partners[:: -(-len(self._partners) // _PARTNERS)]
        span = sum(field.scenario.size)
        self._span = sorted(
            {*range(1, min(span, 40)), *(round(40 * 1.2**n) for n in range(35) if 40 * 1.2**n < span)}
        )
        pieces = len(cast) / len(field.scenario.sides)
        self.point = pieces / rules.form.victory.points if rules.form.victory else 0.3
        self._periodic = [each for each in rules.triggers if each.form.after in _EVERY_ROUND]
        self._preparations = [
            a for a in rules.actions if a.effects and not (a.form.target or a.burst or a.move)
        ]
        self._scoring = [
            each
            for each in (*self._preparations, *self._periodic)
            if any(e.who == POINTS for e in each.effects)
        ]
        # It looks as many actions ahead as it can afford to.
        self._foresight = max(depth for depth in (0, 1, 2, 3) if len(self._preparations) ** depth <= 64)
        remembered = lru_cache(_KEPT)
        self.gains, self.prospects = remembered(self._gains), lru_cache(_KEPT // 4)(self._prospects)
        self.ground_worths, self.speed = remembered(self._ground_worths), remembered(self._speed)
        self._standing, self._potential = remembered(self._worth_of), remembered(self._potential_of)
        self._earnings = remembered(self._earnings_of)
        self._power, self._legal_at = remembered(self._power_of), remembered(self._distances)
        self.weight, self.glances_at = remembered(self._weight), lru_cache(512)(self._glances_at)

    def _glances_at(self, target: Spot) -> Callable[[Spot], Glance]:
        board = self._field.board
        return lru_cache(256)(
            lambda at: (board.distance(at, target), board.sees(at, target), board.terrain_at(at))
        )

    def row(self, me: Profile, target: Profile, distance: int = 0) -> Row:
        """Two pieces on open ground, with nobody about."""
        return (*me, *target, *self._open, *self._open, distance, *self._layout.at_rest, 0)

    def _worth(self, action: Clause, row: Row, is_enemy: bool) -> float:
        own, target = self.gains(action, row, True)
        weight = self.weight(row[self._width : 2 * self._width]) if target else 0
        return own - target * weight if is_enemy else own + target * weight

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
        found = {"me": 0.0, "target": 0.0}
        for effect in clause.effects:
            old, odds = row[effect.place], changes[effect.name].items()
            if effect.who == POINTS:
                found["me"] += self.point * sum([chance * (new - old) for new, chance in odds])
                continue
            profile = row[: self._width] if effect.who == "me" else row[self._width : 2 * self._width]
            if (at := self._at[effect.field]) == self._gauge:
                full = profile[self._full]
                weight = self.weight(profile) if with_stats and effect.who == "me" else 1
                found[effect.who] += weight * sum(
                    [
                        chance * ((1 - KILL) * (new - old) / full - KILL * (new == 0 < old))
                        for new, chance in odds
                    ]
                )
            elif with_stats:
                likely = sorted(odds, key=lambda each: -each[1])[:6]
                is_own = effect.who == "me"
                gain = sum([chance * self._shift(profile, at, new, is_own) for new, chance in likely])
                if is_own and gain < 0 and effect.name in clause.when.reads and _is_attack(clause):
                    gain = max(gain, -THRIFT * self._power(self._rested(profile)))
                found[effect.who] += gain
        return Gains(found["me"], found["target"])

    def _shift(self, profile: Profile, at: int, new: int, is_own: bool) -> float:
        """A change that does nothing yet, such as one more mark of fear, is a step toward one that does.

        A piece can stop short of harming itself, so a step toward that, or away, counts for little.
        """
        old = profile[at]
        if new == old:
            return 0
        if at == self._at.get("actions_left"):
            return (new - old) * READINESS * self._power(profile)  # type: ignore[no-any-return]
        gain, steps = self._first_change(profile, at, new - old)
        if is_own and not (gain or isinstance(old, bool)):
            behind, steps = self._first_change(profile, at, 1 if new < old else -1)
            return AVOIDABLE * max(-behind, 0) * min(abs(new - old) / steps, 1)
        return gain / steps * (AVOIDABLE if is_own and gain < 0 and steps > 1 else 1)

    def _first_change(self, profile: Profile, at: int, stride: int) -> tuple[float, int]:
        """What a piece gains when a stat has gone far enough to matter, and how many strides that takes."""
        old, before = profile[at], self._standing(self._rested(profile))
        for steps in (1,) if isinstance(old, bool) else _STRIDES:
            value = type(old)(old + steps * stride)
            if abs(gain := self._standing(self._rested(_with(profile, at, value))) - before) > 1e-9:
                return gain, steps
        return 0, 1

    def _rested(self, profile: Profile) -> Profile:
        return self.at_rest(_with(profile, self._gauge, profile[self._full]))

    def at_rest(self, profile: Profile) -> Profile:
        """As at the start of a turn, so that few profiles need weighing."""
        for at, value in self._of_the_turn:
            profile = _with(profile, at, value)
        return profile

    def _worth_of(self, profile: Profile) -> float:
        try:
            actions = min(self._rules.actions_per_turn(self.row(profile, profile)), 4)
        except BadInput:
            actions = 0
        ready = self._potential(profile, self._foresight).harm * (actions > 0) * (1 + 0.25 * (actions - 1))
        peril = fmean([self._harm(partner, profile) for partner in self._threats])
        mobility = 0.02 * (speed := self.speed(profile)) / (speed + 2)
        earnings = DELAY * self._earnings(profile, self._foresight) if self._scoring else 0
        lingering = self._lingering(profile, self._open, None, False)
        return READINESS * ready - SAFETY * peril + mobility + earnings + lingering

    def _earnings_of(self, profile: Profile, depth: int) -> float:
        """What it could score on the right ground, as by bringing home a load, now or after other actions."""
        best, unit = 0.0, profile[self._unit]
        for ground in self._layout.grounds.values():
            row = (*profile, *profile, *ground, *ground, 0, *self._layout.at_rest, 0)
            scores = [self.gains(each, row, False).own for each in self._scoring if _allows(each, row, unit)]
            later = [DELAY * self._earnings(each, depth - 1) for each in self._prepared(row)] if depth else []
            best = max([best, *scores, *later])
        return best

    def _prepared(self, row: Row) -> Iterator[Profile]:
        """What the piece would most likely become by each action that changes only itself."""
        profile = row[: self._width]
        for action in self._preparations:
            if not _allows(action, row, profile[self._unit]) or action.procedure(row).fault:
                continue
            later, changes = profile, action.procedure(row).changes
            for effect in action.effects:
                others = {new: odds for new, odds in changes[effect.name].items() if new != row[effect.place]}
                if others and effect.who == "me":
                    new = type(row[effect.place])(max(others, key=others.__getitem__))
                    later = _with(later, self._at[effect.field], new)
            if (later := self._rested(later)) != profile:
                yield later

    def _potential_of(self, profile: Profile, depth: int) -> Potential:
        """What it can do now, or after such actions as loading."""
        best = Potential(self._power(profile), profile)
        for later in self._prepared(self.row(profile, profile)) if depth else ():
            harm, ready = self._potential(later, depth - 1)
            if DELAY * harm > best.harm:
                best = Potential(DELAY * harm, ready)
        return best

    @cached_property
    def _threats(self) -> list[Profile]:
        """The others as they will be when they strike, or a shield against a slow spell would seem idle."""
        return [self._potential(self._rested(each), self._foresight).ready for each in self._partners]

    def _power_of(self, profile: Profile) -> float:
        return fmean([self._harm(profile, partner) for partner in self._partners])

    def _harm(self, me: Profile, target: Profile) -> float:
        """Half of it is for one's best blow, and half for how much of the map one can strike across."""
        worths: dict[int, float] = {}
        for action in self._attacks(me, "enemy"):
            legal, worth = self._legal_at(action, me, target), 0.0
            sampled = _spread(legal)
            for distance in legal:
                if distance in sampled:
                    own, other = self.gains(action, self.row(me, target, distance), False)
                    worth = (own - other) / max(action.form.cost, 1)
                worths[distance] = max(worth, worths.get(distance, 0))
        if not worths:
            return 0
        return (max(worths.values()) + sum(worths.values()) / max(len(worths), 8)) / 2

    def _attacks(self, me: Profile, kind: str) -> Iterator[ActionRule]:
        for action in self._rules.actions:
            aims_at = action.form.target or (
                action.burst and ("friend" if action.form.catches == "friends" else "enemy")
            )
            if aims_at == kind and action.is_for(me[self._unit]):
                yield action

    def _distances(self, action: ActionRule, me: Profile, target: Profile) -> list[int]:
        return [each for each in self._span if self._reaches(action, self.row(me, target, each))]

    def _reaches(self, action: ActionRule, row: Row) -> bool:
        try:
            if (
                action.burst
                and not action.form.target
                and row[self._layout.place_of["distance"]] > action.burst(row)
            ):
                return False
            return bool(action.when(row))
        except BadInput:
            return False

    def _weight(self, profile: Profile) -> float:
        """A piece that does more harm than most is worth more."""
        usual = fmean([self._potential(self._rested(each), self._foresight).harm for each in self._partners])
        return (
            0.6 + 0.4 * min(self._potential(self._rested(profile), self._foresight).harm / usual, 3)
            if usual > 0
            else 1
        )

    def _speed(self, profile: Profile) -> int:
        row, best = self.row(profile, profile), 0
        for action in self._rules.actions:
            if action.move and _allows(action, row, profile[self._unit]):
                try:
                    best = max(best, self._field.movement(action, row))
                except BadInput:
                    continue
        return best

    def _lingering(self, profile: Profile, ground: Row, around: Row | None, with_stats: bool) -> float:
        row = (*profile, *profile, *ground, *ground, 0, *(around or self._layout.at_rest), 0)
        clauses = [each for each in self._periodic if _allows(each, row, profile[self._unit])]
        return LINGERING * sum([self.gains(each, row, with_stats).own for each in clauses])

    def _ground_worths(self, profile: Profile, around: Row) -> dict[str, float]:
        """What each terrain is worth to stand in, for its triggers and for what may be done there."""
        worths = {}
        for name, ground in self._layout.grounds.items():
            row = (*profile, *profile, *ground, *ground, 0, *around, 0)
            unit = profile[self._unit]
            deeds = [
                self.gains(each, row, True).own for each in self._preparations if _allows(each, row, unit)
            ]
            moves = [
                self.gains(each, row, True).own for each in self._rules.actions if each.move and each.effects
            ]
            worths[name] = (
                self._lingering(profile, ground, around, True) + max([0, *deeds]) + max(moves, default=0)
            )
        return (
            {name: worth - worths[OPEN] for name, worth in worths.items()}
            if len(set(worths.values())) > 1
            else {}
        )

    def _prospects(self, me: Profile, other: Profile, terrain: str, around: Row, is_enemy: bool) -> Prospects:
        grounds, theirs = self._layout.grounds, self._layout.grounds[terrain]
        mine = list(self._attacks(me, "enemy" if is_enemy else "friend"))
        against = list(self._attacks(other, "enemy")) if is_enemy else []

        def best_of(actions: Sequence[ActionRule], row: Row, sees: bool) -> float:
            usable = [each for each in actions if (sees or not each.form.sight) and self._reaches(each, row)]
            return max([0.0, *[self._worth(each, row, is_enemy) for each in usable]])

        def gain(glance: Glance) -> float:
            distance, sees, ground = glance
            return best_of(mine, (*me, *other, *grounds[ground], *theirs, distance, *around, 0), sees)

        def danger(glance: Glance) -> float:
            """It may strike from where it stands, or come nearer first."""
            distance, sees, ground = glance
            now, later = (
                (*other, *me, *theirs, *grounds[ground], each, *self._layout.at_rest, 0)
                for each in (distance, max(distance - self.speed(other), 1))
            )
            return (best_of(against, now, sees) + best_of(against, later, True)) / 2

        distances = {each for action in mine for each in _spread(self._legal_at(action, me, other))}
        worths = {each: gain((each, True, OPEN)) for each in sorted(distances)}
        best = max(worths.values(), default=0)
        reach = max([each for each, worth in worths.items() if worth >= 0.9 * best], default=1)
        return Prospects(lru_cache(None)(gain), lru_cache(None)(danger), best, reach)


def _is_attack(clause: Clause) -> bool:
    return isinstance(clause, ActionRule) and (clause.form.target == "enemy" or clause.burst is not None)


def _allows(clause: Clause, row: Row, unit: str) -> bool:
    try:
        return clause.is_for(unit) and bool(clause.when(row))
    except BadInput:
        return False


def _spread(distances: Sequence[int]) -> Sequence[int]:
    """A few of them, with the nearest and the farthest."""
    if len(distances) <= _DISTANCES:
        return distances
    return [distances[round(each * (len(distances) - 1) / (_DISTANCES - 1))] for each in range(_DISTANCES)]


def _with(profile: Profile, at: int, value: Any) -> Profile:
    return (*profile[:at], value, *profile[at + 1 :])
