"""The phones around the table: who sits where, and keeping them in step with the game."""

import hashlib
import itertools
from collections.abc import Callable, Sequence
from typing import Protocol

from companion.base import clock
from companion.base.errors import Problem
from companion.base.names import name_key
from companion.base.text import Line, Msg, Shown, Styled, clipped
from companion.phones import invitation, limits
from companion.phones.invitation import Guest, Invitation
from companion.phones.phone import Notice, Phone
from companion.table.intents import Answer, Intent, Stale
from companion.table.seats import Seat
from companion.table.table import Table
from companion.table.view import News

_MARKS_KEPT = 500
_ONLOOKER = Seat("en")


class Laptop(Protocol):
    def tell(self, news: Msg | None) -> None:
        """Something has changed that it may show about the phones."""

    def after_drawing(self, then: Callable[[], None]) -> None:
        """Its own screen shows its own entries first."""


class Room:
    def __init__(self, invited: Invitation, is_same_game: bool, laptop: Laptop) -> None:
        self.invitation, self._laptop = invited, laptop
        self._numbers = itertools.count(1)
        self.phones = {
            key: Phone(next(self._numbers), guest, is_same_game) for key, guest in invited.guests.items()
        }
        self.table: Table | None = None
        self.players: Sequence[str] = ()
        self.has_ended = False
        self.mark = ""  # of the present state
        self._revisions: dict[str, int] = {}  # by mark
        self._unsubscribe: Callable[[], None] = lambda: None
        self._submitting: Phone | None = None

    # The game

    def lay(self, table: Table | None) -> None:
        """Phones reach this game and no other."""
        self._unsubscribe()
        self.table = table
        self._unsubscribe = table.subscribe(self._hear) if table else lambda: None
        self._begin_game()
        self._wake_all()

    def _begin_game(self) -> None:
        self._revisions, self.mark = {}, ""
        self.players = self.table.view(_ONLOOKER).players if self.table else ()
        for phone in self.phones.values():
            phone.start_afresh()
        self._note_mark()
        self.save()
        self._laptop.tell(None)

    def _note_mark(self) -> None:
        """A mark names the stored state, so that a tap which a restart has interrupted can still be judged."""
        if table := self.table:
            stored = table.stored
            self.mark = f"{stored.id}-{stored.revision}" + (f"-{table.revision}" if table.unsaved else "")
            self._revisions[self.mark] = table.revision
            if len(self._revisions) > _MARKS_KEPT:
                del self._revisions[next(iter(self._revisions))]

    def _hear(self, news: News) -> None:
        if news is News.NEXT_GAME:
            self._begin_game()
        elif news is News.COPIED:  # under another id
            self.save()
        self._note_mark()
        self._follow_names()
        for phone in self.phones.values():
            self.drop_outdated(phone)
            if news is News.PLAYED and phone is not self._submitting:
                self._tell_of_loss(phone)
        if not self._submitting:
            self._laptop.after_drawing(self._wake_all)

    def _tell_of_loss(self, phone: Phone) -> None:
        """An undo at the laptop may hit an entry that a phone has just made."""
        player = self.player_of(phone)
        if self.table and player and self.table.has_overwritten(player):
            phone.notice = Notice([Msg("phones.yours-changed")])

    def _follow_names(self) -> None:
        assert self.table
        before, self.players = self.players, self.table.view(_ONLOOKER).players
        gone, come = set(before) - set(self.players), set(self.players) - set(before)
        if len(gone) == len(come) == 1:
            renamed = self.phone_of(gone.pop())
            if earlier := self.phone_of(name := come.pop()):  # from another game of the evening
                earlier.guest.player = None
            if renamed:
                renamed.guest.player = name
            self.save()
        if before != self.players:
            self._laptop.tell(None)

    def drop_outdated(self, phone: Phone) -> None:
        """Held dice, a chosen player and a draft last until somebody else makes an entry in their place."""
        table, draft = self.table, phone.draft
        chosen_for = phone.writes_for or (
            table.view(_ONLOOKER).request.player if table and phone.held else None
        )
        if table and chosen_for and not table.is_untouched(chosen_for, phone.chosen_in):
            phone.held, phone.writes_for = frozenset(), None
        if not (table and draft):
            return
        if draft.entry:
            holds = table.still_has(self.seat_of(phone), draft.entry)
        else:
            holds = table.is_untouched(draft.player, draft.begun) or draft.at in table.view(_ONLOOKER).gaps
        if not holds:
            phone.draft, phone.notice = None, Notice([Msg("phones.meanwhile")])

    def _wake_all(self) -> None:
        for phone in self.phones.values():
            phone.wake()

    def submit(self, phone: Phone, intent: Intent, seen: str) -> Answer:
        if not self.table or seen not in self._revisions:
            return Stale()
        draft, phone.draft, self._submitting = phone.draft, None, phone  # its own entry does not outdate it
        self._wake_all()  # they draw once this is done, and so are in line before the laptop's screen
        try:
            return self.table.submit(self.seat_of(phone), intent, self._revisions[seen])
        finally:
            phone.draft, self._submitting = draft, None

    # The phones

    def phone_with(self, credential: str) -> Phone | None:
        return self.phones.get(_hashed(credential))

    def admit(self, credential: str, guest: Guest) -> Phone | None:
        """None if there is no room. A phone that is gone, and had no seat in this game, makes way."""
        if len(self.phones) >= limits.PHONES:
            gone = (
                key for key, phone in self.phones.items() if not (phone.is_online or self._has_part(phone))
            )
            if (key := next(gone, None)) is None:
                return None
            del self.phones[key]
        phone = self.phones[_hashed(credential)] = Phone(next(self._numbers), guest)
        return phone

    def _has_part(self, phone: Phone) -> bool:
        return self.player_of(phone) is not None or phone.guest.keeps_score

    def player_of(self, phone: Phone) -> str | None:
        """In the present game. A seat goes by name, so that it lasts from game to game."""
        wanted = name_key(phone.guest.player or "")
        return next((player for player in self.players if name_key(player) == wanted), None)

    def phone_of(self, player: str) -> Phone | None:
        seated = (
            phone for phone in self.phones.values() if name_key(phone.guest.player or "") == name_key(player)
        )
        return next(seated, None)

    def is_taken(self, player: str, asking: Phone | None = None) -> bool:
        """By another phone than the one that asks."""
        phone = self.phone_of(player)
        return phone is not None and phone is not asking and phone.holds_seat

    def seat_of(self, phone: Phone) -> Seat:
        return Seat(phone.guest.lang, self.player_of(phone), phone.guest.keeps_score)

    def name_of(self, phone: Phone) -> Msg | str:
        return phone.guest.player or Msg("hosting.watcher", number=phone.number)

    @property
    def joined(self) -> list[Phone]:
        return [phone for phone in self.phones.values() if phone.has_joined]

    @property
    def online(self) -> int:
        return sum(phone.is_online for phone in self.joined)

    def roll_call(self) -> list[tuple[Shown, Shown, Phone | None]]:
        """Each player with their phone and how it is doing, and then the other phones."""

        def state(phone: Phone | None) -> Shown:
            if phone is None:
                return Styled(Msg("hosting.no-phone"), "faint")
            link = (
                Styled(Msg("hosting.online"), "good")
                if phone.is_online
                else Styled(Msg("hosting.away"), "bad")
            )
            return Line(link, Msg("hosting.is-keeper"), gap=", ") if phone.guest.keeps_score else link

        seats = [(player, self.phone_of(player)) for player in self.players]
        others = [(self.name_of(phone), phone) for phone in self.joined if self.player_of(phone) is None]
        return [(name, state(phone), phone) for name, phone in (*seats, *others)]

    def take_seat(self, phone: Phone, player: str | None) -> None:
        """None is for watching."""
        if player is not None and player not in self.players:
            raise Problem("phones.no-such-seat", player=clipped(player))
        if player is not None and self.is_taken(player, phone):
            raise Problem("phones.seat-taken", player=player)
        if player is not None and (earlier := self.phone_of(player)) and earlier is not phone:
            earlier.guest = Guest(lang=earlier.guest.lang)
        phone.guest.player, phone.guest.watches, phone.page = player, player is None, "game"
        phone.start_afresh()
        self._seats_changed(Msg("hosting.joined" if player else "hosting.watches", name=self.name_of(phone)))

    def free(self, phone: Phone) -> None:
        name = self.name_of(phone)
        phone.guest, phone.page = Guest(lang=phone.guest.lang), "game"
        phone.start_afresh()
        phone.notice = Notice([Msg("phones.freed")])
        self._seats_changed(Msg("hosting.freed", name=name))

    def make_keeper(self, keeper: Phone | None) -> None:
        """Beside the laptop, which keeps its rights."""
        for phone in self.phones.values():
            if phone.guest.keeps_score != (phone is keeper):
                phone.guest.keeps_score = phone is keeper
                phone.start_afresh()
        if keeper:
            keeper.notice = Notice([Msg("phones.now-keeper")], is_good=True)
        self._seats_changed(
            Msg("hosting.keeps", name=self.name_of(keeper)) if keeper else Msg("hosting.no-keeper")
        )

    def _seats_changed(self, news: Msg) -> None:
        self.save()
        self._wake_all()
        self._laptop.tell(news)

    def announce(self, news: Msg | None = None) -> None:
        self._laptop.tell(news)

    def save(self) -> None:
        self.invitation.guests = {key: phone.guest for key, phone in self.phones.items() if phone.has_joined}
        self.invitation.used = clock.now()
        if self.table:
            self.invitation.game_id = self.table.stored.id
        invitation.save(self.invitation)

    def close(self, for_good: bool) -> None:
        """Otherwise the phones wait, and come back with the server."""
        self._unsubscribe()
        if for_good:
            self.table, self.has_ended = None, True
            invitation.withdraw()
        else:
            self.save()


def _hashed(credential: str) -> str:
    return hashlib.sha256(credential.encode()).hexdigest()
