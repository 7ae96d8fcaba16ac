"""Schwimmen's moves and rules."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, permutations

from companion.base.errors import Refusal
from companion.base.text import Msg, Word, fold
from companion.cards.deck import FRENCH_SUITS, SEVEN_TO_ACE, Card, Deck, Rank, deck_of
from companion.cards.hidden import DISCARDS, PILE, TABLE
from companion.core.card_game import CardGame
from companion.core.columns import Columns
from companion.core.house_rules import number, one_of
from companion.core.seating import OpenSeating
from companion.core.sheet import At
from companion.core.view import Fact, Verdict
from companion.families.comparing import CardsOrValue, Versus, outcome
from companion.families.penalty_cards import PenaltyCards
from companion.families.showdown import Showdown
from companion.games.schwimmen.arguments import HAND, THREE, VALUE, Cards, Loser
from companion.notation import words
from companion.notation.args import PLAYER, Many
from companion.notation.moves import By, Move, fact, move, question
from scoresheets.schwimmen import BEST, TRIPLE, VALUES, Worth, highest, losers_of, lowest, worth_of

DECK = deck_of(SEVEN_TO_ACE, FRENCH_SUITS)
TURN_VERBS = (words.SWAP.en, words.PASS.en, words.KNOCK.en)
OPEN = Word("open", "offen", "mitte middle")
KNOCKED = Word("knocked", "geklopft")
THREE_ACES = [Rank.ACE] * HAND
PICKED_UP = "#picked-up"


@cache
def hands_by_value() -> dict[float, list[tuple[int, ...]]]:
    """Every hand, as the deck's masks of its cards."""
    hands: dict[float, list[tuple[int, ...]]] = {}
    for hand in combinations(DECK.cards, HAND):
        hands.setdefault(worth_of(hand).value, []).append(tuple(map(DECK.mask, hand)))
    return hands


class Referee(PenaltyCards, Columns, OpenSeating, CardGame):
    house_rules = (
        number("out-at", 4, 1, 99),
        one_of("thirty-one", "plays-on", "ends-round", usual="ends-round"),
        one_of("three-aces", "plain", "fire", usual="fire"),
    )
    has_dealer = True

    def make_deck(self) -> Deck:
        return DECK

    def start(self) -> None:
        self._deal_hands()
        self.open: list[Card] = []  # after `midway`, only those that were named
        self.passes = 0
        self.taken_up = False
        self.passes_unknown = False  # some may have come before `midway`
        self.knocker: str | None = None
        self.showdown: Showdown[Worth] | None = None
        # Tables differ in when they shuffle the replaced cards back, so the stock may have several sizes.
        self.stock_sizes = {self.known.size(PILE)}

    def _deal_hands(self) -> None:
        self.shuffle_and_deal(dict.fromkeys(self.active, HAND))

    @property
    def under_way(self) -> bool:
        return bool(self.open) or self.taken_up

    @property
    def deal_due(self) -> bool:
        return not self.under_way or self.passes >= len(self.active)

    def hand_sizes(self) -> dict[str, int]:
        return {player: 0 if player in self.out else HAND for player in self.players}

    def before(self, move: Move) -> None:
        if self.showdown and move.verb in (*TURN_VERBS, words.DEAL.en):
            raise Refusal("schwimmen.showdown/open", players=self.showdown.waiting)
        if move.verb in TURN_VERBS:
            if not self.under_way:
                raise Refusal("schwimmen.setup/deal-first")
            self.require(not self.deal_due, "schwimmen.all-pass/deal-first")

    # Moves

    @move(words.DEAL, THREE, by=By.TABLE, shared=True)
    def deal(self, cards: tuple[Card, ...]) -> None:
        may_be_due = self.deal_due or self.passes_unknown
        self.require(may_be_due, "schwimmen.all-pass/not-yet")
        self._clear_table()
        # Cards are placed before they are counted, so that the picker learns which cannot be there.
        self.known.move_each(cards[:HAND], PILE, TABLE, Msg("schwimmen.why-dealt", cards=cards))
        self._lay_open(cards)
        self._break_passes()
        self._stop_at_best_hand()

    def _lay_open(self, cards: Sequence[Card]) -> None:
        if len(cards) != HAND:
            raise Refusal("schwimmen.setup/three", count=len(cards))
        self.open = list(cards)

    def _break_passes(self) -> None:
        self.passes, self.passes_unknown = 0, False

    @move(words.SHUFFLE, by=By.TABLE, aside=True, shared=True)
    def shuffle(self) -> None:
        self.known.move_all(DISCARDS, PILE)
        self.stock_sizes = {self.known.size(PILE)}

    def _clear_table(self) -> None:
        self.known.move_all(TABLE, DISCARDS)
        if min(self.stock_sizes) < HAND:
            self.known.move_all(DISCARDS, PILE)
            renewed = self.known.size(PILE)  # with or without the three that are being replaced
            self.stock_sizes = {size for size in self.stock_sizes if size >= HAND} | {renewed, renewed - HAND}
        self.stock_sizes = {size - HAND for size in self.stock_sizes}

    @move(words.SWAP, Cards(2))
    def swap_one(self, player: str, cards: tuple[Card, ...]) -> None:
        if len(cards) == 1:
            self.known.holds(player, cards)
            raise Refusal("schwimmen.turn/give-and-take")
        if len(cards) != 2:
            raise Refusal("schwimmen.swap/one-or-all")
        given, taken = cards
        if taken not in self.open and len(self.open) < HAND:
            self.open.append(taken)
            self.known.holds(TABLE, self.open, Msg("schwimmen.why-open", cards=(taken,)))
        if taken not in self.open:
            raise Refusal("schwimmen.turn/not-open", card=taken, cards=self.open)
        self._exchange(player, [given], [taken])
        self.open[self.open.index(taken)] = given
        self._break_passes()
        self._end_turn(player)

    @move(words.SWAP, words.ALL, THREE)
    def swap_all(self, player: str, cards: tuple[Card, ...]) -> None:
        if len(self.open) == HAND:
            self._exchange(player, cards[:HAND], self.open)
        else:
            self.known.move_all(TABLE, PICKED_UP)
            self.known.move_each(cards[:HAND], player, TABLE)
            self.known.move_all(PICKED_UP, player)
        if len(cards) != HAND:
            raise Refusal("schwimmen.swap/all-three", count=len(cards))
        self.require(not self._ends_round(cards), "schwimmen.house-thirty-one/held", player=player)
        self.require(not self._worth(cards).fire, "schwimmen.house-three-aces/held", player=player)
        self.open = list(cards)
        self._break_passes()
        self._end_turn(player)

    def _exchange(self, player: str, given: Sequence[Card], taken: Sequence[Card]) -> None:
        why = Msg("schwimmen.why-swapped", player=player, given=tuple(given), taken=tuple(taken))
        self.known.move_each(given, player, TABLE, why)
        self.known.move_each(taken, TABLE, player, why)

    @move(words.PASS)
    def pass_turn(self, player: str) -> None:
        self.passes += 1
        self._end_turn(player)
        if self.passes >= len(self.active) and not self.showdown:
            self.tell("schwimmen.all-passed")

    @move(words.KNOCK)
    def knock(self, player: str) -> None:
        self.require(self.knocker is None, "schwimmen.knock/twice", player=self.knocker)
        self.knocker = self.knocker or player
        self._break_passes()
        self._end_turn(player)

    def hand(self, player: str, cards: tuple[Card | Rank, ...]) -> None:
        super().hand(player, cards)
        if self.under_way and not self.showdown:
            self._stop_at_best_hand()

    def _end_turn(self, player: str) -> None:
        self.turn = self.next_after(player)
        if self.turn == self.knocker and not self._known_fire():
            self._open_showdown()
        else:
            self._stop_at_best_hand()

    @property
    def aces_are_fire(self) -> bool:
        return self.rules["three-aces"] == "fire"

    def _known_fire(self) -> str | None:
        if not self.aces_are_fire:
            return None
        return next(
            (player for player in self.active if self.known.certain_ranks(player) == THREE_ACES), None
        )

    def _close_by_fire(self, player: str) -> None:
        self.tell("schwimmen.has-fire", player=player)
        self.write(player, None, Msg("schwimmen.fire"))
        self._close_round([other for other in self.active if other != player])

    def _ends_round(self, cards: Sequence[Card]) -> bool:
        ends = self.rules["thirty-one"] == "ends-round"
        return ends and len(cards) == HAND and worth_of(cards).value == BEST

    def _stop_at_best_hand(self) -> None:
        if holder := self._known_fire():
            self._close_by_fire(holder)
            return
        if self.rules["thirty-one"] != "ends-round":
            return
        for player in self.active:
            if self._ends_round(self.known.certain(player)):
                self.tell("schwimmen.has-thirty-one", player=player)
                self._open_showdown()
                return

    # Taking the game up midway

    def take_up(self, player: str) -> None:
        if self.this_round:
            self.drop_results(self.still_missing())
        self.start()
        self.known.move_unseen(PILE, TABLE, HAND)
        self.taken_up = self.passes_unknown = True
        self.stock_sizes = set(range(self.known.size(PILE) + 1))

    def facts_wanted(self) -> list[Fact]:
        facts = [] if self.open else [Fact(OPEN.en, Msg("schwimmen.ask-open"))]
        if not self.knocker:
            facts.append(Fact(KNOCKED.en, Msg("schwimmen.ask-knocked")))
        return facts if self.taken_up else []

    @fact(OPEN, THREE)
    def state_open(self, cards: tuple[Card, ...]) -> None:
        if self.open:
            raise Refusal("schwimmen.midway/open-known", cards=self.open)
        self.known.holds(TABLE, cards[:HAND], Msg("schwimmen.why-open", cards=cards))
        self._lay_open(cards)

    @fact(KNOCKED, PLAYER)
    def state_knocker(self, player: str) -> None:
        if player in self.out:
            raise Refusal("common.out", player=player)
        if player == self.turn:
            raise Refusal("schwimmen.knock/no-more-turn", player=player)
        self.require(self.knocker in (None, player), "schwimmen.knock/twice", player=self.knocker)
        self.knocker, self.passes_unknown = player, False

    # The showdown

    def _open_showdown(self) -> Showdown[Worth]:
        self.showdown = Showdown(self.clockwise_from(self.starter))
        self.turn = None
        return self.showdown

    def _showdown_for(self, player: str) -> Showdown[Worth]:
        showdown = self.showdown
        if showdown is None:  # moves were left out, so any card could be anywhere
            self._deal_hands()
            self.open, self.taken_up = [], False
            showdown = self._open_showdown()
        showdown.expect(player)
        return showdown

    @move(words.SHOW, THREE, by=By.ANYONE, sheet=True)
    def show(self, player: str, cards: tuple[Card, ...]) -> None:
        showdown = self._showdown_for(player)
        self.known.holds(player, cards[:HAND], Msg("schwimmen.why-showed", player=player, cards=cards))
        if (worth := self._worth(cards)).fire:
            self._close_by_fire(player)
        else:
            self._enter(showdown, player, worth)

    @move(words.SCORE, VALUE, by=By.ANYONE, sheet=True)
    def score_hand(self, player: str, value: float) -> None:
        showdown = self._showdown_for(player)
        worth = self._stated_worth(value)
        if value in VALUES:
            self._check_against_known_cards(player, value)
        if self.aces_are_fire and value == TRIPLE and Rank.ACE in self.known.certain_ranks(player):
            worth = worth._replace(fire=True)
        self._enter(showdown, player, worth)

    def _stated_worth(self, value: float) -> Worth:
        self.require(value <= BEST or not self.aces_are_fire, "schwimmen.house-three-aces/no-value")
        self.require(value in VALUES, "schwimmen.values/impossible", value=value)
        return Worth(value)

    def _check_against_known_cards(self, player: str, value: float) -> None:
        own = self.known.zones[player]
        others = [slot for zone, slots in self.known.zones.items() if zone != player for slot in slots]
        elsewhere = sum(slot.could_be for slot in others if slot.could_be.bit_count() == 1)
        held = sum(slot.could_be for slot in own if slot.could_be.bit_count() == 1)
        blocked = 0
        for masks in hands_by_value()[value]:
            if not held & ~sum(masks) and any(
                all(slot.could_be & mask for slot, mask in zip(own, order, strict=True))
                for order in permutations(masks)
            ):
                if not sum(masks) & elsewhere:
                    return
                blocked |= sum(masks) & elsewhere
        witnesses = [slot for slot in others if not slot.could_be & ~blocked] or own
        proof = max((fact for slot in witnesses for fact in slot.facts), key=lambda fact: fact.entry)
        refusal = Refusal("schwimmen.showdown/other-cards", player=player, value=value, why=proof.why)
        self.contradict(proof.entry, refusal)

    def _worth(self, cards: Sequence[Card]) -> Worth:
        if len(cards) != HAND:
            raise Refusal("schwimmen.scoring/three", count=len(cards))
        worth = worth_of(cards)
        return worth._replace(fire=self.aces_are_fire and worth.triple == Rank.ACE)

    def _enter(self, showdown: Showdown[Worth], player: str, worth: Worth) -> None:
        showdown.enter(player, worth)
        self.write(player, None, worth.value)
        if showdown.complete:
            self._close_round(losers_of(showdown.shown))

    @move(words.LOST, Many(Loser()), by=By.TABLE, sheet=True, shared=True)
    def lost(self, losers: tuple[str, ...]) -> None:
        for player in losers:
            if player in self.out:
                raise Refusal("common.out", player=player)
        shown = self.showdown.shown if self.showdown else {}
        if (named := set(losers) & set(shown)) and not self._could_be_fire(losers, shown):
            self.require(named == set(lowest(shown)), "schwimmen.showdown/lowest", players=lowest(shown))
        self._close_round(losers)

    def _could_be_fire(self, losers: Sequence[str], shown: Mapping[str, Worth]) -> bool:
        """All but one have lost, and that one may hold three Aces."""
        spared = [player for player in self.active if player not in losers]
        if not self.aces_are_fire or len(spared) != 1:
            return False
        worth = shown.get(spared[0], Worth(TRIPLE))
        return worth.value == TRIPLE and worth.triple is None

    def round_so_far(self) -> dict[str, float | None]:
        shown = self.showdown.shown if self.showdown else {}
        return {player: shown[player].value if player in shown else None for player in self.active}

    def open_cells(self) -> list[At]:
        return super().open_cells() if self.showdown or not self.under_way else []

    def called_out(self, player: str, text: str) -> list[str]:
        """`Ina`, `Ina lost`, or `Ina und Oma haben verloren`."""
        others, _, verb = text.rpartition(" ")
        if text and fold(verb) not in words.LOST.spellings:
            return super().called_out(player, text)
        return [f"lost {player}, {re.sub(r'(^| )(haben|have)$', '', others)}"]

    def _close_round(self, losers: Sequence[str]) -> None:
        if set(losers) == set(self.active) and all(map(self._on_last_card, losers)):
            self.tell("schwimmen.all-spared")
        else:
            self._penalise([player for player in self.active if player in losers])
        if not self.finished:
            self.next_round()
            self.start()

    def _penalise(self, losers: list[str]) -> None:
        for player in losers:
            self.tell("penalties.takes", player=player, count=1)
        self.hand_out(dict.fromkeys(losers, 1))
        for player in filter(self.swims, losers):
            self.tell("schwimmen.now-swims", player=player)

    def _on_last_card(self, player: str) -> bool:
        return self.cards_to_spare(player) <= 1

    def swims(self, player: str) -> bool:
        return player not in self.out and self._on_last_card(player) and self.number("out-at") > 1

    # Changes at the table

    def drop_unfinished(self) -> None:
        self.cells.pop(self.round, None)
        self.start()

    def restart_round(self) -> None:
        super().restart_round()
        self.drop_unfinished()

    def between_rounds(self) -> bool:
        return not self.under_way and not self.showdown

    def seats_changed(self) -> None:
        self.start()

    @question(THREE)
    def value_of(self, cards: tuple[Card, ...]) -> Verdict:
        worth = self._worth(cards)
        self.known.move_each(cards, PILE, TABLE)
        if worth.fire:
            return Verdict(worth.value, Msg("schwimmen.house-three-aces/worth", cards=cards))
        if worth.triple:
            return Verdict(worth.value, Msg("schwimmen.triples/worth", cards=cards))
        return Verdict(worth.value, Msg("schwimmen.scoring/worth", cards=cards, value=worth.value))

    @question(Versus(CardsOrValue(THREE, VALUE)))
    def best_hands(self, hands: tuple[tuple[Card, ...] | float, ...]) -> Verdict:
        worths = {
            str(place): self._worth(hand) if isinstance(hand, tuple) else self._stated_worth(hand)
            for place, hand in enumerate(hands, 1)
        }
        self.require_in_deck(card for hand in hands if isinstance(hand, tuple) for card in hand)
        best, values = highest(worths), [worth.value for worth in worths.values()]
        if any(worth.fire for worth in worths.values()):
            return Verdict(list(map(int, best)), Msg("schwimmen.house-three-aces/compared", place=best[0]))
        if self.aces_are_fire and Worth(TRIPLE) in worths.values():
            key = "schwimmen.house-three-aces/unless"
        elif max(values) == TRIPLE and values.count(TRIPLE) > 1:
            key = "schwimmen.triples/by-rank" if len(best) == 1 else "schwimmen.triples/rank-unknown"
        else:
            key = "schwimmen.triples/compared" if TRIPLE in values else "schwimmen.lowest/compared"
        return Verdict(list(map(int, best)), Msg(key, outcome=outcome(values, best), lowest=lowest(worths)))
