"""The benchmark's part on twelve phones, each a page in one browser. `python -m tools.phone_speed` runs it alone."""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page

from tools.browser import NO_BROWSER, find_browser, launched, new_phone
from tools.measuring import COMPANION, RUNS, report
from tools.terminal import Terminal

PHONES = 12
URL = r"http://127\.0\.0\.1:\d+/[\w-]{22}"
CTRL_G, ESCAPE, UNDO = "\x07", "\x1b[27u", "\x1a"
_REST = 0.5  # seconds, for the last tap to have had all its effects

RELAY = """
import asyncio, socket
from aiohttp import web

PAGE = '''<!DOCTYPE html><meta name="viewport" content="width=device-width"><p id="scores">0</p><button>OK</button>
<script>
new EventSource("/events").onmessage = (event) => (scores.textContent = event.data);
document.querySelector("button").onclick = () => fetch("/tap", { method: "POST", body: Math.random() });
</script>'''
queues = []

async def page(request):
    return web.Response(text=PAGE, content_type="text/html")

async def events(request):
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    queues.append(queue := asyncio.Queue())
    while True:
        await response.write(b"data: " + await queue.get() + b"\\n\\n")

async def tap(request):
    body = await request.read()
    for queue in queues:
        queue.put_nowait(body)
    return web.Response()

app = web.Application()
app.add_routes([web.get("/events", events), web.post("/tap", tap), web.get("/{token}", page)])
listening = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listening.getsockname()[1]}/{'x' * 22}", flush=True)
web.run_app(app, sock=listening, print=None)
"""
# A task that is queued in a frame's callback runs once that frame is painted.
STOPWATCH = """() => {
    const now = () => performance.timeOrigin + performance.now();
    addEventListener("click", () => (window.tapped = now()), true);
    const painted = () => requestAnimationFrame(() => setTimeout(() => (window.painted = now())));
    const anything = { subtree: true, childList: true, characterData: true };
    new MutationObserver(painted).observe(document.getElementById("scores"), anything);
}"""


class Case(NamedTuple):
    what: str
    game: str
    players: int  # the other phones watch
    before: str  # typed at the laptop
    taps: Sequence[str]  # the last makes the entry
    typed: str  # the same entry at the laptop


CASES = (
    Case("free sheet, 12 players", "free", 12, "1 2 3 4 5 6 7 8 9 10 11 12\r" * 5, ("7", "OK"), "7"),
    Case("Yahtzee, 6 players and 6 watching", "yahtzee", 6, "f18\r" * 6 + "12334\r", ("Chance 13",), "m"),
)


async def in_turns(measures: Mapping[str, Callable[[], Awaitable[float]]]) -> dict[str, float]:
    rounds = [{name: await measure() for name, measure in measures.items()} for _ in range(RUNS + 1)][1:]
    return {name: median(results[name] for results in rounds) for name in measures}


async def opened(browser: Browser, url: str, seats: Sequence[str] = ()) -> list[Page]:
    pages = [await (await new_phone(browser)).new_page() for _ in range(PHONES)]
    for page in pages:
        await page.goto(url)
    for page, seat in zip(pages, seats, strict=False):
        await page.get_by_role("button", name=seat, exact=True).tap()
    for page in pages:
        await page.evaluate(STOPWATCH)
    return pages


async def tap_to_repaint(pages: Sequence[Page], taps: Sequence[str]) -> float:
    """The median over the eleven other phones."""
    for label in taps:
        found = pages[0].get_by_role("button", name=label, exact=True)
        await found.tap(trial=True)  # waits until it can be tapped
        button = await found.bounding_box()
        assert button
        await asyncio.sleep(_REST)
        await pages[0].touchscreen.tap(button["x"] + 10, button["y"] + 10)
    await asyncio.sleep(_REST)
    tapped = await pages[0].evaluate("tapped")
    times = [await page.evaluate("painted") - tapped for page in pages[1:]]
    assert min(times) > 0, "a phone was not repainted"
    return float(median(times)) / 1000


def laptop(case: Case, names: Sequence[str], home: Path) -> Terminal:
    app = Terminal([COMPANION, "play", case.game, *names], home)
    app.wait_for("saved")
    app.type(case.before)
    app.settle(4)  # until it has been backed up
    return app


async def enter(app: Terminal, typed: str) -> float:
    app.type(typed)
    app.settle(_REST)
    app.type("\r")
    seconds = app.settle(_REST)
    return await undone(app, seconds)


async def undone(app: Terminal, seconds: float) -> float:
    app.settle()
    app.type(UNDO)
    await asyncio.to_thread(app.settle, _REST)
    return seconds


async def measure(case: Case, browser: Browser, scratch: Path) -> None:
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKL"[: case.players]]
    with (
        laptop(case, names, scratch / f"shared-{case.game}") as shared,
        laptop(case, names, scratch / f"alone-{case.game}") as alone,
        Terminal([sys.executable, "-c", RELAY], scratch / "relay") as relay,
    ):
        shared.type(CTRL_G)
        url = shared.wait_for_match(URL)
        shared.type(ESCAPE)
        reading = asyncio.create_task(asyncio.to_thread(shared.settle, 5))  # or its terminal would fill up
        phones = await opened(browser, url, [*names, *["Just watch"] * (PHONES - case.players)])
        await reading
        bare = await opened(browser, relay.wait_for_match(URL))

        async def ours() -> float:
            return await undone(shared, await tap_to_repaint(phones, case.taps))

        times = await in_turns({"ours": ours, "relay": lambda: tap_to_repaint(bare, ["OK"])})
        report(f"A tap to the other phones' repaint: {case.what}", times["ours"], times["relay"], 2)
        times = await in_turns(
            {"with": lambda: enter(shared, case.typed), "without": lambda: enter(alone, case.typed)}
        )
        report(f"Enter with twelve phones against none: {case.what}", times["with"], times["without"], 1.5)
        for page in (*phones, *bare):
            await page.context.close()


def main(scratch: Path) -> None:
    program = find_browser() or sys.exit(NO_BROWSER)

    async def measure_all() -> None:
        async with launched(program) as browser:
            for case in CASES:
                await measure(case, browser, scratch)

    asyncio.run(measure_all())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
