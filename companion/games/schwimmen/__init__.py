"""Schwimmen: swap with three open cards towards 31; the lowest hand takes a penalty card."""

from companion.base.text import Line, Msg, Shown, Styled
from companion.core.view import Offer, OpenCards, Prompt, Thing
from companion.families.openings import begins, which_deck, who_deals
from companion.games.schwimmen.arguments import HAND
from companion.games.schwimmen.referee import Referee
from companion.notation import words
from scoresheets.schwimmen import VALUES


class Schwimmen(Referee):
    def prompt(self) -> Prompt:
        if self.showdown:
            player = self.showdown.waiting[0]
            offers = [Offer("show "), *(Offer(f"score {value}", value) for value in VALUES)]
            return Prompt(Msg("schwimmen.shows", player=player), player, ["score", "show", "lost"], offers)
        if not self.under_way:
            label = Msg("schwimmen.deal-or-score", player=self.turn)
            offers = [
                Offer(f"lost {player}", Msg("schwimmen.offer-lost", player=player)) for player in self.active
            ]
            offers += [Offer("deal "), Offer("show "), Offer("score ")]
            return Prompt(label, None, ["deal", "score", "lost"], offers)
        if self.deal_due:
            return Prompt(
                Msg("schwimmen.deal-anew"), None, ["deal", "lost"], [Offer("deal "), Offer("show ")]
            )
        offers = [
            Offer("swap "),
            Offer("swap all ", Line(words.SWAP, Line(words.ALL, "…", gap="")), shorthand="*"),
            Offer("pass", Msg("schwimmen.pass"), shorthand="p"),
            Offer("knock", shorthand="k"),
            Offer("show "),
        ]
        if self.passes_unknown and self.passes:
            offers.append(Offer("deal "))
        key = "schwimmen.last-turn" if self.knocker else "schwimmen.swaps"
        return Prompt(Msg(key, player=self.turn), None, ["swap", "lost"], offers)

    def standing(self, player: str) -> Shown:
        return (
            Styled(Msg("schwimmen.swim-mark"), "accent") if self.swims(player) else super().standing(player)
        )

    def opening(self) -> list[Msg]:
        return [which_deck(self), who_deals(self), Msg("schwimmen.three-open"), begins(self)]

    def panel(self) -> list[Thing]:
        lines = [] if self.finished else self._round_lines()
        if swimmers := list(filter(self.swims, self.players)):
            lines.append(Styled(Msg("schwimmen.swimming", players=swimmers), "accent"))
        if self.out:
            lines.append(Styled(Msg("schwimmen.gone", players=self.out), "faint"))
        return lines

    def _round_lines(self) -> list[Thing]:
        lines: list[Thing] = [OpenCards(tuple(self.open))] if self.open else []
        if self.taken_up and len(self.open) < HAND and not self.showdown:
            lines.append(Styled(Msg("schwimmen.open-unknown", count=HAND - len(self.open)), "faint"))
        if self.showdown:
            lines.append(Msg("schwimmen.still-to-show", players=self.showdown.waiting))
        elif self.knocker:
            lines.append(Styled(Msg("schwimmen.knocked", player=self.knocker), "strong"))
        elif self.passes:
            lines.append(Msg("schwimmen.passes", count=self.passes, players=len(self.active)))
        elif self.under_way:
            lines.append(Styled(Msg("schwimmen.how-to-swap"), "typing"))
        else:
            lines.append(Styled(Msg("schwimmen.how-to-begin"), "typing"))
        return lines


GAME = Schwimmen
