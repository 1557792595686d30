"""The referee's commands. To add one, write a subclass of `Intervention` here.

It is then recorded and can be undone, and it is a method of `Battle`, a route and a `ref` command at the
keyboard. Its fields are their arguments, and its docstring is their help.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NamedTuple

from adjudge.core.battle.engine.arrivals import enters_hidden, join, join_aboard
from adjudge.core.battle.engine.cast import carrier_named, figures_from, without_hidden
from adjudge.core.battle.engine.conditions import Condition, checked_condition, lay_condition, lift_condition
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import find_piece
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import plain_name
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.commands import KINDS, Command
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.referee import areas, overruling
from adjudge.core.battle.setup.effects import with_kept
from adjudge.core.battle.setup.identities import entrance_of, entrances
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice import fields
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.forms import fill, typed_as
from adjudge.core.reading.words import id_of, match, quote, unknown
from adjudge.core.rules.house import EFFECTS


def _or_text(kind: type) -> Any:
    """For `Annotated`: any value of another kind is taken as text, whose reader then says what is wrong."""
    return typed_as(lambda given: given if type(given) is kind else str(given))


Amount = Annotated[int | str, _or_text(int)]


class RefereedBattle(NamedTuple):
    """The battle that a command changes. `play` rolls its dice and writes its log."""

    setup: Setup
    engine: Engine
    history: History
    play: RecordedPlay

    @property
    def game(self) -> AnyGame:
        return self.engine.game

    @property
    def state(self) -> State[Any]:
        return self.engine.state

    def piece(self, name: str) -> Piece:
        """The piece that a typed name means."""
        return find_piece(self.state, name)

    def effect(self, given: object, *, is_area: bool) -> object:
        """A condition or an area as it was given, laid over the house's own of the same label."""
        return with_kept(given, self.setup.own.get(EFFECTS, {}), area=is_area)


@dataclass(frozen=True)
class Intervention(Command):
    """A change that the referee makes to the battle, at any time when no roll is awaited."""

    is_intervention = True
    method_name: ClassVar[str | None] = None
    """The name of its method and its route, where that is not its `kind`."""
    separator: ClassVar[str] = ":"
    """What stands between its fields at the keyboard."""

    def carry_out(self, battle: RefereedBattle) -> None:
        """Make the change, and tell the log. Raising `BadInput` or `Refused` leaves the battle as it was."""
        raise NotImplementedError


@dataclass(frozen=True)
class Overrule(Intervention):
    """Change a value of a piece, the battle or the ground, such as: ark.at [3, 4]"""

    kind, method_name, separator = "set", "overrule", " "
    path: str
    value: Any

    def carry_out(self, battle: RefereedBattle) -> None:
        overruling.overrule(battle.setup, battle.engine, self.path, self.value, battle.play)


@dataclass(frozen=True)
class AddPiece(Intervention):
    """Add a piece, given as a scenario lists it: type: ROW, at: [3, 4]

    In any game it may also be `hidden`. A passenger has `aboard: NAME` in place of `at`.
    """

    kind = "add"
    side: str
    piece: dict[str, Any]

    def carry_out(self, battle: RefereedBattle) -> None:
        game, state, side = battle.game, battle.state, battle.setup.side(self.side)
        typed, hidden = without_hidden(game, self.piece)
        if name := carrier_named(game, typed):
            carrier, entrant = battle.piece(name), battle.setup.passenger(typed)
            if carrier.side != side or carrier.out:
                raise BadInput(f"{carrier.name} is not in the fight for {side}", "aboard")
            join_aboard(game, state, carrier, entrant, figures_from(game, entrant, typed), battle.play)
            return
        entrant = battle.setup.entrant(side, typed)
        twin = state.pieces.get(id_of(plain_name(entrant)))
        if twin and twin.hidden_from and not (hidden or enters_hidden(game, state, side, entrant)):
            entrance = entrance_of(
                entrances(battle.setup, battle.history), twin.id, len(battle.history.entries)
            )
            if entrance and entrance.hidden:
                why = f"A hidden piece is called {twin.name}, and a second of that name would give it away"
                raise BadInput(f"{why}: give this one another", "name")
        join(game, state, side, entrant, figures_from(game, entrant, typed), battle.play, hidden=hidden)


@dataclass(frozen=True)
class RemovePiece(Intervention):
    """Take a piece off the map, with any who are aboard it.

    For a goal it counts as defeated.
    """

    kind = "remove"
    name: str

    def carry_out(self, battle: RefereedBattle) -> None:
        state, piece = battle.state, battle.piece(self.name)
        battle.play.tell("The referee takes {} off the map.", piece)
        for gone in (*state.passengers(piece), piece):
            del state.pieces[gone.id]
            state.queue = [key for key in state.queue if key != gone.id]
            state.concealed_pieces = [key for key in state.concealed_pieces if key != gone.id]
            state.piece_conditions.pop(gone.id, None)
            battle.game.after_removal(state, gone, battle.play)
        if state.queue and (reaction := state.acting.reaction) and reaction.to == piece.id:
            state.end_reaction()


@dataclass(frozen=True)
class DealDamage(Intervention):
    """Deal a number or dice of damage, in the game's own measure."""

    kind = "damage"
    name: str
    amount: Amount

    def carry_out(self, battle: RefereedBattle) -> None:
        piece = battle.piece(self.name)
        amount, shown = _roll_amount(battle, piece, self.amount, "The referee's damage")
        battle.play.tell("The referee deals {1} to {0}.", piece, shown)
        battle.game.take_damage(battle.state, piece, amount, "the referee", battle.play)


@dataclass(frozen=True)
class Heal(Intervention):
    """Mend a number or dice of damage."""

    kind = "heal"
    name: str
    amount: Amount

    def carry_out(self, battle: RefereedBattle) -> None:
        piece = battle.piece(self.name)
        amount, shown = _roll_amount(battle, piece, self.amount, "The referee's healing")
        battle.play.tell("The referee heals {} by {}.", piece, shown)
        battle.game.take_healing(battle.state, piece, amount, battle.play)


def _roll_amount(battle: RefereedBattle, piece: Piece, given: int | str, purpose: str) -> tuple[int, str]:
    """Return the amount, and how the log shows it: "7 (2d6)"."""
    battle.game.check_takes_damage()
    pool = fill(fields.Damage, given)
    if not pool.terms and pool.constant < 1:
        raise BadInput(f"give an amount from 1 up, or dice such as 2d6, not {quote(given)}")
    amount = max(battle.play.dice(purpose, secret=bool(piece.hidden_from)).total(pool), 0)
    return amount, f"{amount} ({pool})" if pool.terms else str(amount)


@dataclass(frozen=True)
class LayCondition(Intervention):
    """Lay a condition on a piece, such as: Blessed, rounds: 3, attacks: 10"""

    kind = "condition"
    name: str
    condition: Annotated[dict[str, Any] | str, _or_text(dict)]

    def carry_out(self, battle: RefereedBattle) -> None:
        game, state, piece = battle.game, battle.state, battle.piece(self.name)
        condition = fill(Condition, battle.effect(self.condition, is_area=False))
        lay_condition(game, state, piece, checked_condition(game, state, condition), battle.play)


@dataclass(frozen=True)
class LiftCondition(Intervention):
    """End one of a piece's conditions."""

    kind = "lift"
    name: str
    label: str

    def carry_out(self, battle: RefereedBattle) -> None:
        lift_condition(battle.state, battle.piece(self.name), self.label, battle.play)


@dataclass(frozen=True)
class PlaceArea(Intervention):
    """Place a burst, a cone or a line, such as: Fireball, at: [5, 5], radius: 2, damage: 8d6

    Each piece that it catches rolls its own save.
    """

    kind = "area"
    area: dict[str, Any]

    def carry_out(self, battle: RefereedBattle) -> None:
        areas.place_blast(battle.engine, battle.effect(self.area, is_area=True), battle.play)


@dataclass(frozen=True)
class EnterResult(Intervention):
    """Enter the result of a fight that you ran yourself, such as: ark: bran.hp: 12"""

    kind = "result"
    choice: str
    values: dict[str, Any] = field(default_factory=dict)

    def carry_out(self, battle: RefereedBattle) -> None:
        if (result := battle.game.open_result(battle.state)) is None:
            raise Refused("result", "No fight is under way that you could enter the result of.")
        if (choice := match(self.choice, result.choices)) is None:
            raise BadInput(unknown(self.choice, result.choices, "result"), "choice")
        for typed, value in self.values.items():
            if (path := match(typed, result.values)) is None:
                raise BadInput(unknown(typed, result.values, "value"), "values")
            overruling.overrule(battle.setup, battle.engine, path, value, battle.play)
        battle.game.enter_result(battle.state, choice, battle.play)


def interventions() -> dict[str, type[Intervention]]:
    """Each by the name of its method and its route."""
    return {each.method_name or each.kind: each for each in KINDS.values() if issubclass(each, Intervention)}
