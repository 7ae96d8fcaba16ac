"""The one play screen, with its commands. A game supplies values, not widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.base.errors import Foul
from companion.base.text import Line, Msg, Shown, Styled, Word
from companion.notation import words
from companion.table.intents import (
    Accepted,
    ChangeRules,
    CountAs,
    Enter,
    Redo,
    Refused,
    Rename,
    Undo,
    Writing,
)
from companion.table.table import Table
from companion.ui import call_words
from companion.ui.frame import command
from companion.ui.screens.taking_up import TakingUp
from companion.ui.shell import WorthBackingUp
from companion.ui.widgets.chips import Chip
from companion.ui.widgets.entry_box import Hotkeys

if TYPE_CHECKING:
    from companion.table.fouls import Remedy
    from companion.ui.screens.hints import Hints

_RESULT_DELAY = 1.5  # the last move is seen, and keys typed right behind it still reach the prompt


def _is_unread(refusal: Refused) -> bool:
    return not (refusal.rule or refusal.readings or refusal.unfinished or refusal.needs_confirming)


class Play(TakingUp):
    BINDINGS = [
        command("undo", "ui.undo-long", "ctrl+z", "ui.undo"),
        command("redo", "ui.redo", "ctrl+y"),
        command("rules", "ui.rules-long", "f1", "ui.rules"),
        ("f3", "rules"),
        command("app.dice", "ui.dice-long", "f2", "ui.dice"),
        command("correct", "ui.correct-long", "f6", "ui.correct"),
        command("move", "ui.move-long"),
        command("insert", "screens.insert-long"),
        command("remove", "screens.remove-long"),
        command("hint", "ui.hint-long", "f5", "ui.hint"),
        command("overrule", "ui.let-stand-long", "f8"),
        command("midway", "ui.midway", "ctrl+r"),
        command("foul", "ui.foul", "ctrl+o"),
        command("result", "ui.result", "f9"),
        command("standing", "ui.standing", "f9"),
        command("adjust", "ui.adjust"),
        command("rename", "ui.rename"),
        command("break_tie", "ui.break-tie"),
        command("name_winner", "ui.name-winner"),
        command("end", "ui.end-now"),
        command("export", "ui.export", "ctrl+s"),
        command("scroll_sheet(-5)", "ui.sheet-up", "pageup"),
        command("scroll_sheet(5)", "ui.sheet-down", "pagedown"),
        command("shift_sheet(-3)", "ui.sheet-left", "ctrl+pageup"),
        command("shift_sheet(3)", "ui.sheet-right", "ctrl+pagedown"),
        command("page_panel", "ui.panel-down", "f7"),
        command("house_rules", "ui.change-house-rules"),
        command("name_game", "own.name-game"),
        command("join", "ui.join"),
        command("leave", "ui.leave"),
        command("phones", "hosting.command", "ctrl+g", "hosting.short"),
        command("home", "ui.home-long", "escape", "ui.home"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._result_seen = self.view.finished

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view, chosen = self.view, self.pencil.entry
        available = {
            "move": chosen is not None and chosen.is_result and self.board.sheet.cursor is not None,
            "insert": chosen is not None and not self.pencil.is_held_up,
            "remove": chosen is not None,
            "hint": self.table.has_coach,
            "result": view.finished,
            "standing": not view.finished,
            "break_tie": view.tied,
            "name_winner": not view.tied,
            "house_rules": bool(self.table.setup.rules),
            "name_game": self.table.setup.listing.is_free_sheet,
            "midway": view.can_take_up,
            "join": view.seats_can_change,
            "leave": view.seats_can_change,
        }
        return available.get(action, True)

    def draw_view(self) -> None:
        super().draw_view()
        if not self.view.finished or self.view.gaps or self.view.at_odds:
            self._result_seen = False
        elif not self._result_seen:  # again after a late entry that held it up
            self.set_timer(_RESULT_DELAY, self._show_result_if_idle)

    def own_chips(self) -> list[Chip]:
        result = [Chip(Msg("ui.result"), self.action_result, "F9")] if self.view.finished else []
        return [*super().own_chips(), *result]

    def ways_on(self, intent: Writing, refusal: Refused) -> Sequence[Chip]:
        chips = list(super().ways_on(intent, refusal))
        if refusal.earlier is not None:
            chips.append(Chip(Msg("ui.correct-entry", number=refusal.earlier + 1), self.action_correct, "F6"))
        if self._foul_behind(refusal):
            chips.append(Chip(Msg("ui.foul-short"), self.action_foul, "^O"))
        return [*self._commands_for(self.as_typed(intent.text), refusal), *chips]

    # Words that are no move

    def refuse(
        self, intent: Writing, refusal: Refused, *notes: Shown, hotkeys: Hotkeys | None = None
    ) -> None:
        text, is_free = self.as_typed(intent.text), _is_unread(refusal) and not self.pasted
        if is_free and self.view.can_take_up and call_words.calls(text, "midway"):
            self.action_midway()
        elif is_free and call_words.calls(text, "undo"):
            self.box.reset()
            self.action_undo()
        elif is_free and call_words.calls(text, "phones"):
            self.box.reset()
            self.action_phones()
        elif is_free and call_words.calls(text, "foul"):
            self.box.reset()
            self._choose_foul()
        else:
            super().refuse(intent, refusal, *notes, hotkeys=hotkeys)

    def _commands_for(self, text: str, refusal: Refused) -> list[Chip]:
        if not _is_unread(refusal):
            return []
        chips = []
        if self.view.can_take_up and call_words.mentions(text, "midway") and not refusal.missed_moves:
            chips.append(Chip(Msg("ui.call-referee"), self.action_midway, "^R"))
        if call_words.mentions(text, "foul"):
            chips.append(Chip(Msg("ui.foul-short"), self.action_foul, "^O"))
        if call_words.is_a_sentence(text):
            chips.append(Chip(Msg("ui.ask-this"), self.action_rules, "F1"))
        return chips

    def question_typed(self) -> str:
        text, refusal = self.as_typed(self.box.field.value).strip(), self.box.refusal
        is_no_move = _is_unread(refusal) if refusal else not self._preview(self.box.field.value).reading
        return text if is_no_move and call_words.is_a_sentence(text) else ""

    # Changing what was entered

    def action_undo(self) -> None:
        self.change(Undo(), Msg("ui.how-to-redo"))

    def action_redo(self) -> None:
        self.change(Redo())

    def _changed(self, answer: Accepted) -> None:
        self.show_change(*answer.news)

    def action_rename(self) -> None:
        from companion.ui.dialogs import AskText, player_menu

        def ask_name(old: str) -> None:
            question = Msg("screens.new-name", old=old)
            dialog = AskText(Msg("ui.rename"), question, lambda new: self.submit(Rename(old, new)), old)
            self.ask(dialog, self._changed)

        self.ask(player_menu(self.view.players), ask_name)

    def action_house_rules(self) -> None:
        from companion.ui.screens.house_rules import HouseRules

        self.ask(HouseRules(self.table.setup, lambda chosen: self.submit(ChangeRules(chosen))), self._changed)

    def action_name_game(self) -> None:
        from companion.storage.own_sheets import named_game
        from companion.ui.dialogs import AskText

        def name(typed: str) -> Accepted:
            return self.submit(CountAs(named_game(typed, self.table.setup.rules, self.ink.lang)))

        self.ask(AskText(Msg("own.name-game"), Msg("own.name-question"), name), self._changed)

    # Fouls

    def _foul_behind(self, refusal: Refused | None) -> Foul | None:
        from companion.table.fouls import fouls_of

        rule = refusal.foul if refusal and not self.pencil.is_down else None
        return rule if rule and rule in fouls_of(self.table.setup) else None

    def action_foul(self) -> None:
        if rule := self._foul_behind(self.box.refusal):
            self.open_foul(rule)
        else:
            self._choose_foul()

    def _choose_foul(self) -> None:
        from companion.ui.screens.fouls import foul_menu

        self.ask(foul_menu(self.table.setup), self.open_foul)

    def remedies(self) -> dict[str, Callable[[], None]]:
        from companion.table.fouls import fouls_of

        return {rule: partial(self.open_foul, rule) for rule in fouls_of(self.table.setup)}

    def open_foul(self, rule: str) -> None:
        """Shows the ruling with that id, and carries it out. Whatever lies over this screen is closed first."""
        from companion.ui.screens.fouls import Ruling

        while self.app.screen is not self:
            self.app.pop_screen()
        self.lift_pencil()
        with self.showing_problems():
            remedies = self.table.remedies(self.seat, rule)
            self.ask(Ruling(rule, remedies), partial(self._remedy, self.table.revision))

    def _remedy(self, seen: int, remedy: "Remedy") -> None:
        done = Msg("fouls.done", remedy=remedy.label)
        if seen != self.table.revision:  # its entries may no longer be where they were
            self.stale("")
        elif remedy.intent:
            self.submit(remedy.intent)
            self.show_change(Line(done, Msg("fouls.how-to-undo")))
        elif remedy.reopens is not None:
            self.open_entry(self.table.entry(self.seat, remedy.reopens))
        elif remedy.beginning:
            self._begin(remedy.beginning)
        else:
            self.show_change(done)

    # The table's own moves

    def _begin_for_player(self, verb: Word) -> None:
        from companion.ui.dialogs import player_menu

        self.ask(player_menu(self.view.players), lambda player: self._begin(Line(f"{player}:", verb)))

    def _begin(self, words: Shown) -> None:
        self.lift_pencil()
        self.box.begin(words)

    def action_adjust(self) -> None:
        self._begin_for_player(words.ADJUST)

    def action_leave(self) -> None:
        self._begin_for_player(words.LEAVE)

    def action_join(self) -> None:
        self._begin(words.JOIN)

    def action_name_winner(self) -> None:
        self._begin(words.WINNER)

    action_break_tie = action_name_winner

    def action_end(self) -> None:
        self.lift_pencil()
        self.send(Enter(text=self.ink.plain(words.END)))

    # Looking

    def action_hint(self) -> None:
        from companion.ui.screens.hints import ask_coach

        self.lift_pencil()
        ask_coach(self, self.table.coach(self.seat), self.view.revision)

    def on_hints(self, hints: "Hints") -> None:
        if hints.revision == self.view.revision and not self.pencil.is_down:
            self.hints = [Styled(line, "good") for line in hints.lines]
            self.draw_dice_and_log()

    def _show_result_if_idle(self) -> None:
        view, is_idle = self.view, self.is_active and self.box.is_idle and not self.pencil.is_down
        if view.finished and is_idle and not (self._result_seen or view.gaps or view.at_odds):
            self.post_message(WorthBackingUp())
            self.action_result()

    def action_result(self) -> None:
        from companion.ui.screens.result import Result

        self._result_seen = self.view.finished
        self.ask(Result(self.table), lambda _break_tie: self.action_name_winner())

    action_standing = action_result

    def action_phones(self) -> None:
        self.app.call_later(self.app.run_action, "phones")

    def action_export(self) -> None:
        from companion.ui.screens.files import Export

        self.open(Export(self.table.exportable()))

    def action_scroll_sheet(self, rows: int) -> None:
        self.board.sheet.scroll_rows(rows)

    def action_shift_sheet(self, columns: int) -> None:
        self.board.sheet.shift_columns(columns)

    def action_page_panel(self) -> None:
        self.board.side.next_page()

    async def action_home(self) -> None:
        if self.pencil.is_down:
            self.lift_pencil()
        elif self.fact and not self.fact.needed:
            self.skip_facts()
        elif self.hints:
            self.hints = ()
            self.draw_dice_and_log()
        else:
            await self.run_action("app.home")
