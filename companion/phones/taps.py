"""What a phone sends, and what comes of it. The table checks every right; nothing here knows a rule."""

from typing import Literal, assert_never

from pydantic import BaseModel, ConfigDict, Field

from companion.base.errors import Problem
from companion.base.text import Msg, tidy
from companion.core.sheet import At
from companion.phones.asking import answered
from companion.phones.phone import Draft, Notice, Page, Phone, Sent
from companion.phones.room import Room
from companion.table import intents
from companion.table.intents import Accepted, Answer, Refused, Stale
from companion.table.table import Table

_ANSWERS_KEPT = 200
_MOST_TAPS_IN_A_DRAFT = 60
LONGEST_TEXT = 300

OnThePhone = Literal["seat", "language", "page", "dismiss", "rounds", "write-for", "hold"]
Drafting = Literal["begin", "correct", "pick", "extend", "back", "cancel"]
AtTheTable = Literal["enter", "throw", "undo", "redo", "remove", "rematch", "ask"]


class Tap(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    id: str = Field(min_length=1, max_length=40)  # the same when it is sent again
    seen: str = Field(max_length=100)  # the mark of the state on its screen
    do: Literal[OnThePhone, Drafting, AtTheTable]
    player: str | None = None
    lang: Literal["de", "en"] = "en"
    page: Page = "game"
    line: str = Field("", max_length=2 * LONGEST_TEXT)
    typed: str = Field("", max_length=LONGEST_TEXT)  # on the number pad or into a field
    at: tuple[str, int | str] | None = None
    place: int | None = Field(None, ge=0)  # of an entry, or of a die
    as_record: bool = False
    choice: int | None = None
    overruled: bool = False
    confirmed: bool = False

    @property
    def cell(self) -> At | None:
        return At(*self.at) if self.at else None


def carry_out(room: Room, phone: Phone, tap: Tap) -> bool:
    """Whether what was typed has been used. A tap that comes a second time gets its first answer."""
    if tap.id not in phone.answers:
        phone.notice = None
        try:
            is_used = _Tapping(room, phone, tap).dispatch()
        except Problem as problem:
            phone.notice, is_used = Notice([problem.message]), False
        phone.answers = dict([*phone.answers.items(), (tap.id, is_used)][-_ANSWERS_KEPT:])
        phone.wake()
    return phone.answers[tap.id]


class _Tapping:
    def __init__(self, room: Room, phone: Phone, tap: Tap) -> None:
        self.room, self.phone, self.tap = room, phone, tap
        self.seat = room.seat_of(phone)

    @property
    def table(self) -> Table:
        if self.room.table is None:
            raise Problem("phones.no-game")
        return self.room.table

    def dispatch(self) -> bool:
        phone, tap = self.phone, self.tap
        match tap.do:
            case "seat":
                self.room.take_seat(phone, tap.player)
            case "language":
                phone.guest.lang, phone.asked = tap.lang, None
                self.room.save()
            case "page":
                phone.page = tap.page
            case "dismiss":
                pass
            case "rounds":
                phone.shows_all_rounds = not phone.shows_all_rounds
            case "write-for":
                self.seat.require_keeper()
                phone.writes_for, phone.chosen_in, phone.draft = tap.player, self.table.revision, None
            case "hold":
                self._hold()
            case "begin" | "correct":
                self._begin()
            case "pick" | "back":
                self._go_on()
            case "extend":
                self._extend()
                return True
            case "cancel":
                phone.draft = None
            case "enter":
                return self._enter(
                    Sent(tidy(f"{tap.line} {tap.typed}"), tap.seen, tap.cell, tap.place, tap.as_record)
                )
            case "throw":
                self._throw()
            case "undo":
                self._undo()
            case "redo":
                phone.page = "game"
                self._change(intents.Redo())
            case "remove":
                self._change(intents.Remove(tap.place or 0, tap.cell))
            case "rematch":
                phone.page = "game"
                self._change(intents.Rematch())
            case "ask":
                phone.asked = answered(self.table, tap.typed, phone.guest.lang)
            case _:
                assert_never(tap.do)
        return False

    # Drafts

    def _begin(self) -> None:
        table, tap, seat = self.table, self.tap, self.seat
        view = table.view(seat)
        seat.require_place_among(view.players)
        if tap.at and tap.at[0] not in view.players:
            raise Problem("phones.meanwhile")
        entry, line = None, tap.line
        if tap.do == "correct":
            if not seat.keeps_score:
                raise Problem("phones.how-to-correct")
            if tap.seen != self.room.mark or tap.place is None or tap.place >= view.entries:
                raise Problem("phones.meanwhile")
            entry = table.entry(seat, tap.place)
        at = tap.cell or (entry.cell if entry else None)
        if (entry or at) and not line:
            line = table.line_for(seat, at, tap.place if entry else None)
        self._keep(Draft((line,), table.revision, at, entry))
        self.phone.page = "game"

    def _keep(self, draft: Draft) -> None:
        """Raises for a line that cannot go on, such as one whose player has been renamed."""
        if len(draft.lines) > _MOST_TAPS_IN_A_DRAFT or len(draft.line) > LONGEST_TEXT:
            raise Problem("input.line-long", limit=LONGEST_TEXT)
        self.table.following(self.seat, draft.line, draft.before)
        self.phone.draft = draft

    def _go_on(self) -> None:
        """Each tap adds to the draft as it is by then, so that quick taps need not wait for the screen."""
        self.room.drop_outdated(self.phone)
        draft, tap = self.phone.draft, self.tap
        if draft is None:
            raise Problem("phones.meanwhile")
        if tap.do == "back":
            self.phone.draft = draft._replace(lines=draft.lines[:-1]) if draft.lines[1:] else None
            return
        following = self.table.following(self.seat, draft.line, draft.before)
        line = tidy(f"{draft.line} {tap.line}")
        if any(pick.completes and following.spelling(pick) == tap.line for pick in following.picks):
            self._enter(Sent(line, tap.seen, draft.at, draft.before))
        else:
            self._keep(draft._replace(lines=(*draft.lines, line)))

    def _extend(self) -> None:
        """With the number on the pad, which words are to follow."""
        if self.phone.draft is None:
            self._begin()
        draft = self.phone.draft
        assert draft
        self._keep(draft._replace(lines=(*draft.lines, tidy(f"{draft.line} {self.tap.typed}"))))

    # Changing the game

    def _enter(self, sent: Sent) -> bool:
        tap, phone = self.tap, self.phone
        intent: intents.Writing
        if sent.place is None:
            intent = intents.Enter(
                sent.line, sent.as_record, tap.overruled, tap.confirmed, sent.at, tap.choice
            )
        else:
            intent = intents.Correct(
                sent.place, sent.line, sent.as_record, tap.overruled, sent.at, tap.choice
            )
        answer = self._change(intent, sent)
        if isinstance(answer, Refused) and answer.unfinished and not answer.readings and sent.place is None:
            earlier = phone.draft.lines if phone.draft else ()
            self._keep(Draft(tuple(dict.fromkeys([*earlier, sent.line])), self.table.revision, sent.at))
        phone.page = "game"
        return isinstance(answer, Accepted)

    def _change(self, intent: intents.Intent, sent: Sent | None = None) -> Answer:
        phone, answer = self.phone, self.room.submit(self.phone, intent, self.tap.seen)
        match answer:
            case Accepted(news):
                phone.draft, phone.writes_for, phone.held = None, None, frozenset()
                if news and not isinstance(intent, intents.Enter | intents.ThrowDice):  # the log has those
                    phone.notice = Notice(news, is_good=True)
            case Refused():
                phone.notice = Notice([answer.message], refusal=answer, sent=sent)
            case Stale():
                phone.notice = Notice([Msg("phones.stale")])
                self.room.drop_outdated(phone)
        return answer

    def _hold(self) -> None:
        throw = self.table.view(self.seat).request.throw
        if throw and self.tap.place in range(len(throw.lying)):
            self.phone.held ^= {self.tap.place or 0}
            self.phone.chosen_in = self.table.revision

    def _throw(self) -> None:
        """What was held stays so for the next throw of the turn."""
        phone, held = self.phone, self.phone.held
        if isinstance(self._change(intents.ThrowDice(held)), Accepted):
            throw = self.table.view(self.seat).request.throw
            phone.held, phone.chosen_in = held if throw and throw.lying else frozenset(), self.table.revision

    def _undo(self) -> None:
        if isinstance(self._change(intents.Undo()), Accepted):
            self.room.announce(Msg("hosting.took-back", name=self.room.name_of(self.phone)))
