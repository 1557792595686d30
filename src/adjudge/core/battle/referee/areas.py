"""The referee places an area: first to see what it would do, and then in earnest."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil
from typing import Any

from adjudge.core.battle.engine import areas
from adjudge.core.battle.engine.areas import SAVED, Blast
from adjudge.core.battle.engine.conditions import checked_condition
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import find_piece
from adjudge.core.battle.model.concealing import concealed_from, veiled_ruling
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.setup.effects import with_kept
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import known_to
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import fill
from adjudge.core.rules.house import EFFECTS
from adjudge.core.rules.lines import percent


def read_blast(engine: Engine, given: object) -> Blast:
    """An area that this battle can take, with ids for the pieces that it names."""
    game, blast = engine.game, fill(Blast, given)
    if not game.scenario.holds(blast.at):
        raise BadInput(f"{list(blast.at)} is off the map", "at")
    if blast.damage:
        game.check_takes_damage()
    for piece in list(engine.state.pieces.values())[:1]:
        # So that a save which cannot be rolled is refused alike, whoever is caught.
        areas.save_of(game, engine.state, piece, blast)
        game.area_damage_rate(engine.state, piece, blast)
    caster = blast.by and find_piece(engine.state, blast.by).id
    return replace(
        blast, by=caster, condition=blast.condition and checked_condition(game, engine.state, blast.condition)
    )


def place_blast(engine: Engine, given: object, play: RecordedPlay) -> None:
    blast = read_blast(engine, given)
    caster = engine.state.pieces.get(blast.by or "")
    if blast.toward:
        where = f"in a {blast.shape} from {list(blast.at)} toward {list(blast.toward)}"
    else:
        where = f"at {list(blast.at)}"
    if caster and not caster.hidden_from:
        play.tell("{} lets loose {} {}.", caster, blast.label, where)
    else:
        play.tell("{} strikes {}.", blast.label, where)
    play.events[-1].area = outline(engine, blast)
    areas.strike_area(engine.game, engine.state, blast, play)


def outline(engine: Engine, blast: Blast) -> dict[str, Any]:
    """An area as the map draws it."""
    toward = blast.toward and list(blast.toward)
    return {"shape": blast.shape, "at": list(blast.at), "toward": toward, "radius": blast.radius}


def preview(setup: Setup, engine: Engine, seat: str, given: object) -> dict[str, Any]:
    """The cells that an area would cover, and the odds of each piece in it that the seat knows of."""
    known, given = known_to(engine, seat), with_kept(given, setup.own.get(EFFECTS, {}), area=True)
    game, blast, veiled = (
        engine.game,
        read_blast(Engine(engine.game, known), given),
        concealed_from(known, seat),
    )
    reach = 0 if game.grid == "none" else ceil(blast.radius) + 1
    spans = (
        range(max(at - reach, 0), min(at + reach, most))
        for at, most in zip(blast.at, game.scenario.size, strict=True)
    )
    return {
        **outline(engine, blast),
        "cells": [[x, y] for x, y in product(*spans) if areas.covers(game, blast, (x, y))],
        "caught": [
            _odds(engine, known, piece, blast, piece.id in veiled)
            for piece in areas.caught_in(game, known, blast)
        ],
    }


def _odds(engine: Engine, known: State[Any], piece: Piece, blast: Blast, veiled: bool) -> dict[str, Any]:
    ruling = areas.save_of(engine.game, known, piece, blast)
    if ruling and veiled:
        return {
            "piece": piece.id,
            "ruling": veiled_ruling(ruling.to_brief_dict()),
            "saves": None,
            "percent": None,
            "damage": None,
        }
    saves = sum((ruling.odds.get(outcome, 0) for outcome in SAVED), Fraction()) if ruling else Fraction()
    mean = sum(
        chance * (saves * blast.share(max(total, 0), True) + (1 - saves) * max(total, 0))
        for total, chance in (blast.damage.odds() if blast.damage else {}).items()
    )
    return {
        "piece": piece.id,
        "ruling": ruling and ruling.to_brief_dict(),
        "saves": str(saves),
        "percent": percent(saves),
        "damage": float(mean) * engine.game.area_damage_rate(known, piece, blast),
    }
