"""Which language to speak: the one asked for, or else the user's own."""

import locale
import os
import re
import sys
from collections.abc import Sequence

from sidepot.checks import check_language
from sidepot.phrase import Fact, Language


def language(asked: str | None = None) -> Language:
    if asked is not None:
        return check_language(asked.lower())
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _system_locale()
    return "ru" if name.lower().startswith("ru") else "en"


def language_of(arguments: Sequence[str]) -> Language:
    """For what is said before a command line has been parsed, or when it cannot be."""
    asked = re.search(r"--lang[= ](en|ru)\b", " ".join(arguments), re.IGNORECASE)
    return language(asked[1] if asked else None)


def help_text(words: Fact) -> str:
    return words.say(language_of(sys.argv))


def _system_locale() -> str:
    """Windows sets no variable, and has names such as `Russian_Russia`."""
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
