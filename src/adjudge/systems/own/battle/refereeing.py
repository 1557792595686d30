"""Placing pieces, and what follows when the referee changes one."""

from typing import Any

from adjudge.kit import BadInput, Listed, Play, match, spoken
from adjudge.systems.own.battle.effects import FALLEN, Effects, put_out
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter, lost_field


def fighter_from(field: Field, kind: type[Fighter], listed: Listed[Any]) -> Fighter:
    rules, entrant = field.rules, listed.entrant
    stats = {
        stat.field: stat.fact.default if (value := getattr(entrant, stat.field)) is None else value
        for stat in rules.stats
    }
    stats[rules.full] = full = stats[rules.gauge.field]
    stats[rules.gauge.field] = max(full - getattr(entrant, lost_field(rules.gauge.name)), 1)
    stats |= {
        "unit": match(entrant.unit or entrant.type, rules.units) or "",
        "symbol": entrant.symbol or "token",
    }
    return kind(id=listed.id, name=listed.name, side=listed.side, at=entrant.at, **stats)


def check_room(field: Field, state: Fight, piece: Fighter) -> None:
    if not field.board.can_stand(piece.at):
        raise BadInput(f"is in the {spoken(field.board.terrain_at(piece.at))}, where nobody can stand", "at")
    if any(each.at == piece.at and not (each.out or each is piece) for each in state.pieces.values()):
        raise BadInput("is taken", "at")


def damage(field: Field, state: Fight, piece: Fighter, amount: int, cause: str, play: Play, by: Any) -> None:
    effects = Effects(field, state, play)
    effects.shift_gauge(piece, -amount, cause, by)
    effects.settle()


def heal(field: Field, state: Fight, piece: Fighter, amount: int, play: Play) -> None:
    if piece.out == FALLEN and amount:
        _bring_back(state, piece, play)
    Effects(field, state, play).shift_gauge(piece, amount, "", None)


def _bring_back(state: Fight, piece: Fighter, play: Play) -> None:
    _make_ready(state, piece)
    piece.out = None
    play.tell("{} is back in the fight.", piece)


def _make_ready(state: Fight, piece: Fighter) -> None:
    """A piece that fell in its own turn starts its next afresh."""
    for other in state.pieces.values():
        if other.at == piece.at and not (other.out or other is piece):
            raise BadInput(f"{other.name} now stands where {piece.name} fell. Move one of them first")
    piece.used, piece.actions_left = [], 0


def after_overrule(field: Field, state: Fight, piece: Fighter, before: Fighter, play: Play) -> None:
    rules, gauge = field.rules, field.rules.gauge.field
    if not piece.out and piece.at != before.at:
        check_room(field, state, piece)
    if lost := {*piece.hidden_from} - {*before.hidden_from}:
        state.vanished[piece.id] = sorted(lost.union(state.vanished.get(piece.id, ())))
    left, full = getattr(piece, gauge), getattr(piece, rules.full)
    if left > full:  # whichever of the two was not set follows the other
        setattr(piece, *((gauge, full) if left == getattr(before, gauge) else (rules.full, left)))
    if before.out and not piece.out:
        _make_ready(state, piece)
        setattr(piece, gauge, max(getattr(piece, gauge), 1))
    elif not (left or piece.out):
        put_out(piece, play)
    elif left and not getattr(before, gauge) and piece.out == FALLEN:
        _bring_back(state, piece, play)
    if piece.unit != before.unit:
        piece.unit = match(piece.unit, rules.units) or piece.unit
    if before.actions_left and not piece.actions_left and state.queue[:1] == [piece.id]:
        piece.used = []
        del state.queue[0]
