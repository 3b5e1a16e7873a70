"""Dealing a tournament, and telling of the moves between tables. The `Director` has the rules."""

from collections.abc import Callable, Sequence

from sidepot.cards import Card
from sidepot.language.phrase import Phrase, translations
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.state import Moved
from sidepot.words.notices import tell_notice
from sidepot.words.voice import Voice


def held(game: HostedGame) -> str | None:
    """What this table waits for. It is asked again whenever another table's pause ends."""
    if game.director is None or not game.last.is_rested:
        return None
    if all(last.is_rested for last in game.state.last_hands.values()):
        return None  # no other would ask
    table = game.director.table(game.number)
    return None if table.can_deal else table.waits_for or "players"


def deal(game: HostedGame, shuffle: Callable[[], Sequence[Card]]) -> list[HostedGame]:
    """At those tables that may, of all whose pause is over. Nobody leaves any other."""
    director, state, had_begun = game.tournament, game.state, game.tournament.has_begun
    game.last.is_rested, before = True, game.tables
    rested = [at for at, last in state.last_hands.items() if last.is_rested or not had_begun]
    director.reseat(rested)
    game.follow()
    if game.has_many_tables and not had_begun:
        rested = list(game.tables)
        game.note(Phrase("The seats are drawn."))
    elif len(game.tables) == 1 < len(before):
        game.note(Phrase("The final table is set."))
    else:
        for number in sorted(before.keys() - game.tables.keys()):
            game.note_quietly(Phrase("Table {number} has closed.")(number=number))
    tables = (director.table(number) for number in rested if number in game.tables)
    decks = {each.number: shuffle() for each in tables if each.can_deal and not each.needs_reseat}
    dealt = director.deal(now=state.played, tables=list(decks), paced=True, decks=decks)
    tell_moves(game)
    return [game.at(table.number) for table in dealt]


def tell_moves(game: HostedGame) -> None:
    """To the player, and at both tables. The draw would be a line for everyone."""
    state = game.state
    for move in game.director.moves[state.moves_told :] if game.director else ():
        state.moves_told += 1
        tables = set() if move.reason == "draw" else {move.from_table, move.to_table}
        for number in sorted(tables & game.tables.keys()):
            game.at(number).note(tell_notice(move, Voice()), "hand")
        if not (member := game.named(move.name)).bot:
            text = translations(tell_notice(move, Voice([move.name], 0)))
            member.moved = Moved(n=state.lines, left=move.from_table, to=move.to_table, text=text)
