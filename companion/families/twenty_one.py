"""Closest to 21: draw hidden cards or stop, then everyone shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.base.errors import Refusal
from companion.base.text import Line, Msg, Styled
from companion.cards.deck import Card, Rank, ranks_of
from companion.cards.hidden import PILE, TABLE
from companion.core.card_game import CardGame
from companion.core.columns import Columns
from companion.core.game import Score
from companion.core.house_rules import one_of
from companion.core.sheet import At, Backs, Cell, Row, Sheet
from companion.core.view import Offer, Pile, Prompt, Thing, Verdict
from companion.families.comparing import CardsOrValue, Versus, outcome
from companion.families.showdown import Showdown
from companion.notation import words
from companion.notation.args import RANK_OR_CARD, Many, Number, Points
from companion.notation.moves import By, Move, move, question
from scoresheets.twenty_one import LIMIT, hand_value, nearest, possible_values

ACE_RULE = one_of("ace", "11", "1-or-11")
USUAL_VALUES = range(14, 27)

HAND = Many(RANK_OR_CARD)
HAND_OR_VALUE = CardsOrValue(HAND, Number())

Cards = Sequence[Card | Rank]
AskedHand = tuple[Card | Rank, ...] | float


class ShownHand(NamedTuple):
    value: int
    cards: Cards
    size: int | None  # None where only a sum was given and draws were left out
    entry: int


class TwentyOne(CardGame, Columns):
    """Drawing, stopping and the showdown. Needs `ACE_RULE`.

    A game deals in `start`, and says in `drew` who goes on after a draw.
    """

    score_label = Msg("twenty-one.value")

    def start(self) -> None:
        self.stopped: set[str] = set()  # these hands are final
        self.uncounted: set[str] = set()  # of these hands only the least size is known, after `midway`
        self.showdown: Showdown[ShownHand] = Showdown(self.players)

    def drew(self, player: str) -> None:
        """Decide who goes on after a draw; by default the same player."""

    def fewest_cards(self, player: str) -> int:
        return 2

    def play_goes_on(self, player: str, value: int, size: int | None) -> bool:
        """Whether this hand, entered in mid-play, leaves the others free to draw."""
        return False

    # Hands

    @property
    def soft(self) -> bool:
        return self.rules["ace"] == "1-or-11"

    def value(self, cards: Cards) -> int:
        return hand_value(ranks_of(cards), self.soft)

    def values_of_size(self, size: int) -> frozenset[int]:
        return possible_values(size, len(self.deck) // len(self.deck.ranks), self.soft)

    def has_final_size(self, player: str) -> bool:
        return player in self.stopped and player not in self.uncounted

    def must_draw(self, player: str) -> bool:
        return player not in self.uncounted and self.known.size(player) < self.fewest_cards(player)

    def hand_sizes(self) -> dict[str, int] | None:
        return None if self.uncounted else super().hand_sizes()

    def unseen_ranks(self) -> Counter[Rank]:
        seen = Counter(rank for zone in self.known.zones for rank in self.known.certain_ranks(zone))
        return Counter(card.rank for card in self.deck.cards) - seen

    def lay_open(self, cards: Cards) -> None:
        """For a question outside a game: refuses cards that the deck cannot supply."""
        self.shuffle_and_deal({})
        self.known.move_each(cards, PILE, TABLE)

    # Moves

    def before(self, move: Move) -> None:
        if move.verb not in (words.DRAW.en, words.STOP.en):
            return
        if self.turn is None:
            raise Refusal("twenty-one.showdown/open", players=self.showdown.waiting)
        if move.player in self.showdown.shown:
            raise Refusal("twenty-one.showdown/shown", player=move.player)
        self.require(move.player not in self.stopped, "twenty-one.stopping/final", player=move.player)

    @move(words.DRAW)
    def draw(self, player: str) -> None:
        self.stopped.discard(player)
        if self.known.size(PILE):
            self.known.move_unseen(PILE, player)
        else:
            self.tell("twenty-one.pile-empty")
        self.drew(player)

    @move(words.STOP)
    def stop(self, player: str) -> None:
        self.stopped.add(player)
        self.pass_turn(player)

    def pass_turn(self, player: str) -> None:
        drawing = [other for other in self.players if other not in self.stopped]
        self.turn = self.next_after(player, drawing) if drawing else None

    def hand(self, player: str, cards: tuple[Card | Rank, ...]) -> None:
        if player in self.uncounted or (self.turn is None and player not in self.stopped):  # unseen draws
            self._resize(player, max(len(cards), self.known.size(player)))
        super().hand(player, cards)

    # Taking the game up midway

    def take_up(self, player: str) -> None:
        if player in self.showdown.shown:
            raise Refusal("twenty-one.showdown/not-next", player=player, players=self.showdown.waiting)
        self.uncounted = set(self.showdown.waiting)
        self.stopped.discard(player)
        self.known.lapse(keep=self.showdown.shown)

    # The showdown

    @move(words.SHOW, HAND, by=By.ANYONE, sheet=True)
    def show(self, player: str, cards: tuple[Card | Rank, ...]) -> None:
        value, size = self.value(cards), len(cards)
        self._begin_entry(player, value, size)
        held, fewest = self.known.size(player), self.fewest_cards(player)
        fits = size == held if self.has_final_size(player) else size >= held
        self.require(fits, "twenty-one.showdown/size", player=player, held=held, count=size)
        self.require(size >= fewest, "twenty-one.showdown/too-few", player=player, fewest=fewest)
        self._resize(player, size)
        self.uncounted.discard(player)
        self.known.holds(player, cards, Msg("twenty-one.why-showed", player=player, cards=cards))
        self._enter(player, value, cards)

    @move(words.SCORE, Points(range(2, 32)), by=By.ANYONE, sheet=True)
    def score_hand(self, player: str, value: int) -> None:
        self._begin_entry(player, value, None)
        size = self.known.size(player)
        if self.has_final_size(player):
            self.require(
                value in self.values_of_size(size), "twenty-one.showdown/value", size=size, value=value
            )
        else:
            self._require_possible(value, max(size, self.fewest_cards(player)))
        self._enter(player, value, ())

    def _require_possible(self, value: float, fewest: int) -> None:
        possible = any(value in self.values_of_size(size) for size in range(fewest, len(self.deck) + 1))
        self.require(possible, "twenty-one.showdown/any-value", size=fewest, value=value)

    def _begin_entry(self, player: str, value: int, size: int | None) -> None:
        self.showdown.expect(player)
        if self.turn is None or self.play_goes_on(player, value, size):
            return
        # Moves were left out. Of a hand that was still growing, only its least size is kept.
        growing = {other: self.known.size(other) for other in self.players if other not in self.stopped}
        self.known.lapse(keep=[other for other in self.players if other in self.stopped])
        for other, held in growing.items():
            self._resize(other, held)
        self.turn = None

    def _resize(self, player: str, size: int) -> None:
        missing = size - self.known.size(player)
        if missing > 0:
            self.known.move_unseen(PILE, player, missing)
        elif missing < 0:
            self.known.move_unseen(player, PILE, -missing)

    def _enter(self, player: str, value: int, cards: Cards) -> None:
        size = self.known.size(player) if cards or self.has_final_size(player) else None
        self.showdown.enter(player, ShownHand(value, cards, size, self.now.entry))
        self.stopped.add(player)
        if value > LIMIT:
            self.tell("twenty-one.is-over", player=player, value=value)
        elif cards:
            self.tell("twenty-one.has", player=player, value=value)
        if self.showdown.complete:
            self.finish(Msg("twenty-one.all-shown" if self.leaders() else "twenty-one.all-over"))
        elif player == self.turn:
            self.pass_turn(player)

    def round_so_far(self) -> dict[str, int | None]:
        return {player: self.score(player) for player in self.players}

    def open_cells(self) -> list[At]:
        return super().open_cells() if self.turn is None or self.previous is None else []

    def drop_unfinished(self) -> None:
        self.showdown = Showdown(self.players)

    def score(self, player: str) -> int | None:
        shown = self.showdown.shown.get(player)
        return shown.value if shown else None

    def merit(self, player: str) -> Score | None:
        total = self.total(player)
        return 0 if total is not None and total > LIMIT else total

    def leaders(self) -> list[str]:
        if not self.showdown.complete:
            return []
        return self.best_of({player: self.total(player) or 0 for player in self.players})

    def best_of(self, values: dict[str, float]) -> list[str]:
        return nearest(values)

    @question(HAND)
    def value_of(self, cards: tuple[Card | Rank, ...]) -> Verdict:
        self.lay_open(cards)
        value = self.value(cards)
        key = "twenty-one.scoring/over" if value > LIMIT else "twenty-one.scoring/worth"
        return Verdict(value, Msg(key, cards=cards, value=value))

    @question(Versus(HAND_OR_VALUE))
    def best_hands(self, hands: tuple[AskedHand, ...]) -> Verdict:
        values = self.values_by_place(hands)
        return self.verdict_on(values, nearest(values))

    def values_by_place(self, hands: Sequence[AskedHand], dealer: str | None = None) -> dict[str, float]:
        """For a question, in which a hand's place from 1 stands for its player."""
        self.lay_open([card for hand in hands if isinstance(hand, tuple) for card in hand])
        values: dict[str, float] = {}
        for place, hand in enumerate(hands, 1):
            fewest = self.fewest_cards(self.dealer if str(place) == dealer else self.starter)
            if isinstance(hand, tuple):
                player = Msg("twenty-one.hand-number", place=place)
                self.require(len(hand) >= fewest, "twenty-one.showdown/too-few", player=player, fewest=fewest)
            else:
                self._require_possible(hand, fewest)
            values[str(place)] = self.value(hand) if isinstance(hand, tuple) else hand
        return values

    def verdict_on(
        self, values: Mapping[str, float], best: Sequence[str], reason: str = "twenty-one.end/nearest"
    ) -> Verdict:
        if not best:
            return Verdict([], Msg("twenty-one.all-over/compared", values=list(values.values())))
        return Verdict(list(map(int, best)), Msg(reason, outcome=outcome(list(values.values()), best)))

    # What players see

    def prompt(self) -> Prompt:
        if self.turn is None:
            player = self.showdown.waiting[0]
            offers = [Offer("show "), *(Offer(f"score {value}", value) for value in USUAL_VALUES)]
            return Prompt(Msg("twenty-one.shows", player=player), player, ["score", "show"], offers)
        must_draw = self.must_draw(self.turn)
        return Prompt(
            Msg("twenty-one.draws" if must_draw else "twenty-one.draws-or-stops", player=self.turn),
            implied=["score", "show"],
            offers=[
                Offer("draw", default=True),
                Offer("stop", shorthand="s"),
                Offer("show "),
                Offer("score "),
            ],
        )

    def sheet(self) -> Sheet:
        """A row for each player."""
        columns = [Msg("cards.in-hand"), Msg("twenty-one.hand"), self.score_label]
        return Sheet(Msg("twenty-one.player"), columns, list(map(self._row, self.players)))

    def _row(self, player: str) -> Row:
        if shown := self.showdown.shown.get(player):
            return Row(player, self._shown_cells(player, shown), key=self.round)
        size = self.known.size(player)
        stopped = Styled(Msg("twenty-one.stopped"), "faint") if player in self.stopped else None
        expected = not self.finished and player == (self.turn or self.showdown.waiting[0])
        hand = [Cell(size or None), Cell(stopped, Backs(size))]
        if player in self.uncounted:
            hand = [Cell("?"), Cell(stopped)]
        return Row(player, [*hand, Cell()], expected, key=self.round)

    def _shown_cells(self, player: str, shown: ShownHand) -> list[Cell]:
        value = self.total(player) or 0
        is_bust = value > LIMIT and player not in self.winners
        mark = Styled(Msg("twenty-one.over-mark"), "bad") if is_bust else None
        cards = Line(*(Msg("twenty-one.card", card=card) for card in shown.cards)) if shown.cards else None
        return [
            Cell(shown.size, entry=shown.entry),
            Cell(cards, entry=shown.entry),
            Cell(value, mark, shown.entry),
        ]

    def panel(self) -> list[Thing]:
        lines: list[Thing] = [Msg("twenty-one.soft-values" if self.soft else "twenty-one.hard-values")]
        if self.finished:
            return lines
        values = {player: self.total(player) or 0 for player in self.showdown.shown}
        if ahead := nearest(values):
            lines.append(Msg("twenty-one.ahead", players=ahead, value=Styled(values[ahead[0]], "strong")))
        if self.turn is None:
            return [*lines, Styled(Msg("twenty-one.how-to-show"), "typing")]
        if not self.uncounted:
            lines.append(Pile(Msg("twenty-one.pile"), size=self.known.size(PILE)))
        if self.previous is None:
            lines.append(Styled(Msg("twenty-one.how-to-begin"), "typing"))
        return lines
