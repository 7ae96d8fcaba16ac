"""Where a typed line goes: behind the last entry, or in a cell further up, such as a gap or one to correct."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice, product

from companion.base.errors import Problem, Refusal
from companion.base.text import tidy
from companion.core.columns import Columns, Fields
from companion.core.sheet import EMPTY, At
from companion.notation import words
from companion.notation.moves import Move, written
from companion.notation.reading import LONGEST_LINE
from companion.table.confirming import asking_before_the_end
from companion.table.cutting import Call, by_beginning, by_names, named_round, without_second_thought
from companion.table.draft import Draft, is_gap
from companion.table.forgiving import asking_for_the_rest, forgiven
from companion.table.listening import Heard, Listener
from companion.table.meaning import Meaning, Sense, Writing
from companion.table.pad import open_cells_of
from companion.table.sight import Sights

_MOST_SENSES = 16
_LOOKING_BACK = 30  # entries


class Interpreter:
    """For a line at the end of the log or, with `before`, in that place. `at` is the cell that was chosen."""

    def __init__(self, sights: Sights, before: int | None = None, at: At | None = None) -> None:
        self.sights, self.sight, self.at = sights, sights(before), at
        self.game, self.steps = self.sight.game, self.sight.match.steps

    def meaning(self, text: str, as_record: bool = False, overruled: bool = False) -> Meaning:
        sight = self.sight
        listener = Listener(sight.prompter, self.at, correcting=not sight.is_present)
        heard = listener.hear(text, as_record, overruled)
        if as_record or len(text) > LONGEST_LINE:
            return self._of(heard)
        meaning = self._on_the_sheet(listener, text, heard, overruled)
        if self.at or not sight.is_present or self.game.finished:
            return meaning
        if meaning.senses and overruled:
            return meaning
        if meaning.senses:
            return asking_before_the_end(asking_for_the_rest(meaning, sight.prompter, text), sight, text)
        return forgiven(meaning, self.sights, tidy(text), overruled)

    def _on_the_sheet(self, listener: Listener, text: str, heard: Heard, overruled: bool) -> Meaning:
        sight = self.sight
        if not isinstance(self.game, Columns):
            return self._of(heard)
        if not sight.is_present:
            return self._of(self._with_its_old_value(listener, text) or heard if heard.problem else heard)
        if self.at and self.at in sight.open_for_later:
            return self._in_place_of(
                sight.gaps[sight.open_for_later.index(self.at)], self.at, text, overruled
            )
        if self.at:
            return self._of(heard)
        text = tidy(text)
        if heard.problem and (taken_back := self._with_no_in_front(text)):
            return taken_back
        return self._in_named_round(text, overruled) or self._with_earlier_cells(text, heard, overruled)

    def _of(self, heard: Heard) -> Meaning:
        return Meaning.of(self.sight.match.setup.listing.base, heard)

    def _with_its_old_value(self, listener: Listener, text: str) -> Heard | None:
        """Only another name or box was typed in a filled cell."""
        match, place = self.sight.match, self.sight.steps
        move = match.move_at(place) if place < len(match.entries) else None
        if not (self.at and move and move.form.sheet and move.parts) or any(map(str.isdigit, text)):
            return None
        assert isinstance(self.game, Columns)
        heard = listener.hear(f"{text} {written(self.game.value_of_entry(move))}")
        return heard if heard.drafts else None

    # Cells further up

    def _in_place_of(self, entry: int, at: At, text: str, overruled: bool) -> Meaning:
        """A name alone that does not fit in that round is not meant for it."""
        then = self.sights(entry)
        heard = Listener(then.prompter, at, correcting=True).hear(text, overruled=overruled)
        corrects = None if is_gap(self.steps[entry].move) else self.sight.entry(entry).said

        def goes_there(move: Move) -> bool:
            is_result = move.form.sheet and not is_gap(move) and (move.fits or bool(move.parts))
            return is_result and (move.player == at.player or isinstance(self.game, Fields))

        senses = [
            (Writing(draft, entry, corrects),) for draft in heard.drafts if all(map(goes_there, draft.moves))
        ]
        problem = (
            None if senses else heard.problem or Problem("table.no-such-cell", player=at.player, round=at.row)
        )
        return self._of(heard)._replace(senses=senses, problem=problem)

    def _with_no_in_front(self, text: str) -> Meaning | None:
        """`nein, 45` corrects the last result, and `Max doch 15` his."""
        if (rest := without_second_thought(text)) is None:
            return None
        named = [way[0].player for way in by_names(rest, self.game.players)]
        latest = reversed(range(max(len(self.steps) - _LOOKING_BACK, 0), len(self.steps)))
        entry = next(
            (place for place in latest if not named or self.steps[place].move.player == named[0]), None
        )
        if entry is None or self.sight.entry(entry).needs_peek or not (at := self.sight.entry(entry).cell):
            return None
        return self._in_place_of(entry, at, rest, overruled=False)

    def _in_named_round(self, text: str, overruled: bool) -> Meaning | None:
        """`Oma 31 in Runde 4`."""
        assert isinstance(self.game, Columns)
        found = named_round(text, self.game.round) if self.game.rows_are_rounds else None
        ways = by_names(found[1], self.game.players) if found else []
        if found and isinstance(self.game, Fields):
            return self._fields_in_round(*found, overruled)
        if not (found and len(ways) == 1 and (player := ways[0][0].player)):
            return None
        at, rest = At(player, found[0]), found[1]
        if at in open_cells_of(self.game):
            return self._of(Listener(self.sight.prompter, at).hear(rest, overruled=overruled))
        cell = self.game.cells.get(found[0], {}).get(player, EMPTY)
        entries = [entry for entry in (cell.first_entry, cell.entry) if entry is not None]
        meanings = [
            self._in_place_of(entry, at, rest, overruled) for entry in entries if self._is_theirs(entry, at)
        ]
        if senses := [sense for meaning in meanings for sense in meaning.senses]:
            return meanings[0]._replace(senses=senses, problem=None, move=None)
        return (
            meanings[-1]
            if meanings
            else self._of(Heard(problem=Problem("table.no-such-cell", player=player, round=at.row)))
        )

    def _fields_in_round(self, number: int, text: str, overruled: bool) -> Meaning:
        """`level 5 in round 2`. Where the line could be for either half of a cell, the table is asked."""
        if number == self.game.round and not self.game.finished:
            return self._with_earlier_cells(
                text, Listener(self.sight.prompter).hear(text, overruled=overruled), overruled
            )
        named = [way[0].player for way in by_names(text, self.game.players) if way[0].player]
        cells = self.game.cells.get(number, {})
        player = named[0] if named else next(iter(cells), self.game.players[0])
        cell, at = cells.get(player, EMPTY), At(player, number)
        entries = [entry for entry in (cell.first_entry, cell.entry) if entry is not None]
        meanings = [self._in_place_of(entry, at, text, overruled) for entry in reversed(entries)]
        senses = {
            tuple(map(str, moves)): sense
            for meaning in meanings
            for sense in meaning.senses
            if (moves := [move.unmarked() for move in sense[0].draft.moves])
            and (named or not any(move.player for move in moves))
        }
        if senses:
            return meanings[0]._replace(senses=list(senses.values()), problem=None, move=None)
        failed = next((meaning for meaning in meanings if meaning.problem), None)
        missing = (
            Refusal("common.turn/who")
            if meanings
            else Problem("table.no-such-cell", player=player, round=number)
        )
        return failed or self._of(Heard(problem=missing))

    def _is_theirs(self, entry: int, at: At) -> bool:
        """Or it fills several cells, and one of them is."""
        move = self.steps[entry].move
        if move.player:
            return move.player == at.player
        then = self.sights(entry).game
        return isinstance(then, Columns) and at.player in then.one_by_one(move)

    def _with_earlier_cells(self, text: str, heard: Heard, overruled: bool) -> Meaning:
        """A name writes in that column's oldest gap, or else in the round under way, if that lacks it too."""
        players, now = self.game.players, self._of(heard)
        ways = by_names(text, players) or by_beginning(text, players)
        if self.sight.gaps and self.game.finished and not ways:
            ways = [[Call(self.steps[self.sight.gaps[0]].move.player, text)]]
        in_gaps = [meaning for way in ways if (meaning := self._in_gaps(way, overruled))]
        senses = [sense for meaning in in_gaps for sense in meaning.senses]
        if not senses:
            is_only_for_a_gap = in_gaps and self.game.finished and isinstance(in_gaps[0].problem, Refusal)
            return in_gaps[0] if is_only_for_a_gap else self._with_second_thoughts(now, text)
        filled = {
            part.draft.moves[0].player for sense in senses for part in sense if part.replaces is not None
        }

        def is_possible_too(draft: Draft) -> bool:
            is_under_way = bool(self.game.this_round) or len(draft.moves) > 1
            in_round_under_way = is_under_way and not any(map(is_gap, draft.moves))
            return in_round_under_way or not filled & {
                move.player for move in draft.moves if not is_gap(move)
            }

        senses += [(Writing(draft),) for draft in heard.drafts if is_possible_too(draft)]
        return now._replace(senses=senses, problem=None, move=None)

    def _in_gaps(self, calls: Sequence[Call], overruled: bool) -> Meaning | None:
        """Each call in its player's gap, and the others behind the last entry. None if nobody has a gap."""
        gaps, parts, others = list(self.sight.gaps), [], []
        for player, text in calls:
            gap = next((gap for gap in gaps if self.steps[gap].move.player == player), None)
            if gap is None or player is None:
                others.append(f"{player} {text}")
                continue
            gaps.remove(gap)
            parts.append(
                self._in_place_of(gap, At(player, self.steps[gap].round), f"{player} {text}", overruled)
            )
        if not parts:
            return None
        if others:
            parts.append(self._of(Listener(self.sight.prompter).hear(", ".join(others), overruled=overruled)))
        if failed := next((part for part in parts if part.problem), None):
            return failed
        senses = islice(product(*(part.senses for part in parts)), _MOST_SENSES)
        return parts[0]._replace(senses=[tuple(chain(*sense)) for sense in senses])

    def _with_second_thoughts(self, now: Meaning, text: str) -> Meaning:
        """A second result for one player begins the next round, or is meant to correct the first.

        It is taken for the former only where one player is being passed over in the usual order.
        """
        if isinstance(now.problem, Refusal) and now.move:
            return now._replace(senses=self._as_correction(now.move, now.problem, text))
        if len(now.senses) != 1:
            return now
        *gaps, last = now.senses[0][0].draft.moves
        cell = self.game.this_round.get(last.player or "", EMPTY)
        if not (gaps and all(map(is_gap, gaps)) and last.player) or cell.entry is None:
            return now
        if len(gaps) == 1 and not last.anytime and self.steps[-1].move.player != last.player:
            return now
        senses, start = list(now.senses), Draft(self.game)
        with suppress(Problem):
            senses.append((Writing(start.made(start.read(words.NEXT.en)).written(last.unmarked())),))
        senses += self._in_place_of(
            cell.entry, At(last.player, self.game.round), text, overruled=False
        ).senses
        return now._replace(senses=senses)

    def _as_amendment(self, move: Move, refusal: Refusal) -> Sequence[Sense]:
        """Of a field that the round has already."""
        assert isinstance(self.game, Fields)
        if refusal.earlier is None or refusal.overrulable:
            return []
        with suppress(Problem):
            draft = Draft(self.game.reopened(move)).corrected(move)
            return [(Writing(draft, refusal.earlier, self.sight.entry(refusal.earlier).said),)]
        return []

    def _as_correction(self, move: Move, refusal: Refusal, text: str) -> Sequence[Sense]:
        """Of a result whose cell is filled."""
        assert isinstance(self.game, Columns)
        if isinstance(self.game, Fields):
            return self._as_amendment(move, refusal)
        at = self.game.cell_of(move, self.game.round) if move.form.sheet else None
        if at is None or at in open_cells_of(self.game):
            return []
        entry = (
            self.game.this_round.get(at.player, EMPTY).entry if refusal.earlier is None else refusal.earlier
        )
        if entry is None or self.sight.entry(entry).cell != at or self.sight.entry(entry).needs_peek:
            return []
        return self._in_place_of(entry, at, text, overruled=False).senses
