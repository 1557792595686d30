"""A document as somebody typed it, in the one spelling that its schema describes, for a form to show."""

import re
from collections.abc import Mapping
from typing import Any

from adjudge.core.reading.shapes import followed
from adjudge.core.reading.words import match
from adjudge.core.rules.schemas import Schema, typed_schema
from adjudge.core.rules.tables import Tables


def tidied(root: Schema, document: object, tables: Mapping[str, Any]) -> Any:
    """Respell keys and choices, and write short forms out. What does not fit is left for a reader to refuse.

    `tables` holds the rows that the document may name.
    """

    def tidy(part: Schema, value: Any) -> Any:
        schema = followed(part, root)
        if "x-tables" in schema:
            row = tidy(schema["anyOf"][0], {"type": value} if isinstance(value, str) else value)
            if isinstance(row, dict) and "type" in row:
                names = [name for table in schema["x-tables"] for name in tables.get(table, ())]
                row["type"] = match(row["type"], names) or row["type"]
            return row
        if "anyOf" in schema:
            # Only an option of the value's own kind changes it.
            options = sorted(schema["anyOf"], key=lambda option: option.get("type") == "array")
            return next((each for option in options if (each := tidy(option, value)) != value), value)
        if "enum" in schema or "const" in schema:
            choices = {str(choice): choice for choice in schema.get("enum") or [schema["const"]]}
            return choices.get(match(value, choices) or "", value)
        if "prefixItems" in schema:
            return list(map(int, re.findall(r"-?\d{1,9}", value))) if isinstance(value, str) else value
        if schema.get("type") == "array":
            return [tidy(schema.get("items", {}), each) for each in _items(value)]
        return tidy_keys(schema, value) if isinstance(value, Mapping) else value

    def tidy_keys(schema: Schema, value: Mapping[Any, Any]) -> dict[str, Any]:
        fields, found = schema.get("properties", {}), {}
        others = schema.get("additionalProperties")
        for key, each in value.items():
            name = match(key, fields) or str(tidy(schema.get("propertyNames", {}), key))
            if each is not None:
                found[name] = tidy(fields.get(name) or (others if isinstance(others, dict) else {}), each)
        return found

    return tidy(root, document)


def _items(value: object) -> list[Any]:
    """A list may be typed as one item, or as words with commas between them."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    return list(value) if isinstance(value, list | tuple) else [value]


def tables_for_forms(tables: Tables[Any]) -> dict[str, Any]:
    """`Tables.to_dict`, with each table's values `tidy` as well."""
    tidy = tidied(typed_schema(type(tables.values)), tables.data, tables.data)
    return {name: table | {"tidy": tidy.get(name)} for name, table in tables.to_dict().items()}
