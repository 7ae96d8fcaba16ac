"""One game in play. Every change goes through `submit`, and is on disk before anybody hears of it."""

import itertools
import random
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.base.errors import Problem
from companion.base.text import Msg
from companion.coach import COACHES, Progress, coach_of
from companion.core.listing import Setup
from companion.core.match import Match
from companion.core.sheet import At
from companion.core.summary import Summary
from companion.core.view import InPlay
from companion.storage.database import StoreProblem
from companion.storage.saved_game import SavedGame, Synced
from companion.storage.store import Store
from companion.storage.stored import Stored
from companion.table.intents import Accepted, Answer, Intent, NeedsConfirming, Rematch, Stale
from companion.table.keeping import ScoreKeeping
from companion.table.overlap import Overlap
from companion.table.seats import Seat
from companion.table.view import Course, LogEntry, News, Pick, Preview, View
from companion.table.viewing import view_of

if TYPE_CHECKING:
    from companion.exchange.exporting import Exportable
    from companion.table.fouls import Remedy
    from companion.table.tapping import Choices, Following


class Table:
    """Where a method takes `before`, that asks for the game as it was just before that entry."""

    def __init__(self, saved: SavedGame, rng: random.Random) -> None:
        self.revision = 0  # grows with every change of the game
        self._saved = saved
        self._rng = rng
        self._keeping = ScoreKeeping(saved.match, rng)
        self._subscribers: dict[int, Callable[[News], None]] = {}
        self._tickets = itertools.count()
        self._overlap = Overlap(saved.match, self.revision)
        self._views: dict[Seat, View] = {}

    @classmethod
    def start(cls, store: Store, setup: Setup, rng: random.Random) -> "Table":
        saved = SavedGame(store, Match(setup))
        saved.save()
        return cls(saved, rng)

    @classmethod
    def open(cls, store: Store, game_id: str, rng: random.Random) -> "Table":
        return cls(SavedGame.open(store, game_id), rng)

    # Looking

    @property
    def setup(self) -> Setup:
        return self._saved.match.setup

    def view(self, seat: Seat, before: int | None = None) -> View:
        """Seats that know the same get the same object, until something changes."""
        if before is not None:
            return self._view(seat, before)
        seat = self._keeping.knows_as_much_as(seat)
        if seat not in self._views:
            self._views[seat] = self._view(seat, None)
        return self._views[seat]

    def _view(self, seat: Seat, before: int | None) -> View:
        keeping = self._keeping
        return view_of(
            keeping.sight(seat, before), self.revision, keeping.refused, keeping.traces.lines, keeping.whole
        )

    def entries(self, seat: Seat) -> list[LogEntry]:
        """All that can be corrected: those that fit, and the first that does not."""
        return list(map(self._keeping.sight(seat).entry, self._places_to_correct))

    @property
    def _places_to_correct(self) -> range:
        match = self._saved.match
        return range(min(len(match.entries), len(match.steps) + 1))

    def still_has(self, seat: Seat, entry: LogEntry) -> bool:
        """In its place and as it was shown, although another seat may have changed the log since."""
        return entry.place in self._places_to_correct and self.entry(seat, entry.place) == entry

    def entry(self, seat: Seat, place: int) -> LogEntry:
        if place >= len(self._saved.match.entries):  # another seat may just have taken it back
            raise Problem("table.no-such-entry", number=place + 1)
        return self._keeping.sight(seat).entry(place)

    def picks(self, seat: Seat, text: str, before: int | None = None, at: At | None = None) -> list[Pick]:
        from companion.table.picking import Picker

        return Picker(self._keeping.sight(seat, before).prompter).picks(text, at)

    def preview(self, seat: Seat, text: str, before: int | None = None, at: At | None = None) -> Preview:
        if not at and self._keeping.sight(seat, before).prompter.wants_throw(text):
            return Preview(Msg("ui.throw"))
        return self._keeping.interpreter(seat, before, at).meaning(text).preview()

    def choices(self, seat: Seat, player: str | None, before: int | None = None) -> "Choices":
        """What that seat can tap to make an entry for that player."""
        from companion.table.tapping import choices_of

        sight = self._keeping.sight(self._keeping.knows_as_much_as(seat), before)
        return choices_of(sight, self.view(seat, before), seat, player)

    def following(self, seat: Seat, line: str, before: int | None = None) -> "Following":
        """What can be tapped behind the beginning of a line."""
        from companion.table.tapping import following

        return following(self._keeping.sight(seat, before).common_prompter, seat, line)

    def line_for(self, seat: Seat, at: At | None, place: int | None = None) -> str:
        """How to begin what is written in that cell, or what takes the place of that entry."""
        from companion.table.tapping import line_for

        return line_for(partial(self._keeping.sight, seat), at, place)

    def to_take_back(self, seat: Seat) -> LogEntry | None:
        """What `Undo` would take back for a player."""
        own = self._keeping.own_last(seat)
        return self.entry(seat, own.place) if own else None

    def is_untouched(self, player: str | None, seen: int) -> bool:
        """Since that revision, the round and that player's entries are the same. None is for the table's own."""
        return self._overlap.is_untouched(player, seen)

    def has_overwritten(self, player: str) -> bool:
        """The last change has corrected or removed an entry of theirs."""
        return player in self._overlap.overwritten

    def is_spelled_out(self, seat: Seat, text: str) -> bool:
        """It is a move of its own, and no answer to the fact that is being asked for."""
        return self._keeping.sight(seat).prompter.is_spelled_out(text)

    def remedies(self, seat: Seat, rule: str) -> list["Remedy"]:
        """The ways to go on after the foul that this rule is about."""
        from companion.table.fouls import Remedies

        seat.require_keeper()
        return Remedies(self._keeping.sight(seat)).of(rule)

    def lying_open(self) -> InPlay:
        """What the whole table can see, for a question about this game."""
        return self._keeping.sight(Seat.keeper("en")).game.lying_open()

    def course(self) -> Course:
        match = self._saved.match
        return Course(match.course(), match.game.round > 1, match.game.late_verbs())

    @property
    def has_coach(self) -> bool:
        return self.setup.game in COACHES

    def coach(self, seat: Seat) -> Callable[[Progress], list[Msg]]:
        """Works out a hint for the present moment. That can take seconds, and may be done in another thread."""
        game, game_id = self._keeping.sight(seat).game, self.setup.game
        if game.finished:
            raise Problem("common.finished")
        return lambda progress: coach_of(game_id).hint(game, progress)

    def subscribe(self, changed: Callable[[News], None]) -> Callable[[], None]:
        """Returns what ends the subscription."""
        ticket = next(self._tickets)
        self._subscribers[ticket] = changed

        def unsubscribe() -> None:
            self._subscribers.pop(ticket, None)

        return unsubscribe

    def _tell(self, news: News) -> None:
        for subscriber in list(self._subscribers.values()):
            subscriber(news)

    # Changing

    def submit(self, seat: Seat, intent: Intent, seen: int) -> Answer:
        """`seen` is the revision of the view on which the seat acted. Only what does not overlap may be older."""
        if not self.unsaved:  # else left to the save below, so that a locked store is waited for only once
            self._follow_store(check_log=False)
        if seen != self.revision and not self._overlap.allows(seat, intent, seen):
            return Stale()
        if isinstance(intent, Rematch):
            return self._rematch(seat, intent.confirmed)
        answer, changed = self._keeping.carry_out(seat, intent)
        self._views = {}  # a refusal shows in the log too
        if changed:
            self.revision += 1
            self._overlap.note(self.revision)
            self._save()
            self._tell(News.PLAYED)
        return answer

    def _rematch(self, seat: Seat, confirmed: bool) -> Answer:
        try:
            seat.require_keeper()
            if self.unsaved:
                self._save()  # the last chance for its entries
            if self.is_at_risk and not confirmed:
                raise NeedsConfirming("table.unsaved-warning")
        except Problem as problem:
            return self._keeping.sight(seat).refused(problem)
        game, setup = self._saved.match.game, self.setup
        players = [player for player in game.players if player not in game.left]
        if len(players) < setup.listing.fewest:
            players = list(setup.players)
        self._saved = SavedGame(self._saved.store, Match(setup._replace(players=(*players[1:], players[0]))))
        self._take_up_saved_game()
        self._save()
        self._tell(News.NEXT_GAME)
        return Accepted()

    def _take_up_saved_game(self) -> None:
        self._keeping = ScoreKeeping(self._saved.match, self._rng)
        self.revision += 1
        self._overlap, self._views = Overlap(self._saved.match, self.revision), {}

    # Saving

    @property
    def stored(self) -> Stored:
        """The game's id, times and scores, without its entries."""
        return self._saved.present()

    @property
    def unsaved(self) -> StoreProblem | None:
        """Why the game is not on disk. Play goes on all the same."""
        return self._saved.unsaved

    @property
    def is_at_risk(self) -> bool:
        """Leaving the table would lose entries."""
        return self.unsaved is not None and bool(self._saved.match.entries)

    def outdated_summary(self) -> Summary | None:
        return self._saved.outdated_summary()

    def exportable(self) -> "Exportable":
        """The whole game, secrets included, for writing to a file."""
        from companion.exchange.exporting import Exportable  # which loads pydantic

        return Exportable(self.stored, list(self._saved.match.entries))

    def sync(self) -> None:
        """Retry a save that failed, or take over what another copy of the app has entered."""
        if self.unsaved:
            self._save()
        else:
            self._follow_store(check_log=True)

    def _save(self) -> None:
        was_unsaved = self.unsaved
        if self._saved.save():
            self._tell(News.COPIED)
        if was_unsaved and not self.unsaved:
            self._tell(News.SAVED_AGAIN)
        elif type(self.unsaved) is not type(was_unsaved):
            self._tell(News.NOT_SAVED)

    def _follow_store(self, check_log: bool) -> None:
        synced = self._saved.sync(check_log)
        if synced is Synced.TOOK_OVER:
            traces = self._keeping.traces  # the other copy has not seen these throws
            self._take_up_saved_game()
            self._keeping.traces = traces
            self._tell(News.PLAYED_ELSEWHERE)
        elif synced is not Synced.NOTHING:
            self._tell(News.NOT_SAVED if self.unsaved else News.REWRITTEN)
        if synced is Synced.SAVED_AS_COPY:
            self._tell(News.COPIED)
