"""What the game master does to a piece between two battles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from adjudge.core import limits
from adjudge.core.battle.campaign.listing import EntryMaker, changed, stance, value_of
from adjudge.core.battle.campaign.slots import Slot
from adjudge.core.battle.campaign.survivors import Survivor
from adjudge.core.battle.engine.cast import Typed, several
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Count, Form, Many, Name, fill, typed_as
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.citing import figure_key


@dataclass(frozen=True, kw_only=True)
class Repair(Form):
    """What the game master does to one piece between battles.

    `lift` names conditions, and `reset` figures that are to be as the scenario gives them.
    """

    heal: Annotated[Count, typed_as(lambda given: limits.NUMBER if match(given, ["all"]) else given)] = 0
    lift: Many[Name] = ()
    reset: Many[Name] = ()
    back: bool = False
    fresh: bool = False
    joins: Name | None = None
    replaces: Name | None = None

    @property
    def brings_it_back(self) -> bool:
        return bool(self.back or self.heal or self.joins or self.replaces)

    def check(self) -> None:
        if sum(map(bool, (self.fresh, self.joins, self.replaces))) > 1:
            raise BadInput("takes only one of fresh, joins and replaces")


def read_repairs(given: Mapping[str, Any], survivors: Sequence[Survivor]) -> dict[str, Repair]:
    repairs = {each.name: Repair() for each in survivors}
    for typed, repair in given.items():
        if (name := match(typed, repairs)) is None:
            raise BadInput(unknown(typed, repairs, "piece of the last battle"), "repairs")
        try:
            repairs[name] = fill(Repair, repair)
        except BadInput as error:
            under = ("repairs", typed)
            raise BadInput.of(each._replace(field=under + each.field) for each in error.problems) from None
    return repairs


def repaired(
    lister: EntryMaker, slot: Slot, survivor: Survivor, repair: Repair
) -> tuple[Typed, dict[str, str]]:
    """The entry that puts a survivor in a slot, and where its figures came from."""
    figures, origins = dict(survivor.figures), survivor.figures_from
    if reset := _known(repair.reset, list(figures), "figure"):
        listed, keys = lister.figures(slot.entry), set(map(figure_key, reset))
        figures |= {key: listed[key] for key in reset}
        origins = _marks(origins, lambda key: key not in keys) | _marks(slot.figures_from, keys.__contains__)
    like = slot.entry
    if not (survivor.type and match(value_of(like, "type"), [survivor.type])):
        like = changed(stance(lister.setup, like), {"type": survivor.type})
    entry = lister.entry(like, figures)
    if repair.heal:
        entry = lister.entry(like, lister.figures(entry, repair.heal))
    lifted = _known(repair.lift, [each["label"] for each in survivor.conditions], "condition")
    held = [*several(entry, "conditions"), *(e for e in survivor.conditions if e["label"] not in lifted)]
    token = survivor.token_picture or value_of(entry, "token_picture")
    return changed(entry, {"token_picture": token, "conditions": held or None}), origins


def _marks(origins: Mapping[str, str], is_wanted: Callable[[str], bool]) -> dict[str, str]:
    return {path: mark for path, mark in origins.items() if is_wanted(path.partition(".")[0])}


def _known(words: Sequence[str], choices: Sequence[str], what: str) -> list[str]:
    for word in words:
        if match(word, choices) is None:
            raise BadInput(unknown(word, choices, what))
    return [match(word, choices) or "" for word in words]
