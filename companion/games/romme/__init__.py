"""Rommé: its views. `penalties` keeps the sheet, `referee` judges the moves, and `questions` answers."""

from companion.base.text import Line, Msg, Styled
from companion.cards.deck import Card
from companion.cards.hidden import PILE
from companion.core.sheet import BlankSheet
from companion.core.view import Board, Melds, Offer, Pile, Prompt, Thing
from companion.families.openings import which_deck, who_deals
from companion.games.romme.completing import robbable, taking
from companion.games.romme.midway import Midway
from companion.games.romme.questions import Questions
from companion.games.romme.referee import RETRACT
from companion.games.romme.wording import on_the_table
from companion.notation import words

USUAL_BLANK_ROUNDS, MOST_BLANK_ROUNDS = 20, 99


class Romme(Midway, Questions):
    def notes(self) -> list[Msg]:
        return [Msg("romme.two-players")] if len(self.active) == 2 else []

    def prompt(self) -> Prompt:
        if self.showdown:
            player = self.showdown.waiting[0]
            offers = [*self._sheet_offers(player), Offer("show ", Msg("romme.pick-cards"))]
            return Prompt(Msg("romme.has-left", player=player), player, ["score", "show"], offers)
        if self.closed or not self.had_turn:
            player = self.active[0]
            offers = [*self._sheet_offers(player), Offer("discard ", Msg("romme.offer-referee"))]
            if self.closed:
                return Prompt(Msg("romme.has-left", player=player), player, offers=offers[:-1])
            return Prompt(Msg("romme.has-left", player=player), player, ["discard"], offers)
        return self._laying_prompt() if self.this_turn.drawn else self._drawing_prompt()

    def _sheet_offers(self, asked: str) -> list[Offer]:
        openers = self.active if self.anlegen and not self.first_opener else []
        opened = [Offer(f"{player}: opened", Msg("romme.offer-opened", player=player)) for player in openers]
        return [*opened, *self.counting_offers(asked)]

    def _knocks(self) -> list[Offer]:
        """Each player's seat is their shorthand."""
        return [
            Offer(f"{player}: knock", Msg("romme.knocks", player=player), shorthand=str(seat))
            for seat, player in enumerate(self.active, 1)
            if not (self.taken_up and player == self.discarder)  # whose name alone says that they are out
        ]

    def _drawing_prompt(self) -> Prompt:
        offers = [Offer("draw", default=True), Offer("take", Line(words.TAKE, self.top), shorthand="+")]
        if not self.top:
            offers[-1] = offers[-1]._replace(label=None)
        if self.may_be_first_turn:
            offers.append(Offer("discard "))
        key = "romme.draws-or-takes" if self.top or self.top_unseen else "romme.draws"
        offers += [*self._knocks(), *self._unseen_out(self.discarder)]
        return Prompt(Msg(key, player=self.turn), offers=offers)

    def _unseen_out(self, player: str | None) -> list[Offer]:
        """Without hand sizes, the table has to say when the last card has gone."""
        return [Offer(f"{player}: out", Msg("going-out.offer", player=player))] if self.taken_up else []

    def _laying_prompt(self) -> Prompt:
        player = self.this_turn.player
        implied = ["discard", "meld", "add", "rob"]
        if self.opening_short:
            offers = [Offer("add ")] if self.anlegen else []
            offers += [Offer("meld "), Offer(RETRACT.en, shorthand="-")]
            lacking = self.open_at - self.this_turn.value
            return Prompt(Msg("romme.lacks", player=player, lacking=lacking), implied=implied, offers=offers)
        if owed := self.this_turn.jokers_owed:
            label = Msg("romme.lays-joker", player=player, count=owed)
            return Prompt(label, implied=implied, offers=[Offer("meld "), Offer("add ")])
        offers = [Offer("discard ")]
        if player not in self.had_turn:
            return Prompt(Msg("romme.discards", player=player), implied=implied, offers=offers)
        offers.append(Offer("meld "))
        if self.counts_as_opened(player):
            offers.append(Offer("add "))
            if any(laid.meld.jokers for laid in self.melds):
                offers.append(Offer("rob "))
        if self.may_retract:
            offers.append(Offer(RETRACT.en, shorthand="-"))
        if self.anlegen and self.this_turn.laid:
            offers += self._unseen_out(player)
        return Prompt(Msg("romme.lays-or-discards", player=player), implied=implied, offers=offers)

    def could_name(self, verb: str, player: str | None, card: Card) -> bool:
        if verb == words.ADD.en and not taking([card], self.lying):
            return False
        if verb == words.ROB.en and not robbable(card, self.lying):
            return False
        return player is None or player in self.uncounted or self.known.could_hold(player, card)

    @property
    def _refereeing(self) -> bool:
        return bool(self.had_turn) and not self.closed and not self.finished

    def board(self) -> Board:
        """While a round is being refereed, its melds take the place of the scores."""
        if not (self._refereeing and self.melds):
            return self.sheet()
        melds = tuple(on_the_table(laid.meld, laid.owner, laid.entry) for laid in self.melds)
        return Melds(melds, self.touched)

    def blank_sheet(self) -> BlankSheet:
        rounds = min(self.last_round() or USUAL_BLANK_ROUNDS, MOST_BLANK_ROUNDS)
        return BlankSheet(Msg("common.round"), list(range(1, rounds + 1)), Msg("romme.blank-reminder"))

    def opening(self) -> list[Msg]:
        return [which_deck(self), who_deals(self), Msg("romme.discards-first", player=self.starter)]

    def panel(self) -> list[Thing]:
        if self.finished:
            return []
        if self._refereeing:
            legend = Msg("romme.legend-midway" if self.taken_up else "romme.legend")
            return [*self._piles(), *map(self._seat_line, self.active), Styled(legend, "faint")]
        lines: list[Thing] = []
        if self.anlegen and self.first_opener:
            lines.append(Msg("romme.opened-first", player=self.first_opener))
        if self.showdown is None:
            lines.append(Styled(Msg("romme.how-sheet", out=self.active[0], other=self.active[1]), "typing"))
            return lines if self.closed else [*lines, Styled(Msg("romme.how-moves"), "typing")]
        for player in self.showdown.waiting:
            if player not in self.uncounted:
                lines.append(Msg("romme.holds", player=player, count=self.known.size(player)))
        return [*lines, Styled(Msg("romme.how-hand"), "typing"), Styled(Msg("romme.values"), "faint")]

    def _piles(self) -> list[Thing]:
        no_top = Msg("romme.top-unseen" if self.top_unseen else "romme.top-taken")
        lines: list[Thing] = [Pile(Msg("romme.top"), top=self.top) if self.top else no_top]
        if not self.pile.shuffled:
            lines.append(Pile(Msg("romme.pile"), size=self.known.size(PILE)))
        return lines

    def _seat_line(self, player: str) -> Line:
        if player in self.has_opened:
            mark = Styled(Msg("romme.opened-mark"), "good")
        elif player in self.may_have_opened:
            mark = Styled(Msg("romme.unknown-mark"), "faint")
        else:
            mark = Styled(Msg("romme.unopened-mark"), "faint")
        name = Styled(player, "strong") if player == self.turn else player
        count = self.known.count(player)
        cards = name if count is None else Msg("romme.holds", player=name, count=count)
        return Line(mark, cards, Styled(Msg("romme.points-so-far", points=self.total(player)), "faint"))


GAME = Romme
