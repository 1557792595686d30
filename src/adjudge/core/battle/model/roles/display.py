"""How a `Game` is shown: on the map, on its buttons and on paper."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from adjudge.core.battle.model.findings import Finding, Showing
from adjudge.core.battle.model.orders import Order, Plan, Region, Risk, Shortcut
from adjudge.core.battle.model.roles.rules import BattleRules, C, S, T
from adjudge.core.battle.model.scene import Card, Look, Scene, card_from


class Display(BattleRules[S, C, T]):
    """Only `look` is needed. Each method gets the state as one side knows it, so it cannot show a secret."""

    value_names: ClassVar[Mapping[str, str]] = {}
    """What players call a key of the saved state, where that is not the key itself: `{"sr": "SR"}`."""
    feat_tasks: ClassVar[Mapping[str, str]] = {}
    """How a goal asks for a feat: `{"docked": "dock with a friend"}`."""

    @abstractmethod
    def look(self, state: S, piece: Any) -> Look:
        """Say how one piece is drawn."""

    def scene(self, state: S) -> Scene:
        """Say what is on the map besides the pieces."""
        return Scene()

    def brief_look(self, state: S, piece: Any) -> Look:
        """Give `look` for the many pieces of a large battle. It may leave out the `details`."""
        return self.look(state, piece)

    def focused_scene(self, state: S, piece: Any) -> Scene:
        """Give `scene` for a large battle. It need hold only the areas and lines of `piece`, if
        there is one.
        """
        return self.scene(state)

    def how_to_play(self) -> Mapping[str, str]:
        """Explain the game to a newcomer on one screen: a few plain sentences under each heading.

        The page adds the goals, and how to use the map. By default this lists the orders.
        """
        orders = [action.summary() for action in self.verbs.values() if not action.referees]
        return {"Orders": f"In its turn, a piece may be given these orders: {'; '.join(orders)}."}

    def prompt(self, state: S) -> str:
        """Tell the acting piece's player what to do now."""
        return "Give an order."

    def label(self, state: S, order: Order) -> str:
        """Put an order into words for its button."""
        return self.verbs[order[0]].describe(order, state.pieces)

    def plans(self, state: S) -> Iterable[Plan]:
        """List the acting piece's whole moves, the better way first where several end in one place."""
        return ()

    def shortcuts(self, state: S) -> Iterable[Shortcut]:
        """List the buttons that spare the acting piece's player from giving orders one by one."""
        return ()

    def region(self, state: S) -> Region | None:
        """Say where a move may end, on a map with too many places to list."""
        return None

    def risk(self, state: S, orders: Sequence[Order]) -> Risk | None:
        """Warn of what these orders, given in a row, would bring on the acting piece.

        It is asked for each order on offer, each plan and each typed order, so all show the same risk.
        The rules may yet refuse the orders after the first.
        """
        return None

    def printed_card(self, state: S, piece: Any) -> Card:
        """Lay a piece out on paper. By default the card has the gauges and details of its `look`."""
        return card_from(self.look(state, piece))

    def printed_tables(self) -> Sequence[str]:
        """Name the tables on the sheet of modifiers, in order. Rosters and lists of weapons are left off."""
        return list(self.tables.data)

    def printed_reminders(self) -> Mapping[str, str]:
        """Give that sheet sentences on what no table holds, each with its mark."""
        return {}

    def printed_rules(self) -> Mapping[str, Sequence[str]]:
        """Give the rules themselves, as lines under headings, for a game that has no book."""
        return {}

    def matchups(self, distance: int | None = None) -> list[dict[str, Any]]:
        """Give a designer the odds of each action, for every kind of piece against every other."""
        return []

    def findings(self, showing: Showing) -> Iterable[Finding]:
        """Say what a simulation has shown about the game itself."""
        return ()
