"""Hausnummern: build the highest three-digit number from dice, then the lowest."""

import re

from companion.base.errors import Refusal, Unreadable
from companion.base.text import Line, Msg, Shown, Styled, Word
from companion.core.columns import Gaps, later_offer
from companion.core.house_rules import number, one_of
from companion.core.seating import OpenSeating
from companion.core.sheet import At, BlankSheet, Cell, Digits, Row, Sheet
from companion.core.view import Dice, Offer, Places, Prompt, Tally, Thing, Throw, Verdict
from companion.families.open_dice import dice_opening
from companion.notation import words
from companion.notation.args import DICE, Arg, Keyword, Many, Number, OneOf, Reader
from companion.notation.moves import Move, move, question
from scoresheets.hausnummern import DIGITS, best, can_be_thrown, holders_of_best, is_high

FACES = range(1, 7)
HIGH = Word("high", "hoch", "highest höchste")
AIM = OneOf(HIGH, Word("low", "tief", "lowest niedrig kleinste"))


class HouseNumber(Number):
    """`645`, and after its verb also `6 4 5`. Without a verb, digits that stand apart are a throw."""

    keys = "number"

    def read(self, reader: Reader) -> int:
        after_verb = reader.at > 0
        value = super().read(reader)
        while after_verb and 0 < value < 100:
            if reader.finished():
                reader.wanted.append(self)
                break
            if not re.fullmatch(r"[0-9]", digit := reader.peek(self)):
                break
            reader.accept()
            reader.parts[-1] = value = 10 * value + int(digit)
        return value


class Rival(Arg[int]):
    """`vs 654`."""

    versus, number = Keyword(words.VS), HouseNumber(FACES)
    label = versus.label

    def read(self, reader: Reader) -> int:
        self.versus.read(reader)
        return self.number.read(reader)


def _aim(round_number: int) -> Msg:
    return Msg("hausnummern.high" if is_high(round_number) else "hausnummern.low")


class Hausnummern(Gaps, OpenSeating):
    house_rules = (number("rounds", 6, 1, 99), one_of("tie", "each", "nobody"))
    score_label = Msg("hausnummern.rounds-won")

    def start(self) -> None:
        self.numbers: dict[str, int] = {}  # of this round
        self.digits: list[int] = []  # set aside in this turn
        self.last_throw: tuple[int, ...] = ()
        self.last_number: tuple[str, int] | None = None

    @property
    def high(self) -> bool:
        return is_high(self.round)

    @property
    def dice_left(self) -> int:
        return DIGITS - len(self.digits)

    @property
    def _written_digits(self) -> str:
        return "".join(map(str, self.digits))

    def require_turn(self, player: str) -> None:
        if player != self.turn:
            self.digits = []  # if the table allows this, the dice were somebody else's
        super().require_turn(player)
        self._require_empty_cell(player)

    def out_of_turn(self, move: Move) -> None:
        self._require_empty_cell(move.player)

    def _require_empty_cell(self, player: str | None) -> None:
        if player in self.this_round:
            raise Refusal("common.once", player=player)

    @move(words.ROLL, DICE)
    def roll(self, player: str, dice: tuple[int, ...]) -> None:
        due = self.dice_left
        self.require(len(dice) == due, "hausnummern.turn/dice-count", due=due, count=len(dice))
        self.digits.append(best(dice, self.high))
        self.last_throw = dice
        if not self.dice_left:
            number = int(self._written_digits)
            self.tell("hausnummern.built", player=player, number=number)
            self._enter(player, number)

    @move(words.SCORE, HouseNumber(FACES), sheet=True)
    def score_number(self, player: str, number: int) -> None:
        self.require(can_be_thrown(number), "hausnummern.numbers", number=number)
        fits = player != self.turn or str(number).startswith(self._written_digits)
        self.require(fits, "hausnummern.digit-order/set-aside", number=number, digits=Line(*self.digits))
        self._enter(player, number)

    def _enter(self, player: str, number: int) -> None:
        self.numbers[player] = number
        self.last_number = (player, number)
        self.write(player, number)
        self._go_on(player)

    def leave_open(self, player: str) -> None:
        self._go_on(player)

    def _go_on(self, done: str) -> None:
        waiting = self.still_missing()
        if done == self.turn:
            self.digits = []
            self.turn = waiting[0] if waiting else None
        if not waiting:
            if self.numbers:
                self._award_point()
            self.numbers = {}
            self.next_round(starter=self.active[0])

    def round_so_far(self) -> dict[str, int | None]:
        return {
            player: self.numbers.get(player, 0) if player in self.this_round else None
            for player in self.active
        }

    def open_cells(self) -> list[At]:
        return [at for at in super().open_cells() if not (self.digits and at.player == self.turn)]

    def _cancel_out(self, best_numbers: int) -> bool:
        return best_numbers > 1 and self.rules["tie"] == "nobody"

    def _award_point(self) -> None:
        winners = holders_of_best(self.numbers, self.high)
        number = self.numbers[winners[0]]
        if self._cancel_out(len(winners)):
            self.tell("hausnummern.tied", players=winners, number=number)
            return
        self.tell("hausnummern.round-won", players=winners, number=number)
        for player in winners:
            self.points[player] += 1
            entry = self.this_round[player].entry
            self.put_cell(player, Cell(Styled(number, "good"), Msg("hausnummern.won-mark"), entry))

    def drop_unfinished(self) -> None:
        self.start()
        self.cells.pop(self.round, None)

    def between_rounds(self) -> bool:
        return not (self.this_round or self.digits)

    def seats_changed(self) -> None:
        self.turn = self.starter = self.active[0]

    @question(AIM, DICE)
    def choose_digit(self, aim: str, dice: tuple[int, ...]) -> Verdict:
        if len(dice) > DIGITS:
            raise Unreadable("hausnummern.too-many-dice", count=len(dice))
        high = aim == HIGH.en
        key, digit = "hausnummern.which-die/high" if high else "hausnummern.which-die/low", best(dice, high)
        return Verdict(digit, Msg(key, dice=Line(*dice), digit=digit))

    @question(AIM, HouseNumber(FACES), Many(Rival()))
    def compare(self, aim: str, first: int, rivals: tuple[int, ...]) -> Verdict:
        numbers, high = dict(enumerate((first, *rivals), 1)), aim == HIGH.en
        for built in numbers.values():
            if not can_be_thrown(built):
                raise Unreadable("hausnummern.numbers", number=built)
        places = holders_of_best(numbers, high)
        number = numbers[places[0]]
        if self._cancel_out(len(places)):
            return Verdict([], Msg("hausnummern.house-tie/nobody", number=number, count=len(places)))
        if len(places) > 1:
            return Verdict(places, Msg("hausnummern.tie/each", number=number, count=len(places)))
        key = "hausnummern.scoring/highest" if high else "hausnummern.scoring/lowest"
        return Verdict(places, Msg(key, number=number))

    def prompt(self) -> Prompt:
        throw, values = Throw(self.dice_left), {"player": self.turn, "aim": _aim(self.round)}
        if not self.digits:
            offers = [
                Offer("score ", Msg("hausnummern.whole-number")),
                Offer("roll ", Msg("hausnummern.throw-by-throw"), shorthand="+"),
                later_offer(self.turn),
            ]
            return Prompt(Msg("hausnummern.builds", **values), None, ["score", "roll"], offers, throw)
        if self.dice_left == 1:
            offers = [Offer(f"roll {face}", face) for face in FACES]
        else:
            offers = [Offer("roll ", Msg("hausnummern.enter-dice"), shorthand="+")]
        label = Msg("hausnummern.throws", count=self.dice_left, **values)
        return Prompt(label, implied=["roll"], offers=offers, throw=throw)

    def heading(self) -> list[Shown]:
        return super().heading() if self.finished else [*super().heading(), self._goal()]

    def _goal(self) -> Msg:
        return Msg("hausnummern.highest-wins" if self.high else "hausnummern.lowest-wins")

    def sheet(self) -> Sheet:
        def cell(round_number: int, player: str) -> Cell:
            if self.digits and (round_number, player) == (self.round, self.turn):
                return Cell(Digits(tuple(self.digits), DIGITS))
            return self.cells.get(round_number, {}).get(player, Cell())

        rows = [
            Row(
                Line(played, _aim(played)),
                [cell(played, name) for name in self.players],
                played == self.round,
                key=played,
            )
            for played in range(1, self.number("rounds") + 1)
        ]
        return Sheet(Msg("common.round"), self.players, rows, self.total_rows())

    def blank_sheet(self) -> BlankSheet:
        labels = [
            Line(played, Msg("hausnummern.blank-highest" if is_high(played) else "hausnummern.blank-lowest"))
            for played in range(1, self.number("rounds") + 1)
        ]
        return BlankSheet(Msg("common.round"), labels, Msg("hausnummern.blank-reminder"))

    def opening(self) -> list[Msg]:
        return dice_opening(self, DIGITS)

    def panel(self) -> list[Thing]:
        if self.finished:
            return []
        lines: list[Thing] = [Styled(self._goal(), "accent")]
        if self.numbers:
            leaders = holders_of_best(self.numbers, self.high)
            lines.append(Msg("hausnummern.to-beat", number=self.numbers[leaders[0]], players=leaders))
        if self.digits:
            set_aside = Places(Msg("hausnummern.so-far"), (*self.digits, *[None] * self.dice_left))
            return [*lines, Dice(self.last_throw), set_aside]
        if self.last_number:
            player, number = self.last_number
            return [*lines, Msg("hausnummern.last-number", player=player), Tally(abs(number))]
        return [*lines, Styled(Msg("hausnummern.how-to-enter"), "typing")]


GAME = Hausnummern
