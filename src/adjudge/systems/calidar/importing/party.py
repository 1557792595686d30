"""A party from a spreadsheet, with a row or a column for each hero."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from adjudge.kit import BadInput, Source, match, read_list
from adjudge.systems.calidar.designs import UNSKILLED
from adjudge.systems.calidar.importing.creature import ABILITIES, OLD_SAVES, SCORES, SIZES, Attack, Creature
from adjudge.systems.calidar.importing.old_school import as_dice
from adjudge.systems.calidar.importing.text import excerpt, one_line, plain

_WEAPON_COLUMNS = {
    "weapon": ["weapons", "weapon name", "attack name", "main weapon"],
    "to hit": ["attack bonus", "attack", "atk", "atk bonus", "hit bonus", "hit", "ab", "to hit bonus"],
    "damage": ["dmg", "dam", "damage dice", "weapon damage"],
    "range": ["range ft", "weapon range"],
    "attacks": [
        "at",
        "number of attacks",
        "no of attacks",
        "of attacks",
        "attacks per round",
        "attacks per turn",
    ],
}
_NUMBERINGS = ("", " 2", " 3", " 4")
_SPELLINGS = {
    "name": ["character", "character name", "hero", "pc", "adventurer"],
    "ac": ["armor class", "armor"],
    "hp": ["hit points", "max hp", "hp max", "maximum hp", "max hit points", "hit point maximum", "health"],
    "thac0": ["thaco"],
    "size": [],
    "fly": ["fly speed", "flying speed", "flying", "feet"],
    **{
        column + number: [
            word + each for word in [column, *words] for each in ([number] if number else ["", " 1"])
        ]
        for number in _NUMBERINGS
        for column, words in _WEAPON_COLUMNS.items()
    },
    **{ability: [score] for ability, score in zip(ABILITIES, SCORES, strict=True)},
    **{
        f"{kind} save": [
            form.format(word)
            for word in words
            for form in (*["{}"] * (kind in OLD_SAVES), "{} save", "{} saving throw", "save {}", "save vs {}")
        ]
        for kind, *words in [
            *zip(ABILITIES, ABILITIES, SCORES, strict=True),
            *zip(OLD_SAVES, OLD_SAVES, strict=True),
        ]
    },
}
_LEAST_SCORE = 3
_MOST_MODIFIER = 7


def read_party(source: Source) -> list[Creature]:
    """The heroes on each sheet that lists any."""
    party = []
    for grid in filter(None, (read_list(sheet, _SPELLINGS) for sheet in source.sheets())):
        skipped = [each.message.partition(",")[0].removeprefix("skipped ") for each in grid.warnings]
        for name, cells in grid.values.items():
            try:
                hero = _hero(one_line(name), cells)
            except BadInput as error:
                message, path = error.problems[0].message, (name, *error.problems[0].field)
                raise BadInput(message, *path, file=grid.file, line=grid.line_of(path)) from None
            hero.line = grid.line_of((name,))
            hero.leave_out("Columns", [*skipped, *(repr(key) for key in cells if key not in _SPELLINGS)])
            party.append(hero)
    return party


def _hero(name: str, cells: Mapping[str, Any]) -> Creature:
    hero = Creature(name, "thac0" if "thac0" in cells else "d20", is_hero=True)
    hero.ac, hero.hp, hero.thac0, hero.feet = (
        _whole(hero, cells, key) for key in ("ac", "hp", "thac0", "fly")
    )
    if hero.host == "d20" and hero.ac is not None and hero.ac < 10:
        hero.assumed.append(f"Armor class {hero.ac} ascends, as in a d20 game, since the sheet has no THAC0")
    hero.size = match(cells.get("size", ""), SIZES)
    hero.saves = dict(_saves(hero, cells))
    routines = []
    for number in _NUMBERINGS:
        if attack := _attack(hero, cells, number):
            routines.append({hero.arm(attack).id: _whole(hero, cells, f"attacks{number}") or 1})
    hero.follow(routines)
    if hero.host == "thac0":
        _take_bonuses_off_thac0(hero)
    elif not isinstance(cells.get("to hit"), str) or "weapon" in cells:
        hero.attack_bonus = _whole(hero, cells, "to hit")
    return hero


def _take_bonuses_off_thac0(hero: Creature) -> None:
    for attack in hero.attacks:
        bonus, attack.bonus = attack.bonus, None
        if bonus:
            attack.thac0 = (UNSKILLED if hero.thac0 is None else hero.thac0) - bonus
            hero.assumed.append(f"{attack.name}: {bonus:+} to hit makes its THAC0 {attack.thac0}")


def _whole(hero: Creature, cells: Mapping[str, Any], column: str) -> int | None:
    """A cell's number. Of `32/44` hit points, the second is the most that the hero has."""
    text = one_line(plain(str(cells.get(column, ""))))
    if text.lower() in ("", "-", "none", "n/a"):
        return None
    if not (found := re.fullmatch(r"([-+]? ?\d{1,6})(?![.,]?\d|d\d) ?(?:ft\.?|feet|')?(.*)", text)):
        raise BadInput(f"must be a whole number, not {excerpt(text)!r}", column)
    most = re.fullmatch(r" ?/ ?(\d{1,6})", found[2]) if column == "hp" else None
    number = int(most[1] if most else found[1].replace(" ", ""))
    if re.search(r"\d", found[2]):
        hero.assumed.append(f"{number} for {column}, of “{excerpt(text)}”")
    return number


def _saves(hero: Creature, cells: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """A column that is headed by an ability alone may hold scores or modifiers, as its numbers show."""
    bare = {key: number for key in ABILITIES if (number := _whole(hero, cells, key)) is not None}
    are_scores = bool(bare) and min(bare.values()) >= _LEAST_SCORE and max(bare.values()) > _MOST_MODIFIER
    if hero.host == "d20":
        if are_scores and any(f"{key} save" not in cells for key in bare):
            hero.assumed.append("Saves are worked out from ability scores, with no proficiency")
        yield from ((key, (number - 10) // 2 if are_scores else number) for key, number in bare.items())
    for kind in (*ABILITIES, *OLD_SAVES):
        if (save := _whole(hero, cells, f"{kind} save")) is not None:
            yield kind, save


def _attack(hero: Creature, cells: Mapping[str, Any], number: str) -> Attack | None:
    name, to_hit = cells.get(f"weapon{number}"), cells.get(f"to hit{number}")
    is_named_there = name is None and isinstance(to_hit, str) and to_hit[:1].isalpha()  # a column "Attack"
    name = one_line(str(to_hit if is_named_there else name or ""))
    text = one_line(plain(str(cells.get(f"damage{number}", "")))).lower()
    if not text:
        hero.left_out += [f"{name}, whose damage is not given"] * bool(name)
        return None
    roll = re.match(r"\d*d\d+(?: ?[-+] ?\d+(?:d\d+)?)*|\d+ ?- ?\d+|\d+(?![\d.,])", text)
    if not (roll and (dice := as_dice(roll[0].replace(" ", "")))):
        raise BadInput(f"must be dice such as 1d8+3, not {excerpt(text)!r}", f"damage{number}")
    if re.search(r"\d", rest := text[roll.end() :]):
        hero.left_out.append(f"{name or 'Weapon'}, in part: {excerpt(rest)}")
    attack = Attack(
        name or "Weapon", dice, None if is_named_there else _whole(hero, cells, f"to hit{number}")
    )
    reach = [int(feet) for feet in re.findall(r"\d{1,4}", str(cells.get(f"range{number}", "")))]
    if reach and reach[-1] > 15:
        attack.range, attack.long_range = reach[0], reach[-1] if reach[1:] else None
    return attack
