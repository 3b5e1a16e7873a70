"""Sentences in both languages, and how facts are put into them.

A phrase is written in English and Russian side by side, so neither can be forgotten:

    Phrase("{Who} {who:wins|win} {n} {n:chip|chips}.", "{Who} ... {n:фишку|фишки|фишек}.")

`{fact:a|b|c}` picks the form that agrees with the fact. For a number these are singular and
plural, or Russian's one, few and many; for players, he or she, you, and they. Any other format
names a case of a `Noun`. A field with a capital letter starts a sentence.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from sidepot import numerals

Language: TypeAlias = Literal["en", "ru"]
LANGUAGES: Final[tuple[Language, ...]] = get_args(Language)

_SIGNS: Final = {"USD": "$", "EUR": "€", "GBP": "£"}
_DIRECTION_MARKS: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Users' text without the characters that could command a terminal or reorder a line."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd"
        if unicodedata.category(sign) in ("Cc", "Cs", "Zl", "Zp") or sign in _DIRECTION_MARKS
        else sign
        for sign in text
    )


class Fact:
    """Something whose wording depends on the language."""

    __slots__ = ()

    def say(self, lang: Language, case: str = "") -> str:
        raise NotImplementedError

    def start(self, lang: Language, case: str = "") -> str:
        """As the first words of a sentence."""
        text = self.say(lang, case)
        return text[:1].upper() + text[1:]

    def agreement(self, lang: Language) -> int:
        """Which of a word's forms goes with it."""
        return 0

    def __str__(self) -> str:
        return self.say("en")


@dataclass(frozen=True, slots=True)
class Phrase(Fact):
    en: str
    ru: str

    def __call__(self, **facts: object) -> "Message":
        return Message(self, facts)

    def say(self, lang: Language, case: str = "") -> str:
        return self.ru if lang == "ru" else self.en


@dataclass(frozen=True, slots=True)
class Message(Fact):
    """A phrase with its facts, which can still be said in either language."""

    phrase: Phrase
    facts: Mapping[str, object]

    def say(self, lang: Language, case: str = "") -> str:
        text = ""
        for literal, name, is_first, form in _parts(self.phrase.say(lang)):
            text += literal + _word(self.facts[name], is_first, form, lang) if name else literal
        return text


@lru_cache(2048)
def _parts(template: str) -> list[tuple[str, str, bool, str]]:
    """Each run of text and the field after it: its fact, whether it is capital, and its form."""
    return [
        (literal, (name or "").lower(), (name or "")[:1].isupper(), form or "")
        for literal, name, form, _ in Formatter().parse(template)
    ]


@dataclass(frozen=True, slots=True)
class Series(Fact):
    """Facts in a row: "a, b and c"."""

    facts: Sequence[Fact | str]
    last: Phrase = Phrase(" and ", " и ")
    between: str = ", "

    def say(self, lang: Language, case: str = "") -> str:
        *others, final = [_word(fact, False, case, lang) for fact in self.facts] or [""]
        return self.between.join(others) + self.last.say(lang) + final if others else final


def either(facts: Sequence[Fact | str]) -> Series:
    return Series(facts, Phrase(" or ", " или "))


def in_a_row(facts: Sequence[Fact | str], between: str = " ") -> Series:
    return Series(facts, Phrase(between, between), between)


class _Cases(NamedTuple):
    one: str
    of: str = ""
    many: str = ""
    of_many: str = ""


class Noun(Fact):
    """A noun in its cases, given as "one|of|many|of_many". A missing case is the first."""

    __slots__ = ("_cases",)

    def __init__(self, forms: Phrase) -> None:
        self._cases = {lang: _Cases(*forms.say(lang).split("|")) for lang in LANGUAGES}

    def say(self, lang: Language, case: str = "") -> str:
        cases = self._cases[lang]
        return getattr(cases, case or "one") or cases.one


@dataclass(frozen=True, slots=True)
class Amount(Fact):
    """A number of chips, or of a currency's minor units."""

    units: int
    decimals: int = 0
    currency: str = ""

    def say(self, lang: Language, case: str = "") -> str:
        text = numerals.digits(abs(self.units), self.decimals, lang)
        sign = "-" if self.units < 0 else "+" if case == "+" and self.units else ""
        currency = _SIGNS.get(self.currency) or printable(self.currency)
        return f"{sign}{text} {currency}" if currency.isalpha() else sign + currency + text

    def agreement(self, lang: Language) -> int:
        return numerals.plural_form(abs(self.units), lang)


@dataclass(frozen=True, slots=True)
class Ordinal(Fact):
    """Says "21st". In Russian the field gives the ending: `{place:е} место`, `{hand:я} раздача`."""

    number: int

    def say(self, lang: Language, case: str = "") -> str:
        ending = f"-{case or 'й'}" if lang == "ru" else numerals.english_ending(self.number)
        return f"{self.number}{ending}"


@dataclass(frozen=True, slots=True)
class Percent(Fact):
    """A number from 0 to 1. Only what is certain is shown as 0% or 100%."""

    part: float
    decimals: int = 1

    def say(self, lang: Language, case: str = "") -> str:
        least = 10.0**-self.decimals
        percent = round(100 * self.part, 10)
        shown = percent if percent in (0, 100) else min(max(percent, least), 100 - least)
        sign = "<" if percent < shown else ">" if percent > shown else ""
        return f"{sign}{decimal(shown, f'.{self.decimals}f', lang)}%"


def decimal(number: float, form: str, lang: Language) -> str:
    """As `format` has it, with the language's own decimal point and thousands separator."""
    return format(number, form).translate(numerals.separators(lang))


def _word(fact: object, first: bool, form: str, lang: Language) -> str:
    if isinstance(fact, int):
        fact = Amount(fact)
    if isinstance(fact, float):
        return decimal(fact, form, lang)
    if not isinstance(fact, Fact):
        return printable(format(fact, form))
    if "|" in form:
        forms = form.split("|")
        return forms[min(fact.agreement(lang), len(forms) - 1)]
    return fact.start(lang, form) if first else fact.say(lang, form)
