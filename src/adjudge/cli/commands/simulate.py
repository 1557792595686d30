"""`adjudge simulate`"""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from adjudge.battle import Battle
from adjudge.cli.drawing.lab import FAILED, INTERRUPTED, chart_format, progress_bar
from adjudge.cli.drawing.report import show_report
from adjudge.cli.drawing.terminal import Part, bar, complain, say, show_json, show_table
from adjudge.cli.options import changed, pairs
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.rules.lines import percent
from adjudge.lab import limits
from adjudge.lab.simulation import Simulation, simulate
from adjudge.lab.sweeps.points import Fought
from adjudge.lab.tally import battle_seed


def run(args: Namespace) -> int:
    setup, bots = Setup.read(changed(find_scenario(args.scenario), args.set), args.house), pairs(args.bot)
    if args.replay is not None:
        return _replay(setup, bots, args)
    if args.record:
        raise BadInput("--record keeps one battle: choose it with --replay")
    kind = chart_format(args.chart)
    with progress_bar() as progress:
        simulation = simulate(setup, args.battles, args.seed, args.jobs, bots, progress, args.cluster)
    if args.chart and simulation.battles:
        from adjudge.lab.charts import simulation_chart

        args.chart.write_bytes(simulation_chart(simulation, kind))
    show_json(simulation.to_dict()) if args.json else _show(simulation)
    for number, seed, error in simulation.tally.failures:
        complain(f"battle {number} (seed {seed}) raised {error}")
    if simulation.tally.failed:
        complain(f"{simulation.tally.failed:,} of the battles raised, and are in none of the figures")
    if simulation.interrupted:
        complain(f"stopped after {simulation.battles:,} of {simulation.asked:,} battles", "warning")
    return INTERRUPTED if simulation.interrupted else FAILED if simulation.tally.failed else 0


def _replay(setup: Setup, bots: Mapping[str, str], args: Namespace) -> int:
    if args.seed is None:
        raise BadInput("--replay needs the --seed of the simulation")
    if args.chart:
        raise BadInput("give --replay or --chart, not both")
    if not 1 <= args.replay <= limits.BATTLES:
        raise BadInput(f"must be a battle's number, from 1 to {limits.BATTLES:,}", "replay")
    battle = Battle(setup, seed=battle_seed(args.seed, args.replay), record=args.record, bots=bots)
    while not battle.outcome:
        battle.bot()
    show_json({**battle.summary(), "seed": battle.seed}) if args.json else show_report(battle)
    return 0


def _show(simulation: Simulation) -> None:
    data = simulation.to_dict()
    say((f"{data['title']}: {simulation.battles:,} battles", "bold"), f" (seed {simulation.seed})")
    if not simulation.battles:
        return
    point, rounds = Fought({}, simulation), data["rounds"]
    rows: list[list[Part]] = []
    for (outcome, chance), bot in zip(point.chances.items(), [*simulation.bots.values(), ""], strict=True):
        bounds = " to ".join(map(percent, point.bounds(outcome)))
        rows.append([outcome, bot, percent(chance), bounds, (bar(chance, 24), "blue")])
    say()
    show_table(["Result", "Bot", "Share", "95% interval", ""], rows)
    say()
    say(
        f"A battle lasts {rounds['mean']:.1f} rounds on average: from {rounds['shortest']} to "
        f"{rounds['longest']}, and half are over by round {rounds['median']}."
    )
    for party in data["risks"]:
        _show_risks(party)
    _show_damage(data)
    say()
    endings = [[each["reason"], f"{each['battles']:,}", str(each["first"])] for each in data["endings"]]
    show_table(["Ending", "Battles", "First"], endings)
    if data["findings"]:
        say()
        say(("What the battles showed", "bold"))
    for finding in data["findings"]:
        say(finding["text"], indent=2)
    say()
    say((f"To read a battle by its number, add: --seed {simulation.seed} --replay NUMBER", "dim"))


def _show_risks(party: Mapping[str, Any]) -> None:
    chances = [(each["name"], each) for each in party["heroes"]]
    chances += [("Any hero", party["any"]), ("Every hero", party["all"])] * (len(chances) > 1)
    rows: list[list[Part]] = [
        [
            who,
            percent(each["share"]),
            " to ".join(map(percent, each["interval"])),
            (bar(each["share"], 24), "red"),
        ]
        for who, each in chances
    ]
    say()
    say((f"Is this too deadly for {party['side']}?", "bold"))
    show_table(["Goes down", "Chance", "95% interval", ""], rows)


def _show_damage(data: Mapping[str, Any]) -> None:
    pieces = [
        [each["name"], each["side"], percent(each["lost"] / data["battles"])]
        + [each["in_words"][figure] for figure in ("dealt", "taken")]
        for each in data["pieces"]
    ]
    say()
    show_table(["Piece", "Side", "Lost", "Damage dealt", "Damage taken"], pieces)
    weapons = [
        [each["name"] or "(no piece)", each["weapon"], f"{each['hits']:.2f}", each["in_words"]]
        for each in data["weapons"]
    ]
    if weapons:
        say()
        show_table(["Piece", "Weapon", "Hits a battle", "Damage a battle"], weapons)
