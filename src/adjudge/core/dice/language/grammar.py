"""From text to the parts of an expression."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from adjudge.core import limits
from adjudge.core.dice.language import fractions, phrases, spellings
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import (
    FATE,
    Chosen,
    DiceTerm,
    Group,
    Labelled,
    Name,
    Node,
    Number,
    Operation,
    Sum,
)
from adjudge.core.dice.language.spellings import Typed
from adjudge.core.dice.language.throws import is_handful
from adjudge.core.reading.words import match_key, plain_signs, quote

# A number or a bracket is spelt out in each rule that takes one. The lexer then knows from its state
# whether a `d` begins a die or drops one. Each kind of operand lists all that it can be, since the parser
# would take a step for each link of a chain.
_GRAMMAR = r"""
    ?start: atom | signed | product | sum | compared | negated | both | either
    ?or_operand: atom | signed | product | sum | compared | negated | both
    ?and_operand: atom | signed | product | sum | compared | negated
    ?compare_operand: atom | signed | product | sum
    ?sum_operand: atom | signed | product
    ?product_operand: atom | signed
    either: start OR or_operand -> infix
    both: or_operand AND and_operand -> infix
    negated: NOT and_operand -> negation
    compared: compare_operand COMPARE compare_operand -> infix
    sum: compare_operand SIGN sum_operand -> add
    product: sum_operand TIMES product_operand -> infix | sum_operand BY product_operand -> infix
        | sum_operand TIMES decimal -> scale | sum_operand BY decimal -> scale
        | factor TIMES product_operand -> scale
    signed: SIGN product_operand -> sign
    decimal: DECIMAL
    factor: FACTOR -> decimal
    ?atom: NUMBER -> number
        | NAME -> name
        | NAME "(" list ")" -> call | NAME "(" ")" -> call
        | named choice+ -> chosen
        | "(" start ")"
        | atom LABEL -> label
        | "{" list "}" modifiers -> group
        | "(" start "," list ")" modifiers -> set
        | D sides modifiers -> die
        | NUMBER D sides modifiers -> dice
        | "(" start ")" D sides modifiers -> dice
    named: NAME -> name | NAME "(" list ")" -> call | NAME "(" ")" -> call
    choice: KEEP -> modifier | KEEP NUMBER -> modifier | KEEP "(" start ")" -> modifier
        | COUNT NUMBER -> modifier | COUNT NEGATIVE -> modifier | COUNT NAME -> modifier
        | COUNT "(" start ")" -> modifier
    list: start ("," start)*
    ?sides: NUMBER | LETTER | "(" start ")" | "{" list "}"
    modifiers: modifier*
    modifier: BARE | BARE NUMBER | BARE "(" start ")"
        | TESTED NUMBER | TESTED NEGATIVE | TESTED NAME | TESTED "(" start ")"

    D.2: /d(?=\s*[%({]|\s*[0-9](?!\w*_)|f(k[hl]?|d[hl]?|r[or]?|cs|min|max)?(?![^\W0-9]))/i
    LETTER: /%|f(\.[12](?![0-9]))?/i
    KEEP.2: /[kd][hl](?![^\W0-9])|kh?(?=[0-9])|[kd][hl](?=cs)/i
    COUNT.3: /(cs|d?f)\s*([<>=!]=|[<>=≤≥])|(cs|f)(?=[0-9])/i
    TESTED.3: /k[<>](?!=)/i
        | /(r[or]?|c[sf]|d?f|p)\s*([<>=!]=|[<>=≤≥])|(?!(?<=\s)!=)(![!p]?|xo?|e)([<>=]=|[<>=≤≥])/i
    BARE.2: /k[hl]?|d[hlf]?|p[hl]|p(?=[0-9(])|r[or]?|min?|max?|c[sf]|f|s[ad]?|(?!!=)![!p]?|xo?|e/i
    OR.3: /or(?![^\W0-9])/i
    AND.3: /and(?![^\W0-9])/i
    NOT.3: /not(?![\w.])/i
    COMPARE: /[<>=!]=|[<>=≤≥≠]/
    SIGN: /[+-]/
    TIMES: /\/\/|[*\/%×÷]/
    BY.4: /(?<=\s)x(?=\s*[0-9(]|\s+(?!cs\b)[^\W\d])|(?<=[)\]])x(?=\s*[0-9(])/i
    LABEL: /\[[^\[\]\x00-\x1f\x7f-\x9f\ud800-\udfff]*\]/
    NAME: /[^\W\d]\w*(\.\w+)*/
    NUMBER: /[0-9]+/
    DECIMAL.2: /[0-9]{0,9}\.[0-9]{1,6}(?![0-9d])/i
    FACTOR.2: /[0-9]{0,9}\.[0-9]{1,6}(?=\s*[*×])/
    NEGATIVE: /-[0-9]+/
    %ignore /\s+/
"""
# What is pasted along with a roll from a chat: `/roll 2d6 # to hit`, `[[2d6]]`.
_WRAPPING = re.compile(r"^\s*[/!](r|roll|gmroll|gmr)\s|^\s*\[\[|\]\]\s*$|\s#[^\]]*$", re.I)
_UNCLEAR_MARK = re.compile(
    r"(?P<modifier>(?:(?<=[0-9)}%!])\s*(?:r[or]|cs|d?f)|(?<=\w)\s+cs)\s*(?:[<>=!]=|[<>=≤≥])|(?<=[0-9)}%])(?:![!p]?|xo?|e)[<>≤≥]=?)"
    r"\s*(?P<mark>[^\W\d][\w.]*+(?=\s*[-+*/])|[0-9]+(?=\s*[-+*/]\s*(?!d[0-9%({f]\w*\b)[^\W\d][\w.]*+(?!\s*\()))",
    re.I,
)
"""A mark that runs on into a sum with a name in it: `cs< save + ap`."""
_RARE_FATE = (-1, 0, 0, 0, 0, 1)
_EXAMPLES = "such as 2d6+1, d%, 4d6kh3 or 3d6!"


class Builder:
    """Turns what the parser reads into the nodes of an expression."""

    def number(self, digits: Token) -> Node:
        return Number(int(digits), at=_at(digits))

    def name(self, word: Token) -> Node:
        if (key := match_key(str(word))) in ("true", "false"):
            return Number(int(key == "true"), at=_at(word))
        return Name(str(word), key, at=_at(word))

    def infix(self, left: Node, symbol: Token, right: Node) -> Node:
        return fractions.joined(spellings.symbol(symbol), left, right, _at(symbol))

    def decimal(self, digits: Token) -> Node:
        top, bottom = Fraction(str(digits)).as_integer_ratio()
        at = _at(digits)
        return Operation("/", (Number(top, at=at), Number(bottom, at=at)), at=at)

    def scale(self, left: Node, symbol: Token, right: Node) -> Node:
        if symbol == "%":
            raise Mistake("a remainder needs a whole number", right.at)
        return self.infix(left, symbol, right)

    def negation(self, word: Token, part: Node) -> Node:
        return Operation("not", (part,), at=_at(word))

    def add(self, left: Node, sign: Token, right: Node) -> Node:
        return fractions.added(Sum(_signed(1, left) + _signed(-1 if sign == "-" else 1, right), at=left.at))

    def sign(self, sign: Token, part: Node) -> Node:
        if sign == "+":
            return part
        if isinstance(part, Number):
            return Number(-part.value, at=_at(sign))
        signed = _signed(-1, part)
        return signed[0][1] if len(signed) == 1 and signed[0][0] > 0 else Sum(signed, at=_at(sign))

    def call(self, function: Token, operands: list[Node] | None = None) -> Node:
        return spellings.call(function.lower(), operands or [], _at(function))

    def chosen(self, pool: Node, *typed: Typed) -> Node:
        return Chosen(pool, spellings.of_group([*typed]), at=pool.at)

    def label(self, part: Node, label: Token) -> Node:
        return Labelled(part, label[1:-1].strip(), at=part.at)

    def group(self, members: list[Node], typed: list[Typed]) -> Node:
        first = members[0]
        dice = [part if sign > 0 else first for sign, part in _signed(1, first)]
        if typed and len(members) == 1 and all(map(is_handful, dice)):  # Roll20 then chooses among its dice
            return self.chosen(Operation("pool", tuple(dice), at=first.at), *typed)
        return Group(tuple(members), spellings.of_group(typed, len(members)), at=members[0].at)

    def set(self, first: Node, others: list[Node], typed: list[Typed]) -> Node:
        return self.group([first, *others], typed)

    def die(self, letter: Token, sides: Any, typed: list[Typed]) -> Node:
        return self.dice(Number(1, at=_at(letter)), letter, sides, typed)

    def dice(self, count: Token | Node, letter: Token, sides: Any, typed: list[Typed]) -> Node:
        if isinstance(count, Token):
            count = self.number(count)
        return spellings.dice_term(DiceTerm(count, self._sides(sides), at=count.at), typed)

    def _sides(self, given: Token | Node | list[Node]) -> Node | tuple[int, ...]:
        if isinstance(given, Token):
            if given[0] in "fF":
                return _RARE_FATE if given.endswith("1") else FATE
            return Number(100 if given in ("%", "00") else int(given), at=_at(given))
        if isinstance(given, Node):
            return given
        for face in given:
            if not isinstance(face, Number) or abs(face.value) > limits.NUMBER:
                raise Mistake(f"a face is a whole number, no larger than {limits.NUMBER:,}", face.at)
        return tuple(face.value for face in given if isinstance(face, Number))

    def modifier(self, word: Token, mark: Token | Node | None = None) -> Typed:
        if isinstance(mark, Token):
            mark = self.name(mark) if mark.type == "NAME" else self.number(mark)
        return spellings.typed(word.lower(), mark, _at(word))

    def list(self, *parts: Any) -> Any:
        return [*parts]

    modifiers = list


class _Callbacks:
    """Gives a builder's methods a rule's parts as arguments. Lark's own `v_args` takes three calls
    to do it.
    """

    def __init__(self, builder: Builder) -> None:
        self._builder = builder

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Any]:
        build = getattr(self._builder, rule)
        return lambda parts: build(*parts)


def _at(token: Token) -> int:
    return token.start_pos or 0


def _signed(sign: int, part: Node) -> tuple[tuple[int, Node], ...]:
    if isinstance(part, Sum):
        return tuple([(sign * own, each) for own, each in part.signed])
    if isinstance(part, Number) and part.value < 0:
        return ((-sign, Number(-part.value, at=part.at)),)
    return ((sign, part),)


@cache
def _parser() -> Lark:
    return parser_with(Builder())


def parse(text: str) -> Node:
    """Parse an expression, or raise `Mistake`. Its names are not checked yet."""
    bare = phrases.with_keeps_spelt(phrases.without_average(unwrapped(text)))
    bare, advantage = phrases.without_advantage(bare)
    _refuse_the_unclear(bare)
    spellings.refuse_the_disputed(bare)
    node = parsed_by(_parser(), bare)
    if (
        isinstance(node, DiceTerm)
        and node.count == Number(0)
        and node.count.at == len(bare) - len(bare.lstrip())
    ):
        raise Mistake("a roll needs at least one die; for a fixed amount give a number alone", node.at)
    return phrases.with_advantage(node, advantage) if advantage else node


def parse_with_labels(text: str) -> Node:
    """Parse dice that have no names, so that words after them can only be a label: `2d6 + 3 fire`."""
    try:
        return parse(text)
    except Mistake:
        if (labelled := phrases.with_labels_bracketed(unwrapped(text))) is None:
            raise
    return phrases.labelled_whole(parse(labelled))


def unwrapped(text: str) -> str:
    """Remove what a chat puts round a roll, such as `/roll`.

    Blanks take the place of what is cut, so that a mistake is still shown where it was typed.
    """
    return _WRAPPING.sub(lambda found: " " * len(found[0]), plain_signs(text))


def _refuse_the_unclear(text: str) -> None:
    if found := _UNCLEAR_MARK.search(text):
        modifier, mark, rest = found["modifier"].strip(), found["mark"], text[found.end() :].strip()[:30]
        raise Mistake(
            f"it is unclear what '{rest}' goes with. Write {modifier}({mark} {rest}) to change the mark, "
            f"or {modifier}({mark}) {rest} to change the result",
            found.start("mark"),
        )


def with_marks_bracketed(text: str) -> str:
    return _UNCLEAR_MARK.sub(r"\g<modifier>(\g<mark>)", text)


def parser_with(builder: Builder, *, x_multiplies: bool = True) -> Lark:
    grammar = _GRAMMAR if x_multiplies else re.sub(r" \| sum_operand BY \w+ -> \w+", "", _GRAMMAR)
    return Lark(grammar, parser="lalr", transformer=_Callbacks(builder))


def parsed_by(parser: Lark, bare: str) -> Node:
    try:
        node: Any = parser.parse(bare)
    except UnexpectedCharacters as error:
        raise _unexpected(bare, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        raise _unexpected(bare, len(bare.rstrip()) if ended else _at(error.token)) from None
    _check_size(node)
    return node  # type: ignore[no-any-return]


def _check_size(node: Node) -> None:
    level = [node]
    for _ in range(limits.DEEPEST):
        for each in level:
            if isinstance(each, Number) and abs(each.value) > limits.RESULT:
                raise Mistake(f"a number is limited to {limits.RESULT:,}", each.at)
        if not (level := [part for each in level for part in each.parts]):
            return
    raise Mistake(f"it is nested deeper than the limit of {limits.DEEPEST}", level[0].at)


def _unexpected(text: str, at: int) -> Mistake:
    while text[at : at + 1].isalpha() and text[at - 1 : at].isalpha():
        at -= 1
    before, rest = text[:at].rstrip(), text[at:]
    if not text.strip():
        return Mistake(f"it is empty. Give dice {_EXAMPLES}", 0)
    if not rest.strip():
        for opening, closing in ("()", "{}"):
            if text.count(opening) > text.count(closing):
                return Mistake(f"a '{closing}' is missing", at)
        return Mistake(f"something must follow {quote(before[-1])}", at)
    if re.match(r"[.,][0-9]", rest):
        return Mistake("numbers are whole, unless they multiply or divide: 2d6*1.5 rounds down", at)
    if re.match(r"[dD][0-9]", rest) and (name := re.search(r"[^\W\d][\w.]*$", before)):
        return Mistake(f"a count by name goes in brackets: ({name[0]})d6", name.start())
    if re.search(r"own\.\w+\s*\(.*\w\s*=", before, re.I) and re.match(r"[<>=]|!=|not\b", rest):
        return Mistake("a fact that is given a question needs it in brackets, as in lucky = (luck < 4)", at)
    if re.search(r"\b[kd][hl]$", before, re.I) and (name := re.match(r"[^\W\d][\w.]*", rest)):
        return Mistake(f"a count by name goes in brackets: {before[-2:]}({name[0]})", at)
    if re.match(r"[<>=]", rest) and re.search(r"[<>=]", before):
        return Mistake("a comparison is <, <=, ==, !=, >= or >, and two are joined with 'and'", at)
    if re.match(r"[xX][0-9(]", rest):
        return Mistake("to multiply, write * or put a space on each side of the x", at)
    if word := phrases.word_that_changes_a_roll(rest):
        return Mistake(phrases.advice_on(word), at)
    if re.fullmatch(r"[^\W\d]{3,}[\w ]*", rest) and text[at - 1 : at].isspace() and before:
        return Mistake(f"a label goes in square brackets: [{rest.strip()[:40]}]", at)
    return Mistake(f"this is not dice notation {_EXAMPLES}", at)
