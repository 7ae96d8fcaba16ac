"""The round card by card."""

from collections.abc import Sequence

from companion.cards.deck import JOKER, TWO_TO_ACE, Card, Deck, Rank, Suit, deck_of
from companion.families.tricks import Duty, PlayedTrick
from companion.games.schaetzmeister.arguments import CHOSEN_TRUMP
from companion.games.schaetzmeister.bid_sheet import BidSheet
from companion.notation import words
from companion.notation.args import CARD
from companion.notation.moves import By, move
from scoresheets.schaetzmeister import JOKERS, Haul

ABOVE_EVERY_TRUMP = 100


class CardPlay(BidSheet):
    def make_deck(self) -> Deck:
        return deck_of(TWO_TO_ACE, self.lilimals_suits(), 2, [JOKER] * JOKERS)

    def ranking(self) -> Sequence[Rank]:
        return TWO_TO_ACE

    def colour(self, card: Card) -> Suit | None:
        return None if card.rank is Rank.TWO else card.suit

    def strength(self, card: Card, led: Suit | None, trump: Suit | None) -> int:
        return ABOVE_EVERY_TRUMP if card == JOKER else super().strength(card, led, trump)

    def duties_passed_over(self, card: Card, trick: Sequence[Card], trump: Suit | None) -> list[Duty]:
        led = self.led_colour(trick)
        return [self.duty_to_play(led)] if led and self.colour(card) not in (led, None) else []

    @move(words.DEAL, CARD, CHOSEN_TRUMP, by=By.TABLE, shared=True)
    def deal(self, card: Card, chosen: Suit | None) -> None:
        self.turn_up(card, chosen or self.colour(card))
        if card == JOKER:
            self.require(
                chosen is not None,
                "schaetzmeister.trump/unnamed",
                dealer=self.dealer,
                suit=self.deck.suits[-1],
            )
        else:
            self.require(self.trump == self.colour(card), "schaetzmeister.trump/no-choice", card=card)

    @move(words.PLAY, CARD)
    def play(self, player: str, card: Card) -> None:
        self.require_trump()
        self.lay(player, card)
        self.hold_to_duties(player)
        self.pass_on(player)

    def trick_taken(self, trick: PlayedTrick) -> None:
        if winner := trick.winner:
            self._add_to_haul(winner, trick)
            self.tell("schaetzmeister.takes", player=winner, card=trick.cards[winner])
        else:
            self._add_void()
            self.tell("schaetzmeister.void/nobody")
        if self.taken_up:
            self.tell("schaetzmeister.count-when-over", tricks=words.TRICKS, players=self.active)
        elif self.tricks_played == self.round:
            self.score_round()

    def _add_void(self) -> None:
        if self.voids_on_sheet:  # before `midway`; only the count tells whether this is another one
            self.voids_on_sheet -= 1
            self.doubtful_voids += 1
        else:
            self.voids += 1

    def _add_to_haul(self, winner: str, trick: PlayedTrick) -> None:
        if winner in self.counted:  # before `midway`, and for the whole round
            return
        haul = self.hauls[winner]
        tens = sum(card.rank is Rank.TEN for card in trick.cards.values())
        jokers = haul.jokers + 1 if trick.cards[winner] == JOKER else haul.jokers
        self.hauls[winner] = Haul(haul.tricks + 1, jokers, haul.tens + tens)
        if winner in self.bids:
            self.show_tricks(winner)
