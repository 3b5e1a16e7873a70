"""A player's leaks, as lines and as JSON."""

from collections.abc import Iterator
from typing import Any, Final

from sidepot.phrase import Language, Phrase
from sidepot.study.leaks import LEAST_STACK, Habits
from sidepot.study.reference import reference

_TITLE: Final = Phrase(
    "Leaks of {name} in {n} {n:hand|hands}, beside the bot {bot} in the same seats:",
    "Лики игрока {name} за {n} {n:раздачу|раздачи|раздач}, в сравнении с ботом {bot} на тех же "
    "местах:",
)
_NONE: Final = Phrase(
    "No rate differs by more than chance allows.",
    "Ни один показатель не отличается больше, чем допускает случайность.",
)
_NOT_COMPARABLE: Final = Phrase(
    "{name} has no hand to look for leaks in: that takes no-limit, no antes or straddles, and "
    "stacks of {least} big blinds or more.",
    "У игрока {name} нет раздач для поиска ликов: нужен безлимит без анте и стрэддлов, со стеками "
    "от {least} больших блайндов.",
)
_TO_SEE: Final = Phrase("The first one's hands: {command}", "Раздачи с первым из них: {command}")


def leak_lines(player: str, habits: Habits, lang: Language) -> Iterator[str]:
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
    flags = " ".join(f"--{name} {text}" for name, text in leaks[0].filters.items())
    yield _TO_SEE(command=f"sidepot replay … --list {flags}").say(lang)


def leaks_json(player: str, habits: Habits, lang: Language) -> dict[str, Any]:
    leaks = [leak.to_json() | {"message": leak.sentence.say(lang)} for leak in habits.leaks()]
    return {"player": player, "hands": habits.hands, "bot": reference().bot, "leaks": leaks}
