"""Double taps, lost answers, and phones or laptops that go away. The page's clock is turned by hand."""

import asyncio
import sys

import pytest

from companion.phones import limits
from companion.storage.store import Store
from tests.phones import party, until
from tests.phones.browser import phones_at
from tests.phones.hosting import host, port_of
from tests.screens import piloted
from tests.table import enter, on_disk
from tools.terminal import Terminal

SILENCE, DOUBLE_TAP = limits.SILENCE_SECONDS, limits.DOUBLE_TAP_SECONDS


async def stop_the_clock(phone):
    await phone.page.clock.install(time=0)
    await phone.page.reload()
    await phone.settle()
    await phone.page.clock.pause_at(500)


@pytest.mark.parametrize("label", ["4", "Throw the dice"])
@piloted
async def test_a_double_tap_books_once_even_if_the_screen_has_moved_on_between(label, monkeypatch):
    monkeypatch.setattr(limits, "DOUBLE_TAP_SECONDS", DOUBLE_TAP)
    async with party("boese-eins", dice="444") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        await stop_the_clock(ina)
        await ina.button(label).tap()
        await ina.shows("Ina rolls a 4")
        await ina.button(label).dispatch_event("click")
        assert await ina.page.evaluate("own.taps.filter((tap) => tap.body.seen === seen).length") == 0
        await ina.page.clock.resume()
        await ina.settle()
        assert len(on_disk(guests.table)) == 1
        await ina.tap(label)
        assert len(on_disk(guests.table)) == 2


@piloted
async def test_a_tap_whose_answer_is_lost_is_sent_again_and_books_once():
    async with party("boese-eins") as guests, phones_at(guests.sharing) as phones:
        ina, sent = await phones.join("Ina"), []

        async def lose_the_first_answer(route):
            sent.append(route.request.post_data)
            if len(sent) > 1:
                return await route.continue_()
            session = await guests.session()
            (cookie,) = await ina.page.context.cookies()
            session.cookie_jar.update_cookies({"seat": cookie["value"]})
            url = guests.sharing.url
            await session.post(f"{url}/tap", data=sent[0], headers={"Origin": url.rpartition("/")[0]})
            return await route.abort()

        await ina.page.route("**/tap", lose_the_first_answer)
        await ina.tap("4")
        assert sent == [sent[0]] * 2
        assert on_disk(guests.table) == ["Ina: roll 4"]
        await ina.lacks("moved on")


@piloted
async def test_a_tap_that_began_before_the_game_moved_on_is_not_applied():
    async with party("boese-eins") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        enter(guests.table, "roll 2")
        await ina.settle()
        await ina.button("4").hover()
        await ina.page.mouse.down()
        enter(guests.table, "roll 4")
        await ina.settle()
        await ina.page.mouse.up()
        await ina.settle()
        assert on_disk(guests.table) == ["Ina: roll 2", "Ina: roll 4"]


@piloted
async def test_buttons_that_anothers_entry_has_replaced_rest_for_a_moment(monkeypatch):
    monkeypatch.setattr(limits, "DOUBLE_TAP_SECONDS", DOUBLE_TAP)
    async with party("skat", "declarer Ina; hearts; 2") as guests, phones_at(guests.sharing) as phones:
        sami = await phones.join("Sami")
        await stop_the_clock(sami)
        won = await sami.button("Won").bounding_box()
        enter(guests.table, "won")
        await sami.shows("Declarer", within="#dock")
        await sami.page.clock.run_for(600)
        await sami.page.touchscreen.tap(won["x"] + 9, won["y"] + 9)
        await sami.page.clock.resume()
        await sami.settle()
        assert on_disk(guests.table)[-1] == "won yes"


@piloted
async def test_so_does_a_pad_that_takes_their_place(monkeypatch):
    monkeypatch.setattr(limits, "DOUBLE_TAP_SECONDS", DOUBLE_TAP)
    async with party("skyjo") as guests, phones_at(guests.sharing) as phones:
        sami = await phones.join("Sami")
        await stop_the_clock(sami)
        name = await sami.button("Ina").bounding_box()
        enter(guests.table, "closer Ina")
        await sami.shows("Round 1", within="#dock")
        await sami.page.touchscreen.tap(name["x"] + 20, name["y"] + 20)
        await sami.page.clock.resume()
        await sami.settle()
        assert await sami.page.locator("output").text_content() == ""


@piloted
async def test_a_half_typed_number_survives_updates_and_a_reload_but_goes_into_no_other_cell():
    async with party("free") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        await ina.digits("10+")
        enter(guests.table, "Lea 3")
        await ina.shows("Lea: 3 points")
        await ina.page.reload()
        await ina.number("5")
        enter(guests.table, "Sami 0")
        await ina.shows("Round 2", within=".display")
        await ina.digits("7")
        enter(guests.table, "7 0 0")
        await ina.shows("Somebody else was quicker")
        on_the_pad = await ina.page.locator('[data-key="5"]').bounding_box()
        await ina.page.touchscreen.tap(on_the_pad["x"] + 9, on_the_pad["y"] + 9)
        await ina.tap("Got it")
        await ina.number("1")
        assert [line for line in on_disk(guests.table) if "Ina" in line] == [
            f"Ina: score {n}" for n in ("10+5", 7, 1)
        ]


@piloted
async def test_out_of_range_it_says_so_and_its_entry_goes_in_when_it_is_back():
    async with party("free") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        await ina.page.context.set_offline(True)
        await ina.is_offline()
        await ina.digits("12")
        await ina.button("OK").tap()
        await ina.shows("Your last tap is sent as soon as it is back.")
        enter(guests.table, "Lea 3")
        await ina.page.context.set_offline(False)
        await ina.settle()
        await ina.is_offline(False)
        assert on_disk(guests.table) == ["Lea: anytime score 3", "Ina: score 12"]


@piloted
async def test_a_connection_that_dies_silently_is_noticed_and_replaced_within_two_seconds(monkeypatch):
    async with party("free") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 600)
        monkeypatch.setattr(limits, "SILENCE_SECONDS", SILENCE)
        await ina.page.clock.install(time=0)
        await ina.page.clock.pause_at(500)
        await ina.page.reload()
        await ina.shows("Points for Ina")
        for stream in guests.room.joined[0].streams:
            stream.set = lambda: None  # nothing comes through, and nothing says so
        enter(guests.table, "Lea 3")
        held = []
        await ina.page.route("**/events", lambda route: held.append(route))
        await ina.page.clock.run_for(2000)
        await ina.is_offline()
        await until(lambda: held)
        await held[0].continue_()
        await ina.shows("Lea: 3 points")
        await ina.is_offline(False)


@piloted
async def test_a_locked_phone_hangs_up_and_catches_up_when_it_is_unlocked():
    lock = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    async with party("free") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina")
        await ina.page.evaluate(lock, True)
        await ina.is_offline()
        await until(lambda: guests.room.online == 0)
        enter(guests.table, "Lea 3")
        await ina.page.evaluate(lock, False)
        await ina.shows("Lea: 3 points")
        await ina.is_offline(False)


@piloted
async def test_after_the_host_is_killed_the_phones_return_to_their_seats():
    async with host("free", "Ina", "Sami") as (process, url), phones_at(url=url) as phones:
        ina, sami = await phones.join("Ina"), await phones.join("Sami")
        await ina.number("5")
        await sami.shows("Ina: 5 points")
        process.kill()
        await sami.is_offline()
        await sami.digits("7")
        await sami.button("OK").tap()
        async with host(port=port_of(url)) as (_, again):
            assert again == url
            await ina.shows("Sami: 7 points")
            await ina.number("1")
            await sami.shows("Ina: 1 point")
    assert Store().history()[0].summary.scores == {"Ina": 5, "Sami": 7}


@piloted
async def test_after_the_app_is_killed_and_resumed_the_phones_return_and_quitting_does_not_wait(home):
    companion = [sys.executable, "-m", "companion"]
    with Terminal([*companion, "play", "free", "Ina", "Sami"], home) as app:
        app.wait_for("saved")
        app.type("\x07")
        url = app.wait_for_match(r"http://127\.0\.0\.1:\d+/[\w-]{22}")
        async with phones_at(url=url) as phones:
            ina = await phones.join("Ina")
            await ina.number("5")
            app.signal(9)
            await ina.is_offline()
            with Terminal([*companion, "resume"], home) as again:
                await asyncio.to_thread(again.wait_for, "1 phone")
                await ina.is_offline(False)
                again.type("7\r")
                await ina.shows("Sami: 7 points")
                again.type("\x03")
                assert (await asyncio.to_thread(again.finish))[0] == 0
                await ina.is_offline()


@piloted
async def test_a_phone_that_was_away_when_sharing_stopped_is_told_to_scan_again():
    async with party("free", "4711") as guests, phones_at(guests.sharing) as phones:
        ina, sami = await phones.join("Ina"), await phones.join("Sami")
        await ina.page.context.set_offline(True)
        await ina.is_offline()
        await ina.page.evaluate("stream.close()")
        await guests.sharing.stop(for_good=True)
        await sami.shows("The laptop has stopped sharing.")
        await sami.is_offline(False)
        async with party(table=guests.table, port=guests.sharing.port) as later:
            later.sharing._server.hosts |= guests.sharing._server.hosts
            await ina.page.context.set_offline(False)
            await ina.shows("To join, scan the code")
            await ina.lacks("4711")
