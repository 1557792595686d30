"""What the checks have in common."""

import json
import re
from collections.abc import Sequence
from typing import Any

from adjudge.core.battle.model.state import Piece
from adjudge.core.dice.sources import Dice


def expect(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def some(items: Sequence[Any], picks: Dice, most: int) -> Sequence[Any]:
    return items if len(items) <= most else [items[picks.die(len(items)) - 1] for _ in range(most)]


def expect_unnamed(piece: Piece, shown: object, where: str) -> None:
    text = json.dumps(shown, ensure_ascii=False)
    named = re.search(rf"(?<!\w){re.escape(piece.name)}(?!\w| \d)", text) or f'"{piece.id}"' in text.replace(
        '"symbol": "', ""
    )
    expect(not named, f"{where} names the hidden {piece.name}")
