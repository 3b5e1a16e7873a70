"""The summary of a hand. It gives the pots and fees, and repeats much that must then agree."""

import re
from functools import lru_cache
from typing import Final

from sidepot.cards import format_cards
from sidepot.game.layout import HOLE_CARDS
from sidepot.history.formats.draft import Draft, Move
from sidepot.history.formats.lines import MAX_LINE, not_understood, read_cards, read_units
from sidepot.history.formats.pokerstars.wording import Wording, pot_number, which
from sidepot.history.records.money import MOST_RAKE
from sidepot.history.records.record import SidePayment
from sidepot.history.records.statement import SeatAmount
from sidepot.language.phrase import Phrase

_DIGIT: Final = re.compile("[0-9]")
_NOT_AWARDED: Final = "pot not awarded"
_NO_WIN: Final = Phrase(
    'The summary says of {name} "{said}", and the hand above it gives {name} {due}.'
)


class Summary:
    def __init__(self, draft: Draft, wording: Wording) -> None:
        self.draft, self.wording = draft, wording
        self.seated = {player.number: who for who, player in enumerate(draft.table.players)}
        self.winners = {award.seat for award in draft.statement.awards}

    def read(self, text: str, line: int) -> None:
        draft, wording = self.draft, self.wording
        if found := wording.seat_again.fullmatch(text):
            self._seat(int(found[1]), found[2].lstrip(), line)
        elif len(text) <= MAX_LINE and (found := wording.total.fullmatch(text)):
            self._total(text, found[1], found[2], found[3], line)
        elif found := wording.board.fullmatch(text):
            run, said = which(found[1], found[2], found[3]) or 0, read_cards(found[4])
            dealt = draft.boards[run] if run < len(draft.boards) else ()
            if said and said not in draft.boards[run:]:
                # GGPoker leaves out of a further board the cards that it shares with the first.
                draft.same_board(dealt[-len(said) :] if run else dealt, said, line)
        elif wording.total_start.match(text):
            raise not_understood(text, line)

    def _total(self, text: str, total: str, pots: str, fees: str, line: int) -> None:
        draft, wording = self.draft, self.wording
        statement, decimals = draft.statement, draft.decimals
        statement.pot, statement.line = read_units(total, decimals), line
        if (read := _pots_and_fees(wording, pots, fees, decimals)) is None:
            raise not_understood(text, line)
        statement.pots = read[0]
        draft.table.rake += read[1]
        if not fees and draft.currency:
            unsaid = statement.pot - sum(award.amount for award in statement.awards)
            draft.table.rake = unsaid if 0 < unsaid <= statement.pot * MOST_RAKE else 0

    def _seat(self, number: int, text: str, line: int) -> None:
        draft, wording = self.draft, self.wording
        who = self.seated.get(number)
        if who is None or not text.startswith(name := draft.table.players[who].name):
            if wording.won.search(text):
                raise not_understood(text, line)
            return
        text = text[len(name) :]
        if "[" in text and (found := wording.shown.search(text)):
            self._cards(who, bool(found[1]), found[2], line)
        if who in self.winners or _DIGIT.search(text):
            collected = sum([award.amount for award in draft.statement.awards if award.seat == who])
            if collected and self._is_topped_up(who, collected, text):
                return
            self._winnings(who, collected, text, line)
            if "Cashout" in text or "time bank" in text:
                self._payments(who, text, line)

    def _is_topped_up(self, who: int, collected: int, text: str) -> bool:
        """GGPoker gives a share of the pot and the cash-out that adds to it as one cash-out."""
        draft, wording = self.draft, self.wording
        if "EV Cashout" not in text:
            return False
        said = [*wording.won.findall(text), *(amount for _, amount in wording.again.findall(text))]
        paid = [each.amount for each in draft.payments if each.seat == who]
        return sum(read_units(amount, draft.decimals) for amount in said) == collected + sum(paid)

    def _winnings(self, who: int, collected: int, text: str, line: int) -> None:
        """Only what the line is understood to say is compared with the hand."""
        draft, wording = self.draft, self.wording
        wins = [read_units(amount, draft.decimals) for amount in wording.won.findall(text)]
        cashed_out = any(each.seat == who and each.kind == "cash_out" for each in draft.payments)
        if sum(wins) > collected and (cashed_out or _NOT_AWARDED in text):
            draft.statement.awards.append(SeatAmount(who, sum(wins) - collected, line))
            draft.payments.append(SidePayment(who, "given_up", collected - sum(wins)))
        elif sum(wins) == collected:
            return
        elif sum(wins) < collected and wording.an_amount.search(wording.won.sub("", text)):
            return  # the rest may be in words that are not known
        elif wins:
            draft.same_sum(who, sum(wins), collected, line)
        elif lost := wording.lost.search(text):
            name = draft.table.players[who].name
            draft.contradict(_NO_WIN(name=name, said=lost[0], due=draft.amount(collected)), line)

    def _payments(self, who: int, text: str, line: int) -> None:
        draft = self.draft
        for title, amount in self.wording.again.findall(text):
            kind = "cash_out" if title.lower().startswith("ev") else "given_up"
            paid = [abs(each.amount) for each in draft.payments if each[:2] == (who, kind)]
            if len(paid) < 2:
                draft.same_sum(who, read_units(amount, draft.decimals), sum(paid), line)
        for bought, received in self.wording.time_bank.findall(text):
            amount = read_units(bought or received, draft.decimals)
            draft.payments.append(SidePayment(who, "time_bank", -amount if bought else amount))

    def _cards(self, who: int, mucked: bool, text: str, line: int) -> None:
        draft, cards = self.draft, read_cards(text)
        shown = draft.shown_by(who)
        if len(shown | set(cards)) > len(cards) and len(shown) + len(cards) > HOLE_CARDS:
            other = Phrase("{name} shows {shown}, and the summary says {cards}.")
            name = draft.table.players[who].name
            seen = format_cards(sorted(card for card in shown if card is not None), " ")
            draft.contradict(other(name=name, shown=seen, cards=format_cards(cards, " ")), line)
        elif not shown.issuperset(cards):
            if mucked:
                draft.deal(who, cards, line)
            else:
                draft.moves.append(Move("show", who, line, cards=cards))
        if mucked and not any(m.who == who and m.kind in ("fold", "muck") for m in draft.moves):
            draft.moves.append(Move("muck", who, line))


@lru_cache(maxsize=2**10)
def _pots_and_fees(
    wording: Wording, pots: str, fees: str, decimals: int
) -> tuple[tuple[int, ...], int] | None:
    """Each pot, if there are several, and the sum of the fees. None if an amount is neither."""
    numbered = sorted((pot_number(*name), size) for *name, size in wording.pot_size.findall(pots))
    sizes = tuple(read_units(size, decimals) for _, size in numbered)
    found = [wording.fee.fullmatch(fee) for fee in fees.split("|")[1:]]
    if None in found or wording.an_amount.search(wording.pot_size.sub("", pots)):
        return None
    total = sum(read_units(fee[1], decimals) for fee in found if fee)
    return sizes if len(sizes) > 1 else (), total
