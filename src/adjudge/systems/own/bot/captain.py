"""The captain, who takes the best action in hand unless a move promises more; and its styles."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from adjudge.kit import Dice, Order, Style
from adjudge.systems.own.battle.actions import Aimed, Move, OwnAction, Turn
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter, Spot
from adjudge.systems.own.bot.appraisal import Appraiser, Glance, Prospects
from adjudge.systems.own.rules.rulebook import END

NEXT_TURN = 0.7  # the worth of an action that a place offers for later
PULL = 0.25  # the part of a prize that one move toward it is worth
QUARRY = 3  # the weight of a piece on which a goal hangs
SLIGHT = 1e-4  # anything less is not worth an action
_WATCHED = 6  # the nearest enemies and friends, which are all that it weighs


class Habits(NamedTuple):
    """How much it minds danger, and is drawn to the enemy and to goals. `focus` picks on the weak."""

    caution: float = 0.3
    eagerness: float = 1
    duty: float = 1
    focus: bool = False


class Watched(NamedTuple):
    piece: Fighter
    prospects: Prospects
    weight: float
    glance: Callable[[Spot], Glance]


class Aim(NamedTuple):
    """Somewhere to make for, and how near is near enough."""

    prize: float
    at: Spot
    within: float


class Captain:
    """It keeps only what it has worked out about the scenario, so one serves every battle."""

    def __init__(self, field: Field, cast: Sequence[Fighter], verbs: Sequence[OwnAction]) -> None:
        self.field, self.appraiser = field, Appraiser(field, cast)
        self.moves = [each for each in verbs if isinstance(each, Move)]
        self.deeds = [each for each in verbs if each.rule.effects and not isinstance(each, Move)]
        self.goals = {side.name: side.wins for side in field.scenario.sides}
        goals = [goal for side in field.scenario.sides for goal in side.wins]
        self.vital = {goal.piece for goal in goals} | {
            key for goal in goals if type(goal.defeat) is tuple for key in goal.defeat
        }
        self.glances_at = lru_cache(1024)(self._glances_at)

    def choose(self, turn: Turn, habits: Habits) -> Sequence[Order]:
        return (_Choice(self, turn, habits).best(),)

    def _glances_at(self, target: Spot) -> Callable[[Spot], Glance]:
        board = self.field.board
        return lru_cache(512)(
            lambda at: (board.distance(at, target), board.sees(at, target), board.terrain_at(at))
        )


class _Choice:
    """One decision."""

    def __init__(self, captain: Captain, turn: Turn, habits: Habits) -> None:
        self._captain, self._turn, self._habits = captain, turn, habits
        self._field, self._appraiser, self._me = turn.field, captain.appraiser, turn.piece
        self._enemies, self._friends = self._nearest(turn.enemies), self._nearest(turn.friends)
        self._favoured = set(captain.vital)
        if habits.focus and self._enemies:
            gauge = self._field.rules.gauge.field
            self._favoured.add(min(self._enemies, key=lambda each: getattr(each, gauge)).id)

    def best(self) -> Order:
        left = self._me.actions_left
        worth, order = max(self._deeds(left), default=(0, (END,)), key=lambda each: each[0])
        if worth < SLIGHT:
            worth, order = 0, (END,)
        moves = [each for each in self._captain.moves if self._turn.affords(each.rule)]
        if not moves:
            return order
        watched = self._watched()
        aim = self._aim(watched)
        aims = [*[aim.at] * bool(aim), *[each.piece.at for each in watched[:2]]] if aim else []
        for move in moves:
            if ends := move.ends(self._turn, aims):
                here, *there = self._worths(
                    [self._me.at, *ends], watched, aim, self._strikes(left - move.rule.form.cost)
                )
                gain = max(there) - here + self._side_effects(move)
                if gain > worth + SLIGHT:
                    worth, order = gain, (move.name, *ends[there.index(max(there))])
        return order

    def _nearest(self, pieces: list[Fighter]) -> list[Fighter]:
        if len(pieces) <= _WATCHED:
            return pieces
        distance, at = self._field.board.distance, self._me.at
        return sorted(pieces, key=lambda each: distance(at, each.at))[:_WATCHED]

    def _weight(self, piece: Fighter) -> float:
        return QUARRY if piece.id in self._favoured else 1

    def _deeds(self, left: int) -> Iterator[tuple[float, Order]]:
        """Each legal action but a move, with its worth if the rest of the turn went to it."""
        turn, appraiser = self._turn, self._appraiser
        for action in self._captain.deeds:
            rule = action.rule
            if not turn.affords(rule):
                continue
            again = 0.9 if rule.can_repeat else 0.4 if rule.form.target else 0
            times = 1 + again * (self._uses(action, left) - 1) if rule.form.cost else left + 1
            is_enemy = rule.form.target == "enemy"
            for target in (
                (self._enemies if is_enemy else self._friends) if isinstance(action, Aimed) else [None]
            ):
                if not action.is_allowed(turn, target):
                    continue
                if rule.burst:
                    worth = self._burst(action, target)
                else:
                    worth = appraiser.worth(rule, turn.row(target), is_enemy)
                    worth *= self._weight(target) if target else 1
                yield worth * times, (action.name, target.id) if target else (action.name,)

    def _burst(self, action: OwnAction, target: Fighter | None) -> float:
        turn, appraiser, total = self._turn, self._appraiser, 0.0
        for at, each in enumerate(self._field.caught(turn.state, action.rule, self._me, target)):
            row = turn.row(each)
            total += appraiser.worth(action.rule, row, each.side != self._me.side) * self._weight(each)
            total -= appraiser.gains(action.rule, row, True).own * self._weight(each) if at else 0
        return total

    def _uses(self, action: OwnAction, left: int) -> int:
        form = action.rule.form
        most = form.per_turn - self._me.used.count(action.name) if form.per_turn else left
        return min(most, left // form.cost) if form.cost else min(most, left)

    def _strikes(self, left: int) -> float:
        """How often it could still act on another piece in this turn."""
        unit, deeds = self._me.unit, self._captain.deeds
        aimed = [
            each for each in deeds if (each.rule.form.target or each.rule.burst) and each.rule.is_for(unit)
        ]
        most = max([self._uses(each, left) for each in aimed], default=0) if left else 0
        return 1 + 0.9 * (most - 1) if most > 0 else 0

    def _side_effects(self, move: Move) -> float:
        return self._appraiser.gains(move.rule, self._turn.row(), True).own if move.rule.effects else 0

    def _watched(self) -> list[Watched]:
        field, me, found = self._field, self._me, []
        mine, helps = (
            field.profile(me),
            any(each.rule.form.target == "friend" for each in self._captain.deeds),
        )
        for piece in self._enemies + self._friends if helps else self._enemies:
            around = field.around(self._turn.state, me, piece, me.at) if field.layout.at_rest else ()
            is_enemy, terrain = piece.side != me.side, field.board.terrain_at(piece.at)
            prospects = self._appraiser.prospects(mine, field.profile(piece), terrain, around, is_enemy)
            if is_enemy or prospects.best > SLIGHT:
                found.append(
                    Watched(piece, prospects, self._weight(piece), self._captain.glances_at(piece.at))
                )
        return found

    def _ground(self) -> dict[str, float]:
        field, me = self._field, self._me
        around = field.around(self._turn.state, me, None, me.at) if field.layout.at_rest else ()
        return self._appraiser.ground_worths(field.profile(me), around)

    def _aim(self, watched: Sequence[Watched]) -> Aim | None:
        """The enemy, friend in need, scoring ground or goal that is worth most for how far it is."""
        me, habits, field = self._me, self._habits, self._field
        aims = [
            Aim(
                max(each.prospects.best, 0.01) * each.weight * habits.eagerness,
                each.piece.at,
                each.prospects.reach,
            )
            for each in watched
        ]
        if ground := self._ground():
            held = {each.at for each in self._turn.friends}
            aims += [
                Aim(ground[patch.type] * habits.duty, patch.at, 0)
                for patch in field.scenario.terrain
                if ground[patch.type] > 0 and (patch.radius or patch.to or patch.at not in held)
            ]
        for goal in self._captain.goals[me.side]:
            if goal.reach is not None and goal.piece in (None, me.id):
                aims.append(Aim((4 if goal.piece else 2) * habits.duty, goal.reach, goal.within))
        speed, distance = max(self._appraiser.speed(field.profile(me)), 1), field.board.distance
        return max(
            (each for each in aims if each.prize > 0),
            key=lambda each: each.prize / (1 + 0.5 * max(distance(me.at, each.at) - each.within, 0) / speed),
            default=None,
        )

    def _worths(
        self, places: list[Spot], watched: Sequence[Watched], aim: Aim | None, strikes: float
    ) -> list[float]:
        """What each place is worth. The first is where it stands, whose actions are weighed apart."""
        gains, dangers = [0.0] * len(places), [0.0] * len(places)
        for piece, (gain, danger, _, _), weight, glance in watched:
            glances = list(map(glance, places))
            own = map(gain, glances) if weight == 1 else [weight * gain(each) for each in glances]
            gains = [old if old > new else new for old, new in zip(gains, own, strict=True)]
            if piece.side != self._me.side:
                dangers = list(map(float.__add__, dangers, map(danger, glances)))
        caution = self._habits.caution * self._weight(self._me) / max(len(self._enemies), 1) ** 0.5
        # With nothing to strike at, it grows bolder by the round, or two careful sides would never meet.
        boldness = 1 if gains[0] else 2 + self._turn.state.round / 2
        caution /= boldness if self._habits.eagerness else 1
        worths = [
            (strikes + NEXT_TURN) * gain - caution * danger
            for gain, danger in zip(gains, dangers, strict=True)
        ]
        worths[0] -= strikes * gains[0]
        board = self._field.board
        if ground := self._ground():
            worths = [
                worth + self._habits.duty * ground[board.terrain_at(at)]
                for worth, at in zip(worths, places, strict=True)
            ]
        if aim:
            way, speed = (
                board.way_to(aim.at, self._me.at),
                max(self._appraiser.speed(self._field.profile(self._me)), 1),
            )
            # One that is near enough and still has nothing to do must go nearer, as round a wall.
            within = aim.within if gains[0] or aim.within < 2 else min(aim.within, way(places[0]) - speed)
            pull = PULL * max(aim.prize - gains[0], 0) / speed
            worths = [
                worth - pull * (far if far > within else within)
                for worth, far in zip(worths, map(way, places), strict=True)
            ]
        return worths


def _style(about: str, habits: Habits) -> Style:
    def choose(game: Any, state: Fight, dice: Dice) -> Sequence[Order]:
        return game.bot.choose(game.turn(state), habits)  # type: ignore[no-any-return]

    return Style(about, choose)


STYLES = {
    "rush": _style("Makes for the goal or the enemy, whatever the danger.", Habits(0, 3, 4)),
    "hold": _style("Lets the enemy come to it, and moves only for a better place.", Habits(0.3, 0, 0.5)),
    "stand-off": _style("Strikes from where it is safest, and gives ground to stay so.", Habits(1.5)),
    "focus": _style("Sends everybody after the weakest enemy in sight.", Habits(focus=True)),
}
