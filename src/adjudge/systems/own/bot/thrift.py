"""Holding fire: a piece with a few shots, and nothing else to win with, saves them for a good chance."""

from functools import lru_cache

from adjudge.systems.own.bot.appraisal import Appraiser
from adjudge.systems.own.bot.profiles import KEPT
from adjudge.systems.own.rules.facts import Profile
from adjudge.systems.own.rules.rulebook import ActionRule, Clause, Rulebook

FEW = 8  # shots
SURPLUS = 2  # with shots enough to put out this many such targets, none need be saved
GOOD_ENOUGH = 0.9  # of the best chance that it could get


class Thrift:
    def __init__(self, rules: Rulebook, appraiser: Appraiser) -> None:
        self._appraiser = appraiser
        attacks = [each for each in rules.actions if each.form.target == "enemy"]
        others: list[Clause] = [each for each in rules.actions if each not in attacks]
        others += [each for triggers in rules.after.values() for each in triggers]
        refilled = {effect.field for each in others for effect in each.effects}
        self.spenders = {
            attack.name
            for attack in attacks
            for effect in attack.effects
            if effect.who == "me" and effect.name in attack.when.reads and effect.field not in refilled
        }
        """The attacks that use up something which nothing gives back."""
        self.best_shot = lru_cache(KEPT)(self._best_shot)

    def _best_shot(self, attack: ActionRule, me: Profile, target: Profile) -> float:
        """The harm that a shot could do from the best distance, if shots are short. Else it is 0."""
        appraiser, profiles = self._appraiser, self._appraiser.profiles
        harms = {
            distance: -appraiser.gains(attack, profiles.row(me, target, distance), False).target
            for distance in appraiser.distances(attack, me, target)
        }
        distance = max(harms, key=harms.__getitem__, default=0)
        for shots in range(1, FEW + 1) if harms else ():
            me = profiles.changed_by(attack, profiles.row(me, target, distance))
            if appraiser.potential(me).harm <= 0:
                return harms[distance] if shots * harms[distance] < SURPLUS else 0
        return 0
