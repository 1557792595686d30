"""A scenario with its rules and its ground, and the facts of two pieces on it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from adjudge.kit import BadInput, limits
from adjudge.systems.own.battle.board import Board, board_of
from adjudge.systems.own.battle.state import Battlefield, Fight, Fighter, Spot
from adjudge.systems.own.rules.facts import Row
from adjudge.systems.own.rules.rulebook import ActionRule, Rulebook


class Field:
    """All of a battle that only the referee can change."""

    def __init__(self, scenario: Battlefield, rules: Rulebook) -> None:
        self.scenario, self.rules, self.layout = scenario, rules, rules.layout
        self.profile: Callable[[Any], Row] = rules.layout.profile
        self._farthest = limits.MAP if rules.form.grid == "none" else limits.GRID_MOVE

    @cached_property
    def board(self) -> Board:
        return board_of(self.scenario, self.rules)

    @cached_property
    def vital(self) -> frozenset[str]:
        """The pieces that a goal names, which `defeat: all` does not."""
        goals = [goal for side in self.scenario.sides for goal in side.wins]
        named = [(goal.piece,) if goal.piece else goal.defeat for goal in goals]
        return frozenset(key for keys in named if type(keys) is tuple for key in keys)

    def row(self, state: Fight, me: Fighter, target: Fighter | None = None, at: Spot | None = None) -> Row:
        """The facts, with me at some other place if one is given. With no target, I stand in for one."""
        board, grounds, at = self.board, self.layout.grounds, at or me.at
        mine, ground = self.profile(me), grounds[board.terrain_at(at)]
        around = self.around(state, me, target, at) if self.layout.at_rest else ()
        if target is None:
            return self.layout.row(mine, mine, 0, (ground, ground), around)
        theirs, apart = grounds[board.terrain_at(target.at)], board.distance(at, target.at)
        return self.layout.row(mine, self.profile(target), apart, (ground, theirs), around)

    def around(self, state: Fight, me: Fighter, target: Fighter | None, at: Spot) -> Row:
        """The round, the points and the counts of pieces. No count tells of a piece that is hidden."""
        layout, distance, found = self.layout, self.board.distance, []
        if layout.reads_round:
            found.append(max(state.round, 1))
        if layout.reads_points:
            found.append(state.points.get(me.side, 0))
        for of_target, friends, within in layout.headcounts:
            piece, middle = (target, target.at) if of_target and target else (me, at)
            count, side = 0, piece.side
            for other in state.pieces.values():
                if (other.side == side) == friends and not (other.out or other.hidden_from or other is piece):
                    count += distance(middle, at if other is me else other.at) <= within
            found.append(count)
        return tuple(found)

    def movement(self, action: ActionRule, row: Row) -> int:
        assert action.move
        if (points := action.move(row)) > self._farthest:
            cause = f"comes to {points:,}, which is past the limit of {self._farthest:,} for one move"
            raise BadInput(cause, *action.move.field)
        return points

    def caught(self, state: Fight, action: ActionRule, me: Fighter, target: Fighter | None) -> list[Fighter]:
        """Those in a burst, the target first. It spreads from the target or else from me, as far as sight."""
        assert action.burst
        middle, radius, board = (target or me).at, action.burst(self.row(state, me, target)), self.board
        catches = action.form.caught
        others = [
            each
            for each in state.pieces.values()
            if not (each.out or each is (target or me))
            and (catches == "all" or (each.side == me.side) == (catches == "friends"))
            and board.distance(middle, each.at) <= radius
            and board.sees(middle, each.at)
        ]
        # The first is told of in other words, and decides the piece's own effects, so it is one in sight.
        others.sort(key=lambda each: bool(each.hidden_from))
        return [target, *others] if target else others
