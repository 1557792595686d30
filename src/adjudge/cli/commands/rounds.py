"""`adjudge rounds`"""

import re
from argparse import Namespace
from pathlib import Path

from adjudge.cli.drawing.lab import chart_format
from adjudge.cli.drawing.terminal import Part, bar, say, show_json, show_table
from adjudge.core.reading.documents import Document
from adjudge.core.rules.lines import percent
from adjudge.core.rules.situations import rule_on
from adjudge.lab import caveats
from adjudge.lab.rounds import TAIL, DamageOdds, Rounds, rounds_to_remove


def run(args: Namespace) -> int:
    kind = chart_format(args.chart)
    attacks: list[tuple[str, DamageOdds]] = []
    rests_on: list[caveats.Caveat] = []
    for given in args.files:
        counted = re.fullmatch(r"(.+):([+-]?[0-9]{1,9})", given)
        document = Document.read(counted[1] if counted else given)
        ruling = rule_on(document, args.house)
        with document.blamed():
            attacks.append(
                (Path(document.name).stem, DamageOdds.of(ruling, int(counted[2]) if counted else 1))
            )
        rests_on += caveats.of_ruling(ruling)
    rounds = rounds_to_remove(args.points, [attack for _, attack in attacks], args.most)
    volley = ", ".join(
        f"{each.times} × {name} ({float(each.mean):.2f} damage each, on average)" for name, each in attacks
    )
    notes = [f"Each round: {volley}.", *caveats.in_words(rests_on)]
    if args.chart:
        from adjudge.lab.charts import rounds_chart

        args.chart.write_bytes(rounds_chart(rounds, notes, kind))
    answer = {**rounds.to_dict(), "rests_on": caveats.to_plain(rests_on)}
    show_json(answer) if args.json else _show(rounds, notes)
    return 0


def _show(rounds: Rounds, notes: list[str]) -> None:
    say((rounds.heading, "bold"))
    down_in, down_by = rounds.down_in, rounds.down_by
    rows: list[list[Part]] = [
        [
            str(n),
            percent(down_in[n]),
            percent(down_by[n]),
            (bar(down_in[n] / max(down_in.values()), 40), "blue"),
        ]
        for n in rounds.likely
    ]
    say()
    if rows:
        show_table(["Round", "Down in it", "Down by it", ""], rows)
        say()
    if rounds.standing[-1] >= TAIL:
        say(f"Still standing after round {len(down_in)}: {percent(rounds.standing[-1])}.")
    for note in notes:
        say(note)
