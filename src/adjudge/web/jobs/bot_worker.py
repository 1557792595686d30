"""Bots think in another process: in a thread they would hold the interpreter, and people would wait."""

import json
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache, lru_cache
from threading import Lock, Thread
from typing import Any, TypeVar

from adjudge.core.battle.setup.setup import Setup
from adjudge.hosting.positions import Position
from adjudge.web import settings

T = TypeVar("T")
Question = Callable[[Position, Setup], T]
"""Something to ask of a position, which can be sent to another process."""

_ONE_AT_A_TIME = Lock()


def think(question: Question[T], position: Position) -> T:
    """A bot's answer. A worker that hangs or dies is replaced, so it costs only this one."""
    with _ONE_AT_A_TIME:
        try:
            answer: T = _worker().submit(think_here, question, position).result(settings.BOT_SECONDS)
        except (TimeoutError, BrokenExecutor):
            _worker().shutdown(kill_workers=True)
            _worker.cache_clear()
            raise
    return answer


@cache
def _worker() -> Any:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(1, initializer=_settle_in, initargs=[os.getpid()])


def _settle_in(server: int) -> None:
    """The worker gives way to the server, and ends with it even if the server is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(server).wait()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)  # it adds to the server's own, which only root could go below
    Thread(target=watch, daemon=True).start()


@lru_cache(64)
def _setup(packed: str) -> Setup:
    return Setup.restore(json.loads(packed))


def think_here(question: Question[T], position: Position) -> T:
    return question(position, _setup(position.setup))
