"""Values as HTML. Whatever is not a template's own is escaped."""

import json
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from companion.base.text import Line, Msg, Shown, Styled
from companion.cards.deck import COLOURS, Card, Rank, Suit
from companion.core.view import Json, Thing
from companion.i18n import Span, plain, spans

Action: TypeAlias = Mapping[str, Json]
"""The fields of the `Tap` that a button sends."""

Source: TypeAlias = Any
"""Whatever a template is given. It is only compared."""

_MOST_KEPT = 20_000
_SYMBOLS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a square of nine


@cache
def _cards_in_full(lang: str) -> dict[Span, str]:
    """By their short form, which is for typing."""
    cards = [Card(rank, suit) for rank in Rank for suit in COLOURS]
    return {next(spans(card, lang, short=True)): plain(card, lang) for card in cards}


def words(value: Shown, lang: str, short_cards: bool = False) -> Markup:
    if type(value) in (str, int):
        return escape(value)
    in_full = {} if short_cards else _cards_in_full(lang)
    return Markup(
        "".join(
            f'<span class="{span.style}">{escape(in_full.get(span, span.text))}</span>'
            if span.style
            else escape(span.text)
            for span in spans(value, lang)
        )
    )


@cache
def card_face(card: Card, lang: str) -> Markup:
    """A colour is also named, for those who cannot tell them apart."""
    rank = plain(Msg("ui.short-card", card=card.rank), lang)
    suit = "" if card.suit is None else _SYMBOLS.get(card.suit) or plain(card.suit, lang)
    face = Markup('<span class="card {}" role="img" aria-label="{}"><b class="{}">{}</b><i>{}</i></span>')
    return face.format(card.suit or "wild", plain(card, lang), "word" if len(rank) > 2 else "", rank, suit)


@cache
def die_face(face: int) -> Markup:
    pips = (
        f'<circle cx="{10 + int(at) % 3 * 10}" cy="{10 + int(at) // 3 * 10}" r="3.7"/>'
        for at in _PIPS.get(face, "")
    )
    return Markup(
        f'<svg class="die" viewBox="0 0 40 40" role="img" aria-label="{face}">'
        f'<rect x="1" y="1" width="38" height="38" rx="8"/>{"".join(pips)}</svg>'
    )


def pictured(value: Shown, lang: str) -> Markup:
    """As `words`, but cards that stand by themselves are drawn."""
    if isinstance(value, Card):
        return card_face(value, lang)
    if isinstance(value, Line) and any(isinstance(part, Card) for part in value.parts):
        return Markup(" ").join(pictured(part, lang) for part in value.parts)
    return words(value, lang)


def is_for_typists(value: Thing) -> bool:
    return isinstance(value, Styled) and value.style == "typing"


def _as_attribute(action: Action) -> Markup:
    return Markup('data-tap="{}"').format(json.dumps(action, ensure_ascii=False, separators=(",", ":")))


@cache
def templates(lang: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

    @cache
    def fixed_text(key: str) -> Markup:
        return words(Msg(key), lang)

    environment.globals |= {
        "lang": lang,
        "say": lambda key, **values: words(Msg(key, **values), lang) if values else fixed_text(key),
        "words": lambda value: words(value, lang),
        "briefly": lambda value: words(value, lang, short_cards=True),
        "plain": lambda value: plain(value, lang),
        "pictured": lambda value: pictured(value, lang),
        "die": die_face,
        "kind": lambda value: type(value).__name__,
        "sends": _as_attribute,
        "tap": lambda do, **fields: _as_attribute({"do": do, **fields}),
    }
    return environment


@cache
def macro(lang: str, name: str) -> Callable[..., Markup]:
    """By its `file/name`."""
    file, _, own_name = name.partition("/")
    found: Callable[..., Markup] = getattr(templates(lang).get_template(f"{file}.html").module, own_name)
    return found


class Drawings:
    """Keeps what was last drawn in each place, as an entry changes little and most of that is the same for all."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[Source, Markup]] = {}

    def kept(self, place: Hashable, source: Source, draw: Callable[[], Markup]) -> Markup:
        """`source` must hold all that the drawing depends on."""
        if place not in self._last or self._last[place][0] != source:
            if len(self._last) > _MOST_KEPT:
                self._last.clear()
            self._last[place] = (source, draw())
        return self._last[place][1]

    def draw(self, lang: str, name: str, place: Hashable, *values: Source) -> Markup:
        return self.kept((lang, name, place), values, lambda: macro(lang, name)(*values))
