"""Where a hit on a skyship strikes, in the optional chapter on damage location."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

from adjudge.kit import Bands, Dice, Form, Plain, Rule, Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Location


@dataclass(slots=True)
class Hit(Form):
    """The situation of a hit that was not aimed at a part."""


class LocationRoll(NamedTuple):
    places: Bands[Location]

    def roll(self, dice: Dice) -> Plain:
        return Plain(self.places.of(dice.die(20)))


def judge(hit: Hit, numbers: Numbers, working: Working) -> LocationRoll:
    for place in numbers.locations.names:
        working.note("The {}, from {} on a d20", place, working.read("locations", place))
    working.verdict("{chance} to strike more than the hull", success=get_args(Location)[1:])
    return LocationRoll(numbers.locations)


LOCATION = Rule(
    "calidar.location", "Where a hit strikes, by our stand-in rule", Hit, judge, get_args(Location)
)
