"""Each piece that has been in a battle, with who it is and how it came."""

from collections.abc import Sequence
from typing import NamedTuple

from adjudge.core.battle.engine.cast import (
    Typed,
    carrier_named,
    entries_in_order,
    identify,
    party_of,
    without_hidden,
)
from adjudge.core.battle.model.scenario import Entrant, Identity
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.patches import set_by
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.paths import merged, own_key
from adjudge.core.reading.words import match


class Entrance(NamedTuple):
    """A piece as it entered, in the entry with this `number`. `typed` is how it was listed or added."""

    number: int
    id: str
    name: str
    hidden: bool
    typed: Typed
    identity: Identity


def as_they_entered(setup: Setup, history: History) -> dict[str, Typed]:
    """Each piece as it was typed, by its id."""
    return {each.id: each.typed for each in entrances(setup, history)}


def entrances(setup: Setup, history: History) -> list[Entrance]:
    """List each piece as it entered, in order. An id comes twice if the referee removed the first piece that
    had it.
    """
    entries, listed = entries_in_order(setup.game, setup.data), setup.game.scenario.listed()
    planned = [(typed, each) for (_, _, typed), each in zip(entries, setup.identities, strict=True)]
    hidden = {key for key, piece in history.first_state["pieces"].items() if piece.get("hidden_from")}
    found = [
        Entrance(0, each.id, each.name, each.id in hidden, *planned[at]) for at, each in enumerate(listed)
    ]
    due, present, identities = planned[len(listed) :], {each.id for each in listed}, list(setup.identities)
    for entry in history.standing:
        if entry.kind == "add":
            side, typed = (
                setup.side(entry.command["side"]),
                without_hidden(setup.game, entry.command["piece"])[0],
            )
            party = [typed] if carrier_named(setup.game, typed) else party_of(typed)
            identities += identify(
                setup.game, [(side, _named(setup, each), each) for each in party], identities
            )
            # It is the next to appear, though perhaps only once its dice have been rolled.
            due[:0] = zip(party, identities[-len(party) :], strict=True)
        pieces = set_by(entry.patch).get("pieces", {})
        if any(change["path"] in ("", "/pieces") for change in entry.patch):
            present &= set(pieces)
        for key, piece in pieces.items():
            if due and key not in present:
                found.append(
                    Entrance(entry.number, key, piece["name"], bool(piece["hidden_from"]), *due.pop(0))
                )
                present.add(key)
    return found


def _named(setup: Setup, typed: Typed) -> Entrant:
    """An entrant with the roster row and the name of a piece that was added."""
    game = setup.game
    rows = {name: row for table in game.roster_tables for name, row in game.tables.data[table].items()}
    row = match(typed.get(own_key(typed, "type")), rows)
    whole = merged(rows[row], typed) if row else typed
    name = whole.get(own_key(whole, "name"))
    return Entrant(type=row, name=None if name is None else str(name).strip(), at=(0, 0))


def entrance_of(found: Sequence[Entrance], key: str, number: int) -> Entrance | None:
    """The piece that had an id, as of an entry."""
    return next((each for each in reversed(found) if each.id == key and each.number <= number), None)
