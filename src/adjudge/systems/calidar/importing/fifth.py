"""A fifth-edition stat block, in its layout of 2014 or of 2024."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from adjudge.systems.calidar.importing.actions import Feature, is_attack, read_action
from adjudge.systems.calidar.importing.creature import ABILITIES, SIZES, Creature
from adjudge.systems.calidar.importing.multiattack import read_multiattack
from adjudge.systems.calidar.importing.text import as_name, excerpt, one_line

_SECTION_NAMES = (
    r"traits|(?:(?:bonus|legendary|lair|mythic|villain)\s)?actions|reactions|regional effects|description"
)
_SECTION = re.compile(
    rf"^(?i:({_SECTION_NAMES})):?$|(?:^|(?<=[.)\da-z-] ))(?=[A-Z])(?i:({_SECTION_NAMES})):? (?=[A-Z])",
    re.MULTILINE,
)
_LABEL = re.compile(
    r"(?:(?<=\s)|^)(?=[A-Z])(?i:(armou?r\sclass|ac|hit\spoints|hp|initiative|speed|str(?:ength)?(?!:?\s?[-+])|saving\sthrows|saves"
    r"|skills|(?:damage\s|condition\s)?(?:resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies))|gear|senses|languages"
    r"|challenge(?:\srating)?|cr|proficiency\sbonus))(?![A-Za-z])[:.]?",
)
_LOWER_CASE_LABEL = re.compile(r"^(?:armou?r class|ac|hit points|hp|speed)(?=:? \d)", re.MULTILINE)
_CHALLENGE = re.compile(
    r"\b(?i:challenge(?:\srating)?|cr):?\s+(?:[\d/]+|-|None)(?:\s*\([^()]{0,80}\))?"
    r"(?:\s+(?i:proficiency\sbonus):?\s*\+\d+)?"
)
_LIMIT = r"(?:\s?\((?P<limit>[^()]{1,80})\))?"
_WORD = r"[A-Z][\w'/-]{0,30}"
_NO_HEADING = (
    r"(?!(?:Hit|Miss|(?:\w+\s)?Failure|Success|Trigger|Response|Melee|Ranged|The|It|If|At)\b"
    r"|\w+\sSaving\sThrow)"
)
# A heading is a few words in title case after a full stop. Where an attack or a limit shows that it is one,
# it may also begin any line, and be in any case.
_HEADING = re.compile(
    rf"(?:\A|(?<=[.!)]\s)|(?<=\n\n))\s?{_NO_HEADING}"
    rf"(?P<name>{_WORD}(?:\s(?:{_WORD}|of|the|and|or|in|to|from|with)){{0,5}}){_LIMIT}[.:]\s+(?=[A-Z(+])"
)
_SURE_HEADING = re.compile(
    rf"(?:^|(?<=[.!)]\s)|(?<=attacks )){_NO_HEADING}(?P<name>{_WORD}(?: [\w'/-]{{1,30}}){{0,4}}?)"
    r"(?:(?=\s?\((?i:recharge|\d ?/ ?day))|(?<=(?i:multiattack))|(?=(?:\s?\([^()]{1,80}\))?[.:]?\s+"
    rf"(?i:(?:melee|ranged)\s(?:or\sranged\s)?(?:weapon\s|spell\s)?attack(?:\sroll)?\s?:|\w+\ssaving\sthrow:))){_LIMIT}[.:]?\s+",
    re.MULTILINE,
)
_BONUS = r"([-+] ?\d{1,2})"
_ABILITY = rf"\b({'|'.join(ABILITIES)})[a-z]*"


def read_block(name: str, text: str) -> Creature:
    """`text` is all that follows the name."""
    top, sections = _parts(text)
    figures = _figures(top)
    creature = Creature(name, saves=_saves(top, figures.get("saving throws", figures.get("saves", ""))))
    if size := re.match(rf"\s*({'|'.join(SIZES)})\b", text, re.IGNORECASE):
        creature.size = size[1].lower()
        creature.is_dragon = text[size.end() :].lstrip().lower().startswith("dragon")
    creature.ac = _number(creature, "Armor class", figures.get("armor class", figures.get("ac", "")))
    creature.hp = _number(creature, "Hit points", figures.get("hit points", figures.get("hp", "")))
    if flies := re.search(r"\bfly(?:ing)?:? (\d{1,4})", speed := figures.get("speed", ""), re.IGNORECASE):
        creature.feet, creature.hovers = int(flies[1]), "hover" in speed.lower()
    creature.has_speed = bool(speed)
    for label, value in figures.items():
        if re.search("resist|immun|vulner", label) and value.strip(" -"):
            creature.left_out.append(f"{label.capitalize()}: {excerpt(value)}")
    read_features(creature, sections)
    return creature


def read_features(creature: Creature, sections: Mapping[str, list[Feature]]) -> None:
    """Read a creature's actions, and list its other features as left out. Sections go by their headings."""
    actions = sections.get("actions", [])
    multiattacks = [each for each in actions if each.name.lower().replace("-", "") == "multiattack"]
    for action in actions:
        if action not in multiattacks:
            read_action(creature, action)
    if multiattacks:
        read_multiattack(creature, " ".join(each.text for each in multiattacks))
    for heading, features in sections.items():
        if heading not in ("actions", "description"):
            names = [as_name(each.name) for each in features if each.name != "Legendary Action Uses"]
            creature.leave_out(heading.capitalize(), names or ["all"] * (heading != "traits"))


def _parts(text: str) -> tuple[str, dict[str, list[Feature]]]:
    """The figures at the top of a block, and the features of each section below them."""
    marks = list(_SECTION.finditer(text))
    opening = text[: marks[0].start()] if marks else text
    traits_start = _end_of_figures(opening)
    sections = {"traits": list(_features(opening[traits_start:]))}
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=False):
        heading = one_line(mark[1] or mark[2]).lower()
        sections.setdefault(heading, []).extend(_features(text[mark.end() : end]))
    if "actions" not in sections:
        # The heading was not copied. Actions follow traits, and begin with a Multiattack or an attack.
        listed = sections["traits"]
        starts = (
            at
            for at, each in enumerate(listed)
            if is_attack(each.text)
            or re.search("multiattack|recharge", each.name + each.limit, re.IGNORECASE)
        )
        first = next(starts, len(listed))
        sections |= {"traits": listed[:first], "actions": listed[first:]}
    return opening[:traits_start], sections


def _end_of_figures(text: str) -> int:
    if challenge := _CHALLENGE.search(text):
        return challenge.end()
    starts = (
        start
        for start in (each.start() for each in re.finditer(r"^|(?<=\. )", text, re.MULTILINE))
        if start
        and not _LABEL.match(text, start)
        and (_SURE_HEADING.match(text, start) or _HEADING.match(text[start : start + 200]))
    )
    return next(starts, len(text))


def _features(text: str) -> Iterator[Feature]:
    text = text.strip()
    found = sorted(
        [*_HEADING.finditer(text), *_SURE_HEADING.finditer(text)],
        key=lambda each: (each.start("name"), -each.end()),
    )
    headings: list[re.Match[str]] = []
    for each in found:
        if not headings or each.start("name") >= headings[-1].end():
            headings.append(each)
    features = [
        Feature(one_line(each["name"]), one_line(each["limit"] or ""), text[each.end() : end])
        for each, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=False)
    ]
    while features:
        first = features.pop(0)
        while features and _is_option_of(first, features[0]):
            option = features.pop(0)
            first = first._replace(text=f"{first.text} {option.name}. {option.text}")
        yield first


def _is_option_of(action: Feature, feature: Feature) -> bool:
    """The breaths that one action offers have headings of their own, but share its recharge."""
    is_akin = feature.name.split()[-1] in action.name.split() and not feature.limit
    return is_akin and bool(re.search(r"\b(following|below)\b", action.text[:400]))


def _figures(top: str) -> dict[str, str]:
    """What follows each label. The first of a kind counts."""
    top = _LOWER_CASE_LABEL.sub(lambda label: label[0].upper(), top)
    figures: dict[str, str] = {}
    for label, following in pairwise([*_LABEL.finditer(top), None]):
        assert label
        key = one_line(label[1]).lower().replace("armour", "armor")
        figures.setdefault(key, one_line(top[label.end() : following.start() if following else None]))
    return figures


def _number(creature: Creature, what: str, text: str) -> int | None:
    if not (found := re.match(r"(\d{1,3}(?:,\d{3})?\d?)(?![\dd])(.*)", text)):
        return None
    number, rest = int(found[1].replace(",", "")), found[2].strip()
    if rest.startswith("+") or (what == "Armor class" and re.search(r"\b\d\d\b", rest)):
        creature.assumed.append(f"{what} {number}, of “{excerpt(text)}”")
    return number


def _saves(top: str, listed: str) -> dict[str, int]:
    """Each ability's modifier, unless the block gives a save of its own."""
    top = one_line(top)
    with_saves = re.findall(rf"(?i){_ABILITY} \d{{1,2}} ?{_BONUS} ?([-+]? ?\d{{1,2}})\b", top)
    saves = {ability.lower(): save for ability, _, save in with_saves}
    table = top[found.start() :] if (found := re.search(r"(?i)\bstr(ength)?\b", top)) else ""
    modifiers = re.findall(r"\b\d{1,2} ?\( ?([-+]? ?\d{1,2}) ?\)", table)[: len(ABILITIES)]
    if not saves and len(modifiers) == len(ABILITIES):
        saves = dict(zip(ABILITIES, modifiers, strict=True))
    saves |= {ability.lower(): save for ability, save in re.findall(rf"(?i){_ABILITY}:? ?{_BONUS}", listed)}
    return {ability: int(saves[ability].replace(" ", "")) for ability in ABILITIES if ability in saves}
