"""All that the server keeps, in one SQLite file. Each write is on disk before it returns."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import RLock, local
from typing import Any, Literal, get_args

from adjudge.core.errors import BadInput
from adjudge.core.reading.pictures import Pictures, named_in
from adjudge.hosting.players import Controls
from adjudge.hosting.seats import Seat, fresh_token
from adjudge.web.storage.migrations import migrate

FILE = "adjudge.sqlite"
LOG_BYTES = 2**22  # about where SQLite folds its log into the database
VERSION = 3
Shelf = Literal["scenario", "house", "server"]

# `brief` repeats a little of the record, so that battles are listed without opening them.
_SCHEMA = """
    CREATE TABLE master (token TEXT NOT NULL);
    CREATE TABLE battles (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, updated TEXT NOT NULL,
        brief TEXT NOT NULL, controls TEXT NOT NULL
    );
    CREATE TABLE lines (
        battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE, number INTEGER NOT NULL,
        line TEXT NOT NULL, PRIMARY KEY (battle, number)
    );
    CREATE TABLE seats (
        token TEXT PRIMARY KEY, battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE, seat TEXT NOT NULL
    );
    CREATE TABLE documents (
        shelf TEXT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (shelf, name)
    );
"""
_PICTURES = """
    CREATE TABLE IF NOT EXISTS pictures (name TEXT PRIMARY KEY, added TEXT NOT NULL, content BLOB NOT NULL)
"""
_TRAVELLING = dict.fromkeys(("battles", "lines", "seats", "pictures"), "true") | {
    "documents": "shelf != 'server'"
}
"""The rows that a restore replaces, by table. The game master's token and the address are this machine's."""


class InUse(OSError):
    """Another process has the database open."""


class Damaged(OSError):
    """The file is not a sound database."""


class Database:
    """The server's SQLite file.

    Any thread may use it, and no other process while it is open. A failure is an `OSError`.
    """

    def __init__(self, folder: Path, *, upgrade: bool = True) -> None:
        """Without `upgrade`, an older release can still open it afterwards."""
        self.folder, self._file, self._lock = folder, folder / FILE, RLock()
        self._request = local()
        try:
            # It holds tokens, seeds and hidden pieces. SQLite gives its own files the same mode.
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._file.chmod(0o600)
            self._connection = sqlite3.connect(self._file, timeout=1, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            raise OSError(f"cannot keep battles in {folder} ({reason}): choose another with --data") from None
        try:
            self._prepare(upgrade)
        except BaseException:
            self.close()
            raise

    def _prepare(self, upgrade: bool) -> None:
        with self._transaction() as sql:
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise BadInput("was made by a newer version of Adjudge: update it", file=str(self._file))
            sql.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                # Or one large upload leaves a large log, which the static site reads after every request.
                f"PRAGMA journal_size_limit = {LOG_BYTES};"
                # Without this, macOS leaves what was written in the drive's cache.
                "PRAGMA fullfsync = ON"
            )
            if not version:
                sql.executescript(f"BEGIN; {_SCHEMA}")
                sql.execute("INSERT INTO master VALUES (?)", [fresh_token()])
            sql.execute(_PICTURES)
            if version < VERSION and (upgrade or not version):
                migrate(sql)
                sql.execute(f"PRAGMA user_version = {VERSION}")
            self.master_token: str = sql.execute("SELECT token FROM master").fetchone()[0]
        self.restored: str | None = self.documents("server").get("restored", {}).get("at")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All that this thread writes in the block is kept, or none of it.

        From its first use of the database the block holds other threads up, so it must take no more locks.
        """
        if getattr(self._request, "held", None):
            yield
            return
        with self._explained(), ExitStack() as self._request.held:
            try:
                yield
            finally:
                self._request.held = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self.atomic():
            self._request.held.enter_context(self._lock)
            self._request.held.enter_context(self._connection)
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = getattr(error, "sqlite_errorname", "")
            if cause.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
                raise Damaged(f"{self._file}: {error}") from None
            if cause == "SQLITE_BUSY":
                raise InUse(
                    f"{self._file} is in use by another server: stop that one, or choose a folder with --data"
                ) from None
            raise OSError(f"{self._file}: {error}") from None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as sql:
            return sql.execute(statement, values).fetchall()

    def battles(self, only: str | None = None) -> list[dict[str, Any]]:
        """List the battles, the latest first."""
        rows = self._run(
            "SELECT id, created, updated, brief, controls FROM battles WHERE id = coalesce(?, id)"
            " ORDER BY updated DESC",
            only,
        )
        return [
            {
                "id": key,
                **json.loads(brief),
                **asdict(Controls(**json.loads(controls))),
                "created": created,
                "updated": updated,
            }
            for key, created, updated, brief, controls in rows
        ]

    def add_battle(
        self, battle: str, lines: Sequence[str], brief: Mapping[str, Any], controls: Mapping[str, Any]
    ) -> None:
        row = [battle, _now(), _now(), json.dumps(brief), json.dumps(controls)]
        with self._transaction() as sql:
            sql.execute("INSERT INTO battles VALUES (?, ?, ?, ?, ?)", row)
            sql.executemany(
                "INSERT INTO lines VALUES (?, ?, ?)", [(battle, *each) for each in enumerate(lines)]
            )

    def add_line(self, battle: str, number: int, line: str, brief: Mapping[str, Any]) -> None:
        with self._transaction() as sql:
            sql.execute("INSERT INTO lines VALUES (?, ?, ?)", [battle, number, line])
            sql.execute(
                "UPDATE battles SET updated = ?, brief = ? WHERE id = ?", [_now(), json.dumps(brief), battle]
            )

    def lines(self, battle: str) -> list[str]:
        return [
            line for (line,) in self._run("SELECT line FROM lines WHERE battle = ? ORDER BY number", battle)
        ]

    def controls(self, battle: str) -> dict[str, Any] | None:
        rows = self._run("SELECT controls FROM battles WHERE id = ?", battle)
        return json.loads(rows[0][0]) if rows else None

    def set_controls(self, battle: str, controls: Mapping[str, Any]) -> None:
        self._run("UPDATE battles SET controls = ? WHERE id = ?", json.dumps(controls), battle)

    def delete_battle(self, battle: str) -> bool:
        with self._transaction() as sql:
            return sql.execute("DELETE FROM battles WHERE id = ?", [battle]).rowcount > 0

    def seat(self, token: str) -> Seat | None:
        rows = self._run("SELECT seat FROM seats WHERE token = ?", token)
        return Seat(**json.loads(rows[0][0])) if rows else None

    def seats(self, battle: str) -> list[Seat]:
        rows = self._run("SELECT seat FROM seats WHERE battle = ? ORDER BY rowid", battle)
        return [Seat(**json.loads(seat)) for (seat,) in rows]

    def add_seat(self, seat: Seat) -> None:
        self._run("INSERT INTO seats VALUES (?, ?, ?)", seat.token, seat.battle, json.dumps(asdict(seat)))

    def change_seat(self, seat: Seat) -> None:
        row = seat.battle, json.dumps(asdict(seat)), seat.token
        self._run("UPDATE seats SET battle = ?, seat = ? WHERE token = ?", *row)

    def delete_seat(self, seat: Seat) -> None:
        self._run("DELETE FROM seats WHERE token = ?", seat.token)

    def replace_seat(self, seat: Seat) -> Seat:
        """The same seat with a new token."""
        with self._transaction() as sql:
            return _with_new_token(sql, seat)

    def replace_tokens(self, seats: bool) -> None:
        """Replace the game master's token, and perhaps those of all the seats."""
        token = fresh_token()
        with self._transaction() as sql:
            sql.execute("UPDATE master SET token = ?", [token])
            for (seat,) in sql.execute("SELECT seat FROM seats").fetchall() if seats else ():
                _with_new_token(sql, Seat(**json.loads(seat)))
        self.master_token = token

    def documents(self, shelf: Shelf) -> dict[str, dict[str, Any]]:
        rows = self._run("SELECT name, data FROM documents WHERE shelf = ? ORDER BY name", shelf)
        return {name: json.loads(data) for name, data in rows}

    def document_names(self, shelf: Shelf) -> list[str]:
        return [
            name for (name,) in self._run("SELECT name FROM documents WHERE shelf = ? ORDER BY name", shelf)
        ]

    def document_text(self, shelf: Shelf, name: str) -> str:
        """Its JSON, which is an empty object if there is no such document."""
        rows = self._run("SELECT data FROM documents WHERE shelf = ? AND name = ?", shelf, name)
        return str(rows[0][0]) if rows else "{}"

    def document(self, shelf: Shelf, name: str) -> dict[str, Any]:
        return dict(json.loads(self.document_text(shelf, name)))

    def put_document(self, shelf: Shelf, name: str, data: Mapping[str, Any]) -> None:
        self._run("REPLACE INTO documents VALUES (?, ?, ?)", shelf, name, json.dumps(data))

    def delete_document(self, shelf: Shelf, name: str) -> None:
        self._run("DELETE FROM documents WHERE shelf = ? AND name = ?", shelf, name)

    def picture(self, name: str) -> bytes | None:
        rows = self._run("SELECT content FROM pictures WHERE name = ?", name)
        return rows[0][0] if rows else None

    def put_pictures(self, pictures: Pictures) -> None:
        with self._transaction() as sql:
            rows = [(name, _now(), content) for name, content in pictures.items()]
            sql.executemany("REPLACE INTO pictures VALUES (?, ?, ?)", rows)

    def sweep_pictures(self, days: int) -> None:
        """Delete those that were added more than so many days ago, and that no battle or document names."""
        with self._transaction() as sql:
            rows = sql.execute("SELECT name FROM pictures WHERE added < ?", [_now(days_ago=days)])
            unused = {name for (name,) in rows}
            texts = "SELECT line FROM lines UNION ALL SELECT data FROM documents"
            for (text,) in sql.execute(texts) if unused else ():
                unused.difference_update(named_in(text))
            sql.executemany("DELETE FROM pictures WHERE name = ?", [(name,) for name in unused])

    def holdings(self) -> dict[str, int]:
        """How many there are of each thing that a game master would miss."""
        sources = {
            "battles": "battles",
            "saved scenarios": "documents WHERE shelf = 'scenario'",
            "house files": "documents WHERE shelf = 'house' AND data != '{}'",
            "pictures": "pictures",
        }
        return {kind: self._run(f"SELECT count(*) FROM {source}")[0][0] for kind, source in sources.items()}

    def copy_to(self, file: Path) -> None:
        """Copy the database as it stands at one moment, without this machine's own settings and token."""
        self._run("VACUUM INTO ?", str(file))
        with closing(sqlite3.connect(file)) as copy, copy:
            copy.execute("PRAGMA secure_delete = ON")
            copy.execute("UPDATE master SET token = ?", [fresh_token()])
            copy.execute("DELETE FROM documents WHERE shelf = 'server'")

    def replace_with(self, folder: Path) -> None:
        """In one transaction, take all that a checked copy holds, but for what is this machine's."""
        now = _now()
        self._run("ATTACH ? AS copy", str(folder / FILE))
        try:
            with self._transaction() as sql:
                for table, rows in _TRAVELLING.items():
                    sql.execute(f"DELETE FROM main.{table} WHERE {rows}")
                    copied = f"SELECT * FROM copy.{table} WHERE {rows} ORDER BY rowid"
                    sql.execute(f"INSERT INTO main.{table} {copied}")
                sql.execute(
                    "REPLACE INTO main.documents VALUES ('server', 'restored', ?)", [json.dumps({"at": now})]
                )
            self.restored = now
        finally:
            self._run("DETACH copy")


def check_copy(folder: Path, name: str) -> None:
    """Refuse a database from elsewhere unless it is sound, ours, and not of a newer release."""
    unsound = BadInput("holds a database that is damaged, or is not Adjudge's", file=name)
    try:
        with closing(sqlite3.connect(folder / FILE)) as sql, closing(sqlite3.connect(":memory:")) as ours:
            (version,) = sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise BadInput("was made by a newer version of Adjudge: update it", file=name)
            ours.executescript(_SCHEMA + _PICTURES)
            sql.execute(_PICTURES)
            # Checked first: a view or a trigger of a stranger's could run for ever.
            if version < 1 or _layout(sql) != _layout(ours):
                raise unsound
            faults = [*sql.execute("PRAGMA integrity_check"), *sql.execute("PRAGMA foreign_key_check")]
            if faults != [("ok",)]:
                raise unsound
        with closing(Database(folder)) as copy:
            for battle in copy.battles():
                copy.seats(battle["id"])
            for shelf in get_args(Shelf):
                copy.documents(shelf)
    except BadInput:
        raise
    except (sqlite3.Error, OSError, ValueError, TypeError):
        raise unsound from None


def _layout(sql: sqlite3.Connection) -> dict[str, str]:
    """Each table's definition, however it is spaced. SQLite's own are left out."""
    rows = sql.execute("SELECT name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'")
    return {name: "".join(definition.split()) for name, definition in rows}


def _with_new_token(sql: sqlite3.Connection, old: Seat) -> Seat:
    new = replace(old, token=fresh_token())
    row = [new.token, json.dumps(asdict(new)), old.token]
    sql.execute("UPDATE seats SET token = ?, seat = ? WHERE token = ?", row)
    return new


def _now(days_ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days_ago)).isoformat(timespec="milliseconds")
