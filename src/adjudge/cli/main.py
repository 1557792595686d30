"""The entry point: it runs one command, and turns whatever stops it into a message."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from adjudge.cli.drawing.terminal import complain, hang_up
from adjudge.cli.parser import parse
from adjudge.core.errors import BadInput, Refused


def start() -> int:
    """The installed command. Most runs are all imports, which make no garbage worth looking for."""
    gc.set_threshold(200_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we began
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    try:
        return main()
    finally:
        for stream in (sys.stdout, sys.stderr):
            _close_quietly(stream)
        gc.freeze()


def _close_quietly(stream: TextIO) -> None:
    """Left to Python, what a closed pipe would not take becomes a complaint and the status 120."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            stream.close()


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page
    args = parse(sys.argv[1:] if argv is None else argv)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: complain(str(message), "warning")
        status = 0
        try:
            status = import_module(f"adjudge.cli.commands.{args.module}").run(args)
            sys.stdout.flush()
        except BrokenPipeError:
            hang_up()
        except (BadInput, Refused) as error:
            complain(str(error))
            return 2
        except OSError as error:
            complain(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
            return 2
        except KeyboardInterrupt:
            return 130
    return status
