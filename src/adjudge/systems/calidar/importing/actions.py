"""One action of a fifth-edition creature, read from its prose in the wording of 2014 or of 2024."""

import re
from dataclasses import replace
from typing import NamedTuple

from adjudge.systems.calidar.importing.creature import Attack, Creature, Save
from adjudge.systems.calidar.importing.text import as_name, excerpt, one_line


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ABILITY = r"(?P<ability>str|dex|con|int|wis|cha)[a-z]*"
_DICE = r"\d{0,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?:d\d{1,3})?){0,4}"
_FEET = r"[- ]?(?:f(?:oo|ee)?t\b\.?|')"

_TO_HIT = _pattern(
    r"\b(?P<kind>melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)?"
    r" ?:? ?(?P<bonus>[-+] ?\d{1,2})"
    r"|(?P<bare>[-+]\d{1,2}) to hit\b(?! with)"
)
_HIT = _pattern(r"(?<!to )\bhit ?: ?")
_RANGE = _pattern(r"\branged? (\d{1,4})(?: ?ft\.?)?(?: ?/ ?(\d{1,4}))?")
_DAMAGE = _pattern(
    rf"(?:\d{{1,3}} ?\( ?(?P<dice>{_DICE}) ?\)|(?P<bare>{_DICE}|\d{{1,3}}))"
    r"(?: (?!damage)[a-z]+,?){0,4}? damage\b"
)
# Home-made blocks may leave out the word, or the average.
_BARE_DAMAGE = _pattern(
    rf"(?:\d{{0,3}} ?\( ?(?P<dice>{_DICE}) ?\)|(?P<bare>{_DICE}))(?: [a-z]+)?(?: damage)?(?=[.,]|$)"
)
_PLUS = _pattern(r"(?:,? plus|,? and|, and the target takes) ")
_IF = _pattern(r",? (?:if|when|while|against)\b")
_SAVE = _pattern(rf"\bDC ?(?P<dc>\d{{1,2}}) {_ABILITY}(?: or [a-z]+)? sav(?:ing throw|e)")
_SAVE_2024 = _pattern(rf"\b{_ABILITY} saving throw ?:? ?DC ?(?P<dc>\d{{1,2}})")
# What stands between a save and the damage that failing it does at once.
_ON_FAILING = _pattern(
    r"[^.]{0,80}?\b(?:taking|takes?) "
    r"|[^.]{0,40}\. On a fail(?:ure|ed save)[^.]{0,60}?\btakes? "
    r"|.{0,250}?\bFailure ?: ?(?:The target takes )?"
)
_HALVES = _pattern(r"\bhalf (?:as much|the|damage)|\btakes? half\b")
_AREAS = {
    "cone": _pattern(rf"(\d{{1,3}}){_FEET}[- ]?cone"),
    "line": _pattern(
        rf"(\d{{1,3}}){_FEET}(?:[- ]?long)?(?:,? (?:by )?\d{{1,2}}{_FEET}[- ]?wide)?[- ]?line"
        rf"|\bline\b[^.]{{0,30}}?(\d{{1,3}}){_FEET} long"
    ),
    "radius": _pattern(
        rf"(\d{{1,3}}){_FEET}[- ]?(?:radius|emanation|sphere)"
        rf"|each creature (?:\w+ ){{0,4}}within (\d{{1,3}}){_FEET}"
    ),
}
_WITHIN = _pattern(rf"(?:see|point|target|one creature) within (\d{{1,4}}){_FEET}")
_NEEDS_A_HOLD = _pattern(r"grappl|charmed|swallow|engulf|\bjumps\b|\bwall of\b")
_RECHARGE = _pattern(r"recharge (\d)")
_USES = _pattern(r"(\d) ?/ ?day|recharges? after")
_OPTION = re.compile(r"(?<=[.:]) ((?:[A-Z][\w']* ){0,3}[A-Z][\w']*)\. (?=[A-Z])")


class Feature(NamedTuple):
    """A named paragraph of a stat block. `limit` is what follows its name in brackets."""

    name: str
    limit: str
    text: str


def read_action(creature: Creature, action: Feature) -> None:
    """Give the creature this action's attack, and note whatever of it a battle will not do."""
    text = one_line(action.text)
    if re.search(r"one of the following", text) and len(parts := _OPTION.split(text)) > 1:
        armed = len(creature.attacks)
        for name, option in zip(parts[1::2], parts[2::2], strict=True):
            read_action(creature, Feature(name, action.limit, option))
        if len(creature.attacks) > armed + 1 and action.limit:
            creature.assumed.append(f"{action.name} shares one recharge, but here each has its own")
        return
    name = as_name(action.name)
    attack, rest = _rolled_to_hit(name, text) if _TO_HIT.search(text) else _saved_against(name, text)
    if attack is None:
        creature.left_out.append(name)
        return
    recharge, uses = _RECHARGE.search(action.limit), _USES.search(action.limit)
    attack.recharge = int(recharge[1]) if recharge else None
    attack.uses = int(uses[1] or 1) if uses else None
    creature.arm(attack)
    if rest := excerpt(rest):
        creature.left_out.append(f"{name}, in part: {rest}")


def is_attack(text: str) -> bool:
    return bool(_TO_HIT.search(one_line(text)))


def _rolled_to_hit(name: str, text: str) -> tuple[Attack | None, str]:
    """The attack, and the prose that was not understood."""
    roll = _TO_HIT.search(text)
    assert roll
    hit = _HIT.search(text, roll.end()) or _DAMAGE.search(text, roll.end())
    if not hit:
        return None, ""
    aim, effect = text[roll.end() : hit.start()], text[hit.end() if hit.re is _HIT else hit.start() :]
    effect = re.sub(r"^The target takes ", "", effect)
    attack = Attack(name, bonus=int((roll["bonus"] or roll["bare"]).replace(" ", "")))
    if reaches := _RANGE.search(aim):
        attack.range, attack.long_range = int(reaches[1]), int(reaches[2]) if reaches[2] else None
    attack.is_melee = "melee" in roll["kind"].lower() if roll["kind"] else not reaches
    attack.damage, rest = _damage(effect)
    if found := _save(rest):
        attack.save, before, after = found
        before = "its roll to hit" if not attack.damage else "" if _leads_to_a_save(before) else before
        rest = " … ".join(filter(None, [before.strip(" ,."), after.strip(" ,.")]))
    if re.search(r"(?i)\bprone\b|(?<!not )\bgrappled\b", whom := aim.rpartition("ft.")[2]):
        rest = f"only against {whom.strip(' ,.')}. {rest.strip(' ,.')}"
    return (attack, rest) if attack.damage or attack.save else (None, "")


def _saved_against(name: str, text: str) -> tuple[Attack | None, str]:
    if not (found := _save(text)):
        return None, ""
    save, before, after = found
    aim = text[: len(text) - len(after)]
    attack = Attack(name, save=save, is_melee=False)
    for shape, pattern in _AREAS.items():
        if not attack.area and (size := pattern.search(aim)):
            attack.area = (shape, int(size[1] or size[2]))  # type: ignore[assignment]
    if within := _WITHIN.search(aim):
        attack.range = int(within[1])
    if _NEEDS_A_HOLD.search(aim) and not attack.area:
        return None, ""  # it follows from something that a battle does not have
    if re.search(r"\b(two|three|four) (bolts|rays|targets|creatures)", before):
        after = f"all but one of its targets. {after}"
    return attack, after


def _damage(text: str) -> tuple[str | None, str]:
    """The dice that the text begins with and all that is always added to them, and the rest of the text."""
    first = _DAMAGE.match(text) or _BARE_DAMAGE.match(text)
    if not first:
        return None, text
    terms, rest = [_dice(first)], text[first.end() :]
    sentence, stop, later = rest.partition(". ")
    while joint := next((each for each in _PLUS.finditer(sentence) if _adds(sentence, each)), None):
        more = _DAMAGE.match(sentence, joint.end())
        assert more
        terms.append(_dice(more))
        sentence = sentence[: joint.start()] + sentence[more.end() :]
    return "+".join(terms), sentence + stop + later


def _adds(sentence: str, joint: re.Match[str]) -> bool:
    """Whether damage follows that waits on no save or condition. "With two hands" only offers other dice."""
    more, before = _DAMAGE.match(sentence, joint.end()), sentence[: joint.start()]
    is_free = not before or (before.startswith((", or ", " or ")) and joint[0].startswith(", plus"))
    return bool(more and is_free and not _IF.match(sentence, more.end()))


def _dice(damage: re.Match[str]) -> str:
    return re.sub(r"^d", "1d", (damage["dice"] or damage["bare"]).replace(" ", "").lower())


def _save(text: str) -> tuple[Save, str, str] | None:
    """A save against damage, with the prose before and after it."""
    save = _SAVE_2024.search(text) or _SAVE.search(text)
    failing = save and _ON_FAILING.match(text, save.end())
    if not (save and failing):
        return None
    damage, rest = _damage(text[failing.end() :])
    if not damage or re.match(r" at the (start|end)", rest) or "at the start" in failing[0]:
        return None
    found = Save(save["ability"].lower(), int(save["dc"]), damage)
    after = re.sub(
        r"(?i)^ on a fail(ed save|ure),? (or|and) half[^.]*|Success ?: Half damage( only)?\.?", "", rest
    )
    return replace(found, halves=bool(_HALVES.search(rest))), text[: save.start()], after


def _leads_to_a_save(text: str) -> bool:
    """Whether the text says no more than that the target must save."""
    usual = r"(if the target is a creature, it|(and )?the target) (must \w+( on)? an?|is subjected to .*)"
    return bool(re.fullmatch(usual, text.strip(" ,."), re.IGNORECASE))
