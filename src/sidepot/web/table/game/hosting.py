"""The host's powers. Each use is written in the log that everyone reads."""

from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import (
    allowed,
    chips,
    dealing,
    entry,
    handover,
    presence,
    seating,
    settling,
    tournaments,
    waiting_list,
)
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Member, Removal, SeatWish
from sidepot.web.table.game.terms import (
    SCHEDULE_TERMS,
    changes_told,
    checked,
    rules_of,
    structure_of,
    tournament_of,
)
from sidepot.web.table.messages import (
    AddBot,
    Adjustable,
    AdjustStack,
    CallBombPot,
    ChangeStakes,
    ClaimRuling,
    FillSeats,
    Order,
    Ruling,
    Running,
    SetApproval,
    SetClock,
    SetCohost,
    SetTerms,
    SettleUp,
    Stakes,
    TimeOut,
)

_FIXED_ONCE_BEGUN: Final = ("stack", "buy_in", "level_minutes", *SCHEDULE_TERMS)


def obey(game: HostedGame, host: Member, order: Order) -> None:
    told = len(game.new_lines)
    _obey(game, host, order)
    if host.is_cohost:
        handover.sign_as_cohost(host, game.new_lines[told:])


def _obey(game: HostedGame, host: Member, order: Order) -> None:
    match order:
        case SettleUp():
            settling.settle_up(game, host, order)
        case SetCohost():
            handover.set_cohost(game, game.named(order.name), order.on)
        case Running():
            _run(game, host, order)
        case SetApproval(on=on) if on != game.state.terms.approval:
            game.state.terms.approval = on
            game.note(
                Phrase("The host now approves each seat.")
                if on
                else Phrase("The host opens the seats to all.")
            )
        case Ruling(type="remove"):
            _remove(game.of(member := game.named(order.name)), host, member)
        case Ruling(type="readmit"):
            _readmit(game, game.named(order.name))
        case Ruling(type="sit_out_player"):
            seating.sit_out_absentee(game.of(member := game.named(order.name)), member)
        case TimeOut():
            dealing.time_out_by_order(game, order.moment)
        case Ruling(type="make_host"):
            handover.make_host(game, game.named(order.name))
        case Ruling():
            _answer(game, order.name, order.type == "approve")
        case ClaimRuling():
            handover.answer_claim(game, host, order.name, order.code, order.type == "restore")
        case AddBot():
            game.note(Phrase("The host adds a bot."))
            seating.add_bot(game, order.seat, order.level, order.bot)
        case FillSeats():
            count = min(order.count or game.free_places, game.free_places - len(game.state.queue))
            game.note(Phrase("The host adds {n} {n:bot|bots}.")(n=count))
            for _ in range(count):
                seating.add_bot(game, level=order.level)
        case SetClock():
            tournaments.set_clock(game, order.level, order.left)
        case CallBombPot(on=on) if on != dealing.is_bomb_pot_next(game):
            game.state.bomb_called = None if on == dealing.is_bomb_pot_due(game) else on
            game.note(
                Phrase("The host makes the next hand a bomb pot.")
                if on
                else Phrase("The host calls off the next bomb pot.")
            )
        case SetTerms():
            _set_terms(game, host, order)
        case ChangeStakes():
            _change_stakes(game, order)
        case AdjustStack():
            chips.adjust(game, game.named(order.name), order.amount)


def _run(game: HostedGame, host: Member, order: Running) -> None:
    state = game.state
    match order.type:
        case "start":
            state.started, state.paused = True, False
            game.note(Phrase("The host starts the game."))
        case "pause":
            state.paused = True
            game.note(Phrase("The host pauses the game."))
        case "resume" if state.paused:
            state.paused = False
            game.note(Phrase("The host resumes the game."))
        case "resume":
            for member in presence.waiting_for(game):
                member.excused = True
                game.note(Phrase("The host goes on without {who}.")(who=member.name))
        case "end_break":
            game.note(Phrase("The host ends the break early."))
            tournaments.end_break(game)
        case "approve_all":
            for name in list(state.requests):
                if not allowed.seat_bar(game, game.named(name)):
                    _answer(game, name, approved=True)
        case "play_again":
            tournaments.play_again(game, host)
        case "new_season":
            settling.new_season(game)
        case "close_table":
            state.closed = True
            game.note(
                Phrase("The host closes the table after this hand.")
                if game.has_hand_in_play
                else Phrase("The host closes the table.")
            )
        case "reopen_table":
            state.closed = False
            game.note(Phrase("The host opens the table again."))


def _answer(game: HostedGame, name: str, approved: bool) -> None:
    if (wish := game.state.requests.pop(name, None)) is None:
        raise RefusedError("stale")
    if approved:
        if allowed.seat_bar(game, game.named(name)) == "seat_held":
            raise RefusedError("seat_held")
        game.note(Phrase("The host lets {who} in.")(who=name))
        entry.grant(game, game.named(name), wish)
    else:
        game.named(name).turned_down = "declined"
        waiting_list.drop(game, game.named(name))
        game.note(Phrase("The host turns {who} down.")(who=name))


def _set_terms(game: HostedGame, host: Member, order: SetTerms) -> None:
    before = game.state.terms
    given = {
        name: getattr(order, name)
        for name in order.model_fields_set & Adjustable.model_fields.keys()
    }
    terms = checked(before.model_copy(update=given))
    if terms.tournament:
        changed = [n for n in _FIXED_ONCE_BEGUN if getattr(terms, n) != getattr(before, n)]
        if changed and game.whole.has_begun:
            raise RefusedError("begun", changed[0])
        if changed:
            game.whole.restart(tournament_of(terms))
            game.forget_hands()
    else:
        game.table.change_rules(rules_of(terms))
    game.state.terms = terms
    for change in changes_told(before, terms):
        game.note(change)
    if terms.tournament and terms.buy_in > before.buy_in:
        entry.ask_again(game, host)
        game.note(Phrase("The buy-in has gone up, so each player chooses again whether to enter."))


def _change_stakes(game: HostedGame, stakes: ChangeStakes) -> None:
    given = {name: getattr(stakes, name) for name in Stakes.model_fields}
    game.state.terms = checked(game.state.terms.model_copy(update=given))
    game.table.change_stakes(structure_of(game.state.terms))
    changed = Phrase(
        "The host sets the blinds to {small}/{big} and the ante to {ante}, from the next hand."
    )
    game.note(changed(small=stakes.small_blind, big=stakes.big_blind, ante=stakes.ante))


def _remove(game: HostedGame, host: Member, member: Member) -> None:
    # Another can clear the seat of the host or a co-host, but cannot bar them.
    owner = game.state.members[game.state.host]
    is_barred = member is not host and (host is owner or not (member is owner or member.is_cohost))
    seat = game.seat_of(member)
    player = None if seat is None else game.table.players[seat]
    if seat is None and (member.bot or not is_barred):
        raise RefusedError("not_seated", "name")
    if member is host:
        seating.leave(game, member)
        return
    if member.removed:
        return
    game.state.requests.pop(member.name, None)
    if is_barred:
        # One who was leaving anyway has no seat to be given back.
        had_seat = member.invited or (player and not player.leaving)
        member.removed = "player" if had_seat else "watcher"
        member.turned_down, member.invited = None, False
        game.state.claims.pop(game.key_of(member), None)
    if seat is not None and player and not player.leaving:
        if is_barred:
            member.removal = Removal(
                seat=seat,
                stack=player.stack,
                sitting_out=player.sitting_out,
                timed_out=member.timed_out,
            )
        seating.vacate(game, member)
    game.note(Phrase("The host removes {who}.")(who=member.name))
    if is_barred:
        waiting_list.drop(game, member)
        handover.set_cohost(game, member, False)


def _readmit(game: HostedGame, member: Member) -> None:
    """All is as before, unless the game has gone on without their seat. Then they are invited."""
    if not member.removed:
        raise RefusedError("not_removed", "name")
    had_seat, before = member.removed == "player", member.removal
    member.removed = member.removal = member.turned_down = None
    if before and game.entrant(member) is None and _is_seat_as_left(game, member, before):
        left = chips.departure(game, member)  # the hand that they were in may have ended since
        stack = left.stack if left else before.stack
        entry.take_seat(game, member, SeatWish(seat=before.seat, stack=stack))
    game, back = game.of(member), Phrase("The host lets {who} back in.")
    if (seat := game.seat_of(member)) is None:
        if had_seat and game.entrant(member) is None:
            member.invited = not member.bot
            back = Phrase("The host undoes a removal: {who} can take a seat again.")
    elif before:
        member.timed_out = before.timed_out
        game.table.stay(seat)
        (game.table.sit_out if before.sitting_out else game.table.sit_in)(seat)
    elif not game.director:
        back = Phrase("The host undoes a removal, but {who} still leaves after this hand.")
    game.note(back(who=member.name))


def _is_seat_as_left(game: HostedGame, member: Member, before: Removal) -> bool:
    table = game.table
    is_free = game.free_places if game.has_many_tables else table.players[before.seat] is None
    if not is_free or chips.is_newcomer(game, member):
        return False
    if table.tournament:
        return allowed.can_enter(game) and before.stack == table.tournament.stack
    return bool(before.stack or chips.departure(game, member))
