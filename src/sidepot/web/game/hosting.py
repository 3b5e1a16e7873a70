"""The host's powers. Each use is written in the log that everyone reads."""

from sidepot.errors import TableError
from sidepot.web.game import handover, seating
from sidepot.web.game.state import HostedGame, Member
from sidepot.web.messages import (
    AddBot,
    AdjustStack,
    ChangeStakes,
    Order,
    Ruling,
    Running,
    SetApproval,
)
from sidepot.web.refusals import RefusedError
from sidepot.words.phrase import Phrase


def obey(game: HostedGame, key: str, order: Order) -> None:
    match order:
        case Running(type="start"):
            _start(game)
        case Running():
            _pause(game, order.type == "pause")
        case SetApproval(on=on) if on != game.state.terms.approval:
            game.state.terms.approval = on
            game.note(
                Phrase("The host now approves each seat.", "Теперь места одобряет хозяин.")
                if on
                else Phrase("The host opens the seats to all.", "Хозяин открывает места для всех.")
            )
        case Ruling(type="remove"):
            _remove(game, key, game.named(order.name))
        case Ruling(type="make_host"):
            handover.make_host(game, key, game.named(order.name))
        case Ruling():
            _answer(game, order.name, order.type == "approve")
        case AddBot(seat=seat):
            game.note(Phrase("The host adds a bot.", "Хозяин добавляет бота."))
            seating.sit_down(game, seating.spare_bot(game), seat)
        case ChangeStakes():
            _change_stakes(game, order)
        case AdjustStack(name=name, amount=amount):
            _adjust(game, game.named(name), amount)


def _start(game: HostedGame) -> None:
    if game.state.started:
        return
    if not game.table.can_deal:
        raise TableError("a hand needs two players", "too_few")
    game.state.started, game.state.paused = True, False
    game.note(Phrase("The host starts the game.", "Хозяин начинает игру."))


def _pause(game: HostedGame, paused: bool) -> None:
    if paused != game.state.paused:
        game.state.paused = paused
        game.note(
            Phrase("The host pauses the game.", "Хозяин ставит игру на паузу.")
            if paused
            else Phrase("The host resumes the game.", "Хозяин продолжает игру.")
        )


def _answer(game: HostedGame, name: str, approved: bool) -> None:
    if name not in game.state.requests:
        raise RefusedError("stale")
    seat = game.state.requests.pop(name)
    if approved:
        game.note(Phrase("The host lets {who} in.", "Хозяин одобряет заявку: {who}.")(who=name))
        is_free = seat is not None and game.table.players[seat] is None
        seating.sit_down(game, game.named(name), seat if is_free else None)
    else:
        game.note(Phrase("The host turns {who} down.", "Хозяин отклоняет заявку: {who}.")(who=name))


def _remove(game: HostedGame, key: str, member: Member) -> None:
    seat, _ = game.seat_and_player(member)
    if member is game.state.members[key]:
        seating.leave(game, member)
    elif not member.removed:
        game.table.leave(seat)
        # A stand-in can clear the seat of an absent host, but cannot bar them.
        member.removed = game.key_of(member) != game.state.host
        removed = Phrase("The host removes {who}.", "Хозяин убирает игрока из-за стола: {who}.")
        game.note(removed(who=member.name))


def _change_stakes(game: HostedGame, stakes: ChangeStakes) -> None:
    game.table.change_stakes(stakes.in_structure(game.state.terms.structure))
    changed = Phrase(
        "The host sets the blinds to {small}/{big} and the ante to {ante}, from the next hand.",
        "Хозяин меняет блайнды на {small}/{big}, анте на {ante} со следующей раздачи.",
    )
    game.note(changed(small=stakes.small_blind, big=stakes.big_blind, ante=stakes.ante))


def _adjust(game: HostedGame, member: Member, amount: int) -> None:
    seat, player = game.seat_and_player(member)
    if game.table.tournament:
        raise TableError("a tournament's chips cannot be bought or sold", "tournament")
    if not -(player.stack + member.adjustment) <= amount <= max(0, seating.room_for_chips(game)):
        raise TableError("the stack would be out of range", "too_many_chips")
    member.adjustment += amount
    if amount and game.is_playing(seat):
        queued = Phrase(
            "The host will change a stack after this hand: {who}, {change:+}.",
            "После раздачи хозяин изменит стек: {who}, {change:+}.",
        )
        game.note(queued(who=member.name, change=amount))
