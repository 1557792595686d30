"""How the captain moves: to where it can do most harm and take least."""

from collections.abc import Sequence
from math import inf

from adjudge.geometry.hexes import SIDES, Hex, between, distance, turned
from adjudge.kit import Order
from adjudge.systems.calidar.battle import movement
from adjudge.systems.calidar.battle.actions.closing import Ram, refusals_to_ram
from adjudge.systems.calidar.battle.actions.sails import Furl
from adjudge.systems.calidar.battle.actions.wings import Dive, Land, Power
from adjudge.systems.calidar.battle.damage import is_crippled
from adjudge.systems.calidar.battle.helm import Handling, handling_of
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.routes import Route, routes, shift
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import END, Turn
from adjudge.systems.calidar.bot.courses import Ending, courses_of, ending_of
from adjudge.systems.calidar.bot.goals import Habits, destination, watched
from adjudge.systems.calidar.bot.scoring import CourseScorer, foreseen
from adjudge.systems.calidar.rules.host import ranges_of

_SEA_ROOM = 4  # hexes wanted between the bow and the map's edge
_HEIGHT_IN_HAND = 3  # levels
_HEIGHT_WHEN_HURT = 5
_DIVE_FROM = 5  # levels above the quarry
# Scores are in points of damage.
_LEE_SHORE = 4.0
_STORM = 5.0
_STEADY_AIM = 2.0
_WINDING = 12.0
_PER_HEX_TOO_NEAR = 2.0

_DIVE, _FURL, _LAND, _POWER, _RAM = Dive(), Furl(), Land(), Power(), Ram()


def move(turn: Turn, habits: Habits, room: int = 0) -> Sequence[Order]:
    """Choose the acting piece's whole move. `room` is the hexes to keep from each friend."""
    piece, pilot = turn.piece, turn.pilot
    enemies = watched(turn, habits)
    quarry = enemies[0] if enemies else None
    if (
        quarry
        and habits.keeps == "close"
        and (opening := _on_wings(turn, habits, quarry) or _ram(turn, quarry))
    ):
        return opening
    courses = courses_of(pilot.handling, pilot.helm, pilot.least_way(), pilot.may_swing())
    lowest = _lowest_level(pilot, quarry) - piece.level if quarry else 0
    rises = courses.rises(max(quarry.level - piece.level, lowest) if quarry and habits.keeps != "away" else 0)
    scorer = CourseScorer(pilot, habits, enemies, destination(turn, habits, bool(enemies)))
    hopes = scorer.hopes(courses.endings, rises)
    standing = turn.state.standing() if room else ()
    friends = [foreseen(pilot, each) for each in standing if each.side == piece.side and each is not piece]

    # Harm and the map can only make a course worse, so the search stops at the first that could not win.
    chosen, best = None, -inf
    for index in sorted(range(len(hopes)), key=hopes.__getitem__, reverse=True):
        if hopes[index] <= best:
            break
        score = hopes[index] - scorer.fear(courses.endings[index], rises[index])
        if score <= best:
            continue
        route, last = courses.each[index]
        score -= _peril(pilot, route) + (room and _crowding(pilot.place(route.end), friends, room))
        if score > best and (last is not END or pilot.is_open(route, rises[index] - route.rise)):
            chosen, best = index, score
    if chosen is None:
        return turn.game.legal_orders(turn)[:1]
    if quarry and quarry.furled and _can_lie_alongside(turn, quarry) and _staying(pilot, scorer) > best:
        return [("furl",)]
    route, last = courses.each[chosen]
    rise = rises[chosen] - route.rise
    if route.rises and last is END and scorer.fear(courses.endings[chosen], rises[chosen]):
        rise = _best_rise(pilot, scorer, route, courses.endings[chosen], rise, lowest)
    return (*route.orders, *shift(rise), last)


def _best_rise(
    pilot: Pilot, scorer: CourseScorer, route: Route, ending: Ending, planned: int, lowest: int
) -> int:
    """The change of level to end a route with. The `planned` one is known to be open."""
    chosen, best = planned, scorer.level_score(ending, route.rise + planned)
    for rise in (planned - 1, planned + 1):
        if rise >= min(lowest, planned) and (not rise or rise in route.rises):
            score = scorer.level_score(ending, route.rise + rise)
            if score > best and pilot.can_stop(route, pilot.place(route.end), rise):
                chosen, best = rise, score
    return chosen


def _staying(pilot: Pilot, scorer: CourseScorer) -> float:
    route = Route((), (0, 0), 0, pilot.helm)
    return scorer.score(ending_of(pilot.handling, route), 0) - _peril(pilot, route) + _STEADY_AIM


def _can_lie_alongside(turn: Turn, quarry: Craft) -> bool:
    """Furling pays only at short range of a quarry that will still be there next round."""
    if not _FURL.orders(turn):
        return False
    apart, numbers = distance(turn.piece.at, quarry.at), turn.board.numbers
    return any(apart <= ranges_of(mount, numbers).short for mount in turn.piece.weapons.values())


def _lowest_level(pilot: Pilot, quarry: Craft) -> int:
    """A ship keeps height in hand against being crippled, but while sound will follow a sound quarry down."""
    piece, numbers = pilot.piece, pilot.board.numbers
    if piece.kind != "skyship":
        return 0
    if is_crippled(piece, numbers):
        return piece.level
    if 2 * piece.sr <= piece.full_sr and not pilot.board.skies.vault:
        return min(_HEIGHT_WHEN_HURT, pilot.board.skies.ceiling)
    return min(piece.level, _HEIGHT_IN_HAND, piece.level if is_crippled(quarry, numbers) else quarry.level)


def _peril(pilot: Pilot, route: Route) -> float:
    (q, r), (across, down) = route.end, SIDES[route.helm.turned]
    lee_shore = not pilot.board.skies.holds(pilot.place((q + _SEA_ROOM * across, r + _SEA_ROOM * down)))
    storm = pilot.board.storm
    in_storm = storm and pilot.piece.kind == "skyship" and pilot.place(route.end) in storm
    return _LEE_SHORE * lee_shore + (_STORM if in_storm else 0)


def _crowding(end: Hex, friends: Sequence[Hex], room: int) -> float:
    return _PER_HEX_TOO_NEAR * sum([max(room - distance(end, each), 0) for each in friends])


def recover(turn: Turn, habits: Habits) -> Order:
    """Land or glide, whichever leaves it better placed against the nearest enemy."""
    pilot, piece = turn.pilot, turn.piece
    quarry = min(turn.state.enemies(piece), key=lambda enemy: distance(piece.at, enemy.at), default=None)
    if quarry is None or not habits.lands or not _LAND.allows(turn):
        return END
    scorer, (downwind, count) = CourseScorer(pilot, habits, [quarry], None), movement.glide_path(turn)
    sides = (downwind - pilot.side) % 6
    glide = Route((), turned((0, -count), sides), 0, pilot.helm._replace(turned=sides))
    endings = [ending_of(pilot.handling, route) for route in (glide, Route((), (0, 0), 0, pilot.helm))]
    gliding, landing = scorer.score(endings[0], 0), scorer.score(endings[1], -piece.level)
    return ("land",) if landing > gliding else END


def _on_wings(turn: Turn, habits: Habits, quarry: Craft) -> Sequence[Order]:
    """Dive on a quarry far below, and power through a headwind that would hold it back."""
    piece, pilot = turn.piece, turn.pilot
    if not pilot.handling.winged:
        return ()
    drop, apart = min(piece.level - quarry.level, pilot.deepest_dive()), distance(piece.at, quarry.at)
    if drop >= _DIVE_FROM and apart <= piece.mv and _DIVE.allows(turn, drop):
        return [("dive", drop)]
    if habits.lands:
        is_worth_it = pilot.handling.speeds[0] < min(piece.mv - 1, apart - piece.mv)
    else:  # being winded would carry it off, so it saves its strength for a blow
        is_worth_it = _gains_by_powering(turn, habits, quarry)
    return [("power",)] if is_worth_it and _POWER.allows(turn) else ()


def _gains_by_powering(turn: Turn, habits: Habits, quarry: Craft) -> bool:
    """Compare its best course with and without, since turns and the wind decide what it can reach."""
    piece, pilot, numbers = turn.piece, turn.pilot, turn.board.numbers
    reach = max(pilot.handling.speeds) + numbers.flying.powering + 1
    if piece.powering or distance(piece.at, foreseen(pilot, quarry)) > reach:
        return False
    scorer = CourseScorer(pilot, habits, [quarry], None)

    def best(handling: Handling) -> float:
        courses = courses_of(handling, pilot.helm, pilot.least_way(), False)
        return max(scorer.hopes(courses.endings, courses.rises(quarry.level - piece.level)), default=-inf)

    powered = handling_of(turn.board, turn.state, piece, powering=True)
    return best(powered) > best(pilot.handling) + _WINDING


def _ram(turn: Turn, quarry: Craft) -> Sequence[Order]:
    piece, pilot = turn.piece, turn.pilot
    if not piece.ram or distance(piece.at, quarry.at) > max(pilot.handling.speeds):
        return ()
    if pilot.helm.spent:
        return _RAM.orders(turn)
    rise = quarry.level - piece.level
    q, r = turned(between(piece.at, quarry.at), -pilot.side)
    for route in routes(pilot.handling, pilot.helm):
        across, down = SIDES[route.helm.turned]
        if (
            route.end == (q - across, r - down)
            and rise in (0, *route.rises)
            and not any(refusals_to_ram(pilot, route.helm, pilot.place(route.end), quarry.level, quarry))
            and pilot.is_open(route, rise)
        ):
            # The ram itself waits for the next call, when its ruling can be read.
            return (*route.orders, *shift(rise))
    return ()
