"""Verifying a record: its orders are played again, and all that came of each must be the same."""

import json
from functools import partial
from typing import Literal, NamedTuple

from adjudge.core.battle.record import migrations, patches
from adjudge.core.battle.record.entries import CORE_VERSION, Entry, Record, to_line
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.core.battle.record.patches import Saved
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput, Refused

_PARTS = {"dice": "the dice", "events": "the rulings or their results"}


class Verification(NamedTuple):
    """What verifying found. `rules-changed` means that an order now plays otherwise, but was given under
    other rules.
    """

    status: Literal["sound", "altered", "rules-changed"]
    order: int | None
    message: str


def verify(record: Record) -> Verification:
    header = record.header
    setup = Setup.restore(header.setup())
    battle, saved = None, header.state
    for entry in record.entries:
        # Who used real dice is not recorded, but where the battle stopped for them is.
        waits = partial(_is_same, entry.pending) if entry.pending else None
        try:
            if battle is None:
                battle = RecordedBattle.start(setup, header.seed, typed=entry.typed, own_dice=waits)
            else:
                battle.add_entry(entry.request(), waits)
            fault = _difference(entry, battle.last)
            saved = patches.patched(saved, [entry.patch])
            if not (fault or _is_same_state(setup, saved, entry, battle.saved)):
                fault = "the changes to the battle differ from what the rules give"
            if not entry.number and not _is_same_state(setup, header.state, entry, battle.header.state):
                fault = "the pieces do not start as the scenario sets them up"
        except (BadInput, Refused) as error:
            fault = f"it cannot be played ({error})"
        what = f"Order {entry.number} ({'; '.join(entry.orders) or entry.kind})"
        if entry.number in record.altered:
            return Verification(
                "altered", entry.number, f"{what} was altered: {fault or 'its checksum is wrong'}."
            )
        if fault and (versions := _other_versions(entry, setup)):
            message = (
                f"{what} was played under {versions}: {fault}. "
                "Its checksum holds. Later orders are not checked."
            )
            return Verification("rules-changed", entry.number, message)
        if fault:
            return Verification("altered", entry.number, f"{what} was altered: {fault}.")
    return Verification(
        "sound", None, f"All {len(record.entries) - 1:,} entries play again just as recorded."
    )


def _is_same(awaited: RequestedRoll, roll: RequestedRoll) -> bool:
    return roll.after == awaited.after


def _is_same_state(setup: Setup, recorded: Saved, entry: Entry, played: Saved) -> bool:
    """A state that was saved in an older form is compared in today's."""
    return (
        recorded == played
        or patches.save(setup.game, setup.load(recorded, entry.state_version).state) == played
    )


def _other_versions(entry: Entry, setup: Setup) -> str | None:
    if entry.rules_version != setup.game.rules_version:
        return f"rules version {entry.rules_version}, and these are version {setup.game.rules_version}"
    if entry.core_version != CORE_VERSION:
        return f"version {entry.core_version} of Adjudge's core, and this is version {CORE_VERSION}"
    return None


def _difference(recorded: Entry, played: Entry) -> str | None:
    then, now = (
        migrations.as_recorded_by(recorded.core_version, json.loads(to_line(each)))
        for each in (recorded, played)
    )
    unchecked = {"check", "patch", "rules_version", "state_version", "core_version"}
    for key in [*_PARTS, *sorted((then.keys() | now.keys()) - unchecked)]:
        if then.get(key) != now.get(key):
            return f"{_PARTS.get(key, f'the details ({key})')} differ from what the rules give"
    return None
