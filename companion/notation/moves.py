"""Moves: how a game declares them, and how they are written."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from companion.base.names import Name
from companion.base.text import Line, Shown, Word
from companion.notation.args import AnyArg, Keyword, Part
from companion.notation.words import ANYTIME, MISFIT, OVERRULE, UNCOUNTED

Method = TypeVar("Method", bound=Callable[..., Any])


class By(Enum):
    TURN = auto()  # refused out of turn
    ANYONE = auto()  # written `Name: …` in the rules; without a name, the player whose turn it is
    TABLE = auto()  # belongs to nobody, and its method takes no player


@dataclass(frozen=True, eq=False)
class Form:
    """One way to write a move or a question, and the method that handles it."""

    verb: Word | None  # None for a question
    args: tuple[AnyArg, ...]
    method: str
    by: By = By.TABLE
    late: bool = False
    aside: bool = False
    secret: bool = False
    uncovers: bool = False
    sheet: bool = False
    fact: bool = False
    shared: bool = False
    declared: bool = (
        False  # by a sheet's file, so the sentence that other games have for its verb does not fit
    )


def _as_args(args: Iterable[AnyArg | Word]) -> tuple[AnyArg, ...]:
    return tuple(Keyword(arg) if isinstance(arg, Word) else arg for arg in args)


def _declare(unbound: Form) -> Callable[[Method], Method]:
    def decorate(method: Method) -> Method:
        form = replace(unbound, method=method.__name__)
        vars(method)["forms"] = (form, *getattr(method, "forms", ()))
        return method

    return decorate


def move(
    verb: Word,
    *args: AnyArg | Word,
    by: By = By.TURN,
    late: bool = False,
    aside: bool = False,
    secret: bool = False,
    uncovers: bool = False,
    sheet: bool = False,
    shared: bool = False,
) -> Callable[[Method], Method]:
    """Declare a method as a move. It is called with the player and one value for each argument.

    Forms of one verb are tried in the order of their declaration.
    late: may follow the finish. aside: does not count as "the very next move".
    secret: only its player may know its arguments. uncovers: it shows a secret to the whole table.
    sheet: it is written on the sheet, where the turn is only a suggestion.
    shared: it belongs to the table, and any player may enter it. The table's other moves are the score keeper's.
    """
    return _declare(Form(verb, _as_args(args), "", by, late, aside, secret, uncovers, sheet, shared=shared))


def fact(verb: Word, *args: AnyArg | Word) -> Callable[[Method], Method]:
    """Declare a method as a fact that may directly follow `midway`. It belongs to nobody."""
    return _declare(Form(verb, _as_args(args), "", fact=True))


def question(*args: AnyArg | Word) -> Callable[[Method], Method]:
    """Declare a method as the game's `ask`. It returns a `Verdict` or raises a `Refusal`."""
    return _declare(Form(None, _as_args(args), ""))


def declared_forms(cls: type) -> Iterator[Form]:
    """The game's own forms first. An override without a decorator keeps the inherited forms."""
    seen = set()
    for base in cls.__mro__:
        for name, member in vars(base).items():
            if name not in seen and callable(member) and hasattr(member, "forms"):
                seen.add(name)
                yield from member.forms


class Move(NamedTuple):
    form: Form
    values: tuple[Any, ...]  # for the form's method, which declares their types
    parts: tuple[Part, ...]  # the arguments as words
    player: str | None = None
    overruled: bool = False
    anytime: bool = False  # a sheet entry that did not wait for its turn
    misfit: bool = False  # a correction has put it at odds with the rest, and it counts all the same
    uncounted: bool = False  # a correction has left no room for it, so it is only kept

    @property
    def fits(self) -> bool:
        return not (self.misfit or self.uncounted)

    def unmarked(self) -> "Move":
        """Without the marks that the table puts on by itself."""
        return self._replace(anytime=False, misfit=False, uncounted=False)

    @property
    def verb(self) -> str:
        return self.form.verb.en if self.form.verb else ""

    def words(self) -> Line:
        """Without the player. Shown in either language, this reads back as the same move."""
        words: list[Part] = [OVERRULE] if self.overruled else []
        if self.form.verb:
            words.append(self.form.verb)
        for place, part in enumerate(self.parts, 1):
            # The comma keeps `Anna, Lena` apart from `Anna Lena`.
            closes = isinstance(part, Name) and any(isinstance(later, Name) for later in self.parts[place:])
            words.append(Line(part, ",", gap="") if closes else part)
        return Line(*words)

    def shown(self) -> Line:
        words = self.words()
        return Line(self.player, words, gap=": ") if self.player else words

    def __str__(self) -> str:
        """Its line in a record."""
        marks = {
            OVERRULE: self.overruled,
            UNCOUNTED: self.uncounted,
            MISFIT: self.misfit,
            ANYTIME: self.anytime,
        }
        words = Line(
            *(mark for mark, is_set in marks.items() if is_set), self._replace(overruled=False).words()
        )
        return written(Line(self.player, words, gap=": ") if self.player else words)

    def renamed(self, old: str, new: str) -> "Move":
        """For writing only: the values keep the old name."""
        parts = tuple(Name(new) if isinstance(part, Name) and part == old else part for part in self.parts)
        return self._replace(parts=parts, player=new if self.player == old else self.player)


def written(part: Shown) -> str:
    """The canonical, English form of a word of a move."""
    if isinstance(part, Line):
        return part.gap.join(map(written, part.parts))
    return part.en if isinstance(part, Word) else str(part)
