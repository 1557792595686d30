"""`adjudge scenarios`"""

from argparse import Namespace

from adjudge.cli.drawing.terminal import complain, say, show_json
from adjudge.core.battle.setup.setup import Setup, shipped_scenarios
from adjudge.core.errors import BadInput


def run(args: Namespace) -> int:
    setups = {}
    for name in shipped_scenarios():
        try:
            setups[name] = Setup.read(name)
        except BadInput as error:
            complain(f"{name} is left out: {error}", "warning")
    if args.json:
        show_json(
            [
                {
                    "name": name,
                    "system": setup.system.name,
                    "sides": setup.sides,
                    "title": setup.game.scenario.title,
                    "about": setup.game.scenario.about,
                }
                for name, setup in setups.items()
            ]
        )
        return 0
    for name, setup in setups.items():
        say((name, "bold"), f"  {setup.game.scenario.title} ({' against '.join(setup.sides)})")
        say(setup.game.scenario.about, indent=2)
        say()
    return 0
