"""A battle's pieces: what each is called, and where its figures came from."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import chain, count
from operator import itemgetter
from typing import Any
from zlib import crc32

from adjudge.core import limits
from adjudge.core.battle.engine.conditions import lay_opening_conditions
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import (
    Entrant,
    Identity,
    Listed,
    Member,
    Scenario,
    counted,
    numbered,
    plain_name,
)
from adjudge.core.battle.model.state import State
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import fill
from adjudge.core.reading.paths import leaves, own_key
from adjudge.core.reading.words import id_of, name_key
from adjudge.core.rules.citing import figure_key

Typed = Mapping[str, Any]
"""A piece as its scenario's file has it."""

_LETTERS = "GHJKLMNPQRTVWXYZ"  # late ones, which do not read as a count


def set_up(game: AnyGame) -> State[Any]:
    state: State[Any] = game.set_up()
    trace_figures(game, state)
    for listed in game.scenario.listed():
        if game.lasting_fields:
            lay_opening_conditions(game, state, state.pieces[listed.id], listed.entrant)
        if listed.entrant.token_picture:
            state.pieces[listed.id].token_picture = listed.entrant.token_picture
    sides = [side.name for side in game.scenario.sides if side.concealed]
    state.concealed_pieces = [
        each.id for each in game.scenario.listed() if each.side in sides or each.entrant.concealed
    ]
    return state


def trace_figures(game: AnyGame, state: State[Any]) -> None:
    """Tell each of the scenario's pieces where its figures came from, unless it knows."""
    for member in getattr(game.scenario, "members", ()) if game.roster_tables else ():
        piece = state.pieces.get(member.id)
        if piece and not piece.figures_from:
            piece.figures_from = dict(member.figures_from)


def unrevealing_names(game: AnyGame) -> list[tuple[str, str]]:
    """Each piece's id and name. Twins in sight are numbered among themselves, and hidden ones lettered.

    A number that counted the hidden ones would tell the enemy of them. So would a letter that only a twin
    had, so every hidden piece that goes by its roster row has one.
    """
    listed, later = (
        game.scenario.listed(),
        [one for _, each in game.scenario.arrivals_in_order() for one in each.piece.party()],
    )
    plain = [plain_name(each.entrant) for each in listed]
    slugs = Counter(map(id_of, [*plain, *map(plain_name, later)]))
    spellings = Counter(map(name_key, [*plain, *map(plain_name, later)]))
    hidden = {key for key, piece in game.set_up().pieces.items() if piece.hidden_from}
    names: dict[str, tuple[str, str]] = {}
    taken: dict[str, Member] = {}
    for each, name in sorted(zip(listed, plain, strict=True), key=lambda pair: pair[0].id in hidden):
        if each.id in hidden and (slugs[id_of(name)] > 1 or not each.entrant.name):
            key, lettered = numbered(_lettered(game, each.entrant, taken), taken)
            name = lettered if spellings[name_key(name)] > 1 or not each.entrant.name else name
        else:
            key, name = numbered(name, taken)
        names[each.id], taken[key] = (key, name), Member(key, name, {})
    return [names[each.id] for each in listed]


def newcomers_name(game: AnyGame, state: State[Any], entrant: Entrant, hidden: bool) -> tuple[str, str]:
    """Give a piece that joins in mid-battle its id and name, by the rule of `unrevealing_names`."""
    name = plain_name(entrant)
    planned = (plain_name(each.piece) for _, each in game.scenario.arrivals_in_order()[state.arrivals_come :])
    if hidden and (not entrant.name or id_of(name) in map(id_of, [*state.pieces, *planned])):
        name = _lettered(game, entrant, state.pieces)
    return numbered(name, state.pieces)


def _lettered(game: AnyGame, entrant: Entrant, taken: Container[str]) -> str:
    """Add a letter to a hidden piece's name. It comes from a hash, so it tells nothing of the other
    pieces.
    """
    name, salt = plain_name(entrant), f"{game.scenario.title}:{list(entrant.at)}"

    def candidates() -> Iterator[str]:
        for tries in count():
            noise = [crc32(f"{salt}:{tries}:{place}".encode()) for place in range(1 + tries // 20)]
            yield f"{name[: limits.NAME - 4]} {''.join(_LETTERS[each % len(_LETTERS)] for each in noise)}"

    return next(each for each in candidates() if id_of(each) not in taken)


def entries_in_order(game: AnyGame, data: Mapping[str, Any]) -> list[tuple[str, Entrant, Typed]]:
    """Each piece with its side and as it was typed: those that are listed, then the arrivals as they come."""
    scenario = game.scenario
    listed = zip(scenario.listed(), all_entries(data), strict=True)
    later = [
        (arrival.round, side.name, *each)
        for side, entries in zip(scenario.sides, arrivals_by_side(data), strict=True)
        for arrival, typed in zip(side.arrivals, entries, strict=True)
        for each in zip(arrival.piece.party(), party_of(typed), strict=False)
    ]
    return [
        *((each.side, each.entrant, typed) for each, typed in listed),
        *(each[1:] for each in sorted(later, key=itemgetter(0))),
    ]


def identify(
    game: AnyGame, entries: Sequence[tuple[str, Entrant, Typed]], others: Sequence[Identity] = ()
) -> list[Identity]:
    """Give each piece its identity.

    A name is a piece's own if it was given one, or if it is the only piece of a row of the house's.
    """
    rows = Counter(entrant.type for _, entrant, _ in entries)
    ours = {row for table in game.roster_tables for row in game.tables.shipped[table].values}
    taken: dict[str | None, set[str]] = defaultdict(set)
    for each in others:
        taken[None if each.own_name else each.side].add(id_of(each.listed_as))
    found = []
    for side, entrant, typed in entries:
        name = plain_name(entrant)
        is_alone = rows[entrant.type] == 1 and not any(id_of(name) in names for names in taken.values())
        is_houses = bool(game.roster_tables and entrant.type) and entrant.type not in ours
        own_name = typed.get(own_key(typed, "name")) is not None or (is_houses and is_alone)
        # A name of one's own is the same piece's wherever it is given again.
        key, listed_as = counted(name, () if own_name and others else taken[None if own_name else side])
        taken[None if own_name else side].add(key)
        found.append(Identity(side=side, listed_as=listed_as, own_name=own_name))
    return found


def recast(scenario: Scenario[Any], cast: Sequence[Member]) -> None:
    """Give a newly read scenario its cast, in its goals too."""
    pairs = list(zip(scenario.listed(), cast, strict=True))
    ids = {each.id: member.id for each, member in pairs}
    scenario.members = cast  # type: ignore[misc]  # the slot is its base class's
    for goal in (goal for side in scenario.sides for goal in side.wins):
        goal.piece = goal.piece and ids[goal.piece]
        goal.defeat = type(goal.defeat)(ids[key] for key in goal.defeat)


def entries_by_side(data: Mapping[str, Any]) -> list[list[Typed]]:
    """The pieces of a sound scenario that have places of their own, as they were typed."""
    return [several(side, "pieces") for side in several(data, "sides")]


def all_entries(data: Mapping[str, Any]) -> list[Typed]:
    """Every piece of `Scenario.listed`, as it was typed."""
    return [each for entry in chain(*entries_by_side(data)) for each in party_of(entry)]


def party_of(entry: Typed) -> list[Typed]:
    """A piece as it was typed, and then those aboard it. One that is a bare name is a roster row."""
    given = entry.get(own_key(entry, "aboard"))
    aboard = (
        [each for each in given.split(",") if each.strip()]
        if isinstance(given, str)
        else several(entry, "aboard")
    )
    return [entry, *({"type": each.strip()} if isinstance(each, str) else each for each in aboard)]


def arrivals_by_side(data: Mapping[str, Any]) -> list[list[Typed]]:
    """List the pieces that come later, as they were typed."""
    sides = several(data, "sides")
    return [[each[own_key(each, "piece")] for each in several(side, "arrivals")] for side in sides]


def several(holder: Mapping[str, Any], key: str) -> list[Any]:
    given = holder.get(own_key(holder, key)) or ()
    return [given] if isinstance(given, Mapping) else list(given)


def figures_from(
    game: AnyGame, entrant: Entrant, entry: Typed, shipped: Typed | None = None
) -> dict[str, str]:
    """Say where a piece's figures came from: its roster row, and a mark for each figure that was given.

    A figure is `house` if the `shipped` entry gave it too, and else `yours`.
    """
    if not game.roster_tables:
        return {}
    ours = dict(leaves(shipped or {}))
    rows = [
        f"{table}.{entrant.type}" for table in game.roster_tables if entrant.type in game.tables.data[table]
    ]
    found = {"": rows[-1] if rows else "house"}
    for path, value in leaves(entry):
        key = figure_key(".".join(map(str, path)))
        if key not in ("type", "name", "at", "conditions", "tokenpicture", "concealed") and value is not None:
            found[key] = "house" if ours.get(path) == value else "yours"
    return found


def without_hidden(game: AnyGame, typed: Typed) -> tuple[dict[str, Any], bool]:
    """Split `hidden` off an added piece, in a game whose own pieces have no such key."""
    own = {each.name for each in fields(game.scenario.listed()[0].entrant)}
    piece = dict(typed)
    if "hidden" in own or own_key(piece, "hidden") not in piece:
        return piece, False
    return piece, fill(bool, piece.pop(own_key(piece, "hidden")))


def enlist(game: AnyGame, state: State[Any], listed: Listed[Any], origins: dict[str, str]) -> Any:
    """Turn one entrant into one piece, once the battle is set up."""
    game.place_entrant(state, listed)
    piece = state.pieces[listed.id]
    piece.figures_from, piece.token_picture = origins, listed.entrant.token_picture
    lay_opening_conditions(game, state, piece, listed.entrant)
    return piece


def enlist_party(game: AnyGame, state: State[Any], side: str, entrant: Entrant) -> list[Any]:
    """Place an entrant and those aboard it, with no log: to try it out, or to print its cards."""
    party: list[Any] = []
    for number, each in enumerate(entrant.party()):
        party.append(enlist(game, state, Listed(*numbered(plain_name(each), state.pieces), side, each), {}))
        try:
            if number:
                game.embark(state, party[-1], party[0], getattr(each, "station", None))
        except BadInput as error:
            raise error.under("aboard", number - 1) from None
    return party


def carrier_named(game: AnyGame, typed: Typed) -> str | None:
    """Say whom an added piece is to go aboard. Such a piece has no `at`, and its `aboard` is a name."""
    aboard = typed.get(own_key(typed, "aboard"))
    return str(aboard) if game.carries and isinstance(aboard, str | int) and not has_place(typed) else None


def has_place(typed: Typed) -> bool:
    return typed.get(own_key(typed, "at")) is not None
