"""Phones in a real browser, at 360×640. It reaches the laptop under a made-up name that leads to 127.0.0.1."""

import os
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.phones import PATIENCE, Key, until
from tools.browser import LAPTOP, NO_BROWSER, find_browser, launched, new_phone

expect.set_options(timeout=PATIENCE * 1000)

_KEYS = """() => [...document.querySelectorAll("button[data-tap]:enabled")].map((button, place) => [
    place, button.checkVisibility(), (button.ariaLabel || button.textContent).trim(), JSON.parse(button.dataset.tap),
    button.closest("[id]").id, "withNumber" in button.dataset, !button.classList.contains("unlikely")])"""
_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")


@cache
def browser_program():
    return find_browser()


def require_browser():
    if browser_program() is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)


class Screen:
    """`sharing` is None where the server is another process."""

    def __init__(self, page, sharing):
        self.page, self.sharing, self.complaints, self.requests, self._places = page, sharing, [], [], {}
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.complaints.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    async def settle(self):
        """Until every tap is answered, and the page is as the server would draw it now."""
        await self.page.wait_for_function(
            "() => !own.taps.length && !resting.paused && !resting.shifted", polling=5
        )
        if self.sharing:
            (cookie,) = await self.page.context.cookies()
            room = self.sharing.room
            await until(lambda: room.phone_with(cookie["value"]))
            parts = self.sharing._server.pages.parts(room.phone_with(cookie["value"]))
            is_drawn = """({lang, seen: mark, ...parts}) => seen === mark
                && Object.entries(parts).every(([name, html]) => drawn[name] === html)"""
            await self.page.wait_for_function(is_drawn, arg=parts, polling=5)

    def button(self, label, within="body"):
        return self.page.locator(within).get_by_role("button", name=label, exact=True)

    async def tap(self, *labels, within="body"):
        for label in labels:
            await self.button(label, within).tap()
            await self.settle()

    async def digits(self, digits):
        for digit in digits:
            await self.page.locator(f'[data-key="{digit}"]').tap()

    async def number(self, digits):
        await self.digits(digits)
        await self.tap("OK")

    async def shows(self, words, within="body"):
        await expect(self.page.locator(within)).to_contain_text(words, use_inner_text=True)

    async def lacks(self, words, within="body"):
        await expect(self.page.locator(within)).not_to_contain_text(words, use_inner_text=True)

    async def is_offline(self, expected=True):
        await expect(self.page.locator(".when-offline")).to_be_visible(visible=expected)

    async def faults(self):
        """Of the layout."""
        return await self.page.evaluate(_FAULTS)

    # As a `Handset`, for the finger

    async def keys(self):
        await self.settle()
        found = [
            (place, Key(*key)) for place, is_visible, *key in await self.page.evaluate(_KEYS) if is_visible
        ]
        self._places = {id(key): place for place, key in found}
        return [key for _, key in found]

    async def press(self, key, number=""):
        await self.digits(number)
        await self.page.locator("button[data-tap]:enabled").nth(self._places[id(key)]).tap()
        await self.settle()

    def text(self, *parts):
        return self.page.url


class Phones:
    def __init__(self, browser, sharing, url):
        self.browser, self.sharing, self.url, self.screens = browser, sharing, url, []

    async def scan(self, **options):
        context = await new_phone(self.browser, **options)
        context.set_default_timeout(PATIENCE * 1000)
        screen = Screen(await context.new_page(), self.sharing)
        self.screens.append(screen)
        await screen.page.goto(self.url)
        await screen.settle()
        return screen

    async def join(self, name, **options):
        screen = await self.scan(**options)
        await screen.tap(name)
        return screen


@asynccontextmanager
async def phones_at(sharing=None, url=None):
    """At the end, no page may have had an error or have asked anywhere else."""
    if sharing:
        sharing._server.hosts.add(f"{LAPTOP}:{sharing.port}")
        url = url or sharing.url.replace("127.0.0.1", LAPTOP)
    async with launched(browser_program()) as browser:
        phones = Phones(browser, sharing, url)
        yield phones
        for screen in phones.screens:
            assert screen.complaints == []
            assert {asked.split("/")[2] for asked in screen.requests} == {url.split("/")[2]}
