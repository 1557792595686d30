"""A flying monster's speed in the wind, and its stamina when it powers through."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from adjudge.geometry.hexes import angle
from adjudge.kit import BadInput, Certain, Count, Dice, Form, Plain, Rule, Whole, Word, Working, about
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import DEGREES, Compass, Facing, Flight, Strength


@dataclass(slots=True, kw_only=True)
class Flier(Form):
    mv: Annotated[Count, about("Innate MV, in hexes a round")]
    flight: Annotated[Word[Flight], about("Magic ignores the wind; a wind-rider only gains")] = "wings"
    facing: Word[Facing] = "n"
    doubled: Annotated[bool, about("A spell doubles its innate MV")] = False
    powering: Annotated[bool, about("It powers through, and checks its stamina")] = False
    winded: Annotated[bool, about("It failed its last stamina check")] = False
    stamina: Annotated[Whole | None, about("In percent; else the table's")] = None
    own_wind: Annotated[bool, about("A wind-rider makes a wind of its own")] = False

    def check(self) -> None:
        if self.own_wind and self.flight != "wind-rider":
            raise BadInput("is only for a wind-rider, such as a jinn", "own_wind")


@dataclass(slots=True, kw_only=True)
class Wind(Form):
    strength: Annotated[Strength, about("A number, or calm, light, moderate, strong, near-gale or gale")] = 0
    from_: Annotated[Compass | None, about("Where it blows from")] = None

    def check(self) -> None:
        if self.from_ is None and self.strength not in (0, "calm"):
            raise BadInput("is needed: a facing, e, w, or a bearing that is a multiple of 30", "from")

    def force(self, numbers: Numbers) -> int:
        return numbers.winds[self.strength] if isinstance(self.strength, str) else self.strength


@dataclass(slots=True)
class Flying(Form):
    flier: Flier
    wind: Wind = field(default_factory=Wind)


class StaminaCheck(NamedTuple):
    stamina: int

    def roll(self, dice: Dice) -> Plain:
        return Plain("fresh" if dice.against(100, self.stamina + 1) <= self.stamina else "winded")


def judge(flying: Flying, numbers: Numbers, working: Working) -> StaminaCheck | Certain:
    flier, wind = flying.flier, flying.wind
    if flier.powering and flier.flight != "wings":
        working.refuse("not-winged", "Only a winged monster can power through.")
    if flier.powering and flier.winded:
        working.refuse("winded", "A winded monster cannot power through until it has glided for a move.")
    if isinstance(wind.strength, str):
        working.note("The wind is {}: strength {}", wind.strength, working.read("winds", wind.strength))
    if flier.winded:
        working.step("mv", wind.force(numbers), "Winded: it glides with the wind", mark="house")
        working.verdict(
            "glides with the wind at MV {}, and recovers", working.facts["mv"], success=("fresh",)
        )
        return Certain("fresh")

    working.step("mv", working.fact("flier.mv"), "Innate MV")
    if flier.doubled:
        doubled = working.read("flying", "doubled")
        working.step("mv", doubled.gives(flier.mv * (doubled.value - 1)), "Doubled by a spell")
    _add_wind(flier, wind, numbers, working)
    if flier.powering:
        working.step("mv", working.read("flying", "powering"), "Powering through")
    mv = working.facts["mv"]
    speed = "MV {}: it is blown back" if mv < 0 else "MV {}"
    if not flier.powering:
        working.verdict(speed, mv, success=("fresh",))
        return Certain("fresh")
    stamina = working.read("flying", "stamina") if flier.stamina is None else working.fact("flier.stamina")
    working.note("Stamina check: d100 at or under {}", stamina)
    working.verdict(speed + "; {chance} to stay fresh", mv, success=("fresh",))
    return StaminaCheck(stamina.value)


def _add_wind(flier: Flier, wind: Wind, numbers: Numbers, working: Working) -> None:
    off, force = angle(DEGREES[flier.facing], DEGREES[wind.from_ or "n"]), wind.force(numbers)
    share = working.read("wind_effect", off)
    if flier.flight == "magic":
        working.note("Magical flight ignores the wind", mark="published")
    elif flier.own_wind and numbers.flying.own_wind > force * share.value // 100:
        working.step("mv", working.read("flying", "own_wind"), "A wind of its own, from astern")
    elif wind.from_ is not None:
        if share.value < 0 and flier.flight == "wind-rider":
            working.note("A wind-rider loses nothing to a headwind", mark="reading")
        else:
            gain = force * abs(share.value) // 100 * (1 if share.value > 0 else -1)
            working.step("mv", share.gives(gain), "Wind of strength {}, {}° off the bow", force, off)


FLIGHT = Rule("calidar.flight", "A flying monster's speed", Flying, judge, ("fresh", "winded"))
