"""A data folder as one ZIP file, and such a file unpacked within limits."""

import shutil
import stat
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from adjudge.core.errors import BadInput
from adjudge.core.reading.words import quote
from adjudge.web import settings
from adjudge.web.storage.database import FILE

REPLACED = "replaced"
"""The folder for what restores have replaced. Backups leave it out, or each would hold the last."""

Files = Mapping[PurePosixPath, Path]
"""Files by their places in a data folder."""


class Unpacked(NamedTuple):
    """A backup that has been unpacked. Its database lies in `folder`."""

    folder: Path
    files: Files


def other_files(folder: Path) -> Files:
    """List a data folder's files other than the database, such as the records of battles in the terminal."""
    places = {PurePosixPath(file.relative_to(folder).as_posix()): file for file in sorted(folder.rglob("*"))}
    inside = folder.resolve()
    return {
        place: file
        for place, file in places.items()
        if _travels(place) and file.is_file() and file.resolve() == inside / place
    }


def pack(database: Path, files: Files, out: IO[bytes]) -> None:
    """Write a data folder as one ZIP file. What could not be unpacked again is refused."""
    everything = {PurePosixPath(FILE): database, **files}
    _check_limits([file.stat().st_size for file in everything.values()], "the data folder")
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for place, file in everything.items():
            archive.write(file, str(place))


def unpack(backup: IO[bytes], name: str, folder: Path) -> Unpacked:
    """Unpack a backup.

    It may also be a data folder that was zipped by hand. No name in it is used for a file made here.
    """
    try:
        with ZipFile(backup) as archive:
            _check_limits([each.file_size for each in archive.infolist()], name)
            if any(each.header_offset < 0 for each in archive.infolist()):
                raise BadZipFile  # which the library would take for a fault of the disk
            members = _members(archive, name)
            own = {PurePosixPath(each): folder / each for each in (FILE, f"{FILE}-wal")}
            files = {place: folder / str(number) for number, place in enumerate(filter(_travels, members))}
            for place, file in (own | files).items():
                if place in members:
                    # No more is read than the size that was checked.
                    with archive.open(members[place]) as source, file.open("xb") as target:
                        shutil.copyfileobj(source, target)
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise BadInput("is not a backup, or is damaged or cut short", file=name) from None
    return Unpacked(folder, files)


def _travels(place: PurePosixPath) -> bool:
    is_hidden = any(part.startswith(".") for part in place.parts)
    first = place.parts[0].lower()
    return not (is_hidden or first == REPLACED or first.startswith(FILE))


def _check_limits(sizes: list[int], name: str) -> None:
    if len(sizes) > settings.BACKUP_FILES:
        raise BadInput(f"holds more than a backup's limit of {settings.BACKUP_FILES:,} files", file=name)
    if sum(sizes) > settings.BACKUP_BYTES:
        raise BadInput(f"holds more than a backup's limit of {settings.BACKUP_BYTES:,} bytes", file=name)


def _members(archive: ZipFile, name: str) -> dict[PurePosixPath, ZipInfo]:
    """Its files, by their places beside the database."""
    listed = {_place(each, name): each for each in archive.infolist()}
    files = {place: each for place, each in listed.items() if not each.filename.endswith(("/", "\\"))}
    roots = [place.parent for place in files if place.name == FILE]
    if not roots:
        raise BadInput(f"is not a backup: it holds no {FILE}", file=name)
    root = min(roots, key=lambda place: len(place.parts))
    return {place.relative_to(root): each for place, each in files.items() if root in place.parents}


def _place(member: ZipInfo, name: str) -> PurePosixPath:
    path = PureWindowsPath(member.filename)  # which knows both kinds of slash, and drives
    if path.anchor or ".." in path.parts or stat.S_ISLNK(member.external_attr >> 16):
        raise BadInput(f"holds {quote(member.filename)}, which leads out of the data folder", file=name)
    is_encrypted = member.flag_bits & 1
    # Python unpacks the other methods with no bound on memory.
    if is_encrypted or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInput("has a password or an unusual compression: zip it again plainly", file=name)
    return PurePosixPath(*path.parts)
