"""Bots think in another process: in a thread they would hold the interpreter, and people would wait."""

import json
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack
from functools import cache, lru_cache
from threading import Lock
from typing import Any, TypeVar

from adjudge.core.battle.setup.setup import Setup
from adjudge.hosting.positions import Position
from adjudge.web import settings

T = TypeVar("T")
Question = Callable[[Position, Setup], T]
"""Something to ask of a position, which can be sent to another process."""

_ONE_AT_A_TIME = Lock()
_RUNNING = ExitStack()


def think(question: Question[T], position: Position) -> T:
    """A bot's answer. A worker that hangs or dies is replaced, so it costs only this one."""
    with _ONE_AT_A_TIME:
        try:
            answer: T = _submitter()(think_here, question, position).result(settings.BOT_SECONDS)
        except (TimeoutError, BrokenExecutor):
            _submitter.cache_clear()
            _RUNNING.close()
            raise
    return answer


@cache
def _submitter() -> Callable[..., Future[Any]]:
    """Start the one worker, when it is first needed."""
    from adjudge.lab.workers.processes import pool

    return _RUNNING.enter_context(pool(1, in_background=True))


@lru_cache(64)
def _setup(packed: str) -> Setup:
    return Setup.restore(json.loads(packed))


def think_here(question: Question[T], position: Position) -> T:
    return question(position, _setup(position.setup))
