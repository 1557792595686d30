"""The one percentage that is quoted beside an order, and what it is the chance of."""

import re
from fractions import Fraction
from typing import Any

from adjudge.core.battle.model.orders import Risk
from adjudge.core.battle.model.state import Piece
from adjudge.core.rules.lines import percent
from adjudge.core.rules.ruling import Ruling


def shown(risk: Risk, piece: Piece) -> dict[str, Any]:
    """A risk as offers and plans carry it."""
    return {
        "risk": risk.ruling and risk.ruling.to_brief_dict(),
        "warning": risk.warning,
        "quote": risk.ruling and quoted_chance(risk.ruling, piece, perilous=True),
    }


def quoted_chance(ruling: Ruling[Any], piece: Piece, perilous: bool) -> dict[str, Any] | None:
    """The chance in a verdict, the words that follow it there, and whether it is good for the piece.

    What a piece sets out to do ("to stay fresh") is good for it even in a peril, unless it is the target.
    """
    text, success, words = ruling.working.summary
    if ruling.refused or "{chance}" not in text:
        return None
    after = text.format(*words, chance="\0").partition("\0")[2]
    what = re.sub(r"^(chance )?((for|of) )?", "", re.split(r"[;:]|, ", after)[0].strip())
    what = what or " or ".join(success)
    odds, aim = ruling.odds, what.startswith("to ")
    is_target = getattr((ruling.sources or {}).get("target"), "id", None) == piece.id
    chance = sum((odds.get(outcome, 0) for outcome in success), Fraction())
    return {
        "chance": str(chance),
        "percent": percent(chance),
        "of": f"for the attacker {what}" if is_target and aim else what,
        "good": not is_target and (aim or not perilous),
    }
