"""Brings the catalogues in `sidepot/locales` up to date with the source, and says what they lack.

python -m tools.translations        every language
python -m tools.translations de     and a new one
"""

import ast
import re
import sys
from collections.abc import Iterator
from io import BytesIO, StringIO
from pathlib import Path
from typing import Final

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

import sidepot
from sidepot.language import numerals, phrase
from sidepot.locales import ON_PAGES
from sidepot.locales.fields import mismatch

PACKAGE: Final = Path(sidepot.__file__).parent
FOLDER: Final = PACKAGE / "locales"

_ABOUT: Final = "# Sidepot's sentences. docs/translating.md explains the fields in braces."
_EMPTY: Final = "not translated"
_MARKS: Final = {"Phrase": "", "Noun": phrase.NOUN}
"""What marks a sentence in Python, and the context that it gives."""
_STRING: Final = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_SCRIPT_CALL: Final = re.compile(
    rf"(?<![\w.$])(?<!function )(?:t\(|inContext\((?:\s*({_STRING}),)?)"
    rf"(?:\s*({_STRING})\s*[,)])?"
)


class SourceError(Exception):
    """A sentence is put together in the source, where no translator can see it."""


def in_python(source: str, file: str) -> Iterator[tuple[str, str]]:
    """The context and the English text of each `Phrase` and `Noun`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _MARKS:
            given = [*node.args, *(each.value for each in node.keywords)]
            texts = [str(each.value) for each in given if isinstance(each, ast.Constant)]
            if len(node.args) == 1 and len(texts) == len(given) and texts[0]:
                yield texts[1] if node.keywords else _MARKS[name], texts[0]
            elif file != "language/phrase.py":  # where a `Noun` hands its text on
                raise SourceError(f"{file}:{node.lineno}: {name} takes one English literal")


def in_script(source: str, file: str) -> Iterator[tuple[str, str]]:
    """The same of each `t` and `inContext`."""
    for call in _SCRIPT_CALL.finditer(source):
        line = source[source.rfind("\n", 0, call.start()) + 1 : call.start()]
        if line.lstrip().startswith(("//", "/*", "*")):
            continue
        if not call[2]:
            number = source.count("\n", 0, call.start()) + 1
            raise SourceError(f"{file}:{number}: a sentence is one literal, with {{fields}}")
        yield ast.literal_eval(call[1] or '""'), ast.literal_eval(call[2])


def template() -> Catalog:
    """Every sentence in the source, with no translations and no places."""
    found = Catalog()
    for pattern, read, comments in ("*.py", in_python, []), ("*.js", in_script, [ON_PAGES]):
        for file in sorted(PACKAGE.rglob(pattern)):
            name = file.relative_to(PACKAGE).as_posix()
            for context, english in read(file.read_text("utf-8"), name):
                found.add(english, "", auto_comments=comments, context=context or None)
    return found


def read(file: Path) -> Catalog:
    """The file's name gives the language, as it does when Sidepot runs."""
    try:
        catalogue = read_po(StringIO(file.read_text("utf-8-sig")), abort_invalid=True)
        catalogue.locale, catalogue.charset = Locale.parse(file.stem.replace("-", "_")), "utf-8"
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise ValueError(f"{file.name}: {error}") from error
    return catalogue


def new(name: str) -> Catalog:
    locale = Locale.parse(name.replace("-", "_"))
    catalogue = Catalog(locale, header_comment=_ABOUT, project="Sidepot", fuzzy=False)
    catalogue.version, catalogue.revision_date = sidepot.__version__, catalogue.creation_date
    # In place of Babel's sample names and addresses.
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    return catalogue


def write(catalogue: Catalog, file: Path) -> None:
    """In the order of the English, so that nothing moves when code does."""
    entries = sorted(_entries(catalogue).items())
    for (english, context), entry in entries:
        # Babel guesses Python's own formats from braces and percent signs.
        entry.flags &= {"fuzzy"}
        catalogue.delete(english, context or None)
        catalogue[english] = entry
    whole = BytesIO()  # so that a failure leaves the file as it was
    write_po(whole, catalogue, width=0, no_location=True, ignore_obsolete=True)
    file.write_bytes(whole.getvalue())


def faults(catalogue: Catalog, source: Catalog) -> list[str]:
    """Each entry that is missing, is stale, or does not fit its English."""
    have, wanted = _entries(catalogue), _entries(source)
    lang = str(catalogue.locale).replace("_", "-")
    plurals = 1 + max(numerals.plural_form(count, lang) for count in range(200))
    found = [(key, "no longer in the source") for key in have.keys() - wanted.keys()]
    for key, original in wanted.items():
        entry = have.get(key)
        if not entry or not entry.string:
            found.append((key, _EMPTY))
        elif entry.fuzzy:
            found.append((key, "marked as fuzzy"))
        elif entry.auto_comments != original.auto_comments:
            found.append((key, "its comment is out of date"))
        elif fault := mismatch(key[0], str(entry.string), bool(entry.auto_comments), plurals):
            found.append((key, fault))
    return [f"{f'[{at}] ' * bool(at)}{english!r}: {why}" for (english, at), why in sorted(found)]


def _entries(catalogue: Catalog) -> dict[tuple[str, str], Message]:
    return {(str(entry.id), entry.context or ""): entry for entry in catalogue if entry.id}


def main(names: list[str]) -> int:
    try:
        source = template()
        catalogues = {FOLDER / f"{each.locale}.po": each for each in map(new, names)}
        catalogues |= {file: read(file) for file in sorted(FOLDER.glob("*.po"))}
    except (SourceError, UnknownLocaleError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
    left = []
    for file, catalogue in catalogues.items():
        catalogue.update(source, update_creation_date=False)
        write(catalogue, file)
        left += [f"{file.name}: {fault}" for fault in faults(catalogue, source)]
    # Slips come first, or a new language's empty entries would hide them.
    left.sort(key=lambda fault: fault.endswith(_EMPTY))
    print(*left[:40], f"Entries that need work: {len(left)}", sep="\n")
    return int(bool(left))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
