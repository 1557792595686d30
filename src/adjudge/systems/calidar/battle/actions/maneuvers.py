"""The optional chapters on ramming speed and the emergency maneuver: each a check, and a price."""

from collections.abc import Iterator

from adjudge.geometry.hexes import distance
from adjudge.kit import Modifier, Order, Plain, Play, Refusal, Ruling, Waivable
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import check_of, helm_check
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import WAYS
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import ChapterAction, Turn
from adjudge.systems.calidar.terms import FACINGS, HEXSIDE, hexes


class Hasten(ChapterAction):
    """Call on the rowers for ramming speed."""

    name, label = "hasten", "Call for ramming speed, and tire the rowers"
    chapter, phases = "ramming-speed", ("movement",)

    def choices(self, turn: Turn) -> list[Order]:
        ship = turn.piece
        return [("hasten",)] if ship.drive == "oars" and not ship.move.spent and self.allows(turn) else []

    def obstacles(self, turn: Turn) -> Iterator[Refusal]:
        ship = turn.piece
        if ship.drive != "oars":
            yield Refusal("rowers", "Only rowers have a ramming speed.")
        if ship.rowers not in (None, "fresh"):
            yield Waivable("rowers", "The rowers must rest for a round after each try.")
        if ship.move.begun:
            yield Waivable("phase", "Ramming speed is called for before moving.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...]) -> Ruling[Plain]:
        return check_of(turn.board, turn.piece, "ramming-speed", modifiers)

    def apply(self, turn: Turn, play: Play) -> None:
        check = play.roll(play.ruling, "{} tries for ramming speed", turn.piece)
        turn.piece.rowers = "racing" if check.outcome == "success" else "straining"


def _may_swerve(ship: Craft) -> bool:
    return ship.heel == "even" and not ship.furled


def _is_emergency(board: Board, state: Fight, ship: Craft) -> bool:
    for enemy in state.enemies(ship):
        if (
            ship.side not in enemy.hidden_from
            and distance(ship.at, enemy.at) <= board.numbers.maneuvers.within
        ):
            return True
    return False


def _refusals_to_jink(board: Board, state: Fight) -> Iterator[Refusal]:
    ship, within = state.acting, board.numbers.maneuvers.within
    if ship.kind != "skyship":
        yield Refusal("jink", "Only a skyship makes an emergency maneuver.")
    if not _may_swerve(ship):
        yield Waivable("jink", "A ship under way may try it once in a round, before she tips or fires.")
    if not _is_emergency(board, state, ship):
        yield Waivable("range", f"It is no emergency with no enemy within {hexes(within)}.")


def may_jink(board: Board, state: Fight) -> bool:
    if "emergency-maneuver" not in board.chapters:
        return False
    ship = state.acting
    return ship.kind == "skyship" and _may_swerve(ship) and _is_emergency(board, state, ship)


def swerve(ship: Craft, way: str) -> None:
    ship.facing, ship.run, ship.turning = FACINGS[(HEXSIDE[ship.facing] + WAYS[way]) % 6], 0, "tight"


class Jink(ChapterAction):
    """Make an emergency turn before shooting."""

    name, label, parameters = "jink", "Emergency turn to {side}, straining the hull", {"side": str}
    chapter, phases = "emergency-maneuver", ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        return [("jink", way) for way in WAYS] if may_jink(turn.board, turn.state) else []

    def obstacles(self, turn: Turn, way: str) -> Iterator[Refusal]:
        if way not in WAYS:
            yield Refusal("way", "Turn to port or to starboard.")
        yield from _refusals_to_jink(turn.board, turn.state)

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], way: str) -> Ruling[Plain]:
        return helm_check(turn.board, turn.state, turn.piece, "emergency", modifiers)

    def apply(self, turn: Turn, play: Play, way: str) -> None:
        board, ship = turn.board, turn.piece
        ship.heel = "held"
        if play.roll(play.ruling, "{} tries an emergency turn to {}", ship, way).outcome == "success":
            swerve(ship, way)
            play.tell("{} comes round to face {}.", ship, ship.facing.upper())
        strain = play.dice("The strain on the hull of {}", ship).total(board.numbers.maneuvers.strain)
        harm(board, play, None, "strain", ship, strain)
