"""The moves that a sheet's fields make.

`bid 2` is one player's, `bid 2 0 1` everybody's, and `closer Ina` the round's. One entry may hold several fields
of one player, or of the round: `declarer Ina / contract grand / level 6`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from companion.base.errors import Unreadable
from companion.base.names import name_key
from companion.base.text import Msg, fold
from companion.core.seating import OpenSeating
from companion.declared.fields import Field, Value
from companion.notation import words
from companion.notation.args import LONGEST_LIST, PLAYER, Arg, Context, Number, OneOf, Part, Points, Reader
from companion.notation.moves import By, Form, Move, declared_forms

Entered: TypeAlias = tuple[tuple[str, Value], ...]
"""Values by the names of their fields."""

_THEN = "/"
_ROW_METHOD = "enter_for_all"
_YES_NO = OneOf(words.YES, words.NO)
_MOST_OFFERED = 21
_ROUND_NUMBERS = 11


def numbers_between(low: int | None, high: int | None, step: int) -> range:
    """Those to offer: all, if they are few."""
    if low is None or high is None or (high - low) // step >= _MOST_OFFERED:
        low = max(low or 0, 0) if high is None or high > 0 else high - (_ROUND_NUMBERS - 1) * step
        last = low + _ROUND_NUMBERS * step - 1
        high = last if high is None else min(high, last)
    return range(low + -low % step, high + 1, step)


class _YesNo(Arg[int]):
    label = _YES_NO.label

    def read(self, reader: Reader) -> int:
        return int(_YES_NO.read(reader) == words.YES.en)

    def options(self, context: Context) -> Sequence[Part]:
        return _YES_NO.options(context)


class _Names(Arg[tuple[str, ...]]):
    """Or `none`. How many is a rule, so the game checks it."""

    label = PLAYER.label

    def __init__(self, several: bool) -> None:
        self.several = several

    def read(self, reader: Reader) -> tuple[str, ...]:
        word = reader.peek(self)
        is_a_name = name_key(word) in (name_key(name).split()[0] for name in reader.context.players)
        if fold(word) in words.NONE.spellings and not is_a_name:
            reader.accept(words.NONE)
            return ()
        names = [PLAYER.read(reader)]
        while not reader.finished() and reader.words[reader.at] != _THEN and len(names) < LONGEST_LIST:
            names.append(PLAYER.read(reader))
        if self.several and reader.finished():
            reader.wanted.append(PLAYER)
        return tuple(dict.fromkeys(names))

    def options(self, context: Context) -> Sequence[Part]:
        return PLAYER.options(context)


def _constant(source: str) -> int | None:
    return int(source) if source.removeprefix("-").isdecimal() else None


def _argument(field: Field, in_a_list: bool = False) -> Arg[Value]:
    if field.kind == "number":
        low, high = (_constant(bound.source) if bound else None for bound in (field.low, field.high))
        offered = numbers_between(low, high, field.step)
        return Number(offered) if in_a_list else Points(offered)  # in a list, `5 -2` is no sum
    if field.kind == "choice":
        return OneOf(*(option.word for option in field.options.values()))
    return _YesNo() if field.kind == "yes-no" else _Names(several=field.kind == "players")


class _Values(Arg[Entered]):
    """That of the verb's field, and perhaps those of others."""

    def __init__(self, first: Field, fields: Iterable[Field]) -> None:
        alike = [field for field in fields if field.of_round == first.of_round]
        self.first, self.arguments = first.name, {field.name: _argument(field) for field in alike}
        self.verbs = OneOf(*(field.verb for field in alike))
        self.label, self.keys = self.arguments[self.first].label, self.arguments[self.first].keys

    def read(self, reader: Reader) -> Entered:
        entered = {self.first: self.arguments[self.first].read(reader)}
        while not reader.finished() and reader.words[reader.at] == _THEN:
            reader.accept(_THEN)
            if (name := self.verbs.read(reader)) in entered:
                raise Unreadable("declared.given-twice", field=name)
            entered[name] = self.arguments[name].read(reader)
        return tuple(entered.items())

    def options(self, context: Context) -> Sequence[Part]:
        return self.arguments[self.first].options(context)


class _Row(Arg[Entered]):
    """Two or more values of one field."""

    def __init__(self, field: Field) -> None:
        self.name, self.argument = field.name, _argument(field, in_a_list=True)
        self.label = self.argument.label

    def read(self, reader: Reader) -> Entered:
        start, values = reader.at, list[Value]()
        try:
            while not reader.finished() and len(values) < LONGEST_LIST:
                values.append(self.argument.read(reader))
        finally:
            if len(values) < 2:  # the form for one player says better what is wrong
                reader.at = start - 1
        if len(values) < 2:
            raise Unreadable("input.missing", expected=Msg("input.a-number"))
        return tuple((self.name, value) for value in values)


def forms_of(fields: Mapping[str, Field], has_open_seats: bool) -> tuple[Form, ...]:
    forms = []
    for field in fields.values():
        values = (_Values(field, fields.values()),)
        if field.of_round:
            forms.append(Form(field.verb, values, "enter_for_round", sheet=True, shared=True, declared=True))
        else:
            forms.append(Form(field.verb, (_Row(field),), _ROW_METHOD, sheet=True, declared=True))
            forms.append(Form(field.verb, values, "enter", By.ANYONE, sheet=True, declared=True))
    forms.append(Form(words.LATER, (), "later", By.ANYONE, sheet=True))
    forms.append(Form(words.NEXT, (), "close_round", sheet=True, declared=True))
    seating = (words.JOIN, words.LEAVE)
    common = (form for form in declared_forms(OpenSeating) if has_open_seats or form.verb not in seating)
    return (*forms, *common)


def is_row(move: Move) -> bool:
    """Whether it has one field's values for everybody, as `bid 2 0 1` does."""
    return move.form.method == _ROW_METHOD


def _written(field: Field, value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or words.NONE.en
    return (words.YES.en if value else words.NO.en) if field.kind == "yes-no" else str(value)


def line_of(fields: Mapping[str, Field], entered: Iterable[tuple[str, Value]]) -> str:
    """The move, without its player."""
    return f" {_THEN} ".join(f"{name} {_written(fields[name], value)}" for name, value in entered)


def row_line(field: Field, values: Iterable[Value]) -> str:
    return " ".join([field.name, *(_written(field, value) for value in values)])
