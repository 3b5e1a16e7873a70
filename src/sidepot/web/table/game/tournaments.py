"""A tournament between its hands: its clock, places, the deal by ICM, and playing again."""

from fractions import Fraction

from sidepot.language.phrase import Ordinal, Phrase
from sidepot.odds.icm import exact_values
from sidepot.web.common.refusals import RefusedError
from sidepot.web.table.game import entry
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import keeping_sum
from sidepot.web.table.game.records import Finish, PastTournament
from sidepot.web.table.game.state import Member, Offer
from sidepot.words.notices import tell_notice
from sidepot.words.voice import Voice


def break_left(game: HostedGame) -> float:
    """The seconds until the next hand can be dealt, if this is a break."""
    if not game.director or game.whole.is_over:
        return 0
    clock = game.whole.clock(game.state.played)
    return (clock.left or 0) if clock.on_break else 0


def end_break(game: HostedGame) -> None:
    # A little past its end, which rounding might otherwise leave ahead.
    game.state.played += break_left(game) + 0.001
    game.note(Phrase("The break is over."))


def set_clock(game: HostedGame, level: int, left: int | None) -> None:
    """`level` counts from 1."""
    director, length = game.tournament, 60 * game.state.terms.level_minutes
    if level > (most := len(director.tournament.levels)):
        raise RefusedError("bad_level", "level", least=1, most=most)
    if (left := left or length) > length:
        raise RefusedError("bad_time_left", "left", most=length)
    director.set_clock(level - 1, left, now=game.state.played)
    told = Phrase("The host sets the clock to level {level}, with {time} left.")
    game.note(told(level=level, time=f"{left // 60}:{left % 60:02}"))


def at_stake(game: HostedGame) -> tuple[list[int], list[int]]:
    """The prizes left, and the stacks at other tables, for a review of the hand just dealt."""
    if not game.director:
        return [], []
    names = game.table.names
    others = [each.stack for each, _ in game.entrants() if each.stack and each.name not in names]
    return [prize for prize in game.whole.prizes[: len(names) + len(others)] if prize], others


def shares(game: HostedGame) -> dict[str, int]:
    """By name, what each stack at the last table is worth by ICM, in whole units."""
    stacks = {each.name: each.stack for each in game.table.players if each and each.stack}
    prizes = game.whole.prizes[: len(stacks)]
    values = exact_values(list(stacks.values()), prizes)
    return dict(zip(stacks, keeping_sum(list(map(Fraction, values)), sum(prizes)), strict=True))


def offer_deal(game: HostedGame, member: Member) -> None:
    game.state.offer, game.state.offered_at = Offer(by=member.name), game.state.hands
    game.note(Phrase("{who} offers to share the prizes by ICM.")(who=member.name))


def accept_deal(game: HostedGame, member: Member, moment: str) -> None:
    # Showing cards after a hand changes the moment, but not the shares.
    offer, hand = game.state.offer, moment.partition(".")[0]
    if offer is None or hand != str(game.last.number):
        raise RefusedError("stale")
    offer.accepted.append(member.name)
    game.note(Phrase("{who} accepts the deal.")(who=member.name))
    left = {seat: member for seat, player, member in game.seated() if player.stack}
    if all(each.bot or each.name in offer.accepted for each in left.values()):
        game.tournament.split_prizes(shares(game))
        game.state.offer = None
        takes = Phrase("By the deal, {who} takes {prize}.")
        for _, player, each in sorted(game.seated(), key=lambda seated: -seated[1].stack):
            if player.stack:
                game.note(takes(who=each.name, prize=player.prize))


def end_offer(game: HostedGame, refused_by: Member | None = None) -> None:
    game.state.offer = None
    if refused_by:
        game.note(Phrase("{who} refuses the deal.")(who=refused_by.name))
    else:
        game.note(Phrase("The offer of a deal lapses."))


def after_hand(game: HostedGame) -> None:
    """In hand-for-hand play, the last hand to end gives the places of all the tables."""
    if not game.director:
        return
    for knockout in game.table.knockouts:
        game.note_here(tell_notice(knockout, Voice()))
    entrants = game.entrants()
    out = [(player, member) for player, member in entrants if player.place and not member.is_out]
    for player, member in sorted(out, key=lambda each: -(each[0].place or 0)):
        member.is_out, finish = True, Phrase("{who} finishes {place}.")
        if player.place == 1:
            finish = Phrase("{who} wins the tournament.")
        game.note_quietly(finish(who=player.name, place=Ordinal(player.place or 0)))
    for _, member in entrants:
        if member.moved and member.name in game.table.names and member.moved.to == game.number:
            member.moved = None
    has_people = any(player.stack and not member.bot for player, member in entrants)
    if game.state.offer and (game.whole.is_over or not has_people):
        end_offer(game)


def _finishes(game: HostedGame) -> list[Finish]:
    finishes = (
        Finish(
            place=each.place or 0,
            name=each.name,
            prize=each.prize,
            entries=each.entries,
            bounties=each.bounties,
        )
        for each, _ in game.entrants()
    )
    return sorted(finishes, key=lambda finish: finish.place)


def results(game: HostedGame) -> list[Finish]:
    """Of the players who have a place."""
    return [finish for finish in _finishes(game) if finish.place]


def summary(game: HostedGame) -> PastTournament:
    """The tournament that is on the table, as it stands."""
    state, director = game.state, game.tournament
    return PastTournament(
        number=state.tournaments,
        evening=state.evening,
        ended_at=state.dealt_at,
        buy_in=state.terms.buy_in,
        results=_finishes(game),
        bounty=state.terms.bounty,
        prizes=[prize for prize in director.prizes if prize],
        add_on_price=state.terms.add_on_price,
        add_ons=[player.name for player in director.players if player.has_add_on],
    )


def finished(game: HostedGame) -> PastTournament | None:
    return summary(game) if game.whole.is_over else None


def keep_results(game: HostedGame) -> None:
    """Before the table is cleared."""
    if past := finished(game):
        game.keep(past)


def play_again(game: HostedGame, host: Member) -> None:
    """Only the host who asks for it and the bots are entered. The others are invited."""
    keep_results(game)
    game.state.last_results = results(game)
    _restart(game)
    entry.ask_again(game, host)
    game.state.tournaments += 1
    again = Phrase(
        "The host sets up a new tournament. Each player chooses whether to enter, for {buy_in}."
    )
    game.note(again(buy_in=game.state.terms.buy_in))


def call_off(game: HostedGame) -> None:
    """So that the ledger of a closed table can be settled."""
    game.state.tournaments += game.whole.has_begun  # its hands are no part of the next one
    _restart(game)
    for _, member in game.entrants():
        game.leave(member)
    for member in game.state.members.values():
        member.removal = None
    game.note(Phrase("The tournament is called off, and its buy-ins are given back."))


def _restart(game: HostedGame) -> None:
    state = game.state
    game.whole.restart()
    game.forget_hands()
    for member in state.members.values():
        member.timed_out = member.excused = False
        member.bank = state.terms.bank_seconds
    state.started, state.paused, state.offer = False, False, None
