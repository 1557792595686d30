"""`adjudge sweep`"""

import re
from argparse import Namespace

from adjudge.cli.lab import FAILED, INTERRUPTED, chart_format, check_writable, progress_bar
from adjudge.cli.options import changed, pairs
from adjudge.cli.terminal import Part, complain, say, show_json, show_table
from adjudge.core.battle.setups import find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.ruling import percent
from adjudge.lab.points import Fought, Point
from adjudge.lab.ranges import label
from adjudge.lab.sheets import as_csv
from adjudge.lab.sweeps import Sweep, sweep


def run(args: Namespace) -> int:
    document = changed(find_scenario(args.file), args.set)
    if document.get("rule") is not None and (args.bot or args.cluster is not None):
        raise BadInput("--bot and --cluster are for a scenario: a situation's odds are exact")
    kind = chart_format(args.chart)
    check_writable(args.csv)
    battles = {name: getattr(args, name) for name in ("battles", "seed", "jobs", "cluster")}
    with progress_bar() as progress:
        swept = sweep(document, args.vary, args.house, bots=pairs(args.bot), progress=progress, **battles)
    show_json(swept.to_dict()["points"]) if args.json else _show(swept)
    if args.csv:
        text = as_csv(swept)
        # Excel needs the byte-order mark to read letters past ASCII; other readers are better off without.
        args.csv.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig"))
    if args.chart:
        from adjudge.lab.charts import sweep_chart

        args.chart.write_bytes(sweep_chart(swept, kind))
    simulations = [point.simulation for point in swept.points if isinstance(point, Fought)]
    failures = [failure for simulation in simulations for failure in simulation.tally.failures]
    if failures:
        complain(f"some battles raised, and are in no figure. Seed {failures[0].seed}: {failures[0].error}")
    return INTERRUPTED if any(each.interrupted for each in simulations) else FAILED if failures else 0


def _show(swept: Sweep) -> None:
    means, ends = swept.means, [re.sub(r".*\.(?=\D)", "", path) for path in swept.axes]
    paths = ends if len(set(ends)) == len(ends) else list(swept.axes)
    remarks = list(dict.fromkeys(point.remark for point in swept.points if point.remark))
    rows: list[list[Part]] = []
    for point in swept.points:
        row: list[Part] = [label(value) for value in point.values.values()]
        row += [_chance(point, outcome) for outcome in swept.outcomes]
        row += [f"{point.means[name]:.2f}" if name in point.means else "" for name in means]
        rows.append(row + [(point.remark, "yellow")] * bool(remarks))
    say((swept.heading, "bold"))
    say()
    show_table([*paths, *swept.outcomes, *(f"mean {name}" for name in means)] + [""] * bool(remarks), rows)
    say()
    for note in swept.notes:
        say(note)


def _chance(point: Point, outcome: str) -> str:
    if not point.chances:
        return ""
    chance, bounds = percent(point.chances.get(outcome, 0)), point.bounds(outcome)
    return f"{chance:>5} ({bounds[0] * 100:.0f}–{bounds[1] * 100:.0f})" if bounds else chance
