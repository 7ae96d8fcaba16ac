"""Nobody gets in who does not belong, and nobody is sent what they may not know."""

import asyncio
import random
import socket
from contextlib import closing, suppress
from typing import get_args

import pytest

from companion.phones import limits
from companion.phones.taps import Tap
from tests.phones import party, until
from tests.screens import piloted
from tests.table import enter, on_disk


def token_of(guests):
    return guests.room.invitation.token


@piloted
async def test_without_the_token_no_page_has_a_name_or_a_score():
    async with party("free", "4711") as guests:
        ina, token = await guests.join("Ina"), token_of(guests)
        origin, stranger = ina.origin["Origin"], await guests.session()
        stranger.cookie_jar.update_cookies({"seat": ina.credential})
        paths = [
            "",
            "x",
            token[:-1],
            f"{token}x",
            token.swapcase(),
            "ä",
            "x/events",
            "events",
            "static",
            "static/x",
        ]
        paths += [
            "static/..%2Fserver.py",
            "static/%2e%2e/templates/game.html",
            "invitation.json",
            f"{token}/history",
        ]
        answers = [await stranger.get(f"{origin}/{path}") for path in paths]
        answers.append(await stranger.post(f"{origin}/x/tap", json=ina.body(do="undo"), headers=ina.origin))
        for answer in answers:
            text = await answer.text()
            assert answer.status == 404, answer.url
            assert "This link does not lead to the table." in text
            assert not any(secret in text for secret in ("Ina", "4711", token))
        assert len(on_disk(guests.table)) == 1


@piloted
async def test_the_token_alone_is_no_seat():
    async with party("free") as guests:
        ina, stranger = await guests.join("Ina"), await guests.session()
        body = ina.body(do="enter", line="Ina: score 5")
        assert (await stranger.post(f"{ina.url}/tap", json=body, headers=ina.origin)).status == 401
        for made_up in ("x" * 43, *guests.room.phones):  # the file on the laptop has only hashes
            stranger.cookie_jar.update_cookies({"seat": made_up})
            await stranger.post(f"{ina.url}/tap", json=body, headers=ina.origin)
        assert on_disk(guests.table) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
    ],
)
@piloted
async def test_another_host_or_origin_is_refused(headers):
    async with party("free") as guests:
        ina = await guests.join("Ina")
        body, session = ina.body(do="enter", line="Ina: score 5"), ina.session
        assert (await session.get(ina.url, headers=headers)).status == 403
        assert (await session.get(f"{ina.url}/events", headers=headers)).status == 403
        assert (await session.post(f"{ina.url}/tap", json=body, headers=ina.origin | headers)).status == 403
        assert (await session.post(f"{ina.url}/tap", json=body)).status == 403
        assert on_disk(guests.table) == []


@piloted
async def test_every_answer_has_the_policy_and_the_credential_is_out_of_scripts_reach():
    async with party("free") as guests:
        ina = await guests.join("Ina")
        paths = (ina.url, f"{ina.url}x", f"{ina.origin['Origin']}/static/phone.js")
        answers = [ina.stream, *[await ina.session.get(path) for path in paths]]
        for answer in answers:
            policy = answer.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'; script-src 'self';")
            assert "unsafe" not in policy
            assert answer.headers["Cache-Control"] == "no-store"
        cookie = answers[1].cookies["seat"]
        assert (cookie["httponly"], cookie["path"]) == (True, f"/{token_of(guests)}")


@pytest.mark.parametrize(
    "tap",
    [
        {"do": "enter", "line": "Ina: score 5"},
        {"do": "enter", "line": "score 5", "at": ["Ina", 2]},
        {"do": "enter", "line": "Sami: score 5", "typed": ", Ina 6"},
        {"do": "enter", "line": "scores 4 5 6"},
        {"do": "enter", "line": "Sami: score 5", "place": 1},
        {"do": "enter", "line": "Sami 5 in round 1"},
        {"do": "enter", "line": "Sami: overrule score 5"},
        {"do": "enter", "line": "Sami: adjust 50"},
        {"do": "enter", "line": "end", "confirmed": True},
        {"do": "remove", "place": 0},
        {"do": "correct", "place": 0},
        {"do": "write-for", "player": "Ina"},
        {"do": "redo"},
        {"do": "rematch"},
    ],
    ids=str,
)
@pytest.mark.parametrize("seat", ["Sami", None])
@piloted
async def test_a_seat_does_only_what_is_its_own(seat, tap):
    async with party("free", "1; 2; 3") as guests:
        phone = await guests.join(seat)
        await phone.send(**tap)
        assert guests.table.revision == 3
        assert phone.text("notice")


@piloted
async def test_what_is_under_the_cup_is_sent_to_the_roller_alone():
    async def evening(dice):
        async with party("maexle", dice=dice) as guests:
            ina, sami = await guests.join("Ina"), await guests.join("Sami")
            others = [
                sami,
                await guests.join("Lea", keeps_score=True),
                await guests.join(None),
                await guests.scan(),
            ]
            shown = []
            for label in ("Throw the dice", "Take back", "Throw the dice", "53"):
                await (others[1] if label == "Take back" else ina).tap(label)
                shown.append(ina.text("things"))
                for phone in others:
                    await phone.settle()
            for tap in (
                {"do": "correct", "place": 0},
                {"do": "pick", "line": "41"},
                {"do": "enter", "line": "doubt 41"},
            ):
                await others[1].send(**tap)
            await guests.sharing.stop(for_good=True)
            sent = str([phone.received for phone in others]).replace(guests.table.stored.id, "")
            return shown, sent

    (low, sent_with_low), (high, sent_with_high) = await evening("41 32"), await evening("65 66")
    assert ("4 1" in low[0], "3 2" in low[2], "6 5" in high[0], "6 6" in high[2]) == (True,) * 4
    assert sent_with_low == sent_with_high


@piloted
async def test_entries_that_are_to_be_remembered_are_sent_to_nobody():
    async with party("quartett", "ask Sami sloth no; ask Ina 5 no; ask Sami 6 no") as guests:
        keeper = await guests.join("Ina", keeps_score=True)
        await keeper.send(do="correct", place=0)
        assert "have to remember" in keeper.text("notice")
        assert "sloth" not in keeper.text("log", "scores", "dock", "notice")


@piloted
async def test_names_and_questions_stay_text():
    names = ['<img src=x id="a">', "{{7*7}} &amp; 'b'", "</script><u>"]
    async with party("free", players=", ".join(names)) as guests:
        phone = await guests.scan()
        assert (await phone.labels("page"))[:3] == names
        await phone.tap(names[0])
        guests.room.make_keeper(phone.phone)
        await phone.number("5")
        await phone.send(do="enter", line="<u>x</u>")
        assert all(name in phone.text("board") for name in names)
        assert not phone.tags() & {"img", "u", "script"}
        await phone.tap("Ask")
        await phone.send(do="ask", typed='"><u>x</u>')
        assert not phone.tags() & {"img", "u", "script"}


SHEET = """
id = "{id}"
title = "{title}"
points = "points"

[fields.points]
kind = "number"

[rules]
summary = "{text}"
"""


@piloted
async def test_a_phone_reads_the_sheet_at_the_table_as_text_and_no_other_of_the_folder(home):
    (home / "sheets").mkdir(parents=True)
    for name, text in (
        ("klopper", "<u>a</u> ![b](//x.example/c.png) [d](//x.example)"),
        ("geheim", "Zauberwort Abraxas"),
    ):
        (home / "sheets" / f"{name}.toml").write_text(SHEET.format(id=name, title=name.title(), text=text))
    async with party("klopper") as guests:
        ina = await guests.join("Ina")
        await ina.tap("Menu", "Rules")
        assert "<u>a</u>" in ina.text()
        assert not ina.tags() & {"u", "img", "a"}
        await ina.send(do="page", page="ask")
        for question in ("How do you play Geheim?", "Zauberwort", "geheim summary"):
            await ina.send(do="ask", typed=question)
            assert "Abraxas" not in ina.text()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 2000,
        b'{"id": "1", "seen": "", "do": "export"}',
        b'{"id": "1", "seen": "", "do": "hold", "place": -1}',
    ],
)
@piloted
async def test_a_broken_tap_is_refused_with_its_cause(body):
    async with party("free") as guests:
        ina = await guests.join("Ina")
        answer = await ina.session.post(f"{ina.url}/tap", data=body, headers=ina.origin)
        assert answer.status == 400
        assert len(await answer.text()) > 10


@pytest.mark.parametrize(
    "game", ["yahtzee", "maexle", "schaetzmeister", "romme", "skat", "quartett", "qwixx"]
)
@piloted
async def test_no_tap_brings_the_server_down(game, monkeypatch):
    """Half are buttons that are there, and half have fields that no button would send."""
    monkeypatch.setattr(limits, "FROM_A_PHONE", (10_000, 0))
    rng = random.Random(game)
    odd = {
        "do": [do for do in get_args(Tap.model_fields["do"].annotation) if do != "ask"],
        "player": [None, "Ina", "Nobody", ""],
        "line": [
            "",
            ":",
            "Ina:",
            "Nobody: score",
            "Ina: score",
            "overrule",
            "Ina: Sami: roll",
            "g",
            "x " * 250,
            "\0",
        ],
        "typed": ["", "-", "1+", "9" * 50],
        "at": [None, ["Ina", 1], ["Ina", 99], ["Ina", -1], ["Ina", "ones"], ["Ina", "x"], ["Nobody", 1]],
        "place": [None, 0, 1, 10**12],
        "choice": [None, -1, 0, 99],
    }
    async with party(game, dice="123456" * 200) as guests:
        phones = [
            await guests.join("Ina", keeps_score=True),
            await guests.join("Sami"),
            await guests.join("Lea", "de"),
        ]
        for _ in range(250):
            phone = rng.choice(phones)
            tap = rng.choice(
                [key for key in await phone.keys() if key.tap["do"] not in ("page", "seat")] or [None]
            )
            tap = {**tap.tap, "typed": str(rng.randrange(4)) * tap.with_number} if tap else {"do": "page"}
            if rng.random() < 0.5:
                tap |= {name: rng.choice(odd[name]) for name in rng.sample(sorted(odd), 3)}
            await phone.send(**tap)
        assert guests.table.revision > 0


# Limits


@piloted
async def test_a_large_body_is_refused_whether_or_not_it_says_its_length():
    async def chunks():
        for _ in range(3):
            yield b" " * limits.BODY_BYTES

    async with party("free") as guests:
        ina = await guests.join("Ina")
        for data in (b" " * (limits.BODY_BYTES + 1), chunks()):
            assert (await ina.session.post(f"{ina.url}/tap", data=data, headers=ina.origin)).status == 413


@piloted
async def test_too_many_requests_hold_up_only_their_sender(monkeypatch):
    async with party("free") as guests:
        ina, sami, _ = await guests.everybody()
        monkeypatch.setattr(limits, "FROM_AN_ADDRESS", (3, 0))
        monkeypatch.setattr(limits, "FROM_A_PHONE", (3, 0))
        stranger = await guests.session()
        assert [(await stranger.get(f"{ina.url}x")).status for _ in range(5)] == [404, 404, 404, 429, 429]
        assert [(await ina.session.get(ina.url)).status for _ in range(5)] == [200, 200, 200, 429, 429]
        assert await sami.number("5")


async def connected(guests):
    reader, writer = await asyncio.open_connection("127.0.0.1", guests.sharing.port)
    guests._stack.callback(writer.close)
    return reader, writer


@piloted
async def test_idle_strangers_make_way_and_beyond_the_limit_there_is_no_waiting(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 4)
    async with party("free") as guests:
        idle = [await connected(guests) for _ in range(6)]
        assert (await idle[0][0].read()).startswith(b"HTTP/1.1 503")
        assert await (await guests.join("Ina")).number("5")
        monkeypatch.setattr(limits, "CONNECTIONS", 1)
        for _, writer in idle:
            writer.close()
        door = guests.sharing._server.door
        await until(lambda: all(one.is_closing() or one in door._invited for one in door._active))
        assert (await (await connected(guests))[0].read()).startswith(b"HTTP/1.1 503")


@piloted
async def test_a_request_that_never_ends_is_dropped_and_rubbish_prints_nothing(monkeypatch, capfd):
    async with party("free") as guests:
        (slow, slow_writer), (rubbish, rubbish_writer) = await connected(guests), await connected(guests)
        slow_writer.write(b"GET / HTTP/1.1\r\nHost: ")
        rubbish_writer.write(b"\x16\x03\x01 hello\r\n\r\n")
        assert b"400" in await rubbish.read()
        monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
        guests.sharing._server.door.sweep()
        with suppress(ConnectionError):
            assert await slow.read() == b""
    assert capfd.readouterr() == ("", "")


@piloted
async def test_one_phone_has_only_so_many_streams():
    async with party("free") as guests:
        ina = await guests.join("Ina")
        streams = [await ina.session.get(f"{ina.url}/events") for _ in range(limits.STREAMS_PER_PHONE)]
        await ina._listening
        assert len(ina.phone.streams) == len(streams)


@piloted
async def test_a_phone_that_does_not_read_holds_up_nobody_and_not_the_end():
    async with party("free") as guests:
        stalled, sami = await guests.join("Ina"), await guests.join("Sami")
        stalled.hang_up()
        await until(lambda: not stalled.phone.is_online)
        with closing(socket.create_connection(("127.0.0.1", guests.sharing.port))) as deaf:
            head = f"Host: 127.0.0.1:{guests.sharing.port}\r\nCookie: seat={stalled.credential}"
            deaf.sendall(f"GET /{token_of(guests)}/events HTTP/1.1\r\n{head}\r\n\r\n".encode())
            await until(lambda: stalled.phone.is_online)
            door = guests.sharing._server.door
            transport = next(
                one for one in door._active if one.get_extra_info("peername") == deaf.getsockname()
            )
            transport.write(b" " * 2**25)  # as after a long evening of not reading
            for number in range(1, 20):
                enter(guests.table, f"Ina {number}; Lea 0")
                assert await sami.number("1")
            assert transport.get_write_buffer_size() > 0
            await guests.sharing.stop(for_good=False)
            assert transport.is_closing()
        assert len(on_disk(guests.table)) == 57
