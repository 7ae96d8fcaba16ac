"""The prompt without a screen: what is asked, what is offered, and what typed text means."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from companion.base.errors import Incomplete, Refusal, Unreadable
from companion.base.names import name_key
from companion.base.text import Line, Msg, Shown, fold, tidy
from companion.core.columns import Columns, Gaps
from companion.core.game import Game
from companion.core.position import Position
from companion.core.view import Offer, Prompt
from companion.notation import words
from companion.notation.moves import By, Form, Move, written
from companion.notation.reading import Typed, read_move, understood_so_far
from companion.table.draft import Draft
from companion.table.seats import is_for_players
from companion.table.view import Option


def _after_the_finish(game: Game) -> Prompt:
    late = game.late_verbs()
    offers = [
        Offer(f"{player}: {form.verb.en} " if form.args else f"{player}: {form.verb.en}")
        for form in game.move_forms()
        if form.verb and form.verb in late
        for player in game.active
    ]
    if game.tied:
        offers.append(Offer("winner ", Msg("common.break-tie")))
    return Prompt(Msg("common.over"), offers=list(dict.fromkeys(offers)))


class Prompter:
    """Made anew for each state of the game. It gets the game as one seat knows it, so it has no secret to keep.

    `speaker` is the player at that seat, if there is one. A move without a name is then theirs.
    """

    def __init__(self, game: Game, lang: str, speaker: str | None = None) -> None:
        self.game, self.lang, self.speaker = game, lang, speaker
        self.prompt = _after_the_finish(game) if game.finished else game.prompt()
        self.player = self.prompt.player or game.turn
        self.context = game.context(lang)
        self.forms = game.move_forms()

    @cached_property
    def position(self) -> Position:
        return Position(self.game)

    @property
    def asks_for_result(self) -> bool:
        """Of `player`, for the sheet."""
        return isinstance(self.game, Columns) and any(
            at.player == self.player for at in self.game.open_cells()
        )

    # Reading

    def move(self, text: str, as_record: bool = False) -> Move:
        """As `read`, with the player whom it would belong to."""
        return self.with_player(self.read(text, as_record))

    def with_player(self, move: Move) -> Move:
        return move if move.player or move.form.by is By.TABLE else move._replace(player=self.game.turn)

    def read(self, text: str, as_record: bool = False) -> Move:
        """`as_record` reads `g` as green in any language."""
        text, as_record = self.expanded(text, as_record)
        context = replace(self.context, prompt=None) if as_record else self.context
        try:
            return self.attributed(read_move(text, self.forms, context, self.prompt.implied))
        except Unreadable:
            name, colon, rest = text.rpartition(":")
            first = rest.strip().partition(" ")[0]
            if self.is_spelled_out(first) and name_key(first) in map(name_key, self.game.players):
                for verb in self.prompt.implied:  # a player may be named like another verb
                    with suppress(Unreadable):
                        return self.attributed(read_move(f"{name}{colon} {verb} {rest}", self.forms, context))
            raise

    def attributed(self, move: Move) -> Move:
        """Fills in the player, where that is not simply the one whose turn it is."""
        if move.player or move.form.by is By.TABLE:
            return move
        if self.speaker:
            return move._replace(player=self.speaker)
        if move.form.by is By.ANYONE and move.verb in self._expected_verbs:
            return move._replace(player=self.player)
        return move

    @cached_property
    def _expected_verbs(self) -> set[str]:
        """Only these go to the player whom the prompt names; others belong to the turn, as in a record."""
        offered = (offer.line.split()[0] for offer in self.prompt.offers)
        return {*self.prompt.implied, *offered}

    def answer_by_name(self, player: str) -> Move:
        """A name is enough if just one offer is that player's."""
        own = [
            offer.line
            for offer in self.prompt.offers
            if offer.complete and offer.line.startswith(f"{player}:")
        ]
        if len(own) != 1:
            raise Incomplete("input.name-alone", player=player)
        return self.read(own[0], as_record=True)

    def expanded(self, text: str, as_record: bool = False) -> tuple[str, bool]:
        """The line with an offer's shorthand spelled out, and whether it is now written as in a record."""
        text = tidy(text)
        for offer in self.prompt.offers:
            if not offer.shorthand or fold(text[: len(offer.shorthand)]) != offer.shorthand:
                continue
            rest = text[len(offer.shorthand) :]
            if offer.complete and not rest:
                return offer.line, True
            stands_apart = rest[:1] in ("", " ") or not offer.shorthand.isalnum()
            if not offer.complete and stands_apart and ":" not in rest:
                return offer.line + rest, as_record
        return text, as_record

    def is_spelled_out(self, text: str) -> bool:
        """It begins with a verb, or with whose move it is."""
        first = fold(tidy(text).partition(" ")[0])
        return ":" in text or any(form.verb and first in form.verb.spellings for form in self.forms)

    def wants_throw(self, text: str) -> bool:
        return self.prompt.throw is not None and fold(tidy(text)) in words.ROLL.spellings

    # Offering

    def options(self) -> list[Option]:
        """The game's offers that the referee would accept."""
        return [option for offer in self.prompt.offers if (option := self._option(offer))]

    def _option(self, offer: Offer) -> Option | None:
        label: Shown
        if offer.complete:
            move, beginning = self.read(offer.line, as_record=True), None
            try:
                self.attempt(move)
            except Refusal:
                return None
            label = move.words() if move.player in (None, self.player) else move.shown()
        else:
            beginning = self.beginning(offer.line)
            label = Line(beginning, "…", gap="")
        if offer.label is not None:
            label = offer.label
        form, player = self._whose(offer.line)
        whose = (written(form.verb), player, is_for_players(form))
        return Option(label, offer.line, beginning, *whose, offer.shorthand, offer.instant, offer.default)

    def _whose(self, line: str) -> tuple[Form, str | None]:
        """Where a verb serves both one player and the whole table, an offer is the player's."""
        typed = Typed(line, replace(self.context, prompt=None))
        forms, _ = typed.forms(self.forms, ())
        form = next((form for form in forms if form.by is not By.TABLE), forms[0])
        if form.by is By.TABLE:
            return form, None
        return form, typed.player or (self.game.turn if form.by is By.TURN else None) or self.player

    def attempt(self, move: Move) -> None:
        """Raises the refusal that entering it would get."""
        move = self.with_player(move)
        if move.form.sheet and isinstance(self.game, Gaps) and move.player in self.game.this_round:
            Draft(self.game).written(move)  # perhaps in the next round
        else:
            self.position.attempt(move._replace(anytime=True) if move.form.sheet else move)

    def beginning(self, line: str) -> Line:
        """The beginning of a move, given as in a record, for the prompt of any language."""
        typed = Typed(line, replace(self.context, prompt=None))
        forms, start = typed.forms(self.forms, ())
        head: list[Shown] = [f"{typed.player}:"] if typed.player else []
        if start:
            head.append(forms[0].verb)
        return Line(*head, *understood_so_far(typed.words, forms, typed.context, start))
