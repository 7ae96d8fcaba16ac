"""The code to scan, and who has joined."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from companion.base.text import Line, Msg, Shown, Styled
from companion.phones.phone import Phone
from companion.phones.sharing import HELP_AFTER_SECONDS, Sharing
from companion.ui.dialogs import Confirm
from companion.ui.frame import command
from companion.ui.page import Page
from companion.ui.shell import StopSharing
from companion.ui.widgets.rows import STEERING, Item, Rows
from companion.ui.widgets.words import Words

_INK = {True: "#000000", False: "#ffffff"}


class Phones(Page[None]):
    DEFAULT_CSS = """
    #code { width: auto; height: auto; margin-right: 2; }
    #beside { max-width: 70; }
    #seats { height: 1fr; min-height: 2; }
    """
    AUTO_FOCUS = ""
    BINDINGS = [
        command("choose", "hosting.choose-long", "enter", "hosting.choose"),
        *STEERING,
        command("other_address", "hosting.other-address-long", "f5", "hosting.other-address"),
        command("stop", "hosting.stop-long", "f8", "hosting.stop"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title_text = Msg("hosting.title")
        self.code = Static(id="code")
        self.advice, self.address = Words(id="advice"), Words(id="address")
        self.seats: Rows[Phone | None] = Rows(id="seats", widest=16)
        self._has_waited = False

    @property
    def sharing(self) -> Sharing:
        assert self.shell.sharing
        return self.shell.sharing

    def body(self) -> ComposeResult:
        yield Horizontal(self.code, Vertical(self.advice, self.seats.add_class("gap"), id="beside"))
        yield self.address
        yield self.notice

    def on_mount(self) -> None:
        self.set_timer(HELP_AFTER_SECONDS, self._offer_help)

    def _offer_help(self) -> None:
        self._has_waited = True
        self.load()

    def load(self) -> None:
        if self.shell.sharing is None:
            return
        sharing = self.sharing
        # Backgrounds also fill the space that a terminal may leave between lines.
        rows = (
            Text.assemble(
                *((" " if upper == lower else "▄", f"{_INK[lower]} on {_INK[upper]}") for upper, lower in row)
            )
            for row in sharing.qr_code()
        )
        self.code.update(Text("\n", no_wrap=True).join(rows))
        self.address.show(Styled(sharing.url, "strong"))
        self.advice.show(*self._advice())
        seats = [Item([name, state], phone) for name, state, phone in sharing.room.roll_call()]
        self.seats.show(seats, self.seats.highlighted or 0)

    def _advice(self) -> list[Shown]:
        sharing = self.sharing
        others = [Msg("hosting.try-others", addresses=", ".join(sharing.other_addresses))]
        others = others if sharing.other_addresses else []
        if sharing.is_unreachable and sharing.nobody_came:
            return [Styled(Line(Msg("hosting.only-here"), *others), "accent")]
        if self._has_waited and sharing.nobody_came:
            trouble = Line(Msg("hosting.nobody-yet", port=sharing.port), *others)
            return [Msg("hosting.scan"), "", Styled(trouble, "accent")]
        managing = [Msg("hosting.how-to-manage")] if sharing.room.joined else []
        return [Msg("hosting.scan"), *managing, Styled(Msg("hosting.unencrypted"), "faint")]

    def phones_changed(self, news: Shown) -> None:
        self.load()
        if news:
            self.say(news)

    async def action_steer(self, action: str) -> None:
        await self.seats.run_action(action)

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        room, phone = self.sharing.room, self.seats.current
        if phone is None:
            self.say(Msg("hosting.choose-a-phone"))
            return
        keeping = (Msg("hosting.make-keeper"), partial(room.make_keeper, phone))
        if phone.guest.keeps_score:
            keeping = (Msg("hosting.unmake-keeper"), partial(room.make_keeper, None))
        answers: list[tuple[Msg, Callable[[], None]]] = [
            keeping,
            (Msg("hosting.free"), partial(room.free, phone)),
        ]
        self.ask(
            Confirm(room.name_of(phone), [Msg("hosting.what-a-keeper-does")], answers), lambda act: act()
        )

    async def action_other_address(self) -> None:
        await self.sharing.show_next_address()
        self.load()
        self.say(Msg("hosting.now-at", address=self.sharing.address))

    def action_stop(self) -> None:
        def stop(_: bool) -> None:
            self.app.post_message(StopSharing())
            self.call_later(self.close)

        question = Confirm(
            Msg("hosting.title"), [Msg("hosting.stop-question")], [(Msg("hosting.stop"), True)], risky=True
        )
        self.ask(question, stop)
