"""A player's leaks, as lines and as JSON."""

import shlex
from collections.abc import Iterator
from typing import Any, Final

from sidepot.language.phrase import Language, Phrase, Series, printable
from sidepot.study.filters import Filters, Within
from sidepot.study.leaks import LEAST_STACK, Comparison, Habits, skewing_filters
from sidepot.study.reference import reference

_TITLE: Final = Phrase(
    "Leaks of {name} in {n} {n:hand|hands}, beside the bot {bot} in the same seats:"
)
_NONE: Final = Phrase("No rate differs by more than chance allows.")
_NOT_COMPARABLE: Final = Phrase(
    "{name} has no hand to look for leaks in: that takes no-limit, no antes or straddles, and "
    "stacks of {least} big blinds or more."
)
_SKEWED: Final = Phrase(
    "Leaks are not looked for under {flags}: hands chosen by their cards, play or result cannot "
    "be set beside all of the bot's."
)
_TO_SEE: Final = Phrase("The first one's hands: {command}")


def why_no_leaks(filters: Filters, lang: Language) -> str | None:
    """None unless the filters skew the rates."""
    flags = [f"--{name}" for name in skewing_filters(filters)]
    return _SKEWED(flags=Series(flags)).say(lang) if flags else None


def leak_lines(player: str, habits: Habits, filters: Filters, lang: Language) -> Iterator[str]:
    if not habits.hands:
        yield _NOT_COMPARABLE(name=player, least=LEAST_STACK).say(lang)
        return
    yield _TITLE(name=player, n=habits.hands, bot=reference().bot).say(lang)
    leaks = habits.leaks()
    everywhere = {(leak.stat, leak.excess > 0) for leak in leaks if not leak.position}
    for leak in leaks:
        kind = leak.stat, leak.excess > 0
        if leak.position and kind in everywhere:
            continue
        yield f"  {leak.sentence.say(lang)}"
        for part in () if leak.position else leaks:
            if part.position and (part.stat, part.excess > 0) == kind:
                yield f"    {part.sentence.say(lang)}"
    if not leaks:
        yield f"  {_NONE.say(lang)}"
        return
    # A limit would count anew among the leak's hands, so no command lists just these.
    if not filters.limit:
        yield _TO_SEE(command=_listing(player, leaks[0], filters)).say(lang)


def _listing(player: str, leak: Comparison, filters: Filters) -> str:
    """The command that lists a leak's hands."""
    texts = {"player": printable(player)} | dict(filters.texts) | leak.filters
    for each in filters.conditions:
        if isinstance(each, Within) and each.field == "stack_bb":
            least = max(each.least, LEAST_STACK)
            texts["stack"] = f"{least:.15g}-{each.most:.15g}".replace("-inf", "+")
    flags = " ".join(f"--{name} {shlex.quote(text)}" for name, text in texts.items())
    return f"sidepot replay … --list {flags}"


def leaks_json(player: str, habits: Habits, lang: Language) -> dict[str, Any]:
    leaks = [leak.to_json() | {"message": leak.sentence.say(lang)} for leak in habits.leaks()]
    return {"player": player, "hands": habits.hands, "bot": reference().bot, "leaks": leaks}
