"""Is this too deadly? The chance that heroes, who are the pieces aboard others, go down."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from adjudge.core.battle.model.state import State
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match, unknown

Parties = Mapping[str, Mapping[str, str]]
"""For each side that has heroes, their names by their ids."""


class HeroLoss(NamedTuple):
    """That any of a side's heroes goes down, that all do, or that one `hero` does."""

    side: str
    who: Literal["any", "all", "hero"]
    hero: str = ""

    def in_words(self, parties: Parties) -> str:
        if self.who == "hero":
            return f"{parties[self.side][self.hero]} goes down"
        whose = f" of {self.side}" * (len(parties) > 1)
        return f"{'a' if self.who == 'any' else 'every'} hero{whose} goes down"


def parties_of(setup: Setup) -> Parties:
    scenario = setup.game.scenario
    carried, parties = scenario.carriers(), dict[str, dict[str, str]]()
    for each in scenario.listed():
        if each.id in carried:
            parties.setdefault(each.side, {})[each.id] = each.name
    return parties


def risks_met(setup: Setup, parties: Parties, end: State[Any]) -> Iterator[HeroLoss]:
    """The risks that came true in a battle. A hero who got away did not go down."""
    for side, heroes in parties.items():
        fates = {key: end.pieces[key].out for key in heroes if key in end.pieces}
        down = [key for key, fate in fates.items() if fate and not match(fate, setup.game.safe_fates)]
        yield from (HeroLoss(side, "hero", key) for key in down)
        if down:
            yield HeroLoss(side, "any")
        if len(down) == len(heroes):
            yield HeroLoss(side, "all")


def find_risk(setup: Setup, who: str, side: str | None) -> HeroLoss:
    """`who` is `any`, `all` or a hero's name. With no `side`, it is the first that has such heroes."""
    parties = parties_of(setup)
    if side is not None:
        parties = {name: heroes for name, heroes in parties.items() if name == setup.side(side)}
    if not parties:
        whose = "the scenario" if side is None else setup.side(side)
        raise BadInput(f"needs heroes, and {whose} has none aboard any piece", "risk")
    if word := match(who, ["any", "all"]):
        return HeroLoss(next(iter(parties)), "any" if word == "any" else "all")
    risks = {
        word: HeroLoss(name, "hero", key)
        for name, heroes in parties.items()
        for key, hero in heroes.items()
        for word in (hero, key)
    }
    if found := match(who, risks):
        return risks[found]
    names = [hero for heroes in parties.values() for hero in heroes.values()]
    raise BadInput(unknown(who, ["any", "all", *names], "risk"), "risk")
