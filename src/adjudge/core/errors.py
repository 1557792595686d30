"""The three ways in which a request fails: it is unreadable, against the rules, or short of dice."""

from collections.abc import Iterable
from typing import NamedTuple

Field = tuple[str | int, ...]


class Problem(NamedTuple):
    """One thing wrong with some input, and where it is."""

    message: str
    field: Field = ()
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        field = ".".join(str(part)[:60] for part in self.field)
        return ": ".join(filter(None, [place, field, self.message]))


class BadInput(ValueError):
    """Input that cannot be used. `BadInput("must be positive", "target", "ar")` names its field."""

    def __init__(self, message: str, *field: str | int, file: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.problems = [Problem(message, field, file, line)]

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "BadInput":
        error = cls("")
        error.problems = list(problems)
        return error

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Refusal(NamedTuple):
    """A rule in the way: a short name for programs, and words that a player can act on."""

    reason: str
    message: str


class Refused(Exception):
    """An order that the rules do not allow. Nothing has changed."""

    def __init__(self, reason: str, message: str, *more: Refusal) -> None:
        super().__init__(reason, message, *more)
        self.refusals = [Refusal(reason, message), *more]

    def __str__(self) -> str:
        return " ".join(refusal.message for refusal in self.refusals)


class DiceNeeded(BadInput):
    """The given faces ran out. Roll `count` more dice of `sides`, and ask again with all the faces."""

    def __init__(self, count: int, sides: int, given: int, purpose: str = "") -> None:
        what = f" for: {purpose}" if purpose else ""
        super().__init__(f"too few faces: after the {given} given, roll {count}d{sides}{what}", "dice")
        self.count, self.sides, self.given, self.purpose = count, sides, given, purpose
