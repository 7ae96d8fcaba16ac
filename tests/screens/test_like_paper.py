"""What people call out, typed at the real prompt in both languages; and the sheet under the arrows and the mouse."""

import pytest

from companion.core.sheet import At
from tests.screens import at_table, piloted, unmarked

THREE = ("Ina", "Lena", "Oma")
both_languages = pytest.mark.parametrize("lang", ["de", "en"])


def totals(player):
    return [standing.total for standing in player.app.screen.view.standings]


async def click_cell(player, name, row):
    sheet = player.surface("#sheet")
    *_, spot = (
        spot
        for spot in sheet.spots
        if any(getattr(cursor, "target", [None])[0] == At(name, row) for cursor in spot.action.args)
    )
    await player.click_spot(sheet, spot)


CALLS = {
    "free": {
        "Lena 15": "Lena: score 15",
        "20": "Ina: score 20",
        "Oma: 10+5+3": "Oma: score 10+5+3",
        "20 31 4": "Ina: score 20; Lena: score 31; Oma: score 4",
        "14*2": "Ina: score 28",
        "-3": "Lena: score -3",
        "oma 2 x 3 + 1": "Oma: score 6+1",
        "15 für Oma": "Oma: score 15",
        "le 7, ": "Lena: score 7",
        "Ina hat 5 Punkte": "Ina: score 5",
        "Oma 1, Ina 2": "Oma: score 1; Ina: score 2",
        "-": "Lena: score none",
        "Lena9": "Lena: score 9",
        "-1, 2": "Ina: score -1; Oma: score 2",
        "Lena minus zwei": "Lena: score -2",
        "Oma 12 plus 3 = 15": "Oma: score 12+3",
        "twenty-five": "Ina: score 25",
        "Oma 10 und 4, Rest 0": "Oma: score 10+4; Ina: score 0; Lena: score 0",
    },
    "yahtzee": {
        "f18": "Ina: score sixes 18",
        "vierer12": "Lena: score fours 12",
        "23456 k": "Oma: score large-straight 2 3 4 5 6",
        "full house": "Ina: score full-house 25",
        "kniffel streichen": "Lena: strike yahtzee",
        "Lena: m 20": "Lena: score chance 20",
        "Oma: chance 20": "Oma: score chance 20",
        "12 fours": "Ina: score fours 12",
        "Lena 3er Pasch 6+6+6+2+1": "Lena: score three-kind 21",
        "Oma: Kleine Straße, 30 Punkte": "Oma: score small-straight 30",
        "Oma strike a": "Oma: strike ones",
        "l": "Ina: score yahtzee 50",
        "Lena 12334": "Lena: roll 1 2 3 3 4",
        "small straight": "Lena: score small-straight",
        "chance 3-5-2-1-1": "Ina: score chance 3 5 2 1 1",
        "Lena: vier Sechsen": "Lena: score sixes 24",
        "Oma keinen Kniffel!": "Oma: strike yahtzee",
        "Oma 8 bei den Vierern, Fünfer 20": "Oma: score fours 8; Oma: score fives 20",
    },
    "hausnummern": {
        "645 321 655": "Ina: score 645; Lena: score 321; Oma: score 655",
        "6 2 3": "Ina: roll 6 2 3",
        "Oma 111": "Oma: score 111",
    },
    "romme": {
        "12 0 40": "Ina: score 12; Lena: out; Oma: score 40",
        "Oma 10+5+3": "Oma: score 18",
        "Lena": "Lena: out",
        "14*2": "Ina: score 28",
        "Lena A K 5": "Lena: show A K 5",
        "0": "Ina: out",
        "7": "Oma: score 7",
        "Ina 5, Lena is out and Oma has 4": "Ina: score 5; Lena: out; Oma: score 4",
        "Oma hat gewonnen": "Oma: out",
    },
    "schwimmen": {
        "Lena": "lost Lena",
        "Ina und Oma": "lost Ina, Oma",
        "20 30,5 11+10": "Ina: score 20; Lena: score 30.5; Oma: score 21",
        "Lena lost": "lost Lena",
        "Lena und Oma haben verloren": "lost Lena, Oma",
    },
    "schaetzmeister": {
        "Oma 1": "Oma: bid 1",
        "0 0": "Ina: bid 0; Lena: bid 0",
        "0 0 1": "Ina: tricks 0; Lena: tricks 0; Oma: tricks 1",
        "Ina bids 2": "Ina: bid 2",
        "Oma sagt 1 Stich an": "Oma: bid 1",
        "0 tricks": "Lena: bid 0",
        "Oma took 1": "Oma: tricks 1",
    },
    "boese-eins": {
        "20 31 4": "Ina: score 20; Lena: score 31; Oma: score 4",
        "6+5": "Ina: score 11",
        "4": "Lena: roll 4",
    },
    "gerade-zahlen": {"12 20 8": "Ina: score 12; Lena: score 20; Oma: score 8", "Oma 6*4": "Oma: score 24"},
    "alle-gemeinsam": {"Oma 48+4": "Oma: result 52"},
    "100-gewinnt": {"Lena 100": "Lena: result 100"},
    "siebzehnundvier": {"Oma 10+10": "Oma: score 20", "18 19": "Ina: score 18; Lena: score 19"},
    "memo": {"4 5 7": "Ina: score 4; Lena: score 5; Oma: score 7"},
    "maexle": {"Oma": "Oma: penalty", "Lena adjust 3-2": "Lena: adjust 1"},
}


@both_languages
@pytest.mark.parametrize("game", CALLS)
@piloted
async def test_what_is_called_out_is_entered(game, lang):
    async with at_table(game, THREE, lang=lang) as player:
        await player.type("".join(f"{text}\n" for text in CALLS[game]))
        assert unmarked(player) == "; ".join(CALLS[game].values()).split("; ")


@pytest.mark.parametrize("keys", ["f18\n", "a3\n", "k\n", "m22\n", "l0\n"])
@piloted
async def test_a_yahtzee_turn_as_points_takes_at_most_four_keys(keys):
    async with at_table("yahtzee") as player:
        await player.type(keys)
        assert (player.app.screen.view.in_turn, len(player.lines)) == ("Sami", 1)
        assert player.keys <= 4


@pytest.mark.parametrize(
    ("lang", "said"), [("de", "Oma: Kleine Straße, 30 Punkte"), ("en", "Oma: Small straight, 30 points")]
)
@piloted
async def test_the_preview_and_the_log_speak_like_a_person(lang, said):
    async with at_table("yahtzee", THREE, lang=lang, size=(120, 24)) as player:
        await player.type("Oma j")
        assert player.shows(f"→ {said}")
        await player.press("enter")
        assert player.shows(f"1 {said}")


@both_languages
@piloted
async def test_the_preview_of_a_round_has_each_number_beside_its_name(lang):
    async with at_table("free", THREE, lang=lang) as player:
        await player.type("20 31 4")
        assert player.shows("Ina 20 · Lena 31 · Oma 4")
        await player.press("enter", "ctrl+z")
        assert player.lines == []


@both_languages
@pytest.mark.parametrize(
    ("game", "players", "text", "second"),
    [
        ("free", ("Ina", "Oma"), "20 -3", ["Ina: score 20-3"]),
        ("free", ("Lea", "Lena"), "le 5", ["Lena: score 5"]),
        ("yahtzee", THREE, "straße", ["Ina: score large-straight 40"]),
        ("yahtzee", THREE, "pasch 20", ["Ina: score four-kind 20"]),
        ("yahtzee", THREE, "3 Dreier", ["Ina: score threes 9"]),
        ("romme", THREE, "Ina\n7 8", ["Lena: show 7 8"]),
    ],
)
@piloted
async def test_what_has_two_readings_is_asked_about(game, players, text, second, lang):
    async with at_table(game, players, lang=lang) as player:
        await player.type(f"{text}\n")
        before = len(player.lines)
        assert before == text.count("\n")
        assert player.shows("Was ist gemeint?" if lang == "de" else "Which is it?")
        await player.press("right", "right", "enter")
        assert unmarked(player)[before:] == second


@pytest.mark.parametrize(
    ("game", "lang", "text", "offered"),
    [
        ("free", "de", "Lna 15", "Meinst du „Lena“?"),
        ("free", "de", "scroe 15", "Meinst du „punkte“?"),
        ("free", "en", "punkde 15", "Did you mean “score”?"),
        ("yahtzee", "de", "sixs 18", "Meinst du „sechser“?"),
        ("yahtzee", "en", "chanse 20", "Did you mean “chance”?"),
        ("yahtzee", "en", "m 20\nIna chanse 20", None),  # that box is filled
        ("free", "de", "Leana 15", "Meinst du „Lena“?"),
        ("free", "de", "5\nleavve", None),  # not in the middle of a round
        ("maexle", "en", "doupt 41", None),  # there is no claim to doubt
    ],
)
@piloted
async def test_an_error_offers_only_what_would_be_accepted_in_the_players_language(game, lang, text, offered):
    async with at_table(game, THREE, lang=lang) as player:
        await player.type(f"{text}\n")
        assert player.app.screen.box.refusal
        assert (
            player.shows(offered) if offered else not (player.shows("Meinst du") or player.shows("Did you"))
        )


@piloted
async def test_a_stranger_is_named_as_one():
    async with at_table("free", ("Ina", "Oma")) as player:
        await player.type("Lena 15\n")
        assert player.shows("“Lena” is not one of the players: Ina and Oma.")
        assert not player.shows("leave")


@piloted
async def test_half_a_question_does_not_end_quartett():
    async with at_table("quartett", THREE) as player:
        await player.type("Lena 7 no\nOma 3\n")
        assert player.lines == ["Ina: ask Lena 7 no"]


@pytest.mark.parametrize(
    ("lang", "skip", "close"), [("de", "Ina später", "weiter"), ("en", "Ina later", "next")]
)
@piloted
async def test_skipping_filling_in_and_a_round_with_one_scorer(lang, skip, close):
    async with at_table("free", THREE, lang=lang) as player:
        await player.click(skip)
        await player.type("20\n")
        assert player.shows("?│")
        assert player.shows("(20)")
        await player.type(f"4\nOma 7\n{close}\nIna 1\n")
        assert (totals(player), player.app.screen.view.gaps) == ([1, 20, 11], [])
        assert not player.shows("(20)")


@both_languages
@piloted
async def test_the_arrows_and_the_mouse_choose_a_cell_to_write_in(lang):
    async with at_table("yahtzee", THREE, lang=lang) as player:
        await player.press("down", "right", "down", "down")
        assert player.shows("Lena, Dreier ›" if lang == "de" else "Lena, Threes ›")
        await player.type("9\n")
        await click_cell(player, "Oma", "full-house")
        await player.press("enter")
        await click_cell(player, "Oma", "sixes")
        await player.click("24")
        await player.type("m 20\n")
        entered = [
            "Lena: score threes 9",
            "Oma: score full-house 25",
            "Oma: score sixes 24",
            "Ina: score chance 20",
        ]
        assert unmarked(player) == entered


@both_languages
@piloted
async def test_a_mistake_three_rounds_back_is_corrected_moved_and_erased_on_the_sheet(lang):
    async with at_table("free", THREE, lang=lang) as player:
        await player.type("11 12 13\n21 22 23\n31 32 33\n41 42 43\n")
        await player.press("f6", "up", "up", "up")
        assert (player.page, player.shows("41│"), player.shows("43│")) == ("Play", True, True)
        await player.type("14\n")
        assert totals(player) == [104, 108, 113]
        await click_cell(player, "Ina", 2)
        await player.press("enter", "right", "enter")
        assert totals(player) == [105, 107, 113]
        await click_cell(player, "Oma", 3)
        await player.press("delete")
        assert (totals(player), player.app.screen.view.gaps) == ([105, 107, 80], [("Oma", 3)])
        await click_cell(player, "Ina", 3)
        await player.press("enter")
        await click_cell(player, "Oma", 3)
        assert (totals(player), player.app.screen.view.gaps) == ([74, 107, 111], [("Ina", 3)])
        assert not any("overrule" in line for line in player.lines)


@piloted
async def test_a_bid_and_its_tricks_are_two_stops_of_the_cursor():
    async with at_table("schaetzmeister") as player:
        await player.type("1 0\n1 0\n1 1\n2 0\n")
        await player.press("f6", "up", "left")
        await player.type("1\n")
        assert player.lines[:4] == ["Ina: bid 1", "Sami: bid 1", "Ina: tricks 1", "Sami: tricks 0"]


@piloted
async def test_what_no_longer_fits_is_marked_on_the_sheet_and_can_be_let_stand():
    async with at_table("schaetzmeister") as player:
        await player.type("1 0\n1 0\n1 1\n2 0\n")
        await click_cell(player, "Sami", 1)
        await player.type("1\n")
        assert player.shows("✗-5")
        assert player.shows("Round 1 no longer adds up")
        assert player.shows("1/2")
        await player.press("f6")
        await player.click("let it stand")
        assert player.lines[3] == "Sami: overrule tricks 1"


@piloted
async def test_escape_lifts_the_pencil_and_the_chips_lie_below_the_sheet():
    async with at_table("free") as player:
        await player.press("up", "right", "escape")
        await player.type("5\n")
        await player.press("down", "down", "down", "enter")
        assert player.lines == ["Ina: score 5", "Sami: later", "Sami: anytime score none"]


@piloted
async def test_the_result_waits_while_a_cell_is_open():
    async with at_table("free", rules="rounds=2") as player:
        await player.type("later\n1\n2 3\n")
        await player.let_time_pass()
        assert (player.page, player.shows("1 cell is still open")) == ("Play", True)
        await player.type("9\n")
        await player.wait_until(lambda: player.page == "Result")
        assert player.match.game.winners == ["Ina"]


@piloted
async def test_a_refused_pasted_line_outlasts_the_correction_that_makes_it_fit():
    async with at_table("yahtzee") as player:
        await player.type("f18\na3\n")
        await player.paste("Ina: score sixes 24\nSami: score twos 4\n")
        await player.press("f6")
        await player.type("e15\n")
        await player.click("go on with 2 pasted lines")
        assert totals(player) == [39, 7]


@piloted
async def test_a_pasted_note_can_be_let_stand():
    async with at_table("yahtzee") as player:
        await player.paste("Ina f17\nSami a3\n")
        await player.press("f8")
        assert totals(player) == [17, 3]


@piloted
async def test_typing_while_an_entry_is_being_moved_overwrites_nothing():
    async with at_table("free") as player:
        await player.type("1 2\n")
        await player.press("f6", "enter", "left")
        await player.type("77\n\n")
        assert totals(player) == [2, 1]


@pytest.mark.parametrize(
    ("typed", "players"), [("Ina, Lena und Oma", ("Ina", "Lena", "Oma")), ("Oma und Opa", ("Oma und Opa",))]
)
@piloted
async def test_a_list_of_names_may_end_with_and(typed, players):
    async with at_table() as player:
        await player.type(f"free\n{typed}\n\n")
        assert player.match.setup.players == players


@piloted
async def test_rows_that_are_kept_look_like_rows_that_are_drawn_anew():
    async with at_table("free", THREE) as player:
        sheet = player.surface("#sheet")
        for keys in (
            "1 2 3\n",
            "4\n",
            ["up"],
            ["up", "enter", "left"],
            ["escape"],
            "12345678901\n5000000\n",
            ["ctrl+t"],
        ):
            await player.type(keys)
            kept = sheet.lines
            sheet._drawn.clear()
            assert sheet.draw() == kept, keys


@piloted
async def test_a_number_alone_corrects_the_box_that_a_refusal_has_led_to():
    async with at_table("yahtzee") as player:
        await player.type(["g", "2", "2", "enter", *"Ina g24\n", "f6", *"24\n"])
        assert player.lines == ["Ina: score three-kind 24"]
