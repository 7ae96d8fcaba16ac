"""The round card by card."""

from collections.abc import Sequence

from companion.base.errors import ImpossibleCard, Refusal
from companion.base.text import Line, Msg, Shown, Word
from companion.cards.deck import FRENCH_SUITS, Card, Deck, Rank, Suit, deck_of
from companion.cards.hidden import PILE
from companion.core.view import Fact
from companion.families.tricks import TURNED, Duty, PlayedTrick
from companion.games.sechsundsechzig.results import HAND_SIZE, Closing, Results
from companion.notation import words
from companion.notation.args import CARD, Many, Number
from companion.notation.moves import By, fact, move
from scoresheets.sechsundsechzig import LAST_TRICK, TARGET, card_points, marriage_points

RANKINGS = {
    "low": (Rank.NINE, Rank.TEN, Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE),
    "high": (Rank.NINE, Rank.JACK, Rank.QUEEN, Rank.KING, Rank.TEN, Rank.ACE),
}
SPOUSE = {Rank.KING: Rank.QUEEN, Rank.QUEEN: Rank.KING}
TRICKS = 12
FULL_STOCK = 12
STOCK_SIZES = range(0, FULL_STOCK + 1, 2)
STOCK = Word("stock", "stapel", "talon")
POINTS = Word("points", "augen", "punkte")
EXCHANGE = Word("exchange", "tauschen", "swap swaps exchanges tausche tauscht austauschen rauben raubt")
CLOSE = Word("close", "zudrehen", "decken zumachen")


def require_a_suit(trump: Suit | None) -> None:
    if trump is None:
        raise ImpossibleCard("sechsundsechzig.trump/always")


class CardPlay(Results):
    def make_deck(self) -> Deck:
        return deck_of(RANKINGS["low"], FRENCH_SUITS)

    def ranking(self) -> Sequence[Rank]:
        return RANKINGS[self.rules["ten"]]

    def start(self) -> None:
        super().start()
        # After `midway`, both numbers are upper bounds.
        self.stock = FULL_STOCK  # cards left to draw, so 0 once it is closed
        self.tricks_left = TRICKS
        self.stock_counted = True
        self.tricks_counted = True  # `tricks_left` is exact, and no closing went unseen
        self.points_counted = True  # `card_points` are exact

    @property
    def known_stock(self) -> int | None:
        return self.stock if self.stock_counted or not self.stock else None

    def may_have_trick(self, player: str) -> bool:
        return self.tricks_won[player] > 0 or (self.taken_up and self.known_stock != FULL_STOCK)

    def surely_has_trick(self, player: str) -> bool:
        """No points do not prove the opposite, since two Nines count nothing."""
        is_stated = self.taken_up and self.points_counted
        return self.tricks_won[player] > 0 or (is_stated and self.card_points[player] > 0)

    # What is allowed. The questions ask this too.

    def duties_passed_over(self, card: Card, trick: Sequence[Card], trump: Suit | None) -> list[Duty]:
        led = self.led_colour(trick)
        if led is None:
            return []
        if card.suit == led:
            return self._duty_to_beat(card, trick[0], led) if self.plays_with("must-win") else []
        if trump is None or trump in (led, card.suit):
            return [self.duty_to_play(led)]
        return [self.duty_to_play(led), self.duty_to_play(trump)]

    def _duty_to_beat(self, card: Card, lead: Card, led: Suit) -> list[Duty]:
        ranking = self.ranking()
        higher = frozenset(Card(rank, led) for rank in ranking[ranking.index(lead.rank) + 1 :])
        if not higher or card in higher:
            return []
        named = Msg("sechsundsechzig.a-higher-card", card=lead)
        return [Duty(higher, named, "sechsundsechzig.house-must-win/higher")]

    def require_marriage(self, who: Shown, card: Card, leads: bool, has_trick: bool, has_stock: bool) -> None:
        if card.rank not in SPOUSE:
            raise Refusal("sechsundsechzig.marriage/rank", card=card)
        self.require(leads, "sechsundsechzig.marriage-when/not-leading", player=who)
        self.require(has_trick, "sechsundsechzig.marriage-when/no-trick", player=who)
        if self.plays_with("closing"):
            self.require(has_stock, "sechsundsechzig.marriage-when/no-open-stock")
        else:
            self.require(has_stock, "sechsundsechzig.marriage-when/no-stock")

    def require_exchange(self, who: Shown, leads: bool, has_trick: bool, has_stock: bool) -> None:
        self.require(self.plays_with("exchange"), "sechsundsechzig.no-closing/exchange")
        if not has_stock:
            raise Refusal("sechsundsechzig.house-exchange/no-stock")
        self.require(leads, "sechsundsechzig.house-exchange/not-leading", player=who)
        self.require(has_trick, "sechsundsechzig.house-exchange/no-trick", player=who)

    def require_closing(self, who: Shown, leads: bool, has_stock: bool) -> None:
        self.require_closing_allowed()
        if not has_stock:
            raise Refusal("sechsundsechzig.house-closing/no-stock")
        self.require(leads, "sechsundsechzig.house-closing/not-leading", player=who)

    # Moves

    @move(words.DEAL, CARD, by=By.TABLE, shared=True)
    def deal(self, card: Card) -> None:
        if self.taken_up:  # it may have been drawn or exchanged since
            self.set_trump(card.suit)
        else:
            self.turn_up(card, card.suit)

    @move(words.PLAY, CARD)
    def play(self, player: str, card: Card) -> None:
        self.require_trump()
        self.require(self.tricks_left > 0, "tricks.turn/all-played")
        self.lay(player, card)
        if not self.stock:
            self.hold_to_duties(player)
        self.pass_on(player)

    @move(words.MARRY, CARD)
    def marry(self, player: str, card: Card) -> None:
        self.require_trump()
        self.require_marriage(player, card, not self.trick, self.may_have_trick(player), self.stock > 0)
        why = Msg("sechsundsechzig.why-married", player=player, suit=card.suit, when=self.in_this_trick)
        self.known.holds(player, [card, Card(SPOUSE[card.rank], card.suit)], why)
        points = marriage_points(card.suit == self.trump)
        self.married = True
        self.card_points[player] += points
        self.tell("sechsundsechzig.marries", suit=card.suit, points=points)
        if not (self.card_points[player] >= TARGET and self._win_by_cards(player)):
            self.play(player, card)

    @move(EXCHANGE)
    def exchange(self, player: str) -> None:
        self.require_exchange(player, not self.trick, self.may_have_trick(player), self.stock > 0)
        self.require_trump()
        nine, taken = Card(Rank.NINE, self.trump), self.turned
        if taken == nine:
            raise Refusal("sechsundsechzig.house-exchange/nine-lies", card=nine)
        self.known.move(nine, player, TURNED, Msg("sechsundsechzig.why-gave-nine", player=player, card=nine))
        if taken:
            self.known.move(
                taken, TURNED, player, Msg("sechsundsechzig.why-exchanged", player=player, card=taken)
            )
            self.said = Msg("sechsundsechzig.exchanges", player=player, nine=nine, card=taken)
        else:
            self.known.move_unseen(PILE, player)
        self.turned = nine

    @move(CLOSE)
    def close(self, player: str) -> None:
        self.require_closing(player, not self.trick, self.stock > 0)
        other = self.next_after(player)
        is_unseen = self.may_have_trick(other) and not self.surely_has_trick(other)
        self.closing = Closing(player, None if is_unseen else self.surely_has_trick(other))
        self.stock, self.tricks_left = 0, min(self.tricks_left, HAND_SIZE)
        self.tell("sechsundsechzig.closed-now", player=player)

    def trick_taken(self, trick: PlayedTrick) -> None:
        winner = trick.winner
        assert winner, "the card led can always win"
        self.tricks_left -= 1
        self._count(winner, trick)
        if self.card_points[winner] >= TARGET and self._win_by_cards(winner):
            return
        if self.stock:
            self._draw_cards(winner, self.next_after(winner))
        elif self.tricks_left or not (self.points_counted and self.tricks_counted):
            return
        elif self.closing:
            self._win_by_cards(self.next_after(self.closing.player))
        elif not self.taken_up or set(self.card_points.values()) == {TARGET - 1}:
            self.draw_round()

    def _count(self, winner: str, trick: PlayedTrick) -> None:
        points, key = card_points(card.rank for card in trick.cards.values()), "sechsundsechzig.takes"
        if not self.points_counted:
            key = "sechsundsechzig.takes-at-least"
        elif self.tricks_counted and not (self.tricks_left or self.closing):
            points, key = points + LAST_TRICK, "sechsundsechzig.takes-last"
        self.tricks_won[winner] += 1
        self.card_points[winner] += points
        self.tell(key, player=winner, points=points, total=self.card_points[winner])

    def _draw_cards(self, winner: str, loser: str) -> None:
        self.stock -= 2
        if not self.stock_counted:
            self._lose_sight_of_turned()
        self.known.move_unseen(PILE, winner)
        if self.stock or not self.turned:
            self.known.move_unseen(PILE, loser)
        else:
            why = Msg("sechsundsechzig.why-took-trump", player=loser, card=self.turned)
            self.known.move(self.turned, TURNED, loser, why)
            self.tell("sechsundsechzig.stock-used-up", player=loser, card=self.turned)

    def _win_by_cards(self, winner: str) -> bool:
        """False where the score depends on what went unseen. The round then waits for its result."""
        loser = self.next_after(winner)
        if self.taken_up and not self._knows_score_against(loser):
            if self.points_counted:
                self.tell("sechsundsechzig.result-due")
            self.points_counted = False
            return False
        self.win_round(winner, self.card_points[loser] if self.surely_has_trick(loser) else None)
        return True

    def _knows_score_against(self, loser: str) -> bool:
        if not (self.points_counted and self.surely_has_trick(loser)):
            return False
        if self.closing:
            return self.closing.player != loser or self.closing.other_had_trick is not None
        return self.tricks_counted or not self.plays_with("closing")

    # Taking a game up midway

    def take_up(self, player: str) -> None:
        super().take_up(player)
        self.turned, self.stock_counted = None, False
        self.tricks_counted = self.points_counted = False

    def _lose_sight_of_turned(self) -> None:
        self.known.forget(TURNED)
        self.known.move_all(TURNED, PILE)
        self.turned = None

    def facts_wanted(self) -> list[Fact]:
        key = (
            "sechsundsechzig.which-open-stock"
            if self.plays_with("closing")
            else "sechsundsechzig.which-stock"
        )
        facts = super().facts_wanted()
        if self.known_stock is None:
            facts.append(Fact(STOCK.en, Msg(key)))
        if not self.points_counted:
            facts.append(Fact(POINTS.en, Msg("sechsundsechzig.which-points", players=self.players)))
        return facts

    def set_trump(self, trump: Suit | None) -> None:
        require_a_suit(trump)
        super().set_trump(trump)

    @fact(STOCK, Number(STOCK_SIZES))
    def name_stock(self, cards: int) -> None:
        if cards not in STOCK_SIZES:
            raise Refusal("sechsundsechzig.called-over/stock", count=cards)
        self.require(cards <= self.stock, "sechsundsechzig.called-over/grown", count=cards, most=self.stock)
        if cards:
            self.tricks_left, self.closing = HAND_SIZE + cards // 2, None
        else:
            self.tricks_left = min(self.tricks_left, HAND_SIZE)
        self.stock, self.stock_counted, self.tricks_counted = cards, True, cards > 0

    @fact(POINTS, Many(Number(range(TARGET))))
    def name_points(self, numbers: tuple[int, ...]) -> None:
        if len(numbers) != len(self.players) or min(numbers) < 0:
            raise Refusal("sechsundsechzig.called-over/one-each", players=self.players)
        stated = dict(zip(self.players, numbers, strict=True))
        for player, points in stated.items():
            if points >= TARGET:
                raise Refusal("sechsundsechzig.called-over/has-won", player=player, points=points)
            self._require_at_most(player, points)
            self.card_points[player] = points
        self.points_counted = True
        self.said = Msg("sechsundsechzig.said-points", what=[Line(*pair) for pair in stated.items()])
