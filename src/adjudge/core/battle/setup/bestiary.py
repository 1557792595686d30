"""A game master's own pieces, which are theirs alone: a player could look a concealed monster up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from adjudge.core.reading.paths import own_key, texts_in
from adjudge.core.reading.words import match, match_key
from adjudge.core.rules.house import EFFECTS
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import Tables


def public_part(system: System, house: Mapping[str, Any]) -> dict[str, Any]:
    """A house's values without its rosters, its effects, and its own weapons that those rosters name."""
    shipped, rosters = system.tables.data, system.game_class.roster_tables
    named = set(map(match_key, texts_in(list(_own_figures(system, house)))))
    public = {}
    for table, rows in house.items():
        ours = shipped.get(own_key(shipped, table))
        if match(table, rosters) or (ours is None and match_key(table) == EFFECTS):
            continue
        if isinstance(rows, Mapping) and isinstance(ours, Mapping):
            rows = {
                name: row
                for name, row in rows.items()
                if match(name, ours) or match_key(str(name)) not in named
            }
        public[table] = rows
    return public


def public_tables(system: System, tables: Tables[Any]) -> Tables[Any]:
    """The same for a battle's tables, as far as a situation can name their rows."""
    return replace(tables, data={**system.tables.data, **public_part(system, tables.data)})


def _own_figures(system: System, house: Mapping[str, Any]) -> Iterator[Any]:
    for table in system.game_class.roster_tables:
        rows = house.get(own_key(house, table))
        yield from rows.values() if isinstance(rows, Mapping) else ()
