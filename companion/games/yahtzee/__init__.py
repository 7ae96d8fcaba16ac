"""Yahtzee as the table sees it. Its rules are in `referee`."""

from collections.abc import Callable

from companion.base.text import Line, Msg, Shown, Styled
from companion.core.columns import Columns, later_offer
from companion.core.sheet import At, BlankSheet, Cell, Row, Sheet
from companion.core.view import Dice, Offer, Prompt, Thing, Throw
from companion.families.open_dice import dice_opening
from companion.games.yahtzee.boxes import KEYS, name_of, short_name_of
from companion.games.yahtzee.calls import lines_for
from companion.games.yahtzee.card import ScoreCard
from companion.games.yahtzee.questions import Questions
from companion.notation import words
from companion.notation.moves import Move
from scoresheets.yahtzee import DICE_COUNT, FIXED_POINTS, LOWER, THROWS, UPPER


def _box_cell(card: ScoreCard, box: str) -> Cell:
    if box == "yahtzee" and card.extra_points:
        points = card.filled[box]
        return Cell(points + card.extra_points, f"{points}+{card.extra_points}", card.entries[box])
    return Cell(card.filled.get(box), None, card.entries.get(box))


def _distance_cell(card: ScoreCard) -> Cell:
    if card.bonus:
        return Cell(Styled(Msg("yahtzee.reached-mark"), "good"))
    if card.bonus_missed and card.to_bonus > 1:
        return Cell(Styled(Msg("yahtzee.missed-mark"), "faint"))
    return Cell(Styled(card.to_bonus, "faint"))


def _bonus_cell(card: ScoreCard) -> Cell:
    return Cell(card.bonus if card.bonus or card.bonus_missed else None)


def _bonus_line(card: ScoreCard) -> Msg:
    if card.bonus:
        return Msg("yahtzee.has-bonus", upper=card.upper_sum)
    if card.bonus_missed:
        return Msg("yahtzee.bonus-missed", upper=card.upper_sum)
    return Msg("yahtzee.bonus-needs", upper=card.upper_sum, count=card.to_bonus)


def _box_offer(box: str) -> Offer:
    """Before any dice are entered. A box with fixed points needs nothing more."""
    return Offer(f"score {box} {FIXED_POINTS.get(box, '')}", short_name_of(box), KEYS[box])


class Yahtzee(Questions, Columns):
    rows_are_rounds = False

    def words_before_number(self, at: At) -> str:
        return f"score {at.row}"

    def open_cells(self) -> list[At]:
        return [At(player, box) for player in self.active for box in self.cards[player].free]

    def called_out(self, player: str, text: str) -> list[str]:
        dice = self.dice_of(player)
        return lines_for(text, self.cards[player].choices(dice) if dice else {})

    def cell_of(self, move: Move, round_number: int) -> At | None:
        names_box = move.verb in (words.SCORE.en, words.STRIKE.en)
        return At(move.player, move.values[0]) if move.player and names_box else None

    def value_of_entry(self, move: Move) -> Shown:
        return Line(*move.parts[1:], gap="") if move.parts[1:] else move.form.verb

    def moved(self, move: Move, source: At, target: At) -> str:
        """Dice are worth what their new box gives, and so is one fixed box in the place of another."""
        if self.cell_of(move, self.round) is None:
            return super().moved(move, source, target)
        rest = move.parts[1:]
        if (
            len(rest) == 1
            and rest[0]
            and source.row != target.row
            and {source.row, target.row} <= set(FIXED_POINTS)
        ):
            rest = (FIXED_POINTS[str(target.row)],)
        return " ".join([f"{target.player}:", move.verb, str(target.row), *map(str, rest)])

    def prompt(self) -> Prompt:
        assert self.turn
        card = self.cards[self.turn]
        if not self.dice:
            boxes = [*map(_box_offer, card.free), *([later_offer(self.turn)] if self.active[1:] else [])]
            return Prompt(
                Msg("yahtzee.throws", player=self.turn),
                implied=["score", "roll"],
                offers=[Offer("roll ", Msg("yahtzee.enter-dice")), *boxes],
                throw=Throw(DICE_COUNT),
            )
        offers = [
            Offer(
                f"score {box}",
                Line(short_name_of(box), Styled(points, "strong" if points else "faint")),
                KEYS[box],
            )
            for box, points in card.choices(self.dice).items()
        ]
        if self.throws >= THROWS:
            return Prompt(Msg("yahtzee.picks", player=self.turn), implied=["score", "roll"], offers=offers)
        return Prompt(
            Msg("yahtzee.picks-or-throws", player=self.turn),
            implied=["score", "roll"],
            offers=[*offers, Offer("roll ", Msg("yahtzee.enter-dice"))],
            throw=Throw(DICE_COUNT, lying=self.dice),
        )

    def sheet(self) -> Sheet:
        upper_sum = self._row(Msg("yahtzee.upper-sum"), lambda card: Cell(card.upper_sum))
        return self._sheet(lambda box: self._box_row(box, name_of(box)), [upper_sum])

    def board(self) -> Sheet:
        """The sheet with each box's shorthand, and the distance to the bonus unless adjustments need its row."""
        adjusted = any(self.adjustments.values())
        distance = [] if adjusted else [self._row(Msg("yahtzee.to-bonus"), _distance_cell)]
        return self._sheet(lambda box: self._box_row(box, short_name_of(box), KEYS[box]), distance)

    def blank_sheet(self) -> BlankSheet:
        sheet, reminder = self.sheet(), Msg("yahtzee.blank-reminder", bonus_at=self.number("bonus-at"))
        return BlankSheet(sheet.corner, [row.label for row in sheet.rows], reminder)

    def _sheet(self, box_row: Callable[[str], Row], before_bonus: list[Row]) -> Sheet:
        bonus = self._row(Msg("yahtzee.bonus-row", at=self.number("bonus-at")), _bonus_cell)
        rows = [*map(box_row, UPPER), *before_bonus, bonus, *map(box_row, LOWER)]
        return Sheet(Msg("yahtzee.corner"), self.players, rows, self.total_rows())

    def _box_row(self, box: str, label: Msg, shorthand: str | None = None) -> Row:
        return Row(
            label, [self._box_or_move(player, box) for player in self.players], shorthand=shorthand, key=box
        )

    def _box_or_move(self, player: str, box: str) -> Cell:
        card = self.cards[player]
        if self.dice and player == self.turn and box not in card.filled:
            return Cell(move=f"score {box}")
        return _box_cell(card, box)

    def _row(self, label: Msg, cell: Callable[[ScoreCard], Cell]) -> Row:
        return Row(label, [cell(self.cards[player]) for player in self.players])

    def opening(self) -> list[Msg]:
        return dice_opening(self, DICE_COUNT)

    def panel(self) -> list[Thing]:
        lines: list[Thing] = []
        if self.turn:
            card = self.cards[self.turn]
            if self.throws >= THROWS:
                lines.append(Dice(self.dice))
            if self.dice:
                lines.append(Msg("yahtzee.throw-of", throw=self.throws, most=THROWS))
            else:
                lines.append(Styled(Msg("yahtzee.how-to-throw"), "typing"))
            if card.is_joker(self.dice):
                extra = card.extra_for(self.dice)
                joker = Msg("yahtzee.joker-with-extra", points=extra) if extra else Msg("yahtzee.joker")
                lines.append(Styled(joker, "good"))
            lines.append(_bonus_line(card))
        if short := [player for player in self.active if self.one_short(player)]:
            lines.append(Styled(Msg("yahtzee.one-short", players=short), "accent"))
        return lines

    def notes(self) -> list[Msg]:
        return [Msg("yahtzee.note-bonus")] if self.rules["bonus-at"] == "64" else []


GAME = Yahtzee
