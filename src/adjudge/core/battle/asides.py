"""What goes in the log without touching the battle: talk, a free roll, a pointing finger, and notices."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.entries import UNSEATED, Request, speaker, undo_in_words
from adjudge.core.battle.record.recorded_play import Event
from adjudge.core.battle.setup.bestiary import public_tables
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.asking import Asked
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import Form, Name, Place, fill
from adjudge.core.reading.words import spoken
from adjudge.core.rules.house import RULES
from adjudge.core.rules.situations import ask, rule_in_force

_TALK = 500  # characters


@dataclass(slots=True, kw_only=True)
class FreeRoll(Form):
    """`roll` is dice, or a situation."""

    roll: Any
    label: Name | None = None
    secret: bool = False


def events_of(setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
    """The log's lines for a request that runs no rule of battle."""
    who = speaker(request)
    match request.kind:
        case "talk":
            return _talk(engine, request)
        case "point":
            return _point(engine, request)
        case "free-roll":
            return _free_roll(setup, engine, request, seed)
        case "retract":
            return []
        case "undo":
            text = undo_in_words(request, request.count)
        case "redo":
            text = f"{who} restores what was taken back."
        case _ if request.value and request.path == UNSEATED:
            text = f"The {request.value} bot takes over those of {request.side} that no player holds."
        case _ if request.value:
            text = f"The {request.value} bot takes over {request.side}."
        case _:
            text = f"{request.side} is played by people again."
    return [Event(text, engine.rounds)]


def _talk(engine: Engine, request: Request) -> list[Event]:
    """One line, in quotes and of its own kind, so that it cannot pass for a roll."""
    text = " ".join(str(request.value).split())
    if not 1 <= len(text) <= _TALK:
        raise BadInput(f"say from 1 to {_TALK} characters")
    return [Event(f"{speaker(request)} says: {_quoted(text)}", engine.rounds, kind="talk")]


def _quoted(text: str) -> str:
    """Nothing in it may close the quotes, or move words out of them by a change of writing direction."""
    plain = "".join(letter for letter in text if not _is_trick(letter))
    return "“" + plain.replace("“", '"').replace("”", '"') + "”"


def _is_trick(letter: str) -> bool:
    overrides = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return unicodedata.category(letter) in ("Cc", "Cs") or unicodedata.bidirectional(letter) in overrides


def _point(engine: Engine, request: Request) -> list[Event]:
    at: tuple[int, int] = fill(Place, request.value)  # type: ignore[arg-type]
    if not engine.game.scenario.holds(at):
        raise BadInput(f"{list(at)} is off the map")
    area = {"shape": "burst", "at": list(at), "toward": None, "radius": 0}
    return [Event(f"{speaker(request)} points at {list(at)}.", engine.rounds, kind="point", area=area)]


def _free_roll(setup: Setup, engine: Engine, request: Request, seed: int) -> list[Event]:
    """Its dice have a `seed` of their own, so that the battle's stay as they would have been."""
    asked, faces = fill(FreeRoll, request.value), request.typed
    if isinstance(asked.roll, Mapping):
        what, result, ruling = _ruled(
            setup, request.by, asked.roll, faces, None if faces is not None else seed
        )
    else:
        dice, ruling = Asked(str(asked.roll)), None
        total, shown = dice.roll(faces, None if faces is not None else seed)
        answer = ("yes" if total else "no") if dice.is_question else str(total)
        what, result = str(dice.pool), f"{answer} ({', '.join(map(str, shown)) or 'no dice'})"
    label = f" for {_quoted(asked.label)}" if asked.label else ""
    text = f"{speaker(request)} rolls {what}{label}{' with real dice' if faces else ''}"
    told = Event(f"{text}: {result}.", engine.rounds, ruling=ruling, kind="roll", real_dice=bool(faces))
    if not asked.secret:
        return [told]
    told.seen_by = []
    notice = Event(f"{text}, for the game master's eyes.", engine.rounds, [request.by], kind="roll")
    return [told] if request.by == REFEREE else [notice, told]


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
    return rule.name, ", ".join([spoken(result["outcome"]), *figures]), ruling._brief()
