"""The limits on nested data, whether a program gives it or YAML does."""

from collections.abc import Mapping

from ruamel.yaml.nodes import MappingNode, SequenceNode

from adjudge.core import limits
from adjudge.core.errors import BadInput


def measure(data: object, name: str) -> None:
    """Refuse what is too deep or too large once its aliases are written out."""
    waiting, seen = [(data, 0)], 0
    while waiting:
        item, depth = waiting.pop()
        if isinstance(item, MappingNode):
            item = [node for pair in item.value for node in pair]
        elif isinstance(item, SequenceNode):
            item = item.value
        elif isinstance(item, Mapping):
            item = list(item.values())
        if isinstance(item, list | tuple):
            seen += len(item)
            if seen > limits.VALUES:
                raise BadInput(f"holds more than the limit of {limits.VALUES:,} values", file=name)
            if depth > limits.NESTING:
                raise BadInput(f"is nested deeper than the limit of {limits.NESTING}", file=name)
            waiting.extend((child, depth + 1) for child in item if not isinstance(child, str | int))
