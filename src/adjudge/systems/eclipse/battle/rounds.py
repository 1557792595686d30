"""The sequence of a round: each side keeps watch, the unwary march, and the rest act by initiative."""

from operator import attrgetter

from adjudge.kit import Play
from adjudge.systems.eclipse.battle import hiding, movement
from adjudge.systems.eclipse.battle.board import Field
from adjudge.systems.eclipse.battle.state import Figure, Skirmish


def next_phase(field: Field, state: Skirmish, play: Play) -> None:
    first = state.phase == "set-up"
    state.round, state.phase = state.round + 1, "actions"
    if state.round > field.scenario.rounds:
        return
    if first:
        movement.make_room(field, state, play)
    figures = [figure for figure in state.pieces.values() if not figure.out]
    for figure in figures if first else ():
        roll_initiative(figure, play)
    play.could_find()  # no side knows whether there is anybody to watch for
    if any(figure.hidden_from or not figure.alert for figure in figures):
        for side in field.scenario.sides:
            hiding.keep_watch(field, state, side.name, play)
            movement.march(field, state, side.name, play)
    for figure in state.pieces.values():
        refresh(field, figure)
    state.queue = [figure.id for figure in sorted(figures, key=attrgetter("initiative"), reverse=True)]


def refresh(field: Field, figure: Figure) -> None:
    figure.actions = field.numbers.turns.actions if figure.alert else 0
    figure.opponents, figure.incoming = [], None


def roll_initiative(figure: Figure, play: Play) -> None:
    figure.initiative = play.dice("Initiative for {}", figure).die(20) + figure.agility
