"""Fifth-edition monsters as JSON, in the form that 5e-database and the D&D 5e API give them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from adjudge.kit import BadInput
from adjudge.systems.calidar.importing.actions import Feature
from adjudge.systems.calidar.importing.creature import ABILITIES, SCORES, SIZES, Creature
from adjudge.systems.calidar.importing.fifth import read_features
from adjudge.systems.calidar.importing.text import excerpt, one_line, plain

_SECTIONS = {
    "special_abilities": "traits",
    "actions": "actions",
    "bonus_actions": "bonus actions",
    "reactions": "reactions",
    "legendary_actions": "legendary actions",
}
_DEFENSES = ("damage_vulnerabilities", "damage_resistances", "damage_immunities", "condition_immunities")


class _Named(BaseModel):
    name: str = ""
    index: str = ""


class _Armor(BaseModel):
    type: str = ""
    value: int


class _Proficiency(BaseModel):
    value: int
    proficiency: _Named


class _Usage(BaseModel):
    type: str = ""
    min_value: int | None = None
    times: int = 1


class _Damage(BaseModel):
    damage_dice: str | None = None


class _Action(BaseModel):
    name: str
    desc: str = Field("", max_length=30_000)
    usage: _Usage | None = None
    attack_bonus: int | None = None
    damage: list[_Damage] = []


class _Monster(BaseModel):
    name: str = ""
    size: str = ""
    type: str = ""
    armor_class: list[_Armor] | int | None = None
    hit_points: int | None = None
    speed: dict[str, Any] = {}
    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None
    proficiencies: list[_Proficiency] = []
    damage_vulnerabilities: list[str] | str = []
    damage_resistances: list[str] | str = []
    damage_immunities: list[str] | str = []
    condition_immunities: list[_Named] | str = []
    special_abilities: list[_Action] | None = None
    actions: list[_Action] | None = None
    bonus_actions: list[_Action] | None = None
    reactions: list[_Action] | None = None
    legendary_actions: list[_Action] | None = None


def read_json(text: str) -> Iterator[Creature]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"is not valid JSON: {error.msg}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise BadInput("is nested too deeply, or has too long a number, for JSON of monsters") from None
    if not data:
        raise BadInput("has no stat block")
    for number, each in enumerate(data if isinstance(data, list) else [data]):
        try:
            monster = _Monster.model_validate(each)
        except ValidationError as error:
            first = error.errors()[0]
            wrong = first["msg"].lower() if first["loc"] else "must be a monster, with a name and its figures"
            raise BadInput(wrong, number, *first["loc"][:1]) from None
        yield _creature(monster)


def _creature(monster: _Monster) -> Creature:
    creature = Creature(one_line(plain(monster.name)), hp=monster.hit_points, saves=_saves(monster))
    creature.size = monster.size.lower() if monster.size.lower() in SIZES else None
    creature.is_dragon = monster.type.lower() == "dragon"
    creature.has_speed = bool(monster.speed)
    _read_armor(creature, monster.armor_class)
    if flies := re.match(r"\d{1,4}", str(monster.speed.get("fly", ""))):
        creature.feet = int(flies[0]) or None
        creature.hovers = bool(monster.speed.get("hover")) or "hover" in str(monster.speed["fly"])
    for key in _DEFENSES:
        if listed := getattr(monster, key):
            words = [listed] if isinstance(listed, str) else [getattr(each, "name", each) for each in listed]
            creature.left_out.append(
                f"{key.replace('_', ' ').capitalize()}: {excerpt(plain(', '.join(words).lower()))}"
            )
    sections = {name: getattr(monster, key) for key, name in _SECTIONS.items()}
    read_features(creature, {name: list(map(_feature, each)) for name, each in sections.items() if each})
    return creature


def _read_armor(creature: Creature, armor: list[_Armor] | int | None) -> None:
    if not isinstance(armor, list):
        creature.ac = armor
    elif armor:
        creature.ac = armor[0].value
        others = [f"{each.value} ({excerpt(plain(each.type))})" for each in armor[1:]]
        creature.assumed += [f"Armor class {creature.ac}, and not {each}" for each in others]


def _saves(monster: _Monster) -> dict[str, int]:
    scores = {ability: getattr(monster, key) for ability, key in zip(ABILITIES, SCORES, strict=True)}
    saves = {ability: (score - 10) // 2 for ability, score in scores.items() if score is not None}
    for each in monster.proficiencies:
        if (ability := each.proficiency.index.removeprefix("saving-throw-")) in ABILITIES:
            saves[ability] = each.value
    return saves


def _feature(action: _Action) -> Feature:
    """The prose is what is read, since the fields beside it say nothing of ranges, areas or poisons."""
    name, _, limit = one_line(plain(action.name)).partition(" (")
    if usage := action.usage:
        limit = f"recharge {usage.min_value}" if usage.min_value else f"{usage.times}/day"
    text, dice = plain(action.desc), [each.damage_dice for each in action.damage if each.damage_dice]
    if action.attack_bonus is not None and dice and "damage" not in text:
        text = (
            f"{action.attack_bonus:+} to hit. Hit: {' plus '.join(f'{each} damage' for each in dice)}. {text}"
        )
    return Feature(name, limit, text)
