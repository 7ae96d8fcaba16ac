"""Players who enter at their own seats, at the same time."""

import itertools
import random

import pytest

from companion.core.sheet import At
from companion.table.intents import Accepted, ChangeRules, Correct, Enter, Rename, Stale, ThrowDice, Undo
from companion.table.seats import Seat
from tests.table import INA, KEEPER, ONLOOKER, SAMI, accept, enter, new_table, on_disk, refuse, words

LEA, THREE = Seat("en", "Lea"), "Ina, Sami, Lea"


def totals(table):
    return [standing.total for standing in table.view(KEEPER).standings]


@pytest.mark.parametrize(
    ("game", "before", "lines", "expected"),
    [
        ("free", "", ["score 1", "score 2", "score 3"], [1, 2, 3]),
        ("yahtzee", "", ["score ones 3", "score chance 20", "strike yahtzee"], [3, 20, 0]),
        ("schaetzmeister", "0 1 1", ["tricks 0", "tricks 1", "tricks 0"], [20, 25, -5]),
        ("wizard", "0 1 1", ["tricks 0", "tricks 1", "tricks 0"], [20, 30, -10]),
        ("romme", "", ["out", "score 12", "score 30"], [0, 12, 30]),
        ("skyjo", "closer Ina", ["cards 4", "cards 12", "cards 30"], [4, 12, 30]),
        ("boese-eins", "", ["score 4", "score 12", "score 0"], [4, 12, 0]),
    ],
)
def test_results_from_one_state_all_go_in_whatever_their_order(game, before, lines, expected):
    for order in itertools.permutations(zip((INA, SAMI, LEA), lines, strict=True)):
        table = new_table(game, before, THREE)
        seen = table.revision
        for seat, line in order:
            assert isinstance(table.submit(seat, Enter(f"{seat.player}: {line}"), seen), Accepted), order
        assert totals(table) == expected


@pytest.mark.parametrize(
    ("game", "before", "meanwhile", "line"),
    [
        ("free", "", "Sami: 5", "Sami: score 5"),  # the same cell
        ("free", "", "1 2 3", "Sami: score 5"),
        ("free", "Ina 1", "next", "Sami: score 5"),
        ("free", "1 2 3", Undo(), "Sami: score 5"),
        ("free", "", "Ina 1", "5"),  # it names nobody
        ("free", "", ChangeRules({"wins": "lowest"}), "Sami: score 5"),
        ("free", "", Rename("Lea", "Oma"), "Sami: score 5"),
        ("schaetzmeister", "0; 1", "Lea: later", "Lea: tricks 1"),
        ("yahtzee", "Ina: score ones 3", "roll 66666", "Sami: score chance"),
        ("yahtzee", "Ina: score ones 3", Undo(), "Sami: roll 1 2 3 4 5"),
        ("maexle", "claim 43", "claim 52; claim 53; claim 54", "Sami: doubt 41"),
        ("maexle", "", "Ina: penalty", "Sami: penalty"),  # that was another round
        ("boese-eins", "", "score 5", "Sami: roll 4"),
        ("skat", "", "declarer Ina", "declarer Sami"),
        ("100-gewinnt", "", "Ina: result 104", "Sami: result 104"),
    ],
)
def test_an_entry_for_an_old_turn_or_cell_changes_nothing(game, before, meanwhile, line):
    table = new_table(game, before, THREE)
    seen, seat = table.revision, LEA if line.startswith("Lea") else SAMI
    enter(table, meanwhile) if isinstance(meanwhile, str) else accept(table, meanwhile)
    stored = on_disk(table)
    assert table.submit(seat, Enter(line), seen) == Stale()
    assert on_disk(table) == stored


def test_a_result_goes_in_although_another_was_taken_back_or_corrected():
    table = new_table("free", "1 2 3; Ina: 4", THREE)
    seen = table.revision
    accept(table, Undo(), INA)
    accept(table, Correct(0, "Ina: score 9"))
    assert isinstance(table.submit(SAMI, Enter("Sami: score 5"), seen), Accepted)
    assert totals(table) == [9, 7, 3]


def test_what_the_round_shares_and_a_players_own_do_not_overlap():
    table = new_table("skyjo", "", THREE)
    for seat, line in ((SAMI, "Sami: cards 12"), (LEA, "closer Ina"), (INA, "Ina: cards 4")):
        assert isinstance(table.submit(seat, Enter(line), 0), Accepted)


def test_however_late_results_arrive_each_stands_in_the_round_that_it_was_meant_for():
    rng, table, under_way, booked = random.Random(3), new_table("free", "", THREE), [], {}
    for number in range(1, 300):
        view, seat = table.view(KEEPER), rng.choice([INA, SAMI, LEA])
        at = min((at for at in view.open_cells if at.player == seat.player), default=None)
        if at:
            under_way.append((seat, Enter(f"{seat.player}: score {number}", at=at), view.revision, number))
        if under_way and rng.random() < 0.8:
            seat, intent, seen, sent = under_way.pop(rng.randrange(len(under_way)))
            if isinstance(table.submit(seat, intent, seen), Accepted):
                assert booked.setdefault(intent.at, sent) == sent
    board = table.view(KEEPER).board
    cells = {
        At(player, row.key): cell.value
        for row in board.rows
        for player, cell in zip(board.columns, row.cells, strict=True)
    }
    assert len(booked) > 10
    assert {at: value for at, value in cells.items() if value is not None} == booked


def test_a_cell_of_a_past_round_takes_nothing():
    table = new_table("free", "1 2 3", THREE)
    assert refuse(table, Enter("Sami: score 5", at=At("Sami", 1)), SAMI).message.key == "table.cell-not-open"


def test_a_player_fills_their_own_gap_and_leaves_nobody_else_one():
    table = new_table("free", "1; later; 3; Ina: 4", THREE)
    accept(table, Enter("Sami: score 2", at=At("Sami", 1)), SAMI)
    assert totals(table) == [5, 2, 3]
    assert refuse(table, Enter("Ina: score 7", at=At("Ina", 3)), INA).message.key == "table.not-yours"


def test_a_filled_gap_is_that_players_last_entry_although_another_stands_below_it():
    table = new_table("free", "1; later; 3; Ina: 4", THREE)
    accept(table, Enter("Sami: score 5", at=At("Sami", 2)), SAMI)
    accept(table, Enter("Sami: score 20", at=At("Sami", 1)), SAMI)
    table.submit(KEEPER, Correct(0, "Ina: score 2"), table.revision)
    assert words(accept(table, Undo(), SAMI).news) == ["Taken back: Sami: 20 points."]
    assert totals(table) == [6, 5, 3]


def test_a_second_result_for_the_round_is_refused_without_answers_that_only_the_keeper_may_give():
    table = new_table("free", "Ina: 5", THREE)
    refusal = refuse(table, "Ina: score 6", INA)
    assert (refusal.message.key, list(refusal.readings)) == ("table.already-yours", [])
    assert len(refuse(table, "Ina: score 6").readings) == 3


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("mau-mau", "deal 7y"),
        ("skat", "declarer Ina"),
        ("schwimmen", "lost Ina"),
        ("ameisendreck", "unclear"),
    ],
)
def test_any_player_enters_what_the_table_shares_and_can_take_it_back(game, line):
    table = new_table(game, "", THREE)
    assert refuse(table, line, ONLOOKER).message.key == "table.onlooker"
    accept(table, line, SAMI)
    assert refuse(table, Undo(), LEA).message.key == "table.nothing-of-yours"
    accept(table, Undo(), SAMI)
    assert on_disk(table) == []


@pytest.mark.parametrize(
    ("game", "line"),
    [
        *(("free", line) for line in ("scores 1 2 3", "end", "winner Sami", "join Oma", "Sami: adjust 5")),
        ("wizard", "bid 0 1 1"),
        ("schaetzmeister", "bids 0 1 1"),
        ("schaetzmeister", "void"),
        ("romme", "midway Sami"),
    ],
)
def test_what_writes_for_others_or_ends_the_game_is_the_keepers(game, line):
    assert refuse(new_table(game, "", THREE), line, SAMI).message.key == "table.keeper-only"


def test_nobody_chooses_the_dice_under_their_own_cup():
    for seat in (INA, INA._replace(keeps_score=True)):
        assert refuse(new_table("maexle"), "shake 21", seat).message.key == "table.only-thrown"


def test_a_move_that_is_refused_at_a_players_seat_shows_to_nobody():
    table = new_table("romme", "discard 3y; draw", THREE)
    assert refuse(table, "meld 7y 8y Kb", SAMI).rule
    assert table.view(KEEPER).refused == []
    refuse(table, "meld 7y 8y Kb")
    assert len(table.view(KEEPER).refused) == 1


@pytest.mark.parametrize(
    ("game", "moves", "after"),
    [
        ("free", "1; 2", ["Sami: anytime score 2"]),
        ("free", "1; 2; 3", ["Sami: anytime score 2", "Lea: anytime score 3"]),
        (
            "free",
            "1; 2; 3; Sami: 5",
            ["Sami: anytime score 2", "Lea: anytime score 3", "Ina: later", "Sami: score 5"],
        ),
        ("wizard", "0; 1; 1", ["Sami: bid 1", "Lea: bid 1"]),
        ("yahtzee", "f18; m23", ["Sami: anytime score chance 23"]),
    ],
)
def test_a_player_takes_back_their_result_from_under_later_ones(game, moves, after):
    table = new_table(game, moves, THREE)
    said = words([table.to_take_back(INA).said])[0]
    assert words(accept(table, Undo(), INA).news) == [f"Taken back: {said}."]
    assert [line.replace("anytime ", "") for line in on_disk(table)] == [
        line.replace("anytime ", "") for line in after
    ]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("free", "Sami: 2"),
        ("free", "1; 2; 3; Ina: later; 5; 6"),
        ("maexle", "claim 43; claim 52"),
        ("yahtzee", "roll 12345; m; f18"),  # her throws would go with it
        ("romme", "discard 3y; draw"),
        ("skyjo", "closer Ina; 4; 12; 30; closer Sami"),
        ("schaetzmeister", "deal 5b; 0; 1; 1; Ina: play 9y; play 3y"),
    ],
)
def test_what_others_have_played_on_from_stands(game, moves):
    table = new_table(game, moves, THREE)
    assert table.to_take_back(INA) is None
    assert refuse(table, Undo(), INA).message.key == "table.nothing-of-yours"


def test_the_next_player_keeps_their_dice_when_a_box_is_taken_back():
    table = new_table("yahtzee", "f18; roll 12345", THREE)
    accept(table, Undo(), INA)
    accept(table, "score sixes 24", INA)
    accept(table, "score large-straight", SAMI)
    assert (totals(table), table.view(KEEPER).in_turn) == ([24, 40, 0], "Lea")


def test_taking_back_moves_no_other_entry_into_another_round():
    table = new_table("wizard", "0; 1; 1; 0; 1; 0; Sami: bid 2", THREE)
    assert refuse(table, Undo(), INA).message.key == "table.played-on"


def test_only_the_keeper_takes_back_a_virtual_throw_or_a_lifted_cup():
    table = new_table("maexle", "roll; 53", THREE, dice="41")
    accept(table, "doubt", SAMI)
    assert refuse(table, Undo(), SAMI).message.key == "table.nothing-of-yours"
    table = new_table("boese-eins", "", THREE, dice="1")
    accept(table, ThrowDice(), INA)
    assert refuse(table, Undo(), INA).message.key == "table.nothing-of-yours"
    accept(table, Undo())
    assert words(table.view(SAMI).taken_back) == ["Ina rolls a 1"]
