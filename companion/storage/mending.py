"""Games that fail their check, pieced together from what is left of them and from their backup."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion import games
from companion.core.errors import Problem
from companion.core.match import Entry, Match
from companion.core.text import Msg, clipped
from companion.storage import paths, rows
from companion.storage.database import Damaged
from companion.storage.records import record_text
from companion.storage.snapshot import Snapshot, Whole
from companion.storage.store import Store
from companion.storage.stored import Stored, continues, described, fingerprint, new_id

T = TypeVar("T")
_FIELDS = "id, game, players, rules, started, updated, writes, revision, sequence, deleted, fingerprint"


class Unmended(NamedTuple):
    id: str
    record: Path  # what could be read of it

    def message(self) -> Msg:
        return Msg("store.unmended", id=self.id, path=paths.real(self.record))


class _Remains(NamedTuple):
    row: dict[str, Any]
    entries: list[Entry]

    def read(self, name: str, reader: Callable[[Any], T], default: T) -> T:
        try:
            return reader(self.row[name])
        except ValueError:
            return default

    def table(self) -> tuple[str, tuple[str, ...], dict[str, str]]:
        players: tuple[str, ...] = self.read("players", rows.read_players, ())
        return str(self.row["game"]), players, self.read("rules", rows.read_rules, {})


def mend_all(damaged: Snapshot, store: Store) -> list[Unmended]:
    """The store already has the backups' games. What cannot be proved right is written out for a person to check."""
    unmended = []
    for key, remains in _damaged_games(damaged):
        game_id = clipped(str(remains.row["id"]))
        with store.writing() as db:
            found = store.select(db, "id = ? OR fingerprint = ? AND started = ?", _identity(remains))
            earlier = (found[0], store.entries(db, found[0])) if found else None
            if earlier and fingerprint(*earlier) == remains.row["fingerprint"]:
                continue
            if mended := _mended(remains, earlier):
                store.write(db, *mended)
                continue
        if earlier and continues(remains.entries, earlier[1]):
            continue
        path = damaged.folder / f"game-{key}.txt"
        path.write_text(record_text(*remains.table(), remains.entries, about=None), "utf-8", "replace")
        unmended.append(Unmended(game_id, path))
    return unmended


def _identity(remains: _Remains) -> list[str]:
    return [str(remains.row[name]) for name in ("id", "fingerprint", "started")]


def _damaged_games(damaged: Snapshot) -> Iterator[tuple[int, _Remains]]:
    for key in damaged.keys():  # noqa: SIM118 (no mapping)
        remains = None
        if damaged.game(key) is None:
            with suppress(Damaged), damaged.reading() as db:
                for row in db.execute(f"SELECT {_FIELDS} FROM games WHERE key = ?", [key]).fetchall():
                    remains = _Remains(dict(zip(_FIELDS.split(", "), row, strict=True)), [])
                    remains.entries.extend(_readable_entries(db, key))
        if remains:
            yield key, remains


def _readable_entries(db: sqlite3.Connection, key: int) -> Iterator[Entry]:
    for line, was in db.execute("SELECT line, was FROM entries WHERE game_key = ? ORDER BY number", [key]):
        try:
            yield rows.read_entry(line, was)
        except ValueError:
            yield Entry(str(line))


def _mended(remains: _Remains, earlier: Whole | None) -> Whole | None:
    """The fingerprint proves a combination right. The scores are worked out again."""
    tables, logs = [remains.table()], [remains.entries]
    if earlier:
        stored, entries = earlier
        tables.insert(0, (stored.game, stored.players, stored.rules))
        logs.insert(0, entries + remains.entries[len(entries) :])
    for table, log in product(tables, logs):
        with suppress(Problem):
            mended = described(Match(games.new_setup(*table), log))
            if fingerprint(mended, log) == remains.row["fingerprint"]:
                return _with_identity(mended, remains, earlier[0] if earlier else None), log
    return None


def _with_identity(mended: Stored, remains: _Remains, earlier: Stored | None) -> Stored:
    row = remains.row
    own_id = (
        row["id"] if isinstance(row["id"], str) and row["id"].isascii() and row["id"].isalnum() else new_id()
    )
    writes: dict[str, int] = remains.read("writes", rows.read_writes, {})
    revision = row["revision"] if isinstance(row["revision"], int) else 1
    return mended._replace(
        id=earlier.id if earlier else own_id,
        started=earlier.started if earlier else remains.read("started", rows.read_time, mended.started),
        updated=remains.read("updated", rows.read_time, mended.updated),
        sequence=row["sequence"] if isinstance(row["sequence"], int) else mended.sequence,
        writes={**earlier.writes, **writes} if earlier else writes,
        revision=max(revision, earlier.revision + 1) if earlier else revision,
        deleted=None if row["deleted"] is None else mended.updated,
    )
