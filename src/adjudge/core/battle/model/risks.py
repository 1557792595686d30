"""What orders would let a piece in for, and the one percentage to quote for them."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from adjudge.core.battle.model.state import Piece
from adjudge.core.rules.ruling import Ruling


class Risk(NamedTuple):
    """To read before committing: a `ruling` that is sure to follow, and a `warning` of one sentence."""

    ruling: Ruling[Any] | None = None
    warning: str | None = None


def shown(risk: Risk, piece: Piece) -> dict[str, Any]:
    """A risk as offers and plans carry it."""
    return {
        "risk": risk.ruling and risk.ruling._brief(),
        "warning": risk.warning,
        "quote": risk.ruling and quote(risk.ruling, piece, perilous=True),
    }


def quote(ruling: Ruling[Any], piece: Piece, perilous: bool) -> dict[str, Any] | None:
    """The chance in a verdict, the words that follow it there, and whether it is good for the piece.

    What a piece sets out to do ("to stay fresh") is good for it even in a peril, unless it is the target.
    """
    text, success, words = ruling._working.summary
    if ruling.refused or "{chance}" not in text:
        return None
    after = text.format(*words, chance="\0").partition("\0")[2]
    what = re.sub(r"^(chance )?((for|of) )?", "", re.split(r"[;:]|, ", after)[0].strip())
    what = what or " or ".join(success)
    odds, aim = ruling.odds, what.startswith("to ")
    is_target = getattr((ruling._sources or {}).get("target"), "id", None) == piece.id
    return {
        "chance": str(sum((odds.get(outcome, 0) for outcome in success), Fraction())),
        "of": f"for the attacker {what}" if is_target and aim else what,
        "good": not is_target and (aim or not perilous),
    }
