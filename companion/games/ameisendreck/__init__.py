"""Ameisendreck: every number has its gesture, and the slowest takes a card."""

from companion.base.errors import Refusal
from companion.base.text import Line, Msg, Styled
from companion.core.columns import Columns
from companion.core.house_rules import number
from companion.core.sheet import Cell, Row, Sheet
from companion.core.view import Dice, Gesture, Offer, Prompt, Thing, Throw
from companion.families.open_dice import OpenDice
from companion.families.penalty_cards import PenaltyCards
from companion.notation import words
from companion.notation.args import DICE, Maybe, Number
from companion.notation.moves import By, move

GESTURES = {
    1: Gesture("clap", Msg("ameisendreck.clap")),
    2: Gesture("arms-up", Msg("ameisendreck.arms-up")),
    3: Gesture("cover-ears", Msg("ameisendreck.cover-ears")),
    4: Gesture("call-cuckoo", Msg("ameisendreck.call-cuckoo")),
    5: Gesture("hold-nose", Msg("ameisendreck.hold-nose")),
    6: Gesture("call-ameisendreck", Msg("ameisendreck.call-ameisendreck")),
}


class Ameisendreck(OpenDice, PenaltyCards, Columns):
    house_rules = (number("out-at", 3, 1, 99),)
    number_verb = words.PENALTY

    @move(words.ROLL, DICE)
    def roll(self, player: str, dice: tuple[int, ...]) -> None:
        """A second roll needs no verdict on the first: that one was unclear."""
        self.one_die(player, dice)

    @move(words.PENALTY, Maybe(Number()), by=By.ANYONE, sheet=True)
    def penalty(self, player: str, cards: int | None) -> None:
        if cards not in (None, 1):
            raise Refusal("ameisendreck.scoring/amount", count=cards)
        self.show_throw(None)
        self.penalise_and_restart(player)

    @move(words.UNCLEAR, by=By.TABLE, shared=True)
    def unclear(self) -> None:
        self.show_throw(None)
        self.tell("ameisendreck.again", player=self.turn)

    def restart_round(self) -> None:
        super().restart_round()
        self.show_throw(None)

    def prompt(self) -> Prompt:
        """A digit is always a seat, never a die: real dice need no entry."""
        slowest = [
            Offer(f"{player}: penalty", player, shorthand=str(seat), instant=True)
            for seat, player in enumerate(self.players, 1)
        ]
        return Prompt(
            Msg("ameisendreck.who" if self.thrown else "ameisendreck.rolls", player=self.turn),
            offers=[*slowest, Offer("unclear", default=bool(self.thrown)), Offer("roll ")],
            throw=Throw(1),
        )

    def board(self) -> Sheet:
        """The sheet, and below it the seat numbers by which the slowest is named."""
        sheet = self.sheet()
        if self.finished:
            return sheet
        seats = [
            Cell(None if player in self.out else Styled(seat, "accent"))
            for seat, player in enumerate(self.players, 1)
        ]
        return sheet._replace(footer=[*sheet.footer, Row(Msg("ameisendreck.seat"), seats)])

    def panel(self) -> list[Thing]:
        if not self.thrown:
            return [Line(Styled(face, "strong"), gesture.name) for face, gesture in GESTURES.items()]
        return [Dice(self.thrown), GESTURES[self.thrown[0]]]

    def notes(self) -> list[Msg]:
        return [Msg("ameisendreck.how-to-enter")]


GAME = Ameisendreck
