"""Taking a virtual throw back is no second chance that nobody sees."""

import pytest

from companion.table.intents import ChangeRules, Correct, Insert, Paste, Redo, Remove, Rename, Undo
from companion.table.seats import Seat
from tests.table import (
    INA,
    KEEPER,
    ONLOOKER,
    PEEKING,
    SAMI,
    accept,
    enter,
    new_table,
    refuse,
    reopened,
    words,
)

SEATS = [KEEPER, PEEKING, ONLOOKER, INA, SAMI]


def traces(table, seat):
    """Those in the log, and those that wait for the next entry."""
    view = table.view(seat)
    return words([*(line for entry in view.log for line in entry.was), *view.taken_back])


def assert_all_see(table, *lines):
    assert [traces(table, seat) for seat in SEATS] == [list(lines)] * len(SEATS)


def exported_traces(table):
    record = table.exportable().data("record", "en").decode()
    return [line.removeprefix("#: was ") for line in record.splitlines() if line.startswith("#: was ")]


@pytest.mark.parametrize("taking_back", [Undo(), Remove(1), Correct(place=1, text="6")], ids=repr)
def test_a_throw_that_is_taken_back_stays_in_view(taking_back):
    table = new_table("boese-eins", "2; roll", dice="1")
    accept(table, taking_back)
    assert_all_see(table, "Ina rolls a 1")
    assert_all_see(enter(table, "5"), "Ina rolls a 1")
    accept(table, Rename("Ina", "Oma"))
    assert_all_see(table, "Oma rolls a 1")
    assert_all_see(reopened(table), "Oma rolls a 1")
    assert exported_traces(table) == ["Oma: roll 1"]


def test_a_player_who_throws_again_is_seen():
    table = new_table("boese-eins", dice="116")
    for intent in ("roll", Undo(), "roll", Undo(), "roll"):
        accept(table, intent, KEEPER if intent == Undo() else INA)
    assert_all_see(table, "Ina rolls a 1", "Ina rolls a 1")


def test_a_trace_outlasts_further_undos_and_refusals():
    table = new_table("boese-eins", "2; roll; roll", dice="31")
    accept(table, Undo())
    enter(table, "stop")
    for _ in range(3):
        accept(table, Undo())
    refuse(table, "Sami: roll 4")
    accept(table, ChangeRules({"target": "70"}))
    assert_all_see(table, "Ina rolls a 3", "Ina rolls a 1")
    accept(table, Paste(["roll 4", "roll 5"]))
    assert exported_traces(table) == ["Ina: roll 3", "Ina: roll 1"]


def test_redo_removes_the_trace():
    table = new_table("boese-eins", "roll; roll", dice="33")
    for intent, count in [(Undo(), 1), (Undo(), 2), (Redo(), 1), (Redo(), 0), (Remove(0), 1), (Undo(), 0)]:
        accept(table, intent)
        assert_all_see(table, *["Ina rolls a 3"] * count)
    assert exported_traces(enter(table, "stop")) == []


def test_typed_dice_leave_no_trace_even_if_they_equal_a_virtual_throw():
    table = new_table("boese-eins", "3; roll; 3; 3", dice="3")
    for intent in (Undo(), Remove(0), Remove(1)):
        accept(table, intent)
        assert_all_see(table)
    accept(table, Undo())
    accept(table, Remove(0))
    assert_all_see(table, "Ina rolls a 3")


def test_the_trace_names_whose_throw_it_was():
    table = new_table("sonne", "roll; roll", dice="33")
    accept(table, Remove(0))
    assert_all_see(table, "Ina rolls a 3")
    assert_all_see(enter(table, "4"), "Ina rolls a 3")
    assert table.view(KEEPER).misfit is None


def test_a_waiting_trace_follows_a_renaming_and_its_undoing():
    table = new_table("maexle", "roll", dice="41")
    accept(table, Undo())
    for intent, name in [(Rename("Ina", "Oma"), "Oma"), (Undo(), "Ina"), (Redo(), "Oma")]:
        accept(table, intent)
        assert traces(table, KEEPER) == [f"{name} shakes the cup: …"]
        assert traces(table, Seat("en", name)) == [f"{name} shakes the cup: 41"]
    assert exported_traces(enter(table, "claim 43")) == ["Oma: shake 41"]


def test_a_throw_is_still_virtual_after_a_renaming():
    table = new_table("boese-eins", "roll", dice="3")
    accept(table, Rename("Ina", "3"))  # spelled like the die
    accept(table, Rename("3", "Oma"))
    accept(table, Remove(0))
    assert_all_see(table, "Oma rolls a 3")


def test_after_reopening_neither_a_throw_nor_a_trace_goes_unseen():
    table = new_table("boese-eins", "roll; roll", dice="31")
    accept(table, Undo())
    table = reopened(enter(table, "stop"))
    accept(table, Undo())
    assert_all_see(table, "Ina rolls a 1")
    accept(table, Undo())
    assert_all_see(table, "Ina rolls a 3", "Ina rolls a 1")


def test_after_reopening_a_throw_behind_a_misfit_does_not_go_unseen():
    table = new_table("sonne", "2; roll", dice="3")
    accept(table, Remove(0))
    table = reopened(table)
    accept(table, Remove(0))
    assert_all_see(table, "Sami rolls a 3")


@pytest.mark.parametrize("taking_back", [Undo(), Remove(0), Correct(place=0, text="shake 21")], ids=repr)
def test_the_trace_of_a_secret_throw_keeps_its_faces_hidden(taking_back):
    def assert_hidden(table):
        assert traces(table, INA) == ["Ina shakes the cup: 41"]
        for seat in (KEEPER, PEEKING, ONLOOKER, SAMI):
            assert traces(table, seat) == ["Ina shakes the cup: …"]

    table = new_table("maexle", "roll", dice="41")
    assert "41" not in "".join(words(accept(table, taking_back).news))
    assert_hidden(table)
    assert_hidden(enter(table, "claim 66"))
    assert_hidden(reopened(table))


@pytest.mark.parametrize("lifting", ["doubt", Correct(place=2, text="doubt"), Insert(place=2, text="doubt")])
def test_lifting_a_virtual_cup_cannot_be_undone_unseen(lifting):
    table = new_table("maexle", "roll; claim 43", dice="41")
    if lifting != "doubt":
        enter(table, "claim 52")
    accept(table, lifting)
    accept(table, Undo())
    assert_all_see(table, "Sami doubts")
    assert "41" not in repr(table.view(SAMI).log)
    assert_all_see(reopened(enter(table, "claim 66")), "Sami doubts")


def test_a_doubt_about_real_dice_leaves_no_trace():
    table = new_table("maexle", "claim 43; doubt 41")
    accept(table, Undo())
    assert_all_see(table)


def test_an_entry_from_another_copy_does_not_wipe_a_trace():
    table = new_table("yahtzee", "roll", dice="1234566666")
    accept(table, Undo())
    enter(reopened(table), "Sami a3")
    table.sync()
    assert exported_traces(enter(table, "roll")) == ["Ina: roll 1 2 3 4 5"]
