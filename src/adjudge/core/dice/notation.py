"""Dice notation: `2d6+1`, `d%`, `4d6kh3`, `2d20kl1`, `4d6dl1`, `3d6!`."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from adjudge.core import limits
from adjudge.core.dice.pool import Pool, Term, weigh
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import plain_signs, quote

if TYPE_CHECKING:
    from lark import Lark

DEPTH = 9

_GRAMMAR = r"""
    start: [SIGN] term (SIGN term)*
    ?term: NUMBER | dice
    dice: [NUMBER] "d" (NUMBER | PERCENT) [EXPLODE] [KEEP [NUMBER]]
    SIGN: "+" | "-"
    PERCENT: "%"
    EXPLODE: "!"
    KEEP.2: "kh" | "kl" | "k" | "dh" | "dl"
    NUMBER: /[0-9]+/
    %ignore /\s+/
"""


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(1024)
def notation(text: str, depth: int = DEPTH) -> Pool:
    """Read dice notation. An exploding die is rolled again at most `depth` times.

    >>> str(notation("2 D6 − 1"))
    '2d6-1'
    """
    if len(text) > limits.NOTATION:
        raise BadInput(f"dice notation is limited to {limits.NOTATION} characters")
    if not 0 <= depth <= limits.EXPLOSIONS:
        raise BadInput(f"must be from 0 to {limits.EXPLOSIONS}", "depth")
    from lark import Token, UnexpectedInput

    try:
        parts: list[Any] = _parser().parse(plain_signs(text).lower()).children
    except UnexpectedInput:
        raise BadInput(f"{quote(text)} is not dice notation such as 2d6+1, d%, 4d6kh3 or 3d6!") from None
    terms, constant = [], 0
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        sign = -1 if mark == "-" else 1
        if isinstance(part, Token):
            constant += sign * int(part)
        else:
            terms.append(_term(sign, depth, *part.children))
    if sum(term.number for term in terms) > limits.DICE:
        raise BadInput(f"{quote(text)} is past the limit of {limits.DICE:,} dice")
    if abs(constant) > limits.NUMBER:
        raise BadInput(f"{quote(text)} adds more than the limit of {limits.NUMBER:,}")
    return Pool(tuple(terms), constant)


def _term(
    sign: int,
    depth: int,
    count: str | None,
    faces: str,
    explode: str | None,
    how: str | None,
    many: str | None,
) -> Term:
    number, sides = int(count or 1), 100 if faces in ("%", "00") else int(faces)
    if number < 1:
        raise BadInput("a roll needs at least one die; for a fixed amount give a number alone")
    if not 1 <= sides <= limits.SIDES:
        raise BadInput(f"a die has from 1 to {limits.SIDES:,} sides")
    if explode and sides == 1:
        raise BadInput("a d1 cannot explode: it would never stop")
    keep = number
    if how:
        keep = int(many or 1) if how.startswith("k") else number - int(many or 1)
        if not 1 <= keep <= number:
            raise BadInput(f"of {number} dice, from 1 to {number} can be kept")
    kept = 0 if keep == number else -keep if how in ("kl", "dh") else keep
    return Term(number, sides, sign, kept, depth if explode else 0)


def _read(given: object) -> Pool:
    if isinstance(given, Pool):
        return given
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise BadInput(f"must be dice such as 2d6+1, not {quote(given)}")
    pool = notation(str(given))
    weigh(pool)  # dice too large for odds fail here, where the field is known
    return pool


Notation = Annotated[
    Pool,
    GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(
            _read, serialization=core_schema.plain_serializer_function_ser_schema(str)
        ),
        lambda *_: {"type": ["string", "integer"], "examples": ["2d6+1"]},
    ),
]
"""A form's field that is typed as dice notation."""
