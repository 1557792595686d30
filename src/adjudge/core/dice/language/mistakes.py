"""What goes wrong in an expression, and where."""

from collections.abc import Callable
from typing import TypeVar

from adjudge.core.errors import BadInput, Problem, Rephrasing
from adjudge.core.reading.words import quote

N = TypeVar("N")
T = TypeVar("T")


class TooLarge(BadInput):
    """Exact odds would take too long. The dice can still be rolled, and sampled."""


class Mistake(Exception):
    """A cause, and its offset in an expression whose text only the caller knows."""

    def __init__(self, cause: str, at: int | None = None) -> None:
        self.cause, self.at = cause, at


class Overrun(Mistake):
    """The work for exact odds ran out. It reaches the user as `TooLarge`."""

    def __init__(self, advice: str = "") -> None:
        cause = "is past the limit for exact odds: use fewer or smaller dice, or ask for a sample"
        super().__init__(f"{cause}. {advice}" if advice else cause)


def borrowed(work_out: Callable[[N], T], node: N) -> T:
    """Work out dice from a fact or a table. Their offsets are in another text, so a mistake drops its own."""
    try:
        return work_out(node)
    except Mistake as mistake:
        mistake.at = None
        raise


def placed(text: str, *field: str | int) -> Rephrasing[Mistake]:
    """Turn a `Mistake` into bad input that names the place in `text`."""
    return Rephrasing(Mistake, lambda mistake: bad_input(mistake, text, *field))


def bad_input(mistake: Mistake, text: str, *field: str | int) -> BadInput:
    at, shown = mistake.at, quote(text.strip())
    if isinstance(mistake, Overrun):
        return TooLarge.of([Problem(f"{shown} {mistake.cause}", field, offset=at, too_large=True)])
    if at is not None and text[:at].strip():
        shown += f", at {quote(text[at:].strip())}" if text[at:].strip() else ", at its end"
    return BadInput.of([Problem(f"{shown}: {mistake.cause}", field, offset=at)])
