"""House files: the user's own values, laid over a game's tables."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.documents import Document, under
from adjudge.core.reading.paths import own_key
from adjudge.core.reading.sheets import SUFFIXES, Sheet, read_sheets
from adjudge.core.reading.words import match, match_key, quote
from adjudge.core.rules.house_amendments import amended
from adjudge.core.rules.house_sheets import game_of, grids_for, with_grids
from adjudge.core.rules.own.definition import Library, UnknownRule, own_name
from adjudge.core.rules.own.games import game_name
from adjudge.core.rules.system import System, find_system, registered
from adjudge.core.rules.tables import Tables

AMEND, RULES, EFFECTS, GAMES = "amend", "rules", "effects", "games"

House = str | PathLike[str] | Mapping[str, Any] | Document
"""A house file, a spreadsheet, or the values themselves."""


class Layer(NamedTuple):
    """A house's values, and where in which document they stand."""

    values: Mapping[Any, Any]
    document: Document
    under: Field = ()


def tables_for(system: System, document: Document | None = None, houses: Iterable[House] = ()) -> Tables[Any]:
    """The tables in force: as shipped, under the document's `house` key, under each of `houses`."""
    tables = system.tables
    for layer in _layers(document, houses):
        if isinstance(layer, Path):
            tables = _lay_spreadsheet(system, tables, layer)
        else:
            with layer.document.blamed(*layer.under):
                tables = _lay(system, tables, layer.values, layer.document)
    return tables


def own_rules(document: Document | None, houses: Iterable[House] = ()) -> dict[str, Layer]:
    """Each definition under `rules:`, in any game's part of a house or at its top."""
    return _kept(RULES, _definitions, registered(), _layers(document, houses))


def own_games(document: Document | None, houses: Iterable[House] = ()) -> dict[str, Layer]:
    """Each definition under `games:`, at the top of a house."""
    return _kept(GAMES, _games, (), _layers(document, houses))


def own_effects(system: System, document: Document | None, houses: Iterable[House] = ()) -> dict[str, Layer]:
    """Each condition or area under `effects:`, in this game's part of a house or at its top."""
    if own_key(system.tables.data, EFFECTS) in system.tables.data:
        return {}
    return _kept(EFFECTS, _labels, [system.name], _layers(document, houses))


def _kept(
    section: str,
    names: Callable[[object], dict[str, Any]],
    games: Collection[str],
    layers: Iterable[Layer | Path],
) -> dict[str, Layer]:
    """Collect a house's rules or effects by name. Of two with one name, the last stands."""
    found: dict[str, tuple[str, Layer]] = {}
    for layer in layers:
        if isinstance(layer, Path):
            continue
        parts = [((str(key),), part) for key, part in layer.values.items() if match(key, games)]
        for place, part in [*parts, ((), layer.values)]:
            if isinstance(part, Mapping) and (key := own_key(part, section)) in part:
                under = (*layer.under, *place, section)
                with layer.document.blamed(*under):
                    for name, typed in names(part[key]).items():
                        found.pop(loosely := match_key(name), None)
                        found[loosely] = name, Layer(part[key][typed], layer.document, (*under, typed))
    return dict(found.values())


def _labels(listed: object) -> dict[str, Any]:
    return _by_name(listed, str, "conditions and areas by their labels")


def _definitions(listed: object) -> dict[str, Any]:
    return _by_name(listed, own_name, "rules by name, such as own.volley")


def _games(listed: object) -> dict[str, Any]:
    return _by_name(listed, game_name, "games by name, such as own.skirmish", limits.STEPS)


def _by_name(
    listed: object, name_of: Callable[[object], str], wanted: str, most: int = limits.LIST
) -> dict[str, Any]:
    """Each name in a part of a house, with the key that it was typed as."""
    if not isinstance(listed, Mapping | None):
        raise BadInput(f"needs {wanted}, not {quote(listed)}")
    if len(listed or ()) > most:
        raise BadInput(f"must list at most {most}")
    return {name_of(key): key for key in listed or ()}


def _layers(document: Document | None, houses: Iterable[House]) -> Iterator[Layer | Path]:
    """List a house's layers in order. One that is a path is a spreadsheet."""
    if document and (own := document.get("house")) is not None:
        for index, house in enumerate(own if isinstance(own, list) else [own]):
            under: Field = ("house", index) if isinstance(own, list) else ("house",)
            with document.blamed(*under):
                if not isinstance(house, Mapping | str):
                    raise BadInput(f"must be a house file's name or its values, not {quote(house)}")
                layer = (
                    _opened(document.beside(house))
                    if isinstance(house, str)
                    else Layer(house, document, under)
                )
            yield layer
    yield from map(_opened, houses)


def _opened(house: House) -> Layer | Path:
    if isinstance(house, Mapping):
        house = Document.of(house, "house", Path())
    elif not isinstance(house, Document):
        if Path(house).suffix.lower() in SUFFIXES:
            return Path(house)
        house = Document.read(Path(house))
    return Layer(house.data, house)


def _lay(system: System, tables: Tables[Any], changes: Mapping[Any, Any], document: Document) -> Tables[Any]:
    """Lay one layer over the tables.

    Changes are tables by name, or sections of them by game. Other games' sections are only checked.
    """
    for key, value in changes.items():
        if game := match(key, registered()):
            if not isinstance(value, Mapping | None):
                raise BadInput(f"needs tables by name, not {quote(value)}", str(key))
            other = find_system(game)
            try:
                laid = _lay_tables(other, tables if other is system else other.tables, value or {}, document)
            except BadInput as error:
                raise BadInput.of(
                    each if each.file else each._replace(field=(str(key), *each.field))
                    for each in error.problems
                ) from None
            tables = laid if other is system else tables
    bare = {key: value for key, value in changes.items() if not match(key, registered())}
    return _lay_tables(system, tables, bare, document) if bare else tables


def _lay_tables(
    system: System, tables: Tables[Any], changes: Mapping[Any, Any], document: Document
) -> Tables[Any]:
    plain = {}
    for name, value in changes.items():
        known = own_key(tables.data, str(name))
        if known not in tables.data and match_key(known) == AMEND:
            with under(known):
                tables = amended(system, tables, value, document.name)
        elif known not in tables.data and match_key(known) == RULES:
            _check_rules(value)
        elif known not in tables.data and match_key(known) == GAMES:
            with under(GAMES):
                _games(value)  # each is read when a scenario names it
        elif known not in tables.data and match_key(known) == EFFECTS:
            with under(EFFECTS):
                _labels(value)  # a battle checks the rest
        elif isinstance(value, str) and value.lower().endswith(SUFFIXES) and known in tables.data:
            tables = _lay_sheets(tables, read_sheets(document.beside(value)), known)
        else:
            plain[name] = value
    return tables.replacing(plain)


def _check_rules(listed: Any) -> None:
    with under(RULES):
        names = _definitions(listed)
        library = Library({name: listed[typed] for name, typed in names.items()})
        for name, typed in names.items():
            # It may call a rule of another house file. That is checked when it is used.
            with under(typed), suppress(UnknownRule):
                library.read(name, listed[typed])


def _lay_spreadsheet(system: System, tables: Tables[Any], file: Path) -> Tables[Any]:
    """Lay a spreadsheet that is given on its own. Another game's is only checked."""
    sheets = read_sheets(file)
    if (game := game_of(sheets, system)) is system:
        return _lay_sheets(tables, sheets)
    _lay_sheets(game.tables, sheets)
    if not file.name.lower().startswith(game.name):
        warnings.warn(f"{file}: is for {game.title}, and changes nothing in {system.title}", stacklevel=2)
    return tables


def _lay_sheets(tables: Tables[Any], sheets: list[Sheet], table: str | None = None) -> Tables[Any]:
    grids = grids_for(tables, sheets, table)
    for each in (warning for grid in grids for warning in grid.warnings):
        warnings.warn(str(each), stacklevel=2)
    return with_grids(tables, grids)
