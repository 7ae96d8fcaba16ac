"""Mäxle: bluffing with two dice under a cup."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from companion.base.errors import Foul, Refusal
from companion.base.text import Msg, Styled, Word, fold
from companion.core.columns import Columns
from companion.core.house_rules import number
from companion.core.view import Dice, InPlay, Ladder, Offer, Prompt, Thing, Throw, Verdict
from companion.families.open_dice import dice_opening
from companion.families.penalty_cards import PenaltyCards
from companion.notation import words
from companion.notation.args import Arg, Context, DiceArg, Maybe, Number, Part, Reader
from companion.notation.moves import By, Move, move, question
from scoresheets.maexle import LADDER, MAEXLE, is_true, place, roll_of, stake

SHAKE = Word("shake", "schütteln", "schüttle")
FOUND = Word("found", "gefunden", "rolled gewürfelt")
NAME = Word("Mäxle", "Mäxle", "mäxchen")


class Rolls(DiceArg):
    """Dice written in pairs, the higher die first, as players say them."""

    keys = "words"

    def __init__(self, most: int) -> None:
        self.most = most

    def read(self, reader: Reader) -> tuple[int, ...]:
        start, faces = len(reader.parts), list[int]()
        while not faces or not reader.finished():
            if fold(reader.peek(self)) in NAME.spellings:
                reader.accept()
                faces += (2, 1)
            elif faces and not reader.peek(self)[0].isdigit():
                break
            else:
                faces += super().read(reader)
        if len(faces) % 2 or len(faces) > 2 * self.most:
            raise Refusal("maexle.rolls/two-dice", count=len(faces))
        if len(faces) == 2 * self.most:
            reader.enough_of(self)
        rolls = tuple(map(roll_of, faces[::2], faces[1::2]))
        reader.parts[start:] = rolls
        return rolls

    def options(self, context: Context) -> Sequence[Part]:
        return LADDER


class OneRoll(Arg[int]):
    rolls = Rolls(most=1)
    label = rolls.label

    def read(self, reader: Reader) -> int:
        return self.rolls.read(reader)[0]


ROLL = OneRoll()


def spoken(roll: int) -> Word | int:
    return NAME if roll == MAEXLE else roll


class Cup(NamedTuple):
    """Virtual dice."""

    roller: str
    roll: int | None  # None to those who may not look

    def as_known_to(self, player: str | None) -> "Cup":
        return self if player == self.roller else Cup(self.roller, None)


class Maexle(PenaltyCards, Columns):
    house_rules = (number("out-at", 5, 1, 99),)
    number_verb = words.PENALTY

    def start(self) -> None:
        self.claim: int | None = None
        self.claimer = self.starter
        self.cup: Cup | None = None  # behind the claim
        self.shaken: Cup | None = None  # of the player who has yet to claim
        self.uncovered: int | None = None

    def as_known_to(self, player: str | None) -> Self:
        if not (self.cup or self.shaken):
            return self
        seen = copy(self)
        seen.cup = self.cup.as_known_to(player) if self.cup else None
        seen.shaken = self.shaken.as_known_to(player) if self.shaken else None
        return seen

    def before(self, move: Move) -> None:
        if move.verb == words.DOUBT.en and self.claim:
            self.require(move.player == self.turn, "maexle.who-doubts", player=move.player, turn=self.turn)

    @move(SHAKE, ROLL, secret=True)
    def shake(self, player: str, roll: int) -> None:
        if self.claim == MAEXLE:
            raise Refusal("maexle.maexle/nothing-higher")
        self.require_no_foul(self.shaken is None, Foul.EXTRA_THROW, "maexle.turn/shaken", player=player)
        self.shaken, self.uncovered = Cup(player, roll), None

    @move(words.CLAIM, ROLL)
    def make_claim(self, player: str, roll: int) -> None:
        if self.claim:
            self._require_higher(roll, self.claim)
        self.claim, self.claimer = roll, player
        self.said = Msg("said.claim", player=player, first=spoken(roll))
        self.cup, self.shaken, self.uncovered = self.shaken, None, None
        self.turn = self.next_after(player)

    def _require_higher(self, claim: int, last: int) -> None:
        self.require(last != MAEXLE, "maexle.maexle/nothing-higher")
        self.require(place(claim) > place(last), "maexle.must-outbid", claim=claim, last=last)

    @move(words.DOUBT, ROLL)
    @move(words.DOUBT, uncovers=True)
    def doubt(self, player: str, entered: int | None = None) -> None:
        if self.claim is None:
            raise Refusal("maexle.doubt/no-claim")
        self.require(self.shaken is None, "maexle.doubt/believed", player=player)
        if self.cup is None and entered is None:
            raise Refusal("maexle.doubt/dice-missing")
        in_cup = self.cup.roll if self.cup else entered
        self.require(entered in (None, in_cup), "maexle.doubt/other-dice")
        found = entered or in_cup
        if found is None:  # the doubt is allowed, but only the table can lift the cup
            return
        true = is_true(self.claim, found)
        self.tell(
            "maexle.was-true" if true else "maexle.was-lie", claim=spoken(self.claim), found=spoken(found)
        )
        self._lose_by_play(player if true else self.claimer, stake(self.claim))
        self.uncovered = found

    @move(words.BELIEVE)
    def believe(self, player: str) -> None:
        if self.claim != MAEXLE:
            raise Refusal("maexle.maexle/believe")
        self._lose_by_play(player, 1)

    @move(words.PENALTY, Maybe(Number((1, 2))), by=By.ANYONE, sheet=True)
    def penalty(self, player: str, cards: int | None) -> None:
        if cards not in (None, 1, 2):
            raise Refusal("maexle.scoring/amount", count=cards)
        self._lose(player, cards or 1)

    def called_out(self, player: str, text: str) -> list[str]:
        """A name alone takes a card, unless the round is being refereed."""
        text = "" if fold(text) in words.LOST.spellings else text
        return [] if self.claim or self.shaken or text not in ("", "1", "2") else [f"penalty {text}"]

    def _lose_by_play(self, player: str, cards: int) -> None:
        self.tell("penalties.takes", player=player, count=cards)
        self._lose(player, cards)

    def _lose(self, player: str, cards: int) -> None:
        self.penalise_and_restart(player, cards)
        self.start()

    def drop_unfinished(self) -> None:
        self.start()

    def restart_round(self) -> None:
        super().restart_round()
        self.start()

    @question(words.CLAIM, ROLL, FOUND, ROLL)
    def judge_doubt(self, claim: int, found: int) -> Verdict:
        true, cards = is_true(claim, found), stake(claim)
        key = "maexle.doubt/doubter-loses" if true else "maexle.doubt/claimer-loses"
        answer = {"loser": "doubter" if true else "claimer", "cards": cards}
        return Verdict(answer, Msg(key, claim=spoken(claim), found=spoken(found), count=cards))

    @question(words.CLAIM, ROLL, words.AFTER, ROLL)
    def judge_claim(self, claim: int, last: int) -> Verdict:
        self._require_higher(claim, last)
        return Verdict(True, Msg("maexle.must-outbid/does", claim=spoken(claim), last=last))

    @question(Rolls(most=2))
    def compare(self, rolls: tuple[int, ...]) -> Verdict:
        low, high = min(rolls, key=place), max(rolls, key=place)
        if len(rolls) == 1:
            return Verdict(place(high), Msg("maexle.rolls/place", roll=spoken(high), place=place(high)))
        if low == high:
            return Verdict("equal", Msg("maexle.rolls/equal", roll=spoken(high)))
        places = {"high_place": place(high), "low_place": place(low)}
        return Verdict(str(high), Msg("maexle.rolls/higher", high=spoken(high), low=low, **places))

    def prompt(self) -> Prompt:
        doubt = Offer("doubt" if self.cup else "doubt ", shorthand="?")
        if self.claim == MAEXLE:
            offers = [Offer("believe", shorthand="!"), doubt]
            return Prompt(Msg("maexle.believes-or-doubts", player=self.turn), offers=offers)
        claims = [Offer(f"claim {roll}", spoken(roll)) for roll in LADDER]
        may_doubt = self.claim is not None and self.shaken is None
        return Prompt(
            Msg("maexle.claims-or-doubts" if may_doubt else "maexle.claims", player=self.turn),
            implied=["claim"],
            offers=[doubt, *claims] if may_doubt else claims,
            throw=None if self.shaken else Throw(2, verb=SHAKE.en),
            covered=self.shaken is not None,
        )

    def lying_open(self) -> InPlay:
        return InPlay(claim=self.claim)

    def opening(self) -> list[Msg]:
        return dice_opening(self, 2)

    def panel(self) -> list[Thing]:
        lines: list[Thing] = []
        if self.shaken and self.shaken.roll:
            lines.append(Styled(Msg("maexle.for-your-eyes", player=self.shaken.roller), "accent"))
            lines.append(Dice(divmod(self.shaken.roll, 10)))
        if self.uncovered:
            lines += [Msg("maexle.uncovered"), Dice(divmod(self.uncovered, 10))]
        if self.claim:
            lines.append(
                Msg("maexle.standing", player=self.claimer, claim=Styled(spoken(self.claim), "strong"))
            )
        return [*lines, Ladder(LADDER, reached=place(self.claim) if self.claim else 0)]


GAME = Maexle
