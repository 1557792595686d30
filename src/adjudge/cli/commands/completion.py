"""`adjudge completion`"""

from argparse import Namespace

import shtab

from adjudge.cli.parser import build


def run(args: Namespace) -> int:
    parser = build()
    for command in next(action for action in parser._actions if action.dest == "command").choices.values():  # type: ignore[union-attr]  # noqa: SLF001 - argparse has no other way
        for action in command._actions:  # noqa: SLF001 - argparse has no other way
            if action.metavar in ("FILE", "FOLDER", "RECORD") or action.dest in ("file", "files", "scenario"):
                action.complete = shtab.FILE
    print(shtab.complete(parser, args.shell))
    return 0
