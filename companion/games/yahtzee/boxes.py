"""How boxes and what goes into them are typed and shown."""

import re

from companion.base.text import Msg, Word, fold
from companion.notation.args import DiceArg, OneOf, Reader, Token, word_hint
from scoresheets.yahtzee import BOXES, DICE_COUNT

KEYS = dict(zip(BOXES, "abcdefghijklm", strict=True))
_ABBREVIATED = ("small-straight", "large-straight")
_WORDS = (
    Word("ones", "einser", "1er 1s aces einsen einer"),
    Word("twos", "zweier", "2er 2s zweien"),
    Word("threes", "dreier", "3er 3s dreien"),
    Word("fours", "vierer", "4er 4s vieren"),
    Word("fives", "fünfer", "5er 5s fünfen"),
    Word("sixes", "sechser", "6er 6s sechsen"),
    Word(
        "three-kind",
        "dreierpasch",
        "3er-pasch 3-pasch drei-gleiche 3-gleiche three-of-a-kind 3-of-a-kind 3-kind drilling",
    ),
    Word(
        "four-kind",
        "viererpasch",
        "4er-pasch 4-pasch vier-gleiche 4-gleiche four-of-a-kind 4-of-a-kind 4-kind vierling",
    ),
    Word("full-house", "full-house", "volles-haus full-haus full fh"),
    Word(
        "small-straight",
        "kleine-straße",
        "kl-straße kleine kl-str kleine-str sm-straight small little-straight short-straight",
    ),
    Word(
        "large-straight",
        "große-straße",
        "gr-straße große gr-str große-str lg-straight big-straight long-straight large",
    ),
    Word(
        "yahtzee", "yahtzee", "kniffel yatzy yatzee 5er-pasch fünferpasch fünfling five-of-a-kind 5-of-a-kind"
    ),
    Word("chance", "chance"),
)


def name_of(box: str) -> Msg:
    return Msg(f"yahtzee.word-{box}")


def short_name_of(box: str) -> Msg:
    return Msg(f"yahtzee.short-{box}") if box in _ABBREVIATED else name_of(box)


def run_together(text: str) -> str:
    return re.sub(r"[-._ ]", "", fold(text))


class Box(OneOf):
    """A box, however its words are joined: `3er-Pasch`, `3er Pasch`, `kl. Straße`, `three of a kind`."""

    def __init__(self) -> None:
        super().__init__(*_WORDS, label=Msg("yahtzee.a-box"))
        self.by_spelling = {run_together(spelling): word for word in _WORDS for spelling in word.spellings}

    def read(self, reader: Reader) -> str:
        typed = reader.peek(self)
        for length in (4, 3, 2, 1):
            phrase = reader.words[reader.at : reader.at + length]
            if word := self.by_spelling.get(run_together("".join(phrase))):
                reader.accept(word, words=len(phrase))
                return word.en
        raise self.mismatch(typed, word_hint(typed, _WORDS, reader.context))


class PickedDice(DiceArg):
    """Any number of dice is read, but the picker asks for no more than `picked`."""

    def __init__(self, picked: int) -> None:
        self.picked = picked
        self.keys = "dice" if picked else "words"

    def read(self, reader: Reader) -> tuple[int, ...]:
        faces: tuple[int, ...] = ()
        try:
            faces = super().read(reader)
        finally:
            if len(faces) >= self.picked:
                reader.enough_of(self)
        return faces


def _read_points(word: str) -> int | None:
    """Five digits or more are dice."""
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,4}", word) else None


BOX = Box()
POINTS = Token(Msg("yahtzee.points-or-dice"), _read_points, offered=[*range(31), 40, 50])
THROWN = PickedDice(DICE_COUNT)
IN_PLACE_OF_POINTS = PickedDice(0)
