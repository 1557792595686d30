"""Fighting at close quarters: ramming and boarding."""

from collections.abc import Iterator, Sequence

from adjudge.geometry.hexes import Hex, ahead, distance
from adjudge.kit import Modifier, Order, Piece, Plain, Play, Refusal, Ruling, Waivable
from adjudge.systems.calidar.battle import gunnery, lookouts, movement
from adjudge.systems.calidar.battle.aboard import deck
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import MoveSoFar, mv_left
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Action, Turn
from adjudge.systems.calidar.rules.strikes import HITS, AnyStrike, as_rolled
from adjudge.systems.calidar.terms import hexes, nearest


class Ram(Action):
    name, label, parameters = "ram", "Ram {target}", {"target": Piece}
    phases = ("movement",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        ship, pilot = turn.piece, turn.pilot
        if ship.kind != "skyship" or pilot.headway or pilot.mv_left < 1:
            return ()
        target = pilot.taken.get((ahead(ship.at, pilot.side), ship.level))
        # The attack rule may yet refuse it, if a house has changed the ram's figures.
        if target and self.allows(turn, target) and not self.ruling(turn, (), target).refused:
            return [("ram", target.id)]
        return ()

    def refusals(self, turn: Turn, target: Craft) -> Iterator[Refusal]:
        return refusals_to_ram(turn.pilot, turn.pilot.helm, turn.piece.at, turn.piece.level, target)

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], target: Craft) -> Ruling[AnyStrike]:
        board, ship = turn.board, turn.piece
        attacker = gunnery.attacker_of(board, ship, ship.heel)
        attacker.mv = ship.move.flown
        ruling = gunnery.attack(board, turn.state, ship, attacker, board.ram, target, modifiers)
        return ruling.citing({"attacker": ship, "target": target})

    def apply(self, turn: Turn, play: Play, target: Craft) -> None:
        board, ship, table = turn.board, turn.piece, turn.board.numbers.fighting
        lookouts.give_away(board, turn.state, ship, play)
        movement.finish(turn, play)
        strike = play.roll(play.ruling, "{} rams {}", ship, target)
        if strike.outcome in HITS:
            harm(board, play, ship, "ram", target, as_rolled(strike), "SR")
            if recoil := as_rolled(strike) * (table.recoil_with_ram if ship.ram else table.recoil) // 100:
                harm(board, play, None, "ramming", ship, recoil)


def refusals_to_ram(pilot: Pilot, helm: MoveSoFar, at: Hex, level: int, target: Craft) -> Iterator[Refusal]:
    """List what stops a ram, for a ship that has come to `at` and `level` with this `helm`."""
    ship, run = pilot.piece, pilot.board.numbers.fighting.ram_run
    if ship.kind != "skyship" or target.out or target.side == ship.side:
        yield Refusal("ram", "Only a skyship can ram, and only an enemy that is still in the fight.")
    elif (target.at, target.level) != (ahead(at, (pilot.side + helm.turned) % 6), level):
        yield Waivable("ram", "The target must be in the hex straight ahead, at the same level.")
    elif min(helm.run, helm.flown) < run or mv_left(pilot.handling, helm) < 1:
        yield Waivable("ram", f"Ramming takes a straight run of {hexes(run)} in this move, and 1 MV more.")


class BoardShip(Action):
    name, label, parameters = "board", "Board {target}", {"target": Piece}
    phases = ("boarding",)

    def orders(self, turn: Turn) -> list[Order]:
        return [] if turn.state.deck else [("board", prize.id) for prize in prizes(turn.state, turn.piece)]

    def refusals(self, turn: Turn, target: Craft) -> Iterator[Refusal]:
        if turn.state.deck:
            yield Refusal("board", "A deck fight is under way.")
        yield from _refusals_to_board(turn.state, turn.piece, target)

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], target: Craft) -> Ruling[Plain] | None:
        if deck.is_needed(turn.state, turn.piece, target):
            return None
        modifiers += boarding_conditions(turn, target)
        return check_of(turn.board, turn.piece, "boarding", modifiers, prize=target)

    def apply(self, turn: Turn, play: Play, target: Craft) -> None:
        ship, table = turn.piece, turn.board.numbers.fighting
        lookouts.give_away(turn.board, turn.state, ship, play)
        if play.ruling is None:
            lookouts.give_away(turn.board, turn.state, target, play)
            deck.begin(turn.board, turn.state, ship, target, play)
            return
        turn.finish()
        if play.roll(play.ruling, "{} tries to board {}", ship, target).outcome == "failure":
            ship.marines = max(ship.marines - table.repelled, 0)
            play.tell(
                "{} is beaten off, and her marines are down to {}.",
                ship,
                ship.marines,
                veiled="{} is beaten off.",
            )
            return
        target.marines = max(target.marines - table.boarded, 0)
        if target.marines:
            play.tell(
                "{} gives ground, and her marines are down to {}.",
                target,
                target.marines,
                veiled="{} gives ground.",
            )
        else:
            deck.capture(target, play)


def boarding_conditions(turn: Turn, target: Craft) -> tuple[Modifier, ...]:
    """Turn two ships' conditions into modifiers on a boarding check.

    Conditions are in percentage points, and boarding is on a d20.
    """
    held, points = turn.state.condition_modifiers(turn.piece, target), turn.board.numbers.d20.points
    return tuple([Modifier(each.label, nearest(each.value, points)) for each in held])


def _refusals_to_board(state: Fight, ship: Craft, target: Craft) -> Iterator[Refusal]:
    if ship.kind != "skyship" or not (ship.marines or state.heroes(ship)):
        yield Refusal("board", "Only a skyship with marines or heroes can board.")
    if target.kind != "skyship" or target.out or target.side == ship.side:
        yield Refusal("target", "Choose an enemy skyship that is still in the fight.")
    if target.level != ship.level or distance(ship.at, target.at) > 1:
        yield Waivable("board", "The ships must lie in neighboring hexes, at the same level.")


def prizes(state: Fight, ship: Craft) -> list[Craft]:
    """The ships that this one can board."""
    found = []
    for target in state.pieces.values() if ship.kind == "skyship" else ():
        near = target.level == ship.level and target.side != ship.side and abs(target.at[0] - ship.at[0]) < 2
        if near and ship.side not in target.hidden_from and not any(_refusals_to_board(state, ship, target)):
            found.append(target)
    return found
