"""The fight: each round, every child takes a step or throws a snowball."""

from dataclasses import dataclass
from typing import Annotated

from adjudge import kit
from adjudge.kit import Many, Place, Positive, Whole, Word
from sleet.rules import THROW, Arm, Numbers, Throw

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


@dataclass(kw_only=True)
class Recruit(kit.Entrant):
    arm: Word[Arm] = "steady"
    warmth: Positive = 6


@dataclass(kw_only=True)
class Yard(kit.Scenario[Recruit]):
    sides: Many[kit.Side[Annotated[Recruit, kit.named("children")]]]
    forts: Many[Place] = ()


@dataclass(kw_only=True)
class Child(kit.Piece):
    arm: Word[Arm]
    warmth: Positive
    chill: Whole = 0


@dataclass(kw_only=True)
class Fight(kit.State[Child]):
    pieces: dict[str, Child]


def free_steps(turn):
    column, row = turn.piece.at
    taken = [child.at for child in turn.state.pieces.values() if not child.out]
    places = {way: (column + across, row + down) for way, (across, down) in STEPS.items()}
    return {way: at for way, at in places.items() if turn.game.scenario.holds(at) and at not in taken}


class Pelt(kit.Action):
    name, label, parameters = "throw", "Throw at {target}", {"target": kit.Piece}

    def attempts(self, turn):
        return [("throw", child.id) for child in turn.state.enemies(turn.piece)]

    def refusals(self, turn, target):
        if target not in turn.state.enemies(turn.piece):
            yield kit.Refusal("target", "Throw at a rival who is still outdoors.")

    def ruling(self, turn, modifiers, target):
        game, child = turn.game, turn.piece
        in_a_fort = target.at in game.scenario.forts
        return THROW(Throw(game.distance(child.at, target.at), child.arm, in_a_fort, modifiers), game.tables)

    def apply(self, turn, play, target):
        chill = play.roll(play.ruling, "{} throws at {}", turn.piece, target).chill
        play.blow(turn.piece, "snowball", target, chill)
        target.chill += chill
        if target.chill >= target.warmth:
            target.out = "indoors"
            play.tell("{} goes indoors.", target)
        del turn.state.queue[0]


class Step(kit.Action):
    name, label, parameters = "step", "Step {way}", {"way": str}

    def orders(self, turn):
        return [("step", way) for way in free_steps(turn)]

    def refusals(self, turn, way):
        if way not in free_steps(turn):
            yield kit.Refusal("step", "Step n, e, s or w, to a free square of the yard.")

    def apply(self, turn, play, way):
        turn.piece.at = free_steps(turn)[way]
        play.tell("{} steps to {}.", turn.piece, list(turn.piece.at))
        del turn.state.queue[0]


class Wait(kit.Action):
    name, label = "wait", "Wait"

    def apply(self, turn, play):
        del turn.state.queue[0]


class Sleet(kit.Game[Fight, Yard, Numbers]):
    scenario_form, state_form = Yard, Fight
    grid, unit = "squares", "squares"
    verbs = kit.actions(Pelt, Step, Wait)

    def set_up(self):
        state = Fight(pieces={})
        for listed in self.scenario.listed():
            self.place_entrant(state, listed)
        return state

    def place_entrant(self, state, listed):
        key, name, side, recruit = listed
        figures = {"at": recruit.at, "arm": recruit.arm, "warmth": recruit.warmth}
        state.pieces[key] = Child(id=key, name=name, side=side, **figures)

    def next_phase(self, state, play):
        state.round, state.phase = state.round + 1, "snowballs"
        rolls = {key: play.dice("Who goes first: {}", child).die(20) for key, child in state.pieces.items()}
        state.queue = sorted(rolls, key=rolls.__getitem__, reverse=True)

    def distance(self, start, end):
        return abs(start[0] - end[0]) + abs(start[1] - end[1])

    def plans(self, state):
        return [
            kit.Plan((("step", way),), at, f"Step {way}") for way, at in free_steps(self.turn(state)).items()
        ]

    def captain(self, state, dice):
        turn = self.turn(state)
        throws = [order for order in self.legal_orders(turn) if order[0] == "throw"]
        return [max(throws, key=lambda order: self.ruling_for(turn, order).chance(), default=("wait",))]

    def look(self, state, piece):
        warmth = kit.Gauge("Warmth", max(piece.warmth - piece.chill, 0), piece.warmth)
        return kit.Look("token", gauges=[warmth], details=[f"A {piece.arm} arm"])
