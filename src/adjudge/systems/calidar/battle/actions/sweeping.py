"""Sweeping an area with a breath or the like, in the optional chapter on area attacks."""

from collections.abc import Iterator

from adjudge.geometry.hexes import distance
from adjudge.kit import (
    Order,
    Piece,
    Play,
    Refusal,
    Waivable,
)
from adjudge.systems.calidar.battle import gunnery, lookouts
from adjudge.systems.calidar.battle.actions.shooting import Fire, legal_shots, use_weapon
from adjudge.systems.calidar.battle.areas import let_loose, spread_of
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import ChapterAction, Turn
from adjudge.systems.calidar.rules.host import ranges_of
from adjudge.systems.calidar.terms import hexes

_FIRE = Fire()


class Sweep(ChapterAction):
    """Sweep an area with a breath or the like. It needs a shot at its target, but no roll to hit."""

    name, label, parameters = "sweep", "Sweep {weapon} over {target}", {"weapon": str, "target": Piece}
    chapter, phases = "area-attacks", ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        shots = [(key, turn.state.pieces[target]) for _, key, target in legal_shots(turn)]
        shots = [
            (key, target) for key, target in shots if not turn.piece.weapons[key].needs_no_hit
        ]  # `fire` does those
        return [("sweep", key, target.id) for key, target in shots if self.allows(turn, key, target)]

    def obstacles(self, turn: Turn, key: str, target: Craft) -> Iterator[Refusal]:
        yield from _FIRE.refusals(turn, key, target)
        piece, apart = turn.piece, distance(turn.piece.at, target.at)
        if (spread := spread_of(turn.board, piece.weapons[key])) is None:
            yield Refusal("weapon", "That weapon covers no area.")
        elif spread.shape != "burst" and not 0 < apart <= spread.radius:
            yield Refusal(
                "range", f"Its {spread.shape} runs from the next hex to {hexes(spread.radius)} off."
            )
        elif apart > ranges_of(piece.weapons[key], turn.board.numbers).long:
            yield Waivable("range", "An area cannot be placed past long range.")
        else:
            for refusal in gunnery.shot_at(turn.board, turn.state, piece, key, target, piece.heel).refusals:
                yield Waivable(*refusal)

    def apply(self, turn: Turn, play: Play, key: str, target: Craft) -> None:
        lookouts.give_away(turn.board, turn.state, turn.piece, play)
        use_weapon(turn, key)
        let_loose(turn, play, key, target)

    def station(self, turn: Turn, key: str, target: Craft) -> str | None:
        return _FIRE.station(turn, key, target)
