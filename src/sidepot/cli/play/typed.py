"""What a person can type in the terminal game besides a move."""

import re
from typing import Final, Literal

from sidepot.language.phrase import Language, Phrase

Command = Literal["hint", "rankings", "rules", "top_up", "help", "quit"]

_COMMANDS: Final[dict[Command, str]] = {
    "hint": "i|hint|advice|подсказка|совет",
    "rankings": "hands|ranks|rankings?|комбинации|руки",
    "rules": "why|rules?|lessons?|почему|правила|урок",
    "top_up": "t|top ?-? ?up|rebuy|д|докупить|докупка|ребай",
    "help": r"\?|h|help|помощь|справка",
    "quit": "q|quit|exit|в|выход|выйти",
}
FOR_HELP: Final = Phrase("Type ? for help.")
ON_REQUEST: Final = Phrase(
    'Each rule is told once or twice. At any turn, type "why" to hear it again, "hands" to see '
    'which beats which, or "hint" for advice.'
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
    Phrase("t, top up            fill up your stack after this hand (cash game)"),
    Phrase("q, quit              leave; the game is saved"),
)


def command_in(line: str) -> Command | None:
    text = " ".join(line.casefold().split()).strip(" .!")
    return next((name for name, words in _COMMANDS.items() if re.fullmatch(words, text)), None)


def is_stray_key(line: str, lang: Language) -> bool:
    """One letter of the other alphabet: the keys of `ф` (fold) and `a` (all-in) are the same."""
    key, is_cyrillic = line.strip(), "ф" in MOVES_HELP[0].say(lang)
    return key in (("a", "A", "r", "R") if is_cyrillic else ("ф", "Ф", "к", "К", "о", "О"))
