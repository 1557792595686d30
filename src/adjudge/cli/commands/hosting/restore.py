"""`adjudge restore`"""

from argparse import Namespace

from adjudge.cli.drawing.terminal import say
from adjudge.cli.options import data_folder
from adjudge.core.errors import Refused
from adjudge.web.storage import backups
from adjudge.web.storage.database import InUse


def run(args: Namespace) -> int:
    folder = data_folder(args.data)
    try:
        with args.file.open("rb") as file, backups.opened(file, str(args.file), folder) as backup:
            result = backups.restore_folder(folder, backup, replace=args.replace)
    except InUse:
        raise OSError(f"a server is using {folder}: stop it, or press Restore on its first page") from None
    except Refused as refused:
        advice = "Add --replace to do that and keep a copy, or choose another folder with --data."
        raise Refused("replace", f"{refused} {advice}") from None
    say(f"Restored {backups.in_words(result['restored'])} to {folder}")
    if result["kept"]:
        say(f"What was there is kept in {result['kept']}")
    for name in result["renamed"]:
        say(f"A different file had its name, so one is restored as {name}")
    return 0
