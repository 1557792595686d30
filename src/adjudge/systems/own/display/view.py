"""What the map shows, and the moves that it offers."""

from collections.abc import Iterator
from math import ceil, dist
from typing import Any

from adjudge.kit import Area, Gauge, Look, Plan, Pointer, Region, Scene, match_key, spoken
from adjudge.systems.own.battle.actions import Move, Turn
from adjudge.systems.own.battle.board import GridBoard, OpenGround
from adjudge.systems.own.battle.effects import in_points
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter, Patch
from adjudge.systems.own.rules.rulebook import Rulebook
from adjudge.systems.own.rules.stats import OPEN, Terrain

_LOOKS: dict[str, dict[str, Any]] = {
    "wall": {"kind": "wall"},
    "wood": {"kind": "wood"},
    "hill": {"kind": "height"},
    "goal": {"kind": "goal"},
    "water": {"kind": "cover", "texture": "reeds"},
    **{each: {"kind": "cover", "texture": each} for each in ("bush", "reeds", "boulder", "rubble", "ditch")},
}
_MOST_DISCS = 40  # that stand for a long patch on open ground


def heading(name: str) -> str:
    return spoken(name[0].upper() + name[1:])


def look(rules: Rulebook, piece: Fighter) -> Look:
    """A flag that effects can change is a badge while it differs from the piece's default."""
    gauge = Gauge(heading(rules.gauge.name), getattr(piece, rules.gauge.field), getattr(piece, rules.full))
    flags = [stat for stat in rules.stats if stat.fact.kind == "flag"]
    badges = [
        "not " * stat.fact.default + spoken(stat.name)
        for stat in flags
        if stat.field in rules.changed and getattr(piece, stat.field) != stat.fact.default
    ]
    figures = ", ".join(f"{spoken(name)} {value}" for name, value in stats_of(rules, piece).items())
    traits = ", ".join(spoken(stat.name) for stat in flags if getattr(piece, stat.field))
    actions = "Actions: " + ", ".join(each.words for each in rules.actions if each.is_for(piece.unit))
    details = [each[0].upper() + each[1:] for each in (figures, traits, actions) if each]
    return Look(piece.symbol, None, () if piece.out else badges, [gauge], details)


def stats_of(rules: Rulebook, piece: Fighter) -> dict[str, object]:
    """All but its gauge and its flags."""
    shown = [stat for stat in rules.stats if stat.fact.kind != "flag" and stat is not rules.gauge]
    return {stat.name: getattr(piece, stat.field) for stat in shown}


def prompt(turn: Turn) -> str:
    piece = turn.piece
    return f"{piece.name} has {piece.actions_left} action{'s' * (piece.actions_left != 1)}."


def plans(turn: Turn, moves: list[Move]) -> Iterator[Plan]:
    for move in sorted(moves, key=lambda each: each.rule.form.cost):
        for end in move.ends(turn):
            route, order = move.route(turn, end), (move.name, *end)
            yield Plan((order,), end, move.describe(order, {}), path=route.path if route else ())


def region(turn: Turn, moves: list[Move]) -> Region | None:
    """On open ground, that of the cheapest move, and of two the longer."""
    board, at = turn.field.board, turn.piece.at
    if not (isinstance(board, OpenGround) and (usable := [each for each in moves if each.ends(turn)])):
        return None
    points = {each: turn.field.movement(each.rule, turn.row()) for each in usable}
    move = min(usable, key=lambda each: (each.rule.form.cost, -points[each]))
    return Region(move.name, at, points[move], board.outline(at, points[move]))


def scene(field: Field, state: Fight) -> Scene:
    points = [Pointer("note", f"{side}: {in_points(count)}") for side, count in state.points.items()]
    return Scene("ground", list(_terrain(field)), pointers=points)


def _terrain(field: Field) -> Iterator[Area]:
    board, kinds = field.board, field.rules.terrain
    if isinstance(board, GridBoard):
        left = dict(board.cells)  # each is drawn once, for the last patch that covers it
        patches = [
            (kind, [at for at in cells if left.pop(at, None)]) for kind, cells in reversed(board.patches)
        ]
        for kind, cells in reversed(patches):
            if cells and kind != OPEN:
                yield Area(label=heading(kind), cells=cells, **_picture(kinds[kind]))
        return
    for patch in field.scenario.terrain:
        if patch.type != OPEN:
            yield from _on_open_ground(patch, _picture(kinds[patch.type]))


def _on_open_ground(patch: Patch, picture: dict[str, Any]) -> Iterator[Area]:
    label, radius, (x, y), to = heading(patch.type), max(patch.radius, 0.5), patch.at, patch.to or patch.at
    if picture["kind"] == "wall":
        yield Area("wall", label, at=patch.at, to=to, radius=radius)
        return
    discs = min(ceil(dist(patch.at, to) / radius), _MOST_DISCS)
    for each in range(discs + 1):
        share = each / (discs or 1)
        at = x + (to[0] - x) * share, y + (to[1] - y) * share
        yield Area(label=label * (each == discs // 2), at=at, radius=radius, **picture)


def _picture(terrain: Terrain) -> dict[str, Any]:
    """Its own `look`, or one that its name suggests, or else one that suits what it does."""
    form, name = terrain.form, match_key(terrain.name)
    named = next((each for each in _LOOKS if name.removesuffix("s") == each.removesuffix("s")), None)
    suited = (
        "wall" if "move" in form.blocks else "wood" if form.blocks else "bush" if form.cost > 1 else "rubble"
    )
    return _LOOKS[form.look or named or suited]
