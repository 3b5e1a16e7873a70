"""The host's powers. Each use is written in the log that everyone reads."""

from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import (
    chips,
    dealing,
    entry,
    handover,
    presence,
    removal,
    seating,
    tournaments,
)
from sidepot.web.table.game.state import HostedGame, Member
from sidepot.web.table.game.terms import (
    SCHEDULE_TERMS,
    checked,
    rules_of,
    structure_of,
    tournament_of,
)
from sidepot.web.table.game.terms_told import changes_told
from sidepot.web.table.messages import (
    AddBot,
    Adjustable,
    AdjustStack,
    CallBombPot,
    ChangeStakes,
    ClaimRuling,
    Order,
    Ruling,
    Running,
    SetApproval,
    SetTerms,
    Stakes,
    TimeOut,
)

_FIXED_ONCE_BEGUN: Final = ("stack", "buy_in", "level_minutes", *SCHEDULE_TERMS)


def obey(game: HostedGame, host: Member, order: Order) -> None:
    match order:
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
            removal.remove(game, host, game.named(order.name))
        case Ruling(type="readmit"):
            removal.readmit(game, game.named(order.name))
        case Ruling(type="sit_out_player"):
            seating.sit_out_absentee(game, game.named(order.name))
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
            seating.add_bot(game, order.seat, order.level)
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
        case "play_again":
            tournaments.play_again(game, host)
        case "close_table":
            state.closed = True
            game.note(
                Phrase("The host closes the table after this hand.")
                if game.table.in_play
                else Phrase("The host closes the table.")
            )
        case "reopen_table":
            state.closed = False
            game.note(Phrase("The host opens the table again."))


def _answer(game: HostedGame, name: str, approved: bool) -> None:
    if (wish := game.state.requests.pop(name, None)) is None:
        raise RefusedError("stale")
    if approved:
        game.note(Phrase("The host lets {who} in.")(who=name))
        entry.grant(game, game.named(name), wish)
    else:
        game.named(name).turned_down = "declined"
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
        if changed and game.table.has_begun:
            raise RefusedError("begun", changed[0])
        if changed:
            game.table.restart(tournament_of(terms))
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
