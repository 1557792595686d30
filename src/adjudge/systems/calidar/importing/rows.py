"""A creature as a row of Calidar's roster, and in words for its owner to check."""

from typing import Any

from adjudge.kit import Imported
from adjudge.systems.calidar.importing.creature import Attack, Creature, Save

_USUAL_SIZE = "large"
_USUAL_FEET = 60
_AREA_KEYS = {"cone": "cone", "line": "line", "radius": "burst"}


def as_imported(creature: Creature) -> Imported:
    """One that cannot fly goes aboard another piece, as a hero does."""
    flies = not creature.is_hero and bool(creature.feet or not creature.has_speed)
    row = _given(
        kind="monster" if flies else None,
        host=creature.host,
        ac=creature.ac,
        hp=creature.hp,
        **(_flight(creature) if flies else {}),
        attack_bonus=creature.attack_bonus,
        thac0=creature.thac0,
        saves=creature.saves or None,
        weapons=[_weapon(attack) for attack in creature.attacks] or None,
        routines=creature.routines or None,
    )
    if creature.is_hero and creature.feet:
        creature.left_out.append("Flying, since a hero goes aboard")
    if not creature.attacks:
        creature.assumed.append("No attack that does damage was found, so it has none")
    understood = _in_words(creature, row)
    summary = {
        "name": creature.name,
        "ac": creature.ac,
        "hp": creature.hp,
        "feet": creature.feet,
        "weapons": row.get("weapons", []),
        "routines": creature.routines,
        "left_out": creature.left_out,
    }
    table = "monsters" if flies else "heroes"
    return Imported(
        creature.name,
        table,
        row,
        understood,
        creature.assumed,
        creature.left_out,
        summary,
        not flies,
        {"host": creature.host},
    )


def _given(**figures: object) -> dict[str, Any]:
    return {key: value for key, value in figures.items() if value is not None}


def _flight(creature: Creature) -> dict[str, Any]:
    if not creature.feet:
        creature.assumed.append(f"No speed is given: it is taken to fly {_USUAL_FEET} ft")
    if not creature.size:
        creature.assumed.append(f"No size is given: it is taken to be {_USUAL_SIZE}")
    return _given(
        size=creature.size or _USUAL_SIZE,
        feet=creature.feet or _USUAL_FEET,
        hover=creature.hovers or None,
        symbol="dragon" if creature.is_dragon else None,
    )


def _weapon(attack: Attack) -> dict[str, Any]:
    save = attack.save
    shape, feet = attack.area or ("", None)
    return _given(
        name=attack.name,
        attack_bonus=attack.bonus if attack.damage else None,
        thac0=attack.thac0,
        damage=attack.damage or (save and save.damage),
        range=attack.range if shape in ("", "radius") else None,
        long_range=attack.long_range if attack.damage else None,
        **({_AREA_KEYS[shape]: feet} if shape else {}),
        **(_save(save) if save else {}),
        extra=save.damage if save and attack.damage else None,
        recharge=attack.recharge,
        uses=attack.uses,
    )


def _save(save: Save) -> dict[str, Any]:
    return _given(save=f"{save.kind} {save.dc or ''}".strip(), saved=None if save.halves else "none")


def _in_words(creature: Creature, row: dict[str, Any]) -> dict[str, str]:
    armor = f"AC {creature.ac}" + " (descending)" * (creature.host == "thac0")
    figures = [row.get("size", "").capitalize(), armor, f"{creature.hp} hit points"]
    if "feet" in row:
        figures.append(f"{'hovers and flies' if creature.hovers else 'flies'} {row['feet']} ft")
    elif not creature.is_hero:
        figures.append("cannot fly, and so goes aboard")
    if creature.thac0 is not None:
        figures.append(f"THAC0 {creature.thac0}")
    if creature.attack_bonus is not None:
        figures.append(f"{creature.attack_bonus:+} to hit")
    words = {"Figures": ", ".join(filter(None, figures))}
    if creature.saves:
        sign = "+" if creature.host == "d20" else ""
        words["Saves"] = ", ".join(
            f"{kind.capitalize()} {save:{sign}}" for kind, save in creature.saves.items()
        )
    words |= {attack.name: _attack_in_words(attack) for attack in creature.attacks} or {"Attacks": "None"}
    if creature.routines:
        names = {attack.id: attack.name for attack in creature.attacks}
        words["In a turn"] = "; or ".join(
            " and ".join(
                f"{count} × {names[key]}" if count > 1 else names[key] for key, count in routine.items()
            )
            for routine in creature.routines
        )
    return words


def _attack_in_words(attack: Attack) -> str:
    parts = []
    if attack.area:
        parts.append(f"{attack.area[1]} ft {attack.area[0]}")
    if attack.range:
        parts.append(f"range {attack.range}{f'/{attack.long_range}' if attack.long_range else ''} ft")
    if attack.damage:
        parts += [f"{attack.bonus:+} to hit"] if attack.bonus is not None else []
        parts += [f"THAC0 {attack.thac0}"] if attack.thac0 is not None else []
        parts.append(f"{attack.damage} damage")
    if save := attack.save:
        kind = f"DC {save.dc} {save.kind.capitalize()}" if save.dc else save.kind
        more = "more" if attack.damage else "damage"
        parts.append(f"{save.damage} {more}, or {'half' if save.halves else 'none'} on a {kind} save")
    if attack.recharge:
        parts.append(f"recharge {attack.recharge}{'–6' * (attack.recharge < 6)}")
    if attack.uses:
        parts.append("once" if attack.uses == 1 else f"{attack.uses} times")
    return ", ".join(parts)
