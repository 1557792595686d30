"""The captain, who takes the best action in hand unless a move promises more; and its styles."""

from collections.abc import Callable, Collection, Hashable, Sequence
from operator import attrgetter
from typing import Any

from adjudge.kit import Dice, Order, Style
from adjudge.systems.own.battle.actions import Move, OwnAction, Turn
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter
from adjudge.systems.own.bot.appraisal import SLIGHT, Appraiser
from adjudge.systems.own.bot.footing import PATIENCE, QUARRY, Footing, Habits, impatience
from adjudge.systems.own.bot.prospects import Scout
from adjudge.systems.own.bot.readiness import Readiness
from adjudge.systems.own.bot.thrift import GOOD_ENOUGH, Thrift
from adjudge.systems.own.rules.rulebook import END, ActionRule

AGAIN = 0.9  # the worth of taking an action once more in the turn
AGAIN_IF_SPENT = 0.4  # and of one that must first be made ready again, as a musket must
_FEW, _CHOICES = 6, 20_000
_WATCHED = 6  # the nearest enemies and friends, which are all that it weighs


class Captain:
    """It keeps only what it has worked out about the scenario, so one serves every battle."""

    def __init__(
        self, field: Field, cast: Sequence[Fighter], verbs: Sequence[OwnAction], turn: Callable[[Fight], Turn]
    ) -> None:
        self._turn, self._position = turn, attrgetter("id", "side", "at", *field.layout.fields)
        self._chosen: dict[Hashable, Sequence[Order]] = {}
        self._field, self._appraiser = field, Appraiser(field, cast)
        self._scout, self._thrift = Scout(field, self._appraiser), Thrift(field.rules, self._appraiser)
        self._moves = [each for each in verbs if isinstance(each, Move)]
        self._deeds = [each for each in verbs if each.rule.effects and not isinstance(each, Move)]
        self._deeds.sort(key=lambda each: not (each.rule.form.target or each.rule.burst))
        self._strikes = [each.rule for each in self._deeds if each.rule.form.target or each.rule.burst]
        self._helps = any(each.form.aims_at == "friend" for each in self._strikes)
        sides = field.scenario.sides
        self._places = {side.name: [goal for goal in side.wins if goal.reach is not None] for side in sides}
        self._vital = field.vital

    def choose(self, state: Fight, habits: Habits) -> Sequence[Order]:
        """A few pieces soon meet in ways that they have met before, so those choices are kept."""
        is_hidden = self._field.layout.headcounts and any(each.hidden_from for each in state.pieces.values())
        if len(state.pieces) > _FEW or state.piece_conditions or is_hidden:
            return self._choice(self._turn(state), habits)
        me, position = state.acting, self._position
        time = state.round if self._field.layout.reads_round else impatience(state)
        pieces = [position(each) for each in state.pieces.values() if not each.out]
        key = (habits, me.id, me.actions_left, time, *me.used, *state.points.values(), *pieces)
        if (found := self._chosen.get(key)) is None:
            if len(self._chosen) >= _CHOICES:
                self._chosen.clear()
            found = self._chosen[key] = self._choice(self._turn(state), habits)
        return found

    def _choice(self, turn: Turn, habits: Habits) -> Sequence[Order]:
        me, favoured = turn.piece, self._vital
        enemies, friends = (
            self._nearest(me, turn.enemies),
            self._nearest(me, turn.friends) if self._helps else [],
        )
        if habits.focus and enemies:
            favoured = favoured | {
                min(enemies, key=lambda each: getattr(each, self._field.rules.gauge.field)).id
            }
        worth, order = self._best_deed(turn, enemies, friends, favoured)
        footing, goals = None, self._places[me.side]
        for move in self._moves:
            if not turn.affords(rule := move.rule):
                continue
            footing = footing or Footing(turn, self._scout, habits, enemies + friends, favoured)
            strikes = self._strikes_with(me, me.actions_left - rule.form.cost)
            besides = (
                footing.with_effects(self._appraiser.gains(rule, turn.row(), True).own) if rule.effects else 0
            )
            if not footing.may_gain(worth - besides - SLIGHT, strikes, goals):
                continue
            if ends := move.ends(turn, footing.landmarks(aim := footing.aim(goals))):
                ends = footing.shortlist(ends, aim)
                best = max(gains := footing.gains(ends, aim, strikes))
                if best + besides > worth:
                    worth, order = best + besides, (move.name, *ends[gains.index(best)])
        return (order,)

    def _nearest(self, me: Fighter, pieces: list[Fighter]) -> list[Fighter]:
        if len(pieces) <= _WATCHED:
            return pieces
        distance = self._field.board.distance
        nearest = sorted(pieces, key=lambda each: distance(me.at, each.at))
        return nearest[:_WATCHED] + [each for each in nearest[_WATCHED:] if each.id in self._vital][:2]

    def _best_deed(
        self, turn: Turn, enemies: list[Fighter], friends: list[Fighter], favoured: Collection[str]
    ) -> tuple[float, Order]:
        """The best action that is no move, and its worth if the rest of the turn went to it."""
        me, best, order = turn.piece, SLIGHT, tuple[Any, ...]((END,))
        readiness = None
        for action in self._deeds:
            if not turn.affords(rule := action.rule):
                continue
            # Those on other pieces come first, so it knows by now whether it has anything to strike at.
            is_idle = enemies and not (rule.form.target or rule.burst) and (readiness or best == SLIGHT)
            form, left = rule.form, me.actions_left
            again = AGAIN if rule.can_repeat else AGAIN_IF_SPENT if form.target else 0
            times = 1 + again * (_uses(rule, me, left) - 1) if form.cost else left + 1
            for target in enemies if form.target == "enemy" else friends if form.target else [None]:
                if action.meets_conditions(turn, target):
                    worth = self._worth(turn, action, target, favoured)
                    if is_idle:
                        readiness = readiness or Readiness(turn, self._scout, enemies)
                        worth += readiness.correction(rule)
                    if rule.name in self._thrift.spenders and target:
                        worth *= not self._holds_fire(turn, rule, target, enemies)
                    worth *= times
                    if worth > best and action.is_allowed(turn, target):
                        best, order = worth, (action.name, target.id) if target else (action.name,)
        return best, order

    def _holds_fire(self, turn: Turn, rule: ActionRule, target: Fighter, enemies: list[Fighter]) -> bool:
        """Whether to wait for a nearer shot, or for a piece on which a goal hangs. Time wears that down."""
        field, profiles = self._field, self._appraiser.profiles
        me, time = profiles.at_rest(field.profile(turn.piece)), PATIENCE * impatience(turn.state)
        quarry = [each for each in enemies if each.id in self._vital and target.id not in self._vital]
        hope = max(
            self._thrift.best_shot(rule, me, profiles.at_rest(field.profile(each)))
            * (QUARRY if each is not target else 1)
            for each in (target, *quarry)
        )
        harm = -self._appraiser.gains(rule, turn.row(target), False).target
        patience = GOOD_ENOUGH * (1 - (time / field.scenario.rounds) ** 2)
        return bool(profiles.speed(me)) and harm < patience * hope

    def _worth(
        self, turn: Turn, action: OwnAction, target: Fighter | None, favoured: Collection[str]
    ) -> float:
        """What a burst costs the piece is counted once."""
        total, appraiser, side = 0.0, self._appraiser, turn.piece.side
        for at, each in enumerate(action.affected(turn, target)):
            own, other = appraiser.gains(action.rule, turn.row(each), True, action.modifiers(turn, each, ()))
            total += 0 if at else own
            if each and other:
                weight = appraiser.weight(self._field.profile(each)) * (QUARRY if each.id in favoured else 1)
                total += other * weight if each.side == side else -other * weight
        return total

    def _strikes_with(self, me: Fighter, left: int) -> float:
        """How often it could act on another piece, with so many actions left."""
        uses = [_uses(each, me, left) for each in self._strikes if each.is_for(me.unit)] if left else ()
        return 1 + AGAIN * (most - 1) if (most := max(uses, default=0)) > 0 else 0


def _uses(rule: ActionRule, me: Fighter, left: int) -> int:
    most = rule.form.per_turn - me.used.count(rule.name) if rule.form.per_turn else left
    return min(most, left // (rule.form.cost or 1))


def _style(about: str, habits: Habits) -> Style:
    def choose(game: Any, state: Fight, dice: Dice) -> Sequence[Order]:
        return game.bot().choose(state, habits)  # type: ignore[no-any-return]

    return Style(about, choose)


STYLES = {
    "rush": _style("Makes for the goal or the enemy, whatever the danger.", Habits(0, 3, 4)),
    "hold": _style("Lets the enemy come to it, and moves only for a better place.", Habits(0.5, 0, 0.5)),
    "stand-off": _style("Strikes from where it is safest, and gives ground to stay so.", Habits(2.5)),
    "focus": _style("Sends everybody after the weakest enemy near by.", Habits(focus=True)),
}
