"""The sequence of a round: wind, sails, storms, initiative, shooting, boarding, movement."""

from adjudge.kit import Play
from adjudge.systems.calidar.battle import damage, lookouts, movement
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.helm import handling_of
from adjudge.systems.calidar.battle.state import Craft, Fight, Move
from adjudge.systems.calidar.rules.commander import COMMANDER, Stranger
from adjudge.systems.calidar.terms import DEGREES, POINTS, SKILLS, compass


def next_phase(arena: Arena, state: Fight, play: Play) -> None:
    for piece in state.pieces.values():
        if not (piece.sr or piece.out):  # the referee has taken its last point
            damage.fall(arena, play, piece)
            return
    match state.phase:
        case "wind":
            _shift_wind(arena, state, play)
            ships = [ship for ship in state.standing() if ship.reefed or _should_reef(arena, state, ship)]
            _begin(state, "sails", sorted(ships, key=lambda ship: -_mv(arena, state, ship)))
        case "sails":
            for piece in state.standing():
                _weather(arena, state, piece, play)
            _begin(state, "initiative", [])
        case "initiative":
            lookouts.keep_watch(arena, state, play)
            _begin(state, "shooting", _roll_initiative(arena, state, play))
        case "shooting":
            _begin(state, "boarding", _in_order(state))
        case "boarding":
            _begin_movement(arena, state, play)
        case _:
            _end_round(arena, state, play)


def _begin(state: Fight, phase: str, pieces: list[Craft]) -> None:
    state.phase, state.queue = phase, [piece.id for piece in pieces]


def _in_order(state: Fight) -> list[Craft]:
    return sorted(state.standing(), key=lambda piece: piece.initiative)


def _mv(arena: Arena, state: Fight, piece: Craft) -> int:
    return handling_of(arena, state, piece).speeds[0]


def _shift_wind(arena: Arena, state: Fight, play: Play) -> None:
    if state.round == 1 or arena.skies.steady:
        return
    table = arena.numbers.weather
    shift = arena.numbers.wind_shift.of(play.dice("The wind-shift check").total(table.shift))
    if shift in ("backs", "veers"):
        state.wind_from = POINTS[(DEGREES[state.wind_from] // 30 + (1 if shift == "veers" else -1)) % 12]
        play.tell("The wind {}, and now blows from {}.", shift, compass(state.wind_from))
    elif (shift == "drops" and state.wind > table.least) or (shift == "rises" and state.wind < table.most):
        state.wind += 1 if shift == "rises" else -1
        play.tell("The wind {} to strength {}.", shift, state.wind)


def in_heavy_weather(arena: Arena, state: Fight, piece: Craft) -> bool:
    return state.wind >= arena.numbers.winds["gale"] or piece.at in arena.covered["storm"]


def _should_reef(arena: Arena, state: Fight, ship: Craft) -> bool:
    return ship.drive == "sails" and in_heavy_weather(arena, state, ship)


def _weather(arena: Arena, state: Fight, ship: Craft, play: Play) -> None:
    if ship.kind != "skyship":
        return
    damage.founder(arena, play, ship)
    if not ship.out and in_heavy_weather(arena, state, ship):
        ruling = check_of(arena, ship, "storm")
        if play.roll(ruling, "{} tries to ride out the storm", ship).outcome == "failure":
            amount = play.dice("The storm's damage to {}", ship).total(arena.numbers.weather.damage)
            damage.harm(arena, play, None, "storm", ship, amount)


def _roll_initiative(arena: Arena, state: Fight, play: Play) -> list[Craft]:
    pieces, rolls = state.standing(), {}
    for piece in pieces:
        rolls[piece.id] = play.dice("Initiative for {}", piece).die(20)
        if piece.kind == "skyship":
            if piece.commander == "unknown":
                skill = play.roll(
                    COMMANDER(Stranger(), arena.tables), "The commander of {} is rolled for", piece
                )
                piece.commander = SKILLS[skill.outcome]
            rolls[piece.id] += arena.numbers.initiative[piece.commander]
    if len(set(rolls.values())) < len(rolls):
        pieces.sort(key=lambda piece: -_mv(arena, state, piece))
    pieces.sort(key=lambda piece: rolls[piece.id])
    for place, piece in enumerate(pieces, 1):
        piece.initiative = place
    if shown := [f"{piece.name} {rolls[piece.id]}" for piece in pieces if not piece.hidden_from]:
        play.tell("Initiative, lowest first: {}.", ", ".join(shown))
    return pieces


def _begin_movement(arena: Arena, state: Fight, play: Play) -> None:
    pieces = _in_order(state)
    for piece in state.pieces.values():
        piece.move, piece.heel = Move(), "even"
    _begin(state, "movement", [piece for piece in pieces if not piece.winded])
    for piece in pieces:
        if piece.winded:
            movement.glide(arena, state, piece, play)


def _end_round(arena: Arena, state: Fight, play: Play) -> None:
    for piece in state.standing():
        if piece.powering:
            movement.check_stamina(arena, state, piece, play)
        if piece.reloading:
            piece.reloading = {key: rounds - 1 for key, rounds in piece.reloading.items() if rounds > 1}
    state.round += 1
    _begin(state, "wind", [])
