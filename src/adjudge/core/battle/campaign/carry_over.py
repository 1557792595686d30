"""The next battle: its scenario, rewritten so that each piece starts as the last battle left its namesake."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.campaign.casting import Casting
from adjudge.core.battle.campaign.listing import PIECE, EntryMaker, changed, differences, state_of, value_of
from adjudge.core.battle.campaign.repairs import read_repairs, repaired
from adjudge.core.battle.campaign.slots import Slot, nested, relisted
from adjudge.core.battle.campaign.survivors import Survivor, check_lasts, survivors_of
from adjudge.core.battle.engine.goals import describe
from adjudge.core.battle.model.scenario import Identity
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.pictures import named_in
from adjudge.core.reading.words import id_of

_UNFINISHED = "The last battle is unfinished: its pieces carry as they stand."
_NO_FIGURES: dict[str, Any] = {"gauges": [], "badges": [], "damage": [], "differences": []}


class CarryOver:
    """The next battle, made from its scenario and the last battle's survivors.

    `pieces` and `notes` say what will carry. While there is a `problem`, there is no `setup`.
    """

    def __init__(self, given: Setup, last: RecordedBattle, repairs: Mapping[str, Any] | None = None) -> None:
        if last.setup.system.name != given.system.name:
            games = f"{last.setup.system.title}, and this scenario is for {given.system.title}"
            raise BadInput(f"nothing can carry over: the last battle was of {games}")
        check_lasts(given)
        self._pictures = {**last.setup.pictures, **given.pictures}
        self._survivors = survivors_of(last)
        self._repairs = read_repairs(repairs or {}, self._survivors)
        self._casting = casting = Casting(given, self._survivors, self._repairs)
        carried = [each for each in self._survivors if casting.status(each) == "carried"]
        self._given = _with_rows(given, carried)
        self._lister = EntryMaker(self._given)
        self._filled = {casting.places[each.name]: self._fill(each) for each in carried}
        left = {at for name, at in casting.namesakes.items() if not self._repairs[name].fresh}
        slots = [
            self._filled.get(at, slot)
            for at, slot in enumerate(casting.slots)
            if at in self._filled or at not in left
        ]
        self.notes = [] if last.engine.outcome else [_UNFINISHED]
        self.slots = list(self._with_stations(nested(slots, self.notes)))
        if not casting.places:
            self.notes.append("No piece of this scenario has the name of one from the last battle.")
        self.problem = self._nobody_left()
        self._changes = relisted(self._given, self.slots, [] if self.problem else self.notes)

    @cached_property
    def setup(self) -> Setup:
        if self.problem:
            raise BadInput(self.problem)
        earlier = [asdict(self._as_cast(each)) for each in self._survivors if self._is_remembered(each)]
        given = self._given.save()
        before = {key: given[key] for key in self._changes}
        saved = given | self._changes | {"earlier": earlier[: limits.REMEMBERED], "uncarried": before}
        named = named_in(json.dumps([saved[key] for key in ("scenario", "earlier", "uncarried")]))
        pictures = {name: self._pictures[name] for name in named if name in self._pictures}
        return replace(Setup.restore(saved), pictures=pictures)

    @property
    def pieces(self) -> list[dict[str, Any]]:
        return [self._described(each) for each in self._survivors]

    @property
    def sides(self) -> list[str]:
        """Those that take part, or all while there is a problem."""
        return [side for side in self._given.sides if self.problem or any(e.side == side for e in self.slots)]

    @property
    def heirs(self) -> dict[str, str]:
        """For each side of the last battle, the one that it goes on as."""
        return {side: heir for side, heir in self._casting.heirs.items() if heir in self.sides}

    def slot_for(self, key: str, side: str | None) -> Slot | None:
        """Where the piece is that a side's seat knew by this id, in the last battle or an earlier one."""
        for survivor in self._survivors:
            if survivor.id == key and (survivor.side == side or survivor.identity.own_name):
                place = self._casting.places.get(survivor.name)
                return next((slot for slot in self.slots if slot.number == place), None)
        return None

    def id_of(self, slot: Slot) -> str:
        present = [
            each
            for side in self._given.sides
            for each in self.slots
            if each.side == side and not each.arrival
        ]
        return self._changes["cast"][present.index(slot)].id if slot in present else id_of(slot.name)

    def stations_of(self, slot: Slot) -> list[str]:
        return list(self._given.game.crew_stations(self._lister.alone(slot.entry).state.pieces[PIECE]))

    def preview(self, played: Collection[str] = (), played_before: Collection[str] = ()) -> dict[str, Any]:
        """Say what would carry.

        `newcomers` are the scenario's pieces that no survivor has the name of.

        A game master who will play is told only what their sides know, and those that they played before.
        """
        setup = self._given if self.problem else self.setup
        known = setup.game.known(setup.game.set_up(), None).pieces
        secret = self.secret_slots(played)
        return {
            "title": setup.game.scenario.title,
            "sides": [
                {"name": side.name, "goals": [describe(goal, known, setup.game) for goal in side.wins]}
                for side in setup.game.scenario.sides
            ],
            "pieces": list(self._pieces_known_to(played, played_before, secret)),
            "newcomers": [
                {"name": slot.name, "side": slot.side, "goes_aboard": slot.carrier is not None}
                for slot in self._casting.newcomers
                if slot not in secret
            ],
            "notes": [note for note in self.notes if not any(slot.name in note for slot in secret)],
            "problem": self.problem,
        }

    def secret_slots(self, played: Collection[str]) -> list[Slot]:
        """The enemy's pieces that begin hidden from one of these sides, or that come later."""
        pieces = self._given.game.set_up().pieces if played else {}
        own = [slot for slot in self._casting.slots if played and slot.side not in played]
        hidden = {slot.number for slot in own if slot.id and set(pieces[slot.id].hidden_from) & set(played)}
        return [slot for slot in own if slot.arrival or slot.number in hidden or slot.carrier in hidden]

    def _pieces_known_to(
        self, played: Collection[str], played_before: Collection[str], secret: Sequence[Slot]
    ) -> Iterator[dict[str, Any]]:
        casting = self._casting
        concealed = [side.name for side in self._given.game.scenario.sides if side.concealed]
        for survivor in self._survivors:
            told, place = self._described(survivor), casting.places.get(survivor.name)
            if not played or told["side"] in played or casting.heirs.get(survivor.side) in played:
                yield told
            elif any(
                side in played_before or casting.heirs.get(side) in played for side in survivor.hidden_from
            ):
                continue
            elif place is not None and casting.slots[place] in secret:
                # It was seen in the last battle, and reads as if this one had no place for it.
                status = "resting" if told["status"] == "carried" else told["status"]
                yield told | _NO_FIGURES | {"side": survivor.side, "status": status, "listed": False}
            else:
                yield told | _NO_FIGURES if survivor.concealed or told["side"] in concealed else told

    def _is_remembered(self, survivor: Survivor) -> bool:
        """A nameless piece is forgotten once it has no place, or every later raider would be lost."""
        has_place = survivor.name in self._casting.places
        return not self._repairs[survivor.name].fresh and (has_place or survivor.identity.own_name)

    def _fill(self, survivor: Survivor) -> Slot:
        slot = self._casting.slots[self._casting.places[survivor.name]]
        try:
            entry, origins = repaired(self._lister, slot, survivor, self._repairs[survivor.name])
        except BadInput as error:
            raise BadInput(f"{survivor.name} cannot carry over: {error}") from None
        cast = self._as_cast(survivor)
        if cast.identity.own_name:
            entry = changed(entry, {"name": cast.name})
        if survivor.concealed:
            entry = changed(entry, {"concealed": True})
        return replace(slot, name=cast.name, identity=cast.identity, entry=entry, figures_from=origins)

    def _with_stations(self, slots: Sequence[Slot]) -> Iterator[Slot]:
        """A carrier comes with its own weapons, which may lack the station that the scenario gives a hero."""
        entries = {slot.number: slot.entry for slot in slots}
        for slot in slots:
            if slot.carrier is not None and (station := value_of(slot.entry, "station")) is not None:
                carrier = self._lister.alone(entries[slot.carrier]).state.pieces[PIECE]
                if self._given.game.station_called(carrier, str(station)) is None:
                    self.notes.append(f"{slot.name} has no station, since there is no {station} now.")
                    yield replace(slot, entry=changed(slot.entry, {"station": None}))
                    continue
            yield slot

    def _as_cast(self, survivor: Survivor) -> Survivor:
        """A nameless piece goes by its slot's name. One that is given another's place keeps its own."""
        place = self._casting.places.get(survivor.name)
        if place is None:
            return survivor
        slot = self._casting.slots[place]
        if survivor.identity.own_name:
            return replace(survivor, identity=replace(survivor.identity, side=slot.side))
        if place == self._casting.namesakes.get(survivor.name):
            return replace(survivor, name=slot.name, identity=slot.identity)
        return replace(survivor, identity=Identity(side=slot.side, listed_as=survivor.name, own_name=True))

    def _nobody_left(self) -> str | None:
        sides = self._given.sides
        empty = [side for side in sides if all(slot.side != side for slot in self.slots)]
        if len(sides) - len(empty) >= min(len(sides), 2):
            return None
        return (
            f"There is nobody left to fight for {' or '.join(empty)}. Bring a lost piece back,"
            " start it fresh, or give the scenario a piece with another name."
        )

    def _described(self, survivor: Survivor) -> dict[str, Any]:
        game, casting = self._given.game, self._casting
        place, own = casting.places.get(survivor.name), casting.namesakes.get(survivor.name)
        filled = None if place is None else self._filled.get(place)
        listed = self._lister.figures(casting.slots[own].entry) if own is not None and own == place else None
        return {
            "name": survivor.name,
            "side": survivor.side if place is None else casting.slots[place].side,
            "status": casting.status(survivor),
            "fate": survivor.fate,
            "aboard": survivor.aboard,
            "listed": own is not None,
            **(state_of(self._lister, game, filled.entry) if filled else _NO_FIGURES),
            "conditions": [each["label"] for each in survivor.conditions],
            "differences": differences(game, survivor.figures, listed) if listed else [],
        }


def uncarried(setup: Setup) -> Setup:
    """A battle's set-up as its scenario had it, before any piece was carried in."""
    try:
        return replace(Setup.restore({**setup.save(), **setup.uncarried}), pictures=setup.pictures)
    except (LookupError, TypeError):
        raise BadInput("the record is damaged: it does not say what its scenario was") from None


def _with_rows(setup: Setup, survivors: Sequence[Survivor]) -> Setup:
    """A piece brings the house rows that it names, where this battle's tables have none of that name."""
    tables = setup.game.tables
    for survivor in survivors:
        if missing := survivor.rows_missing_from(tables):
            tables = tables.replacing(missing)
    if tables is setup.game.tables:
        return setup
    return Setup.restore(setup.save() | {"tables": tables.data, "yours": sorted(tables.yours)})
