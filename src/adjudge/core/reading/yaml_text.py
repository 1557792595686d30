"""YAML (and so JSON) to data and back, with names kept as they were typed."""

import re
import warnings
from collections.abc import Iterator
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from adjudge.core import limits
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.doubts import doubt
from adjudge.core.reading.sizes import measure
from adjudge.core.reading.words import match_key, quote

_TAG = "tag:yaml.org,2002:"
_NO_BREAK = "holds no-break spaces, as pasted text may: retype them as spaces"
_TEXT_KEYS = ("name", "title", "about", "label", "type", "piece", "defeat")
"""The keys under which every game's files hold text, however much it looks like a number."""
_EFFECT_KEY = re.compile(r"(me|target)\.\w+|points", re.I)
"""The keys that a game's effects set. There `+2` may be meant to add, so its sign must not be lost."""


def load(text: str | bytes, name: str) -> tuple[Any, Node | None]:
    """Parse YAML, and return the data with the nodes that know its lines."""
    if len(text) > limits.FILE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.FILE_BYTES:,} bytes", file=name)
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = limits.NESTING
    try:
        with warnings.catch_warnings(action="ignore"):
            root = _only_document(yaml, text, name)
            measure(root, name)
            doubts = list(_keep_as_typed(root))
            data = root and yaml.constructor.construct_document(root)
    except MaxDepthExceededError:
        raise BadInput(f"is nested deeper than the limit of {limits.NESTING}", file=name) from None
    except BadInput:
        raise
    # Besides its own errors, the library lets Python's through for tags such as `!!int x`.
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError, AttributeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise BadInput(_explain(error, text), file=name, line=mark.line + 1 if mark else None) from None
    for each in dict.fromkeys(doubts):
        doubt(str(each._replace(file=name)))
    return data, root


def to_yaml(data: object, *, compact: bool = True) -> str:
    """If it is `compact`, a list or mapping that holds no other goes on one line."""
    yaml, out = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style = None if compact else False
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.width = 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(data, out)
    return out.getvalue()


def _only_document(yaml: YAML, text: str | bytes, name: str) -> Node | None:
    """Pick the one document of a file. A `---` with nothing after it only rules the file off."""
    filled = (each for each in yaml.compose_all(text) if each.value != "" or each.style)
    root: Node | None = next(filled, None)
    if second := next(filled, None):
        cause = "goes on after a line of `---`, which starts a second document: take that line out"
        raise BadInput(cause, file=name, line=second.start_mark.line + 1)
    return root


def _keep_as_typed(node: Node | None, is_text: bool = False) -> Iterator[Problem]:
    """Retag what YAML would respell, and tell of what it would drop without a word."""
    if isinstance(node, ScalarNode):
        # JSON spells an emoji as two halves.
        node.value = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        kind = str(node.tag).removeprefix(_TAG)
        respelt = kind in ("int", "float", "bool") and not re.fullmatch(r"0|-?[1-9][0-9]*", node.value)
        if kind in ("timestamp", "value") or (is_text and respelt):
            node.tag = f"{_TAG}str"
        if is_text and (lost := re.match(r" +(#\d+)\s*?(\n|\0|,|})", _after(node))):
            cause = f"{quote(lost[1])} starts a comment: if it is part of the name, put the name in quotes"
            yield Problem(cause, line=node.end_mark.line + 1)
        if not (is_text or node.style) and re.match(r"[\w-]+:\xa0", node.value):
            yield Problem(_NO_BREAK, line=node.start_mark.line + 1)
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _keep_as_typed(item, is_text)
    elif isinstance(node, MappingNode):
        yield from _overridden(node)
        for key, value in node.value:
            yield from _keep_as_typed(key, not re.fullmatch(r"\+\d+", str(key.value)))
            is_signed = _EFFECT_KEY.fullmatch(str(key.value)) and re.fullmatch(r"\+\d+", str(value.value))
            yield from _keep_as_typed(value, bool(is_signed) or match_key(str(key.value)) in _TEXT_KEYS)


def _after(node: ScalarNode) -> str:
    """What follows an unquoted scalar."""
    end = node.end_mark
    return "" if node.style else str(end.buffer[end.pointer : end.pointer + 40])


def _overridden(node: MappingNode) -> Iterator[Problem]:
    """Find the keys that are given twice.

    Beside `<<`, the library looks for no duplicates, and the last one wins.
    """
    keys = [key for key, _ in node.value if isinstance(key, ScalarNode)]
    if any(key.tag == f"{_TAG}merge" for key in keys):
        last = {key.value: key for key in keys}
        for key in keys:
            if last[key.value] is not key:
                cause = f"{quote(key.value)} is given twice, and this one counts"
                yield Problem(cause, line=last[key.value].start_mark.line + 1)


def _explain(error: Exception, text: str | bytes) -> str:
    problem = str(getattr(error, "problem", None) or error).partition("\n")[0]
    if duplicate := re.match(r'found duplicate key "(.*?)" with', problem):
        return f"{quote(duplicate[1])} is given twice"
    if "'\\t'" in problem:
        mark = error.problem_mark  # type: ignore[attr-defined]
        before, after = mark.buffer[mark.pointer - mark.column : mark.pointer], mark.buffer[mark.pointer :]
        if not before.strip() and re.match(r"[ \t]*[^\s\0]", after):
            return "YAML is indented with spaces, not tabs"
        return "has a tab, which Adjudge reads only inside quotes or brackets: put a space in its place"
    if "unacceptable character" in problem or "codec" in problem:
        return "is not plain UTF-8 text: save it with the UTF-8 encoding"
    if ("\xa0".encode() if isinstance(text, bytes) else "\xa0") in text:  # type: ignore[operator]
        return f"is not valid YAML, and {_NO_BREAK}"
    if "mapping values are not allowed" in problem:
        return (
            "has a colon out of place: check the indentation and that a space follows each key's colon, "
            "or put text with a colon in quotes"
        )
    if "'`'" in problem:
        return "has a backtick: take out any lines of ``` that were copied with it"
    if "escape" in problem:
        return "has a backslash between double quotes: use single quotes, or / in a file's name"
    if re.search("undefined alias|cannot start any token|constructor for the tag", problem):
        return f"is not valid YAML ({problem[:100]}): put text that starts with a sign in quotes"
    if re.search(r"but got '[\[{]'|<block end>, but found '<scalar>'", problem):
        return f"is not valid YAML ({problem[:100]}): put a value with brackets or braces in quotes"
    return f"is not valid YAML: {problem[:200]}"
