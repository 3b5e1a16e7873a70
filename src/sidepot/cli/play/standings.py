"""Who is ahead: the ledger of a cash game, or the places of a tournament."""

from collections.abc import Iterator

from rich.table import Table as Grid

from sidepot.cli.play.game import TerminalGame
from sidepot.language.phrase import Amount, Fact, Language, Ordinal, Phrase


def finishes(game: TerminalGame, lang: Language) -> Iterator[Fact]:
    """Those whose tournament ended with the last hand."""
    table = game.table
    out = [
        (p.place, at, p.prize)
        for at, s in enumerate(table.dealt)
        if (p := table.players[s]) and p.place
    ]
    for place, at, prize in sorted(out, reverse=True):
        line = Phrase("{Who} {who:finishes|finish} {place}.")
        if prize:
            line = Phrase("{Who} {who:finishes|finish} {place}, for a prize of {prize}.")
        yield line(who=game.voice(lang).who(at), place=Ordinal(place), prize=prize)
    if len({place for place, _, _ in out}) < len(out):
        yield Phrase(
            "Those who began the hand with equal stacks tie, and share the prizes of their places."
        )


def standings(game: TerminalGame, lang: Language) -> Grid:
    table = game.table
    rows: list[tuple[str, ...]]
    if table.tournament:
        headings = Phrase("Stack"), Phrase("Place"), Phrase("Prize")
        players = sorted(filter(None, table.players), key=lambda p: (p.place or 0, -p.stack))
        rows = [
            (p.name, *(Amount(n).say(lang) if n else "" for n in (p.stack, p.place, p.prize)))
            for p in players
        ]
    else:
        headings = Phrase("Bought in"), Phrase("Stack"), Phrase("Net")
        rows = [
            (
                a.name,
                Amount(a.bought_in).say(lang),
                Amount(a.stack).say(lang),
                Amount(a.net).say(lang, "+"),
            )
            for a in sorted(table.ledger.accounts, key=lambda account: -account.net)
        ]
    after = Phrase("After {n} {n:hand|hands}")
    grid = Grid(after(n=table.hands_dealt - table.in_play).say(lang), box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading.say(lang), justify="right")
    for name, *figures in rows:
        grid.add_row(game.voice(lang, [name]).who(0).start(lang), *figures)
    return grid
