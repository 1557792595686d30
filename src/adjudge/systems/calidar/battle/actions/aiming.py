"""Aiming at a part of a ship, in the optional chapter on damage location."""

from collections.abc import Iterator
from typing import ClassVar

from adjudge.kit import Modifier, Order, Piece, Play, Refusal, Ruling
from adjudge.systems.calidar.battle.actions.shooting import Fire, legal_shots
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.battle.turn import ChapterAction, Turn
from adjudge.systems.calidar.rules.attack import Strike
from adjudge.systems.calidar.terms import PARTS, Part

_FIRE = Fire()


class Aim(ChapterAction):
    name, label, chapter = "aim", "Aim {weapon} at the {part} of {target}", "damage-location"
    parameters: ClassVar = {"part": str, "weapon": str, "target": Piece}
    phases = ("shooting",)

    def choices(self, turn: Turn) -> list[Order]:
        shots, pieces = legal_shots(turn), turn.state.pieces
        return [
            ("aim", part, key, at) for _, key, at in shots if pieces[at].kind == "skyship" for part in PARTS
        ]

    def obstacles(self, turn: Turn, part: str, key: str, target: Craft) -> Iterator[Refusal]:
        if part not in PARTS:
            yield Refusal("part", f"Aim at one of: {', '.join(PARTS)}.")
        if target.kind != "skyship":
            yield Refusal("target", "Only a skyship has parts to aim at.")
        yield from _FIRE.refusals(turn, key, target)

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], part: Part, key: str, target: Craft
    ) -> Ruling[Strike]:
        return _FIRE.ruling(turn, modifiers, key, target, part)

    def apply(self, turn: Turn, play: Play, part: Part, key: str, target: Craft) -> None:
        _FIRE.apply(turn, play, key, target, part)

    def station(self, turn: Turn, part: str, key: str, target: Craft) -> str | None:
        return _FIRE.station(turn, key, target)
