"""What a learner is told at the table, in the terminal and in the browser alike."""

from sidepot.teaching.advice import after_costly_hand, hint, is_costly
from sidepot.teaching.explaining import Term, glossary, look_up, nearest_term, terms_in
from sidepot.teaching.lessons import Lesson, Teacher, rules_now
from sidepot.teaching.notes import RANKINGS, holding_told, turn_notes, your_hand

__all__ = [
    "RANKINGS",
    "Lesson",
    "Teacher",
    "Term",
    "after_costly_hand",
    "glossary",
    "hint",
    "holding_told",
    "is_costly",
    "look_up",
    "nearest_term",
    "rules_now",
    "terms_in",
    "turn_notes",
    "your_hand",
]
