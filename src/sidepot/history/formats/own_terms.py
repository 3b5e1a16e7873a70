"""A hand's terms in full, for the few hands whose posts and stakes do not tell them.

PokerStars text and OHH name no house rules, and cannot say that a straddle was meant to be larger
than the stack that posted it. Sidepot adds this to such a hand, and other programs ignore it.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from sidepot.errors import SidepotError
from sidepot.game.hand import Hand
from sidepot.game.save import setup_from_json, setup_to_json
from sidepot.history.formats.lines import TooFineError
from sidepot.history.formats.positions import ROOM_RULES
from sidepot.history.formats.writing import PaidHand, read_back
from sidepot.history.records.entry import UnreadableError
from sidepot.language.phrase import Phrase


def with_terms_if_needed(
    paid: PaidHand, format: str, write: Callable[[dict[str, Any] | None], str]
) -> str:
    """The hand as `write` gives it without its terms, if that reads back as the same hand."""
    text, setup = write(None), paid.hand.setup
    structure = setup.structure
    is_plain = (
        setup.rules == ROOM_RULES
        and not (setup.dead_small_blind or setup.reverse_blinds)
        and not (setup.straddles or setup.posts or setup.dead_posts)
        and not (setup.bomb_pot or structure.ante or structure.big_blind_ante)
        and structure.bet_sizes[0] == structure.big_blind < min(setup.stacks)
    )
    if not is_plain:
        again = read_back(text, format)
        if not again.ok or not again.record or list(again.record.names) != paid.names:
            terms: dict[str, Any] = setup_to_json(setup) | {"decimals": paid.record.decimals}
            usual = asdict(ROOM_RULES) | {"rake_percent": setup.rules.rake_percent}
            terms["rules"] = {k: v for k, v in terms["rules"].items() if v != usual[k]}
            return write({k: v for k, v in terms.items() if k not in ("stacks", "rake")})
    return text


def hand_on_terms(terms: Any, stacks: list[int], rake: int, decimals: int) -> Hand:
    """A hand at its start."""
    try:
        if terms["decimals"] > decimals:
            raise TooFineError
        rules = asdict(ROOM_RULES) | terms["rules"]
        given = setup_from_json(terms | {"stacks": stacks, "rake": rake, "rules": rules})
        return Hand(**given, manual_deal=True)
    except SidepotError:
        raise
    except (LookupError, TypeError, ValueError):
        raise UnreadableError(Phrase("The hand's terms are damaged.")) from None
