"""Quartett: ask the others for cards and collect four of a rank."""

from companion.base.errors import ImpossibleCard, Refusal
from companion.base.text import Line, Msg, Styled
from companion.cards.deck import COLOUR_RANKS, COLOURS, Card, Deck, Rank, deck_of, rank_of, ranks_of
from companion.cards.hidden import TABLE
from companion.core.sheet import Row
from companion.core.view import Fact, Offer, Prompt, Thing, Verdict
from companion.families.collecting import reworded
from companion.families.final_count import FinalCount
from companion.families.openings import begins, who_deals
from companion.notation import words
from companion.notation.args import PLAYER, RANK, RANK_OR_CARD, Many, OneOf
from companion.notation.moves import By, fact, move, question

QUARTETS = len(COLOUR_RANKS)


class Quartett(FinalCount):
    score_label = Msg("quartett.quartets")
    tests_memory = True

    def make_deck(self) -> Deck:
        return deck_of(COLOUR_RANKS, COLOURS)

    def start(self) -> None:
        super().start()
        self.shuffle_and_deal(self.all_dealt())

    @move(words.ASK, PLAYER, RANK, OneOf(words.YES, words.NO))
    def ask(self, player: str, asked: str, rank: Rank, answer: str) -> None:
        if asked == player:
            raise Refusal("quartett.turn/oneself", player=player)
        self._require_open(rank)
        values = {"player": player, "asked": asked, "rank": rank}
        with reworded(Msg("quartett.must-hold/not-held", **values)):
            self.known.holds(player, [rank], Msg("quartett.why-asked", **values))
        if answer == words.YES.en:
            with reworded(Msg("quartett.answer/false-yes", **values)):
                self.known.move(rank, asked, player, Msg("quartett.why-got", **values))
            self._finish_if_empty(asked)
        else:
            with reworded(Msg("quartett.answer/false-no", **values)):
                self.known.lacks(asked, rank, Msg("quartett.why-denied", **values))
            self.turn = self.next_after(player)

    @move(words.QUARTET, RANK, by=By.ANYONE, late=True)
    def quartet(self, player: str, rank: Rank) -> None:
        self._require_open(rank)
        if not self._could_lay_four(player):
            raise ImpossibleCard("cards.hand-size", player=player, size=self.known.size(player))
        with reworded(Msg("quartett.quartet/incomplete", player=player, rank=rank)):
            self.known.move_each(
                [rank] * 4, player, TABLE, Msg("quartett.why-laid", player=player, rank=rank)
            )
        self.collect(player, rank)
        self._finish_if_empty(player)

    @question(words.ASK, RANK_OR_CARD, words.HOLDING, Many(RANK_OR_CARD))
    def may_ask(self, wanted: Card | Rank, held: tuple[Card | Rank, ...]) -> Verdict:
        self.require_in_deck(held)
        rank = rank_of(wanted)
        self.require(rank in ranks_of(held), "quartett.must-hold/lacks", rank=rank)
        return Verdict(True, Msg("quartett.must-hold/holds", rank=rank))

    def facts_wanted(self) -> list[Fact]:
        return [Fact(words.DOWN.en, Msg("quartett.which-down", player=self.turn), repeats=True)]

    @fact(words.DOWN, PLAYER, Many(RANK))
    def down(self, player: str, ranks: tuple[Rank, ...]) -> None:
        for rank in self.not_yet_with(player, ranks):
            self._require_open(rank)
            self.collect_missed(player, rank, cards=4)
        self._finish_if_empty(player)

    def _could_lay_four(self, player: str) -> bool:
        held = self.known.count(player)
        return held is None or held >= 4

    def _require_open(self, rank: Rank) -> None:
        if laid := self.trophy(rank):
            self.contradict(laid.entry, Refusal("quartett.quartet/laid", rank=rank, player=laid.player))

    def _finish_if_empty(self, player: str) -> None:
        if not self.finished and (self.known.count(player) == 0 or len(self.trophies) >= QUARTETS):
            self.finish(Msg("quartett.hand-empty", player=player))
            fullest, ranks = max(self.players, key=self.known.size), self.open_ranks()
            if self.known.size(fullest) >= 4 and ranks:
                self.tell("quartett.late-quartets", player=fullest, rank=ranks[0])

    def check_count(self, number: int, total: int, last: bool) -> None:
        self.require_sum(total <= QUARTETS, "quartett.sheet/too-many", total=total)

    def play_prompt(self) -> Prompt:
        """Ask, lay down or count. Only unfinished offers: whether a whole move is offered would tell who holds what."""
        others = [player for player in self.players if player != self.turn]
        offers = [Offer(f"ask {other} ", Msg("quartett.ask-whom", player=other)) for other in others]
        offers.append(Offer("quartet ", shorthand="!"))
        offers += [Offer(f"{other}: quartet ") for other in others if self._could_lay_four(other)]
        offers.append(self.count_offer())
        return Prompt(Msg("quartett.asks", player=self.turn), implied=["ask"], offers=offers)

    def trophy_rows(self) -> list[Row]:
        return self.rank_rows()

    def opening(self) -> list[Msg]:
        return [Msg("quartett.which-deck", size=len(self.deck)), who_deals(self), begins(self)]

    def panel(self) -> list[Thing]:
        if self.count:
            return []
        if not self.all_wins_known:
            return [Msg("quartett.down-at-least", count=len(self.trophies)), Msg("quartett.count-at-the-end")]
        lines: list[Thing] = [Msg("quartett.down", count=len(self.trophies))]
        if ranks := self.open_ranks():
            lines.append(Msg("collecting.open", ranks=Line(*ranks)))
        if self.turn and self.previous is None:
            lines.append(Styled(Msg("quartett.how-to-ask", player=self.next_after(self.turn)), "typing"))
        return lines


GAME = Quartett
