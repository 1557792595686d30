"""An expression in a file, with the field that it stands in."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import placed
from adjudge.core.dice.language.nodes import Node
from adjudge.core.dice.language.parsing import parse
from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.words import quote

NEEDS_QUOTES = "In YAML, an expression with commas, brackets or braces may need quotes round it"


class Written(NamedTuple):
    """An expression from a file, with the field that it stands in.

    If it comes from a rule that is called there, `within` names its place in that rule.
    """

    text: str
    node: Node
    field: Field
    within: str = ""

    @classmethod
    def read(cls, text: str, *field: str | int) -> "Written":
        with placed(text, *field):
            return cls(text, parse(text, limits.EXPRESSION), field)


def _as_text(given: object) -> str:
    if isinstance(given, Mapping | list):
        raise BadInput(f"must be an expression, not {quote(given)}. {NEEDS_QUOTES}")
    if not isinstance(given, str | int):
        raise BadInput(
            "is empty" if given is None else f"must be an expression in whole numbers, not {quote(given)}"
        )
    return str(given).lower() if isinstance(given, bool) else str(given)


ExpressionText = Annotated[str, PlainValidator(_as_text, json_schema_input_type=str | int | bool)]


def check_uncut(given: object) -> object:
    """Refuse an expression that YAML has cut in two.

    Within `{ }`, YAML ends a value at a comma, and takes the rest of the expression for more keys.
    """
    items = list(given.items()) if isinstance(given, Mapping) else []
    for (key, value), (_, after) in pairwise(items):
        if isinstance(value, str) and value.count("(") > value.count(")") and after is None:
            raise BadInput(f"{quote(value)} is cut short at a comma. {NEEDS_QUOTES}", str(key))
    return given
