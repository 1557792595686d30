"""`adjudge backup`"""

from argparse import Namespace
from contextlib import closing
from datetime import datetime
from pathlib import Path

from adjudge.cli.drawing.terminal import say
from adjudge.cli.options import data_folder
from adjudge.core.errors import BadInput
from adjudge.web.storage import backups
from adjudge.web.storage.database import Database, InUse


def run(args: Namespace) -> int:
    folder, file = data_folder(args.data), args.file or Path(f"adjudge-{datetime.now():%Y-%m-%d-%H%M%S}.zip")
    if not folder.is_dir():
        raise BadInput("is not a data folder, so there is nothing to back up", file=str(folder))
    if file.exists():
        raise BadInput("already exists, and a backup never overwrites: name a new file", file=str(file))
    try:
        with closing(Database(folder, upgrade=False)) as database:
            backups.sweep(folder)
            with backups.created(file) as out:
                holdings = backups.back_up(database, out)
    except InUse:
        raise OSError(f"a server is using {folder}: stop it, or press Back up on its first page") from None
    say(f"Backed up {backups.in_words(holdings)} to {file}")
    return 0
