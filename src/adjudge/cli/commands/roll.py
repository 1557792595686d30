"""`adjudge roll`"""

from argparse import Namespace

from adjudge.cli.drawing.dice import show_understood, warn_of_hints
from adjudge.cli.drawing.terminal import say, show_json
from adjudge.core.dice.asking import TypedDice
from adjudge.core.dice.sources import read_faces


def run(args: Namespace) -> int:
    asked = TypedDice(" ".join(args.expression), args.depth)
    total, faces = asked.roll(None if args.dice is None else read_faces(args.dice), args.seed)
    if args.json:
        show_json({"expression": str(asked.pool), "total": total, "dice": faces})
        warn_of_hints(asked)
        return 0
    answer = f"{total}, {'yes' if total else 'no'}" if asked.is_question else str(total)
    say((answer, "bold"), f"  ({asked.pool} showed {', '.join(map(str, faces))})" if faces else "")
    show_understood(asked)
    return 0
