import os
import signal
import socket
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from companion.cli.commands import run
from companion.storage.store import Store
from tests.phones import Handset, Party, until
from tests.phones.hosting import host, port_of
from tests.screens import piloted
from tests.table import new_table


class Remote(Handset):
    async def settle(self):
        await until(lambda: self.parts)

    async def sees(self, words):
        await until(lambda: words in self.text(), self.text)


async def joined(stack, url, name):
    phone = Remote(await Party(stack, None, None).session(), SimpleNamespace(url=url))
    await phone.connect()
    stack.callback(phone.hang_up)
    await phone.send(do="seat", player=name)
    return phone


@piloted
async def test_it_serves_a_new_game_with_its_house_rules_and_takes_orders():
    async with (
        host("free", "Ina", "Sami", "--rule", "wins=lowest") as (process, url),
        AsyncExitStack() as stack,
    ):
        ina, sami = await joined(stack, url, "Ina"), await joined(stack, url, "Sami")
        await ina.sees("The lowest total wins.")
        process.stdin.write(b"keeper Nobody\nwhat\nkeeper ina\nfrei Sami\n")
        await ina.sees("You keep the score now.")
        await sami.sees("The laptop has freed your seat.")
        process.stdin.write(b"stop\n")
        await ina.sees("The laptop has stopped sharing.")
        printed, warned = await process.communicate()
        assert (process.returncode, printed) == (0, b"")
        assert warned.decode().startswith("Nobody has not joined by phone.\n“what” is not known here.")


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@piloted
async def test_it_takes_the_latest_unfinished_game_and_ends_quietly_with_phones_connected(number):
    new_table("yahtzee"), new_table("free", "4711")
    async with host() as (process, url), AsyncExitStack() as stack:
        process.stdin.close()
        await (await joined(stack, url, "Ina")).sees("4711")
        process.send_signal(number)
        assert await process.communicate() == (b"", b"")
        assert process.returncode == 128 + number
    async with host(port=port_of(url)) as (_, again):
        assert again == url


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "There is no unfinished game."),
        ("--rule bonus-at=63", "--rule is for a new game."),
        ("yahtzee", "players"),
        ("yatzeee A B", "Did you mean"),
        ("yahtzee A B --port 65536", "“65536” is no port."),
        ("yahtzee A B --port -1", "“-1” is no port."),
        ("yahtzee A B --bind kitchen", "“kitchen” is no IP address."),
        ("yahtzee A B --port {taken}", "is in use by another program."),
    ],
)
def test_a_wrong_call_names_its_cause_and_starts_no_game(arguments, cause, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert run(["host", *arguments.format(taken=other.getsockname()[1]).split()]) == 2
    assert cause in capsys.readouterr().err
    assert Store().history() == []
