"""What goes on paper: a figure's card, and the steps of a shot."""

from collections.abc import Iterator

from adjudge.kit import Armament, Card, Track, spoken
from adjudge.systems.eclipse.battle import attacks
from adjudge.systems.eclipse.battle.state import Figure

FIRST_TABLES = ("target_numbers", "increments", "shooting", "margins", "worst_wounds")
REMINDERS = {
    "Accuracy: d20 + agility + power + the weapon's accuracy, + Sniper with Marksman.": "published",
    "Power is accuracy less the target number, or less a dodge of d20 + dodge. At 0 it misses.": "published",
    "The margin is power less Toughness, and gives the wound.": "published",
}


def card(figure: Figure) -> Card:
    melee = figure.melee
    figures = {
        "Toughness": figure.toughness,
        "Dodge": f"{figure.dodge:+}",
        "Agility": f"{figure.agility:+}",
        "Size": figure.size,
        "Walk/run": f"{figure.walk}/{figure.run} ft",
        "Melee speed/power/defense": f"{melee.speed:+}/{melee.power:+}/{melee.defense:+}",
        **{skill.title(): f"{getattr(figure, skill):+}" for skill in ("spot", "listen", "hide", "sneak")},
    }
    wounds = Track("Endurance", min(figure.wounds, figure.endurance), figure.endurance)
    return Card(figures, list(_weapons(figure)), [wounds], list(_notes(figure)))


def _weapons(figure: Figure) -> Iterator[Armament]:
    if not (weapon := figure.weapon):
        return
    figures: dict[str, object] = {"Increment": f"{weapon.increment:g} ft"}
    if figure.accuracy is None:
        figures |= {"Accuracy": f"{weapon.accuracy:+}", "Power": f"{figure.power:+}"}
        figures |= {"Sniper": f"{figure.sniper:+}"} if figure.sniper else {}
    else:
        figures["Accuracy in all"] = f"{figure.accuracy:+}"
    figures["Loading"] = f"{weapon.loading}" + f" ({figure.to_load} to go)" * bool(figure.to_load)
    yield Armament(attacks.weapon_name(figure).capitalize(), figures)


def _notes(figure: Figure) -> Iterator[str]:
    if gifts := ["elyrial"] * figure.elyrial + list(figure.abilities):
        yield ", ".join(spoken(gift).title() for gift in gifts)
    worn = {part: getattr(figure.armor, part, None) for part in attacks.PARTS}
    if armor := [f"{part} {value}" for part, value in worn.items() if value is not None]:
        yield "Armor: " + ", ".join(armor)
    states = {
        f"perched {figure.perch} ft up": figure.perch,
        "camouflaged": figure.camouflaged,
        "unaware": not figure.alert,
        figure.gait: figure.gait != "still",
    }
    if now := ", ".join(state for state, holds in states.items() if holds):
        yield now.capitalize()
