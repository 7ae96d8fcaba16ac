"""The commands that start or resume a game."""

import re

import click

from companion import catalogue
from companion.base.errors import Problem
from companion.base.text import clipped
from companion.cli.frame import Call, command, rule_option, seed_option
from companion.cli.launching import open_app
from companion.core.house_rules import read_pairs

_LAST_PORT = 65535


@command("play", "cli.play", prints_data=False)
@click.argument("game")
@click.argument("names", nargs=-1, metavar="NAME…")
@rule_option
@seed_option
def play(call: Call, game: str, names: tuple[str, ...], rules: tuple[str, ...], seed: str | None) -> int:
    return open_app(call.lang, setup=catalogue.new_setup(game, names, read_pairs(rules)), seed=seed)


@command("resume", "cli.resume", prints_data=False)
@seed_option
def resume(call: Call, seed: str | None) -> int:
    return open_app(call.lang, resume=True, seed=seed)


@command("host", "cli.host")
@click.argument("game", required=False)
@click.argument("names", nargs=-1, metavar="[NAME…]")
@rule_option
@click.option("--bind", metavar="ADDRESS", help="cli.option-bind")
@click.option("--port", metavar="N", help="cli.option-port")
@seed_option
def host(
    call: Call,
    game: str | None,
    names: tuple[str, ...],
    rules: tuple[str, ...],
    bind: str | None,
    port: str | None,
    seed: str | None,
) -> int:
    from companion.cli.hosting import host_game

    if rules and game is None:
        raise Problem("hosting.rules-need-game")
    if port is not None and not (re.fullmatch(r"[0-9]{1,5}", port) and int(port) <= _LAST_PORT):
        raise Problem("hosting.no-port", port=clipped(port))
    setup = None if game is None else catalogue.new_setup(game, names, read_pairs(rules))
    return host_game(call, setup, bind, None if port is None else int(port), seed)


COMMANDS = (play, resume, host)
