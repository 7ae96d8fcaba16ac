"""What a seat is shown. These are plain values, with nothing in them that leads back to the game."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from companion.base.text import Line, Msg, Shown
from companion.core.sheet import At
from companion.core.summary import Summary
from companion.core.view import Board, Thing, Throw


class Pick(NamedTuple):
    """A word that can be appended to the line."""

    word: Shown
    possible: bool = True
    completes: bool = False  # nothing can follow, so picking it enters the line


class Preview(NamedTuple):
    """How a text is understood, before it is entered."""

    reading: Shown = None  # None if it cannot be read
    missing: Msg | None = None  # what a beginning still needs
    columns: tuple[str | None, ...] = ()  # the players for whom it writes; None stands for the table


class Option(NamedTuple):
    """A move that the referee would accept, or the beginning of one."""

    label: Shown
    line: str  # as in a record
    beginning: Line | None  # for the picker to finish; None if the line is a whole move
    verb: str
    player: str | None  # whose move it is; None for the table's
    is_for_players: bool  # otherwise only the keeper may make it
    shorthand: str | None = None
    instant: bool = False
    default: bool = False


class Request(NamedTuple):
    """What the table is waiting for."""

    label: Msg
    player: str | None
    options: Sequence[Option]
    throw: Throw | None
    covered: bool  # that player has dice that only they may look at


class Wanted(NamedTuple):
    """A fact that the referee asks for, having taken the game up midway."""

    line: str  # its beginning, as in a record
    beginning: Line  # with the answer behind it, that is the line to enter
    question: Msg
    needed: bool
    follows_up: bool  # one of its kind has been given, and there may be more


class Fit(Enum):
    FITS = auto()
    AT_ODDS = auto()  # with a correction. It is marked, and the game goes on behind it
    MISFIT = auto()  # a correction has made it illegal, and the game stops before it
    WAITS = auto()  # behind a misfit


class LogEntry(NamedTuple):
    place: int  # in the log, from 0
    words: Shown  # as it is typed
    said: Shown  # as it is said
    fit: Fit = Fit.FITS
    round: int | None = None
    events: Sequence[Msg] = ()
    was: Sequence[Shown] = ()  # what stood here before, oldest first
    by_the_table: bool = False  # overruled, or an adjustment
    withheld: bool = False  # `words` leaves out what this seat may not know
    needs_peek: bool = False  # to open it, since the table as it was then would tell
    is_result: bool = False  # written on the sheet, so that it can be moved
    cell: At | None = None  # of a result that fills just one


class Aside(NamedTuple):
    """A move that is not in the log, but that everybody may know of."""

    after: int  # how many entries there were
    words: Shown


class Misfit(NamedTuple):
    place: int  # in the log, from 0
    why: Msg
    others: int  # entries that wait behind it, or that are marked like it
    round: int | None = None  # that does not add up, so that any of its entries may be the wrong one


class Standing(NamedTuple):
    """A player's total, as the table sees it."""

    player: str
    total: int | float | None
    provisional: bool  # with a round that is not complete


class View(NamedTuple):
    revision: int
    heading: Sequence[Shown]
    players: Sequence[str]
    out: Sequence[str]
    in_turn: str | None
    standings: Sequence[Standing]  # in seat order
    starred: Sequence[str]  # the winners, or those clearly in the lead
    score_label: Msg
    board: Board
    open_cells: frozenset[At]  # in which a result can be written now
    gaps: Sequence[At]  # that were left for later
    panel: Sequence[Thing]
    request: Request
    notes: Sequence[Msg]  # before the first entry
    suggested_rules: Mapping[str, str]
    entries: int
    log: Sequence[LogEntry]  # its latest part
    refused: Sequence[Aside]
    taken_back: Sequence[Shown]  # throws that were undone or removed since the last entry
    misfit: Misfit | None
    at_odds: Misfit | None
    ending: Msg | None  # why the game is over
    summary: Summary
    tied: bool
    seats_can_change: bool
    can_take_up: bool
    taken_up_at: int  # the entry to which `facts` belong; -1 once play has gone on
    facts: Sequence[Wanted]

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def active(self) -> list[str]:
        return [player for player in self.players if player not in self.out]


Totals: TypeAlias = Mapping[str, int | float | None]


class Course(NamedTuple):
    """How the scores came about."""

    totals: Sequence[Totals]  # at the start, and after each round or else each change
    by_rounds: bool
    late_moves: Sequence[Shown]  # that may still follow the finish


class News(Enum):
    """What subscribers are told."""

    PLAYED = auto()  # an intent changed the game
    PLAYED_ELSEWHERE = auto()  # another copy of the app did
    NEXT_GAME = auto()
    NOT_SAVED = auto()
    SAVED_AGAIN = auto()
    REWRITTEN = auto()  # the store had lost or spoilt this game, so it may have lost others
    COPIED = auto()  # the store holds another version, and this one goes on as a copy
