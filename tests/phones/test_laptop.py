"""The app's side: the code, the list of phones, and typing while phones enter."""

import socket
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter

from companion.phones import addresses
from companion.storage import settings
from companion.ui.screens.phones import Phones
from tests.phones import shared, until
from tests.screens import at_table, piloted


def picture_of(strips, line_spacing):
    """As a terminal paints it: a cell's background fills the whole line, and its sign only the font's height."""
    width, height = 8, 16 + line_spacing
    picture = Image.new("RGB", (width * strips[0].cell_length, height * len(strips)))
    draw = ImageDraw.Draw(picture)
    for row, strip in enumerate(strips):
        cells = [(sign, segment.style) for segment in strip for sign in segment.text]
        for column, (sign, style) in enumerate(cells):
            left, top = column * width, row * height
            draw.rectangle((left, top, left + width - 1, top + height - 1), style.bgcolor.get_truecolor())
            if sign != " ":
                middle = top + height // 2
                draw.rectangle((left, middle, left + width - 1, middle + 7), style.color.get_truecolor())
    return picture.filter(ImageFilter.GaussianBlur(2))  # as a camera has it


@pytest.fixture
def two_networks(monkeypatch):
    """The laptop seems to have two addresses. Whatever it listens on is 127.0.0.1."""
    opened, open_socket = [], addresses.open_socket

    def on_loopback(address, port):
        opened.append(address)
        return open_socket("127.0.0.1", 0)

    monkeypatch.delenv("COMPANION_BIND")
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.178.123", "10.0.0.5"])
    monkeypatch.setattr(addresses, "open_socket", on_loopback)
    return opened


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@pytest.mark.parametrize("theme", ["dark", "light"])
@piloted
async def test_the_code_decodes_from_a_picture_of_the_terminal(two_networks, size, theme):
    settings.remember("theme", theme)
    async with at_table("yahtzee", lang="de", size=size) as laptop:
        await laptop.press("ctrl+g")
        url, strips = laptop.app.sharing.url, laptop.app.screen._compositor.render_strips()
        assert url.startswith("http://192.168.178.123:")
        assert url in laptop.text()
        for line_spacing in (0, 2):
            assert [found.text for found in zxingcpp.read_barcodes(picture_of(strips, line_spacing))] == [url]


@piloted
async def test_when_nobody_arrives_it_names_the_causes_and_offers_the_other_address(
    two_networks, monkeypatch
):
    timers = []
    monkeypatch.setattr(Phones, "set_timer", lambda _, seconds, callback, **more: timers.append(callback))
    async with at_table("yahtzee") as laptop:
        await laptop.press("ctrl+g")
        assert not laptop.shows("firewall")
        laptop.app.screen._offer_help()
        await laptop.settle()
        assert all(word in laptop.text() for word in ("firewall", "guest", "10.0.0.5"))
        assert laptop.app.screen._offer_help in timers
        await laptop.press("f5")
        assert "http://10.0.0.5:" in laptop.text()
        await laptop.press("f5", "f5")
        assert two_networks == ["192.168.178.123", "10.0.0.5"]


def test_nothing_of_it_is_loaded_until_it_is_asked_for():
    script = """
import asyncio, sys
from tests.screens import at_table
async def play():
    async with at_table("yahtzee") as laptop:
        await laptop.type("f18\\n")
        await laptop.let_time_pass()
        assert laptop.app.sharing is None
asyncio.run(play())
print([name for name in sys.modules if name.startswith(("companion.phones", "aiohttp", "jinja2", "segno", "ifaddr"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize("word", ["phones", "Handy", "QR code"])
@piloted
async def test_a_word_at_the_prompt_asks_for_it_too(word):
    async with at_table("free") as laptop:
        await laptop.type(f"{word}\n")
        await until(lambda: laptop.page == "Phones")


@piloted
async def test_an_address_that_is_none_is_named_and_the_game_goes_on(monkeypatch):
    monkeypatch.setenv("COMPANION_BIND", "kitchen")
    async with at_table("free") as laptop:
        await laptop.press("ctrl+g")
        assert (laptop.page, laptop.shows("“kitchen” is no IP address")) == ("Play", True)


@piloted
async def test_the_laptop_lists_the_phones_makes_a_keeper_frees_a_seat_and_stops():
    async with shared("free") as (laptop, guests):
        sami, _ = await guests.join("Sami"), await guests.join(None)
        await laptop.settle()
        assert laptop.shows("2 phones · saved")
        await laptop.press("ctrl+g")
        assert all(map(laptop.shows, ("Ina no phone", "Sami joined", "Phone 2 joined")))
        await laptop.press("down", "enter")
        await laptop.click("Make it score keeper")
        await sami.tap("Lea")
        await sami.number("3")
        assert laptop.lines == ["Lea: anytime score 3"]
        sami.hang_up()
        await until(lambda: laptop.shows("Sami offline, keeps the score"))
        await laptop.press("enter")
        await laptop.click("Free the seat")
        assert laptop.shows("Sami no phone")
        await laptop.press("f8")
        await laptop.click("stop sharing")
        await until(lambda: laptop.shows("Sharing has stopped."))
        assert (laptop.page, laptop.shows("2 phones")) == ("Play", False)


@piloted
async def test_phones_follow_the_laptop_home_and_into_another_game():
    async with shared("free") as (laptop, guests):
        ina = await guests.join("Ina")
        await laptop.type("4711\n")
        await laptop.press("escape")
        await ina.settle()
        assert "No game is on the table" in ina.text()
        await laptop.press("enter")
        await ina.settle()
        assert "4711" in ina.text()


@piloted
async def test_a_rematch_from_a_phone_takes_the_laptop_off_the_result():
    async with shared("free") as (laptop, guests):
        keeper = await guests.join("Ina", keeps_score=True)
        await laptop.type("1 2 3\nend\n")
        await laptop.press("f9")
        await keeper.tap("Play again")
        await until(lambda: laptop.page == "Play" and laptop.shows("Points for Sami"))


@piloted
async def test_the_laptop_does_not_lift_the_cup_of_a_player_with_a_phone():
    async with shared("maexle") as (laptop, guests):
        ina = await guests.join("Ina")
        await laptop.press("space", "space")
        await ina.settle()
        assert "eyes" in ina.text("things").lower() or "only" in ina.text("things").lower()
        assert not laptop.app.screen.cup_is_lifted
        assert laptop.shows("The dice are on the phone of Ina.")
        await laptop.type("31\n ")
        assert laptop.app.screen.cup_is_lifted


@pytest.mark.parametrize("was_killed", [True, False])
@piloted
async def test_sharing_resumes_by_itself_only_after_being_killed(was_killed):
    async with shared("free") as (laptop, guests):
        await guests.join("Ina")
        url = guests.sharing.url
        laptop.app._stop(15) if was_killed else await laptop.press("ctrl+c")
    async with at_table(resume=True) as laptop:
        if was_killed:
            await until(lambda: laptop.shows("the phones return by themselves"))
        else:
            await laptop.let_time_pass()
            assert laptop.app.sharing is None
            await laptop.press("ctrl+g")
        assert laptop.app.sharing.url == url
        assert laptop.app.has_phone("Ina")


@piloted
async def test_resuming_says_to_scan_again_if_another_program_has_taken_the_port():
    async with shared("free") as (laptop, guests):
        await guests.join("Ina")
        laptop.app._stop(15)
    with socket.create_server(("127.0.0.1", guests.sharing.port)):
        async with at_table(resume=True) as laptop:
            await until(lambda: laptop.shows("Sharing goes on"))
            assert laptop.shows("0 phones")
            assert laptop.shows("scan again")
