"""The result, or the standing so far, with the course of the game."""

from contextlib import suppress

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical

from companion.base.text import Line, Msg, Shown, Styled
from companion.storage import statistics
from companion.storage.captions import verdict
from companion.storage.database import StoreProblem
from companion.table.intents import Refused, Rematch
from companion.table.table import Table
from companion.table.view import News
from companion.ui.dialogs import Confirm
from companion.ui.frame import command
from companion.ui.page import Page
from companion.ui.widgets.figures import Figures
from companion.ui.widgets.honours import Banner, Podium
from companion.ui.widgets.score_plot import ScorePlot, marker
from companion.ui.widgets.words import Words

_BESIDE_NAMES = 18  # room for the place, the score and the letter
_IN_BRACKETS = 8  # and for a total with the round in progress


class Result(Page[bool | None]):
    """Is dismissed with True if the players want to break a tie."""

    DEFAULT_CSS = """
    #headline { text-align: center; }
    #places { width: 2fr; align-horizontal: center; }
    #places > Center { max-height: 100%; }
    #standings { max-height: 100%; }
    Result ScorePlot { width: 3fr; }
    """
    AUTO_FOCUS = ""  # a child who keeps pressing Enter should not start a rematch
    BINDINGS = [
        command("break_tie", "ui.break-tie"),
        command("rematch", "screens.rematch-long", "f5", "screens.rematch"),
        command("app.home", "ui.home-long", "f6", "ui.home"),
        command("evening", "ui.evening", "f7", "screens.evening-short"),
        command("export", "ui.export", "ctrl+s", "screens.export-short"),
        command("back", "screens.back-to-sheet", "escape", "screens.back-to-sheet"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.view, self.course = table, table.view(self.shell.seat), table.course()
        state = Msg("ui.result" if self.view.finished else "ui.standing")
        self.title_text = Line(table.setup.listing.title, state, gap=" · ")
        self.headline = Words(id="headline")
        self.banner, self.podium = Banner(self.view), Podium(self.view)
        self.places = Figures("standings")
        self.plot = ScorePlot(self.view.players, self.course)
        self.evening = Words(id="evening")

    def on_mount(self) -> None:
        self._unsubscribe = self.table.subscribe(self._hear)

    def _hear(self, _: News) -> None:
        self.call_later(self._leave_if_outdated)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def _leave_if_outdated(self) -> None:
        """A phone has played on, or begun the next game."""
        if self.table.revision != self.view.revision:
            self.close()

    def body(self) -> ComposeResult:
        yield self.banner
        yield self.headline
        places = Vertical(self.podium, Center(self.places), id="places")
        places.styles.min_width = self._width_of_places
        yield Horizontal(places, self.plot, id="board").add_class("gap")
        yield self.evening
        yield self.notice

    @property
    def _has_round_in_progress(self) -> bool:
        return not self.view.finished and any(standing.provisional for standing in self.view.standings)

    @property
    def _width_of_places(self) -> int:
        in_brackets = _IN_BRACKETS if self._has_round_in_progress else 0
        return _BESIDE_NAMES + max(map(cell_len, self.view.players)) + in_brackets

    def _with_this_round(self, seat: int) -> Shown:
        """Places go by the complete rounds; the total that the sheet shows stands beside them."""
        standing = self.view.standings[seat]
        return Line("(", standing.total, ")", gap="") if standing.provisional else ""

    def load(self) -> None:
        view = self.view
        self.banner.redraw()
        if view.ending:
            self.headline.show(
                Line(Styled(verdict(view.summary), "accent"), Styled(view.ending, "faint"), gap=" · ")
            )
        ranked = sorted(enumerate(view.summary.results), key=lambda seated: seated[1].place)
        self.places.show(
            [
                [
                    Line(
                        f"{result.place}.", Styled(result.player, "accent") if result.won else result.player
                    ),
                    "–" if result.score is None else result.score,
                    *([self._with_this_round(seat)] if self._has_round_in_progress else []),
                    marker(seat) if self.plot.display else "",
                ]
                for seat, result in ranked
            ]
        )
        self.places.styles.width = self._width_of_places
        self.plot.draw(self.ink)
        if view.gaps:
            self.say(Styled(Msg("screens.gaps-count-nothing", count=len(view.gaps)), "accent"))
        elif self.course.late_moves:
            self.say(Styled(Msg("screens.late-moves", moves=self.course.late_moves), "faint"))
        elif view.tied:
            self.say(Styled(Msg("screens.how-to-break-tie"), "faint"))
        with suppress(StoreProblem):  # the play screen reports that
            evening = statistics.evening_of(self.store, self.table.stored.updated)
            if len(evening) > 1:
                wins = [Line(place.player, place.wins) for place in statistics.standing(evening)]
                self.evening.show(Msg("screens.evening-wins", count=len(evening), wins=wins))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "break_tie" or self.view.tied

    def action_break_tie(self) -> None:
        self.close(True)

    def action_rematch(self, confirmed: bool = False) -> None:
        answer = self.table.submit(self.shell.seat, Rematch(confirmed), self.view.revision)
        if isinstance(answer, Refused):
            leave = [(Msg("screens.leave-anyway"), True)]
            self.ask(Confirm(Msg("ui.unsaved"), [answer.message], leave, risky=True), self.action_rematch)
        else:
            self.close()

    def action_evening(self) -> None:
        from companion.ui.screens.statistics import Evening

        self.open(Evening(self.table.stored.updated))

    def action_export(self) -> None:
        from companion.ui.screens.files import Export

        self.open(Export(self.table.exportable()))
