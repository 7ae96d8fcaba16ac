"""What players say when they want a command whose name they do not know."""

import re

from companion.base.text import Msg, fold
from companion.i18n import LANGUAGES, plain

CALL_WORDS = {
    "midway": Msg("ui.midway-words"),
    "foul": Msg("ui.foul-words"),
    "undo": Msg("ui.undo-words"),
    "phones": Msg("hosting.words"),
    "switch_language": Msg("ui.language-words"),
}
"""By the command's action: phrases, separated by commas."""

_SHORTEST_SENTENCE = 3  # words


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def _phrases(action: str) -> list[str]:
    return [_bare(phrase) for lang in LANGUAGES for phrase in plain(CALL_WORDS[action], lang).split(",")]


def calls(text: str, action: str) -> bool:
    """It says nothing else."""
    return _bare(text) in _phrases(action)


def mentions(text: str, action: str) -> bool:
    return any(f" {phrase} " in f" {_bare(text)} " for phrase in _phrases(action))


def is_a_sentence(text: str) -> bool:
    spoken = re.findall(r"\b[a-z]{2,}\b", fold(text))
    return len(spoken) >= _SHORTEST_SENTENCE or (bool(spoken) and text.rstrip().endswith("?"))
