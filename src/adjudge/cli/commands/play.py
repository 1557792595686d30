"""`adjudge play`"""

from argparse import Namespace
from datetime import datetime
from pathlib import Path

import platformdirs

from adjudge.battle import Battle
from adjudge.bots.registry import bots_for
from adjudge.cli.drawing.report import show_carried, show_report
from adjudge.cli.drawing.terminal import say, show_json
from adjudge.cli.keyboard.prompt import Prompt
from adjudge.cli.options import changed, pairs
from adjudge.core.battle.campaign.carry_over import CarryOver
from adjudge.core.battle.record.entries import is_record
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import id_of, match


def run(args: Namespace) -> int:
    if args.json and not args.bots:
        raise BadInput("--json needs --bots")
    battle, record = _resume(args) if is_record(Path(args.scenario)) else _start(args)
    if args.bots:
        while not battle.outcome:
            battle.roll() if battle.pending else battle.bot()
        show_json(battle.summary()) if args.json else show_report(battle)
    else:
        Prompt(battle).run()
        say()
        print(f"The battle is saved in {record}")
    return 0


def _seats(setup: Setup, bots: dict[str, str], args: Namespace) -> dict[str, str]:
    chosen = bots | {setup.side(side): bot for side, bot in pairs(args.bot).items()}
    return bots_for(setup, {side: bot for side, bot in chosen.items() if not match(bot, ["person"])})


def _resume(args: Namespace) -> tuple[Battle, Path]:
    if args.seed is not None or args.record or args.house or args.set or args.after or args.repair:
        raise BadInput("a record keeps its own seed, scenario and tables, and is added to where it is")
    battle = Battle.open(args.scenario)
    battle.hand_over(_seats(battle.recorded.setup, battle.bots, args))
    if args.real_dice:
        battle.real_dice = [side for side in battle.sides if side not in battle.bots]
    return battle, Path(args.scenario)


def _carried(setup: Setup, args: Namespace) -> Setup:
    repairs = {
        name: {word: True} if (word := match(how, ["back", "fresh"])) else {"heal": how}
        for name, how in pairs(args.repair).items()
    }
    carried = CarryOver(setup, Battle.open(args.after).recorded, repairs)
    if carried.problem:
        raise BadInput(f"{carried.problem} See --repair in `adjudge play --help`.")
    if not args.json:
        show_carried(carried)
    return carried.setup


def _start(args: Namespace) -> tuple[Battle, Path | None]:
    setup = Setup.read(changed(find_scenario(args.scenario), args.set), args.house)
    bots, record = _seats(setup, {}, args), args.record
    if args.after:
        setup = _carried(setup, args)
        bots = {side: bot for side, bot in bots.items() if side in setup.sides}
    elif args.repair:
        raise BadInput("--repair needs --after")
    if record is None and not args.bots:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"[:-3] + f"-{id_of(setup.game.scenario.title)[:40]}.jsonl"
        record = platformdirs.user_data_path("adjudge", appauthor=False) / "records" / name
        record.parent.mkdir(parents=True, exist_ok=True)
    people = [side for side in setup.sides if side not in bots]
    real_dice = people if args.real_dice and not args.bots else []
    return Battle(setup, seed=args.seed, record=record, bots=bots, real_dice=real_dice), record
