"""What the buttons do, and that nothing is lost or doubled."""

import asyncio

import pytest

from companion.core.view import Gesture
from companion.phones.markup import templates
from companion.storage.database import StoreProblem
from companion.storage.store import Store
from companion.table.intents import Correct, Rename, Undo
from tests.phones import party
from tests.playing import NAMES
from tests.screens import piloted
from tests.table import KEEPER, accept, enter, on_disk


@piloted
async def test_everybody_enters_at_once_and_each_into_their_own_column():
    async with party("free", players=", ".join(NAMES)) as guests:
        phones = await guests.everybody()
        keys = [await phone.find("OK") for phone in phones]
        bodies = [
            phone.body(**key.tap, typed=f"{seat}+1")
            for seat, (phone, key) in enumerate(zip(phones, keys, strict=True))
        ]
        assert all(
            await asyncio.gather(*(phone.post(body) for phone, body in zip(phones, bodies, strict=True)))
        )
        assert guests.table.stored.summary.scores == {name: seat + 1 for seat, name in enumerate(NAMES)}


@pytest.mark.parametrize(
    ("game", "label"), [("boese-eins", "4"), ("boese-eins", "Throw the dice"), ("maexle", "43")]
)
@piloted
async def test_a_retried_request_and_a_second_tap_on_the_same_screen_book_once(game, label):
    async with party(game, dice="44") as guests:
        ina = await guests.join("Ina")
        key = await ina.find(label)
        first, second = ina.body(**key.tap), ina.body(**key.tap)
        answers = await asyncio.gather(ina.post(first), ina.post(first))
        assert answers[0] == answers[1]
        assert not await ina.post(second)
        assert len(on_disk(guests.table)) == 1
        await ina.settle()
        assert "The game had moved on" in ina.text("notice")


@piloted
async def test_an_entry_is_on_disk_before_a_phone_is_sent_it(monkeypatch):
    async with party("free") as guests:
        ina, pages, stored_then = await guests.join("Ina"), guests.sharing._server.pages, []
        drawing = pages.parts

        def parts(phone):
            drawn = drawing(phone)
            if "77" in drawn["board"]:
                stored_then.append(on_disk(guests.table))
            return drawn

        monkeypatch.setattr(pages, "parts", parts)
        await ina.number("77")
        assert stored_then[0] == ["Ina: score 77"]


@piloted
async def test_phones_say_when_the_laptop_cannot_save_but_not_where(monkeypatch, home):
    async with party("free") as guests:
        ina = await guests.join("Ina")

        def fail(*_):
            raise StoreProblem("store.full", path=str(home))

        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", fail)
            await ina.number("7")
        assert "The laptop cannot save just now." in ina.text()
        assert str(home) not in str(ina.received)
        guests.table.sync()
        await ina.settle()
        assert ina.text("warnings") == ""


@piloted
async def test_a_draft_survives_others_entries_but_not_one_for_its_own_cell():
    async with party("yahtzee") as guests:
        ina = await guests.join("Ina")
        await ina.tap("Real dice…", "3", "3")
        enter(guests.table, "Lea: score ones 2")
        await ina.tap("4", "One step back", "5", "5", "5")
        assert on_disk(guests.table)[-1] == "Ina: roll 3 3 5 5 5"
        await ina.tap("Real dice…", "1")
        enter(guests.table, "score full-house")
        await ina.send(do="pick", line="1")
        assert "Somebody else was quicker" in ina.text("notice")
        assert len(on_disk(guests.table)) == 3


@piloted
async def test_a_gap_that_is_being_filled_outlasts_the_round():
    async with party("free", "1; later; 3; Ina: 4") as guests:
        sami = await guests.join("Sami")
        await sami.number("5")
        await sami.send(do="begin", at=["Sami", 1])
        enter(guests.table, "Lea: score 6")
        await sami.number("22")
        assert on_disk(guests.table)[1] == "Sami: score 22"


@piloted
async def test_a_phone_is_told_when_somebody_else_takes_its_entry_away():
    async with party("free") as guests:
        ina, sami, _ = await guests.everybody()
        await ina.number("4")
        await sami.number("8")
        accept(guests.table, Undo())
        await ina.tap("Take back")
        await sami.settle()
        assert "An entry of yours" in sami.text("notice")
        assert "Taken back" in ina.text("notice")
        await ina.number("5")
        accept(guests.table, Rename("Ina", "Oma"))
        await ina.settle()
        assert ina.text("notice") == ""


@piloted
async def test_a_doubt_of_real_dice_says_what_its_numbers_are_for():
    async with party("maexle", "Lea: penalty; claim 65") as guests:
        doubter = await guests.join(guests.table.view(KEEPER).request.player)
        assert not [key for key in await doubter.keys() if key.tap["do"] == "correct"]
        await doubter.tap("doubt…")
        assert "Lift the cup" in doubter.text("dock")


@piloted
async def test_held_dice_stay_and_the_boxes_show_their_points():
    async with party("yahtzee", dice="12336 335") as guests:
        ina, sami = await guests.join("Ina"), await guests.join("Sami")
        await ina.tap("Throw the dice")
        await ina.send(do="hold", place=2)
        await ina.send(do="hold", place=3)
        await ina.tap("Throw 3 dice again")
        assert {"Throw 3 dice again", "Threes 12", "4 of a kind 17", "Full house 0"} <= set(
            await ina.labels()
        )
        await sami.settle()
        assert sorted(sami.text("dice").split()) == [*"33335"]
        await sami.send(do="throw")
        assert "That is up to Ina." in sami.text("notice")


@piloted
async def test_held_dice_are_let_go_when_the_laptop_plays_on():
    async with party("yahtzee", dice="12336 44444 55555") as guests:
        ina = await guests.join("Ina")
        await ina.tap("Throw the dice")
        await ina.send(do="hold", place=0)
        enter(guests.table, "roll")
        assert "Throw all again Tap the dice that you keep" in await ina.labels()


@piloted
async def test_a_refusal_has_its_rule_and_only_the_keeper_can_let_it_stand():
    async with party("romme", "discard 3y; draw; discard 4y; draw", "Sami, Ina") as guests:
        sami = await guests.join("Sami")
        await sami.tap("meld…", "yellow 7", "yellow 8", "blue King", "OK")
        assert "Rule:" in sami.text("notice")
        assert await sami.labels("notice") == ["Close"]
        await sami.send(do="enter", line="Sami: meld 7y 8y Kb", overruled=True)
        assert "Only whoever keeps the score" in sami.text("notice")
        guests.room.make_keeper(sami.phone)
        await sami.tap("meld…", "yellow 7", "yellow 8", "blue King", "OK", "let it stand")
        assert on_disk(guests.table)[-1] == "Sami: overrule meld 7y 8y Kb"


@piloted
async def test_a_player_takes_back_their_own_entry_and_enters_it_again():
    async with party("free") as guests:
        ina, sami, lea = await guests.everybody()
        assert "Take back" not in await ina.labels()
        for phone, digits in ((ina, "91"), (sami, "2"), (lea, "3"), (sami, "4")):
            await phone.number(digits)
        await ina.tap("Take back", "Fill in round 1…")
        await ina.number("19")
        assert guests.table.stored.summary.scores == {"Ina": 19, "Sami": 2, "Lea": 3}


@pytest.mark.parametrize(
    ("game", "moves", "cell", "typed", "scores"),
    [
        ("free", "1 2 3", "Sami, 1 2", "20", [1, 20, 3]),
        ("skyjo", "Ina; 4; 12; 30", "Lea, 1 30", "31", [4, 12, 31]),
        ("romme", "Ina: out; 12; 30", "Sami, 1 12", "15", [0, 15, 30]),
    ],
)
@piloted
async def test_the_keeper_corrects_a_cell(game, moves, cell, typed, scores):
    async with party(game, moves) as guests:
        keeper, ina = await guests.join(None, keeps_score=True), await guests.join("Ina")
        assert cell not in await ina.labels("board")
        await ina.press(next(key for key in await ina.keys() if key.tap["do"] == "correct"))
        assert "for whoever keeps the score" in ina.text("notice")
        await keeper.tap(cell)
        await keeper.number(typed)
        assert list(guests.table.stored.summary.scores.values()) == scores


@piloted
async def test_the_keeper_corrects_and_removes_moves_from_the_log():
    async with party("maexle", "claim 43; claim 52") as guests:
        keeper = await guests.join("Lea", keeps_score=True)
        await keeper.tap("1 Ina claims 43", "41")
        await keeper.tap("2 Sami claims 52", "Remove entry")
        assert on_disk(guests.table) == ["Ina: claim 41"]


@piloted
async def test_a_correction_is_dropped_when_its_entry_changes():
    async with party("free", "1; 2") as guests:
        keeper = await guests.join(None, keeps_score=True)
        await keeper.tap("Sami, 1 2")
        late = keeper.body(**(await keeper.find("OK")).tap, typed="9")
        accept(guests.table, Correct(1, "Sami: score 5"))
        assert not await keeper.post(late)
        await keeper.settle()
        assert "cancel" not in await keeper.labels()
        assert on_disk(guests.table)[1] == "Sami: score 5"


@piloted
async def test_the_keeper_ends_the_game_adds_a_player_and_starts_the_next():
    async with party("free", "1 2 3") as guests:
        keeper = await guests.join("Ina", keeps_score=True)
        await keeper.tap("Other move…", "join")
        await keeper.send(do="enter", line=keeper.phone.draft.line, typed="Oma")
        await keeper.number("4")
        await keeper.tap("Menu", "End the game on the current scores", "OK", "end the game")
        assert "Lea wins" in keeper.text()
        await keeper.tap("Play again")
        assert guests.table.setup.players == ("Sami", "Lea", "Oma", "Ina")


@piloted
async def test_the_keeper_calls_the_referee_over_and_gives_the_facts():
    async with party("mau-mau") as guests:
        keeper = await guests.join(None, keeps_score=True)
        await keeper.tap("Menu", "call the referee over", "Sami")
        await keeper.press(next(key for key in await keeper.keys() if key.tap.get("line") == "top"))
        await keeper.tap("yellow 9", "OK")
        assert on_disk(guests.table) == ["midway Sami", "top 9y"]


@piloted
async def test_a_long_game_shows_its_latest_rounds_until_all_are_asked_for():
    async with party("free", "; ".join(f"{number}01 2 3" for number in range(1, 9))) as guests:
        ina = await guests.join("Ina")
        assert ("101" in ina.text("board"), "801" in ina.text("board")) == (False, True)
        await ina.tap("Show all rounds")
        assert "101" in ina.text("board")


@piloted
async def test_a_question_gets_its_verdict_and_rule_by_the_tables_house_rules():
    async with party("romme", rules="open-at=40") as guests:
        ina = await guests.join("Ina")
        await ina.tap("Ask")
        await ina.send(do="ask", typed="Can I open with three tens?")
        assert "✗" in ina.text()
        assert "40" in ina.text()
        await ina.tap("All the rules")
        assert "In short" in ina.text()


@pytest.mark.parametrize("kind", Gesture.__annotations__["kind"].__args__)
def test_every_gesture_has_its_sign(kind):
    drawn = templates("en").get_template("things.html").module.one(Gesture(kind, "so"))
    assert not drawn.isascii()


@piloted
async def test_the_keepers_choice_of_a_player_ends_when_that_player_enters():
    async with party("schaetzmeister") as guests:
        keeper, sami = await guests.join("Ina", keeps_score=True), await guests.join("Sami")
        await keeper.tap("Sami")
        await sami.number("1")
        await keeper.number("0")
        assert on_disk(guests.table) == ["Sami: anytime bid 1", "Ina: bid 0"]


@piloted
async def test_a_yahtzee_box_offers_just_its_points_also_for_a_correction():
    async with party("yahtzee", "c9") as guests:
        keeper = await guests.join(None, keeps_score=True)
        await keeper.tap("Ina, Threes 9")
        assert await keeper.labels() == ["0", "3", "6", "9", "12", "15", "cancel", "Remove entry"]
        await keeper.tap("12")
        assert on_disk(guests.table) == ["Ina: score threes 12"]


@piloted
async def test_a_sheets_help_is_shown_while_its_field_is_asked_for():
    async with party("skat", "declarer Ina") as guests:
        ina = await guests.join("Ina")
        assert "multiplier" not in ina.text()
        await ina.tap("Hearts")
        assert "The level is the whole multiplier" in ina.text()
