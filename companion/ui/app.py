"""The app: its language and theme, which game is at the table, and the commands that every page has."""

import gc
from collections.abc import Callable, Mapping
from functools import partial

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode

from companion import catalogue
from companion.base import dice, paths
from companion.base.errors import Problem
from companion.base.signals import stop_on_signals
from companion.base.text import Msg
from companion.core.listing import Setup
from companion.storage import settings
from companion.storage.database import Damaged
from companion.storage.store import Store
from companion.table.table import Table
from companion.table.view import News
from companion.ui.caretaker import Caretaker
from companion.ui.frame import Frame, command, key_name
from companion.ui.host import Host
from companion.ui.ink import LIGHT, Ink
from companion.ui.page import Page
from companion.ui.shell import FoundDamage, OpenGame, Shell, StartGame
from companion.ui.terminal import is_no_input

_UNTIL_STARTED = 0.5  # seconds


def _collect_garbage_from_now_on() -> None:
    """The command puts that off for a quick start. What is there by now stays, and need not be looked through."""
    gc.freeze()
    gc.set_threshold(10_000)


class Companion(Shell):
    CSS_PATH = "app.tcss"
    TITLE = "Table companion"
    COMMAND_PALETTE_BINDING = "ctrl+n"  # VS Code's terminal keeps Ctrl+P
    BINDINGS = [
        command("repair", "ui.repair"),
        command("bring_back", "ui.bring-back"),
        command("screen.back", "ui.back", "escape", "ui.back"),
        command("rules", "ui.rules-long", "f1"),
        Binding("f3", "rules"),
        command("dice", "ui.dice-long", "f2"),
        command("maexle_checker", "ui.maexle-checker", "f4"),
        command("phones", "hosting.command", "ctrl+g"),
        command("switch_language", "ui.other-language", "ctrl+l"),
        command("switch_theme", "ui.other-theme", "ctrl+t"),
        command("tell_where", "ui.where"),
        Binding("ctrl+c", "quit", "ui.quit", show=False, priority=True, tooltip="ui.quit", id="quit"),
        Binding(
            "ctrl+n,ctrl+p",
            "command_palette",
            "ui.menu",
            show=False,
            tooltip="screens.all-commands",
            id="menu",
        ),
    ]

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
        self._first_game, self._resume = setup, resume
        self.caretaker = Caretaker(self)
        self.host = Host(self)
        self.register_theme(LIGHT)
        if settings.load().get("theme") == "light":
            self.theme = LIGHT.name
        self.ink = Ink(lang, self.get_css_variables())

    def on_mount(self) -> None:
        if not self.is_headless:
            stop_on_signals(self._stop)
            self.set_timer(_UNTIL_STARTED, _collect_garbage_from_now_on)
        self.caretaker.start()
        # Not yet: while it mounts, the app would render the page without showing it, and then again.
        self.call_later(lambda: self.push_screen(self._first_page()))

    def _first_page(self) -> Page[None]:
        try:
            if self._first_game:
                return self._play_page(Table.start(self.store, self._first_game, self.rng))
            if self._resume and (latest := self.store.unfinished(1)):
                return self._play_page(Table.open(self.store, latest[0].id, self.rng))
        except Problem as problem:
            if isinstance(problem, Damaged):
                self.post_message(FoundDamage())
            return self._home_page(problem.message)
        return self._home_page(Msg("ui.nothing-to-resume") if self._resume else None)

    async def on_event(self, event: events.Event) -> None:
        if not is_no_input(event):
            await super().on_event(event)

    @property
    def frame(self) -> Frame[None]:
        assert isinstance(self.screen, Frame)
        return self.screen

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        with self.frame.showing_problems():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    # Which game is at the table

    def on_start_game(self, start: StartGame) -> None:
        self._unless_unsaved(lambda: self._play(Table.start(self.store, start.setup, self.rng)))

    def on_open_game(self, wanted: OpenGame) -> None:
        with self.frame.showing_problems():
            self._unless_unsaved(partial(self._play, Table.open(self.store, wanted.game_id, self.rng)))

    def action_home(self) -> None:
        self._unless_unsaved(self._go_home)

    def _play(self, table: Table) -> None:
        self._show_alone(self._play_page(table))

    def _play_page(self, table: Table) -> Page[None]:
        from companion.ui.screens.play import Play

        self.table = table
        table.subscribe(self._hear)
        self.host.follow_table()
        return Play(table)

    def _hear(self, news: News) -> None:
        if news in (News.REWRITTEN, News.SAVED_AGAIN):  # the store is no longer the one that it was
            self.caretaker.compare_with_backups()

    def _go_home(self) -> None:
        self.caretaker.back_up()
        self.caretaker.compare_with_backups()
        self._show_alone(self._home_page())

    def _home_page(self, greeting: Msg | None = None) -> Page[None]:
        from companion.ui.screens.home import Home

        self.table = None
        self.host.follow_table()
        return Home(greeting)

    def _show_alone(self, page: Page[None]) -> None:
        while len(self.screen_stack) > 2:  # the first is Textual's own
            self.pop_screen()
        self.switch_screen(page)

    def _unless_unsaved(self, leave: Callable[[], None]) -> None:
        table = self.table
        if table:
            table.sync()
        if table and table.is_at_risk:
            from companion.ui.screens.leaving import warn_unsaved

            warn_unsaved(self.frame, table, leave)
        else:
            leave()

    # The store

    def on_found_damage(self) -> None:
        self.caretaker.found_damage()

    def on_worth_backing_up(self) -> None:
        self.caretaker.back_up()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "bring_back":  # a repair brings the missing games back too
            return bool(self.caretaker.missing_games) and not self.caretaker.damaged
        return action != "repair" or self.caretaker.damaged

    def action_repair(self) -> None:
        self.caretaker.offer_repair()

    def action_bring_back(self) -> None:
        self.caretaker.offer_missing_games()

    def action_tell_where(self) -> None:
        from companion.ui.dialogs import Confirm

        where = Msg("store.where", path=str(paths.real(self.store.folder)))
        self.push_screen(Confirm[None](Msg("ui.where"), [where]))

    # Phones

    async def action_phones(self) -> None:
        await self.host.show()

    async def on_stop_sharing(self) -> None:
        await self.host.stop()

    async def on_unmount(self) -> None:
        await self.host.pause(was_asked_to=not self.return_code)

    # What every page has

    def get_key_display(self, binding: Binding) -> str:
        return self.ink.plain(key_name(binding))

    def action_command_palette(self) -> None:
        from companion.ui.screens.menu import open_menu

        open_menu(self.frame)

    def action_rules(self) -> None:
        from companion.ui.screens.ask import Ask

        self.push_screen(Ask(self.table.setup if self.table else None))

    def action_dice(self) -> None:
        from companion.ui.screens.dice import DiceRoller

        self.push_screen(DiceRoller())

    def action_maexle_checker(self) -> None:
        from companion.ui.screens.ask import Ask

        checker = Ask(catalogue.find("maexle").empty_setup())
        self.push_screen(checker)
        checker.call_after_refresh(checker.box.begin)

    def action_switch_language(self) -> None:
        lang = "en" if self.ink.lang == "de" else "de"
        settings.remember("language", lang)
        self._restyle(lang)

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else "textual-dark"
        settings.remember("theme", "dark" if self.current_theme.dark else "light")
        self._restyle(self.ink.lang)

    def _restyle(self, lang: str) -> None:
        self.ink = Ink(lang, self.get_css_variables())
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.restyle()

    # Quitting

    async def action_quit(self) -> None:
        self._unless_unsaved(self._exit_with_backup)

    def _exit_with_backup(self, status: int = 0) -> None:
        self.caretaker.back_up_before_quitting()
        self.exit(return_code=status)

    def _stop(self, signal_number: int) -> None:
        """There is nobody to ask; what could not be saved is printed afterwards."""
        if self.table:
            self.table.sync()
        self._exit_with_backup(128 + signal_number)

    def unsaved_record(self) -> str | None:
        """The game that a signal or a crash would otherwise take with it."""
        if self.return_code and self.table and self.table.is_at_risk:
            return self.table.exportable().data("record", self.ink.lang).decode()
        return None
