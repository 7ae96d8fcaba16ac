"""Seats, the score keeper's job, following to the next game, and coming back after a restart."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from companion.phones import addresses, limits
from companion.phones.sharing import Sharing
from companion.table.intents import Rematch, Rename
from tests.phones import Handset, party, until
from tests.screens import piloted
from tests.table import accept, new_table, on_disk, reopened, words


@piloted
async def test_a_player_taps_their_name_and_is_in():
    async with party("free", "7") as guests:
        phone = await guests.scan()
        assert await phone.labels("page") == ["Ina", "Sami", "Lea", "Just watch", "Deutsch", "English"]
        assert "7" not in phone.text("scores", "board", "log")
        await phone.tap("Sami")
        assert "Points for Sami" in phone.text()
        assert words(filter(None, guests.news)) == ["Sami has joined by phone."]


@piloted
async def test_a_taken_seat_is_taken_until_its_phone_moves_or_the_laptop_frees_it():
    async with party("free") as guests:
        first, second = await guests.join("Ina"), await guests.scan()
        assert "Ina" not in await second.labels("page")
        await second.send(do="seat", player="Ina")
        assert "Another phone has just taken the seat of Ina." in second.text()
        await first.tap("Menu", "Change seat", "Sami")
        await second.tap("Ina")
        guests.room.free(second.phone)
        await second.send(do="enter", line="Ina: score 5")
        assert on_disk(guests.table) == []
        assert "Who are you?" in second.text()


@piloted
async def test_a_watcher_sees_the_sheet_and_has_nothing_to_enter_with():
    async with party("free", "7") as guests:
        phone = await guests.scan()
        await phone.tap("Just watch")
        assert "Ina: 7 points" in phone.text()
        assert [key.label for key in await phone.keys()] == ["Ask", "Menu"]


@piloted
async def test_each_phone_has_its_own_language():
    async with party("free") as guests:
        german, english = (
            await guests.join("Ina", "de-AT,en;q=0.5"),
            await guests.join("Sami", "fr,en;q=0.8,de;q=0.5"),
        )
        assert ("Punkte für Ina" in german.text(), "Points for Ina" in english.text()) == (True, True)
        await english.tap("Menu", "Deutsch", "Zurück")
        assert "Punkte für Ina" in english.text()


@piloted
async def test_phones_follow_to_the_next_game_and_through_a_new_name():
    async with party("free", "7 8 9; end") as guests:
        ina, lea = await guests.join("Ina"), await guests.join("Lea")
        assert "Lea wins" in ina.text()
        accept(guests.table, Rematch())
        accept(guests.table, Rename("Ina", "Oma"))
        await ina.number("4")
        assert on_disk(guests.table) == ["Oma: anytime score 4"]
        guests.room.lay(None)
        await ina.settle()
        assert "No game is on the table" in ina.text()
        assert "Oma" not in str(ina.parts)
        guests.room.lay(new_table("maexle", players="oma, Max"))
        assert "31" in await ina.labels()
        assert await lea.labels("page") == ["Max", "Just watch", "Deutsch", "English"]


@piloted
async def test_a_tap_meant_for_the_last_game_does_nothing_in_the_next():
    async with party("free") as guests:
        ina = await guests.join("Ina")
        late = ina.body(do="enter", line="Ina: score 5")
        guests.room.lay(table := new_table("free"))
        assert not await ina.post(late)
        assert on_disk(table) == []


async def back_again(handset, guests):
    again = Handset(await guests.session(), guests.sharing)
    again.session.cookie_jar.update_cookies({"seat": handset.credential})
    await again.connect()
    return again


@piloted
async def test_after_a_restart_seats_and_jobs_hold_and_an_interrupted_tap_counts_once(set_clock):
    async with party("free") as guests:
        ina, sami = await guests.join("Ina", "de"), await guests.join("Sami", keeps_score=True)
        booked = ina.body(do="enter", line="Ina: score 5")
        await ina.post(booked)
        await sami.settle()
        unheard, url = sami.body(do="enter", line="Sami: score 6"), guests.sharing.url
    set_clock(2099)
    async with party(table=reopened(guests.table)) as guests:
        assert guests.sharing.url == url
        assert "Ina" not in await (await guests.scan()).labels("page")
        ina, sami = await back_again(ina, guests), await back_again(sami, guests)
        assert (await ina.post(booked), await sami.post(unheard)) == (False, True)
        assert on_disk(guests.table) == ["Ina: score 5", "Sami: score 6"]
        assert (ina.parts["lang"], sami.phone.guest.keeps_score) == ("de", True)


@piloted
async def test_a_new_game_keeps_the_code_for_that_evening_only(set_clock):
    set_clock(2030, hour=18)
    async with party("free") as guests:
        url, ina = guests.sharing.url, await guests.join("Ina")
        await guests.join("Sami")
    set_clock(2030, hour=20)
    async with party("yahtzee") as guests:
        assert guests.sharing.url == url
        assert "Ina's turn" in (await back_again(ina, guests)).text()
        assert (await (await guests.scan()).labels("page"))[:2] == ["Sami", "Lea"]  # his phone has gone home
    set_clock(2030, day=2, hour=18)
    async with party("yahtzee") as guests:
        assert guests.sharing.url != url
        assert guests.room.phones == {}


@piloted
async def test_stopping_clears_the_phones_and_ends_the_code():
    async with party("free", "7") as guests:
        ina, url = await guests.join("Ina"), guests.sharing.url
        await guests.sharing.stop(for_good=True)
        await until(lambda: "The laptop has stopped sharing." in ina.text())
        assert "Ina" not in str(ina.parts)
    async with party(table=guests.table) as guests:
        assert guests.sharing.url.rpartition("/")[2] not in url


@piloted
async def test_the_invitation_of_version_1_opens(home, set_clock):
    set_clock(2026, 12, 30, 20)
    home.mkdir()
    shutil.copy(Path(__file__).parent.parent / "stores/invitation-v1.json", home / "invitation.json")
    invited = Sharing("127.0.0.1", 0)
    invited.socket.close()
    assert invited._earlier.holds_for(None)
    guests = [(guest.player, guest.lang, guest.keeps_score) for guest in invited._earlier.guests.values()]
    assert guests == [("Ina", "de", True), (None, "en", False)]


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b"[]", b'{"token": "", "address": "127.0.0.1", "port": 1}']
)
@piloted
async def test_a_spoilt_invitation_is_replaced(home, content):
    home.mkdir()
    (home / "invitation.json").write_bytes(content)
    async with party("free") as guests:
        assert len(guests.sharing.url.rpartition("/")[2]) == 22


@piloted
async def test_a_phone_that_has_left_makes_room_and_a_seated_one_never(monkeypatch):
    monkeypatch.setattr(limits, "PHONES", 2)
    async with party("free") as guests:
        ina, watcher = await guests.join("Ina"), await guests.join(None)
        session = await guests.session()
        await session.get(guests.sharing.url)
        assert (await session.get(f"{guests.sharing.url}/events")).status == 503
        ina.hang_up(), watcher.hang_up()
        await until(lambda: guests.room.online == 0)
        await guests.scan()
        assert (ina.phone is None, watcher.phone is None) == (False, True)


def test_the_home_networks_address_comes_first(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        adapter("eth0", "169.254.3.4", "10.0.0.5"),
        adapter("Wi-Fi", ("fe80::1", 0, 3), "192.168.178.20"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.own_addresses() == ["192.168.178.20", "10.0.0.5", "192.168.56.1", "172.17.0.1"]
    del adapters[1:]
    assert addresses.own_addresses() == ["127.0.0.1"]
