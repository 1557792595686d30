"""Sweeping an area with a breath or the like, in the optional chapter on area attacks."""

from collections.abc import Iterator

from adjudge.geometry.hexes import distance
from adjudge.kit import (
    Blast,
    Order,
    Piece,
    Play,
    Refusal,
    Risk,
    Waivable,
    caught_in,
    match,
    spoken,
    strike_area,
)
from adjudge.systems.calidar.battle import gunnery, lookouts
from adjudge.systems.calidar.battle.actions.shooting import Fire, legal_shots, use_weapon
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import defense_of
from adjudge.systems.calidar.battle.hits import fire_from
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import ChapterAction, Turn
from adjudge.systems.calidar.designs import Mount
from adjudge.systems.calidar.numbers import AreaReach
from adjudge.systems.calidar.terms import hexes

_FIRE = Fire()


def spread_of(board: Board, mount: Mount) -> AreaReach | None:
    row = match(mount.type, board.numbers.areas) if mount.type else None
    return board.numbers.areas[row] if row else None


def blast_of(turn: Turn, key: str, target: Craft) -> Blast:
    """Make the area that a weapon sweeps, for a weapon that has one."""
    piece, mount = turn.piece, turn.piece.weapons[key]
    spread = spread_of(turn.board, mount)
    assert spread
    burst = spread.shape == "burst"
    return Blast(
        label=mount.name or spoken(key).capitalize(),
        shape=spread.shape,
        at=target.at if burst else piece.at,
        toward=None if burst else target.at,
        radius=spread.radius,
        level=target.level,
        damage=mount.damage,
        save="own",
        condition=fire_from(turn.board, mount),
        by=piece.id,
    )


def risk_of(turn: Turn, key: str, target: str) -> Risk:
    """The target's defense check, and all in sight that would be caught, friends too."""
    aimed_at = turn.state.pieces[target]
    caught = caught_in(turn.game, turn.state, blast_of(turn, key, aimed_at))
    names = [each.name + " (a friend)" * (each.side == turn.piece.side) for each in caught]
    return Risk(defense_of(turn.board, aimed_at), f"It catches {', '.join(names) or 'nobody'}.")


class Sweep(ChapterAction):
    """Sweep an area with a breath or the like. It needs a shot at its target, but no roll to hit."""

    name, label, parameters = "sweep", "Sweep {weapon} over {target}", {"weapon": str, "target": Piece}
    chapter, phases = "area-attacks", ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        shots = [(key, turn.state.pieces[target]) for _, key, target in legal_shots(turn)]
        return [("sweep", key, target.id) for key, target in shots if self.allows(turn, key, target)]

    def obstacles(self, turn: Turn, key: str, target: Craft) -> Iterator[Refusal]:
        yield from _FIRE.refusals(turn, key, target)
        piece, apart = turn.piece, distance(turn.piece.at, target.at)
        if (spread := spread_of(turn.board, piece.weapons[key])) is None:
            yield Refusal("weapon", "That weapon covers no area.")
        elif spread.shape != "burst" and not 0 < apart <= spread.radius:
            yield Refusal(
                "range", f"Its {spread.shape} runs from the next hex to {hexes(spread.radius)} off."
            )
        elif apart > piece.weapons[key].long:
            yield Waivable("range", "An area cannot be placed past long range.")
        else:
            for refusal in gunnery.shot_at(turn.board, turn.state, key, target, piece.heel).refusals:
                yield Waivable(*refusal)

    def apply(self, turn: Turn, play: Play, key: str, target: Craft) -> None:
        blast = blast_of(turn, key, target)
        lookouts.give_away(turn.board, turn.state, turn.piece, play)
        play.tell("{0} lets loose at {1}: {2}.", turn.piece, target, blast.label)
        use_weapon(turn, key, turn.piece.weapons[key].reload)
        strike_area(turn.game, turn.state, blast, play)

    def station(self, turn: Turn, key: str, target: Craft) -> str | None:
        return _FIRE.station(turn, key, target)
