"""A scenario as it is at each point of a sweep or a tuning."""

from collections.abc import Iterable
from typing import Any

from adjudge.core.battle.setup.own_games import with_definition
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.words import match
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import Tables
from adjudge.lab.sweeps.axes import Axes, blamed_on, house_at, point_reader
from adjudge.lab.sweeps.counts import counts_itself, is_count, recounted


class Variants:
    """A scenario at each combination of some varied values.

    `tables` are those in force before any `house.` path is varied.
    """

    def __init__(self, system: System, document: Document, axes: Axes, tables: Tables[Any]) -> None:
        document = with_definition(document, system)
        self._system, self._document, self._tables = system, document, tables
        self._read_at = point_reader(self._read, document, axes, tables)

    def _read(self, scenario: Document, tables: Tables[Any]) -> Setup:
        return Setup.of(self._system, scenario.without("system", "house"), tables)

    def setup(self, values: dict[str, Any]) -> Setup:
        counts = {path: value for path, value in values.items() if is_count(path)}
        try:
            setup = self._read_at({path: value for path, value in values.items() if path not in counts})
            if not counts:
                return setup
            if counts_itself(setup):
                return self._read_at(values)
            return Setup.of(setup.system, recounted(setup, counts), setup.game.tables)
        except BadInput as error:
            self._check_short_paths(values, error)
            raise blamed_on(values, error) from None

    def _check_short_paths(self, paths: Iterable[str], error: BadInput) -> None:
        """`ark.sr` serves at the keyboard, so people try it here."""
        faulted = [str(each.field[0]) for each in error.problems if each.field]
        for path in paths:
            if not match(first := path.partition(".")[0], faulted):
                continue
            scenario = self._read(self._document, self._tables).game.scenario
            for piece in scenario.listed():
                if match(first, [piece.name]) and not hasattr(scenario, first):
                    whole = f"sides.{piece.side}.pieces.{path}"
                    raise BadInput(f"needs the whole path of the piece: {whole}", path) from None

    def scenario(self, values: dict[str, Any]) -> dict[str, Any]:
        """What its file would hold. Varied table values come last in its `house`."""
        own, varied = self._document.get("house"), house_at(values, self._tables)
        layers = (own if isinstance(own, list) else [own] * bool(own)) + [varied] * bool(varied)
        house = {"house": layers if layers[1:] else layers[0]} if layers else {}
        return {"system": self._system.name, **self.setup(values).data, **house}
