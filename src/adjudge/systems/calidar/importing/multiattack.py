"""A Multiattack's prose, such as "one with its bite and two with its claws or spear", as routines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, combinations_with_replacement, islice, product

from adjudge.systems.calidar.importing.creature import Attack, Creature, Routine
from adjudge.systems.calidar.importing.text import excerpt, one_line

_MOST_ROUTINES = 12
_LONGEST = 1_000  # characters of prose
_NUMBERS = dict(
    zip(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        range(1, 11),
        strict=True,
    )
)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SWAPS = [
    re.compile(r"replace (?P<old>.*?) with (?P<new>.*)"),
    re.compile(r"(?P<new>.*) (?:in place of|instead of) (?P<old>.*)"),
]
_UNCOUNTED = re.compile(r"\dd\d|as many|number of|equal to")
_ONLY_ONE = re.compile(r",? (?:only|no more than) one of which(.*)")
_FILLERS = frozenset(["with", "its", "their", "his", "her", "the", "a", "weapon", "spell", "either", "each"])
_FORM = re.compile(r"^in ([\w ]+) form")


@dataclass
class _Part:
    """So many attacks, with any one of some weapons. Until one is named, `kind` may say which will do."""

    count: int
    weapons: list[str] = field(default_factory=list)
    kind: str = ""


def read_multiattack(creature: Creature, prose: str) -> None:
    routines: list[Routine] = []
    for sentence in re.split(r"(?<=\.) |, (?=each of which)", one_line(prose)[:_LONGEST]):
        words = re.sub(r"\([^()]*\)", "", sentence.lower())
        swap = next(filter(None, (pattern.search(words) for pattern in _SWAPS)), None)
        if _UNCOUNTED.search(words):
            found = []
        elif swap:
            found = list(_swapped(routines, swap["old"], swap["new"], creature.attacks))
        else:
            found = list(islice(_listed(words, creature.attacks), _MOST_ROUTINES))
            if routines and re.search(r"\balso\b|^if\b|\bthen\b", words):
                found = [dict(Counter(first) + Counter(more)) for first in routines for more in found]
                if found and words.startswith("if"):
                    creature.assumed.append(f"Multiattack: this is always allowed: {excerpt(sentence)}")
        if not found and not (_FORM.match(words) and routines):
            creature.left_out.append(f"Multiattack, in part: {excerpt(sentence)}")
        routines = [*routines, *found][:_MOST_ROUTINES]
    creature.follow(routines)


def _stem(word: str) -> str:
    return re.sub(r"(?<=oo)ves$", "f", word).removesuffix("s")


def _tokens(words: str, attacks: list[Attack]) -> Iterator[tuple[str, bool]]:
    """Each word, or else the id of the attack that some words name, with whether it is such an id."""
    names = [(each.id, [_stem(word) for word in each.id.split("-")]) for each in attacks]
    typed = re.findall(r"[^\W_]+", words.replace("'", ""))
    stems, at = [_stem(word) for word in typed], 0
    while at < len(typed):
        whole = [(len(name), key) for key, name in names if stems[at : at + len(name)] == name]
        # "Its breath" is Fire Breath, but "Sleep Breath" is another.
        short = [key for key, name in names if name[-1] == stems[at] and typed[at - 1] in ("its", "the")]
        length, key = max(whole, default=(1, short[0] if len(short) == 1 else ""))
        yield key or typed[at], bool(key)
        at += length


def _named(words: str, attacks: list[Attack]) -> list[str]:
    return [word for word, is_attack in _tokens(words, attacks) if is_attack]


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[1-9][0-9]?", word) else _NUMBERS.get(word)


def _listed(words: str, attacks: list[Attack]) -> Iterator[Routine]:
    usual = [each for each in attacks if each.bonus is not None and not (each.recharge or each.uses)]
    limited = _named(only[1], attacks) if (only := _ONLY_ONE.search(words)) else []
    for parts in _alternatives(_ONLY_ONE.sub("", words).partition(", each ")[0], attacks):
        for part in parts:
            part.weapons = part.weapons or [
                each.id
                for each in usual
                if {"melee": each.is_melee, "ranged": each.range}.get(part.kind, True)
                and each.id not in limited
            ]
        if "different weapon" in words:
            yield from (dict.fromkeys(each, 1) for each in combinations(parts[0].weapons, parts[0].count))
            continue
        for weapons in product(*(part.weapons for part in parts)):
            routine: Counter[str] = Counter()
            for part, weapon in zip(parts, weapons, strict=True):
                routine[weapon] += part.count
            yield dict(routine)
            yield from (_with_swap(routine, weapons[0], 1, other) for other in limited)
        if "any combination" in words and len(parts) == 1:
            mixes = combinations_with_replacement(parts[0].weapons, parts[0].count)
            yield from (dict(Counter(mix)) for mix in mixes if len(set(mix)) > 1)


def _alternatives(words: str, attacks: list[Attack]) -> list[list[_Part]]:
    """The lists of attacks that a sentence offers a choice of."""
    lists: list[list[_Part]] = [[]]
    joint, is_mixed = "", "any combination" in words
    for word, is_attack in _tokens(words.rpartition(":")[2], attacks):
        parts = lists[-1]
        last = parts[-1] if parts else None
        if is_attack:
            if last and not last.weapons and joint.startswith("and"):
                parts.append(_Part(1, [word]))
            elif last and (not last.weapons or joint == "or" or (is_mixed and "uses" not in joint)):
                last.weapons.append(word)
            elif joint == "or uses":
                lists.append([_Part(1, [word])])
            elif not (last and word in last.weapons):
                parts.append(_Part(1, [word]))
            joint = ""
        elif count := _number(word):
            if joint.startswith("or"):
                lists.append([_Part(count)])
            else:
                # A number that another follows is their total, or counts something that is no attack.
                parts[:] = [*(each for each in parts if each.weapons), _Part(count)]
            joint = ""
        elif word in _TIMES and last:
            last.count = _TIMES[word]
        elif word in ("or", "and"):
            joint = word
        elif word in ("uses", "use") and joint:
            joint += " uses"
        elif last and not last.weapons and word in ("melee", "ranged", "attack", "attacks"):
            last.kind = last.kind or word
        elif last and not last.weapons and not joint and word not in _FILLERS:
            last.kind = "other"
    kept = ([each for each in parts if each.weapons or each.kind not in ("", "other")] for parts in lists)
    return [parts for parts in kept if parts]


def _swapped(routines: list[Routine], old: str, new: str, attacks: list[Attack]) -> Iterator[Routine]:
    """The routines that come of giving some attacks up for another."""
    named = _named(old, attacks)
    count = next(filter(None, map(_number, old.split())), 1)
    is_any = not old.strip() or bool(re.search(r"\b(any|each)\b", old))
    for other in _named(new, attacks):
        is_limited = any(each.id == other and (each.recharge or each.uses) for each in attacks)
        for routine in routines:
            for weapon, made in routine.items():
                if weapon != other and made >= count and (weapon in named or not named):
                    yield _with_swap(routine, weapon, count, other)
            if is_any and not (named or is_limited):
                yield {other: sum(routine.values())}


def _with_swap(routine: Routine, old: str, fewer: int, new: str) -> Routine:
    return dict(Counter(routine) - Counter({old: fewer}) + Counter([new]))
