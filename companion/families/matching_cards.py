"""What both games called Mau-Mau share: match the top card or draw, with wishes, penalties and "Mau"."""

from collections import Counter
from collections.abc import Collection

from companion.base.errors import Refusal
from companion.base.text import Msg, Styled
from companion.cards.deck import Card, Rank, Suit
from companion.cards.draw_pile import TOP, DrawPile
from companion.cards.hidden import PILE
from companion.core.game import Played
from companion.core.view import Fact, InPlay, Offer, Pile, Prompt, Thing
from companion.families.card_race import CardRace
from companion.families.drawing import Drawing
from companion.families.matching_rules import PENDING, MatchingRules
from companion.families.openings import begins, which_deck, who_deals
from companion.notation import words
from companion.notation.args import CARD, SUIT, Arg, Maybe, Number, Reader, Value
from companion.notation.moves import By, Move, fact, move

HAND_SIZE = 5
FORGOT_MAU = 2
JUST_DRAWN = "#just-drawn"


class Choice(Maybe[Value]):
    """What a player says with a card. It reads after any card, but a picker asks only after these ranks."""

    def __init__(self, arg: Arg[Value], ranks: Collection[Rank]) -> None:
        super().__init__(arg)
        self.ranks = ranks

    def read(self, reader: Reader) -> Value | None:
        card = reader.parts[-1]
        if reader.finished() and isinstance(card, Card) and card.rank not in self.ranks:
            return None
        return super().read(reader)


class MatchingCards(CardRace, MatchingRules, Drawing):
    has_dealer = True

    def start(self) -> None:
        self.shuffle_and_deal(dict.fromkeys(self.active, HAND_SIZE))
        self.pile = DrawPile(self.known)
        self.top = self.wish = None
        self.pending = 0
        self.penalty_unknown = False
        self.direction = 1
        self.drawer: str | None = None  # may still play the card just drawn

    @property
    def plays_drawn_card(self) -> bool:
        """A single card that was drawn may be played at once."""
        raise NotImplementedError

    @property
    def taken_up(self) -> bool:
        return bool(self.known.uncounted)

    @property
    def under_way(self) -> bool:
        return self.top is not None or self.taken_up

    def held(self, player: str) -> int | None:
        held = super().held(player)
        return held + self.known.size(JUST_DRAWN) if held is not None and player == self.drawer else held

    # Refereeing

    def misfit(self, card: Card) -> Refusal | None:
        if self.taken_up and (
            self.top is None or (self.may_face_penalty and card.rank in self.answers(self.top))
        ):
            return None
        try:
            self.judge(card)
        except Refusal as refusal:
            return refusal
        return None

    def before(self, move: Move) -> None:
        if not self.under_way and move.verb in (words.PLAY.en, words.DRAW.en, words.CAUGHT.en):
            raise Refusal("matching-cards.setup/no-start-card")
        plays_after_drawing = move.verb == words.PLAY.en and self.previous == Played(
            words.DRAW.en, move.player
        )
        if plays_after_drawing and self.plays_drawn_card:
            self.require(move.player in (self.drawer, self.turn), "matching-cards.drawn-card/turn-over")
            self.turn = move.player
        if not move.form.aside and (move.verb, move.player) != (words.PLAY.en, self.drawer):
            self.keep_drawn_card()

    def keep_drawn_card(self) -> None:
        if self.drawer:
            self._add_drawn_card(self.drawer)
            self.drawer = None

    def _add_drawn_card(self, player: str) -> None:
        self.known.move_all(JUST_DRAWN, PILE if self.taken_up else player)  # PILE stands for uncounted cards

    @move(words.DEAL, CARD, by=By.TABLE, shared=True)
    def deal(self, card: Card) -> None:
        if self.top:
            raise Refusal("matching-cards.setup/dealt", top=self.top)
        if self.taken_up:
            raise Refusal("matching-cards.midway/dealt", top=words.TOP, midway=words.MIDWAY)
        self.pile.turn_up(card, TOP, Msg("matching-cards.why-start-card", card=card))
        self.top = card

    def lay(self, player: str, card: Card, wish: Suit | None, penalty: int) -> None:
        if refusal := self.misfit(card):
            self.now.protest(refusal)
        self.require_may_wish(card, wish)
        source = JUST_DRAWN if self.known.size(JUST_DRAWN) else player
        self.pile.discard(card, source, Msg("cards.why-laid", player=player, what=card))
        self.top, self.wish, self.drawer, self.penalty_unknown = card, wish, None, False
        self.pending = self.pending + penalty if penalty else 0

    def pass_turn(self, player: str, skip: bool = False) -> None:
        self.turn = self.next_after(player, step=self.direction)
        if skip:
            if self.held(player) != 0:
                self.tell("matching-cards.skipped", player=self.turn)
            self.pass_turn(self.turn)

    @move(words.DRAW)
    def draw(self, player: str) -> None:
        if self.plays_drawn_card and not self.pending:
            self.drawer = player if self.take(player, 1, JUST_DRAWN) else None
        elif (drawn := self.take(player, self.pending or 1)) > 1:
            self.said = Msg("matching-cards.draws-penalty", player=player, count=drawn)
        self.pending, self.penalty_unknown = 0, False
        self.pass_turn(player)

    def take(self, player: str, count: int, zone: str | None = None) -> int:
        """Returns how many cards there were to draw."""
        drawn = self.pile.draw(zone or player, count)
        if drawn < count:
            self.tell("matching-cards.draws-short", player=player, drawn=drawn, count=count)
        return drawn

    def catchable(self, player: str) -> bool:
        return self.previous == Played(words.PLAY.en, player) and (self.held(player) or 0) <= 1

    @move(words.CAUGHT, by=By.ANYONE)
    def caught(self, player: str) -> None:
        held = self.held(player)
        self.require((held or 0) <= 1, "matching-cards.mau/too-many", player=player, count=held)
        in_time = self.catchable(player) or self.takes_facts  # the play before `midway` was not seen
        self.require(in_time, "matching-cards.mau/too-late", player=player)
        if self.take(player, FORGOT_MAU) == FORGOT_MAU:
            self.tell("matching-cards.draws", player=player, count=FORGOT_MAU)

    def hand(self, player: str, cards: tuple[Card | Rank, ...]) -> None:
        if player == self.drawer and Counter(cards) - Counter(self.known.certain(player)):
            self._add_drawn_card(player)  # it may be among them
        super().hand(player, cards)

    # Taking the game up midway

    def take_up(self, player: str) -> None:
        self.known.lapse(uncounted=self.active)
        self.pile.lose_count()
        self.top = self.wish = self.drawer = None
        self.pending, self.penalty_unknown = 0, True

    @property
    def may_face_penalty(self) -> bool:
        """Nobody has said whether the top card's penalty was drawn before the referee came."""
        return self.penalty_unknown and (self.top is None or self.penalty_of(self.top) > 0)

    def facts_wanted(self) -> list[Fact]:
        facts = [] if self.top else [Fact(words.TOP.en, Msg("matching-cards.ask-top"))]
        if self.may_face_penalty:
            facts.append(Fact(PENDING.en, Msg("matching-cards.ask-pending", player=self.turn)))
        return facts if self.taken_up else []

    @fact(words.TOP, CARD, Maybe(SUIT))
    def state_top(self, card: Card, wish: Suit | None) -> None:
        if self.top:
            raise Refusal("matching-cards.midway/top-known", top=self.top)
        self.require_may_wish(card, wish)
        self.known.move(card, PILE, TOP, Msg("matching-cards.why-on-top", card=card))
        self.top, self.wish = card, wish

    @fact(PENDING, Number(range(0, 10, 2)))
    def state_pending(self, count: int) -> None:
        if count:
            self._require_possible_penalty(count)
        self.pending, self.penalty_unknown = count, False

    def _require_possible_penalty(self, count: int) -> None:
        if self.top is None:
            raise Refusal("matching-cards.midway/top-first", top=words.TOP)
        least = self.penalty_of(self.top)
        if not least:
            raise Refusal("matching-cards.penalty/harmless", card=self.top)
        step = min(map(self.penalty_of, self.answers(self.top)), default=None)
        if count not in (range(least, len(self.deck), step) if step else [least]):
            raise Refusal("matching-cards.penalty/impossible", top=self.top, count=count)

    # What players see

    def could_name(self, verb: str, player: str | None, card: Card) -> bool:
        return verb != words.PLAY.en or self.misfit(card) is None

    def left_unsaid(self, move: Move) -> Msg | None:
        """A wild Jack is played for the sake of its wish."""
        is_bare_jack = (
            move.verb == words.PLAY.en and len(move.parts) == 1 and move.values[0].rank is Rank.JACK
        )
        if is_bare_jack and self.rules.get("jack") == "wild":
            return Msg("matching-cards.which-wish", player=move.player)
        return None

    def catching_offers(self) -> list[Offer]:
        return [
            Offer(f"{player}: caught", Msg("matching-cards.offer-caught", player=player), shorthand="!")
            for player in self.active
            if self.catchable(player)
        ]

    def prompt(self) -> Prompt:
        if not self.under_way:
            return Prompt(Msg("matching-cards.start-card"), implied=["deal"], offers=[Offer("deal ")])
        label = Msg("matching-cards.plays", player=self.turn)
        if self.pending and self.top:
            key = "matching-cards.adds-or-draws" if self.answers(self.top) else "matching-cards.must-draw"
            label = Msg(key, player=self.turn, count=self.pending)
        draw = Offer("draw", Msg("matching-cards.offer-draw", count=self.pending or 1), default=True)
        must_draw = self.pending and self.top and not self.answers(self.top)
        offers = [draw, *([] if must_draw else [Offer("play ")]), *self.catching_offers()]
        if self.drawer:
            late = Msg("matching-cards.offer-late", player=self.drawer)
            offers.append(Offer(f"{self.drawer}: play ", late, shorthand="."))
        if self.taken_up:  # any card may have been the last
            offers += [
                Offer(self.line_for_going_out(player), Msg("going-out.offer", player=player))
                for player in filter(self.catchable, self.active)
            ]
        return Prompt(label, implied=["play"], offers=offers)

    def line_for_going_out(self, player: str) -> str:
        return f"{words.WINNER.en} {player}"

    def lying_open(self) -> InPlay:
        return InPlay(top=self.top, wish=self.wish, pending=self.pending > 0)

    def deck_line(self) -> Msg:
        return which_deck(self)

    def opening(self) -> list[Msg]:
        return [self.deck_line(), who_deals(self), Msg("matching-cards.turn-one-up"), begins(self)]

    def direction_line(self) -> Msg:
        return Msg("matching-cards.clockwise" if self.direction > 0 else "matching-cards.reversed")

    def panel(self) -> list[Thing]:
        if self.top is None:
            return [Msg("matching-cards.top-unknown")] if self.taken_up and self.turn else []
        lines: list[Thing] = [Pile(Msg("matching-cards.top"), top=self.top)]
        if self.turn is None:
            return lines
        if self.wish:
            lines.append(Msg("matching-cards.wished", wish=self.wish))
        if self.pending:
            lines.append(Styled(Msg("matching-cards.to-draw", player=self.turn, count=self.pending), "bad"))
        elif self.top.suit is None and not self.wish:
            lines.append(Msg("matching-cards.any-card"))
        lines.append(self.direction_line())
        if not self.pile.shuffled:
            lines.append(Pile(Msg("matching-cards.pile"), size=self.known.size(PILE)))
        return lines
