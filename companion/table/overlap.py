"""Which intents may go in although the game has changed since their seat saw it."""

from collections import Counter

from companion.base.errors import Problem
from companion.core.columns import Columns
from companion.core.match import Match
from companion.core.position import Step
from companion.notation.reading import read_move
from companion.table.draft import is_gap
from companion.table.intents import Enter, Intent, Undo
from companion.table.seats import Seat


class Overlap:
    """A result waits for nothing but its own column and its round. A move in turn always needs the present state."""

    def __init__(self, match: Match, revision: int) -> None:
        self.match, self._revision = match, revision
        self._all_since = revision
        self._column_since: dict[str | None, int] = {}  # None is for what the table shares, such as who won
        self._steps, self._frame = list(match.steps), self._present_frame()
        self.overwritten: set[str | None] = set()  # the players of whom the last change took an entry away

    def _present_frame(self) -> tuple[str, int, int]:
        """What every column depends on."""
        match, game = self.match, self.match.game
        has_rounds = not isinstance(game, Columns) or game.rows_are_rounds
        waiting = len(match.entries) - len(match.steps)
        return (
            repr((match.setup.game, game.players, match.setup.rules)),
            game.round if has_rounds else 0,
            waiting,
        )

    def note(self, revision: int) -> None:
        """After each change."""
        old, new, frame = self._steps, self.match.steps, self._present_frame()
        same = min(len(old), len(new))
        while same and old[same - 1] is not new[same - 1]:
            same -= 1
        counts = Counter(map(_as_written, old[same:]))
        counts.subtract(map(_as_written, new[same:]))
        for step in (*old[same:], *new[same:]):
            if counts[_as_written(step)] and (step.move.player or step.move.form.shared):
                self._column_since[step.move.player] = revision
            elif counts[_as_written(step)]:
                self._all_since = revision
        gone = (step.move for step in old[same:] if counts[_as_written(step)] > 0)
        is_renamed = frame[0] != self._frame[0]
        self.overwritten = set() if is_renamed else {move.player for move in gone if not is_gap(move)}
        if frame != self._frame:
            self._all_since = revision
        self._steps, self._frame, self._revision = list(new), frame, revision

    def is_untouched(self, column: str | None, seen: int) -> bool:
        return max(self._all_since, self._column_since.get(column, 0)) <= seen <= self._revision

    def allows(self, seat: Seat, intent: Intent, seen: int) -> bool:
        game = self.match.game
        if isinstance(intent, Undo):
            return (
                not seat.keeps_score
                and self.is_untouched(seat.player, seen)
                and self.is_untouched(None, seen)
            )
        if not (isinstance(intent, Enter) and isinstance(game, Columns)) or intent.choice is not None:
            return False
        try:  # only a line that spells out its player and its verb means the same at any time
            move = read_move(
                intent.text, game.move_forms(), game.context(None if intent.as_record else seat.lang)
            )
        except Problem:
            return False
        has_place = move.form.shared or (
            move.player is not None and game.cell_of(move, game.round) is not None
        )
        return move.form.sheet and has_place and self.is_untouched(move.player, seen)


def _as_written(step: Step) -> str:
    return str(step.move.unmarked())
