"""Calidar's importer, which tells what kind of source it has been given."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from adjudge.kit import BadInput, Imported, Source
from adjudge.systems.calidar.importing.blocks import read_text
from adjudge.systems.calidar.importing.creature import Creature
from adjudge.systems.calidar.importing.party import read_party
from adjudge.systems.calidar.importing.rows import as_imported
from adjudge.systems.calidar.importing.srd_json import read_json
from adjudge.systems.calidar.importing.text import as_name

_MOST_FAULTS = 20
_EXAMPLES = {"armor class": "`Armor Class 15` or `AC 4`", "hit points": "`Hit Points 52`, `hp 29` or `HD 6`"}
# Cells that were copied from a spreadsheet have a heading for the names, or one for armor beside another.
_HEADINGS = re.compile(
    r"(?im)(?:^|[\t,;|])[ \"]*(?:name|character|hero|(?:ac|armou?r class)(?=\W+[a-z]))[ \"]*[\t,;|]"
)


def read(source: Source) -> Iterator[Imported]:
    faults = []
    for creature in _creatures(source):
        if missing := [
            what for what, figure in zip(_EXAMPLES, (creature.ac, creature.hp), strict=True) if figure is None
        ]:
            wanted = (
                "a number under AC and HP"
                if creature.is_hero
                else ", and ".join(_EXAMPLES[each] for each in missing)
            )
            message = f"{creature.name or 'this'} has no {' and no '.join(missing)}: it needs {wanted}"
            faults += BadInput(message, line=creature.line).problems
        elif not faults:
            creature.name = creature.name[:80] or _name_from(source, creature)
            yield as_imported(creature)
        if len(faults) >= _MOST_FAULTS:
            break
    if faults:
        raise BadInput.of(faults)


def _creatures(source: Source) -> Iterable[Creature]:
    if not source.is_workbook:
        text = re.sub(r"(?m)^```\w*", "", source.text())
        if not text.strip():
            raise BadInput("is empty")
        if re.match(r'\s*(\[\s*[]{]|\{\s*["}])', text) or source.name.lower().endswith(".json"):
            return read_json(text)
        if not source.name.lower().endswith((".csv", ".tsv")):
            return (_HEADINGS.search(text[:1000]) and read_party(source)) or read_text(text)
    if party := read_party(source):
        return party
    raise BadInput("has no list of heroes: it needs a row of headings, such as Name, AC and HP")


def _name_from(source: Source, creature: Creature) -> str:
    file = PurePath(source.name)
    name = as_name(re.sub("[-_]", " ", file.stem))[:80] if file.suffix else "Creature"
    creature.assumed.append(f"It has no name, and is called {name}")
    return name
