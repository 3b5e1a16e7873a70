"""No poker term is shown to a learner without its meaning, in either language."""

import re
from io import StringIO

import pytest

from sidepot.locales import translation
from sidepot.teaching import Teacher, glossary, look_up, terms_in
from sidepot.teaching.terms import TERMS
from tools.translations import PACKAGE, in_python

# Written apart from the glossary. Some are in no sentence yet: one that uses them needs an entry.
JARGON = {
    "en": r"equit|bb\b|utg|hj\b|lj\b|co\b|btn|sb\b|muck|gutshot|range|odds|icm|bluff|outs\b|draw|"
    r"flop|river|showdown|kicker|blind|ante\b|straddle|limp|rake|all-in|stack|board|pot\b|flush|"
    r"straight|overpair|overcard|trips|nut|backdoor|[34]-bet|c-bet|button|raise|fold|check|call|"
    r"burn|shov|suited|offsuit|villain|gto|combo|polari|isolat|squeez|donk|overbet|spr\b|blocker|"
    r"bount|bubble|barrel|multiway|ev\b",
    "ru": r"эквити|бб\b|мб\b|utg|хайджек|лоджек|катофф|баттон|гатшот|диапазон|icm|блеф|полублеф|"
    r"аут|дро\b|флоп|префлоп|тёрн|ривер|вскрыти|кикер|блайнд|анте\b|стрэддл|лимп|рейк|олл-ин|стек|"
    r"борд|банк|флеш|стрит|овер|трипс|натс|бэкдор|[34]-бет|контбет|рейз|фолд|чек|колл|пуш|сквиз|"
    r"донк|блокер|баунти|баббл|баррел|комбо\b|солвер",
}
SHOWN = "teaching/*.py", "study/reviews/*.py", "odds/draws.py", "words/events.py", "words/pots.py"


def sentences(lang):
    for file in (file for pattern in SHOWN for file in PACKAGE.glob(pattern)):
        for context, english in in_python(file.read_text("utf-8"), file.name):
            if context != "term":
                text = translation(english, context, lang)
                yield re.sub(r"\{\w+(?::(?:[^{}]*\|)?([^{}]*))?\}", lambda f: f[1] or "5", text)


@pytest.mark.parametrize("lang", JARGON)
def test_every_term_in_a_lesson_a_hint_or_a_review_is_in_the_glossary(lang):
    pattern = re.compile(rf"(?i)(?<![\w-])(?:{JARGON[lang]})[\w-]*")
    words = {word for text in sentences(lang) for word in pattern.findall(text)}
    assert len(words) > 40
    assert {word for word in words if not terms_in(word, lang)} == set()


@pytest.mark.parametrize("lang", JARGON)
def test_each_term_is_found_by_its_name(lang):
    assert len(glossary(lang)) == len(TERMS)
    assert all(look_up(term.name, lang) == term for term in glossary(lang))


@pytest.mark.parametrize(
    ("text", "lang", "names"),
    [
        ("worth +1.5 bb", "en", ["worth (expected value)", "bb"]),
        ("From BB", "en", ["big blind"]),
        ("a nut flush draw", "en", ["nuts", "flush draw"]),
        ("It is your turn, and the size is set.", "en", []),
        ("17% на тёрне, с гатшотом", "ru", ["тёрн", "гатшот"]),
    ],
)
def test_a_term_is_told_from_its_neighbours(text, lang, names):
    found = [term.name for term in terms_in(text, lang)]
    assert found[: len(names) or None] == names


def test_a_term_is_explained_once_and_not_after_a_lesson_that_explains_it():
    teacher = Teacher()
    assert teacher.new_terms("The river is the fifth shared card, and the last.", "en") == []
    assert [term.name for term in teacher.new_terms("UTG, on the river", "en")] == ["UTG"]
    assert teacher.new_terms("UTG", "en") == []
    assert teacher.new_terms("UTG", "ru")


@pytest.mark.parametrize(("lang", "ask"), [("en", "what is a gutshot?"), ("ru", "? Гатшот")])
def test_a_game_explains_every_term_that_it_shows(sidepot, monkeypatch, lang, ask):
    monkeypatch.setattr("sys.stdin", StringIO(f"{ask}\n" + "c\n" * 40))
    run = sidepot("play", "--learn", "--seed=4", "--hands=4", f"--lang={lang}")
    shown = " ".join(run.out.replace("│", " ").split())
    met = terms_in(shown, lang)
    assert len(met) > 25
    assert [term.name for term in met if not term.is_explained_by(shown)] == []
    assert look_up(ask.split()[-1].strip("?"), lang) in met
