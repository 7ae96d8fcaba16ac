"""Who is looking at the table, and what they may do."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base.errors import Problem
from companion.notation import words
from companion.notation.moves import By, Form, Move


class Seat(NamedTuple):
    """The score keeper, a player or, with neither, an onlooker."""

    lang: str  # in which it types
    player: str | None = None
    keeps_score: bool = False
    peeks: bool = False

    @classmethod
    def keeper(cls, lang: str) -> "Seat":
        """Has every right. Everybody can see its screen, so it knows only what the whole table knows."""
        return cls(lang, keeps_score=True)

    def peeking(self) -> "Seat":
        """The keeper on request: it sees the dice of the player in turn, and entries that are to be remembered."""
        return self._replace(peeks=self.keeps_score)

    def require_keeper(self) -> None:
        if not self.keeps_score:
            raise NotAllowed("table.keeper-only")

    def require_place_among(self, players: Sequence[str]) -> None:
        """A seat whose player is not in the game, or no longer by that name, only looks on."""
        if not self.keeps_score and self.player not in players:
            raise NotAllowed("table.onlooker")

    def require_right_to(self, move: Move) -> None:
        """A player makes their own moves, and those that the table shares. All else is for the keeper."""
        if move.overruled or not move.fits or not is_for_players(move.form):
            self.require_keeper()
        elif not (self.keeps_score or move.form.shared) and move.player != self.player:
            raise NotAllowed("table.not-yours", player=move.player)


def is_for_players(form: Form) -> bool:
    return form.shared or (form.by is not By.TABLE and form.verb is not words.ADJUST)


class NotAllowed(Problem):
    """This seat has no right to that."""
