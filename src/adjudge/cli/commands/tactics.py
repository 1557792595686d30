"""`adjudge tactics`"""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from adjudge.cli.drawing.lab import chart_format, progress_bar, status_of
from adjudge.cli.drawing.terminal import Part, say, show_json, show_table, show_wide_table
from adjudge.cli.options import changed
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.lab import caveats
from adjudge.lab.experiments import run_experiment
from adjudge.lab.tactics import Tactics
from adjudge.lab.verdicts import mix_in_words, whole_percent

Found = Mapping[str, Any]
_WINNING, _LOSING = 0.65, 0.35


def run(args: Namespace) -> int:
    setup = Setup.read(changed(find_scenario(args.scenario), args.set), args.house)
    kind, tactics = chart_format(args.chart), Tactics(setup, args.battles, args.seed, args.admirals)
    with progress_bar() as progress:
        finished = run_experiment(tactics, args.jobs, args.cluster, progress)
    if found := tactics.to_dict():
        if args.chart:
            from adjudge.lab.charts import tactics_chart

            notes = caveats.in_words(caveats.of_battles(setup.game.tables), "May rest")
            args.chart.write_bytes(tactics_chart(found, notes, kind))
        show_json(found) if args.json else _show(found)
    return status_of(tactics.series, finished)


def _show(found: Found) -> None:
    sides, verdict = list(found["styles"]), found["verdict"]
    say((f"{found['title']}: {found['battles']:,} battles", "bold"), f" (seed {found['seed']})")
    say()
    say((f"{verdict['heading']}. ", "bold"), verdict["reason"])
    for side in sides[:1] if len(sides) == 2 else sides:
        _show_table(found, side, [each for each in sides if each != side])
    say()
    rows = [
        [
            side,
            whole_percent(found["value"][side]),
            " to ".join(map(whole_percent, bounds)),
            mix_in_words(found["mix"][side]),
        ]
        for side, bounds in found["intervals"].items()
    ]
    show_table(["Side", "Can force", "95% interval", "Best mix"], rows)
    _show_admirals(found["admirals"])
    say()
    for remark in _remarks(found):
        say(remark)
    say()
    show_table(["", ""], [[(style, "dim"), (about, "dim")] for style, about in found["about"].items()])


def _show_admirals(admirals: Found) -> None:
    if battles := admirals["battles"]:
        rows = [
            [side, f"{admirals['wins'][side]:,} of {battles:,}", " to ".join(map(whole_percent, bounds))]
            for side, bounds in admirals["intervals"].items()
        ]
        say()
        show_table(["Side", "Its admiral won", "95% interval"], rows)


def _show_table(found: Found, side: str, enemies: list[str]) -> None:
    table, styles = found["tables"][side], found["styles"][side]
    if not enemies:
        say()
        rows = [[style, whole_percent(won)] for style, (won,) in zip(styles, table["wins"], strict=True)]
        show_table(["Style", "Succeeds"], rows)
        return
    against = enemies[0] if len(enemies) == 1 else "all its enemies"
    drawn = ". Draws are in brackets" * any(map(any, table["draws"]))
    say()
    say(f"How often {side} (rows) wins, against {against} (columns){drawn}:")
    say()
    shares = zip(styles, table["wins"], table["draws"], strict=True)
    show_wide_table(["", *styles], [[style, *map(_cell, wins, draws)] for style, wins, draws in shares])


def _cell(won: float, drawn: float) -> Part:
    text = f"{whole_percent(won):>4}" + f" ({whole_percent(drawn)[:-1]})" * (drawn >= 0.005)
    return (text, "blue") if won > _WINNING else (text, "yellow") if won < _LOSING else text


def _remarks(found: Found) -> list[str]:
    remarks = [
        f"For {side}, {style} dominates: no other does clearly better, whatever it meets."
        for side, style in found["dominant"].items()
        if style
    ] or ["No tactic dominates."]
    if len(found["styles"]) > 1:
        remarks += [
            f"Against the captain, {side} does best with {best['style']}: "
            f"{whole_percent(best['share'])} of {best['battles']:,} battles."
            for side, best in found["against_captain"].items()
        ]
    rounds = found["rounds"]
    return [
        *remarks,
        f"Half the battles are over by round {rounds['median']} with the best mixes, "
        f"and by round {rounds['captains']} with captains.",
    ]
