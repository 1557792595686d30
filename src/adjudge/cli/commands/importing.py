"""`adjudge import`"""

import sys
from argparse import Namespace
from pathlib import Path

from adjudge.cli.drawing.terminal import complain, show_json
from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import read_bytes, to_yaml
from adjudge.core.reading.words import id_of
from adjudge.core.rules.importing import Source, as_tables, import_pieces
from adjudge.core.rules.system import System, find_system, systems


def run(args: Namespace) -> int:
    system = find_system(args.system) if args.system else _only_importer()
    pieces = import_pieces(system, map(_source, args.files))
    if args.json:
        show_json([piece.summary for piece in pieces.values()])
    else:
        print(house := to_yaml({system.name: as_tables(pieces)}), end="", flush=True)
        if len(house.encode()) > limits.FILE_BYTES:
            complain(f"a house file may have {limits.FILE_BYTES:,} bytes: import fewer at a time", "warning")
    for key, piece in pieces.items():
        renamed = [f"Its type is {key}, since another has its name"] * (key != id_of(piece.name))
        for each in piece.assumed + renamed * (not args.json):
            complain(f"{piece.name}: {each}", "note")
        for each in piece.left_out * (not args.json):
            complain(f"{piece.name}: {each}", "left out")
    return 0


def _only_importer() -> System:
    able = [system for system in systems() if system.importer]
    if len(able) != 1:
        raise BadInput(f"say which game they are for, with --system: {', '.join(each.name for each in able)}")
    return able[0]


def _source(file: str) -> Source:
    if file == "-":
        return Source("standard input", sys.stdin.buffer.read(limits.IMPORT_BYTES + 1))
    return Source(file, read_bytes(Path(file), limits.IMPORT_BYTES))
