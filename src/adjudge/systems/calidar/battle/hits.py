"""What a hit does besides its damage, by the optional chapters on damage location and fire."""

from adjudge.kit import Condition, Play, lay_condition, match
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import defense_of
from adjudge.systems.calidar.battle.routines import called
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.rules.location import LOCATION, Hit
from adjudge.systems.calidar.terms import Part, counted
from adjudge.systems.calidar.weapons import Mount

ON_FIRE = "On fire"
_HURTS = {
    "rigging": "The rigging of {} is torn, which slows her.",
    "helm": "The helm of {} is damaged, and she is slower to turn.",
    "crew": "The crew of {} takes losses, and shoots the worse.",
}


def follow_hit(turn: Turn, play: Play, mount: Mount, target: Craft, aim: Part | None) -> None:
    if target.hits and not target.out:
        ruling = LOCATION(Hit(), turn.board.tables)
        part = aim or play.roll(ruling, "{} finds where the hit on {} falls", turn.piece, target).outcome
        _hurt(turn.board, play, target, part)
    fire = fire_from(turn.board, mount)
    if fire and not (target.out or is_burning(turn.state, target)):
        check = play.roll(defense_of(turn.board, target), "{} rolls against catching fire", target)
        if check.outcome == "failed":
            lay_condition(turn.game, turn.state, target, fire, play)


def _hurt(board: Board, play: Play, ship: Craft, part: str) -> None:
    table = board.numbers.hurts
    if part == "weapon" and ship.weapons:
        # Of those that are soonest ready, the heaviest.
        key = min(
            ship.weapons, key=lambda key: (ship.reloading.get(key, 0), -ship.weapons[key].damage.mean())
        )
        ship.reloading[key] = max(ship.reloading.get(key, 0), 1) + table.weapon
        name, rounds = called(key, ship.weapons[key]), counted(table.weapon, "round")
        play.tell("{} loses the use of the {} for {}.", ship, name, rounds, veiled="{} has a weapon hit.")
    elif part in _HURTS and (hits := getattr(ship.hits, part)) < table.most:
        setattr(ship.hits, part, hits + 1)
        play.tell(_HURTS[part], ship)


def fire_from(board: Board, mount: Mount) -> Condition | None:
    """The fire that a weapon starts, if it does."""
    table = board.numbers.incendiaries
    row = match(mount.type, table) if "fire" in board.chapters and mount.type else None
    return Condition(label=ON_FIRE, each_round=table[row]) if row else None


def is_burning(state: Fight, piece: Craft) -> bool:
    """The referee's own fire counts, if it has the same label."""
    held = state.conditions_of(piece)
    return bool(held and match(ON_FIRE, [each.label for each in held]))
