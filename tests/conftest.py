from datetime import UTC, datetime

import pytest

from companion import rulebook
from companion.base import clock
from tools.browser import NO_BROWSER


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COMPANION_BIND", "127.0.0.1")
    monkeypatch.setattr("companion.phones.sharing.USUAL_PORT", 0)  # or tests would take it from each other
    rulebook.lay_open(None)
    return tmp_path / "home"


@pytest.fixture
def set_clock(monkeypatch):
    """`set_clock(2099)` stops the laptop's clock at the start of that year."""

    def set_to(year, month=1, day=1, hour=0):
        moment = datetime(year, month, day, hour, tzinfo=UTC)
        monkeypatch.setattr(clock, "now", lambda: moment)

    return set_to


# `-m quick` leaves these out. The rest meets every library and all of the store, on other Pythons and versions.
LONG = (
    "test_conformance.py",
    "test_tables.py",
    "test_monkey.py",
    "test_by_touch.py",
    "phones/browser",
    "test_twin_logs_look_alike",
    "test_dice_to_come",
    "test_picking.py",
    "test_whole_games.py",
    "test_the_move_reader_survives",
    "test_coach_yahtzee.py::test_the_optimum",
    "test_coach_yahtzee.py::test_endgames",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not any(name in item.nodeid for name in LONG):
            item.add_marker("quick")


def pytest_terminal_summary(terminalreporter):
    skipped = [
        report for report in terminalreporter.stats.get("skipped", []) if NO_BROWSER in str(report.longrepr)
    ]
    if skipped:
        terminalreporter.write_line(
            f"{len(skipped)} tests of the phones were SKIPPED. {NO_BROWSER}", yellow=True, bold=True
        )
