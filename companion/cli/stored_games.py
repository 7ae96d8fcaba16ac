"""The commands that look at the store as a whole."""

from typing import TYPE_CHECKING

import click

from companion import games
from companion.cli.frame import Call, command, opened_store
from companion.core.errors import Problem
from companion.core.text import Line, Msg
from companion.i18n import Date, local_time, plain
from companion.storage import paths

if TYPE_CHECKING:
    from companion.storage.store import Listed


@command("history", "cli.history")
@click.option("--search", default="", metavar="WORDS", help="cli.option-history-search")
def history(call: Call, search: str) -> None:
    with opened_store() as store:
        found = store.overview(search)
    if call.json:
        call.data([_history_data(game) for game in found])
    elif found:
        titles = {game.id: plain(game.title, call.lang) for game in games.listings().values()}
        width = max(map(len, titles.values()))
        lines = (
            f"{game.id}  {local_time(Date(game.updated), call.lang)}  {titles.get(game.game, game.game):{width}}  "
            + _history_scores(game)
            for game in found
        )
        call.say("\n".join(lines))
    else:
        call.say(Msg("cli.nothing-found" if search else "store.empty"))
    if not found and not search:
        _point_to_backups(call)


def _point_to_backups(call: Call) -> None:
    from companion.storage import restoring

    if count := restoring.missing_games(paths.data_dir()):
        call.warn(Line(Msg("store.shrunk", count=count), Msg("store.how-to-bring-back")))


def _history_scores(game: "Listed") -> str:
    points = [
        f"{'★ ' if won else ''}{player} {'–' if score is None else score}"
        for player, score, _, _, won, _ in game.results
    ]
    return ("  " if game.finished else "… ") + ", ".join(points)


def _history_data(game: "Listed") -> dict[str, str | list[str] | dict[str, float | None]]:
    points = {result.player: result.score for result in game.results}
    return {
        "id": game.id,
        "game": game.game,
        "players": list(points),
        "status": "finished" if game.finished else "playing",
        "scores": points,
        "winners": [result.player for result in game.results if result.won],
        "losers": [result.player for result in game.results if result.lost],
        "started": game.started,
        "updated": game.updated,
    }


@command("stats", "cli.stats")
def stats(call: Call) -> None:
    from companion.storage import statistics

    with opened_store() as store:
        figures = {player: statistics.figures(store, player) for player, _, _ in statistics.players(store)}
    if call.json:
        call.data([{"player": player, **row._asdict()} for player, rows in figures.items() for row in rows])
    elif figures:
        heads = ["", "", Msg("stats.plays"), Msg("stats.wins"), Msg("stats.best"), Msg("stats.average")]
        call.table([heads, *([player, *row.cells()] for player, rows in figures.items() for row in rows)])
    else:
        call.say(Msg("stats.none"))


@command("restore", "cli.restore", prints_data=False)
def restore(call: Call) -> None:
    from companion.storage import restoring

    restored = restoring.restore(paths.data_dir())
    if not restored.changed_anything:
        raise Problem("store.sound")
    call.say(*restored.report())


COMMANDS = (history, stats, restore)
