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

ENGLISH: Final = "en"
"""The language of the source, which needs no catalogue."""
ON_PAGES: Final = "Shown by the browser."
"""The comment on each entry that the pages' scripts use."""

_ENTRY: Final = rb'\n\n((?:#.*\n)*)(?:msgctxt "(.*)" )?msgid "(.+)"\nmsgstr "(.+)"'
_ESCAPES: Final = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t"}


@cache
def languages() -> tuple[str, ...]:
    """English, and then a tag for each catalogue, such as `ru` or `pt-br`."""
    return ENGLISH, *_files()


@lru_cache(8192)
def translation(english: str, context: str, lang: str) -> str:
    """English, if the entry is missing, empty or fuzzy.

    A command says a few dozen sentences, and finding those is quicker than parsing them all.
    """
    text = _text(lang)
    key = f'msgctxt "{_escaped(context)}" ' * bool(context) + f'msgid "{_escaped(english)}"'
    if (at := text.find(f"\n{key}\n".encode())) < 0:
        return english
    entry = re.compile(_ENTRY).match(text, text.rfind(b"\n\n", 0, at + 1))
    return _unescaped(entry[4]) if entry and b", fuzzy" not in entry[1] else english


def page_messages(lang: str) -> dict[str, str]:
    """By English text. As in gettext, a context stands before it, and ends in \\x04."""
    return {
        _unescaped(context + b"\x04" + english if context else english): _unescaped(text)
        for comments, context, english, text in re.findall(_ENTRY, _text(lang))
        if ON_PAGES.encode() in comments and b", fuzzy" not in comments
    }


@cache
def _files() -> dict[str, str]:
    names = sorted(name for name in os.listdir(__path__[0]) if name.endswith(".po"))
    return {name.removesuffix(".po").lower().replace("_", "-"): name for name in names}


@cache
def _text(lang: str) -> bytes:
    """With each string on one line, and a context on the line of its English."""
    if lang not in _files():  # English, or a stored table's language that has been removed
        return b""
    with open(os.path.join(__path__[0], _files()[lang]), "rb") as file:
        text = file.read().replace(b"\r", b"")
    return text.replace(b'"\n"', b"").replace(b'"\nmsgid ', b'" msgid ')


def _escaped(text: str) -> str:
    for sign, escape in _ESCAPES.items():
        text = text.replace(sign, escape)
    return text


def _unescaped(text: bytes) -> str:
    if b"\\" not in text:
        return text.decode()
    signs = {escape: sign for sign, escape in _ESCAPES.items()}
    return re.sub(r"\\.", lambda found: signs.get(found[0], found[0]), text.decode())
