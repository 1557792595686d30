"""What one seat is shown: plain data, made from the state as that seat knows it."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from adjudge.core.battle.engine import Engine
from adjudge.core.battle.game import Game
from adjudge.core.battle.goals import describe
from adjudge.core.battle.orders import Order, as_text
from adjudge.core.battle.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.scene import Area
from adjudge.core.battle.state import State
from adjudge.core.errors import Refused


def view_of(engine: Engine, seat: str, *, offers: bool = True) -> dict[str, Any]:
    """`seat` is a side, the referee or a spectator. Only a seat that may act now is offered orders."""
    game, state, scenario = engine.game, engine.state, engine.game.scenario
    known = known_to(engine, seat)
    acting = None if engine.outcome or not state.queue else state.acting
    scene = game.scene(known)
    scene.areas = [
        *scene.areas,
        *(
            Area("goal", f"Goal of {side.name}", at=goal.reach, radius=goal.within)
            for side in scenario.sides
            for goal in side.wins
            if goal.reach is not None
        ),
    ]
    view = {
        "title": scenario.title,
        "seat": seat,
        "round": engine.rounds,
        "rounds": scenario.rounds,
        "phase": state.phase,
        "acting": acting and {"side": acting.side, "piece": acting.id if acting.id in known.pieces else None},
        "outcome": engine.outcome and engine.outcome._asdict(),
        "sides": [
            {"name": side.name, "goals": [describe(goal, known.pieces, game.unit) for goal in side.wins]}
            for side in scenario.sides
        ],
        "map": {
            "grid": game.grid,
            "size": list(scenario.size),
            "unit": game.unit,
            **to_jsonable_python(scene),
        },
        "pieces": [
            {
                "id": piece.id,
                "name": piece.name,
                "side": piece.side,
                "at": list(piece.at),
                "out": piece.out,
                "hidden": bool(piece.hidden_from),
                **to_jsonable_python(game.look(known, piece)),
            }
            for piece in known.pieces.values()
        ],
        "prompt": "",
        "orders": [],
        "plans": [],
        "region": None,
    }
    return view | offers_of(engine) if offers and acting and seat in (REFEREE, acting.side) else view


def known_to(engine: Engine, seat: str) -> State[Any]:
    """The very state, and no copy, for a seat that nothing is hidden from."""
    if seat == REFEREE:
        return engine.state
    return engine.game.known(engine.state, None if seat == SPECTATOR else seat)  # type: ignore[no-any-return]


def offers_of(engine: Engine) -> dict[str, Any]:
    game, known = engine.game, engine.known()
    region = game.region(known)
    orders: Sequence[Order] = list(dict.fromkeys([*game.orders(known), *game.attempts(known)]))
    return {
        "prompt": game.prompt(known),
        "orders": [offer(game, known, order) for order in orders],
        "plans": [
            {
                "command": as_text(plan.orders),
                "label": plan.label,
                "at": list(plan.at),
                "facing": plan.facing,
                "path": [list(place) for place in plan.path],
                "risk": plan.risk and plan.risk._brief(),
            }
            for plan in game.plans(known)
        ],
        "region": region and region._asdict(),
    }


def offer(game: Game[Any, Any, Any], known: State[Any], order: Order) -> dict[str, Any]:
    """One order with its odds, or with every reason why it is refused."""
    verb, ruling = game.verbs[order[0]], None
    try:
        game.check(known, order)
    except Refused as refused:
        refusals = refused.refusals
    else:
        ruling = game.ruling(known, order)
        refusals = ruling.refusals if ruling else []
    return {
        "command": as_text([order]),
        "label": game.label(known, order),
        "target": verb.target(order),
        "refusals": [refusal._asdict() for refusal in refusals],
        "ruling": ruling and ruling._brief(),
    }
