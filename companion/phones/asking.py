"""The Ask box and the rules for a phone. Of the table's own sheets, it gets only the one that is being played."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from companion import rulebook
from companion.base.text import Line, Msg, Shown, tidy
from companion.core.listing import Setup
from companion.disputes.reply import Reply
from companion.phones.phone import Asked
from companion.table.table import Table


class RuleText(NamedTuple):
    title: str
    origin: Shown
    at_this_table: list[Msg]
    html: Markup


def answered(table: Table, question: str, lang: str) -> Asked | None:
    from companion.table.desk import Desk  # which loads the search

    if not (question := tidy(question)):
        return None
    setup = table.setup
    with rulebook.lying_open(setup.listing):
        reply = Desk(setup, lang, table.lying_open(), setup.players).ask(question)
    if isinstance(reply, Reply) and reply.setup and not _may_read(setup, reply.setup.game):
        reply = Reply("open", Msg("rules.no-match"))
    return Asked(question, reply)


def _may_read(setup: Setup, page: str) -> bool:
    return page == setup.game or page in rulebook.built_in_pages()


@cache
def _markdown() -> MarkdownIt:
    """A sheet's rules are users' text, so there is no HTML, and nothing that points elsewhere."""
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])


def rule_texts(setup: Setup, rule_ids: Iterable[str], lang: str) -> list[RuleText]:
    with rulebook.lying_open(setup.listing):
        wanted = ((rule_id, rule_id.partition(".")[0]) for rule_id in rule_ids)
        rules = [
            rulebook.rules_on(page, lang).get(rule_id) for rule_id, page in wanted if _may_read(setup, page)
        ]
        return [
            RuleText(
                rule.title,
                Line(rulebook.page_title(rule.game), rulebook.source_label(rule), gap=" · "),
                rulebook.at_this_table(rule, setup),
                Markup(_markdown().render(rulebook.readable(rule, lang))),
            )
            for rule in rules
            if rule
        ]


def rulebook_of(setup: Setup, lang: str) -> list[tuple[Shown, list[RuleText]]]:
    """The game's page and those that hold in it, each with its title."""
    with rulebook.lying_open(setup.listing):
        pages = (setup.game, *rulebook.shared_pages(setup.game))
        return [
            (rulebook.page_title(page), rule_texts(setup, rulebook.rules_on(page, lang), lang))
            for page in pages
        ]
