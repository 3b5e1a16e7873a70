"""Finding the terms in any sentence that is shown, so that each can be explained or looked up."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from sidepot.language.phrase import Fact, Language, Phrase
from sidepot.teaching.terms import TERMS


class Term(NamedTuple):
    """In one language."""

    name: str
    meaning: str

    @property
    def entry(self) -> Fact:
        return Phrase("{term}: {meaning}.")(term=self.name, meaning=self.meaning)

    def is_explained_by(self, text: str) -> bool:
        return self.meaning.partition(". ")[0].casefold() in text.casefold()


def glossary(lang: Language) -> list[Term]:
    """In the order of the alphabet."""
    return sorted({term for _, term in _forms(lang)}, key=lambda term: term.name.casefold())


@lru_cache(512)
def terms_in(text: str, lang: Language) -> tuple[Term, ...]:
    """Those of the text in its order, and then those that their meanings use."""
    found = list(dict.fromkeys(_named_in(text, lang)))
    for term in found:
        found += [
            each for each in dict.fromkeys(_named_in(term.meaning, lang)) if each not in found
        ]
    return tuple(found)


def look_up(words: str, lang: Language) -> Term | None:
    """The term that these words name, in any letter case."""
    for spelling in words, words.upper():
        if found := _pattern(lang).fullmatch(spelling):
            return _term_of(found, lang)
    # In a sentence "turn" and "set" are terms only with the words around them.
    return next((term for term in glossary(lang) if words.casefold() in term.name.split()), None)


def nearest_term(words: str, lang: Language) -> Term | None:
    """The term that these words misspell, if there is one."""
    terms = {term.name.casefold(): term for term in glossary(lang)}
    near = get_close_matches(words.casefold(), terms, 1, cutoff=0.8)
    return terms[near[0]] if near else None


def _named_in(text: str, lang: Language) -> Iterator[Term]:
    return (_term_of(found, lang) for found in _pattern(lang).finditer(text))


def _term_of(found: re.Match[str], lang: Language) -> Term:
    return _forms(lang)[(found.lastindex or 0) - 1][1]


@cache
def _forms(lang: Language) -> list[tuple[str, Term]]:
    """The longest first, so that a flush draw is not taken for a flush; then BB before bb."""
    found = []
    for words, meaning in TERMS:
        forms = words.say(lang).split(", ")
        found += [(form, Term(forms[0], meaning.say(lang))) for form in forms]
    return sorted(found, key=lambda each: (-len(each[0]), each[0].islower()))


@cache
def _pattern(lang: Language) -> re.Pattern[str]:
    """With a group for each of `_forms`."""
    groups = (
        f"((?{'i' * form.islower()}:{re.escape(form)}))".replace(r"\*", r"\w*")
        for form, _ in _forms(lang)
    )
    return re.compile(rf"(?<!\w)(?:{'|'.join(groups)})(?!\w)")
