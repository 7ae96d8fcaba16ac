"""What is under way on the laptop when a phone changes the game."""

import pytest

from companion.core.sheet import At
from companion.table.intents import Enter
from tests.phones import shared
from tests.screens import piloted, unmarked
from tests.table import accept, enter


@piloted
async def test_a_number_typed_for_one_player_does_not_go_to_the_next_unasked():
    async with shared("free") as (laptop, guests):
        ina = await guests.join("Ina")
        await laptop.type("1")
        await ina.number("12")
        await laptop.type("2\n")
        assert laptop.lines == ["Ina: score 12"]
        assert laptop.shows("Enter again writes this: Sami: 12 points")
        await laptop.press("enter")
        assert laptop.lines[1:] == ["Sami: score 12"]


@piloted
async def test_typing_goes_on_undisturbed_while_others_fill_other_cells():
    async with shared("free") as (laptop, guests):
        lea, ina = await guests.join("Lea"), await guests.join("Ina")
        await laptop.type("1")
        await lea.number("3")
        await laptop.type("2\n")
        await laptop.type("5\n")
        await laptop.press("up")
        cell = laptop.app.screen.pencil.at
        await laptop.type("4")
        await (ina if cell.player == "Lea" else lea).number("7")
        await laptop.type("4\n")
        assert laptop.lines[1] == "Ina: score 12"
        assert f"{cell.player}: score 44" in unmarked(laptop)


@pytest.mark.parametrize(("before", "after"), [("1", "2"), ("", "12")])
@piloted
async def test_what_is_typed_for_a_cell_that_a_phone_fills_lands_nowhere_else(before, after):
    async with shared("free") as (laptop, guests):
        ina = await guests.join("Ina")
        await laptop.press("up")
        await laptop.type(before)
        await ina.number("12")
        await laptop.type(f"{after}\n")
        assert laptop.lines == ["Ina: score 12"]


@pytest.mark.parametrize(
    ("game", "typed", "who", "tapped"),
    [
        ("free", "10 20", "Sami", "score 7"),  # the 20 was for him
        ("free", "Sami 20", "Sami", "score 7"),
        ("boese-eins", "5", "Ina", "roll 5"),  # it is still her turn
        ("yahtzee", "roll 12345", "Ina", "roll 1 2 3 4 5"),
    ],
)
@piloted
async def test_a_line_waits_if_a_phone_has_written_where_it_does(game, typed, who, tapped):
    async with shared(game) as (laptop, guests):
        phone = await guests.join(who)
        await laptop.type(typed)
        await phone.send(do="enter", line=f"{who}: {tapped}")
        await laptop.type("\n")
        assert unmarked(laptop) == [f"{who}: {tapped}"]
        assert laptop.shows("Enter again")


@pytest.mark.parametrize("who", ["Sami", "Lea"])
@piloted
async def test_a_named_result_goes_in_while_phones_fill_the_cells_before_it(who):
    async with shared("free") as (laptop, guests):
        ina = await guests.join("Ina")
        await laptop.settle()
        assert laptop.shows("Points for Ina (has a phone)")
        await laptop.type(f"{who} 4")
        await ina.number("12")
        await laptop.type("1\n")
        assert unmarked(laptop) == ["Ina: score 12", f"{who}: score 41"]


@piloted
async def test_a_correction_of_a_bid_does_not_become_tricks():
    async with shared("wizard") as (laptop, guests):
        lea = await guests.join("Lea")
        await laptop.type("Ina 0\nSami 0\nIna 1")
        await lea.send(do="enter", line="Lea: bid 0")
        await laptop.type("\n")
        assert (len(laptop.lines), laptop.shows("Enter again")) == (3, True)


@piloted
async def test_the_answer_to_a_question_that_a_phone_has_settled_is_no_score():
    async with shared("free") as (laptop, guests):
        sami = await guests.join("Sami")
        await laptop.type("Ina 5\nIna 6\n")
        assert laptop.app.screen.box.refusal.readings
        await sami.number("7")
        await laptop.type("2\n")
        assert unmarked(laptop) == ["Ina: score 5", "Sami: score 7"]


@piloted
async def test_words_that_were_selected_for_typing_over_stay_so():
    async with shared("free") as (laptop, guests):
        lea = await guests.join("Lea")
        await laptop.type("3\n")
        await laptop.press("f6", "f6", "enter")
        before = laptop.app.screen.box.field.selected_text
        await lea.number("1")
        await laptop.settle()
        assert laptop.app.screen.box.field.selected_text == before != ""
        await laptop.type("5\n")
        assert unmarked(laptop) == ["Ina: score 5", "Lea: score 1"]


@piloted
async def test_a_gap_that_is_being_filled_outlasts_the_round():
    async with shared("free") as (laptop, guests):
        lea = await guests.join("Lea")
        enter(guests.table, "1; later; 3; Ina: 4")
        accept(guests.table, Enter("Sami: score 5", at=At("Sami", 2)))
        await laptop.settle()
        await laptop.press("up", "up", "left")
        assert laptop.app.screen.pencil.at == At("Sami", 1)
        await laptop.type("2")
        await lea.number("6")
        await laptop.type("2\n")
        assert unmarked(laptop)[1::4] == ["Sami: score 22", "Lea: score 6"]


@pytest.mark.parametrize("keys", [["enter"], ["up", "enter"]])
@piloted
async def test_an_entry_chosen_from_an_outdated_list_opens_no_other(keys):
    async with shared("free") as (laptop, guests):
        ina, lea = await guests.join("Ina"), await guests.join("Lea")
        await ina.number("1")
        await lea.number("3")
        await laptop.press("f6", "f6")
        await ina.tap("Take back")
        await laptop.press(*keys)
        assert not laptop.app.screen.pencil.is_down
        assert laptop.shows("or on a phone")


@piloted
async def test_the_question_before_a_peek_outlasts_its_entry():
    async with shared("memo") as (laptop, guests):
        keeper = await guests.join("Ina", keeps_score=True)
        await laptop.type("\n\n\n")
        await laptop.press("f6", "up", "up", "enter")
        assert laptop.page == "Confirm"
        await keeper.tap("Take back")
        await laptop.press("up", "enter")
        assert (laptop.page, laptop.shows("or on a phone")) == ("Play", True)


@piloted
async def test_a_refused_line_cannot_be_overruled_into_the_next_turn():
    async with shared("maexle") as (laptop, guests):
        sami = await guests.join("Sami")
        await laptop.type("53\n43\n")
        assert laptop.shows("F8 let it stand")
        await sami.send(do="enter", line="Sami: claim 54")
        await laptop.press("f8")
        assert (laptop.lines, laptop.prompt) == (["Ina: claim 53", "Sami: claim 54"], "43")
