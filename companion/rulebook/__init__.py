"""The rules as players read them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from companion import catalogue
from companion.base.errors import SHARED_RULES, Problem, Unreadable
from companion.base.text import Msg, Word, clipped, suggestion
from companion.core.listing import Listing, Setup
from companion.i18n import plain
from companion.i18n.house_rules import rule_label, value_label
from rules_text import Rule, rules_of

_SOURCES = {"booklet": "rules.booklet", "ruling": "rules.ruling", "house": "rules.house"}
_CHECKS = {
    "scores": "rules.then-scores",
    "cards": "rules.then-cards",
    "turn": "rules.then-turn",
    "winners": "rules.then-winners",
    "losers": "rules.then-losers",
    "out": "rules.then-out",
    "finished": "rules.then-finished",
    "playing": "rules.then-playing",
}


_laid_open: dict[str, Listing] = {}


def lay_open(game: Listing | None) -> None:
    """Until the next call, this game's page is that of the sheet that it carries, whatever is installed."""
    _laid_open.clear()
    if game and game.sheet is not None:
        _laid_open[game.id] = game


@contextmanager
def lying_open(game: Listing) -> Iterator[None]:
    """As `lay_open`, for a moment in which nothing else runs."""
    before = next(iter(_laid_open.values()), None)
    lay_open(game)
    try:
        yield
    finally:
        lay_open(before)


def _listing(game: str) -> Listing | None:
    return _laid_open.get(game) or catalogue.by_id(game)


def sheet_texts() -> dict[str, str]:
    """The files from which the pages of sheets are made, by game."""
    return {game.id: game.sheet for game in (catalogue.listings() | _laid_open).values() if game.sheet}


def built_in_pages() -> list[str]:
    return [*catalogue.built_ins(), *SHARED_RULES]


def pages() -> list[str]:
    return [*(catalogue.sound_listings() | _laid_open), *SHARED_RULES]


def rules_on(game: str, lang: str) -> Mapping[str, Rule]:
    """By id, in the order of the page. A sheet that is broken or gone has none."""
    if game in SHARED_RULES:
        return rules_of(game, lang)
    listing = _listing(game)
    if listing is None:
        return {}
    try:
        return listing.own_rules(lang) if listing.own_rules else rules_of(game, lang)
    except Problem:
        return {}


def page_named(name: str) -> str | None:
    if name.lower() in (*SHARED_RULES, *_laid_open):
        return name.lower()
    return catalogue.find(name).id if catalogue.is_game(name) else None


def page_title(game: str) -> Msg | Word | str:
    if game in SHARED_RULES:
        return Msg("rules.every-game" if game == "common" else "rules.card-games")
    listing = _listing(game)
    return listing.title if listing else game


def page(game: str, lang: str) -> list[Rule]:
    return list(rules_on(game, lang).values())


def shared_pages(game: str) -> list[str]:
    """The pages whose rules hold in this game too. `cards` tells how cards are refereed, which no sheet does."""
    listing = _listing(game)
    if listing is None:
        return []
    return ["cards", "common"] if listing.material == "cards" and listing.sheet is None else ["common"]


def find_rule(rule_id: str, lang: str) -> Rule:
    typed_game, _, name = rule_id.lower().partition(".")
    game = page_named(typed_game) or catalogue.find(typed_game).id
    rules, wanted = rules_on(game, lang), f"{game}.{name}"
    if wanted not in rules:
        raise Unreadable("rules.unknown", rule=clipped(rule_id), hint=suggestion(wanted, rules))
    return rules[wanted]


def source_label(rule: Rule) -> Msg:
    if rule.source == "booklet" and "◆" in rule.text:
        return Msg("rules.booklet-and-ruling")
    return Msg(_SOURCES[rule.source])


def readable(rule: Rule, lang: str) -> str:
    """The Markdown, with the checks of a worked example put into words."""

    def line(text: str) -> str:
        if text.startswith(("! ", "? ")):
            return plain(Msg("rules.refused-move", move=text[2:]), lang)
        check, _, values = text[2:].partition(" ")
        if text.startswith("= ") and check in _CHECKS:
            values = re.sub(r"\bnone\b", "–", values)
            return "  → " + plain(Msg(_CHECKS[check], values=values), lang)
        if lang == "de":
            return re.sub("^rules:", "regeln:", re.sub("^players:", "spieler:", text))
        return text

    def example(block: re.Match[str]) -> str:
        return "```\n" + "".join(line(text) + "\n" for text in block[1].splitlines()) + "```"

    return re.sub(r"(?s)```example\n(.*?)```", example, rule.text)


def at_this_table(rule: Rule, setup: Setup) -> list[Msg]:
    """The table's house rules that bear on a rule: any that it mentions, and those that differ from the booklet."""
    if rule.game != setup.game:
        return []
    lines = []
    for declared in setup.listing.house_rules:
        value = setup.rules[declared.name]
        mentioned = rule.id.endswith(f".house-{declared.name}") or f"`{declared.name}" in rule.text
        if mentioned or value != declared.default:
            labels = {
                "label": rule_label(setup.listing.base, declared),
                "value": value_label(setup.listing.base, declared, value),
            }
            lines.append(Msg("rules.at-this-table", **labels, pair=f"{declared.name}={value}"))
    return lines
