"""A sheet as a phone shows it: the latest rounds, a few columns at a time, and which cells this seat can tap."""

from collections.abc import Sequence
from itertools import starmap
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from companion.base.text import Line, Msg, Shown
from companion.core.sheet import EMPTY, Backs, Cell, Row, Sheet, in_words
from companion.phones.markup import Action, Drawings, macro
from companion.table.cells import at_of, targets_of
from companion.table.seats import Seat
from companion.table.view import View

_MOST_COLUMNS = 6
_LATEST_ROUNDS = 4


class Box(NamedTuple):
    value: Shown
    note: Shown
    classes: str
    tap: Action | None = None
    name: Shown = None  # of its button


def sheet_html(drawings: Drawings, view: View, sheet: Sheet, seat: Seat, all_rounds: bool) -> Markup:
    """More columns than fit are set below each other, with the seat's own first."""
    played = _without_rounds_to_come(sheet.rows)
    has_rounds = all(isinstance(row.key, int) and row.label not in view.players for row in played)
    has_earlier = has_rounds and len(played) > _LATEST_ROUNDS
    rows = [*(played[-_LATEST_ROUNDS:] if has_earlier and not all_rounds else played), *sheet.footer]
    count = len(sheet.columns)
    blocks = ceil(count / _MOST_COLUMNS) or 1
    groups = [range(count * block // blocks, count * (block + 1) // blocks) for block in range(blocks)]
    groups.sort(key=lambda columns: all(sheet.columns[column] != seat.player for column in columns))
    tables = [_table(drawings, view, sheet, seat, rows, columns) for columns in groups]
    return macro(seat.lang, "boards/sheet")(Markup().join(tables), has_earlier, all_rounds)


def _without_rounds_to_come(rows: Sequence[Row]) -> Sequence[Row]:
    def is_to_come(row: Row) -> bool:
        return isinstance(row.key, int) and not row.current and all(cell == EMPTY for cell in row.cells)

    end = len(rows)
    while end > 1 and is_to_come(rows[end - 1]):
        end -= 1
    return rows[:end]


def _table(
    drawings: Drawings, view: View, sheet: Sheet, seat: Seat, rows: Sequence[Row], columns: range
) -> Markup:
    heads = [sheet.columns[column] for column in columns]
    has_own = seat.player in heads or any(row.label == seat.player for row in rows)
    reader = seat if has_own else seat._replace(player=None)  # who shares the drawings with the onlookers
    writable = [
        at for at in (*view.open_cells, *view.gaps) if reader.keeps_score or at.player == reader.player
    ]

    def drawn(place: int, row: Row) -> Markup:
        source = (row, heads, view.players, [at for at in writable if at.row == row.key])
        return drawings.kept(
            (reader, columns, place), source, lambda: _row(view, sheet, reader, row, columns)
        )

    head = drawings.draw(seat.lang, "boards/heads", (reader, columns), sheet.corner, heads, reader.player)
    return macro(seat.lang, "boards/table")(head, Markup().join(starmap(drawn, enumerate(rows))), len(heads))


def _row(view: View, sheet: Sheet, seat: Seat, row: Row, columns: range) -> Markup:
    def whose(head: Shown) -> str:
        return "own" if seat.player and head == seat.player else ""

    def box(column: int) -> Box:
        cell, head = row.cells[column], sheet.columns[column]
        value, note = _cell_words(cell)
        tap = _tap(view, sheet, row, column) if seat.keeps_score or whose(head) or whose(row.label) else None
        if tap and tap["do"] == "correct" and not seat.keeps_score and (value, note) == (None, None):
            tap = None  # it would look as if something could be written there
        name = Line(Line(head, row.label, gap=", "), note, value) if tap else None
        return Box(value, note, f"{whose(head)} {cell.mark or ''}".strip(), tap, name)

    classes = ("total" if row.is_total else "current" if row.current else "", whose(row.label))
    return macro(seat.lang, "boards/row")(row.label, list(map(box, columns)), " ".join(classes).strip())


def _cell_words(cell: Cell) -> tuple[Shown, Shown]:
    value, note = in_words(cell.value), in_words(cell.note)
    if isinstance(cell.value, Backs):
        value = Msg("ui.card-count", count=cell.value.count)
    if cell.mark == "open":
        value = "?"
    elif cell.mark == "provisional":
        value = Line("(", value, ")", gap="")
    elif cell.mark == "misfit":
        value = Line("✗", value)
    elif cell.entry is not None and (value, note) == (None, None):
        value = "–"  # entered as nothing, not forgotten
    return (Line(value, "✗", cell.crowded.value) if cell.crowded else value), note


def _tap(view: View, sheet: Sheet, row: Row, column: int) -> Action | None:
    """Of a cell's two entries it is the later one. The other can be tapped in the log."""
    cell, at = row.cells[column], at_of(sheet, view.players, row, column)
    if at and cell.move:
        return {"do": "enter", "line": f"{at.player}: {cell.move}", "as_record": True}
    if at and at in view.gaps:
        return {"do": "begin", "at": at}
    if not (targets := targets_of(view, sheet, row, column)):
        return None
    entry = targets[-1].entry
    return {"do": "begin", "at": at} if entry is None else {"do": "correct", "at": at, "place": entry}
