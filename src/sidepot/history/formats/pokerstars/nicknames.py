"""Names that could be taken for a part of the format, and what is written in their place."""

import json
import re
from collections.abc import Sequence
from typing import Final

_LONGEST: Final = 60
_MISLEADING: Final = re.compile(
    r"\*\*|\[[2-9TJQKA][cdhs]|\| |[№\ufeff]|#\S*:|:(?!\S)|(?:Hand|Game|Tournament) #"
    r"|(?:#|[º°]|Nr\.)[\w -]*:|said[,:]|\bin chips"
    r"|(?:won|collected|bet|Risk|Cashout) \(|\((?:button|small blind|big blind)"
    r"|(?:^|\s)(?:collected|cashed out|showed|mucked|folded|(?:is )?sit(?:s|ting) out)\b"
    r"|^(?:Seat|Dealt|Uncalled|Total|Sidepot|Table|Cash|Hand) |Seat #?\d|Total pot|Dealt to"
    r"|Uncalled bet|^(?:Dealt|Seat)$",
    re.IGNORECASE,
)


def harmless(name: str) -> str:
    """The name as it is, or with underscores for its spaces and signs."""
    name = name[:_LONGEST].strip()
    return re.sub(r"\W", "_", name) + "_" if _MISLEADING.search(name) else name


def harmless_names(names: Sequence[str]) -> list[str]:
    """No two alike. A name that needs no change keeps its place before one that does."""
    written = [harmless(name) for name in names]
    for seat, name in enumerate(names):
        while written[seat] != name and written.count(written[seat]) > 1:
            written[seat] += "_"
    return written


def as_inert_json(by_seat: dict[int, str]) -> str:
    """JSON in which no word or sign of a name is left for another program to find."""

    def escaped(text: str) -> str:
        units = text.encode("utf-16-be", "replace").hex()
        return "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4))

    pairs = (f'{json.dumps(str(seat))}: "{escaped(text)}"' for seat, text in by_seat.items())
    return f"{{{', '.join(pairs)}}}"
