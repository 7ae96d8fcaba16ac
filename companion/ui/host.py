"""Starts and stops the server for phones, and has it follow the game that is at the table."""

from collections.abc import Callable

from companion.base.errors import Problem
from companion.base.text import Msg, Shown
from companion.storage import settings
from companion.ui.page import Page
from companion.ui.shell import Shell

_SHARED_GAME = "sharing"  # a setting, which only being killed leaves behind


class Host:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self._remembered = ""

    async def show(self) -> None:
        from companion.ui.screens.phones import Phones

        await self._start()
        if not isinstance(self.app.screen, Phones):
            self.app.push_screen(Phones())

    async def _start(self) -> None:
        from companion.phones.sharing import Sharing

        if self.app.sharing is None:
            sharing = Sharing()
            await sharing.start(self.app.table, self)
            self.app.sharing = sharing
            self.tell(None)

    def follow_table(self) -> None:
        table = self.app.table
        if self.app.sharing:
            self.app.sharing.room.lay(table)
        elif table and settings.load().get(_SHARED_GAME) == table.stored.id:
            self.app.call_after_refresh(self._resume)

    async def _resume(self) -> None:
        try:
            await self._start()
            assert self.app.sharing
            self.tell(
                Msg("hosting.resumed" if self.app.sharing.is_where_it_was else "hosting.resumed-elsewhere")
            )
        except Problem as problem:
            self.tell(problem.message)

    def tell(self, news: Shown) -> None:
        app = self.app
        if app.sharing:
            self._remember(app.table.stored.id if app.table else "")
        for screen in app.screen_stack:
            if isinstance(screen, Page) and screen.is_running:
                screen.call_later(screen.phones_changed, news)

    def after_drawing(self, then: Callable[[], None]) -> None:
        self.app.call_after_refresh(then)

    def _remember(self, game_id: str) -> None:
        if game_id != self._remembered:
            self._remembered = game_id
            settings.remember(_SHARED_GAME, game_id)

    async def stop(self) -> None:
        if sharing := self.app.sharing:
            self.app.sharing = None
            self._remember("")
            await sharing.stop(for_good=True)
            self.tell(Msg("hosting.stopped"))

    async def pause(self, was_asked_to: bool) -> None:
        """As the app ends. Unless the players have quit, resuming this game shares it again."""
        if sharing := self.app.sharing:
            self.app.sharing = None
            if was_asked_to:
                self._remember("")
            await sharing.stop(for_good=False)
