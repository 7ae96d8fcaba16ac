"""Changes that come from a phone or another window, while somebody may be typing at this one."""

from typing import NamedTuple

from companion.base.errors import Problem
from companion.base.text import Msg, Shown, Styled
from companion.table.intents import Refused
from companion.table.table import Table
from companion.table.view import News, View
from companion.ui.screens.entering import Entering
from companion.ui.widgets.entry_box import EntryBox

_WATCH_SECONDS = 2.0


class Begun(NamedTuple):
    """A line that was under way when the game changed."""

    beginning: str  # by which it is told from one that was typed afresh
    view: View | None  # for which it was begun; None if that was a cell, which is gone


class KeepingUp(Entering):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.begun: Begun | None = None

    def on_mount(self) -> None:
        self._unsubscribe = self.table.subscribe(self._hear)
        self.set_interval(_WATCH_SECONDS, self._watch_store)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def show_change(self, *message: Shown) -> None:
        self.begun = None
        super().show_change(*message)

    def phones_changed(self, news: Shown) -> None:
        self._draw_title()
        if news and not (self.pencil.is_down or self.box.refusal or self.box.field.value):
            self.cup_is_lifted = self.cup_is_lifted and self._may_peek
            self.draw_dice_and_log()
            self.call_later(self.say, Styled(news, "accent"), *self.box.question)  # behind catching up

    def _watch_store(self) -> None:
        """Saving is retried, and another copy's entries appear, without a key being pressed."""
        if self.is_active and (self.table.unsaved or not self.box.field.value):
            self.table.sync()

    def store_changed(self) -> None:
        self.table.sync()

    def _hear(self, news: News) -> None:
        self._news.add(news)
        self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        """With whatever did not come from this screen. What is being typed stays."""
        if self.view.revision != self.table.revision:
            elsewhere = [Msg("ui.changed-elsewhere")] if News.PLAYED_ELSEWHERE in self._news else []
            self.follow_change()
            if elsewhere or not (self.pencil.is_down or self.box.refusal):
                self.say(*self._with_notices(elsewhere or self.view.notes), *self.box.question)
        elif self._news & {News.COPIED, News.NOT_SAVED, News.SAVED_AGAIN}:
            self._draw_title()
            self.say(*self._with_notices([]))

    def follow_change(self) -> None:
        earlier, text, holding = self.view, self.box.field.value, (self.held, self.digits_hold)
        if self.pencil.is_down:  # what is typed for that cell must not land somewhere else
            self.box.reset()
            self.begun = Begun("", None)
        elif not self._is_under_way(text):
            self.begun = Begun(text[0], earlier) if text else None
        self._take_new_view()
        if any(holding) and self.view.request == earlier.request:
            self.held, self.digits_hold = holding
            self.draw_dice_and_log()
        refusal = self.box.refusal
        if refusal and (refusal.earlier is not None or not self._means_the_same(text, earlier)):
            self.box.withdraw_refusal()  # its ways on were for the game as it was
            if refusal.readings:  # or the number of an answer would be taken for a score
                self.begun = Begun("", None)

    def _is_under_way(self, text: str) -> bool:
        return self.begun is not None and text.startswith(self.begun.beginning)

    def _means_the_same(self, text: str, earlier: View | None) -> bool:
        """Nobody has written where the line does, and it is read as before. A row fills whatever is open."""
        view, preview = self.view, self._preview(text)
        player, *others = preview.columns or [view.request.player]
        if not (earlier and player) or others or not self.table.is_untouched(player, earlier.revision):
            return False
        if (earlier.heading, earlier.request.label) == (view.heading, view.request.label):
            return True
        if self.table.choices(self.seat, player).blank is None:  # no result is due from them
            return False
        try:
            return self.table.preview(self.seat, text, earlier.entries) == preview
        except Problem:  # the log no longer reaches that far
            return False

    def on_entry_box_submitted(self, submitted: EntryBox.Submitted) -> None:
        """A line that was begun for one turn goes into another only once that has been said."""
        text = submitted.text
        begun, self.begun = self.begun if self._is_under_way(text) else None, None
        if begun and not self._means_the_same(text, begun.view) and (reading := self._preview(text).reading):
            submitted.prevent_default()
            self.box.refuse(text, Refused(Msg("hosting.meanwhile", reading=reading), asks=True))
