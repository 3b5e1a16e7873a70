"""Whether the fields in braces of a translation fit those of its English."""

import re
from string import Formatter
from typing import Final

CASES: Final = "one", "of", "many", "of_many"
PERSON: Final = "who"
"""The fact whose forms are he or she, you, and they. Every other's are plural forms."""


def mismatch(english: str, text: str, is_on_pages: bool, plurals: int | None = None) -> str | None:
    """What is wrong, if anything. Forms are counted only if the number of `plurals` is given."""
    try:
        theirs, ours = _fields(text), _fields(english)
    except ValueError:
        return "a brace is not matched"
    spelled = str if is_on_pages else str.lower  # a script has no fields with a capital
    names = {spelled(name) for name, _ in ours}
    if {spelled(name) for name, _ in theirs} != names:
        return f"its fields must be {sorted(names)}"
    shown = {name.lower() for name, form in theirs if "|" not in form}
    for name, form in ours:
        if "|" not in form and name.lower() not in shown:
            return f"{{{name}}} itself is not shown"
    agreeing = {name.lower() for name, form in ours if "|" in form}
    for name, form in theirs:
        if "|" in form:
            counts = (2, 3) if name.lower() == PERSON else (plurals,)
            if plurals and form.count("|") + 1 not in counts:
                return f"{{{name}}} needs {' or '.join(map(str, counts))} forms"
        elif _is_number_format(form) or any(_is_number_format(f) for n, f in ours if n == name):
            if (name, form) not in ours:
                return f"{{{name}}} must keep its number format"
        elif form.isidentifier() and form.isascii() and (is_on_pages or form not in CASES):
            return f"{{{name}}} has no case {form!r}"
        elif name.lower() in agreeing and form[:1].isalpha() and form not in CASES:
            return f"{{{name}}} needs forms with | between them"
    if (text[:1] == "\n", text[-1:] == "\n") != (english[:1] == "\n", english[-1:] == "\n"):
        return "it must begin and end with the line breaks of its English"
    return None


def _fields(text: str) -> list[tuple[str, str]]:
    fields = Formatter().parse(text)
    return [(name, form or "") for _, name, form, _ in fields if name is not None]


def _is_number_format(form: str) -> bool:
    return bool(re.fullmatch(r"\+|\+?,?(?:\.\d+)?[fg%]", form))
