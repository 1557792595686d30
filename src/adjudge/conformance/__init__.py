"""The checks that every game must pass. In a plug-in's tests: `adjudge.conformance.check("mygame")`."""

import re

from adjudge.conformance.battles import check_battle
from adjudge.conformance.expecting import expect
from adjudge.conformance.rules import check_rules
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.words import match
from adjudge.core.rules.own.games import EXAMPLES, example_games
from adjudge.core.rules.system import find_system, registered

__all__ = ["check"]


def check(system: str, battles: int = 3, seed: int = 0, *, strict: bool = False) -> None:
    """Raise `AssertionError` at the first fault in a game's rules, or in random battles over its scenarios.

    For a game of one's own, `system` is a scenario: its file, or a shipped one's name.

    Each offered order applies, a refused order changes nothing, play always ends, a record replays to the
    same digest, and no view, log, refusal or bot depends on what is hidden.

    `strict` adds the deeper checks: odds against every face in turn, true citations, recalled rolls,
    owned rolls, battles that differ in secrets, forks, and a changing cast.
    """
    if match(system, registered()) or not re.search(r"^own$|[./\\]", system):
        check_rules(found := find_system(system), strict)
        names = list(found.scenarios)
    else:
        example = match(system.replace(".", "/"), example_games())
        names = list(example_games()) if system == EXAMPLES else [example or system]
    setups = {name: Setup.read(name) for name in names}
    expect(bool(setups), "there is no scenario")
    for number in range(battles):
        name = list(setups)[number % len(setups)]
        try:
            check_battle(setups[name], seed + number, strict)
        except Exception as error:
            raise AssertionError(
                f"{name} with seed {seed + number}: {type(error).__name__}: {error}"
            ) from error
