"""The facts of a rule of one's own. Each takes its kind from its default."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.fields import range_of
from adjudge.core.dice.language.checking import Known
from adjudge.core.dice.language.mistakes import Mistake, placed
from adjudge.core.dice.language.parsing import parse_dice
from adjudge.core.dice.language.scope import Value
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import under
from adjudge.core.reading.forms import Many, Name, Whole, fill
from adjudge.core.reading.words import match, match_key, quote, unknown

_SCHEMAS: dict[str, dict[str, Any]] = {
    "number": {"type": "integer", "minimum": -limits.NUMBER, "maximum": limits.NUMBER},
    "flag": {"type": "boolean"},
    "dice": {"type": ["string", "integer"], "examples": ["2d6+1"]},
    "word": {"type": "string"},
}
_Words: Any = Many[Name]


class Fact(NamedTuple):
    """One fact of a rule of one's own: its name, its kind and its default."""

    name: str
    kind: Literal["number", "flag", "dice", "word"]
    default: Any
    choices: tuple[str, ...] = ()

    @classmethod
    def of(cls, name: str, default: object) -> "Fact":
        """A list gives the words that it may be, and the first is the default."""
        if isinstance(default, list | tuple):
            if not (choices := fill(_Words, default)) or not all(map(_is_word, choices)):
                raise BadInput("a list gives the words that a fact may be, such as [bold, careful]")
            return cls(name, "word", choices[0], choices)
        if isinstance(default, bool) or match_key(str(default)) in ("true", "false", "yes", "no"):
            fact = cls(name, "flag", default)
        elif not isinstance(default, str) or re.fullmatch(r"\W*\d+", default):
            fact = cls(name, "number", default or 0)
        else:
            fact = cls(name, "word" if _is_word(default) else "dice", default)
        return fact._replace(default=fact.tidy(fact.default))

    @property
    def known(self) -> Known:
        if self.kind == "dice":
            return Known(self.name, holds="dice")
        return Known(self.name, self.choices if self.kind == "word" else None)

    @property
    def schema(self) -> dict[str, Any]:
        return (
            _SCHEMAS[self.kind] | ({"enum": self.choices} if self.choices else {}) | {"default": self.default}
        )

    def tidy(self, given: object) -> Any:
        """The fact as it is shown."""
        if self.kind in ("number", "flag"):
            return fill(Whole if self.kind == "number" else bool, given)
        if self.kind == "dice":
            if isinstance(given, bool) or not isinstance(given, str | int):
                raise BadInput(f"must be dice such as 2d6+1, not {quote(given)}")
            with placed(text := str(range_of(str(given)) or given)):
                parse_dice(text)
            return text
        if self.choices and not match(given, self.choices):
            raise BadInput(unknown(given, self.choices))
        return match(given, self.choices) or fill(Name, given)

    def value(self, tidied: Any) -> Value:
        """The fact as an expression meets it."""
        if self.kind == "dice":
            return parse_dice(tidied)
        return match_key(tidied) if self.kind == "word" else int(tidied)


def _is_word(text: str) -> bool:
    try:
        parse_dice(text)
    except Mistake:
        return bool(re.fullmatch(r"(?![dD]\d)[^\W\d][\w' -]*", text))
    return False


def read_facts(facts: Mapping[str, Fact], given: Mapping[Any, Any]) -> dict[str, Any]:
    """Read each fact by its name: as given, or else its default. `facts` is keyed by `match_key`."""
    found, seen = {fact.name: fact.default for fact in facts.values()}, set()
    for word, value in given.items():
        if (key := match_key(str(word))) not in facts:
            raise BadInput(unknown(word, found, "fact"), str(word))
        if key in seen:
            raise BadInput(f"'{facts[key].name}' is given twice", str(word))
        seen.add(key)
        if value is not None:
            with under(str(word)):
                found[facts[key].name] = facts[key].tidy(value)
    return found
