"""The moves of Königreich."""

from collections import Counter
from dataclasses import dataclass

from companion.base.errors import ImpossibleCard, Refusal
from companion.base.text import Line, Msg
from companion.cards.deck import JOKER, TWO_TO_ACE, Card, Deck, Rank, deck_of
from companion.cards.draw_pile import TOP, DrawPile, Snapshot
from companion.cards.hidden import DISCARDS, PILE, TABLE
from companion.core.card_game import DECK_RULE
from companion.core.house_rules import number
from companion.families.drawing import Drawing
from companion.families.showdown import Showdown
from companion.games.koenigreich.arguments import (
    ATTACKERS,
    HERO_CARDS,
    HERO_RANKS,
    BazaarCard,
    BazaarContext,
    Deed,
    DeedArg,
    Purchase,
    PurchaseArg,
    TellingCard,
)
from companion.games.koenigreich.kingdom import POINT_RANKS, Kingdom
from companion.notation import words
from companion.notation.args import CARDS, Context
from companion.notation.moves import By, Move, move
from scoresheets.koenigreich import FULL_KINGDOM

HAND_SIZE = 3
BAZAAR_SIZE = 5
MOST_TAKEN = 3
BAZAAR = "#bazaar"
_LIFTED = "#lifted"
NO_CARD = Msg("koenigreich.no-card")


@dataclass
class Progress:
    """What has been done in this turn."""

    taken: int = 0
    taking_over: bool = False
    built: Card | None = None
    hero: Card | None = None


@dataclass
class Attack:
    """A Jack or King whose effect is counted, while its target may still answer."""

    hero: Card
    target: str
    if_blocked: Snapshot | None
    before_drawing: Snapshot | None = None  # after a King: the target's new cards are yet to be drawn
    to_draw: int | None = 0  # None for a hand of unknown size


class Referee(Drawing):
    house_rules = (number("hand-limit", "none", 1, 99), DECK_RULE)

    def make_deck(self) -> Deck:
        return deck_of(TWO_TO_ACE, self.lilimals_suits(), copies=2, extra=[JOKER] * 4)

    def start(self) -> None:
        self.shuffle_and_deal(dict.fromkeys(self.players, HAND_SIZE))
        self.pile = DrawPile(self.known)
        self.dealt = False
        self.bazaar: list[Card] = []
        self.unseen_in_bazaar = 0  # after `midway`, at most that many more; they count as pile
        self.out_of_sight: set[str] = set()  # players whose kingdoms may have grown unseen
        self.kingdoms = {player: Kingdom() for player in self.players}
        self.progress = Progress()
        self.attack: Attack | None = None
        self.showdown: Showdown[Kingdom] | None = None
        self.last_hand_sizes: dict[str, int] | None = None  # once the sheet has ended the counting

    def context(self, prompt: str | None = None) -> Context:
        may_block = bool(self.attack and self.attack.if_blocked)
        return BazaarContext(self.players, self.deck, prompt, tuple(self.bazaar), may_block)

    def score(self, player: str) -> int:
        return self.kingdoms[player].points()

    def hand_sizes(self) -> dict[str, int] | None:
        return self.last_hand_sizes or super().hand_sizes()

    def before(self, move: Move) -> None:
        if move.verb not in (words.BLOCK.en, words.TAKE.en, words.HAND.en, words.SHUFFLE.en):
            self.attack = None
        if move.verb in (words.SHOW.en, words.HAND.en, words.MIDWAY.en):
            return
        if self.showdown:
            raise Refusal("koenigreich.sheet/closed", waiting=self.showdown.waiting)
        if not self.dealt and move.verb != words.DEAL.en:
            raise Refusal("koenigreich.setup/first")

    def require_turn(self, player: str) -> None:
        """A move that the table lets stand out of turn begins that player's turn."""
        if player != self.turn:
            self.progress = Progress()
        super().require_turn(player)

    # Taking cards

    @move(words.DEAL, CARDS, by=By.TABLE, shared=True)
    def deal(self, cards: tuple[Card, ...]) -> None:
        if self.dealt and self.unseen_in_bazaar < BAZAAR_SIZE:
            raise Refusal("koenigreich.setup/again", refill=words.REFILL)
        if len(cards) != BAZAAR_SIZE:
            raise Refusal("koenigreich.setup/count", count=len(cards))
        self.dealt = True
        self._lay_in_bazaar(cards)

    @move(words.DRAW)
    def draw(self, player: str) -> None:
        self._count_as_taken(player)
        if not self.pile.draw(player):
            self.tell("koenigreich.nothing-to-draw")

    @move(words.TAKE, BazaarCard(), by=By.ANYONE)
    def take(self, player: str, card: Card) -> None:
        attack = self.attack
        if attack and attack.before_drawing and player == attack.target:
            if attack.to_draw == 0:
                raise Refusal("koenigreich.king/replaced", player=player, count=self.known.size(player))
            self.pile.restore(attack.before_drawing)
            self._take_from_bazaar(player, card)
            attack.if_blocked = None
            self._draw_new_hand(attack, attack.to_draw and attack.to_draw - 1)
        else:
            self.attack = None
            self.require_turn(player)
            self._count_as_taken(player)
            self._take_from_bazaar(player, card)

    @move(words.REFILL, CARDS, by=By.TABLE, shared=True)
    def refill(self, cards: tuple[Card, ...]) -> None:
        if len(self.bazaar) == BAZAAR_SIZE:
            raise Refusal("koenigreich.bazaar/full")
        most = min(BAZAAR_SIZE - len(self.bazaar), self.pile.available)
        if not most:
            raise Refusal("koenigreich.nothing-left")
        if not self.proven_gaps <= len(cards) <= most:
            raise Refusal("koenigreich.bazaar/count", needed=self.gaps or most, count=len(cards))
        if self.progress.taken:
            self.progress.taking_over = True
        self._lay_in_bazaar(cards)

    @property
    def gaps(self) -> int:
        """How many cards the bazaar lacks and can get."""
        return min(BAZAAR_SIZE - len(self.bazaar) - self.unseen_in_bazaar, self.pile.available)

    @property
    def proven_gaps(self) -> int:
        """Without hand sizes, the pile may be empty. Only what was discarded since the last draw is surely there."""
        if not self.known.uncounted:
            return self.gaps
        return min(self.gaps, self.known.size(DISCARDS) + max(self.known.size(TOP) - 1, 0))

    def shuffle(self) -> None:
        """It also holds for what an answer to the attack would go back to."""
        attack = self.attack
        if attack and attack.if_blocked:
            now = self.pile.snapshot()
            self.pile.restore(attack.if_blocked)
            super().shuffle()
            attack.if_blocked = self.pile.snapshot()
            self.pile.restore(now)
        if attack and attack.before_drawing:
            self.pile.restore(attack.before_drawing)
            super().shuffle()
            self._draw_new_hand(attack, attack.to_draw)
        else:
            super().shuffle()

    def _lay_in_bazaar(self, cards: tuple[Card, ...]) -> None:
        # All are drawn before any is named: across a reshuffle, the entry's order need not be the pile's.
        self.pile.draw(_LIFTED, len(cards))
        for card in cards:
            self.known.move(card, _LIFTED, BAZAAR, Msg("koenigreich.why-bazaar", card=card))
        self.bazaar += cards
        self.unseen_in_bazaar = min(self.unseen_in_bazaar, BAZAAR_SIZE - len(self.bazaar))

    def _count_as_taken(self, player: str) -> None:
        self.require(self.progress.taken < MOST_TAKEN, "koenigreich.taking/three", player=player)
        self.require(not self.progress.taking_over, "koenigreich.taking/over", player=player)
        self.progress.taken += 1

    def _take_from_bazaar(self, player: str, card: Card) -> None:
        why = Msg("koenigreich.why-took", player=player, card=card)
        if card in self.bazaar:
            self.bazaar.remove(card)
            self.known.move(card, BAZAAR, player, why)
        elif self.unseen_in_bazaar:
            self.unseen_in_bazaar -= 1
            self.known.move(card, PILE, player, why)
        else:
            raise Refusal("koenigreich.bazaar/absent", card=card, bazaar=self.bazaar or NO_CARD)

    def _stop_taking(self) -> None:
        self.require(not self.proven_gaps, "koenigreich.bazaar/short", count=self.gaps)
        self.progress.taking_over = True

    # Building

    @move(words.BUILD, PurchaseArg())
    def build(self, player: str, purchase: Purchase) -> None:
        self._stop_taking()
        card, payment = purchase
        kingdom = self.kingdoms[player]
        self.require(not self.progress.built, "koenigreich.one-each/point", card=self.progress.built)
        self._require_room(kingdom, card)
        self._require_price(kingdom, card, payment, may_have_grown=player in self.out_of_sight)
        self._require_hand(player, 1 + len(payment))
        self.known.move(card, player, TABLE, Msg("koenigreich.why-built", player=player, card=card))
        if payment:
            self.pile.cover()
        for paid in payment:
            self.known.move(
                paid, player, TOP, Msg("koenigreich.why-paid", player=player, card=card, paid=paid)
            )
        kingdom.add(card, self.now.entry)
        self.progress.built = card
        if kingdom.size == FULL_KINGDOM and self.out_of_sight:
            self.tell("koenigreich.ninth-built", player=player)
            self._begin_counting()
        elif kingdom.size == FULL_KINGDOM:
            self.finish(Msg("koenigreich.ninth-built", player=player))
        elif kingdom.size == FULL_KINGDOM - 1 and card.rank is not Rank.ACE:
            self.tell("koenigreich.one-to-go", player=player)

    def _require_room(self, kingdom: Kingdom, card: Card) -> None:
        if card.rank not in POINT_RANKS:
            raise Refusal("koenigreich.point-cards", card=card)
        if card.rank is Rank.ACE:
            self.require(card not in kingdom.cards, "koenigreich.aces/second", card=card)

    def _require_price(
        self, kingdom: Kingdom, card: Card, payment: tuple[Card, ...], may_have_grown: bool = False
    ) -> None:
        price, count = kingdom.cost_of(card), len(payment)
        if may_have_grown:
            price = min(max(count, kingdom.least_cost_of(card)), price)
        if card.rank is Rank.ACE:
            self.require(not payment, "koenigreich.aces/free")
        elif price < int(card.rank):
            self.require(count == price, "koenigreich.ten-cost", card=card, price=price, count=count)
        else:
            self.require(count == price, "koenigreich.paying/count", card=card, price=price, count=count)
        foreign = [paid for paid in payment if paid.suit not in (card.suit, None)]
        self.require(not foreign, "koenigreich.paying/colour", card=card, suit=card.suit, foreign=foreign)

    def _require_hand(self, player: str, count: int) -> None:
        if player not in self.known.uncounted and self.known.size(player) < count:
            raise ImpossibleCard("cards.hand-size", player=player, size=self.known.size(player))

    # Heroes

    @move(words.HERO, DeedArg())
    def play_hero(self, player: str, deed: Deed) -> None:
        self._stop_taking()
        self.require(not self.progress.hero, "koenigreich.one-each/hero", card=self.progress.hero)
        hero = self._checked_hero(player, deed)
        why = Msg("koenigreich.why-hero", player=player, card=hero)
        self.known.move(hero, player, _LIFTED, why)
        if hero.rank is Rank.TEN:
            self._fetch(player, deed.fetched)
        self.pile.discard(hero, _LIFTED, why)
        self.progress.hero = hero
        if hero.rank is Rank.TWO:
            self.tell("koenigreich.drew", player=player, count=self.pile.draw(player, HERO_CARDS))
        elif deed.target:
            self.attack = Attack(hero, deed.target, if_blocked=self.pile.snapshot())
            if hero.rank is Rank.JACK:
                self._rob(player, deed.target)
            else:
                self._replace_hand(self.attack)

    def _checked_hero(self, player: str, deed: Deed) -> Card:
        hero, target, fetched = deed
        if not isinstance(hero, Card):
            raise Refusal("koenigreich.heroes/colour", example=Line(Card(hero, self.deck.suits[0])))
        if hero.rank is Rank.QUEEN:
            raise Refusal("koenigreich.queen/only-blocks")
        if hero.rank not in HERO_RANKS:
            raise Refusal("koenigreich.heroes/none", card=hero)
        if hero.rank is Rank.TWO and (target or fetched):
            raise Refusal("koenigreich.heroes/two")
        if hero.rank is Rank.TEN and (target or len(fetched) > HERO_CARDS):
            raise Refusal("koenigreich.ten/two-cards")
        if hero.rank in ATTACKERS and (fetched or target in (None, player)):
            raise Refusal("koenigreich.heroes/target", card=hero)
        return hero

    def _fetch(self, player: str, cards: tuple[Card, ...]) -> None:
        if self.pile.most_discards < HERO_CARDS:
            raise Refusal("koenigreich.ten/too-few", count=self.pile.most_discards)
        for card in cards:
            self.require(self.pile.could_fetch(card), "koenigreich.ten/absent", card=card)
            self.pile.fetch(card, player, Msg("koenigreich.why-fetched", player=player, card=card))
        if len(cards) < HERO_CARDS:
            raise Refusal("koenigreich.ten/two-cards")

    def _rob(self, player: str, target: str) -> None:
        if target in self.known.uncounted:
            self._lose_sight_of_hand(target)
            self.tell("koenigreich.robbed-some", player=player, target=target)
            return
        count = min(HERO_CARDS, self.known.size(target))
        self.known.move_unseen(target, player, count)
        self.tell("koenigreich.robbed", player=player, target=target, count=count)

    def _replace_hand(self, attack: Attack) -> None:
        if attack.target in self.known.uncounted:
            self._lose_sight_of_hand(attack.target)
            self.pile.cover()  # with one of those cards
            self._draw_new_hand(attack, None)
            self.tell("koenigreich.replaced-all", target=attack.target)
            return
        count = self.known.size(attack.target)
        # The hand is thrown down unread, so what was known of it no longer counts.
        self.known.forget(attack.target)
        self.known.move_all(attack.target, TOP)
        self._draw_new_hand(attack, count)
        self.tell("koenigreich.replaced", target=attack.target, count=count)

    def _lose_sight_of_hand(self, player: str) -> None:
        self.known.forget(player)
        self.known.move_all(player, PILE)

    def _draw_new_hand(self, attack: Attack, count: int | None) -> None:
        attack.before_drawing, attack.to_draw = self.pile.snapshot(), count
        self.pile.draw(attack.target, 1 if count is None else count)  # unseen, one is as good as many

    @move(words.BLOCK, TellingCard([Rank.QUEEN]), by=By.ANYONE)
    def block(self, player: str, queen: Card) -> None:
        attack = self.attack
        if attack is None or attack.if_blocked is None:
            raise Refusal("koenigreich.queen/no-attack")
        if player != attack.target:
            raise Refusal("koenigreich.queen/not-target", player=player, target=attack.target)
        self.require(queen.rank is Rank.QUEEN, "koenigreich.queen/other-card", card=queen)
        self.pile.restore(attack.if_blocked)
        self.pile.discard(queen, player, Msg("koenigreich.why-blocked", player=player, card=queen))
        self.attack = None
        self.tell("koenigreich.blocked", player=player)

    # Ending the turn

    def surplus(self, player: str) -> int:
        """The cards above the hand limit; of a hand of unknown size, those that are known."""
        limit = self.limit("hand-limit")
        return 0 if limit is None else max(self.known.size(player) - limit, 0)

    @move(words.DISCARD, CARDS)
    def discard(self, player: str, cards: tuple[Card, ...]) -> None:
        self._stop_taking()
        limit, size = self.limit("hand-limit"), self.known.size(player)
        self.require(limit is not None, "koenigreich.breaks-off/discard")
        allowed = player in self.known.uncounted or len(cards) <= self.surplus(player)
        self.require(allowed, "koenigreich.house-hand-limit/below", player=player, size=size, limit=limit)
        self._require_hand(player, len(cards))
        self.pile.cover()
        for card in cards:
            self.known.move(card, player, TOP, Msg("koenigreich.why-discarded", player=player, card=card))

    @move(words.DONE)
    def done(self, player: str) -> None:
        self._stop_taking()
        surplus, limit = self.surplus(player), self.limit("hand-limit")
        self.require(
            not surplus, "koenigreich.house-hand-limit/above", player=player, count=surplus, limit=limit
        )
        self.progress = Progress()
        self.turn = self.next_after(player)

    # The sheet

    @move(words.SHOW, words.NONE, by=By.ANYONE, sheet=True)
    @move(words.SHOW, CARDS, by=By.ANYONE, sheet=True)
    def show(self, player: str, cards: tuple[Card, ...] = ()) -> None:
        self.showdown = self.showdown or self._begin_counting()
        self.showdown.expect(player)
        kingdom = self._grown_kingdom(player, cards)
        full = [other for other, shown in self.showdown.shown.items() if shown.size >= FULL_KINGDOM]
        self.require(kingdom.size < FULL_KINGDOM or not full, "koenigreich.end/second", player=full)
        self._see_new_cards(player, cards)
        self.showdown.enter(player, kingdom)
        if cards:
            self.tell("koenigreich.worth", points=kingdom.points())
        if self.showdown.complete:
            self.kingdoms.update(self.showdown.shown)
            self.finish(Msg("koenigreich.all-shown"))

    def _begin_counting(self) -> Showdown[Kingdom]:
        self.showdown, self.turn = Showdown(self.players), None
        self.last_hand_sizes = self.hand_sizes()
        self.known.lapse(keep=[TABLE], uncounted=self.known.uncounted)
        return self.showdown

    def _grown_kingdom(self, player: str, cards: tuple[Card, ...]) -> Kingdom:
        """All that the player has laid out, which must take in what is known to be built."""
        built = self.kingdoms[player]
        if left_out := Counter(built.cards) - Counter(cards):
            missing = list(left_out.elements())
            refusal = Refusal("koenigreich.sheet/left-out", player=player, cards=missing)
            self.contradict(built.entries[built.cards.index(missing[0])], refusal)
        return self._checked_kingdom(cards)

    def _see_new_cards(self, player: str, cards: tuple[Card, ...]) -> None:
        for card in (Counter(cards) - Counter(self.kingdoms[player].cards)).elements():
            self.known.move(card, PILE, TABLE, Msg("koenigreich.why-shown", player=player, card=card))

    def points_so_far(self) -> dict[str, int]:
        shown = self.showdown.shown if self.showdown else {}
        return {
            player: kingdom.points() - self.kingdoms[player].points() for player, kingdom in shown.items()
        }

    def _checked_kingdom(self, cards: tuple[Card, ...]) -> Kingdom:
        kingdom = Kingdom()
        for card in cards:
            self._require_room(kingdom, card)
            kingdom.add(card, self.now.entry)
        self.require(kingdom.size <= FULL_KINGDOM, "koenigreich.end/too-many", count=kingdom.size)
        return kingdom

    def hand(self, player: str, cards: tuple[Card | Rank, ...]) -> None:
        if self.showdown:  # the hand may be of any size by now
            self.known.move_unseen(PILE, player, max(len(cards) - self.known.size(player), 0))
        super().hand(player, cards)

    def counts_at_once(self, move: Move) -> bool:
        """Once the first turn is over, a card counts as soon as it is built."""
        return move.verb == words.DONE.en or (self.scored and move.verb == words.BUILD.en)

    def drop_unfinished(self) -> None:
        self.showdown = self.attack = None
