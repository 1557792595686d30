"""A battle as programs use it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from inspect import Parameter, Signature
from os import PathLike
from pathlib import Path
from typing import Any, Self

from adjudge.bots.hints import check_hint, hint
from adjudge.bots.registry import DEFAULT, bots_for, choose, find_bot
from adjudge.core.battle.campaign.carry_over import CarryOver
from adjudge.core.battle.campaign.report import as_markdown
from adjudge.core.battle.campaign.story import story_of
from adjudge.core.battle.model.orders import as_text
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.state import Outcome
from adjudge.core.battle.record import patches
from adjudge.core.battle.record.commands import (
    AnswerRoll,
    Command,
    GiveOrders,
    Redo,
    Request,
    Retract,
    Undo,
    hand_overs,
)
from adjudge.core.battle.record.entries import Record, read_lines
from adjudge.core.battle.record.history import Log
from adjudge.core.battle.record.journal import Journal, Store
from adjudge.core.battle.record.order_dice import as_faces, rolled_by
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.referee.areas import preview
from adjudge.core.battle.referee.commands import interventions
from adjudge.core.battle.remarks import Remark, remarks
from adjudge.core.battle.setup.setup import ScenarioSource, Setup
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import plain_data
from adjudge.core.reading.forms import fill
from adjudge.core.rules.house import House


class EntryNumber(int):
    """A place in the record. Where a seat's own version is taken, it means that moment for any seat."""

    def __add__(self, more: int) -> "EntryNumber":
        return EntryNumber(int(self) + more)

    def __sub__(self, less: int) -> "EntryNumber":
        return EntryNumber(int(self) - less)


class Battle:
    """One battle, from set-up to victory.

    >>> battle = Battle("calidar/duel", seed=1)
    >>> while not battle.outcome:
    ...     _ = battle.bot()

    A seat is a side's name, `"referee"` or `"spectator"`. Whatever fails, by `Refused`, `BadInput`,
    `DiceNeeded` or `OSError`, changes nothing. `record` is a new file, or a function that keeps a line.
    The battle waits at each roll of the sides in `real_dice`, which may include the referee: see `pending`.
    Each of the referee's commands and each remark is a method too, such as `damage` and `say`.
    Pieces start as their namesakes ended in the battle or record that it comes `after`, with any `repairs`.
    """

    def __init__(
        self,
        scenario: ScenarioSource | Setup,
        *,
        seed: int | None = None,
        house: Iterable[House] = (),
        record: str | PathLike[str] | Store | None = None,
        bots: Mapping[str, str] | None = None,
        dice: Iterable[int] | None = None,
        real_dice: Iterable[str] = (),
        after: "str | PathLike[str] | Battle | None" = None,
        repairs: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        setup = scenario if isinstance(scenario, Setup) else Setup.read(scenario, house)
        if after is not None:
            last = after if isinstance(after, Battle) else Battle.open(after)
            setup = CarryOver(setup, last.recorded, repairs).setup
        elif repairs:
            raise BadInput("go only with a battle that comes after another", "repairs")
        self.bots = bots_for(setup, bots or {})
        self.real_dice = setup.rollers([real_dice] if isinstance(real_dice, str) else real_dice)
        self.seed = fresh_seed() if seed is None else seed
        self.recorded: RecordedBattle = RecordedBattle.start(
            setup,
            self.seed,
            typed=as_faces(dice),
            own_dice=rolled_by(self.real_dice),
            store=record if record is None or callable(record) else Journal(Path(record)),
            bots=self.bots,
            real_dice=self.real_dice,
        )

    @classmethod
    def open(cls, record: str | PathLike[str]) -> Self:
        """Resume from a record's file, which later orders are added to. No rule is run."""
        journal = Journal(Path(record))
        return cls.resume(read_lines(journal.read(), str(record)), journal, str(record))

    @classmethod
    def resume(cls, record: Record, store: Store | None = None, name: str = "") -> Self:
        battle = cls.__new__(cls)
        battle.recorded = recorded = RecordedBattle.resume(record, store, name)
        battle.seed, battle.real_dice = recorded.seed, list(record.header.real_dice)
        try:
            battle.bots = bots_for(recorded.setup, recorded.history.bots(record.header.bots))
        except BadInput as error:
            raise BadInput(str(error), file=name) from None
        return battle

    @property
    def sides(self) -> list[str]:
        return list(self.recorded.setup.sides)

    @property
    def acting(self) -> str | None:
        """The side whose turn or roll it is, or None when the battle is over."""
        return self.recorded.acting

    @property
    def pending(self) -> dict[str, Any] | None:
        """The `side`, `piece`, `purpose`, `count` and `sides` of the roll that is awaited, if any."""
        roll = self.recorded.pending
        return roll.to_dict() if roll else None

    @property
    def outcome(self) -> Outcome | None:
        return self.recorded.engine.outcome

    @property
    def version(self) -> int:
        """The number of the record's last entry. A side's own, in its `view`, counts only what it saw."""
        return EntryNumber(self.recorded.version)

    def summary(self) -> dict[str, Any]:
        recorded = self.recorded
        return {
            "title": recorded.setup.game.scenario.title,
            "system": recorded.setup.system.name,
            "finished": self.outcome is not None,
            "winner": self.outcome and self.outcome.winner,
            "reason": self.outcome and self.outcome.reason,
            "rounds": recorded.engine.rounds,
            "orders": recorded.history.orders,
            "digest": patches.digest(recorded.saved),
        }

    def legal_orders(self) -> list[str]:
        """What the acting piece may do, each as `order` takes it. While a roll is awaited, nothing."""
        engine = self.recorded.engine
        orders = [] if self.outcome or self.pending else engine.orders()
        return [as_text([order]) for order in orders]

    def view(self, seat: str = REFEREE, *, version: int | None = None) -> dict[str, Any]:
        """The map and the orders on offer, as a seat knows them; or the map alone at an earlier version."""
        recorded, seat = self.recorded, self.seat(seat)
        if isinstance(version, EntryNumber) and 0 <= version <= recorded.version:
            version = recorded.history.timeline(seat).version_of(version)
        return recorded.view(seat, version)

    def log(self, seat: str = REFEREE, *, since: int = 0) -> Log:
        """What a seat has been told, from version `since` on."""
        history, seat = self.recorded.history, self.seat(seat)
        if isinstance(since, EntryNumber):
            return history.log_from_entry(seat, since)
        return history.log(seat, since)

    def report(self, seat: str = REFEREE) -> str:
        """The story so far, in Markdown, as a seat knows it."""
        return as_markdown(story_of(self.recorded, self.seat(seat)))

    def order(
        self,
        command: str,
        *,
        seat: str | None = None,
        dice: Iterable[int] | None = None,
        allow: bool = False,
        modifiers: Mapping[str, int] | None = None,
    ) -> Log:
        """Give the acting piece an order, or a plan of several with semicolons between: all or none.

        With `dice`, even an empty list, real dice are used, and `DiceNeeded` asks for the next. The
        referee may `allow` a refused shot and add `modifiers`. Returns what the seat is told.
        """
        by = self.seat(seat) if seat else REFEREE if allow or modifiers else self.acting or REFEREE
        return self.do(Request(GiveOrders(command, allow, dict(modifiers or {})), by, typed=as_faces(dice)))

    def roll(self, faces: Iterable[int] | None = None, *, seat: str | None = None) -> Log:
        """Give the faces of the `pending` roll, as its owner or the referee. With none, Adjudge rolls it."""
        by = self.seat(seat) if seat else self.acting or REFEREE
        return self.do(Request(AnswerRoll(), by, typed=as_faces(faces)))

    def bot(self, name: str | None = None) -> Log:
        """Let a bot give the next order or plan: the one named, or the acting side's, or `captain`."""
        recorded = self.recorded
        side = recorded.awaiting_orders()
        bot = find_bot(recorded.setup.system, name or self.bots.get(side, DEFAULT))
        command = as_text(choose(bot, recorded.setup, recorded.engine, self.seed, recorded.history.orders))
        return self.do(Request(GiveOrders(command), side, bot=bot))

    def hint(self) -> dict[str, Any]:
        """What the admiral would order now, as a view offers an order, with its `reason`. Nothing is done."""
        recorded = self.recorded
        check_hint(recorded.engine, side := recorded.awaiting_orders())
        return hint(recorded.setup, recorded.engine, self.seed, recorded.history.orders_seen_by(side))

    def area_odds(self, area: Mapping[str, Any], seat: str = REFEREE) -> dict[str, Any]:
        """What an area would cover and catch, as far as a seat knows, with each piece's odds."""
        return preview(self.recorded.setup, self.recorded.engine, self.seat(seat), plain_data(area))

    def retract(self, number: int, *, seat: str = REFEREE) -> None:
        """Strike out the talk, pointer or free roll with this number in the log. `undo` passes them by."""
        timeline = self.recorded.history.timeline(by := self.seat(seat))
        entry = number if isinstance(number, EntryNumber) else timeline.first_entry_of(number)
        self.do(Request(Retract(int(entry)), by))

    def undo(self, count: int = 1, *, seat: str = REFEREE) -> Log:
        """Take back orders, each with its rolls. A plan counts as one.

        An order that is given again gets the same dice, and any other gets new ones.
        """
        by = self.seat(seat)
        return self.do(Request(Undo(self.recorded.history.reach(count, by)), by))

    def redo(self, *, seat: str = REFEREE) -> Log:
        """Restore what the last `undo` took back, with the same dice, unless something was done since."""
        return self.do(Request(Redo(), self.seat(seat)))

    def fork(self, seat: str = REFEREE, *, seed: int | None = None) -> Self:
        """A copy with no record, which has the same dice to come unless `seed` gives it others.

        For any other seat it is a guess: what is hidden from the seat is drawn afresh, as are all the dice.
        """
        twin, seat = copy(self), self.seat(seat)
        twin.bots, twin.real_dice = dict(self.bots), list(self.real_dice) if seat == REFEREE else []
        if seat == REFEREE:
            twin.recorded = self.recorded.fork()
            twin.seed = twin.recorded.seed = self.seed if seed is None else seed
        else:
            twin.seed = fresh_seed() if seed is None else seed
            twin.recorded = self.recorded.guess(seat, twin.seed)
        return twin

    def hand_over(self, bots: Mapping[str, str]) -> None:
        """Make these the bots, and log each side that changes hands."""
        for command in hand_overs(self.sides, self.bots, bots):
            self.do(Request(command))
        self.bots = dict(bots)

    def seat(self, seat: str) -> str:
        return self.recorded.setup.seat(seat)

    def do(self, request: Request) -> Log:
        """Carry out any request, and return what whoever made it is told."""
        since = self.version + 1
        self.recorded.do(request, rolled_by(self.real_dice))
        return self.log(request.by, since=since)

    # These are made below, one for each command. They are listed only for type checkers.
    overrule: Callable[..., Log]
    add: Callable[..., Log]
    remove: Callable[..., Log]
    damage: Callable[..., Log]
    heal: Callable[..., Log]
    condition: Callable[..., Log]
    lift: Callable[..., Log]
    area: Callable[..., Log]
    say: Callable[..., Log]
    point: Callable[..., Log]
    free_roll: Callable[..., Log]


def _method_for(name: str, kind: type[Command]) -> Callable[..., Log]:
    """A method that takes a command's fields. It also takes real `dice` and, for a remark, the `seat`."""
    extras: dict[str, Any] = {"seat": REFEREE} if issubclass(kind, Remark) else {}
    if not issubclass(kind, Remark) or kind.rolls_dice:
        extras["dice"] = None
    signature = Signature(
        [
            Parameter("self", Parameter.POSITIONAL_ONLY),
            *Signature.from_callable(kind).parameters.values(),
            *(Parameter(key, Parameter.KEYWORD_ONLY, default=default) for key, default in extras.items()),
        ]
    )

    def method(self: Battle, /, *arguments: Any, **keywords: Any) -> Log:
        given = signature.bind(self, *arguments, **keywords).arguments
        del given["self"]
        by, faces = self.seat(given.pop("seat", REFEREE)), as_faces(given.pop("dice", None))
        return self.do(Request(fill(kind, plain_data(given)), by, typed=faces))

    vars(method)["__signature__"] = signature
    method.__name__, method.__doc__ = name, kind.__doc__
    return method


for _name, _kind in (interventions() | remarks()).items():
    _name = _name.replace("-", "_")
    setattr(Battle, _name, _method_for(_name, _kind))
