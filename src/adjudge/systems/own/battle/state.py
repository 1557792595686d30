"""The forms of a scenario, a piece and the state. Each game's have a field for each of its stats."""

from dataclasses import dataclass, field, make_dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic.json_schema import SkipJsonSchema

from adjudge import kit
from adjudge.kit import (
    BadInput,
    Count,
    Fact,
    Form,
    Many,
    Name,
    Place,
    Positive,
    Symbol,
    Whole,
    Word,
    about,
    between,
    limits,
    typed_as,
)
from adjudge.systems.own.rules.rulebook import Rulebook
from adjudge.systems.own.rules.stats import OPEN, WORD

Spot = tuple[int, int]
UNITS = "units"
_Unit = Annotated[Name | None, about("The unit whose actions it has, if not its type's")]


@dataclass(slots=True, kw_only=True)
class Fighter(kit.Piece):
    """`moved` is how far it has gone since its turn last began, and `used` lists this turn's actions."""

    unit: str = ""
    symbol: Word[Symbol] = "token"
    actions_left: Count = 0
    moved: Count = 0
    used: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Fight(kit.State[Fighter]):
    """`vanished` gives, for a piece that the referee has hidden, the sides that had it in sight."""

    points: dict[str, Whole] = field(default_factory=dict)
    vanished: dict[str, list[str]] = field(default_factory=dict)

    def has_lost_track(self, side: str) -> bool:
        """Whether a side knows that an enemy is hiding. Nothing that is secret from it changes the answer."""
        return any(
            side in sides and (key not in self.pieces or side in self.pieces[key].hidden_from)
            for key, sides in self.vanished.items()
        )


@dataclass(slots=True, kw_only=True)
class Patch(Form):
    """Some terrain: all that is within `radius` of a place, or of the line from there to another."""

    type: str
    at: Place
    radius: Annotated[Whole, between(0, limits.MAP)] = 0
    to: Place | None = None


@dataclass(slots=True, kw_only=True)
class Battlefield(kit.Scenario[Any]):
    terrain: Many[Patch] = ()
    define: SkipJsonSchema[Any] = None

    def check(self) -> None:
        kit.Scenario.check(self)
        for index, patch in enumerate(self.terrain):
            for key, place in (("at", patch.at), ("to", patch.to)):
                if place and not self.holds(place):
                    corner = [length - 1 for length in self.size]
                    raise BadInput(
                        f"is off the map, which runs from [0, 0] to {corner}", "terrain", index, key
                    )


class Forms(NamedTuple):
    scenario: type[Battlefield]
    state: type[Fight]
    piece: type[Fighter]
    entrant: type[kit.Veteran]
    tables: type[Form]


def lost_field(gauge: str) -> str:
    return f"{gauge}_lost"


def forms_of(rules: Rulebook) -> Forms:
    """No number is in a form, so a game whose numbers are being tuned keeps the same ones."""
    stats = tuple((stat.field, stat.fact._replace(default=None)) for stat in rules.stats)
    return _forms(stats, rules.gauge.name, rules.gauge.field, tuple(rules.terrain))


@lru_cache(32)
def _forms(
    stats: tuple[tuple[str, Fact], ...], gauge: str, gauge_field: str, terrain: tuple[str, ...]
) -> Forms:
    kinds: dict[str, Any] = {name: _kind(fact) for name, fact in stats} | {gauge_field: Positive}
    optional = {name: (kind | None, None) for name, kind in kinds.items()}
    optional |= {"unit": (_Unit, None), "symbol": (WORD[Symbol] | None, None)}
    lost = lost_field(gauge)

    def check(entrant: Any) -> None:
        if (full := getattr(entrant, gauge_field)) and getattr(entrant, lost) >= full:
            raise BadInput(f"must be less than its {gauge}, {full}", lost)

    unit = _form("Unit", Form, optional)
    entrant = _form("Entrant", kit.Veteran, optional | {lost: (Count, 0)}, check=check)
    patch = _form("Patch", Patch, {"type": (_choice((*terrain[1:], OPEN)),)})
    sides = _many(kit.Side, Annotated[entrant, kit.named(UNITS)])
    scenario = _form("Scenario", Battlefield, {"sides": (sides,), "terrain": (_many(None, patch), ())})
    held = kinds | {gauge_field: Count, f"full_{gauge}": Positive}
    piece = _form("Piece", Fighter, {name: (kind,) for name, kind in held.items()})
    state = _form("State", Fight, {"pieces": (dict[str, piece],)})  # type: ignore[valid-type]
    return Forms(scenario, state, piece, entrant, _form("Tables", Form, {UNITS: (dict[str, unit],)}))  # type: ignore[valid-type]


def _form(name: str, base: type, fields: dict[str, tuple[Any, ...]], **methods: Any) -> Any:
    declared: Any = [(key, *each) for key, each in fields.items()]
    return make_dataclass(name, declared, bases=(base,), namespace=methods, kw_only=True, slots=True)


def _many(holder: Any, item: Any) -> Any:
    return Many[holder[item] if holder else item]  # type: ignore[misc]


def _choice(words: tuple[str, ...]) -> Any:
    return WORD[Literal[words]]


def _kind(fact: Fact) -> Any:
    if fact.kind == "dice":
        return Annotated[str, typed_as(fact.tidy, also=int)]
    return _choice(fact.choices) if fact.choices else {"number": Whole, "flag": bool, "word": Name}[fact.kind]
