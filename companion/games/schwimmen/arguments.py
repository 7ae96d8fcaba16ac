"""How Schwimmen reads its hands, their values and a round's losers."""

import re

from companion.base.names import name_key
from companion.base.text import Msg, fold
from companion.cards.deck import Card
from companion.notation import words
from companion.notation.args import CARD, Many, PlayerArg, Reader, Token, take_arithmetic
from scoresheets.schwimmen import VALUES

HAND = 3


class Cards(Many[Card]):
    """Reads any number, so that a rule can refuse it, but the picker stops at the right one."""

    def __init__(self, count: int) -> None:
        super().__init__(CARD)
        self.count = count

    def read(self, reader: Reader) -> tuple[Card, ...]:
        cards = super().read(reader)
        if len(cards) >= self.count:
            reader.enough_of(CARD)
        return cards


def read_value(word: str) -> float | None:
    word = word.replace("½", ".5").replace(",", ".")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]{1,2})?", word):
        return None
    value = float(word)
    return int(value) if value.is_integer() else value


class Value(Token[float]):
    keys = "number"

    def read(self, reader: Reader) -> float:
        if (terms := take_arithmetic(reader)) is None:
            return super().read(reader)
        reader.parts.append(sum(terms))
        return sum(terms)


class Loser(PlayerArg):
    """Names may be joined by `and`. With no verb in front, a letter or two is a mistyped card and no name."""

    def read(self, reader: Reader) -> str:
        if reader.parts and fold(reader.peek(self)) in words.AND.spellings:
            reader.accept()
        word = reader.peek(self)
        is_name = any(name_key(player).split()[0] == name_key(word) for player in reader.context.players)
        if reader.at == 0 and len(word) < 3 and not is_name:
            raise self.mismatch(word)
        return super().read(reader)


THREE = Cards(HAND)
VALUE = Value(Msg("schwimmen.a-value"), read_value, VALUES)
