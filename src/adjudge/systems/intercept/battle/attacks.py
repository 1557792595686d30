"""What a ship does once all have moved: fire a beam, ram, or dock."""

from typing import Any

from adjudge.geometry import squares
from adjudge.geometry.squares import length, minus
from adjudge.kit import Modifier, Order, Play, Refused, Ruling
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import LOCATIONS, Beam, Intent
from adjudge.systems.intercept.rules.beam import BEAM, Attack, Attacker, Burn, Target
from adjudge.systems.intercept.rules.contact import CONTACT, UNAIMED, Aim, Contact, Meeting, Vessel
from adjudge.systems.intercept.rules.damage import Hit

Modifiers = tuple[Modifier, ...]


def relative_speed(ship: Ship, other: Ship) -> int:
    return length(minus(ship.velocity, other.velocity))


def astern(ship: Ship, target: Ship) -> bool:
    return squares.in_arc(minus(ship.at, target.at), ship.facing, 0)


def can_fire(space: Space, ship: Ship, target: Ship) -> bool:
    if ship.beam is None or not condition.armed(ship, space.numbers):
        return False
    return squares.distance(ship.at, target.at) <= ship.beam.range and not astern(ship, target)


def can_touch(space: Space, ship: Ship, other: Ship) -> bool:
    return ship.at == other.at and not space.planet(ship.at) and condition.piloted(ship, space.numbers)


def can_ram(space: Space, ship: Ship, other: Ship) -> bool:
    return can_touch(space, ship, other) and ship.velocity != other.velocity


def can_dock(space: Space, ship: Ship, other: Ship) -> bool:
    """An enemy shakes off a boarder by thrusting."""
    return (
        can_touch(space, ship, other)
        and not ship.docked
        and (other.side == ship.side or other.drifting)
        and relative_speed(ship, other) <= space.numbers.manoeuvres.docking_speed
    )


def berth(space: Space, state: State, ship: Ship) -> Ship | None:
    """The ship that this one lines up with: of several, a hulk or station first, then the best matched."""
    near = [other for other in state.others(ship) if other.at == ship.at and can_dock(space, ship, other)]
    return min(
        near,
        key=lambda other: (condition.piloted(other, space.numbers), relative_speed(ship, other)),
        default=None,
    )


def options(space: Space, state: State, ship: Ship) -> list[Order]:
    """Every legal order but `hold`."""
    enemies = state.enemies(ship)
    found: list[Order] = [("fire", enemy.id) for enemy in enemies if can_fire(space, ship, enemy)]
    for enemy in enemies:
        if can_ram(space, ship, enemy):
            found.append(("ram", enemy.id))
            if space.numbers.picks[ship.handling] == "both":
                found += [("aim", enemy.id, "hull", each) for each in LOCATIONS if each != "thrust"]
    if ship.approach and (other := berth(space, state, ship)):
        found.append(("dock", other.id))
    return found


def check(space: Space, state: State, order: Order) -> None:
    ship, verb, other = state.acting, order[0], state.pieces[order[1]]
    if verb == "dock":
        if not ship.approach or other is not berth(space, state, ship):
            most = space.numbers.manoeuvres.docking_speed
            raise Refused(
                "dock",
                f"{ship.name} has not lined up with {other.name}. It must end its move in the same square, "
                f"at a relative speed of {most} or less, and an enemy must not have thrusted.",
            )
    elif other.out or other.side == ship.side:
        raise Refused("target", f"{other.name} is not an enemy in the battle.")
    elif verb == "fire":
        if not condition.armed(ship, space.numbers):
            raise Refused("beam", f"{ship.name} has no beam that works.")
    elif not can_ram(space, ship, other):
        raise Refused(
            "ram", "A ship rams under its own power, in the same square of space, on another vector."
        )
    elif verb == "aim" and not set(order[2:]) <= set(LOCATIONS):
        raise Refused("location", f"The locations are {', '.join(LOCATIONS)}.")
    elif verb == "aim" and space.numbers.picks[ship.handling] == "neither":
        raise Refused("pilot", f"The Pilot task of {ship.name} was not good enough to pick a location.")


def shot(space: Space, ship: Ship, beam: Beam, target: Ship, modifiers: Modifiers = ()) -> Ruling[Burn]:
    attack = Attack(
        beam,
        squares.distance(ship.at, target.at),
        Target(target.size, target.drifting, target.arm, target.dab, target.damage),
        Attacker(ship.gunner, ship.drifting, ship.damage),
        astern(ship, target),
        modifiers,
    )
    return BEAM(attack, space.tables)


def contact(
    space: Space, intent: Intent, ship: Ship, other: Ship, aim: Aim = UNAIMED, modifiers: Modifiers = ()
) -> Ruling[Meeting]:
    pilot = ship.approach if intent == "dock" and ship.approach else ship.handling
    first, second = [
        Vessel(each.velocity, each.facing, pilot, each.rolled, each.arm, each.dab, each.damage)
        for each in (ship, other)
    ]
    return CONTACT(Contact(intent, first, second, aim, modifiers), space.tables)


def ruling(space: Space, state: State, order: Order, modifiers: Modifiers = ()) -> Ruling[Any]:
    ship, other = state.acting, state.pieces[order[1]]
    if order[0] == "fire" and ship.beam:
        return shot(space, ship, ship.beam, other, modifiers)
    return contact(space, "dock" if order[0] == "dock" else "ram", ship, other, Aim(*order[2:]), modifiers)


def apply(space: Space, state: State, order: Order, play: Play) -> None:
    ship, other = state.acting, state.pieces[order[1]]
    if order[0] == "fire" and ship.beam:
        distance = squares.distance(ship.at, other.at)
        burn: Burn = play.roll(play.ruling, "{} fires at {}, at range {}", ship, other, distance)
        hit = Hit(burn.location_damage, burn.hull_damage)
        if burn.outcome == "hit" and hit.worst == "none":
            play.tell("The beam does no harm to {}.", other)
        condition.hurt(other, burn.location, hit, ship.beam.type or "beam", ship, space.numbers, play)
    elif order[0] == "dock":
        _dock(space, ship, other, play)
    else:
        _collide(space, ship, other, "ram", "{} rams {} at relative speed {}", play)
        ship.achieve("rammed an enemy")


def _collide(space: Space, ship: Ship, other: Ship, cause: str, text: str, play: Play) -> Meeting:
    met: Meeting = play.roll(play.ruling, text, ship, other, relative_speed(ship, other))
    play.tell(
        "{} strikes {} with its {}, on the {}.", ship, other, met.location.title(), met.other_location.title()
    )
    dealt, taken = (
        Hit(met.other_location_damage, met.other_hull_damage),
        Hit(met.location_damage, met.hull_damage),
    )
    condition.hurt(other, met.other_location, dealt, cause, ship, space.numbers, play)
    condition.hurt(ship, met.location, taken, cause, None, space.numbers, play)
    return met


def _dock(space: Space, ship: Ship, other: Ship, play: Play) -> None:
    met = _collide(space, ship, other, "docking", "{} tries to dock with {} at relative speed {}", play)
    if met.outcome == "docked" and not (ship.out or other.out):
        ship.velocity, ship.docked, other.docked = other.velocity, True, True
        if other.side == ship.side:
            ship.achieve("docked")
            other.achieve("docked")
        else:
            ship.achieve("boarded an enemy")
            play.tell("{} boards {}.", ship, other)
