"""Every phrase in the source has both languages, and both use the same facts."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import sidepot
from sidepot.phrase import Amount, Ordinal, Phrase, decimal, printable


def phrases():
    for file in Path(sidepot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase":
                assert len(node.args) == 2, f"{file.name}:{node.lineno}"
                if all(isinstance(text, ast.Constant) for text in node.args):
                    yield f"{file.name}:{node.lineno}", *(text.value for text in node.args)


def facts(text):
    return {name.lower() for _, name, _, _ in Formatter().parse(text) if name}


def words(text):
    return " ".join(
        f"{plain} {form if '|' in (form or '') else ''}"
        for plain, _, form, _ in Formatter().parse(text)
    )


def test_no_translation_is_missing():
    found = list(phrases())
    assert len(found) > 200
    untranslated = [
        (place, en)
        for place, en, ru in found
        if re.search("[a-z]{3}", words(en)) and not re.search("[а-яА-Я]", ru)
    ]
    assert untranslated == []
    assert [place for place, en, ru in found if facts(en) != facts(ru)] == []


@pytest.mark.parametrize(
    ("count", "noun"),
    [
        (1, "фишка"),
        (2, "фишки"),
        (5, "фишек"),
        (11, "фишек"),
        (21, "фишка"),
        (114, "фишек"),
        (0, "фишек"),
    ],
)
def test_plurals(count, noun):
    chips = Phrase("{n} {n:chip|chips}", "{n} {n:фишка|фишки|фишек}")(n=count)
    assert chips.say("ru") == f"{count} {noun}"
    assert chips.say("en") == f"{count} chip{'s' * (count != 1)}"


def test_amounts():
    assert Amount(1234550, 2, "USD").say("en") == "$12,345.50"
    assert Amount(-1234550, 2, "RUB").say("ru") == "-12 345,50 RUB"
    assert [Amount(1200, 0).say(lang) for lang in ("en", "ru")] == ["1,200", "1200"]
    assert [Amount(units, 2).say("en") for units in (5, 500)] == ["0.05", "5"]
    assert Amount(10**39 + 1).say("en") == "1" + ",000" * 12 + ",001"
    assert decimal(12345.5, ",.2f", "ru") == "12 345,50"


def test_ordinals():
    place = Phrase("{place} place", "{place:е} место")
    said = [str(Ordinal(n)) for n in (1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 101, 111)]
    assert " ".join(said) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 23rd 101st 111th"
    assert place(place=Ordinal(21)).say("ru") == "21-е место"


def test_users_text_stays_text():
    assert (
        Phrase("{name}!", "{name}!")(name="{name}\x1b[0m\u202e").say("en")
        == "{name}\ufffd[0m\ufffd!"
    )
    assert printable("Пётр 🂡\u00a0") == "Пётр 🂡\u00a0"
