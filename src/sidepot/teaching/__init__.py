"""What a learner is told at the table, in the terminal and in the browser alike."""

from sidepot.teaching.lessons import Lesson, rules_now
from sidepot.teaching.notes import RANKINGS, turn_notes, your_hand
from sidepot.teaching.teacher import Teacher

__all__ = ["RANKINGS", "Lesson", "Teacher", "rules_now", "turn_notes", "your_hand"]
