"""`adjudge tune`"""

import os
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from adjudge.cli.drawing.lab import chart_format, check_writable, progress_bar, status_of
from adjudge.cli.drawing.terminal import Part, bar, say, show_json, show_table
from adjudge.cli.options import changed, pairs
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.sheets import SUFFIXES
from adjudge.lab import caveats
from adjudge.lab.experiments import run_experiment
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.tuning import Tuning
from adjudge.lab.verdicts import whole_percent

Found = Mapping[str, Any]


def run(args: Namespace) -> int:
    document = changed(find_scenario(args.scenario), args.set)
    setup, kind = Setup.read(document, args.house), chart_format(args.chart)
    check_writable(args.save)
    if args.save and args.save.exists():
        raise BadInput("already exists: choose a new name", file=str(args.save))
    wanted = {"side": args.side, "target": args.to / 100, "battles": args.battles, "seed": args.seed}
    tuning = Tuning(document, setup, args.vary, risk=args.risk, bots=pairs(args.bot), **wanted)
    with progress_bar() as progress:
        finished = run_experiment(tuning, args.jobs, args.cluster, progress)
    if found := tuning.to_dict():
        if args.chart:
            from adjudge.lab.charts import tuning_chart

            notes = caveats.in_words(caveats.of_battles(setup.game.tables), "May rest")
            args.chart.write_bytes(tuning_chart(found, notes, kind))
        if args.save and finished:
            _save(found["scenario"], document, args.house, args.save)
        show_json(found) if args.json else _show(found, args.save if finished else None)
    return status_of(tuning.series, finished)


def _save(scenario: Found, document: Document, houses: list[Path], file: Path) -> None:
    """Its `house` keeps the order that was in force: its own, each `--house`, and what was varied."""

    def layers(house: Any) -> list[Any]:
        return house if isinstance(house, list) else [house] * bool(house)

    def from_there(part: Any) -> Any:
        """A layer may name a spreadsheet for one of its tables."""
        if isinstance(part, Mapping):
            return {key: from_there(each) if _may_name_a_sheet(each) else each for key, each in part.items()}
        path = document.beside(part) if isinstance(part, str) else part
        return Path(os.path.relpath(path, file.parent)).as_posix()

    own = layers(document.get("house"))
    house = [from_there(each) for each in [*own, *houses, *layers(scenario.get("house"))[len(own) :]]]
    file.write_text(to_yaml({**scenario, "house": house} if house else scenario), encoding="utf-8")


def _may_name_a_sheet(value: object) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, str) and value.lower().endswith(SUFFIXES))


def _show(found: Found, saved: Path | None) -> None:
    say((f"{found['title']}: {found['battles']:,} battles", "bold"), f" (seed {found['seed']})")
    say()
    say((f"{found['verdict']['heading']}. ", "bold"), found["verdict"]["reason"])
    say()
    headings = [
        *found["names"].values(),
        "Battles",
        "Risk" if found["risk"] else found["aim"],
        "95% interval",
        "",
    ]
    show_table(headings, [_row(each, each["values"] == found["values"]) for each in found["tried"]])
    say()
    if fresh := found["confirmation"]:
        counts = [*fresh["wins"].items(), ("nobody", fresh["draws"])]
        won = ", ".join(f"{side} {count:,}" for side, count in counts if count)
        say(
            f"The answer's figures are from {fresh['battles']:,} battles on a fresh seed, {fresh['seed']}. "
            f"Wins: {won}. Half were over by round {fresh['median_rounds']}."
        )
    say("Played by bots (", ", ".join(f"{side}: {bot}" for side, bot in found["bots"].items()), ").")
    if (left_out := found["left_out"])["points"]:
        say(f"Left out {left_out['points']:,} that are not allowed, such as {left_out['first']}.")
    say(f"Saved as {saved}." if saved else ("To keep the scenario so changed, add: --save FILE", "dim"))


def _row(tried: Found, chosen: bool) -> list[Part]:
    cells = [*map(label, tried["values"].values()), f"{tried['battles']:,}", whole_percent(tried["share"])]
    cells.append(" to ".join(map(whole_percent, tried["interval"])))
    return [*((cell, "bold") if chosen else cell for cell in cells), (bar(tried["share"], 16), "blue")]
