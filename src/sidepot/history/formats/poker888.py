"""888poker text, and its skins'. It gives no rake, no pot and no uncalled bet."""

import re
from typing import Final

from sidepot.history.formats import common_lines as common
from sidepot.history.formats.amounts import buy_in_from, currency_in, structure_in
from sidepot.history.formats.text_hand import (
    ActionWordings,
    Header,
    TextHand,
    pattern,
    start_pattern,
)
from sidepot.history.records.clock import details_of
from sidepot.history.records.entry import Entry
from sidepot.rules.structures import FixedLimit

_TITLE: Final = r"\*{5} [^*\n]{1,60} Hand History for Game "
_HEADER: Final = pattern(
    _TITLE
    + r"(?P<id>\w{1,40}) \*{5}.*\s+(?P<stakes>$$/$$) Blinds (?P<game>.*?) - \*\*\*(?P<time>.*)"
    r"\s+(?P<table>(?:Table|Tournament) .*)"
)
_TABLE: Final = re.compile(
    r"(?:Tournament #(?P<tournament>\d+)(?P<buy_in>.*?)(?: - Table (?P<number>#\d+))?"
    r"|Table (?P<name>.*?))(?: (?P<size>\d\d?) Max)?(?: \((?P<money>[^()]*)\))?"
)


class _Hand(TextHand):
    START = start_pattern(_TITLE + r"(?:(?P<id>\w{1,40}) \*)?")
    ACTIONS = ActionWordings(
        ("fold", " folds"),
        ("check", " checks"),
        ("call", r" calls \[ ?$$ ?\]"),
        ("add", r" (?:bets|raises) \[ ?$$ ?\]"),
        ("ante", r" posts ante \[ ?$$ ?\]"),
        ("small", r" posts small blind \[ ?$$ ?\]"),
        ("big", r" posts big blind \[ ?$$ ?\]"),
        ("both", r" posts dead (?:big )?blind \[ ?$$ ?\+ ?$$ ?\]"),
        ("dead", r" posts dead (?:small )?blind \[ ?$$ ?\]"),
        ("straddle", r" (?:posts straddle|straddles) \[ ?$$ ?\]"),
        ("show", " shows @@"),
        ("muck", " mucks(?: @@)?"),
        ("collect", r" collected \[ ?$$ ?\]"),
        ("nothing", " did not show (?:his|her|their) hand"),
    )
    LINES = (
        ("seat", pattern(r"Seat (\d\d?): (.*) \( ?$$ ?\)")),
        ("street", pattern(r"\*\* Dealing (flop|turn|river) \*\* @@")),
        common.DOWN_CARDS,
        common.BUTTON,
        common.DEALT,
        ("nothing", pattern(r"\*\* Summary \*\*|Total number of players.*|#Game No.*")),
    )

    @staticmethod
    def header(text: str) -> Header | None:
        if not (found := _HEADER.match(text)) or not (
            table := _TABLE.fullmatch(found["table"].strip())
        ):
            return None
        tournament = table["tournament"] or ""
        details = details_of(found["time"]) | buy_in_from(table["buy_in"] or "")
        details["table"] = table["name"] or f"{tournament} {table['number'] or ''}".strip()
        details |= {"seat_count": int(table["size"])} if table["size"] else {}
        is_play = re.search("play|practice", table["money"] or "", re.IGNORECASE)
        currency = "" if is_play else currency_in(found["stakes"])
        game, stakes = found["game"], (found[3], found[4])
        terms = structure_in(game), found.end(), details, stakes, currency, tournament
        return Header("888poker", found["id"], game, *terms)

    def read_line(self, text: str) -> bool:
        """An award may begin with `First runout`, or with that in the client's language."""
        if super().read_line(text):
            return True
        before, collected, amount = text.rpartition(" collected [")
        winners = [name for name in self.names if before.endswith(f" {name}") and ":" not in before]
        return bool(winners) and self.read_action(max(winners, key=len) + collected + amount)

    def cards_dealt(self) -> None:
        """A fold before the deal is a player's refusal to post a blind."""
        self.draft.moves[:] = [move for move in self.draft.moves if move.kind != "fold"]

    def find_blinds(self) -> None:
        table = self.draft.table
        stacks = [(who, "ante", player.stack) for who, player in enumerate(table.players)]
        if stacks and sorted(post[:3] for post in table.posts) == stacks:
            # When a BLAST's time is up, every stack goes in as an ante, and the header is noise.
            table.is_bomb_pot = True
            table.small_blind = table.big_blind = min(post.amount for post in table.posts)
            return
        super().find_blinds()
        if table.big_blind % 2 and table.small_blind == table.big_blind // 2:
            table.small_blind = 0  # the header halves an odd big blind: 0.12/0.25 for 0.10/0.25
        if table.structure == FixedLimit.name and self._first_big_bet() == 2 * table.big_blind + 1:
            table.big_bet = 2 * table.big_blind + 1  # and the small bet is half of an odd big one

    def _first_big_bet(self) -> int:
        moves = self.draft.moves
        deals = [at for at, move in enumerate(moves) if move.kind == "board"]
        return next((m.amount for m in moves[deals[1] :] if m.amount), 0) if deals[1:] else 0

    def finish(self) -> Entry:
        self.derive_rake(has_other_fees="Jackpot" in self.head.game)
        return super().finish()


split_hands, read_hand = _Hand.split, _Hand.read
