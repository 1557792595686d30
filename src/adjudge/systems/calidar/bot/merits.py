"""What a piece's orders achieve, in the words of a hint."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudge.geometry.hexes import between, distance
from adjudge.kit import Order, spoken
from adjudge.systems.calidar.battle.arms import arms_of, bearing_on
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.bot.scoring import foreseen
from adjudge.systems.calidar.bot.threats import idle_weapons
from adjudge.systems.calidar.rules.sight import survey
from adjudge.systems.calidar.terms import DEGREES

_BY_VERB = {
    "reef": "halves the speed",
    "unreef": "makes the most of the wind",
    "furl": "lies still, for a steadier aim",
    "douse": "sends more hands to the fire",
    "tip": "lets the swivels shoot across the ship",
    "roll": "lets the weapons aim above and below",
    "hasten": "gains speed, at the rowers' cost",
    "land": "lets the wings recover",
}


def merits(turn: Turn, orders: Sequence[Order], after: Fight) -> Iterator[str]:
    board, was, now = turn.board, turn.piece, after.pieces[turn.piece.id]
    if len(orders) == 1 and (said := _BY_VERB.get(orders[0][0])):
        yield said
    foes = sorted(turn.state.enemies(was), key=lambda foe: distance(now.at, foe.at))
    if turn.state.phase != "movement" or was.id in after.queue or not foes:
        return
    foes = [replace(foe, at=foreseen(turn.pilot, foe)) for foe in foes]
    foe = max(foes, key=lambda each: len(_bearing(board, now, each)))
    # One that has yet to move is taken to go straight on.
    name, unless = foe.name, " on its present course" * (foe.id in turn.state.queue)
    if own := _bearing(board, now, foe):
        yield f"brings {_named(now, own)} to bear on {name}{unless}"
    elif distance(now.at, foe.at) < distance(was.at, foe.at):
        yield f"closes on {name}"
    theirs = _bearing(board, foe, now)
    if left := [key for key in _bearing(board, foe, was) if key not in theirs]:
        yield "gets clear of " + _named(foe, left, f"{name}'s")
    elif own and not theirs and foe.weapons:
        yield "gives no shot in return"
    if now.level > max(was.level, foe.level):
        yield f"climbs above {name}"


def _bearing(board: Board, piece: Craft, target: Craft) -> list[str]:
    """The weapons that have a telling shot in clear sky."""
    hexes, bearing = survey(between(piece.at, target.at))
    off_bow = None if bearing is None else (bearing - DEGREES[piece.facing]) % 360
    keys = bearing_on(
        arms_of(board, piece, skip_critical_only=True), "even", off_bow, hexes, target.level - piece.level
    )
    return [key for key in keys if key not in idle_weapons(piece)]


def _named(piece: Craft, keys: list[str], whose: str = "the") -> str:
    if keys[2:]:
        return f"{len(keys)} weapons" if whose == "the" else f"{len(keys)} of {whose} weapons"
    return f"{whose} " + " and ".join((piece.weapons[key].name or spoken(key)).lower() for key in keys)
