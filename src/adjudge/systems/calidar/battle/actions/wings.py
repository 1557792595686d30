"""What only wings can do: power through, dive, and land when winded."""

from collections.abc import Iterator, Sequence

from adjudge.kit import Modifier, Order, Plain, Play, Refusal, Ruling, Waivable
from adjudge.systems.calidar.battle import movement
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.pilot import WINDED
from adjudge.systems.calidar.battle.turn import Action, Turn
from adjudge.systems.calidar.rules.check import pulls_out_freely
from adjudge.systems.calidar.terms import counted

_ONCE = "Powering through is declared once, before moving."


class Power(Action):
    name, label, phases = "power", "Power through", ("movement",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        piece = turn.piece
        return [("power",)] if piece.drive == "wings" and not piece.move.spent and self.allows(turn) else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        piece = turn.piece
        if piece.drive != "wings" or piece.winded:
            yield Refusal("power", "Only a winged monster that is not winded can power through.")
        if piece.powering:
            yield Refusal("power", _ONCE)
        if piece.move.begun:
            yield Waivable("power", _ONCE)

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...]) -> Ruling[Plain]:
        return movement.flight_of(turn.board, turn.state, turn.piece, True)

    def apply(self, turn: Turn, play: Play) -> None:
        turn.piece.powering = True


class Dive(Action):
    name, label, parameters = "dive", "Power dive {levels} levels", {"levels": int}
    phases = ("movement",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        """Any depth may be typed. These are the deepest, and those that end level with another piece."""
        pilot, level = turn.pilot, turn.piece.level
        if turn.piece.drive != "wings" or level < 2 or pilot.mv_left < 1:
            return ()
        deepest = pilot.deepest_dive()
        depths = {deepest, *[level - other.level for other in pilot.taken.values()]}
        return [
            ("dive", depth) for depth in sorted(depths) if 1 < depth <= deepest and self.allows(turn, depth)
        ]

    def refusals(self, turn: Turn, levels: int) -> Iterator[Refusal]:
        piece, pilot = turn.piece, turn.pilot
        if piece.drive != "wings":
            yield Refusal("dive", "Only a winged monster can make a power dive.")
        if piece.winded:
            yield WINDED
        deepest = pilot.deepest_dive()
        if not 1 <= levels <= deepest:
            kind = Waivable if 1 <= levels <= piece.level else Refusal
            yield kind("dive", f"It can dive {counted(deepest, 'level')} at most.")
        if pilot.mv_left < 1:
            yield Waivable("mv", "A dive takes 1 MV, and none is left.")
        if obstacle := pilot.obstacle(piece.at, piece.level - levels):
            yield obstacle

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], levels: int) -> Ruling[Plain] | None:
        if pulls_out_freely(turn.piece.class_, turn.board.numbers):
            return None
        return check_of(turn.board, turn.piece, "pull-out", modifiers, levels=levels)

    def apply(self, turn: Turn, play: Play, levels: int) -> None:
        piece, board = turn.piece, turn.board
        piece.level -= levels
        piece.move.rise -= levels
        movement.finish(turn, play)
        piece.speed = max(piece.speed, piece.mv)  # a dive is a move, though it leaves no hex
        text = "{} tries to pull out of a power dive of {}"
        if play.ruling and play.roll(play.ruling, text, piece, counted(levels, "level")).outcome == "failure":
            damage = play.dice("The damage to {} from its dive", piece).total(board.numbers.fighting.bad_dive)
            harm(board, play, None, "dive", piece, damage, "SR")


class Land(Action):
    name, label, phases = "land", "Land, and recover", ("movement",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        return [("land",)] if turn.piece.winded and self.allows(turn) else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        piece, pilot = turn.piece, turn.pilot
        if not piece.winded:
            yield Refusal("land", "Landing is for a monster that is winded.")
        if turn.board.skies.vault:
            yield Waivable("land", "The Great Vault has no ground to land on.")
        if piece.level > (deepest := pilot.deepest_dive()):
            yield Waivable("land", f"It can come down {counted(deepest, 'level')} at most.")
        if obstacle := pilot.obstacle(piece.at, 0):
            yield obstacle

    def apply(self, turn: Turn, play: Play) -> None:
        piece = turn.piece
        piece.level, piece.winded, piece.speed = 0, False, 0
        movement.end_move(turn, play, "{} lands at {}, and recovers.", list(piece.at))
