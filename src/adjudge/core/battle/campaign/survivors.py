"""Each piece as a battle left it, the lost too, and those that earlier battles left."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Identity, numbered
from adjudge.core.battle.model.state import Effects, Piece
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.patches import Saved, save
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.setup.identities import entrance_of, entrances
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Form, Name, fill
from adjudge.core.reading.paths import texts_in
from adjudge.core.reading.pictures import PictureName
from adjudge.core.reading.words import id_of, match, match_key, name_key
from adjudge.core.rules.tables import Tables

REMOVED = "taken off the map"
Rows = dict[str, dict[str, Any]]


@dataclass(kw_only=True)
class Survivor(Form):
    """A piece as a battle left it.

    With a `fate` it is lost, and its `figures` are those that it would come back with.

    `id` and `hidden_from` are as they were in its last battle. `rows` holds, by table, the house's own rows
    that it names. `aboard` is the name of its carrier.
    """

    id: str
    name: Name
    side: Name
    identity: Identity
    hidden_from: list[str] = field(default_factory=list)
    concealed: bool = False
    fate: Name | None = None
    type: Name | None = None
    token_picture: PictureName | None = None
    figures: dict[str, Any]
    figures_from: dict[str, str] = field(default_factory=dict)
    conditions: list[dict[str, Any]] = field(default_factory=list)
    rows: Rows = field(default_factory=dict)
    aboard: Name | None = None
    station: str | None = None

    def rows_missing_from(self, tables: Tables[Any]) -> Rows:
        missing = {
            table: {name: row for name, row in rows.items() if not match(name, tables.data.get(table, ()))}
            for table, rows in self.rows.items()
        }
        return {table: rows for table, rows in missing.items() if rows}


def check_lasts(setup: Setup) -> None:
    if not setup.game.lasting_fields:
        title = setup.system.title
        raise BadInput(f"{title} does not say what a piece keeps from a battle: its plug-in needs updating")


def survivors_of(battle: RecordedBattle) -> list[Survivor]:
    """This battle's pieces come first, and then those that it had no place for. No two have one name."""
    setup, entered = battle.setup, entrances(battle.setup, battle.history)
    earlier = {_key(each.identity): each for each in (fill(Survivor, saved) for saved in setup.earlier)}
    found: dict[str, Survivor] = {}
    for number, survivor in _pieces(battle):
        if entrance := entrance_of(entered, survivor.id, number):
            earlier.pop(_key(entrance.identity), None)
            is_renamed = survivor.name != entrance.name
            survivor.identity = replace(entrance.identity, own_name=entrance.identity.own_name or is_renamed)
        found[name_key(survivor.name)] = survivor
    for each in earlier.values():
        namesake = found.get(name_key(each.name))
        if not (namesake and namesake.identity.own_name and each.identity.own_name):
            each.name = numbered(each.name, {id_of(name): other for name, other in found.items()})[1]
            found[name_key(each.name)] = each
    return list(found.values())


def _key(identity: Identity) -> tuple[str, str]:
    return "" if identity.own_name else match_key(identity.side), name_key(identity.listed_as)


def _pieces(battle: RecordedBattle) -> Iterator[tuple[int, Survivor]]:
    """Each with its last entry. The removed come first, since a newcomer may have taken the name."""
    for entry, key, engine in removals(battle):
        yield entry.number - 1, ended(battle.setup, engine, key, REMOVED)
    for key in battle.engine.state.pieces:
        yield battle.version, ended(battle.setup, battle.engine, key)


def removals(battle: RecordedBattle) -> Iterator[tuple[Entry, str, Engine]]:
    """Each piece that the referee took off the map, with the battle as it stood just before."""
    for entry in battle.history.standing:
        if entry.kind == "remove" and (key := entry.events[0].piece):
            engine = battle.engine_at(entry.number - 1)
            for each in (key, *(piece.id for piece in engine.state.passengers(engine.state.pieces[key]))):
                yield entry, each, engine


def ended(setup: Setup, engine: Engine, key: str, fate: str | None = None) -> Survivor:
    """One piece as it stands. If it is out, it is brought back on an empty map, where its place is free."""
    game, alone = engine.game, copy(engine.state)
    alone.pieces, alone.queue = {key: alone.pieces[key]}, []
    state = copied(alone)
    piece, before = state.pieces[key], alone.pieces[key]
    is_safe = match(before.out, game.safe_fates)
    if before.out and not is_safe:
        piece.out = None
        game.after_overrule(state, piece, before, Play(SeededDice(0)))
    survivor = _survivor(setup, save(game, state), before, None if is_safe else before.out or fate)
    if game.carries and before.aboard:
        survivor.aboard, survivor.station = engine.state.pieces[before.aboard].name, before.station
    return survivor


def _survivor(setup: Setup, saved: Saved, last: Piece, fate: str | None) -> Survivor:
    key = last.id
    piece = saved["pieces"][key]
    figures, origins = setup.game.lasting_values(piece), piece.get("figures_from", {})
    table, _, row = origins.get("", "").partition(".")
    return Survivor(
        id=key,
        name=last.name,
        side=last.side,
        identity=Identity(side=last.side, listed_as=last.name, own_name=True),
        hidden_from=list(last.hidden_from),
        concealed=key in saved.get("concealed_pieces", ()),
        fate=fate,
        type=row or None,
        token_picture=piece.get("token_picture"),
        figures=figures,
        figures_from=origins,
        conditions=[
            {each.name: held[each.name] for each in fields(Effects) if held[each.name]}
            for held in saved.get("piece_conditions", {}).get(key, ())
            if not (held["rounds"] or held["until"])
        ],
        rows=_own_rows(setup, [figures, row, setup.game.tables.data.get(table, {}).get(row)]),
    )


def _own_rows(setup: Setup, data: object) -> Rows:
    words, shipped = set(map(match_key, texts_in(data))), setup.system.tables.data
    found = {
        table: {
            name: row for name, row in rows.items() if match_key(name) in words and name not in shipped[table]
        }
        for table, rows in setup.game.tables.data.items()
        if isinstance(rows, Mapping)
    }
    return {table: rows for table, rows in found.items() if rows}
