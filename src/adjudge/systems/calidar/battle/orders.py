"""The orders of each phase: which there are, when they are refused, and what they do."""

from collections.abc import Iterator
from typing import Any

from adjudge.kit import Modifier, Order, Piece, Play, Ruling, Verb
from adjudge.systems.calidar.battle import closing, movement, shooting
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.helm import WAYS, Bar
from adjudge.systems.calidar.battle.pilot import END, Pilot
from adjudge.systems.calidar.battle.state import Fight

PHASES = {
    "sails": {"reef": Verb("Reef the sails"), "unreef": Verb("Set full sail")},
    "shooting": {
        "fire": Verb("Attack {target} with {weapon}", weapon=str, target=Piece),
        "tip": Verb("Tip the ship, so that side swivels shoot across her"),
        "roll": Verb("Roll the ship, to aim above or below"),
    },
    "boarding": {"board": Verb("Board {target}", target=Piece)},
    "movement": {
        "ahead": Verb("Go ahead {hexes}", hexes=int),
        "turn": Verb("Turn to {side}", side=str),
        "bank": Verb("Bank to {side}, dropping a level", side=str),
        "swing": Verb("Swing to {side} on the spot", side=str),
        "climb": Verb("Climb {levels}", levels=int),
        "sink": Verb("Sink {levels}", levels=int),
        "dive": Verb("Power dive {levels} levels", levels=int),
        "power": Verb("Power through"),
        "ram": Verb("Ram {target}", target=Piece),
    },
}
VERBS = {name: verb for verbs in PHASES.values() for name, verb in verbs.items()} | {
    "end": Verb("End the turn")
}


def has_a_choice(arena: Arena, state: Fight) -> bool:
    if state.phase == "shooting":
        has_a_shot = any(shooting.shots(arena, state, state.acting.heel))
        return has_a_shot or any(shooting.useful_heels(arena, state, 0))
    return state.phase != "boarding" or bool(closing.prizes(state, state.acting))


def legal(arena: Arena, state: Fight) -> list[Order]:
    piece = state.acting
    if state.phase == "movement":
        # The attack rule may yet refuse a ram, if a house has changed its figures.
        return [
            order
            for order in Pilot(arena, state, piece).orders()
            if order[0] != "ram" or not closing.ramming(arena, state, state.pieces[order[1]]).refused
        ]
    if state.phase == "shooting":
        shots = list(shooting.shots(arena, state, piece.heel))
        return [*shots, *shooting.useful_heels(arena, state, len(shots)), END]
    if state.phase == "boarding":
        return [*(("board", prize.id) for prize in closing.prizes(state, piece)), END]
    return [("unreef",) if piece.reefed else ("reef",), END]


def attempts(state: Fight) -> Iterator[Order]:
    """A piece with no legal shot gets no turn to shoot, so the reasons are shown before it moves too."""
    piece, moving = state.acting, state.phase == "movement"
    if state.phase == "shooting" or (moving and not piece.move.spent):
        keys = [key for key in piece.weapons if not (moving and piece.reloading.get(key))]
        yield from (("fire", key, target.id) for target in state.enemies(piece) for key in keys)
    if moving:
        yield from (("ahead", 1), *(("turn", way) for way in WAYS), END)


def bar(arena: Arena, state: Fight, order: Order) -> Bar | None:
    piece, verb = state.acting, order[0]
    if verb == "fire" and state.phase in ("shooting", "movement"):
        return shooting.bar_shot(state, order[1], state.pieces[order[2]])
    if verb != "end" and verb not in PHASES.get(state.phase, ()):
        phase = next(phase for phase, verbs in PHASES.items() if verb in verbs)
        return Bar("phase", f"That order is for the {phase} phase, and this is the {state.phase} phase.")
    if state.phase == "movement":
        return Pilot(arena, state, piece).bar(order)
    if verb == "board":
        return closing.bar_boarding(piece, state.pieces[order[1]])
    return shooting.bar_heel(arena, piece, verb) if verb in shooting.HEELS else None


def ruling(arena: Arena, state: Fight, order: Order, modifiers: tuple[Modifier, ...]) -> Ruling[Any] | None:
    piece = state.acting
    match order:
        case ("fire", key, target):
            return shooting.shot_at(arena, state, key, state.pieces[target], piece.heel, modifiers)
        case ("ram", target):
            return closing.ramming(arena, state, state.pieces[target], modifiers)
        case ("power",):
            return movement.flight_of(arena, state, piece, True)
        case ("tip",) | ("roll",):
            return check_of(arena, piece, "piloting", modifiers)
        case ("dive", levels):
            return check_of(arena, piece, "pull-out", modifiers, levels=levels)
        case ("board", target):
            return check_of(arena, piece, "boarding", modifiers, defenders=state.pieces[target].marines)
    return None


def carry_out(arena: Arena, state: Fight, order: Order, play: Play) -> None:
    piece, verb = state.acting, order[0]
    if verb == "ram":
        closing.ram(arena, state, state.pieces[order[1]], play)
    elif verb == "fire":
        shooting.fire(arena, state, order[1], state.pieces[order[2]], play)
    elif state.phase == "movement":
        movement.steer(arena, state, order, play)
    elif verb in shooting.HEELS:
        shooting.heel_over(piece, verb, play)
    else:
        if verb == "board":
            closing.board(arena, piece, state.pieces[order[1]], play)
        elif verb != "end":
            piece.reefed = verb == "reef"
            play.tell("{} reefs her sails." if piece.reefed else "{} sets full sail.", piece)
        del state.queue[0]
