"""The commands that begin with `ref`, other than those that only show something."""

import re
import sys
from dataclasses import MISSING, Field, fields
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from adjudge.battle import Battle
from adjudge.cli.drawing.terminal import say
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record.commands import Request
from adjudge.core.battle.referee.commands import Intervention, PlaceArea, interventions
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import parse_value
from adjudge.core.reading.forms import fill
from adjudge.core.reading.words import match, plain_signs

_BY_WORD = {each.kind: each for each in interventions().values()}
HELP = {
    "ref retract": "Strike out the last talk, pointer or free roll",
    "ref allow ORDER": "Allow a refused shot",
    "ref +N LABEL: ORDER": "Give an order with a modifier of your own",
    "ref undo [COUNT], ref redo": "Take back any orders, or restore them",
    "ref dice": "Switch real dice on or off for the secret rolls",
    "ref map, ref log": "Show the map with nothing hidden, or what nobody was told",
}


def referee(battle: Battle, line: str) -> None:
    word, _, rest = line.partition(" ")
    if modifier := re.fullmatch(r"([+-]\d{1,6})\s*(.*?)\s*:(.*)", plain_signs(line)):
        value, label, order = modifier.groups()
        allowed = order.strip().removeprefix("allow ")
        modifiers = {label or "The referee's modifier": int(value)}
        battle.order(allowed, seat=REFEREE, modifiers=modifiers, allow=allowed != order.strip())
        return
    match word.lower():
        case kind if kind in _BY_WORD:
            command = _read(_BY_WORD[kind], rest)
            if not isinstance(command, PlaceArea) or _agrees_to_area(battle, command.area):
                battle.do(Request(command))
        case "allow":
            battle.order(rest, seat=REFEREE, allow=True)
        case "undo":
            battle.undo(_back_to_a_person(battle, read_count(rest.split())))
        case "redo":
            battle.redo()
        case "retract":
            _retract(battle)
        case call if match(call, battle.recorded.engine.referee_actions):
            battle.order(line, seat=REFEREE)
        case _:
            raise BadInput("The referee can: " + "; ".join(referee_help(battle)))


def _read(kind: type[Intervention], text: str) -> Intervention:
    """Read a command's fields as they are typed. The optional ones at the end may be left out."""
    wanted, types = fields(kind), get_type_hints(kind)
    if kind.separator == " ":
        text = re.sub(r"^\s*([^\s=]+)\s*=", r"\1 ", text)  # people also type PATH=VALUE
    parts = [part.strip() for part in text.strip().split(kind.separator, len(wanted) - 1)]
    given = {each.name: part for each, part in zip(wanted, parts, strict=False) if part}
    if len(given) < len(list(filter(None, parts))) or any(
        _is_needed(each) and each.name not in given for each in wanted
    ):
        raise BadInput(f"That is typed as: {_usage(kind)}. {_about(kind)}")
    return fill(kind, {name: _value(types[name], part) for name, part in given.items()})


def _is_needed(field: Field[Any]) -> bool:
    return field.default is MISSING and field.default_factory is MISSING


def _value(wanted: Any, text: str) -> Any:
    choices = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else [wanted]
    if any(get_origin(each) is dict for each in choices):
        return labelled(text)
    return text if str in choices else parse_value(text)


def _usage(kind: type[Intervention]) -> str:
    names = [each.name.upper() if _is_needed(each) else f"[{each.name.upper()}]" for each in fields(kind)]
    return f"ref {kind.kind} {f'{kind.separator.strip()} '.join(names)}".strip()


def _about(kind: type[Intervention]) -> str:
    return (kind.__doc__ or "").partition("\n")[0].rstrip(".")


def keys_and_values(text: str) -> Any:
    """YAML's `{a: 1, b: 2}`, with or without its braces."""
    return parse_value(text if text.startswith("{") else f"{{{text}}}")


def labelled(text: str) -> Any:
    """`Blessed, rounds: 3` is short for `label: Blessed, rounds: 3`."""
    label, _, rest = text.partition(",")
    return keys_and_values(text) if ":" in label else {"label": label.strip(), **keys_and_values(rest)}


def _agrees_to_area(battle: Battle, area: Any) -> bool:
    # Whoever shares the screen must not learn of a hidden piece.
    caught = battle.area_odds(area, SPECTATOR)["caught"]
    names = {piece["id"]: piece["name"] for piece in battle.view(SPECTATOR)["pieces"]}
    for each in caught:
        saves = f", {each['percent']} to save" if each["ruling"] and each["saves"] else ""
        damage = f", {each['damage']:.1f} damage on average" if each["damage"] else ""
        say(f"{names[each['piece']]} is caught{saves}{damage}.", indent=2)
    if not caught:
        say("Nobody in sight is caught.", indent=2)
    return agrees("Place it?")


def _retract(battle: Battle) -> None:
    remarks = [line["number"] for line in battle.log() if line["kind"] and not line["undone"]]
    if not remarks:
        raise BadInput("There is no talk, pointer or free roll to strike out.")
    battle.retract(remarks[-1])
    say("It is struck out.")


def agrees(question: str) -> bool:
    """Ask for a yes.

    A script that is piped in is not asked, since its next line would be taken for the answer.
    """
    return not sys.stdin.isatty() or input(f"{question} (y/n) ").strip().lower() in ("y", "yes")


def referee_help(battle: Battle) -> dict[str, str]:
    calls = battle.recorded.engine.referee_actions
    commands = {_usage(each): _about(each) for each in _BY_WORD.values()}
    return {f"ref {action.usage()}": action.summary() for action in calls.values()} | commands | HELP


def _back_to_a_person(battle: Battle, count: int) -> int:
    """Count the orders to undo: at least `count`, and on past the bots', who would only give theirs again."""
    trial = battle.fork()
    trial.undo(count)
    while trial.acting in battle.bots and any(trial.recorded.history.orders_back()):
        trial.undo()
        count += 1
    return count


def read_count(words: list[str]) -> int:
    if words[1:] or not re.fullmatch(r"[0-9]{1,6}", words[0] if words else "1"):
        raise BadInput("That takes one whole number.")
    return int(words[0]) if words else 1
