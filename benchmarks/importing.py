"""How long stat blocks take to import."""

import os
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from adjudge.core.rules.importing import Source, import_pieces
from adjudge.core.rules.system import find_system
from benchmarks.measuring import COMMAND, Row, against, agree, cold, duration

BLOCKS = Path(__file__).parents[1] / "tests" / "systems" / "calidar" / "stat_blocks"


def _children_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def stat_blocks(quick: bool) -> Iterator[Row]:
    """Stat blocks.

    Blocks in the layouts of 2014 and 2024 take turns in one text. Reading them and checking their rows is in
    CPU time. The command is `adjudge import` from start to exit, in CPU time too.
    """
    pair = b"".join((BLOCKS / name).read_bytes() for name in ("2014.txt", "2024.txt"))
    for count in (2, 34) if quick else (2, 34, 334):
        text = pair * (count // 2)
        read = partial(import_pieces, find_system("calidar"), [Source("blocks", text)])
        agree("the number of pieces", len(read()), count)
        (reading,) = cold([read], 1 if quick else 5)
        start = _children_time()
        subprocess.run([COMMAND, "import", "-"], input=text, capture_output=True, check=True)
        command = _children_time() - start
        row = {"Blocks": str(count), "Reading": duration(reading), "Each": duration(reading / count)}
        yield row | {"Command": duration(command)} | against("2 s", command < 2)
