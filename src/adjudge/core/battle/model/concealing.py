"""What an enemy is shown of a piece whose figures the game master conceals."""

from collections.abc import Collection, Mapping
from typing import Any

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.scene import Look
from adjudge.core.battle.model.state import State
from adjudge.core.rules.ruling import Ruling

_FAILING = 3  # at one part in so many left, or less


def concealed_from(state: State[Any], seat: str) -> set[str]:
    if seat == REFEREE:
        return set()
    return {key for key in state.concealed_pieces if key in state.pieces and state.pieces[key].side != seat}


def health(look: Look) -> str:
    """Say roughly how a piece fares, from its first gauge."""
    if not look.gauges or look.gauges[0].value >= look.gauges[0].most:
        return "unhurt"
    return "failing" if look.gauges[0].value * _FAILING <= look.gauges[0].most else "hurt"


def veiled_look(look: Look) -> Look:
    """What anybody can see: its shape, its facing and its badges, and roughly how it fares."""
    return Look(look.symbol, look.facing, look.badges, details=[health(look).capitalize()])


def rests_on(ruling: Ruling[Any] | None, pieces: Collection[str]) -> bool:
    """Whether a ruling says that it took figures from any of these pieces."""
    sources = (ruling.sources or {}).values() if ruling else ()
    return any(
        getattr(each[0] if isinstance(each, tuple) else each, "id", None) in pieces for each in sources
    )


def veiled_ruling(brief: Mapping[str, Any]) -> dict[str, Any]:
    """Strip a ruling for an enemy of a concealed piece.

    Any step, total or chance would give the figures away. The dice and the outcome are there to see.
    """
    result = brief["result"] and {key: brief["result"][key] for key in ("outcome", "dice")}
    verdict = brief["verdict"] if brief["refusals"] else "the odds are concealed"
    return {
        **brief,
        "verdict": verdict,
        "facts": {},
        "steps": [],
        "odds": {},
        "percents": {},
        "result": result,
    }
