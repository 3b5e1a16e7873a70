"""Why a move or a card was refused, for the player who tried it."""

from typing import Final

from sidepot.errors import CardError, CardFault, SidepotError, TableError, TableFault
from sidepot.game.legal import Legal, Phase
from sidepot.game.refusals import IllegalActionError, Reason, Refusal
from sidepot.phrase import Fact, Phrase, either
from sidepot.words.voice import Voice

BAD_AMOUNT: Final = Phrase(
    "An amount is a whole number of chips, up to a trillion.",
    "Сумма — это целое число фишек, не больше триллиона.",
)
_CANNOT_RAISE: Final = Phrase(
    "{Who} cannot raise: {why}.", "{Who} не {who:может|можете} повысить: {why}."
)
_RAISE_BARS: Final = {
    Reason.TOO_FEW_CHIPS: Phrase("the call takes the whole stack", "на колл уходит весь стек"),
    Reason.CAPPED: Phrase(
        "the betting is capped at {most} {most:bet|bets}",
        "в круге уже {most} {most:ставка|ставки|ставок}, и это предел",
    ),
    Reason.NOT_REOPENED: Phrase(
        "the all-in of {amount} more was less than a full raise of {limit}",
        "олл-ин добавил {amount}, а это меньше полного рейза в {limit}",
    ),
    Reason.UNDER_HALF_BET: Phrase(
        "the all-in of {amount} more was less than half a bet of {limit}",
        "олл-ин добавил {amount}, а это меньше половины ставки в {limit}",
    ),
    Reason.NOBODY_TO_RAISE: Phrase(
        "no opponent has the chips to answer", "ни у кого из соперников нет фишек для ответа"
    ),
}
_REFUSALS: Final = {
    Reason.WRONG_PHASE: Phrase("That cannot be done now: {now}.", "Сейчас так нельзя: {now}."),
    Reason.OUT_OF_TURN: Phrase(
        "{Who} cannot act out of turn: {now}.",
        "{Who} не {who:может|можете} ходить вне очереди: {now}.",
    ),
    Reason.FACING_BET: Phrase(
        "{Who} cannot check: there is {amount} to call.",
        "{Who} не {who:может|можете} сделать чек: нужно уравнять {amount}.",
    ),
    Reason.NOTHING_TO_CALL: Phrase(
        "There is nothing to call: a check is free.", "Уравнивать нечего: можно сделать чек."
    ),
    Reason.FREE_CHECK: Phrase(
        "These rules allow no fold when a check is free.",
        "По этим правилам нельзя сбросить карты, когда можно сделать чек.",
    ),
    Reason.BELOW_MINIMUM: Phrase(
        "{amount} is too little: the smallest bet or raise is to {limit}.",
        "{amount} — слишком мало: поставить нужно не меньше {limit}.",
    ),
    Reason.ABOVE_STACK: Phrase(
        "{amount} is too much: all-in is {limit}.",
        "{amount} — слишком много: даже олл-ин — это только {limit}.",
    ),
    Reason.ABOVE_POT: Phrase(
        "{amount} is too much: the pot limit allows at most {limit}.",
        "{amount} — слишком много: пот-лимит разрешает не больше {limit}.",
    ),
    Reason.FIXED_SIZE: Phrase(
        "In fixed-limit the bet or raise is to exactly {limit}, not {amount}.",
        "При фиксированном лимите ставка равна ровно {limit}, а не {amount}.",
    ),
    Reason.MUST_SHOW: Phrase(
        "After an all-in every hand is shown.", "После олл-ина все обязаны открыть карты."
    ),
    Reason.NO_HAND: Phrase(
        "{Who} {who:has|have} already given up the hand.", "{Who} уже вне раздачи."
    ),
    Reason.HOLE_CARDS: Phrase(
        "A player has {most} hole cards, not {count}.",
        "У игрока {most} карманные карты, а не {count}.",
    ),
    Reason.BOARD_CARDS: Phrase(
        "This street has {most} {most:card|cards}, not {count}.",
        "На этой улице {most} {most:карта|карты}, а не {count}.",
    ),
    Reason.RUNOUTS: Phrase(
        "The board can be run from 1 to {most} times.", "Число бордов — от 1 до {most}."
    ),
    Reason.UNKNOWN_CARDS: Phrase(
        "The cards that would decide the pot are not known.",
        "Карты, от которых зависит судьба банка, неизвестны.",
    ),
    Reason.NOTHING_TO_UNDO: Phrase("There is no move to take back.", "Отменять нечего."),
}
_AWAITED: Final = {
    Phase.HOLE_CARDS: Phrase("the hole cards are not all dealt", "розданы не все карманные карты"),
    Phase.BETTING: Phrase("{who} {who:is|are} to act", "сейчас {who:ходит|ходите} {who}"),
    Phase.RUNOUTS: Phrase(
        "the players are choosing the number of boards", "игроки выбирают число бордов"
    ),
    Phase.BOARD: Phrase(
        "the betting is closed and board cards are due",
        "торговля закрыта, очередь за общими картами",
    ),
    Phase.SHOWDOWN: Phrase("the hand is at the showdown", "идёт вскрытие"),
    Phase.OVER: Phrase("the hand is over", "раздача окончена"),
}
_CARD_FAULTS: Final[dict[CardFault, Phrase]] = {
    "unreadable": Phrase(
        '"{text}" is not a card. Write a rank and a suit, such as As, 10h or K♦.',
        "«{text}» — не карта. Укажите достоинство и масть, например As, 10ч или К♦.",
    ),
    "mixed_alphabets": Phrase(
        '"{text}" mixes Latin and Cyrillic letters. Latin T is a ten, and Cyrillic Т an ace.',
        "В «{text}» смешаны латиница и кириллица. Латинская T — десятка, русская Т — туз.",
    ),
    "repeated": Phrase(
        "{text} appears twice, and a deck has one.",
        "Карта {text} встречается дважды, а в колоде она одна.",
    ),
    "not_held": Phrase("This player was not dealt {text}.", "Этому игроку не сдавали {text}."),
    "unknown": Phrase("Every card must be known here.", "Здесь все карты должны быть известны."),
    "count": Phrase('"{text}" is the wrong number of cards.', "«{text}» — неверное число карт."),
}

_TABLE_FAULTS: Final[dict[TableFault, Phrase]] = {
    "bad_name": Phrase("A name has 1 to 40 characters.", "В имени должно быть от 1 до 40 знаков."),
    "name_taken": Phrase("That name is taken.", "Это имя уже занято."),
    "full": Phrase("The table is full.", "Свободных мест нет."),
    "seat_taken": Phrase("That seat is taken.", "Это место занято."),
    "empty_seat": Phrase("Nobody sits there.", "На этом месте никого нет."),
    "too_many_chips": Phrase("That is too many chips.", "Это слишком много фишек."),
    "too_few": Phrase(
        "A hand needs two players with chips.", "Для раздачи нужны два игрока с фишками."
    ),
    "in_play": Phrase("That must wait for the end of the hand.", "Нужно дождаться конца раздачи."),
    "no_hand": Phrase("There is no hand to play.", "Сейчас нет раздачи, в которой можно ходить."),
    "not_dealt_in": Phrase(
        "This player was not dealt into the hand.", "Этот игрок не участвует в текущей раздаче."
    ),
    "moved_on": Phrase(
        "Players or stacks have changed since the hand ended.",
        "После конца раздачи уже изменились игроки или стеки.",
    ),
    "cash_game": Phrase("That is for a tournament.", "Это только для турнира."),
    "on_break": Phrase("The tournament is on a break.", "В турнире перерыв."),
    "tournament": Phrase("A tournament does not allow that.", "В турнире так нельзя."),
}


def explain_error(error: Exception, voice: Voice) -> Fact:
    """Any error of Sidepot's, in a player's words."""
    if isinstance(error, IllegalActionError):
        return explain_refusal(error.refusal, voice)
    if isinstance(error, CardError):
        return explain_card_error(error)
    if isinstance(error, TableError):
        return explain_table_error(error)
    return error.cause if isinstance(error, SidepotError) else Phrase(str(error), str(error))


def explain_refusal(refusal: Refusal, voice: Voice) -> Fact:
    facts = {
        "who": voice.who(refusal.seat or 0),
        "amount": voice.amount(refusal.amount),
        "limit": voice.amount(refusal.limit),
        "count": refusal.amount,
        "most": refusal.limit,
        "now": awaited(refusal.phase, refusal.legal, voice),
    }
    if refusal.reason in _RAISE_BARS:
        return _CANNOT_RAISE(why=_RAISE_BARS[refusal.reason](**facts), **facts)
    return _REFUSALS[refusal.reason](**facts)


def explain_card_error(error: CardError) -> Fact:
    return _CARD_FAULTS[error.fault](text=error.text)


def explain_table_error(error: TableError) -> Fact:
    return _TABLE_FAULTS[error.fault]


def awaited(phase: Phase, legal: Legal, voice: Voice) -> Fact:
    """What the hand is waiting for."""
    return _AWAITED[phase](who=voice.who(legal.seat or 0))


def offered(legal: Legal, voice: Voice) -> Fact:
    """What the seat to bet may do."""
    least, most = legal.min_raise_to, legal.max_raise_to
    moves: list[Fact] = [Phrase("fold", "сбросить карты")] if legal.can_fold else []
    if legal.call:
        moves.append(Phrase("call {amount}", "уравнять {amount}")(amount=voice.amount(legal.call)))
    else:
        moves.append(Phrase("check", "сделать чек"))
    if least and most:
        move = Phrase("make it {least} to {most}", "сделать рейз: от {least} до {most}")
        if least == most:
            move = Phrase("make it {least}", "повысить до {least}")
        moves.append(move(least=voice.amount(least), most=voice.amount(most)))
    may = Phrase("{Who} may {moves}.", "{Who} {who:может|можете} {moves}.")
    return may(who=voice.who(legal.seat or 0), moves=either(moves))
