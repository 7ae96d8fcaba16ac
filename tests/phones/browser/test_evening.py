"""Games on several phones beside the app."""

import os

import pytest

from companion.phones import limits
from tests.phones import party, until
from tests.phones.browser import phones_at
from tests.phones.finger import fresh_table, play_by_touch
from tests.phones.test_laptop import shared
from tests.playing import GAMES, NAMES
from tests.screens import piloted
from tests.table import Loaded, enter, new_table

# One for each kind of board, unless all are asked for.
BY_TOUCH = (
    GAMES if os.environ.get("BROWSER_GAMES") == "all" else ["sonne", "rauf-und-runter", "solitaire", "skat"]
)


def load_dice(laptop, faces):
    laptop.app.table._keeping.rng = Loaded(faces)


async def on_the_laptop(laptop, words):
    await until(lambda: laptop.shows(words), laptop.text)


@piloted
async def test_yahtzee_to_its_result_and_on_to_the_next_game():
    async with shared("yahtzee") as (laptop, guests), phones_at(guests.sharing) as phones:
        ina, sami = await phones.join("Ina"), await phones.join("Sami", lang="de", dark=True)
        load_dice(laptop, "25613 552")
        await ina.tap("Throw the dice")
        await ina.tap("2", "5", within=".held")
        await ina.tap("Throw 3 dice again", "Full house 25")
        await on_the_laptop(laptop, "Ina: Full house, 25 points")
        await sami.tap("Echte Würfel …", *"66663", "Sechser 24")
        await laptop.type("m23\n")
        await sami.shows("Lea: Chance, 23 Punkte")
        await ina.tap("Ina, Threes")
        await ina.tap("9", within=".keys")
        assert await ina.faults() == await sami.faults() == []
        for at in sorted(laptop.app.screen.view.open_cells)[:-1]:
            enter(guests.table, f"{at.player}: strike {at.row}")
        await sami.settle()
        await sami.tap("Sami, Yahtzee", "50")
        await ina.shows("Sami wins")
        await on_the_laptop(laptop, "Sami wins")
        assert guests.table.stored.summary.scores == {"Ina": 34, "Sami": 74, "Lea": 23}
        await laptop.press("f9", "f5")
        await sami.shows("Sami ist dran")
        await ina.lacks("wins")


@piloted
async def test_schaetzmeister_with_everybody_typing_at_once():
    async with (
        shared("schaetzmeister", rules="rounds=2") as (laptop, guests),
        phones_at(guests.sharing) as phones,
    ):
        ina, sami, lea = [await phones.join(name) for name in ("Ina", "Sami", "Lea")]
        await ina.digits("1")
        await lea.number("0")
        await sami.number("0")
        await ina.shows("1", within="output")
        await ina.tap("OK")
        await on_the_laptop(laptop, "Ina bids 1")
        for phone, tricks in ((lea, "0"), (ina, "1"), (sami, "0")):
            await phone.settle()
            await phone.number(tricks)
        await laptop.type("1 0 1\n")
        await sami.shows("Tricks · Round 2")
        await sami.number("2")
        await sami.tap("Take back")
        await sami.number("0")
        await lea.number("3")
        await lea.page.get_by_text("Rule:").tap()
        await lea.shows("they must add up", within="#notice")
        await lea.digits("⌫")
        await lea.number("1")
        await ina.settle()
        await ina.number("1")
        await sami.shows("Ina wins")
        assert guests.table.stored.summary.scores == {"Ina": 50, "Sami": 40, "Lea": 45}


@piloted
async def test_maexle_with_the_cup_on_one_phone():
    async with shared("maexle") as (laptop, guests), phones_at(guests.sharing) as phones:
        ina, sami, watcher = [await phones.join(name) for name in ("Ina", "Sami", "Just watch")]
        load_dice(laptop, "41")
        await ina.tap("Throw the dice")
        await on_the_laptop(laptop, "Ina shakes the cup: …")
        await sami.shows("Ina shakes the cup: …")
        await watcher.settle()
        assert [await phone.page.locator(".die").count() for phone in (ina, sami, watcher)] == [2, 0, 0]
        assert (
            await ina.page.locator("#things .die").first.evaluate("die => die.getBoundingClientRect().bottom")
            < (await ina.page.locator("footer").bounding_box())["y"]
        )
        await ina.tap("65")
        await sami.shows("Sami claims or doubts")
        assert await sami.button("64").count() == 0
        await sami.tap("doubt")
        await watcher.shows("Ina takes 1 penalty card")
        assert laptop.lines == ["Ina: shake 41", "Ina: claim 65", "Sami: doubt"]


@piloted
async def test_a_refereed_romme_turn():
    async with shared("romme") as (laptop, guests), phones_at(guests.sharing) as phones:
        ina, sami = await phones.join("Ina"), await phones.join("Sami", lang="de")
        await ina.tap("first discard…", "yellow 3")
        await sami.settle()
        await sami.tap("ziehen", "abwerfen…", "Grün-4")
        await laptop.type("draw\n5b\n")
        await ina.settle()
        await ina.tap("draw", "meld…", "yellow 9", "yellow 10", "blue Queen", "OK")
        await ina.shows("Rule:", within="#notice")
        assert await ina.faults() == []
        await ina.tap("One step back", "joker", "yellow Queen", "OK", "add…", "yellow 8")
        await ina.page.locator(".keys.melds button").tap()
        await ina.settle()
        await ina.tap("discard…", "pink 7")
        await sami.shows("Sami zieht", within=".status")
        assert await sami.page.locator("#board .card").count() == 5
        await on_the_laptop(laptop, "Ina discards 7p")
        assert laptop.lines[-3:] == ["Ina: meld 9y 10y joker Qy", "Ina: add 8y to 1", "Ina: discard 7p"]


@piloted
async def test_a_question_survives_an_update_and_gets_its_verdict():
    async with party("maexle") as guests, phones_at(guests.sharing) as phones:
        ina = await phones.join("Ina", lang="de")
        await ina.tap("Fragen")
        await ina.page.keyboard.type("Was ist höher, 65 ")
        enter(guests.table, "claim 43")
        await ina.settle()
        await ina.page.keyboard.type("oder Einerpasch?\n")
        await ina.shows("✓", within=".verdict")
        assert await ina.faults() == []


@pytest.mark.parametrize("game", BY_TOUCH)
@piloted
async def test_the_game_is_played_by_touch_and_always_fits(game, monkeypatch):
    async def check(phone):
        assert await phone.faults() == []

    monkeypatch.setattr(limits, "FROM_A_PHONE", (10_000, 0))
    table = fresh_table(game)
    async with party(table=table) as guests, phones_at(guests.sharing) as phones:
        names = table.setup.players
        seated = {
            name: await phones.join(name, lang="de" if seat % 2 else "en") for seat, name in enumerate(names)
        }
        keeper = await phones.join("Just watch")
        guests.room.make_keeper(guests.room.joined[-1])
        await play_by_touch(game, table, seated, keeper, check)
        await check(keeper)


@piloted
async def test_twelve_long_names_and_every_page_fit_and_stay_text():
    names = ["<img src=x onerror=a()>", "W" * 24, *NAMES[2:]]
    table = new_table("free", " ".join(["123456789"] * 12), ", ".join(names))
    async with party(table=table) as guests, phones_at(guests.sharing) as phones:
        phone = await phones.scan(lang="de")
        assert await phone.faults() == []
        await phone.tap(names[0])
        guests.room.make_keeper(guests.room.joined[0])
        await phone.digits("1234567890+" * 5)
        for label in ("Schließen", "Menü", "Regeln", "Zurück", "Fragen", "Zurück", "Anderer Zug …"):
            await phone.tap(label)
            assert await phone.faults() == [], label
        assert await phone.page.locator("#game img").count() == 0


@piloted
async def test_light_or_dark_goes_with_the_system():
    async with party("free") as guests, phones_at(guests.sharing) as phones:
        reds = []
        for dark in (False, True):
            page = (await phones.scan(dark=dark)).page
            reds.append(
                int(
                    (await page.evaluate("getComputedStyle(document.body).backgroundColor"))[4:].split(",")[0]
                )
            )
        assert reds[0] > 200 > 50 > reds[1]
