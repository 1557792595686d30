"""A record's file, which holds each line durably before its order counts."""

import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from adjudge.core import limits
from adjudge.core.battle.record.entries import whole_lines
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import read_bytes

Store = Callable[[str], None]
"""Keeps one line for good, or raises `OSError`."""


class Journal:
    """A `Store` in a file. It writes nothing until it is called, and only while it holds the file's lock."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._sound: int | None = None  # the bytes that count; None for a file still to be made
        self._torn = self._lead = b""

    def read(self) -> list[bytes]:
        """The whole lines. A torn last one is dropped, and written over by the next."""
        content = read_bytes(self.file, limits.RECORD_BYTES)
        lines, self._torn = whole_lines(content)
        self._sound = len(content) - len(self._torn)
        self._lead = b"" if content[: self._sound].endswith(b"\n") else b"\n"
        if self._torn.strip():
            warnings.warn(f"{self.file}: dropped a torn last line, whose order never counted", stacklevel=2)
        return lines

    def __call__(self, line: str) -> None:
        data = self._lead + line.encode() + b"\n"
        if self._sound is None:
            self._create(data)
        else:
            self._append(data, self._sound)
        self._sound, self._torn, self._lead = (self._sound or 0) + len(data), b"", b""

    def _create(self, data: bytes) -> None:
        try:
            stream = self.file.open("xb", buffering=0)
        except FileExistsError:
            raise BadInput("already exists, and a record is never overwritten", file=str(self.file)) from None
        try:
            with stream:
                _write(stream, data)
            _sync_folder(self.file.parent)
        except BaseException:
            self.file.unlink(missing_ok=True)
            raise

    def _append(self, data: bytes, at: int) -> None:
        from filelock import lock_descriptor  # slow to import, and most commands write no record

        # Closing the file lets go of its lock.
        with self.file.open("r+b", buffering=0) as stream:
            lock_descriptor(stream.fileno())
            size = stream.seek(0, os.SEEK_END)
            stream.seek(at)
            if size != at + len(self._torn) or stream.read() != self._torn:
                raise OSError(f"{self.file} was changed by another program: open it again")
            stream.truncate(at)
            self._torn = b""
            try:
                stream.seek(at)
                _write(stream, data)
            except BaseException:
                with suppress(OSError):
                    stream.truncate(at)
                raise


def _write(stream: FileIO, data: bytes) -> None:
    while data:
        data = data[stream.write(data) :]
    _sync(stream.fileno())


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network drives may not offer the rest.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """A new file's name is the folder's to keep. Windows cannot open a folder, and needs no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
