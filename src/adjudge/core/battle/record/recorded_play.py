"""A `Play` that keeps the log, and gives each roll to its owner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from adjudge.core.battle.model.concealing import veiled_ruling
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import REFEREE, is_open
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.order_dice import OrderDice, RequestedRoll
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import in_full
from adjudge.core.reading.words import spoken
from adjudge.core.rules.ruling import R, Ruling


@dataclass(slots=True)
class Event:
    """A line of the log. `seen_by` lists the sides that may read it, or is None when anybody may.

    Where `plain_to` lists sides, all others read the `veiled` text, and its ruling without the figures.
    With `real_dice`, somebody typed in the faces of its roll.
    """

    text: str
    round: int
    seen_by: list[str] | None = None
    piece: str | None = None
    target: str | None = None
    ruling: dict[str, Any] | None = None
    player: str | None = None
    kind: Literal["talk", "roll", "point"] | None = None
    area: dict[str, Any] | None = None
    plain_to: list[str] | None = None
    veiled: str | None = None
    real_dice: bool = False

    def open_to(self, seat: str) -> bool:
        return is_open(self.seen_by, seat)

    def as_told(self, seat: str) -> "Event | None":
        if not self.open_to(seat):
            return None
        if is_open(self.plain_to, seat):
            return self
        text = self.text if self.veiled is None else self.veiled
        return replace(self, text=text, ruling=self.ruling and veiled_ruling(self.ruling)) if text else None


@dataclass(slots=True, kw_only=True)
class Harm:
    """Damage that a `piece`, or else nobody, dealt. `seen_by` and `plain_to` are as an event's."""

    piece: str | None = None
    cause: str
    target: str
    damage: int
    unit: str | None = None
    seen_by: list[str] | None = None
    plain_to: list[str] | None = None


@dataclass(frozen=True)
class OrderGiver:
    """Who is giving the order that is being carried out. A call of the referee's has another `subject`."""

    piece: str
    station: str | None
    player: str | None
    seat: str | None = None
    subject: str | None = None


_Told = Callable[[str, Sequence[int]], None]
"""Is told what some real dice were for, and what they showed."""


class Rerun(NamedTuple):
    """What a request had done when it last stopped for real dice: the lines told, and the steps begun.

    Running it again needs no ruling for those lines, and no copy of the state before those steps.
    """

    told: int = 0
    steps: int = 0


FIRST_RUN = Rerun()


def hidings(state: State[Any]) -> set[tuple[str, str]]:
    return {(piece.id, side) for piece in state.pieces.values() for side in piece.hidden_from}


class RecordedPlay(Play):
    """A `Play` that keeps the log, and asks each roll of its owner.

    `own_lines` are the places in `events` of what the request itself did, before the battle moved on.
    `applied` holds the orders that it has begun to carry out.
    """

    def __init__(
        self, game: AnyGame, state: State[Any], order_dice: OrderDice, rerun: Rerun = FIRST_RUN
    ) -> None:
        super().__init__(order_dice.seeded)
        self.game, self.state, self.order_dice = game, state, order_dice
        self.events: list[Event] = []
        self.harms: list[Harm] = []
        self.own_lines: list[int] = []
        self.applied: list[str] = []
        self._learners: set[str] = set()
        self.giver: OrderGiver | None = None
        self.answered: OrderGiver | None = None
        """Whose order the one in hand answers, as a dodge does a shot."""
        self.cast, self.hidden = set(state.pieces), hidings(state)
        self._searched = self.gave_clue = self.has_moved_on = False
        self._rerun, self.steps = rerun, 0
        self.between_steps(state)

    def has_shown(self, side: str) -> bool:
        """Whether a side has seen a roll, or has found something or could have."""
        found = self.hidden - hidings(self.state)
        return side in self._learners or any(side == finder for _, finder in found)

    def take_order(self, order: str, giver: OrderGiver) -> None:
        self.between_steps(self.state)
        self.applied.append(order)
        self.giver, self.has_moved_on = giver, False

    @property
    def discovery(self) -> bool:
        """Whether it found something hidden, or could have."""
        return self._searched or bool(self.hidden - hidings(self.state))

    def shown(self) -> State[Any]:
        """The state to show while a roll is awaited: as it last was between two steps, but for sightings."""
        for key, piece in self._between.pieces.items():
            now = self.state.pieces.get(key)
            if now and set(now.hidden_from) < set(piece.hidden_from):
                piece.hidden_from, piece.at = list(now.hidden_from), now.at
        return self._between

    def could_find(self) -> None:
        self._searched = True
        self._learners |= set(self._sides) - self._kept_waiting()

    def clue(self) -> None:
        self.gave_clue = True

    def dice(self, purpose: str, *words: object, secret: bool = False) -> Dice:
        def tell_real(part: str, faces: Sequence[int]) -> None:
            # No ruling follows that would show them.
            event = self._event(purpose, words, secret)
            event.text = f"{in_full(event.text, part)}: {', '.join(map(str, faces))}."
            event.real_dice, event.plain_to = True, self._plain_to(words)
            event.veiled = None if event.plain_to is None else ""
            self._log(event)

        return self._owned(purpose, words, secret, on_real=tell_real)

    def roll(self, ruling: Ruling[R], text: str, *words: object, secret: bool = False, called: str = "") -> R:
        first = len(self.order_dice.faces)
        rolled, result = ruling.rolled_with(self._owned(text, words, secret, called))
        event = self._event(text, words, secret)
        event.text += f": {spoken(result.outcome)}."
        if len(self.events) >= self._rerun.told:
            event.ruling, event.plain_to = rolled.to_brief_dict(), self._plain_to(words)
            event.real_dice = any(first <= at < len(self.order_dice.faces) for at in self.order_dice.real)
        self._log(event)
        return result

    def tell(self, text: str, *words: object, secret: bool = False, veiled: str | None = None) -> None:
        event = self._event(text, words, secret)
        if veiled is not None and (sides := self._plain_to(words)) is not None:
            event.plain_to, event.veiled = sides, self._event(veiled, words, secret).text
        self._log(event)

    def blow(
        self, piece: Piece | None, weapon: str, target: Piece, damage: int, unit: str | None = None
    ) -> None:
        harm = Harm(
            piece=piece.id if piece else None, cause=weapon, target=target.id, damage=damage, unit=unit
        )
        harm.seen_by = self._event("", (piece, target), False).seen_by
        harm.plain_to = self._plain_to((target,))
        self.harms.append(harm)

    def _log(self, event: Event) -> None:
        if not self.has_moved_on:
            self.own_lines.append(len(self.events))
        self.events.append(event)

    @cached_property
    def _sides(self) -> list[str]:
        return [side.name for side in self.game.scenario.sides]

    def _kept_waiting(self) -> set[str]:
        """The sides that the piece which has the order was hidden from."""
        return {side for key, side in self.hidden if self.giver and key == self.giver.piece}

    def _plain_to(self, words: Sequence[object]) -> list[str] | None:
        """The one side, if any, that may read the figures of every concealed piece among these."""
        concealed = self.state.concealed_pieces
        owners = {word.side for word in words if isinstance(word, Piece) and word.id in concealed}
        return None if not owners else [] if len(owners) > 1 else list(owners)

    def between_steps(self, state: State[Any]) -> None:
        self.giver, self.steps = None, self.steps + 1
        may_stop = self.order_dice.own_dice and self.steps >= self._rerun.steps
        self._between = copied(state) if may_stop else state

    def moving_on(self) -> None:
        self.giver, self.has_moved_on = None, True

    def _owned(
        self, text: str, words: Sequence[object], secret: bool, called: str = "", on_real: _Told | None = None
    ) -> Dice:
        pieces = [word for word in words if isinstance(word, Piece)]
        event = self._event(text, words, secret)
        first = (self._event(called, pieces[:1], False), pieces[:1]) if called else (event, pieces)
        return _OwnedDice(self, first, (event, pieces[1:] + pieces[:1]), on_real)

    def draw(
        self, event: Event, named: Sequence[Piece], part: str, count: int, sides: int, shows: Sequence[int]
    ) -> list[int]:
        """Roll for the first of the pieces `named`."""
        order_dice, watching = self.order_dice, set(filter(event.open_to, self._sides))
        self._learners |= watching
        if faces := order_dice.again(count, sides):
            return faces
        piece = named[0] if named else None
        owner = piece if piece and event.open_to(piece.side) else None
        giver = (
            self.giver
            if owner
            and self.giver
            and {owner.id, owner.aboard} & {self.giver.piece, self.giver.subject or ""}
            else None
        )
        roll = RequestedRoll(
            side=owner.side if owner else REFEREE,
            piece=piece.id if piece else None,
            station=(giver and giver.station) or (self._first_station(owner) if owner else None),
            seat=giver.seat if giver else None,
            purpose=event.text,
            part=part,
            count=count,
            sides=sides,
            shows=list(shows),
            after=len(order_dice.faces),
            seen_by=event.seen_by,
            telling=not self._kept_waiting() >= set(self._sides) - watching,
        )
        foreseen = event.open_to(order_dice.typed_by) and not any(
            (each.id, order_dice.typed_by) in self.hidden for each in named
        )
        faces = order_dice.draw(roll, foreseen)
        order_dice.faces += faces
        return faces

    def _first_station(self, piece: Piece) -> str | None:
        return next(iter(self.game.all_stations(self.state, piece)), None)

    def _event(self, text: str, words: Sequence[object], secret: bool) -> Event:
        pieces = [word for word in words if isinstance(word, Piece)]
        blind = {side for piece in pieces for side in piece.hidden_from}
        seen_by: list[str] | None = [] if secret else None
        if blind and not secret:
            seen_by = [side.name for side in self.game.scenario.sides if side.name not in blind]
        text = text.format(*(word.name if isinstance(word, Piece) else word for word in words))
        piece, target, *_ = *(piece.id for piece in pieces), None, None
        givers = (self.giver, self.answered) if self.giver else ()
        doers = (piece, pieces[0].aboard) if pieces else ()
        player = next((giver.player for giver in givers if giver and giver.piece in doers), None)
        return Event(
            text, min(self.state.round, self.game.scenario.rounds), seen_by, piece, target, None, player
        )


class _OwnedDice(Dice):
    """Dice that ask the right piece's owner for each roll.

    A roll can involve two pieces. `own` and `targets` each hold what one of them is told, and the pieces with
    that one first.
    """

    def __init__(
        self,
        play: RecordedPlay,
        own: tuple[Event, list[Piece]],
        targets: tuple[Event, list[Piece]],
        on_real: _Told | None,
    ) -> None:
        self._play, self._own, self._targets, self._on_real = play, own, targets, on_real
        self._parts, self._target, self._labelled = [""], False, ""

    def label(self, label: str) -> None:
        self._labelled = label

    def purpose(self, *parts: str, target: bool = False) -> None:
        self._parts, self._target = list(parts) or [""], target

    def faces(self, count: int, sides: int) -> list[int]:
        return self._shown(count, sides, ())

    def marked_faces(self, count: int, faces: Sequence[int]) -> list[int]:
        return self._shown(count, len(faces), faces)

    def _shown(self, count: int, sides: int, shows: Sequence[int]) -> list[int]:
        if not count:
            return []
        part = self._parts.pop(0) if self._parts[1:] else self._parts[0]
        part = f"{part} ({self._labelled})" if part and self._labelled else part or self._labelled
        order_dice, (event, named) = self._play.order_dice, self._targets if self._target else self._own
        first, drawn = len(order_dice.faces), self._play.draw(event, named, part, count, sides, shows)
        faces = [shows[place - 1] for place in drawn] if shows else drawn
        if self._on_real and first in order_dice.real:
            self._on_real(part, faces)
        return faces
