"""The words of PokerStars' clients. A language is one table; the grammar is in `wording`.

Each entry is a pattern. In it `$$` stands for an amount, and `@@` for cards in brackets.
A client leaves some lines in English, so the English words always count too.
"""

from typing import Final

ENGLISH: Final = {
    # The first lines
    "tournament": "Tournament",
    "level": "Level",
    "table": "Table",
    "button": r"Seat #(\d{1,2}) is the button",
    "seat": "Seat",
    "in_chips": "in chips",
    # Sections
    "hole_cards": "HOLE",
    "flop": "FLOP",
    "turn": "TURN",
    "river": "RIVER",
    "first": "FIRST",
    "second": "SECOND",
    "third": "THIRD",
    "summary": "SUMMARY",
    # What a player does
    "small": "posts small blind",
    "big": "posts big blind",
    "both": "posts small (?:&|and) big blinds?",
    "ante": "posts (?:the )?ante",
    "dead": "posts (?:missed|dead)(?: small)?(?: blind)?",
    "straddle": "(?:posts (?:the |a )?)?(?:re-?)?straddles?",
    "bomb_pot": "posts bomb pot(?: ante)?",
    "live": "posts",
    "fold": "(?:Bet & Muck )?folds",
    "check": "checks",
    "call": "calls",
    "bet": "bets|Bet & Muck",
    "raise": "raises",
    "to": "to",
    "all_in": "and is all[- ]in|and has reached the .{1,24} cap",
    "show": "shows",
    "muck": "mucks hand|mucks",
    "collect": "collected",
    "from": "from",
    "sit_out": "sits out|is sitting out",
    "no_show": "doesn't show hand",
    # What the dealer does
    "dealt": "Dealt to (.*?)(?: +@@)?",
    "returned": r"Uncalled bet \($$\) returned to (.*)",
    "cancelled": "Hand (?:was )?cancell?ed",
    # The summary
    "total": "Total pot",
    "pot": "pot",
    "main": "main",
    "side": "side",
    "board": "Board",
    "showed": "showed",
    "mucked": "mucked",
    "won": "won|collected",
    "lost": "folded|and lost|mucked",
    # Lines that move no chips. Chips that are bought play from the next hand.
    "said": "said",
    "prize": r"(?:finished|wins) the tournament|wins (?:an? |entry )"
    r"|(?:wins|split) .{0,60}(?:for eliminating|the elimination of)",
    "courtesy": r"(?:joins the table at seat #\d+|leaves the table|sits out|has returned"
    r"|is (?:sitting out|connected|disconnected)|has timed out[a-z ]*|has disconnected[a-z ]*"
    r"|has \d+ seconds left to act|will be allowed to play after the button"
    r"|was removed from the table[a-z ]*)\.?$"
    r"|re-buys and receives|takes the add-on|add-on and receives",
}

RUSSIAN: Final = {
    "hand": "Раздача",
    "tournament": "Турнир",
    "level": "[Уу]ровень",
    "table": "Стол",
    "button": r"Баттон на месте [№#](\d{1,2})",
    "seat": "Место",
    "in_chips": r"(?:в )?фиш\w+",
    "hole_cards": "ЗАКР",
    "flop": "ФЛОП",
    "turn": "Т[ЕЁ]РН",
    "river": "РИВЕР",
    "first": r"ПЕРВ\w*",
    "second": r"ВТОР\w*",
    "third": r"ТРЕТ\w*",
    "summary": r"ИТОГ\w*",
    "small": "ставит малый блайнд",
    "big": "ставит большой блайнд",
    "both": "ставит малый и большой блайнды?",
    "ante": "ставит анте",
    "straddle": "ставит стр[эе]ддл",
    "fold": "делает фолд",
    "check": "делает чек",
    "call": "делает колл",
    "bet": "делает бет",
    "raise": "делает рейз",
    "to": "до",
    "all_in": "и (?:идет )?олл-ин",
    "show": "открывает|показывает",
    "muck": "сбрасывает (?:руку|карты)",
    "collect": r"получил\w?",
    "from": "из",
    "no_show": "не показывает руку",
    "dealt": "Карты (.*?)(?: +@@)?",
    "returned": r"Неуравненная ставка \($$\) возвращается игроку (.*)",
    "cancelled": "Раздача отменена",
    "total": "Общий банк",
    "pot": r"банк\w?",
    "main": r"основн\w+",
    "side": r"побочн\w+|дополнительн\w+",
    "board": "Борд",
    "showed": r"открыл\w?",
    "mucked": r"сбросил\w?",
    "won": r"выиграл\w?|собрал\w?",
    "lost": "проиграл",
    "said": r"сказал\w?|говорит|пишет",
    "prize": r"(?:занял|занимает|заканчивает|закончил|завершил|завершает|выигрывает|выиграл)"
    r"\w? .{0,40}турнир|за (?:выбивание|устранение|то, что выбил)",
    "courtesy": r"(?:покидает стол|(?:от|под)ключен|истекло|вернулся|пропускает[а-я ]*)\.?$"
    r"|ребай|докуп|аддон|садится за стол",
}

# The clients for Brazil and for Portugal differ in a few verbs.
PORTUGUESE: Final = {
    "hand": "Mão",
    "tournament": "Torneio",
    "level": "Nível",
    "table": "Mesa",
    "button": r"Lugar #(\d{1,2}) é o botão",
    "seat": "Lugar",
    "in_chips": "em fichas",
    "hole_cards": "CARTAS",
    "first": "PRIMEIR[OA]",
    "second": "SEGUND[OA]",
    "summary": "SUMÁRIO",
    "small": "(?:paga o|é) small blind",
    "big": "(?:paga o|é) big blind",
    "both": "(?:paga(?: os?)?|é) small (?:&|e) big blinds?",
    "ante": "coloca ante",
    "fold": "desiste",
    "check": "passa",
    "call": "iguala",
    "bet": "aposta",
    "raise": "aumenta|sobe",
    "to": "para",
    "all_in": "e está all-in",
    "show": "mostra",
    "muck": "esconde a mão|escondeu as cartas",
    "collect": "recebeu",
    "from": "do",
    "sit_out": "está sit out",
    "no_show": "não mostra a mão",
    "dealt": "(.*) recebe @@",
    "returned": r"Aposta não-igualada \($$\) voltou para (.*)",
    "total": "Total pote",
    "pot": "pote",
    "main": "principal",
    "side": "secundário",
    "board": "Mesa",
    "showed": "mostrou",
    "mucked": "escondeu(?: as cartas)?",
    "won": "ganhou|recebeu|arrecadou",
    "lost": "desistiu|e perdeu",
    "said": "disse",
    "prize": r"(?:terminou|acabou|ganhou) o torneio|.{0,60}(?:por eliminar|eliminação de)",
    "courtesy": r"(?:está (?:sit out|ligado|sem ligação)|voltou|gastou o tempo[\w ]*)\.?$"
    r"|.{0,20}mesa no lugar #\d|.{0,20}(?:re-?buy|recompra|add-on)",
}

LANGUAGES: Final = (ENGLISH, RUSSIAN, PORTUGUESE)


def language_of(header: str) -> int:
    """Its place in `LANGUAGES`. A header begins with the word for a hand."""
    for at in range(1, len(LANGUAGES)):
        if header.startswith(LANGUAGES[at]["hand"]):
            return at
    return 0


def in_any_language(key: str) -> str:
    return f"(?:{'|'.join(words[key] for words in LANGUAGES if key in words)})"
