"""A scenario taken apart into the places that it has for pieces, and put together again."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any

from adjudge.core.battle.campaign.listing import changed, value_of
from adjudge.core.battle.engine.arrivals import rings_around
from adjudge.core.battle.engine.cast import Typed, entries_by_side, several
from adjudge.core.battle.engine.goals import describe
from adjudge.core.battle.model.scenario import Everyone, Goal, Identity, Member, numbered
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput


@dataclass(frozen=True, kw_only=True)
class Slot:
    """A place that a scenario has for a piece. Goals know it by its `id`.

    One that comes later has no id, and has the rest of its `arrival`.
    """

    id: str | None
    name: str
    identity: Identity
    side: str
    at: tuple[int, int]
    entry: Typed
    figures_from: dict[str, str]
    arrival: Typed | None = None


def slots_of(setup: Setup) -> list[Slot]:
    scenario = setup.game.scenario
    entries = chain(*entries_by_side(setup.data))
    slots = [
        Slot(
            id=listed.id,
            name=listed.name,
            identity=identity,
            side=listed.side,
            at=listed.entrant.at,
            entry=entry,
            figures_from=member.figures_from,
        )
        for listed, member, identity, entry in zip(
            scenario.listed(), scenario.members, setup.identities, entries, strict=False
        )
    ]
    later = [
        (side.name, arrival, typed)
        for side, typed_side in zip(scenario.sides, several(setup.data, "sides"), strict=True)
        for arrival, typed in zip(side.arrivals, several(typed_side, "arrivals"), strict=True)
    ]
    later.sort(key=lambda each: each[1].round)
    return slots + [
        Slot(
            id=None,
            name=identity.listed_as,
            identity=identity,
            side=side,
            at=arrival.piece.at,
            entry=value_of(typed, "piece"),
            figures_from=arrival.figures_from,
            arrival=typed,
        )
        for (side, arrival, typed), identity in zip(later, setup.identities[len(slots) :], strict=True)
    ]


def beside(setup: Setup, leader: Slot, others: Sequence[Slot]) -> Slot:
    """One more slot, at the nearest free place to the leader's."""
    taken = {each.at for each in others}
    for at in chain.from_iterable(rings_around(setup.game, leader.at)):
        if at not in taken:
            return replace(leader, id=None, at=at, entry=changed(leader.entry, {"at": list(at)}))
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
        arrivals_from += [slot.figures_from for slot in later]
        goals = zip(side.wins, several(typed, "wins"), strict=True)
        parts = {
            "pieces": [changed(slot.entry, {"name": slot.name}) for slot in present],
            "arrivals": [changed(slot.arrival or {}, {"piece": slot.entry}) for slot in later] or None,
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
