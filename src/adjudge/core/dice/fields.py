"""Dice in a form's field, such as a weapon's damage, as old books write them and spreadsheets mangle them."""

import re
from datetime import date
from typing import Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from adjudge.core import limits
from adjudge.core.dice.notation import notation
from adjudge.core.dice.pool import Pool, Term, totals_of
from adjudge.core.errors import BadInput
from adjudge.core.reading.doubts import doubt
from adjudge.core.reading.words import plain_signs, quote

_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d\d?[/.]\d\d?([/.](\d\d)?\d\d)?|\d{{4}}/\d\d?/\d\d?|\d\d?[-. ]+{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d+",
    re.I,
)
# These are sums as well, so only damage is refused for them.
# The last is a date in this century, as a spreadsheet counts days.
_DATE_OR_SUM = re.compile(
    r"(19|20)\d\d-\d\d?-\d\d?|\d\d?-\d\d?-(19|20)\d\d|\d\d-\d\d-\d\d|(3[7-9]|[45]\d)\d{3}"
)
_WAS_A_RANGE = "a spreadsheet may have made it of a range such as 2-8. Write it as dice, such as 2d4"


class _RemarkedDice(Pool):
    """Dice that are saved as they were `typed`, and shown in a ruling with a `remark`."""

    typed: str
    remark: str

    @classmethod
    def of(cls, pool: Pool, typed: str, remark: str) -> Pool:
        remarked = cls(*pool)
        remarked.typed, remarked.remark = typed, remark
        return remarked

    def __eq__(self, other: object) -> bool:
        """Games share equal weapons, and this one must not lose its remark to a plain one."""
        return isinstance(other, _RemarkedDice) and other.typed == self.typed and tuple(other) == tuple(self)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Pool.__hash__

    def __format__(self, spec: str) -> str:
        return format(f"{self!s} ({self.remark})", spec)


def range_of(text: str) -> Pool | None:
    """The dice that an old book means by `2-8` or `2-7`: the fewest real ones, at best with no bonus."""
    found = re.fullmatch(r"([0-9]{1,3})\s*-\s*([0-9]{1,4})", plain_signs(text).strip())
    if not found or not 0 < (span := int(found[2]) - int(found[1])) < limits.SIDES:
        return None
    least = int(found[1])
    fitting = [(span // (sides - 1), sides) for sides in (*_REAL_DICE, 3) if span % (sides - 1) == 0]
    exact = [(number, sides) for number, sides in fitting if number == least and sides != 3]
    number, sides = min(exact or [each for each in fitting if each[0] <= least] or [(1, span + 1)])
    return Pool((Term(number, sides),), least - number)


def _read(given: object, is_damage: bool) -> Pool:
    if isinstance(given, Pool):
        return given
    text = str(given).strip()
    if isinstance(given, date) or (isinstance(given, str) and _DATE.fullmatch(text)):
        raise BadInput(f"{quote(text)} looks like a date: {_WAS_A_RANGE}")
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise BadInput(f"must be dice such as 2d6+1, not {quote(given)}")
    if meant := range_of(text):
        return _RemarkedDice.of(meant, text, f"read from the range {text}")
    pool = notation(text)
    highest = totals_of(pool)[-1][0]  # dice too large for odds fail here, where the field is known
    if not is_damage:
        return pool
    if _DATE_OR_SUM.fullmatch(text):
        raise BadInput(f"{quote(text)} looks like a date: {_WAS_A_RANGE}. For a fixed {pool}, write ({pool})")
    if highest < 0:
        doubt(f"the damage {quote(text)} can only be negative, so it does no harm")
        return _RemarkedDice.of(pool, text, "always negative")
    return pool


def _saved(pool: Pool) -> str:
    return pool.typed if isinstance(pool, _RemarkedDice) else unlike_a_date(str(pool))


def unlike_a_date(damage: str) -> str:
    return f"({damage})" if _DATE_OR_SUM.fullmatch(damage.strip()) else damage


def _field(is_damage: bool) -> GetPydanticSchema:
    def read(given: object, info: core_schema.ValidationInfo) -> Pool:
        return _read(given, is_damage or "damage" in (info.field_name or ""))

    saved = core_schema.plain_serializer_function_ser_schema(_saved)
    return GetPydanticSchema(
        lambda *_: core_schema.with_info_plain_validator_function(read, serialization=saved),
        lambda *_: {"type": ["string", "integer"], "examples": ["2d6+1"]},
    )


Notation = Annotated[Pool, _field(is_damage=False)]
"""A form's field that is typed as dice notation, or as a range such as `2-8`."""
Damage = Annotated[Pool, _field(is_damage=True)]
"""Notation that is refused if it looks like a date, as any field with "damage" in its name is."""
