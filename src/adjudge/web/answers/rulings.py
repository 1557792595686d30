"""Answers about games, their tables, rulings and dice."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

Data = dict[str, Any]
Schema = dict[str, Any]


class Nothing(TypedDict):
    pass


class Refusal(TypedDict):
    reason: str
    message: str


class Problem(TypedDict):
    """What is wrong with one field of the input. `offset` counts characters into an expression."""

    field: list[str | int]
    message: str
    line: NotRequired[int | None]
    column: NotRequired[int]
    offset: NotRequired[int]
    too_large: NotRequired[bool]


class DiceToRoll(TypedDict):
    """`shows` lists the faces of a die that is not numbered from 1 up."""

    count: int
    sides: int
    purpose: str
    shows: NotRequired[list[int]]


class DiceWanted(DiceToRoll):
    given: int
    part: str


class Failure(TypedDict):
    """`battle` is the one that a seat is in, when it asks about another."""

    message: str
    problems: NotRequired[list[Problem]]
    refusals: NotRequired[list[Refusal]]
    battle: NotRequired[str]
    dice: NotRequired[DiceWanted]


class Step(TypedDict):
    label: str
    value: int
    provenance: str
    source: str
    total: str | None
    tables: list[str]


class Estimate(TypedDict):
    rolls: int
    seed: int
    margin: float


class Ruling(TypedDict):
    """`odds` are exact fractions such as "3/20", and `percents` are the same as they are read aloud."""

    rule: str
    verdict: str
    refusals: list[Refusal]
    facts: Data
    steps: list[Step]
    odds: dict[str, str]
    percents: dict[str, str]
    distributions: dict[str, dict[str, str]]
    result: Data | None
    estimate: NotRequired[Estimate | None]
    too_large: NotRequired[bool]


class DistributionFigures(TypedDict):
    """A distribution as it is read aloud. One whose values are words has no `mean`."""

    percents: dict[str, str]
    mean: str | None


class SeededRuling(Ruling):
    figures: dict[str, DistributionFigures]
    seed: int | None


class Table(TypedDict):
    about: str
    note: str
    source: str
    values: Any
    marks: dict[str, str]


class FormTable(Table):
    """`tidy` is `values` in the one spelling that the game's schemas describe."""

    tidy: Any


class RuleOutline(TypedDict):
    name: str
    about: str
    outcomes: list[str]


class RuleForm(RuleOutline):
    schema: Schema
    starter: Data


class _Game(TypedDict):
    name: str
    title: str
    source: str
    grid: Literal["hexes", "squares", "none"]
    unit: str
    feats: list[str]
    imports: bool
    bots: list[str]
    about_bots: dict[str, str]


class GameOutline(_Game):
    rules: list[RuleOutline]


class GameForms(_Game):
    rules: list[RuleForm]
    scenario_schema: Schema
    tables_schema: Schema
    tables: dict[str, FormTable]


class TidyDocument(TypedDict):
    """`tables` are those that its rows may come from, with any house values of its own laid over them.

    `game` is there for a game of one's own, which is in no list.
    """

    data: Data
    tables: dict[str, FormTable]
    game: NotRequired[GameForms]


class OwnRuleForm(RuleForm):
    define: Data
    text: str
    remarks: list[str]
    callers: NotRequired[list[str]]


class OwnRules(TypedDict):
    examples: list[OwnRuleForm]
    house: list[OwnRuleForm]


class ExactOdds(TypedDict):
    distribution: dict[str, str]
    mean: str


class _Understood(TypedDict):
    expression: str
    words: str
    hints: list[str]
    question: bool


class Total(TypedDict):
    total: int
    exactly: float
    at_least: float
    at_most: float


class ChartedOdds(_Understood):
    """For a `question`, the total is 1 for yes and 0 for no."""

    totals: list[Total]
    mean: float
    estimate: Estimate | None


class RolledDice(_Understood):
    total: int
    dice: list[int]
    seed: int | None


class HouseAmendment(TypedDict):
    label: str
    total: str
    add: str
    when: str


class AmendableRule(TypedDict):
    name: str
    about: str
    totals: list[str]
    names: list[str]


class House(TypedDict):
    """`others` are the rules and effects that are stored with the tables.

    A trial or an edit says what it `loses`. Only a trial says what it `sets`, and
    which scenarios and rules it `breaks`.
    """

    changes: Data
    tables: dict[str, FormTable]
    shipped: dict[str, Table]
    amendments: dict[str, list[HouseAmendment]]
    others: list[list[str]]
    warnings: list[Problem]
    remarks: NotRequired[list[str]]
    sets: NotRequired[list[list[str]]]
    breaks_rules: NotRequired[list[str]]
    loses: NotRequired[list[list[str]]]
    breaks: NotRequired[list[str]]
