"""All that one visitor is sent: the view, the log, who is awaited and what they may do."""

from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Any

from adjudge.core.battle.model.roles.carrying import own_station
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.giving_orders import at_work
from adjudge.core.battle.record.history import count_seen
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.referee.overruling import values_of
from adjudge.core.battle.views.lean import LeanOffers
from adjudge.core.battle.views.view import known_to, offers_of
from adjudge.hosting.rights import Rights, passes

Snapshot = dict[str, Any]

_LATEST = 10  # lines that keep their rulings in a lean log


@dataclass
class ViewCache:
    """The parts of one version's views, drawn once for all the seats that share them."""

    version: int
    maps: dict[tuple[str, bool], dict[str, Any]] = field(default_factory=dict)
    offers: dict[str, dict[str, Any]] = field(default_factory=dict)
    lean: dict[tuple[str, ...], LeanOffers] = field(default_factory=dict)

    def view(self, rights: Rights, may_act: bool, lean: bool) -> dict[str, Any]:
        battle, sight = rights.battle, _sight(rights)
        if (sight, lean) not in self.maps:
            self.maps[sight, lean] = battle.view(sight, offers=False, lean=lean)
        view = {**self.maps[sight, lean], "seat": rights.viewpoint, "version": rights.timeline.version}
        if not may_act:
            return view
        return view | (self.lean_offers(rights).for_view() if lean else self._all_offers(rights, sight))

    def lean_offers(self, rights: Rights) -> LeanOffers:
        sight, stations = _sight(rights), rights.stations() or ()
        key, engine = (sight, *stations), rights.battle.engine
        # A refused plan leaves its engine part of the way through, and the battle with a new one.
        if key not in self.lean or self.lean[key].engine is not engine:
            self.lean[key] = LeanOffers(engine, sight, stations)
        return self.lean[key]

    def _all_offers(self, rights: Rights, sight: str) -> dict[str, Any]:
        if sight not in self.offers:
            self.offers[sight] = offers_of(rights.battle.engine, sight)
        offers, stations = self.offers[sight], rights.stations()
        if not stations:
            return offers
        own = [each for each in offers["orders"] if each["station"] in (None, *stations)]
        return offers | {"orders": own, "shortcuts": []}


def _sight(rights: Rights) -> str:
    return REFEREE if _sees_all(rights.battle, rights.viewpoint) else rights.viewpoint


def _sees_all(battle: RecordedBattle, viewpoint: str) -> bool:
    engine, roll = battle.engine, battle.pending
    secrets = engine.state.concealed_pieces or any(note.secret for note in engine.game.scenario.map_notes)
    others_hide = any(piece.hidden_from and piece.side != viewpoint for piece in engine.state.pieces.values())
    if secrets or others_hide:
        return False
    return known_to(engine, viewpoint) is engine.state and (not roll or roll.open_to(viewpoint))


def snapshot(rights: Rights, view_cache: ViewCache, since: int, bot_is_due: bool, lean: bool) -> Snapshot:
    battle, controls, seat, viewpoint = rights.battle, rights.players.controls, rights.seat, rights.viewpoint
    timeline = rights.timeline
    since = battle.history.changed_since(viewpoint, since, timeline) if since <= timeline.version + 1 else 0
    if battle.keeps_waiting(viewpoint):
        since = min(since, timeline.moment)
    may_act, may_redo = not bot_is_due and passes(rights.check_turn), passes(rights.check_redo)
    may_undo = passes(rights.undoable)
    view = view_cache.view(rights, may_act, lean)
    log = battle.history.log(viewpoint, since, timeline)
    for line in (each for each in log if each["kind"]):
        number = timeline.first_entry_of(line["number"])
        line["may_retract"] = passes(
            partial(battle.history.retractable, number, rights.by, seat.player if seat else None)
        )
    outcome = battle.engine.outcome
    return {
        "version": timeline.version,
        "moment": timeline.moment,
        "you": {
            "master": seat is None,
            "name": seat.name if seat else "Game master",
            "side": viewpoint if viewpoint in battle.setup.sides else None,
            "pieces": seat.pieces if seat else [],
            "picks": bool(seat and seat.picks),
            "stations": _station_labels(rights),
            "own_dice": seat.own_dice if seat else bool(controls.own_dice),
            "may_act": may_act,
            "may_roll": bool(view["pending"]) and passes(rights.check_roll),
            "to_roll": rights.is_to_roll(),
            "may_undo": may_undo,
            "may_redo": may_redo,
        },
        "undo": _in_words(rights, rights.undoable()) if may_undo else None,
        "redo": _in_words(rights, battle.history.redoable(rights.by)) if may_redo else None,
        "ending": outcome and list(outcome.in_two_parts(battle.setup.sides)),
        "awaited": _awaited(rights, view),
        "vacant": not seat and _is_vacant(rights, view["acting"]),
        "open_result": None if seat else _open_result(rights),
        "asked": timeline.version_of(battle.history.standing[-1].number) if view["pending"] else None,
        "bots": controls.bots,
        "paused": controls.paused,
        "pace": controls.pace,
        "plays": controls.plays,
        "own_dice": controls.own_dice,
        "view": view,
        "since": since,
        "log": [*map(_abridged, log[:-_LATEST]), *log[-_LATEST:]] if "lean" in view else log,
    }


def next_since(snapshot: Snapshot) -> int:
    """Where to ask for the log from next. During a wait that names nobody, the moment may gain lines."""
    acting = snapshot["view"]["acting"]
    return int(snapshot["moment"] if acting and not acting["side"] else snapshot["version"] + 1)


def _is_vacant(rights: Rights, acting: dict[str, Any] | None) -> bool:
    """While a hidden piece acts, it is whether any side has nobody to play it."""
    if acting and not acting["side"]:
        return any(rights.players.is_vacant(side, None) for side in rights.battle.setup.sides)
    return bool(acting and rights.players.is_vacant(**acting))


def _abridged(line: dict[str, Any]) -> dict[str, Any]:
    ruling = line["ruling"]
    return line | {"ruling": {"result": ruling["result"]}, "abridged": True} if ruling else line


def _station_labels(rights: Rights) -> dict[str, str]:
    engine, seat = rights.battle.engine, rights.seat
    labels: dict[str, str] = {}
    for key in seat.pieces if seat else ():
        piece = engine.state.pieces.get(key)
        if seat and piece and (posts := rights.players.posts(seat, shared := piece.aboard or key)):
            stations = engine.game.all_stations(engine.state, engine.state.pieces[shared])
            labels |= {name: station.label for name, station in stations.items() if name in posts}
            labels |= {own_station(piece): "own attacks"} if own_station(piece) in posts else {}
    return labels


def _open_result(rights: Rights) -> dict[str, Any] | None:
    """What the game master may enter the result of, with those of its values that they may see."""
    battle, engine = rights.battle, rights.battle.engine
    if battle.pending or engine.outcome or not (result := engine.game.open_result(engine.state)):
        return None
    pieces = values_of(engine, known_to(engine, rights.viewpoint), rights.viewpoint)["pieces"]
    values = []
    for path, label in result.values.items():
        key, _, name = path.partition(".")
        if name in pieces.get(key, ()):
            values.append({"path": path, "label": label, "value": pieces[key][name]})
    return {"title": result.title, "choices": result.choices, "values": values}


def _in_words(rights: Rights, entries: list[Entry]) -> dict[str, Any]:
    """How many orders these are, and the first of them, as this visitor knows them."""
    first, count = entries[0], max(count_seen(entries, rights.viewpoint), 1)
    own = [first, *takewhile(lambda entry: entry.kind == "roll", entries[1:])]
    told = [event for entry in own for event in rights.battle.history.told(entry, rights.viewpoint)]
    piece = rights.battle.engine.state.pieces.get(first.piece or "")
    if first.kind == "roll":
        text = "The opening rolls."
    elif told and (first.kind != "order" or first.piece in (told[0].piece, told[0].target)):
        text = told[0].text
    elif piece and rights.viewpoint in (REFEREE, first.side):
        text = f"{piece.name}: {'; '.join(first.orders)}."
    else:
        text = f"An order of {first.side}." if first.side else "A change by the referee."
    return {"count": count, "text": text}


def _awaited(rights: Rights, view: dict[str, Any]) -> list[str]:
    """The players whom the battle waits for, by name, unless their piece is hidden from this visitor."""
    battle, players, acting = rights.battle, rights.players, view["acting"]
    if not (acting and acting["piece"]):
        return []
    if battle.pending:
        seats = [seat for seat in players.rollers(battle.pending) if seat.own_dice]
    elif players.is_shared(acting["side"], acting["piece"]):
        stations = at_work(battle.engine, battle.last.done)
        seats = [seat for each in stations for seat in players.holders(acting["side"], acting["piece"], each)]
    else:
        seats = players.holders(acting["side"], acting["piece"], None)
    return list(dict.fromkeys(seat.player for seat in seats if seat.player))
