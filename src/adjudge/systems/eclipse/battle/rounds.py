"""The sequence of a round: each side keeps watch, the unwary march, and the rest act by initiative."""

from operator import attrgetter

from adjudge.kit import Play
from adjudge.systems.eclipse.battle import hiding, movement
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.state import Figure, Skirmish


def next_phase(board: Board, state: Skirmish, play: Play) -> None:
    first = state.phase == "set-up"
    state.round, state.phase = state.round + 1, "actions"
    if state.round > board.scenario.rounds:
        return
    if first:
        movement.make_room(board, state, play)
    figures = [figure for figure in state.pieces.values() if not figure.out]
    for figure in figures if first else ():
        roll_initiative(figure, play)
    play.could_find()  # no side knows whether there is anybody to watch for
    if any(figure.hidden_from or not figure.alert for figure in figures):
        for side in board.scenario.sides:
            hiding.keep_watch(board, state, side.name, play)
            movement.march(board, state, side.name, play)
    for figure in state.pieces.values():
        refresh(board, figure)
    state.queue = [figure.id for figure in sorted(figures, key=attrgetter("initiative"), reverse=True)]


def refresh(board: Board, figure: Figure) -> None:
    figure.actions = board.numbers.turns.actions if figure.alert else 0
    figure.opponents = []


def roll_initiative(figure: Figure, play: Play) -> None:
    figure.initiative = play.dice("Initiative for {}", figure).die(20) + figure.agility
