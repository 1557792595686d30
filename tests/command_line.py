"""What tests ask of Adjudge through its command, so that they need nothing from inside it."""

import io
import json
import re
import warnings
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from yaml_files import read_yaml

from adjudge import BadInput
from adjudge.cli.main import main


def printed(*words):
    """What the command prints. Its error is raised, and its warnings are given, as Python's would be."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(word) for word in words])
    for warning in re.findall(r"^warning: (.*)", err.getvalue(), re.M):
        warnings.warn(warning, stacklevel=2)
    if status == 2:
        raise BadInput(err.getvalue())
    return out.getvalue()


def printed_json(*words):
    return json.loads(printed(*words, "--json"))


def _as_file(given, file):
    if not isinstance(given, dict):
        return given
    file.write_text(json.dumps(given))
    return file


@cache
def game_names():
    return list(printed_json("tables"))


@cache
def rule_names(game=r"\w+"):
    return re.findall(rf"^{game}\.\S+", printed("new"), re.M)


@cache
def scenario_names(game=None):
    return [each["name"] for each in printed_json("scenarios") if game in (None, each["name"].split("/")[0])]


def starter(name):
    """A rule's situation to start from, or a shipped scenario."""
    return read_yaml(printed("new", name))


@cache
def schema(kind):
    return json.loads(printed("schema", kind))


def tables(game, house=None):
    """The values of each table, under a house file or a house's values."""
    with TemporaryDirectory() as folder:
        flags = ["--house", _as_file(house, Path(folder, "house.json"))] if house else []
        return {name: each["values"] for name, each in printed_json("tables", game, *flags)[game].items()}


def swept(data, vary, *flags, house=None):
    """The points of a sweep of a situation or a scenario."""
    with TemporaryDirectory() as folder:
        houses = ["--house", _as_file(house, Path(folder, "house.json"))] if house else []
        return printed_json(
            "sweep", _as_file(data, Path(folder, "swept.json")), "--vary", vary, *houses, *flags
        )


def verified(lines):
    """The status that `adjudge replay --verify` gives a record with these lines."""
    with TemporaryDirectory() as folder:
        record = Path(folder, "battle.jsonl")
        record.write_bytes(
            b"".join((line.encode() if isinstance(line, str) else line) + b"\n" for line in lines)
        )
        return printed_json("replay", record, "--verify")["status"]
