"""What is odd about input that can still be read. Whoever typed it should hear of that, wherever they are."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_heard: ContextVar[list[str] | None] = ContextVar("doubts", default=None)


def doubt(message: str) -> None:
    """Report something odd about the input: to `gathered_doubts` if it is in use, and else as a Python
    warning.
    """
    if (heard := _heard.get()) is None:
        warnings.warn(message, stacklevel=3)
    elif message not in heard:
        heard.append(message)


@contextmanager
def gathered_doubts() -> Iterator[list[str]]:
    """Collect the doubts of this thread alone, which `warnings.catch_warnings` cannot promise."""
    heard: list[str] = []
    before = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(before)
