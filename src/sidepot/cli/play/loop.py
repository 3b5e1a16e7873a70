"""Hands follow one another until the game ends or the person leaves."""

import re
import sys
from contextlib import nullcontext
from typing import Final, Literal

from sidepot.cli.display.colours import make_console
from sidepot.cli.display.progress import compile_notice
from sidepot.cli.play.commentary import Commentary
from sidepot.cli.play.game import TerminalGame
from sidepot.cli.play.saved_games import GameFiles
from sidepot.cli.play.screen import draw_moves, draw_rankings, finishes, standings
from sidepot.cli.terminal import UsageError
from sidepot.errors import AmountError
from sidepot.game.action import Action
from sidepot.game.hand import Hand
from sidepot.game.legal import Phase
from sidepot.game.refusals import IllegalActionError
from sidepot.game.view import View
from sidepot.language.phrase import Fact, Language, Phrase, in_a_row, printable
from sidepot.locales import languages
from sidepot.teaching import (
    after_costly_hand,
    glossary,
    hint,
    is_costly,
    look_up,
    nearest_term,
    rules_now,
    turn_notes,
    your_hand,
)
from sidepot.words.moves import MoveError, parse_move
from sidepot.words.refusals import BAD_AMOUNT, explain_refusal

_MAX_LINE: Final = 1000
_STRAY_KEY: Final = Phrase(
    '"{key}" is a Russian move: is the keyboard layout right? To make it, type it again.'
)

Command = Literal["hint", "rankings", "rules", "terms", "top_up", "help", "quit"]

_COMMANDS: Final[dict[Command, str]] = {
    "hint": "i|hint|advice|подсказка|совет",
    "rankings": "hands|ranks|rankings?|комбинации|руки",
    "rules": "why|rules?|lessons?|почему|правила|урок",
    "terms": "terms?|words|glossary|термины?|слова|словарь",
    "top_up": "t|top ?-? ?up|rebuy|д|докупить|докупка|ребай",
    "help": r"\?|h|help|помощь|справка",
    "quit": "q|quit|exit|в|выход|выйти",
}
_QUESTION: Final = (
    r"(?i)(?:\?|(?:what is|what are|what's|что такое|что значит) )\s*(?:an? )?(.+?)\??"
)
FOR_HELP: Final = Phrase("Type ? for help.")
ON_REQUEST: Final = Phrase(
    'Each rule is told once or twice. At any turn, type "why" to hear it again, "hands" to see '
    'which beats which, "hint" for advice, or ? and a word to look it up.'
)
MOVES_HELP: Final = (
    Phrase("f, fold              give up the hand"),
    Phrase("x, check             pass the turn, when there is no bet to match"),
    Phrase("c, call              match the bet, or check if there is none"),
    Phrase("r 60, raise to 60    bet or raise, to a total of 60 on this street"),
    Phrase("pot, 1/2, 75%        raise by that part of the pot; also min, 3x, 5bb"),
    Phrase("a, all in            put in your whole stack"),
    Phrase("hint                 what a strong player would do here"),
    Phrase("why                  the rules of this moment, your outs and the pot odds"),
    Phrase("hands                which hand beats which"),
    Phrase("? equity, terms      what a word means; all the words"),
    Phrase("t, top up            fill up your stack after this hand (cash game)"),
    Phrase("q, quit              leave; the game is saved"),
)


class GameLoop:
    def __init__(self, game: TerminalGame, files: GameFiles, lang: Language, pace: float) -> None:
        self._game, self._table, self._files, self._lang = game, game.table, files, lang
        self._console = make_console()
        self._commentary = Commentary(game, self._console, lang, game.learn, pace)
        self._is_typed_live = sys.stdin.isatty()

    def run(self, hands: int | None) -> None:
        played = 0
        if bots := self._game.mixed_table(self._lang):
            self._commentary.say(bots)
        if self._game.learn and self._game.you is not None:
            self._commentary.teach([ON_REQUEST])
        try:
            while not self._game.is_finished and played != hands:
                if played and self._game.you is not None and self._is_typed_live:
                    self._pause()
                self._play_hand()
                played += 1
        except (EOFError, KeyboardInterrupt):
            # The last save stands: an interrupt may have caught the table in mid-move.
            self._console.print()
        self._say_goodbye()

    def _play_hand(self) -> None:
        game, table, commentary = self._game, self._table, self._commentary
        if not table.in_play:
            self._buy_chips()
            level = table.level
            table.deal()
            if table.level > level:
                commentary.say(Phrase("The blinds go up."), "yellow")
        commentary.begin_hand()
        while True:
            self._files.keep(game)
            commentary.catch_up()
            seat, hand = table.to_act, table.hand
            if seat is None or hand is None:
                break
            if seat == game.you:
                self._take_turn(hand)
            else:
                view = game.view()
                commentary.wait(1 if game.you is None or view.seat in view.live else 0.3)
                solves = game.opponents[seat] == "expert"
                with compile_notice(self._lang) if solves else nullcontext():
                    game.move_bot(seat, hand)
        if hand:
            game.show_result(hand)
        if game.learn and is_costly(view := game.view()):
            with compile_notice(self._lang):
                commentary.teach([after_costly_hand(view, game.voice(self._lang))], 2)
        for line in finishes(game, self._lang):
            commentary.say(line, "yellow")
        commentary.wait(4 if game.you is None else 0)

    def _buy_chips(self) -> None:
        """In a cash game whoever is out of chips buys in again."""
        table, game = self._table, self._game
        for seat, player in enumerate(() if table.tournament else table.players):
            wants = player and (not player.stack or (seat == game.you and self._game.tops_up))
            if player and wants and (amount := game.buy_ins[seat] - player.stack) > 0:
                table.add_chips(seat, amount)
                buys = Phrase("{Who} {who:buys|buy} {n} more {n:chip|chips}.")
                self._commentary.say(
                    buys(who=game.voice(self._lang, [player.name]).who(0), n=amount)
                )
        self._game.tops_up = False

    def _take_turn(self, hand: Hand) -> None:
        view, say = self._game.view(), self._commentary.say
        voice = self._game.voice(self._lang)
        self._commentary.draw()
        say(your_hand(view))
        if self._game.learn:
            self._commentary.teach(turn_notes(view, voice))
        last = None
        while True:
            self._commentary.show(draw_moves(view, self._lang))
            line = self._read("> ")
            if self._answers(line):
                continue
            if command := command_in(line):
                self._obey(command)
            try:
                move = parse_move(line, view) if line.strip() and not command else None
            except MoveError as error:
                say(in_a_row([error.cause, FOR_HELP]), "yellow")
                continue
            except IllegalActionError as error:
                say(explain_refusal(error.refusal, voice), "yellow")
                continue
            except AmountError:
                say(BAD_AMOUNT, "yellow")
                continue
            if move and move != last and (doubt := self._reason_to_confirm(line, move, view)):
                say(doubt, "yellow")
            elif move:
                hand.act(move)
                return
            last = move

    def _answers(self, line: str) -> bool:
        """Whether the line asks what a word means. If so, it is told."""
        if command_in(line) or not (asked := re.fullmatch(_QUESTION, " ".join(line.split()))):
            return False
        # A word from a book or a video may be in either language.
        found = (look_up(asked[1], lang) for lang in (self._lang, *languages()))
        if term := next(filter(None, found), None) or nearest_term(asked[1], self._lang):
            self._commentary.teach([term.entry])
        else:
            unknown = Phrase('"{word}" is not among the terms. Type "terms" to see them all.')
            self._commentary.say(unknown(word=asked[1][:40]), "yellow")
        return True

    def _reason_to_confirm(self, line: str, move: Action, view: View) -> Fact | None:
        """Why this move must be typed twice before it is made, if it must."""
        if is_stray_key(line, self._lang):
            return _STRAY_KEY(key=line.strip())
        if move.kind == "fold" and view.legal.can_check:
            return Phrase("A check is free. To fold all the same, type it again.")
        return None

    def _obey(self, command: Command) -> None:
        commentary = self._commentary
        view, voice = self._game.view(), self._game.voice(self._lang)
        match command:
            case "quit":
                raise EOFError
            case "top_up":
                commentary.say(self._ask_to_top_up())
            case "hint" if view.phase is Phase.BETTING and view.seat == view.to_act:
                with compile_notice(self._lang):
                    commentary.teach([hint(view, voice)])
            case "hint":
                commentary.say(Phrase("Ask at your turn."))
            case "rankings":
                commentary.show(draw_rankings(self._lang))
            case "terms":
                commentary.define(glossary(self._lang))
            case "rules":
                commentary.teach(rules_now(view, voice) + turn_notes(view, voice))
            case "help":
                for line in MOVES_HELP:
                    commentary.say(line, indent=2)

    def _ask_to_top_up(self) -> Fact:
        if self._table.tournament:
            return Phrase("A tournament sells no chips.")
        self._game.tops_up = True
        self._files.keep(self._game)
        filled = Phrase("Before the next hand your stack will be filled up to {stack}.")
        return filled(stack=self._game.buy_ins[self._game.you or 0])

    def _pause(self) -> None:
        you = self._table.players[self._game.you or 0]
        prompt = Phrase("Enter for the next hand, q to quit. ")
        if you and not you.stack:
            prompt = Phrase("Enter to buy in again, q to quit. ")
        while True:
            if self._answers(line := self._read(prompt.say(self._lang))):
                continue
            if not (command := command_in(line)):
                break
            self._obey(command)
            if command == "top_up":
                break

    def _read(self, prompt: str) -> str:
        if self._is_typed_live:
            return input(prompt)[:_MAX_LINE]
        line = sys.stdin.readline(_MAX_LINE)
        if not line:
            raise EOFError
        if len(line) == _MAX_LINE:
            raise UsageError(Phrase("That line is too long."))
        line = line.removeprefix("\ufeff").rstrip("\r\n")
        print(prompt + printable(line))
        return line

    def _say_goodbye(self) -> None:
        say, files = self._commentary.say, self._files
        self._console.print(standings(self._game, self._lang))
        if files.is_working and not self._game.is_finished:
            resume = Phrase("To carry on: {command}")
            say(resume(command="sidepot play --resume" + " --watch" * (self._game.you is None)))
        if self._game.hands_kept > len(self._game.unwritten):
            where, file = Phrase("The hands are in {file}"), str(files.hands)
            if self._game.you is not None:
                where = Phrase("To review your hands: sidepot review {file}")
                file = f'"{file}"' if " " in file else file  # double quotes work on Windows too
            print(where(file=file).say(self._lang))


def command_in(line: str) -> Command | None:
    text = " ".join(line.casefold().split()).strip(" .!")
    return next((name for name, words in _COMMANDS.items() if re.fullmatch(words, text)), None)


def is_stray_key(line: str, lang: Language) -> bool:
    """One letter of the other alphabet: the keys of `ф` (fold) and `a` (all-in) are the same."""
    key, is_cyrillic = line.strip(), "ф" in MOVES_HELP[0].say(lang)
    return key in (("a", "A", "r", "R") if is_cyrillic else ("ф", "Ф", "к", "К", "о", "О"))
