"""A game as Adjudge knows it, and the registry of installed ones."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Form
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.ruling import Rule
from adjudge.core.rules.tables import Tables

if TYPE_CHECKING:
    from adjudge.core.battle.model.game import Game


@dataclass(frozen=True, eq=False)
class System:
    """What a package registers under the entry point `adjudge.systems`.

    `folder` holds `tables/*.toml`, `scenarios/*.yaml` and, for each rule, `starters/<rule>.yaml`.
    `game` is `module:Class`, so that a single ruling does not wait for the battle code to load.
    `importer`, if any, is `module:function`. It takes a `Source`, and yields each piece as `Imported`.
    """

    name: str
    title: str
    source: str
    folder: Path
    table_form: type[Form]
    rules: Sequence[Rule[Any, Any, Any]]
    game: str
    importer: str | None = None

    @cached_property
    def tables(self) -> Tables[Any]:
        """The tables as shipped."""
        return Tables.read(self.folder / "tables", self.table_form, self.source)

    @cached_property
    def game_class(self) -> "type[Game[Any, Any, Any]]":
        try:
            return resolve_name(self.game)  # type: ignore[no-any-return]
        except (Exception, SystemExit) as error:
            raise BadInput(_broken(self.name, error)) from error

    @property
    def scenarios(self) -> dict[str, Path]:
        return {f"{self.name}/{file.stem}": file for file in sorted(self.folder.glob("scenarios/*.yaml"))}

    def starter(self, rule: Rule[Any, Any, Any]) -> str:
        """A commented situation to begin from."""
        return (self.folder / "starters" / f"{rule.name.partition('.')[2]}.yaml").read_text("utf-8")


@cache
def registered() -> dict[str, EntryPoint]:
    return {
        point.name: point for point in sorted(entry_points(group="adjudge.systems"), key=lambda p: p.name)
    }


def find_system(name: object) -> System:
    found = match(name, registered())
    if found is None:
        raise BadInput(unknown(name, registered(), "game"))
    loaded = _load(found)
    if isinstance(loaded, str):
        raise BadInput(loaded)
    return loaded


@cache
def systems() -> tuple[System, ...]:
    """Every installed game that works. Each broken one is left out with a warning."""
    working = []
    for name in registered():
        try:
            system = find_system(name)
            for rule in system.rules:
                system.starter(rule)
            system.game_class  # noqa: B018 - loads it
        except Exception as error:
            warnings.warn(str(error) if isinstance(error, BadInput) else _broken(name, error), stacklevel=2)
        else:
            working.append(system)
    return tuple(working)


def find_rule(name: object) -> tuple[System, Rule[Any, Any, Any]]:
    if game := match(str(name).partition(".")[0], registered()):
        system = find_system(game)
        rules = {rule.name: rule for rule in system.rules}
        if found := match(name, rules):
            return system, rules[found]
    raise BadInput(unknown(name, [rule.name for system in systems() for rule in system.rules], "rule"))


@cache
def _load(name: str) -> System | str:
    try:
        system = registered()[name].load()
        if not isinstance(system, System) or system.name != name:
            raise TypeError(f"its entry point is not a System named {name!r}")
        system.tables  # noqa: B018 - loads them
    except (Exception, SystemExit) as error:
        return _broken(name, error)
    return system


def _broken(name: str, error: BaseException) -> str:
    return f"the plug-in '{name}' ({registered()[name].value}) is broken: {type(error).__name__}: {error}"
