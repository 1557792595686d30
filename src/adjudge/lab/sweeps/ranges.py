"""The values that a sweep tries: `0..10`, `0..600:50`, `single,split`, `[0, 1],[0, 2]`."""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import parse_value
from adjudge.core.reading.words import plain_signs, quote
from adjudge.lab import limits

_NUMBER = r"\s*([+-]?\d{1,9}(?:\.\d{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:(?::|\.\.|by|step){_NUMBER})?")
_FORMS = "give a range such as 0..10 or 0..600:50, or a list such as single,split"


def read_values(given: str | Sequence[Any]) -> list[Any]:
    """Values and ranges, typed with commas between or already in a list. A range includes both ends.

    >>> read_values("1, 10..20:5")
    [1, 10, 15, 20]
    """
    values: list[Any] = []
    for item in _items(given) if isinstance(given, str) else given:
        # In typed text, digits that are still text were put in quotes, as the name "007" must be.
        is_plain = not isinstance(item, str) or (isinstance(given, str) and ".." not in item)
        values += [item] if is_plain else _expanded(item)
        if len(values) > limits.POINTS:
            raise BadInput(f"has more than the limit of {limits.POINTS:,} values")
    if not values or None in values:
        raise BadInput(f"lacks a value: {_FORMS}")
    return list({label(value): value for value in values}.values())


def label(value: object) -> str:
    """A value as it is shown, and as it could be typed."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _items(text: str) -> list[Any]:
    try:
        items = parse_value(f"[{plain_signs(text)}]")
    except BadInput:
        items = None
    if not isinstance(items, list):
        raise BadInput(f"{quote(text)} cannot be read: {_FORMS}")
    return items


def _expanded(item: str) -> list[Any]:
    if ".." not in item:
        return [int(item) if re.fullmatch(r"[+-]?[0-9]{1,9}", item) else item]
    found = _RANGE.fullmatch(item)
    if found is None:
        raise BadInput(f"{quote(item)} is not a range of numbers: {_FORMS}")
    first, last, step = (Fraction(number or 1) for number in found.groups())
    if step <= 0:
        raise BadInput(f"the step of {quote(item)} must be more than 0")
    if first > last:
        raise BadInput(f"the range {quote(item)} is empty: put the smaller number first")
    count = (last - first) // step + 1
    if count > limits.POINTS:
        raise BadInput(f"{quote(item)} has {count:,} values, past the limit of {limits.POINTS:,}")
    numbers = (first + step * index for index in range(count))
    return [int(number) if number.denominator == 1 else float(number) for number in numbers]
