"""`adjudge replay`"""

from argparse import Namespace
from typing import Any

from adjudge.battle import Battle
from adjudge.cli.drawing.report import show_report
from adjudge.cli.drawing.terminal import say, show_json
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.entries import read_lines
from adjudge.core.battle.record.journal import Journal
from adjudge.core.battle.verify import verify


def run(args: Namespace) -> int:
    if not args.verify:
        battle = Battle.open(args.record)
        show_json(_summary(battle, args.side)) if args.json else show_report(battle, args.side)
        return 0
    name = str(args.record)
    record = read_lines(Journal(args.record).read(), name, strict=False)
    verdict = verify(record)
    altered = verdict.status == "altered"
    if args.json:
        show_json({**({} if altered else Battle.resume(record, name=name).summary()), **verdict._asdict()})
    else:
        say((verdict.message, "bold red" if altered else "bold"))
    return 0 if verdict.status == "sound" else 1


def _summary(battle: Battle, seat: str) -> dict[str, Any]:
    """A side is told neither of the orders that it did not see, nor the digest of all the secrets."""
    if (seat := battle.seat(seat)) == REFEREE:
        return battle.summary()
    return battle.summary() | {"orders": battle.recorded.history.orders_seen_by(seat), "digest": None}
