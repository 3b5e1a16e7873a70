"""The summary of a hand. It gives the pots and fees, and repeats much that must then agree."""

import re
from typing import Final

from sidepot.cards import format_cards
from sidepot.game.layout import HOLE_CARDS
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.limits import MAX_WORDED
from sidepot.history.formats.lines import not_understood, read_cards, read_units
from sidepot.history.formats.pokerstars import wording
from sidepot.history.records.money import MOST_RAKE
from sidepot.history.records.record import SidePayment
from sidepot.history.records.statement import Sum
from sidepot.words.phrase import Phrase
from sidepot.words.voice import Voice

_DIGIT: Final = re.compile("[0-9]")
_NOT_AWARDED: Final = "pot not awarded"
_OTHER_SUM: Final = Phrase(
    "The summary gives {name} {said}, and the hand above it {due}.",
    "{name}: в итогах указано {said}, а в самой раздаче {due}.",
)


def read_summary(draft: Draft, text: str, line: int) -> None:
    if found := wording.SEAT_AGAIN.fullmatch(text):
        _seat(draft, int(found[1]), found[2], line)
    elif len(text) <= MAX_WORDED and (found := wording.TOTAL.fullmatch(text)):
        _total(draft, text, found[1], found[2], found[3], line)
    elif found := wording.BOARD.fullmatch(text):
        run, said = wording.run_number(found[1]) or 0, read_cards(found[2])
        dealt = draft.boards[run] if run < len(draft.boards) else ()
        # GGPoker leaves out of a further board the cards that it shares with the first.
        draft.same_board(dealt[-len(said) :] if run else dealt, said, line)
    elif text.startswith(("Total pot", "Общий банк")):
        raise not_understood(text, line)


def _total(draft: Draft, text: str, total: str, pots: str, fees: str, line: int) -> None:
    statement, decimals = draft.statement, draft.decimals
    statement.pot, statement.line = read_units(total, decimals), line
    if sizes := wording.POT_SIZE.findall(pots):
        numbered = sorted((wording.pot_number(*name), size) for *name, size in sizes)
        statement.pots = tuple(read_units(size, decimals) for _, size in numbered)
    if len(statement.pots) == 1:
        statement.pots = ()
    if wording.AN_AMOUNT.search(wording.POT_SIZE.sub("", pots)):
        raise not_understood(text, line)
    for fee in fees.split("|")[1:]:
        if not (found := wording.FEE.fullmatch(fee)):
            raise not_understood(text, line)
        draft.table.rake += read_units(found[1], decimals)
    if not fees and draft.currency:
        unsaid = statement.pot - sum(award.amount for award in statement.awards)
        draft.table.rake = unsaid if 0 < unsaid <= statement.pot * MOST_RAKE else 0


def _seat(draft: Draft, number: int, text: str, line: int) -> None:
    statement = draft.statement
    for who, (seat, name, _) in enumerate(draft.table.players):  # noqa: B007
        if seat == number and text.lstrip().startswith(name):
            break
    else:
        if wording.WON.search(text):
            raise not_understood(text, line)
        return
    text = text.lstrip()[len(name) :]
    if "[" in text and (found := wording.SHOWN.search(text)):
        _cards(draft, who, found[1].lower() in ("mucked", "сбросил"), found[2], line)
    collected = sum([award.amount for award in statement.awards if award.seat == who])
    if not collected and not _DIGIT.search(text):
        return
    wins = [read_units(amount, draft.decimals) for amount in wording.WON.findall(text)]
    cashed_out = any(each.seat == who and each.kind == "cash_out" for each in draft.payments)
    if sum(wins) > collected and (cashed_out or _NOT_AWARDED in text):
        statement.awards.append(Sum(who, sum(wins) - collected, line))
        draft.payments.append(SidePayment(who, "given_up", collected - sum(wins)))
    elif sum(wins) != collected and (wins or text.isascii()):
        _differs(draft, name, sum(wins), collected, line)
    for title, amount in wording.AGAIN.findall(text):
        kind = "cash_out" if title.lower().startswith("ev") else "given_up"
        paid = [abs(each.amount) for each in draft.payments if each[:2] == (who, kind)]
        if len(paid) < 2 and [said := read_units(amount, draft.decimals)] != paid:
            _differs(draft, name, said, sum(paid), line)
    for bought, received in wording.TIME_BANK.findall(text):
        amount = read_units(bought or received, draft.decimals)
        draft.payments.append(SidePayment(who, "time_bank", -amount if bought else amount))


def _cards(draft: Draft, who: int, mucked: bool, text: str, line: int) -> None:
    cards = read_cards(text)
    shown = draft.shown_by(who)
    if len(shown | set(cards)) > len(cards) and len(shown) + len(cards) > HOLE_CARDS:
        other = Phrase(
            "{name} shows {shown}, and the summary says {cards}.",
            "{name} открывает {shown}, а в итогах указано {cards}.",
        )
        name = draft.table.players[who].name
        seen = format_cards(sorted(card for card in shown if card is not None), " ")
        draft.flaw(other(name=name, shown=seen, cards=format_cards(cards, " ")), line)
    elif not shown.issuperset(cards):
        if mucked:
            draft.deal(who, cards, line)
        else:
            draft.moves.append(Move("show", who, line, cards=cards))
    if mucked and not any(m.who == who and m.kind in ("fold", "muck") for m in draft.moves):
        draft.moves.append(Move("muck", who, line))


def _differs(draft: Draft, name: str, said: int, due: int, line: int) -> None:
    amount = Voice(decimals=draft.decimals, currency=draft.currency).amount
    draft.flaw(_OTHER_SUM(name=name, said=amount(said), due=amount(due)), line)
