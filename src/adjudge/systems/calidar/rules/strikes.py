"""What is left to roll once an attack has been judged."""

from typing import NamedTuple

from adjudge.kit import Dice, Pool, notation
from adjudge.systems.calidar.rules.defense import DefenseRoll

HITS = ("critical", "hit")
_TWO_DICE = {
    (sides, edge): notation(f"2d{sides}{keep}1")
    for sides in (20, 100)
    for edge, keep in ((1, "kh"), (-1, "kl"))
}


class Strike(NamedTuple):
    outcome: str
    damage: int


class CrossingStrike(NamedTuple):
    """A strike whose `damage` is in the target's scale, and was `rolled` in the weapon's."""

    outcome: str
    damage: int
    rolled: int


AnyStrike = Strike | CrossingStrike


def as_rolled(strike: AnyStrike) -> int:
    """The damage in the weapon's own scale."""
    return strike.rolled if isinstance(strike, CrossingStrike) else strike.damage


class AttackRoll(NamedTuple):
    """The natural faces from which a shot no longer fumbles, hits, and is critical.

    A creature's critical rolls `critical_damage`. `edge` is 1 for advantage, and -1 for disadvantage.
    """

    sides: int
    misses_from: int
    hits_from: int
    critical_from: int
    damage: Pool
    multiplier: int
    divisor: int
    critical_damage: Pool | None = None
    edge: int = 0

    def roll(self, dice: Dice) -> Strike:
        dice.purpose("to hit")
        if self.edge:
            face = dice.total(_TWO_DICE[self.sides, self.edge])
        else:
            face = dice.against(self.sides, self.misses_from, self.hits_from, self.critical_from)
        if face < self.hits_from:
            return Strike("fumble" if face < self.misses_from else "miss", 0)
        outcome, times, pool = "hit", 1, self.damage
        if face >= self.critical_from:
            outcome, times, pool = "critical", self.multiplier, self.critical_damage or pool
        dice.purpose("damage")
        return Strike(outcome, max(-(-dice.total(pool) * times // self.divisor), 0))


class SavingRoll(NamedTuple):
    """An attack that its target saves against. A failed save is a hit."""

    damage: Pool
    save: DefenseRoll
    half: bool

    def roll(self, dice: Dice, purpose: str = "damage") -> Strike:
        dice.purpose(purpose)
        damage = max(dice.total(self.damage), 0)
        dice.purpose("the save", target=True)
        if self.save.roll(dice).outcome == "failed":
            return Strike("hit", damage)
        return Strike("miss", damage // 2 if self.half else 0)


class PoisonedRoll(NamedTuple):
    """An attack whose hit is followed by a save against more damage."""

    attack: AttackRoll
    extra: SavingRoll

    def roll(self, dice: Dice) -> Strike:
        strike = dice.part(_rolled, self.attack)
        if strike.outcome not in HITS:
            return strike
        return Strike(strike.outcome, strike.damage + dice.part(_extra, self.extra))


def _rolled(dice: Dice, attack: AttackRoll) -> Strike:
    return attack.roll(dice)


def _extra(dice: Dice, extra: SavingRoll) -> int:
    return extra.roll(dice, "the extra damage").damage


class CrossingRoll(NamedTuple):
    """An attack whose damage goes from hit points to SR, or the other way."""

    attack: AttackRoll | SavingRoll | PoisonedRoll
    times: int
    per: int

    def roll(self, dice: Dice) -> CrossingStrike:
        outcome, rolled = self.attack.roll(dice)
        return CrossingStrike(outcome, rolled * self.times // self.per, rolled)


AnyRoll = AttackRoll | SavingRoll | PoisonedRoll | CrossingRoll
