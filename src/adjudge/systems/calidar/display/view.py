"""What is drawn: each piece, the weather, and each weapon's arc and range bands."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache

from adjudge.geometry.hexes import Vector, bearing, length, moved, within
from adjudge.kit import Area, Gauge, Line, Look, Order, Pointer, Scene, Symbol, spoken
from adjudge.systems.calidar.battle.aboard import deck
from adjudge.systems.calidar.battle.aboard.heroes import free_stations
from adjudge.systems.calidar.battle.actions import VERBS
from adjudge.systems.calidar.battle.actions.dousing import free_hands
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.damage import is_crippled, life_of
from adjudge.systems.calidar.battle.gunnery import sway_of
from adjudge.systems.calidar.battle.helm import handling_of, helm_of, mv_left, mv_of
from adjudge.systems.calidar.battle.pilot import WINDED
from adjudge.systems.calidar.battle.routines import why_unready
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.display.figures import creature_lines, hero_lines, powers, reach, skill, title
from adjudge.systems.calidar.rules.host import ranges_of
from adjudge.systems.calidar.rules.sight import covers, field_of_fire
from adjudge.systems.calidar.terms import DEGREES, Arc, Drive, Facing, compass, hexes
from adjudge.systems.calidar.weapons import MOST_RANGE

_SYMBOLS: dict[Drive, Symbol] = {
    "sails": "sailing-ship", "oars": "galley", "magic": "airship", "wings": "beast", "wind-rider": "spirit",
    "carried": "soldier",
}  # fmt: skip
_SOLID: dict[str, float] = {"short": 1, "medium": 0.6, "long": 0.3, "partial": 0.45, "dense": 1, "storm": 1}


def look(board: Board, state: Fight, piece: Craft) -> Look:
    figures = hero_lines(board, state, piece) if piece.kind == "hero" else _details(board, state, piece)
    details = [*figures, *creature_lines(board, piece), *_weapons(board, state, piece)]
    return replace(brief_look(board, piece), details=details)


def brief_look(board: Board, piece: Craft) -> Look:
    symbol = "spirit" if (piece.kind, piece.drive) == ("monster", "magic") else _SYMBOLS[piece.drive]
    states = {
        "crippled": is_crippled(piece, board.numbers),
        "reefed": piece.reefed,
        "furled": piece.furled,
        "winded": piece.winded,
        "powering": piece.powering,
        "racing": piece.rowers == "racing",
        "spent": piece.rowers == "spent",
        "torn": bool(piece.hits and piece.hits.rigging),
        piece.heel: piece.heel in ("tipped", "rolled"),
    }
    badges = [] if piece.out else [f"L{piece.level}", *(word for word, holds in states.items() if holds)]
    left = life_of(piece)
    gauges = [Gauge(piece.scale.upper(), left, max(left, piece.full_hp or piece.full_sr))]
    if piece.kind == "hero":
        return Look(piece.symbol or symbol, gauges=gauges)
    return Look(piece.symbol or symbol, DEGREES[piece.facing], badges, gauges)


def _details(board: Board, state: Fight, piece: Craft) -> Iterator[str]:
    size = f"skyship of {piece.length} ft" if piece.kind == "skyship" else "monster"
    yield f"Class {piece.class_} {size}, {f'AR {piece.ar}' if piece.ac is None else f'AC {piece.ac}'}"
    mv = mv_of(board, state, piece)
    yield f"Level {piece.level}, MV {mv} ({piece.drive}), last moved {hexes(piece.speed)}"
    if piece.kind == "skyship":
        yield f"{piece.crew.capitalize()} crew, {piece.commander} commander, marines {piece.marines}"
        if piece.hits and (hit := [f"{part} {hits}" for part, hits in asdict(piece.hits).items() if hits]):
            yield f"Hits: {', '.join(hit)}"
        if piece.pilot:
            yield f"{piece.pilot.capitalize()} pilot"
        if (sway := sway_of(piece, piece.heel)) != "none":
            yield f"Swaying: modifier {board.numbers.turning[sway]:+}"


def _weapons(board: Board, state: Fight, piece: Craft) -> Iterator[str]:
    for key, mount in piece.weapons.items():
        figures = [f"{mount.damage} at {reach(board, mount)}", *powers(piece, key)]
        if mount.arc not in key and not (mount.in_feet and mount.arc == "bow"):
            figures.append(f"{mount.arc} arc")
        if mount.crew:
            figures.append(f"{mount.crew} gunner")
        if gunner := state.hero_at(piece, key):
            figures.append(f"worked by {gunner.name}")
        elif rolled := skill(board, piece, mount):
            figures.append(" ".join(rolled).replace("Attack", "attack"))
        if why := why_unready(piece, key):
            figures.append(why)
        yield f"{title(key, mount)}: {', '.join(figures)}"


def weapon_label(state: Fight, order: Order) -> str:
    """An order that names a weapon, which is called as its owner spelt it."""
    verb = VERBS[order[0]]
    words = dict(zip(verb.parameters, order[1:], strict=True))
    owner = state.pieces[words["hero"]] if "hero" in words else state.acting
    mount, words["hero"] = owner.weapons.get(words["weapon"]), owner.name
    words["weapon"] = (mount and mount.name) or spoken(words["weapon"])
    if "target" in words:
        target = state.pieces[words["target"]]
        words["target"] = deck.named(target, 0).format(target.name) if state.deck else target.name
    return verb.label.format(**words)


def scene(board: Board, state: Fight, armed: Sequence[Craft]) -> Scene:
    """Draw the weather, and the arcs of the pieces in `armed`."""
    skies = board.skies
    areas = [
        Area(
            "storm" if cloud.kind == "storm" else "cloud",
            f"{cloud.kind.capitalize()} cloud",
            board.cells(cloud),
            strength=_SOLID[cloud.kind],
        )
        for cloud in skies.clouds
    ]
    areas += [area for piece in armed if not piece.out for area in _arcs(board, piece)]
    lines = [Line("trail", list(piece.move.trail)) for piece in state.standing() if piece.move.trail]
    name = next((name for name, force in board.numbers.winds.items() if force == state.wind), "")
    label = f"Wind {state.wind}{name and f' ({spoken(name)})'} from {compass(state.wind_from)}"
    pointers = [
        Pointer("wind", label, (DEGREES[state.wind_from] + 180) % 360)
        if state.wind
        else Pointer("wind", "Calm")
    ]
    if state.night:
        pointers.append(Pointer("note", "Night"))
    elif state.sun:
        pointers.append(Pointer("sun", f"Sun at {compass(state.sun)}", DEGREES[state.sun]))
    return Scene("space" if skies.vault else "night" if state.night else "sky", areas, lines, pointers)


def _arcs(board: Board, piece: Craft) -> Iterator[Area]:
    """Each hex is drawn once, for the weapon that does most harm there, so that arcs do not blur together."""
    undrawn = {toward: set(rings) for toward, rings in _compass_rose().items()}
    for key, mount in sorted(piece.weapons.items(), key=lambda item: -item[1].damage.mean()):
        nearest = 1 if board.skies.vault else max(mount.minimum, 1)
        bearings = _bearings(("front", 180) if piece.aboard else field_of_fire(mount), piece.facing)
        for band, farthest in ranges_of(mount, board.numbers)._asdict().items():
            ways: list[Vector] = []
            for toward in bearings:
                distances = undrawn[toward].intersection(range(nearest, farthest + 1))
                undrawn[toward] -= distances
                ways += [way for far in distances for way in _compass_rose()[toward][far]]
            nearest = max(nearest, farthest + 1)
            if cells := [at for way in sorted(ways) if board.skies.holds(at := moved(piece.at, way))]:
                label = f"{title(key, mount)}: {band}"
                yield Area("range", label, cells, strength=_SOLID[band], piece=piece.id)


@cache
def _compass_rose() -> dict[int, dict[int, list[Vector]]]:
    """Every hex that a weapon could reach, by bearing and distance. An arc takes all or none of each list."""
    rose: dict[int, dict[int, list[Vector]]] = {}
    for way in within(MOST_RANGE):
        if (toward := bearing(way)) is not None:
            rose.setdefault(toward, {}).setdefault(length(way), []).append(way)
    return rose


@cache
def _bearings(field: tuple[Arc, int], facing: Facing) -> list[int]:
    return [toward for toward in _compass_rose() if covers(field, facing, toward)]


def prompt(board: Board, state: Fight) -> str:
    piece = state.acting
    if state.phase == "sails":
        if piece.furled:
            return "Set sail, or end the turn to lie still."
        return "Set full sail, or end the turn to stay reefed." if piece.reefed else _REEF
    if state.phase == "shooting":
        if free_hands(board, state):
            return "On fire: send a weapon's hands to put it out, or fight on and let it burn."
        if heroes := state.heroes(piece):
            rest = ", attack, or take a free station" if free_stations(piece, heroes) else ", or attack"
            return f"Each hero may fire from their station{rest}. Then end the turn."
        return "Fire any weapons that bear, or end the turn to hold fire."
    if state.deck:
        action, most = deck.action_of(board, state.deck), board.numbers.creatures.actions
        return f"Deck fight, Combat Action {action} of {most}: each hero attacks, and then the marines do."
    if state.phase == "boarding":
        return "Board the ship alongside, or end the turn."
    if piece.winded:
        return WINDED.message
    handling, helm = handling_of(board, state, piece), helm_of(piece)
    left = mv_left(handling, helm)
    if left < 1:
        return (
            "No MV is left: end the turn."
            if helm.spent
            else "It can make no headway: swing round, or end the turn."
        )
    wait = handling.run - helm.run
    turn = f"A normal turn needs {hexes(wait)} more." if wait > 0 else "It can turn now."
    levels = (
        "Climb or sink first if you wish, then move" if handling.free_levels and not helm.shifted else "Move"
    )
    return f"{levels}: {left} MV left. {turn}"


_REEF = "Heavy weather: reef the sails to go slower and safer, or end the turn to press on."
