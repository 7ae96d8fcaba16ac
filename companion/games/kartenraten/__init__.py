"""Kartenraten: guess the colour of one of the other's cards, then the rank of another."""

from collections.abc import Mapping

from companion.base.errors import Refusal
from companion.base.text import Msg, Styled, fold
from companion.cards.deck import FRENCH_SUITS, SEVEN_TO_ACE, Card, Deck, Rank, Suit, deck_of
from companion.cards.hidden import PILE, TABLE
from companion.core.card_game import DECK_RULE
from companion.core.house_rules import one_of
from companion.core.view import Offer, Prompt, Thing
from companion.families.openings import which_deck, who_deals
from companion.families.tallying import Tallying
from companion.notation import words
from companion.notation.args import CARD, RANK, SUIT, Either, Reader
from companion.notation.moves import move

HAND = 16


class Guess(Either[Suit, Rank]):
    """With French suits `K` is the King, as records write it, and `B` cannot be blue."""

    def read(self, reader: Reader) -> Suit | Rank:
        if tuple(reader.context.suits) == FRENCH_SUITS and fold(reader.peek(self)) in ("k", "b"):
            return RANK.read(reader)
        return super().read(reader)


class Kartenraten(Tallying):
    house_rules = (one_of("streak", "off", "on"), DECK_RULE)
    score_label = Msg("kartenraten.won")

    def make_deck(self) -> Deck:
        return deck_of(SEVEN_TO_ACE, self.lilimals_suits())

    def start(self) -> None:
        super().start()
        self.shuffle_and_deal(self.all_dealt())
        self.rank_due = False

    @move(words.GUESS, Guess(SUIT, RANK), CARD)
    def guess(self, player: str, guess: Suit | Rank, card: Card) -> None:
        if self.rank_due:
            self.require(isinstance(guess, Rank), "kartenraten.order/rank-due", player=player)
        else:
            self.require(isinstance(guess, Suit), "kartenraten.order/colour-first", player=player)
        if won := self.trophy(card):
            self.contradict(won.entry, Refusal("kartenraten.won-cards/gone", card=card, player=won.player))
        owner, right = self.next_after(player), guess in (card.rank, card.suit)
        why = Msg("kartenraten.why-shown", player=owner, card=card)
        if right:
            self.known.move(card, owner, TABLE, why)
            self.collect(player, card)
            self.tell("kartenraten.right", player=player)
        else:
            self.known.holds(owner, [card], why)
            self.tell("kartenraten.wrong", player=owner)
        self.rank_due = right and (isinstance(guess, Suit) or self.rules["streak"] == "on")
        if self.points[player] == HAND:
            self.finish(Msg("kartenraten.hand-empty", player=owner))
        elif not self.rank_due:
            self.turn = owner

    def take_up(self, player: str) -> None:
        super().take_up(player)
        self.rank_due = False

    def is_decided(self, won: Mapping[str, int]) -> bool:
        return max(won.values()) >= HAND

    def check_tally(self, won: Mapping[str, int]) -> None:
        if (most := max(won.values())) > HAND:
            raise Refusal("kartenraten.sheet/too-many", number=most)
        if min(won.values()) == HAND:
            raise Refusal("kartenraten.sheet/both")

    def tallied(self) -> None:
        """Each holds what the other has not won. The pile stands for won cards that nobody named."""
        self.known.lapse(keep=[TABLE])
        for owner in self.players:
            self.known.move_unseen(PILE, owner, HAND - self.points[self.next_after(owner)])
            if not self.known.size(owner):
                self.finish(Msg("kartenraten.hand-empty", player=owner))

    def check_count(self, number: int, total: int, last: bool) -> None:
        self.require(number <= HAND, "kartenraten.sheet/too-many", number=number)
        self.require(total < 2 * HAND, "kartenraten.sheet/both")

    def play_prompt(self) -> Prompt:
        guesses = self.deck.ranks if self.rank_due else self.deck.suits
        offers = [Offer(f"guess {guess} ", guess) for guess in guesses]
        label = Msg("kartenraten.rank" if self.rank_due else "kartenraten.colour", player=self.turn)
        return Prompt(label, implied=["guess"], offers=[*offers, self.count_offer()])

    def opening(self) -> list[Msg]:
        return [which_deck(self), who_deals(self)]

    def panel(self) -> list[Thing]:
        if self.turn is None:
            return []
        key = "kartenraten.guess-rank" if self.rank_due else "kartenraten.guess-colour"
        card = next(card for card in self.deck.cards if not self.trophy(card))
        example = Msg("kartenraten.how", guess=Rank.NINE if self.rank_due else card.suit, card=card)
        task = Msg(key, player=self.turn, owner=self.next_after(self.turn))
        return [Styled(task, "strong"), Styled(example, "typing")]


GAME = Kartenraten
