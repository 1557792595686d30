"""What the lab's commands share: a progress bar, and files to write."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Literal

from adjudge.cli.drawing.terminal import complain, console
from adjudge.core.errors import BadInput
from adjudge.lab.tally import Series

FAILED, INTERRUPTED = 1, 130
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Show the progress of some battles.

    It shows on standard error when that is a terminal, and is gone afterwards.

    Meanwhile SIGTERM acts as Ctrl-C does, so that the figures so far are printed and the cursor comes back.
    """
    with ExitStack() as stack:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, before)
        yield stack.enter_context(_bar()) if sys.stderr.isatty() else lambda done, total: None


@contextmanager
def _bar() -> Iterator[Callable[[int, int], None]]:
    from rich import progress

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    # Refreshing by itself takes a thread, and workers start sooner from a process that has none.
    with progress.Progress(*columns, console=console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn = bar.add_task("", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            due = monotonic() > drawn + _REDRAW_SECONDS
            bar.update(task, completed=done, total=total, refresh=due)
            drawn = monotonic() if due else drawn

        yield show


def status_of(series: Sequence[Series], finished: bool) -> int:
    """Say what went wrong among some battles, and give the command's exit status."""
    faulty = [each for each in series if each.tally.failed]
    if faulty:
        failed, (number, _, error) = sum(each.tally.failed for each in faulty), faulty[0].tally.failures[0]
        bots = ", ".join(f"{side}={bot}" for side, bot in faulty[0].bots.items())
        complain(f"{failed:,} of the battles raised, and are in none of the figures")
        complain(f"battle {number} of seed {faulty[0].seed} ({bots}) raised {error}")
    if not finished:
        complain(f"stopped after {sum(each.battles for each in series):,} battles", "warning")
    return INTERRUPTED if not finished else FAILED if faulty else 0


def check_writable(file: Path | None) -> None:
    """Refuse a file that cannot be written now, and not after minutes of work."""
    if file is None:
        return
    if not file.parent.is_dir():
        raise BadInput("cannot be written: its folder does not exist", file=str(file))
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise BadInput("cannot be written: it is a folder, or is read-only", file=str(file))


def chart_format(file: Path | None) -> Literal["png", "svg"]:
    check_writable(file)
    if file and file.suffix.lower() not in (".png", ".svg"):
        raise BadInput("a chart's name must end in .png or .svg", file=str(file))
    return "svg" if file and file.suffix.lower() == ".svg" else "png"
