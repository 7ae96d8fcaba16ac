"""A sheet's fields: what is asked, and the words that it is typed with."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from companion.base.text import Word, clipped, fold, suggestion
from companion.declared.faults import Fault, under
from companion.declared.file_format import Choice, FieldKeys, Kind
from companion.declared.formulas import Formula
from companion.notation import words

Value: TypeAlias = int | str | tuple[str, ...]
"""A number, 1 or 0 for yes or no, the name of a choice, or the players who were named."""

COMMON_VERBS = (
    *(words.WINNER, words.END, words.ADJUST, words.JOIN, words.LEAVE, words.LATER, words.NEXT),
    *(words.OVERRULE, words.UNCOUNTED, words.MISFIT, words.ANYTIME),
)
_FOR_KINDS = {
    "min": ("number", "player", "players"),
    "max": ("number", "players"),
    "step": ("number",),
    "parts": ("number",),
    "choices": ("choice",),
    "default": ("number", "yes-no", "choice"),
    "opposite": ("yes-no", "players"),
    "mark": ("yes-no", "player", "players"),
}


class Slot(NamedTuple):
    """What one value of a round is for."""

    field: str
    player: str | None  # None for a field of the round


class Option(NamedTuple):
    """One of a field's choices."""

    word: Word
    label: Word
    mark: Word
    value: int


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    verb: Word
    label: Word
    kind: Kind
    of_round: bool
    low: Formula | None  # of a number, or of how many are named
    high: Formula | None
    step: int
    options: Mapping[str, Option]
    when: Formula | None
    default: Formula | Value | None
    opposite: Word | None  # what says no by itself, as the label says yes
    mark: Word | None
    help: Word | None  # shown while it is asked for
    parts: Mapping[str, frozenset[str]]  # the words for each. The first takes a number, the others count as 1
    from_parts: Formula | None

    @property
    def names_players(self) -> bool:
        return self.kind in ("player", "players")

    @property
    def numbered_part(self) -> str:
        return next(iter(self.parts))

    @property
    def formulas(self) -> list[Formula]:
        return [part for part in (self.low, self.high, self.when, self.default) if isinstance(part, Formula)]


def as_typed(label: str) -> str:
    """`Rote Dreien` is the word `Rote-Dreien`. Nothing is left of a label without a letter."""
    word = "-".join(re.findall(r"[^\W_]+", label))
    return word if any(map(str.isalpha, word)) else ""


def word_of(name: str, label: Word | None, also: Iterable[str] = ()) -> Word:
    """Records are written with the name, and a German log shows the label."""
    english, german = (as_typed(label.en), as_typed(label.de)) if label else ("", "")
    return Word(name, german or name, " ".join([english, as_typed(name), *map(as_typed, also)]))


def label_of(name: str, label: Word | None) -> Word:
    spoken = name.replace("_", " ")
    return label or Word(*[spoken[0].upper() + spoken[1:]] * 2)


def options_of(choices: Mapping[str, Choice]) -> dict[str, Option]:
    if len(choices) < 2:
        raise Fault("declared.too-few-choices")
    options: dict[str, Option] = {}
    for name, choice in choices.items():
        with under(name):
            label, word = label_of(name, choice.label), word_of(name, choice.label, choice.also)
            require_free(word, [option.word for option in options.values()])
            options[name] = Option(word, label, choice.mark or label, choice.value or 0)
    return options


def require_free(word: Word, taken: Iterable[Word]) -> None:
    for other in taken:
        if shared := word.spellings & other.spellings:
            cause = "declared.common-verb" if other in COMMON_VERBS else "declared.word-twice"
            raise Fault(cause, word=min(shared), other=other.en)


def kind_of(keys: FieldKeys) -> Kind:
    return keys.kind or ("number" if keys.choices is None else "choice")


def field_of(name: str, keys: FieldKeys, formula: Callable[[str, str], Formula]) -> Field:
    """`formula` parses what stands under a key of this field."""
    kind = kind_of(keys)
    for key, kinds in _FOR_KINDS.items():
        if getattr(keys, key) is not None and kind not in kinds:
            raise Fault("declared.not-for-kind", kind=kind).under(key)
    names_players = kind in ("player", "players")
    if names_players and keys.of == "player":
        raise Fault("declared.not-for-kind", kind=kind).under("of")
    if keys.step is not None and keys.step < 1:
        raise Fault("declared.not-positive").under("step")
    if (keys.parts or keys.from_parts) and not (keys.parts and keys.from_parts and keys.of == "round"):
        raise Fault("declared.parts-go-together").under("parts")
    with under("choices"):
        options = options_of(keys.choices or {}) if kind == "choice" else {}
    low = keys.min or ("1" if kind == "player" else None)
    return Field(
        name=name,
        verb=word_of(name, keys.label, keys.also),
        label=label_of(name, keys.label),
        kind=kind,
        of_round=names_players or keys.of == "round",
        low=formula("min", low) if low else None,
        high=formula("max", high) if (high := "1" if kind == "player" else keys.max) else None,
        step=keys.step or 1,
        options=options,
        when=formula("when", keys.when) if keys.when else None,
        default=_default(keys.default, kind, options, formula) if keys.default else None,
        opposite=keys.opposite,
        mark=keys.mark,
        help=keys.help,
        parts={
            part: frozenset(fold(as_typed(word)) for word in said)
            for part, said in (keys.parts or {}).items()
        },
        from_parts=formula("from-parts", keys.from_parts) if keys.from_parts else None,
    )


def _default(
    text: str, kind: Kind, options: Mapping[str, Option], formula: Callable[[str, str], Formula]
) -> Formula | Value:
    if kind == "yes-no" and fold(text) in ("yes", "no"):
        return int(fold(text) == "yes")
    if kind != "choice":
        return formula("default", text)
    if text not in options:
        known, hint = list(options), suggestion(text, options)
        raise Fault("declared.unknown-default", choice=clipped(text), known=known, hint=hint).under("default")
    return text
