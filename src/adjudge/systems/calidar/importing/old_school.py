"""Old-school figures, such as `AC 4, HD 6+1, #AT 1 bite, D 2-12, THAC0 13`, in a line or a column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from adjudge.kit import id_of
from adjudge.systems.calidar.importing.creature import OLD_SAVES, SIZES, Attack, Creature, Routine, Save
from adjudge.systems.calidar.importing.text import as_name, excerpt, one_line

_SPELLINGS = {
    "ac": r"armou?r class|d?ac",
    "aac": r"aac",
    "hd": r"hit dice|hd",
    "hp": r"hit points|hp|hits",
    "thac0": r"thac[0o]",
    "bonus": r"attack bonus|ab|bab|to[- ]hit",
    "special attacks": r"special attacks?|sa",
    "special defenses": r"special defen[cs]es?|sd",
    "special": r"special(?: abilities)?|sp",
    "magic resistance": r"magic resistance|mr",
    "damage": r"damage ?/ ?attacks?|damage|dmg|dam|da|d(?![\d.])",
    "attacks": r"(?:no\.?|number|#) of attacks|#? ?attacks?|# ?att?s?|#? ?atks?|att|at",
    "move": r"move(?:ment)?|mv|speed",
    "fly": r"(?<=\n)fly(?:ing)?(?=:)",
    "saves": r"saving throws?|save as|saves?|sv",
    "size": r"size|sz",
    "other": r"morale|ml|al(?:ignment)?|xp(?: value)?|treasure(?: type)?|tt|na|(?:no\.?|number) appearing"
    r"|int(?:elligence)?|frequency|% in lair|psionic ability"
    r"|climate/terrain|organization|activity cycle|diet|cl/xp",
}
_ANY = "|".join(f"(?P<_{number}>{each})" for number, each in enumerate(_SPELLINGS.values()))
# A label begins a line or follows a stop. The commonest are known anywhere by their capitals.
_LABEL = re.compile(
    rf"(?:^|(?<=[,;:(.])|(?<=[,;:.] )|"
    r"(?<= )(?=(?:AC|HD|HP|hp|MV|THAC[0O]|#AT|Att|Atk|Dmg|D|SA|SD|ML|AL|XP|SZ)\b))"
    rf"(?i:{_ANY})(?![A-Za-z])(?!\s(?i:vs|versus)\b)\.? ?[:=]? ?",
    re.MULTILINE,
)
_PLAIN_LABELS = ("Att", "Atk", "Dmg", "Save", "Size", "Special", "Move")
_TITLE = re.compile(r"(\S+ ){0,5}\S*[^.,;\s]")
_ROLL = r"\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,2}(?![\dd]))?|\d{1,3} ?- ?\d{1,3}(?: ?\+ ?\d{1,2})?"
_DIE_SIZES = (6, 8, 4, 10, 12, 20, 3, 2)
_FEET_IN_AN_INCH = 10 / 3  # a move of 12" is 120' in a turn, and 40' in a round
_BREATHS_A_DAY = 3
_BREATH_FEET = 90
_MOST_ATTACKS = 40


def read_lines(text: str) -> Iterator[tuple[int, Creature]]:
    """Each creature, with where its figures begin."""
    labels = [each for each in _LABEL.finditer(text) if _is_label(each)]
    if not labels:
        yield 0, Creature("")
        return
    keys = [_key(each) for each in labels]
    values = [
        text[each.end() : after.start() if after else None]
        for each, after in pairwise([*labels, None])
        if each
    ]
    name = _name_at_end(f"\n{text[: labels[0].start()]}")[1]
    for first, end in pairwise([0, *_cuts(keys, values), len(labels)]):
        last, next_name = _name_at_end(values[end - 1]) if end < len(labels) else (values[end - 1], "")
        # A value may run on over a line, but a line that begins with a capital is a note.
        own, *notes = re.split(r"\n+(?=[A-Z])", last.strip(), maxsplit=1)
        figures = zip(keys[first:end], [*values[first : end - 1], own], strict=True)
        given = {key: one_line(value).strip(" ,;.(") for key, value in reversed(list(figures))}
        yield labels[first].start(), _creature(name, given, notes)
        name = next_name


def _cuts(keys: list[str], values: list[str]) -> Iterator[int]:
    """Where each further creature begins: at the name before armor or hit dice that come round again."""
    seen: dict[str, int] = {}
    for at, key in enumerate(keys):
        if key in seen:
            named = (each for each in range(at, max(seen.values()), -1) if _name_at_end(values[each - 1])[1])
            yield next(named, at)
            seen = {}
        if key in ("ac", "aac", "hd"):
            seen[key] = at


def _is_label(label: re.Match[str]) -> bool:
    """Tell a label from a word of the prose, such as "attacks" or "at"."""
    has_figure = re.match(r"\s?[-+]?\d", label.string[label.end() : label.end() + 3])
    word = label[0].strip()
    if word[0].isupper() and label.string[label.start() - 1 : label.start()] == "\n" and word != "At":
        return True
    return bool(
        word.endswith(":") or word.isupper() or (has_figure and word != "at") or word in _PLAIN_LABELS
    )


def _key(label: re.Match[str]) -> str:
    key = list(_SPELLINGS)[int(str(label.lastgroup)[1:])]
    return one_line(label[0]).lower() if key == "other" else key


def _name_at_end(text: str) -> tuple[str, str]:
    """Split off the name that stands before some figures: on their line, or above any prose about it."""
    lines = text.split("\n") if "\n" in text.strip(" ") else text.rsplit(". ", 1)
    for at in range(len(lines) - 1, max(len(lines) - 12, 0), -1):
        line = lines[at].rpartition(". ")[2].strip() or lines[at].strip()
        is_beside = at == len(lines) - 1
        if re.match(r"(\d+ ?x? )?[^\W\d]", line) and (
            is_beside or (line[0].isupper() and _TITLE.fullmatch(line))
        ):
            return "\n".join(lines[:at]), as_name(re.sub(r"^\d+ ?x? |\(\d[\dd-]*\)|[(\[]$", "", line))
    return text, ""


def _creature(name: str, figures: dict[str, str], notes: list[str]) -> Creature:
    creature = Creature(name, "thac0")
    hit_dice = _read_life(creature, figures)
    _read_armor_and_aim(creature, figures, hit_dice)
    _read_flight(
        creature,
        f"{figures.get('move', '')} fly {figures['fly']}" if "fly" in figures else figures.get("move", ""),
    )
    letter = re.match(r"[TSMLHG]", figures.get("size", "").upper())
    creature.size = next((size for size in SIZES if letter and size[0] == letter[0].lower()), None)
    _read_saves(creature, figures.get("saves", ""))
    if breath := re.search(rf"(?i)breath[a-z ]{{0,20}}\(?({_ROLL})", figures.get("special attacks", "")):
        _attack(creature, "breath", breath[1])
        figures["special attacks"] = figures["special attacks"].replace(breath[0], "").strip(" ,;)")
    _read_attacks(creature, figures.get("attacks", ""), figures.get("damage", ""))
    for attack in creature.attacks:
        if attack.save:
            _read_breath(creature, attack, " ".join(figures.values()))
    for key in ("special attacks", "special defenses", "special", "magic resistance"):
        if (value := figures.get(key, "")).lower() not in ("", "nil", "none", "standard", "-"):
            creature.left_out.append(f"{key.capitalize()}: {excerpt(value)}")
    creature.left_out += [f"The text below its figures: {excerpt(each)}" for each in notes]
    return creature


def _read_life(creature: Creature, figures: dict[str, str]) -> int | None:
    """Set its hit points, and return its hit dice as the attack tables count them."""
    text = figures.get("hd", "")
    dice = re.match(r"(?:(1/[248])|(\d{1,2})(?:d(\d{1,2}))?)(?: ?([-+]) ?(\d{1,2})(?! ?hp))?", text)
    given = re.match(r"(?:\d,\d{3}|\d{1,4})(?![\dd])", figures.get("hp", "")) or re.search(
        r"(?<![\d-])\d{1,4}(?= ?hp)", text
    )
    if given:
        creature.hp = int(given[0].replace(",", ""))
        if re.match(r" ?[,/-] ?\d", figures.get("hp", "")[given.end() :]):
            creature.assumed.append(f"Hit points {creature.hp}, the first of “{excerpt(figures['hp'])}”")
    if not dice:
        return None
    count, more = int(dice[2] or 0), int(dice[4] + dice[5]) if dice[4] else 0
    if more < -1:  # `HD 9-11` is a range
        more = 0
    if not given:
        creature.hp = max(count * (int(dice[3] or 8) + 1) // 2 + more, 1) if count else 2
        creature.assumed.append(f"Hit points are not given: {creature.hp} is the average for HD {dice[0]}")
    return max(count + (more > 0), 1)


def _read_armor_and_aim(creature: Creature, figures: dict[str, str], hit_dice: int | None) -> None:
    """Armor descends, as in `AC 4 [15]`, unless it is over 10 or goes with an attack bonus and no THAC0."""
    armor, ascending = (re.match(r"(-? ?\d{1,2})\b(.*)", figures.get(key, "")) for key in ("ac", "aac"))
    thac0 = re.match(r"-?\d{1,2}\b", figures.get("thac0", ""))
    bonus = re.match(r"[-+]?\d{1,2}\b", figures.get("bonus", "")) or re.search(
        r"(?<=\()\+\d{1,2}(?=\))", figures.get("hd", "")
    )
    if not (given := armor or ascending):
        return
    creature.ac = int(given[1].replace(" ", ""))
    is_paired = given[2].strip().startswith("[")
    if re.search(r"\d", given[2]) and not is_paired:
        creature.assumed.append(f"Armor class {creature.ac}, of “{excerpt(given[0])}”")
    if not armor or creature.ac > 10 or (creature.ac == 10 and bonus and not thac0):
        creature.host = "d20"
        creature.assumed += [f"Armor class {creature.ac} ascends, as in a d20 game"] * bool(armor)
    if not (thac0 or bonus or hit_dice):
        creature.left_out.append("Its skill at arms, since it has no THAC0 or hit dice")
        return
    to_hit = 20 - int(thac0[0]) if thac0 else int(bonus[0]) if bonus else min(hit_dice or 0, 15)
    if creature.host == "d20":
        creature.attack_bonus = to_hit
    else:
        creature.thac0 = 20 - to_hit
    if not (thac0 or bonus):
        aim = f"An attack bonus of {to_hit:+}" if creature.host == "d20" else f"THAC0 {creature.thac0}"
        creature.assumed.append(f"{aim}, at a point for each hit die")


def _read_flight(creature: Creature, move: str) -> None:
    creature.has_speed = bool(move)
    speed = r"(\d{1,3}) ?('|\"|ft\.?)?(?: ?\((\d{1,3})'?\))?"
    found = (
        re.search(rf"(?i)\bfl(?:y|ying|ight)?\b[.:]? ?{speed}", move)
        or re.search(rf"(?i){speed} ?\(?(?:when )?fly(?:ing)?\b", move)
        or (not re.search("(?i)sw|burrow|climb|web", move) and re.search(rf"(?<!/)/(?!/) ?{speed}", move))
    )
    if not found:
        return
    number, unit, in_a_round = int(found[1]), found[2], found[3]
    if in_a_round and int(in_a_round) * 3 == number:  # any other is the room that it needs to turn in
        creature.feet = int(in_a_round)
    elif unit == '"' or (not unit and number <= 48 and creature.host == "thac0"):
        creature.feet = round(number * _FEET_IN_AN_INCH)
        creature.assumed.append(f"A flying move of {number} is {creature.feet} ft in a round")
    elif creature.host == "thac0" and number >= 120:
        creature.feet = number // 3
        creature.assumed.append(f"A flying move of {number} ft in a turn is {creature.feet} ft in a round")
    else:
        creature.feet = number


def _read_saves(creature: Creature, text: str) -> None:
    kinds = {kind[0].upper(): kind for kind in OLD_SAVES}
    listed = re.findall(r"\b([DWPBS]) ?(\d{1,2})\b", text)
    if len(listed) == len(kinds):
        creature.saves = {kinds[letter]: int(number) for letter, number in listed}
    elif single := re.match(r"\d{1,2}\b", text):
        creature.saves = {"all": int(single[0])}
    elif text:
        creature.left_out.append(f"Saves as {excerpt(text)}")


def _read_attacks(creature: Creature, attacks: str, damage: str) -> None:
    """The dice stand beside each attack, as in `2 x claw (1d4)`, or in a list of their own."""
    choices = [_named_attacks(each) for each in _split(attacks, r"\bor\b") or [""]]
    rolls = [list(_rolls(each)) for each in _split(damage, r"\bor\b")]
    if len(choices) == 1 and len(rolls) > 1:
        choices *= len(rolls)
    routines = []
    for number, named in enumerate(choices):
        routine: Counter[str] = Counter()
        for name, text in _paired(creature, named, rolls[number] if number < len(rolls) else []):
            if attack := _attack(creature, name, text):
                routine[attack.id] += 1
        routines.append(routine)
    creature.follow([alone for routine in routines for alone in _breath_apart(creature, routine)])
    creature.left_out = list(dict.fromkeys(creature.left_out))


def _split(text: str, separator: str) -> list[str]:
    """Split the text, but not within brackets."""
    return [each.strip() for each in re.split(rf"(?:{separator})(?![^()]*\))", text[:500]) if each.strip()]


def _named_attacks(text: str) -> list[tuple[int, str, str]]:
    """The number, the name and the damage of each kind of attack. The last two may be blank."""
    found = []
    for each in _split(re.sub(r"[\[\]]", "", text), r"[,/+&;]|\band\b"):
        count = re.match(r"(\d{1,2})(?![\dd-]) ?x? ?|", each)
        assert count
        name, damage = re.split(r"\(|(?=\b\d)|$", each[count.end() :], maxsplit=1)
        if not name.strip() and re.fullmatch(r"[a-z ]+\)", damage):  # `1 (bite)`
            name, damage = damage[:-1], ""
        found.append((min(int(count[1] or 1), _MOST_ATTACKS), name.strip(), damage.strip(" )")))
    return found


def _rolls(text: str) -> Iterator[str]:
    """One text for each attack: `1-4 (x2)/2-12` is three."""
    for each in _split(text, r"[,/;]|\band\b"):
        times = re.search(r"\(? ?x ?(\d)\)?|^(\d) ?x ?", each)
        yield from [each.replace(times[0], "")] * int(times[1] or times[2]) if times else [each]


def _paired(
    creature: Creature, named: list[tuple[int, str, str]], rolls: list[str]
) -> Iterator[tuple[str, str]]:
    """Each single attack's name and damage. The list of damage has one for each attack or for each kind."""
    singles = [(kind, name, own) for kind, (count, name, own) in enumerate(named) for _ in range(count)]
    if not any(name or own for _, name, own in singles) and len(rolls) > len(singles):
        singles = [(0, "", "")] * len(rolls)
    apart = [each for roll in rolls for each in _split(roll, rf"\+(?= ?(?:{_ROLL}))")]
    if len(named) > 1 and len(apart) == len(singles) and len(rolls) != len(named):  # `2-8/3-12 + 3-18`
        rolls = apart
    is_by_kind = len(rolls) < len(singles) and len(rolls) <= len(named) and len(named) > 1
    if len(named) < len(rolls) < len(singles):
        creature.assumed.append(f"Its {len(singles)} attacks take the {len(rolls)} rolls of damage in order")
    creature.leave_out("Damage that goes with no attack", [excerpt(each) for each in rolls[len(singles) :]])
    for at, (kind, name, own) in enumerate(singles):
        place = kind if is_by_kind else min(at, len(rolls) - 1) if len(named) == 1 else at
        yield name, own or (rolls[place] if 0 <= place < len(rolls) else "")


def _attack(creature: Creature, name: str, text: str) -> Attack | None:
    if not name and (called := re.search(r"\(([a-z ]{3,20})\)$", text)):
        name, text = called[1], text[: called.start()]
    roll = re.search(_ROLL, text.lower()) or re.match(r"\d{1,3}\b", text)
    rest = (text[: roll.start()] + text[roll.end() :] if roll else text).strip(" +()")
    if (
        not name
        and re.fullmatch(r"[a-z ]{3,20}", rest)
        and "+" not in text
        and not rest.startswith(("by", "plus"))
    ):
        name, rest = rest, ""
    name = (
        as_name(re.sub(r"(?<=[^s])s$", "", name.replace("hooves", "hoof"))[:40]) if id_of(name) else "Attack"
    )
    dice = as_dice(roll[0].replace(" ", "")) if roll else None
    if "breath" in name.lower() and (dice or creature.hp):
        attack = Attack(name, save=Save("breath", None, dice or str(creature.hp)))
    elif dice:
        attack = Attack(name, dice)
    else:
        creature.left_out.append(f"{name}, whose damage is {f'“{excerpt(text)}”' if text else 'not given'}")
        return None
    if rest and dice:
        creature.left_out.append(f"{name}, in part: {excerpt(rest)}")
    namesakes = [each for each in creature.attacks if each.name.startswith(name)]
    alike = (each for each in namesakes if (each.damage, each.save) == (attack.damage, attack.save))
    return next(alike, None) or creature.arm(attack)


def _read_breath(creature: Creature, breath: Attack, text: str) -> None:
    """Give it the shape and uses that are mentioned, as in `100' line, 2/day`, or else a dragon's."""
    text = text.lower()
    shape = re.search(
        r"\b(?:(\d{1,3}) ?(?:'|ft\.?)[ -](?:long )?)?(line|cone)\b(?: (\d{1,3}) ?(?:'|ft))?", text
    )
    uses = re.search(r"\b([1-9]) ?(?:x ?|times )?(?:/|a |per )day", text)
    feet = int(shape[1] or shape[3] or _BREATH_FEET) if shape else _BREATH_FEET
    breath.area = area = ("line" if shape and shape[2] == "line" else "cone", feet)
    breath.uses = int(uses[1]) if uses else _BREATHS_A_DAY
    is_its_life = breath.save and breath.save.damage == str(creature.hp)
    harm = ", for as much damage as it has hit points" if is_its_life else ""
    times = "once" if breath.uses == 1 else f"{breath.uses} times"
    creature.assumed.append(f"{breath.name} is a {area[0]} of {feet} ft, {times} in a battle{harm}")


def _breath_apart(creature: Creature, routine: Routine) -> list[Routine]:
    """A breath takes the whole turn."""
    breaths = [each.id for each in creature.attacks if each.save and each.id in routine]
    return [
        {key: count for key, count in routine.items() if key not in breaths},
        *({key: 1} for key in breaths),
    ]


def as_dice(roll: str) -> str | None:
    """A range as the dice that give it: 2-12 is 2d6, and 2-7 is 1d6+1."""
    if not (ends := re.fullmatch(r"(\d+)-(\d+)(?:\+(\d+))?", roll)):
        return re.sub("^d", "1d", roll)
    low, high, more = int(ends[1]), int(ends[2]), int(ends[3] or 0)
    if high <= low:
        return None
    fits = [
        ((high - low) // (sides - 1), sides)
        for sides in _DIE_SIZES
        if (high - low) % (sides - 1) == 0 and (high - low) // (sides - 1) <= max(low, 1)
    ]
    # Dice with nothing added are the likeliest meant, then the fewest dice.
    count, sides = min(
        fits, key=lambda fit: (fit[0] != low or fit[1] < 3, fit[0]), default=(1, high - low + 1)
    )
    added = low - count + more
    return f"{count}d{sides}{added:+}" if added else f"{count}d{sides}"
