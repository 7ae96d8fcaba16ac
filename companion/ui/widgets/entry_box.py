"""The prompt with its message line and its chips. Whatever can be typed here can also be picked."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input

from companion.base.text import Line, Msg, Shown, Styled, Word, fold, tidy
from companion.cards.deck import Card
from companion.table.intents import Reading, Refused
from companion.table.view import Pick, Preview
from companion.ui.shell import Steady
from companion.ui.widgets.chips import ARROWS, Chip, Chips, Chosen
from companion.ui.widgets.prompt import PromptField, PromptLabel
from companion.ui.widgets.words import Words

_PICKER_DELAY = 0.35  # long enough that the picker does not flash up between typed words
_CLEAR = Msg("ui.clear")

Hotkeys = Mapping[str, Callable[[], None]]
"""What keys do while there is nothing at the prompt to add to."""


class Grammar(NamedTuple):
    """Tells how a text is understood, and changes nothing."""

    picks: Callable[[str], list[Pick]]
    preview: Callable[[str], Preview]


class EntryBox(VerticalGroup, Steady):
    """Its screen answers `Submitted` by calling `reset` or `refuse`."""

    class Submitted(Message):
        def __init__(self, text: str, choice: int | None = None) -> None:
            super().__init__()
            self.text, self.choice = text, choice

    class Arrow(Message):
        """One of `lent_arrows`, pressed while nothing is typed."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, grammar: Grammar) -> None:
        super().__init__()
        self.grammar = grammar
        self.escape_clears = True
        self.question: Sequence[Shown] = ()  # stays on the message line until a reading or a refusal needs it
        self.lent_arrows: Container[str] = ()
        self.message = Words(id="message")
        self.chips = Chips(id="choices", most_rows=7)
        self.label = PromptLabel(id="label")
        self.field = PromptField(id="prompt")
        self.refusal: Refused | None = None  # of the text at the prompt
        self.picking = False
        self._asked: Refused | None = None  # as `refusal`, but it lasts while the answer is typed
        self._asked_about = ""
        self._picks: Sequence[Pick] = ()
        self._resting: Sequence[Chip] = ()
        self._resting_hotkeys: Hotkeys = {}
        self._hotkeys: Hotkeys = {}
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.message
        yield self.chips
        with HorizontalGroup():
            yield self.label
            yield self.field

    @property
    def is_idle(self) -> bool:
        """Nobody is typing or choosing."""
        return not self.field.value and self.chips.cursor is None

    # What its screen tells it

    def ask(self, label: Shown, chips: Sequence[Chip], hotkeys: Hotkeys | None = None) -> None:
        """What is asked and offered while nothing is being picked or put right."""
        self.label.show(label)
        self._resting, self._resting_hotkeys = chips, hotkeys or {}
        if not (self.picking or self.refusal):
            self._rest()

    def reset(self, *message: Shown) -> None:
        self.field.put("")
        self._asked = None
        self.message.show(*message, *self.question)
        self._rest()

    def begin(self, words: Shown = "") -> None:
        """Put the beginning of a line at the prompt, and show what can follow."""
        text, steering = self.ink.plain(words).strip(), self.chips.cursor is not None
        self.field.put(f"{text} " if text else "")
        self._open_picker(self.grammar.picks(self.field.value))
        if steering:
            chips = self.chips.chips
            self.chips.show(chips, next(place for place, chip in enumerate(chips) if chip.possible))

    def refuse(
        self,
        text: str,
        refusal: Refused,
        *notes: Shown,
        chips: Sequence[Chip] = (),
        hotkeys: Hotkeys | None = None,
    ) -> None:
        """The text stays. Unless it is unfinished it is selected, so that the next line cannot merge with it."""
        self._asked, self._asked_about = refusal, text.strip()
        goes_on = refusal.unfinished and bool(text.strip())
        self.field.put(f"{text.strip()} " if goes_on else text, selected=not goes_on)
        self.refusal, self.picking = refusal, False
        self._set_hotkeys(hotkeys or {})
        if refusal.needs_confirming or refusal.asks or refusal.unfinished:
            self.message.show(Styled(refusal.message, "accent"), *notes)
        elif refusal.readings and not refusal.rule:
            self.message.show(
                Line(Styled(refusal.message, "accent"), Styled(Msg("ui.how-to-answer"), "faint")), *notes
            )
        else:
            how = [Styled(Msg("ui.how-to-answer"), "faint")] if refusal.readings else []
            self.message.show(Line(Styled(Line("✗", refusal.message), "bad"), *how), *notes)
        readings = list(map(self._reading_chip, refusal.readings))
        if refusal.unfinished and (picks := self.grammar.picks(text)):
            self._picks = [pick for pick in picks if pick.possible] if refusal.asks else picks
            self.chips.show(self._picker(self._picks))
        elif readings and not (refusal.needs_confirming or refusal.rule):
            self.chips.show(readings)
        else:
            way_out = Msg("ui.play-on") if refusal.needs_confirming else _CLEAR
            self.chips.show([*readings, *chips, Chip(way_out, self.reset, Msg("ui.esc"))])

    def withdraw_refusal(self) -> None:
        """The text stays."""
        self._asked = None
        self._rest()

    def _reading_chip(self, reading: Reading) -> Chip:
        return Chip(
            Styled(self.ink.plain(reading.word), "strong"),
            partial(self.submit, reading.line, reading.choice),
            "⏎" if reading.default else reading.shorthand,
        )

    def _answer(self, text: str) -> Reading | None:
        """The reading that this text chooses, of those that were last asked about."""
        typed = fold(tidy(text))
        for reading in self._asked.readings if self._asked else ():
            is_unchanged = typed == fold(tidy(reading.line))
            if typed == reading.shorthand or typed in reading.spellings or (reading.default and is_unchanged):
                return reading
        return None

    def _meant(self, text: str) -> str:
        """What is typed after a refusal goes on with that line or replaces it, whichever alone can be read."""
        if self._asked is None or self._asked.asks:
            return text
        before, other = f"{self._asked_about} ", ""
        if self._asked.unfinished:
            other = text.removeprefix(before).strip() if text.startswith(before) else ""
        elif self._asked.rule:  # a joker without its colour
            other = before + text
        preview = self.grammar.preview
        return other if other and preview(text) == Preview() and preview(other).reading else text

    def chips_for(self, picks: Sequence[Pick]) -> list[Chip]:
        return [
            Chip(pick.word, partial(self._pick, pick), None, pick.possible, _group(pick.word))
            for pick in picks
        ]

    def submit(self, text: str, choice: int | None = None) -> None:
        self.post_message(self.Submitted(text, choice))

    def _rest(self) -> None:
        self.refusal, self.picking = None, False
        self._set_hotkeys(self._resting_hotkeys)
        if self.chips.chips is not self._resting or self.chips.cursor is not None:
            self.chips.show(self._resting)

    def _set_hotkeys(self, hotkeys: Hotkeys) -> None:
        self._hotkeys = self.field.hotkeys = hotkeys

    # Picking

    def _open_picker(self, picks: Sequence[Pick], cursor: int | None = None) -> None:
        self.refusal, self.picking = None, True
        self._set_hotkeys({} if self.field.value else self._resting_hotkeys)
        self._preview()
        self._picks = picks
        self.chips.show(self._picker(picks), cursor)

    def _picker(self, picks: Sequence[Pick]) -> list[Chip]:
        text, chips = self.field.value, self.chips_for(picks)
        group = "wild" if any(chip.group for chip in chips) else None
        if text.strip():
            if answer := self._answer(text):
                chips.append(self._reading_chip(answer)._replace(group=group))
            elif self.grammar.preview(text).reading:
                chips.append(Chip(Msg("ui.done"), partial(self.submit, text), "⏎", group=group))
            chips.append(Chip("⌫", self._unpick, group=group))
        return [*chips, Chip(_CLEAR, self.reset, Msg("ui.esc"), group=chips[-1].group if chips else None)]

    def _pick(self, pick: Pick) -> None:
        line = self.ink.plain(Line(self.field.value.rstrip(), pick.word)).strip()
        if pick.completes:  # entering a greyed-out word says why it is
            self.submit(line)
            return
        first_chips, cursor = [chip.label for chip in self.chips.chips[:3]], self.chips.cursor
        self.begin(line)
        following = self._picks
        if (
            len(following) == 1
            and isinstance(following[0].word, Word)
            and not self.grammar.preview(line).reading
        ):
            self._pick(following[0])  # a lone `to` or `on` is no choice
        elif first_chips == [pick.word for pick in following[:3]]:  # the same grid again: stay in place
            self.chips.show(self.chips.chips, cursor)

    def _unpick(self) -> None:
        self.begin(self.field.value.rstrip().rpartition(" ")[0])

    # Typing

    def on_input_changed(self, changed: Input.Changed) -> None:
        changed.stop()
        text = self.field.value
        if not text:
            self._asked = None
        if self.refusal or self.chips.cursor is not None or (self.picking and not text):
            self._rest()
        self._preview()
        if self._timer:
            self._timer.stop()
        if text.strip() and text.endswith(" "):
            self._timer = self.set_timer(_PICKER_DELAY, partial(self._offer_picks, text))

    def _offer_picks(self, text: str) -> None:
        if self.field.value == text and not self.refusal and (picks := self.grammar.picks(text)):
            self._open_picker(picks, self.chips.cursor)

    def _preview(self) -> None:
        text, preview = self.field.value, Preview()
        if answer := self._answer(text):
            preview = Preview(answer.word)
        elif text.strip():
            preview = self.grammar.preview(self._meant(text))
        if preview.reading:
            self.message.show(Line(Styled("→", "faint"), preview.reading))
        elif preview.missing and self.picking:
            self.message.show(Styled(preview.missing, "faint"))
        else:
            self.message.show(*self.question)

    def on_prompt_field_hotkey(self, hotkey: PromptField.Hotkey) -> None:
        hotkey.stop()
        self.post_message(Chosen(self._hotkeys[hotkey.key]))

    def on_key(self, event: events.Key) -> None:
        """These keys depend on what is at the prompt. Where they have no use here, they go on to the bindings."""
        key, text = event.key, self.field.value
        busy = self.picking or self.chips.cursor is not None
        offers_words = self.refusal is not None and (self.refusal.unfinished or bool(self.refusal.readings))
        leaves_chips = self.chips.cursor is None or (key == "up" and self.chips.is_at_top)
        if key in self.lent_arrows and leaves_chips and not (text or self.picking):
            self._rest()
            self.post_message(self.Arrow(key))
        elif key == "delete" and key in self._hotkeys and not text:
            self.post_message(Chosen(self._hotkeys[key]))
        elif key in ("up", "down") or (key in ARROWS and (not text or busy or offers_words)):
            self.chips.steer(key)
        elif key == "enter":
            self._enter(text)
        elif key == "tab":
            self.begin(text)
        elif key == "escape" and (busy or self.refusal or (text and self.escape_clears)):
            self.reset()
        else:
            return
        event.stop()

    def _enter(self, text: str) -> None:
        if self.chips.choose():
            return
        if answer := self._answer(text):
            self.submit(answer.line, answer.choice)
        elif text.strip():
            self.submit(self._meant(text))
        elif "enter" in self._hotkeys:
            self.post_message(Chosen(self._hotkeys["enter"]))


def _group(word: Shown) -> str | None:
    """Cards stand in a row for each suit."""
    return (word.suit or "wild") if isinstance(word, Card) else None
