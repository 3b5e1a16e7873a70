"""Drawing the table, the moves on offer and the standings, in 80 columns."""

from collections.abc import Iterator
from typing import Final

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from sidepot.cli.display.colours import coloured
from sidepot.cli.play.game import TerminalGame
from sidepot.game import events
from sidepot.game.table.notices import Finished
from sidepot.game.view import View
from sidepot.language.phrase import Amount, Fact, Language, Phrase, Verbatim, in_a_row
from sidepot.teaching import RANKINGS
from sidepot.words.events import STREET_NAMES, STRUCTURE_NAMES
from sidepot.words.hands import CATEGORY, cards_text
from sidepot.words.notices import tell_notice
from sidepot.words.pots import pot_name

WIDTH: Final = 78


def hand_title(game: TerminalGame) -> Fact:
    stakes = game.table.structure
    title = Phrase("Hand {number} · {game} {small}/{big}")(
        number=game.table.hands_dealt,
        game=STRUCTURE_NAMES[stakes.name],
        small=stakes.small_blind,
        big=stakes.big_blind,
    )
    ante = Phrase(", ante {ante}")(ante=stakes.ante)
    return in_a_row([title, ante], "") if stakes.ante else title


def draw_table(game: TerminalGame, lang: Language) -> RenderableType:
    view = game.view()
    seats = Grid(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    for heading, width, side in (
        (Verbatim(""), 1, "left"),
        (Verbatim(""), 6, "left"),
        (Verbatim(""), 9, "left"),
        (Phrase("Stack"), 8, "right"),
        (Phrase("Cards"), 7, "left"),
        (Phrase("Net") if view.is_over else Phrase("Bet"), 7, "right"),
        (Verbatim(""), 0, "left"),
    ):
        seats.add_column(heading.say(lang), min_width=width, justify=side)  # type: ignore[arg-type]
    for seat, player in enumerate(game.table.players):
        if player and (seat in game.table.dealt):
            at = game.table.dealt.index(seat)
            style = "bold" if seat == game.you else "" if at in view.live else "dim"
            seats.add_row(*_row(game, view, at, lang), style=style)
    title = Text(f"{hand_title(game).say(lang)} · {STREET_NAMES[view.street].say(lang)}")
    body = Group(_middle(view, lang), seats)
    return Panel(
        body, box.ROUNDED, title=title, title_align="left", border_style="green", width=WIDTH
    )


def draw_moves(view: View, lang: Language) -> Text:
    legal, seat = view.legal, view.seat or 0
    least, most = legal.min_raise_to, legal.max_raise_to
    whole = view.bets[seat] + view.stacks[seat]
    moves: list[Fact] = [Phrase("[f] fold")] if legal.can_fold else []
    call = Phrase("[c] call {call}")
    if legal.call == view.stacks[seat]:
        call = Phrase("[c] call {call}, all-in")
    moves.append(call(call=legal.call) if legal.call else Phrase("[c] check"))
    if least and most and least < whole:
        word = Phrase("raise to") if any(view.bets) else Phrase("bet")
        sizes = in_a_row([Amount(size) for size in sorted({least, most})], "–")
        moves.append(Phrase("[r] {word} {sizes}")(word=word, sizes=sizes))
    if most == whole:
        moves.append(Phrase("[a] all-in {most}")(most=most))
    moves.append(Phrase("[?] help"))
    text = Text(in_a_row(moves, "   ").say(lang))
    text.highlight_regex(r"\[.\]", "bold cyan")
    return text


def draw_rankings(lang: Language) -> RenderableType:
    rows = Grid(box=None, show_header=False, padding=(0, 0, 0, 2))
    for name, cards in RANKINGS:
        rows.add_row(name.start(lang), coloured(cards_text(cards)))
    return Group(Phrase("The hands, from the best down:").say(lang), rows)


def _middle(view: View, lang: Language) -> Text:
    board = " ".join([cards_text(view.board), *["··"] * (5 - len(view.board))]).strip()
    pots = view.pots
    total = sum(pot.amount for pot in pots) if view.is_over else view.pot
    line = Phrase("Board  {board}     Pot {pot}")(board=board, pot=total)
    text = coloured(line.say(lang))
    if len(pots) > 1:
        named = [
            in_a_row([pot_name(n, len(pots)), Amount(pot.amount)], ": ")
            for n, pot in enumerate(pots)
        ]
        listed = in_a_row(named, ", ").say(lang)
        text.append(("  " if len(text) + len(listed) < WIDTH - 8 else "\n") + f"({listed})", "dim")
    return text


def _row(game: TerminalGame, view: View, at: int, lang: Language) -> list[Text]:
    setup, cards = view.setup, view.hole_cards[at]
    # A dead button sits on an empty seat, and the last player to act stands in for it.
    roles = [
        (at == setup.button, Phrase("Button")),
        (at == setup.small_blind_seat, Phrase("SB")),
        (at == setup.big_blind_seat, Phrase("BB")),
    ]
    amount = Amount(view.result.net[at] if view.result else view.bets[at])
    return [
        Text("▶" if at == view.to_act else "", "yellow"),
        Text(game.voice(lang).who(at).start(lang)),
        Text(" ".join(role.say(lang) for has, role in roles if has), "yellow"),
        Text(Amount(view.stacks[at]).say(lang)),
        coloured(cards_text(cards) if all(cards) else "▒▒ ▒▒" if at in view.live else ""),
        Text(amount.say(lang, "+" if view.result else "") if amount.units else ""),
        Text(_status(view, at).say(lang)),
    ]


def _status(view: View, at: int) -> Fact:
    if view.result and (shown := [hand for hand in view.result.shown if hand.seat == at]):
        return CATEGORY[shown[0].ranking.category]
    if at not in view.live:
        is_mucked = view.result and at in view.result.mucked
        return Phrase("mucked") if is_mucked else Phrase("folded")
    if at in view.all_in_seats:
        return Phrase("all-in")
    for event in reversed(view.events):
        match event:
            case events.BoardDealt() | events.Ended():
                break
            case events.Checked(seat) if seat == at:
                return Phrase("check")
            case events.Called(seat) if seat == at:
                return Phrase("call")
            case events.Raised(seat) if seat == at:
                return Phrase("bet") if event.is_bet else Phrase("raise")
    return Verbatim("")


def finishes(game: TerminalGame, lang: Language) -> Iterator[Fact]:
    """Those whose tournament ended with the last hand."""
    table, voice = game.table, game.voice(lang)
    out = [
        (p.place, at, p.prize)
        for at, s in enumerate(table.dealt)
        if (p := table.players[s]) and p.place
    ]
    for place, at, prize in sorted(out, reverse=True):
        yield tell_notice(Finished(voice.names[at], place, prize), voice)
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
