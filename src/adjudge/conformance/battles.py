"""One random battle, with the checks that are made along the way."""

import json

from adjudge.battle import Battle
from adjudge.bots.playout import play_out
from adjudge.conformance import forks, improvising, orders, rules, secrets
from adjudge.conformance.expecting import expect, expect_unnamed
from adjudge.core.battle.campaign.carry_over import CarryOver
from adjudge.core.battle.campaign.listing import EntryMaker
from adjudge.core.battle.campaign.survivors import survivors_of
from adjudge.core.battle.engine.conditions import Veteran
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record import patches
from adjudge.core.battle.record.entries import read_lines
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.verify import verify
from adjudge.core.dice.sources import Dice, SeededDice

_MOST_ORDERS = 100_000
_CLOSE_LOOKS = 25  # one turn in this many has all its orders and views checked
_STRICT_LOOKS = 3  # of those, in one battle


def check_battle(setup: Setup, seed: int, strict: bool) -> None:
    lines: list[str] = []
    bots = dict.fromkeys(setup.sides, "random")
    battle = Battle(setup, seed=seed, record=lines.append, bots=bots)
    recorded, looks = battle.recorded, _STRICT_LOOKS if strict else 0
    picks, strict_picks = SeededDice(f"{seed}:conformance"), SeededDice(f"{seed}:strict")
    while not battle.outcome:
        expect(battle.version < _MOST_ORDERS, "the battle does not end")
        expect(bool(battle.legal_orders()), "a piece has no legal order")
        if picks.die(_CLOSE_LOOKS) == 1 or not battle.version:
            orders.check_offers(recorded.engine, picks)
            orders.check_refusals(recorded, picks)
            secrets.check_secrets(recorded, picks)
            orders.check_overruling(setup, recorded.engine, picks)
            if looks:
                looks -= 1
                _look_strictly(battle, strict_picks)
        hidden = [(piece, set(piece.hidden_from)) for piece in recorded.engine.state.pieces.values()]
        battle.bot()
        for piece, before in hidden:
            for seat in before.intersection(piece.hidden_from):
                expect_unnamed(piece, battle.log(seat, since=battle.version), f"the log of {seat}")
    secrets.check_secrets(recorded, picks)
    _check_record(battle, lines)
    if strict:
        rules.check_recalled_rolls(setup, seed)
        check_own_dice(setup, seed)
        check_carrying(battle)
        for line in battle.log():
            if line["ruling"]:
                rules.check_not_yours(line["ruling"])


def _look_strictly(battle: Battle, picks: Dice) -> None:
    rules.check_marks(battle.recorded, picks)
    secrets.check_twins(battle.recorded, picks)
    forks.check_forks(battle, picks)
    forks.check_cast(battle, picks)
    improvising.check_effects(battle, picks)
    improvising.check_concealing(battle, picks)


def _check_record(battle: Battle, lines: list[str]) -> None:
    record, setup = read_lines(lines), battle.recorded.setup
    expect(Battle.resume(record).summary() == battle.summary(), "the record opens as another battle")
    verdict = verify(record)
    expect(verdict.status == "sound", verdict.message)
    unrecorded = patches.save(setup.game, play_out(setup, battle.seed, battle.bots).state)
    expect(patches.digest(unrecorded) == battle.summary()["digest"], "it plays otherwise without a record")


def check_carrying(battle: Battle) -> None:
    recorded, setup = battle.recorded, battle.recorded.setup
    if not setup.game.lasting_fields:
        return
    expect(isinstance(setup.game.scenario.listed()[0].entrant, Veteran), "its entrant is not a Veteran")
    survivors, lister = {each.name: each for each in survivors_of(recorded)}, EntryMaker(setup)
    for slot in CarryOver(setup, recorded, {name: {"back": True} for name in survivors}).slots:
        if slot.name in survivors:
            is_same = lister.figures(slot.entry) == survivors[slot.name].figures
            expect(is_same, f"{slot.name} does not start the next battle as it ended this one")


_ENTRIES = 150


def check_own_dice(setup: Setup, seed: int) -> None:
    """Waiting at every roll changes nothing, survives reopening, and says what the dice are for."""
    lines: list[str] = []
    bots = dict.fromkeys(setup.sides, "random")
    battle = Battle(setup, seed=seed, bots=bots, record=lines.append, real_dice=[*setup.sides, REFEREE])
    plain, last = Battle(setup, seed=seed, bots=bots), None
    while battle.pending or not (battle.outcome or battle.version > _ENTRIES):
        if roll := battle.pending:
            same = last and roll["purpose"] == last["purpose"] and roll != last
            expect(
                not same, f"two different rolls both read '{roll['purpose']}': name them with `dice.purpose`"
            )
            json.dumps([battle.view(seat) for seat in battle.sides] if battle.version % 5 == 0 else [])
            battle.roll()
        else:
            battle.bot()
            plain.bot()
        last = roll
    expect(battle.summary() == plain.summary(), "it plays otherwise when it waits for each roll")
    one, other = ([line["text"] for line in each.log()] for each in (battle, plain))
    expect(one == other, "it is told otherwise when it waits for each roll")
    verdict = verify(read_lines(lines))
    expect(verdict.status == "sound", verdict.message)
    half = Battle.resume(read_lines(lines[: len(lines) // 2 + 1]))
    half.roll() if half.pending else half.view()
