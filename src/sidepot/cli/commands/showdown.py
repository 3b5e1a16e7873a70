"""`sidepot showdown`."""

import re
from typing import Annotated, Any, Final

from sidepot.cards import Card, format_cards, parse_cards
from sidepot.cli.display.colours import coloured, make_console
from sidepot.cli.language import help_text, language
from sidepot.cli.options import Json, Lang, argument, flag, whole_numbers
from sidepot.cli.terminal import UsageError, print_json
from sidepot.game.layout import BOARD_SIZES, HOLE_CARDS
from sidepot.game.result import Result
from sidepot.game.settlement import settle
from sidepot.language.phrase import Fact, Language, Phrase, Verbatim, in_a_row
from sidepot.rules.state import MAX_SEATS
from sidepot.words.events import tell
from sidepot.words.hands import card_name, cards_text, hand_name
from sidepot.words.pots import explain_pot, pot_summary
from sidepot.words.voice import Voice

HELP: Final = help_text(Phrase("Say who wins what, and why."))
_HANDS: Final = Phrase("Clockwise from the button's left: AsKd, Anna=AsKd, or fold.")
_FOLDED: Final = re.compile("f|fold|folded|muck|ф|фолд|пас", re.IGNORECASE)

Held = tuple[Card, ...] | None


def command(
    hands: Annotated[list[str], argument("HAND", _HANDS)],
    board: Annotated[str, flag("--board", Phrase("The five board cards."), "CARDS")] = "",
    paid: Annotated[
        str | None, flag("--paid", Phrase("What each put in: 20,50,100."), "CHIPS")
    ] = None,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    spoken, common = language(lang), parse_cards(board)
    names, held = _read_hands(hands)
    amounts = None if paid is None else whole_numbers(paid, "--paid", "20,50,100", len(held))
    _check(common, held, amounts)
    result, voice = settle(common, held, amounts), Voice(names)
    if as_json:
        print_json(_json(result, held, voice, spoken))
        return
    lines = [
        *_echo([board, *(hand.rpartition("=")[2] for hand in hands)]),
        *_lines(result, held, voice),
    ]
    console = make_console()
    for line in lines:
        console.print(coloured(line.say(spoken)), soft_wrap=not console.is_terminal)


def _read_hands(typed: list[str]) -> tuple[list[str], list[Held]]:
    names: list[str] = []
    held: list[Held] = []
    for word in typed:
        name, _, text = word.rpartition("=")
        cards = None if _FOLDED.fullmatch(text.strip()) else parse_cards(text)
        last = held[-1] if held else None
        # The shell splits an unquoted "As Kd" into two arguments.
        if cards and last and len(cards) == len(last) == 1 and not name:
            held[-1] = last + cards
        else:
            names.append(name.strip())
            held.append(cards)
    return names, held


def _check(board: tuple[Card, ...], held: list[Held], amounts: list[int] | None) -> None:
    live = [cards for cards in held if cards is not None]
    if len(board) != BOARD_SIZES[-1] and (len(live) > 1 or len(board) not in BOARD_SIZES):
        short = Phrase(
            'A showdown needs five board cards, as in --board "As Kd 7c 4h 2s", and this has '
            "{count}."
        )
        raise UsageError(short(count=len(board)))
    for cards in live:
        if len(cards) != HOLE_CARDS:
            raise UsageError(Phrase('A hand is two cards, not "{cards}".')(cards=cards_text(cards)))
    if not 2 <= len(held) <= MAX_SEATS or not live:
        raise UsageError(Phrase("Give 2 to 10 hands, of which at least one has not folded."))
    if amounts is not None and len(amounts) != len(held):
        uneven = Phrase(
            "--paid needs an amount for each of the {hands} hands, folded ones too, and has "
            "{count}."
        )
        raise UsageError(uneven(hands=len(held), count=len(amounts)))


def _echo(typed: list[str]) -> list[Fact]:
    """Cyrillic Т and Latin T look alike, so cards typed in Russian are named in full."""
    russian = [
        text
        for text in typed
        if re.search("[а-я]", text, re.IGNORECASE) and not _FOLDED.fullmatch(text.strip())
    ]
    names = [card_name(card) for text in russian for card in parse_cards(text)]
    return [Phrase("Read: {cards}.")(cards=in_a_row(names, ", "))] if names else []


def _lines(result: Result, held: list[Held], voice: Voice) -> list[Fact]:
    lines: list[Fact] = [Phrase("Board: {cards}")(cards=cards_text(result.boards[0]))]
    rankings = {shown.seat: shown.ranking for shown in result.shown}
    for seat, cards in enumerate(held):
        has: Fact | str = Phrase("folded") if cards is None else cards_text(cards)
        if ranking := rankings.get(seat):
            makes = Phrase("{cards}, {hand} ({five})")
            has = makes(cards=has, hand=hand_name(ranking), five=cards_text(ranking.best_five))
        lines.append(in_a_row([voice.who(seat), has], ": "))
    lines.append(Verbatim(""))
    lines += filter(None, [tell(result.returned, voice)] if result.returned else [])
    lines += [explain_pot(result, pot, voice) for pot in range(len(result.pots))]
    if any(result.paid):
        lines.append(Verbatim(""))
        lines += [
            Phrase("{who} takes {chips} ({net:+})")(who=voice.who(seat), chips=chips, net=net)
            for seat, (chips, net) in enumerate(zip(result.stacks, result.net, strict=True))
        ]
    return lines


def _json(result: Result, held: list[Held], voice: Voice, lang: Language) -> dict[str, Any]:
    rankings = {shown.seat: shown.ranking for shown in result.shown}
    hands: list[dict[str, Any] | None] = [
        None if cards is None else {"cards": format_cards(cards)} for cards in held
    ]
    for seat, ranking in rankings.items():
        hands[seat] = (hands[seat] or {}) | {
            "best_five": format_cards(ranking.best_five),
            "name": hand_name(ranking).say(lang),
        }
    returned = result.returned
    return {
        "board": format_cards(result.boards[0]),
        "hands": hands,
        "pots": [pot_summary(result, number, voice, lang) for number in range(len(result.pots))],
        "returned": returned and {"player": returned.seat + 1, "amount": returned.amount},
        "payouts": result.stacks,
        "net": result.net,
    }
