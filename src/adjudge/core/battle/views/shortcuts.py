"""Buttons that stand for several orders, so that a turn takes fewer taps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import Shortcut, as_text


def shortcuts_of(engine: Engine, offers: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """List those whose orders are all among the `offers`, legal and with no risk to read first."""
    game, known = engine.game, engine.known()
    safe = {
        each["command"]: each for each in offers if not (each["refusals"] or each["risk"] or each["warning"])
    }
    waiting = (known.pieces[key] for key in known.queue[1:])
    is_last = not any(piece.side == known.acting.side and not piece.out for piece in waiting)
    found = []
    for label, orders, repeats in (*game.shortcuts(known), *_passing(engine)):
        commands = [as_text([order]) for order in orders]
        if commands and all(command in safe for command in commands):
            found.append(
                {
                    "label": label,
                    "commands": commands,
                    "target": safe[commands[0]]["target"],
                    "repeats": repeats,
                    "is_last": repeats == "side" and is_last,
                }
            )
    return found


def _passing(engine: Engine) -> Iterator[Shortcut]:
    for action in engine.game.open_actions(engine.turn()):
        if action.passes:
            yield Shortcut("End the side's turn", ((action.name,),), "side")
