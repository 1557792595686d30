"""`adjudge schema`"""

from argparse import Namespace

from adjudge.cli.terminal import show_json
from adjudge.core import schemas


def run(args: Namespace) -> int:
    show_json(getattr(schemas, args.kind)())
    return 0
