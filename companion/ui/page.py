"""A screen that fills the terminal: a title line, a body and the footer."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from companion.base.text import Shown, Styled
from companion.storage.store import Store
from companion.ui.frame import Frame, Result
from companion.ui.shell import Inked
from companion.ui.widgets.field import Field
from companion.ui.widgets.later import Later
from companion.ui.widgets.words import TitleBar


def _key_bar() -> list[Widget]:
    from companion.ui.widgets.key_bar import KeyBar

    return [KeyBar()]


class Page(Frame[Result]):
    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]
    title_text: Shown = ""

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()

    @property
    def store(self) -> Store:
        return self.shell.store

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def load(self) -> None:
        """Fill the widgets. Runs whenever the page comes into view."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield Later(_key_bar, id="keys")

    def on_screen_resume(self) -> None:
        if self.title_text:
            self.title_bar.show(Styled(self.title_text, "strong"))
        with self.showing_problems():
            self.load()

    def restyle(self) -> None:
        """The language or the theme has changed."""
        self.on_screen_resume()
        self.refresh_bindings()
        for widget in self.walk_children():
            if isinstance(widget, Inked):
                widget.redraw()

    def store_changed(self) -> None:
        """The store was repaired, or got games back."""
        self.on_screen_resume()

    def phones_changed(self, news: Shown) -> None:
        """One has come, gone or changed its seat."""

    def on_key(self, event: events.Key) -> None:
        """Letters typed while a choice has the focus are meant for the page's text field."""
        if event.is_printable and event.character and event.key != "space" and (fields := self.query(Field)):
            self.set_focus(fields.first())
            fields.first().type_in(event.character)
