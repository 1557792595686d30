"""What a rule of one's own works through, in order: steps, repeats, and calls of other rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.written import Written
from adjudge.core.reading.words import match_key

Rewrite = Callable[[Written], Written]
Rename = Callable[[str], str]


@dataclass(frozen=True)
class Step:
    """One value with a name. A pool's value is its faces."""

    name: str
    written: Written
    is_pool: bool = False
    key: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", match_key(self.name))


@dataclass(frozen=True)
class Repeat:
    """Stages that are run until something holds. `next` gives facts their new values, by name."""

    until: Written
    stages: tuple["Stage", ...]
    next: Mapping[str, Written]


@dataclass(frozen=True)
class Call:
    """Another rule, whose stages are run in its place. Their names begin with this one's and a dot."""

    name: str
    written: Written
    stages: tuple["Stage", ...]


Stage = Step | Repeat | Call


def flattened(stages: Iterable[Stage]) -> Iterator[Step | Repeat]:
    """The stages, with those of each rule that is called in its place."""
    for stage in stages:
        if isinstance(stage, Call):
            yield from flattened(stage.stages)
        else:
            yield stage


def expressions_in(stages: Iterable[Stage]) -> Iterator[Written]:
    for stage in flattened(stages):
        if isinstance(stage, Step):
            yield stage.written
        else:
            yield from (stage.until, *expressions_in(stage.stages), *stage.next.values())


def names_set(stages: Iterable[Stage]) -> list[str]:
    """The names that these stages give a value to, for later ones to use."""
    return [
        name
        for stage in flattened(stages)
        for name in ([stage.name] if isinstance(stage, Step) else stage.next)
    ]


def step_names(stages: Iterable[Stage]) -> Iterator[str]:
    """The name of every step, those within a repeat too."""
    for stage in stages:
        yield from [stage.name] if isinstance(stage, Step) else step_names(stage.stages)


def keys_used(expressions: Iterable[Written]) -> set[str]:
    return set().union(*[names_in(each.node) for each in expressions])


def rewritten(stage: Stage, rewrite: Rewrite, rename: Rename = str) -> Stage:
    """The stage with each of its expressions changed, and each name that it sets."""
    if isinstance(stage, Step):
        return Step(rename(stage.name), rewrite(stage.written), stage.is_pool)
    inner = tuple([rewritten(each, rewrite, rename) for each in stage.stages])
    if isinstance(stage, Call):
        return replace(stage, name=rename(stage.name), stages=inner)
    return Repeat(rewrite(stage.until), inner, {rename(name): rewrite(to) for name, to in stage.next.items()})
