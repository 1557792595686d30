import io
import os
import signal
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import fastapi.routing
import pytest
from hypothesis import settings
from pydantic import TypeAdapter

from adjudge.cli.main import main

ROOT = Path(__file__).parents[1]

# The example game is registered as an install would register it, here and in any process that a test starts.
PLUGIN = [str(ROOT / "tests" / "plugin"), str(ROOT / "examples" / "snowballs" / "src")]
sys.path += PLUGIN
os.environ["PYTHONPATH"] = os.pathsep.join(PLUGIN)

# A shell starts a background job deaf to Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@cache
def _checker(shape):
    return TypeAdapter(shape)


@pytest.fixture(autouse=True, scope="session")
def answers_have_their_declared_shapes():
    """Whatever a route answers, in any test, must have every key of its shape and no other."""
    run_route = fastapi.routing.run_endpoint_function

    async def checked(*, dependant, **more):
        answer = await run_route(dependant=dependant, **more)
        if shape := getattr(dependant.call.__annotations__.get("return"), "shape", None):
            _checker(shape).validate_json(answer.body, strict=True, extra="forbid")
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fastapi.routing, "run_endpoint_function", checked)
        yield


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, with `typed` as its standard input."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setenv("COLUMNS", "120")

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
