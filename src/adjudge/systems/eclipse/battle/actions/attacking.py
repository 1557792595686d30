"""Loading, aiming, shooting and striking, and the target's answer to a shot."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import ClassVar

from adjudge.kit import Action, Order, Piece, Play, Refusal, Risk, Ruling, Waivable, unknown
from adjudge.systems.eclipse.battle import attacks, hiding
from adjudge.systems.eclipse.battle.attacks import PARTS, Modifiers
from adjudge.systems.eclipse.battle.movement import seen_from
from adjudge.systems.eclipse.battle.state import Figure, IncomingShot
from adjudge.systems.eclipse.battle.turn import Occasional, Turn, blocked
from adjudge.systems.eclipse.numbers import Part
from adjudge.systems.eclipse.rules.melee import Blow
from adjudge.systems.eclipse.rules.shot import Impact, ShotToAnswer, increment_of


def _no_enemy(verb: str, turn: Turn, target: Figure) -> Iterable[Refusal]:
    if target.side == turn.piece.side or target.out:
        return [Refusal(verb, f"{target.name} is not an enemy in the fight.")]
    return ()


class Strike(Action[Turn]):
    name, label, parameters = "strike", "Strike at {target}", {"target": Piece}

    def orders(self, turn: Turn) -> list[Order]:
        return [("strike", foe.id) for foe in turn.near] if turn.near else []

    def attempts(self, turn: Turn) -> list[Order]:
        return [] if turn.piece.weapon else [("strike", foe.id) for foe in turn.foes]

    def refusals(self, turn: Turn, target: Figure) -> Iterator[Refusal]:
        yield from _no_enemy("strike", turn, target)
        feet, reach = turn.board.range(turn.piece, target), turn.board.numbers.fighting.reach
        if feet > reach:
            yield Waivable("strike", f"{target.name} is {feet} ft away, and a blow reaches {reach} ft.")
        yield from blocked("strike", turn.board, turn.piece.at, target.at)

    def ruling(self, turn: Turn, modifiers: Modifiers, target: Figure) -> Ruling[Blow]:
        return attacks.traced_blow(turn.board, turn.state, turn.piece, target, modifiers)

    def apply(self, turn: Turn, play: Play, target: Figure) -> None:
        attacker = turn.piece
        turn.spend()
        hiding.break_out(turn.state, attacker, play)
        attacker.lose_aim()
        outcome = play.roll(play.ruling, "{} strikes at {}", attacker, target).outcome
        attacks.apply_hit(turn, attacker, "melee", target, outcome, play)


class Nock(Occasional):
    name, label = "nock", "Nock or reload"

    def orders(self, turn: Turn) -> Sequence[Order]:
        return [("nock",)] if turn.piece.to_load and turn.piece.weapon else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not (turn.piece.weapon and turn.piece.to_load):
            yield Refusal("nock", f"{turn.piece.name} has nothing to nock or reload.")

    def apply(self, turn: Turn, play: Play) -> None:
        figure = turn.piece
        turn.spend()
        figure.to_load -= 1
        text = "{} is reloading the {}." if figure.to_load else "{} readies the {}."
        play.tell(text, figure, attacks.weapon_name(figure))


class Shoot(Action[Turn]):
    """Shoot at a figure. Its ruling refuses for range, a barrier, an empty weapon and an enemy in reach."""

    name, label, parameters = "shoot", "Shoot at {target}", {"target": Piece}

    def targets(self, turn: Turn, foes: list[Figure]) -> list[Figure]:
        figure, board = turn.piece, turn.board
        if not figure.weapon or figure.to_load or turn.near:
            return []
        each, most = figure.weapon.increment, board.numbers.increments.most
        # Within this, no hill can put a foe out of range, which spares most of them the exact test.
        surely = each * most - board.summit - figure.perch - 1
        return [
            foe
            for foe in foes
            if (feet := dist(figure.at, foe.at)) + foe.perch < surely
            or (feet < each * most + 1 and increment_of(*board.apart(figure, foe), each) <= most)
        ]

    def orders(self, turn: Turn) -> list[Order]:
        ready = turn.piece.weapon and not turn.piece.to_load
        return [("shoot", foe.id) for foe in self.targets(turn, turn.in_sight)] if ready else []

    def attempts(self, turn: Turn) -> list[Order]:
        return [("shoot", foe.id) for foe in turn.foes] if turn.piece.weapon else []

    def refusals(self, turn: Turn, target: Figure, part: str | None = None) -> Iterator[Refusal]:
        yield from _no_enemy(self.name, turn, target)
        if not turn.piece.weapon:
            yield Refusal(self.name, f"{turn.piece.name} has nothing to shoot with.")
        if part is not None and part not in PARTS:
            yield Refusal(self.name, unknown(part, PARTS, "part") + ".")

    def ruling(
        self, turn: Turn, modifiers: Modifiers, target: Figure, part: Part | None = None
    ) -> Ruling[Impact]:
        return attacks.shot_ruling(turn, turn.piece, target, part, modifiers, engaged=bool(turn.near))

    def apply(self, turn: Turn, play: Play, target: Figure, part: Part | None = None) -> None:
        """A target that sees the shot coming goes to the head of the queue, to dodge or not."""
        seen = seen_from(turn.board, turn.piece, target)
        turn.spend()
        if target.sees_coming(turn.piece):
            shot = IncomingShot(to=turn.piece.id, part=part, modifiers=play.modifiers, movement=seen)
            turn.state.ask_to_react(target, shot)
            attacks.note_hidden_shot(turn.piece, target, play)
        else:
            attacks.loose(turn, turn.piece, target, part, play)


class Snipe(Shoot):
    """Shoot at a named part. Any part may be typed, but only those that are worth naming are offered."""

    name, label = "snipe", "Shoot at the {part} of {target}"
    parameters: ClassVar = {"target": Piece, "part": str}

    def orders(self, turn: Turn) -> list[Order]:
        found: list[Order] = []
        for foe in turn.foes if turn.piece.weapon else ():
            if foe.armor and self.targets(turn, [foe]) and not turn.board.barrier(turn.piece.at, foe.at):
                found += [("snipe", foe.id, part) for part in attacks.weak_parts(turn.board, turn.state, foe)]
        return found

    def attempts(self, turn: Turn) -> list[Order]:
        return []


class Aim(Action[Turn]):
    name, label, parameters = "aim", "Aim at {target}", {"target": Piece}

    def orders(self, turn: Turn) -> list[Order]:
        if "patient-sniper" not in turn.piece.abilities or any(self._unready(turn)):
            return []
        return [("aim", foe.id) for foe in turn.in_sight]

    def refusals(self, turn: Turn, target: Figure) -> Iterator[Refusal]:
        yield from _no_enemy("aim", turn, target)
        if "patient-sniper" not in turn.piece.abilities:
            yield Refusal("aim", "Only a Patient Sniper gains by aiming.")
        yield from self._unready(turn)
        yield from blocked("aim", turn.board, turn.piece.at, target.at)

    def _unready(self, turn: Turn) -> Iterator[Refusal]:
        if turn.piece.to_load or not turn.piece.weapon:
            kind = Waivable if turn.piece.weapon else Refusal
            yield kind("aim", "Aiming needs a weapon that is ready to shoot.")
        if not turn.whole:
            yield Waivable("aim", "Aiming takes a whole turn.")

    def apply(self, turn: Turn, play: Play, target: Figure) -> None:
        figure = turn.piece
        turn.spend(everything=True)
        so_far = figure.aimed_rounds if figure.aiming_at == target.id else 0
        figure.aiming_at, figure.aimed_rounds = target.id, so_far + 1
        play.tell("{} keeps aiming at {}." if so_far else "{} takes aim at {}.", figure, target)


class Answer(Action[Turn]):
    """A target's reaction to a shot.

    The shot is rolled once its target has answered. Until then, these are the only orders.
    """

    reacts = True
    dodges: ClassVar[bool]

    def attempts(self, turn: Turn) -> Iterable[Order]:
        return ()

    def orders(self, turn: Turn) -> list[Order]:
        return [(self.name,)]

    def ruling(self, turn: Turn, modifiers: Modifiers) -> Ruling[Impact] | None:
        shooter, shot = attacks.shooter_of(turn.state, turn.piece), turn.piece.reaction
        if not (shooter and shot):
            return None
        modifiers = (*shot.modifiers, *modifiers)
        ruling = attacks.shot_ruling(
            turn, shooter, turn.piece, shot.part, modifiers, dodging=self.dodges, form=ShotToAnswer
        )
        # Only the referee can have let a refused shot get this far.
        return ruling.allowed() if ruling.refused else ruling

    def apply(self, turn: Turn, play: Play) -> None:
        target, shooter = turn.piece, attacks.shooter_of(turn.state, turn.piece)
        if shooter is None:  # an older record may have stopped at a shot that has since gone stale
            attacks.call_off(turn.state, target, play)
            return
        part = target.reaction.part if target.reaction else None
        turn.state.end_reaction()
        if self.dodges:
            target.lose_aim()
        attacks.loose(turn, shooter, target, part, play, dodged=self.dodges)


class Dodge(Answer):
    name, label, dodges = "dodge", "Dodge", True

    def risk(self, turn: Turn) -> Risk | None:
        figure = turn.piece
        return Risk(warning=f"{figure.name} will stop aiming.") if figure.aiming_at else None


class Stand(Answer):
    name, label, dodges = "stand", "Do not dodge", False
