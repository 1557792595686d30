"""What tests ask of Adjudge through its command, so that they need nothing from inside it."""

import io
import json
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from adjudge.cli.main import main


def printed_json(*words):
    with redirect_stdout(io.StringIO()) as out:
        main([*map(str, words), "--json"])
    return json.loads(out.getvalue())


@cache
def scenario_names():
    return [each["name"] for each in printed_json("scenarios")]


def verified(lines):
    """The status that `adjudge replay --verify` gives a record with these lines."""
    with TemporaryDirectory() as folder:
        record = Path(folder, "battle.jsonl")
        record.write_bytes(
            b"".join((line.encode() if isinstance(line, str) else line) + b"\n" for line in lines)
        )
        return printed_json("replay", record, "--verify")["status"]
