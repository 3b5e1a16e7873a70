"""Saying no, in both languages."""

from typing import Final, TypeAlias

from sidepot.errors import CardError, SidepotError, TableError
from sidepot.game.refusals import IllegalActionError
from sidepot.words.phrase import LANGUAGES, Fact, Phrase, WordedError
from sidepot.words.refusals import explain_card_error, explain_refusal, explain_table_error
from sidepot.words.voice import Voice

Text: TypeAlias = dict[str, str]
"""A sentence in each language. The page picks one, so it can switch without asking again."""


def both(fact: Fact) -> Text:
    return {lang: fact.say(lang) for lang in LANGUAGES}


_REFUSALS: Final[dict[str, tuple[int, Phrase]]] = {
    "malformed": (400, Phrase("That was not understood: {why}.", "Запрос не понят: {why}.")),
    "too_large": (
        413,
        Phrase("A message is at most {most} bytes.", "В сообщении не больше {most} байт."),
    ),
    "too_fast": (429, Phrase("Too fast. Wait a moment.", "Слишком часто. Подождите немного.")),
    "wrong_origin": (403, Phrase("That came from another site.", "Запрос пришёл с другого сайта.")),
    "no_cookie": (
        401,
        Phrase(
            "Allow cookies for this site and reload: one keeps your seat.",
            "Разрешите cookie для этого сайта и обновите страницу: так за вами сохраняется место.",
        ),
    ),
    "no_table": (
        404,
        Phrase("There is no such table. Check the link.", "Такого стола нет. Проверьте ссылку."),
    ),
    "no_hand": (404, Phrase("There is no such hand.", "Такой раздачи нет.")),
    "damaged": (
        500,
        Phrase("This table's stored game is damaged.", "Сохранённая игра этого стола повреждена."),
    ),
    "damaged_hand": (
        500,
        Phrase(
            "Hand {number} is damaged in the database, and cannot be shown.",
            "Раздача {number} повреждена в базе данных, показать её нельзя.",
        ),
    ),
    "too_many_tables": (
        503,
        Phrase(
            "The server already has {most} tables in play. Try later.",
            "На сервере уже играют все столы ({most}). Попробуйте позже.",
        ),
    ),
    "too_many_connections": (
        503,
        Phrase(
            "Too many connections: the limit is {most}. Close a tab or try later.",
            "Слишком много подключений, предел — {most}. Закройте вкладку или зайдите позже.",
        ),
    ),
    "too_many_names": (
        409,
        Phrase("A table remembers at most {most} names.", "Стол помнит не больше {most} имён."),
    ),
    "not_stored": (
        503,
        Phrase(
            "The server could not store that, so it did not happen. Try again.",
            "Сервер не смог это сохранить, поэтому ничего не изменилось. Попробуйте ещё раз.",
        ),
    ),
    "stale": (409, Phrase("The game has moved on.", "Игра уже ушла вперёд.")),
    "paused": (409, Phrase("The game is paused.", "Игра на паузе.")),
    "host_only": (403, Phrase("Only the host can do that.", "Это может только хозяин стола.")),
    "cannot_host": (
        409,
        Phrase("That player cannot be the host.", "Этот игрок не может стать хозяином стола."),
    ),
    "cannot_stand_in": (
        403,
        Phrase(
            "Only a player who has been dealt in can stand in for the host.",
            "Заменить хозяина может только тот, кому уже раздавали карты.",
        ),
    ),
    "host_here": (
        409,
        Phrase(
            "Give the host a minute to come back, and then try again.",
            "Дайте хозяину минуту, чтобы вернуться, и попробуйте снова.",
        ),
    ),
    "bad_link": (
        403,
        Phrase(
            "This link has been used or replaced. Make a new one where you are seated.",
            "Ссылка уже использована или заменена. Создайте новую там, где вы сидите за столом.",
        ),
    ),
    "already_here": (
        409,
        Phrase(
            "This browser already plays at this table. Open the link in another.",
            "Этот браузер уже играет за этим столом. Откройте ссылку в другом.",
        ),
    ),
    "no_name": (403, Phrase("Give a nickname first.", "Сначала назовите себя.")),
    "bad_name": (
        400,
        Phrase("A nickname has 1 to {most} characters.", "В имени от 1 до {most} знаков."),
    ),
    "bad_chat": (
        400,
        Phrase("A message has 1 to {most} characters.", "В сообщении от 1 до {most} знаков."),
    ),
    "name_fixed": (
        409,
        Phrase(
            "Your nickname is in the ledger, so it stays.",
            "Ваше имя уже записано в расчётах, его не изменить.",
        ),
    ),
    "not_seated": (409, Phrase("That player has no seat.", "Этот игрок не за столом.")),
    "already_seated": (409, Phrase("You already have a seat.", "Вы уже за столом.")),
    "removed": (403, Phrase("The host has removed you.", "Хозяин убрал вас из-за стола.")),
    "no_rebuy": (
        409,
        Phrase(
            "A rebuy tops a stack up to {most}, and yours is not below that.",
            "Докупиться можно до {most}, а у вас не меньше.",
        ),
    ),
    "bad_blinds": (
        400,
        Phrase(
            "The small blind cannot be more than the big blind.",
            "Малый блайнд не может быть больше большого.",
        ),
    ),
    "cards_missing": (
        400,
        Phrase(
            "Give five board cards, and two for each player who has not folded.",
            "Нужны пять общих карт и по две у каждого, кто не сбросил.",
        ),
    ),
}


class RefusedError(WordedError):
    """A request was refused, and nothing changed."""

    def __init__(self, code: str, **facts: object) -> None:
        self.code = code
        self.status, phrase = _REFUSALS[code]
        super().__init__(phrase(**facts))


def refusal(error: SidepotError, voice: Voice | None = None) -> dict[str, object]:
    """What the page is told."""
    why: Fact
    if isinstance(error, RefusedError):
        code, why = error.code, error.cause
    elif isinstance(error, IllegalActionError):
        code, why = "illegal", explain_refusal(error.refusal, voice or Voice())
    elif isinstance(error, TableError):
        code, why = error.fault, explain_table_error(error)
    elif isinstance(error, CardError):
        code, why = "bad_cards", explain_card_error(error)
    else:
        return refusal(RefusedError("malformed", why=str(error)))
    return {"type": "refused", "code": code, "text": both(why)}
