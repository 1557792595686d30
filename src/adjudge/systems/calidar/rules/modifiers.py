"""The combat modifiers of a shot, in percentage points."""

from adjudge.kit import Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.shot import Attacker, Shot
from adjudge.systems.calidar.rules.sight import Sightline, class_for
from adjudge.systems.calidar.terms import Bearings, Crew
from adjudge.systems.calidar.weapons import Weapon

_DARKNESS = {"partial": "Partial cloud", "dense": "Dense cloud", "storm": "Storm cloud", "night": "Night"}
_CROSSING = {
    "different": "Different bearings, at MV {} and {}",
    "parallel": "Parallel bearings, at MV {} and {}",
}
_SWAYS = {
    "normal": "Swaying from a normal turn",
    "tight": "Swaying from a tight turn",
    "tipping": "Swaying from tipping or rolling",
}


def crew_of(attacker: Attacker, weapon: Weapon) -> Crew:
    """What the crew counts as with this weapon."""
    crew = attacker.crew
    if weapon.salvaged_starfolk and not attacker.starfolk_trained and crew != "unfamiliar":
        return "basic"
    return crew


def add_attacker(shot: Shot, working: Working) -> None:
    attacker = shot.attacker
    if attacker.kind != "skyship":
        if attacker.winded:
            working.step("modifier", working.read("conditions", "winded"), "Winded")
        return
    crew = crew_of(attacker, shot.weapon)
    experience = working.read("crew", crew)
    if crew != attacker.crew:
        working.step("modifier", experience, "Crew counts as {} with this weapon", crew)
    elif experience.value:
        working.step("modifier", experience, "Crew is {}", crew)
    if shot.weapon.salvaged_starfolk:
        working.step("modifier", working.read("conditions", "starfolk"), "Salvaged starfolk weapon")
    if (skill := working.read("commander", attacker.commander)).value:
        working.step("modifier", skill, "Commander is {}", attacker.commander)
    if attacker.crew_hits:
        losses = working.read("hurts", "crew").times(attacker.crew_hits)
        working.step("modifier", losses, "Hits on the crew: {}", attacker.crew_hits)
    if attacker.turning != "none":
        working.step("modifier", working.read("turning", attacker.turning), _SWAYS[attacker.turning])


def speed_modifier(bearings: Bearings, own: int, other: int) -> int:
    return -own - other if bearings == "different" else -abs(own - other) if bearings == "parallel" else 0


def add_speeds(shot: Shot, sightline: Sightline, working: Working) -> None:
    own, other, bearings = abs(shot.attacker.mv), abs(shot.target.mv), sightline.bearings
    if not (own or other):
        return
    if not (own and other):
        working.note("One is motionless, and its facing stands for its course", mark="reading")
    mark = "published" if own and other else "reading"
    if bearings in _CROSSING:
        value = speed_modifier(bearings, own, other)
        working.step("modifier", value, _CROSSING[bearings], own, other, mark=mark)
    else:
        working.step("modifier", 0, "Speeds do not count: {}", bearings, mark=mark)


def add_size(shot: Shot, numbers: Numbers, working: Working) -> None:
    target = shot.target
    if target.kind != "skyship":
        class_ = class_for(target, numbers)
        if target.size and not (target.class_ or target.hover):
            working.note("A {} creature is class {}", target.size, working.read("sizes", target.size))
        if size := working.read("monster_sizes", class_, "modifier"):
            working.step("modifier", size, "Target is a class {} monster", class_)
        elif class_ in "AB":
            working.note("The author leaves class {} targets to the host game", class_, mark="published")
        return
    for name, row in reversed(numbers.vessels.items()):
        if (target.length or 0) >= row.length:
            size, length = working.read("vessels", name, "modifier"), working.read("vessels", name, "length")
            working.step("modifier", size, "Target is a vessel of {} ft or more", length)
            return


def add_sky(shot: Shot, sightline: Sightline, numbers: Numbers, working: Working) -> None:
    sky, table = shot.sky, numbers.visibility
    dim = (*sky.clouds, "night") if sky.night else sky.clouds
    causes = [cause for cause in table if cause in dim] if dim else []
    if causes:
        worst = min(causes, key=table.__getitem__)
        # That only the largest of several applies is our reading.
        mark = "reading" if causes[1:] else ""
        working.step("modifier", working.read("visibility", worst), _DARKNESS[worst], mark=mark)
    elif sightline.sun_in_arc and shot.target.level > shot.attacker.level:
        working.step("modifier", working.read("conditions", "glare"), "Sun glare")
