"""A piece's stats apart from any battle, and what its own actions and triggers would make of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from adjudge.kit import BadInput
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.rules.facts import Profile, Row, replaced
from adjudge.systems.own.rules.rulebook import Clause
from adjudge.systems.own.rules.stats import OPEN

KEPT = 10_000  # answers of each kind
_SEARCHED = 300  # profiles, in the search for a long way to be of use
_AFTER_ITS_TURN = ("turn-end", "round-end", "round-start", "turn-start")


class Profiles:
    """Makes rows from profiles, and profiles from others. It puts no worth on anything."""

    def __init__(self, field: Field) -> None:
        self._field, self._layout, rules = field, field.layout, field.rules
        self.place = at = {name: place for place, name in enumerate(field.layout.fields)}
        self.gauge, self.full, self.unit = at[rules.gauge.field], at[rules.full], at["unit"]
        self._width, self.open = len(at), field.layout.grounds[OPEN]
        self._of_the_turn = [
            (at[key], fresh) for key, fresh in (("moved", 0), ("actions_left", 1)) if key in at
        ]
        self.periodic = [each for event in _AFTER_ITS_TURN for each in rules.after[event]]
        """The triggers that come round by themselves, in their order from the end of a piece's own turn."""
        self.before_its_turn = sorted(self.periodic, key=lambda each: each.form.after == "turn-end")
        self.preparations = [
            each
            for each in rules.actions
            if each.effects and not (each.form.target or each.burst or each.move)
        ]
        """The actions that change only the piece that takes them."""
        remembered = lru_cache(KEPT)
        self.changed_by, self.speed = remembered(self._changed_by), remembered(self._speed)
        self.prepared = remembered(self._prepared)

    def row(self, me: Profile, target: Profile, distance: int = 0) -> Row:
        """Two pieces on open ground, with nobody about."""
        return self._layout.row(me, target, distance)

    def alone(self, me: Profile, ground: Row, around: Row | None = None) -> Row:
        return self._layout.row(me, me, 0, (ground, ground), around)

    def both(self, row: Row) -> tuple[Profile, Profile]:
        """Me and the target."""
        return row[: self._width], row[self._width : 2 * self._width]

    def distance(self, row: Row) -> int:
        return row[self._layout.place_of["distance"]]  # type: ignore[no-any-return]

    def at_rest(self, profile: Profile) -> Profile:
        """As at the start of a turn, so that few profiles need weighing."""
        for at, value in self._of_the_turn:
            profile = replaced(profile, at, value)
        return profile

    def rested(self, profile: Profile) -> Profile:
        """At rest, and unhurt."""
        return self.at_rest(replaced(profile, self.gauge, profile[self.full]))

    def wounded(self, profile: Profile) -> Profile:
        return replaced(profile, self.gauge, (profile[self.full] + 1) // 2)

    def after_moving(self, profile: Profile) -> Profile:
        return (
            replaced(profile, self.place["moved"], self.speed(profile)) if "moved" in self.place else profile
        )

    def allows(self, clause: Clause, row: Row) -> bool:
        try:
            return clause.is_for(row[self.unit]) and bool(clause.when(row))
        except BadInput:
            return False

    def grounds_for(self, profile: Profile) -> Sequence[Row]:
        """The kinds of ground that a piece could come to stand on."""
        return list(self._layout.grounds.values()) if self.speed(profile) else [self.open]

    def _changed_by(self, clause: Clause, row: Row) -> Profile:
        """What the piece would most likely become, if the clause changed it at all. Its gauge stays."""
        later = row[: self._width]
        if not self.allows(clause, row):
            return later
        try:
            changes = clause.procedure(row).changes
        except BadInput:  # it may be imagining a value that no battle reaches
            return later
        for effect in clause.effects:
            old = row[effect.place]
            others = {new: odds for new, odds in changes[effect.name].items() if new != old}
            if others and effect.who == "me" and self.place[effect.field] != self.gauge:
                later = replaced(
                    later, self.place[effect.field], type(old)(max(others, key=others.__getitem__))
                )
        return self.at_rest(later)

    def _prepared(self, profile: Profile, ground: Row) -> list[Profile]:
        """What each of its preparations would make of a piece that stands there."""
        row = self.alone(profile, ground)
        return [later for each in self.preparations if (later := self.changed_by(each, row)) != profile]

    def all_ways_from(self, start: Profile) -> Iterator[tuple[int, Profile]]:
        """What a piece could become, on whatever ground it needs, with the actions that each takes."""

        def ways() -> Iterator[tuple[int, Profile]]:
            seen, waiting = {start}, [(0, start)]
            for actions, profile in waiting:
                yield actions, profile
                for ground in self.grounds_for(profile):
                    fresh = [each for each in self.prepared(profile, ground) if each not in seen]
                    seen.update(fresh)
                    waiting += [(actions + 1, each) for each in fresh]

        return islice(ways(), _SEARCHED)

    def _speed(self, profile: Profile) -> int:
        row, best = self.row(profile, profile), 0
        for action in self._field.rules.actions:
            if action.move and self.allows(action, row):
                try:
                    best = max(best, self._field.movement(action, row))
                except BadInput:
                    continue
        return best
