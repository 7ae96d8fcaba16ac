"""`python -m tools.check_install NEWEST_PYTHON`: installs the project outside the checkout, plays, kills and resumes.

That is done from a wheel and from git, and then in a fresh clone with the newest Python, the README's command
and nothing but wheels. The quick tests run in that clone too.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Sequence
from pathlib import Path

from tools.browser import NO_BROWSER, find_browser, launched, new_phone
from tools.terminal import Terminal, environment

ROOT = Path(__file__).resolve().parent.parent


def play_kill_and_resume(companion: Sequence[str | Path], home: Path) -> None:
    with Terminal([*companion, "play", "yahtzee", "A", "B"], home) as app:
        app.wait_for("A's turn")
        app.type("m23\r")
        app.wait_for("B's turn")
    with Terminal([*companion, "resume"], home) as app:
        app.wait_for("A: Chance, 23 points", "B's turn")
        app.type("\x1bOP")  # F1
        app.wait_for("Throw five dice")


def play_the_sheets(companion: Sequence[str | Path], home: Path) -> None:
    """Each shipped sheet opens with its rules, and a copy of one can be installed."""

    def run(*arguments: str, given: bytes | None = None) -> bytes:
        return subprocess.check_output(
            [*companion, *arguments], input=given, env=environment(home), cwd=home.parent
        )

    shipped = sorted(file.stem for file in (ROOT / "companion/declared/shipped").glob("*.toml"))
    if sorted(sheet["id"] for sheet in json.loads(run("sheets", "--json"))) != shipped or not shipped:
        sys.exit(f"Not all of {shipped} were installed.")
    for game in shipped:
        with Terminal([*companion, "play", game, *"ABCD"], home) as app:
            app.wait_for("saved")
        run("rules", f"{game}.scoring")
        run("blank", game)
        run("replay", "-", given=run("export", "last"))
    copy = run("sheets", "show", "uno").replace(b'"uno"', b'"dos"', 1).replace(b'"Uno"', b'"Dos"', 1)
    run("sheets", "add", "-", given=copy)
    record = b"game: dos\nplayers: A, B\nout A\nB: cards 57\n"
    if json.loads(run("replay", "-", "--json", given=record))["scores"] != {"A": 57, "B": 0}:
        sys.exit("An added sheet scores wrongly.")


def play_by_phone(companion: Sequence[str | Path], home: Path) -> None:
    async def play(url: str) -> None:
        async with launched(find_browser() or sys.exit(NO_BROWSER)) as browser:
            page = await (await new_phone(browser)).new_page()
            await page.goto(url)
            for label in ("A", "Full house"):
                await page.get_by_role("button", name=label, exact=True).tap()
            await page.locator(".status", has_text="B's turn").wait_for()
            if await page.evaluate("getComputedStyle(document.body).position") != "fixed":
                sys.exit("The phones' style was not installed.")

    with Terminal([*companion, "host", "yahtzee", "A", "B", "--port", "0", "--json"], home) as host:
        asyncio.run(play(json.loads(host.wait_for_match(r"\{.*\}"))["url"]))


def check_pip(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True, symlinks=True)
    programs = folder / "venv" / "bin"
    subprocess.run(
        [programs / "pip", "install", "--quiet", "-c", ROOT / "requirements.lock", source], check=True
    )
    play_kill_and_resume([programs / "companion"], folder / "home")
    play_the_sheets([programs / "companion"], folder / "home")
    play_by_phone([programs / "companion"], folder / "home")


def check_clone(python: str, folder: Path) -> None:
    """The clone is first set up by the present Python, as it is on a laptop whose Python was upgraded since."""
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    launcher, only_wheels = folder / "clone" / "run.py", {**os.environ, "PIP_ONLY_BINARY": ":all:"}
    for interpreter in (sys.executable, python):
        subprocess.run([interpreter, launcher, "--version"], check=True, env=only_wheels)
    versions = {subprocess.check_output([one, "-V"]) for one in (python, folder / "clone/.venv/bin/python")}
    if len(versions) > 1:
        sys.exit(f"The clone still runs on the old Python: {versions}")
    play_kill_and_resume([python, launcher], folder / "home")
    subprocess.run([python, launcher, "test", "-m", "quick"], check=True, env=only_wheels)


def main(newest_python: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch]
        subprocess.run(build, check=True, cwd=ROOT, capture_output=True)
        sources = {"wheel": str(next(Path(scratch).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            check_pip(source, Path(scratch, name))
            print(
                f"Installed from {name}: played, killed and resumed, opened every sheet, and entered from a phone.",
                flush=True,
            )
        check_clone(newest_python, Path(scratch, "newest"))
        print("A fresh clone on the newest Python, from wheels alone: played, killed and resumed.")


if __name__ == "__main__":
    main(sys.argv[1])
