"""A scenario taken apart into the places that it has for pieces, and put together again."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any

from adjudge.core.battle.campaign.listing import changed, value_of
from adjudge.core.battle.engine.arrivals import rings_around
from adjudge.core.battle.engine.cast import Typed, all_entries, has_place, party_of, several
from adjudge.core.battle.engine.goals import describe
from adjudge.core.battle.model.scenario import Everyone, Goal, Identity, Member, numbered
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput


@dataclass(frozen=True, kw_only=True)
class Slot:
    """A place that a scenario has for a piece. Goals know it by its `id`.

    One that comes later has no id, and has the rest of its `arrival`. One that is aboard has the `number` of
    its `carrier`, whose `entry` leaves it out.
    """

    number: int
    id: str | None
    name: str
    identity: Identity
    side: str
    at: tuple[int, int]
    entry: Typed
    figures_from: dict[str, str]
    arrival: Typed | None = None
    carrier: int | None = None


def slots_of(setup: Setup) -> list[Slot]:
    scenario = setup.game.scenario
    places: list[dict[str, Any]] = [
        {"id": each.id, "name": each.name, "side": each.side, "at": each.entrant.at}
        | {"entry": entry, "figures_from": member.figures_from}
        for each, member, entry in zip(
            scenario.listed(), scenario.members, all_entries(setup.data), strict=True
        )
    ]
    later = [
        (side.name, arrival, typed)
        for side, typed_side in zip(scenario.sides, several(setup.data, "sides"), strict=True)
        for arrival, typed in zip(side.arrivals, several(typed_side, "arrivals"), strict=True)
    ]
    for side, arrival, typed in sorted(later, key=lambda each: each[1].round):
        for entry in party_of(value_of(typed, "piece")):
            origins = arrival.figures_from if has_place(entry) else {"": "yours"}
            places.append(
                {"id": None, "name": setup.identities[len(places)].listed_as, "side": side, "arrival": typed}
                | {"at": arrival.piece.at, "entry": entry, "figures_from": origins}
            )
    slots, last_carrier = [], None
    for number, (place, identity) in enumerate(zip(places, setup.identities, strict=True)):
        slot = Slot(number=number, identity=identity, **place)
        if has_place(slot.entry):
            last_carrier = number
            slots.append(
                replace(slot, entry=changed(slot.entry, {"aboard": None})) if setup.game.carries else slot
            )
        else:
            slots.append(replace(slot, carrier=last_carrier))
    return slots


def berth(carrier: Slot, number: int, station: str | None = None) -> Slot:
    """One more slot, aboard another's piece."""
    entry = {"station": station} if station else {}
    return replace(carrier, number=number, id=None, entry=entry, carrier=carrier.number)


def nested(slots: Sequence[Slot], notes: list[str]) -> list[Slot]:
    """Put each passenger after their carrier. One whose carrier is absent goes aboard another of the side."""
    carriers = {slot.number: slot for slot in slots if slot.carrier is None}
    aboard: dict[int, list[Slot]] = {number: [] for number in carriers}
    for slot in slots:
        if slot.carrier is None:
            continue
        if slot.carrier in carriers:
            aboard[slot.carrier].append(slot)
        elif other := next((each for each in carriers.values() if each.side == slot.side), None):
            entry = changed(slot.entry, {"station": None})
            aboard[other.number].append(
                replace(slot, entry=entry, carrier=other.number, arrival=other.arrival)
            )
            notes.append(f"{slot.name} goes aboard {other.name}.")
        else:
            notes.append(f"{slot.name} has nothing to go aboard, and takes no part.")
    return [each for number, carrier in carriers.items() for each in (carrier, *aboard[number])]


def _entries(slots: Sequence[Slot], *, named: bool) -> Iterator[tuple[Slot, Typed]]:
    """Each slot that has a place, and its entry with those aboard put back in."""
    entries = {
        slot.number: changed(slot.entry, {"name": slot.name}) if named else slot.entry for slot in slots
    }
    for slot in (each for each in slots if each.carrier is None):
        aboard = [entries[each.number] for each in slots if each.carrier == slot.number]
        yield slot, {**entries[slot.number], "aboard": aboard} if aboard else entries[slot.number]


def beside(setup: Setup, leader: Slot, others: Sequence[Slot]) -> Slot:
    """One more slot, at the nearest free place to the leader's."""
    taken = {each.at for each in others}
    for at in chain.from_iterable(rings_around(setup.game, leader.at)):
        if at not in taken:
            entry = changed(leader.entry, {"at": list(at)})
            return replace(leader, number=len(others), id=None, at=at, entry=entry)
    raise BadInput("the map has no room for one more piece")


def relisted(setup: Setup, slots: Sequence[Slot], notes: list[str]) -> dict[str, Any]:
    """What changes in `Setup.save` when these are the pieces. `notes` is told of what else goes."""
    names = {slot.id: slot.name for slot in slots if slot.id}
    sides: list[Typed] = []
    cast: dict[str, Member] = {}
    arrivals_from: list[dict[str, str]] = []
    listed: list[Slot] = []
    for side, typed in zip(setup.game.scenario.sides, several(setup.data, "sides"), strict=True):
        present = [slot for slot in slots if slot.side == side.name and not slot.arrival]
        later = [slot for slot in slots if slot.side == side.name and slot.arrival]
        if not (present or later):
            notes.append(f"{side.name} has nobody left, and takes no part.")
            continue
        for slot in present:
            key, name = numbered(slot.name, cast)
            cast[key] = Member(key, name, slot.figures_from)
        listed += present
        arrivals_from += [slot.figures_from for slot in later if slot.carrier is None]
        goals = zip(side.wins, several(typed, "wins"), strict=True)
        parts = {
            "pieces": [entry for _, entry in _entries(present, named=True)],
            "arrivals": [
                changed(slot.arrival or {}, {"piece": entry}) for slot, entry in _entries(later, named=False)
            ]
            or None,
            "wins": list(_goals(setup, side.name, list(goals), names, notes)) or None,
        }
        sides.append(changed(typed, parts))
    return {
        "scenario": changed(setup.data, {"sides": sides}),
        "cast": list(cast.values()),
        "arrivals_from": arrivals_from,
        "identities": [
            asdict(slot.identity) for slot in (*listed, *(each for each in slots if each.arrival))
        ],
    }


def _goals(
    setup: Setup, side: str, goals: Sequence[tuple[Goal, Typed]], names: dict[str, str], notes: list[str]
) -> Iterator[Typed]:
    """A goal whose piece is absent could never be met, and one whose quarry is would be met at once."""
    for goal, typed in goals:
        quarry = [names[key] for key in goal.defeat if key in names]
        if isinstance(goal.defeat, Everyone):
            yield typed
        elif quarry:
            yield changed(typed, {"defeat": quarry})
        elif not goal.defeat and (not goal.piece or goal.piece in names):
            yield changed(typed, {"piece": names.get(goal.piece or "")})
        else:
            task = describe(goal, setup.game.set_up().pieces, setup.game)
            notes.append(f"{side} no longer has the goal “{task}”.")
