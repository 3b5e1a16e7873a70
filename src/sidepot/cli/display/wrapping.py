"""Sentences that break between words, whatever the terminal's width."""

from textwrap import fill
from typing import Final

from rich.console import Console

_WIDEST: Final = 90


def _wrapped(text: str, console: Console) -> str:
    return fill(text, min(console.width, _WIDEST), break_on_hyphens=False)


def fit_to_terminal(text: str, console: Console) -> str:
    """In a file or a pipe the line stays whole."""
    return _wrapped(text, console) if console.is_terminal else text


def print_wrapped(text: str, console: Console, style: str = "") -> None:
    console.print(_wrapped(text, console), style=style, soft_wrap=True)
