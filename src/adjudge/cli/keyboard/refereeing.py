"""The commands that begin with `ref`, other than those that only show something."""

import re
import sys
from fractions import Fraction
from typing import Any

from adjudge.battle import Battle
from adjudge.cli.drawing.terminal import say
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import parse_value
from adjudge.core.reading.words import match, plain_signs
from adjudge.core.rules.lines import percent

HELP = {
    "ref set PATH VALUE": "Change a value, as in: ref set ark.at [3, 4]",
    "ref add SIDE: PIECE": "Add a piece, typed as: type: ROW, at: [3, 4]",
    "ref remove PIECE": "Take a piece off the map",
    "ref damage PIECE: DICE": "Deal a number or dice; `ref heal` mends as much",
    "ref condition PIECE: WHAT": "As in: Blessed, rounds: 3, attacks: 10",
    "ref lift PIECE: LABEL": "End a condition",
    "ref area WHAT": "As in: Fireball, at: [5, 5], radius: 2, damage: 8d6",
    "ref retract": "Strike out the last talk, pointer or free roll",
    "ref allow ORDER": "Allow a refused shot",
    "ref +N LABEL: ORDER": "Give an order with a modifier of your own",
    "ref undo [COUNT], ref redo": "Take back any orders, or restore them",
    "ref dice": "Switch real dice on or off for the secret rolls",
    "ref map, ref log": "Show the map with nothing hidden, or what nobody was told",
}


def referee(battle: Battle, line: str) -> None:
    word, _, rest = line.partition(" ")
    before, colon, after = map(str.strip, rest.partition(":"))
    if modifier := re.fullmatch(r"([+-]\d{1,6})\s*(.*?)\s*:(.*)", plain_signs(line)):
        value, label, order = modifier.groups()
        allowed = order.strip().removeprefix("allow ")
        modifiers = {label or "The referee's modifier": int(value)}
        battle.order(allowed, seat=REFEREE, modifiers=modifiers, allow=allowed != order.strip())
        return
    match word.lower():
        case "set" if len(parts := rest.replace("=", " ", 1).split(maxsplit=1)) == 2:
            battle.overrule(parts[0], parse_value(parts[1]))
        case "add" if colon:
            battle.add(before, keys_and_values(after))
        case "remove" if rest:
            battle.remove(rest.strip())
        case "damage" if colon:
            battle.damage(before, after)
        case "heal" if colon:
            battle.heal(before, after)
        case "condition" if colon:
            battle.condition(before, labelled(after))
        case "lift" if colon:
            battle.lift(before, after)
        case "area" if rest:
            _place_area(battle, labelled(rest))
        case "allow":
            battle.order(rest, seat=REFEREE, allow=True)
        case "undo":
            battle.undo(_back_to_a_person(battle, read_count(rest.split())))
        case "redo":
            battle.redo()
        case "retract":
            _retract(battle)
        case call if match(call, battle._recorded.engine.call_verbs):
            battle.order(line, seat=REFEREE)
        case _:
            raise BadInput("The referee can: " + "; ".join(referee_help(battle)))


def keys_and_values(text: str) -> Any:
    """YAML's `{a: 1, b: 2}`, with or without its braces."""
    return parse_value(text if text.startswith("{") else f"{{{text}}}")


def labelled(text: str) -> Any:
    """`Blessed, rounds: 3` is short for `label: Blessed, rounds: 3`."""
    label, _, rest = text.partition(",")
    return keys_and_values(text) if ":" in label else {"label": label.strip(), **keys_and_values(rest)}


def _place_area(battle: Battle, area: Any) -> None:
    # Whoever shares the screen must not learn of a hidden piece.
    caught = battle.area_odds(area, SPECTATOR)["caught"]
    names = {piece["id"]: piece["name"] for piece in battle.view(SPECTATOR)["pieces"]}
    for each in caught:
        saves = f", {percent(Fraction(each['saves']))} to save" if each["ruling"] and each["saves"] else ""
        damage = f", {each['damage']:.1f} damage on average" if each["damage"] else ""
        say(f"{names[each['piece']]} is caught{saves}{damage}.", indent=2)
    if not caught:
        say("Nobody in sight is caught.", indent=2)
    if agrees("Place it?"):
        battle.area(area)


def _retract(battle: Battle) -> None:
    remarks = [line["number"] for line in battle.log() if line["kind"] and not line["undone"]]
    if not remarks:
        raise BadInput("There is no talk, pointer or free roll to strike out.")
    battle.retract(remarks[-1])
    say("It is struck out.")


def agrees(question: str) -> bool:
    """A script that is piped in is not asked, since its next line would be taken for the answer."""
    return not sys.stdin.isatty() or input(f"{question} (y/n) ").strip().lower() in ("y", "yes")


def referee_help(battle: Battle) -> dict[str, str]:
    calls = battle._recorded.engine.call_verbs
    return {f"ref {verb.usage(name)}": verb.summary() for name, verb in calls.items()} | HELP


def _back_to_a_person(battle: Battle, count: int) -> int:
    """At least `count` orders. Bots would only give their undone ones again."""
    trial = battle.fork()
    trial.undo(count)
    while trial.acting in battle.bots and any(trial._recorded.history.orders_back()):
        trial.undo()
        count += 1
    return count


def read_count(words: list[str]) -> int:
    if words[1:] or not re.fullmatch(r"[0-9]{1,6}", words[0] if words else "1"):
        raise BadInput("That takes one whole number.")
    return int(words[0]) if words else 1
