"""Worker processes on this machine. None outlives the work, or the process that started it."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any

_MOST_ON_WINDOWS = 61  # that a pool may have
_between_tasks = threading.Lock()


@contextmanager
def pool(cores: int, *, in_background: bool = False) -> Iterator[Callable[..., Future[Any]]]:
    """A way to submit work to so many processes. Leaving ends them, in mid-battle if need be.

    Those `in_background` give way to this process.
    """
    # A fork starts at once, where a new Python imports everything again. It is safe only here.
    forks = sys.platform == "linux" and threading.active_count() == 1 and not in_background
    context = multiprocessing.get_context("fork" if forks else "spawn")
    dismissed, dismiss = context.Pipe(duplex=False)
    if sys.platform == "win32":
        cores = min(cores, _MOST_ON_WINDOWS)
    with (
        dismissed,
        dismiss,
        ProcessPoolExecutor(cores, context, _settle_in, (dismissed, in_background)) as executor,
    ):

        def submit(*task: Any) -> Future[Any]:
            with _interrupts_held():
                return executor.submit(_work, *task)

        try:
            yield submit
        finally:
            dismiss.send_bytes(b"go")  # on Windows, the first worker to wait for an empty one would take it


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so an early Ctrl-C does not break its imports."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _settle_in(dismissed: Connection, in_background: bool) -> None:
    """Set a worker up.

    Ctrl-C is the parent's to handle. Battles make no cycles, so a search for them is seldom worth it.
    """
    if in_background:
        _lower_priority()
    gc.freeze()
    gc.set_threshold(200_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    atexit.register(os._exit, 0)  # taking its caches apart would only keep the next job waiting
    _between_tasks.acquire()
    threading.Thread(target=_leave_when_told, args=[dismissed], daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)  # it adds to the parent's own, which only root could go below


def _work(task: Callable[..., Any], *arguments: Any) -> Any:
    _between_tasks.release()
    try:
        return task(*arguments)
    finally:
        _between_tasks.acquire()


def _leave_when_told(dismissed: Connection) -> None:
    """End this worker when it is dismissed, or when its parent dies without a word."""
    parent = multiprocessing.parent_process()
    assert parent
    wait([dismissed, parent.sentinel])
    # Not while a result is being sent: the parent would wait for ever for the rest of it.
    _between_tasks.acquire(timeout=0.25)
    os._exit(0)
