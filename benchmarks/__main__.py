"""Run the benchmarks, and print their figures as Markdown. A missed target is shown; a wrong answer fails."""

import os
import platform
from argparse import ArgumentParser
from compileall import compile_dir
from importlib.metadata import version
from pkgutil import resolve_name
from time import perf_counter

import adjudge
from benchmarks.measuring import show

PARTS = {
    "dice": "odds:dice",
    "pools": "pools:pools",
    "rules": "odds:rules",
    "rulings": "rulings:rulings",
    "import": "importing:stat_blocks",
    "play": "battles:random_play",
    "forks": "battles:forks",
    "pieces": "battles:many_pieces",
    "limits": "large:at_the_limits",
    "corners": "corners:corners",
    "record": "battles:long_record",
    "duel": "simulations:duel",
    "party": "party:party",
    "own": "own_games:interpreted",
    "own-bots": "own_games:captains",
    "workers": "simulations:two_workers",
    "fairness": "simulations:fairness",
    "look": "simulations:quick_look",
    "careless": "simulations:carelessness",
    "table": "rulings:table",
    "site": "site:site",
    "admiral": "admiral:strength",
    "admirals": "admiral:balance",
    "conformance": "simulations:soundness",
}
USUAL = list(PARTS)[:-3]


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (all but the last three)"
    )
    parser.add_argument("--quick", action="store_true", help="only see that it runs: the figures are rough")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"{unknown[0]} is not one of {', '.join(PARTS)}")
    # As an install does. Where Python may not keep bytecode, each timed command would compile the source.
    compile_dir(adjudge.__path__[0], quiet=1)
    peers = ", ".join(f"{name} {version(name)}" for name in ("adjudge", "icepool", "dyce", "catanatron"))
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}, {peers}.{' A quick run.' * args.quick}")
    for part in args.parts or USUAL:
        measure, start = resolve_name(f"benchmarks.{PARTS[part]}"), perf_counter()
        title, _, method = measure.__doc__.partition("\n\n")
        print(f"\n## {title.rstrip('.')}\n\n{' '.join(method.split())}\n", flush=True)
        hidden = ("Target", "Met") if args.quick else ()  # a quick run is too short to judge by
        show([{key: cell for key, cell in row.items() if key not in hidden} for row in measure(args.quick)])
        print(f"\n`python -m benchmarks {part}` took {perf_counter() - start:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
