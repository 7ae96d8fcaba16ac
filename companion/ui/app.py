"""The app: its language, theme, store and dice, and the commands that every screen has."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from textual import events
from textual.binding import Binding

from companion.core import dice
from companion.core.errors import Problem
from companion.core.match import Match, Setup
from companion.core.text import Msg, Styled
from companion.storage import paths, settings
from companion.storage.database import Damaged, StoreProblem
from companion.storage.saved_game import SavedGame
from companion.storage.store import Store
from companion.ui.ink import Ink
from companion.ui.page import Command, Page
from companion.ui.terminal import is_no_input, stop_on_signals
from companion.ui.typeahead import OrderlyApp

# In seconds. The delays keep out of the first frame's way.
_COMPARE_DELAY, _BACKUP_DELAY, _BACKUP_EVERY = 0.8, 3.0, 300.0


class Companion(OrderlyApp):
    CSS_PATH = "app.tcss"
    TITLE = "Table companion"
    ENABLE_COMMAND_PALETTE = False  # the menu takes its place, in both languages
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        store: Store,
        lang: str,
        setup: Setup | None = None,
        resume: bool = False,
        seed: str | int | None = None,
    ) -> None:
        super().__init__()
        self.store = store
        self.rng = dice.randomness(seed)
        self.game: SavedGame | None = None  # the one on the play screen
        self._first_game, self._resume = setup, resume
        self.missing_games = 0  # that only the backups have
        self._repair_offered = self._missing_offered = False
        dark = settings.load().get("theme") != "light"
        self.ink = Ink(lang, dark)
        if not dark:
            self.theme = "textual-light"

    def on_mount(self) -> None:
        if not self.is_headless:
            stop_on_signals(self._stop)
        self.set_timer(_COMPARE_DELAY, self.compare_with_backups)
        self.set_timer(_BACKUP_DELAY, self.back_up)
        self.set_interval(_BACKUP_EVERY, self.back_up)
        if self._first_game:
            self.start_game(self._first_game)
            return
        try:
            latest = self.store.unfinished(1) if self._resume else []
            if latest:
                self.open_game(latest[0].id)
            else:
                self.go_home(Msg("ui.nothing-to-resume") if self._resume else None)
        except Problem as problem:
            self.go_home(problem.message)
            if isinstance(problem, Damaged):
                self.offer_repair()

    async def on_event(self, event: events.Event) -> None:
        if not is_no_input(event):
            await super().on_event(event)

    def open(self, module: str, name: str, *arguments: Any) -> None:
        """Show a screen, importing it only now."""
        self.push_screen(getattr(import_module(f"companion.ui.screens.{module}"), name)(*arguments))

    def _show_alone(self, page: Page) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(page)
        else:
            self.push_screen(page)

    # Games

    def go_home(self, notice: Msg | None = None) -> None:
        from companion.ui.screens.home import Home

        def go() -> None:
            if self.game:
                self.back_up()
                self.compare_with_backups()
            self.game = None
            self._show_alone(Home(notice))
            self._offer_missing_games()

        self._unless_unsaved(go)

    def start_game(self, setup: Setup) -> None:
        def start() -> None:
            game = SavedGame(self.store, Match(setup))
            game.save()
            self._play(game)

        self._unless_unsaved(start)

    def open_game(self, game_id: str) -> None:
        game = SavedGame.open(self.store, game_id)
        self._unless_unsaved(partial(self._play, game))

    def _play(self, game: SavedGame) -> None:
        from companion.ui.screens.play import Play

        self.game = game
        self._show_alone(Play(game))

    def _unless_unsaved(self, leave: Callable[[], object]) -> None:
        if self.game:
            self.game.sync()
        if self.game and self.game.unsaved and self.game.match.entries:
            from companion.ui.screens.rescue import warn_unsaved

            warn_unsaved(self, self.game, leave)
        else:
            leave()

    # The store

    def back_up(self) -> None:
        from companion.storage import backups

        def work() -> None:
            try:
                backups.back_up_if_changed(self.store.folder)
            except Damaged:
                self.call_later(self.offer_repair)

        self.run_worker(work, thread=True, exit_on_error=False)

    def compare_with_backups(self) -> None:
        """The store may have been deleted, or replaced by an older copy."""

        def work() -> None:
            from companion.storage import restoring

            self.call_later(self._note_missing_games, restoring.missing_games(self.store.folder))

        self.run_worker(work, thread=True, exit_on_error=False)

    def _note_missing_games(self, count: int) -> None:
        self.missing_games = count
        if count and self.game and isinstance(self.screen, Page):  # a question would swallow the next entry
            self.screen.say(
                Styled(Msg("ui.games-missing", shrunk=Msg("store.shrunk", count=count)), "accent")
            )
        self._offer_missing_games()

    def _offer_missing_games(self) -> None:
        if self.missing_games and not self.game and not self._missing_offered:
            self._missing_offered = True
            self.call_later(self._ask_about_missing_games)

    def _ask_about_missing_games(self) -> None:
        from companion.ui.screens.rescue import offer_missing_games

        offer_missing_games(self)

    def offer_repair(self, again: bool = False) -> None:
        from companion.ui.screens.rescue import offer_repair

        if again or not self._repair_offered:
            self._repair_offered = True
            self.call_later(offer_repair, self)

    # Commands

    def commands(self, page: Page) -> list[Command]:
        other = "en" if self.ink.lang == "de" else "de"
        game = self.game.match.setup if self.game else None
        bring_back = (
            [Command(Msg("ui.bring-back"), self._ask_about_missing_games)] if self.missing_games else []
        )
        return [
            *bring_back,
            Command(Msg("ui.rules-long"), partial(self.open, "rules", "Rules", game), "f1"),
            Command(Msg("ui.dice-long"), partial(self.open, "dice", "DiceRoller"), "f2"),
            Command(Msg("ui.ask-long"), partial(self.open, "desk", "Desk", game and game.game), "f3"),
            Command(Msg("ui.maexle-checker"), partial(self.open, "desk", "Desk", "maexle"), "f4"),
            Command(
                Msg("ui.other-language"), partial(self.restyle, other, self.current_theme.dark), "ctrl+l"
            ),
            Command(
                Msg("ui.other-theme"),
                partial(self.restyle, self.ink.lang, not self.current_theme.dark),
                "ctrl+t",
            ),
            Command(Msg("ui.where"), partial(self._tell_where, page)),
            Command(Msg("ui.quit"), self.leave, "ctrl+c"),
            *page.menu_commands(),
        ]

    def _tell_where(self, page: Page) -> None:
        where = Msg("store.where", path=paths.real(self.store.folder))
        self.open("dialogs", "Inform", Msg("ui.where"), page, [where])

    def restyle(self, lang: str, dark: bool) -> None:
        if lang != self.ink.lang:
            settings.remember("language", lang)
        else:
            settings.remember("theme", "dark" if dark else "light")
        self.ink = Ink(lang, dark)
        self.theme = "textual-dark" if dark else "textual-light"
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.restyle()

    def leave(self) -> None:
        self._unless_unsaved(self._exit_with_backup)

    def _exit_with_backup(self, status: int = 0) -> None:
        from companion.storage import backups

        with suppress(StoreProblem):
            backups.back_up_if_changed(self.store.folder)
        self.exit(return_code=status)

    def _stop(self, signal_number: int) -> None:
        """There is nobody to ask; what could not be saved is printed afterwards."""
        if self.game:
            self.game.sync()
        self._exit_with_backup(128 + signal_number)

    def unsaved_record(self) -> str | None:
        """The game that a signal or a crash would otherwise take with it."""
        if not (self.return_code and self.game and self.game.unsaved and self.game.match.entries):
            return None
        from companion.storage.records import record_text

        setup = self.game.match.setup
        return record_text(setup.game, setup.players, dict(setup.rules), self.game.match.entries, about=None)

    async def action_quit(self) -> None:
        self.leave()
