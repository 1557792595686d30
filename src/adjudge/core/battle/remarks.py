"""Remarks: talk, pointers and free rolls. Anybody may add one to the log, and it changes nothing else."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.commands import KINDS, Aside, Request, speaker
from adjudge.core.battle.record.recorded_play import Event
from adjudge.core.battle.setup.bestiary import public_tables
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.asking import TypedDice
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import Name, Place, fill, typed_as
from adjudge.core.reading.words import match, spoken
from adjudge.core.rules.house import RULES
from adjudge.core.rules.situations import ask, rule_in_force

_TALK = 500  # characters


@dataclass(frozen=True)
class Remark(Aside):
    """A subclass is also a method of `Battle` and a route, as an `Intervention` is."""

    can_be_retracted = True
    rolls_dice: ClassVar[bool] = False
    method_name: ClassVar[str | None] = None
    """The name of its method, where that is not its `kind`."""

    def lines(self, setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
        """Write its lines of the log. Any dice come from `seed`, so the battle's own stay as they were."""
        raise NotImplementedError


@dataclass(frozen=True)
class Talk(Remark):
    """Say something. It is logged in quotes and marked as talk, so that it cannot pass for a roll."""

    kind, method_name = "talk", "say"
    text: Annotated[str, typed_as(str)]

    def lines(self, setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
        text = " ".join(self.text.split())
        if not 1 <= len(text) <= _TALK:
            raise BadInput(f"say from 1 to {_TALK} characters")
        return [
            Event(f"{speaker(request.by, request.player)} says: {_quoted(text)}", engine.rounds, kind="talk")
        ]


@dataclass(frozen=True)
class PointAt(Remark):
    """Show everybody a place on the map."""

    kind = "point"
    at: list[int]

    def lines(self, setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
        at: tuple[int, int] = fill(Place, self.at)  # type: ignore[arg-type]
        if not engine.game.scenario.holds(at):
            raise BadInput(f"{list(at)} is off the map")
        area = {"shape": "burst", "at": list(at), "toward": None, "radius": 0}
        text = f"{speaker(request.by, request.player)} points at {list(at)}."
        return [Event(text, engine.rounds, kind="point", area=area)]


@dataclass(frozen=True)
class FreeRoll(Remark):
    """Roll dice, or a situation, into the log. If it is `secret`, only the game master reads the result."""

    kind, rolls_dice = "free-roll", True
    roll: Annotated[
        str | dict[str, Any], typed_as(lambda given: given if isinstance(given, dict) else str(given))
    ]
    label: str | None = None
    secret: bool = False

    def lines(self, setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
        faces = request.typed
        own_seed = seed if faces is None else None
        if isinstance(self.roll, Mapping):
            what, result, ruling = _ruled(setup, request.by, self.roll, faces, own_seed)
        else:
            dice, ruling = TypedDice(str(self.roll)), None
            total, shown = dice.roll(faces, own_seed)
            answer = ("yes" if total else "no") if dice.is_question else str(total)
            what, result = str(dice.pool), f"{answer} ({', '.join(map(str, shown)) or 'no dice'})"
        label = f" for {_quoted(fill(Name, self.label))}" if self.label else ""
        text = (
            f"{speaker(request.by, request.player)} rolls {what}{label}{' with real dice' if faces else ''}"
        )
        told = Event(f"{text}: {result}.", engine.rounds, ruling=ruling, kind="roll", real_dice=bool(faces))
        if not self.secret:
            return [told]
        told.seen_by = []
        notice = Event(f"{text}, for the game master's eyes.", engine.rounds, [request.by], kind="roll")
        return [told] if request.by == REFEREE else [notice, told]

    def with_definition(self, kept: Mapping[str, Any]) -> "FreeRoll":
        """A rule that the house keeps may be newer than the battle, so the record gets its definition."""
        if isinstance(self.roll, dict) and (name := match(self.roll.get("rule"), kept)):
            return replace(self, roll={"define": kept[name]} | self.roll)
        return self


def remarks() -> dict[str, type[Remark]]:
    """Each by the name of its method."""
    return {each.method_name or each.kind: each for each in KINDS.values() if issubclass(each, Remark)}


def _quoted(text: str) -> str:
    """Nothing in it may close the quotes, or move words out of them by a change of writing direction."""
    plain = "".join(letter for letter in text if not _is_trick(letter))
    return "“" + plain.replace("“", '"').replace("”", '"') + "”"


def _is_trick(letter: str) -> bool:
    overrides = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return unicodedata.category(letter) in ("Cc", "Cs") or unicodedata.bidirectional(letter) in overrides


def _ruled(
    setup: Setup, by: str, situation: Mapping[str, Any], faces: list[int] | None, seed: int | None
) -> tuple[str, str, dict[str, Any]]:
    """A rule of the battle's own game has the battle's tables, and one of one's own its house."""
    document = Document.of(situation)
    rule, tables = rule_in_force(document, [Document.of({RULES: setup.own.get(RULES, {})})])
    if rule in setup.system.rules:
        tables = setup.game.tables if by == REFEREE else public_tables(setup.system, setup.game.tables)
    with document.blamed():
        ruling = ask(rule, document, tables).roll(dice=faces, seed=seed)
    if (result := ruling.result) is None:
        raise Refused.of(ruling.refusals)
    figures = [f"{spoken(name)} {value}" for name, value in result.items() if type(value) is int]
    return rule.name, ", ".join([spoken(result["outcome"]), *figures]), ruling.to_brief_dict()
