"""Which survivor takes which of the next scenario's slots."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Literal

from adjudge.core.battle.campaign.listing import changed, stance, value_of
from adjudge.core.battle.campaign.repairs import Repair
from adjudge.core.battle.campaign.slots import Slot, berth, beside, slots_of
from adjudge.core.battle.campaign.survivors import Survivor
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match, match_key, name_key, unknown

Status = Literal["carried", "lost", "fresh", "resting"]


class Casting:
    """Which survivor takes which slot of the next scenario.

    `namesakes` and `places` give, by a survivor's name, the index of its own slot and the one it takes.

    `heirs` gives, for each earlier side, the side that it goes on as.
    """

    def __init__(self, setup: Setup, survivors: Sequence[Survivor], repairs: Mapping[str, Repair]) -> None:
        self._setup, self._repairs, self.slots = setup, repairs, slots_of(setup)
        self.heirs = _heirs(survivors, self.slots)
        self.namesakes = _namesakes(survivors, self.slots, self.heirs)
        self.places = dict(self.namesakes)
        self.newcomers = [slot for at, slot in enumerate(self.slots) if at not in self.places.values()]
        known = {each.name: each for each in survivors}
        # Carriers come first, since those aboard may follow them.
        for survivor in sorted(survivors, key=lambda each: each.aboard is not None):
            name, repair = survivor.name, repairs[survivor.name]
            carrier = known.get(survivor.aboard or "")
            if repair.replaces:
                self.places[name] = self._newcomers_place(survivor, repair.replaces)
            elif repair.joins:
                self.places[name] = self._new_place(survivor, setup.side(repair.joins))
            elif name in self.places:
                continue
            elif carrier and self.status(carrier) == "carried" and not repair.fresh:
                self._stay_aboard(survivor, self.slots[self.places[carrier.name]])
            elif repair != Repair():
                raise BadInput("is not in this scenario: say which side it joins", "repairs", name)

    def status(self, survivor: Survivor) -> Status:
        repair = self._repairs[survivor.name]
        if repair.fresh:
            return "fresh"
        if survivor.fate and not repair.brings_it_back:
            return "lost"
        return "carried" if survivor.name in self.places else "resting"

    def _stay_aboard(self, survivor: Survivor, carrier: Slot) -> None:
        """One whom the scenario does not list comes with their carrier, at their station if it is free."""
        if self.status(survivor) == "lost":
            return
        taken = [
            str(value_of(each.entry, "station")) for each in self.slots if each.carrier == carrier.number
        ]
        station = None if match(survivor.station, taken) else survivor.station
        self.places[survivor.name] = len(self.slots)
        self.slots.append(berth(carrier, len(self.slots), station))

    def _newcomers_place(self, survivor: Survivor, newcomer: str) -> int:
        name, taken = survivor.name, {*self.namesakes.values(), *self.places.values()}
        free = {
            slot.name: at for at, slot in enumerate(self.slots) if at not in taken and _fits(survivor, slot)
        }
        if (found := match(newcomer, free)) is None:
            raise BadInput(unknown(newcomer, free, "newcomer"), "repairs", name, "replaces")
        return free[found]

    def _new_place(self, survivor: Survivor, side: str) -> int:
        leader = next(slot for slot in self.slots if slot.side == side)
        if survivor.aboard:
            self.slots.append(berth(leader, len(self.slots)))
            return len(self.slots) - 1
        bare = changed(stance(self._setup, leader.entry), {"conditions": None, "token_picture": None})
        self.slots.append(beside(self._setup, replace(leader, entry=bare), self.slots))
        return len(self.slots) - 1


def _fits(survivor: Survivor, slot: Slot) -> bool:
    """A passenger takes only a passenger's slot."""
    return (survivor.aboard is None) == (slot.carrier is None)


def _heirs(survivors: Sequence[Survivor], slots: Sequence[Slot]) -> dict[str, str]:
    """The side of the same name, or else a new side that most of its named pieces are on."""
    old = dict.fromkeys(side for each in survivors for side in (each.identity.side, each.side))
    heirs = {side: heir for side in old if (heir := match(side, [slot.side for slot in slots]))}
    named = _namesakes(survivors, slots, {})
    for side in old:
        homes = Counter(
            slots[named[each.name]].side for each in survivors if each.side == side and each.name in named
        )
        if side not in heirs and (
            new := [home for home, _ in homes.most_common() if home not in heirs.values()]
        ):
            heirs[side] = new[0]
    return heirs


def _namesakes(
    survivors: Sequence[Survivor], slots: Sequence[Slot], heirs: Mapping[str, str]
) -> dict[str, int]:
    """Each side's pieces are sought on that side first. Only a name of one's own is sought on the others.

    Names are compared as they are spelt, then as they are loosely typed, and then as scenarios listed them.
    """
    places: dict[str, int] = {}
    ways: list[tuple[Callable[[Survivor | Slot], str], bool]] = [
        (lambda each: name_key(each.name), True),
        (lambda each: match_key(each.name), True),
        (lambda each: name_key(each.identity.listed_as), False),
    ]
    for at_home, (key, needs_a_name) in product((True, False), ways):
        taken, free = set(places.values()), defaultdict(list)
        for index, slot in enumerate(slots):
            if index not in taken:
                free[key(slot)].append(index)
        for survivor in (each for each in survivors if each.name not in places):
            for index in (each for each in free[key(survivor)] if _fits(survivor, slots[each])):
                named = survivor.identity.own_name, slots[index].identity.own_name
                is_home = heirs.get(survivor.identity.side) == slots[index].side
                if (is_home and (any(named) or not needs_a_name)) if at_home else all(named):
                    places[survivor.name] = index
                    free[key(survivor)].remove(index)
                    break
    return places
