"""The kinds of argument that moves take. Each reads itself and knows what a picker can offer for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from companion.base.errors import Ambiguous, Incomplete, Problem, Unreadable
from companion.base.names import LONGEST_NAME, Name, checked_name, find_player, name_key
from companion.base.text import Line, Msg, Shown, Word, clipped, fold, near_ones
from companion.cards.deck import COLOURS, Card, Deck, Rank, Suit
from companion.cards.names import read_card, read_rank, read_suit
from companion.notation.arithmetic import terms_of
from companion.notation.words import AFTER

LONGEST_LIST = 120

Part: TypeAlias = Word | Line | Card | str | int | float
"""One word of a move, which can be written in a record and shown in either language."""

T = TypeVar("T")
Value = TypeVar("Value", covariant=True)
Other = TypeVar("Other", covariant=True)
PartValue = TypeVar("PartValue", bound=Part, covariant=True)


@dataclass(frozen=True)
class Context:
    """All that reading depends on. The state of play is not part of it."""

    players: Sequence[str]
    deck: Deck | None = None
    prompt: str | None = None  # the language of the prompt; None in a record

    @property
    def suits(self) -> tuple[Suit, ...]:
        return self.deck.suits if self.deck else COLOURS


class UnexpectedWord(Unreadable):
    """One word is not what the move needs in its place."""

    def __init__(self, key: str, word: str, /, **values: Shown) -> None:
        super().__init__(key, word=clipped(word), **values)
        self.word = word


def nearest_words(typed: str, words: Sequence[Word]) -> list[Word]:
    """What a mistyped word may have meant, in either language. The likeliest comes first."""
    by_spelling = {spelling: word for word in words for spelling in sorted(word.spellings)}
    return list(dict.fromkeys(by_spelling[spelling] for spelling in near_ones(typed, by_spelling)))


def word_hint(typed: str, words: Sequence[Word], context: Context) -> Shown:
    """Nothing at a prompt, where the table suggests only what it would accept."""
    found = [] if context.prompt else nearest_words(typed, words)
    return Msg("input.did-you-mean", word=found[0]) if found else ""


@dataclass(eq=False, repr=False)
class Reader:
    """The words of a line, and how far they have been understood."""

    words: Sequence[str]
    context: Context
    at: int = 0
    parts: list[Part] = field(default_factory=list)  # what was understood, for writing and showing
    wanted: list["AnyArg"] = field(default_factory=list)  # what could follow the last word
    furthest: tuple[int, Problem] | None = None

    def peek(self, arg: "AnyArg") -> str:
        if self.finished():
            self.wanted.append(arg)
            raise Incomplete("input.missing", expected=arg.label)
        return self.words[self.at]

    def finished(self) -> bool:
        while self.at < len(self.words) and self.words[self.at] == ",":
            self.at += 1
        return self.at == len(self.words)

    def accept(self, *parts: Part, words: int = 1) -> None:
        self.parts += parts
        self.at += words

    def attempt(self, arg: "Arg[T]") -> list[T] | None:
        """The argument's value in a list, if it is there. Otherwise the words are left as they were."""
        at, parts = self.at, len(self.parts)
        try:
            return [arg.read(self)]
        except Ambiguous:
            raise
        except Unreadable as problem:
            self.note(problem)
            self.at = at
            del self.parts[parts:]
            return None

    def enough_of(self, arg: "AnyArg") -> None:
        """More could be read, and a rule would refuse it, so pickers stop asking."""
        if arg in self.wanted:
            self.wanted.remove(arg)

    def note(self, problem: Problem) -> None:
        if self.furthest is None or self.at > self.furthest[0]:
            self.furthest = (self.at, problem)


Keys: TypeAlias = Literal["words", "number", "dice", "name"]
"""What it takes to enter an argument by touch: its options, a number pad, faces of a die, or letters."""


class Arg(Generic[Value]):
    """A kind of argument, with the type of the value that it gives."""

    label: Shown  # "a card", for messages
    gives_value = True
    keys: Keys = "words"

    def read(self, reader: Reader) -> Value:
        raise NotImplementedError

    def options(self, context: Context) -> Sequence[Part]:
        """What a picker offers as the next word."""
        return ()

    def mismatch(self, word: str, hint: Shown = "") -> UnexpectedWord:
        return UnexpectedWord("input.expected", word, expected=self.label, hint=hint)


AnyArg: TypeAlias = Arg[Any]
"""For where arguments of all kinds stand side by side."""


class OneOf(Arg[str]):
    """One of some words; gives the English one."""

    def __init__(self, *words: Word, label: Shown = None) -> None:
        self.words = words
        self.label = label or Line(*words, gap=" / ")

    def read(self, reader: Reader) -> str:
        typed = reader.peek(self)
        for length in (3, 2, 1):  # `full house` reads as `full-house`
            phrase = reader.words[reader.at : reader.at + length]
            folded = fold("-".join(phrase))
            for word in self.words:
                if folded in word.spellings:
                    reader.accept(word, words=len(phrase))
                    return word.en
        raise self.mismatch(typed, word_hint(typed, self.words, reader.context))

    def options(self, context: Context) -> Sequence[Part]:
        return self.words


class Keyword(OneOf):
    """A fixed word, such as `to`. A bare `Word` in a move's form means this."""

    gives_value = False


class Token(Arg[PartValue]):
    """One word, read by a function that returns None for a word that it cannot read.

    `str()` of the value must read back to the same value.
    """

    def __init__(
        self, label: Shown, reads: Callable[[str], PartValue | None], offered: Sequence[Part] = ()
    ) -> None:
        self.label = label
        self.reads = reads
        self.offered = offered

    def read(self, reader: Reader) -> PartValue:
        word = reader.peek(self)
        value = self.reads(fold(word))
        if value is None:
            raise self.mismatch(word)
        reader.accept(value)
        return value

    def options(self, context: Context) -> Sequence[Part]:
        return self.offered


class Number(Token[int]):
    """Any whole number. `offered` is only for pickers: the range is a rule, so the game checks it."""

    def __init__(self, offered: Sequence[int] = ()) -> None:
        super().__init__(Msg("input.a-number"), _whole_number, offered)


def _whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,9}", word) else None


def take_arithmetic(reader: Reader) -> list[int] | None:
    """At a prompt: pass over the longest run of words that is one sum, and give its terms."""
    if not reader.context.prompt or reader.finished():
        return None
    words = reader.words[reader.at : reader.at + LONGEST_LIST]
    if reader.at == 0 and "*" in words:  # with no verb in front, that may be a joker between two ranks
        words = words[: words.index("*")]
    for length in range(len(words), 0, -1):
        if (terms := terms_of(" ".join(words[:length]))) is not None:
            reader.accept(words=length)
            return terms
    return None


class Points(Number):
    """A number that a prompt works out if it is typed as `10+5+3` or `14*2`."""

    keys = "number"

    def read(self, reader: Reader) -> int:
        if (terms := take_arithmetic(reader)) is None:
            return super().read(reader)
        reader.parts.append(sum(terms))
        return sum(terms)


class AtLeast(Points):
    """The game accepts all that are offered from some number upwards, so a picker need not try each."""


class Named(Arg[Value]):
    """`jokers=2` or `trump=blue`; gives the value."""

    def __init__(self, name: Word, value: Arg[Value]) -> None:
        self.name = name
        self.value = value
        self.label = Line(name, "=…", gap="")

    def read(self, reader: Reader) -> Value:
        word = reader.peek(self)
        name, _, typed = word.partition("=")
        if fold(name) not in self.name.spellings or not typed:
            raise self.mismatch(word)
        inner = Reader([typed], reader.context)
        try:
            value = self.value.read(inner)
        except Ambiguous as doubt:
            raise Ambiguous(word, [self._part(reading) for reading in doubt.readings]) from None
        reader.accept(self._part(*inner.parts))
        return value

    def _part(self, *value: Shown) -> Line:
        return Line(self.name, "=", *value, gap="")

    def options(self, context: Context) -> Sequence[Part]:
        return [self._part(option) for option in self.value.options(context)]


class DiceArg(Arg[tuple[int, ...]]):
    """`3 5 2`, `352`, `3,5,2` or `3-5-2`; gives a tuple. How many is a rule, so the game checks it."""

    label = Msg("input.dice")
    keys: Keys = "dice"

    def read(self, reader: Reader) -> tuple[int, ...]:
        word = reader.peek(self)
        faces: list[int] = []
        while not reader.finished() and re.fullmatch(r"[0-9][0-9,-]*|-", fold(reader.words[reader.at])):
            faces += map(int, re.findall(r"[0-9]", reader.words[reader.at]))
            reader.at += 1
        if not faces or len(faces) > LONGEST_LIST:
            raise self.mismatch(word)
        for face in faces:
            if not 1 <= face <= 6:
                raise Unreadable("input.die", face=face)
        if reader.finished():
            reader.wanted.append(self)
        reader.parts += faces
        return tuple(faces)

    def options(self, context: Context) -> Sequence[Part]:
        return range(1, 7)


class CardArg(Arg[Card]):
    label = Msg("input.a-card")

    def read(self, reader: Reader) -> Card:
        word = reader.peek(self)
        if card := _take_card(reader, word, may_be_rank=False):
            return card
        raise self.mismatch(word, _card_example(reader.context))

    def options(self, context: Context) -> Sequence[Part]:
        return list(context.deck.copies) if context.deck else ()


class AnyCard(CardArg):
    """The game asks only whether it can be there, so a picker tries one of all of which the same is known."""


class CardOrRank(Arg[Card | Rank]):
    label = CardArg.label

    def read(self, reader: Reader) -> Card | Rank:
        word = reader.peek(self)
        if card := _take_card(reader, word, may_be_rank=True):
            return card
        if rank := read_rank(word):
            reader.accept(rank)
            return rank
        raise self.mismatch(word, _card_example(reader.context))

    def options(self, context: Context) -> Sequence[Part]:
        return CARD.options(context)


def _take_card(reader: Reader, word: str, may_be_rank: bool) -> Card | None:
    """Accept the card that begins with this word, if there is one."""
    context = reader.context
    if card := read_card(word, context.suits, context.prompt == "de"):
        reader.accept(card)
        return card
    for length in (2, 3):  # `Herz Ass`, `ace of hearts`
        phrase = reader.words[reader.at : reader.at + length]
        # Short words stay apart: `K D` may be two ranks. So may `King D`, unless only a card can stand here.
        telling = phrase[-1] if may_be_rank and read_rank(word) else max(phrase, key=len)
        if len(telling) > 2 and (card := read_card("-".join(phrase), context.suits)):
            reader.accept(card, words=len(phrase))
            return card
    return None


def _card_example(context: Context) -> Msg:
    example = Line(context.deck.cards[len(context.deck) // 8]) if context.deck else ""
    return Msg("input.such-as", example=example)


class RankArg(Arg[Rank]):
    label = Msg("input.a-rank")

    def read(self, reader: Reader) -> Rank:
        word = reader.peek(self)
        rank = read_rank(word)
        if rank is None:
            raise self.mismatch(word)
        reader.accept(rank)
        return rank

    def options(self, context: Context) -> Sequence[Part]:
        return context.deck.ranks if context.deck else ()


class RankOrCard(CardOrRank):
    """Reads either, but where suits do not count, a picker offers only ranks."""

    def options(self, context: Context) -> Sequence[Part]:
        return RANK.options(context)


class SuitArg(Arg[Suit]):
    label = Msg("input.a-colour")

    def read(self, reader: Reader) -> Suit:
        word = reader.peek(self)
        suit = read_suit(word, reader.context.suits, reader.context.prompt == "de")
        if suit is None or (len(word) <= 2 and suit not in reader.context.suits):  # `D` is no diamond here
            raise self.mismatch(word)
        reader.accept(suit)
        return suit

    def options(self, context: Context) -> Sequence[Part]:
        return context.suits


class PlayerArg(Arg[str]):
    label = Msg("input.a-player")

    def read(self, reader: Reader) -> str:
        word, players = reader.peek(self), reader.context.players
        for player in sorted(players, key=len, reverse=True):
            length = player.count(" ") + 1
            if name_key(" ".join(reader.words[reader.at : reader.at + length])) == name_key(player):
                reader.accept(Name(player), words=length)
                return player
        player = find_player(word, players, by_beginning=reader.context.prompt is not None)
        reader.accept(Name(player))
        return player

    def options(self, context: Context) -> Sequence[Part]:
        return [Name(player) for player in context.players]


class NewName(Arg[str]):
    """The name of someone who is not yet at the table: all words up to a comma or `after PLAYER`."""

    label = Msg("input.a-name")
    keys = "name"

    def read(self, reader: Reader) -> str:
        reader.peek(self)
        words = list(reader.words[reader.at : reader.at + LONGEST_NAME])
        if "," in words:
            del words[words.index(",") :]
        seated = set(map(name_key, reader.context.players))
        for place in range(1, len(words)):
            if fold(words[place]) in AFTER.spellings and name_key(" ".join(words[place + 1 :])) in seated:
                del words[place:]
                break
        name = checked_name(" ".join(words))
        reader.accept(Name(name), words=len(words))
        return name


class Maybe(Arg[Value | None]):
    """Gives None where it is left out. With a keyword, as in `pay CARDS`, both or neither are there."""

    def __init__(self, arg: Arg[Value], after: Word | None = None) -> None:
        self.arg = arg
        self.after = Keyword(after) if after else None
        self.label = arg.label

    def read(self, reader: Reader) -> Value | None:
        if self.after:
            return self.arg.read(reader) if reader.attempt(self.after) else None
        found = reader.attempt(self.arg)
        return found[0] if found else None


class Many(Arg[tuple[Value, ...]]):
    """One or more; gives a tuple. How many is a rule, so the game checks it."""

    def __init__(self, arg: Arg[Value]) -> None:
        self.arg = arg
        self.label = arg.label

    def read(self, reader: Reader) -> tuple[Value, ...]:
        values = [self.arg.read(reader)]
        while len(values) < LONGEST_LIST and (found := reader.attempt(self.arg)):
            values += found
        return tuple(values)


class Either(Arg[Value | Other], Generic[Value, Other]):
    """One word of either kind. A word that reads both ways is ambiguous."""

    def __init__(self, first: Arg[Value], second: Arg[Other]) -> None:
        self.args: tuple[Arg[Value | Other], ...] = (first, second)
        self.label = Msg("input.either", first=first.label, second=second.label)

    def read(self, reader: Reader) -> Value | Other:
        word = reader.peek(self)
        readings = []
        for arg in self.args:
            inner = Reader([word], reader.context)
            if found := inner.attempt(arg):
                readings.append((found[0], inner.parts[0]))
        if not readings:
            raise self.mismatch(word)
        if readings[0] != readings[-1]:
            raise Ambiguous(word, [part for _, part in readings])
        reader.accept(readings[0][1])
        return readings[0][0]

    def options(self, context: Context) -> Sequence[Part]:
        return [option for arg in self.args for option in arg.options(context)]


NUMBER = Number()
POINTS = Points()
DICE = DiceArg()
CARD = CardArg()
ANY_CARD = AnyCard()
CARDS = Many(CARD)
CARD_OR_RANK = CardOrRank()
RANK = RankArg()
RANK_OR_CARD = RankOrCard()
SUIT = SuitArg()
PLAYER = PlayerArg()
