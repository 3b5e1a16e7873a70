"""A made-up translation, which shows that a language is one file, and what was never marked.

It is English in Greek letters, so a Latin or Cyrillic word that a reader still sees came from no
catalogue. It is filed as Slovene, whose numbers (12.345,5) and four plural forms are like neither
English nor Russian. Each form ends in its own sign.
"""

import os
import re
import string
from functools import cache

from sidepot.locales import ENGLISH, languages
from sidepot.locales.fields import PERSON
from tools import translations

LANG = "sl"
LANGUAGES = [ENGLISH, *sorted({*languages(), LANG} - {ENGLISH})]
_SIGNS = "¹²³⁴"
_GREEK = "αβςδεφγηιϳκλμνοπϙρστυϐωχψζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_FIELD = re.compile(r"(\{[^{}]*\})")


def translated(english):
    runs = _FIELD.split(english)
    return "".join(
        _field(run) if at % 2 else run.translate(_LETTERS) for at, run in enumerate(runs)
    )


def _field(field):
    name, _, form = field[1:-1].partition(":")
    if "|" not in form:
        return field
    forms = form.translate(_LETTERS).split("|")
    if name.lower() != PERSON:
        forms = [forms[min(at, len(forms) - 1)] + sign for at, sign in enumerate(_SIGNS)]
    return f"{{{name}:{'|'.join(forms)}}}"


@cache
def catalogue():
    made = translations.new(LANG)
    made.update(translations.template())
    for entry in made:
        if entry.id:
            entry.string = "." if entry.context == "endings of ordinals" else translated(entry.id)
    return made


def installed(folder):
    """The environment for a Sidepot that differs from ours only by the one more file."""
    for ours in translations.PACKAGE, translations.FOLDER:
        copy = folder / ours.relative_to(translations.PACKAGE.parent)
        copy.mkdir()
        # Links, so that what was compiled need not be compiled again.
        for entry in ours.iterdir():
            if entry.name not in (translations.FOLDER.name, f"{LANG}.po"):
                (copy / entry.name).symlink_to(entry)
    translations.write(catalogue(), copy / f"{LANG}.po")
    own = {"PYTHONPATH": str(folder), "SIDEPOT_HOME": str(folder / "home")}
    return os.environ | own | {"LC_ALL": "sl_SI.UTF-8", "PYTHONUTF8": "1", "COLUMNS": "200"}


def unmarked(text, given=""):
    """The words that no catalogue gave, but for cards, capitals such as BTN, and those `given`."""
    words = set(re.findall(r"[A-Za-z][a-z]{2,}|[а-яёА-ЯЁ]+", text))
    return " ".join(sorted(words - set(given.split())))
