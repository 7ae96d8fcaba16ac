"""The keys of a sheet's file and the types of their values. `plan` checks how they bear on each other."""

import keyword
import re
import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias

import pydantic
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PlainValidator, model_validator

from companion.base.text import Line, Word, clipped, suggestion, tidy
from companion.declared import limits
from companion.declared.faults import Fault, under

Toml: TypeAlias = Any
"""A value as the file has it, before it is checked."""

_UNSHOWABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONG_HEADER = re.compile(r"^[ \t]*\[(?:[^.\n]*\.){8}|^(?:[^.\n]*\.){200}", re.MULTILINE)
_WANTED = {
    "int_type": "declared.wants-number",
    "string_type": "declared.wants-text",
    "bool_type": "declared.wants-truth",
    "list_type": "declared.wants-list",
    "dict_type": "declared.wants-table",
    "model_type": "declared.wants-table",
    "missing": "declared.missing",
}


def _string(value: Toml, longest: int) -> str:
    if not isinstance(value, str):
        raise Fault("declared.wants-text")
    if len(value) > longest:
        raise Fault("declared.too-long", limit=longest)
    if _UNSHOWABLE.search(value):
        raise Fault("declared.control-character")
    text = "\n".join(map(tidy, value.strip().split("\n"))) if longest == limits.PARAGRAPHS else tidy(value)
    if not text.strip():
        raise Fault("declared.empty")
    return text


def _text(longest: int) -> Callable[[Toml], Word]:
    """One for both languages, or a table of them. One language stands in for the other."""

    def read(value: Toml) -> Word:
        if not isinstance(value, dict):
            return Word(*[_string(value, longest)] * 2)
        texts = {}
        for lang, text in value.items():
            with under(lang):
                if lang not in ("en", "de"):
                    raise Fault("declared.language")
                texts[lang] = _string(text, longest)
        if not texts:
            raise Fault("declared.empty")
        return Word(texts.get("en") or texts["de"], texts.get("de") or texts["en"])

    return read


def _formula(value: Toml) -> str:
    if type(value) is int:
        return str(_number(value))
    if not isinstance(value, str):
        raise Fault("declared.wants-formula")
    return _string(value, limits.FORMULA)


def _number(value: Toml) -> int:
    if type(value) is not int:
        raise Fault("declared.wants-number")
    if abs(value) > limits.NUMBER:
        raise Fault("declared.number-too-large", limit=limits.NUMBER)
    return value


def _default(value: Toml) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else _formula(value)


def _words(value: Toml) -> tuple[str, ...]:
    is_list = isinstance(value, list) and all(isinstance(word, str) for word in value)
    return tuple(_string(" ".join(value) if is_list else value, limits.SENTENCE).replace(",", " ").split())


def _one_of(*allowed: str) -> BeforeValidator:
    def check(value: Toml) -> Toml:
        if value not in allowed:
            hint = suggestion(value, allowed) if isinstance(value, str) else ""
            raise Fault("declared.not-one-of", allowed=Line(*allowed, gap=", "), hint=hint)
        return value

    return BeforeValidator(check)


def _players(value: Toml) -> tuple[int, int]:
    match [value, value] if isinstance(value, int) else value:
        case [int(fewest), int(most)] if type(fewest) is type(most) is int and 1 <= fewest <= most:
            if most <= limits.PLAYERS:
                return fewest, most
    raise Fault("declared.players", limit=limits.PLAYERS)


def _id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", text) or len(text) > limits.TITLE:
        raise Fault("declared.bad-id", limit=limits.TITLE)
    return text


def _name(text: str) -> str:
    """Of something that formulas use."""
    is_plain = text.isidentifier() and text[0].isalpha() and unicodedata.normalize("NFKC", text) == text
    if not is_plain or len(text) > limits.WORD:
        raise Fault("declared.bad-name", limit=limits.WORD)
    if keyword.iskeyword(text):
        raise Fault("declared.name-taken", name=text)
    return text


def _choice_name(text: str) -> str:
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", text) or len(text) > limits.WORD or tidy(text) != text:
        raise Fault("declared.bad-choice", limit=limits.WORD)
    return text


def _as_choices(value: Toml) -> Toml:
    """`["a", "b"]` and `{ a = 9 }` are short for tables."""
    if isinstance(value, list) and all(type(name) in (str, int) for name in value):
        return {str(name): {} for name in value}
    if isinstance(value, dict):
        return {name: {"value": choice} if type(choice) is int else choice for name, choice in value.items()}
    raise Fault("declared.wants-choices")


def _at_most(limit: int) -> BeforeValidator:
    def check(value: Toml) -> Toml:
        if isinstance(value, dict | list) and len(value) > limit:
            raise Fault("declared.too-many", limit=limit)
        return value

    return BeforeValidator(check)


Label = Annotated[Word, PlainValidator(_text(limits.WORD))]
Title = Annotated[Word, PlainValidator(_text(limits.TITLE))]
Sentence = Annotated[Word, PlainValidator(_text(limits.SENTENCE))]
Paragraphs = Annotated[Word, PlainValidator(_text(limits.PARAGRAPHS))]
Source = Annotated[str, PlainValidator(_formula)]
Number = Annotated[int, PlainValidator(_number)]
Words = Annotated[tuple[str, ...], PlainValidator(_words)]
Name = Annotated[str, AfterValidator(_name)]
Id = Annotated[str, AfterValidator(_id)]
Kind: TypeAlias = Literal["number", "yes-no", "choice", "player", "players"]
_FEW = _at_most(limits.PER_TABLE)


def _keys_of(table: type[BaseModel]) -> Sequence[str]:
    return [field.alias or name for name, field in table.model_fields.items()]


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, alias_generator=lambda name: name.replace("_", "-"))

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Toml) -> Toml:
        """Ahead of all else, since a misspelt key is also a missing one."""
        known = _keys_of(cls)
        for key in table if isinstance(table, dict) else ():
            if key in known:
                continue
            if key in _keys_of(SheetFile) and not isinstance(table[key], dict):
                raise Fault("declared.belongs-on-top").under(key)
            hint = suggestion(key, known)
            raise Fault("declared.unknown-key", known=Line(*known, gap=", "), hint=hint).under(key)
        return table


class Choice(_Table):
    label: Label | None = None
    value: Number | None = None
    mark: Label | None = None
    also: Words = ()


Choices = Annotated[
    dict[Annotated[str, AfterValidator(_choice_name)], Choice],
    BeforeValidator(_as_choices),
    _at_most(limits.CHOICES),
]


class FieldKeys(_Table):
    label: Label | None = None
    kind: Annotated[Kind, _one_of("number", "yes-no", "choice", "player", "players")] | None = None
    of: Annotated[Literal["player", "round"], _one_of("player", "round")] | None = None
    min: Source | None = None
    max: Source | None = None
    step: Number | None = None
    choices: Choices | None = None
    when: Source | None = None
    default: Annotated[str, PlainValidator(_default)] | None = None
    also: Words = ()
    opposite: Label | None = None
    parts: Annotated[dict[Name, Words], _FEW] | None = None
    from_parts: Source | None = None
    mark: Label | None = None
    help: Sentence | None = None


class Check(_Table):
    holds: Source
    message: Sentence | None = None
    only_warns: bool = False


class Counter(_Table):
    label: Label | None = None
    start: Number = 0
    next: Source
    names: Annotated[list[Sentence], _at_most(limits.CHOICES)] = []


class SittingOut(_Table):
    when: Source
    points: Source = "0"


class HouseRuleKeys(_Table):
    label: Title | None = None
    text: Paragraphs | None = None
    choices: Choices | None = None
    default: Annotated[str, PlainValidator(_default)] | None = None
    min: Number | None = None
    max: Number | None = None


class Question(_Table):
    title: Sentence
    text: Paragraphs
    also: Sentence | None = None


class RuleTexts(_Table):
    summary: Paragraphs | None = None
    material: Paragraphs | None = None
    setup: Paragraphs | None = None
    turn: Paragraphs | None = None
    scoring: Paragraphs | None = None
    end: Paragraphs | None = None
    example: Paragraphs | None = None


class SheetFile(_Table):
    id: Id
    title: Title
    blurb: Sentence | None = None
    also: Words = ()
    players: Annotated[tuple[int, int], PlainValidator(_players)] = (1, limits.PLAYERS)
    material: Annotated[Literal["cards", "dice", "any"], _one_of("cards", "dice", "any")] = "any"
    wins: Annotated[Literal["highest", "lowest"], _one_of("highest", "lowest")] = "highest"
    points: Source
    rounds: Source | None = None
    ends: Source | None = None
    drops_out: Source | None = None
    ahead: Source | None = None
    hint: Sentence | None = None
    fields: Annotated[dict[Name, FieldKeys], _at_most(limits.FIELDS)]
    checks: Annotated[list[Check], _FEW] = []
    values: Annotated[dict[Name, Source], _FEW] = {}
    counters: Annotated[dict[Name, Counter], _FEW] = {}
    sitting_out: SittingOut | None = None
    house_rules: Annotated[dict[Name, HouseRuleKeys], _FEW] = {}
    rules: RuleTexts = pydantic.Field(default_factory=lambda: RuleTexts())
    questions: Annotated[dict[Id, Question], _FEW] = {}

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises the first `Fault`."""
        try:
            return cls.model_validate(_parsed(text))
        except pydantic.ValidationError as invalid:
            raise _first_fault(invalid) from None


def _parsed(text: str) -> dict[str, Toml]:
    if len(text) > limits.FILE:
        raise Fault("declared.file-too-large", limit=limits.FILE)
    if _LONG_HEADER.search(text):  # tomllib takes quadratic time over dotted keys
        raise Fault("declared.nested-tables")
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, str(error)) from None
    except RecursionError:
        raise Fault("declared.nested-tables") from None
    except ValueError:  # Python reads no number of thousands of digits
        raise Fault("declared.number-too-large", limit=limits.NUMBER) from None


def _not_toml(text: str, error: str) -> Fault:
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line ([0-9]+), column ([0-9]+)\)$", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line, detail = lines[number - 1].rstrip(), error.rpartition(" (at ")[0]
    rest = line[int(found[2]) - 1 :] if found else ""
    if rest[:1] in set("“”„‘’‚") or (rest == "" and line[-1:] in set("“”")):
        cause = "declared.toml-curly-quotes"
    elif rest[:1] == "\xa0":
        cause = "declared.toml-odd-space"
    elif "twice" in detail or "overwrite" in detail:
        cause = "declared.toml-twice"
    elif detail == "Invalid value" and rest[:1].isalpha():
        cause = "declared.toml-no-quotes"
    elif line.count('"') % 2:
        cause = "declared.toml-open-quote"
    elif line.lstrip().startswith("[") and "=" not in line:
        cause = "declared.toml-heading"
    elif re.match(r"\s*players\s*=", line):
        cause = "declared.toml-players"
    elif re.search(r"=\s*-?[0-9]", line):
        cause = "declared.toml-number"
    else:
        cause = "declared.toml"
    return Fault(cause, line=number, text=clipped(line.strip()), detail=clipped(detail, 80))


def _first_fault(invalid: pydantic.ValidationError) -> Fault:
    error = invalid.errors()[0]
    fault = error.get("ctx", {}).get("error")
    if not isinstance(fault, Fault):
        fault = Fault(_WANTED.get(error["type"], "declared.wrong-value"))
    return fault.under(*(key for key in error["loc"] if key != "[key]"))
