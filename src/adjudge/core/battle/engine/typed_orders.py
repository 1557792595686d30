"""Reading orders and the names of pieces as people type them, with words cut short."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.model.actions import Action
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.words import (
    COMPASS,
    id_of,
    match,
    match_key,
    name_key,
    plain_signs,
    quote,
    unknown,
)

_WORD = re.compile(r"[^\s,()\[\]]+")


_ROMAN = re.compile("[ivx]+")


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
    verbs: Mapping[str, Action[Any]],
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
        raise BadInput(f"that order is typed as: {verb.usage()}")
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
        if match_key(word) in COMPASS:
            return match(word, offered) or match_key(word)  # `n` is never short for `ne`
        return complete(word, [*offered, *named], offered) or id_of(word)[: limits.NAME]
    # A hidden piece gets the very same answer as one that never was.
    if found := complete_piece(word, pieces, offered):
        return found
    raise Refused("piece", unknown(word, pieces, "piece") + ".")


def complete_piece(word: str, pieces: Mapping[str, Piece], preferred: Sequence[str] = ()) -> str | None:
    """The id of the piece that has this id, or this name, or an id that it is short for."""
    if word in pieces:
        return word
    typed = _WORD.findall(name_key(word))
    called = [key for key, piece in pieces.items() if _WORD.findall(name_key(piece.name)) == typed]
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
    if not word.endswith("-"):
        yield lambda each: match_key(each) == match_key(word) and _numbers(each) == _numbers(word)
    if typed := id_of(name_key(word)):
        yield lambda each: _starts(name_key(each), typed)
        yield lambda each: any(_starts(tail, typed) for tail in _tails(name_key(each)))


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


def find_piece(state: State[Any], name: str) -> Piece:
    """The piece that a typed name or id means."""
    ids = {piece.name: key for key, piece in state.pieces.items()}
    by_name = ids.get(name if name in ids else match(name, ids) or "")
    if key := name if name in state.pieces else by_name or complete(name, state.pieces):
        return state.pieces[key]  # type: ignore[no-any-return]
    raise BadInput(unknown(name, ids, "piece"))
