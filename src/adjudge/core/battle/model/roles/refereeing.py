"""What a `Game` makes of the referee's commands: arrivals, changes, damage, areas and conditions."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, final

from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.roles.rules import BattleRules, C, S, T
from adjudge.core.errors import BadInput, Refused
from adjudge.core.rules.ruling import Ruling

_NO_DAMAGE = "This game does not say what damage does: change a value instead."
NO_QUESTION = "must say what the roll has to reach, as in d20 + 2 >= 15"


class OpenResult(NamedTuple):
    """A part of the battle that the referee may play out elsewhere, such as a fight in their own game.

    `choices` are the ways that it can end, each in words. `values` names, by path, the numbers that it may
    change: `{"bran.hp": "Bran's hit points"}`.
    """

    title: str
    choices: Mapping[str, str]
    values: Mapping[str, str]


class Refereeing(BattleRules[S, C, T]):
    """All of it is optional. A command that needs a missing part is refused, and the rest still work."""

    ground_fields: ClassVar[Sequence[str]] = ()
    """The scenario's fields that may change in a battle, such as clouds. A new `Game` then takes over."""
    reads_conditions: ClassVar[bool] = False
    """Set it once the game's attacks, and its bots, add `State.condition_modifiers`."""

    def after_arrival(self, state: S, piece: Any, play: Play) -> None:
        """A piece has been placed in mid-battle. It is not in the queue, so it acts from the next phase."""

    def queues_arrivals(self, state: S) -> bool:
        """Whether a piece that the scenario brings now acts last in this phase, if no place was given it."""
        return True

    def after_removal(self, state: S, piece: Any, play: Play) -> None:
        """A piece has been taken off the map and the queue: forget whatever else refers to it."""

    def after_overrule(self, state: S, piece: Any, before: Any, play: Play) -> None:
        """The referee has changed a piece from `before`: let it take effect, as by falling or getting up."""

    def after_ground_change(self, state: S, play: Play) -> None:
        """This game has taken over on changed ground: let it take effect, as by showing what a cloud hid."""

    def take_damage(self, state: S, piece: Any, amount: int, cause: str, play: Play, by: Any = None) -> None:
        """Deal damage from an area, a condition or the referee, in this game's own measure. `by` is
        a piece.
        """
        raise Refused("unsupported", _NO_DAMAGE)

    def take_area_damage(self, state: S, piece: Any, amount: int, area: Any, play: Play) -> None:
        """Deal a piece its share of a `Blast`. A game with two measures of damage converts it here."""
        self.take_damage(state, piece, amount, area.label, play, state.pieces.get(area.by or ""))

    def area_damage_rate(self, state: S, piece: Any, area: Any) -> float:
        """Say what a point of an area's damage comes to in a piece's own measure."""
        return 1

    def take_healing(self, state: S, piece: Any, amount: int, play: Play) -> None:
        """Mend that much damage, and bring back a piece that damage put out of the fight."""
        raise Refused("unsupported", "This game does not say what healing does: change a value instead.")

    def own_save(self, state: S, piece: Any) -> Ruling[Any]:
        """Give the game's own check against an area, whose outcome is `saved` or `success` if it holds."""
        raise Refused("unsupported", "This game has no save of its own: give one such as d20 >= 11.")

    def named_save(self, state: S, piece: Any, save: str) -> Ruling[Any]:
        """Give a piece's check against an area whose save is a name, such as `dex 15`."""
        raise BadInput(NO_QUESTION, "save")

    def open_result(self, state: S) -> OpenResult | None:
        """Say what the referee could now enter the result of, if anything."""
        return None

    def enter_result(self, state: S, choice: str, play: Play) -> None:
        """End the `open_result` in one of its ways. Its values have been changed already."""
        raise NotImplementedError

    def is_within(self, piece: Any, level: int | None, radius: float) -> bool:
        """Say whether an area at some level reaches a piece that it covers when seen from above."""
        return True

    def area_reaches(self, start: tuple[int, int], end: tuple[int, int]) -> bool:
        """Say whether an area that spreads from one place gets to another, with no wall between them."""
        return True

    @final
    def check_takes_damage(self) -> None:
        """Refuse a command before any die is rolled, if this game has no `take_damage`."""
        if type(self).take_damage is Refereeing.take_damage:
            raise Refused("unsupported", _NO_DAMAGE)
