"""Sentences that can be said in any language, and how facts are put into them.

A phrase is written in English, and its translations are in `sidepot.locales`:

    Phrase("{Who} {who:wins|win} {n} {n:chip|chips}.")

`{fact:a|b|c}` picks the form that agrees with the fact. For a number these are the language's
plural forms; for players, he or she, you, and they. Any other format names a case of a `Noun`.
A field with a capital letter starts a sentence. `docs/translating.md` has examples.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import Formatter
from typing import Final, TypeAlias

from sidepot.language import numerals
from sidepot.locales import ENGLISH, languages, translation
from sidepot.locales.fields import CASES

Language: TypeAlias = str
"""One of `languages()`."""

NOUN: Final = "noun"
"""The context of every `Noun`."""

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
    """Something whose wording depends on the language.

    A fact is never changed. It is not frozen, which would slow each start and each sentence.
    """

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
        return self.say(ENGLISH)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def translations(fact: Fact) -> dict[Language, str]:
    return {lang: fact.say(lang) for lang in languages()}


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Phrase(Fact):
    """Give it string literals: the catalogues are made by reading the source.

    A `context` tells apart two uses of one English text that may be translated differently.
    """

    english: str
    context: str = field(default="", kw_only=True)

    def __call__(self, **facts: object) -> "Message":
        return Message(self, facts)

    def say(self, lang: Language, case: str = "") -> str:
        return self.english if lang == ENGLISH else translation(self.english, self.context, lang)


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Verbatim(Fact):
    """Text that has no translation, such as a system's error. Other languages may say `instead`."""

    text: str
    instead: Fact | None = None

    def say(self, lang: Language, case: str = "") -> str:
        return self.text if lang == ENGLISH or self.instead is None else self.instead.say(lang)


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Message(Fact):
    """A phrase with its facts, which can still be said in any language."""

    phrase: Phrase
    facts: Mapping[str, object]

    def say(self, lang: Language, case: str = "") -> str:
        try:
            return self._filled(lang)
        except ValueError:
            if lang == ENGLISH:
                raise
            # A translation asks for a form that its fact lacks, which only the fact can tell.
            return self._filled(ENGLISH)

    def _filled(self, lang: Language) -> str:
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


_AND: Final = Phrase(" and ")


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Series(Fact):
    """Facts in a row: "a, b and c"."""

    facts: Sequence[Fact | str]
    last: Fact = _AND
    between: str = ", "

    def say(self, lang: Language, case: str = "") -> str:
        *others, final = [_word(fact, False, case, lang) for fact in self.facts] or [""]
        return self.between.join(others) + self.last.say(lang) + final if others else final


def either(facts: Sequence[Fact | str]) -> Series:
    return Series(facts, Phrase(" or "))


def in_a_row(facts: Sequence[Fact | str], between: str = " ") -> Series:
    return Series(facts, Verbatim(between), between)


class Noun(Fact):
    """A noun in its `CASES`, given as "one|of|many|of_many". A missing case is the first.

    A translation may add more, and ask for them by their place, as `{top:5}`.
    """

    __slots__ = ("_forms",)

    def __init__(self, forms: str) -> None:
        self._forms = Phrase(forms, context=NOUN)

    def say(self, lang: Language, case: str = "") -> str:
        return _in_case(self._forms.say(lang), case or "one")


@lru_cache(2048)
def _in_case(forms: str, case: str) -> str:
    cases = forms.split("|")
    at = CASES.index(case) if case in CASES else int(case) - 1
    return (at < len(cases) and cases[at]) or cases[0]


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Amount(Fact):
    """A number of chips, or of a currency's minor units."""

    units: int
    decimals: int = 0
    currency: str = ""

    def say(self, lang: Language, case: str = "") -> str:
        text = _digits(abs(self.units), self.decimals, lang)
        sign = "-" if self.units < 0 else "+" if case == "+" and self.units else ""
        currency = _SIGNS.get(self.currency) or printable(self.currency)
        return f"{sign}{text} {currency}" if currency.isalpha() else sign + currency + text

    def agreement(self, lang: Language) -> int:
        return numerals.plural_form(abs(self.units), lang)


@lru_cache(8192)
def _digits(units: int, decimals: int, lang: Language) -> str:
    thousand = Phrase("1,000", context="write 1000 if four digits stay together").say(lang)
    return numerals.digits(units, decimals, lang, 10_000 if thousand.isdigit() else 1000)


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Ordinal(Fact):
    """Says "21st". A field may give another ending, as `{place:-е}` does for a neuter noun."""

    number: int

    def say(self, lang: Language, case: str = "") -> str:
        endings = Phrase("st|nd|rd|th", context="endings of ordinals").say(lang)
        return f"{self.number}{_pick(case or endings, numerals.ordinal_form(self.number, lang))}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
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


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Formatted(Fact):
    """A number whose format is worked out, and so cannot stand in the phrase."""

    number: float
    form: str

    def say(self, lang: Language, case: str = "") -> str:
        return decimal(self.number, self.form, lang)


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
        return _pick(form, fact.agreement(lang))
    return fact.start(lang, form) if first else fact.say(lang, form)


def _pick(forms: str, at: int) -> str:
    each = forms.split("|")
    return each[min(at, len(each) - 1)]
