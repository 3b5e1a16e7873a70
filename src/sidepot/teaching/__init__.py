"""What a learner is told at the table, in the terminal and in the browser alike."""

from sidepot.teaching.advice import after_costly_hand, hint, is_costly
from sidepot.teaching.lessons import Lesson, Teacher, rules_now
from sidepot.teaching.notes import RANKINGS, holding_told, turn_notes, your_hand

__all__ = [
    "RANKINGS",
    "Lesson",
    "Teacher",
    "after_costly_hand",
    "hint",
    "holding_told",
    "is_costly",
    "rules_now",
    "turn_notes",
    "your_hand",
]
