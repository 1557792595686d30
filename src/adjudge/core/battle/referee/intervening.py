"""Each thing that the referee can do to a battle, by the kind of its request."""

from adjudge.core.battle.engine import conditions
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.record.entries import Request
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.referee import areas, overruling, pieces
from adjudge.core.battle.setup.effects import with_kept
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.rules.house import EFFECTS


def intervene(setup: Setup, engine: Engine, history: History, request: Request, play: RecordedPlay) -> None:
    """Apart from an overruled value's, a request's `path` is a piece's name."""
    game, state, name, value = engine.game, engine.state, request.path, request.value
    if request.kind in ("condition", "area"):
        value = with_kept(value, setup.own.get(EFFECTS, {}), area=request.kind == "area")
    match request.kind:
        case "set":
            overruling.overrule(setup, engine, request.path, value, play)
        case "add":
            pieces.add_piece(setup, engine, history, request.side or "", value, play)
        case "remove":
            pieces.remove_piece(engine, name, play)
        case "damage" | "heal":
            pieces.harm_piece(engine, name, value, play, healing=request.kind == "heal")
        case "condition":
            conditions.lay_condition(
                game, state, pieces.find_piece(state, name), pieces.read_condition(engine, value), play
            )
        case "lift":
            conditions.lift_condition(state, pieces.find_piece(state, name), str(value), play)
        case "area":
            areas.place_blast(engine, value, play)
