"""Schätzmeister: predict your tricks. `bid_sheet` and `card_play` hold the rules; these are its views."""

from companion.base.text import Msg, Styled
from companion.core.card_game import DECK_RULE
from companion.core.columns import later_offer
from companion.core.house_rules import number, one_of
from companion.core.sheet import BlankSheet
from companion.core.view import Offer, Prompt, Thing
from companion.families.openings import which_deck, who_deals
from companion.families.tricks import DEAL_OFFER
from companion.games.schaetzmeister.questions import Questions
from scoresheets.schaetzmeister import BOOKLET_ROUNDS, MOST_ROUNDS


class Schaetzmeister(Questions):
    house_rules = (number("rounds", BOOKLET_ROUNDS, 1, MOST_ROUNDS), one_of("pro", "off", "on"), DECK_RULE)

    def prompt(self) -> Prompt:
        if self.taken_up and not self.closed:
            return self._prompt_after_take_up()
        to_count = [player for player in self.yet_to_count if player in self.bids]
        if self.is_bidding:
            offers = [
                *(Offer(f"bid {tricks}", tricks) for tricks in range(self.round + 1)),
                later_offer(self.turn),
            ]
            label = Msg("schaetzmeister.bids", player=self.turn)
            if self.turned:
                return Prompt(label, implied=["bid", "bids"], offers=offers)
            return Prompt(label, implied=["bid", "bids", "deal"], offers=[*offers, DEAL_OFFER])
        if not to_count:
            player = self.yet_to_bid[0]
            offers = [Offer(f"{player}: anytime bid {tricks}", tricks) for tricks in range(self.round + 1)]
            return Prompt(Msg("schaetzmeister.bids", player=player), player, offers=offers)
        if self.cards_entered:
            # A count is no longer implied: a card typed without its colour would close the round.
            return Prompt(
                self.whose_card(), implied=["play"], offers=[self._play_offer(), self._count_offer()]
            )
        player = to_count[0]
        label, offers = Msg("schaetzmeister.counts", player=player), self._count_offers(player)
        if self.closed or self.yet_to_bid:
            return Prompt(label, player, ["tricks"], offers)
        if self.turned:
            label = Msg("schaetzmeister.leads-or-counts", player=player)
            return Prompt(label, player, ["play", "tricks"], [self._play_offer(), *offers])
        # A bare card is now likelier the first lead than the turned one; its refusal asks for trump.
        return Prompt(label, player, ["tricks", "play"], [*offers, DEAL_OFFER])

    def _prompt_after_take_up(self) -> Prompt:
        sheet = Offer("bids ", Msg("schaetzmeister.offer-bids")) if self.yet_to_bid else self._count_offer()
        if self.trump_known:
            return Prompt(self.whose_card(), implied=["play"], offers=[self._play_offer(), sheet])
        return self.ask_for_trump([sheet])

    def _count_offer(self) -> Offer:
        return Offer(f"{self.yet_to_count[0]}: tricks ", Msg("schaetzmeister.offer-count"))

    def _play_offer(self) -> Offer:
        return Offer("play ", Msg("tricks.offer-play"))

    def _count_offers(self, player: str) -> list[Offer]:
        won, bid = self.hauls[player].tricks, self.bids[player]
        unplaced = max(self.round - self.tricks_placed, 0)
        possible = range(won, won + unplaced + 1)
        is_settled = not unplaced or self.yet_to_count == [player]
        offers = [
            Offer(f"tricks {tricks}", tricks, default=is_settled and tricks == possible[-1])
            for tricks in possible
        ]
        if self.pro and bid and bid in possible:
            offers.append(Offer(f"tricks {bid} ", Msg("schaetzmeister.offer-bonus", bid=bid)))
        if unplaced:
            offers.append(Offer("void", Msg("schaetzmeister.offer-void")))
        return offers

    def blank_sheet(self) -> BlankSheet:
        rounds = list(range(1, self.number("rounds") + 1))
        return BlankSheet(Msg("common.round"), rounds, Msg("schaetzmeister.blank-reminder"), has_bids=True)

    def opening(self) -> list[Msg]:
        bids_first = Msg("schaetzmeister.bids-first", player=self.starter)
        return [which_deck(self), who_deals(self), Msg("tricks.turn-up-trump"), bids_first]

    def panel(self) -> list[Thing]:
        if self.finished:
            return []
        lines: list[Thing] = [self.trump_line()] if self.trump_known else []
        if self.cards_entered:
            bids = (
                Msg("schaetzmeister.bids-missing", players=self.yet_to_bid)
                if self.yet_to_bid
                else self._bids_line()
            )
            lines += [bids, *self.trick_in_view(self.round)]
            return [*lines, Msg("tricks.must-follow", colour=self.led)] if self.led else lines
        if self.yet_to_bid:
            return [*lines, self._bids_line()] if self.bids else lines
        lines.append(self._bids_line())
        if self.closed:
            counted = Msg("schaetzmeister.counted", count=self.tricks_placed, round=self.round)
            lines.append(Styled(counted, "accent") if self.tricks_placed > self.round else counted)
        else:
            lines.append(Msg("tricks.leads", player=self.starter))
        if self.voids:
            lines.append(Msg("schaetzmeister.voids", count=self.voids))
        if self.pro:
            lines.append(Styled(Msg("schaetzmeister.bonus-hint"), "typing"))
        return lines

    def _bids_line(self) -> Msg:
        return Msg(
            "schaetzmeister.bid-sum", count=Styled(sum(self.bids.values()), "strong"), round=self.round
        )


GAME = Schaetzmeister
