"""Mau-Mau with the colour cards: +2, +4, sloth, snake and chameleon, over one round or several."""

from companion.base.text import Msg, Shown, Styled
from companion.core.game import Game
from companion.core.sheet import Sheet
from companion.core.view import Offer, Prompt, Thing
from companion.games.mau_mau_bunt.referee import Referee


class MauMauBunt(Referee):
    def prompt(self) -> Prompt:
        if self.showdown:
            player = self.showdown.waiting[0]
            offers = [*self.counting_offers(player), Offer("show "), *self.catching_offers()]
            # `show` comes first, or a lone +4 would be read as four points.
            return Prompt(Msg("mau-mau-bunt.shows", player=player), player, ["show", "score"], offers)
        prompt = super().prompt()
        offers = list(prompt.offers)
        if not self.under_way:
            offers += [
                Offer(f"{player}: out", Msg("going-out.offer", player=player)) for player in self.active
            ]
            label = Msg("mau-mau-bunt.start-or-out")
            if not self.single_round:
                label = Msg("mau-mau-bunt.start-or-points", player=self.active[0])
            prompt = prompt._replace(label=label, player=self.active[0])
        return prompt._replace(offers=offers)

    def line_for_going_out(self, player: str) -> str:
        return f"{player}: out"

    def direction_line(self) -> Msg:
        return Msg("mau-mau-bunt.direction-unknown") if self.taken_up_at else super().direction_line()

    def deck_line(self) -> Msg:
        return Msg("mau-mau-bunt.which-deck", size=len(self.deck))

    def panel(self) -> list[Thing]:
        if not (self.gone_out or self.showdown):
            return super().panel()
        lines = super().panel() if self.top else []
        if self.gone_out:
            lines.append(Msg("mau-mau-bunt.is-out", player=self.gone_out))
        if self.gone_out and self.catchable(self.gone_out):
            lines.append(Styled(Msg("mau-mau-bunt.may-catch", player=self.gone_out), "typing"))
        if not self.finished:
            lines += [Msg("mau-mau-bunt.values"), Msg("mau-mau-bunt.animals"), Msg("mau-mau-bunt.wilds")]
        return lines

    def heading(self) -> list[Shown]:
        round_number, *rest = super().heading()
        return rest if self.single_round else [round_number, *rest]

    def sheet(self) -> Sheet:
        if self.single_round:
            return Sheet("", self.players, [], [self.hand_size_row()])
        return Game.sheet(self)

    def board(self) -> Sheet:
        if self.single_round:
            return super().board()
        sheet = self.sheet()
        if self.top is None or self.taken_up or self.finished:
            return sheet
        return sheet._replace(footer=[*sheet.footer, self.hand_size_row()])


GAME = MauMauBunt
