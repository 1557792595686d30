"""JSON Schemas of the three kinds of file that users write, for completion in editors.

They describe the tidy spelling. The readers take more, such as other letter cases.
"""

from collections.abc import Mapping
from typing import Any

from adjudge.core.reading.forms import adapter
from adjudge.core.rules.amendments import Amend
from adjudge.core.rules.own.form import Define
from adjudge.core.rules.own.games import definition_form, scenario_keys
from adjudge.core.rules.system import System, systems

Schema = dict[str, Any]
_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}  # the one that editors know best
_OWN = {"type": "string", "pattern": r"^own\."}


def situation() -> Schema:
    schema = _one_of(
        "rule", {rule.name: (system, rule.form) for system in systems() for rule in system.rules}
    )
    schema["properties"] = {
        "rule": {"anyOf": [schema["properties"]["rule"], _OWN]},
        "define": _own(Define, schema["definitions"]),
    }
    return schema


def scenario() -> Schema:
    schema = _one_of("system", {each.name: (each, each.game_class.scenario_form) for each in systems()})
    schema["properties"] = {
        "system": {"anyOf": [schema["properties"]["system"], _OWN]},
        "define": _own(definition_form(), schema["definitions"]),
    }
    # The rest of such a scenario's form depends on its game's stats.
    keys = {"propertyNames": {"enum": ["system", "house", *scenario_keys()]}}
    schema["allOf"].append({"if": {"properties": {"system": _OWN}, "required": ["system"]}, "then": keys})
    return schema


def house() -> Schema:
    definitions: Schema = {}
    games = {
        system.name: _define(system, system.table_form, definitions, partial=True) for system in systems()
    }
    rules = {"type": "object", "propertyNames": _OWN, "additionalProperties": _own(Define, definitions)}
    amendments = {"type": "array", "items": typed_schema(Amend)}
    amend = {
        "type": "object",
        "properties": {rule.name: amendments for each in systems() for rule in each.rules},
    }
    own = {"rules": rules, "amend": amend}
    for tables in games.values():
        sheet = {"type": "string", "description": "A spreadsheet: .csv, .xlsx or .ods"}
        tables["properties"] = own | {
            name: {"anyOf": [each, sheet]} for name, each in tables["properties"].items()
        }
    own["games"] = rules | {"additionalProperties": _own(definition_form(), definitions)}
    return _DRAFT | {"type": "object", "properties": games | own, "definitions": definitions}


def typed_schema(form: type) -> Schema:
    """One form, with its keys as they are typed."""
    schema = adapter(form).json_schema()
    for each in (schema, *schema.get("$defs", {}).values()):
        if "properties" in each:
            each["properties"] = {key.rstrip("_"): value for key, value in each["properties"].items()}
            each["required"] = [key.rstrip("_") for key in each.get("required", [])]
    return schema


def _own(form: type, definitions: Schema) -> Schema:
    """What stands under `define:`. The forms within it are added to `definitions`."""
    schema = adapter(form).json_schema(ref_template="#/definitions/own.{model}")
    definitions |= {f"own.{name}": each for name, each in schema.pop("$defs").items()}
    return schema


def _one_of(key: str, forms: Mapping[str, tuple[System, type]]) -> Schema:
    definitions: Schema = {}
    cases = []
    for name, (system, form) in forms.items():
        schema = _define(system, form, definitions)
        schema["properties"] |= {key: {}, "house": {"description": "A house file, a list of them, or values"}}
        cases.append({"if": {"properties": {key: {"const": name}}, "required": [key]}, "then": schema})
    head = {"type": "object", "properties": {key: {"enum": list(forms)}}, "required": [key]}
    return _DRAFT | head | {"allOf": cases, "definitions": definitions}


def _define(system: System, form: type, definitions: Schema, partial: bool = False) -> Schema:
    prefix = f"{system.name}.{form.__name__}."
    schema = adapter(form).json_schema(ref_template=f"#/definitions/{prefix}{{model}}")
    schema = _as_typed(schema, system, partial)
    definitions |= {prefix + name: each for name, each in schema.pop("$defs", {}).items()}
    return schema  # type: ignore[no-any-return]


def _as_typed(schema: Any, system: System, partial: bool) -> Any:
    if isinstance(schema, list):
        return [_as_typed(each, system, partial) for each in schema]
    if not isinstance(schema, dict):
        return schema
    typed = {key: _as_typed(each, system, partial) for key, each in schema.items()}
    if "properties" in typed:
        typed["properties"] = {name.rstrip("_"): each for name, each in typed["properties"].items()}
        # A house file, or a row named by `type`, supplies whatever is left out.
        optional = partial or "type" in typed["properties"]
        typed["required"] = [] if optional else [name.rstrip("_") for name in typed.get("required", [])]
    if "prefixItems" in typed:
        typed["items"] = typed.pop("prefixItems")
    if "x-tables" in typed:
        typed["anyOf"][1]["examples"] = [
            name for table in typed["x-tables"] for name in system.tables.data[table]
        ]
    return typed
