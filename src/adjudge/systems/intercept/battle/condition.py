"""Taking damage, and what a damaged ship can still do."""

from typing import Literal

from adjudge.kit import Play
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.numbers import Level, Levels, Location, Numbers, Quotas
from adjudge.systems.intercept.rules.damage import RANK, Hit

VEILED_HIT = "{} is hit on its {}."  # all that an enemy reads of any hit on a concealed ship
_SILENCED, _ADRIFT = 0.4, 0.4  # what a ship is worth without her beam, and without her thrust


def _reaches(damage: Levels, limits: Levels) -> bool:
    for location, limit in limits.items():
        if location in damage and RANK[damage[location]] >= RANK[limit]:
            return True
    return False


def _percent_left(damage: Levels, shares: Quotas) -> int:
    least = 100
    for location, by_level in shares.items():
        if location in damage:
            least = min(least, by_level.get(damage[location], 100))
    return least


def _drive_damage(ship: Ship) -> Levels:
    """The damage that bears on flying. A fusion drive needs no Power."""
    if ship.fusion_drive:
        return {location: level for location, level in ship.damage.items() if location != "power"}
    return ship.damage


def piloted(ship: Ship, numbers: Numbers) -> bool:
    """Say whether a ship can be flown.

    A station and a hulk make no Pilot task, and neither turn nor thrust.
    """
    return ship.thrust > 0 and not (
        ship.damage and _reaches(_drive_damage(ship), numbers.breakdowns.helpless)
    )


def armed(ship: Ship, numbers: Numbers) -> bool:
    return ship.beam is not None and not (ship.damage and _reaches(ship.damage, numbers.breakdowns.silenced))


def gees(ship: Ship, numbers: Numbers) -> float:
    """The G that its damage leaves it."""
    if not ship.damage:
        return ship.thrust
    damage = _drive_damage(ship)
    if _reaches(damage, numbers.breakdowns.helpless):
        return 0
    return ship.thrust * _percent_left(damage, numbers.thrust_left) / 100


def fitness(ship: Ship, numbers: Numbers) -> float:
    """What its damage leaves of its use in a fight. One that can neither shoot nor fly is nearly a wreck."""
    is_silenced = ship.beam is not None and not armed(ship, numbers)
    thrust = gees(ship, numbers) / ship.thrust if ship.thrust else 1
    return (_SILENCED if is_silenced else 1) * (_ADRIFT + (1 - _ADRIFT) * thrust)


def thrust_in(round_: int, ship: Ship, numbers: Numbers) -> int:
    return whole_gees(gees(ship, numbers), round_, numbers.manoeuvres.cycle)


def whole_gees(gees: float, round_: int, cycle: int) -> int:
    """Whole squares of thrust. A fraction of a G gives one more on the first turns of each cycle."""
    # The nudge keeps a product such as 1.4 × 5 from falling just short of its whole number.
    whole, extra = divmod(int(gees * cycle + 1e-9), cycle)
    return whole + ((round_ - 1) % cycle < extra)


def wing_drag(ship: Ship, numbers: Numbers) -> int:
    return ship.wing_drag * _percent_left(ship.damage, numbers.wings_left) // 100


def hurt(
    ship: Ship,
    location: Location | Literal["none"],
    hit: Hit,
    cause: str,
    culprit: Ship | None,
    numbers: Numbers,
    play: Play,
) -> None:
    """Record a hit on a ship. Each location keeps the worst level that it has taken."""
    if hit.worst == "none":
        return
    play.blow(culprit, cause, ship, RANK[hit.worst])
    if hit.worst == "lost":
        ship.out, ship.damage["hull"] = "lost", "lost"
        play.tell("{} breaks up, and is lost.", ship)
        return
    if location != "none":
        _mark(ship, location, hit.local, play)
    _mark(ship, "hull", hit.hull, play)
    check_breakdown(ship, numbers, play)


def _mark(ship: Ship, location: Location, level: Level, play: Play) -> None:
    before = ship.damage.get(location, "none")
    if RANK[level] > RANK[before]:
        ship.damage[location] = level
        text = {"scratch": "{} takes a scratch to its {}.", "destroyed": "{} has its {} destroyed."}
        told = text.get(level, "{0} takes {2} damage to its {1}.")
        play.tell(told, ship, location.title(), level, veiled=VEILED_HIT)
    elif level != "none":
        play.tell(
            "{} is hit on its {}, which is no worse than it was.", ship, location.title(), veiled=VEILED_HIT
        )


def fatal_damage(ship: Ship, numbers: Numbers) -> list[Location]:
    """The locations whose damage puts a ship out of the battle."""
    limits = numbers.breakdowns.out
    return [each for each, level in ship.damage.items() if RANK[level] >= RANK[limits.get(each, "lost")]]


def check_breakdown(ship: Ship, numbers: Numbers, play: Play) -> None:
    if ship.damage and fatal_damage(ship, numbers):
        ship.out = "wrecked"
        play.tell("{} is a wreck, and out of the battle.", ship)


def check_recovery(ship: Ship, numbers: Numbers, play: Play) -> None:
    """A wreck that has been mended enough is back in the battle."""
    if ship.out not in ("wrecked", "lost"):
        return
    if fatal := fatal_damage(ship, numbers):
        where = " and ".join(map(str.title, fatal))
        play.tell("{} is still out, for the damage to its {}.", ship, where, veiled="")
    else:
        ship.out = None
        play.tell("{} is repaired, and back in the battle.", ship)


def tell_eased(ship: Ship, location: Location, play: Play) -> None:
    text = "The damage to the {1} of {0} is eased to {2}."
    play.tell(text, ship, location.title(), ship.damage[location], veiled="")


def show_itself(ship: Ship, play: Play) -> None:
    """A ship that the referee has hidden is seen once it fires, rams or docks."""
    if ship.hidden_from:
        ship.hidden_from = []
        play.clue()
        play.tell("{} shows itself, at {}.", ship, list(ship.at))
