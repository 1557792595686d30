"""Where a piece should stand, for what it could strike, what could strike it, and what it is after."""

from collections.abc import Callable, Collection, Sequence
from heapq import nsmallest
from itertools import product
from math import sqrt
from operator import add
from typing import NamedTuple

from adjudge.kit import Goal
from adjudge.systems.own.battle.actions import Turn
from adjudge.systems.own.battle.state import Fight, Fighter, Spot
from adjudge.systems.own.bot.appraisal import SLIGHT
from adjudge.systems.own.bot.prospects import Glance, Prospects, Scout
from adjudge.systems.own.rules.stats import OPEN

NEXT_TURN = 0.7  # the worth of an action that a place offers for later
PULL = 0.25  # the part of a prize that one move toward it is worth
QUARRY = 3  # the weight of a piece on which a goal hangs
OUTGUNNED = 2  # the danger that it comes to accept for its best blow, in such blows
PATIENCE = 4  # the rounds after which it grows a step bolder
_PLACES, _BEST = 120, 12
_CURIOSITY = 0.01  # the prize in an enemy that it can do nothing to yet


class Habits(NamedTuple):
    """How much a bot minds danger, and is drawn to the enemy and to goals. `focus` picks on the weak."""

    caution: float = 0.8
    eagerness: float = 0.7
    duty: float = 1
    focus: bool = False


class Watched(NamedTuple):
    """`on_arrival` are the prospects in the turn of the move, for a game that reads how far a piece went."""

    piece: Fighter
    prospects: Prospects
    on_arrival: Prospects
    weight: float
    glance: Callable[[Spot], Glance]


class Aim(NamedTuple):
    """Somewhere to make for, and how near is near enough."""

    prize: float
    at: Spot
    within: float


def impatience(state: Fight) -> int:
    return state.round // PATIENCE


class Footing:
    """The acting piece's view of the ground, with some `others` in mind. The `favoured` count for more."""

    def __init__(
        self,
        turn: Turn,
        scout: Scout,
        habits: Habits,
        others: Sequence[Fighter],
        favoured: Collection[str],
    ) -> None:
        field, state, me = turn.field, turn.state, turn.piece
        self._turn, self._habits, self._scout, self._board = turn, habits, scout, field.board
        self._profile, counts = scout.profiles.at_rest(field.profile(me)), bool(field.layout.at_rest)
        self._ground = scout.ground_worths(
            self._profile, field.around(state, me, None, me.at) if counts else ()
        )
        self._watched: list[Watched] = []
        self._helpers: list[Aim] = []
        self._gain = self._danger = self._best = 0.0  # the first two are for where it stands
        enemies, striking = 0, scout.as_it_strikes(self._profile)
        arriving = scout.profiles.after_moving(striking)
        self._minds_moving = arriving != striking
        for piece in others:
            around, is_enemy = field.around(state, me, piece, me.at) if counts else (), piece.side != me.side
            terrain = self._board.terrain_at(piece.at)
            theirs = scout.profiles.at_rest(field.profile(piece))
            prospects = scout.prospects(striking, theirs, terrain, around, is_enemy)
            on_arrival = (
                scout.prospects(arriving, theirs, terrain, around, is_enemy)
                if self._minds_moving
                else prospects
            )
            if not (is_enemy or scout.profiles.speed(theirs)):  # it cannot bring its help, so that is fetched
                mine = self._board.terrain_at(me.at)
                help_ = scout.prospects(theirs, self._profile, mine, field.layout.at_rest, False)
                self._helpers.append(Aim(help_.best * habits.duty, piece.at, help_.reach))
            if is_enemy or prospects.best > SLIGHT:
                weight, glance = QUARRY if piece.id in favoured else 1, scout.glances_at(piece.at)
                self._watched.append(Watched(piece, prospects, on_arrival, weight, glance))
                self._gain = max(self._gain, weight * prospects.gain(here := glance(me.at)))
                self._best = max(self._best, weight * prospects.best, weight * on_arrival.best)
                self._danger += prospects.danger(here)
                enemies += is_enemy
        self._caution = habits.caution * (QUARRY if me.id in favoured else 1) / sqrt(enemies or 1)
        if habits.eagerness and not self._gain:
            # With nothing to strike at, it grows ever bolder, or two careful sides would never meet.
            self._caution /= 2 + 2 * impatience(state)
        elif habits.eagerness:
            # Or one that can either step away or shoot would step away until time ran out.
            self._caution /= 1 + impatience(state) // 2
        if habits.eagerness and impatience(state) and self._best > SLIGHT:
            # One that is outgunned must still go in, since hanging back wins nothing.
            price = sum([each.prospects.danger((each.prospects.reach, True, OPEN)) for each in self._watched])
            bearable = OUTGUNNED * habits.caution * self._best / impatience(state)
            if self._caution * price > bearable and me.id not in favoured:
                self._caution = bearable / price

    def with_effects(self, worth: float) -> float:
        """What a move's own effects count for. One with nothing to strike at grows tired of its stance."""
        return worth if worth >= 0 or self._gain else worth / (1 + 2 * impatience(self._turn.state))

    def may_gain(self, worth: float, strikes: float, goals: Sequence[Goal]) -> bool:
        """Whether any move could be worth so much. Most often none could, and no place need be weighed."""
        if self._ground or goals or self._helpers:
            return True
        pull = PULL * max(self._best * self._habits.eagerness - self._gain, 0)
        most = (
            strikes * self._best + NEXT_TURN * (self._best - self._gain) + pull + self._caution * self._danger
        )
        return most >= worth

    def aim(self, goals: Sequence[Goal]) -> Aim | None:
        """The enemy, friend in need, scoring ground or goal that is worth most for how far off it is."""
        me, habits, ground = self._turn.piece, self._habits, self._ground
        curiosity = 0 if max(ground.values(), default=0) > SLIGHT else _CURIOSITY
        aims = self._helpers + [
            Aim(
                max(prospects.best, on_arrival.best, curiosity) * weight * habits.eagerness,
                piece.at,
                prospects.reach,
            )
            for piece, prospects, on_arrival, weight, _ in self._watched
        ]
        if ground:
            held = {each.at for each in self._turn.friends}
            aims += [
                Aim(ground[patch.type] * habits.duty, patch.at, 0)
                for patch in self._turn.field.scenario.terrain
                if patch.radius or patch.to or patch.at not in held
            ]
        for goal in goals:
            if goal.reach is not None and goal.piece in (None, me.id):
                aims.append(Aim((4 if goal.piece else 2) * habits.duty, goal.reach, goal.within))
        speed, distance, best, found = self._speed, self._board.distance, 0.0, None
        for each in aims:
            if (
                worth := each.prize / (1 + max(distance(me.at, each.at) - each.within, 0) / speed / 2)
            ) > best:
                best, found = worth, each
        return found

    def landmarks(self, aim: Aim | None) -> list[Spot]:
        """What a move on open ground might make for."""
        return [aim.at, *[each.piece.at for each in self._watched[:2]]] if aim else []

    def shortlist(self, places: list[Spot], aim: Aim | None) -> list[Spot]:
        """Of very many places: some from all over, those nearest its aim, and those beside the others."""
        if len(places) <= _PLACES:
            return places
        found = places[:: len(places) // _PLACES + 1]
        if aim:
            found += nsmallest(_BEST, places, self._board.way_to(aim.at, self._turn.piece.at))
        beside = {
            (each.piece.at[0] + across, each.piece.at[1] + down)
            for each in self._watched
            for across, down in product((-1, 0, 1), repeat=2)
        }
        return found + [each for each in places if each in beside]

    def gains(self, places: Sequence[Spot], aim: Aim | None, strikes: float) -> list[float]:
        """What it would gain by a move to each place, if it could then strike so many times."""
        at, board = self._turn.piece.at, self._board
        now = later = dangers = [0.0] * len(places)
        for _, prospects, on_arrival, weight, glance in self._watched:
            glances = list(map(glance, places))
            later = _better(later, prospects.gain, glances, weight)
            now = _better(now, on_arrival.gain, glances, weight) if self._minds_moving else later
            dangers = list(map(add, dangers, map(prospects.danger, glances)))
        caution = self._caution
        here = NEXT_TURN * self._gain - caution * self._danger
        found = [
            strikes * first + NEXT_TURN * second - caution * danger - here
            for first, second, danger in zip(now, later, dangers, strict=True)
        ]
        if ground := self._ground:
            here, duty = ground[board.terrain_at(at)], self._habits.duty
            found = list(
                map(add, found, [duty * (ground[each] - here) for each in map(board.terrain_at, places)])
            )
        if aim:
            way = board.way_to(aim.at, at)
            # One that is near enough and still has nothing to do must go nearer, as round a wall.
            near = aim.within if self._gain or aim.within < 2 else min(aim.within, way(at) - self._speed)
            here, pull = max(way(at), near), PULL * max(aim.prize - self._gain, 0) / self._speed
            found = list(
                map(add, found, [pull * (here - (far if far > near else near)) for far in map(way, places)])
            )
        return found

    @property
    def _speed(self) -> int:
        return max(self._scout.profiles.speed(self._profile), 1)


def _better(
    so_far: list[float], gain: Callable[[Glance], float], glances: list[Glance], weight: float
) -> list[float]:
    """For each place, the better of what it has offered so far and what one more piece offers there."""
    own = map(gain, glances) if weight == 1 else [weight * gain(each) for each in glances]
    return [old if old > new else new for old, new in zip(so_far, own, strict=True)]
