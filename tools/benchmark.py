"""`python -m tools.benchmark`: each speed goal beside its baseline, measured in turns in one run."""

import random
import shutil
import subprocess
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from companion.core.match import Match
from companion.storage import backups
from companion.table.editing import Editor
from tools import key_counts, key_speed, phone_speed, sample_games, sheet_speed
from tools.measuring import BARE, COMPANION, ONE_MODEL, in_turns, report
from tools.terminal import Terminal, environment

F5, F6 = "\x1b[15~", "\x1b[17~"


def first_frame(command: list[str | Path], home: Path, text: str) -> float:
    with Terminal(command, home) as app:
        return app.wait_for(text)


def command_time(command: list[str | Path], home: Path, check: bool = True) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=check, capture_output=True, env=environment(home))
    return time.perf_counter() - start


def screen_time(home: Path, key: str, text: str) -> float:
    with Terminal([COMPANION], home) as app:
        app.wait_for("New game")
        app.settle()
        app.type(key)
        return app.wait_for(text)


def last_round(home: Path, cards: list[str]) -> None:
    """The bare app starts afresh for every 15 rows, so that each new row is in view."""

    def enter(app: Terminal, text: str) -> float:
        app.type(text)
        app.settle(0.08)
        app.type("\r")
        return app.settle()

    ours, theirs = [], []
    with Terminal([COMPANION, "resume"], home) as app:
        app.wait_for("saved")
        for start in range(0, len(cards), 15):
            with Terminal(BARE, home) as bare:
                bare.wait_for("Round")
                bare.settle()
                app.settle()
                for card in cards[start : start + 15]:
                    ours.append(enter(app, card))
                    theirs.append(enter(bare, card))
                bare_memory = bare.megabytes()
        memory = app.megabytes()
    report("Enter to the end of the repaint", median(ours), median(theirs), 1.5)
    report("Memory in that game", memory, bare_memory, 1.5, "MB")


def questions(home: Path) -> None:
    """Each against the app's first frame."""
    asked = {
        "a sentence with a verdict": ["romme", "Reichen drei Neunen und drei Vieren zum Rauskomen?"],
        "a sentence that names its game": ["Was ist beim Mäxle höher, 65 oder Einerpasch?"],
        "a sentence that gets rules": ["schwimmen", "Darf ich nach dem Klopfen noch tauschen?"],
        "a sentence that gets rules of any game": ["Opa hat sich vergeben, was jetzt?"],
        "100,000 characters": ["romme", "7g " * 33_333],
    }
    times = in_turns(
        {"frame": partial(first_frame, [COMPANION], home, "New game")}
        | {
            what: partial(command_time, [COMPANION, "ask", *words], home, False)
            for what, words in asked.items()
        }
    )
    for what in asked:
        report(f"`companion ask` with {what}", times[what], times["frame"], 1)


def long_games(name: str, usual: Match, long: Match) -> None:
    def correct_first(match: Match) -> None:
        match.rewrite(Editor(match).corrected(0, [match.steps[0].move._replace(overruled=True)], at=None))

    actions: dict[str, Callable[[Match], Match | bool | None]] = {
        "replay": lambda match: Match(match.setup, match.entries),
        "undo": Match.undo,
        "correct the first entry": correct_first,
    }

    def seconds(action: Callable[[Match], Match | bool | None], played: Match) -> float:
        match, start = Match(played.setup, played.entries), time.perf_counter()
        action(match)
        return time.perf_counter() - start

    def peak(action: Callable[[Match], Match | bool | None], played: Match) -> float:
        match = Match(played.setup, played.entries)
        tracemalloc.start()
        action(match)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    for label, action in actions.items():
        what = f"{name}, {len(long.entries)} against {len(usual.entries)} entries: {label}"
        times = in_turns({"long": partial(seconds, action, long), "usual": partial(seconds, action, usual)})
        report(what, times["long"], times["usual"], 12)
        report("– its peak memory", peak(action, long), peak(action, usual), 12, "kB")


def coach(home: Path) -> None:
    solve = command_time([COMPANION, "odds", "yahtzee"], home)
    table = sum(file.stat().st_size for file in (home / "cache").rglob("*") if file.is_file())
    hints = []
    with Terminal([COMPANION, "play", "yahtzee", "A", "B"], home) as app:
        app.wait_for("A's turn")
        for box in "abcdefghijklm":
            for _ in "AB":
                app.type("12446\r")
                app.settle()
                app.type(F5)
                hints.append(app.wait_for("Best"))
                app.type(f"{box}\r")
    print(f"\nYahtzee coach: solved in {solve:.1f} s, table {table / 1000:.0f} kB.", end=" ")
    print(f"Key to hint on screen: {median(hints) * 1000:.0f} ms, the first time {hints[0] * 1000:.0f} ms.")


def main(scratch: Path) -> None:
    big, small, deep, new = (scratch / name for name in ("10000", "100", "deep", "new"))
    whole = sample_games.schaetzmeister()
    halfway = sample_games.beginning_of(sample_games.yahtzee(random.Random(1), 6), 78)
    before_last_cards = sample_games.beginning_of(whole, len(whole.entries) - 90)
    sample_games.fill_store(big, 10_000, halfway)
    sample_games.fill_store(small, 100, halfway)
    sample_games.fill_store(deep, 10_000, before_last_cards)
    for home in (big, small, deep):
        backups.back_up(home)
    shutil.copytree(big, new)
    print("| What | Ours | Baseline | Ratio | Goal | |\n|---|--:|--:|--:|--:|---|")
    frames = in_turns(
        {
            "bare": partial(first_frame, [*BARE], big, "Round"),
            "home": partial(first_frame, [COMPANION], big, "New game"),
            "play": partial(first_frame, [COMPANION, "play", "yahtzee", "A", "B"], new, "Total"),
            "resume": partial(first_frame, [COMPANION, "resume"], big, "Total"),
            "deep": partial(first_frame, [COMPANION, "resume"], deep, "Total"),
        }
    )
    report("First frame of `companion`", frames["home"], frames["bare"], 1.3)
    report("First frame of `play`", frames["play"], frames["bare"], 1.3)
    report(
        f"First frame of `resume`: Yahtzee, {len(halfway.entries)} entries",
        frames["resume"],
        frames["bare"],
        1.3,
    )
    report(
        f"First frame of `resume`: Schätzmeister, {len(before_last_cards.entries)} entries",
        frames["deep"],
        frames["bare"],
        1.3,
    )
    last_round(deep, [entry.line.split()[-1] for entry in whole.entries[-90:-1]])
    sheet_speed.main(scratch)
    key_speed.main(scratch)
    phone_speed.main(scratch)
    calls = ("ask maexle 53 44", "roll")
    times = in_turns(
        {"model": partial(command_time, [*ONE_MODEL], big)}
        | {c: partial(command_time, [COMPANION, *c.split()], big) for c in calls}
    )
    for call in calls:
        report(f"`companion {call}`", times[call], times["model"], 1.5)
    questions(big)
    long_games("100 gewinnt", sample_games.hundert_gewinnt(5), sample_games.hundert_gewinnt(50))
    long_games("Free sheet", sample_games.free_sheet(15), sample_games.free_sheet(150))
    views: dict[str, Callable[[Path], float]] = {
        "History screen": partial(screen_time, key=F5, text="Not finished"),
        "Statistics screen": partial(screen_time, key=F6, text="Head to head"),
        "`companion history`": partial(command_time, [COMPANION, "history"]),
        "`companion history --json`": partial(command_time, [COMPANION, "history", "--json"]),
        "`companion stats`": partial(command_time, [COMPANION, "stats"]),
    }
    for name, view in views.items():
        times = in_turns({"big": partial(view, big), "small": partial(view, small)})
        report(f"{name}, 10,000 against 100 games", times["big"], times["small"], 2, limit=frames["home"])
    key_counts.main(scratch)
    key_speed.stock_widgets(scratch)
    coach(scratch / "coach")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
