"""Carrying out intents on a match: rights, refereeing and dice. `Table` adds the revision and saving."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, assert_never

from companion.base import dice
from companion.base.errors import Problem, Refusal
from companion.base.names import HEADER_WORDS
from companion.base.text import Line, Msg, Shown, fold, tidy
from companion.core.match import Entry, Match, common_start, line_of
from companion.core.sheet import At
from companion.notation import words
from companion.notation.args import UnexpectedWord
from companion.notation.moves import Move
from companion.table import intents
from companion.table.draft import Draft, is_gap
from companion.table.intents import Accepted, NeedsConfirming, Reading, Refused
from companion.table.pad import before_corrections, open_cells_of
from companion.table.seats import NotAllowed, Seat
from companion.table.sight import Sight
from companion.table.taking_back import Latest, Own, own_last, without_own
from companion.table.traces import Traces, mark_stored_throws

if TYPE_CHECKING:  # the first frame needs neither
    from companion.table.editing import Editor
    from companion.table.interpreting import Interpreter

_REFUSALS_SHOWN = 3
_GAPS_NAMED = 6
_MOST_UNDONE_NAMED = 12
_ONLOOKER = Seat("en")


class ScoreKeeping:
    def __init__(self, match: Match, rng: random.Random) -> None:
        self.match, self.rng = match, rng
        self.refused: list[tuple[int, Move]] = []  # the latest, each with how many entries there were
        self.traces = Traces()
        self._sights: dict[tuple[Seat, int | None], Sight] = {}
        self._earlier_sights = dict(self._sights)
        self._changes = 0
        self._latest: Latest | None = None
        self._filled: dict[str | None, At] = {}  # the gap, for each player whose last entry has filled one
        mark_stored_throws(match)
        # As it was before entries began to wait, so that they can stay on the sheet.
        self.whole = before_corrections(match) if match.misfit else match.game

    def sight(self, seat: Seat, before: int | None = None) -> Sight:
        if (seat, before) not in self._sights:
            if before is not None:  # stepping through a long game must not keep every position
                self._sights = {key: sight for key, sight in self._sights.items() if sight.is_present}
            self._sights[seat, before] = Sight(
                self.match, seat, before, self._earlier_sights.get((seat, None))
            )
        return self._sights[seat, before]

    def knows_as_much_as(self, seat: Seat) -> Seat:
        """One seat for all, in a game in which no player has a secret."""
        has_secrets = any(form.secret for form in self.match.game.move_forms())
        return seat if seat.peeks or (has_secrets and seat.player) else _ONLOOKER

    def interpreter(self, seat: Seat, before: int | None = None, at: At | None = None) -> "Interpreter":
        from companion.table.interpreting import Interpreter

        return Interpreter(partial(self.sight, seat), before, at)

    def _editor(self) -> "Editor":
        from companion.table.editing import Editor

        return Editor(self.match)

    def carry_out(
        self, seat: Seat, intent: intents.Adding | intents.Editing
    ) -> tuple[Accepted | Refused, bool]:
        """The answer, and whether the log has changed."""
        changes, entries = self._changes, list(self.match.entries) if seat.player else []
        gaps = self.sight(seat).open_for_later if seat.player else []
        try:
            answer = self._dispatch(seat, intent)
        except Problem as problem:
            answer = self.sight(seat).refused(problem)
            if isinstance(intent, intents.Enter) and self._were_moves_missed(seat, intent, problem):
                answer = answer._replace(missed_moves=True)
            if isinstance(intent, intents.Enter) and seat.keeps_score:
                from companion.table.other_deck import deck_that_has_it

                answer = answer._replace(other_deck=deck_that_has_it(self.match, problem))
        if self._changes == changes:
            return answer, False
        self._latest = None
        self._filled.pop(seat.player, None)
        if seat.player and isinstance(intent, intents.Enter | intents.ThrowDice):
            self._latest = Latest(seat.player, common_start(entries, self.match.entries))
        if isinstance(intent, intents.Enter) and intent.at and intent.at in gaps:
            self._filled[seat.player] = intent.at
        return answer, True

    def own_last(self, seat: Seat) -> Own | None:
        return own_last(self.match, seat, self._latest, self._filled.get(seat.player))

    def _were_moves_missed(self, seat: Seat, intent: intents.Enter, problem: Problem) -> bool:
        from companion.table.taking_up import suggests_missed_moves

        is_refused = isinstance(problem, Refusal | UnexpectedWord | intents.RefusedAsItIs)
        if not (is_refused and seat.keeps_score) or intent.at:
            return False
        return suggests_missed_moves(self.sight(seat).prompter, intent.text)

    def _changed(self) -> None:
        self._changes += 1
        self._earlier_sights, self._sights = self._sights, {}
        if not self.match.misfit:
            self.whole = self.match.game

    def _dispatch(self, seat: Seat, intent: intents.Adding | intents.Editing) -> Accepted | Refused:
        match intent:
            case intents.Enter():
                return self._enter(seat, intent)
            case intents.Paste(lines):
                return self._paste(seat, lines)
            case intents.ThrowDice(held):
                return self._throw(seat, held)
        with self._following():
            return Accepted([self._edit(seat, intent)])

    @contextmanager
    def _following(self) -> Iterator[None]:
        """Around whatever may change the log in the middle."""
        setup, entries, players = self.match.setup, list(self.match.entries), self.match.game.players
        yield
        if (setup, entries) != (self.match.setup, self.match.entries):
            self.traces.follow(entries, self.match.entries)
            self.traces.follow_names(players, self.match.game.players)
            self.refused = []
            self._changed()

    # Adding to the log

    def _meant(self, seat: Seat, intent: intents.Writing) -> tuple[dict[int | None, list[Move]], Shown]:
        """The moves that this seat's own knowledge accepts, by the entry that they replace; and those in words."""
        before = None if isinstance(intent, intents.Enter) else intent.place
        at = None if isinstance(intent, intents.Insert) else intent.at
        interpreter = self.interpreter(seat, before, at)
        meaning = interpreter.meaning(intent.text, intent.as_record, intent.overruled)
        if refused := meaning.move:
            seat.require_right_to(refused._replace(overruled=refused.overruled or intent.overruled))
            if isinstance(meaning.problem, Refusal) and before is None and not meaning.senses:
                self._note_refusal(seat, refused)
        if isinstance(meaning.problem, UnexpectedWord):
            from companion.table.suggesting import with_suggestion

            raise with_suggestion(interpreter, meaning.problem, intent.text)
        if meaning.is_a_question and before is None:
            self._note_question(seat, meaning.senses[0][-1].draft.moves[-1], intent.choice is not None)
        sense = meaning.one(intent.text, intent.choice, seat)
        by_place = {part.replaces: part.draft.moves for part in sense}
        if intent.overruled and not any(move.overruled for moves in by_place.values() for move in moves):
            moves = by_place[sense[-1].replaces]
            moves[-1] = moves[-1]._replace(overruled=True)  # only a secret speaks against it
        if any(part.corrects for part in sense):
            seat.require_keeper()
        for move in chain(*by_place.values()):
            seat.require_right_to(move)
            if move.form.secret and seat.player:  # or they could choose what lies under their cup
                raise NotAllowed("table.only-thrown")
        return by_place, meaning.words(sense)

    def _note_refusal(self, seat: Seat, move: Move) -> None:
        """What a player tries at their own seat would show the others their hand."""
        if seat.player is None:
            self.refused = [*self.refused, (len(self.match.steps), move)][-_REFUSALS_SHOWN:]

    def _note_question(self, seat: Seat, likeliest: Move, is_answered: bool) -> None:
        """Until it is answered it stands in the log as not entered, in case the next line is typed over it."""
        self.refused = [aside for aside in self.refused if aside != (len(self.match.steps), likeliest)]
        if not is_answered:
            self._note_refusal(seat, likeliest)

    def _enter(self, seat: Seat, intent: intents.Enter) -> Accepted:
        seat.require_place_among(self.match.game.players)
        if not intent.at and self.sight(seat).prompter.wants_throw(intent.text):
            return self._throw(seat, frozenset())
        sight = self.sight(seat)
        if intent.at and intent.at not in {*open_cells_of(sight.game), *sight.open_for_later}:
            raise Problem("table.cell-not-open")
        by_place, entered = self._meant(seat, intent)
        moves = by_place.pop(None, [])
        if replacing := {place: moves for place, moves in by_place.items() if place is not None}:
            with self._following(), sight.refereeing():
                self.match.rewrite(self._editor().written(replacing, moves))
            return Accepted([Msg("table.entered", move=entered)])
        if moves[-1].verb == words.END.en:
            moves = _ending(sight, moves[-1], intent)
        if len(moves) == 1:
            return Accepted(self._make(sight, moves[0], thrown=False))
        events = self._make_together(sight, moves)
        return Accepted([entered, *events] if any(map(is_gap, moves)) else events)

    def _make(self, sight: Sight, move: Move, thrown: bool) -> Sequence[Shown]:
        try:
            with sight.refereeing():
                step = self.match.enter(move, was=tuple(self.traces.lines), thrown=thrown)
        except Refusal:
            self._note_refusal(sight.seat, move)
            raise
        self.traces.lines = []
        self._changed()
        return [Line(*step.events)] if step.events else []

    def _make_together(self, sight: Sight, moves: Sequence[Move]) -> Sequence[Shown]:
        """All or none, and one undo takes them back."""
        match, draft = self.match, Draft(self.match.game)
        with sight.refereeing():
            for move in moves:
                draft = draft.made(move)
        first, *others = map(line_of, draft.moves)
        added, end = [Entry(first, tuple(self.traces.lines)), *map(Entry, others)], len(match.steps)
        match.rewrite([*match.entries[:end], *added, *match.entries[end:]])
        self.traces.lines = []
        self._changed()
        events = [event for step in draft.steps for event in step.events]
        return [Line(*events)] if events else []

    def _throw(self, seat: Seat, held: frozenset[int]) -> Accepted:
        seat.require_place_among(self.match.game.players)
        sight = self.sight(seat)
        throw = sight.prompter.prompt.throw
        if throw is None:
            raise Problem("table.no-throw")
        if not held.issubset(range(len(throw.lying))):
            raise Problem("table.no-such-die")
        if throw.lying and len(held) == len(throw.lying):
            raise Problem("table.all-held")
        if not seat.keeps_score and seat.player != sight.prompter.player:
            raise NotAllowed("table.not-yours", player=sight.prompter.player)
        faces = (
            dice.throw_again(self.rng, throw.lying, held) if throw.lying else dice.throw(self.rng, throw.dice)
        )
        move = sight.prompter.move(" ".join([throw.verb, *map(str, faces)]), as_record=True)
        sight.prompter.position.attempt(move)  # so that no secret chooses the refusal
        return Accepted(self._make(sight, move, thrown=True), threw=True)

    def _paste(self, seat: Seat, pasted: Sequence[str]) -> Accepted | Refused:
        lines = list(filter(_is_move, map(tidy, pasted)))
        answer = Accepted()
        for place, line in enumerate(lines):
            as_record = self._is_of_a_record(line)
            try:
                answer = self._enter(seat, intents.Enter(line, as_record))
            except Problem as problem:
                return self.sight(seat).refused(problem)._replace(waiting=lines[place:], as_record=as_record)
        return answer

    def _is_of_a_record(self, line: str) -> bool:
        """Any other line is read as if it had been typed."""
        try:
            self.match.read(line)
        except Problem:
            return False
        return True

    # Changing what is in it

    def _edit(self, seat: Seat, intent: intents.Editing) -> Msg:
        """Says what was done."""
        if isinstance(intent, intents.Undo):
            return self._undo(seat)
        seat.require_keeper()
        match intent:
            case intents.Correct() | intents.Insert():
                return self._rewrite(seat, intent)
            case intents.Remove(index, at):
                words_removed = self._sight_before(seat, index).entry(index).said
                self.match.rewrite(self._editor().removed(index, at))
                return Msg("table.removed", move=words_removed)
            case intents.TakeBack():
                return self._take_back(seat, intent)
            case intents.MoveEntry():
                return self._move(seat, intent)
            case intents.Redo():
                if not self.match.redo():
                    raise Problem("table.nothing-to-redo")
                return Msg("table.redone")
            case intents.Rename(old, new):
                self.match.rename(old, new)
                return Msg("table.renamed", old=old, new=tidy(new))
            case intents.ChangeRules(chosen):
                before = self.match.setup
                self.match.change_rules(chosen)
                return Msg(
                    "table.rules-as-they-were" if self.match.setup == before else "table.rules-changed"
                )
            case intents.CountAs(game):
                self.match.change_listing(game)
                return Msg("own.counts-as", game=game.title)
        assert_never(intent)

    def _undo(self, seat: Seat) -> Msg:
        match, last = self.match, len(self.match.entries) - 1
        seat.require_place_among(match.game.players)
        if not match.can_undo:
            raise Problem("table.nothing-to-undo")
        sight, before = self.sight(seat), match.entries
        if not seat.keeps_score:
            if (own := self.own_last(seat)) is None:
                raise NotAllowed("table.nothing-of-yours")
            if not own.is_latest:
                said = sight.entry(own.place).said
                match.rewrite(without_own(match, own.place))
                return Msg("table.undone", move=said)
        latest = [
            sight.entry(index).said for index in range(max(last - _MOST_UNDONE_NAMED, -1) + 1, last + 1)
        ]
        match.undo()
        dropped = len(before) - len(match.entries)
        if 0 < dropped <= len(latest) and before[:-dropped] == match.entries:
            return Msg("table.undone", move=Line(*latest[-dropped:], gap=" · "))
        return Msg("table.edit-undone")

    def _sight_before(self, seat: Seat, index: int) -> Sight:
        if not 0 <= index < len(self.match.entries):
            raise Problem("table.no-such-entry", number=index + 1)
        return self.sight(seat, index)

    def _rewrite(self, seat: Seat, intent: intents.Correct | intents.Insert) -> Msg:
        index, editor = intent.place, self._editor()
        sight = self._sight_before(seat, index)
        by_place, now_there = self._meant(seat, intent)
        moves = by_place[None]
        if seat.peeks or sight.entry(index).withheld:  # everybody reads the answer
            now_there = Msg("table.entry", number=index + 1)
        with sight.refereeing():
            if isinstance(intent, intents.Insert):
                self.match.rewrite(editor.inserted(index, moves))
                return Msg("table.inserted", move=now_there)
            # That nothing changed would tell the seat what a withheld entry says.
            if list(map(str, moves)) != [self.match.entries[index].line] or sight.entry(index).withheld:
                self.match.rewrite(editor.corrected(index, moves, intent.at))
        return Msg("table.corrected", move=now_there)

    def _take_back(self, seat: Seat, intent: intents.TakeBack) -> Msg:
        match = self.match
        if not 0 <= intent.place <= len(match.steps):
            raise Problem("table.no-such-entry", number=intent.place + 1)
        instead = list(map(match.read, intent.instead))
        with self.sight(seat).refereeing():
            entries = self._editor().taken_back(intent.place, instead)
        if entries != match.entries:
            match.rewrite(entries)
        return Msg("table.taken-back", number=intent.place + 1)

    def _move(self, seat: Seat, intent: intents.MoveEntry) -> Msg:
        index, source, target, other = intent
        players = self.match.game.players
        if source == target or not {source.player, target.player} <= set(players):
            raise Problem("table.cannot-move")
        if other is not None:
            self._sight_before(seat, other)
        with self._sight_before(seat, index).refereeing():
            self.match.rewrite(self._editor().moved(index, source, target, other))
        return Msg("table.moved" if other in (None, index) else "table.swapped")


def _ending(sight: Sight, end: Move, intent: intents.Enter) -> list[Move]:
    """`end` drops a round that has been begun, and open cells count nothing, so the table asks first."""
    game, closed = sight.game, list[Move]()
    with suppress(Problem):
        draft = Draft(game).made(Draft(game).read(words.NEXT.en))
        closed = draft.moves if draft.game.finished else [*draft.moves, end]
    if intent.choice == 0 and closed:
        return closed
    if intent.confirmed or not (game.unscored_entries or sight.gaps):
        return [end]
    if sight.gaps:
        cells = [
            Msg("table.cell", player=at.player, round=at.row) for at in sight.open_for_later[:_GAPS_NAMED]
        ]
        dropped = Msg("table.end-drops-too") if game.unscored_entries else ""
        question = NeedsConfirming("table.end-with-gaps", cells=cells, then=dropped)
    else:
        then = Msg("table.end-counts" if game.scored else "table.end-abandons")
        question = NeedsConfirming("table.end-drops", count=game.unscored_entries, then=then)
    question.readings = [Reading(Msg("table.close-and-end"), intent.text, 0)] if closed else []
    raise question


def _is_move(line: str) -> bool:
    return bool(line) and not line.startswith("#") and fold(line.partition(":")[0]) not in HEADER_WORDS
