"""Orders, plans, and the short commands that people type for them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.battle.model.state import Piece
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.words import (
    COMPASS,
    gist,
    match,
    plain_signs,
    quote,
    slug,
    spelling,
    spoken,
    stem,
    unknown,
)
from adjudge.core.rules.ruling import Ruling

Order = tuple[Any, ...]
"""For the acting piece: a verb and its words or numbers, such as `("fire", "ballista", "dragon")`."""

_WORD = re.compile(r"[^\s,()\[\]]+")
_ROMAN = re.compile("[ivx]+")


class Verb:
    """A kind of order: `Verb("Fire {weapon} at {target}", weapon=str, target=Piece)`.

    Each parameter is a `str`, an `int` or a `Piece`, which an order gives by id.
    """

    def __init__(self, label: str, /, **parameters: type) -> None:
        self.label, self.parameters = label, parameters

    def usage(self, name: str) -> str:
        return " ".join([name, *map(str.upper, self.parameters)])

    def summary(self) -> str:
        return self.label.format(**{name: name.upper() for name in self.parameters})

    def describe(self, order: Order, pieces: Mapping[str, Piece]) -> str:
        words = {
            name: pieces[word].name if kind is Piece else word.upper() if word in COMPASS else spoken(word)
            for (name, kind), word in zip(self.parameters.items(), order[1:], strict=True)
        }
        return self.label.format(**words)

    def target(self, order: Order) -> str | None:
        kinds = self.parameters.values()
        return next((word for kind, word in zip(kinds, order[1:], strict=True) if kind is Piece), None)


class Plan(NamedTuple):
    """Orders that are given together, and where they leave the piece. `facing` is a compass bearing.

    `risk` is a ruling to read before committing, such as the crash that this course leads to.
    """

    orders: tuple[Order, ...]
    at: tuple[int, int]
    label: str
    facing: int | None = None
    path: tuple[tuple[int, int], ...] = ()
    risk: Ruling[Any] | None = None


class Region(NamedTuple):
    """Where the order `verb X Y` may point, when the places are too many to list.

    It is a circle, unless `outline` gives the corners of the part of it that the ground leaves in reach.
    """

    verb: str
    at: tuple[int, int]
    radius: float
    outline: Sequence[tuple[float, float]] = ()


def as_text(orders: Iterable[Order]) -> str:
    return "; ".join(" ".join(map(str, order)) for order in orders)


def split(command: str) -> list[list[str]]:
    """The words of each order in a typed command."""
    if len(command) > limits.PLAN * 50:
        raise BadInput(f"a command is limited to {limits.PLAN * 50:,} characters")
    orders = [words for part in plain_signs(command).split(";") if (words := _WORD.findall(part))]
    if not 1 <= len(orders) <= limits.PLAN:
        raise BadInput(f"give from 1 to {limits.PLAN} orders, with semicolons between them")
    return orders


def understand(
    words: Sequence[str],
    verbs: Mapping[str, Verb],
    pieces: Mapping[str, Piece],
    legal: Sequence[Order],
    attempts: Iterable[Order],
) -> Order:
    """The order that typed words mean. Any word may be cut short, so long as one meaning is left."""
    name = complete(words[0], verbs, preferred=[order[0] for order in legal])
    if name is None:
        raise BadInput(unknown(words[0], verbs, "order"))
    order: Order = (name,)
    verb, rest = verbs[name], list(words[1:])
    kinds = list(verb.parameters.values())
    if kinds and kinds[-1] is not int and len(rest) > len(kinds):
        rest[len(kinds) - 1 :] = [" ".join(rest[len(kinds) - 1 :])]  # a name with spaces in it
    if len(rest) != len(kinds):
        same = [each for each in legal if each[0] == name]
        if not rest and len(same) == 1:
            return same[0]
        raise BadInput(f"that order is typed as: {verb.usage(name)}")
    # A word that names a refused weapon in full must not be read as the start of a legal one.
    named = [word for each in attempts if each[0] == name for word in each[1:] if isinstance(word, str)]
    for kind, word in zip(kinds, rest, strict=True):
        offered = [str(each[len(order)]) for each in legal if each[: len(order)] == order]
        order = (*order, _parameter(kind, word, pieces, offered, named))
    return order


def _parameter(
    kind: type, word: str, pieces: Mapping[str, Piece], offered: list[str], named: list[str]
) -> str | int:
    if kind is int:
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", word):
            raise BadInput(f"{quote(word)} is not a whole number")
        return int(word)
    if kind is not Piece:
        if gist(word) in COMPASS:
            return match(word, offered) or gist(word)  # `n` is never short for `ne`
        return complete(word, [*offered, *named], offered) or slug(word)[: limits.NAME]
    # A hidden piece gets the very same answer as one that never was.
    if found := complete_piece(word, pieces, offered):
        return found
    raise Refused("piece", unknown(word, pieces, "piece") + ".")


def complete_piece(word: str, pieces: Mapping[str, Piece], preferred: Sequence[str] = ()) -> str | None:
    """The id of the piece that has this id, or this name, or an id that it is short for."""
    if word in pieces:
        return word
    typed = _WORD.findall(spelling(word))
    called = [key for key, piece in pieces.items() if _WORD.findall(spelling(piece.name)) == typed]
    return called[0] if len(called) == 1 else complete(word, pieces, preferred)


def complete(word: str, choices: Iterable[str], preferred: Sequence[str] = ()) -> str | None:
    """The one choice that is this word, starts with it or has a part that does. A `preferred` one wins."""
    unique = list(dict.fromkeys(choices))
    found = next(filter(None, ([each for each in unique if fits(each)] for fits in _readings(word))), [])
    found = [each for each in found if each in preferred] or found
    if len(found) > 1:
        raise BadInput(f"{quote(word)} could be {' or '.join(found)}")
    return found[0] if found else None


def _readings(word: str) -> Iterator[Callable[[str], object]]:
    """Tests of whether a choice is meant, from the surest down."""
    yield lambda each: each == word
    yield lambda each: slug(each) == word
    if not word.endswith("-"):
        yield lambda each: gist(each) == gist(word) and _numbers(each) == _numbers(word)
    if typed := stem(spelling(word)):
        yield lambda each: _starts(spelling(each), typed)
        yield lambda each: any(_starts(tail, typed) for tail in _tails(spelling(each)))
        yield lambda each: f"-{slug(word)}-" in f"-{each}-"  # a game's own keys may be slugs


def _numbers(text: str) -> list[str]:
    return [number.lstrip("0") for number in re.findall(r"\d+", text)]


def _tails(choice: str) -> list[str]:
    return [choice[at + 1 :] for at, letter in enumerate(choice) if letter == "-"]


def _starts(choice: str, typed: str) -> bool:
    """A number is whole or nothing: `orc-1` starts neither `orc-10` nor, as `orc-i`, `orc-iv`."""
    numbers, last = _numbers(typed), typed.rpartition("-")[2]
    if not choice.replace("-", "").startswith(typed.replace("-", "")):
        return False
    if _ROMAN.fullmatch(last) and _ROMAN.fullmatch(choice.removeprefix(typed.removesuffix(last))):
        return choice == typed
    return _numbers(choice)[: len(numbers)] == numbers
