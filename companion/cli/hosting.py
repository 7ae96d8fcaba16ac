"""`companion host`: a table for phones alone. What the app's screen does for them is typed here."""

import asyncio
import io
import itertools
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress

import click

from companion.base import dice
from companion.base.errors import Problem
from companion.base.names import name_key
from companion.base.signals import stop_on_signals
from companion.base.text import Line, Msg, Shown, Word, clipped, fold, tidy
from companion.cli.frame import Call, opened_store
from companion.core.listing import Setup
from companion.i18n import plain
from companion.phones.phone import Phone
from companion.phones.sharing import HELP_AFTER_SECONDS, Sharing
from companion.storage import backups
from companion.storage.database import StoreProblem
from companion.table.table import Table
from companion.table.view import News

_KEEPER, _FREE = Word("keeper", "schreiber", "schreiberin"), Word("free", "frei")
_WHO, _ADDRESS, _STOP = Word("who", "wer"), Word("address", "adresse"), Word("stop", "stopp")
_INK = {True: 16, False: 231}  # black and white among the 256 colours, which no theme changes
_WATCH_SECONDS, _WATCHES_PER_BACKUP = 2.0, 150


def host_game(call: Call, setup: Setup | None, bind: str | None, port: int | None, seed: str | None) -> int:
    with opened_store() as store:
        latest = store.unfinished(1)
        if not (setup or latest):
            raise Problem("hosting.nothing-to-host")
        sharing, rng = (
            Sharing(bind, port),
            dice.randomness(seed),
        )  # first, so that a taken port starts no game
        with closing(sharing.socket):
            table = Table.start(store, setup, rng) if setup else Table.open(store, latest[0].id, rng)
            status = asyncio.run(
                _Host(call, table, sharing, lambda: backups.back_up_if_changed(store.folder)).run()
            )
        table.sync()
        if table.is_at_risk:
            record = table.exportable().data("record", call.lang).decode()
            call.warn(Line("#", Msg("cli.unsaved-record"), f"\n{record}"))
        return status


class _Host:
    def __init__(self, call: Call, table: Table, sharing: Sharing, back_up: Callable[[], None]) -> None:
        self.call, self.table, self.sharing, self._back_up = call, table, sharing, back_up
        self._orders: asyncio.Queue[str | int] = asyncio.Queue()  # a line, or the number of a signal

    async def run(self) -> int:
        stop_on_signals(self._orders.put_nowait)
        await self.sharing.start(self.table, self)
        self.table.subscribe(self._hear)
        for_good, watching = False, asyncio.create_task(self._watch_store())
        try:
            self._invite()
            asyncio.get_running_loop().call_later(HELP_AFTER_SECONDS, self._offer_help)
            _read_lines(self._orders.put_nowait)
            while isinstance(order := await self._orders.get(), str):
                if for_good := fold(tidy(order)) in _STOP.spellings:
                    self._say(Msg("hosting.stopped"))
                    return 0
                await self._obey(order)
            return 128 + order
        finally:
            watching.cancel()
            await self.sharing.stop(for_good)
            with suppress(StoreProblem):
                self._back_up()

    def tell(self, news: Msg | None) -> None:
        self._say(news)

    def after_drawing(self, then: Callable[[], None]) -> None:
        then()

    def _say(self, *lines: Shown) -> None:
        """A program gets the one line with the address and no other. The phones play on if nobody reads."""
        if any(lines) and not self.call.json:
            with suppress(OSError):
                self.call.say(*lines)

    def _invite(self) -> None:
        sharing = self.sharing
        if self.call.json:
            self.call.data({"url": sharing.url})
        else:
            self._say(Line(self.table.setup.listing.title, self.sharing.room.players, gap=" · "))
            self._say(
                Msg("hosting.only-here" if sharing.is_unreachable else "hosting.scan"),
                Msg("hosting.unencrypted"),
            )
            self._say(Msg("hosting.orders"))
            self._show_code()
        self._hear(News.NOT_SAVED)

    def _show_code(self) -> None:
        for row in self.sharing.qr_code() if sys.stdout and sys.stdout.isatty() else ():
            cells = (
                click.style(" " if upper == lower else "▄", fg=_INK[lower], bg=_INK[upper])
                for upper, lower in row
            )
            click.echo("".join(cells))
        self._say(self.sharing.url)

    def _offer_help(self) -> None:
        sharing = self.sharing
        if sharing.nobody_came and not sharing.is_unreachable:
            others = sharing.other_addresses
            also = [Msg("hosting.type-address", addresses=", ".join(others))] if others else []
            self._say(Line(Msg("hosting.nobody-yet", port=sharing.port), *also))

    def _hear(self, news: News) -> None:
        if news is News.NOT_SAVED and self.table.unsaved:
            self.call.warn(Msg("hosting.unsaved", why=self.table.unsaved.message))
        elif news is News.SAVED_AGAIN:
            self.call.warn(Msg("ui.saved-again"))
        elif news is News.COPIED:
            self.call.warn(Msg("ui.continues-as-copy"))

    async def _watch_store(self) -> None:
        for turn in itertools.count(1):
            await asyncio.sleep(_WATCH_SECONDS)
            self.table.sync()
            if turn % _WATCHES_PER_BACKUP == 0:
                with suppress(StoreProblem):
                    await asyncio.to_thread(self._back_up)

    async def _obey(self, order: str) -> None:
        room, (word, _, name) = self.sharing.room, tidy(order).partition(" ")
        try:
            if fold(word) in _KEEPER.spellings:
                room.make_keeper(self._phone_named(name) if name else None)
            elif fold(word) in _FREE.spellings:
                room.free(self._phone_named(name))
            elif fold(word) in _ADDRESS.spellings:
                await self.sharing.show_next_address()
                self._show_code()
            elif fold(word) in _WHO.spellings:
                self._say(*(Line(name, state, gap=": ") for name, state, _ in room.roll_call()))
            elif word:
                self.call.warn(Line(Msg("hosting.unknown-order", word=clipped(word)), Msg("hosting.orders")))
            else:
                self._show_code()
        except Problem as problem:
            self.call.warn(problem.message)

    def _phone_named(self, typed: str) -> Phone:
        if not typed:
            raise Problem("input.missing", expected=Msg("input.a-name"))
        for name, _, phone in self.sharing.room.roll_call():
            if phone and name_key(plain(name, self.call.lang)) == name_key(typed):
                return phone
        raise Problem("hosting.has-no-phone", name=clipped(typed))


def _read_lines(take: Callable[[str], None]) -> None:
    """In a thread, and unbuffered: one that holds the lock of a buffer would crash Python's exit."""
    if not (sys.stdin and isinstance(buffered := sys.stdin.buffer, io.BufferedReader)):
        return
    loop, encoding = asyncio.get_running_loop(), sys.stdin.encoding
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would suspend a host in the background

    def read() -> None:
        with suppress(OSError, RuntimeError):  # there is no terminal, or the loop has ended
            for line in buffered.raw:
                loop.call_soon_threadsafe(take, line.decode(encoding, "replace"))

    threading.Thread(target=read, daemon=True).start()
