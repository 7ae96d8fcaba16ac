"""The SQLite file: opening it, its format version, and what its failures mean to a player."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.core.errors import Problem

FILE_NAME = "games.db"
BACKUPS = "backups"
_APPLICATION_ID = 0x5461626C  # "Tabl"
_WAIT_SECONDS = 3.0

# MIGRATIONS[n] takes a store from version n to n + 1. Add steps; never change one that has been released.
MIGRATIONS = (
    """
    CREATE TABLE games (
        key INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        players TEXT NOT NULL,
        rules TEXT NOT NULL,
        started TEXT NOT NULL,
        updated TEXT NOT NULL,
        finished INTEGER NOT NULL,
        lowest_wins INTEGER NOT NULL,
        results TEXT NOT NULL,
        words TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        revision INTEGER NOT NULL,
        deleted TEXT
    );
    CREATE INDEX games_by_time ON games (updated);
    CREATE INDEX games_unfinished ON games (updated) WHERE NOT finished AND deleted IS NULL;
    CREATE INDEX games_by_fingerprint ON games (fingerprint);
    CREATE TABLE entries (
        game_key INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        line TEXT NOT NULL,
        was TEXT,
        PRIMARY KEY (game_key, number)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game_key INTEGER NOT NULL REFERENCES games,
        player_key TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        lowest_wins INTEGER NOT NULL,
        score NUMERIC,
        merit NUMERIC,
        place INTEGER NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (game_key, player_key)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_player ON results (player_key, game, lowest_wins, player, won, score, merit, place);
    CREATE TABLE rule_sets (
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,
        PRIMARY KEY (game, name)
    )
    """,
)
VERSION = len(MIGRATIONS)


class StoreProblem(Problem):
    """The store cannot be used just now."""


class Damaged(StoreProblem):
    def __init__(self, path: Path) -> None:
        super().__init__("store.damaged", path=str(path))


class TooNew(StoreProblem):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__("store.too-new", path=str(path), version=version, known=VERSION)


class Database:
    """Connects on first use, and again after a failure, so that saving resumes once the disk allows it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._writable = False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._writable = None, False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._failures_explained():
            connection = self._connection or self._connect_for_reading()
            connection.execute("BEGIN")
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the block ends."""
        with self._failures_explained():
            connection = self._connection if self._connection and self._writable else self._connect()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                self._check_version(connection)  # a newer copy of the app may have migrated it meanwhile
                yield connection

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise self._explained(error) from error
        except (Damaged, TooNew):
            self.close()
            raise

    def _explained(self, error: sqlite3.Error | OSError) -> StoreProblem:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        broken = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        if broken or "Could not decode" in str(error):
            return Damaged(self.path)
        if code == sqlite3.SQLITE_FULL:
            return StoreProblem("store.full", path=str(self.folder))
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StoreProblem("store.busy", path=str(self.path))
        cause = getattr(error, "strerror", None) or str(error)
        return StoreProblem("store.unwritable", path=str(self.folder), cause=cause)

    def _connect(self) -> sqlite3.Connection:
        self.close()
        self._check_file()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._connection = connection = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
        version = self._check_version(connection)
        _switch_to_wal(connection)
        connection.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            _migrate(connection)
        self._writable = True
        return connection

    def _connect_for_reading(self) -> sqlite3.Connection:
        """A folder that cannot be written still shows its games."""
        try:
            return self._connect()
        except (sqlite3.Error, OSError) as error:
            self.close()
            if isinstance(self._explained(error), Damaged):
                raise
        self._connection = sqlite3.connect(":memory:", isolation_level=None)
        if self.path.is_file():
            # Without a log beside it the file is complete, and SQLite need not create its lock file.
            mode = "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"
            source = sqlite3.connect(f"{self.path.absolute().as_uri()}?{mode}", uri=True)
            try:
                self._check_version(source)
                source.backup(self._connection)
            finally:
                source.close()
        _migrate(self._connection)
        return self._connection

    def _check_file(self) -> None:
        """Judge by the file's header where that is enough, since merely opening a store can write to it."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except (FileNotFoundError, NotADirectoryError):
            return
        if not header and not any((self.folder / BACKUPS).glob("*.db")):
            return  # being created
        if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
            raise Damaged(self.path)
        if (version := int.from_bytes(header[60:64])) > VERSION:
            raise TooNew(self.path, version)

    def _check_version(self, connection: sqlite3.Connection) -> int:
        version, tables = connection.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise TooNew(self.path, version)
        if version < 0 or (version == 0 and tables):
            raise Damaged(self.path)
        return int(version)


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this one lock, which two copies of the app can both want on first use."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _migrate(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for script in MIGRATIONS[version:]:
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {max(version, VERSION)}")
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
