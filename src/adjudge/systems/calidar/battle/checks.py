"""A piece's skill checks."""

from adjudge.kit import Modifier, Plain, Ruling
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.rules.check import CHECK, Check, Task


def check_of(
    arena: Arena,
    piece: Craft,
    task: Task,
    modifiers: tuple[Modifier, ...] = (),
    *,
    levels: int = 0,
    defenders: int = 0,
) -> Ruling[Plain]:
    check = Check(
        task=task,
        crew=piece.crew if piece.kind == "skyship" else None,
        reefed=piece.reefed,
        class_=piece.class_,
        levels=levels,
        marines=piece.marines,
        defenders=defenders,
        modifiers=modifiers,
    )
    return CHECK(check, arena.tables)
