"""`adjudge sweep`"""

import re
from argparse import Namespace

from adjudge.cli.drawing.lab import FAILED, INTERRUPTED, chart_format, check_writable, progress_bar
from adjudge.cli.drawing.terminal import complain, say, show_json, show_wide_table
from adjudge.cli.options import changed, pairs
from adjudge.core.battle.setup.setup import find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.rules.lines import percent
from adjudge.lab.sweeps.points import Fought, Point
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.sweeps.spreadsheet import as_csv
from adjudge.lab.sweeps.sweep import Sweep, sweep


def run(args: Namespace) -> int:
    document = changed(find_scenario(args.file), args.set)
    if document.get("rule") is not None and (args.bot or args.cluster is not None):
        raise BadInput("--bot and --cluster are for a scenario: a situation's odds are exact")
    kind = chart_format(args.chart)
    check_writable(args.csv)
    battles = {name: getattr(args, name) for name in ("battles", "seed", "jobs", "cluster")}
    with progress_bar() as progress:
        swept = sweep(document, args.vary, args.house, bots=pairs(args.bot), progress=progress, **battles)
    if args.csv:
        text = as_csv(swept, decimal_comma=args.decimal_comma)
        # Excel needs the byte-order mark to read letters past ASCII; other readers are better off without.
        args.csv.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig"))
    if args.chart:
        from adjudge.lab.charts import sweep_chart

        args.chart.write_bytes(sweep_chart(swept, kind))
    show_json(swept.to_dict()["points"]) if args.json else _show(swept)
    simulations = [point.simulation for point in swept.points if isinstance(point, Fought)]
    failures = [failure for simulation in simulations for failure in simulation.tally.failures]
    if failures:
        complain(f"some battles raised, and are in no figure. Seed {failures[0].seed}: {failures[0].error}")
    return INTERRUPTED if any(each.interrupted for each in simulations) else FAILED if failures else 0


def _show(swept: Sweep) -> None:
    points, ends = swept.points, [re.sub(r".*\.(?=\D)", "", path) for path in swept.axes]
    headings = ends if len(set(ends)) == len(ends) else list(swept.axes)
    values = [
        [heading, *(label(point.values[path]) for point in points)]
        for heading, path in zip(headings, swept.axes, strict=True)
    ]
    figures = [[outcome, *(_chance(point, outcome) for point in points)] for outcome in swept.outcomes]
    for name in swept.means:
        figures.append([f"mean {name}", *(f"{p.means[name]:.2f}" if name in p.means else "" for p in points)])
    remarks = [["", *(point.remark for point in points)]] * any(point.remark for point in points)
    say((swept.heading, "bold"))
    say()
    top, *rows = zip(*values, *figures, *remarks, strict=True)
    show_wide_table(top, rows, len(values), len(remarks))
    say()
    for note in swept.notes:
        say(note)


def _chance(point: Point, outcome: str) -> str:
    if not point.chances:
        return ""
    chance, bounds = percent(point.chances.get(outcome, 0)), point.bounds(outcome)
    return f"{chance:>5} ({bounds[0] * 100:.0f}–{bounds[1] * 100:.0f})" if bounds else chance
