"""The checks that every game must pass. In a plug-in's tests: `adjudge.conformance.check("mygame")`."""

from adjudge.conformance.battles import check_battle
from adjudge.conformance.expecting import expect
from adjudge.conformance.rules import check_rules
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.rules.system import find_system

__all__ = ["check"]


def check(system: str, battles: int = 3, seed: int = 0, *, strict: bool = False) -> None:
    """Raise `AssertionError` at the first fault in a game's rules, or in random battles over its scenarios.

    Each offered order applies, a refused order changes nothing, play always ends, a record replays to the
    same digest, and no view, log, refusal or bot depends on what is hidden.

    `strict` adds the deeper checks: odds against every face in turn, true citations, recalled rolls,
    owned rolls, battles that differ in secrets, forks, and a changing cast.
    """
    found = find_system(system)
    check_rules(found, strict)
    setups = {name: Setup.read(name) for name in found.scenarios}
    expect(bool(setups), "there is no scenario")
    for number in range(battles):
        name = list(setups)[number % len(setups)]
        try:
            check_battle(setups[name], seed + number, strict)
        except Exception as error:
            raise AssertionError(
                f"{name} with seed {seed + number}: {type(error).__name__}: {error}"
            ) from error
