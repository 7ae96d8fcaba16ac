"""The browser that stands in for phones. `python -m tools.browser` fetches Playwright's if none is installed."""

import os
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, BrowserContext, async_playwright
from playwright.sync_api import sync_playwright

NO_BROWSER = "There is no Chromium or Chrome, and Playwright's could not be fetched."
LAPTOP = "laptop.test"  # unlike 127.0.0.1 it is no secure context, just as a home network's address is none

_INSTALLED = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(rf"${{{base}}}\Google\Chrome\Application\chrome.exe" for base in ("PROGRAMFILES", "LOCALAPPDATA")),
)
_ONLY_THIS_MACHINE = [
    f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]


def find_browser() -> str | None:
    if installed := next(filter(None, (shutil.which(os.path.expandvars(name)) for name in _INSTALLED)), None):
        return installed
    with sync_playwright() as playwright:
        fetched = playwright.chromium.executable_path
    return fetched if Path(fetched).exists() else None


@asynccontextmanager
async def launched(program: str) -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_ONLY_THIS_MACHINE)
        try:
            yield browser
        finally:
            await browser.close()


async def new_phone(browser: Browser, lang: str = "en", dark: bool = False, scale: int = 1) -> BrowserContext:
    return await browser.new_context(
        viewport={"width": 360, "height": 640},
        device_scale_factor=scale,
        is_mobile=True,
        has_touch=True,
        locale=lang,
        color_scheme="dark" if dark else "light",
    )


if __name__ == "__main__" and find_browser() is None:
    print(
        "No Chromium or Chrome is installed. Fetching Playwright's for the tests of the phones ...",
        flush=True,
    )
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    if find_browser() is None:
        print(f"{NO_BROWSER} The tests that need one will be skipped.")
