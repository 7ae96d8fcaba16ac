"""The benchmark's part on twelve phones, each a page in one browser. `python -m tools.phone_speed` runs it alone."""

import asyncio
import json
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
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

ONE_LINE = """<!DOCTYPE html><meta name="viewport" content="width=device-width"><p id="scores"></p><button>OK</button>
<script>
new EventSource(`${location.pathname}/events`).onmessage = (event) => (scores.textContent = event.data);
document.querySelector("button").onclick = () => fetch(`${location.pathname}/tap`, { method: "POST" });
</script>"""
# A task that is queued in a frame's callback runs once that frame is painted.
STOPWATCH = """() => {
    const now = () => performance.timeOrigin + performance.now();
    addEventListener("pointerdown", (event) => (window.tapped = performance.timeOrigin + event.timeStamp), true);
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
    Case("Free sheet for twelve", "free", 12, "1 2 3 4 5 6 7 8 9 10 11 12\r" * 5, ("7", "OK"), "7"),
    Case("Yahtzee, six play and six watch", "yahtzee", 6, "f18\r" * 6 + "12334\r", ("Chance 13",), "m"),
)


async def in_turns(measures: Mapping[str, Callable[[], Awaitable[float]]]) -> dict[str, float]:
    rounds = [{name: await measure() for name, measure in measures.items()} for _ in range(RUNS + 1)][1:]
    return {name: median(results[name] for results in rounds) for name in measures}


async def opened(browser: Browser, urls: Sequence[str], seats: Sequence[str] = ()) -> list[Page]:
    pages = [await (await new_phone(browser)).new_page() for _ in urls]
    for page, url in zip(pages, urls, strict=True):
        await page.goto(url)
        await page.evaluate(STOPWATCH)
    for page, seat in zip(pages, seats, strict=False):
        await page.get_by_role("button", name=seat, exact=True).tap()
    return pages


@asynccontextmanager
async def relayed(
    browser: Browser, recording: list[list[str]], taps: Sequence[str], file: Path
) -> AsyncIterator[Callable[[], Awaitable[float]]]:
    """Gives what measures one tap."""
    file.write_text(json.dumps(recording))
    with Terminal([sys.executable, Path(__file__).with_name("bare_relay.py"), file], file) as relay:
        url = relay.wait_for_match(r"http://[\d.:]+/")
        pages = await opened(browser, [f"{url}{page}" for page in range(PHONES)])

        async def one_tap() -> float:
            seconds = await tap_to_repaint(pages, taps)
            await pages[0].evaluate("fetch(`${location.pathname}/tap`, { method: 'POST' })")  # and back again
            return seconds

        yield one_tap
        for page in pages:
            await page.context.close()


async def recorded(phones: Sequence[Page], case: Case, laptop: Terminal) -> list[list[str]]:
    """What our server sends each phone, for a relay to send the same."""

    async def parts() -> list[dict[str, str]]:
        await asyncio.sleep(_REST)
        return [await page.evaluate("({ ...drawn, seen })") for page in phones]

    frame = await phones[0].evaluate("fetch(location).then((answer) => answer.text())")
    frame = re.sub(r'data-silence="[^"]*"', 'data-silence="9999"', frame)  # a relay has no heartbeat
    before = await parts()
    await tap_to_repaint(phones, case.taps)
    after = await parts()
    await undone(laptop, 0)
    return [
        [frame, json.dumps(old), json.dumps({name: html for name, html in new.items() if html != old[name]})]
        for old, new in zip(before, after, strict=True)
    ]


async def tap_to_repaint(pages: Sequence[Page], taps: Sequence[str]) -> float:
    """Of the phone that joined last, and so is served last."""
    for label in taps:
        found = pages[0].get_by_role("button", name=label, exact=True)
        await found.tap(trial=True)  # waits until it can be tapped
        button = await found.bounding_box()
        assert button
        await asyncio.sleep(_REST)
        await pages[0].touchscreen.tap(button["x"] + 10, button["y"] + 10)
    await asyncio.sleep(_REST)
    seconds = float(await pages[-1].evaluate("painted") - await pages[0].evaluate("tapped")) / 1000
    assert seconds > 0, "the phone was not repainted"
    return seconds


def playing(case: Case, names: Sequence[str], home: Path) -> Terminal:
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
        playing(case, names, scratch / f"shared-{case.game}") as shared,
        playing(case, names, scratch / f"alone-{case.game}") as alone,
    ):
        shared.type(CTRL_G)
        url = shared.wait_for_match(URL)
        shared.type(ESCAPE)
        reading = asyncio.create_task(asyncio.to_thread(shared.settle, 5))  # or its terminal would fill up
        phones = await opened(browser, [url] * PHONES, [*names, *["Just watch"] * (PHONES - case.players)])
        await reading

        async def ours() -> float:
            return await undone(shared, await tap_to_repaint(phones, case.taps))

        async with (
            relayed(browser, await recorded(phones, case, shared), case.taps, scratch / "same") as same_pages,
            relayed(browser, [[ONE_LINE, "0", "1"]] * PHONES, ["OK"], scratch / "line") as one_line,
        ):
            times = await in_turns({"ours": ours, "the same pages": same_pages, "one line": one_line})
        for relay in ("the same pages", "one line"):
            report(f"{case.what}: a tap, against a relay of {relay}", times["ours"], times[relay], 2)
        times = await in_turns(
            {"with": lambda: enter(shared, case.typed), "without": lambda: enter(alone, case.typed)}
        )
        report(f"{case.what}: Enter, against no phones", times["with"], times["without"], 1.5)
        for page in phones:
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
