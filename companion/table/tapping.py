"""Entering by touch: what one seat can tap for a player, and what can follow. Every line names its player."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base.errors import Incomplete, Problem
from companion.base.text import Line, Msg, Shown, Word, tidy
from companion.core.columns import Columns
from companion.core.game import Game
from companion.core.sheet import At
from companion.core.view import Throw
from companion.notation import words
from companion.notation.args import AnyArg, Keys
from companion.notation.moves import By, Form, Move, written
from companion.notation.reading import Typed, expected_next, spelled_out
from companion.table.draft import is_gap
from companion.table.picking import Picker, options_of
from companion.table.prompting import Prompter
from companion.table.seats import Seat, is_for_players
from companion.table.sight import Sight, Sights
from companion.table.view import Option, Pick, View

_ALL_NUMBERS_SHOWN = 21  # of more, only those that are possible


class Choice(NamedTuple):
    label: Shown
    line: str
    is_whole: bool  # and written as in a record; otherwise more must follow
    default: bool = False
    die: int | None = None  # the face that it enters
    is_the_tables: bool = False


class Following(NamedTuple):
    """Behind the beginning of a line."""

    words: Line  # so far, without the player
    keys: Keys
    picks: Sequence[Pick]  # beside a number pad: whatever else may stand there
    is_whole: bool = False  # it may be entered as it is
    goes_on: bool = False  # words may follow the number
    lead: str = ""  # the one word that comes before each pick, such as `to`
    question: Shown = None  # why a line that looks whole needs one of the picks

    def spelling(self, pick: Pick) -> str:
        """What it adds to the line."""
        return tidy(f"{self.lead} {spelled_out(pick.word)}")


class Blank(NamedTuple):
    """What is asked for right now, whoever's turn it is."""

    line: str
    at: At | None  # None for what the table shares, such as the value of a game
    following: Following


class Choices(NamedTuple):
    moves: Sequence[Choice] = ()
    blank: Blank | None = None
    cells: Sequence[At] = ()  # the others in which that player can write: gaps first
    throw: Throw | None = None
    line: str | None = None  # with which that player's own result of this round begins


def line_for(sights: Sights, at: At | None, place: int | None) -> str:
    """A gap is asked for as it was in its round. A correction keeps its player and verb."""
    present = sights(None)
    if place is None and at in present.open_for_later:
        place = present.gaps[present.open_for_later.index(at)]
    then = sights(place)
    move = None if place is None else then.match.move_at(place)
    if at and (move is None or is_gap(move) or isinstance(at.row, str) or _is_row(then.game, move)):
        return _before_number(then.game, at)
    if move is None:
        return ""
    is_opened = move.parts and not move.form.secret
    return tidy(f"{f'{move.player}:' if move.player else ''} {move.verb if is_opened else ''}")


def _is_row(game: Game, move: Move) -> bool:
    is_of_the_table = move.player is None and move.form.sheet
    return is_of_the_table and isinstance(game, Columns) and bool(game.one_by_one(move))


def _before_number(game: Game, at: At) -> str:
    return f"{at.player}: {game.words_before_number(at) if isinstance(game, Columns) else ''}".rstrip()


def choices_of(sight: Sight, view: View, seat: Seat, player: str | None) -> Choices:
    prompter = sight.common_prompter
    if not (seat.keeps_score or (player == seat.player and player in view.players)):
        return Choices()
    game, throw = sight.game, view.request.throw
    now = [at for at in game.open_cells() if at.player == player] if isinstance(game, Columns) else []
    now = now if view.open_cells else []
    blank = None if throw or view.finished else _blank(prompter, now)
    asked = written(_form_of(prompter, blank.line).verb) if blank else None
    moves = [
        _choice(option)
        for option in view.request.options
        if option.player in (None, player) and (seat.keeps_score or _is_offered_to_players(option))
        if option.verb != asked or (option.default and blank and blank.following.keys == "number")
    ]
    gaps = [at for at in view.gaps if at.player == player]
    is_secret = throw and _form_of(prompter, throw.verb).secret  # only its own seat could look under the cup
    may_throw = player == view.request.player and (player == seat.player or not is_secret)
    line = _own_line(prompter, now[0]) if now else None
    return Choices(moves, blank, [*gaps, *now], throw if may_throw else None, line)


def _own_line(prompter: Prompter, at: At) -> str | None:
    """None on a sheet whose entries are all the round's."""
    line = _before_number(prompter.game, at)
    return None if _form_of(prompter, line).by is By.TABLE else line


def _is_offered_to_players(option: Option) -> bool:
    """Nobody needs to pass themselves over."""
    return option.is_for_players and option.verb != words.LATER.en


def _choice(option: Option) -> Choice:
    line = spelled_out(option.beginning) if option.beginning else option.line
    named = f"{option.player}: {line}" if option.player and ":" not in line else line
    face = option.line.removeprefix(f"{words.ROLL.en} ")
    die = int(face) if len(face) == 1 and face.isdigit() else None
    label = Msg("table.real-dice") if option.line == f"{words.ROLL.en} " else option.label
    return Choice(label, named, option.beginning is None, option.default, die, option.player is None)


def _forms(prompter: Prompter, line: str) -> tuple[list[Form], Typed]:
    """Where a verb serves both one player and the whole table, a name in front decides."""
    typed = Typed(line, prompter.context)
    forms, _ = typed.forms(prompter.forms, ())
    return [form for form in forms if form.by is not By.TABLE and typed.player] or forms, typed


def _form_of(prompter: Prompter, line: str) -> Form:
    return _forms(prompter, line)[0][0]


def _expected(prompter: Prompter, line: str) -> list[AnyArg]:
    forms, typed = _forms(prompter, line)
    return expected_next(typed.words, forms, prompter.context, start=1)


def _blank(prompter: Prompter, cells: Sequence[At]) -> Blank | None:
    """A player's next value where everybody has one to give, or else a number that the round needs."""
    game = prompter.game
    line = _own_line(prompter, cells[0]) if cells else None
    if line and isinstance(game, Columns) and (game.round_so_far() or _form_of(prompter, line).declared):
        return Blank(line, cells[0], _following(prompter, line))
    for verb in prompter.prompt.implied[:1]:
        if _form_of(prompter, verb).shared and _keys(_expected(prompter, verb)) == "number":
            return Blank(verb, None, _following(prompter, verb))
    return None


def _keys(expected: Sequence[AnyArg]) -> Keys:
    kinds: list[Keys] = ["number", "dice", "name"]
    return next((kind for kind in kinds if any(arg.keys == kind for arg in expected)), "words")


def following(prompter: Prompter, seat: Seat, line: str) -> Following:
    """Behind a name alone come that player's verbs, and those of the table to which the seat has a right."""
    if Typed(line, prompter.context).words:
        return _following(prompter, line)
    allowed = {
        form.verb for form in prompter.forms if not form.secret and (seat.keeps_score or is_for_players(form))
    }
    picker = Picker(prompter)
    own = {pick.word: pick for pick in picker.picks(line)} if line else {}
    of_the_table = {form.verb for form in prompter.forms if form.by is By.TABLE}
    picks = [
        own.get(pick.word, pick) for pick in picker.picks("") if pick.word in own or pick.word in of_the_table
    ]
    verbs = [pick for pick in picks if isinstance(pick.word, Word) and pick.word in allowed]
    verbs = [pick for pick in verbs if pick.possible or seat.keeps_score]  # who may overrule
    return Following(Line(), "words", sorted(verbs, key=lambda pick: not pick.possible))


def _following(prompter: Prompter, line: str) -> Following:
    expected = _expected(prompter, line)
    keys, so_far = _keys(expected), prompter.beginning(line).parts
    shown, is_whole = Line(*so_far[1:] if ":" in line else so_far), _is_whole(prompter, line)
    if keys == "number":  # unrefereed, which would take too long for every seat after every entry
        others = [word for word in options_of(expected, prompter.context) if not isinstance(word, int)]
        goes_on = any(arg.keys == "words" for arg in _expected(prompter, f"{line} 1"))
        return Following(shown, keys, [Pick(word, completes=True) for word in others], is_whole, goes_on)
    picks, lead = Picker(prompter).picks(line), ""
    if len(picks) == 1 and isinstance(picks[0].word, Word) and not picks[0].completes:
        lead = picks[0].word.en
        picks = Picker(prompter).picks(f"{line} {lead}")
    possible = [pick for pick in picks if pick.possible or not isinstance(pick.word, int)]
    has_many_numbers = sum(isinstance(pick.word, int) for pick in picks) > _ALL_NUMBERS_SHOWN
    has_possible = any(pick.possible for pick in picks)
    may_need_one = is_whole and has_possible and all(pick.completes for pick in picks)
    question = _objection(prompter, line) if may_need_one else None  # as to a Yahtzee box without dice
    picks = possible if has_many_numbers and has_possible else picks
    return Following(shown, keys, picks, is_whole and not question, lead=lead, question=question)


def _is_whole(prompter: Prompter, line: str) -> bool:
    """Also if it would be refused, since entering it says why."""
    try:
        prompter.read(line)
    except Problem as problem:
        return not isinstance(problem, Incomplete)
    return True


def _objection(prompter: Prompter, line: str) -> Msg | None:
    try:
        prompter.attempt(prompter.read(line))
    except Problem as problem:
        return problem.message
    return None
