"""The orders of each phase: listing them, checking them, and carrying them out."""

from typing import Any

from adjudge.kit import Modifier, Order, Piece, Play, Refused, Ruling, Verb
from adjudge.systems.intercept.battle import attacks, condition, landing, movement
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import State

_BY_PHASE = {
    "drift": {
        "brake": Verb("Brake by {drag}", drag=int),
    },
    "movement": {
        "turn": Verb("Turn to face {facing}", facing=str),
        "roll": Verb("Roll over"),
        "thrust": Verb("Thrust to [{column}, {row}]", column=int, row=int),
        "end": Verb("End the move"),
    },
    "attacks": {
        "fire": Verb("Fire at {target}", target=Piece),
        "ram": Verb("Ram {target}", target=Piece),
        "aim": Verb("Ram {target}, {own} on {other}", target=Piece, own=str, other=str),
        "dock": Verb("Dock with {target}", target=Piece),
        "hold": Verb("Hold"),
    },
}
VERBS = {name: verb for verbs in _BY_PHASE.values() for name, verb in verbs.items()}


def legal(space: Space, state: State) -> list[Order]:
    ship = state.acting
    if state.phase == "movement":
        return movement.orders(space, ship, state.round)
    if state.phase == "attacks":
        return [*attacks.options(space, state, ship), ("hold",)]
    return [("brake", drag) for drag in landing.choices(space, ship)]


def attempts(space: Space, state: State) -> list[Order]:
    if state.phase != "attacks" or not condition.armed(state.acting, space.numbers):
        return []
    return [("fire", enemy.id) for enemy in state.enemies(state.acting)]


def check(space: Space, state: State, order: Order) -> None:
    verbs = _BY_PHASE[state.phase]
    if order[0] not in verbs:
        raise Refused("phase", f"This is the {state.phase} phase, whose orders are: {', '.join(verbs)}.")
    if state.phase == "movement":
        movement.check(space, state.acting, state.round, order)
    elif state.phase == "attacks" and order[0] != "hold":
        attacks.check(space, state, order)
    elif order[0] == "brake" and order[1] < 0:
        raise Refused("atmos-drag", "Drag cannot be less than nothing.")


def ruling(space: Space, state: State, order: Order, modifiers: tuple[Modifier, ...]) -> Ruling[Any] | None:
    if state.phase == "attacks" and order[0] != "hold":
        return attacks.ruling(space, state, order, modifiers)
    if order[0] == "brake" and (planet := landing.falling_on(space, state.acting)):
        return landing.ruling(space, state.acting, planet, order[1], modifiers)
    return None


def carry_out(space: Space, state: State, order: Order, play: Play) -> None:
    ship = state.acting
    if state.phase == "movement":
        movement.apply(space, ship, order, play)
        if order[0] != "end":
            return
    elif state.phase == "attacks" and order[0] != "hold":
        attacks.apply(space, state, order, play)
    elif order[0] == "brake" and (planet := landing.falling_on(space, ship)):
        landing.come_down(space, ship, planet, play.ruling, play)
    del state.queue[0]
