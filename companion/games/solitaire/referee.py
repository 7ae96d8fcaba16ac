"""Solitaire's moves and rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.base.errors import Refusal
from companion.base.text import Line, Msg, Word, fold
from companion.cards.deck import TWO_TO_ACE, Card, Deck, Rank, deck_of
from companion.cards.hidden import PILE, TABLE
from companion.core.card_game import DECK_RULE, CardGame
from companion.core.game import Outcome
from companion.core.view import Verdict
from companion.notation import words
from companion.notation.args import (
    ANY_CARD,
    CARD,
    CARDS,
    NUMBER,
    Arg,
    Context,
    Either,
    Maybe,
    OneOf,
    Part,
    Reader,
)
from companion.notation.moves import By, Move, move, question

ACE_TO_KING = (Rank.ACE, *TWO_TO_ACE[:-1])
COLUMNS = range(8)
STOCK_SIZE = 24
TURN_SHORTHAND = "+"
HOME = Word("home", "Ablage", "h heim ziel ablagestapel")
EMPTY = Word("empty", "leer", "leerfeld")
ONTO = Word("to", "auf", "an nach zu zur in on")

Place = int | str  # a column, or `HOME.en`


class Destination(Arg[Place]):
    """`to 3` or `to home`. The `to` may be left out, but is always written."""

    label = Msg("solitaire.a-place")
    place = Either(NUMBER, OneOf(HOME))

    def read(self, reader: Reader) -> Place:
        was_typed = fold(reader.peek(self)) in ONTO.spellings
        reader.accept(ONTO, words=1 if was_typed else 0)
        word = reader.peek(self)
        if found := reader.attempt(self.place):
            return found[0]
        raise self.mismatch(word)

    def options(self, context: Context) -> Sequence[Part]:
        return [*COLUMNS, HOME]


@dataclass
class Stack:
    """The cards of one column."""

    hidden: int
    open: list[Card] = field(default_factory=list)  # the free card last
    lapsed: bool = False  # after `midway`, nothing is known of it

    @property
    def uncovered(self) -> bool:
        return self.hidden > 0 and not self.open

    def objection_to(self, card: Card) -> Refusal | None:
        if self.lapsed and card.rank is not Rank.ACE:
            return None
        return objection(card, self.open[-1] if self.open else None)


def height(card: Card) -> int:
    return ACE_TO_KING.index(card.rank)


def up_to(top: Card) -> list[Card]:
    """The home pile of which that is the top card."""
    return [Card(rank, top.suit) for rank in ACE_TO_KING[: height(top) + 1]]


def missing_below(card: Card, home: Sequence[Card]) -> Card | None:
    return next((lower for lower in up_to(card)[:-1] if lower not in home), None)


def objection(card: Card, base: Card | None) -> Refusal | None:
    """Why the card may not go on that one, or into an empty column."""
    if card.rank is Rank.ACE:
        return Refusal("solitaire.ace", card=card)
    if base is None:
        return None if card.rank is Rank.KING else Refusal("solitaire.empty-column", card=card)
    if card.rank is Rank.KING:
        return Refusal("solitaire.building/king", card=card, base=base)
    if height(base) != height(card) + 1:
        return Refusal("solitaire.building/rank", card=card, base=base, needed=ACE_TO_KING[height(card) + 1])
    if base.suit == card.suit:
        return Refusal("solitaire.colours", card=card, base=base)
    return None


class Referee(CardGame):
    house_rules = (DECK_RULE,)

    def make_deck(self) -> Deck:
        return deck_of(TWO_TO_ACE, self.lilimals_suits())

    def start(self) -> None:
        self.shuffle_and_deal({})
        self.dealt = False
        self.columns = [Stack(hidden=number) for number in COLUMNS]
        self.home: list[Card] = []
        self.stock: list[Card] = []  # turned, and not yet played
        self.unturned: int | None = STOCK_SIZE  # None after `midway`
        self.placed_by: dict[Card, int] = {}  # the entry that put each card where it lies

    def score(self, player: str) -> int:
        return len(self.home)

    def hand_sizes(self) -> None:
        return None

    def before(self, move: Move) -> None:
        if not self.dealt and move.verb != words.DEAL.en:
            raise Refusal("solitaire.setup/first")
        if move.verb != words.REVEAL.en and (number := self.uncovered_column()) is not None:
            raise Refusal("solitaire.revealing/first", column=number)

    def uncovered_column(self) -> int | None:
        return next((n for n in COLUMNS if self.dealt and self.columns[n].uncovered), None)

    # Cards coming into view

    @move(words.DEAL, CARDS, by=By.TABLE, shared=True)
    def deal(self, cards: tuple[Card, ...]) -> None:
        if self.dealt:
            raise Refusal("solitaire.setup/again")
        if len(cards) != len(COLUMNS) - 1:
            raise Refusal("solitaire.setup/count", count=len(cards))
        for number, card in enumerate(cards, 1):
            self._open_in_column(number, card)
        self.dealt = True

    @move(words.REVEAL, ANY_CARD)
    def reveal(self, player: str, card: Card) -> None:
        number = self.uncovered_column()
        if number is None:
            raise Refusal("solitaire.revealing/none", turn=words.TURN)
        self._open_in_column(number, card)

    def _open_in_column(self, number: int, card: Card) -> None:
        self.known.move(card, PILE, TABLE, Msg("solitaire.why-column", card=card, column=number))
        self.columns[number].hidden -= 1
        self.columns[number].open.append(card)
        self.placed_by[card] = self.now.entry

    @move(words.TURN, ANY_CARD)
    def turn_stock_card(self, player: str, card: Card) -> None:
        if card in self.stock:
            again = Refusal("solitaire.stock/again", card=card)
            self.contradict(self.placed_by[card], again)
        if self.unturned == 0:
            raise Refusal("solitaire.stock/used-up", count=STOCK_SIZE)
        self.known.move(card, PILE, TABLE, Msg("solitaire.why-stock", card=card))
        if self.unturned:
            self.unturned -= 1
        self.stock.append(card)
        self.placed_by[card] = self.now.entry

    # Moving

    @move(words.MOVE, CARD, Maybe(Destination()))
    def move_card(self, player: str, card: Card, place: Place | None) -> None:
        source = self.lying_in(card)
        if source is None:
            raise Refusal("solitaire.turn/unseen", card=card, shorthand=TURN_SHORTHAND)
        self.require(source is not self.home, "solitaire.back-from-home", card=card)
        if place is None:
            place = self._only_place(card)
        run = self._run_from(card, source)
        if isinstance(place, int):
            target = self._accepting_column(place, card, source)
        else:
            target = self._accepting_home(card, run)
        start = source.index(card)
        del source[start : start + len(run)]
        target += run
        self.placed_by[card] = self.now.entry
        self.finish_if_all_home()

    def finish_if_all_home(self) -> None:
        if len(self.home) == len(self.deck):
            self.finish(Msg("solitaire.all-home"), self.players)

    def lying_in(self, card: Card) -> list[Card] | None:
        piles = [*(column.open for column in self.columns), self.stock, self.home]
        return next((pile for pile in piles if card in pile), None)

    def _run_from(self, card: Card, source: list[Card]) -> list[Card]:
        is_column = any(source is column.open for column in self.columns)
        return source[source.index(card) :] if is_column else [card]

    def _accepting_column(self, number: int, card: Card, source: list[Card]) -> list[Card]:
        if number not in COLUMNS:
            raise Refusal("solitaire.setup/column", column=number)
        target = self.columns[number].open
        if target is source:
            raise Refusal("solitaire.turn/same-column", card=card, column=number)
        if refusal := self.columns[number].objection_to(card):
            self.now.protest(refusal)
        return target

    def _accepting_home(self, card: Card, run: list[Card]) -> list[Card]:
        if len(run) > 1:
            raise Refusal("solitaire.covered", card=card, above=run[1:])
        self._require_next(card, self.could_be_home(card))
        return self.home

    def could_be_home(self, card: Card) -> Sequence[Card]:
        """What the card may count on when it goes home."""
        return self.home

    def _require_next(self, card: Card, home: Sequence[Card]) -> None:
        missing = missing_below(card, home)
        self.require(not missing, "solitaire.home", card=card, needed=missing)

    def places(self, card: Card) -> list[Place]:
        """Where the card may go."""
        source = self.lying_in(card)
        if source is None and self.unturned is None:  # it may have been turned unseen
            source = [card]
        if source is None or source is self.home:
            return []
        places: list[Place] = [
            number
            for number, column in enumerate(self.columns)
            if column.open is not source and not column.objection_to(card)
        ]
        free = len(self._run_from(card, source)) == 1
        return [*places, HOME.en] if free and not missing_below(card, self.could_be_home(card)) else places

    def _only_place(self, card: Card) -> Place:
        places = self.places(card)
        if not places:
            raise Refusal("solitaire.turn/nowhere", card=card)
        if len(places) > 1:
            named = [HOME if place == HOME.en else place for place in places]
            raise Refusal("solitaire.turn/which-place", card=card, places=named, example=Line(card, named[0]))
        key = "solitaire.said-move-to-home" if places[0] == HOME.en else "solitaire.said-move-to"
        self.said = Msg(key, first=card, second=places[0])
        return places[0]

    def counts_at_once(self, move: Move) -> bool:
        return True

    def end(self) -> None:
        """Giving up is a loss, however early."""
        reason = Msg("solitaire.given-up", count=len(self.home))
        self.outcome = Outcome(reason, winners=(), losers=tuple(self.players), called=True)
        self.turn = None

    @question(CARD, words.ON, CARD)
    def fits_on(self, card: Card, base: Card) -> Verdict:
        if refusal := objection(card, base):
            raise refusal
        return Verdict(True, Msg("solitaire.building/fits", card=card, base=base))

    @question(CARD, words.ON, EMPTY)
    def fits_empty_column(self, card: Card) -> Verdict:
        if refusal := objection(card, None):
            raise refusal
        return Verdict(True, Msg("solitaire.empty-column/fits", card=card))

    @question(CARD, HOME, words.ON, CARD)
    def fits_home_pile(self, card: Card, top: Card) -> Verdict:
        self.require_in_deck([card, top])
        self.require(card.suit == top.suit, "solitaire.home/colour", card=card, top=top)
        self.require(card not in up_to(top), "solitaire.home/lower", card=card, top=top)
        self._require_next(card, up_to(top))
        return Verdict(True, Msg("solitaire.home/fits", card=card, top=top))

    @question(CARD, HOME, words.ON, EMPTY)
    def starts_home_pile(self, card: Card) -> Verdict:
        self._require_next(card, [])
        return Verdict(True, Msg("solitaire.home/starts", card=card))
