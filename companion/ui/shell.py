"""What screens and widgets may know of the app, and the messages that screens send it."""

import random
from typing import TYPE_CHECKING, cast

from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget

from companion.core.listing import Setup
from companion.storage.store import Store
from companion.table.seats import Seat
from companion.table.table import Table
from companion.ui.ink import Ink
from companion.ui.typeahead import OrderlyApp

if TYPE_CHECKING:
    from companion.phones.sharing import Sharing


class Shell(OrderlyApp):
    ink: Ink
    store: Store
    rng: random.Random
    table: Table | None = None  # the one on the play screen
    sharing: "Sharing | None" = None

    def has_phone(self, player: str | None) -> bool:
        return bool(self.sharing and player and self.sharing.room.is_taken(player))

    @property
    def seat(self) -> Seat:
        return Seat.keeper(self.ink.lang)


class Inked(Widget):
    """A widget that shows values in the app's language and theme."""

    @property
    def ink(self) -> Ink:
        return cast(Shell, self.app).ink

    def redraw(self) -> None:
        """Called when the language or the theme has changed."""


class Steady(Inked):
    """One without scrollbars. Textual would lay the whole screen out again whenever its content changes size."""

    ALLOW_SELECT = False
    virtual_size = Reactive(Size(0, 0), layout=False)


class StartGame(Message):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup = setup


class OpenGame(Message):
    def __init__(self, game_id: str) -> None:
        super().__init__()
        self.game_id = game_id


class StopSharing(Message):
    """With the phones, for good."""


class FoundDamage(Message):
    """In the store."""


class WorthBackingUp(Message):
    """A game was finished, or games were imported."""
