"""Shots and blows between figures, and the wounds that they leave."""

from adjudge.kit import Modifier, Play, Ruling, spoken
from adjudge.systems.eclipse.battle import hiding
from adjudge.systems.eclipse.battle.field import Field
from adjudge.systems.eclipse.battle.movement import seen_from
from adjudge.systems.eclipse.battle.state import Figure, Incoming, Skirmish
from adjudge.systems.eclipse.rules.melee import MELEE, Attacker, Blow, Defender, Melee
from adjudge.systems.eclipse.rules.shot import SHOT, Impact, Shooter, Shot, Target

Modifiers = tuple[Modifier, ...]


def weapon_name(figure: Figure) -> str:
    return spoken((figure.weapon and figure.weapon.type) or "weapon")


def shot(
    field: Field,
    shooter: Figure,
    target: Figure,
    modifiers: Modifiers = (),
    *,
    engaged: bool = False,
    dodging: bool = False,
) -> Ruling[Impact]:
    assert shooter.weapon
    figures = Shooter(
        accuracy=shooter.accuracy,
        abilities=shooter.abilities,
        aimed_rounds=shooter.aimed_rounds if shooter.aiming_at == target.id else 0,
        size=shooter.size,
        cover=field.covers(shooter.at),
        wounds=shooter.wounds,
        loaded=not shooter.to_load,
        engaged=engaged,
    )
    if shooter.accuracy is None:
        figures.agility, figures.power, figures.sniper = shooter.agility, shooter.power, shooter.sniper
    mark = Target(
        toughness=target.toughness,
        movement=seen_from(shooter, target),
        size=target.size,
        cover=field.covers(target.at),
        dodge=target.dodge if dodging else None,
        wounds=target.wounds,
        opponents=_opponents(shooter, target),
    )
    distance, height = field.apart(shooter, target)
    situation = Shot(
        shooter=figures,
        weapon=shooter.weapon,
        target=mark,
        distance=distance,
        height=height,
        variant=field.scenario.variant,
        modifiers=modifiers,
    )
    return SHOT(situation, field.tables)


def shooter_of(state: Skirmish, target: Figure) -> Figure | None:
    """Whose shot the target must answer, unless the referee has since taken the shooter away."""
    shooter = state.pieces.get(target.incoming.shooter) if target.incoming else None
    able = shooter and shooter.weapon and not shooter.out and target.sees_coming(shooter)
    return shooter if able else None


def answered(
    field: Field, state: Skirmish, dodging: bool, modifiers: Modifiers = ()
) -> Ruling[Impact] | None:
    """The shot at the acting figure, once it has chosen whether to dodge."""
    target = state.acting
    shooter = shooter_of(state, target)
    if shooter is None or target.incoming is None:
        return None
    return shot(field, shooter, target, (*target.incoming.modifiers, *modifiers), dodging=dodging)


def blow(field: Field, attacker: Figure, defender: Figure, modifiers: Modifiers = ()) -> Ruling[Blow]:
    situation = Melee(
        attacker=Attacker(speed=attacker.melee.speed, power=attacker.melee.power, wounds=attacker.wounds),
        defender=Defender(
            toughness=defender.toughness,
            defense=defender.melee.defense,
            aware=defender.sees_coming(attacker),
            wounds=defender.wounds,
            opponents=_opponents(attacker, defender),
        ),
        modifiers=modifiers,
    )
    return MELEE(situation, field.tables)


def aim(field: Field, figure: Figure, target: Figure, play: Play) -> None:
    so_far = figure.aimed_rounds if figure.aiming_at == target.id else 0
    figure.aiming_at, figure.aimed_rounds = target.id, min(so_far + 1, field.numbers.turns.longest_aim)
    play.tell("{} keeps aiming at {}." if so_far else "{} takes aim at {}.", figure, target)


def nock(figure: Figure, play: Play) -> None:
    figure.to_load -= 1
    play.tell(
        "{} is reloading the {}." if figure.to_load else "{} readies the {}.", figure, weapon_name(figure)
    )


def shoot(field: Field, state: Skirmish, shooter: Figure, target: Figure, play: Play) -> None:
    """A target that sees the shot coming goes to the head of the queue, to dodge or not."""
    if target.sees_coming(shooter):
        target.incoming = Incoming(shooter=shooter.id, modifiers=play.modifiers)
        state.queue.insert(0, target.id)
    else:
        _loose(field, state, shooter, target, play.ruling, "{} shoots at {}", play)


def answer(field: Field, state: Skirmish, dodging: bool, play: Play) -> None:
    target = state.acting
    shooter = shooter_of(state, target)
    ruling = play.ruling or answered(field, state, dodging, play.modifiers)
    target.incoming = None
    del state.queue[0]
    if shooter is None or ruling is None:
        play.tell("The shot at {} never comes.", target)
        return
    if dodging:
        target.lose_aim()
    text = "{} shoots at {}, who tries to dodge" if dodging else "{} shoots at {}"
    _loose(field, state, shooter, target, ruling, text, play)


def strike(field: Field, state: Skirmish, attacker: Figure, defender: Figure, play: Play) -> None:
    hiding.break_out(state, attacker, play)
    attacker.lose_aim()
    outcome = play.roll(play.ruling, "{} strikes at {}", attacker, defender).outcome
    _suffer(field, state, attacker, "melee", defender, outcome, play)


def wound_points(field: Field, target: Figure, outcome: str) -> int:
    """What an outcome costs a figure, up to all that it has left."""
    left = max(target.endurance - target.wounds, 1)
    return left if outcome == "fatal" else min(getattr(field.numbers.wound_points, outcome, 0), left)


def _opponents(attacker: Figure, target: Figure) -> int:
    return len(target.opponents) + (attacker.id not in target.opponents)


def _loose(
    field: Field,
    state: Skirmish,
    shooter: Figure,
    target: Figure,
    ruling: Ruling[Impact],
    text: str,
    play: Play,
) -> None:
    assert shooter.weapon
    outcome = play.roll(ruling, text, shooter, target).outcome
    shooter.to_load = max(shooter.weapon.loading - ("rapid-shot" in shooter.abilities), 0)
    shooter.lose_aim()
    if target.side in shooter.hidden_from:
        shooter.shots += 1
        hiding.leave_clue(field, state, shooter)
        # The line above names the shooter, so the target's side has not read it.
        play.tell(
            "A shot from hiding {} {}.",
            {"miss": "misses", "glance": "glances off"}.get(outcome, "hits"),
            target,
        )
    _suffer(field, state, shooter, weapon_name(shooter), target, outcome, play)


def _suffer(
    field: Field, state: Skirmish, attacker: Figure, weapon: str, target: Figure, outcome: str, play: Play
) -> None:
    if not attacker.hidden_from and attacker.id not in target.opponents:
        target.opponents.append(attacker.id)
    points = wound_points(field, target, outcome)
    play.blow(attacker, weapon, target, points)
    if points:
        target.wounds = min(target.wounds + points, target.endurance)
        target.lose_aim()
        if target.wounds < target.endurance:
            play.tell("{} has a {} wound, and fights on.", target, outcome)
        else:
            target.out = "slain" if outcome == "fatal" else "fallen"
            target.hidden_from = []
            play.tell("{} is slain." if outcome == "fatal" else "{} falls.", target)
    hiding.raise_alarm(state, target.side, play)
