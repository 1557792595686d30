"""A creature's own saving throw, as its host game rolls it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from adjudge.kit import BadInput, Cited, Form, Many, Modifier, Rule, Word, Working, about
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.defense import DefenseRoll
from adjudge.systems.calidar.terms import Host
from adjudge.systems.calidar.weapons import Save, Saves, Weapon, read_save

ANY_SAVE = "all"


def check_save(save: str, host: Host, *path: str | int) -> None:
    """A d20 game's save has a number to reach. In a THAC0 game that number is the creature's own."""
    name, needs = read_save(save)
    if host == "d20" and needs is None:
        raise BadInput(f"needs a number to reach in a d20 game, such as `{name} 15`", *path)
    if host == "thac0" and needs is not None:
        raise BadInput(f"takes no number in a THAC0 game, where each creature has its own: `{name}`", *path)


def check_saves(weapons: Iterable[Weapon], host: Host, *path: str | int) -> None:
    for number, weapon in enumerate(weapons):
        if weapon.save:
            check_save(weapon.save, host, *path, "weapons", number, "save")


@dataclass(slots=True, kw_only=True)
class Throw(Form):
    save: Annotated[Save, about("Such as dex 17; in a THAC0 game, such as breath")]
    saves: Annotated[Saves, about("The creature's own, such as {dex: 3} or {breath: 13}")] = field(
        default_factory=dict
    )
    host: Annotated[Word[Host], about("The kind of host game")] = "d20"
    modifiers: Annotated[Many[Modifier], about("The referee's own, added to the d20")] = ()

    def check(self) -> None:
        check_save(self.save, self.host, "save")


def needed(save: Cited, saves: Cited, host: Host, working: Working) -> int:
    """Work out the face of a d20 that saves."""
    name, reach = read_save(save.value)
    listed: Mapping[str, int] = saves.value or {}
    found = listed.get(name, listed.get(ANY_SAVE))
    own = working.read("hosts", host, "save") if found is None else saves.gives(found)
    label = "It lists no {} save" if found is None else "Its own {} save"
    if reach is None:
        working.step("save_needs", own, label, name)
    else:
        working.step("save_needs", save.gives(reach), "A {} save against {}", name, reach)
        working.step("save_needs", own.times(-1), label, name)
    return int(working.facts["save_needs"])


def judge(throw: Throw, numbers: Numbers, working: Working) -> DefenseRoll:
    needs = needed(working.fact("save"), working.fact("saves"), throw.host, working)
    working.add_own("bonus", throw.modifiers)
    needs -= working.facts.get("bonus", 0)
    working.verdict("needs {} or more on a d20: {chance} chance of a save", max(needs, 1), success=("saved",))
    return DefenseRoll(20, needs)


SAVE = Rule("calidar.save", "A creature's saving throw in its host game", Throw, judge, ("saved", "failed"))
