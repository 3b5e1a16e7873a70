"""Reading a list of stacks or prizes from a flag."""

import re
from typing import Final

from sidepot.cli.options import bad_flag
from sidepot.odds.icm import MAX_PLAYERS
from sidepot.phrase import Phrase

# In "1,000,500" the commas may or may not part thousands, so no number starts with 00.
_AMOUNT: Final = re.compile(
    r"[$€£]?((?:0|[1-9][0-9_]{0,23})(?:\.[0-9]{1,12})?|\.[0-9]{1,12})%?(?:[x*×х]([1-9][0-9]{0,5}))?"
)
_WANTED: Final = Phrase(
    "numbers such as {example}, where 500x3 is 500 three times",
    "числа, например {example}; 500x3 — это 500 три раза",
)
_TOO_MANY: Final = Phrase("at most {most} numbers", "не больше {most} чисел")


def amounts_from(text: str, name: str, example: str) -> list[float]:
    amounts: list[float] = []
    for word in re.split(r"\s*[,;/\s]\s*", text.strip().lower()):
        if not (found := _AMOUNT.fullmatch(word)):
            raise bad_flag(name, _WANTED(example=example), text)
        amounts += [float(found[1].replace("_", ""))] * int(found[2] or 1)
        if len(amounts) > MAX_PLAYERS:
            raise bad_flag(name, _TOO_MANY(most=MAX_PLAYERS), text)
    return amounts
