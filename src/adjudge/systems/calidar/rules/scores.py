"""The face that an attack needs, by each of the three methods, from AR and SR or from AC and hit points."""

from adjudge.kit import BadInput, Cited, Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.host import ar_of, sr_of
from adjudge.systems.calidar.rules.shot import Shot
from adjudge.systems.calidar.terms import Method, nearest


def target_ar(shot: Shot, numbers: Numbers, working: Working) -> Cited:
    if shot.target.ac is None:
        return working.fact("target.ar")
    ac, best = working.fact("target.ac"), working.read("hosts", shot.host, "best")
    ar = Cited(ar_of(ac.value, shot.host, numbers), *ac.cites, *best.cites)
    working.note("AC {0} is {1}% of the way to AC {2}, so its AR is {1}", ac, ar, best)
    return ar


def percentile_needs(shot: Shot, numbers: Numbers, working: Working) -> int:
    working.step("hit_score", working.read("percentile", "base"), "Base score")
    if shot.attacker.kind == "monster":
        sr = _attacker_sr(shot, numbers, working)
        working.step("hit_score", sr.times(-1), "The monster's undamaged SR", mark="reading")
    working.step("hit_score", target_ar(shot, numbers, working), "Target's AR")
    return int(working.facts["hit_score"] - working.facts["modifier"])


def _attacker_sr(shot: Shot, numbers: Numbers, working: Working) -> Cited:
    if shot.attacker.hp is None:
        if shot.attacker.sr is None:
            raise BadInput("is needed for a monster's hit score, or else `hp`", "attacker", "sr")
        return working.fact("attacker.sr")
    hp, life = working.fact("attacker.hp"), working.read("hosts", shot.host, "life")
    sr = Cited(sr_of(hp.value, shot.host, numbers), *hp.cites, *life.cites)
    working.note("{} hp is SR {}, at {} hp to 100 SR", hp, sr, life, mark="reading")
    return sr


def d20_needs(shot: Shot, method: Method, working: Working) -> int:
    modifier, bonus = working.facts["modifier"], 0
    if method == 2:
        points = working.read("d20", "points")
        pips, rounded = nearest(modifier, points.value), "reading" if modifier % points.value else ""
        working.step("d20_bonus", pips, "Modifier {:+}, at {} points a pip", modifier, points, mark=rounded)
        bonus = working.facts["d20_bonus"]
    armor_class = _armor_class(shot, modifier if method == 1 else None, working)
    if shot.host == "thac0":
        thac0 = _skill(shot, "thac0", working)
        if thac0.value is None:
            raise BadInput("is needed when the host is thac0", "attacker", "thac0")
        working.note("Attacker's THAC0 is {}", thac0)
        return int(thac0.value - armor_class - bonus)
    attack_bonus = _skill(shot, "attack_bonus", working)
    # A bonus of 0 is our default, which nobody need have given.
    working.note("Attack bonus {:+}", attack_bonus or 0)
    return int(armor_class - attack_bonus.value - bonus)


def _skill(shot: Shot, figure: str, working: Working) -> Cited:
    """The weapon's own comes first, unless a hero has taken over from its gunner."""
    is_own = getattr(shot.weapon, figure) is not None and not shot.attacker.hero
    return working.fact(f"{'weapon' if is_own else 'attacker'}.{figure}")


def _armor_class(shot: Shot, modifier: int | None, working: Working) -> int:
    """Give the armor class to hit. Method 1 passes the `modifier` that comes off it."""
    worst, best = working.read("hosts", shot.host, "worst"), working.read("hosts", shot.host, "best")
    better, steps = 1 if best.value >= worst.value else -1, abs(best.value - worst.value)
    if shot.target.ac is not None:
        working.step("armor_class", working.fact("target.ac"), "Target's own AC")
        if modifier:
            less = best.gives(better * nearest(-modifier * steps, 100))
            working.step("armor_class", less, "Less the modifier, {:+}% of the range of armor", modifier)
        return int(working.facts["armor_class"])
    ar = shot.target.ar or 0
    if modifier is not None:
        working.step("effective_ar", working.fact("target.ar"), "Target's AR")
        working.step("effective_ar", -modifier, "Less the modifier", mark="published")
        ar = working.facts["effective_ar"]
    working.step("armor_class", worst, "No armor in a {} game", shot.host)
    armor = worst.gives(better * nearest(ar * steps, 100))
    working.step("armor_class", armor, "AR {0} is {0}% of the way to AC {1}", ar, best)
    return int(working.facts["armor_class"])
