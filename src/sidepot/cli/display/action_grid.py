"""A strategy as the 13 x 13 grid of starting hands, coloured by action."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, cycle
from typing import Final, Literal, NamedTuple

from rich.console import Console
from rich.text import Text

from sidepot.cards.card import RANKS
from sidepot.game.action import Action
from sidepot.language.phrase import Language, Phrase
from sidepot.odds.combos import CELL_NAMES, SIDE

# Backgrounds among the terminal's 256 colours. They differ in lightness too, for the colour-blind.
_COLOURS: Final = {"fold": 24, "call": 114}
_RAISE_COLOURS: Final = (216, 209, 203, 160, 124, 88, 52)
_DARK: Final = (_COLOURS["fold"], 160, 124, 88, 52)
_NAME: Final = 3
_WIDEST_CELL: Final = 7
_PLAIN_CELL: Final = 5
_KINDS: Final[dict[str, Literal["fold", "call", "raise"]]] = {
    "fold": "fold",
    "check_or_call": "call",
    "raise_to": "raise",
}
_RAISE_MARKS: Final = "BRSTUVWYZGHJKLMNOPQDE"
_PLAIN_KEY: Final = Phrase(
    "A cell has its main action, with its percentage if mixed. Suited hands are above the pairs."
)


class GridAction(NamedTuple):
    kind: Literal["fold", "call", "raise"]
    """A check is a call, and a bet is a raise. Later raises are drawn darker."""
    mark: str
    """One character that stands for it where there is no colour."""
    label: str
    """Its words in the key."""


def grid_actions(
    actions: Sequence[Action], labels: Sequence[str], faces_bet: bool = False
) -> list[GridAction]:
    """The smallest size is marked B, or R for a player who `faces_bet`."""
    marks = cycle(_RAISE_MARKS[faces_bet:])
    return [
        GridAction(
            _KINDS[action.kind],
            next(marks) if action.amount else "F" if action.kind == "fold" else "C",
            label,
        )
        for action, label in zip(actions, labels, strict=True)
    ]


def range_actions(lang: Language) -> list[GridAction]:
    """For the part of each hand that has left a range, and the part that is still in it."""
    gone, left = Phrase("played otherwise"), Phrase("here")
    return [GridAction("fold", "-", gone.say(lang)), GridAction("call", "+", left.say(lang))]


def action_grid(
    choices: Sequence[GridAction], cells: Mapping[str, Sequence[float]], console: Console
) -> list[Text]:
    """Lines of equal width. `cells` has each choice's weight for "AKs" and the like.

    A cell that is missing, or has no weight, is drawn as out of the range.
    """
    shares = {
        name: [weight / sum(weights) for weight in weights]
        for name, weights in cells.items()
        if sum(weights) > 0
    }
    rows = [CELL_NAMES[start : start + SIDE] for start in range(0, SIDE * SIDE, SIDE)]
    if console.color_system is None:
        heads = "  " + "".join(rank.ljust(_PLAIN_CELL) for rank in reversed(RANKS))
        lines = [
            f"{rank} " + "".join(_plain_cell(choices, shares.get(name)) for name in row)
            for rank, row in zip(reversed(RANKS), rows, strict=True)
        ]
        return [Text(line) for line in (heads, *lines)]
    styles = _styles(choices)
    width = min(max(console.width // SIDE, _NAME + 1), _WIDEST_CELL)
    return [
        Text.assemble(*(_cell(name.ljust(width), styles, shares.get(name)) for name in row))
        for row in rows
    ]


def grid_key(choices: Sequence[GridAction], console: Console, lang: Language) -> Iterator[Text]:
    """What the colours or the marks stand for."""
    if console.color_system is None:
        entries = [Text(f"{choice.mark} {choice.label}") for choice in choices]
        yield from _in_lines(entries, "   ", console.width)
        yield Text(_PLAIN_KEY.say(lang))
    else:
        pairs = zip(choices, _styles(choices), strict=True)
        entries = [Text(f" {choice.label} ", style) for choice, style in pairs]
        yield from _in_lines(entries, " ", console.width)


def _in_lines(entries: Sequence[Text], gap: str, width: int) -> Iterator[Text]:
    """No entry is cut in two."""
    line: list[Text] = []
    for entry in entries:
        if line and Text(gap).join([*line, entry]).cell_len > width:
            yield Text(gap).join(line)
            line = []
        line.append(entry)
    yield Text(gap).join(line)


def _styles(choices: Sequence[GridAction]) -> list[str]:
    raises = sum(choice.kind == "raise" for choice in choices)
    shades = (
        _RAISE_COLOURS[(2 * at + 1) * len(_RAISE_COLOURS) // (2 * raises)] for at in range(raises)
    )
    colours = [_COLOURS.get(choice.kind) or next(shades) for choice in choices]
    return [f"color({231 if colour in _DARK else 16}) on color({colour})" for colour in colours]


def _cell(label: str, styles: Sequence[str], shares: Sequence[float] | None) -> Text:
    """A bar behind the hand's name, with the most aggressive action on the left."""
    if shares is None:
        return Text(label, "dim")
    cell = Text(label)
    ends = [round(len(label) * share) for share in accumulate(reversed(shares))]
    for style, start, end in zip(reversed(styles), [0, *ends], ends, strict=False):
        cell.stylize(style, start, end)
    return cell


def _plain_cell(choices: Sequence[GridAction], shares: Sequence[float] | None) -> str:
    if shares is None:
        return "·".ljust(_PLAIN_CELL)
    most = max(shares)
    percent = round(100 * most)
    mark = choices[shares.index(most)].mark
    return f"{mark}{percent if percent < 100 else ''}".ljust(_PLAIN_CELL)
