"""One answer to what a seat has typed: the moves that it stands for, a question back, or why it is refused."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base.errors import Incomplete, Problem, Refusal
from companion.base.text import Line, Msg, Shown, Styled, clipped, tidy
from companion.notation.moves import Move
from companion.table.draft import Draft
from companion.table.intents import Question, Reading, RefusedAsItIs, SeveralReadings
from companion.table.listening import Heard
from companion.table.seats import NotAllowed, Seat
from companion.table.view import Preview
from companion.table.wording import said, said_together


class Writing(NamedTuple):
    draft: Draft
    replaces: int | None = None  # the entry in whose place it goes; None for behind the last
    corrects: Shown = None  # that entry in words, unless it has only left the cell open


Sense = tuple[Writing, ...]
"""One reading of a line. It has several parts where some of those whom it names have gaps."""


def _is_open_to_player(seat: Seat, sense: Sense) -> bool:
    try:
        for move in _moves(sense):
            seat.require_right_to(move)
    except NotAllowed:
        return False
    return not any(part.corrects for part in sense)


def _moves(sense: Sense) -> list[Move]:
    return [move for part in sense for move in part.draft.moves]


class Meaning(NamedTuple):
    game_id: str
    senses: Sequence[Sense] = ()
    problem: Problem | None = None  # if there is none, or the table must be asked first
    move: Move | None = None  # that was refused

    @classmethod
    def of(cls, game_id: str, heard: Heard) -> "Meaning":
        return cls(game_id, [(Writing(draft),) for draft in heard.drafts], heard.problem, heard.move)

    @property
    def is_a_question(self) -> bool:
        return len(self.senses) > 1 or bool(self.senses and self.problem)

    def words(self, sense: Sense) -> Shown:
        """The round is named wherever the line could have meant another."""
        names_round = any(part.replaces is not None for other in self.senses for part in other)
        parts = []
        for draft, _, corrects in sense:
            words = said_together(self.game_id, draft.game, draft.steps, names_round and not corrects)
            is_same = corrects == said(self.game_id, draft.steps[0].move, draft.steps[0].said)
            key = "table.already-there" if is_same else "table.instead"
            parts.append(Msg(key, move=words, old=corrects) if corrects else words)
        return Line(*parts, gap=" · ")

    def one(self, text: str, choice: int | None, seat: Seat) -> Sense:
        """Raises unless there is just one reading, or one was chosen. A player is offered only their own."""
        if choice is not None and 0 <= choice < len(self.senses):
            return self.senses[choice]
        if self.problem is None and len(self.senses) == 1:
            return self.senses[0]
        readings = [
            Reading(self.words(sense), text, place)
            for place, sense in enumerate(self.senses)
            if seat.keeps_score or _is_open_to_player(seat, sense)
        ]
        if self.senses and not (readings or isinstance(self.problem, Refusal)):
            is_second = any(part.corrects for sense in self.senses for part in sense)
            raise NotAllowed("table.already-yours" if is_second else "table.keeper-only")
        if readings and isinstance(self.problem, Refusal):
            raise RefusedAsItIs(self.problem, readings)
        raise self.problem or SeveralReadings(clipped(tidy(text)), readings)

    def preview(self) -> Preview:
        columns = tuple(dict.fromkeys(move.player for sense in self.senses[:1] for move in _moves(sense)))
        if len(self.senses) > 1:
            reading = Line(self.words(self.senses[0]), Styled(Msg("table.or-else"), "accent"))
            return Preview(reading, columns=columns)
        if self.senses and (not self.problem or isinstance(self.problem, Question)):
            return Preview(self.words(self.senses[0]), columns=columns)
        if isinstance(self.problem, Incomplete):
            return Preview(missing=self.problem.message)
        return Preview(said(self.game_id, self.move), columns=(self.move.player,)) if self.move else Preview()
