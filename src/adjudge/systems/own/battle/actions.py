"""The orders of a game: one for each of its actions, and `end`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, ClassVar

from adjudge import kit
from adjudge.kit import BadInput, Modifier, Order, Play, Refusal, Ruling, Waivable, limits, spoken
from adjudge.systems.own.battle import rounds
from adjudge.systems.own.battle.board import Route
from adjudge.systems.own.battle.effects import Effects, Fault, reveal, ruling_of
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter, Spot
from adjudge.systems.own.rules.facts import Row, replaced
from adjudge.systems.own.rules.rulebook import END, ActionRule, Rulebook

FAULT = "fault"
_AIMS = 3  # the nearest pieces, toward which a move on open ground is offered


class Turn(kit.Turn[Any, Fight, Fighter]):
    def __init__(self, game: Any, state: Fight) -> None:
        self.game, self.state, self.piece = game, state, state.pieces[state.queue[0]]
        self.field: Field = game.field
        self._rows: dict[str | None, Row] = {}
        self.friends: list[Fighter] = []
        self.enemies: list[Fighter] = []
        for each in state.pieces.values():
            if not (each.out or each is self.piece):
                (self.friends if each.side == self.piece.side else self.enemies).append(each)
        self.barred = [each.at for each in self.enemies]

    def row(self, target: Fighter | None = None) -> Row:
        key = target.id if target else None
        if key not in self._rows:
            self._rows[key] = self.field.row(self.state, self.piece, target)
        return self._rows[key]

    def affords(self, rule: ActionRule) -> bool:
        """Whether the piece has the action, and may still take it in this turn."""
        piece, form = self.piece, rule.form
        return (
            form.cost <= piece.actions_left
            and (not rule.units or piece.unit in rule.units)
            and not (form.per_turn and piece.used.count(rule.name) >= form.per_turn)
            and len(piece.used) < limits.TURN_ORDERS
        )

    def note_faults(self, play: Play) -> None:
        """A bot just does something else, so a simulation has to be told what a fault kept from it."""
        for name in sorted(self.field.rules.suspects):
            try:
                self.game.verbs[name].try_now(self)
            except BadInput as error:
                play.deed(self.piece, f"{FAULT} {name} {self.field.rules.fault(error).message}")

    def ends(self, rule: ActionRule, aims: Sequence[Spot] | None = None) -> list[Spot]:
        """The free places that a move can reach, or some of them on open ground."""
        at, board = self.piece.at, self.field.board
        if aims is None:
            aims = sorted(self.barred, key=lambda each: board.distance(at, each))[:_AIMS]
        taken = {*self.barred, *[each.at for each in self.friends]}
        ends = board.ends(at, self.field.movement(rule, self.row()), self.barred, aims)
        return [end for end in ends if end not in taken]


class OwnAction(kit.Action[Turn]):
    """An action with no target."""

    rule: ClassVar[ActionRule]

    def attempts(self, turn: Turn) -> list[Order]:
        return [(self.name,)] if self.rule.is_for(turn.piece.unit) else []

    def orders(self, turn: Turn) -> list[Order]:
        return [(self.name,)] if turn.affords(self.rule) and self.is_allowed(turn, None) else []

    def is_allowed(self, turn: Turn, target: Fighter | None) -> bool:
        """What `refusals` and `ruling` would find, without the words."""
        try:
            return self.meets_conditions(turn, target) and bool(self._rulings(turn, target, ()))
        except BadInput:
            return self._passed_over(turn)

    def meets_conditions(self, turn: Turn, target: Fighter | None) -> bool:
        try:
            return (
                bool(self.rule.when(turn.row(target)))
                and (target is None or self._is_in_sight(turn, target))
                and (self.rule.burst is None or bool(self.affected(turn, target)))
            )
        except BadInput:
            return self._passed_over(turn)

    def _passed_over(self, turn: Turn) -> bool:
        turn.field.rules.suspects.add(self.name)
        return False

    def targets(self, turn: Turn) -> Sequence[Fighter | None]:
        return (None,)

    def try_now(self, turn: Turn) -> None:
        """Raise `BadInput` if only a fault keeps the piece from this action."""
        for target in self.targets(turn) if turn.affords(self.rule) else ():
            if self.rule.when(row := turn.row(target)) and (not target or self._is_in_sight(turn, target)):
                if self.rule.move:
                    turn.field.movement(self.rule, row)
                self._rulings(turn, target, ())

    def affected(self, turn: Turn, target: Fighter | None) -> Sequence[Fighter | None]:
        """Each piece that it is rolled for."""
        return turn.field.caught(turn.state, self.rule, turn.piece, target) if self.rule.burst else (target,)

    def modifiers(
        self, turn: Turn, target: Fighter | None, given: tuple[Modifier, ...]
    ) -> tuple[Modifier, ...]:
        """The referee's own if it has a roll, and the two pieces' conditions if it is an attack."""
        own = given if self.rule.procedure.rolls else ()
        if target and turn.state.piece_conditions and self.rule.form.aims_at == "enemy":
            return own + turn.state.condition_modifiers(turn.piece, target)
        return own

    def _is_in_sight(self, turn: Turn, target: Fighter) -> bool:
        return not self.rule.form.sight or turn.field.board.sees(turn.piece.at, target.at)

    def refusals(self, turn: Turn, *words: Any) -> Iterator[Refusal]:
        try:
            yield from self._refusals(turn, *words)
        except BadInput as error:
            yield turn.field.rules.fault(error)

    def _refusals(self, turn: Turn, target: Any = None) -> Iterator[Refusal]:
        piece, rule, form = turn.piece, self.rule, self.rule.form
        words = rule.heading
        if len(piece.used) >= limits.TURN_ORDERS:
            cause = f"lets a turn go on past the limit of {limits.TURN_ORDERS} actions. Give it `per_turn`"
            raise BadInput(cause, *rule.when.field[:2], "cost")
        if not rule.is_for(piece.unit):
            yield Waivable("unit", f"{words} is only for: {', '.join(sorted(map(spoken, rule.units)))}.")
        if form.cost > piece.actions_left:
            yield Waivable(
                "cost", f"{words} takes {form.cost} actions, and {piece.name} has {piece.actions_left}."
            )
        if form.per_turn and piece.used.count(rule.name) >= form.per_turn:
            times = "once" if form.per_turn == 1 else f"{form.per_turn} times"
            yield Waivable("used", f"{words} may be taken only {times} in a turn.")
        if not rule.when(row := turn.row(target)):
            condition, facts = rule.when.unmet(row)
            # The target's figures may be concealed.
            own = [
                f"{name} is {value}"
                for name, value in facts.items()
                if not (name.startswith("target.") or isinstance(value, bool))
            ]
            here = f": {', '.join(own)}" * bool(own)
            yield Waivable("range" if "distance" in facts else "when", f"{words} needs {condition}{here}.")
        if rule.burst and not target and not self.affected(turn, None):
            yield Refusal("burst", f"Nobody is near enough for {rule.words}.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], target: Any = None) -> Ruling[Any] | None:
        try:
            other, _, ruling = self._rulings(turn, target, modifiers)[0]
        except BadInput as error:
            if not self.rule.when(turn.row(target)):  # its `when` guards against just this
                raise kit.Refused(*next(self._refusals(turn, target))) from None
            raise Fault(error, turn.field) from None
        if not (target or self.rule.is_in_doubt):
            return None
        return ruling.citing({"me": turn.piece, "other": other or turn.piece})

    def _rulings(
        self, turn: Turn, target: Fighter | None, modifiers: tuple[Modifier, ...]
    ) -> list[tuple[Fighter | None, Row, Ruling[Any]]]:
        found = []
        for each in self.affected(turn, target):
            row = turn.row(each)
            found.append((each, row, ruling_of(self.rule, row, self.modifiers(turn, each, modifiers))))
        return found

    def apply(self, turn: Turn, play: Play, target: Any = None) -> None:
        turn.note_faults(play)
        me, rule, effects = turn.piece, self.rule, Effects(turn.field, turn.state, play)
        try:
            rulings = self._rulings(turn, target, play.modifiers)
        except BadInput as error:
            raise Fault(error, turn.field) from None
        for at, (other, row, ruling) in enumerate(rulings):
            if other and other.side != me.side:
                reveal(me, play)
            if other and (other.hidden_from or me.hidden_from):
                play.clue()
            if other:
                text = "{0}'s {2} also catches {1}" if at else "{0} uses {2} on {1}"
                result = effects.roll(rule, ruling, text, me, other, rule.words)
            else:
                result = effects.roll(rule, ruling, "{} uses {}", me, rule.words)
            # What a burst costs the piece is paid once.
            changes = [each for each in rule.effects if each.who != "me"] if at else rule.effects
            effects.change(rule, row, result, me, other, changes)
        self._finish(turn, play, effects)

    def _finish(self, turn: Turn, play: Play, effects: Effects) -> None:
        piece, rule = turn.piece, self.rule
        if turn.state.vanished and (rule.move or rule.burst) and turn.state.has_lost_track(piece.side):
            play.could_find()
        play.deed(piece, f"action {self.name}")
        piece.used.append(self.name)
        piece.actions_left = max(piece.actions_left - rule.form.cost, 0)
        effects.settle()
        if not piece.actions_left:
            rounds.end_turn(turn.field, turn.state, play)


class Aimed(OwnAction):
    """An action at an enemy or a friend."""

    parameters: ClassVar = {"target": kit.Piece}

    def targets(self, turn: Turn) -> list[Fighter]:
        return turn.enemies if self.rule.form.target == "enemy" else turn.friends

    def attempts(self, turn: Turn) -> list[Order]:
        return (
            [(self.name, each.id) for each in self.targets(turn)] if self.rule.is_for(turn.piece.unit) else []
        )

    def orders(self, turn: Turn) -> list[Order]:
        if not turn.affords(self.rule):
            return []
        return [(self.name, each.id) for each in self.targets(turn) if self.is_allowed(turn, each)]

    def _refusals(self, turn: Turn, target: Any = None) -> Iterator[Refusal]:
        is_enemy = target.side != turn.piece.side
        if target.out or target is turn.piece or is_enemy != (self.rule.form.target == "enemy"):
            whom = "an enemy" if self.rule.form.target == "enemy" else "another piece of this side"
            yield Refusal("target", f"The target of {self.rule.words} is {whom} that is still in the fight.")
        yield from super()._refusals(turn, target)
        if not self._is_in_sight(turn, target):
            yield Waivable("sight", f"{turn.piece.name} cannot see {target.name}.")


class Move(OwnAction):
    """An action that takes the piece to a place. Any steps and effects follow when it gets there."""

    parameters: ClassVar = {"x": int, "y": int}

    def attempts(self, turn: Turn) -> list[Order]:
        return []

    def orders(self, turn: Turn) -> list[Order]:
        return [(self.name, x, y) for x, y in self.ends(turn)]

    def ends(self, turn: Turn, aims: Sequence[Spot] | None = None) -> list[Spot]:
        try:
            if turn.affords(self.rule) and self.rule.when(turn.row()):
                ends = turn.ends(self.rule, aims)
                if self._depends_on_place:
                    return [end for end in ends if self._is_sound(turn, end)]
                return ends if not self._has_more or self._is_sound(turn, turn.piece.at) else []
        except BadInput:
            self._passed_over(turn)
        return []

    def route(self, turn: Turn, end: Spot) -> Route | None:
        """The way there, even if it is too long."""
        board, start = turn.field.board, turn.piece.at
        points = turn.field.movement(self.rule, turn.row())
        return board.route(start, end, points, turn.barred) or board.route(start, end, inf, turn.barred)

    @cached_property
    def _has_more(self) -> bool:
        return bool(self.rule.effects or self.rule.form.steps or self.rule.form.outcomes)

    @cached_property
    def _depends_on_place(self) -> bool:
        reads = self.rule.procedure.reads
        return "me.moved" in reads or any(".terrain" in name or "within" in name.lower() for name in reads)

    def _is_sound(self, turn: Turn, end: Spot) -> bool:
        try:
            return bool(ruling_of(self.rule, _row_on_arrival(turn, end)))
        except BadInput:
            return self._passed_over(turn)

    def _refusals(self, turn: Turn, x: Any = 0, y: int = 0) -> Iterator[Refusal]:
        piece, field, end = turn.piece, turn.field, (x, y)
        if not field.scenario.holds(end):
            yield Refusal("move", f"{list(end)} is off the map.")
        for there in (piece, *turn.friends, *turn.enemies):
            if there.at == end:
                yield Refusal("move", f"{there.name} is there already.")
        if not field.board.can_stand(end):
            yield Refusal("move", f"Nobody can stand in the {spoken(field.board.terrain_at(end))} there.")
        yield from super()._refusals(turn)
        if (route := self.route(turn, end)) is None:
            yield Refusal("move", f"The way to {list(end)} is blocked.")
        elif route.cost > (points := field.movement(self.rule, turn.row())):
            yield Waivable(
                "move", f"That takes {route.cost} movement, and {piece.name} has {max(points, 0)}."
            )

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], *end: Any) -> Ruling[Any] | None:
        if not self._has_more:
            return None
        ruling = self._on_arrival(turn, (end[0], end[1]), modifiers)[1]
        return ruling.citing({"me": turn.piece}) if self.rule.procedure.rolls else None

    def _on_arrival(self, turn: Turn, end: Spot, modifiers: tuple[Modifier, ...]) -> tuple[Row, Ruling[Any]]:
        row = _row_on_arrival(turn, end)
        try:
            return row, ruling_of(self.rule, row, modifiers)
        except BadInput as error:
            raise Fault(error, turn.field) from None

    def apply(self, turn: Turn, play: Play, x: Any = 0, y: int = 0) -> None:
        turn.note_faults(play)
        piece, field, rule = turn.piece, turn.field, self.rule
        effects, end = Effects(field, turn.state, play), self._as_far_as_it_gets(turn, play, (x, y))
        row, ruling = self._on_arrival(turn, end, play.modifiers) if self._has_more else ((), None)
        piece.moved = _moved_to(turn, end)
        play.tell("{} is stopped at {}." if end == piece.at else "{} moves to {}.", piece, list(end))
        piece.at = end
        if ruling:
            result = effects.roll(rule, ruling, "{} uses {}" * rule.is_in_doubt, piece, rule.words)
            effects.change(rule, row, result, piece, None)
        if field.rules.after["enemy-moved"] and not piece.hidden_from:
            watching = [each for each in turn.enemies if field.board.sees(each.at, end)]
            effects.announce("enemy-moved", watching, piece)
        self._finish(turn, play, effects)

    def _as_far_as_it_gets(self, turn: Turn, play: Play, end: Spot) -> Spot:
        """A move stops short of a hidden enemy that is in its way, and finds it."""
        piece = turn.piece
        hidden = {each.at: each for each in turn.enemies if piece.side in each.hidden_from}
        if not hidden:
            return end
        route = self.route(Turn(turn.game, turn.game.known(turn.state, piece.side)), end)
        assert route
        met = next((at for at, place in enumerate(route.path) if at and place in hidden), None)
        if met is None:
            return end
        reveal(hidden[route.path[met]], play)
        taken = {each.at for each in (*turn.friends, *turn.enemies)}
        before = turn.field.board.short_of(route, met)
        return next((place for place in before if place not in taken), piece.at)


def _moved_to(turn: Turn, end: Spot) -> int:
    return min(turn.piece.moved + turn.field.board.distance(turn.piece.at, end), limits.NUMBER)


def _row_on_arrival(turn: Turn, end: Spot) -> Row:
    row, moved = turn.field.row(turn.state, turn.piece, None, end), turn.field.layout.place_of.get("me.moved")
    return row if moved is None else replaced(row, moved, _moved_to(turn, end))


class End(kit.Action[Turn]):
    name, label, passes = END, "End the turn", True

    def orders(self, turn: Turn) -> list[Order]:
        return [(END,)]

    def apply(self, turn: Turn, play: Play) -> None:
        turn.note_faults(play)
        if not turn.piece.used:
            play.tell("{} waits.", turn.piece)
        rounds.end_turn(turn.field, turn.state, play)


def verbs_of(rules: Rulebook) -> Mapping[str, kit.Action[Any]]:
    """Moves come last, or their many orders would push the others off a list."""
    return kit.actions(*map(_action, sorted(rules.actions, key=lambda each: bool(each.move))), End)


def _action(rule: ActionRule) -> type[OwnAction]:
    base, rest = (
        (Move, " to {x}, {y}")
        if rule.move
        else (Aimed, ": {target}")
        if rule.form.target
        else (OwnAction, "")
    )
    words = rule.heading.replace("{", "{{").replace("}", "}}")
    return type(base.__name__, (base,), {"name": rule.name, "label": words + rest, "rule": rule})
