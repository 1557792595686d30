"""Users' YAML (and so JSON), read within limits and with the line of every field."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from adjudge.core import limits
from adjudge.core.errors import BadInput, Field, Problem, Rephrasing
from adjudge.core.reading.paths import own_key, replaced
from adjudge.core.reading.pictures import Pictures, without_pictures
from adjudge.core.reading.sizes import measure
from adjudge.core.reading.words import match_key, quote
from adjudge.core.reading.yaml_text import load
from adjudge.core.reading.yaml_text import to_yaml as to_yaml


@dataclass(frozen=True)
class Document:
    """Input, and where it came from. Files that it names are looked for in `folder`; with none, refused."""

    data: Mapping[Any, Any]
    name: str = ""
    folder: Path | None = None
    root: Node | None = None
    changed: tuple[tuple[str, ...], ...] = ()
    pictures: Pictures = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, data: object, name: str = "", folder: Path | None = None) -> "Document":
        """Make a document from data that a program gives."""
        measure(data, name)
        return cls(_mapping(data, name), name, folder)

    @classmethod
    def parse(cls, text: str | bytes, name: str = "", folder: Path | None = None) -> "Document":
        text, pictures = without_pictures(text, name)
        data, root = load(text, name)
        return cls(_mapping(data, name), name, folder, root, pictures=pictures)

    @classmethod
    def read(cls, file: str | Path) -> "Document":
        """Read a file, or standard input when the name is `-`."""
        enough = limits.FILE_BYTES + limits.CARRIED_BYTES + 1  # to tell that it is too large
        if file == "-":
            return cls.parse(sys.stdin.buffer.read(enough), "standard input", Path())
        return cls.parse(_start_of(Path(file), enough), str(file), Path(file).parent)

    def get(self, key: str) -> Any:
        return self.data.get(own_key(self.data, key))

    def without(self, *keys: str) -> dict[Any, Any]:
        dropped = {own_key(self.data, key) for key in keys}
        return {key: value for key, value in self.data.items() if key not in dropped}

    def set(self, path: str, value: object) -> "Document":
        """A copy with one field changed."""
        changed = (*self.changed, tuple(map(match_key, path.split("."))))
        return replace(self, data=replaced(self.data, path, value), changed=changed)

    def beside(self, file: object) -> Path:
        """A file that this document names."""
        if self.folder is None:
            raise BadInput(f"cannot name a file ({quote(file)}) here: give the values themselves")
        return self.folder / str(file).replace("\\", "/")

    def blamed(self, *under: str | int) -> Rephrasing[BadInput]:
        """Add this document's name, and the line of the field, to any `BadInput` that is raised in
        the block.
        """
        return Rephrasing(
            BadInput, lambda error: BadInput.of(self._placed(each, under) for each in error.problems)
        )

    def _placed(self, problem: Problem, under: Field) -> Problem:
        field = under + problem.field
        return (
            problem if problem.file else problem._replace(field=field, **self._place(field, problem.offset))
        )

    def line_of(self, field: Field) -> int | None:
        return self._place(field).get("line")

    def _place(self, field: Field, offset: int | None = None) -> dict[str, Any]:
        words = tuple(match_key(str(part)) for part in field)
        if words and any(path[: len(words)] == words[: len(path)] for path in self.changed):
            return {"file": f"{self.name} as changed".strip()}
        if (node := self.root) is None:
            return {"file": self.name, "line": None}
        mark = node.start_mark
        for word in words:
            children: dict[str, tuple[Node, Node]] = {}
            if isinstance(node, MappingNode):
                children = {match_key(str(key.value)): (key, value) for key, value in node.value}
            elif isinstance(node, SequenceNode):
                children = {str(index): (item, item) for index, item in enumerate(node.value)}
            if word not in children:
                break
            mark, node = children[word][0].start_mark, children[word][1]
        column = mark.column
        if offset is not None and isinstance(node, ScalarNode) and node.end_mark.line == mark.line:
            column = node.start_mark.column + bool(node.style) + offset  # a style here is a quote
        return {"file": self.name, "line": mark.line + 1, "column": column + 1}


_NOWHERE = Document({})


def under(*field: str | int) -> Rephrasing[BadInput]:
    """Put these keys before the field of any `BadInput` that is raised in the block."""
    return _NOWHERE.blamed(*field)


def read_bytes(file: Path, most: int = limits.FILE_BYTES) -> bytes:
    content = _start_of(file, most + 1)
    if len(content) > most:
        raise BadInput(f"is larger than the limit of {most:,} bytes", file=str(file))
    return content


def _start_of(file: Path, size: int) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(size)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', error)}", file=str(file)) from None


def plain_data(value: object) -> Any:
    """A program's value as a record will hold it: within the limits, and with lists for tuples."""
    measure(value, "")
    return to_jsonable_python(value, fallback=str)


def parse_value(text: str) -> Any:
    """One value typed on a command line, such as `30`, `elite` or `[3, 4]`."""
    # A field that wants a number takes `007` as text too.
    return text if re.fullmatch(r"0[0-9]+", text) else load(text, quote(text))[0]


def _mapping(data: object, name: str) -> Mapping[Any, Any]:
    if not isinstance(data, Mapping):
        found = "is empty" if data is None else f"holds {quote(data)}"
        raise BadInput(f"needs lines of `key: value`, but {found}", file=name)
    return data
