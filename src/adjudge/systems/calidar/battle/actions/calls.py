"""The referee calls for a shot, since a piece that has no legal one gets no turn to try it in."""

from collections.abc import Iterator
from copy import copy
from typing import ClassVar

from adjudge.geometry.hexes import distance
from adjudge.kit import Modifier, Order, Piece, Play, Refusal, Ruling
from adjudge.systems.calidar.battle.actions.shooting import Fire
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import Action, Turn
from adjudge.systems.calidar.rules.strikes import AnyStrike

_OFFERED = 60  # shots. Any other can be typed
_FIRE = Fire()


class CallShot(Action):
    """The referee has a piece shoot.

    It is given in anybody's turn and any phase. What else refuses the shot, the referee may allow.
    """

    name, label = "call-shot", "{attacker} attacks {target} with {weapon}"
    parameters: ClassVar = {"attacker": Piece, "weapon": str, "target": Piece}
    referees = True

    def attempts(self, turn: Turn) -> list[Order]:
        """Each ready weapon at its nearest enemy, for the pieces that are not about to shoot anyway."""
        state, found = turn.state, list[Order]()
        waiting = state.queue[:1] if state.phase == "shooting" else []
        for piece in state.standing():
            if piece.id not in waiting and (enemies := state.enemies(piece)) and len(found) < _OFFERED:
                target = min(enemies, key=lambda enemy: distance(piece.at, enemy.at))
                ready = [key for key in piece.weapons if not piece.reloading.get(key)]
                found += [(self.name, piece.id, key, target.id) for key in ready]
        return found

    def refusals(self, turn: Turn, attacker: Craft, key: str, target: Craft) -> Iterator[Refusal]:
        if attacker.out:
            yield Refusal("attacker", f"{attacker.name} is out of the fight.")
        yield from _FIRE.refusals(_turn_of(turn, attacker), key, target)

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], attacker: Craft, key: str, target: Craft
    ) -> Ruling[AnyStrike] | None:
        return _FIRE.ruling(_turn_of(turn, attacker), modifiers, key, target)

    def apply(self, turn: Turn, play: Play, attacker: Craft, key: str, target: Craft) -> None:
        heel = attacker.heel
        _FIRE.apply(_turn_of(turn, attacker), play, key, target)
        if turn.state.phase != "shooting":  # only there does a shot hold her level for the rest of the phase
            attacker.heel = heel

    def station(self, turn: Turn, attacker: Craft, key: str, target: Craft) -> str | None:
        return key if attacker.kind == "skyship" else None


def _turn_of(turn: Turn, attacker: Craft) -> Turn:
    """A turn to shoot, which shares the battle's pieces and leaves its queue alone."""
    state = copy(turn.state)
    state.phase, state.queue, state.deck = "shooting", [attacker.id], None
    return Turn(turn.game, state, turn.board)
