"""`adjudge tables`"""

import csv
import re
from argparse import Namespace
from collections.abc import Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from adjudge.cli.drawing.terminal import MARK_STYLES, WIDTH, Part, say, show_json, show_table
from adjudge.core.errors import BadInput
from adjudge.core.reading.cells import as_cell, number_cell
from adjudge.core.reading.documents import to_yaml
from adjudge.core.reading.paths import leaves
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.house import tables_for
from adjudge.core.rules.system import System, find_system, systems
from adjudge.core.rules.tables import mark_name

Table = Mapping[str, Any]  # one table of `Tables.to_dict`
LEGEND = (
    "P is published by the author. R is our reading of an ambiguous text. "
    "S is our stand-in, not the author's number. Y is yours."
)


def run(args: Namespace) -> int:
    games = {}
    for system in [find_system(args.system)] if args.system else systems():
        tables = tables_for(system, houses=args.house).to_dict()
        name = args.table and match(args.table, tables)
        if args.table and not name:
            raise BadInput(unknown(args.table, tables, "table"))
        games[system] = {name: tables[name]} if name else tables
    if args.export:
        _export(games, args.export)
    elif args.json:
        show_json({system.name: tables for system, tables in games.items()})
    else:
        for system, tables in games.items():
            (_show_markdown if args.markdown else _show)(system, tables)
    return 0


def _word(value: object) -> str:
    if isinstance(value, Mapping):
        return " ".join(f"{key} {_word(each)}" for key, each in value.items())
    if isinstance(value, list):
        return "; ".join(map(_word, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _columns(values: object) -> list[str]:
    """The columns of a grid: a table whose rows all hold plain values. Any other table has none."""
    if not isinstance(values, Mapping) or not all(isinstance(row, Mapping) for row in values.values()):
        return []
    if any(isinstance(cell, Mapping | list) for row in values.values() for cell in row.values()):
        return []
    return list({column: 0 for row in values.values() for column in row})


def _layout(table: Table, width: int) -> tuple[list[str], list[list[Part]]]:
    """A grid as it stands or on its side, whichever fits; else a line for each row."""
    values, marks = table["values"], table["marks"]

    def cell(path: str, value: object) -> tuple[str, str]:
        mark = mark_name(marks[path])
        return f"{_word(value)} {mark[0].upper()}", MARK_STYLES[mark]

    if columns := _columns(values):
        rows: list[list[Part]] = [
            [name, *(cell(f"{name}.{key}", row[key]) if key in row else "" for key in columns)]
            for name, row in values.items()
        ]
        grid: list[list[Part]] = [["", *columns], *rows]
        for each in (grid, list(map(list, zip(*grid, strict=True)))):
            plain = [[part if isinstance(part, str) else part[0] for part in row] for row in each]
            if sum(max(map(len, column)) + 2 for column in zip(*plain, strict=True)) <= width:
                return plain[0], each[1:]
    lines: list[list[Part]] = []
    for name, row in values.items() if isinstance(values, Mapping) else [("", values)]:
        found = [(".".join(map(str, path)), path[1:], value) for path, value in leaves(row, (name,))]
        if isinstance(row, Mapping) and len({marks[path] for path, _, _ in found}) == 1:
            whole = ", ".join(f"{'.'.join(map(str, keys))} {_word(value)}" for _, keys, value in found)
            lines.append([name, cell(found[0][0], f"{whole}:")])
        else:
            lines += [[path, cell(path, value)] for path, _, value in found]
    return ["", ""], lines


def _show(system: System, tables: Mapping[str, Table]) -> None:
    say((f"{system.title} ({system.source})", "bold underline"))
    say(LEGEND)
    for name, table in tables.items():
        say()
        say((name, "bold"), f": {table['about']}")
        if table["values"] != {}:
            show_table(*_layout(table, WIDTH - 2), indent=2)
        if table["note"]:
            say((table["note"], "dim"), indent=2)
    say()


def _show_markdown(system: System, tables: Mapping[str, Table]) -> None:
    print(f"# {system.title} tables\n\nMade by `adjudge tables {system.name} --markdown`. {LEGEND}")
    for name, table in tables.items():
        print(f"\n## `{name}`\n\n{table['about'].rstrip('.')}. {table['note']}".rstrip())
        headings, rows = _layout(table, 2 * WIDTH)
        lines: list[Sequence[Part]] = [headings, ["---"] * len(headings), *rows]
        for index, row in enumerate(lines if rows else []):
            cells = ((part if isinstance(part, str) else part[0]).replace("|", "\\|") for part in row)
            print("" if index else "\n", "| ", " | ".join(cells), " |", sep="")


def _export(games: Mapping[System, Mapping[str, Table]], folder: Path) -> None:
    files = {}
    for system, tables in games.items():
        parts = [f"# {system.title}: keep the values that you change, and use this file with --house.\n"]
        parts.append(f"{system.name}:\n")
        for name, table in tables.items():
            lines = [
                f"# {table['about']}",
                f"# {_marks(table)}",
                *to_yaml({name: table["values"]}).splitlines(),
            ]
            parts += [f"  {line}\n" for line in lines]
            if _columns(table["values"]):
                files[folder / f"{system.name}.{name}.csv"] = _as_csv(table["values"])
        files[folder / f"{system.name}.yaml"] = "".join(parts)
    for file, text in files.items():
        if file.exists() and file.read_bytes() != text.encode():
            raise BadInput("exists, and may hold your changes: export to another folder", file=str(file))
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        file.write_bytes(text.encode())
        print(file)


def _marks(table: Table) -> str:
    """Such as "published, except dense (reading)"."""
    marks = table["marks"]
    usual = max(marks.values(), key=list(marks.values()).count, default="house")
    others = ", ".join(f"{path!r} ({mark_name(mark)})" for path, mark in marks.items() if mark != usual)
    return f"Marked {mark_name(usual)}" + (f", except {others}" if others else "")


def _as_csv(values: Mapping[str, Mapping[str, object]]) -> str:
    out, columns = StringIO(), _columns(values)
    rows = ([_name_cell(name), *(_cell(row.get(key)) for key in columns)] for name, row in values.items())
    csv.writer(out).writerows([["", *map(_name_cell, columns)], *rows])
    return "\ufeff" + out.getvalue()  # by which Excel knows UTF-8


def _name_cell(name: str) -> str:
    """A numbered row's name comes back from a spreadsheet as it went."""
    return name if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", name) else as_cell(name)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return as_cell(value)
    return number_cell(value) if isinstance(value, float) else "" if value is None else _word(value)
