"""Where a rule of one's own is written: beside its question, in a house file, or among the examples."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.words import match, quote, unknown
from adjudge.core.rules.house import House, own_rules, tables_for
from adjudge.core.rules.own.definition import PREFIX, own_name
from adjudge.core.rules.own.rule import OwnRule
from adjudge.core.rules.tables import Table, Tables


def examples() -> dict[str, Path]:
    return {PREFIX + file.stem: file for file in sorted(Path(__file__).parent.glob("examples/*.yaml"))}


def find_own(situation: Document, houses: Iterable[House] = (), kept: Mapping[str, Any] = {}) -> OwnRule:
    """The rule may call those of the houses, and any definition in `kept`."""
    with situation.blamed("rule"):
        name = own_name(situation.get("rule"))
    written = own_rules(situation, houses)
    others = {other: layer.values for other, layer in written.items()} | dict(kept)
    if situation.get("define") is not None:
        return OwnRule.of(name, situation.get("define"), situation, "define", others=others)
    if found := match(name, written):
        given, document, under = written[found]
        return OwnRule.of(found, given, document, *under, others=others)
    with situation.blamed("rule"):
        if example := match(name, examples()):
            raise BadInput(
                f"{quote(name)} needs its `define:`, or a house file. `adjudge new {example}` prints one"
            )
        if written:
            raise BadInput(unknown(name, written, "rule of your own"))
        raise BadInput(
            f"{quote(name)} is not defined: add `define:`, or a house file that has it under `rules:`"
        )


def tables_of(rule: OwnRule, situation: Document, houses: Iterable[House]) -> Tables[Any]:
    """Its own tables, and those of games that it reads, as they are in force."""
    tables = {name: Table("", "yours", values) for name, values in rule.definition.tables.items()}
    wanted = rule.definition.borrowed.values()
    games = {system: tables_for(system, situation, houses) for system in {each.system for each in wanted}}
    for borrowed in wanted:
        game, name = games[borrowed.system], borrowed.table
        tables[str(borrowed)] = Table("", game.mark(name), game.data[name], source=game.credit(name))
    data: Any = {name: table.values for name, table in tables.items()}
    return Tables(data, data, tables, "your own value")


def starter_text(name: str, houses: Iterable[House]) -> str:
    """A question for a house's rule, or else a whole example."""
    houses = list(houses)
    if (example := match(name, examples())) and not match(name, own_rules(None, houses)):
        return examples()[example].read_text("utf-8")
    rule = find_own(Document({"rule": name}), houses)
    return to_yaml({"rule": rule.name} | {fact.name: fact.default for fact in rule.definition.facts.values()})
