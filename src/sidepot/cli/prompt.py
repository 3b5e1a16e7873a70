"""The prompt at which a solution's tree is walked."""

from collections.abc import Callable
from typing import Final

from sidepot.errors import SidepotError
from sidepot.language.phrase import Fact, Language, printable
from sidepot.words.system import cause_of

_COMMANDS: Final = {
    word: command
    for command, words in {
        "back": "back назад",
        "top": "top start начало",
        "next": "next дальше",
        "show": "show hand покажи показать рука",
        "ranges": "ranges range диапазоны",
        "export": "export экспорт",
        "help": "help h ? помощь справка",
        "quit": "quit q exit выход выйти в",
    }.items()
    for word in words.split()
}


def prompt(
    obey: Callable[[str | None, str], object], guide: Fact, lang: Language, exports: bool = False
) -> None:
    """`obey` gets a command with the rest of its line, or None with a line of moves."""
    print("\n" + guide.say(lang))
    while True:
        try:
            typed = input("\n> ").strip()
        except EOFError:
            print()
            return
        word, _, rest = typed.partition(" ")
        command = _COMMANDS.get(word.casefold())
        if command == "quit":
            return
        try:
            if command == "help" or not typed or (command == "export" and not exports):
                print(guide.say(lang))
            else:
                obey(command, rest if command else typed)
        except SidepotError as error:
            print(printable(cause_of(error).start(lang)))
