"""Weapons that need no roll to hit: a creature's breath or spell, and any sweep of the chapter on areas."""

from adjudge.kit import BadInput, Blast, Play, Risk, caught_in, match, spoken, strike_area, unknown
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import defense_of, save_of
from adjudge.systems.calidar.battle.hits import fire_from
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.numbers import AreaReach
from adjudge.systems.calidar.rules.host import Scale, ranges_of, scale_of
from adjudge.systems.calidar.weapons import Mount

_SCALES: dict[str, Scale] = {"SR": "SR", "hp": "hp", "hit points": "hp"}


def spread_of(board: Board, mount: Mount) -> AreaReach | None:
    """Give the area that a weapon covers, if it has one. A burst of less than a hex stays in its own."""
    numbers = board.numbers
    if mount.burst is not None:
        return AreaReach("burst", mount.burst // numbers.creatures.hex_feet)
    if mount.cone is not None or mount.line is not None:
        return AreaReach("line" if mount.cone is None else "cone", ranges_of(mount, numbers).long)
    row = match(mount.type, numbers.areas) if mount.type and "area-attacks" in board.chapters else None
    return numbers.areas[row] if row else None


def blast_of(turn: Turn, key: str, target: Craft) -> Blast:
    """Make the area of a weapon that is aimed at a target. Straight up or down, it fills that one level."""
    piece, mount = turn.piece, turn.piece.weapons[key]
    spread = spread_of(turn.board, mount)
    if spread is None or (spread.shape != "burst" and target.at == piece.at):
        spread = AreaReach("burst", 0)
    burst = spread.shape == "burst"
    return Blast(
        label=mount.name or spoken(key).capitalize(),
        shape=spread.shape,
        at=target.at if burst else piece.at,
        toward=None if burst else target.at,
        radius=spread.radius,
        level=target.level,
        damage=mount.damage,
        save=mount.save or "own",
        saved=mount.saved or "half",
        condition=fire_from(turn.board, mount),
        by=piece.id,
        unit=scale_of(mount, piece.hp is not None),
    )


def caught_by(turn: Turn, key: str, target: Craft) -> list[Craft]:
    if spread_of(turn.board, turn.piece.weapons[key]) is None:
        return [target]
    return caught_in(turn.game, turn.state, blast_of(turn, key, target))


def let_loose(turn: Turn, play: Play, key: str, target: Craft) -> None:
    blast = blast_of(turn, key, target)
    play.tell("{0} lets loose at {1}: {2}.", turn.piece, target, blast.label)
    strike_area(turn.game, turn.state, blast, play, caught_by(turn, key, target))


def risk_of(turn: Turn, key: str, target: str) -> Risk:
    """The target's save, and all in sight that would be caught, friends too."""
    aimed_at, save = turn.state.pieces[target], turn.piece.weapons[key].save
    caught = caught_by(turn, key, aimed_at)
    names = [each.name + " (a friend)" * (each.side == turn.piece.side) for each in caught]
    ruling = save_of(turn.board, aimed_at, save) if save else defense_of(turn.board, aimed_at)
    return Risk(ruling, f"It catches {', '.join(names) or 'nobody'}.")


def scale_of_area(state: Fight, area: Blast) -> Scale | None:
    """Say what an area's damage is counted in: as given, or as its save or its caster shows.

    With none of those, each piece takes it in its own scale.
    """
    if area.unit:
        if (unit := match(area.unit, _SCALES)) is None:
            raise BadInput(unknown(area.unit, _SCALES, "unit"), "unit")
        return _SCALES[unit]
    if area.has_named_save:
        return "hp"
    caster = state.pieces.get(area.by or "")
    return caster.scale if caster else None
