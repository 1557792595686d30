"""Every command and flag. Each command's work is in its module under `commands`."""

import re
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from adjudge.core.reading.words import plain_signs

_SHARED: dict[str, dict[str, Any]] = {
    "--json": {"action": "store_true", "help": "print JSON"},
    "--seed": {"type": int, "metavar": "N", "help": "the same seed gives the same dice"},
    "--dice": {"metavar": "FACES", "help": "the faces of real dice, in order, such as 11,3,4"},
    "--depth": {"type": int, "metavar": "N", "default": 9, "help": "the most times a die explodes (9)"},
    "--sample": {"type": int, "metavar": "N", "help": "estimate the odds from N rolls, such as 10000"},
    "--house": {"type": Path, "metavar": "FILE", "help": "your own table values, as YAML or a spreadsheet"},
    "--set": {"metavar": "PATH=VALUE", "help": "change one field, such as target.ar=30"},
    "--bot": {
        "metavar": "SIDE=NAME",
        "help": "a side's bot: captain, admiral, random or a style",
    },
    "--record": {"type": Path, "metavar": "FILE", "help": "write the record to this new file"},
    "--chart": {"type": Path, "metavar": "FILE", "help": "draw a chart, as .png or .svg"},
    "--jobs": {"type": int, "metavar": "N", "help": "processes to use (one for each core)"},
    "--data": {"type": Path, "metavar": "FOLDER", "help": "where battles are kept"},
    "--cluster": {"metavar": "ADDRESS", "help": "run on this Dask cluster"},
}
_REPEATED = ("--house", "--set", "--bot")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("adjudge", version("adjudge"))
        parser.exit()


def percentage(typed: str) -> float:
    """argparse names this function when it refuses a value."""
    return float(typed.strip().removesuffix("%"))


def build() -> ArgumentParser:
    parser = ArgumentParser("adjudge", description="A referee for tabletop combat.", allow_abbrev=False)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    def command(name: str, about: str, flags: str = "", module: str = "") -> ArgumentParser:
        each = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        each.set_defaults(module=module or name)
        for flag in flags.split():
            repeated: dict[str, Any] = {"action": "append", "default": []} if flag in _REPEATED else {}
            each.add_argument(flag, **_SHARED[flag], **repeated)
        return each

    def battles(each: ArgumentParser, usual: int = 1000, about: str = "battles to play") -> None:
        each.add_argument("-n", "--battles", type=int, default=usual, metavar="N", help=f"{about} ({usual})")

    each = command(
        "rule", "Rule on a situation, with reasons and odds", "--dice --seed --set --house --sample --json"
    )
    each.add_argument("file", help="a situation, or - for standard input")
    each.add_argument("--roll", action="store_true", help="roll the dice")

    each = command("new", "Print a commented situation or scenario to start from", "--house")
    each.add_argument(
        "name", nargs="?", metavar="RULE", help="a rule or a shipped scenario; none lists the rules"
    )

    for each in (
        command("roll", "Roll dice", "--dice --seed --depth --json"),
        command("odds", "Give the exact odds of dice", "--depth --sample --seed --json"),
    ):
        each.add_argument(
            "expression", nargs="+", metavar="EXPR", help="such as 2d6+1, 4d6kh3 or '6d10cs>=8'"
        )

    each = command("tables", "Show the tables, and whose each number is", "--house --json")
    each.add_argument("system", nargs="?", metavar="SYSTEM", help="a game; none shows them all")
    each.add_argument("table", nargs="?", metavar="TABLE", help="one of its tables")
    each.add_argument("--export", type=Path, metavar="FOLDER", help="write them as house files and CSV")
    each.add_argument("--markdown", action="store_true", help="print Markdown")

    each = command("import", "Turn stat blocks or a party into a house file", "--json", "importing")
    each.add_argument(
        "files", nargs="+", metavar="FILE", help="text, JSON or a spreadsheet; - is standard input"
    )
    each.add_argument("--system", metavar="SYSTEM", help="the game that they are for, if several can import")

    command("scenarios", "List the shipped scenarios", "--json")

    each = command("play", "Play a battle, or resume one", "--bot --seed --record --set --house --json")
    each.add_argument("scenario", metavar="SCENARIO|RECORD", help="a shipped scenario's name, or a file")
    each.add_argument("--bots", action="store_true", help="let bots play every side")
    each.add_argument("--real-dice", action="store_true", help="ask for the faces of real dice")
    each.add_argument("--after", type=Path, metavar="RECORD", help="pieces start as they ended there")
    each.add_argument(
        "--repair",
        action="append",
        default=[],
        metavar="PIECE=HOW",
        help="first: a number, all, back or fresh",
    )

    each = command("replay", "Tell a recorded battle", "--json")
    each.add_argument("record", type=Path, metavar="RECORD")
    each.add_argument("--verify", action="store_true", help="play it again, and find any altered order")
    each.add_argument("--side", default="referee", metavar="SIDE", help="tell only what this side knew")

    each = command("report", "Write a battle's story in Markdown")
    each.add_argument("record", type=Path, metavar="RECORD")
    each.add_argument("--side", default="referee", metavar="SIDE", help="tell only what this side knew")

    lab = "--seed --jobs --bot --cluster --house --chart --json"
    each = command("simulate", "Play many battles between bots", f"{lab} --set --record")
    each.add_argument("scenario", metavar="SCENARIO")
    each.add_argument("--replay", type=int, metavar="K", help="tell battle number K instead")
    battles(each)

    each = command("sweep", "Vary fields of a situation or scenario", f"{lab} --set")
    each.add_argument("file", metavar="FILE", help="a situation, or a scenario's file or name")
    each.add_argument(
        "--vary", action="append", required=True, metavar="PATH=VALUES", help="such as distance=1..9"
    )
    each.add_argument("--csv", type=Path, metavar="FILE", help="write the table as CSV")
    each.add_argument("--decimal-comma", action="store_true", help="in the CSV, write 2,5 and semicolons")
    battles(each)

    each = command(
        "tactics",
        "Play every style against every style, and find what each side can force",
        "--seed --jobs --cluster --house --set --chart --json",
    )
    each.add_argument("scenario", metavar="SCENARIO")
    battles(each, 40, "battles for each pairing; as many again go where they matter most")
    each.add_argument(
        "--admirals", type=int, default=30, metavar="N", help="battles between admirals, or 0 for none (30)"
    )

    each = command("tune", "Vary a scenario until a win or a risk is as likely as you ask", f"{lab} --set")
    each.add_argument("scenario", metavar="SCENARIO")
    each.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="PATH=VALUES",
        help="once or twice, such as sides.crown.pieces.ark.sr=40..120 or sides.crown.pieces.ark.count=1..3",
    )
    each.add_argument("--side", metavar="SIDE", help="whose share of the wins (the first side's)")
    each.add_argument("--risk", metavar="WHO", help="or the risk that a hero goes down: any, all or a name")
    each.add_argument("--to", type=percentage, default=50, metavar="PERCENT", help="the chance wanted (50)")
    each.add_argument("--save", type=Path, metavar="FILE", help="write the tuned scenario to this new file")
    battles(each, 400, "battles to confirm the answer; the search takes about four times as many")

    each = command("rounds", "Give the odds of how many rounds attacks need", "--house --chart --json")
    each.add_argument("files", nargs="+", metavar="FILE[:COUNT]", help="the attacks made each round")
    each.add_argument("--points", type=int, required=True, metavar="N", help="the damage that ends it")
    each.add_argument("--most", type=int, default=30, metavar="N", help="rounds to work out (30)")

    each = command("serve", "Open the shared map in the browser", "--data", "hosting.serve")
    each.add_argument("--port", type=int, default=8000, metavar="N", help="the port to listen on (8000)")
    each.add_argument("--lan", action="store_true", help="let other devices on your network join")
    each.add_argument("--public-url", metavar="URL", help="the address at which a proxy or tunnel serves it")
    each.add_argument("--new-tokens", action="store_true", help="replace your link and every seat's")
    each.add_argument("--no-browser", action="store_true", help="do not open a browser")

    each = command("backup", "Pack the whole data folder into one file", "--data", "hosting.backup")
    each.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a new .zip file")

    each = command("restore", "Restore a backup, here or on another machine", "--data", "hosting.restore")
    each.add_argument("file", type=Path, metavar="FILE", help="a backup")
    each.add_argument("--replace", action="store_true", help="replace what is there, and keep a copy of it")

    each = command("schema", "Print a JSON Schema, for completion in editors")
    each.add_argument("kind", choices=["situation", "scenario", "house"])

    each = command("completion", "Print a script that completes commands in your shell")
    each.add_argument("shell", choices=["bash", "zsh", "tcsh"])
    return parser


def parse(argv: Sequence[str]) -> Namespace:
    parser = build()
    # A space keeps dice with a sign in front, such as -1d4+6, from being taken for a flag.
    signed = [
        f" {plain_signs(word)}" if re.match(r"[-−–]\s*(\d*[dD][\d%fF{(]|[({,])|[-−–]\d", word) else word
        for word in argv
    ]
    args = parser.parse_args(signed)
    if args.command is None:
        parser.print_help()
        parser.exit()
    return args
