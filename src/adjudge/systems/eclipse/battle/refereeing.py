"""What follows at once when a figure arrives, or the referee changes one or takes it off the map."""

from math import dist

from adjudge.kit import Play, Ruling
from adjudge.systems.eclipse.battle import attacks, hiding, movement, rounds, wounds
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.rules.evade import EVADE, Escape, Evasion


def after_arrival(board: Board, state: Skirmish, figure: Figure, play: Play) -> None:
    """Ready a new figure.

    One that the scenario brings is put last in the queue, and needs its actions for that.
    """
    movement.make_room(board, state, play)
    rounds.roll_initiative(figure, play)
    rounds.refresh(board, figure)
    if not state.queue:
        state.queue.append(figure.id)


def after_overrule(board: Board, state: Skirmish, figure: Figure, before: Figure, play: Play) -> None:
    _settle_wounds(figure, before, play)
    if figure.at != before.at:
        movement.make_room(board, state, play)
    if figure.side != before.side:
        _change_sides(state, figure, before)
    if before.hidden_from and not figure.hidden_from:
        hiding.forget(state, figure)
    hiding.shake_off(state, figure)
    if before.alert and not figure.alert:
        figure.actions = 0
    is_split = board.scenario.variant == "split" and figure.weapon and figure.weapon.mechanical
    has_new_parts = (figure.power, figure.sniper) != (before.power, before.sniper)
    if figure.accuracy is not None and (is_split or has_new_parts):
        figure.accuracy = None
        text = "The accuracy of {} is worked out from its parts, in place of the sheet's total."
        play.tell(text, figure, veiled="")
    _update_totals(state, figure, before, play)
    attacks.drop_stale_shot(state, play)


def _update_totals(state: Skirmish, figure: Figure, before: Figure, play: Play) -> None:
    """Totals that were worked out earlier move with their parts, or the change would do nothing."""
    figure.initiative += figure.agility - before.agility
    if figure.id in state.secrets:
        state.secrets[figure.id] += figure.hide - before.hide
    now, then = (each.agility + (each.weapon.accuracy if each.weapon else 0) for each in (figure, before))
    if figure.accuracy is not None and now != then:
        figure.accuracy += now - then
        figure.figures_from["accuracy"] = "yours"
        play.tell("The accuracy of {} is now {}.", figure, figure.accuracy, veiled="")


def _change_sides(state: Skirmish, figure: Figure, before: Figure) -> None:
    """Nobody goes on aiming at a friend, and the old side's clue may have been this figure's."""
    for each in state.pieces.values():
        if (mark := state.pieces.get(each.aiming_at or "")) and mark.side == each.side:
            each.lose_aim()
    if before.hidden_from:
        state.clues.pop(before.side, None)


def _settle_wounds(figure: Figure, before: Figure, play: Play) -> None:
    spent, was_spent = (each.wounds >= each.endurance for each in (figure, before))
    if was_spent and not spent:
        wounds.recover(figure, play)
    elif spent and before.out and not figure.out:
        figure.wounds = figure.endurance - 1
        play.tell("{} gets up, one wound point from falling.", figure, veiled="{} gets up.")
    elif spent and not figure.out:
        wounds.hurt(figure, 0, play)


def after_ground_change(board: Board, state: Skirmish, play: Play) -> None:
    """A scenario may put a figure up a tree that is not on the map, so none is brought down unasked."""
    movement.make_room(board, state, play)
    for figure in state.pieces.values() if "perches" in state.changed_ground else ():
        on_one = any(dist(figure.at, perch.at) <= perch.radius for perch in board.scenario.perches)
        if figure.perch and not (on_one or figure.out):
            play.tell(
                "{} is still {} ft up, with no perch there: the referee can change that.",
                figure,
                figure.perch,
            )


def after_removal(state: Skirmish, gone: Figure, play: Play) -> None:
    state.secrets.pop(gone.id, None)
    for figure in state.pieces.values():
        if figure.aiming_at == gone.id:
            figure.lose_aim()
        if gone.id in figure.opponents:
            figure.opponents.remove(gone.id)
    attacks.drop_stale_shot(state, play)


def evasion(board: Board, figure: Figure) -> Ruling[Escape]:
    situation = Evasion(dodge=figure.dodge, wounds=figure.wounds, aware=figure.alert)
    return EVADE(situation, board.tables).citing({"dodge": (figure, "dodge")})


def wound(state: Skirmish, figure: Figure, amount: int, cause: str, by: Figure | None, play: Play) -> None:
    """Wound a figure by an area, a condition or the referee.

    As a shot does, it alerts the figure's side, and shows a hidden one only if it falls.
    """
    if figure.out:
        play.tell("{} is out of the fight already.", figure)
        return
    if not amount:
        return
    points, left = min(amount, wounds.left(figure)), wounds.left(figure)
    play.blow(by, cause, figure, points)
    unwary = any(not each.alert for each in state.standing(figure.side))
    if figure.hidden_from and (unwary or points == left):
        play.clue()
    if points == left:
        hiding.show(state, figure)
    else:
        text = "{} takes {}, and is {} from falling."
        play.tell(text, figure, wounds.in_words(points), left - points, veiled="{} is wounded.")
    wounds.hurt(figure, points, play)
    hiding.raise_alarm(state, figure.side, play)
    attacks.drop_stale_shot(state, play)


def heal(figure: Figure, amount: int, play: Play) -> None:
    if not figure.wounds:
        play.tell("{} has no wounds to heal.", figure, veiled="")
    elif amount:
        figure.wounds = max(figure.wounds - amount, 0)
        play.tell("{} has {} now.", figure, wounds.in_words(figure.wounds), veiled="")
        wounds.recover(figure, play)
