"""Fighting at close quarters: ramming and boarding."""

from dataclasses import replace

from adjudge.geometry.hexes import distance
from adjudge.kit import Modifier, Play, Ruling
from adjudge.systems.calidar.battle import lookouts, movement
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import Bar
from adjudge.systems.calidar.battle.shooting import attack, attacker_of
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.rules.attack import HITS, Strike


def ramming(
    arena: Arena, state: Fight, target: Craft, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Strike]:
    attacker = replace(attacker_of(arena, state.acting, state.acting.heel), mv=state.acting.move.flown)
    return attack(
        arena, state, attacker, replace(arena.numbers.weapons["ram"], type="ram"), target, modifiers
    )


def ram(arena: Arena, state: Fight, target: Craft, play: Play) -> None:
    ship, table = state.acting, arena.numbers.fighting
    lookouts.give_away(arena, ship, play)
    movement.finish(arena, state, ship, play)
    strike = play.roll(play.ruling, "{} rams {}", ship, target)
    if strike.outcome in HITS:
        harm(arena, play, ship, "ram", target, strike.damage)
        if recoil := strike.damage * (table.recoil_with_ram if ship.ram else table.recoil) // 100:
            harm(arena, play, None, "ramming", ship, recoil)


def bar_boarding(ship: Craft, target: Craft) -> Bar | None:
    if ship.kind != "skyship" or not ship.marines:
        return Bar("board", "Only a skyship with marines can board.")
    if target.kind != "skyship" or target.out or target.side == ship.side:
        return Bar("target", "Choose an enemy skyship that is still in the fight.")
    if target.level != ship.level or distance(ship.at, target.at) > 1:
        return Bar("board", "The ships must lie in neighboring hexes, at the same level.")
    return None


def prizes(state: Fight, ship: Craft) -> list[Craft]:
    """The ships that this one can board."""
    return [
        target
        for target in state.enemies(ship)
        if target.level == ship.level
        and ship.side not in target.hidden_from
        and not bar_boarding(ship, target)
    ]


def board(arena: Arena, ship: Craft, target: Craft, play: Play) -> None:
    table = arena.numbers.fighting
    lookouts.give_away(arena, ship, play)
    if play.roll(play.ruling, "{} tries to board {}", ship, target).outcome == "failure":
        ship.marines = max(ship.marines - table.repelled, 0)
        play.tell("{} is beaten off, and her marines are down to {}.", ship, ship.marines)
        return
    target.marines = max(target.marines - table.boarded, 0)
    if target.marines:
        play.tell("{} gives ground, and her marines are down to {}.", target, target.marines)
    else:
        target.out = "captured"
        play.tell("{} strikes her colors.", target)
