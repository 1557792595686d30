"""Rules, and the rulings that they give."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from adjudge.core.dice.odds import Odds, Result, Roll, odds_of
from adjudge.core.dice.pool import Pool
from adjudge.core.dice.sources import Dice, WatchedDice, dice_from
from adjudge.core.errors import BadInput, Refusal
from adjudge.core.reading.forms import Form, fill
from adjudge.core.reading.words import spoken
from adjudge.core.rules.amendments import Added, RolledFirst, additions
from adjudge.core.rules.citing import Sources
from adjudge.core.rules.lines import as_html, percent
from adjudge.core.rules.tables import Tables
from adjudge.core.rules.working import Step, Working

F = TypeVar("F", bound=Form)
T = TypeVar("T", bound=Form)
R = TypeVar("R", bound=Result)

_REMEMBERED = 20_000  # likenesses, for one set of tables


@dataclass(frozen=True, eq=False)
class Rule(Generic[F, T, R]):
    """One rule of a game. Call it with its facts and the tables for a `Ruling`.

    `judge` writes its working and returns what is left to roll; it does so even when it refuses, since
    a referee may overrule. `distributions` names the result's fields that get odds of their own, each
    with its values in order, or with none for a number. `totals` names those of its steps' totals that its
    starter does not show, so that a house file can amend them too. `stakes` names the chances that
    "What if?" charts beside the outcomes, each as a distribution and those of its values that count.

    Where facts can be given in two ways, `restate` lets "What if?" vary those of the other way. Given the
    paths that are varied, it returns None, or the values to set by path and a sentence that says so.
    """

    name: str
    about: str
    form: type[F]
    judge: Callable[[F, T, Working], Roll[R]]
    outcomes: Sequence[str]
    distributions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    totals: Sequence[str] = ()
    restate: Callable[[F, T, Collection[str]], tuple[Mapping[str, Any], str] | None] | None = None
    stakes: Mapping[str, tuple[str, Sequence[str]]] = field(default_factory=dict)

    def __call__(self, situation: F, tables: Tables[T], *, alike: Hashable = None) -> "Ruling[R]":
        """Situations with the same `alike` must roll the same dice to the same effect, or all be refused.

        The working of all but the first is then written only if it is read, which a simulation never does.
        """
        if alike is not None and (known := tables.recalled_rolls.get((self, alike))):
            return RecalledRuling(self, tables, situation, *known)
        working = Working(situation, tables)
        ruling = Ruling(self, tables, working, self.judge(situation, tables.values, working))
        if tables.amendments:  # they may read any fact
            return self._amended(situation, ruling)
        if alike is not None:
            if len(tables.recalled_rolls) >= _REMEMBERED:
                tables.recalled_rolls.clear()
            tables.recalled_rolls[self, alike] = ruling.to_roll, ruling.refused
        return ruling

    def answer(self, given: Mapping[Any, Any], tables: Tables[T]) -> "Ruling[R]":
        """The ruling on facts as they were typed."""
        situation = fill(self.form, given, tables.data)
        working = Working(situation, tables)
        ruling = Ruling(self, tables, working, self.judge(situation, tables.values, working))
        return self._amended(situation, ruling, strict=True)

    def _amended(self, situation: F, plain: "Ruling[R]", strict: bool = False) -> "Ruling[R]":
        """Judge again with the amendments already in their totals, where the rule will read them.

        A battle must go on, so unless `strict`, one that cannot be worked out is left out with a remark.
        """
        tables = plain.tables
        totals = {line[0] for line in plain.working.lines}
        listed = [each for each in tables.amendments.get(self.name, ()) if each.total in totals]
        if not (added := additions(listed, situation, plain.facts, tables.for_expressions)):
            return plain
        if strict and (error := next((value for _, value in added if isinstance(value, BadInput)), None)):
            raise error
        return self._with_dice(added, situation, tables)

    def _with_dice(self, added: Added, situation: F, tables: Tables[T]) -> "Ruling[R]":
        """The amended ruling, in which the amendments' dice are rolled first."""
        working, roll = self._judged_with(added, (), situation, tables)
        if not (dice := [(amendment.label, value) for amendment, value in added if isinstance(value, Pool)]):
            return Ruling(self, tables, working, roll)
        first = RolledFirst.of(dice, lambda totals: self._judged_with(added, totals, situation, tables)[1])
        if idle := first.idle():
            why = BadInput("Dice count only towards a roll, and these would change none")
            left = [(each, why if each.label in idle else value) for each, value in added]
            return self._with_dice(left, situation, tables)
        # The verdict's chance has these dice in it, but a face that it says is needed has not.
        text, success, words = working.summary
        more = " and ".join(f"{pool} for {label}" for label, pool in dice)
        working.summary = f"{text}, with {more.replace('{', '{{').replace('}', '}}')} on top", success, words
        return Ruling(self, tables, working, first)

    def _judged_with(
        self, added: Added, totals: Sequence[int], situation: F, tables: Tables[T]
    ) -> tuple[Working, Roll[R]]:
        """`totals` are what the amendments' dice show. With none, those dice are only noted."""
        working, rolled = Working(situation, tables), iter(totals)
        for amendment, value in added:
            if isinstance(value, BadInput):
                working.note("{} is left out. {}", amendment.label, value.problems[0].message, mark="yours")
            elif isinstance(value, int) or totals:
                amount = value if isinstance(value, int) else next(rolled)
                working.step(amendment.total, amount, "{}", amendment.label, mark="yours")
            else:
                working.note(
                    "{} adds {} to {}", amendment.label, value, spoken(amendment.total), mark="yours"
                )
        roll = self.judge(situation, tables.values, working)
        working.lines = working.lines[len(added) :] + working.lines[: len(added)]
        return working, roll


class Ruling(Generic[R]):
    """A rule's answer: its facts, the steps behind them, the exact odds and, once rolled, the result."""

    __slots__ = ("_faces", "_result", "_rule", "facts", "refused", "sources", "tables", "to_roll", "working")

    def __init__(self, rule: Rule[Any, Any, R], tables: Tables[Any], working: Working, roll: Roll[R]) -> None:
        self._rule, self.tables, self.working, self.to_roll = rule, tables, working, roll
        self._result: R | None = None
        self._faces: list[int] = []
        self.sources: Sources | None = None
        self.facts = working.facts
        self.refused = bool(working.refusals)

    @property
    def rule(self) -> str:
        return self._rule.name

    @property
    def refusals(self) -> list[Refusal]:
        return [Refusal(reason, text.format(*words)) for reason, text, words in self.working.refusals]

    @property
    def steps(self) -> list[Step]:
        return self.working.steps(self.tables, self.sources)

    @property
    def odds(self) -> dict[str, Fraction]:
        """The exact chance of each possible outcome. A refused ruling has none."""
        return {} if self.refused else self._spread("outcome", self._rule.outcomes)

    @property
    def distributions(self) -> dict[str, dict[Any, Fraction]]:
        return {name: self._spread(name, order) for name, order in self._reported().items()}

    def distribution(self, name: str) -> dict[Any, Fraction]:
        """One of the `distributions`, without the cost of the others. It is empty if there is none such."""
        reported = self._reported()
        return self._spread(name, reported[name]) if name in reported else {}

    def chance(self, *outcomes: str) -> float:
        """The chance of any of these outcomes; with none named, of what the verdict counts as success."""
        if self.refused:
            return 0
        chances = self._odds().chances
        return sum([chances.get(o, 0) for o in outcomes or self.working.summary[1]])

    def mean(self, distribution: str) -> float:
        return 0 if self.refused else self._odds().mean(distribution)

    @property
    def verdict(self) -> str:
        """The ruling in one line, such as "needs 68 or more: 33% to hit"."""
        if self.refused:
            return "refused: " + ", ".join(refusal.reason for refusal in self.refusals)
        text, success, words = self.working.summary
        odds = self.odds
        return text.format(*words, chance=percent(sum((odds.get(o, 0) for o in success), Fraction())))

    @property
    def result(self) -> dict[str, Any] | None:
        """What the dice decided, or None before they are rolled."""
        if self._result is None:
            return None
        return {"outcome": self._result.outcome, "dice": self._faces, **self._result._asdict()}

    def roll(self, *, dice: Iterable[int] | None = None, seed: int | None = None) -> "Ruling[R]":
        """This ruling with a result: from real dice, from a seed, or else at random."""
        if self.refused:
            return self
        with dice_from(dice, seed) as source:
            return self.rolled_with(source)[0]

    def citing(self, sources: Sources) -> "Ruling[R]":
        """This ruling, with its situation's figures traced to the pieces that they were taken from.

        `{"target": ship, "attacker.skill": (ship, "gunner"), "distance": "house"}` maps a part of the
        situation to a piece whose figures have the same names, to one figure of a piece, or to a mark.
        """
        ruling = type(self)(self._rule, self.tables, self.working, self.to_roll)
        ruling.refused, ruling.sources = self.refused, sources
        return ruling

    def allowed(self) -> "Ruling[R]":
        """This ruling as it stands once a referee has waived its refusals: with odds, and none to list."""
        ruling = self.citing(self.sources or {})
        ruling.refused, ruling.working = False, self.working.waived()
        return ruling

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        return self.to_brief_dict() | {"distributions": _plain(self.distributions)}

    def to_brief_dict(self) -> dict[str, Any]:
        """Give `to_dict` without the long distributions, for views and records."""
        return {
            "rule": self.rule,
            "verdict": self.verdict,
            "refusals": [refusal._asdict() for refusal in self.refusals],
            "facts": _plain(self.facts),
            "steps": [_plain(step._asdict()) for step in self.steps],
            "odds": _plain(self.odds),
            "percents": {outcome: percent(chance) for outcome, chance in self.odds.items()},
            "distributions": {},
            "result": _plain(self.result),
        }

    def __repr__(self) -> str:
        return f"<Ruling {self.rule}: {self.verdict}>"

    def _repr_html_(self) -> str:
        return as_html(self.to_dict())

    def rolled_with(self, dice: Dice) -> tuple["Ruling[R]", R]:
        rolled: Ruling[R] = self.citing(self.sources or {})
        rolled.refused = False  # only an overruled refusal gets this far
        rolled._result = self.to_roll.roll(WatchedDice(dice, rolled._faces))
        return rolled, rolled._result

    def _reported(self) -> Mapping[str, Sequence[str]]:
        return {} if self.refused else self._rule.distributions

    def _odds(self) -> Odds[R]:
        return odds_of(self.to_roll)

    def _spread(self, name: str, order: Sequence[str]) -> dict[Any, Fraction]:
        spread = self._odds().spread(name)
        return {value: spread[value] for value in sorted(spread, key=order.index if order else None)}


class RecalledRuling(Ruling[R]):
    """A ruling whose dice are known from one like it. It is judged when its working or facts are read."""

    __slots__ = ("_situation",)

    def __init__(
        self, rule: Rule[Any, Any, R], tables: Tables[Any], situation: Any, roll: Roll[R], refused: bool
    ) -> None:
        self._rule, self.tables, self._situation, self.to_roll = rule, tables, situation, roll
        self._result, self._faces, self.sources, self.refused = None, [], None, refused

    def judged_afresh(self) -> Ruling[R]:
        return self._rule(self._situation, self.tables)

    def __getattr__(self, name: str) -> Any:
        if name not in ("working", "facts"):
            raise AttributeError(name)
        written = self.judged_afresh()
        self.working, self.facts = written.working, written.facts
        return getattr(self, name)

    def citing(self, sources: Sources) -> "Ruling[R]":
        ruling = RecalledRuling(self._rule, self.tables, self._situation, self.to_roll, self.refused)
        ruling.sources = sources
        return ruling

    def allowed(self) -> "Ruling[R]":
        return self.judged_afresh().citing(self.sources or {}).allowed()


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return _plain(value._asdict()) if hasattr(value, "_asdict") else [_plain(each) for each in value]
    return str(value) if isinstance(value, Fraction) else value
