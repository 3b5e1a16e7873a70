"""A player's leaks, as lines and as JSON."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Final

from sidepot.cli.histories.cells import GAME_TYPES
from sidepot.game.tallies import CHANCE
from sidepot.history.seats import NO_CARDS, Seat
from sidepot.language.phrase import Fact, Language, Phrase, Series, in_a_row, printable
from sidepot.rules.state import MAX_SEATS
from sidepot.study.bands import LEAST_PLAYERS, LEAST_STACK
from sidepot.study.costs import Mistake, costly_habits
from sidepot.study.filters import Filters, Within
from sidepot.study.groups import GAME_TYPE
from sidepot.study.leaks import Comparison, Habits, skewing_filters

_TITLE: Final = Phrase("Leaks of {name} in {n} {n:hand|hands}")
_COSTS: Final = Phrase("What costs the most, in {n} reviewed {n:hand|hands}:")
_NO_HABIT: Final = Phrase("No mistake comes up in more than one reviewed hand.")
_NOT_REVIEWED: Final = Phrase(
    "{n} {n:hand is|hands are} not reviewed yet. To count what {n:it costs|they cost}, first run: "
    "{command}"
)
_NO_CARDS: Final = Phrase("Only hands with known cards can be reviewed.")
_RATES: Final = Phrase("Rates outside those of professionals in the same seats:")
_NONE: Final = Phrase("None, as far as {n} {n:hand|hands} can show.")
_NOT_COMPARED: Final = Phrase(
    "Not compared: {n} {n:hand|hands}. Sound rates are known only for no-limit with {players} or "
    "more players, no antes or straddles, and stacks of {least} big blinds or more."
)
_SKEWED: Final = Phrase(
    "Rates are not compared under {flags}: hands chosen by their cards, play or result cannot be "
    "set beside all hands."
)
_TO_SEE: Final = Phrase("The first one's hands: {command}")
_NAMED_HANDS: Final = 3


class Findings:
    """What one player's hands and their reviews show."""

    def __init__(self) -> None:
        self.habits = Habits()
        self.played = self.reviewed = self.left = 0
        self.mistakes: dict[str, list[Mistake]] = defaultdict(list)
        """By the type of game, since a tournament's big blinds are not money."""

    def add(self, seat: Seat, mistakes: list[Mistake] | None, is_compared: bool) -> None:
        """`mistakes` is None if the hand has no review."""
        self.played += 1
        if is_compared:
            self.habits.add(seat, mistakes or ())
        if mistakes is not None:
            self.reviewed += 1
            self.mistakes[str(GAME_TYPE.group_of(seat.game).name)] += mistakes
        elif seat.combo != NO_CARDS and (seat.flags & CHANCE["vpip"] or seat.street):
            self.left += 1


def why_no_leaks(filters: Filters, lang: Language) -> str | None:
    """None unless the filters skew the rates."""
    flags = [f"--{name}" for name in skewing_filters(filters)]
    return _SKEWED(flags=Series(flags)).say(lang) if flags else None


def leak_lines(player: str, found: Findings, filters: Filters, lang: Language) -> Iterator[str]:
    yield _TITLE(name=player, n=found.played).say(lang)
    rates = () if skewing_filters(filters) else _rate_lines(player, found, filters)
    for indent, line in *_cost_lines(player, found, filters), *rates:
        yield "  " * indent + line.say(lang)


def _cost_lines(player: str, found: Findings, filters: Filters) -> Iterator[tuple[int, Fact]]:
    if found.reviewed:
        yield 1, _COSTS(n=found.reviewed)
    for game_type, mistakes in sorted(found.mistakes.items()):
        if len(found.mistakes) > 1:
            yield 1, GAME_TYPES[game_type]
        for habit in (habits := costly_habits(mistakes)):
            hands = [printable(str(hand)) for hand in habit.hands[:_NAMED_HANDS]]
            worst = Phrase("Worst: {hands}")(hands=", ".join(hands))
            yield 2, in_a_row([habit.sentence, worst]) if all(hands) else habit.sentence
        if not habits:
            yield 2, _NO_HABIT
    if found.left:
        flags = _flags(dict(filters.texts) | {"player": player})
        yield 1, _NOT_REVIEWED(n=found.left, command=f"sidepot review … {flags}")
    elif not found.reviewed:
        yield 1, _NO_CARDS


def _rate_lines(player: str, found: Findings, filters: Filters) -> Iterator[tuple[int, Fact]]:
    leaks, compared = found.habits.leaks(), found.habits.hands
    if compared:
        yield 1, _RATES
    everywhere = {(leak.stat, leak.is_more) for leak in leaks if not leak.position}
    listed = [e for e in leaks if not e.position or (e.stat, e.is_more) not in everywhere]
    for leak in listed:
        yield 2, leak.sentence
        for part in () if leak.position else leaks:
            if part.position and (part.stat, part.is_more) == (leak.stat, leak.is_more):
                yield 3, part.sentence
    if compared and not leaks:
        yield 2, _NONE(n=compared)
    # A limit would count anew among the leak's hands, so no command lists just these.
    if leaks and not filters.limit:
        yield 1, _TO_SEE(command=_listing(player, listed[0], filters))
    if others := found.played - compared:
        yield 1, _NOT_COMPARED(n=others, players=LEAST_PLAYERS, least=LEAST_STACK)


def _listing(player: str, leak: Comparison, filters: Filters) -> str:
    """The command that lists a leak's hands."""
    texts = {"player": player} | dict(filters.texts) | leak.filters
    for each in filters.conditions:
        if isinstance(each, Within) and each.field == "stack_bb":
            least = max(each.least, LEAST_STACK)
            texts["stack"] = f"{least:.15g}-{each.most:.15g}".replace("-inf", "+")
        elif each.field == "players":
            sizes = filter(each.test, range(LEAST_PLAYERS, MAX_SEATS + 1))
            texts["players"] = ",".join(map(str, sizes))
    return f"sidepot replay … --list {_flags(texts)}"


def _flags(texts: Mapping[str, str]) -> str:
    return " ".join(f"--{name} {shlex.quote(printable(text))}" for name, text in texts.items())


def leaks_json(player: str, found: Findings, lang: Language) -> dict[str, Any]:
    leaks = found.habits.leaks()
    return {
        "player": player,
        "hands": found.habits.hands,
        "reviewed": found.reviewed,
        "not_reviewed": found.left,
        "costs": [
            habit.to_json()
            | {"type": game_type, "hands": habit.hands, "message": habit.sentence.say(lang)}
            for game_type, mistakes in sorted(found.mistakes.items())
            for habit in costly_habits(mistakes)
        ],
        "leaks": [leak.to_json() | {"message": leak.sentence.say(lang)} for leak in leaks],
    }
