"""`adjudge odds`"""

from argparse import Namespace

from adjudge.cli.drawing.dice import show_totals, show_understood, warn_of_hints
from adjudge.cli.drawing.terminal import say, show_json
from adjudge.core.dice.asking import TypedDice
from adjudge.core.dice.pool import chances, mean
from adjudge.core.rules.lines import percent


def run(args: Namespace) -> int:
    asked = TypedDice(" ".join(args.expression), args.depth)
    totals, estimate = asked.odds(args.sample, args.seed)
    odds, average = chances(totals), mean(totals)
    if args.json:
        distribution = {str(total): str(chance) for total, chance in odds.items()}
        answer = {"expression": str(asked.pool), "distribution": distribution, "mean": str(average)}
        show_json(answer | ({"estimate": estimate.to_dict()} if estimate else {}))
        warn_of_hints(asked)
        return 0
    if asked.is_question:
        exactly = "" if estimate or len(str(average)) > 15 or average.denominator == 1 else f" ({average})"
        say((f"{asked.pool}: {percent(average)}{exactly}", "bold"))
    else:
        say(
            (
                f"{asked.pool}: from {min(odds)} to {max(odds)}, {round(float(average), 2):g} on average",
                "bold",
            )
        )
    show_understood(asked)
    if estimate:
        say((f"This is {estimate}.", "yellow"))
    if not asked.is_question:
        show_totals(odds)
    return 0
