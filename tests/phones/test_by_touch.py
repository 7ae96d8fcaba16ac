"""Every game, to its result, by its buttons alone."""

import pytest

from companion.i18n import plain
from companion.phones import limits
from companion.storage.captions import verdict
from tests.phones import party
from tests.phones.finger import fresh_table, play_by_touch
from tests.playing import GAMES
from tests.screens import piloted
from tests.table import KEEPER


@pytest.mark.parametrize("game", GAMES)
@piloted
async def test_the_phones_play_the_game_to_its_result(game, monkeypatch):
    monkeypatch.setattr(limits, "FROM_A_PHONE", (10_000, 0))
    table = fresh_table(game)
    async with party(table=table) as guests:
        names = table.setup.players
        phones = {
            name: await guests.join(name, "de" if seat % 2 else "en") for seat, name in enumerate(names)
        }
        keeper = await guests.join(None, keeps_score=True)
        by_keeper = await play_by_touch(game, table, phones, keeper)
        assert set(by_keeper) <= {"end", "winner", "next", "void", "adjust"}
        for phone in phones.values():
            await phone.settle()
            assert plain(verdict(table.view(KEEPER).summary), phone.parts["lang"]) in phone.text("scores")
