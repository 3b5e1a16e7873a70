"""Wordings that several rooms share. A line is a method of `TextHand` with its pattern."""

from typing import Final

from sidepot.history.formats.text_hand import pattern

ALL_IN: Final = "(?: and is all-in)?"
FEE: Final = pattern(r"\| [a-z ]{1,20} $$")

SEAT_LINE: Final = "seat_line", pattern(r"Seat (\d\d?): (.*)")
BUTTON: Final = "button", pattern(r"Seat #?(\d\d?) is the button")
DOWN_CARDS: Final = "cards_dealt", pattern(r"\*\* Dealing down cards \*\*")
DEALT: Final = "dealt", pattern(r"Dealt to (.*?) ?@@")
STREET: Final = "street", pattern(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*:? *@@(?: *@@)?")
RETURNED: Final = "returned", pattern(r"Uncalled bet \($$\) returned to (.*)")
SUMMARY: Final = "summary", pattern(r"\*\*\* SUMMARY \*\*\*")
SECTION: Final = "section", pattern(r"\*\*\* ([\w ]+) \*\*\*")
BOARD: Final = "board", pattern(r"Board:? @@")
