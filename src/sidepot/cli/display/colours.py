"""Showing cards in colour."""

import os
from typing import Final

from rich.console import Console
from rich.text import Text

_SUIT_STYLES: Final = {"♠": "bold", "♥": "bold red", "♦": "bold bright_blue", "♣": "bold green"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means a broken rule


def make_console() -> Console:
    """With `NO_COLOR`, or when piped, nothing but text is written."""
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(
        markup=False, highlight=False, emoji=False, color_system=None if plain else "auto"
    )


def coloured(line: str, style: str = "") -> Text:
    """A four-colour deck, so that a flush draw is seen at a glance."""
    text = Text(line, style)
    for sign, suit_style in _SUIT_STYLES.items():
        text.highlight_regex(f"(?:10|[2-9JQKA]){sign}", suit_style)
    return text
