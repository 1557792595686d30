"""How near a piece is to striking the enemies that are there now, from where it stands.

The appraiser weighs a stat against the scenario's pieces as they began, and at any distance. That misleads a
gun that must pack up before it can come within range, or a fencer whose enemy has changed guard.
"""

from collections.abc import Sequence

from adjudge.systems.own.battle.actions import Turn
from adjudge.systems.own.battle.state import Fighter
from adjudge.systems.own.bot.appraisal import DELAY, READINESS, SLIGHT
from adjudge.systems.own.bot.prospects import Scout
from adjudge.systems.own.rules.facts import Profile
from adjudge.systems.own.rules.rulebook import ActionRule

ON_THE_WAY = 0.5  # what is left of a blow's worth when the piece must first move


class Readiness:
    def __init__(self, turn: Turn, scout: Scout, enemies: Sequence[Fighter]) -> None:
        field, me = turn.field, turn.piece
        self._turn, self._scout, self._profiles = turn, scout, scout.profiles
        self._enemies = [
            (
                scout.profiles.at_rest(field.profile(enemy)),
                field.board.terrain_at(enemy.at),
                field.around(turn.state, me, enemy, me.at) if field.layout.at_rest else (),
                scout.glances_at(enemy.at)(me.at),
            )
            for enemy in enemies
        ]
        self._known: dict[tuple[Profile, int, bool], float] = {}

    def correction(self, preparation: ActionRule) -> float:
        """What to add to the worth of an action on oneself, where these enemies and the appraiser differ."""
        appraiser, profiles, row = self._scout.appraiser, self._profiles, self._turn.row()
        before = profiles.rested(profiles.both(row)[0])
        after, depth = profiles.rested(profiles.changed_by(preparation, row)), appraiser.foresight
        here = READINESS * (self._of(after, depth, False) - self._of(before, depth, False))
        in_general = appraiser.readiness(after) - appraiser.readiness(before)
        return here - in_general if abs(here) > SLIGHT and here * in_general <= 0 else 0

    def _of(self, profile: Profile, depth: int, has_moved: bool) -> float:
        """The best blow that it could come to strike, after a move and so many other actions."""
        if (best := self._known.get(key := (profile, depth, has_moved))) is None:
            profiles, worths = self._profiles, [0.0]
            for theirs, terrain, around, glance in self._enemies:
                prospects = self._scout.prospects(profile, theirs, terrain, around, True)
                worths.append(prospects.best if has_moved else prospects.gain(glance))
            if not has_moved and profiles.speed(profile):
                worths.append(ON_THE_WAY * self._of(profile, depth, True))
            for later in profiles.prepared(profile, profiles.open) if depth else ():
                worths.append(DELAY * self._of(later, depth - 1, has_moved))
            best = self._known[key] = max(worths)
        return best
