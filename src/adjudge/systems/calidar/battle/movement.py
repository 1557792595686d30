"""Carrying out the movement phase."""

from adjudge.geometry.hexes import ahead
from adjudge.kit import Order, Plain, Play, Ruling
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import WAYS, Step, handling_of, helm_of, steps
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.rules.flight import FLIGHT, Flier, Flying, Wind
from adjudge.systems.calidar.terms import DEGREES, FACINGS, HEXSIDE, counted, hexes

_GOES = {"sails": "sails", "oars": "rows"}


def steer(arena: Arena, state: Fight, order: Order, play: Play) -> None:
    piece = state.acting
    match order:
        case ("power",):
            piece.powering = True
        case ("end",):
            if not _drift_back(arena, state, piece, play):
                finish(arena, state, piece, play)
        case ("swing", way):
            blown = _drift_back(arena, state, piece, play)
            piece.facing = FACINGS[(HEXSIDE[piece.facing] + WAYS[way]) % 6]
            piece.run, piece.turning = 0, "tight"
            if blown:
                play.tell("{} swings round to face {}.", piece, piece.facing.upper())
            else:
                piece.move.turns += 1
                finish(arena, state, piece, play)
        case ("dive", levels):
            _dive(arena, state, piece, levels, play)
        case _:
            _take(piece, steps(handling_of(arena, state, piece), helm_of(piece))[order])


def _take(piece: Craft, step: Step) -> None:
    move, helm, side = piece.move, step.helm, HEXSIDE[piece.facing]
    _fly(piece, side, step.forward)
    piece.facing, piece.run, piece.turning = FACINGS[(side + helm.turned) % 6], helm.run, helm.turning
    piece.level += step.rise
    move.spent, move.shifted, move.tight_turns = helm.spent, helm.shifted, helm.tight_turns
    move.new_point = helm.new_point
    move.turns += helm.turned != 0
    move.rise += step.rise


def _fly(piece: Craft, side: int, count: int) -> None:
    trail = piece.move.trail
    for _ in range(count):
        if not trail:
            trail.append(piece.at)
        piece.at = ahead(piece.at, side)
        trail.append(piece.at)


def finish(arena: Arena, state: Fight, piece: Craft, play: Play) -> None:
    """End the acting piece's move, and tell it in one sentence."""
    piece.speed = piece.move.flown
    del state.queue[0]
    play.tell("{} {}.", piece, _Told(piece))
    lookouts.reveal(arena, state, play)


class _Told:
    """A move in words, which are put together only if a log is kept."""

    def __init__(self, piece: Craft) -> None:
        self.piece = piece

    def __str__(self) -> str:
        piece, move = self.piece, self.piece.move
        goes = "powers through" if piece.powering else _GOES.get(piece.drive, "flies")
        parts = [
            f"{goes} {hexes(move.flown)} to {list(piece.at)}" if move.flown else f"stays at {list(piece.at)}"
        ]
        if move.turns:
            parts.append(f"turns {'tight ' if move.tight_turns else ''}to face {piece.facing.upper()}")
        if move.rise:
            parts.append(f"{'climbs' if move.rise > 0 else 'drops'} to level {piece.level}")
        return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _drift_back(arena: Arena, state: Fight, piece: Craft, play: Play) -> bool:
    """End the move of a flier that the wind is too strong for, if it is one."""
    count = Pilot(arena, state, piece).blown_back() if piece.drive == "wings" else 0
    if count:
        _fly(piece, (HEXSIDE[piece.facing] + 3) % 6, count)
        piece.speed = -count
        del state.queue[0]
        play.tell("{} is blown back {} to {}.", piece, hexes(count), list(piece.at))
        lookouts.reveal(arena, state, play)
    return bool(count)


def _dive(arena: Arena, state: Fight, piece: Craft, levels: int, play: Play) -> None:
    _fly(piece, HEXSIDE[piece.facing], 1)
    piece.level, piece.run, piece.turning = piece.level - levels, piece.run + 1, "none"
    piece.move.rise -= levels
    finish(arena, state, piece, play)
    text = "{} tries to pull out of a power dive of {}"
    if play.roll(play.ruling, text, piece, counted(levels, "level")).outcome == "failure":
        damage = play.dice("The damage to {} from its dive", piece).total(arena.numbers.fighting.bad_dive)
        harm(arena, play, None, "dive", piece, damage)


def flight_of(arena: Arena, state: Fight, piece: Craft, powering: bool) -> Ruling[Plain]:
    """The flight ruling for a winged monster as it stands."""
    flier = Flier(
        mv=piece.mv,
        facing=piece.facing,
        doubled=piece.doubled,
        powering=powering,
        winded=piece.winded,
        stamina=piece.stamina,
    )
    return FLIGHT(Flying(flier, Wind(strength=state.wind, from_=state.wind_from)), arena.tables)


def glide(arena: Arena, state: Fight, piece: Craft, play: Play) -> None:
    """A winded monster's whole move. Of two facings as near to the wind, it takes the clockwise one."""
    side = (DEGREES[state.wind_from] + 210) % 360 // 60
    piece.facing = FACINGS[side]
    piece.speed = Pilot(arena, state, piece).room(side, flight_of(arena, state, piece, False).facts["mv"])
    _fly(piece, side, piece.speed)
    piece.winded, piece.run, piece.turning = False, piece.speed, "none"
    play.tell("{} glides {} with the wind to {}, and recovers.", piece, hexes(piece.speed), list(piece.at))
    lookouts.reveal(arena, state, play)


def check_stamina(arena: Arena, state: Fight, piece: Craft, play: Play) -> None:
    ruling = flight_of(arena, state, piece, True)
    if not ruling.refused:
        piece.winded = play.roll(ruling, "{} checks its stamina", piece).outcome == "winded"
    piece.powering = False
