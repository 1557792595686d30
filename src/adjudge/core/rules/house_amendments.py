"""What a house file lists under `amend:`, read and checked against the rules that it amends."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.checking import Known, check, names_in
from adjudge.core.dice.language.mistakes import Mistake, placed
from adjudge.core.dice.language.nodes import DiceTerm
from adjudge.core.dice.language.written import Written, check_uncut
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, under
from adjudge.core.reading.forms import Many, fill, typed_as
from adjudge.core.reading.shapes import followed
from adjudge.core.reading.words import match, match_key, quote, unknown
from adjudge.core.rules.amendments import NO_DICE, Amend, Amendment, Path
from adjudge.core.rules.ruling import Rule
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.system import System, find_rule
from adjudge.core.rules.tables import Tables

Listed: Any = Many[Annotated[Amend, typed_as(check_uncut)]]


class Amendable(NamedTuple):
    """What can be amended in a rule: its totals, and the names that an amendment may use, keyed by
    `match_key`.
    """

    totals: list[str]
    names: dict[str, Known]
    paths: dict[str, Path]


def amended(system: System, tables: Tables[Any], given: object, file: str = "") -> Tables[Any]:
    """The tables with more amendments. Each replaces any of its label. Other games' are only checked."""
    if not isinstance(given, Mapping | None):
        raise BadInput(f"needs rules by name, each with a list of amendments, not {quote(given)}")
    amendments = dict(tables.amendments)
    for name, listed in (given or {}).items():
        with under(str(name)):
            game, rule = find_rule(name if "." in str(name) else f"{system.name}.{name}")
            read = [_read(game, rule, form, at, file) for at, form in enumerate(fill(Listed, listed or ()))]
            labels = {match_key(each.label) for each in read}
            read = [
                each for each in amendments.get(rule.name, ()) if match_key(each.label) not in labels
            ] + read
            if len(read) > limits.STEPS:
                raise BadInput(f"must list at most {limits.STEPS}")
        if game is system and read:
            amendments[rule.name] = tuple(read)
    return replace(tables, amendments=amendments) if amendments else tables


def saved(tables: Tables[Any]) -> dict[str, list[dict[str, str]]]:
    """Write the amendments out as a house file lists them."""
    return {rule: [each.to_dict() for each in listed] for rule, listed in tables.amendments.items()}


def _read(system: System, rule: Rule[Any, Any, Any], form: Amend, at: int, file: str) -> Amendment:
    totals, names, paths = amendable(system, rule)
    if (total := match(form.total, totals)) is None:
        raise BadInput(unknown(form.total, totals, f"total of {rule.name}"), at, "total")
    expressions, reads = [], dict[str, Path]()
    for key, text in (("add", form.add), ("when", form.when)):
        written = Written.read(text, at, key)
        with placed(text, at, key):
            dice = next((each for each in written.node.walk() if isinstance(each, DiceTerm)), None)
            if dice and key == "when":
                raise Mistake(NO_DICE, dice.at)
            check(written.node, names, {match_key(name): name for name in system.tables.data})
        expressions.append(written._replace(field=("amend", rule.name, form.label, key)))
        reads |= {name: paths[name] for name in names_in(written.node) if name in paths}
    add, when = expressions
    return Amendment(form.label, total, add, when, reads, file or "the house rules")


@cache
def amendable(system: System, rule: Rule[Any, Any, Any]) -> Amendable:
    """Find what can be amended in a rule.

    A rule's starter shows what it works out, and its totals if it does not list them.
    """
    starter = rule.answer(Document.parse(system.starter(rule)).without("rule", "house"), system.tables)
    totals = list(dict.fromkeys([*rule.totals, *(step.total for step in starter.steps if step.total)]))
    schema = typed_schema(rule.form)
    found = dict(_facts(schema, schema, ()))
    for name, value in (dict.fromkeys(totals, 0) | starter.facts).items():
        if isinstance(value, int | float | str):
            found.setdefault((name,), () if isinstance(value, str) else None)
    spelt = {path: ".".join(path).replace("-", "_") for path in found}
    names = {match_key(spelt[path]): Known(spelt[path], choices) for path, choices in found.items()}
    return Amendable(totals, names, {match_key(name): path for path, name in spelt.items()})


def _facts(schema: Any, root: Any, path: Path) -> Iterator[tuple[Path, tuple[str, ...] | None]]:
    """Each number, flag and word of a form, a word with its choices. A list of words is a flag for each."""
    if len(path) > limits.NESTING // 4 or not isinstance(schema, Mapping):
        return
    schema = followed(schema, root)
    kind, choices = schema.get("type"), tuple(schema.get("enum", ()))
    for option in schema.get("anyOf", ()):
        if not ("x-tables" in schema and option == {"type": "string"}):
            yield from _facts(option, root, path)
    if kind in ("integer", "number", "boolean", "string"):
        yield path, choices if kind == "string" else None
    elif kind == "array":
        yield from (((*path, word), None) for word in schema.get("items", {}).get("enum", ()))
    elif kind == "object":
        keyed = dict.fromkeys(
            schema.get("propertyNames", {}).get("enum", ()), schema.get("additionalProperties")
        )
        for name, inner in (schema.get("properties", {}) | keyed).items():
            yield from _facts(inner, root, (*path, name))
