"""Shots and blows between figures: their rulings, and what comes of them."""

from collections.abc import Hashable
from dataclasses import astuple, fields
from functools import lru_cache
from math import dist
from operator import attrgetter
from typing import get_args

from adjudge.kit import Modifier, Play, Ruling, spoken
from adjudge.systems.eclipse.battle import hiding, wounds
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.movement import seen_from
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.battle.turn import Turn
from adjudge.systems.eclipse.numbers import Part
from adjudge.systems.eclipse.rules.melee import MELEE, Attacker, Blow, Defender, Melee
from adjudge.systems.eclipse.rules.shot import SHOT, Impact, Shooter, Shot, Target, increment_of

Modifiers = tuple[Modifier, ...]
Likeness = tuple[Hashable, str, int]
PARTS: tuple[Part, ...] = get_args(Part)
_SHOOTER = attrgetter(
    "accuracy", "agility", "power", "sniper", "abilities", "size", "wounds", "to_load",
    "weapon.accuracy", "weapon.mechanical",
)  # fmt: skip
_BLOW = attrgetter(
    *(f"attacker.{each.name}" for each in fields(Attacker)),
    *(f"defender.{each.name}" for each in fields(Defender)),
    "modifiers",
)
_spoken = lru_cache(256)(spoken)
_TARGET = attrgetter("toughness", "size", "dodge", "wounds", "endurance")


def weapon_name(figure: Figure) -> str:
    return _spoken((figure.weapon and figure.weapon.type) or "weapon")


def weak_parts(board: Board, state: Skirmish, target: Figure) -> list[Part]:
    """The parts with armor of their own that are no tougher than the figure as a whole."""
    if target.id in state.concealed_pieces:
        return []
    most = target.toughness - board.numbers.shooting.bare_toughness
    return [
        part for part in PARTS if (worn := getattr(target.armor, part, None)) is not None and worn <= most
    ]


def situation(
    board: Board,
    state: Skirmish,
    shooter: Figure,
    target: Figure,
    part: Part | None = None,
    modifiers: Modifiers = (),
    *,
    engaged: bool = False,
    dodging: bool = False,
    form: type[Shot] = Shot,
) -> Shot:
    assert shooter.weapon
    figures = Shooter(
        accuracy=shooter.accuracy,
        abilities=shooter.abilities,
        aimed_rounds=shooter.aimed_rounds if shooter.aiming_at == target.id else 0,
        size=shooter.size,
        cover=board.covers(shooter.at),
        wounds=shooter.wounds,
        loaded=not shooter.to_load,
        engaged=engaged,
    )
    if shooter.accuracy is None:
        figures.agility, figures.power, figures.sniper = shooter.agility, shooter.power, shooter.sniper
    mark = Target(
        toughness=target.toughness,
        part=part,
        armor=target.armor,
        movement=seen_from(board, shooter, target),
        size=target.size,
        cover=board.covers(target.at),
        # The ruling says why of one that cannot dodge.
        dodge=target.dodge if dodging or not target.sees_coming(shooter) else None,
        aware=target.alert,
        sees_shooter=target.side not in shooter.hidden_from,
        wounds=target.wounds,
        opponents=_opponents(shooter, target),
    )
    distance, height = board.apart(shooter, target)
    return form(
        shooter=figures,
        weapon=shooter.weapon,
        target=mark,
        distance=distance,
        height=height,
        blocked=board.barrier(shooter.at, target.at) is not None,
        variant=board.scenario.variant,
        modifiers=modifiers + state.condition_modifiers(shooter, target),
    )


def likeness(
    board: Board, state: Skirmish, shooter: Figure, target: Figure, part: Part | None, modifiers: Modifiers
) -> Likeness:
    """All in a shot's `situation` that its dice and harm depend on, in three parts.

    The first always counts. The target's movement counts if it stands, and its opponents if it dodges;
    they are none if it cannot.
    """
    assert shooter.weapon
    start, end = shooter.at, target.at
    rise = board.elevation(start) + shooter.perch - board.elevation(end) - target.perch
    others: Hashable = modifiers
    if board.tables.amendments:  # they may read any fact
        others = astuple(situation(board, state, shooter, target, part, modifiers))
    elif state.piece_conditions:
        others = modifiers + state.condition_modifiers(shooter, target)
    always = (
        _SHOOTER(shooter),
        _TARGET(target),
        increment_of(round(dist(start, end)), rise, shooter.weapon.increment),
        board.covers(start),
        board.covers(end),
        shooter.aiming_at == target.id and shooter.aimed_rounds,
        part and (part, target.armor),
        not board.barriers or not board.barrier(start, end),
        board.scenario.variant,
        others,
    )
    return (
        always,
        seen_from(board, shooter, target),
        target.sees_coming(shooter) and _opponents(shooter, target),
    )


def shot_ruling(
    turn: Turn,
    shooter: Figure,
    target: Figure,
    part: Part | None,
    modifiers: Modifiers,
    *,
    engaged: bool = False,
    dodging: bool = False,
    form: type[Shot] = Shot,
) -> Ruling[Impact]:
    board, state = turn.board, turn.state
    shot = situation(
        board, state, shooter, target, part, modifiers, engaged=engaged, dodging=dodging, form=form
    )
    always, movement, opponents = likeness(board, state, shooter, target, part, modifiers)
    alike = always, opponents if dodging and opponents else movement, engaged
    ruling = SHOT(shot, board.tables, alike=alike)
    return ruling.citing({"shooter": shooter, "weapon": (shooter, "weapon"), "target": target})


def shooter_of(state: Skirmish, target: Figure) -> Figure | None:
    """Whose shot the target must answer, unless the referee has since taken the shooter away."""
    shooter = state.pieces.get(target.reaction.to) if target.reaction else None
    able = shooter and shooter.weapon and not shooter.out and shooter.side != target.side
    return shooter if shooter and able and target.sees_coming(shooter) else None


def call_off(state: Skirmish, target: Figure, play: Play) -> None:
    """Drop the shot that the figure at the head of the queue was to answer."""
    state.end_reaction()
    play.tell("The shot at {} never comes.", target)


def drop_stale_shot(state: Skirmish, play: Play) -> None:
    """Call off a shot that waits for its answer, if either figure can no longer play its part."""
    target = state.acting if state.queue else None
    if target and target.reaction and (target.out or not shooter_of(state, target)):
        call_off(state, target, play)


def blow(
    board: Board, state: Skirmish, attacker: Figure, defender: Figure, modifiers: Modifiers = ()
) -> Ruling[Blow]:
    situation = Melee(
        attacker=Attacker(speed=attacker.melee.speed, power=attacker.melee.power, wounds=attacker.wounds),
        defender=Defender(
            toughness=defender.toughness,
            defense=defender.melee.defense,
            aware=defender.sees_coming(attacker),
            wounds=defender.wounds,
            opponents=_opponents(attacker, defender),
        ),
        modifiers=modifiers + state.condition_modifiers(attacker, defender),
    )
    return MELEE(situation, board.tables, alike=_BLOW(situation))


def traced_blow(
    board: Board, state: Skirmish, attacker: Figure, defender: Figure, modifiers: Modifiers
) -> Ruling[Blow]:
    return blow(board, state, attacker, defender, modifiers).citing(
        {
            "attacker": (attacker, "melee"),
            "defender": defender,
            "defender.defense": (defender, "melee.defense"),
        }
    )


def _opponents(attacker: Figure, target: Figure) -> int:
    return len(target.opponents) + (attacker.id not in target.opponents)


def note_hidden_shot(shooter: Figure, target: Figure, play: Play) -> None:
    """Note that a shot has shown that something is hidden.

    Every side notices a shot, even one that can see only the shooter or only the target.
    """
    if shooter.hidden_from or target.hidden_from:
        play.clue()


def loose(
    turn: Turn, shooter: Figure, target: Figure, part: Part | None, play: Play, *, dodged: bool = False
) -> None:
    """Roll a shot, and let it take effect."""
    assert shooter.weapon
    text = "{0} shoots at the {2} of {1}" if part else "{0} shoots at {1}"
    outcome = play.roll(play.ruling, text + ", who tries to dodge" * dodged, shooter, target, part).outcome
    shooter.to_load = max(shooter.weapon.loading - ("rapid-shot" in shooter.abilities), 0)
    shooter.lose_aim()
    note_hidden_shot(shooter, target, play)
    if target.side in shooter.hidden_from:
        shooter.shots += 1
        hiding.leave_clue(turn.board, turn.state, shooter)
        # The line above names the shooter, so the target's side has not read it.
        effect = {"miss": "misses", "glance": "glances off"}.get(outcome, "hits")
        play.tell("A shot from hiding {} {}.", effect, target)
    apply_hit(turn, shooter, weapon_name(shooter), target, outcome, play)


def apply_hit(turn: Turn, attacker: Figure, weapon: str, target: Figure, outcome: str, play: Play) -> None:
    """Let an attack's outcome take effect on its target, whose side is alert from then on."""
    # Every side can read the count of opponents, so it leaves out one who is hidden from any.
    if not attacker.hidden_from and attacker.id not in target.opponents:
        target.opponents.append(attacker.id)
    points = wounds.of_hit(turn.board, target, outcome)
    play.blow(attacker, weapon, target, points)
    if points >= wounds.left(target):
        hiding.show(turn.state, target)
    elif points:
        play.tell("{} has a {} wound, and fights on.", target, outcome)
    if points:
        wounds.hurt(target, points, play, fatal=outcome == "fatal")
    hiding.raise_alarm(turn.state, target.side, play)
