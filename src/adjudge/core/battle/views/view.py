"""What one seat is shown: plain data, made from the state as that seat knows it."""

from collections.abc import Sequence
from math import prod
from typing import Any

from pydantic_core import to_jsonable_python

from adjudge.core.battle.engine.conditions import in_words
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.goals import describe, key_pieces
from adjudge.core.battle.model.concealing import concealed_from, health, rests_on, veiled_look, veiled_ruling
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.orders import Order, Plan, Risk, as_text
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.model.scene import Area, Scene
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.core.battle.views.quotes import quoted_chance, shown
from adjudge.core.battle.views.shortcuts import shortcuts_of
from adjudge.core.errors import Refused
from adjudge.core.reading.forms import Modifier

_NOBODY = {"side": None, "piece": None}  # who is acting, for a seat that may not know
_MOST_PIECES = 24
_MOST_CELLS = 20_000  # if each piece's arcs covered the map


def is_large(game: AnyGame, known: State[Any]) -> bool:
    """Whether a view in full would be slow to make and to send."""
    cells = 0 if game.grid == "none" else prod(game.scenario.size)
    return len(known.pieces) > _MOST_PIECES or len(known.pieces) * cells > _MOST_CELLS


def view_of(
    engine: Engine,
    seat: str,
    pending: RequestedRoll | None = None,
    *,
    offers: bool = True,
    lean: bool = False,
) -> dict[str, Any]:
    """Describe the battle as a seat knows it.

    `seat` is a side, the referee or a spectator. Only a seat that may act now is offered orders.

    A `lean` view of a large battle has the details, areas and lines of the acting piece alone.
    """
    game, state, scenario = engine.game, engine.state, engine.game.scenario
    known = known_to(engine, seat)
    acting = None if engine.outcome or pending or not state.queue else state.acting
    veiled, lean = concealed_from(known, seat), lean and is_large(game, known)
    focus = known.pieces.get(acting.id) if acting else None
    detailed = ({focus.id} if focus else set()) if lean else set(known.pieces)
    scene = game.focused_scene(known, focus) if lean else game.scene(known)
    left_out = veiled | (known.pieces.keys() - detailed)
    scene.lines = [line for line in scene.lines if line.piece not in left_out]
    scene.areas = [
        *(area for area in scene.areas if area.piece not in left_out),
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
        "round": engine.rounds or (1 if pending else 0),
        "rounds": scenario.rounds,
        "phase": state.phase,
        "acting": _awaited(pending, seat) if pending else _acting(acting, known),
        "pending": pending.to_dict() if pending and pending.open_to(seat) else None,
        "outcome": engine.outcome and engine.outcome._asdict(),
        "sides": [
            {
                "name": side.name,
                "goals": [
                    *(describe(goal, known.pieces, game) for goal in side.wins),
                    *game.own_goals(known, side.name),
                ],
            }
            for side in scenario.sides
        ],
        "key_pieces": key_pieces(game, known.pieces),
        "map": {
            "grid": game.grid,
            "size": list(scenario.size),
            "unit": game.unit,
            **to_jsonable_python(scene),
            **({"picture": to_jsonable_python(scenario.map_picture)} if scenario.map_picture else {}),
            "notes": [
                to_jsonable_python(note) for note in scenario.map_notes if seat == REFEREE or not note.secret
            ],
        },
        "pieces": [
            _piece(game, known, piece, seat, key in veiled, key in detailed)
            for key, piece in known.pieces.items()
        ],
        "prompt": "",
        "orders": [],
        "plans": [],
        "shortcuts": [],
        "region": None,
        **({"lean": True} if lean else {}),
    }
    return view | offers_of(engine, seat) if offers and acting and seat in (REFEREE, acting.side) else view


def close_up(engine: Engine, seat: str, key: str) -> dict[str, Any]:
    """What a lean view leaves out of one piece."""
    game, known = engine.game, known_to(engine, seat)
    # A hidden piece gets the very same answer as one that never was.
    if (piece := known.pieces.get(key)) is None:
        raise Refused("piece", "There is no such piece in sight.")
    look, scene = game.look(known, piece), game.focused_scene(known, piece)
    if key in concealed_from(known, seat):
        look, scene = veiled_look(look), Scene()
    return {
        "details": list(look.details),
        "areas": to_jsonable_python([area for area in scene.areas if area.piece == key]),
        "lines": to_jsonable_python([line for line in scene.lines if line.piece == key]),
    }


def _piece(
    game: AnyGame, known: State[Any], piece: Piece, seat: str, veiled: bool, detailed: bool
) -> dict[str, Any]:
    look = game.look(known, piece) if detailed else game.brief_look(known, piece)
    return {
        "id": piece.id,
        "name": piece.name,
        "side": piece.side,
        "at": list(piece.at),
        "aboard": piece.aboard,
        "station": game.station_label(known, piece),
        "out": piece.out,
        "hidden": bool(piece.hidden_from) and seat in (REFEREE, piece.side),
        "concealed": piece.id in known.concealed_pieces,
        "health": health(look),
        **({"token_picture": piece.token_picture} if piece.token_picture else {}),
        "conditions": [
            {"label": each.label, "rounds": each.rounds, "text": in_words(each, known)}
            for each in known.conditions_of(piece)
        ],
        **to_jsonable_python(veiled_look(look) if veiled else look),
        **({} if detailed else {"details": None}),
    }


def _acting(piece: Piece | None, known: State[Any]) -> dict[str, Any] | None:
    if piece is None:
        return None
    return {"side": piece.side, "piece": piece.id} if piece.id in known.pieces else dict(_NOBODY)


def _awaited(roll: RequestedRoll, seat: str) -> dict[str, Any]:
    return {"side": roll.side, "piece": roll.piece} if roll.open_to(seat) else dict(_NOBODY)


def known_to(engine: Engine, seat: str) -> State[Any]:
    """Give the state as a seat knows it. That is the very state, and no copy, if nothing is hidden
    from it.
    """
    if seat == REFEREE:
        return engine.state
    return engine.game.known(engine.state, None if seat == SPECTATOR else seat)  # type: ignore[no-any-return]


def offers_of(engine: Engine, seat: str, orders: Sequence[Order] | None = None) -> dict[str, Any]:
    """Describe what the acting piece may do: every order and attempt, unless some are chosen."""
    game, known = engine.game, engine.known()
    region = game.region(known)
    if orders is None:
        orders = list(dict.fromkeys([*engine.orders(), *engine.attempts()]))
    offers = [offer(engine, order, seat=seat) for order in orders]
    return {
        "prompt": game.prompt(known),
        "orders": offers,
        "shortcuts": shortcuts_of(engine, offers),
        "plans": [_plan(engine, plan, seat) for plan in game.plans(known)],
        "region": region and region._asdict() | {"outline": [list(corner) for corner in region.outline]},
    }


def _plan(engine: Engine, plan: Plan, seat: str) -> dict[str, Any]:
    known = engine.known()
    ruling, warning = engine.game.risk(known, plan.orders) or Risk()
    return {
        "command": as_text(plan.orders),
        "label": plan.label,
        "at": list(plan.at),
        "facing": plan.facing,
        "path": [list(place) for place in plan.path],
        **({"drift": list(plan.drift)} if plan.drift else {}),
        **_shown(Risk(plan.risk or ruling, warning), known, seat),
    }


def offer(
    engine: Engine,
    order: Order,
    modifiers: tuple[Modifier, ...] = (),
    allow: bool = False,
    then: Sequence[Order] = (),
    seat: str = REFEREE,
) -> dict[str, Any]:
    """One order with its odds, or with every reason why it is refused; or as the referee would have it.

    Its risk includes that of the orders typed after it, in `then`. Its `quote` is its own ruling's, if any.
    """
    game, known, verb, firm = engine.game, engine.turn_for(order).state, engine.game.verbs[order[0]], False
    try:
        ruling, refusals = engine.judge(order, modifiers)
    except Refused as refused:
        ruling, refusals, firm = None, refused.refusals, True
    if allow and not firm:
        ruling, refusals = ruling and ruling.allowed(), ()
    risk = None if refusals or order[0] in engine.referee_actions else game.risk(known, (order, *then))
    offered = {
        "command": as_text([order]),
        "label": game.label(known, order),
        "target": verb.target(order),
        "station": engine.station_of(order),
        **({"reacts": True} if verb.reacts else {}),
        "refusals": [refusal._asdict() for refusal in refusals],
        "allowable": bool(refusals) and not firm,
        "ruling": ruling and ruling.to_brief_dict(),
        **_shown(risk or Risk(), known, seat),
    }
    veiled = concealed_from(known, seat)
    if ruling and (verb.target(order) in veiled or rests_on(ruling, veiled)):
        offered["ruling"] = veiled_ruling(ruling.to_brief_dict())
    elif ruling:
        offered["quote"] = quoted_chance(ruling, known.acting, verb.perilous)
    return offered


def _shown(risk: Risk, known: State[Any], seat: str) -> dict[str, Any]:
    fields = shown(risk, known.acting)
    if rests_on(risk.ruling, concealed_from(known, seat)):
        fields |= {"risk": veiled_ruling(fields["risk"]), "quote": None}
    return fields
