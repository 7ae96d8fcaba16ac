"""A plain sheet of rounds, for any other game."""

import re
from collections.abc import Iterable, Mapping

from companion.base.errors import Refusal
from companion.base.text import Line, Msg, Styled
from companion.core.columns import Gaps, later_offer
from companion.core.house_rules import number, one_of
from companion.core.seating import OpenSeating
from companion.core.view import Offer, Prompt, Thing
from companion.notation import words
from companion.notation.args import Many, Reader, Token, take_arithmetic
from companion.notation.moves import By, Move, move

_ROUNDS_WITH_HINT = 2
_EXAMPLE_ROUND = (20, 31, 4)


def _terms(cell: str) -> list[int]:
    return [int(term) for term in re.findall(r"[+-]?[0-9]+", cell)]


def _as_sum(terms: Iterable[int]) -> str:
    return "".join(f"{term:+}" for term in terms).removeprefix("+")


def read_sum(word: str) -> str | None:
    """Whole numbers joined by + or -, as a record writes them: `+3+06` becomes `3+6`."""
    return _as_sum(_terms(word)) if re.fullmatch(r"[+-]?[0-9]{1,9}([+-][0-9]{1,9}){0,99}", word) else None


def read_piece(word: str) -> str | None:
    """A sign or a sum, as it was typed."""
    return word if word in ("+", "-") or read_sum(word) else None


class Piece(Token[str]):
    """A prompt also takes products, and keeps their sum: `14*2+3` becomes `28+3`."""

    keys = "number"

    def read(self, reader: Reader) -> str:
        if (terms := take_arithmetic(reader)) is None:
            return super().read(reader)
        reader.parts.append(_as_sum(terms))
        return _as_sum(terms)


CELL = Token(Msg("free.a-cell"), read_sum, offered=range(21))
PIECE = Piece(Msg("free.a-cell"), read_piece, offered=range(21))


class Free(Gaps, OpenSeating):
    house_rules = (
        one_of("wins", "highest", "lowest"),
        number("rounds", "open", 1, 9999),
        number("target", "none", 1, 999_999_999),
    )
    most_players = 12

    def start(self) -> None:
        self.lowest_wins = self.rules["wins"] == "lowest"
        self.entered: dict[str, int] = {}  # the points of this round

    @move(words.SCORE, Many(PIECE), sheet=True)
    def score_cell(self, player: str, pieces: tuple[str, ...]) -> None:
        """One player's cell may be typed with spaces, as `3 + 6`; `3 6` is no sum."""
        cell = read_sum("".join(pieces))
        if cell is None or re.search(r"[0-9] [0-9]", " ".join(pieces)):
            raise Refusal("free.scoring/one-cell", cell=" ".join(pieces), players=self.active)
        self._fill(player, cell)
        if len(_terms(cell)) > 1:
            self.said = Msg("free.adds-up", player=player, cell=cell, points=self.entered[player])
        self._move_on()

    @move(words.SCORE, words.NONE, sheet=True)
    def score_nothing(self, player: str) -> None:
        self._fill(player, None)
        self._move_on()

    @move(words.NEXT, by=By.TABLE, sheet=True)
    def close_round(self) -> None:
        if not self.entered:
            raise Refusal("free.turn/nothing-yet")
        self.said = Msg("free.nothing-for", players=self.still_missing())
        for player in self.still_missing():
            self._fill(player, None)
        self._move_on()

    @move(words.SCORES, Many(CELL), by=By.TABLE, sheet=True)
    def score_round(self, cells: tuple[str, ...]) -> None:
        if len(cells) != len(self.active):
            raise Refusal("free.scoring/count", count=len(cells), players=len(self.active))
        if self.entered:
            raise Refusal("common.once", player=next(iter(self.entered)))
        for player, cell in zip(self.active, cells, strict=True):
            self._fill(player, cell)
        self.said = Msg("free.said-scores", what=[Line(*result) for result in self.entered.items()])
        self._move_on()

    def _fill(self, player: str, cell: str | None) -> None:
        if player in self.entered:
            raise Refusal("common.once", player=player)
        terms = _terms(cell or "")
        self.entered[player] = sum(terms)
        self.write(player, sum(terms) if terms else None, cell if len(terms) > 1 else None)

    def leave_open(self, player: str) -> None:
        self.entered[player] = 0
        self._move_on()

    def round_so_far(self) -> dict[str, int | None]:
        return {player: self.entered.get(player) for player in self.active}

    def points_so_far(self) -> Mapping[str, int]:
        return self.entered

    def called_out(self, player: str, text: str) -> list[str]:
        return ["score none"] if text.lower() in ("-", "nix", "nothing") else super().called_out(player, text)

    def one_by_one(self, move: Move) -> dict[str, str]:
        if move.verb == words.NEXT.en:
            return dict.fromkeys(self.still_missing(), "score none")
        if move.verb == words.SCORES.en:
            return {player: f"score {cell}" for player, cell in zip(self.active, move.parts, strict=False)}
        return {}

    def _move_on(self) -> None:
        if waiting := self.still_missing():
            self.turn = waiting[0]
            return
        self.points.update(self.entered)
        self.entered = {}
        target = self.limit("target")
        if there := [player for player in self.active if target and (self.total(player) or 0) >= target]:
            self.finish(Msg("free.target-reached", players=there, target=target))
        else:
            self.next_round(starter=self.active[0])

    def drop_unfinished(self) -> None:
        self.entered = {}
        self.cells.pop(self.round, None)

    def between_rounds(self) -> bool:
        return not self.entered

    def seats_changed(self) -> None:
        self.turn = self.starter = self.active[0]

    def prompt(self) -> Prompt:
        offers = [Offer(f"score {points}", points) for points in range(11)]
        offers += [later_offer(self.turn), Offer("next", Msg("free.close-round"), shorthand=".")]
        return Prompt(Msg("free.scores", player=self.turn), implied=["score"], offers=offers)

    def panel(self) -> list[Thing]:
        lines: list[Thing] = [Msg("free.lowest-wins" if self.lowest_wins else "free.highest-wins")]
        if target := self.limit("target"):
            lines.append(Msg("free.playing-to", target=target))
        if self.round <= _ROUNDS_WITH_HINT and not self.finished:
            example = Line(*(_EXAMPLE_ROUND * 4)[: len(self.active)])
            lines.append(Styled(Msg("free.how-to-enter", player=self.active[-1], round=example), "typing"))
        return lines


GAME = Free
