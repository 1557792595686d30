"""More or fewer of one piece in a scenario: the path `sides.SIDE.pieces.PIECE.count`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.engine.arrivals import rings_around
from adjudge.core.battle.engine.cast import entries_by_side, several
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import Listed
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.paths import index_of, merged, own_key
from adjudge.core.reading.words import match_key, quote

Place = tuple[int, int]


def is_count(path: str) -> bool:
    words = [match_key(word) for word in path.split(".")]
    return len(words) == 5 and words[::2] == ["sides", "pieces", "count"]


def counts_itself(setup: Setup) -> bool:
    """Whether the game's pieces have a `count` of their own, which then keeps its meaning."""
    return any(hasattr(entrant, "count") for side in setup.game.scenario.sides for entrant in side.pieces[:1])


def twins(entries: list[Mapping[str, Any]], index: int) -> list[int]:
    """The entries that differ from one only in where they stand, itself among them."""
    unplaced = [merged(entry, {"at": 0}) for entry in entries]
    return [at for at, entry in enumerate(unplaced) if entry == unplaced[index]]


def placed_pieces(setup: Setup, side: str) -> list[Listed[Any]]:
    """A side's pieces, one for each of its entries: those aboard them have no place of their own."""
    scenario = setup.game.scenario
    carried = scenario.carriers()
    return [each for each in scenario.listed() if each.side == side and each.id not in carried]


def recounted(setup: Setup, counts: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario's data with so many of each piece. The last twins go first, and new ones stand near."""
    sides, entries = several(setup.data, "sides"), entries_by_side(setup.data)
    wanted: list[dict[int, Mapping[str, Any]]] = [dict(enumerate(own)) for own in entries]
    taken = {each.entrant.at for each in setup.game.scenario.listed()}
    for path, count in counts.items():
        if type(count) is not int or not 0 <= count <= limits.PIECES:
            raise BadInput(f"must be a whole number from 0 to {limits.PIECES}, not {quote(count)}", path)
        _, side_name, _, piece_name, _ = path.split(".")
        side = index_of(sides, side_name)
        index = index_of(entries[side], piece_name)
        present = twins(entries[side], index)
        for surplus in present[count:]:
            wanted[side].pop(surplus, None)
        listed = placed_pieces(setup, setup.sides[side])[index]
        free = (place for place in _places_near(setup.game, listed) if place not in taken)
        for _ in range(count - len(present)):
            if (place := next(free, None)) is None:
                raise BadInput(f"finds no room on the map for {count}", path)
            taken.add(place)
            wanted[side][len(entries[side]) + len(taken)] = merged(entries[side][index], {"at": list(place)})
    changed = [merged(side, {"pieces": list(own.values())}) for side, own in zip(sides, wanted, strict=True)]
    return {**setup.data, own_key(setup.data, "sides"): changed}


def _places_near(game: AnyGame, listed: Listed[Any]) -> Iterator[Place]:
    """The nearest first and, among those, the ones that are neither nearer the enemy nor farther."""
    enemies = [each.entrant.at for each in game.scenario.listed() if each.side != listed.side]

    def to_enemy(place: Place) -> float:
        return min((game.distance(place, each) for each in enemies), default=0)

    def oddness(place: Place) -> tuple[float, float]:
        return game.distance(listed.entrant.at, place), abs(to_enemy(place) - to_enemy(listed.entrant.at))

    state, entrant = game.set_up(), copy(listed.entrant)
    for ring in rings_around(game, listed.entrant.at):
        for entrant.at in sorted(ring, key=oddness):
            with suppress(BadInput):  # the game allows no piece there
                game.place_entrant(state, listed._replace(entrant=entrant))
                yield entrant.at
