"""Checks on forks, guesses, and pieces that come and go."""

import json
from contextlib import suppress

from adjudge.battle import Battle
from adjudge.conformance.expecting import expect, some
from adjudge.core.battle.engine.cast import entries_by_side
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record import patches
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput
from adjudge.core.reading.paths import merged

_ORDERS = 12  # played on after each change


def play_on(battle: Battle) -> None:
    for turn in range(_ORDERS):
        if not battle.outcome:
            battle.bot("random" if turn % 3 else "captain")
    json.dumps([battle.view(seat) for seat in (*battle.sides, REFEREE)])


def check_forks(battle: Battle, picks: Dice) -> None:
    before, fork, other = battle.summary(), battle.fork(), battle.fork()
    play_on(fork)
    saved = patches.save(battle.recorded.setup.game, battle.recorded.engine.state)
    expect(patches.digest(saved) == before["digest"], "playing a fork changed the battle")
    play_on(other)
    expect(fork.summary() == other.summary(), "two forks play otherwise")
    for seat in battle.sides:
        guess = battle.fork(seat, seed=picks.die(1_000_000))
        one, two = (each.view(seat) for each in (guess, battle))
        expect(one == two, f"a guess by {seat} changes what that side sees")
        play_on(guess)


def check_cast(battle: Battle, picks: Dice) -> None:
    """Play goes on after a piece is added, with the same turn in hand, and after one is removed."""
    fork, setup = battle.fork(), battle.recorded.setup
    side, entries = some(list(zip(setup.sides, entries_by_side(setup.data), strict=True)), picks, 1)[0]
    typed, (width, height) = some(entries, picks, 1)[0], setup.game.scenario.size
    for _ in range(_ORDERS):
        with suppress(BadInput):  # the place may be taken
            fork.add(
                side,
                merged(typed, {"name": "Latecomer", "at": [picks.die(width) - 1, picks.die(height) - 1]}),
            )
            break
    view = fork.view()
    expect("Latecomer" in [piece["name"] for piece in view["pieces"]], "no piece could be added")
    expect(
        bool(fork.outcome) or view["acting"] == battle.view()["acting"], "an arrival took the turn in hand"
    )
    play_on(fork)
    fork.remove(gone := some(view["pieces"], picks, 1)[0]["id"])
    play_on(fork)
    expect(gone not in [piece["id"] for piece in fork.view()["pieces"]], "a piece that was removed is back")
    fork.undo(fork.version - battle.version)
    expect(fork.summary() == battle.summary(), "undoing an arrival and a removal leaves another battle")
