"""Nested data by dotted path, with keys matched as loosely as forms match them."""

from collections.abc import Iterator, Mapping
from typing import Any

from adjudge.core import limits
from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.words import id_of, match, match_key, quote


def own_key(data: Mapping[Any, Any], word: object) -> Any:
    """The key of `data` that a typed word means, or else the word."""
    return (
        word
        if word in data
        else next((key for key in data if match_key(str(key)) == match_key(str(word))), word)
    )


def merged(base: Any, changes: Any) -> Any:
    """`base` with `changes` laid over it. Mappings merge, blanks change nothing, all else is replaced."""
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    result = dict(base)
    seen: set[str] = set()
    for word, value in changes.items():
        if match_key(str(word)) in seen:
            raise BadInput(f"{quote(word)} is given twice")
        seen.add(match_key(str(word)))
        key = own_key(base, str(word))
        if value is not None or key not in base:
            result[key] = merged(base.get(key), value)
    return result


def leaves(data: Any, path: Field = ()) -> Iterator[tuple[Field, Any]]:
    """Each value that is not a mapping, with its path."""
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield from leaves(value, (*path, str(key)))
    else:
        yield path, data


def replaced(data: Any, path: str, value: Any) -> Any:
    """A copy of `data` with `value` at a path such as `target.ar` or `sides.red.pieces.0.crew`."""
    if not all(path.split(".")) or path.count(".") >= limits.NESTING:
        raise BadInput(f"{quote(path)} is not a path such as target.ar")
    word, _, rest = path.partition(".")
    if isinstance(data, list):
        index = index_of(data, word)
        return [*data[:index], replaced(data[index], rest, value) if rest else value, *data[index + 1 :]]
    if isinstance(data, str):
        data = {"type": data}  # a weapon or piece that was given by name alone
    elif not isinstance(data, Mapping):
        data = {}
    key = own_key(data, word)
    return {**data, key: replaced(data.get(key), rest, value) if rest else value}


def index_of(items: list[Any], word: str) -> int:
    typed = [
        str(item.get(own_key(item, "name")) or "") if isinstance(item, Mapping) else "" for item in items
    ]
    names = [id_of(name) for name in typed]
    for wanted, choices in ((word, typed), (id_of(word), names)):
        if name := match(wanted, choices):
            return choices.index(name)
    if word in map(str, range(len(items))):
        return int(word)
    # An item with no name of its own goes by the row that it is.
    names = [name or id_of(_type_of(item)) for name, item in zip(names, items, strict=True)]
    if name := match(id_of(word), filter(None, names)):
        return names.index(name)
    listed = ", ".join(name or str(index) for index, name in enumerate(names)) or "none"
    raise BadInput(f"{quote(word)} is not in that list, whose items are: {listed}")


def _type_of(item: object) -> str:
    if isinstance(item, Mapping):
        return str(item.get(own_key(item, "type")) or "")
    return item if isinstance(item, str) else ""


def texts_in(data: object) -> Iterator[str]:
    """Each value that is text, however deep."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping | list):
        for each in data.values() if isinstance(data, Mapping) else data:
            yield from texts_in(each)
