"""Printing a hand as it is played, at a pace that a person can follow."""

import time
from collections.abc import Iterable
from typing import Final

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from sidepot.cli.cards import coloured
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.play.screen import WIDTH, draw_table, hand_title
from sidepot.game import events
from sidepot.phrase import Fact, Language
from sidepot.replay.telling import narrate
from sidepot.words import lessons

# A line's style and indent, by its kind.
_LOOKS: Final = {
    "move": ("", 2),
    "street": ("bold", 0),
    "chances": ("yellow", 2),
    "hand": ("", 2),
    "pot": ("bold", 0),
}


class Commentary:
    def __init__(
        self, game: TerminalGame, console: Console, lang: Language, learn: bool, pace: float
    ) -> None:
        self._game, self._console, self._lang = game, console, lang
        self._learn, self._pace = learn, pace
        self._told = self._pots_told = 0
        self._has_begun = False

    def say(self, line: Fact, style: str = "", indent: int = 0) -> None:
        self._print(line, style, " " * indent)

    def teach(self, lines: Iterable[Fact]) -> None:
        for line in lines if self._learn else ():
            self._print(line, "cyan", "  │ ")
            self.wait(2)

    def wait(self, beats: float = 1) -> None:
        time.sleep(self._pace * beats)

    def draw(self) -> None:
        self._console.print(draw_table(self._game, self._lang))

    def begin_hand(self) -> None:
        self._console.print()
        title = Text(hand_title(self._game).say(self._lang), "bold")
        self._console.print(Rule(title, style="green", align="left"), width=WIDTH)
        voice = self._game.voice(self._lang)
        self.teach(lessons.on_the_button(self._game.view(), voice, not self._has_begun))
        self._told = self._pots_told = 0
        self._has_begun = True

    def catch_up(self) -> None:
        """Tell all that has happened since the last time."""
        view, voice = self._game.view(), self._game.voice(self._lang)
        if self._told == len(view.events):
            return
        lines = list(narrate(view, voice, self._told, with_chances=True))
        for at, event in enumerate(view.events[self._told :], self._told):
            if isinstance(event, events.Burned | events.Showed | events.Awarded):
                self.teach(lessons.on_side_pots(view, self._pots_told, voice))
                self._pots_told = len(view.pots)
            if isinstance(event, events.BoardDealt | events.Ended):
                self.wait()
            if isinstance(event, events.Ended):
                self.draw()
            self.teach(lessons.before_event(view, at, voice))
            for line in lines:
                if line.at == at:
                    self.say(line.text, *_LOOKS[line.kind])
                    self.wait(3 if line.kind == "chances" else 0)
            self.teach(lessons.after_event(event, voice))
        self._told = len(view.events)
        self.teach(lessons.on_first_to_speak(view, voice))

    def _print(self, line: Fact, style: str, margin: str) -> None:
        text = coloured(line.say(self._lang), style)
        for row in text.wrap(self._console, min(WIDTH, self._console.width) - len(margin)):
            row.rstrip()
            self._console.print(Text(margin, style) + row)
