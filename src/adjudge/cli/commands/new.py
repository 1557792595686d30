"""`adjudge new`"""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from adjudge.cli.drawing.terminal import show_table
from adjudge.core.reading.documents import Document
from adjudge.core.reading.words import match
from adjudge.core.rules.house import own_rules
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.finding import examples, find_own, starter_text
from adjudge.core.rules.own.games import example_games
from adjudge.core.rules.ruling import Rule
from adjudge.core.rules.system import find_rule, systems


def run(args: Namespace) -> int:
    if args.name is None:
        show_table(["Rule", "About"], [[rule.name, rule.about] for rule in _rules(args.house)])
    elif is_own(args.name) and (game := match(args.name.replace(".", "/"), example_games())):
        print(example_games()[game].read_text("utf-8"), end="")
    elif is_own(args.name):
        print(starter_text(args.name, args.house), end="")
    elif "/" in args.name:
        from adjudge.core.battle.setup.setup import shipped_file

        print(shipped_file(args.name).read_text("utf-8"), end="")
    else:
        system, rule = find_rule(args.name)
        print(system.starter(rule), end="")
    return 0


def _rules(houses: list[Path]) -> Iterator[Rule[Any, Any, Any]]:
    for system in systems():
        yield from system.rules
    own = own_rules(None, houses)
    yield from (find_own(Document({"rule": name}), houses) for name in own)
    yield from (find_own(Document.read(file)) for name, file in examples().items() if name not in own)
