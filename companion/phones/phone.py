"""One phone: its seat, and what it is in the middle of."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from companion.base.text import Shown
from companion.core.sheet import At
from companion.disputes.reply import Reply
from companion.phones.invitation import Guest
from companion.table.intents import Refused
from companion.table.view import LogEntry

Page: TypeAlias = Literal["game", "menu", "seats", "ask", "rules"]


class Draft(NamedTuple):
    """A line that is being tapped together."""

    lines: tuple[str, ...]  # after each tap, so that they can be undone
    begun: int  # the table's revision
    at: At | None = None
    entry: LogEntry | None = None  # that it corrects

    @property
    def line(self) -> str:
        return self.lines[-1]

    @property
    def player(self) -> str | None:
        name, colon, _ = self.line.partition(":")
        return name if colon else None

    @property
    def before(self) -> int | None:
        return self.entry.place if self.entry else None


class Sent(NamedTuple):
    """An entry as a phone sends it."""

    line: str
    seen: str  # the mark of the state on its screen
    at: At | None = None
    place: int | None = None  # of the entry that it corrects
    as_record: bool = False


class Notice(NamedTuple):
    """The answer to the last tap."""

    lines: Sequence[Shown]
    is_good: bool = False
    refusal: Refused | None = None
    sent: Sent | None = None  # what was refused


class Asked(NamedTuple):
    question: str
    reply: Reply | Refused


@dataclass(eq=False)
class Phone:
    number: int  # by which the laptop tells those apart that have no seat
    guest: Guest
    holds_seat: bool = True  # False for one from an earlier game and run, until it is back
    page: Page = "game"
    draft: Draft | None = None
    notice: Notice | None = None
    asked: Asked | None = None
    held: frozenset[int] = frozenset()
    writes_for: str | None = None  # whom a score keeper has chosen
    chosen_in: int = 0  # the table's revision when the last of those two was chosen
    shows_all_rounds: bool = False
    answers: dict[str, bool] = field(default_factory=dict)  # to its latest taps: whether each made an entry
    streams: list[asyncio.Event] = field(default_factory=list)  # each is set when there is something to draw

    @property
    def has_joined(self) -> bool:
        return self.guest.player is not None or self.guest.watches

    @property
    def is_online(self) -> bool:
        return bool(self.streams)

    def wake(self) -> None:
        for stream in self.streams:
            stream.set()

    def start_afresh(self) -> None:
        self.draft = self.notice = self.asked = self.writes_for = None
        self.held, self.shows_all_rounds = frozenset(), False
