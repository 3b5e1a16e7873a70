"""All of a game's tables at a glance."""

from sidepot.web.common.responses import Json
from sidepot.web.table.game import table_payloads, tournaments
from sidepot.web.table.game.hosted import HostedGame


def lobby_payload(game: HostedGame) -> Json:
    """During a hand a stack is what its player began it with."""
    members = game.state.members.items()
    bots = {member.name for _, member in members if member.bot}
    online = {member.name for key, member in members if member.bot or key in game.online}
    tables = [
        {
            "number": number,
            "players": [
                {"name": player.name, "seat": seat, "stack": player.stack}
                | {"online": player.name in online, "is_bot": player.name in bots}
                | {"sitting_out": player.sitting_out, "bounties": player.bounties}
                for seat, player in enumerate(table.players)
                if player and (player.stack or not game.director)
            ],
        }
        for number, table in game.tables.items()
    ]
    results = [each.model_dump() for each in tournaments.results(game)]
    return {"tables": tables, "results": results, "people": table_payloads.people(game)}
