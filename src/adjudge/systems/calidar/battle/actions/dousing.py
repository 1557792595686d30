"""Fighting a fire, in the optional chapter on fire."""

from collections.abc import Iterator

from adjudge.kit import Modifier, Order, Plain, Play, Refusal, Ruling, Waivable, lift_condition, spoken
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.hits import ON_FIRE, is_burning
from adjudge.systems.calidar.battle.routines import occupy
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import ChapterAction, Turn
from adjudge.systems.calidar.terms import HELM


def _posts(piece: Craft) -> list[str]:
    """A piece with no weapons sends the hands at its helm."""
    return list(piece.weapons) or [HELM]


def free_hands(board: Board, state: Fight) -> list[str]:
    """The posts from which the acting piece could send hands to a fire that it has."""
    piece = state.acting
    if "fire" not in board.chapters or not is_burning(state, piece):
        return []
    return [key for key in _posts(piece) if not piece.reloading.get(key)]


class Douse(ChapterAction):
    name, label, parameters = "douse", "Leave the {weapon} to fight the fire", {"weapon": str}
    chapter, phases = "fire", ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        return [("douse", key) for key in free_hands(turn.board, turn.state)]

    def obstacles(self, turn: Turn, key: str) -> Iterator[Refusal]:
        piece = turn.piece
        if not is_burning(turn.state, piece):
            yield Refusal("fire", "There is no fire to fight.")
        if key not in _posts(piece):
            yield Refusal("weapon", f"Send the hands from one of: {', '.join(_posts(piece))}.")
        if piece.reloading.get(key):
            yield Waivable("reloading", "Those hands are busy until their weapon is ready.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], key: str) -> Ruling[Plain]:
        mount = turn.piece.weapons.get(key)
        return check_of(
            turn.board, turn.piece, "firefighting", modifiers, hands=mount.crew if mount else None
        )

    def apply(self, turn: Turn, play: Play, key: str) -> None:
        piece, mount = turn.piece, turn.piece.weapons.get(key)
        name = (mount and mount.name) or spoken(key)
        check = play.roll(play.ruling, "{} leaves the {} to fight the fire", piece, name)
        piece.reloading[key] = 1 + (turn.board.numbers.firefighting.away if mount else 0)
        if gunner := turn.state.hero_at(piece, key):
            occupy(turn.state, gunner)
        if check.outcome == "success":
            lift_condition(turn.state, piece, ON_FIRE, play)

    def station(self, turn: Turn, key: str) -> str | None:
        return key if turn.piece.kind == "skyship" else turn.helm()
