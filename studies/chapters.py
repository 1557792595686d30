"""Calidar: what are the captain's habits in the optional chapters worth? `python -m studies.chapters`."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudge.core.battle.setup.setup import Setup
from adjudge.kit import Dice, Order
from adjudge.lab.intervals import interval
from adjudge.lab.tally import fight
from adjudge.systems.calidar.battle.state import Fight
from adjudge.systems.calidar.bot import captain
from adjudge.systems.calidar.bot.goals import CAPTAIN, Habits
from adjudge.systems.calidar.game import Calidar

TRIALS = {
    ("calidar/powder-run", "Corsairs"): {
        "Has every habit": Habits(),
        "Never aims for the rigging": Habits(aims=False),
    },
    ("calidar/powder-run", "Crown"): {
        "Has every habit": Habits(),
        "Never fights a fire": Habits(fights_fires=False),
    },
    ("calidar/fire-drake", "Patrol"): {
        "Has every habit": Habits(),
        "Never fights a fire": Habits(fights_fires=False),
        "Never spreads out": Habits(spreads_out=False),
    },
}


def wins(scenario: str, side: str, habits: Habits, battles: int, seed: int = 1) -> int:
    """How often a side wins with these habits, against a captain who has them all."""

    class Trial(Calidar):
        def captain(self, state: Fight, dice: Dice) -> Sequence[Order]:
            return captain.captain(self.turn(state), habits if state.acting.side == side else CAPTAIN)

    setup = Setup.read(scenario)
    setup = replace(setup, game=Trial(setup.game.scenario, setup.game.tables))
    tally = fight(setup, seed, range(1, battles + 1), dict.fromkeys(setup.sides, "captain"))
    if tally.failures:
        raise RuntimeError(tally.failures[0])
    return tally.winners[side]


def table(battles: int, seed: int) -> Iterator[str]:
    yield "| Scenario | Side | Its captain | Battles | Wins | 95% interval |"
    yield "|---|---|---|---|---|---|"
    for (scenario, side), captains in TRIALS.items():
        for name, habits in captains.items():
            won = wins(scenario, side, habits, battles, seed)
            low, high = interval(won, battles)
            figures = f"{battles} | {won / battles:.0%} | {low:.0%} to {high:.0%}"
            yield f"| `{scenario}` | {side} | {name} | {figures} |"


if __name__ == "__main__":
    parser = ArgumentParser("python -m studies.chapters", description=__doc__)
    parser.add_argument("--battles", type=int, default=200, help="for each row")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    for line in table(chosen.battles, chosen.seed):
        print(line, flush=True)
