"""A player takes back their own last entry, also where others have written theirs since."""

from typing import NamedTuple

from companion.base.errors import Problem
from companion.core.columns import Columns
from companion.core.match import Chance, Entry, Match
from companion.core.sheet import At
from companion.notation import words
from companion.table.draft import is_gap
from companion.table.seats import Seat, is_for_players

_LOOKING_BACK = 60  # entries


class Latest(NamedTuple):
    """The last change of the game, if a player made it at their own seat."""

    player: str
    place: int


class Own(NamedTuple):
    place: int
    is_latest: bool  # so that it is simply undone


def own_last(match: Match, seat: Seat, latest: Latest | None, filled: At | None) -> Own | None:
    """Nobody gets another go at chance by themselves: a virtual throw and a lifted cup stand.

    `filled` is the gap that their last entry went into, so that it is not their last in the log.
    """
    own = (
        Own(latest.place, True) if latest and latest.player == seat.player else _earlier(match, seat, filled)
    )
    return None if own is None or isinstance(match.entries[own.place].line, Chance) else own


def _earlier(match: Match, seat: Seat, filled: At | None) -> Own | None:
    """A move in turn stands once somebody has played on. A result does so once the round after it is over."""
    game, steps = match.game, match.steps
    places = reversed(range(max(len(steps) - _LOOKING_BACK, 0), len(steps)))
    theirs = [place for place in places if steps[place].move.player == seat.player]
    if filled and filled.player == seat.player:
        theirs = [place for place in theirs if steps[place].round == filled.row]
    if not theirs or seat.player is None or match.misfit:
        return None
    place = theirs[0]
    move = steps[place].move
    if move.overruled or not move.fits or not is_for_players(move.form) or is_gap(move):
        return None
    if place == len(steps) - 1 and not match.undoes_edit:
        return Own(place, True)
    if not (isinstance(game, Columns) and move.form.sheet and game.cell_of(move, game.round)):
        return None
    is_recent = not game.rows_are_rounds or steps[place].round >= game.round - 1
    only_results_follow = all(
        step.move.form.sheet and not (step.move.form.shared and step.round > steps[place].round)
        for step in steps[place:]
    )
    # The throws would go with it.
    ends_throws = any(steps[before].move.verb == words.ROLL.en for before in theirs[1:2])
    return Own(place, False) if is_recent and only_results_follow and not ends_throws else None


def without_own(match: Match, place: int) -> list[Entry]:
    """The log without that result. Raises unless everybody else's entries stay as and where they are."""
    from companion.table.editing import Editor  # the first frame does not need it

    player = match.steps[place].move.player
    entries = Editor(match).removed(place, None)

    def others(of: Match) -> list[tuple[str, bool, int]]:
        has_rounds = not isinstance(of.game, Columns) or of.game.rows_are_rounds
        return [
            (str(move.unmarked()), move.fits, round_number if has_rounds else 0)
            for move, _, round_number, _ in of.steps
            if move.player != player and not is_gap(move)
        ]

    if others(Match(match.setup, entries)) != others(match):
        raise Problem("table.played-on")
    return entries
