"""Every catalogue is complete and fits the source, and the check of that can fail."""

import pytest

from sidepot import locales
from sidepot.cli.language import language
from sidepot.language import phrase
from tools import translations
from tools.translations import FOLDER, SourceError, faults, in_python, in_script

FILES = sorted(FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def source():
    return translations.template()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_no_entry_is_missing_stale_or_mismatched(file, source):
    assert len(source) > 1500
    assert faults(translations.read(file), source) == [], "run `make translations`"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_catalogue_is_loaded_as_babel_reads_it(file):
    catalogue = translations.read(file)
    assert str(catalogue.locale) == file.stem
    lang, entries = file.stem.lower().replace("_", "-"), [each for each in catalogue if each.id]
    for entry in entries:
        assert locales.translation(entry.id, entry.context or "", lang) == entry.string
    assert locales.page_messages(lang) == {
        f"{entry.context}\x04{entry.id}" if entry.context else entry.id: entry.string
        for entry in entries
        if entry.auto_comments
    }


def test_a_catalogue_as_an_editor_saves_it(tmp_path, monkeypatch):
    saved = r"""msgid ""
msgstr ""
"Language: pt_BR\n"

# A note.
#. Shown by the browser.
msgctxt "a "
"context"
msgid ""
"Say \"{it}\"\n"
"twice"
msgstr ""
"Diga \"{it}\""
"\n\\n"

#, fuzzy
#| msgid "Cold"
msgid "Fold"
msgstr "Frio"

msgid "Call"
msgstr ""

msgid "Pot"
msgstr "Pote"

#~ msgid "Gone"
#~ msgstr "Foi"
"""
    (tmp_path / "pt_BR.po").write_text(saved, "utf-8", newline="\r\n")
    monkeypatch.setattr(locales, "__path__", [str(tmp_path)])
    for name in "_files", "_text", "translation":
        monkeypatch.setattr(locales, name, getattr(locales, name).__wrapped__)
    english, text = 'Say "{it}"\ntwice', 'Diga "{it}"\n\\n'
    assert locales.page_messages("pt-br") == {f"a context\x04{english}": text}
    assert locales.translation(english, "a context", "pt-br") == text
    assert locales.translation("Pot", "", "pt-br") == "Pote"
    for untranslated in english, "Fold", "Call", "Gone":
        assert locales.translation(untranslated, "", "pt-br") == untranslated


def catalogue_of(entries, **more):
    catalogue = translations.new("ru")
    for english, text in entries.items():
        catalogue.add(english, text, **more)
    return catalogue


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("Fold", "", "not translated"),
        ("Call {n}", "Колл", "its fields must be ['n']"),
        ("Call {n}", "Колл {n} {m}", "its fields must be ['n']"),
        ("Call {n}", "Колл {n", "a brace is not matched"),
        ("{n} {n:chip|chips}", "{n} {n:фишка|фишки}", "{n} needs 3 forms"),
        ("{Who} {who:wins|win}", "{Who} {who:а|б|в|г}", "{who} needs 2 or 3 forms"),
        ("{n} {n:chip|chips}", "{n} {n:фишка}", "{n} needs forms with | between them"),
        ("{n} {n:chip|chips}", "{n:фишка|фишки|фишек}", "{n} itself is not shown"),
        ("\nFold", "Пас", "it must begin and end with the line breaks of its English"),
        ("Fold", "Пас\n", "it must begin and end with the line breaks of its English"),
        ("{net:+}", "{net}", "{net} must keep its number format"),
        ("{share:.1f}", "{share:.2f}", "{share} must keep its number format"),
        ("to the {top}", "до {top:off}", "{top} has no case 'off'"),
    ],
)
def test_an_entry_that_does_not_fit(english, text, fault):
    found = faults(catalogue_of({english: text}), catalogue_of({english: ""}))
    assert found == [f"{english!r}: {fault}"]


def test_missing_stale_and_fuzzy_entries():
    catalogue = catalogue_of({"Call": "Колл", "Gone": "Нет"}, flags=["fuzzy"])
    assert faults(catalogue, catalogue_of({"Call": "", "Fold": ""})) == [
        "'Call': marked as fuzzy",
        "'Fold': not translated",
        "'Gone': no longer in the source",
    ]


def test_an_entry_that_the_pages_would_not_be_sent():
    source = catalogue_of({"Call": ""}, auto_comments=[locales.ON_PAGES])
    assert faults(catalogue_of({"Call": "Колл"}), source) == ["'Call': its comment is out of date"]


def test_sentences_are_found_in_the_source():
    python = 'Phrase("a" "b")(n=1), Phrase("c", context="d"), Noun("e|f")'
    assert sorted(in_python(python, "")) == [("", "ab"), ("d", "c"), ("noun", "e|f")]
    script = """// t(x)\nat(1); `${t(\n'"a"\\u00a0{b}', { b: inContext("c", "d") })}`"""
    assert list(in_script(script, "")) == [("", '"a"\u00a0{b}'), ("c", "d")]


@pytest.mark.parametrize(
    ("find", "code"),
    [
        (in_python, 'Phrase(f"a {b}")'),
        (in_python, 'Phrase("a", "б")'),
        (in_python, 'Phrase("a", context=b)'),
        (in_script, "t(`a ${b}`)"),
        (in_script, 't("a" + b)'),
        (in_script, 'inContext(a, "b")'),
    ],
)
def test_a_sentence_that_is_put_together_is_refused(find, code):
    with pytest.raises(SourceError, match="file:2"):
        list(find("\n" + code, "file"))


def test_the_command_adds_and_drops_entries_and_moves_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "PACKAGE", tmp_path)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    file = tmp_path / "de.po"
    (tmp_path / "a.py").write_text('Phrase("Pot"), Phrase("Muck")')
    assert translations.main(["de"]) == 1
    file.write_text(file.read_text().replace('"Pot"\nmsgstr ""', '"Pot"\nmsgstr "Topf"'))
    (tmp_path / "a.py").write_text('Phrase("Pot")')
    assert translations.main([]) == 0
    whole = file.read_text()
    assert "Topf" in whole
    assert "Muck" not in whole
    (tmp_path / "a.py").unlink()
    (tmp_path / "b.py").write_text('\n\nPhrase("Pot")')
    assert translations.main([]) == 0
    assert file.read_text() == whole


@pytest.mark.parametrize(
    ("name", "lang"),
    [("ru_RU.UTF-8", "ru"), ("ru", "ru"), ("Russian_Russia", "ru"), ("C", "en"), ("rup_MK", "en")],
)
def test_the_language_of_a_locale(name, lang, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert language() == lang


CALL, CALLED = "Call {n} {n:chip|chips}", "Mit {n} {n:Chip|Chips}"


@pytest.fixture
def german(tmp_path, monkeypatch):
    """Saves a catalogue of two sentences with some changes, and gives its file."""
    (tmp_path / "a.js").write_text(f't("Bet"); t("{CALL}")')
    monkeypatch.setattr(translations, "PACKAGE", tmp_path)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    monkeypatch.setattr(locales, "__path__", [str(tmp_path)])
    for name in "_files", "_text", "translation":
        monkeypatch.setattr(locales, name, getattr(locales, name).__wrapped__)
    monkeypatch.setattr(phrase, "translation", locales.translation)

    def save(old="", new="", encoding="utf-8"):
        translations.main(["de"])
        text = (file := tmp_path / "de.po").read_text("utf-8")
        for english, said in ("Bet", "Setzen"), (CALL, CALLED):
            text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{said}"')
        assert old in text
        file.write_text(text.replace(old, new), encoding)
        return file

    return save


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("", "", "utf-8-sig"),
        ('msgid "Call', '#| msgid "Cold"\nmsgid "Call', "utf-8"),
        ('msgid "Call', '# Not "callen"\nmsgid "Call', "utf-8"),
        ('msgid "Call', '# Was vague, fuzzy even.\nmsgid "Call', "utf-8"),
        ("\n\n", "\n", "utf-8"),
        ("\n", " \n", "utf-8"),
        ('"Mit ', '"Mit "\n  "', "utf-8"),
        ("Language: de", "Language: ", "utf-8"),
    ],
)
def test_however_a_catalogue_is_saved_it_reads_the_same(german, old, new, encoding):
    german(old, new, encoding)
    assert phrase.Phrase(CALL)(n=2).say("de") == "Mit 2 Chips"
    assert locales.page_messages("de") == {"Bet": "Setzen", CALL: CALLED}
    assert translations.main([]) == 0


@pytest.mark.parametrize(
    "slip", ["Mit", "Mit {m}", "Mit {n", "Mit {n}}", "Mit {}", "Mit {n:off}", "Mit {n:of}"]
)
def test_a_slip_is_named_and_shown_in_english(german, slip, capsys):
    german(CALLED, slip)
    assert locales.page_messages("de") == {"Bet": "Setzen"}
    assert phrase.Phrase(CALL)(n=2).say("de") == "Call 2 chips"
    capsys.readouterr()
    assert translations.main([]) == 1
    assert f"de.po: {CALL!r}: " in capsys.readouterr().out


def test_forms_that_a_fact_does_not_have(german):
    german()
    assert phrase.Phrase(CALL)(n=2).say("de") == "Mit 2 Chips"
    name = "Seat {name}"
    file = translations.FOLDER / "de.po"
    file.write_text(f'{file.read_text()}msgid "{name}"\nmsgstr "Platz {{name:of}}"\n')
    assert phrase.Phrase(name)(name="Ann").say("de") == "Seat Ann"


@pytest.mark.parametrize(
    ("new", "encoding"), [('"Erhöhen"', "cp1252"), ('"Setzen"\nmehr', "utf-8")]
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(german, new, encoding, capsys):
    file = german('"Setzen"', new, encoding)
    saved = file.read_bytes()
    assert phrase.Phrase("Bet").say("de")
    assert locales.page_messages("de")[CALL] == CALLED
    assert translations.main([]) == 2
    assert "de.po: " in capsys.readouterr().err
    assert file.read_bytes() == saved
