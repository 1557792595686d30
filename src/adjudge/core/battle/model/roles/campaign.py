"""What a `Game`'s pieces take from one battle to the next, and how its story counts damage."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from adjudge.core.battle.model.roles.rules import BattleRules, C, S, T

CARRIED_OFF = "carried off"
"""The fate of one whose carrier has left the battle safely."""


class Campaign(BattleRules[S, C, T]):
    """A game that lists no `lasting_fields` cannot carry pieces over. One that does has a `Veteran`
    entrant.
    """

    lasting_fields: ClassVar[Sequence[str]] = ()
    """The entrant's fields that a piece takes to its next battle, or to the roster: not its place or stance.
    """
    damage_fields: ClassVar[Sequence[str]] = ()
    """Those of the `lasting_fields` that hold damage, which a roster leaves out."""
    safe_fates: ClassVar[Sequence[str]] = ("withdrawn", "escaped", "fled", "off the map", CARRIED_OFF)
    """The ways of being `out` that are no loss: such a piece goes on to the next battle."""
    damage_units: ClassVar[tuple[str, str]] = ("damage", "damage")
    """What `Play.blow` counts, for one and for more: `("wound point", "wound points")`."""
    usual_unit: ClassVar[str] = "damage"
    """The short name of that measure, for where it stands beside blows that name another `unit`."""

    fresh_fields: ClassVar[Sequence[str]] = ()
    """Those that each battle starts afresh, such as spells, and that a row of the roster must still hold."""

    def lasting_values(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        """Return a saved piece's `lasting_fields` as a scenario would give them, with None for "not
        given".
        """
        return {name: saved.get(name) for name in self.lasting_fields}

    def roster_table_for(self, figures: Mapping[str, Any]) -> str:
        """Choose which of the `roster_tables` keeps a piece with these `lasting_values`."""
        return self.roster_tables[0]
