"""Values to show instead of sentences, which `companion.i18n` puts into a language; and how typed text is compared."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

_FOLDED = {"ä": "ae", "ö": "oe", "ü": "ue", "−": "-", "–": "-", "—": "-", "\ufe0f": ""}
_BARE_VOWELS = str.maketrans("äöü", "aou")
_INVISIBLE = {"\u200b": " ", "\ufeff": "", "\u2060": "", "\u00ad": ""}


class Msg:
    """The key `file.name` of a text in a message file, with the values that it mentions."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: "Shown") -> None:
        self.key = key
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Msg) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Msg({self.key!r}, {self.values})"


@dataclass(frozen=True, init=False)
class Line:
    """Values side by side. Cards appear in their short form."""

    parts: tuple["Shown", ...]
    gap: str

    def __init__(self, *parts: "Shown", gap: str = " ") -> None:
        object.__setattr__(self, "parts", parts)
        object.__setattr__(self, "gap", gap)


@dataclass(frozen=True)
class Styled:
    """A value with an emphasis, which each front end shows in its own way. `typing` is advice for a keyboard."""

    value: "Shown"
    style: Literal["strong", "faint", "good", "bad", "accent", "typing"]


@dataclass(frozen=True)
class Word:
    """A word in both languages."""

    en: str
    de: str
    also: str = ""  # further spellings, separated by spaces

    @cached_property
    def spellings(self) -> frozenset[str]:
        words = [self.en, self.de, *self.also.split()]
        words += [word.lower().translate(_BARE_VOWELS) for word in words]
        return frozenset(fold(word) for word in words)


@dataclass(frozen=True)
class Date:
    """A moment in ISO form, shown in local time."""

    moment: str
    with_time: bool = True


Shown: TypeAlias = (
    Msg | Line | Styled | Word | Date | str | int | float | Sequence["Shown"] | frozenset["Shown"] | None
)
"""Whatever can be put into words. A string is shown as it is.

Ranks and suits are strings, and a card is a pair of them.
"""


def _replaced(text: str, replacements: dict[str, str]) -> str:
    """Much quicker than `translate`, and the search puts the whole rulebook through it."""
    for old, new in replacements.items():
        text = text.replace(old, new)
    return text


def tidy(text: str) -> str:
    """Composed Unicode with single, ordinary spaces."""
    if not text.isascii():
        text = _replaced(unicodedata.normalize("NFC", text), _INVISIBLE)
    return " ".join(text.split())


def fold(text: str) -> str:
    """The form in which words are compared: `Mäxle`, `MAEXLE` and `maexle` are one."""
    return text.lower() if text.isascii() else _replaced(tidy(text).casefold(), _FOLDED)


def near_ones(typed: str, choices: Iterable[str], cutoff: float = 0.75) -> list[str]:
    """The choices that a mistyped word may have meant, the likeliest first."""
    from difflib import get_close_matches  # only needed once something is wrong

    by_folded = {fold(choice): choice for choice in choices}
    return [by_folded[found] for found in get_close_matches(fold(typed[:40]), by_folded, n=6, cutoff=cutoff)]


def nearest(typed: str, choices: Iterable[str]) -> str | None:
    return next(iter(near_ones(typed, choices, cutoff=0.6)), None)


def suggestion(typed: str, choices: Iterable[str]) -> Msg | str:
    """ "Did you mean …?", or nothing."""
    found = nearest(typed, choices)
    return Msg("input.did-you-mean", word=found) if found else ""


def clipped(text: str, limit: int = 40) -> str:
    """Users' text as a message may quote it: short and without control characters."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return shown + "…" if len(text) > limit else shown
