"""Helpers for tests that need stored games or the command line."""

import json
import sys

from companion.cli import commands
from companion.storage.saved_game import SavedGame
from companion.storage.store import Store
from tests.playing import new_match, play

COMMAND = [sys.executable, "-m", "companion"]


def keep(game, players, moves="", rules="", store=None):
    """Play a game into the store."""
    match = new_match(game, players, rules)
    saved = SavedGame(store or Store(), play(match, moves) if moves else match)
    saved.save()
    assert saved.unsaved is None
    if store is None:
        saved.store.close()
    return saved


def run(capsys, *arguments):
    """The exit status, standard output and standard error of a command."""
    capsys.readouterr()
    status = commands.run([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


def run_json(capsys, *arguments):
    status, out, _ = run(capsys, *arguments, "--json")
    return status, json.loads(out)


def scores():
    """Of every stored game, the last played first."""
    return [stored.summary.scores for stored in Store().history()]


def firsts():
    """Player A's score in each game, which tells the games apart."""
    return [points["A"] for points in scores()]


def lines(game_id):
    return [entry.line for entry in Store().load(game_id)[1]]


def play_on(saved, moves):
    play(saved.match, moves)
    saved.save()
    assert saved.unsaved is None


def spoil(path, old, new):
    """Change bytes behind SQLite's back."""
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


def delete_store(home):
    for file in home.glob("games.db*"):
        file.unlink()
