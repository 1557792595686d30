"""The three ways in which a request fails: it is unreadable, against the rules, or short of dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

Field = tuple[str | int, ...]


class Problem(NamedTuple):
    """One thing wrong with some input, and where it is."""

    message: str
    field: Field = ()
    file: str = ""
    line: int | None = None
    offset: int | None = None  # within an expression
    too_large: bool = False  # for exact odds, though a sample could estimate them
    column: int | None = None  # within the line, from 1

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

    def under(self, *field: str | int) -> "BadInput":
        """The same problems, as found within a field of something larger."""
        return BadInput.of(each._replace(field=field + each.field) for each in self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Refusal(NamedTuple):
    """A rule in the way: a short name for programs, and words that a player can act on."""

    reason: str
    message: str


class Waivable(Refusal):
    """A refusal that a referee may overrule, since the order could be carried out all the same."""

    __slots__ = ()


class Refused(Exception):
    """An order that the rules do not allow. Nothing has changed."""

    def __init__(self, reason: str, message: str, *more: Refusal) -> None:
        super().__init__(reason, message, *more)
        self.refusals = [Refusal(reason, message), *more]

    @classmethod
    def of(cls, refusals: Iterable[Refusal]) -> "Refused":
        first, *more = refusals
        error = cls(*first, *more)
        error.refusals[0] = first
        return error

    def __str__(self) -> str:
        return " ".join(refusal.message for refusal in self.refusals)


class DiceNeeded(BadInput):
    """The given faces ran out. Roll `count` more dice of `sides`, and ask again with all the faces.

    `purpose` is the roll, as the log will tell it, and `part` says which of its dice these are, if known.
    `shows` lists the sides of a die that is not numbered from 1 up, such as a Fate die.
    """

    def __init__(
        self, count: int, sides: int, given: int, purpose: str = "", part: str = "", shows: Sequence[int] = ()
    ) -> None:
        what = f" for: {in_full(purpose, part)}" if purpose else ""
        dice = dice_in_words(count, sides, shows)
        super().__init__(f"too few faces: after the {given} given, roll {dice}{what}", "dice")
        self.count, self.sides, self.given, self.purpose, self.part = count, sides, given, purpose, part
        self.shows = list(shows)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            type(self),
            (self.count, self.sides, self.given, self.purpose, self.part, self.shows),
            vars(self),
        )


def dice_in_words(count: int, sides: int, shows: Sequence[int] = ()) -> str:
    if not shows:
        return f"{count}d{sides}"
    return f"{count} {'die that shows' if count == 1 else 'dice that show'} {', '.join(map(str, shows))}"


def in_full(purpose: str, part: str) -> str:
    return f"{purpose}: {part}" if part else purpose


E = TypeVar("E", bound=Exception)


class Rephrasing(Generic[E]):
    """A block in which one kind of error is raised as another.

    It is a class because a rule's reading enters dozens, and a generator is slower.
    """

    __slots__ = ("_kind", "_rephrase")

    def __init__(self, kind: type[E], rephrase: Callable[[E], Exception]) -> None:
        self._kind, self._rephrase = kind, rephrase

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, self._kind):
            raise self._rephrase(error) from None
