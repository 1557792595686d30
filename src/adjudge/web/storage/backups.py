"""Backing up a data folder, and restoring one so that nothing is lost."""

import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from adjudge.core.errors import BadInput, Refused
from adjudge.web.storage.archives import REPLACED, Files, Unpacked, other_files, pack, unpack
from adjudge.web.storage.database import FILE, Damaged, Database, check_copy

_SCRATCH = ".adjudge-scratch-"
Holdings = dict[str, int]
"""How many there are of each kind of thing, by its plural."""


def back_up(database: Database, out: IO[bytes]) -> Holdings:
    files = other_files(database.folder)
    _write(database, files, out)
    return database.holdings() | {"other files": len(files)}


@contextmanager
def opened(backup: IO[bytes], name: str, folder: Path) -> Iterator[Unpacked]:
    """Unpack a backup beside a data folder, check it, and migrate it to today's version."""
    with _scratch(folder) as scratch:
        unpacked = unpack(backup, name, scratch)
        check_copy(unpacked.folder, name)
        yield unpacked


def restore(database: Database, backup: Unpacked, *, replace: bool) -> dict[str, Any]:
    """Restore a backup into an open database.

    All or nothing. The database's contents are replaced; no other file is ever written over.
    """
    with closing(Database(backup.folder)) as copy:
        held, entrance = database.holdings(), copy.holdings() | {"other files": len(backup.files)}
    if any(held.values()) and not replace:
        why = (
            f"This table has {in_words(held)}. The backup has {in_words(entrance)}, and would replace it all."
        )
        raise Refused("replace", why)
    with ExitStack() as undoing:
        kept = None
        if any(held.values()):
            with _new_file(_place_for_replaced(database.folder, "zip"), database.folder, undoing) as (
                kept,
                out,
            ):
                _write(database, {}, out)
        renamed = _add_files(backup.files, database.folder, undoing)
        database.replace_with(backup.folder)
        undoing.pop_all()
    return {"restored": entrance, "kept": kept and str(kept), "renamed": renamed}


def restore_folder(folder: Path, backup: Unpacked, *, replace: bool) -> dict[str, Any]:
    """Restore a backup while no server is running. A database that is too damaged to read is set aside as it
    is.
    """
    try:
        with closing(Database(folder)) as database:
            sweep(folder, but=backup.folder)
            return restore(database, backup, replace=replace)
    except Damaged:
        if not replace:
            raise Refused(
                "replace", f"The database in {folder} is damaged. The backup would replace it."
            ) from None
    kept = _place_for_replaced(folder, "damaged")
    kept.mkdir(0o700, parents=True)
    with ExitStack() as undoing:
        for file in list(folder.glob(f"{FILE}*")):
            undoing.callback(file.rename(kept / file.name).replace, file)
        with closing(Database(folder)) as database:
            result = restore(database, backup, replace=True)
        undoing.pop_all()
    return result | {"kept": str(kept)}


def in_words(holdings: Holdings) -> str:
    """Put counts of things into words, such as "1 battle and 2 pictures"."""
    counted = [f"{many:,} {kind[:-1] if many == 1 else kind}" for kind, many in holdings.items() if many]
    *first, last = counted or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last.replace("other ", "")


def _write(database: Database, files: Files, out: IO[bytes]) -> None:
    with _scratch(database.folder) as scratch:
        database.copy_to(copy := scratch / FILE)
        pack(copy, files, out)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A hidden place for half-made files. What a killed process leaves there is swept up by the next."""
    is_new = not folder.exists()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch:
            yield Path(scratch)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def sweep(folder: Path, but: Path | None = None) -> None:
    """Delete what a killed process left half made. Call it only with the database open, which keeps others
    out.
    """
    for scratch in folder.glob(f"{_SCRATCH}*"):
        if not (but and scratch.samefile(but)):
            shutil.rmtree(scratch, ignore_errors=True)


def _place_for_replaced(folder: Path, suffix: str) -> Path:
    return folder / REPLACED / f"{datetime.now():%Y-%m-%d-%H%M%S}.{suffix}"


def _add_files(files: Files, folder: Path, undoing: ExitStack) -> list[str]:
    """The names of those that had to take another, since theirs was taken by a different file."""
    renamed = []
    for place, source in files.items():
        wanted = folder / place
        if not wanted.resolve().is_relative_to(folder.resolve()):
            raise BadInput(f"the backup's {str(place)!r} would land outside the data folder, through a link")
        for name in _names(wanted):
            if name.is_file() and filecmp.cmp(name, source, shallow=False):
                break
            if not os.path.lexists(name):
                with _new_file(name, folder, undoing) as (_, out), source.open("rb") as content:
                    shutil.copyfileobj(content, out)
                renamed += [name.relative_to(folder).as_posix()] if name != wanted else []
                break
    return renamed


def _names(wanted: Path) -> Iterator[Path]:
    return (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))


@contextmanager
def _new_file(wanted: Path, folder: Path, undoing: ExitStack) -> Iterator[tuple[Path, IO[bytes]]]:
    file = next(name for name in _names(wanted) if not os.path.lexists(name))
    with created(file, folder) as out:
        yield file, out
    undoing.callback(file.unlink, missing_ok=True)


@contextmanager
def created(file: Path, near: Path | None = None) -> Iterator[IO[bytes]]:
    """A new file for its owner's eyes, which takes its name only once it is whole and on the disk.

    It is made in a scratch folder within `near`, or else beside it.
    """
    with _scratch(near or file.parent) as scratch:
        (part := scratch / "part").touch(0o600)
        with part.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        part.rename(file)
