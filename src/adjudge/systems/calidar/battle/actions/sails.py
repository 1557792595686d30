"""Sail changes. In fair weather the sails phase is skipped, so a ship may shorten sail as her move begins."""

from collections.abc import Iterator, Sequence

from adjudge.kit import Order, Play, Refusal, Waivable
from adjudge.systems.calidar.battle import movement
from adjudge.systems.calidar.battle.turn import Action, Turn


class Unreef(Action):
    name, label, phases = "unreef", "Set full sail", ("sails",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        return [("unreef",)] if turn.piece.reefed or turn.piece.furled else ()

    def apply(self, turn: Turn, play: Play) -> None:
        turn.piece.reefed = turn.piece.furled = False
        play.tell("{} sets full sail.", turn.piece)
        turn.finish()


class Shortening(Action):
    phases = ("sails", "movement")

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if turn.piece.drive != "sails":
            yield Refusal("sails", "Only a sailing ship can do that.")
        if _under_way(turn):
            yield Waivable("phase", "Sails are changed before a ship moves.")


def _under_way(turn: Turn) -> bool:
    return turn.piece.move.begun and turn.state.phase == "movement"


class Reef(Shortening):
    name, label = "reef", "Reef the sails"

    def orders(self, turn: Turn) -> Sequence[Order]:
        ship = turn.piece
        return [("reef",)] if ship.drive == "sails" and not (ship.reefed or _under_way(turn)) else ()

    def apply(self, turn: Turn, play: Play) -> None:
        turn.piece.reefed, turn.piece.furled = True, False
        play.tell("{} reefs her sails.", turn.piece)
        if turn.state.phase == "sails":
            turn.finish()


class Furl(Shortening):
    name, label = "furl", "Furl the sails, and lie still"

    def orders(self, turn: Turn) -> Sequence[Order]:
        ship = turn.piece
        return [("furl",)] if ship.drive == "sails" and not (ship.furled or _under_way(turn)) else ()

    def apply(self, turn: Turn, play: Play) -> None:
        ship = turn.piece
        ship.reefed, ship.furled = False, True
        play.tell("{} furls her sails.", ship)
        if _under_way(turn):
            movement.finish(turn, play)
        else:
            ship.speed = 0
            turn.finish()
