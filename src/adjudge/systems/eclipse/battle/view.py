"""What the map shows of an Eclipse battle, and the moves that it offers."""

from collections.abc import Iterator
from math import dist, sqrt

from adjudge.kit import Area, Gauge, Line, Look, Plan, Pointer, Scene, spoken
from adjudge.systems.eclipse.battle import attacks, movement, orders
from adjudge.systems.eclipse.battle.field import Field, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish

RINGS = 4


def prompt(field: Field, state: Skirmish) -> str:
    figure = state.acting
    if figure.incoming:
        shooter = attacks.shooter_of(state, figure)
        who = shooter.name if shooter else "Someone"
        return f"{who} shoots at {figure.name}. Dodge or not? The odds are the shooter's: lower is better."
    actions = f"{figure.name} has {figure.actions} action{'s' * (figure.actions != 1)}."
    if not orders.why_not_aim(field, figure):
        actions += f" A turn of aiming adds {field.numbers.shooting.patient_sniper} to a later shot."
    if figure.perch:
        return f"{actions} To move, first climb down {figure.perch} ft."
    most = movement.allowance(field, figure, field.engaged(state))
    run = f", or run {most} ft with the whole turn" if most > figure.walk else ""
    return f"{actions} Walk up to {figure.walk} ft with one action{run}."


def plans(field: Field, state: Skirmish) -> Iterator[Plan]:
    figure = state.acting
    if figure.incoming:
        return
    most = movement.allowance(field, figure, field.engaged(state))
    for foe, end in movement.charges(field, figure, state.enemies(figure), most):
        yield _plan(field, figure, end, f"to within reach of {foe.name}")
    for end in movement.samples(field, figure, most):
        yield _plan(field, figure, end, movement.compass(figure.at, end))


def _plan(field: Field, figure: Figure, end: Spot, where: str) -> Plan:
    gait = "Run" if field.effort(figure.at, end) > figure.walk else "Walk"
    label = f"{gait} {dist(figure.at, end):.0f} ft {where}{movement.shelter(field, figure.at, end)}"
    return Plan((("move", *end),), end, label, movement.bearing(figure.at, end), (figure.at, end))


def look(field: Field, state: Skirmish, figure: Figure) -> Look:
    height, mark = field.height(figure), state.pieces.get(figure.aiming_at or "")
    badges = [f"↑{height}"] * bool(height) + [f"aim {figure.aimed_rounds}"] * bool(mark)
    doing = [
        figure.gait,
        *["in cover"] * field.covers(figure.at),
        *[f"{height} ft up"] * bool(height),
        *["unaware"] * (not figure.alert),
        *([f"aiming at {mark.name}"] if mark else []),
    ]
    now, melee = ", ".join(doing), figure.melee
    details = [
        now[0].upper() + now[1:],
        *_weapon(figure),
        f"Toughness {figure.toughness}, dodge {figure.dodge:+}, initiative {figure.initiative}",
        f"Melee: speed {melee.speed:+}, power {melee.power:+}, defense {melee.defense:+}",
        f"Spot {figure.spot:+}, Listen {figure.listen:+}, Hide {figure.hide:+}, Sneak {figure.sneak:+}",
        f"Walks {figure.walk} ft an action, runs {figure.run} ft a turn",
    ]
    return Look(
        figure.symbol,
        movement.bearing(figure.came_from, figure.at) if figure.came_from else None,
        () if figure.out else badges,
        [Gauge("Endurance", max(figure.endurance - figure.wounds, 0), figure.endurance)],
        details[1:] if figure.out else details,
    )


def _weapon(figure: Figure) -> Iterator[str]:
    if figure.weapon:
        ready = f"{figure.to_load} more to load" if figure.to_load else "ready"
        name = attacks.weapon_name(figure).capitalize()
        yield f"{name}: {figure.weapon.increment:g} ft increments, {ready}"
    if figure.abilities:
        yield ", ".join(spoken(ability).title() for ability in figure.abilities)


def scene(field: Field, state: Skirmish) -> Scene:
    standing = [figure for figure in state.pieces.values() if not figure.out]
    seconds = max(state.round - 1, 0) * field.numbers.turns.seconds
    pointers = [Pointer("note", f"{seconds} seconds in")]
    if field.scenario.variant == "split":
        pointers.append(Pointer("note", "Split accuracy"))
    blur = field.numbers.noticing.clue / sqrt(2)
    return Scene(
        "ground",
        [
            *_terrain(field),
            *(
                Area("range", f"{side} somewhere here", at=at, radius=blur)
                for side, at in state.clues.items()
            ),
            *(ring for figure in standing for ring in _rings(field, figure)),
        ],
        [line for figure in standing for line in _lines(state, figure)],
        pointers,
    )


def _terrain(field: Field) -> Iterator[Area]:
    hills = sorted(field.scenario.hills, key=lambda hill: hill.height)
    for hill in hills:
        label, strength = f"{hill.name}, {hill.height} ft", hill.height / (hills[-1].height or 1)
        yield Area("height", label, at=hill.at, radius=hill.radius, strength=strength)
    for patch in field.scenario.cover:
        yield Area("cover", patch.name, at=patch.at, radius=patch.radius)


def _rings(field: Field, figure: Figure) -> Iterator[Area]:
    """Where each of the first range increments ends, on the ground beneath the figure."""
    for number in range(1, min(RINGS, field.numbers.increments.most) + 1):
        feet = number * figure.weapon.increment if figure.weapon else 0
        if feet > figure.perch:
            label, radius = f"Increment {number}: {feet:g} ft", sqrt(feet**2 - figure.perch**2)
            yield Area("range", label, at=figure.at, radius=radius, strength=1 / number, piece=figure.id)


def _lines(state: Skirmish, figure: Figure) -> Iterator[Line]:
    if figure.came_from and figure.gait != "still":
        yield Line("trail", (figure.came_from, figure.at))
    if figure.heading and not figure.alert:
        yield Line("course", (figure.at, figure.heading), piece=figure.id)
    if mark := state.pieces.get(figure.aiming_at or ""):
        yield Line("aim", (figure.at, mark.at))
    if shooter := attacks.shooter_of(state, figure):
        yield Line("danger", (shooter.at, figure.at))
