"""The captain: it weighs each attack by its exact odds, takes cover, and minds its side's goals."""

from math import dist, hypot
from typing import Any

from adjudge.kit import Dice, Game, Goal, Order
from adjudge.systems.eclipse.battle import attacks, movement, wounds
from adjudge.systems.eclipse.battle.actions.sneaking import Camouflage
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure, IncomingShot, Skirmish
from adjudge.systems.eclipse.battle.turn import Turn
from adjudge.systems.eclipse.bot import positions
from adjudge.systems.eclipse.bot.attack_odds import harm, shot_harm
from adjudge.systems.eclipse.bot.goals import goals_of
from adjudge.systems.eclipse.numbers import Part

NEAREST = 3  # foes that are weighed, besides the wounded and the quarry
WORTH_A_SHOT = 0.1  # of a figure; below it, getting closer is better
QUARRY = 8  # times the worth of a foe that decides the battle
WORTH_A_HALT = 0.3  # of a figure; below it, running for the goal is better
DASH = 2  # runs from the goal, at which one who is sneaking breaks cover; twice that if the enemy is awake
SWEEP = 3  # rounds that a searcher with no clue gives to each hiding place
HUNT = 6  # rounds; a hidden archer who lies low for longer is found anyway
LONG_LOAD = 3  # actions; a shorter one is not worth the walk to shelter and back
SPARE_ROUNDS = 2  # that one who puts off the run for the goal allows for mishaps


def _answer(board: Board, state: Skirmish, target: Figure, shot: IncomingShot) -> Order:
    shooter = attacks.shooter_of(state, target)
    if shooter is None:
        return ("stand",)
    _, dodges = shot_harm(board, state, shooter, target, shot.part, shot.modifiers)
    return ("dodge",) if dodges else ("stand",)


def _shot_at(foe: Figure, part: Part | None) -> Order:
    return ("snipe", foe.id, part) if part else ("shoot", foe.id)


class Captain:
    """One figure's view of its next action. Each method gives an order, or None to pass."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.board, self.state, self.figure = turn, turn.board, turn.state, turn.piece
        self.goals = goals = goals_of(turn.board, turn.piece.side)
        self.holding, self.quarry = goals.holding, goals.quarry
        self.goal: Goal | None = None
        for goal in goals.places:
            if goal.piece in (None, turn.piece.id):
                self.goal = goal
                break
        self.foes = foes = turn.nearest_first()
        if len(foes) > NEAREST:
            notable = [foe for foe in foes[NEAREST:] if foe.wounds or foe.id in goals.quarry]
            self.foes = foes[:NEAREST] + notable

    @classmethod
    def choose(cls, game: Game[Skirmish, Any, Any], state: Skirmish, dice: Dice) -> list[Order]:
        turn: Turn = game.turn(state)
        if shot := turn.piece.reaction:
            return [_answer(turn.board, state, turn.piece, shot)]
        return cls(turn).plan(dice)

    def plan(self, dice: Dice) -> list[Order]:
        """The next order, and those after it that need no fresh look at the battle."""
        figure, order = self.figure, self.act(dice)
        if order == ("nock",):
            return [order] * min(figure.to_load, figure.actions)
        if order[0] == "move" and figure.hidden_from and self.turn.whole:
            return [order, *self._sneaks_on(order[1:])]
        return [order]

    def _sneaks_on(self, start: Spot) -> list[Order]:
        """The second walk of one who has begun the turn with a walk toward the goal, far from any foe."""
        board, figure, place = self.board, self.figure, self.goal and self.goal.reach
        if not place or figure.actions < 2 or start != board.advance(figure.at, place, figure.walk):
            return []
        if self.foes and dist(figure.at, self.foes[0].at) <= 2 * figure.walk + board.numbers.fighting.reach:
            return []
        end = board.advance(start, place, figure.walk)
        return [("move", *end)] if end != start else []

    def act(self, dice: Dice) -> Order:
        return self.errand() or (self.fight() if self.foes else self.seek(dice)) or self.idle()

    def late(self) -> bool:
        """Whether it is time to run for the goal, if it is to be reached at all."""
        figure = self.figure
        if not (self.goal and self.goal.reach):
            return False
        runs = self.board.effort(figure.at, self.goal.reach) / max(figure.run, figure.walk, 1)
        return self.state.round + runs + SPARE_ROUNDS > self.goals.last_round

    def stand_ground(self) -> Order:
        return self._strike() or self._best_shot()[1] or self.idle()

    def errand(self) -> Order | None:
        """Make for the side's goal: when it is this figure's task, one move away, or can be done unseen."""
        figure, goal = self.figure, self.goal
        if goal is None or goal.reach is None:
            return None
        end = self.board.round_to(figure.at, goal.reach, self.turn.feet)
        if goal.piece or dist(end, goal.reach) <= goal.within:
            return self._move(end)
        if not figure.hidden_from:
            return None
        runs = DASH * 2 if self.foes and self.foes[0].alert else DASH
        if self.turn.whole and dist(figure.at, goal.reach) < runs * figure.run:
            return self._move(end)
        return self._strike() or self._advance(goal.reach, figure.walk)

    def fight(self) -> Order | None:
        figure, place = self.figure, self.goal and self.goal.reach
        if self.turn.near:
            return (place and self._run_at(place)) or self._strike()
        if self.holding and figure.hidden_from and self._lies_low():
            return ("wait",)
        if not self.foes[0].alert and not place and (order := self._lie_in_wait()):
            return order
        worth, shot = self._best_shot()
        if place and self.turn.whole and worth < WORTH_A_HALT and (order := self._run_at(place)):
            return order
        if order := self._charge(worth):
            return order
        has_better = figure.weapon and (worth >= WORTH_A_HALT or not self.turn.whole)
        if self.holding and not has_better and (order := self._cut_off()):
            return order
        if order := self._use_walls(worth) if self.board.barriers else None:
            return order
        if figure.weapon:
            if order := (self.holding and self._get_away()) or self._take_cover(worth):
                return order
            if figure.to_load:
                return ("nock",)
        if self.holding or (shot and (worth >= self._worthwhile() or not self.turn.whole)):
            return shot
        return self._advance(self._objective(), self.turn.feet) or shot

    def seek(self, dice: Dice) -> Order | None:
        """With no foe in sight, search where the last clue points, or else each hiding place in turn."""
        board, figure = self.board, self.figure
        clues = [at for side, at in self.state.clues.items() if side != figure.side]
        if self.goal and self.goal.reach:
            return self._advance(self.goal.reach, self.turn.feet)
        if self.holding or not self.turn.whole:
            return None
        if clues:
            lair = next((at for at in board.lairs if board.clue_marks(clues[0], at)), clues[0])
        elif board.lairs:  # their initiatives spread the searchers out
            lair = board.lairs[(self.state.round // SWEEP + figure.initiative) % len(board.lairs)]
        else:
            width, depth = board.scenario.size
            return self._advance((dice.die(width) - 1, dice.die(depth) - 1), figure.walk)
        far = dist(figure.at, lair) - board.numbers.noticing.search_radius
        if far <= 0:
            return None
        return self._run_at(lair) if far > figure.walk else self._advance(lair, figure.walk)

    def idle(self) -> Order:
        figure = self.figure
        if figure.weapon and figure.to_load:
            return ("nock",)
        suspicious = not self.foes or any(side != figure.side for side in self.state.clues)
        return ("search",) if suspicious else ("wait",)

    def _weight(self, foe: Figure) -> int:
        return QUARRY if foe.id in self.quarry else 1

    def _worthwhile(self) -> float:
        """The least that a shot must be worth. Cover is a reason to stay for less."""
        return WORTH_A_SHOT / 2 if self.board.covers(self.figure.at) else WORTH_A_SHOT

    def _objective(self) -> Spot:
        """The side's goal; or else the nearest foe, as closely as the figure's weapon needs."""
        board, figure, foe = self.board, self.figure, self.foes[0]
        if self.goal and self.goal.reach:
            return self.goal.reach
        if board.barrier(figure.at, foe.at):
            return foe.at
        if figure.weapon and board.range(figure, foe) > figure.weapon.increment:
            return board.toward(foe.at, figure.at, int(figure.weapon.increment / 2))
        return figure.at if figure.weapon and foe.perch else movement.beside(board, figure, foe)

    def _strike(self) -> Order | None:
        board, near = self.board, self.turn.near
        if len(near) < 2:
            return ("strike", near[0].id) if near else None

        def worth(foe: Figure) -> float:
            return self._weight(foe) * harm(board, attacks.blow(board, self.state, self.figure, foe), foe)

        return ("strike", max(near, key=worth).id)

    def _charge(self, worth: float) -> Order | None:
        """Close for a blow that beats the best shot. One with a weapon does so only to strike at once."""
        board, figure = self.board, self.figure
        feet = figure.walk * (figure.actions > 1) if figure.weapon else self.turn.feet
        if not feet or dist(figure.at, self.foes[0].at) > feet + board.numbers.fighting.reach:
            return None
        for foe, end in movement.charges(board, figure, self.foes, feet):
            if harm(board, attacks.blow(board, self.state, figure, foe), foe) > worth:
                return self._move(end)
        return None

    def _cut_off(self) -> Order | None:
        """Get in the way of the foe that is nearest its goal, since nobody runs with an enemy in reach."""
        board, figure, goals = self.board, self.figure, self.goals.rival_places
        if not goals or figure.perch or figure.hidden_from:
            return None
        friends = [each for each in self.state.standing(figure.side) if each is not figure]
        free = [foe for foe in self.turn.foes if not board.in_reach(foe, friends)]
        post = positions.in_the_way(board, figure, free or self.turn.foes, goals)
        return post and (self._charge(0) or self._run_at(post))

    def _use_walls(self, worth: float) -> Order | None:
        """Shelter behind a wall or wood to reload or to hold out, and step out again to shoot."""
        figure, foes = self.figure, self.foes
        if figure.perch or figure.hidden_from:
            return None
        if figure.weapon and not figure.to_load:
            end = not worth and positions.firing_place(self.board, figure, foes)
            if end and not self.turn.whole:  # with no action left to shoot, it would only be a mark
                return ("wait",)
        elif figure.weapon:
            end = figure.to_load >= LONG_LOAD and positions.shelter(self.board, figure, foes)
        else:
            end = self.holding and not self.goals.rival_places and positions.shelter(self.board, figure, foes)
        return self._move(end) if end else None

    def _best_shot(self) -> tuple[float, Order | None]:
        """Its worth, against whichever answer suits the target."""
        board, state, figure = self.board, self.state, self.figure
        best, order = 0.0, None
        if not figure.weapon or figure.to_load or self.turn.near:
            return best, order
        for foe in self.foes:
            weight = self._weight(foe)
            if weight <= best:
                continue
            for part in self._parts(foe) if foe.armor else (None,):
                worth = weight * shot_harm(board, state, figure, foe, part, (), best / weight)[0]
                if worth > best:
                    best, order = worth, _shot_at(foe, part)
        return best, order

    def _parts(self, foe: Figure) -> list[Part | None]:
        """Naming no part is worth weighing only if no weak one can kill."""
        weak = attacks.weak_parts(self.board, self.state, foe) if foe.armor else []
        worst = self.board.numbers.worst_wounds
        return [*weak] if weak and any(worst[part] == "fatal" for part in weak) else [None, *weak]

    def _lies_low(self) -> bool:
        """With the quarry down and the end near, a shot would only help the search."""
        if self.goals.last_round - self.state.round > HUNT:
            return False
        if not self.quarry or any(not goal.piece for goal in self.goals.rival_places):
            return False
        return not any(foe.id in self.quarry for foe in self.foes)

    def _lie_in_wait(self) -> Order | None:
        """While the enemy walks on unaware, hold the shot until the chief target is close or going by."""
        board, figure = self.board, self.figure
        if self.foes[0].alert or figure.to_load or not figure.weapon or self.turn.near:
            return None
        foe = max(self.foes, key=self._weight)
        if foe.alert or board.barrier(figure.at, foe.at):
            return None
        close = board.range(figure, foe) <= figure.weapon.increment
        due = close or not movement.seen_from(board, figure, foe).endswith("toward")
        if due and not (close and self._can_wait_for(foe, figure.weapon.increment)):
            worths = {part: shot_harm(board, self.state, figure, foe, part)[0] for part in self._parts(foe)}
            part = max(worths, key=worths.__getitem__)
            return _shot_at(foe, part) if worths[part] else None
        return ("aim", foe.id) if "patient-sniper" in figure.abilities and self.turn.whole else ("wait",)

    def _can_wait_for(self, foe: Figure, increment: float) -> bool:
        """With the end near, a later shot leaves less time for the hunt, if it will be as close a one."""
        board, figure = self.board, self.figure
        ending = 1 < self.goals.last_round - self.state.round <= HUNT
        if not (ending and self.holding and figure.hidden_from and foe.heading):
            return False
        then = board.round_to(foe.at, foe.heading, foe.walk * board.numbers.turns.actions)
        if any(goal.reach and dist(then, goal.reach) <= goal.within for goal in self.goals.rival_places):
            return False
        rise = board.height(figure) - board.elevation(then)
        return hypot(dist(figure.at, then), rise) <= increment and not board.barrier(figure.at, then)

    def _get_away(self) -> Order | None:
        """An elyrial who is seen takes on the colors of the place. Any archer gets above swords."""
        board, figure, reach = self.board, self.figure, self.board.numbers.fighting.reach
        if figure.elyrial and not figure.hidden_from and Camouflage().orders(self.turn):
            return ("camouflage",)
        perch = board.way_up(figure) if board.scenario.perches and figure.perch <= reach else None
        if perch and perch.height > reach and any(not foe.weapon for foe in self.foes):
            return ("jump",) if figure.elyrial else ("climb",)
        return None

    def _take_cover(self, worth: float) -> Order | None:
        """Cover costs the shooter 1d6 and its enemies 2d6: take it when it is a walk away."""
        board, figure = self.board, self.figure
        staying = self.holding or worth >= WORTH_A_SHOT
        if not staying or figure.perch or board.covers(figure.at):
            return None
        end = board.cover_within(figure.at, figure.walk)
        return self._move(end) if end != figure.at and any(foe.weapon for foe in self.foes) else None

    def _advance(self, goal: Spot, feet: int) -> Order | None:
        return self._move(self.board.advance(self.figure.at, goal, feet))

    def _run_at(self, goal: Spot) -> Order | None:
        return self._move(self.board.round_to(self.figure.at, goal, self.turn.feet))

    def _move(self, end: Spot) -> Order | None:
        if self.figure.perch:
            return ("descend",) if wounds.of_fall(self.board, self.figure) else ("fall",)
        return None if end == self.figure.at else ("move", *end)
