"""What the map shows of an Eclipse battle, and the moves that it offers."""

from collections.abc import Iterator
from math import sqrt

from adjudge.kit import Area, Gauge, Line, Look, Plan, Pointer, Scene, Shortcut, spoken
from adjudge.systems.eclipse.battle import attacks, movement
from adjudge.systems.eclipse.battle.actions.attacking import Aim
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.battle.turn import Turn

RINGS = 4
LIGHTS = {"day": [], "dim": ["dim light"], "dark": ["darkness"]}


def prompt(turn: Turn) -> str:
    figure = turn.piece
    if figure.reaction:
        shooter, part = attacks.shooter_of(turn.state, figure), figure.reaction.part
        mark = f"the {part} of {figure.name}" if part else figure.name
        return f"{shooter.name if shooter else 'Someone'} shoots at {mark}. Dodge or not?"
    actions = f"{figure.name} has {figure.actions} action{'s' * (figure.actions != 1)}."
    return " ".join([actions, *_readiness(turn), _mobility(turn)])


def _readiness(turn: Turn) -> Iterator[str]:
    figure = turn.piece
    if figure.weapon and figure.to_load:
        remedy = "reload" if figure.weapon.mechanical else "nock"
        takes = f" ({figure.to_load} actions)" if figure.to_load > 1 else ""
        yield f"The {attacks.weapon_name(figure)} is empty: {remedy}{takes}."
    elif Aim().orders(turn):
        yield f"A turn of aiming adds {turn.board.numbers.shooting.patient_sniper}."


def _mobility(turn: Turn) -> str:
    figure = turn.piece
    if figure.perch:
        return f"To move, first get down {figure.perch} ft."
    if turn.feet <= figure.walk:
        return f"Walk up to {figure.walk} ft."
    cost = "takes the turn and ends hiding" if figure.hidden_from else "takes the turn"
    return f"Walk {figure.walk} ft, or run {turn.feet}: a run {cost}."


def shortcuts(turn: Turn) -> Iterator[Shortcut]:
    figure = turn.piece
    if figure.reaction:
        return
    aim = ("aim", figure.aiming_at)
    if figure.aiming_at and not turn.near and aim in Aim().orders(turn):
        mark = turn.state.pieces[figure.aiming_at].name
        gaining = turn.board.numbers.turns.longest_aim - figure.aimed_rounds
        if gaining > 0:
            rounds = f"{gaining} more rounds" if gaining > 1 else "1 more round"
            yield Shortcut(f"Keep aiming at {mark} for {rounds}", (aim,), "piece")
        else:
            yield Shortcut(f"Hold the aim at {mark}", (aim,))
    if not turn.in_sight:
        yield Shortcut("Search with everybody", (("search",),), "side")


def plans(turn: Turn) -> Iterator[Plan]:
    board, figure = turn.board, turn.piece
    if figure.reaction:
        return
    for foe, end in movement.charges(board, figure, turn.foes, turn.feet):
        yield _plan(board, figure, end, f"to within reach of {foe.name}")
    for end in movement.samples(board, figure, turn.feet):
        yield _plan(board, figure, end)


def _plan(board: Board, figure: Figure, end: Spot, where: str = "") -> Plan:
    gait = "Run" if board.effort(figure.at, end) > figure.walk else "Walk"
    label = f"{gait} {movement.Way(board, figure.at, end, where)}"
    return Plan((("move", *end),), end, label, movement.bearing(figure.at, end), (figure.at, end))


def look(board: Board, state: Skirmish, figure: Figure) -> Look:
    height, mark = board.height(figure), state.pieces.get(figure.aiming_at or "")
    badges = [f"↑{height}"] * bool(height) + [f"aim {figure.aimed_rounds}"] * bool(mark)
    doing = [
        figure.gait,
        *["in cover"] * board.covers(figure.at),
        *[f"{height} ft up"] * bool(height),
        *["camouflaged"] * figure.camouflaged,
        *["unaware"] * (not figure.alert),
        *([f"aiming at {mark.name}"] if mark else []),
    ]
    now, melee = ", ".join(doing), figure.melee
    details = [
        now[0].upper() + now[1:],
        *_weapon(figure),
        f"Toughness {figure.toughness}, dodge {figure.dodge:+}, initiative {figure.initiative}",
        *_armor(figure),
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
    if gifts := ["elyrial"] * figure.elyrial + list(figure.abilities):
        yield ", ".join(spoken(gift).title() for gift in gifts)


def _armor(figure: Figure) -> Iterator[str]:
    worn = {part: getattr(figure.armor, part, None) for part in attacks.PARTS}
    if listed := [f"{part} {armor}" for part, armor in worn.items() if armor is not None]:
        yield "Armor: " + ", ".join(listed)


def scene(board: Board, state: Skirmish) -> Scene:
    standing = [figure for figure in state.pieces.values() if not figure.out]
    seconds = max(state.round - 1, 0) * board.numbers.turns.seconds
    pointers = [Pointer("note", f"{seconds} seconds in")]
    if weather := ["rain"] * board.scenario.rain + LIGHTS[board.scenario.light]:
        pointers.append(Pointer("note", ", ".join(weather).capitalize()))
    if board.scenario.variant == "split":
        pointers.append(Pointer("note", "Split accuracy"))
    blur = board.numbers.noticing.clue / sqrt(2)
    return Scene(
        "ground",
        [
            *_terrain(board),
            *(
                Area("range", f"{side} somewhere here", at=at, radius=blur)
                for side, at in state.clues.items()
            ),
            *(ring for figure in standing for ring in _rings(board, figure)),
        ],
        [line for figure in standing for line in _lines(state, figure)],
        pointers,
    )


def _terrain(board: Board) -> Iterator[Area]:
    hills = sorted(board.scenario.hills, key=lambda hill: hill.height)
    for hill in hills:
        label, strength = f"{hill.name}, {hill.height} ft", hill.height / (hills[-1].height or 1)
        yield Area("height", label, at=hill.at, radius=hill.radius, strength=strength)
    for patch in board.scenario.cover:
        yield Area("cover", patch.name, at=patch.at, radius=patch.radius, texture=patch.kind)
    for perch in board.scenario.perches:
        yield Area("height", f"{perch.name}, {perch.height} ft", at=perch.at, radius=perch.radius)
    for wood in board.scenario.woods:
        yield Area("wood", wood.name, at=wood.at, radius=wood.radius)
    named = {"Wall"}  # a wall is plain to see, and one name serves all the pieces of a building
    for wall in board.scenario.walls:
        label = "" if wall.name in named else wall.name
        named.add(wall.name)
        yield Area("wall", label, at=wall.at, to=wall.to, radius=wall.thickness / 2)


def _rings(board: Board, figure: Figure) -> Iterator[Area]:
    """Where each of the first range increments ends, on the ground beneath the figure."""
    for number in range(1, min(RINGS, board.numbers.increments.most) + 1):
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
