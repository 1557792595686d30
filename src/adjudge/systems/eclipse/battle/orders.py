"""The orders of Eclipse: which are legal, why the others are not, and what each does."""

from typing import Any

from adjudge.kit import Modifier, Order, Piece, Play, Refused, Ruling, Verb
from adjudge.systems.eclipse.battle import attacks, hiding, movement
from adjudge.systems.eclipse.battle.field import Field, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.rules.shot import increment_of

VERBS = {
    "move": Verb("Move to {x}, {y}", x=int, y=int),
    "shoot": Verb("Shoot at {target}", target=Piece),
    "strike": Verb("Strike at {target}", target=Piece),
    "aim": Verb("Aim at {target}", target=Piece),
    "nock": Verb("Nock or reload"),
    "hide": Verb("Hide"),
    "search": Verb("Search"),
    "descend": Verb("Climb down"),
    "wait": Verb("End the turn"),
    "dodge": Verb("Dodge"),
    "stand": Verb("Do not dodge"),
}
ANSWERS: list[Order] = [("dodge",), ("stand",)]


def legal(field: Field, state: Skirmish) -> list[Order]:
    figure = state.acting
    if figure.incoming:
        return ANSWERS
    foes = state.enemies(figure)
    near = field.in_reach(figure, foes)
    orders: list[Order] = [("strike", foe.id) for foe in near]
    if figure.weapon and figure.to_load:
        orders.append(("nock",))
    elif figure.weapon and not near:
        each, most = figure.weapon.increment, field.numbers.increments.most
        orders += [("shoot", foe.id) for foe in foes if increment_of(*field.apart(figure, foe), each) <= most]
    if not why_not_aim(field, figure):
        orders += [("aim", foe.id) for foe in foes]
    if not _why_not_hide(field, figure, bool(near)):
        orders.append(("hide",))
    if figure.perch:
        orders.append(("descend",))
    ends = movement.samples(field, figure, movement.allowance(field, figure, bool(near)))
    return [*orders, ("search",), ("wait",), *[("move", x, y) for x, y in ends]]


def attempts(state: Skirmish) -> list[Order]:
    figure = state.acting
    verb = "shoot" if figure.weapon else "strike"
    return [] if figure.incoming else [(verb, foe.id) for foe in state.enemies(figure)]


def check(field: Field, state: Skirmish, order: Order) -> None:
    if why := _why_not(field, state, order):
        raise Refused(order[0], why)


def _why_not(field: Field, state: Skirmish, order: Order) -> str | None:
    figure, verb = state.acting, order[0]
    if figure.incoming:
        return None if order in ANSWERS else f"{figure.name} is being shot at: dodge or stand."
    if verb == "move":
        return _why_not_move(field, state, order[1:])
    if verb in ("shoot", "strike", "aim"):
        return _why_not_attack(field, figure, verb, state.pieces[order[1]])
    if verb == "hide":
        return _why_not_hide(field, figure, field.engaged(state))
    if verb == "nock" and not (figure.weapon and figure.to_load):
        return f"{figure.name} has nothing to nock or reload."
    if verb == "descend" and not figure.perch:
        return f"{figure.name} is on the ground already."
    return f"Nobody is shooting at {figure.name}." if order in ANSWERS else None


def _why_not_move(field: Field, state: Skirmish, end: Spot) -> str | None:
    figure = state.acting
    if figure.perch:
        return f"{figure.name} is {figure.perch} ft up: descend first."
    if not field.scenario.holds(end):
        return f"{list(end)} is off the map."
    if end == figure.at:
        return f"{figure.name} is there already."
    effort = field.effort(figure.at, end)
    engaged = effort > figure.walk and field.engaged(state)
    most = movement.allowance(field, figure, engaged)
    if effort <= most:
        return None
    why = " A run takes a whole turn, with no enemy in reach." if most < figure.run else ""
    return f"That takes {effort} ft of movement, climbing included, and {figure.name} has {most}.{why}"


def _why_not_attack(field: Field, figure: Figure, verb: str, target: Figure) -> str | None:
    if target.side == figure.side or target.out:
        return f"{target.name} is not an enemy in the fight."
    if verb == "aim":
        return why_not_aim(field, figure)
    if verb == "shoot":
        return None if figure.weapon else f"{figure.name} has nothing to shoot with."
    if field.in_reach(figure, [target]):
        return None
    reach = field.numbers.fighting.reach
    return f"{target.name} is {field.range(figure, target)} ft away, and a blow reaches {reach} ft."


def why_not_aim(field: Field, figure: Figure) -> str | None:
    if "patient-sniper" not in figure.abilities:
        return "Only a Patient Sniper gains by aiming."
    if figure.to_load or not figure.weapon:
        return "Aiming needs a weapon that is ready to shoot."
    return None if field.has_whole_turn(figure) else "Aiming takes a whole turn."


def _why_not_hide(field: Field, figure: Figure, engaged: bool) -> str | None:
    if not field.has_whole_turn(figure):
        return "Hiding takes a whole turn."
    if len(figure.hidden_from) >= len(field.scenario.sides) - 1:
        return "No enemy can see this figure as it is."
    if engaged:
        return "Nobody can hide with an enemy in reach."
    return None if field.covers(figure.at) else "Hiding needs cover."


def ruling(
    field: Field, state: Skirmish, order: Order, modifiers: tuple[Modifier, ...]
) -> Ruling[Any] | None:
    figure, verb = state.acting, order[0]
    if verb == "shoot":
        engaged = field.engaged(state)
        return attacks.shot(field, figure, state.pieces[order[1]], modifiers, engaged=engaged)
    if verb == "strike":
        return attacks.blow(field, figure, state.pieces[order[1]], modifiers)
    if figure.incoming:
        ruling = attacks.answered(field, state, verb == "dodge", modifiers)
        # A refused shot got this far because the referee allowed it, so the answer must stay legal.
        return None if ruling and ruling.refused else ruling
    return None


def carry_out(field: Field, state: Skirmish, order: Order, play: Play) -> None:
    """A figure leaves the queue by running out of actions."""
    figure, verb = state.acting, order[0]
    if figure.incoming:
        attacks.answer(field, state, verb == "dodge", play)
        return
    if fresh := field.has_whole_turn(figure):
        figure.gait = "still"
    if verb == "move":
        movement.move(field, state, figure, order[1:], play)
        return
    figure.actions = 0 if verb in ("aim", "hide", "search", "wait") else figure.actions - 1
    if verb == "shoot":
        attacks.shoot(field, state, figure, state.pieces[order[1]], play)
    elif verb == "strike":
        attacks.strike(field, state, figure, state.pieces[order[1]], play)
    elif verb == "aim":
        attacks.aim(field, figure, state.pieces[order[1]], play)
    elif verb == "nock":
        attacks.nock(figure, play)
    elif verb == "hide":
        hiding.hide(field, state, figure, play)
    elif verb == "search":
        hiding.search(field, state, figure, play)
    elif verb == "descend":
        movement.descend(field, figure, play)
    elif fresh:
        play.tell("{} waits.", figure)
