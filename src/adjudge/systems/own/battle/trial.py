"""Trying a game's rules on its pieces before a battle, to find the faults that only numbers show."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from time import process_time

from adjudge.kit import BadInput, Play, SeededDice, copied, limits
from adjudge.systems.own.battle import rounds
from adjudge.systems.own.battle.effects import Effects, Fault
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter
from adjudge.systems.own.rules.facts import Profile, Row
from adjudge.systems.own.rules.rulebook import ActionRule, Clause
from adjudge.systems.own.rules.stats import OPEN

_PIECES, _ROWS, _ROLLS = 12, 2_000, 60
_DISTANCES = (1, 2, 3, 4, 6, 8, 12)
_SECONDS = 2  # A fault that is not found by then refuses the order that meets it.


def try_out(field: Field, state: Fight, pieces: Sequence[Fighter]) -> None:
    """Raise `BadInput` for the first fault, with its field in the definition. `state` is an empty one."""
    rules, deadline = field.rules, process_time() + _SECONDS
    pieces = list({field.profile(piece): piece for piece in pieces}.values())[:_PIECES]
    for piece in pieces:
        rounds.actions_of(field, state, piece)
        if rules.initiative and process_time() < deadline:
            rules.initiative.check(field.row(state, piece))
    for clause in (*rules.actions, *rules.triggers):
        seen: set[object] = set()
        for row in islice(_rows(field, clause, pieces), _ROWS):
            if len(seen) >= _ROLLS or (seen and process_time() > deadline):
                break
            if not clause.when(row):
                continue
            if isinstance(clause, ActionRule) and clause.move:
                field.movement(clause, row)
            if isinstance(clause, ActionRule) and clause.burst:
                clause.burst(row)
            seen.add(prospect := clause.procedure(row))
            if process_time() < deadline and prospect.fault:
                raise prospect.fault
            if isinstance(clause, ActionRule) and process_time() < deadline:
                _check_turn_ends(field, clause, row, deadline)
    for pair in product(pieces, repeat=2) if rules.after["wounded"] else ():
        if process_time() < deadline:
            _trade_a_blow(field, state, *map(copied, pair))


def _check_turn_ends(field: Field, action: ActionRule, row: Row, deadline: float) -> None:
    """An action that gives back what it costs is taken again and again, for as long as that is certain."""
    left = field.layout.place_of.get("me.actions_left")
    if left is None or action.form.per_turn or action.move or all(e.place != left for e in action.effects):
        return
    for _ in range(limits.TURN_ORDERS):
        if process_time() > deadline or row[left] < max(action.form.cost, 1) or not action.when(row):
            return
        changes, values = action.procedure(row).changes, list(row)
        for effect in action.effects:
            new = min(changes[effect.name])
            is_in_doubt = len(changes[effect.name]) > 1 and effect.place != left
            if is_in_doubt or (effect.field == field.rules.gauge.field and new != row[effect.place]):
                return
            values[effect.place] = type(row[effect.place])(new)
        values[left] -= action.form.cost
        row = tuple(values)
    raise BadInput(
        "lets a turn go on for ever, since the action gives back what it costs. Give it `per_turn: 1`",
        *action.when.field[:2],
        "effects",
    )


def _rows(field: Field, clause: Clause, pieces: Sequence[Fighter]) -> Iterator[Row]:
    """Each pair of pieces, fresh and nearly out, at a few distances and in each terrain."""
    layout, reads = field.layout, clause.when.reads | clause.procedure.reads
    if isinstance(clause, ActionRule):
        reads |= {name for each in (clause.move, clause.burst) if each for name in each.reads}
    users = [each for piece in pieces if clause.is_for(piece.unit) for each in _conditions(field, piece)]
    is_paired = any(name.startswith("target.") for name in reads)
    targets = [each for piece in pieces for each in _conditions(field, piece)] if is_paired else users[:1]
    grounds = [
        ground
        for name, ground in layout.grounds.items()
        if "move" not in field.rules.terrain[name].form.blocks
        and (name == OPEN or any(".terrain" in each for each in reads))
    ]
    for distance, ground, me, target in product(
        _DISTANCES if "distance" in reads else [1], grounds, users, targets
    ):
        # Each count may hold the other piece of the pair, so none is taken for 0 here.
        around = (
            *layout.at_rest[: len(layout.at_rest) - len(layout.headcounts)],
            *[1] * len(layout.headcounts),
        )
        yield layout.row(me, target, distance, (ground, ground), around)


def _conditions(field: Field, piece: Fighter) -> Iterator[Profile]:
    """As it begins; nearly out; and with each flag that can change turned over."""
    rules = field.rules
    flags = [stat.field for stat in rules.stats if stat.fact.kind == "flag" and stat.field in rules.changed]
    changes: list[dict[str, int]] = [{}, {rules.gauge.field: 1}]
    for change in changes + [{flag: not getattr(piece, flag)} for flag in flags]:
        twin = copied(piece)
        for name, value in {"actions_left": 1, **change}.items():
            setattr(twin, name, value)
        yield field.profile(twin)


def _trade_a_blow(field: Field, empty: Fight, one: Fighter, other: Fighter) -> None:
    state = copied(empty)
    one.id, one.side, one.at, other.id, other.side, other.at = "one", "one", (0, 0), "other", "other", (1, 0)
    state.pieces = {"one": one, "other": other}
    effects = Effects(field, state, Play(SeededDice(0)))
    effects.shift_gauge(one, -1, "", other)
    try:
        effects.settle()
    except Fault as fault:
        raise fault.error from None
