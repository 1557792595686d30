"""Modifiers and functions as other dice tools spell them, turned into ours or refused where they disagree."""

import re
from fractions import Fraction
from math import floor
from typing import NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.fractions import exact_value
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import (
    EXPLOSIONS,
    KEEPS,
    OWN_RULE,
    DiceModifier,
    DiceTerm,
    Name,
    Node,
    Number,
    Operation,
    Sum,
)
from adjudge.core.dice.language.throws import is_keep_then_explosion, throw_of, thrown
from adjudge.core.reading.words import unknown

_SYMBOLS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "x": "*", "X": "*", "÷": "/", "//": "/"}
_KINDS = {
    "k": "kh",
    "d": "dl",
    "ph": "dh",
    "pl": "dl",
    "mi": "min",
    "ma": "max",
    "x": "!",
    "e": "!",
    "df": "f",
}
_SORTING = ("s", "sa", "sd")
_JOBS = {
    **dict.fromkeys(("ro", "rr"), "reroll"),
    **dict.fromkeys(EXPLOSIONS, "explosion"),
    **dict.fromkeys((*KEEPS, "p"), "keep or drop"),
    **{"min": "minimum", "max": "maximum", "cs": "count", "f": "count of failures"},
}
_STAGES = {"explosion": 1, "minimum": 1, "maximum": 2, "keep or drop": 3, "count": 4, "count of failures": 4}
_DIE = r"(?<![^\W\d])d\s*(?:[0-9]+|%|f|\([^()]*\)|\{[^{}]*\})(?:(?:[a-wyz]{1,3}|!+)[<>=]{0,2}[0-9]*)*?"
_LIMITED = re.compile(
    rf"{_DIE}(?<!ma)(?P<word>xo?|rr)(?P<most>[0-9]+)(?P<test>[<>]=?|=)(?P<mark>[0-9]+)", re.I
)
_X_NUMBER = re.compile(rf"{_DIE}(?<!ma)(?P<word>x)\s*(?P<mark>[0-9]+|\([^()]*\))", re.I)
SHARE_OF_DICE = re.compile(
    r"(?<![\w.)%])(?P<top>[0-9]+)\s*/\s*(?P<bottom>[0-9]+)\s*(?P<die>d[0-9%]+[\w!]*)", re.I
)
"""`1/2d6`, which is half a d6 in a book and 1 divided by 2d6 in arithmetic."""
_USAGE = {
    "min": "min(a, b, ...)",
    "max": "max(a, b, ...)",
    "if": "if(question, yes, no)",
    "table": "table(name, key, ...)",
    "abs": "abs(a)",
    "floor": "floor(a/b)",
    "ceil": "ceil(a/b)",
    "round": "round(a/b)",
    "pool": "pool(3d6), or pool(2d6, d8, ...)",
    "times": "times(6, 4d6kh3)",
    "highest": "highest(roll), or highest(roll, 2) for the second highest",
    "lowest": "lowest(roll), or lowest(roll, 2) for the second lowest",
    "largest_set": "largest_set(roll)",
    "longest_run": "longest_run(roll)",
    "pairs_won": "pairs_won(attack, defence)",
}
# The fewest and the most operands of each function that does not take just one.
_OPERANDS = {
    **dict.fromkeys(("min", "max"), (2, limits.EXPRESSION)),
    **dict.fromkeys(("table", "pool"), (1, limits.EXPRESSION)),
    **dict.fromkeys(("highest", "lowest"), (1, 2)),
    **{"if": (3, 3), "times": (2, 2), "pairs_won": (2, 2)},
}


class Typed(NamedTuple):
    """A modifier, with the word that was typed for it and where."""

    modifier: DiceModifier
    word: str
    at: int


def symbol(text: str) -> str:
    return _SYMBOLS.get(text, text.lower())


def typed(text: str, mark: Node | None, at: int) -> Typed:
    word, test = re.split(r"\s*(?=(?<=.)!=|[<>=≤≥]|$)", text, maxsplit=1)
    kind, test = _KINDS.get(word, word), symbol(test)
    if text == "!=":
        raise Mistake(f"write !{mark} to explode on {mark}, or put a space before != to compare", at)
    if kind in ("r", "cf"):
        raise Mistake(_disagreement(kind, f"{test}{mark or 1}"), at)
    if kind in KEEPS and test:
        raise Mistake(
            f"dice cannot be kept by their faces, as in Avrae. To count them, write cs{test}{mark}", at
        )
    if kind in KEEPS:
        mark = mark or Number(1, at=at)
    elif mark is None and kind not in (*EXPLOSIONS, *_SORTING):
        raise Mistake(f"{word} needs a number, as in {word}{'>=5' if kind == 'cs' else '2'}", at)
    elif mark is not None and kind not in ("min", "max"):
        test = test or "=="
    return Typed(DiceModifier(kind, test, mark), word, at)


def refuse_the_disputed(text: str) -> None:
    """Refuse the spellings that mean one thing in one tool or book, and another in the next."""
    if found := _LIMITED.search(text):
        word, most, test, mark = found["word"].lower(), found["most"], found["test"], found["mark"]
        ours = _KINDS.get(word, word)
        raise Mistake(
            f"in Foundry, {word}{most}{test}{mark} is done {most} times at most, and no such limit is known "
            f"here. Write {ours}{test.strip('=') and test}{mark} to do without it, "
            f"or {ours}{most} {test} {mark} to compare the total",
            found.start("word"),
        )
    if (found := SHARE_OF_DICE.search(text)) and int(found["top"]) < int(found["bottom"]):
        top, bottom, die = found.group("top", "bottom", "die")
        raise Mistake(
            f"write {top}/{bottom}*1{die} for that share of a {die}, "
            f"or {top}/({bottom}{die}) to divide by the dice",
            found.start(),
        )
    if found := _X_NUMBER.search(text):
        mark = found["mark"]
        raise Mistake(
            f"x{mark} multiplies in a book, and explodes in Foundry. Write *{mark} to multiply, "
            f"or !{mark} to explode on {mark}",
            found.start("word"),
        )


def in_our_order(given: list[Typed]) -> list[DiceModifier]:
    modifiers = [each.modifier for each in given if each.word not in _SORTING]
    return sorted(modifiers, key=lambda modifier: _STAGES.get(_JOBS[modifier.kind], 0))


def _disagreement(kind: str, rest: str) -> str:
    if kind == "cf":
        return f"cf counts dice in Foundry, and only colours them in Roll20. To count them, write cs{rest}"
    return (
        f"r{rest} rolls again once in Foundry, and for ever in Roll20. "
        f"Write ro{rest} for once, or rr{rest} for as long as it takes"
    )


def dice_term(dice: DiceTerm, given: list[Typed]) -> DiceTerm:
    """Dice with their modifiers. Those given in plain numbers are checked at once."""
    if given:
        is_late = is_keep_then_explosion([each.modifier.kind for each in given])
        modifiers = tuple([each.modifier for each in given]) if is_late else _in_order(given)
        dice = DiceTerm(dice.count, dice.sides, modifiers, at=dice.at)
    parts = dice.parts
    numbers = [part.value for part in parts if isinstance(part, Number)]
    if len(numbers) < len(parts):
        return dice
    count = thrown(dice, iter(numbers))[0]
    for (kind, _, mark), _, at in given:
        if kind in KEEPS and isinstance(mark, Number):
            _check_keep(kind, mark.value, count, at)
        elif kind == "rr":
            throw_of(dice, numbers, 1)  # it refuses a reroll that never ends
        elif kind in EXPLOSIONS and not throw_of(dice, numbers, 1).explodes:
            raise Mistake("no face of this die would explode", at)
    return dice


def of_group(given: list[Typed], members: int | None = None) -> tuple[DiceModifier, ...]:
    """The modifiers of a group of so many `members`, or else of a pool."""
    for (kind, _, mark), word, at in given:
        if kind not in (*KEEPS, "cs", "f", *_SORTING):
            raise Mistake(f"a group's totals can be kept, dropped or counted. Put {word} on its dice", at)
        if members == 1:
            raise Mistake(
                "a group needs two or more rolls, with commas between. For like dice, drop the braces", at
            )
        if members and kind in KEEPS and isinstance(mark, Number):
            _check_keep(kind, mark.value, members, at)
    return _in_order(given)


def _check_keep(kind: str, many: int, count: int, at: int) -> None:
    if not 1 <= (many if kind[0] == "k" else count - many) <= count:
        raise Mistake(f"of {count} dice, from 1 to {count} can be kept", at)


def _in_order(given: list[Typed]) -> tuple[DiceModifier, ...]:
    """Other tools work from left to right, so only the order in which we work is taken."""
    done: dict[str, Typed] = {}
    for each in given:
        if each.word in _SORTING:
            continue
        job = _JOBS[each.modifier.kind]
        if job in done:
            raise Mistake(f"dice take one {job}, and this is a second", each.at)
        before = set(done) - ({"maximum"} if job == "minimum" else set())  # those two may stand either way
        if any(_STAGES.get(earlier, 0) > _STAGES.get(job, 0) for earlier in before):
            modifiers = "".join(map(str, in_our_order(given)))
            raise Mistake(
                "dice are rolled again, then explode, then take min and max, are kept or dropped, and "
                f"are counted. If that is meant, write {modifiers}",
                each.at,
            )
        done[job] = each
    if "count of failures" in done and "count" not in done:
        raise Mistake("failures are taken from a count, as in 6d10cs>=6f1", done["count of failures"].at)
    if "keep or drop" in done and "explosion" in done and done["explosion"].word in ("x", "e"):
        cause = "Foundry and Avrae keep each extra die apart. Here a die is kept by its total: write !"
        raise Mistake(cause, done["explosion"].at)
    return tuple(each.modifier for each in done.values())


def call(function: str, operands: list[Node], at: int) -> Node:
    if function.startswith(OWN_RULE):
        return Operation(function, tuple(operands), at=at)
    if function not in _USAGE:
        raise Mistake(unknown(function, _USAGE, "function"), at)
    fewest, most = _OPERANDS.get(function, (1, 1))
    if not fewest <= len(operands) <= most or (function == "table" and not isinstance(operands[0], Name)):
        raise Mistake(f"{function} is written {_USAGE[function]}", at)
    if function in ("floor", "ceil", "round"):
        return _rounded(function, operands[0], at)
    return Operation(function, tuple(operands), at=at)


def _rounded(function: str, part: Node, at: int) -> Node:
    """Numbers are whole, so each way of rounding is one division that rounds down."""
    if (value := exact_value(part)) is not None:
        halves = {"floor": Fraction(), "round": Fraction(1, 2), "ceil": 1 - Fraction(1, value.denominator)}
        return Number(floor(value + halves[function]), at=at)
    divisions = [each for each in part.walk() if isinstance(each, Operation) and each.symbol == "/"]
    if not divisions:
        return part
    if len(divisions) > 1 or divisions[0] is not part:
        raise Mistake(f"{function} takes one division, as in {_USAGE[function]}", at)
    top, bottom = part.parts
    if function == "floor":
        return part
    if not isinstance(bottom, Number) or bottom.value < 1:
        raise Mistake(f"{function} needs a plain number to divide by", bottom.at)
    more = Number(bottom.value - 1 if function == "ceil" else bottom.value // 2, at=at)
    signed = top.signed if isinstance(top, Sum) else ((1, top),)
    return Operation("/", (Sum((*signed, (1, more)), at=at), bottom), at=part.at)
