"""Checks that nobody learns what their side does not know."""

from copy import deepcopy
from typing import Any

from adjudge.bots.registry import DEFAULT, choose, styles_of
from adjudge.conformance.expecting import expect, expect_unnamed, some
from adjudge.conformance.orders import wild_orders
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import as_text
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.model.state import Piece
from adjudge.core.battle.record import patches
from adjudge.core.battle.record.commands import AnswerRoll, GiveOrders, Request
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.referee.commands import Overrule
from adjudge.core.battle.views.view import offer, view_of
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput, DiceNeeded, Refused

_STEPS = 40  # orders and rolls that twins are compared for


def check_secrets(battle: RecordedBattle, picks: Dice) -> None:
    """A seat's view, and its bot's choice, are the same wherever the pieces hidden from it are."""
    engine = battle.engine
    for seat in (*battle.setup.sides, SPECTATOR):
        view, other = view_of(engine, seat), deepcopy(engine.state)
        shown = {piece["id"] for piece in view["pieces"]}
        for piece in other.pieces.values():
            if seat in piece.hidden_from or (seat == SPECTATOR and piece.hidden_from):
                expect(piece.id not in shown, f"the view of {seat} shows the hidden {piece.name}")
                expect_unnamed(piece, view, f"the view of {seat}")
                width, height = engine.game.scenario.size
                piece.at = (picks.die(width) - 1, picks.die(height) - 1)
        other.secrets = {key: value + 7 for key, value in other.secrets.items()}
        twin = Engine(engine.game, other, engine.outcome)
        expect(view_of(twin, seat) == view, f"the view of {seat} depends on a secret")
        if seat == battle.acting:
            styles = list(styles_of(battle.setup.system))
            for style in sorted({DEFAULT, styles[battle.version % len(styles)]}):  # the styles take turns
                here, there = (choose(style, battle.setup, each, 0, 0) for each in (engine, twin))
                expect(here == there, f"the bot {style} uses a secret")


def check_twins(battle: RecordedBattle, picks: Dice) -> None:
    """Two battles that differ only in secrets look alike to a side, until it has a sighting or a clue.

    They get the same open orders and rolls, and their hidden pieces play at random.
    """
    for seat in battle.setup.sides:
        first = _with_a_secret(battle, seat, picks)
        if first is None:
            continue
        seed = picks.die(1_000_000)
        twins = _Twins(seat, first, _twin_of(first, seat, seed, picks), picks)
        guesses = [patches.digest(each.guess(seat, seed).saved) for each in twins.battles]
        expect(guesses[0] == guesses[1], f"a guess by {seat} depends on a secret")
        twins.compare()


def _hidden(battle: RecordedBattle, seat: str) -> list[Piece]:
    return [piece for piece in battle.engine.state.pieces.values() if seat in piece.hidden_from]


def _with_a_secret(battle: RecordedBattle, seat: str, picks: Dice) -> RecordedBattle | None:
    """A fork with something hidden from the seat: by the referee, if the rules have hidden nothing."""
    fork = battle.fork()
    pieces = fork.engine.state.pieces.values()
    enemies = [piece.id for piece in pieces if piece.side != seat and not (piece.out or piece.aboard)]
    if enemies and not _hidden(fork, seat):
        fork.do(Request(Overrule(f"{some(enemies, picks, 1)[0]}.hidden_from", [seat])))
    return fork if _hidden(fork, seat) and not fork.engine.outcome else None


def _twin_of(battle: RecordedBattle, seat: str, seed: int, picks: Dice) -> RecordedBattle:
    """The hidden pieces stand where a guess has them, with other figures, and the secret dice are others."""
    twin, game = battle.fork(), battle.engine.game
    saved, guessed = patches.save(game, twin.engine.state), battle.guess(seat, seed + 1).engine.state
    figures = {key for table in game.roster_tables for row in game.tables.data[table].values() for key in row}
    saved["secrets"] = {key: value + picks.die(9) - 5 for key, value in saved["secrets"].items()}
    for piece in _hidden(battle, seat):
        sheet = saved["pieces"][piece.id]
        # A guess that has the true place would make a twin that differs in nothing.
        anywhere = [picks.die(length) - 1 for length in game.scenario.size]
        sheet["at"] = list(at) if (at := guessed.pieces[piece.id].at) != piece.at else anywhere
        for figure in [key for key, value in sheet.items() if key in figures and type(value) is int]:
            sheet[figure] += (more := picks.die(3) - 1)
            try:
                patches.load(game, saved, game.state_version)
            except BadInput:
                sheet[figure] -= more
    twin.seed, twin.saved, twin.engine = seed, saved, battle.setup.load(saved, game.state_version)
    twin.history = battle.history.guessed(REFEREE, saved)
    return twin


class _Twins:
    def __init__(self, seat: str, first: RecordedBattle, second: RecordedBattle, picks: Dice) -> None:
        self.seat, self.battles, self.picks = seat, (first, second), picks
        self.since = first.history.timeline(seat).version + 1
        self.parted = False

    def compare(self) -> None:
        first, second = self.battles
        for _ in range(_STEPS):
            for battle in self.battles:
                self._play_hidden_turns(battle)
            if self.parted:
                return
            expect(self._told(first) == self._told(second), f"the log of {self.seat} depends on a secret")
            self._compare_views()
            self._compare_undoing()
            if roll := first.pending:
                request = Request(AnswerRoll(), typed=self._faces(roll))
            elif (common := self._common_order()) is None:
                return
            else:
                request = common
            for battle in self.battles:
                self._do(battle, request)

    def _faces(self, roll: RequestedRoll | DiceNeeded) -> list[int]:
        return self.picks.marked_faces(roll.count, roll.shows or range(1, roll.sides + 1))

    def _do(self, battle: RecordedBattle, request: Request) -> None:
        hidden = {piece.id for piece in _hidden(battle, self.seat)}
        entry = battle.do(request, lambda roll: roll.open_to(self.seat))
        sighting = hidden - {piece.id for piece in _hidden(battle, self.seat)}
        self.parted |= bool(sighting or entry.clue or entry.outcome)

    def _play_hidden_turns(self, battle: RecordedBattle) -> None:
        for _ in range(_STEPS * 10):
            if self.parted or battle.pending or self.seat not in battle.engine.state.acting.hidden_from:
                return
            # A twin's piece has been moved and changed, so it may have nothing left to do in its turn.
            battle.engine.advance(Play(self.picks))
            if battle.engine.outcome or self.seat not in battle.engine.state.acting.hidden_from:
                break
            orders = as_text(choose("random", battle.setup, battle.engine, self.picks.die(1_000_000), 0))
            self._do(battle, Request(GiveOrders(orders)))
        self.parted = True

    def _told(self, battle: RecordedBattle) -> list[dict[str, Any]]:
        return battle.history.log(self.seat, self.since)

    def _compare_views(self) -> None:
        one, other = (battle.view(self.seat) for battle in self.battles)
        for key in one:
            expect(one[key] == other[key], f"the {key} in the view of {self.seat} depends on a secret")
        first, second = self.battles
        if first.acting == self.seat and not first.pending:
            for order in wild_orders(first.engine, self.picks):
                alike = offer(first.engine, order) == offer(second.engine, order)
                expect(alike, f"the answer to {order} depends on a secret")

    def _common_order(self) -> Request | None:
        """Each verb is as likely as any other. An enemy may see hidden things, and have no such order."""
        first, second = (each.engine.orders() for each in self.battles)
        if not (orders := [order for order in first if order in second]):
            return None
        verb = some(list(dict.fromkeys(order[0] for order in orders)), self.picks, 1)[0]
        command = as_text(some([order for order in orders if order[0] == verb], self.picks, 1))
        side = self.battles[0].awaiting_orders()
        if side == self.seat:
            self._check_requests(command)
        return Request(GiveOrders(command), side)

    def _check_requests(self, command: str) -> None:
        """An order that brings its faces is not recorded until it has them all, so it must learn nothing."""
        fork, faces = self.battles[0].fork(), list[int]()
        hidden = _hidden(fork, self.seat)
        while True:
            try:
                fork.do(Request(GiveOrders(command), self.seat, typed=faces))
            except DiceNeeded as need:
                faces += self._faces(need)
                for piece in hidden:
                    expect_unnamed(piece, need.purpose, "a request for dice")
            else:
                return

    def _compare_undoing(self) -> None:
        one, other = map(self._may_undo, self.battles)
        seen = [entry for entry in self.battles[0].history.standing if self.seat not in entry.unseen_by]
        orders = "; ".join(seen[-1].orders)
        expect(one == other, f"the right of {self.seat} to undo '{orders}' depends on a secret")

    def _may_undo(self, battle: RecordedBattle) -> bool:
        history = battle.history
        try:
            # A twin's history begins where it parts from the other, so only later orders are compared.
            entries = history.undoable(history.reach(1, self.seat), self.seat)
        except Refused:
            return False
        return history.timeline(self.seat).version_of(entries[0].number) >= self.since
