"""Sixty-Six: tricks and marriages for two. `results` and `card_play` hold the rules; these are its views."""

from companion.base.text import Msg, Shown, Styled
from companion.core.view import InPlay, Offer, Prompt, Thing
from companion.families.openings import which_deck, who_deals
from companion.families.tricks import DEAL_OFFER
from companion.games.sechsundsechzig.phrases import lines_for
from companion.games.sechsundsechzig.questions import Questions
from companion.games.sechsundsechzig.results import NO_TRICK, ROUNDS
from companion.notation import words
from scoresheets.sechsundsechzig import TARGET, USUAL_GOAL


class Sechsundsechzig(Questions):
    def prompt(self) -> Prompt:
        results = [
            Offer(f"{player}: result ", Msg("sechsundsechzig.offer-won", player=player), shorthand=str(seat))
            for seat, player in enumerate(self.players, 1)
        ]
        results.append(Offer("void", "65:65"))
        if not self.trump_known and self.taken_up:
            return self.ask_for_trump(results)
        if not self.trump_known:
            offers = [DEAL_OFFER, *results]
            return Prompt(Msg("sechsundsechzig.trump-or-result"), implied=["deal", "result"], offers=offers)
        offers = [Offer("play ", Msg("tricks.offer-play")), *self._offers_on_lead()]
        return Prompt(self.whose_card(), implied=["play"], offers=offers + results)

    def _offers_on_lead(self) -> list[Offer]:
        if not (self.stock and self.turn) or self.trick:
            return []
        offers = []
        if self.may_have_trick(self.turn):
            offers.append(Offer("marry ", Msg("sechsundsechzig.offer-marry"), shorthand="m"))
        if self.plays_with("exchange"):
            offers.append(Offer("exchange", Msg("sechsundsechzig.offer-exchange")))
        if self.plays_with("closing"):
            offers.append(Offer("close", Msg("sechsundsechzig.offer-close")))
        return offers

    def rephrased(self, text: str) -> list[str]:
        return super().rephrased(text) or lines_for(text)

    def lying_open(self) -> InPlay:
        """Before trump is entered, the table may be keeping only the sheet, and the stock says nothing."""
        is_watched = (self.trump_known or self.taken_up) and not self.finished
        return super().lying_open()._replace(stock=self.known_stock if is_watched else None)

    def heading(self) -> list[Shown]:
        goal = [Msg("sechsundsechzig.playing-to", goal=USUAL_GOAL)] if self.scores_as_usual else []
        return [*super().heading(), *goal]

    def opening(self) -> list[Msg]:
        leads = Msg("sechsundsechzig.leads-first", player=self.starter)
        return [which_deck(self), who_deals(self), Msg("tricks.turn-up-trump"), leads]

    def panel(self) -> list[Thing]:
        if self.finished:
            return []
        ranking = Styled(Msg("sechsundsechzig.ranking", ranks=self.ranking()), "faint")
        if not self.trump_known:
            hint = Msg("sechsundsechzig.result-hint", player=self.starter, none=words.NONE)
            return [ranking, Styled(hint, "typing")]
        tricks = self.tricks_played + self.tricks_left
        return [
            self.trump_line(),
            self._stock_line(),
            *self._standing(),
            *self.trick_in_view(tricks),
            ranking,
        ]

    def _stock_line(self) -> Thing:
        if self.known_stock is None:
            return Msg("sechsundsechzig.stock-unknown")
        if self.stock:
            return Msg("sechsundsechzig.stock", count=self.stock)
        duty = Msg(
            "sechsundsechzig.no-stock-win" if self.plays_with("must-win") else "sechsundsechzig.no-stock"
        )
        if self.closing:
            duty = Msg("sechsundsechzig.closed-by", player=self.closing.player, duty=duty)
        return Styled(duty, "accent")

    def _standing(self) -> list[Thing]:
        key = "sechsundsechzig.has"
        if self.taken_up:
            key = "sechsundsechzig.has-points" if self.points_counted else "sechsundsechzig.has-at-least"
        lines: list[Thing] = [
            Msg(
                key,
                player=player,
                points=Styled(self.card_points[player], "strong"),
                count=self.tricks_won[player],
            )
            for player in self.players
        ]
        if max(self.card_points.values(), default=0) >= TARGET or not self.tricks_left:
            lines.append(Styled(Msg("sechsundsechzig.result-due"), "accent"))
        elif self.points_counted and not self.tricks_counted:
            lines.append(Styled(Msg("sechsundsechzig.end-unknown"), "faint"))
        return lines

    def notes(self) -> list[Msg]:
        notes = [Msg("sechsundsechzig.ten-is-low")] if self.rules["ten"] == "low" else []
        if self.scores_as_usual and any(self.rules[rule.name] != rule.default for rule in (ROUNDS, NO_TRICK)):
            notes.append(Msg("sechsundsechzig.usual-scoring-decides"))
        return notes


GAME = Sechsundsechzig
