"""A monster's MV from its speed in the host game, in the optional chapter on speed in feet."""

from dataclasses import dataclass
from typing import Annotated

from adjudge.kit import Certain, Count, Form, Rule, Word, Working, about
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Host


@dataclass(slots=True, kw_only=True)
class Pace(Form):
    feet: Annotated[Count, about("How far it flies in a round of the host game")]
    host: Annotated[Word[Host], about("The kind of host game")] = "d20"


def judge(pace: Pace, numbers: Numbers, working: Working) -> Certain:
    seconds, action = working.read("host_rounds", pace.host), working.read("host_rounds", "action")
    feet = pace.feet * action.value // seconds.value
    working.note("{} ft in {} s is {} ft in a Combat Action of {} s", pace.feet, seconds, feet, action)
    if mv := max((mv for mv, least in numbers.mv_by_feet.items() if feet >= least), default=0):
        least = working.read("mv_by_feet", mv)
        working.step("mv", least.gives(mv), "From {} ft", least)
    else:
        working.step("mv", 0, "Too slow to count", working.read("mv_by_feet"))
    working.verdict("MV {}", working.facts["mv"], success=("converted",))
    return Certain("converted")


SPEED = Rule("calidar.speed", "MV from a speed in feet, by our stand-in rule", Pace, judge, ("converted",))
