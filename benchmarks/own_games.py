"""Games that are written as data: what the interpreter costs, and how well its captain plays."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from time import process_time

from adjudge import Battle
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.rules.lines import percent
from adjudge.core.rules.own.games import example_games
from adjudge.core.rules.system import registered
from adjudge.lab.simulation import simulate
from benchmarks.measuring import Row, against, agree, duration

ROOT = Path(__file__).parents[1]
_UNSEEN = 2_000  # No made-up game from this number up was looked at while the captain was tuned.


def _odds_of_a_throw(setup: Setup) -> list[object]:
    battle, found = Battle(setup, seed=1), []
    while battle.view()["acting"]["piece"] != "pitcher":
        battle.order(battle.legal_orders()[-1])
    for place in ([2, 2], [3, 3], [5, 4], [6, 5]):
        battle.overrule("big-scamp.at", place)
        found += [each["ruling"]["odds"] for each in battle.view()["orders"] if each["target"] == "big-scamp"]
    return found


def interpreted(quick: bool) -> Iterator[Row]:
    """Snowballs, as data and in Python.

    The same scenario with the same odds, simulated in one process from cold, by CPU time. Each form has its
    own captain, and the two take about as many orders.
    """
    sys.path += [str(ROOT / "tests" / "plugin"), str(ROOT / "examples" / "snowballs" / "src")]
    registered.cache_clear()
    battles = 20 if quick else 1_000
    coded, written = Setup.read("snowballs/yard"), Setup.read(ROOT / "examples" / "own" / "snowballs.yaml")
    for bot in ("captain", "random"):
        seconds = []
        for setup in (coded, written):
            start = process_time()
            simulate(setup, battles, 1, 1, dict.fromkeys(setup.sides, bot))
            seconds.append((process_time() - start) / battles)
        ratio = seconds[0] / seconds[1]
        row = {"Bots": bot, "In Python": duration(seconds[0]), "As data": duration(seconds[1])}
        yield row | {"Speed": f"{ratio:.2f}"} | against("0.33", ratio >= 1 / 3)
    agree("a throw", _odds_of_a_throw(written), _odds_of_a_throw(coded))


def _won_from_random(setup: Setup, battles: int) -> int:
    others = setup.sides[::-1]
    return sum(
        simulate(setup, battles // 2, 1, 1, {other: "random"}).tally.winners[side]
        for side, other in zip(setup.sides, others, strict=True)
    )


def captains(quick: bool) -> Iterator[Row]:
    """The captain of games of one's own, against random play.

    It plays each side in half the battles, and a draw is no win. The made-up games are put together at random
    from common mechanisms by `tests/made_up_games.py`. Those of `tests/systems/own/mechanisms.yaml` were
    written one by one, and the captain has been mended where it failed on them.
    """
    sys.path.append(str(ROOT / "tests"))
    from made_up_games import made_up
    from own_games import mechanisms

    battles, games, each = (4, 2, 2) if quick else (400, 60, 20)
    for name in example_games():
        share = _won_from_random(Setup.read(name), battles) / battles
        yield {"Game": f"`{name}`", "Battles": str(battles), "Won": percent(share)} | against(
            "90%", share >= 0.9
        )
    made = [made_up(_UNSEEN + number) for number in range(games)]
    for kind, scenarios in (("made-up games", made), ("mechanisms", [*mechanisms().values()][:games])):
        shares = [_won_from_random(Setup.read(scenario), each) / each for scenario in scenarios]
        for name, count, share in (
            (f"{len(shares)} {kind}", len(shares) * each, fmean(shares)),
            ("The worst of those", each, min(shares)),
        ):
            row = {"Game": name, "Battles": f"{count:,}", "Won": percent(share)}
            yield row | against("90%", share >= 0.9)
