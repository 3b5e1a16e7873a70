"""Facts in phrases: plurals, amounts, ordinals, cases, and users' text."""

import pytest

from sidepot.language import numerals
from sidepot.language.phrase import Amount, Noun, Ordinal, Phrase, Verbatim, decimal, printable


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
    # A phrase that is in no catalogue is its own translation.
    assert Phrase("{n} {n:фишка|фишки|фишек}")(n=count).say("ru") == f"{count} {noun}"
    assert Phrase("{n} {n:chip|chips}")(n=count).say("en") == f"{count} chip{'s' * (count != 1)}"


def test_amounts():
    assert Amount(1234550, 2, "USD").say("en") == "$12,345.50"
    assert Amount(-1234550, 2, "RUB").say("ru") == "-12 345,50 RUB"
    assert [Amount(1200, 0).say(lang) for lang in ("en", "ru")] == ["1,200", "1200"]
    assert [Amount(units, 2).say("en") for units in (5, 500)] == ["0.05", "5"]
    assert Amount(10**39 + 1).say("en") == "1" + ",000" * 12 + ",001"
    assert decimal(12345.5, ",.2f", "ru") == "12 345,50"


def test_ordinals():
    place = Phrase("{place:-е} место")
    said = [str(Ordinal(n)) for n in (1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 101, 111)]
    assert " ".join(said) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 23rd 101st 111th"
    assert place(place=Ordinal(21)).say("ru") == "21-е место"
    assert Ordinal(3).say("ru") == "3-й"


def test_cases():
    cases = Phrase("{it}, {it:of}, {it:many}, {it:of_many}, {it:5}")
    assert cases(it=Noun("ace||aces")).say("en") == "ace, ace, aces, ace, ace"
    assert cases(it=Noun("ace||aces")).say("ru") == "туз, туза, тузы, тузов, два туза"


def test_text_without_a_translation():
    assert Verbatim("Fold {it}").say("ru") == "Fold {it}"
    assert [Verbatim("E2", Phrase("Fold")).say(lang) for lang in ("en", "ru")] == ["E2", "Фолд"]


def test_users_text_stays_text():
    assert Phrase("{name}!")(name="{name}\x1b[0m\u202e").say("en") == "{name}\ufffd[0m\ufffd!"
    assert printable("Пётр 🂡\u00a0") == "Пётр 🂡\u00a0"


def test_english_numbers_are_as_babel_has_them():
    counts = range(-3, 120)
    assert [numerals.plural_form(n, "en") for n in counts] == [
        numerals.plural_form(n, "en-US") for n in counts
    ]
    assert numerals.digits(123456750, 2, "en", 0) == numerals.digits(123456750, 2, "en-US", 0)
