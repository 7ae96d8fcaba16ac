"""From values to styled text. Nothing is ever parsed as markup, so any name is safe to show."""

from collections.abc import Mapping
from dataclasses import replace

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from companion.base.text import Shown
from companion.i18n import plain, spans

# Cards keep their own colours in every theme.
_CARDS = {
    "yellow": "#000000 on #f5d742",
    "pink": "#000000 on #ff9ecb",
    "green": "#000000 on #7fd67f",
    "blue": "#000000 on #8fc4ff",
    "spades": "#000000 on #eeeeee",
    "clubs": "#000000 on #eeeeee",
    "hearts": "#c00000 on #eeeeee",
    "diamonds": "#c00000 on #eeeeee",
    "wild": "#000000 on #d3b8ff",
    "back": "#c9d6f5 on #34509a",
}
_COLOURLESS = {
    "": "none",
    "strong": "bold",
    "chosen": "bold reverse",
    "carried": "bold underline italic",
    "die": "reverse",
    "absent": "dim strike",
}

# The dark theme is Textual's own. Its light one has too little contrast to be read from across a table.
LIGHT = replace(
    BUILTIN_THEMES["textual-light"],
    name="companion-light",
    variables={
        "text-success": "#14691c",
        "text-error": "#b3001b",
        "text-warning": "#8a4b00",
        "footer-key-foreground": "#8a4b00",
        "foreground-muted": "#5c5c5c",
    },
)


class Ink:
    """A language, and the colours of a Textual theme."""

    def __init__(self, lang: str, theme: Mapping[str, str]) -> None:
        background = Color.parse(theme["background"])
        is_dark = background.brightness < 0.5
        turn = "#8fd3ff" if is_dark else "#00509e"  # far from the background in shades of grey too

        def colour(variable: str) -> str:
            return (background + Color.parse(theme[variable])).hex6

        from_theme = {
            "good": colour("text-success"),
            "bad": colour("text-error"),
            "accent": f"bold {colour('text-warning')}",
            "faint": colour("foreground-muted"),
            "typing": colour("foreground-muted"),
            "chip": f"on {colour('panel')}",
            "rule": background.blend(Color.parse(theme["foreground"]), 0.25).hex6,
            "gold": "bold #ffc83d" if is_dark else "bold #a86f00",
            "turn": f"bold {turn}",
            "turn-label": f"bold reverse {turn}",
        }
        self.lang = lang
        self.styles = {
            name: Style.parse(style) for name, style in (_CARDS | _COLOURLESS | from_theme).items()
        }

    def plain(self, value: Shown) -> str:
        return plain(value, self.lang)

    def segments(self, value: Shown, style: str = "", short: bool = False) -> list[Segment]:
        """`style` applies to whatever has none of its own."""
        if value is None:  # as most of a sheet is
            return []
        return [
            Segment(_printable(text), self.styles[own or style])
            for text, own in spans(value, self.lang, short)
        ]

    def text(self, value: Shown, style: str = "") -> Text:
        return Text.assemble(*((text, own or "") for text, own, _ in self.segments(value, style)))


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char in "\n\u200d" else " " for char in text)
