"""Firing a beam."""

from collections.abc import Iterator

from adjudge.geometry.squares import distance
from adjudge.kit import Modifier, Order, Piece, Play, Refusal, Ruling, Waivable
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.battle.turn import Action, Turn
from adjudge.systems.intercept.numbers import Beam
from adjudge.systems.intercept.rules.beam import BEAM, Attack, Attacker, Burn, Target
from adjudge.systems.intercept.rules.damage import Hit


def can_fire(board: Board, ship: Ship, target: Ship) -> bool:
    return (
        ship.beam is not None
        and distance(ship.at, target.at) <= ship.beam.range
        and condition.armed(ship, board.numbers)
        and not ship.has_astern(target.at)
        and not board.blocks(ship.at, target.at)
    )


def shot(
    board: Board, state: State, ship: Ship, beam: Beam, target: Ship, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Burn]:
    attack = Attack(
        beam,
        distance(ship.at, target.at),
        Target(target.size, target.drifting, target.arm, target.dab, target.damage),
        Attacker(ship.gunner, ship.drifting, ship.damage),
        ship.has_astern(target.at),
        modifiers + state.condition_modifiers(ship, target),
        board.blocks(ship.at, target.at),
    )
    return BEAM(attack, board.tables).citing(
        {"beam": (ship, "beam"), "attacker.skill": (ship, "gunner"), "target": target}
    )


def not_an_enemy(ship: Ship, other: Ship) -> Iterator[Refusal]:
    if other.out or other.side == ship.side:
        yield Refusal("target", f"{other.name} is not an enemy in the battle.")


class Fire(Action):
    name, label, parameters = "fire", "Fire at {target}", {"target": Piece}
    phases, given_by = ("attacks",), "beam"

    def orders(self, turn: Turn) -> list[Order]:
        ship = turn.piece
        return [("fire", enemy.id) for enemy in turn.state.enemies(ship) if can_fire(turn.board, ship, enemy)]

    def attempts(self, turn: Turn) -> list[Order]:
        return [("fire", enemy.id) for enemy in turn.state.enemies(turn.piece) if turn.piece.beam]

    def refusals(self, turn: Turn, target: Ship) -> Iterator[Refusal]:
        ship = turn.piece
        yield from not_an_enemy(ship, target)
        if not condition.armed(ship, turn.board.numbers):
            yield (Waivable if ship.beam else Refusal)("beam", f"{ship.name} has no beam that works.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], target: Ship) -> Ruling[Burn] | None:
        ship = turn.piece
        return shot(turn.board, turn.state, ship, ship.beam, target, modifiers) if ship.beam else None

    def apply(self, turn: Turn, play: Play, target: Ship) -> None:
        ship = turn.piece
        condition.show_itself(ship, play)
        apart = distance(ship.at, target.at)
        burn: Burn = play.roll(play.ruling, "{} fires at {}, at range {}", ship, target, apart)
        hit, weapon = Hit(burn.location_damage, burn.hull_damage), (ship.beam and ship.beam.type) or "beam"
        if burn.outcome == "hit" and hit.worst == "none":
            text = "The beam does no harm to {}."
            play.tell(text, target, burn.location.title(), veiled=condition.VEILED_HIT)
        condition.hurt(target, burn.location, hit, weapon, ship, turn.board.numbers, play)
        del turn.state.queue[0]


class Hold(Action):
    name, label, phases, given_by = "hold", "Hold", ("attacks",), None
    passes = True

    def orders(self, turn: Turn) -> list[tuple[str]]:
        return [("hold",)]

    def apply(self, turn: Turn, play: Play) -> None:
        del turn.state.queue[0]
