"""Lessons fade: each is given in the first hand or two that call for it, and then left out."""

from dataclasses import dataclass, field
from typing import Final

from sidepot.game.view import View
from sidepot.teaching.lessons import Lesson, lessons_from
from sidepot.words.voice import Voice

# These are the rules that learners most often get wrong. The others are told once.
_TOLD_TWICE: Final = frozenset({"blinds", "call", "raise", "showdown", "side-pot-1"})


@dataclass
class Teacher:
    taught: dict[str, int] = field(default_factory=dict)
    """By topic, in how many hands it has been told. A game keeps this with its save."""
    _in_this_hand: set[str] = field(default_factory=set, repr=False)

    def lessons(self, view: View, start: int, voice: Voice) -> list[Lesson]:
        """What is still worth saying of the events from `start` on, and of the viewer's turn."""
        if not start:
            self._in_this_hand.clear()
        due = []
        for lesson in lessons_from(view, start, voice):
            topic, times = lesson.topic, self.taught.get(lesson.topic, 0)
            if topic not in self._in_this_hand and times < 1 + (topic in _TOLD_TWICE):
                self._in_this_hand.add(topic)
                self.taught[topic] = times + 1
                due.append(lesson)
        return due
