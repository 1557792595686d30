"""Orders for a view that is asked to be lean: those at the nearest targets, and the others on request."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.views.view import is_large, known_to, offer, offers_of

# How many orders that name a piece are sent at once, in a large battle and in any other.
_FEW, _MANY = 30, 300
_NEAREST = 8  # targets, when some must be left out


class LeanOffers:
    """The acting piece's orders for one seat, or some of its `stations`."""

    def __init__(self, engine: Engine, seat: str, stations: Collection[str] = ()) -> None:
        game = engine.game
        self.engine, self._seat, self._is_crew = engine, seat, bool(stations)
        legal = engine.orders()
        orders = list(dict.fromkeys([*legal, *engine.attempts()]))
        if stations:
            orders = [each for each in orders if engine.station_of(each) in (None, *stations)]
        self._targets = {order: game.verbs[order[0]].target(order) for order in orders}
        self._counts = Counter(filter(None, self._targets.values()))
        self._legal = Counter(self._targets[order] for order in legal if order in self._targets)
        self._for_view: dict[str, Any] = {}

    def for_view(self) -> dict[str, Any]:
        """`more_orders` says, of each piece whose orders are left out, how many of those are legal."""
        if not self._for_view:
            sent = self._sent_at_once()
            orders = [order for order, target in self._targets.items() if target is None or target in sent]
            more = {target: self._legal[target] for target in self._counts if target not in sent}
            self._for_view = offers_of(self.engine, self._seat, orders)
            self._for_view |= {"more_orders": more} if more else {}
            self._for_view |= {"shortcuts": []} if self._is_crew else {}
        return self._for_view

    def at(self, piece: str) -> list[dict[str, Any]]:
        orders = [order for order, target in self._targets.items() if target == piece]
        return [offer(self.engine, order, seat=self._seat) for order in orders]

    def _sent_at_once(self) -> set[str]:
        game, known = self.engine.game, self.engine.known()
        room = _FEW if is_large(game, known_to(self.engine, self._seat)) else _MANY
        if self._counts.total() <= room:
            return set(self._counts)
        in_reach = [known.pieces[target] for target in self._counts if self._legal[target]]
        sent: set[str] = set()
        for piece in sorted(in_reach, key=lambda each: game.distance(known.acting.at, each.at))[:_NEAREST]:
            room -= self._counts[piece.id]
            if sent and room < 0:
                break
            sent.add(piece.id)
        return sent
