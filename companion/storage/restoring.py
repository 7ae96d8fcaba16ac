"""The way back: a damaged store is replaced, and the backups add what the store lacks."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.core import clock
from companion.core.text import Msg
from companion.i18n import Date
from companion.storage import backups, paths
from companion.storage.backups import DECLINED, Backup
from companion.storage.database import BACKUPS, FILE_NAME, Damaged, StoreProblem, connect, is_busy
from companion.storage.mending import Unmended, mend_all
from companion.storage.snapshot import Snapshot, Whole, states_of
from companion.storage.store import Store
from companion.storage.stored import continues, new_id


class Restored(NamedTuple):
    aside: Path | None  # the folder that keeps the damaged store
    games: int  # that were added, or brought up to date
    rule_sets: int
    unmended: list[Unmended]

    @property
    def changed_anything(self) -> bool:
        return bool(self.aside or self.games or self.rule_sets)

    def report(self) -> list[Msg]:
        lines = [Msg("store.set-aside", path=paths.real(self.aside))] if self.aside else []
        lines.append(Msg("store.rebuilt" if self.aside else "store.restored", count=self.games))
        if self.rule_sets and not self.aside:
            lines.append(Msg("store.restored-rule-sets", count=self.rule_sets))
        return lines + [game.message() for game in self.unmended]


def offer(folder: Path) -> Msg:
    backup = backups.latest_backup(folder)
    if not backup:
        return Msg("store.no-backup")
    return Msg("store.backup", date=Date(backup.made), count=backup.games)


def missing_games(folder: Path) -> int:
    """How many games `restore` would bring back, leaving out those that were deleted or declined."""
    with backups.upkeep, suppress(StoreProblem):
        return len({game_id for _, ids in _worth_offering(folder) for game_id in ids})
    return 0


def decline(folder: Path) -> None:
    """The app stops offering the missing games; `restore` still reaches them."""
    with backups.upkeep, Store(folder).failures_explained():
        for backup, _ in list(_worth_offering(folder)):
            backup.path.rename(backup.path.with_name(f"{DECLINED}{new_id()}-{backup.path.name}"))


def _worth_offering(folder: Path) -> Iterator[tuple[Backup, list[str]]]:
    with closing(Store(folder)) as store:
        for backup in backups.all_backups(folder):
            if backup.path.parent.name == BACKUPS and not backup.path.name.startswith(DECLINED):
                with closing(Snapshot(backup.path)) as snapshot:
                    ids = [stored.id for stored, _ in snapshot.beyond(store) if not stored.deleted]
                if ids:
                    yield backup, ids


def restore(folder: Path) -> Restored:
    """Takes nothing away that is sound, and can be run again after it was interrupted."""
    with backups.upkeep, closing(Store(folder)) as store, store.failures_explained():
        aside = None
        try:
            store.history(limit=1)  # raises what a backup passes over, such as a newer version
            backups.back_up(folder)
        except Damaged:
            aside = _start_afresh(store)
        games, rule_sets = set[str](), 0
        for place, backup in enumerate(backups.all_backups(folder)):
            with closing(Snapshot(backup.path)) as snapshot:
                added = _add_games(snapshot, store)
                games |= added
                if added or place == 0:  # older backups have sets that were deleted on purpose
                    rule_sets += _add_rule_sets(snapshot, store)
        unmended: list[Unmended] = []
        if aside:
            with closing(Snapshot(aside / FILE_NAME)) as damaged:
                unmended = mend_all(damaged, store)
        backups.back_up_if_changed(folder)
        return Restored(aside, len(store.ids()) if aside else len(games), rule_sets, unmended)


def _start_afresh(store: Store) -> Path:
    """Copy the damaged file into a folder of its own, back up what is sound in it, and empty it.

    It is emptied in place and under SQLite's lock, since renaming it would leave another program that has it
    open with a second file of the same name.
    """
    day = clock.local(clock.timestamp()).date()
    with _locked(store.path), store.path.open("r+b") as file:  # closing it drops the lock, so that comes last
        aside = Path(tempfile.mkdtemp(prefix=f"damaged-{day}-", dir=store.folder))
        with (aside / FILE_NAME).open("wb") as copy:
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
        with closing(Snapshot(aside / FILE_NAME)) as damaged:
            backups.salvage(damaged, store.folder)
        file.truncate(0)
    with store.writing(may_be_empty=True):
        return aside


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Nobody else is using the file. One that SQLite cannot even lock is of no use to anybody."""
    with closing(connect(path)) as db:
        try:
            db.execute("PRAGMA writable_schema = ON")  # a spoilt table definition does not stand in the way
            db.execute("PRAGMA journal_mode = DELETE")  # folds in a write-ahead log
            db.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if is_busy(error):
                raise
            db.close()
        yield


def _add_games(backup: Snapshot, store: Store) -> set[str]:
    lacking = list(backup.beyond(store))
    if not lacking:
        return set()
    backed_up = backup.states()
    played_since = {state[0] for state in states_of(store) if state not in backed_up}
    with store.writing() as db:
        added = {_add_game(store, db, game) for game in lacking}
        store.put_on_top(db, played_since - added)
    return added


def _add_game(store: Store, db: sqlite3.Connection, game: Whole) -> str:
    """Over an earlier state of it; beside one that has gone its own way."""
    stored, entries = game
    if there := store.head(db, stored.id):
        played_on = there.same_table(stored) and continues(store.entries(db, there), entries)
        if stored.has_seen(there) and (played_on or (there.writes and stored.supersedes(there))):
            stored = stored._replace(revision=max(stored.revision, there.revision + 1))
        else:
            stored = stored._replace(id=new_id())
    return store.write(db, stored, entries).id


def _add_rule_sets(backup: Snapshot, store: Store) -> int:
    lacking = [row for row in backup.sound_rule_sets() if row[1] not in store.rule_sets(row[0])]
    if lacking:
        with store.writing() as db:
            db.executemany("INSERT OR IGNORE INTO rule_sets VALUES (?, ?, ?)", lacking)
    return len(lacking)
