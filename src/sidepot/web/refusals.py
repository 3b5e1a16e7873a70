"""Saying no, in both languages."""

from typing import Final, TypeAlias

from sidepot.errors import CardError, SidepotError, TableError
from sidepot.game.refusals import IllegalActionError
from sidepot.phrase import LANGUAGES, Fact, Phrase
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
            "Your stack is already at the most that can be bought.",
            "Ваш стек уже не меньше наибольшего бай-ина.",
        ),
    ),
    "bad_stack": (
        400,
        Phrase("Choose a stack from {least} to {most}.", "Выберите стек от {least} до {most}."),
    ),
    "name_taken": (409, Phrase("That name is taken.", "Это имя уже занято.")),
    "full": (409, Phrase("The table is full.", "Свободных мест нет.")),
    "all_entered": (
        409,
        Phrase(
            "The tournament has all its entrants: a player who is out keeps their seat.",
            "В турнире уже все участники: за выбывшим игроком место сохраняется.",
        ),
    ),
    "not_absent": (
        409,
        Phrase(
            "That player is here, and can sit out by themselves.",
            "Этот игрок в сети и может отойти сам.",
        ),
    ),
    "no_time_out": (
        409,
        Phrase(
            "The host ends a turn only if its player is offline, or there is no clock.",
            "Хозяин прерывает ход, только если игрок не в сети или игра идёт без таймера.",
        ),
    ),
    "too_few": (
        409,
        Phrase("A hand needs two players with chips.", "Для раздачи нужны два игрока с фишками."),
    ),
    "tournament": (400, Phrase("A tournament does not allow that.", "В турнире так нельзя.")),
    "cash_game": (400, Phrase("That is for a tournament.", "Это только для турнира.")),
    "begun": (
        409,
        Phrase(
            "The tournament has begun, so its terms stay.",
            "Турнир уже начался, его условия не меняются.",
        ),
    ),
    "host_restored": (
        403,
        Phrase(
            "A stand-in gave you the host's name, so you cannot hand the table over or delete it.",
            "Имя хозяина вам вернул заместитель, поэтому передать или удалить стол нельзя.",
        ),
    ),
    "closed": (409, Phrase("The host has closed this table.", "Хозяин закрыл этот стол.")),
    "deleted": (
        410,
        Phrase(
            "The host has deleted this table and its hands.",
            "Хозяин удалил этот стол и его раздачи.",
        ),
    ),
    "no_such_name": (404, Phrase("Nobody here has that name.", "Здесь нет игрока с таким именем.")),
    "not_removed": (
        409,
        Phrase("That person has not been removed.", "Этого игрока не убирали из-за стола."),
    ),
    "not_alone": (
        403,
        Phrase(
            "Lessons and hints are only for a game against bots.",
            "Уроки и подсказки доступны только в игре с ботами.",
        ),
    ),
    "no_advice": (
        403,
        Phrase(
            "No advice is given while you play a hand against another person.",
            "Пока вы играете раздачу против другого человека, советов не будет.",
        ),
    ),
    "not_your_hand": (
        403,
        Phrase(
            "Only a hand that you were dealt can be reviewed.",
            "Разобрать можно только раздачу, в которой вы играли.",
        ),
    ),
    "blind": (
        403,
        Phrase(
            "This hand was dealt to another device, so it cannot be played or shown from here.",
            "Эту раздачу сдали на другое устройство: отсюда её нельзя ни сыграть, ни показать.",
        ),
    ),
    "too_long": (
        400,
        Phrase("That has at most {most} characters.", "Здесь не больше {most} знаков."),
    ),
    "bad_chip_value": (
        400,
        Phrase(
            "A chip's value is a number above zero, such as 0.05, with at most six decimals.",
            "Цена фишки — число больше нуля, например 0,05; после запятой не больше шести знаков.",
        ),
    ),
    "short_stack": (
        400,
        Phrase(
            "A stack must be more than the big blind and the ante, which come to {forced}.",
            "Стек должен быть больше большого блайнда и анте, вместе это {forced}.",
        ),
    ),
    "bad_range": (
        400,
        Phrase(
            "The usual stack, {stack}, must lie within the buy-in range.",
            "Обычный стек, {stack}, должен лежать в пределах бай-ина.",
        ),
    ),
    "bad_payouts": (
        400,
        Phrase(
            "Pay at most {most} places, and none more than the place above it.",
            "Призовых мест не больше {most}, и приз за место не больше, чем за предыдущее.",
        ),
    ),
    "endless_entry": (
        400,
        Phrase(
            "Late entry must close before the last level.",
            "Поздняя регистрация должна закрыться до последнего уровня.",
        ),
    ),
    "not_dealt_in": (
        409,
        Phrase("You were not dealt into this hand.", "Вы не участвуете в этой раздаче."),
    ),
    "no_reentry": (409, Phrase("You cannot enter again now.", "Сейчас войти заново нельзя.")),
    "no_deal": (
        409,
        Phrase(
            "A deal is offered by a player with chips, once entry has closed, and once a hand.",
            "Делёж предлагает игрок с фишками: после конца регистрации и не чаще раза за раздачу.",
        ),
    ),
    "not_over": (409, Phrase("The tournament is not over.", "Турнир ещё не окончен.")),
    "not_allowed": (
        409,
        Phrase("This table's terms do not allow that.", "Условия этого стола такого не разрешают."),
    ),
    "no_late_entry": (
        400,
        Phrase(
            "Re-entry needs at least one level of late entry.",
            "Для повторного входа нужен хотя бы один уровень поздней регистрации.",
        ),
    ),
    "bad_blinds": (
        400,
        Phrase(
            "The small blind cannot be more than the big blind.",
            "Малый блайнд не может быть больше большого.",
        ),
    ),
    "bad_cards": (400, Phrase("{why}", "{why}")),
    "folded_too_much": (400, Phrase("{why}", "{why}")),
    "nothing_paid": (
        400,
        Phrase(
            "Give what each player put in. Somebody must have put in chips.",
            "Укажите, сколько вложил каждый игрок. Хотя бы один должен вложить фишки.",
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


class RefusedError(SidepotError):
    """A request was refused, and nothing changed. `field` names the input at fault."""

    def __init__(self, code: str, field: str = "", **facts: object) -> None:
        self.code, self.field = code, field
        self.status, phrase = _REFUSALS[code]
        super().__init__(phrase(**facts))


def said(code: str) -> Text:
    """A refusal that has no facts."""
    return both(_REFUSALS[code][1])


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
    field = getattr(error, "field", "")
    return {
        "type": "refused",
        "code": code,
        "text": both(why),
        **({"field": field} if field else {}),
    }
