"""Finding the stat blocks in a text, of whichever edition each is."""

import re
from collections.abc import Iterator

from adjudge.kit import BadInput
from adjudge.systems.calidar.importing.creature import SIZES, Creature
from adjudge.systems.calidar.importing.fifth import read_block
from adjudge.systems.calidar.importing.old_school import read_lines
from adjudge.systems.calidar.importing.text import as_name, plain

_LONGEST_BLOCK = 30_000  # characters. What follows is lore
_SIZE = "|".join(SIZES)
_KINDS = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    "|undead"
)
_ARMOR = r"(?:Armou?r\sClass|ARMOU?R\sCLASS|armou?r class|AC):?\s+-?\d"
# A block's second line, such as "Large dragon, chaotic evil". The same words in prose lead to no figures.
_SIZE_LINE = re.compile(
    rf"(?i:\b(?:{_SIZE})(?:\sor\s(?:{_SIZE}))?\s(?:swarm\sof\s\w+\s)?"
    rf"(?:(?:{_KINDS})s?\b[^.\n]{{0,90}}?|\w+,[a-z ]{{4,30}}?))"
    r"(?=(?:\n[a-z(][^.\n]{0,50})?\s+(?i:armou?r\sclass|ac|hit\spoints|hp|speed|initiative):?\s+[-+]?\d)"
)
_ARMOR_LINE = re.compile(rf"^(?:[^\n]{{1,80}}?[:(,-] ?)?(?={_ARMOR})", re.MULTILINE)
_OLD_SCHOOL = re.compile(
    r"(?i)\bthac[0o]\b|# ?at|\b(?:hd|hit dice):? ?\d(?!\d?d\d+ ?\+ ?\d\d)|no\.? of attacks"
)
_FIFTH = re.compile(r"(?i)\battack(?: roll)?:\s?[-+]|\bspeed:?\s+\d+ ?f|\bstr\b.{0,40}\bdex\b")
_THIRD = re.compile(r"(?i)flat-?footed")


def read_text(text: str) -> Iterator[Creature]:
    text = plain(text)
    if third := _THIRD.search(text):
        message = "has a block of the third edition or of Pathfinder, which cannot be imported"
        raise BadInput(message, line=text.count("\n", 0, third.start()) + 1)
    line, counted = 1, 0
    for start, creature in _creatures(text):
        line, counted = line + text.count("\n", counted, start), start
        creature.line = line
        yield creature


def _creatures(text: str) -> Iterator[tuple[int, Creature]]:
    starts = _starts(text) or [(0, 0)]
    ends = [*(name for name, _ in starts[1:]), len(text)]
    old_from: int | None = None  # where a run of old-school creatures began, which is read as one
    if _OLD_SCHOOL.search(text, 0, starts[0][0]):
        old_from = 0
    for (name, figures), end in zip(starts, ends, strict=True):
        block = text[figures : min(end, figures + _LONGEST_BLOCK)]
        is_fifth = _FIFTH.search(block) or _SIZE_LINE.match(block)
        if not is_fifth and (_OLD_SCHOOL.search(block) or re.search(r"[,;] ?(?i:d|dmg|damage):? \d", block)):
            old_from = (name if name > starts[0][0] else 0) if old_from is None else old_from
            continue
        if old_from is not None:
            yield from _old_school(text, old_from, name)
            old_from = None
        yield name, read_block(as_name(text[name:figures].strip(" (")), block)
    if old_from is not None:
        yield from _old_school(text, old_from, len(text))


def _old_school(text: str, start: int, end: int) -> Iterator[tuple[int, Creature]]:
    return ((start + at, creature) for at, creature in read_lines(text[start:end]))


def _starts(text: str) -> list[tuple[int, int]]:
    """Where each block's name begins, and where its figures do."""
    sizes = {each.start(): each.end() for each in _SIZE_LINE.finditer(text)}
    starts, last_size = [], None
    armors = {each.end(): each.start() for each in _ARMOR_LINE.finditer(text)}
    for figures in sorted([*sizes, *armors]):
        if figures in sizes:
            starts.append((_name_before(text, figures), figures))
            last_size = figures
        elif last_size is not None and figures - sizes[last_size] < 120:
            last_size = None  # it is the armor of the block that has just begun
        elif _begins_a_block(text, armors[figures], figures):
            name = armors[figures] if armors[figures] < figures else _name_before(text, figures)
            starts.append((name, figures))
    return starts


def _begins_a_block(text: str, line: int, armor: int) -> bool:
    """Prose too may give an armor class, such as a web's. A creature has more figures, or is the first."""
    near = text[max(line - 100, 0) : armor + 300]
    is_first = not re.search(r"\d", text[max(line - 500, 0) : line])
    has_more = _OLD_SCHOOL.search(near) or re.search(
        r"(?im)^(speed|hit points):?\s+\d", text[armor : armor + 150]
    )
    return is_first or bool(has_more)


def _name_before(text: str, figures: int) -> int:
    """Where the line above begins or, in text that has lost its lines, the words after the last full stop."""
    reach = max(figures - 200, 0)
    before = text[reach:figures].rstrip()
    start = max(
        before.rfind("\n"), before.rfind(". ") if before.count(" ", before.rfind("\n") + 1) > 6 else -1
    )
    is_no_name = before.endswith(".") or _OLD_SCHOOL.search(before, start + 1)
    return figures if is_no_name else reach + start + 1
