"""A table as a line of "Your tables"."""

from sidepot.web.common.responses import Json
from sidepot.web.table.game.hosted import HostedGame


def listed(game: HostedGame, key: str) -> Json:
    table, state, terms = game.table, game.state, game.state.terms
    me, entrants = state.members[key], game.entrants()
    people = game.people
    others = [each for who, each in state.members.items() if who in people and who != key]
    player = game.entrant(me)
    nets = {account.name: account.net for account in game.whole.ledger.accounts}
    return {
        "title": terms.title,
        "name": me.name,
        "host": state.members[state.host].name,
        "structure": terms.structure,
        "small_blind": table.structure.small_blind,
        "big_blind": table.structure.big_blind,
        "ante": table.structure.ante,
        "tournament": terms.tournament,
        "against_bots": not others and any(member.bot for member in state.members.values()),
        "players": [each.name for each in others if each.name in nets or each.has_played],
        "bots": sum(bool(member.bot) for _, member in entrants),
        "hands_dealt": state.hands,
        "status": _status(game),
        "is_host": key == state.host,
        "seated": player is not None,
        "net": nets.get(me.name),
        "place": player and player.place,
    }


def _status(game: HostedGame) -> str:
    if game.is_closed:
        return "closed"
    if game.whole.is_over:
        return "over"
    return "paused" if game.state.paused else "playing" if game.state.started else "waiting"
