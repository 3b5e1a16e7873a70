"""The translations: one gettext catalogue for each language, as `ru.po` beside this module.

They are a part of the package, and each is loaded once when it is first used, as a module is. So
there is nothing to compile or to set up. `docs/translating.md` says how to write one.
"""

# pathlib, importlib.resources and Babel's reader each take longer to import than this takes to run.
# ruff: noqa: PTH118, PTH123, PTH208

import os
import re
from functools import cache, lru_cache
from typing import Final

from sidepot.locales.fields import mismatch

ENGLISH: Final = "en"
"""The language of the source, which needs no catalogue."""
ON_PAGES: Final = "Shown by the browser."
"""The comment on each entry that the pages' scripts use."""

_ENTRY: Final = rb'(?m)^((?:#.*\n)*)(?:msgctxt "(.*)"\n)?msgid "(.+)"\nmsgstr "(.+)"$'
_ESCAPES: Final = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t"}


@cache
def languages() -> tuple[str, ...]:
    """English, and then a tag for each catalogue, such as `ru` or `pt-br`."""
    return ENGLISH, *_files()


@lru_cache(8192)
def translation(english: str, context: str, lang: str) -> str:
    """English, if the entry is missing, empty or fuzzy, or its fields are wrong.

    A command says a few dozen sentences, and finding those is quicker than parsing them all.
    """
    text = _text(lang)
    key = f'msgctxt "{_escaped(context)}"\n' * bool(context) + f'msgid "{_escaped(english)}"\n'
    at = text.find(wanted := f"\n{key}".encode())
    while at >= 0:
        start = text.find(b"\n", text.rfind(b"\nmsgstr ", 0, at) + 1)
        entry = re.compile(_ENTRY).search(text, start, text.find(b"\n", at + len(wanted)))
        if entry and bool(entry[2]) == bool(context):
            return _usable(entry[1], english, entry[4]) or english
        at = text.find(wanted, at + 1)
    return english


def page_messages(lang: str) -> dict[str, str]:
    """By English text. As in gettext, a context stands before it, and ends in \\x04."""
    return {
        _unescaped(context + b"\x04" + english if context else english): said
        for comments, context, english, text in re.findall(_ENTRY, _text(lang))
        if ON_PAGES.encode() in comments and (said := _usable(comments, _unescaped(english), text))
    }


def _usable(comments: bytes, english: str, text: bytes) -> str | None:
    if b"fuzzy" in comments and re.search(rb"(?m)^#,.*\bfuzzy\b", comments):
        return None
    said = _unescaped(text)
    return None if mismatch(english, said, ON_PAGES.encode() in comments) else said


@cache
def _files() -> dict[str, str]:
    names = sorted(name for name in os.listdir(__path__[0]) if name.endswith(".po"))
    return {name.removesuffix(".po").lower().replace("_", "-"): name for name in names}


@cache
def _text(lang: str) -> bytes:
    """With each string on one line, and no spaces around a line."""
    if lang not in _files():  # English, or a stored table's language that has been removed
        return b""
    with open(os.path.join(__path__[0], _files()[lang]), "rb") as file:
        text = b"\n".join(map(bytes.strip, file.read().splitlines())) + b"\n"
    return text.replace(b'"\n"', b"")


def _escaped(text: str) -> str:
    for sign, escape in _ESCAPES.items():
        text = text.replace(sign, escape)
    return text


def _unescaped(text: bytes) -> str:
    if b"\\" not in text:
        return text.decode(errors="replace")
    signs = {escape: sign for sign, escape in _ESCAPES.items()}
    return re.sub(
        r"\\.", lambda found: signs.get(found[0], found[0]), text.decode(errors="replace")
    )
