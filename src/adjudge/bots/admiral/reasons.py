"""Why the admiral likes a move, as a player would put it. It speaks only of what the side knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from statistics import fmean
from typing import Any

from adjudge.bots.admiral.options import PlayedOut
from adjudge.bots.admiral.search import SearchResult
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.goals import key_pieces
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.views.quotes import quoted_chance
from adjudge.core.dice.sources import SeededDice
from adjudge.core.errors import Refused

NOTICEABLE = 0.01  # of a side's strength, or of the way from defeat to victory
MORE_WINS = 0.1  # of the trials


def reason_for(engine: Engine, found: SearchResult) -> str:
    """One sentence, of the two best things to be said for the move."""
    game, known, orders = engine.game, engine.known(), found.best.option.orders
    after = _carried_out(game, known, orders)
    merits = chain(
        _toward_goal(game, known, after),
        _as_an_attack(engine, orders[0]),
        game.merits(known, orders, after),
    )
    # What the trials show is partly luck, so it is said only for want of plain facts.
    if said := list(islice(merits, 2)) or list(islice(_played_out(known, found), 2)):
        return f"It {', and '.join(said)}."
    if not found.tried[1:]:
        return "There is nothing else worth weighing."
    if not found.best.trials:
        return "It is the captain's move: too much is hidden to look ahead."
    return "Nothing else does better just now."


def _carried_out(game: AnyGame, known: State[Any], orders: Sequence[Order]) -> State[Any]:
    """The state after some orders, on dice that are not the battle's, and before any phase that follows."""
    engine, play = Engine(game, copied(known)), Play(SeededDice(0))
    for order in orders:
        if engine.state.queue[:1] != known.queue[:1]:
            break
        try:
            engine.check(order, play)
        except Refused:  # these dice have spoilt the rest of the plan
            break
        engine.perform(order, play)
    return engine.state


def _toward_goal(game: AnyGame, known: State[Any], after: State[Any]) -> Iterator[str]:
    piece = known.acting
    goals = [goal for side in game.scenario.sides if side.name == piece.side for goal in side.wins]
    for goal in goals:
        if goal.reach is not None and goal.piece in (None, piece.id):
            was, now = (game.distance(at, goal.reach) for at in (piece.at, after.pieces[piece.id].at))
            if now <= goal.within:
                yield "reaches the goal"
            elif round(now) < round(was):
                yield f"cuts the way to the goal from {was:.0f} to {now:.0f} {game.unit}"
            return


def _as_an_attack(engine: Engine, order: Order) -> Iterator[str]:
    game, known = engine.game, engine.known()
    target, quote = _target(engine, order), _quote(engine, order)
    if not (target and quote and Fraction(quote["chance"]) and target.side != known.acting.side):
        return
    others = [each for each in engine.orders() if each != order and each[0] == order[0]]
    rivals = [Fraction(rival["chance"]) for each in others if (rival := _quote(engine, each))]
    is_best = rivals and min(rivals) < Fraction(quote["chance"]) >= max(rivals)
    odds = f"{quote['percent']} {quote['of']}"
    yield (
        f"has the best odds on offer ({odds})" if is_best else f"takes the chance while it is there ({odds})"
    )
    gauges = game.look(known, target).gauges
    if target.id in key_pieces(game, known.pieces):
        yield f"goes for {target.name}, on whom the battle turns"
    elif gauges and 2 * gauges[0].value <= gauges[0].most:
        yield f"helps to finish off {target.name}"


def _target(engine: Engine, order: Order) -> Piece | None:
    return engine.known().pieces.get(engine.game.verbs[order[0]].target(order) or "")


def _quote(engine: Engine, order: Order) -> dict[str, Any] | None:
    ruling, _ = engine.judge(order, is_listed=True)
    return quoted_chance(ruling, engine.known().acting, perilous=False) if ruling else None


def _played_out(known: State[Any], found: SearchResult) -> Iterator[str]:
    """In what ways it did better than the other options on the same dice."""
    best, side = found.best, known.acting.side
    others = [each for each in found.tried if each is not best]
    pairs = [pair for other in others for pair in zip(best.trials, other.trials, strict=False)]
    if not pairs:
        return
    if fmean((one.winner == side) - (other.winner == side) for one, other in pairs) > MORE_WINS:
        yield "gives your best chance of winning in the next few turns"
    elif fmean(_lost(other, side) - _lost(one, side) for one, other in pairs) > MORE_WINS:
        yield "staves off a defeat in the next few turns"
    extra = Counter[str]()
    for one, other in pairs:
        for blow in one.blows:
            extra[blow.target] += blow.damage
        for blow in other.blows:
            extra[blow.target] -= blow.damage
    ranked = [known.pieces[key] for key, _ in extra.most_common() if key in known.pieces]
    hurt = [piece for piece in ranked if piece.side != side and extra[piece.id] > 0]
    spared = [piece for piece in ranked if piece.side == side and extra[piece.id] < 0]
    if hurt and fmean(other.standing.enemy - one.standing.enemy for one, other in pairs) > NOTICEABLE:
        yield f"sets up more damage to {hurt[0].name}"
    if spared and fmean(one.standing.own - other.standing.own for one, other in pairs) > NOTICEABLE:
        yield f"should spare {spared[-1].name} some harm"


def _lost(trial: PlayedOut, side: str) -> bool:
    return trial.winner not in (side, None)
