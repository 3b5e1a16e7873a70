"""Telling a hand as it is played."""

import time
from collections.abc import Iterable

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from sidepot.cli.cards import coloured
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.play.screen import WIDTH, draw_table, hand_title
from sidepot.game import events
from sidepot.game.view import View
from sidepot.odds.known import chances_of
from sidepot.odds.wording import tell_chances
from sidepot.words import lessons
from sidepot.words.events import tell
from sidepot.words.phrase import Fact, Language
from sidepot.words.pots import best_fives, explain_pot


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
        for index, event in enumerate(view.events[self._told :], self._told):
            is_board = isinstance(event, events.BoardDealt)
            if isinstance(event, events.Burned | events.Showed | events.Awarded):
                self.teach(lessons.on_side_pots(view, self._pots_told, voice))
                self._pots_told = len(view.pots)
            if is_board:
                self._tell_chances(view, index)
                self.wait()
            self.teach(lessons.before_event(view, index, voice))
            if not isinstance(event, events.Awarded) and (line := tell(event, voice)):
                self.say(line, "bold" if is_board else "", 0 if is_board else 2)
            self.teach(lessons.after_event(event, voice))
        self._told = len(view.events)
        self.teach(lessons.on_first_to_speak(view, voice))

    def end_hand(self) -> None:
        result, voice = self._game.view().result, self._game.voice(self._lang)
        if result is None:
            return
        self.wait()
        self.draw()
        for line in best_fives(result, voice):
            self.say(line, indent=2)
        for pot in range(len(result.pots)):
            self.say(explain_pot(result, pot, voice), "bold")

    def _print(self, line: Fact, style: str, margin: str) -> None:
        text = coloured(line.say(self._lang), style)
        for row in text.wrap(self._console, min(WIDTH, self._console.width) - len(margin)):
            row.rstrip()
            self._console.print(Text(margin, style) + row)

    def _tell_chances(self, view: View, index: int) -> None:
        """Before a street, if the hands are already face up."""
        earlier = view.events[:index]
        shown = {each.seat: each.cards for each in earlier if isinstance(each, events.Showed)}
        if len(shown) > 1:
            board = [
                c for each in earlier if isinstance(each, events.BoardDealt) for c in each.cards
            ]
            chances = dict(zip(shown, chances_of(shown.values(), board), strict=True))
            self.say(
                tell_chances(chances, self._game.voice(self._lang), view.hole_cards), "yellow", 2
            )
            self.wait(3)
