"""Which language to speak: the one asked for, or else the user's own."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from functools import cache

from sidepot.base.checks import check_language
from sidepot.language.phrase import Fact, Language
from sidepot.locales import ENGLISH, languages


def language(asked: str | None = None) -> Language:
    if asked is not None:
        return check_language(asked.lower())
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return _closest(next(filter(None, names), None) or _system_locale())


def language_of(arguments: Sequence[str]) -> Language:
    """For what is said before a command line has been parsed, or when it cannot be."""
    asked = re.search(r"--lang[= ]([\w-]+)", " ".join(arguments).lower())
    return asked[1] if asked and asked[1] in languages() else language()


def help_text(words: Fact) -> str:
    return words.say(language_of(sys.argv))


@cache
def _closest(name: str) -> Language:
    """For a locale such as `pt_BR.UTF-8`: its own catalogue, or else one of the same language."""
    tag = re.split("[.@]", name.lower())[0].replace("_", "-")
    base = locale.normalize(tag.partition("-")[0]).partition("_")[0]  # also from "Russian"
    related = (lang for lang in languages() if lang.partition("-")[0] == base)
    return tag if tag in languages() else next(related, ENGLISH)


def _system_locale() -> str:
    """Windows sets no variable, and has names such as `Russian_Russia`."""
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
