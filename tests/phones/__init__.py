"""A shared table, and phones without a browser: they read the parts that they are sent, and tap their buttons."""

import asyncio
import itertools
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from html.parser import HTMLParser
from typing import NamedTuple

import aiohttp

from companion.phones.sharing import Sharing
from tests.screens import at_table
from tests.table import new_table

PATIENCE = 60  # seconds. Nothing passes by being quick; this only keeps a failure from hanging.


class Key(NamedTuple):
    """A button, with what it would send."""

    label: str
    tap: dict
    part: str
    with_number: bool = False
    possible: bool = True


class _Reading(HTMLParser):
    def __init__(self, part, html):
        super().__init__()
        self.part, self.keys, self.words, self.tags, self._open = part, [], [], set(), None
        self._in_picture = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        attributes = dict(attributes)
        if tag == "button" and "data-tap" in attributes and "disabled" not in attributes:
            self._open = (attributes, len(self.words))
        elif attributes.get("role") == "img":
            self.words.append(f" {attributes['aria-label']} ")
            self._in_picture = tag
        elif tag not in ("span", "bdi"):
            self.words.append(" ")

    def handle_data(self, text):
        if not self._in_picture:
            self.words.append(text)

    def handle_endtag(self, tag):
        if tag == self._in_picture:
            self._in_picture = None
        if tag == "button" and self._open:
            (attributes, start), self._open = self._open, None
            label = " ".join((attributes.get("aria-label") or "".join(self.words[start:])).split())
            self.keys.append(
                Key(
                    label,
                    json.loads(attributes["data-tap"]),
                    self.part,
                    "data-with-number" in attributes,
                    "unlikely" not in attributes.get("class", ""),
                )
            )


async def until(holds, what=""):
    for _ in range(PATIENCE * 500):
        if holds():
            return
        await asyncio.sleep(0.002)
    raise AssertionError(f"never came about: {what() if callable(what) else what}")


class Handset:
    _ids = itertools.count()

    def __init__(self, session, sharing):
        self.session, self.sharing, self.url = session, sharing, sharing.url
        self.parts, self.received = {}, []
        self.origin = {"Origin": self.url.rpartition("/")[0]}

    async def connect(self):
        async with self.session.get(self.url) as page:
            self.received.append(await page.text())
        self.stream = await self.session.get(f"{self.url}/events")
        assert self.stream.status == 200
        self._listening = asyncio.create_task(self._listen())
        await self.settle()

    async def _listen(self):
        with suppress(aiohttp.ClientError):
            while event := await self.stream.content.readuntil(b"\n\n"):
                if news := json.loads(event.removeprefix(b"data: ")):
                    self.received.append(news)
                    self.parts |= news

    def hang_up(self):
        self._listening.cancel()
        self.stream.close()

    @property
    def credential(self):
        return next(cookie.value for cookie in self.session.cookie_jar)

    @property
    def phone(self):
        """The server's side of it."""
        return self.sharing.room.phone_with(self.credential)

    async def settle(self):
        """Until it has been sent what it should show."""
        wanted = self.sharing._server.pages.parts
        await until(lambda: self.parts == wanted(self.phone), self.text)

    def _read(self, *names):
        shown = (
            ["page"]
            if self.parts["page"]
            else [name for name in self.parts if name not in ("lang", "seen", "offline")]
        )
        return [_Reading(name, self.parts[name]) for name in names or shown]

    def text(self, *parts):
        return " ".join(" ".join("".join(part.words) for part in self._read(*parts)).split())

    def tags(self):
        return {tag for part in self._read() for tag in part.tags}

    async def keys(self):
        await self.settle()
        return [key for part in self._read() for key in part.keys]

    async def labels(self, part="dock"):
        return [key.label for key in await self.keys() if key.part == part]

    def body(self, **tap):
        return {"id": str(next(self._ids)), "seen": self.parts["seen"], **tap}

    async def post(self, body):
        async with self.session.post(f"{self.url}/tap", json=body, headers=self.origin) as response:
            assert response.status == 200, await response.text()
            return (await response.json())["used"]

    async def send(self, **tap):
        """Whatever a phone could send, with or without a button for it."""
        is_used = await self.post(self.body(**tap))
        await self.settle()
        return is_used

    async def press(self, key, number=""):
        return await self.send(**key.tap, **({"typed": number} if number else {}))

    async def find(self, label):
        found = [key for key in await self.keys() if key.label == label]
        assert found, f"no button {label!r} among {[key.label for key in await self.keys()]}"
        return found[0]

    async def tap(self, *labels):
        for label in labels:
            await self.press(await self.find(label))

    async def number(self, digits):
        return await self.press(await self.find("OK"), digits)


class Party:
    def __init__(self, stack, table, sharing):
        self._stack, self.table, self.sharing, self.news = stack, table, sharing, []

    def tell(self, news):
        self.news.append(news)

    def after_drawing(self, then):
        then()

    @property
    def room(self):
        return self.sharing.room

    async def session(self, lang="en"):
        jar = aiohttp.CookieJar(unsafe=True)  # which takes cookies from an IP address
        session = aiohttp.ClientSession(cookie_jar=jar, headers={"Accept-Language": lang}, read_bufsize=2**20)
        return await self._stack.enter_async_context(session)

    async def scan(self, lang="en"):
        handset = Handset(await self.session(lang), self.sharing)
        await handset.connect()
        self._stack.callback(handset.hang_up)
        return handset

    async def join(self, name, lang="en", keeps_score=False):
        handset = await self.scan(lang)
        await handset.send(do="seat", player=name)
        if keeps_score:
            self.room.make_keeper(handset.phone)
            await handset.send(do="dismiss")
        return handset

    async def everybody(self):
        return [await self.join(name) for name in self.table.setup.players]


@asynccontextmanager
async def party(game=None, moves="", players="Ina, Sami, Lea", table=None, port=0, **more):
    table = table or new_table(game, moves, players, **more)
    async with AsyncExitStack() as stack:
        guests = Party(stack, table, Sharing("127.0.0.1", port))
        await guests.sharing.start(table, guests)
        try:
            yield guests
        finally:
            await guests.sharing.stop(for_good=False)


@asynccontextmanager
async def shared(game, **more):
    """The app, with phones invited."""
    async with at_table(game, ("Ina", "Sami", "Lea"), **more) as laptop, AsyncExitStack() as stack:
        await laptop.press("ctrl+g", "escape")
        yield laptop, Party(stack, laptop.app.table, laptop.app.sharing)
