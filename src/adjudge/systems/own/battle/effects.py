"""Rolling an action or a trigger, making its changes, and running the triggers that those set off."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from adjudge.kit import BadInput, Modifier, Play, Refused, Ruling, after, limits, spoken
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter
from adjudge.systems.own.rules.facts import Row
from adjudge.systems.own.rules.rulebook import POINTS, Clause, Effect, Trigger

FALLEN = "fallen"


class Happening(NamedTuple):
    """An event for the triggers of `piece`. `other` is their target."""

    event: str
    piece: Fighter
    other: Fighter | None = None


def ruling_of(clause: Clause, row: Row, modifiers: tuple[Modifier, ...] = ()) -> Ruling[Any]:
    """Raise `BadInput` if any branch has a fault, so that no die is rolled for an order that may fail."""
    prospect = clause.procedure(row, modifiers)
    if prospect.fault:
        raise prospect.fault.with_traceback(None)
    return prospect.ruling


def reveal(piece: Fighter, play: Play) -> None:
    if piece.hidden_from:
        play.clue()
        piece.hidden_from = []
        play.tell("{} is seen.", piece)


class Effects:
    """The changes that one order, or one moment of a round, makes to the true state."""

    def __init__(self, field: Field, state: Fight, play: Play) -> None:
        self._field, self._rules, self._state, self._play = field, field.rules, state, play
        self._waiting: list[Happening] = []
        self._fired = 0

    def roll(self, clause: Clause, ruling: Ruling[Any], text: str, *words: object) -> Mapping[str, Any]:
        """The result's values. What needs no dice and has one outcome is only told, if it has a text."""
        if clause.is_in_doubt:
            return self._play.roll(ruling, text, *words)._asdict()  # type: ignore[no-any-return]
        if text:
            self._play.tell(f"{text}.", *words)
        return ruling.to_roll.roll(self._play.dice(text, *words))._asdict()  # type: ignore[no-any-return]

    def change(
        self,
        clause: Clause,
        row: Row,
        result: Mapping[str, Any],
        me: Fighter,
        target: Fighter | None,
        effects: Iterable[Effect] | None = None,
    ) -> None:
        for effect in clause.effects if effects is None else effects:
            new, old = result[after(effect.name)], row[effect.place]
            if new == old:
                continue
            piece = target if effect.who == "target" and target else me
            if me.hidden_from and (piece is not me or effect.who == POINTS):
                self._play.clue()
            if piece is not me or effect.who == POINTS:
                self._play.deed(me, "effect")
            if effect.who == POINTS:
                self._score(me.side, new - old)
            elif effect.field == self._rules.gauge.field:
                self.shift_gauge(piece, new - old, clause.words, me)
            else:
                self._set(piece, effect.field, new)

    def shift_gauge(self, piece: Fighter, by: int, cause: str, source: Fighter | None) -> None:
        """Wound a piece or heal it. One that is out stays as it is."""
        gauge, play = self._rules.gauge, self._play
        old = getattr(piece, gauge.field)
        new = max(0, min(old + by, getattr(piece, self._rules.full)))
        if piece.out or new == old:
            return
        setattr(piece, gauge.field, new)
        name = spoken(gauge.name)
        if new > old:
            play.tell("{} regains {} {}, and has {}.", piece, new - old, name, new, veiled="{} recovers.")
            return
        other = None if source is piece else source
        play.blow(other, cause, piece, old - new)
        if new:
            play.tell("{} loses {} {}, and has {} left.", piece, old - new, name, new, veiled="{} is hurt.")
            self._waiting.append(Happening("wounded", piece, other))
            return
        put_out(piece, play)
        if self._rules.after["friend-out"] or self._rules.after["enemy-out"]:
            self._waiting += [
                Happening("friend-out" if each.side == piece.side else "enemy-out", each, piece)
                for each in self._state.pieces.values()
            ]

    def announce(self, event: str, pieces: Iterable[Fighter], other: Fighter | None = None) -> None:
        self._waiting += [Happening(event, piece, other) for piece in pieces]

    def settle(self, depth: int = 0) -> None:
        """Run the triggers of all that has happened. What one sets off is run before the next."""
        waiting, self._waiting = self._waiting, []
        for event, piece, other in waiting:
            for trigger in self._rules.after[event]:
                if piece.out or (event == "enemy-moved" and other and other.out):
                    break
                if trigger.is_for(piece.unit) and (other or not trigger.reads_target):
                    self._fire(trigger, piece, other, depth)

    def _fire(self, trigger: Trigger, piece: Fighter, other: Fighter | None, depth: int) -> None:
        row, play = self._field.row(self._state, piece, other), self._play
        try:
            if not trigger.when(row):
                return
            self._fired += bool(depth)
            if depth >= limits.TRIGGER_CHAIN or self._fired > limits.TRIGGERS:
                raise BadInput(
                    "triggers set each other off without end: this one would follow "
                    f"{self._fired:,} others in a row. Give it a `when` that comes to fail",
                    *trigger.when.field[:2],
                    "after",
                )
            ruling = ruling_of(trigger, row)
        except BadInput as error:
            raise Fault(error, self._field) from None
        other = other if trigger.reads_target else None
        if other and other.hidden_from and not piece.hidden_from:
            play.clue()
        if other and other.side != piece.side and any(each.who == "target" for each in trigger.effects):
            reveal(piece, play)
        play.deed(piece, f"trigger {trigger.name}")
        # The other piece is among the words, though not in the text, so that its secrets are kept.
        text = "{0} checks for {1}" if trigger.is_in_doubt else "{0} sets off {1}"
        result = self.roll(trigger, ruling, text, piece, trigger.words, other)
        is_its_turn = trigger.form.after == "turn-start" or (
            piece.used and self._state.queue[:1] == [piece.id]
        )
        effects = [each for each in trigger.effects if is_its_turn or each.field != "actions_left"]
        self.change(trigger, row, result, piece, other, effects)
        self.settle(depth + 1)

    def _score(self, side: str, more: int) -> None:
        points = self._state.points
        points[side] = _within_limits(points.get(side, 0) + more)
        verb = "scores" if more > 0 else "loses"
        self._play.tell("{} {} {}, and has {}.", side, verb, in_points(abs(more)), points[side])

    def _set(self, piece: Fighter, field: str, value: int) -> None:
        if piece.out:
            return
        if field == "actions_left":
            piece.actions_left = max(0, min(value, limits.TURN_ORDERS))
        elif isinstance(getattr(piece, field), bool):
            setattr(piece, field, bool(value))
            self._play.tell("{} is {} {}.", piece, "now" if value else "no longer", spoken(field.rstrip("_")))
        else:
            setattr(piece, field, value := _within_limits(value))
            self._play.tell("The {1} of {0} is now {2}.", piece, spoken(field.rstrip("_")), value, veiled="")


class Fault(Refused):
    """A fault in the definition, which refuses the order in hand. `error` names its field."""

    def __init__(self, error: BadInput, field: Field) -> None:
        super().__init__(*field.rules.fault(error))
        self.error = error

    def __reduce__(self) -> tuple[Any, ...]:
        return Refused, self.args


def put_out(piece: Fighter, play: Play) -> None:
    reveal(piece, play)
    piece.out = FALLEN
    play.tell("{} is out of the fight.", piece)


def in_points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"


def _within_limits(value: int) -> int:
    return max(-limits.NUMBER, min(value, limits.NUMBER))
