"""Plays a recorded game with nothing but the buttons that the phones show."""

from companion.cards.names import read_rank
from companion.core.columns import Columns
from companion.games.yahtzee import Yahtzee
from companion.notation.reading import spelled_out
from companion.table.seats import is_for_players
from tests.table import KEEPER, Loaded, new_table
from tests.test_playthroughs import played_through, playthrough


def fresh_table(game):
    header, _, _ = playthrough(game)
    return new_table(game, players=header["players"], rules=header.get("rules", ""))


def _taken_apart(move, game):
    """An entry for several columns or fields, or a Yahtzee box with its dice, as the players would make it."""
    is_of_the_table = move.player is None and move.form.sheet and isinstance(game, Columns)
    if is_of_the_table and (lines := game.one_by_one(move)):
        return [f"{player}: {line}" for player, line in lines.items()]
    if move.form.declared:
        head, colon, fields = str(move).rpartition(": ")
        return [head + colon + field for field in fields.split(" / ")]
    if isinstance(game, Yahtzee) and move.verb == "score" and len(move.parts) == 6:
        return [
            f"{move.player}: roll {' '.join(map(str, move.parts[1:]))}",
            f"{move.player}: score {move.values[0]}",
        ]
    return [str(move)]


def one_at_a_time(match):
    for place, step in enumerate(match.steps):
        game = match.game_at(place)
        for move in map(match.read, _taken_apart(step.move.unmarked(), game)):
            values = game.values_of(move) if move.form.declared else {}
            if not (values and game.entered.keys() >= values.keys()):  # a typed line may repeat a value
                yield move


def _words(line):
    return line.replace(",", "").split()


async def make(phone, move, table):
    """Takes the button that gets furthest, until the table has the entry."""
    head = [f"{move.player}:"] if move.player else []
    wanted = _words(" ".join([*head, move.verb, *map(spelled_out, move.parts)]))
    revision, so_far = table.revision, None
    if move.form.secret:
        table._rng.faces = list(divmod(move.values[0], 10))
        await phone.press(next(key for key in await phone.keys() if key.tap["do"] == "throw"))
    for _ in range(len(wanted) + 3):
        if table.revision != revision:
            return
        keys = [key for key in await phone.keys() if key.part in ("dock", "notice")]
        found = _next_key(keys, move, wanted, so_far)
        assert found, f"no way to {move} from {so_far} among {[(key.label, key.tap) for key in keys]}"
        key, number, so_far = found
        await phone.press(key, number)
    raise AssertionError(f"{move} was not entered: {phone.text('notice', 'dock')}")


def _words_picked(key, picked, rest):
    """A card also stands for its rank, and `to` may go without saying."""
    if rest[: len(picked)] == picked:
        return len(picked)
    if rest[:2] == ["to", *picked]:
        return 2
    rank = read_rank(rest[0]) if rest else None
    return int(rank is not None and picked[0].startswith(f"{rank}-") and key.possible)


def _next_key(keys, move, wanted, so_far):
    ways = []
    for key in keys:
        do, line = key.tap["do"], _words(key.tap.get("line", ""))
        rest = wanted[len(line) :] if wanted[: len(line)] == line else None
        is_a_number = rest and rest[0].lstrip("-").replace("+", "").replace("-", "").isdigit()
        if do == "enter" and not key.with_number and line in (wanted, _words(str(move))):
            ways.append((100, key, "", wanted))
        elif do == "enter" and key.with_number and (rest == [] or (is_a_number and len(rest) == 1)):
            ways.append((99, key, "".join(rest), wanted))
        elif do == "extend" and is_a_number:
            ways.append((98, key, rest[0], [*line, rest[0]]))
        elif do == "begin" and so_far is None and line and rest is not None:
            ways.append((len(line), key, "", line))
        elif do == "begin" and so_far is None and line and line[-1].endswith(":") and not move.player:
            ways.append((0, key, "", []))
        elif do == "enter" and so_far == wanted and not key.with_number:
            ways.append((97, key, "", wanted))
        elif (
            do == "pick"
            and so_far is not None
            and (length := _words_picked(key, line, wanted[len(so_far) :]))
        ):
            ways.append((1 / length, key, "", wanted[: len(so_far) + length]))
    return max(ways, key=lambda way: way[0])[1:] if ways else None


async def play_by_touch(game, table, phones, keeper, after_each=None):
    """Each move on its player's phone. The score keeper's is used only for what no player may do."""
    recorded, by_keeper = played_through(game), []
    assert isinstance(table._rng, Loaded)
    for move in one_at_a_time(recorded):
        view = table.view(KEEPER)
        phone = phones[move.player or view.request.player or view.players[0]]
        if not is_for_players(move.form):
            phone = keeper
            by_keeper.append(move.verb)
            if move.player:
                await keeper.tap(move.player)
        await make(phone, move, table)
        if after_each:
            await after_each(phone)
    view = table.view(KEEPER)
    assert view.finished
    assert view.summary == recorded.summary()
    return by_keeper
