"""An expression in words, since the tools that people come from disagree about notation."""

import re
from collections.abc import Iterator, Mapping

from adjudge.core.dice.language.nodes import (
    COMPARED,
    COMPARISONS,
    EXPLOSIONS,
    FATE,
    KEEPS,
    Chosen,
    DiceModifier,
    DiceTerm,
    Group,
    Labelled,
    Name,
    Node,
    Number,
    Operation,
    Sum,
    Word,
    is_question,
)
from adjudge.core.dice.language.scope import DEPTH, Value
from adjudge.core.dice.language.throws import counts_apart, is_handful, keeps_first
from adjudge.core.reading.words import spoken

_COUNTS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_TESTS = {
    "==": "{}",
    "!=": "not {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_OPERATIONS = {
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "%": "the remainder of {} divided by {}",
    "abs": "the size of {}",
    "times": "{} separate rolls of {}",
    "largest_set": "the most dice that match in {}",
    "longest_run": "the most faces in a row in {}",
    "pairs_won": "the pairs won, best against best, by {} against {}",
}
_OF_A_POOL = ("pool", "highest", "lowest", "largest_set", "longest_run")
_PLACES = {1: "", 2: "second ", 3: "third ", 4: "fourth ", 5: "fifth ", 6: "sixth "}


class Wording:
    """Puts an expression into words. A name whose value is in `values` is said as that value."""

    def __init__(self, values: Mapping[str, Value] | None = None, depth: int = DEPTH) -> None:
        self._values, self._depth = values or {}, depth

    def sentence(self, node: Node) -> str:
        return re.sub(r"\w", lambda first: first[0].upper(), self.words(node), count=1) + "."

    def words(self, node: Node) -> str:
        match node := self._known(node):
            case Name() | Word():
                return spoken(node.text)
            case Sum():
                return self._sum(node)
            case Labelled():
                return f"{self._part(node.part)} for {node.label}" if node.label else self.words(node.part)
            case Operation():
                return f"whether {self.clause(node)}" if is_question(node) else self._operation(node)
            case DiceTerm():
                return self._handful(node)
            case Chosen():
                return self._chosen(self._part(node.pool), node.modifiers, "")
            case Group():
                members = _listed([self._part(member) for member in node.members])
                return (
                    self._chosen(members, node.modifiers, "") if node.modifiers else f"the sum of {members}"
                )
        return str(node)

    def clause(self, node: Node) -> str:
        """As something that holds or does not."""
        if not (isinstance(node, Operation) and is_question(node)):
            return f"{spoken(node.text)} holds" if isinstance(node, Name) else f"{self._part(node)} is not 0"
        if node.symbol in COMPARISONS:
            left, right = node.operands
            several = isinstance(left, DiceTerm) and not left.modifiers and left.count != Number(1)
            subject = "the total of " * several + self._part(left, Sum)
            return f"{subject} is {_TESTS[node.symbol].format(self._part(right))}"
        clauses = [
            f"({self.clause(each)})"
            if each.binding < COMPARED and each.binding != node.binding
            else self.clause(each)
            for each in node.operands
        ]
        return f"it is false that {clauses[0]}" if node.symbol == "not" else f" {node.symbol} ".join(clauses)

    def _known(self, node: Node) -> Node:
        value = self._values.get(node.key) if isinstance(node, Name) else None
        return Number(value) if isinstance(value, int) else value if isinstance(value, Node) else node

    def _part(self, node: Node, *bare: type) -> str:
        """In brackets, if what follows could be taken to belong to it."""
        node = self._known(node)
        plain = isinstance(node, DiceTerm) and not node.modifiers
        is_of_one = isinstance(node, Operation) and node.symbol in _OF_A_POOL
        plain = plain or (
            is_of_one and all(isinstance(each, Name | Number) or is_handful(each) for each in node.parts)
        )
        simple = plain or _keeps(node) or isinstance(node, (Number, Name, Word, Labelled, *bare))
        return self.words(node) if simple else f"({self.words(node)})"

    def _sum(self, node: Sum) -> str:
        words = ""
        for sign, part in node.signed:
            joint = " minus " if sign < 0 else " plus " * bool(words)
            words += joint + self._part(part) + "," * (isinstance(part, Labelled) or _keeps(part))
        return words.strip(" ,")

    def _operation(self, node: Operation) -> str:
        parts = [self._part(each) for each in node.operands]
        match node.symbol:
            case "if":
                return f"{parts[1]} if {self.clause(node.operands[0])}, or else {parts[2]}"
            case "min" | "max":
                which = ("lowest", "highest") if parts[2:] else ("lower", "higher")
                return f"the {which[node.symbol == 'max']} of {_listed(parts)}"
            case "pool":
                return f"a pool of {_listed(parts)}"
            case "highest" | "lowest":
                place = self._known(node.operands[1]) if parts[1:] else Number(1)
                if isinstance(place, Number) and place.value in _PLACES:
                    return f"the {_PLACES[place.value]}{node.symbol} of {parts[0]}"
                return f"die number {parts[1]} of {parts[0]}, counting from the {node.symbol}"
            case "table":
                return f"the table {node.operands[0]}" + (f" at {_listed(parts[1:])}" if parts[1:] else "")
        return _OPERATIONS[node.symbol].format(*parts)

    def _handful(self, node: DiceTerm) -> str:
        count, sides = self._known(node.count), node.sides
        die = "die" if count == Number(1) else "dice"
        if not isinstance(sides, Node):
            dice = f"Fate {die}" if sides == FATE else f"{die} marked {_listed(list(map(str, sides)))}"
        elif isinstance(sides := self._known(sides), Number):
            dice = f"{sides}-sided {die}"
        else:
            dice = f"{die} of {self._part(sides)} sides"
        if isinstance(count, Number):
            dice = f"{_COUNTS[max(count.value, 0)] if count.value < len(_COUNTS) else count} {dice}"
        else:
            dice = f"as many {dice} as {self._part(count)}"
        treated = " and ".join(self._treatments(node.modifiers))
        each = "each of those then " if keeps_first(node) else "each " * (die == "dice")
        return self._chosen(dice, node.modifiers, treated and f", {each}{treated}")

    def _treatments(self, modifiers: tuple[DiceModifier, ...]) -> Iterator[str]:
        for modifier in modifiers:
            kind, on = modifier.kind, self._test(modifier)
            if kind in ("ro", "rr"):
                yield (
                    f"rolled again once on {on}"
                    if kind == "ro"
                    else f"rolled again for as long as it shows {on}"
                )
            elif kind in ("min", "max"):
                yield f"counting as at {'least' if kind == 'min' else 'most'} {on}"
            elif kind in EXPLOSIONS:
                times = "once" if kind == "xo" or self._depth == 1 else f"up to {self._depth} times"
                apart = counts_apart([each.kind for each in modifiers])
                what = "bringing another die" if apart else "rolled again and added"
                yield f"{what}{', less 1,' * (kind == '!p')} on {on or 'its top face'} ({times})"

    def _test(self, modifier: DiceModifier) -> str:
        return (
            "" if modifier.mark is None else _TESTS.get(modifier.test, "{}").format(self._part(modifier.mark))
        )

    def _chosen(self, dice: str, modifiers: tuple[DiceModifier, ...], treated: str) -> str:
        marks = {each.kind: self._test(each) for each in modifiers}
        for kind in set(KEEPS) & set(marks):
            which = ("the highest" if kind[1] == "h" else "the lowest") + f" {marks[kind]}" * (
                marks[kind] != "1"
            )
            dice = f"{which} of {dice}" if kind[0] == "k" else f"all but {which} of {dice}"
        if "p" in marks:
            treated += f", without those that show {marks['p']}"
        if "cs" not in marks:
            return dice + treated
        failures = f", less how many show {marks['f']}" if "f" in marks else ""
        return f"how many of {dice}{treated}{',' * bool(treated)} show {marks['cs']}{failures}"


def _listed(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]


def _keeps(node: Node) -> bool:
    """Whether it is dice of which some are kept, and no more is done."""
    return isinstance(node, DiceTerm) and len(node.modifiers) == 1 and node.modifiers[0].kind in KEEPS
