"""The running game's prompt and board: moves, virtual dice, pasted records, and what the table reports."""

from collections.abc import Collection, Sequence
from functools import partial

from textual import events
from textual.message import Message

from companion.base.errors import Restated
from companion.base.text import Line, Msg, Shown, Styled
from companion.core.view import Thing
from companion.i18n.house_rules import rule_label, value_label
from companion.storage.captions import scores, verdict
from companion.storage.database import Damaged
from companion.table.intents import (
    Accepted,
    ChangeRules,
    Enter,
    Intent,
    Paste,
    Refused,
    Stale,
    ThrowDice,
    Writing,
)
from companion.table.table import Table
from companion.table.view import News
from companion.ui.screens.moves import MovePage, Pencil
from companion.ui.shell import FoundDamage
from companion.ui.widgets.chips import Chip
from companion.ui.widgets.entry_box import Hotkeys
from companion.ui.widgets.prompt import PromptField
from companion.ui.widgets.sheet_view import MoveChosen
from companion.ui.widgets.side_view import CardChosen, DieChosen, Holding

_RETRY = Msg("ui.changed-elsewhere-retry")


class Entering(MovePage):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.pasted: Sequence[str] = ()  # lines that wait behind a refused one
        self.refused_paste: str | None = None  # that one, until another line takes its place
        self.hints: Sequence[Thing] = ()
        self.held = frozenset[int]()
        self.digits_hold = False  # after a virtual throw; otherwise they begin an entry
        self.cup_is_lifted = False
        self._news: set[News] = set()  # that the players have not been told yet

    def on_mount(self) -> None:
        # Most keys end at the prompt and never get to `on_key`.
        self.box.field.message_signal.subscribe(self, self._end_tumble_on_key, immediate=True)
        notes: list[Shown] = list(self.view.notes)
        if then := self.table.outdated_summary():
            notes.insert(
                0, Styled(Msg("ui.stored-scores", verdict=verdict(then), scores=scores(then)), "accent")
            )
        self.draw_view()
        self.box.reset(*self._with_notices(notes))

    # Showing the game

    def show_change(self, *message: Shown) -> None:
        self._take_new_view()
        self.box.reset(*self._with_notices(message))

    def _take_new_view(self) -> None:
        self.pencil = Pencil()
        self.view = self.table.view(self.seat)
        self.hints, self.held, self.digits_hold, self.cup_is_lifted = (), frozenset(), False, False
        self.draw_view()

    def draw_view(self) -> None:
        self.board.sheet.show(self.view)
        self._draw_title()
        self.draw_dice_and_log()

    def draw_dice_and_log(self, thrown_around: Collection[int] | None = None) -> None:
        view = self.table.view(self.seat.peeking()) if self.cup_is_lifted else self.view
        throw = view.request.throw
        holding = Holding(throw.lying, self.held, self.digits_hold) if throw and throw.lying else None
        self.board.side.show(view, self.hints, holding, thrown_around)
        self.ask_at_prompt()

    def ask_at_prompt(self) -> None:
        request = self.view.request
        label = request.label
        if self.shell.has_phone(request.player):  # whoever types for the others must not take it for theirs
            label = Msg("hosting.by-phone", question=label)
        self.box.ask(label, [*self.own_chips(), *self.option_chips(request)], self._hotkeys())

    def _draw_title(self) -> None:
        title = Styled(self.table.setup.listing.title, "strong")
        state = Styled(Msg("ui.unsaved"), "bad") if self.table.unsaved else Styled(Msg("ui.saved"), "faint")
        sharing = self.shell.sharing
        phones = [Msg("hosting.count", count=sharing.room.online)] if sharing else []
        self.title_bar.show(Line(title, *self.view.heading, gap=" · "), Line(*phones, state, gap=" · "))

    @property
    def _may_peek(self) -> bool:
        """Whoever has a phone looks under the cup there."""
        return self.view.request.covered and not self.shell.has_phone(self.view.request.player)

    def _with_notices(self, message: Sequence[Shown]) -> list[Shown]:
        """The message, and what else the players must know."""
        view, unsaved, notices = self.view, self.table.unsaved, list(message)
        if News.COPIED in self._news:
            notices = [Styled(Msg("ui.continues-as-copy"), "accent")]
        elif News.SAVED_AGAIN in self._news and not unsaved:
            notices.append(Styled(Msg("ui.saved-again"), "good"))
        self._news = set()
        if misfit := view.misfit:
            notices.append(
                Styled(Msg("ui.misfit", number=misfit.place + 1, why=misfit.why, count=misfit.others), "bad")
            )
        elif at_odds := view.at_odds:
            move = self.table.entry(self.seat, at_odds.place).said
            more = Msg("ui.more-at-odds", count=at_odds.others) if at_odds.others else ""
            notice = Msg("ui.at-odds", move=move, why=at_odds.why, more=more)
            if at_odds.round:
                notice = Msg("ui.round-at-odds", round=at_odds.round, why=at_odds.why, more=more)
            notices.append(Styled(notice, "bad"))
        elif view.ending and view.gaps:
            notices.append(Styled(Msg("ui.gaps-at-the-end", count=len(view.gaps)), "accent"))
        elif view.ending:
            notices.append(Line(view.ending, Styled(verdict(view.summary), "accent")))
        if unsaved:
            notices.append(Styled(Msg("ui.unsaved-because", why=unsaved.message), "bad"))
        if isinstance(unsaved, Damaged):
            self.app.post_message(FoundDamage())
        return notices

    def own_chips(self) -> list[Chip]:
        """Those before the game's options."""
        request, space, chips = self.view.request, Msg("ui.space"), []
        if self.pasted:
            chips.append(Chip(Msg("ui.go-on-pasted", count=len(self.pasted)), self._go_on_pasting))
            chips.append(Chip(Msg("ui.drop-pasted"), self._drop_pasted))
        if request.throw and request.throw.lying:
            label = (
                Msg("ui.throw-again", count=len(request.throw.lying)) if self.digits_hold else Msg("ui.hold")
            )
            chips.append(Chip(label, self._space, space))
        elif request.throw:
            chips.append(Chip(Msg("ui.throw"), self._space, space))
        elif self._may_peek:
            chips.append(Chip(Msg("ui.hide" if self.cup_is_lifted else "ui.peek"), self._space, space))
        for name, value in self.view.suggested_rules.items():
            chips.append(
                Chip(self._house_rule(name, value), partial(self.change, ChangeRules({name: value})))
            )
        return chips

    def _house_rule(self, name: str, value: str) -> Msg:
        listing = self.table.setup.listing
        game, rule = listing.base, next(rule for rule in listing.house_rules if rule.name == name)
        return Msg("ui.use-house-rule", rule=rule_label(game, rule), value=value_label(game, rule, value))

    def _change_deck(self, deck: str, refused: Writing) -> None:
        self.change(ChangeRules({"deck": deck}))
        self.send(refused)

    # Sending

    def accepted(self, answer: Accepted) -> None:
        held, takes_its_place = self.held, not (self.pencil.is_down or answer.threw)
        if not takes_its_place:
            self.put_back_refused_paste()
        self.show_change(*answer.news)
        if answer.threw:
            throw = self.view.request.throw
            self.held = held if throw and throw.lying else frozenset()
            self.digits_hold, self.cup_is_lifted = True, self._may_peek
            self.draw_dice_and_log(thrown_around=held)
            if self.view.request.covered and not self._may_peek:
                self.say(Msg("hosting.cup-on-phone", player=self.view.request.player))
        if takes_its_place:
            self.refused_paste = None
            if self.pasted:
                self._go_on_pasting()

    def stale(self, text: str) -> None:
        was_for_a_cell = self.pencil.is_down
        self.show_change()
        self.box.refuse("" if was_for_a_cell else text, Refused(_RETRY))

    def refuse(
        self, intent: Writing, refusal: Refused, *notes: Shown, hotkeys: Hotkeys | None = None
    ) -> None:
        if self.pencil.is_down:
            super().refuse(intent, refusal, *notes, hotkeys=hotkeys)
            return
        if self.view.revision != self.table.revision:
            self._take_new_view()
        self.view = self.table.view(self.seat)  # whose log now has the refused move
        self.draw_dice_and_log()
        if self.pasted:
            notes = (Styled(Msg("ui.pasted-wait", count=len(self.pasted)), "accent"),)
        if self.view.request.throw and not refusal.unfinished:
            hotkeys = {"space": self._space}  # a child who pressed stray keys can always throw again
        super().refuse(intent, refusal, *notes, hotkeys=hotkeys)

    def ways_on(self, intent: Writing, refusal: Refused) -> Sequence[Chip]:
        if refusal.needs_confirming:
            return [Chip(Msg("ui.end-anyway"), partial(self.box.submit, intent.text), "⏎")]
        chips = list(super().ways_on(intent, refusal))
        if deck := refusal.other_deck:
            chips.insert(0, Chip(self._house_rule("deck", deck), partial(self._change_deck, deck, intent)))
        if self.pasted:
            chips += [
                Chip(Msg("ui.skip-line"), self._go_on_pasting),
                Chip(Msg("ui.drop-pasted"), self._drop_pasted),
            ]
        return chips

    def submit(self, intent: Intent) -> Accepted:
        """For what is not typed at the prompt. Raises a `Problem` unless the table accepts it."""
        match self.table.submit(self.seat, intent, self.view.revision):
            case Accepted() as answer:
                return answer
            case Refused(message):
                raise Restated(message)
            case Stale():
                self.show_change()
                raise Restated(_RETRY)

    def change(self, intent: Intent, *advice: Shown) -> None:
        self.show_change(Line(*self.submit(intent).news, *advice))

    def on_move_chosen(self, chosen: MoveChosen) -> None:
        self.send(Enter(text=chosen.line, as_record=True))

    # Pasting

    def on_prompt_field_lines_pasted(self, pasted: PromptField.LinesPasted) -> None:
        if self.pencil.is_down:
            self.box.submit(" ".join(pasted.lines))
            return
        self.pasted = [*pasted.lines, *self.pasted]
        self._go_on_pasting()

    def _go_on_pasting(self) -> None:
        lines, self.pasted, self.refused_paste = self.pasted, (), None
        match self.table.submit(self.seat, Paste(lines), self.view.revision):
            case Accepted(news):
                self.show_change(*news)
            case Refused() as refusal:
                line, *self.pasted = refusal.waiting
                self.refused_paste = line
                self.show_change()
                self.refuse(Enter(line, refusal.as_record), refusal)
            case Stale():
                self.pasted = lines
                self.show_change(Styled(_RETRY, "accent"))

    def put_back_refused_paste(self) -> None:
        """A correction may make it fit, so it waits with the others."""
        if self.refused_paste:
            self.pasted, self.refused_paste = [self.refused_paste, *self.pasted], None

    def _drop_pasted(self) -> None:
        self.pasted, self.refused_paste = (), None
        self.show_change()

    # Virtual dice

    def _end_tumble_on_key(self, message: Message) -> None:
        if isinstance(message, events.Key):
            self.board.side.tumble.end()

    def _hotkeys(self) -> Hotkeys:
        throw = self.view.request.throw
        places = range(len(throw.lying)) if throw and self.digits_hold else []
        holding = {str(place + 1): partial(self._hold, place) for place in places}
        return {**self.option_hotkeys(self.view.request), **holding, "space": self._space}

    def _space(self) -> None:
        request = self.view.request
        if self.box.refusal:
            self.box.reset()
        if request.throw and request.throw.lying and not self.digits_hold:
            self._hold()  # a stray space must not throw away dice that were typed in
        elif request.throw:
            self.accepted(self.submit(ThrowDice(self.held)))
        elif self._may_peek:
            self.cup_is_lifted = not self.cup_is_lifted
            self.draw_dice_and_log()
        elif request.covered:
            self.say(Msg("hosting.cup-on-phone", player=request.player))

    def _hold(self, *places: int) -> None:
        if self.pencil.is_down:
            self.show_change()
        self.held ^= frozenset(places)
        self.digits_hold = True
        self.draw_dice_and_log()

    def on_card_chosen(self, chosen: CardChosen) -> None:
        if not self.pencil.is_down:  # the table shown is not that of the entry being corrected
            self.send(self.intent_for(chosen.line, as_record=True))

    def on_die_chosen(self, chosen: DieChosen) -> None:
        self._hold(chosen.place)
