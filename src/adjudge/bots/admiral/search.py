"""Choosing among options: all are tried a little, and the better ones more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from adjudge.bots.admiral.luck import SharedLuck
from adjudge.bots.admiral.options import LONG, SHORT, Option, PlayedOut, options, play_on, rest_of_the_volley
from adjudge.bots.admiral.standing import has_a_clock
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.guess import outlook
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import Dice

BUDGET = 8000
"""The orders that it may play out for one move: counted and not timed, so that a seed fixes its play."""
CROWD = 8  # with more pieces than this each move matters less and costs more, so the budget shrinks to match
BATCHES = (1, 1, 2, 4)  # as multiples of the first
FEWEST_TRIALS, MOST_TRIALS = 4, 12  # in the first batch
FIRST_SHARE = 0.4  # of the budget, for the first batch
PROBES = 3  # trials of the captain's move, which show what one costs and whether the end is near
HOPE = 1.0  # the standard errors by which an option may yet prove better than it looks
TRIFLE = 0.005  # a lead that is not worth making sure of
DOUBT = 0.8  # the standard errors by which an option must beat the captain's
HASTE = 0.6  # the lead that it needs besides in the last round, where time would bring a draw


@dataclass
class Tried:
    """An option, and how it went each time that it was played out."""

    option: Option
    trials: list[PlayedOut] = field(default_factory=list)

    def lead_over(self, other: "Tried") -> tuple[float, float]:
        """Its mean lead on the same dice, and the standard error of that."""
        leads = [a.standing.value - b.standing.value for a, b in zip(self.trials, other.trials, strict=False)]
        mean = fmean(leads)
        squares = sum((lead - mean) ** 2 for lead in leads)
        return mean, (squares / len(leads) / (len(leads) - 1)) ** 0.5


@dataclass
class SearchResult:
    """The options that were tried, beginning with the captain's, and the best of them."""

    best: Tried
    tried: Sequence[Tried]


def look_ahead(
    setup: Setup, engine: Engine, styles: Mapping[str, Style], dice: Dice, *, knows_cast: bool = True
) -> SearchResult:
    """Choose the acting side's next move by playing options out.

    `styles` begins with the captain, whose move stands unless another proves better.
    """
    side = engine.state.acting.side
    tried = [Tried(option) for option in options(engine, styles, dice)]
    usual, *rivals = tried

    def guessed(count: int) -> list[Engine]:
        """There are none if all that keeps the battle going is something that the side does not know of."""
        guesses = [outlook(setup, engine, side, dice, knows_cast=knows_cast) for _ in range(count)]
        is_on = all(not each.outcome and each.state.queue[0] == engine.state.queue[0] for each in guesses)
        return guesses if is_on else []

    if not (rivals and (probes := guessed(PROBES))):
        return SearchResult(usual, tried)
    anyway = rest_of_the_volley(probes[0], usual.option, styles[usual.option.style], dice)
    rivals = [each for each in rivals if each.option.orders not in anyway]
    left = BUDGET * CROWD / max(len(engine.known().pieces), CROWD) / engine.game.order_cost
    length, first = _size_of_trials(
        probes, usual.option, styles, dice, FIRST_SHARE * left / (1 + len(rivals))
    )
    for size in (first * each for each in BATCHES):
        if usual.trials:
            affordable = int(left / (size * fmean(trial.cost for trial in usual.trials))) - 1
            if affordable < 1:
                break
            rivals = _still_in(rivals, usual)[:affordable]
        if not (rivals and (guesses := guessed(size))):
            break
        batch = SharedLuck(size, dice.die(2**32))
        for place, each in enumerate([usual, *rivals]):
            if left <= 0:
                del rivals[max(place - 1, 0) :]
                break
            trials = [
                play_on(guess, each.option, styles, (batch, at), length) for at, guess in enumerate(guesses)
            ]
            each.trials += trials
            left -= sum(trial.cost for trial in trials)
    best = max(
        (each for each in rivals if each.trials), key=lambda each: _sure_lead(each, usual), default=None
    )
    is_better = best and _sure_lead(best, usual) > _lead_needed(engine)
    return SearchResult(best if best and is_better else usual, tried)


def _size_of_trials(
    guesses: Sequence[Engine], usual: Option, styles: Mapping[str, Style], dice: Dice, orders: float
) -> tuple[int, int]:
    """How long each trial is, and how many an option gets at first, given so many `orders` for each.

    A race for a goal is easily misjudged, so near its end it is played out. Earlier, or in a fight for
    points or to the death, the luck of a long trial would drown the worth of a move.
    """
    goals = [goal for side in guesses[0].game.scenario.sides for goal in side.wins]
    batch = SharedLuck(len(guesses), dice.die(2**32))

    def probed(length: int) -> list[PlayedOut]:
        return [play_on(guess, usual, styles, (batch, at), length) for at, guess in enumerate(guesses)]

    probes = probed(length := LONG if goals else SHORT)
    ended = sum(bool(each.outcome) and each.cost < LONG for each in probes)
    # Nothing shows how near a feat is until it is done.
    if goals and 2 * ended <= len(probes) and not any(goal.feat for goal in goals):
        probes = probed(length := SHORT)
    return length, min(max(int(orders / fmean(each.cost for each in probes)), FEWEST_TRIALS), MOST_TRIALS)


def _still_in(rivals: list[Tried], usual: Tried) -> list[Tried]:
    """The better half, without those that are unlikely to catch up."""
    leads = [(each.lead_over(usual), each) for each in rivals]
    leads.sort(key=lambda pair: -pair[0][0])
    return [each for (lead, error), each in leads[: (len(leads) + 1) // 2] if lead + HOPE * error > TRIFLE]


def _sure_lead(each: Tried, usual: Tried) -> float:
    lead, error = each.lead_over(usual)
    return lead - DOUBT * error


def _lead_needed(engine: Engine) -> float:
    """In its trials the enemy always comes on, so waiting looks good. Two who wait would only draw.

    So once half the time has gone, it needs ever more reason not to press on as the captain does.
    """
    game, state = engine.game, engine.state
    return 0 if has_a_clock(game, state) else HASTE * max(2 * state.round / game.scenario.rounds - 1, 0)
