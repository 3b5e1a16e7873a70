"""Settling up: an evening's ledger becomes debts, and the table begins afresh at the same link."""

from fractions import Fraction
from typing import Final

from sidepot.language.phrase import Fact, Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import chips, tournaments
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import books_version, in_cents, money
from sidepot.web.table.game.records import Debt, PastEvening, Result
from sidepot.web.table.game.state import Member
from sidepot.web.table.game.terms import checked, table_of
from sidepot.web.table.messages import MarkPaid, SettleUp, Terms

_CASH_GAME: Final = Phrase(
    "The host starts a new evening: a cash game at {small}/{big}, with stacks of {stack}."
)
_TOURNAMENT: Final = Phrase(
    "The host starts a new evening: a tournament with a buy-in of {buy_in}."
)


def settle_up(game: HostedGame, host: Member, order: SettleUp) -> None:
    state = game.state
    terms = checked(order.terms or state.terms)
    if order.books not in (None, books_version(game)):
        raise RefusedError("books_changed")
    tournaments.keep_results(game)
    chips.drop_adjustments(game)
    evening = _evening(game)
    if not all(at < len(evening.debts) for at in order.paid):
        raise RefusedError("no_such_debt", "paid")
    if evening.results:
        game.note(Phrase("The host settles up evening {n}.")(n=evening.number))
        for debt in evening.debts:
            owes = Phrase("{payer} owes {payee} {amount}.")
            game.note(owes(payer=debt.payer, payee=debt.payee, amount=_amount(evening, debt)))
        _mark(game, host, evening, sorted(set(order.paid)), paid=True)
        state.evening += 1
    _begin_evening(game, terms)


def _evening(game: HostedGame) -> PastEvening:
    """A tournament that has not begun has cost nothing, and is left out."""
    state, ledger = game.state, game.whole.settled_ledger
    value = Fraction(state.terms.chip_value or 0)
    cents = in_cents(ledger, value)
    has_hands = state.hands >= state.books_from
    return PastEvening(
        number=state.evening,
        season=state.season,
        ended_at=state.dealt_at,
        first_hand=state.books_from,
        last_hand=state.hands,
        terms=state.terms.model_copy(),
        results=[
            Result(name=each.name, bought_in=each.bought_in, net=each.net, cents=own.net)
            for each, own in zip(ledger.accounts, cents.accounts, strict=True)
            if each.net or (has_hands and game.named(each.name).has_played)
        ],
        # These tables take no rake, so nothing is owed to the house.
        debts=[Debt(**each._asdict()) for each in (cents if value else ledger).payments],
    )


def _begin_evening(game: HostedGame, terms: Terms) -> None:
    """Nobody is seated or charged. Those who had a seat can take one without approval."""
    state = game.state
    for _, member in game.entrants():
        if not (member.bot or member.removed):
            member.invited, member.last_seat = True, game.of(member).seat_of(member)
    for member in state.members.values():
        member.bank, member.posts, member.top_up = terms.bank_seconds, 0, 0
        member.timed_out = member.excused = member.straddles = False
        member.removal = member.rebuy_to = None
        member.turned_down = "too_late" if member.name in state.requests else None
    state.tournaments += game.director is not None and game.director.has_begun
    game.whole, state.terms = table_of(terms), terms
    game.forget_hands()
    state.books_from = state.evening_from = state.hands + 1
    state.started = state.paused = state.closed = False
    state.offer = state.bomb_called = state.learner = None
    state.requests, state.queue, state.last_results, state.since_bomb = {}, [], [], 0
    if terms.tournament:
        game.note(_TOURNAMENT(buy_in=terms.buy_in))
    else:
        game.note(_CASH_GAME(small=terms.small_blind, big=terms.big_blind, stack=terms.stack))


def new_season(game: HostedGame) -> None:
    game.state.season += 1
    game.state.season_from = game.state.evening
    game.note(Phrase("The host starts season {n}.")(n=game.state.season))


def may_mark(game: HostedGame, member: Member | None, payer: str, payee: str | None) -> bool:
    """The one who is owed, the host, or a co-host for a debt that is not their own."""
    if member is None:
        return False
    is_host = member is game.state.members[game.state.host]
    return is_host or member.name == payee or (member.is_cohost and member.name != payer)


def mark_paid(game: HostedGame, member: Member, asked: MarkPaid) -> None:
    evening = game.records.evenings.get(asked.evening)
    if evening is None or not all(at < len(evening.debts) for at in asked.debts):
        raise RefusedError("no_such_debt")
    _mark(game, member, evening, sorted(set(asked.debts)), asked.paid)


def _mark(
    game: HostedGame, member: Member, evening: PastEvening, places: list[int], paid: bool
) -> None:
    told = Phrase("{who} marks a debt of evening {n} as paid: {payer} to {payee}, {amount}.")
    if not paid:
        told = Phrase("{who} marks a debt of evening {n} as unpaid: {payer} to {payee}, {amount}.")
    debts = list(evening.debts)
    for at in places:
        debt = debts[at]
        if not may_mark(game, member, debt.payer, debt.payee):
            raise RefusedError("not_owed")
        if debt.paid != paid:
            debts[at] = debt.model_copy(update={"paid": paid})
            between = {"payer": debt.payer, "payee": debt.payee, "amount": _amount(evening, debt)}
            game.note(told(who=member.name, n=evening.number, **between))
    game.keep(evening.model_copy(update={"debts": debts}))


def _amount(evening: PastEvening, debt: Debt) -> Fact:
    if evening.terms.chip_value:
        return money(debt.amount, evening.terms.currency)
    return Phrase("{n} {n:chip|chips}")(n=debt.amount)
