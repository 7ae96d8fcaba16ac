"""Every message and rule that the code can name exists in both languages, and the examples are true."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import companion
from companion import catalogue, rulebook
from companion.base.errors import rule_id
from companion.base.text import Msg, Word
from companion.i18n import LANGUAGES, MESSAGES, has_message, texts_of
from companion.i18n.house_rules import rule_label, value_label
from rules_text import rules_of, source_file
from tests.playing import (
    BUILT_INS,
    CARD_GAMES,
    GAMES,
    SHIPPED_SHEETS,
    ask,
    assert_rule_exists,
    assert_showable,
    run_case,
)

SOURCE = Path(companion.__file__).parent
FILES = sorted([*BUILT_INS, *(path.stem for path in MESSAGES.glob("*.toml"))])
KEY = re.compile(rf"(?:{'|'.join(FILES)})\.[a-z0-9/-]+")
SECTIONS = ["summary", "material", "setup", "turn", "scoring", "end", "example"]
REFUSALS = ("Refusal", "ImpossibleCard", "Contradiction")
ENGINE_SOURCES = sorted(
    [*SOURCE.glob("games/**/*.py"), *SOURCE.glob("families/*.py"), SOURCE / "core/card_game.py"]
)
SHEET_ENGINE_SOURCES = [
    SOURCE / f"declared/{name}.py"
    for name in ("checking", "game", "open_round", "referee", "scoring", "showing", "wording")
]
# "Enter" is also an English verb, which has its object behind it.
KEYBOARD = {
    "en": r"\bEnter\b(?! (?:a|all|dice|it|just|the|them|who)\b| “)|(?i:space ?bar|\bkeys?\b|keyboard|\bpress)",
    "de": r"\bEnter\b|(?i:taste|tastatur)",
}
NAMED_KEYS = r"\b(?:F[0-9]{1,2}|Esc|Escape|Tab|Return|Ctrl|Strg|Shift|Backspace)\b"
DRAWING = re.compile(r"[·\u2190-\u2bff]")  # arrows, lines, blocks, shapes and signs
PADDING = {"ljust", "rjust", "center", "zfill", "expandtabs"}


def keys_in(node):
    strings = (child.value for child in ast.walk(node) if isinstance(child, ast.Constant))
    return {text for text in strings if isinstance(text, str) and KEY.fullmatch(text)}


def engine_trees(module):
    """The game's module and every family or game module that it imports."""
    path = SOURCE.parent / module.replace(".", "/")
    files = (
        sorted(path.glob("*.py")) if path.is_dir() and path.parent != SOURCE else [path.with_suffix(".py")]
    )
    for tree in (ast.parse(file.read_text("utf-8")) for file in files if file.is_file()):
        yield tree
        for node in ast.walk(tree):
            shared = isinstance(node, ast.ImportFrom) and re.match(
                r"companion\.(families|games)\.", node.module
            )
            if shared and not node.module.startswith(module + "."):
                yield from engine_trees(node.module)


def cited_keys(tree):
    """Keys that name a rule: those of refusals and verdicts, and any with a `/detail`."""
    yield from (key for key in keys_in(tree) if "/" in key)
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in REFUSALS:
            yield from keys_in(call.args[0])
        elif name == "require":
            yield from keys_in(call.args[1])
        elif name == "Verdict" and isinstance(call.args[1], ast.Call) and call.args[1].args:
            yield from keys_in(call.args[1].args[0])


@pytest.mark.parametrize("file", FILES)
def test_both_languages_name_the_same_values(file):
    for key, texts in texts_of(file).items():
        assert sorted(texts) == list(LANGUAGES), key
        names = [{name for _, name, _, _ in Formatter().parse(texts[lang]) if name} for lang in LANGUAGES]
        assert names[0] == names[1], key


@pytest.mark.parametrize("path", sorted(SOURCE.rglob("*.py")), ids=lambda path: str(path.relative_to(SOURCE)))
def test_every_key_has_its_text_and_values(path):
    tree = ast.parse(path.read_text("utf-8"))
    for key in keys_in(tree):
        if not key.endswith(("-", "/", ".toml", ".txt", ".db", ".html")):
            assert has_message(key) or key in rules_of(key.partition(".")[0], "en"), key
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        given = {keyword.arg for keyword in call.keywords} | {"because"}
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if (
            None in given
            or not call.args
            or name not in (*REFUSALS, "Msg", "Unreadable", "Problem", "require", "tell")
        ):
            continue
        key_argument = call.args[1] if name == "require" else call.args[0]
        for key in filter(has_message, keys_in(key_argument)):
            file, _, text = key.partition(".")
            needed = {field for _, field, _, _ in Formatter().parse(texts_of(file)[text]["en"]) if field}
            assert needed <= given, key


@pytest.mark.parametrize("path", sorted(SOURCE.glob("phones/templates/*")), ids=lambda path: path.name)
def test_every_key_in_a_template_has_its_text(path):
    quoted = re.findall(r"""["']([a-z0-9./-]+)["']""", path.read_text("utf-8"))
    assert [
        key for key in quoted if KEY.fullmatch(key) and not (key.endswith(".html") or has_message(key))
    ] == []


def assert_names_no_keyboard_key(key, texts):
    for lang, text in texts.items():
        words = re.sub(r"\{\w+\}", "", text)
        assert not re.search(f"{KEYBOARD[lang]}|{NAMED_KEYS}", words), f"{key}: {text}"


def owners_of_engine_texts():
    keys = {key for path in ENGINE_SOURCES for key in keys_in(ast.parse(path.read_text("utf-8")))}
    return sorted({*BUILT_INS, *(key.partition(".")[0] for key in keys)} - {"common", "input"})


@pytest.mark.parametrize("file", owners_of_engine_texts())
def test_no_game_names_a_keyboard_key(file):
    for key, texts in texts_of(file).items():
        assert_names_no_keyboard_key(key, texts)


def test_no_sheet_in_play_names_a_keyboard_key():
    """Its other texts are about the keys of a file."""
    keys = {key for path in SHEET_ENGINE_SOURCES for key in keys_in(ast.parse(path.read_text("utf-8")))}
    for name in (key.removeprefix("declared.") for key in keys if key.startswith("declared.")):
        assert_names_no_keyboard_key(name, texts_of("declared")[name])


def test_no_engine_draws_or_pads():
    for path in ENGINE_SOURCES + SHEET_ENGINE_SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Constant(value=str(text)):
                    assert not DRAWING.search(text), f"{path}:{node.lineno} draws"
                    assert not re.fullmatch(r" {2,}|_+", text), f"{path}:{node.lineno} pads"
                case ast.Attribute(attr=name):
                    assert name not in PADDING, f"{path}:{node.lineno} pads"
                case ast.FormattedValue(format_spec=ast.JoinedStr() as spec):
                    assert not re.search(r"[<>^0-9]", ast.unparse(spec)), f"{path}:{node.lineno} pads"


@pytest.mark.parametrize("game", BUILT_INS)
def test_every_rule_that_an_engine_cites_exists(game):
    trees = list(engine_trees(catalogue.find(game).engine().__module__))
    keys = {key for tree in trees for key in cited_keys(tree)}
    assert keys
    for key in keys:
        assert_rule_exists(rule_id(Msg(key), game))


@pytest.mark.parametrize("game", SHIPPED_SHEETS)
def test_every_rule_that_a_sheet_can_cite_exists(game):
    keys = {
        key for path in SOURCE.glob("declared/*.py") for key in cited_keys(ast.parse(path.read_text("utf-8")))
    }
    assert "declared.checks/fails" in keys
    if not catalogue.empty_table(game).plan.checks:
        keys.remove("declared.checks/fails")
    for key in keys:
        assert_rule_exists(rule_id(Msg(key), game))


def test_every_rule_that_the_core_cites_exists():
    trees = [
        ast.parse(path.read_text("utf-8"))
        for path in SOURCE.glob("*/*.py")
        if path.parent.name in ("base", "cards", "core", "notation", "table")
    ]
    keys = {key for tree in trees for key in cited_keys(tree)}
    assert "cards.copies" in keys
    for key in keys:
        assert_rule_exists(key.partition("/")[0])


@pytest.mark.parametrize("game", [*BUILT_INS, "common", "cards"])
def test_the_languages_have_the_same_rules(game):
    german, english = (rules_of(game, lang).values() for lang in LANGUAGES)
    assert [(r.id, r.source, r.is_question) for r in german] == [
        (r.id, r.source, r.is_question) for r in english
    ]
    for lang in LANGUAGES:
        headings = re.findall(r"(?m)^## ", source_file(game, lang).read_text("utf-8"))
        assert len(headings) == len(rules_of(game, lang)), "a heading is malformed, or an id is used twice"
        assert all(rule.text for rule in rules_of(game, lang).values())


@pytest.mark.parametrize("game", GAMES)
def test_the_rulebook_is_complete(game):
    listing, rules = catalogue.find(game), rulebook.rules_on(game, "en")
    assert {f"{game}.{section}" for section in SECTIONS} <= set(rules)
    for house_rule in listing.house_rules:
        assert rules[f"{game}.house-{house_rule.name}"].source == "house"
        assert isinstance(rule_label(game, house_rule), Msg | Word), house_rule.name
        assert all(
            word.isdigit() or isinstance(value_label(game, house_rule, word), Msg | Word)
            for word in house_rule.words
        )
    for lang in LANGUAGES:
        assert len(rulebook.rules_on(game, lang)[f"{game}.summary"].text) < 1000, (
            "the summary fits one screen"
        )


@pytest.mark.parametrize("game", BUILT_INS)
def test_a_refereed_game_answers_what_tables_ask(game):
    fewest = 5 if game in (*CARD_GAMES, "yahtzee", "maexle") else 2
    assert sum(rule.is_question for rule in rules_of(game, "en").values()) >= fewest


@pytest.mark.parametrize("game", SHIPPED_SHEETS)
def test_a_shipped_sheet_has_its_page_in_both_languages(game):
    german, english = (rulebook.rules_on(game, lang) for lang in LANGUAGES)
    assert list(german) == list(english)
    assert all(german[rule].text not in ("", english[rule].text) for rule in german)


def test_the_rules_of_refereed_cards_do_not_hold_on_a_sheet():
    assert [rulebook.shared_pages(game) for game in ("mau-mau", "uno")] == [["cards", "common"], ["common"]]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", BUILT_INS)
def test_worked_examples_are_true(game, lang):
    assert "```example" in rules_of(game, lang)[f"{game}.example"].text
    for example in re.findall(r"(?s)```example\n(.*?)```", source_file(game, lang).read_text("utf-8")):
        assert "\n= " in example
        run_case(example.splitlines(), game)


@pytest.mark.parametrize("game", GAMES)
def test_the_example_question_is_answered(game):
    listing = catalogue.find(game)
    assert bool(listing.example_question) == bool(catalogue.empty_table(game).question_forms())
    if listing.example_question:
        verdict = ask(game, listing.example_question)
        assert_showable(verdict.message)
        assert_rule_exists(rule_id(verdict.message, game))
