"""The habits that players try. Each keeps to one idea, and leaves the rest to the captain."""

from math import dist

from adjudge.kit import Dice, Order, Style
from adjudge.systems.eclipse.battle import movement
from adjudge.systems.eclipse.battle.actions.sneaking import Camouflage, Hide
from adjudge.systems.eclipse.battle.state import Figure
from adjudge.systems.eclipse.bot.captain import Captain


class Rusher(Captain):
    def act(self, dice: Dice) -> Order:
        figure, goal = self.figure, self.goal
        if goal and goal.reach:
            return self._run_at(goal.reach) or super().act(dice)
        if not self.foes:
            return super().act(dice)
        foe = max(self.foes, key=self._weight)
        if self.board.barrier(figure.at, foe.at):
            return self._strike() or self._run_at(foe.at) or super().act(dice)
        close = figure.weapon and self.board.range(figure, foe) <= figure.weapon.increment
        if close and (shot := self._best_shot()[1]):
            return shot
        if self.turn.near or (close and foe.perch):
            return super().act(dice)
        return self._run_at(movement.beside(self.board, figure, foe)) or super().act(dice)


class Lurker(Captain):
    def act(self, dice: Dice) -> Order:
        figure, goal = self.figure, self.goal
        if goal and goal.reach and self.late():
            return self._run_at(goal.reach) or super().act(dice)
        if any(foe.id in self.quarry for foe in self.foes) or (goal and goal.piece):
            return super().act(dice)
        if figure.hidden_from:
            return (goal and goal.reach and self._advance(goal.reach, figure.walk)) or ("wait",)
        if self.turn.near:
            return super().act(dice)
        for verb in (Camouflage(), Hide()):
            if orders := verb.orders(self.turn):
                return orders[0]
        if self.board.covers(figure.at) or figure.perch or not self.board.scenario.cover:
            return self.stand_ground()
        nearest = min(self.board.scenario.cover, key=lambda patch: dist(figure.at, patch.at) - patch.radius)
        return self._run_at(nearest.at) or self.stand_ground()


class Skirmisher(Captain):
    def act(self, dice: Dice) -> Order:
        figure, goal = self.figure, self.goal
        if goal and goal.reach and self.late():
            return self._run_at(goal.reach) or super().act(dice)
        if not self.foes or (goal and goal.piece):
            return super().act(dice)
        if not figure.weapon:
            covered = any(friend.weapon for friend in self.state.standing(figure.side))
            return self.stand_ground() if covered else super().act(dice)
        if order := self._lie_in_wait() or self._back_away() or self._take_cover(1):
            return order
        if figure.to_load or self.turn.near or self.holding:
            return self.stand_ground()
        return self._best_shot()[1] or super().act(dice)

    def _back_away(self) -> Order | None:
        """A walk away from a foe that could otherwise walk up and strike."""
        board, figure, foe = self.board, self.figure, self.foes[0]
        if figure.perch or dist(figure.at, foe.at) > foe.walk + board.numbers.fighting.reach:
            return None
        if not figure.to_load and not self.turn.near:
            return None
        ends = movement.samples(board, figure, figure.walk)
        return self._move(max(ends, key=lambda end: dist(end, foe.at), default=figure.at))


class Pack(Captain):
    def act(self, dice: Dice) -> Order:
        if self.foes and not self.turn.near:
            friends = self.state.standing(self.figure.side)
            middle = [sum(friend.at[axis] for friend in friends) / len(friends) for axis in (0, 1)]

            def rank(foe: Figure) -> tuple[int, int, float]:
                return self._weight(foe), foe.wounds, -dist(middle, foe.at)

            self.foes = [max(self.turn.foes, key=rank)]
        return super().act(dice)


STYLES = {
    "rush": Style("Runs straight at the goal or, with none, at the enemy.", Rusher.choose),
    "lie-low": Style("Fells the target, if there is one, and then hides and waits.", Lurker.choose),
    "stand-off": Style("Shoots from afar, backs away, and leaves the goal until late.", Skirmisher.choose),
    "focus": Style("Sends everybody after one foe: the target, or else the most hurt.", Pack.choose),
}
