"""The buttons at the foot of a phone's screen: what this seat can enter now, or what goes on with its draft."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from companion.base.text import Line, Msg, Shown
from companion.cards.deck import Card
from companion.core.sheet import At, Sheet
from companion.core.view import Dice, Meld, Melds, Throw
from companion.i18n import plain
from companion.phones.markup import Action
from companion.phones.phone import Draft, Notice, Phone
from companion.table.seats import Seat
from companion.table.table import Table
from companion.table.tapping import Blank, Choice, Choices, Following
from companion.table.view import Pick, View

Shape: TypeAlias = Literal["cards", "dice", "melds", "short", "long"]
_SHORT, _STILL_SHORT = 3, 5  # letters
_FEW = 6


class Button(NamedTuple):
    face: Shown | Dice | Meld
    action: Action
    is_main: bool = False
    possible: bool = True  # if not, tapping it says why
    repeats: bool = False  # two quick taps mean two
    is_worded: bool = False  # among numbers, so that it needs smaller letters


class Group(NamedTuple):
    shape: Shape
    buttons: Sequence[Button]


class Pad(NamedTuple):
    """A number pad, or a field for a name. What is typed stays on the phone until it is entered."""

    key: str  # of what it is typed for
    label: Shown
    enter: Action
    go_on: Action | None
    takes_letters: bool = False


class Dock(NamedTuple):
    groups: Sequence[Group] = ()
    pad: Pad | None = None
    throw: Throw | None = None
    held: frozenset[int] = frozenset()
    question: Shown = None  # that the first buttons answer
    is_draft: bool = False
    title: Shown = None
    so_far: Sequence[Shown | Dice] = ()
    bar: Sequence[Button] = ()
    writes_for: str | None = None  # on a score keeper's phone

    @property
    def is_tall(self) -> bool:
        """It can be folded away, to see the sheet."""
        return self.pad is not None or sum(len(group.buttons) for group in self.groups) > _FEW


def dock_of(table: Table, phone: Phone, seat: Seat) -> Dock | None:
    """None for an onlooker."""
    view = table.view(seat)
    if not (seat.player or seat.keeps_score):
        return None
    if phone.draft:
        return _drafting(table, view, seat, phone.draft)
    player = _writes_for(table, view, phone, seat)
    choices = table.choices(seat, player)
    buttons = [*map(_choice, choices.moves), *_cell_buttons(view, choices), *_facts(view, seat)]
    pad, question = None, _question(view, choices)
    if blank := choices.blank:
        whose = [player] if blank.at and player != seat.player else []
        label = Line(*whose, blank.following.words, *_where(view, blank.at), gap=" · ")
        pad = _pad(table, blank.following, label, {"do": "enter", "line": blank.line, "at": blank.at})
        question = question if pad else label
        buttons = [*(_in_blank(pick, blank) for pick in blank.following.picks), *buttons]
    return Dock(
        _grouped(buttons, seat.lang),
        pad,
        choices.throw,
        phone.held,
        question=question,
        bar=_bar(table, view, seat, player),
        writes_for=player if seat.keeps_score and not view.finished else None,
    )


def _question(view: View, choices: Choices) -> Shown:
    """Where bare names or faces would not say what they answer."""
    if choices.throw and any(choice.die for choice in choices.moves):
        return Msg("phones.or-real-die")
    answers = [choice for choice in choices.moves if choice.is_the_tables and choice.is_whole]
    return view.request.label if len(answers) > 1 else None


def _writes_for(table: Table, view: View, phone: Phone, seat: Seat) -> str | None:
    """A score keeper enters their own result first, and then for whoever is asked."""
    if not seat.keeps_score:
        return seat.player
    if phone.writes_for in view.players:
        return phone.writes_for
    has_own = seat.player is not None and table.choices(seat, seat.player).blank is not None
    asked = view.gaps[0].player if view.finished and view.gaps else view.request.player
    return seat.player if has_own else asked or seat.player or view.players[0]


def _choice(choice: Choice) -> Button:
    action: Action = {"do": "begin", "line": choice.line}
    if choice.is_whole:
        action = {"do": "enter", "line": choice.line, "as_record": True}
    return Button(Dice((choice.die,)) if choice.die else choice.label, action, choice.default)


def _in_blank(pick: Pick, blank: Blank) -> Button:
    line = f"{blank.line} {blank.following.spelling(pick)}"
    action: Action = {"do": "enter" if pick.completes else "begin", "line": line, "at": blank.at}
    return Button(pick.word, action, possible=pick.possible)


def _cell_buttons(view: View, choices: Choices) -> list[Button]:
    """For a gap, and for a result that is not being asked for. Boxes are tapped on the sheet."""
    buttons = []
    for at in choices.cells:
        is_offered = any(choice.line == choices.line for choice in choices.moves)
        if at in view.gaps:
            buttons.append(Button(Msg("phones.fill-in", round=at.row), {"do": "begin", "at": at}))
        elif isinstance(at.row, int) and choices.line and not (choices.blank or is_offered):
            buttons.append(Button(Msg("phones.write-result"), {"do": "begin", "at": at}))
    return buttons[:_FEW]


def _facts(view: View, seat: Seat) -> list[Button]:
    wanted = view.facts if seat.keeps_score else ()
    return [Button(fact.question, {"do": "begin", "line": fact.line}, fact.needed) for fact in wanted]


def _bar(table: Table, view: View, seat: Seat, player: str | None) -> list[Button]:
    buttons = []
    if view.entries if seat.keeps_score else table.to_take_back(seat):
        buttons.append(Button(Msg("phones.take-back"), {"do": "undo"}))
    if view.finished and seat.keeps_score:
        buttons.append(Button(Msg("phones.rematch"), {"do": "rematch"}, is_main=not view.gaps))
    elif not view.finished:
        buttons.append(Button(Msg("phones.other-move"), {"do": "begin", "line": f"{player}:"}))
    return buttons


def _where(view: View, at: At | None) -> list[Shown]:
    has_rounds = at is not None and isinstance(at.row, int) and isinstance(view.board, Sheet)
    return [Msg("common.round-number", round=at.row)] if at and has_rounds else []


def _pad(table: Table, following: Following, label: Shown, enter: Action) -> Pad | None:
    if following.keys not in ("number", "name"):
        return None
    key = f"{table.stored.id} {enter['line']} {enter['at']} {enter.get('place')}"
    go_on = {**enter, "do": "extend"} if following.goes_on else None
    return Pad(key, label, enter, go_on, following.keys == "name")


def _drafting(table: Table, view: View, seat: Seat, draft: Draft) -> Dock:
    following = table.following(seat, draft.line, draft.before)
    enter: Action = {"do": "enter", "line": draft.line, "at": draft.at, "place": draft.before}
    pad = _pad(table, following, Line(following.words, *_where(view, draft.at), gap=" · "), enter)
    bar = [Button(Msg("screens.cancel"), {"do": "cancel"})]
    if draft.lines[1:]:
        bar.append(Button(Msg("phones.step-back"), {"do": "back"}, repeats=True))
    elif draft.entry:
        bar.append(Button(Msg("phones.remove"), {"do": "remove", "place": draft.entry.place, "at": draft.at}))
    if following.is_whole and not pad:
        bar.append(Button(Msg("ui.done"), enter, is_main=True))
    melds = view.board.melds if isinstance(view.board, Melds) and not draft.entry else ()
    buttons = [_pick(pick, following, melds) for pick in following.picks]
    title = Msg("phones.for", player=draft.player) if draft.player not in (None, seat.player) else None
    if draft.entry:
        title = Msg("ui.instead-of", move=draft.entry.said)
    so_far = [
        Dice((word,)) if following.keys == "dice" and type(word) is int else word
        for word in following.words.parts
    ]
    if not (buttons or pad or following.is_whole):
        title = Msg("phones.nothing-now")
    return Dock(
        _grouped(buttons, seat.lang),
        pad,
        question=following.question,
        is_draft=True,
        title=title,
        so_far=() if pad else so_far,
        bar=bar,
    )


def _pick(pick: Pick, following: Following, melds: Sequence[Meld]) -> Button:
    word, action = pick.word, {"do": "pick", "line": following.spelling(pick)}
    if type(word) is int and following.keys == "dice":
        return Button(Dice((word,)), action, possible=pick.possible, repeats=not pick.completes)
    is_a_meld = type(word) is int and following.keys == "words" and 0 < word <= len(melds)
    face = melds[word - 1] if is_a_meld and isinstance(word, int) else word
    return Button(face, action, possible=pick.possible)


def _grouped(buttons: Sequence[Button], lang: str) -> list[Group]:
    """Cards stand in rows by suit, with jokers behind the last, and many short labels in a grid."""

    def letters(button: Button) -> int:
        return 0 if isinstance(button.face, Dice | Meld | Card) else len(plain(button.face, lang))

    has_grid = sum(0 < letters(button) < _SHORT for button in buttons) > _FEW / 2 and len(buttons) > _FEW
    suits = [button.face.suit for button in buttons if isinstance(button.face, Card) and button.face.suit]

    def place(button: Button) -> tuple[Shape, str]:
        match button.face:
            case Card(suit=suit):
                return "cards", suit or (suits[-1] if suits else "")
            case Dice():
                return "dice", ""
            case Meld():
                return "melds", ""
        return "short" if has_grid and letters(button) <= _STILL_SHORT else "long", ""

    order = list(dict.fromkeys(map(place, buttons)))
    buttons = [button._replace(is_worded=letters(button) > _SHORT) for button in buttons]
    in_order = sorted(buttons, key=lambda button: order.index(place(button)))
    return [Group(shape, list(group)) for (shape, _), group in groupby(in_order, place)]


def ways_on(notice: Notice, seat: Seat) -> list[Button]:
    """The answers to a question, and overruling. They hold only for the state in which the entry was refused."""
    refusal, sent = notice.refusal, notice.sent
    if not (refusal and sent):
        return []
    again: Action = {"do": "enter", **sent._asdict()}
    buttons = [
        Button(reading.word, {**again, "line": reading.line, "choice": reading.choice}, reading.default)
        for reading in refusal.readings
        if seat.keeps_score or refusal.asks or not refusal.rule
    ]
    if refusal.needs_confirming:
        buttons.append(Button(Msg("ui.end-anyway"), {**again, "confirmed": True}))
    if refusal.overrulable and seat.keeps_score:
        buttons.append(Button(Msg("ui.let-stand"), {**again, "overruled": True}))
    return buttons
