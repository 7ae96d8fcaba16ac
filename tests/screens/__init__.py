"""The app under Textual's Pilot."""

import asyncio
import functools
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import pytest
from textual import events
from textual.message_pump import MessagePump
from textual.widgets import Button

from companion import catalogue
from companion.core.house_rules import read_pairs
from companion.storage.store import Store
from companion.ui.app import Companion
from companion.ui.screens.play import Play
from companion.ui.widgets.chips import Chips
from companion.ui.widgets.entry_box import EntryBox
from companion.ui.widgets.surface import Surface
from tests.test_playthroughs import SEED

SIX = ["Ina", "Sami", "Valentin", "Oma", "Al [/x]", "李娜"]


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Timers:
    """Stands in for the timers that the app sets, so that no test depends on how fast the machine is."""

    def __init__(self, patch):
        self.waiting = []

        def set_timer(node, seconds, callback, name=None, repeats=False):
            timer = SimpleNamespace(node=node, callback=callback, repeats=repeats)
            timer.stop = lambda: timer in self.waiting and self.waiting.remove(timer)
            if getattr(callback, "__module__", "").startswith("textual"):  # its pause after a resize
                node.call_later(callback)
            else:
                self.waiting.append(timer)
            return timer

        def set_interval(node, seconds, callback, **options):
            if options:  # Textual's own, which paces the repainting
                return MessagePump.set_interval(node, seconds, callback, **options)
            return set_timer(node, seconds, callback, repeats=True)

        for owner in (Companion, Play, EntryBox, Surface):
            patch.setattr(owner, "set_timer", set_timer)
            patch.setattr(owner, "set_interval", set_interval)

    def fire(self):
        due, self.waiting = self.waiting, [timer for timer in self.waiting if timer.repeats]
        for timer in due:
            timer.node.call_later(timer.callback)


class Player:
    def __init__(self, app, pilot, timers):
        self.app, self.pilot, self.timers = app, pilot, timers
        self.keys = 0

    @property
    def page(self):
        return type(self.app.screen).__name__

    @property
    def match(self):
        """Behind the table's back, as only a test may."""
        return self.app.table._saved.match

    @property
    def lines(self):
        return [entry.line for entry in self.match.entries]

    @property
    def prompt(self):
        return self.app.screen.box.field.value

    def text(self):
        """The screen as a terminal shows it."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def shows(self, words):
        return words in " ".join(self.text().split())

    def _send(self, key):
        self.keys += 1
        names = {" ": "space", "\n": "enter", "\b": "backspace"}
        character = key if len(key) == 1 and key.isprintable() else " " if key == "space" else None
        self.app.post_message(events.Key(names.get(key, key), character))

    async def settle(self):
        """Until every message is handled, however long that takes."""
        quiet, keys = 0, asyncio.ensure_future(self._keys_handled())
        for _ in range(20_000):
            if quiet == 3 or self.app.return_code is not None:  # an app that has quit handles no more
                keys.cancel()
                return
            if not keys.done():
                await asyncio.wait([keys], timeout=0.05)
                continue
            await self.pilot.pause(0)
            nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
            quiet = 0 if any(node.message_queue_size for node in nodes) else quiet + 1
        raise AssertionError("the app does not come to rest")

    async def _keys_handled(self):
        arrived = asyncio.Event()
        self.app.call_later(arrived.set)
        await arrived.wait()
        await self.app.keys_handled()

    async def let_time_pass(self):
        """Every timer of ours goes off once, and what they start in the background ends."""
        self.timers.fire()
        await self.settle()
        while any(not worker.is_finished and worker.group != "keys" for worker in self.app.workers):
            await asyncio.sleep(0.005)
        await self.settle()

    async def type(self, text):
        """All at once, faster than the screen redraws."""
        for key in text:
            self._send(key)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            self._send(key)
            await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def wait_until(self, holds):
        for _ in range(5):
            if holds():
                return await self.settle()
            await self.let_time_pass()
        raise AssertionError(self.text())

    async def click_spot(self, surface, spot):
        inset = surface.content_region.x - surface.region.x
        await self.pilot.click(surface, offset=(spot.start + inset, spot.row - surface.first_row))
        await self.settle()

    async def click(self, label):
        """Click the chip or button with that label."""
        for button in self.app.screen.query(Button):
            if button.label.plain == label:
                await self.pilot.click(button)
                return await self.settle()
        for chips in self.app.screen.query(Chips):
            for chip, spot in zip(chips.chips, chips.spots, strict=True):
                if "".join(part.text for part in self.app.ink.segments(chip.label, short=True)) == label:
                    return await self.click_spot(chips, spot)
        raise AssertionError(f"no chip {label!r} in\n{self.text()}")

    def surface(self, selector):
        return self.app.screen.query_one(selector, Surface)

    @property
    def listed(self):
        """The labels of the open menu."""
        return [self.app.ink.plain(item.cells[1]) for item in self.app.screen.list.rows]

    async def menu(self):
        await self.press("ctrl+n")
        return self.listed

    async def command(self, words):
        await self.press("ctrl+n")
        await self.type(f"{words}\n")


@asynccontextmanager
async def at_table(
    game=None, players=("Ina", "Sami"), rules="", lang="en", size=(80, 24), resume=False, animated=False
):
    """Unless `animated`, thrown dice lie still at once."""
    store = Store()
    setup = game and catalogue.new_setup(game, players, read_pairs([rules]))
    app = Companion(store, lang, setup=setup, resume=resume, seed=SEED)
    app.animation_level = "full" if animated else "none"
    with closing(store), pytest.MonkeyPatch.context() as patch:
        timers = Timers(patch)
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot, timers)
            await player.settle()
            yield player


def unmarked(player):
    return [line.replace("anytime ", "") for line in player.lines]
