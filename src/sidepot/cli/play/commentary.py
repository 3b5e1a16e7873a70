"""Printing a hand as it is played, at a pace that a person can follow."""

import time
from collections.abc import Iterable
from typing import Final

from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.text import Text

from sidepot.cli.display.colours import coloured
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.play.screen import WIDTH, draw_table, hand_title
from sidepot.game import events
from sidepot.language.phrase import Fact, Language
from sidepot.replay.telling import narrate
from sidepot.teaching import Term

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
        self._told = 0

    def say(self, line: Fact, style: str = "", indent: int = 0) -> None:
        self._print(line, style, " " * indent)
        if self._learn:
            self._explain(line.say(self._lang))

    def teach(self, lines: Iterable[Fact], beats: float = 0) -> None:
        for line in lines:
            self._print(line, "cyan", "  │ ")
            self._explain(line.say(self._lang))
            self.wait(beats)

    def define(self, terms: Iterable[Term]) -> None:
        for term in terms:
            self._print(term.entry, "dim cyan", "  │   ")

    def show(self, drawing: RenderableType) -> None:
        self._console.print(drawing)
        if self._learn:
            self._explain("".join(part.text for part in self._console.render(drawing)))

    def wait(self, beats: float = 1) -> None:
        time.sleep(self._pace * beats)

    def draw(self) -> None:
        self.show(draw_table(self._game, self._lang))

    def begin_hand(self) -> None:
        self._console.print()
        title = Text(hand_title(self._game).say(self._lang), "bold")
        self._console.print(Rule(title, style="green", align="left"), width=WIDTH)
        self._told = 0

    def catch_up(self) -> None:
        """Tell all that has happened since the last time."""
        view, voice = self._game.view(), self._game.voice(self._lang)
        if self._told == len(view.events):
            return
        lines = list(narrate(view, voice, self._told, with_chances=True))
        lessons = self._game.teacher.lessons(view, self._told, voice) if self._learn else []
        for at, event in enumerate(view.events[self._told :], self._told):
            if isinstance(event, events.BoardDealt | events.Ended):
                self.wait()
            if isinstance(event, events.Ended):
                self.draw()
            self.teach((lesson.text for lesson in lessons if lesson.at == at), 2)
            for line in lines:
                if line.at == at:
                    self.say(line.text, *_LOOKS[line.kind])
                    self.wait(3 if line.kind == "chances" else 0)
        self._told = len(view.events)
        self.teach((lesson.text for lesson in lessons if lesson.at == self._told), 2)

    def _explain(self, shown: str) -> None:
        self.define(self._game.teacher.new_terms(shown, self._lang))

    def _print(self, line: Fact, style: str, margin: str) -> None:
        text = coloured(line.say(self._lang), style)
        for row in text.wrap(self._console, min(WIDTH, self._console.width) - len(margin)):
            row.rstrip()
            self._console.print(Text(margin, style) + row)
