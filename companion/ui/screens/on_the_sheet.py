"""Writing in any cell, and correcting, moving, inserting or removing an entry, while the sheet stays in view."""

from collections.abc import Callable
from functools import partial

from companion.base.text import Line, Msg, Shown, Styled
from companion.core.sheet import At, Sheet
from companion.table.intents import Correct, MoveEntry, Remove, Writing
from companion.table.seats import Seat
from companion.table.table import Table
from companion.table.view import Fit, LogEntry
from companion.ui.drawing.things import entry_line
from companion.ui.screens.keeping_up import KeepingUp
from companion.ui.screens.moves import Pencil
from companion.ui.widgets.chips import ARROWS, Chip
from companion.ui.widgets.entry_box import EntryBox
from companion.ui.widgets.sheet_cursor import Cursor
from companion.ui.widgets.sheet_view import CellChosen, EntryChosen

_MOST_NUMBERS = 13  # offered for a cell; more would take a row from the sheet


class OnTheSheet(KeepingUp):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.carried: Cursor | None = None  # an entry on its way to another cell

    def draw_view(self) -> None:
        self.carried, self.box.escape_clears = None, True
        super().draw_view()
        self.box.lent_arrows = ARROWS if self.view.open_cells else ("up",)

    def lift_pencil(self) -> None:
        if self.pencil.is_down:
            self.show_change()

    def follow_change(self) -> None:
        """The chosen cell and what is typed for it stay, unless the change was about them."""
        pencil, cursor, field = self.pencil, self.board.sheet.cursor, self.box.field
        text, selection = field.value, field.selection
        seen, was_carrying = self.view.revision, self.carried is not None
        super().follow_change()
        cells, (at, entry, *_) = self.board.sheet.cells, pencil
        is_untouched = at in self.view.gaps or self.table.is_untouched(at.player if at else None, seen)
        if was_carrying or not (pencil.is_down and is_untouched):
            return
        if entry and self.table.still_has(self.shell.seat, entry):
            self._set_pencil(pencil, cursor if cells and cursor and cells.of_entry(entry.place) else None)
        elif not entry and at in self.view.open_cells and isinstance(self.view.board, Sheet):
            self._set_pencil(pencil, cursor)
        else:
            return
        field.put(text)
        field.selection = selection

    # Choosing a cell or an entry

    def on_entry_box_arrow(self, arrow: EntryBox.Arrow) -> None:
        """Below the sheet are the chips."""
        sheet = self.board.sheet
        assert sheet.cells
        if sheet.cursor:
            cursor = sheet.cells.step(sheet.cursor, arrow.key)
        else:
            cursor = None if self.pencil.is_down else sheet.cells.start()
        if cursor:
            with self.showing_problems():
                self._point_at(cursor)
        elif arrow.key == "down" or not sheet.cursor:
            self.box.chips.steer(arrow.key)

    def on_cell_chosen(self, chosen: CellChosen) -> None:
        with self.showing_problems():
            self._point_at(chosen.cursor)
            if self.carried:
                self._put_down()
            elif self.pencil.is_held_up:
                self._ask_to_look()

    def on_entry_chosen(self, chosen: EntryChosen) -> None:
        with self.showing_problems():
            self.open_entry(self.table.entry(self.shell.seat, min(chosen.index, self._last_to_correct)))

    @property
    def _last_to_correct(self) -> int:
        return self.view.misfit.place if self.view.misfit else self.view.entries - 1

    def action_correct(self) -> None:
        """Goes to the entry that is in question, or to the latest result. Anything else is chosen from a list."""
        view, refusal, cells = self.view, self.box.refusal, self.board.sheet.cells
        assert cells
        if not view.entries:
            self.say(Msg("screens.nothing-to-correct"))
        elif refusal and refusal.earlier is not None:
            self.open_entry(self.table.entry(self.shell.seat, refusal.earlier))
        elif self.pencil.is_down or view.misfit:
            self._list_entries()
        else:
            latest = self.table.entry(self.seat, view.at_odds.place if view.at_odds else view.entries - 1)
            if latest.is_result and (cursor := cells.of_entry(latest.place)):
                self._point_at(cursor)
            else:
                self._list_entries()

    def _list_entries(self) -> None:
        from companion.ui.dialogs import Menu
        from companion.ui.widgets.rows import Item

        entries = self.table.entries(self.shell.seat)
        items = [Item([entry.place + 1, _round_of(entry), entry_line(entry)], entry) for entry in entries]
        self.ask(Menu(Msg("screens.which-entry"), items, cursor=len(items) - 1), self._open_listed)

    def _open_listed(self, entry: LogEntry) -> None:
        if self.table.still_has(self.shell.seat, entry):
            self.open_entry(entry)
        else:
            self.stale("")

    def open_entry(self, entry: LogEntry) -> None:
        """With its words at the prompt, to be mended or typed over."""
        assert self.board.sheet.cells
        cursor = self.board.sheet.cells.of_entry(entry.place)
        self.carried = None
        self._set_pencil(Pencil(entry.cell, entry), cursor)
        if self.pencil.is_held_up:
            self._ask_to_look()
        else:
            self._put_words()

    def _put_words(self) -> None:
        entry = self.pencil.entry
        if entry and not entry.withheld:
            self.box.field.put(self.ink.plain(entry.words), selected=True)
            if entry.fit is Fit.MISFIT:
                self.box.submit(self.box.field.value)  # refused again, with its rule and the ways on

    def _ask_to_look(self) -> None:
        from companion.ui.dialogs import peek_question

        def look(_: bool) -> None:
            if self.pencil.entry is None:  # a change has lifted it while the question was open
                self.stale("")
                return
            entry = self.table.entry(self.shell.seat.peeking(), self.pencil.entry.place)
            self._set_pencil(Pencil(entry=entry, peeks=True), self.board.sheet.cursor)
            self._put_words()

        self.ask(peek_question(), look)

    def _point_at(self, cursor: Cursor) -> None:
        at, place = cursor.target
        self._set_pencil(
            Pencil(at, None if place is None else self.table.entry(self.shell.seat, place)), cursor
        )

    # What is asked and offered there

    def _set_pencil(self, pencil: Pencil, cursor: Cursor | None) -> None:
        self.put_back_refused_paste()
        self.begun = None
        self.pencil, self.box.escape_clears, self.box.question = pencil, False, ()
        self.box.lent_arrows = ARROWS if cursor else ()
        self.board.sheet.point_at(cursor, self.carried)
        self.board.side.show(self.view)
        self.box.reset()
        if self.carried:
            self._ask_where_to()
        elif pencil.is_held_up:
            self._ask(
                Msg("ui.correction"), [Chip(Msg("ui.peek-anyway"), self._ask_to_look, "⏎")], self._ask_to_look
            )
            self.say(Msg("table.needs-peek"))
        elif pencil.entry and (pencil.inserts or not (cursor and (pencil.entry.is_result or self._is_gap))):
            self._ask_for_move(pencil.entry)
        elif pencil.entry and not self._is_gap:
            self._ask_for_correction(pencil.entry)
        else:
            self._ask_for_result()

    @property
    def _is_gap(self) -> bool:
        return self.pencil.at in self.view.gaps and not (self.pencil.entry and self.pencil.entry.is_result)

    def _ask(self, label: Shown, chips: list[Chip], on_enter: Callable[[], None] | None = None) -> None:
        hotkeys: dict[str, Callable[[], None]] = {"space": lambda: None, "delete": self.action_remove}
        if on_enter:
            hotkeys["enter"] = on_enter
        self.box.ask(label, [*chips, Chip(Msg("ui.back"), self.lift_pencil, Msg("ui.esc"))], hotkeys)

    def _cell_name(self, at: At | None) -> Shown:
        board = self.view.board
        if at is None or not isinstance(board, Sheet):
            return Msg("ui.correction")
        if isinstance(at.row, str):
            return Line(at.player, next(row.label for row in board.rows if row.key == at.row), gap=", ")
        return Line(at.player, Msg("common.round-number", round=at.row), gap=", ")

    def _ask_for_result(self) -> None:
        numbers = [pick for pick in self._picks("") if pick.possible and pick.completes]
        chips = self.box.chips_for(numbers) if len(numbers) <= _MOST_NUMBERS else []
        chips.append(Chip(Line(Msg("ui.more"), "…", gap=""), self.box.begin, "Tab"))
        by_itself = self._preview("").reading
        write = partial(self.box.submit, "") if by_itself else None
        self._ask(
            self._cell_name(self.pencil.at), [Chip(by_itself, write, "⏎"), *chips] if write else chips, write
        )
        self.say(Styled(Msg("ui.how-to-write"), "faint"))

    def _ask_for_correction(self, entry: LogEntry) -> None:
        """In a cell with two entries, or one that shares its entry with the row, the prompt says which it is."""
        sheet, label = self.board.sheet, self._cell_name(self.pencil.at)
        assert sheet.cells and sheet.cursor
        row, column, _ = sheet.cursor
        has_two = len(sheet.cells.in_cell(row, column)) > 1
        if has_two or sheet.cells.rows[row].cells[column].entry is None:
            label = Msg("ui.instead-of", move=entry.said)
        self._ask(
            label, [Chip(Msg("ui.move"), self.action_move, "⏎"), *self._entry_chips(entry)], self.action_move
        )
        how = Styled(Msg("ui.how-to-correct-half" if has_two else "ui.how-to-correct"), "faint")
        self.say(Line(Styled(entry_line(entry), "strong"), *_earlier(entry), how, gap=" · "))

    def _ask_for_move(self, entry: LogEntry) -> None:
        """Beside the sheet lies the table as it was just before that entry."""
        then = self.table.view(self.seat, entry.place)
        self.board.side.show(then)
        own = [] if self.pencil.inserts else self._entry_chips(entry)
        self._ask(then.request.label, [*own, *self.option_chips(then.request)])
        key = "screens.inserting" if self.pencil.inserts else "screens.correcting"
        self.say(
            Line(Styled(Msg(key, number=entry.place + 1, move=entry_line(entry)), "accent"), *_earlier(entry))
        )

    def _entry_chips(self, entry: LogEntry) -> list[Chip]:
        chips = [
            Chip(Msg("screens.remove-entry"), self.action_remove, Msg("ui.key-delete")),
            Chip(Msg("screens.insert-before"), self.action_insert),
            Chip(Msg("ui.all-entries"), self._list_entries, "F6"),
        ]
        if entry.fit is Fit.AT_ODDS:
            stand = Correct(entry.place, self.ink.plain(entry.words), overruled=True)
            chips.insert(0, Chip(Msg("ui.let-stand"), partial(self.send, stand)))
        return chips

    def action_insert(self) -> None:
        self.carried = None
        self._set_pencil(self.pencil._replace(at=None, inserts=True), self.board.sheet.cursor)

    def action_remove(self) -> None:
        if self.pencil.entry and not (self._is_gap or self.carried or self.pencil.inserts):
            self.change(Remove(self.pencil.entry.place, self.pencil.at), Msg("ui.how-to-undo"))

    # Moving

    def send(self, intent: Writing, seat: Seat | None = None) -> None:
        if self.carried:  # typing must not write over the cell under the cursor
            self._set_pencil(self.pencil, self.board.sheet.cursor)
        else:
            super().send(intent, seat)

    def action_move(self) -> None:
        if cursor := self.board.sheet.cursor:
            self.carried = cursor
            self._point_at(cursor)

    def _ask_where_to(self) -> None:
        assert self.carried and self.carried.target.entry is not None
        moving, there = self.table.entry(self.seat, self.carried.target.entry), self.pencil.entry
        swaps = there is not None and there.is_result and there.place != moving.place
        label = Msg("ui.swap-with", move=there.said) if there and swaps else Msg("ui.put-here")
        self._ask(self._cell_name(self.pencil.at), [Chip(label, self._put_down, "⏎")], self._put_down)
        self.say(Styled(Msg("ui.where-to", move=moving.said), "accent"))

    def _put_down(self) -> None:
        assert self.carried
        (source, place), target = self.carried.target, self.pencil.at
        if source is None or place is None or target is None or source == target:
            self.lift_pencil()
        else:
            self.change(MoveEntry(place, source, target, self.pencil.before))


def _round_of(entry: LogEntry) -> Shown:
    return Styled(Msg("common.round-number", round=entry.round), "faint") if entry.round else ""


def _earlier(entry: LogEntry) -> list[Shown]:
    return [Styled(Msg("screens.was", lines=entry.was), "faint")] if entry.was else []
