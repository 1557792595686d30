"""What a table expects of a spreadsheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from adjudge.core.reading.words import match, match_key


@dataclass(frozen=True)
class Shape:
    """What a table expects of a spreadsheet.

    `columns` are those that its rows hold, and a plain list has none.

    `allowed` are all the headings that its form takes, or None if any name will do.
    """

    name: str
    rows: list[str]
    columns: list[str]
    is_list: bool
    allowed: list[str] | None

    @classmethod
    def of(cls, name: str, table: Mapping[str, Any], schema: Mapping[str, Any]) -> "Shape":
        """Work out a table's shape from the JSON Schema of all the game's tables."""
        rows = [row for row in table.values() if isinstance(row, Mapping)]
        columns = list({key: 0 for row in rows for key in row})
        if not rows:
            return cls(name, list(table), [], True, list(table))
        allowed = _columns_in(schema["properties"].get(name, {}), schema)
        return cls(name, list(table), columns, False, allowed)

    @property
    def headings(self) -> list[str]:
        """The words by which a sheet is known to be for this table."""
        return self.columns or self.rows

    @property
    def numbered(self) -> bool:
        return bool(self.rows and re.fullmatch(r"-?\d+", self.rows[0]))

    def takes(self, heading: str) -> bool:
        new_row = self.is_list and self.numbered and re.fullmatch(r"\W?\d+", heading)
        return self.allowed is None or bool(new_row or match(heading, self.allowed))

    def misspelt(self, heading: str, others: Iterable[str]) -> bool:
        """Whether a heading looks meant for one of ours that the sheet otherwise lacks."""
        typed, present = match_key(heading[:80]), set(map(match_key, others))
        words = {match_key(word) for word in re.findall(r"[^\W_]+", heading)}
        return any(
            SequenceMatcher(None, typed, ours).ratio() >= 0.75
            or ours in words
            or (len(typed) >= 3 and ours.startswith(typed.rstrip(".")))
            for ours in set(map(match_key, self.allowed or ())) - present
        )


def followed(part: Mapping[str, Any], schema: Mapping[str, Any]) -> Any:
    """A part of a JSON Schema, or the definition that it refers to."""
    return schema["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part


def _columns_in(table: Mapping[str, Any], schema: Mapping[str, Any]) -> list[str] | None:
    table = followed(table, schema)
    columns: list[str] = []
    for row in table.get("properties", {}).values() or [table.get("additionalProperties") or {}]:
        row = followed(row, schema)
        keys = row.get("properties") or followed(row.get("propertyNames", {}), schema).get("enum")
        if not keys:
            return None
        columns += map(str, keys)
    return list(dict.fromkeys(columns))
