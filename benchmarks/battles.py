"""The cost of an order, and of opening a record."""

import random
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from itertools import count, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import catanatron

from adjudge import BadInput, Battle
from adjudge.bots.playout import play_out
from adjudge.bots.registry import choose
from adjudge.core.battle.model.orders import as_text
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.reading.documents import Document
from benchmarks.measuring import Row, against, agree, cooler, duration, rate, scenarios, timed

FIGHTS = ("calidar/duel", "eclipse/powder-and-string", "intercept/gravity-well")


def _orders_a_second(setup: Setup, bot: str, seconds: float) -> float:
    cooler()()
    bots = dict.fromkeys(setup.sides, bot)
    return rate(lambda seed: play_out(setup, seed, bots).orders, seconds)


def _catan_steps(seed: int) -> int:
    random.seed(seed)
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed + 1)
    game.play()
    return len(game.state.actions)


def _beside_catan(setup: Setup, seconds: float) -> tuple[float, float]:
    """Our orders and Catan's steps for each CPU second. Whichever has had less time plays next."""
    cooler()()
    bots = dict.fromkeys(setup.sides, "random")
    players = [lambda seed: play_out(setup, seed, bots).orders, _catan_steps]
    seeds, steps, spent = [count(), count()], [0, 0], [0.0, 0.0]
    while min(spent) < seconds:
        at, start = spent.index(min(spent)), process_time()
        steps[at] += players[at](next(seeds[at]))
        spent[at] += process_time() - start
    return steps[0] / spent[0], steps[1] / spent[1]


def random_play(quick: bool) -> Iterator[Row]:
    """Random play beside Catanatron.

    Whole battles between random bots on one core, set-up included, from cold caches, for each CPU second.
    Catanatron plays Catan between four random players, in turns with ours so that a busy moment hits both.
    It is another game, so only a yardstick.
    """
    for name in scenarios():
        ours, theirs = _beside_catan(Setup.read(name), 0.1 if quick else 2)
        row = {"Scenario": f"`{name}`", "Orders a second": f"{ours:,.0f}", "Catanatron": f"{theirs:,.0f}"}
        yield row | {"Ratio": f"{ours / theirs:.2f}"} | against("1", ours >= theirs)


def _crowded(name: str, times: int) -> Setup:
    """The scenario with copies of each piece, on the nearest free places that the game accepts."""
    data = deepcopy(dict(find_scenario(name).data))
    setup = Setup.read(data)
    taken = {each.entrant.at for each in setup.game.scenario.listed()}
    for side in data["sides"]:
        for piece in list(side["pieces"]):
            around = product(*(range(line - 6, line + 7) for line in piece["at"]))
            places = sorted(around, key=partial(setup.game.distance, tuple(piece["at"])))
            wanted = len(side["pieces"]) + times - 1
            for at in (at for at in places if at not in taken and len(side["pieces"]) < wanted):
                side["pieces"].append(piece | {"at": list(at)})
                try:
                    setup = Setup.read(data)
                    taken.add(at)
                except BadInput:
                    side["pieces"].pop()
    return setup


def many_pieces(quick: bool) -> Iterator[Row]:
    """Ten times the pieces.

    CPU time for an order, the bot's thinking included, over whole battles. Each piece gets nine copies
    around it, on the same map.
    """
    for name in FIGHTS:
        setups = Setup.read(name), _crowded(name, 10)
        few, many = (len(setup.game.scenario.listed()) for setup in setups)
        agree(f"the pieces of {name}", many, 10 * few)
        for bot in ("captain", "random"):
            small, large = (1 / _orders_a_second(setup, bot, 0.1 if quick else 1) for setup in setups)
            row = {"Scenario": f"`{name}`", "Bot": bot, "Pieces": f"{few} and {many}"}
            row |= {"An order": f"{duration(small)} and {duration(large)}", "Ratio": f"{large / small:.1f}"}
            yield row | against("at most 10", large <= 10 * small)


def endless_duel() -> Document:
    """No ship can be brought down, and none has marines to board with."""
    duel = find_scenario("calidar/duel").set("rounds", 10_000)
    for side in range(2):
        duel = duel.set(f"sides.{side}.pieces.0.sr", 1_000_000).set(f"sides.{side}.pieces.0.marines", 0)
    return duel


def long_record(quick: bool) -> Iterator[Row]:
    """Opening a long record.

    Captains fight a duel that cannot end, and each order is a line of the record. The time is CPU time for
    `Battle.open` and a first view, and the battle that opens is checked to be the one that was played.
    """
    orders, lines = 500 if quick else 10_000, list[str]()
    battle = Battle(endless_duel(), seed=1, record=lines.append)
    while battle.version < orders:
        recorded = battle.recorded
        for order in choose("captain", recorded.setup, recorded.engine, battle.seed, battle.version):
            battle.order(as_text([order]))
    with TemporaryDirectory() as folder:
        file = Path(folder) / "long.jsonl"
        file.write_text("".join(line.rstrip("\n") + "\n" for line in lines), "utf-8")
        agree("the record", Battle.open(file).summary(), battle.summary())
        seconds, size = timed(lambda: Battle.open(file).view()), file.stat().st_size
    row = {"Orders": f"{battle.version:,}", "Size": f"{size / 1e6:.1f} MB", "Opens in": duration(seconds)}
    yield row | against("about 1 s", seconds < 1.25)


def forks(quick: bool) -> Iterator[Row]:
    """A fork.

    The median CPU time of `battle.fork()` and of a guess by the acting side, each over that of
    `battle.bot("random")`, through the first 60 orders of a battle.
    """
    for name in scenarios():
        battle, times = Battle(name, seed=1), []
        while not battle.outcome and battle.version < (10 if quick else 60):
            works = battle.fork, lambda b=battle: b.fork(b.acting, seed=1), lambda b=battle: b.bot("random")
            times.append([timed(work) for work in works])
        fork, guess, order = map(median, zip(*times, strict=True))
        row = {"Scenario": f"`{name}`", "Fork": f"{fork / order:.2f}", "Guess": f"{guess / order:.2f}"}
        yield row | against("a fork at most 2", fork <= 2 * order)
