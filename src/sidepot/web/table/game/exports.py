"""Past hands as a download holds them, with what study needs to know of their tournaments."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from sidepot.cards import format_cards
from sidepot.history import Record, record_of, to_phhs, to_pokerstars
from sidepot.history.records.event import EVENT
from sidepot.history.records.from_hand import game_number
from sidepot.history.records.money import BOUNTIES, SIGNS, currency_code
from sidepot.web.common.responses import Json
from sidepot.web.table.game import tournaments
from sidepot.web.table.game.archive import PastHand, Reader
from sidepot.web.table.game.hosted import HostedGame
from sidepot.web.table.game.ledger import cents_text
from sidepot.web.table.game.rabbit import rabbit_cards
from sidepot.web.table.game.records import PastTournament
from sidepot.web.table.game.state import FIRST_TABLE
from sidepot.web.table.messages import Terms

FileForm: TypeAlias = Literal["phh", "pokerstars"]


class Event(NamedTuple):
    """A tournament as it stands at the download."""

    summary: PastTournament
    evening: Terms
    """They give the table's name and the value of a chip."""

    def cents(self, chips: int) -> int:
        return round(100 * chips * Fraction(self.evening.chip_value or 1))


def events_of(game: HostedGame) -> dict[int, Event]:
    """By the tournament's number. One that was called off has none."""
    summaries = dict(game.records.tournaments)
    if game.director:
        summaries[game.state.tournaments] = tournaments.summary(game)
    terms = {number: each.terms for number, each in game.records.evenings.items()}
    present = game.state.terms.model_copy()
    return {n: Event(each, terms.get(each.evening, present)) for n, each in summaries.items()}


def file_stem(game: HostedGame) -> str:
    """The table's name, without the signs that a file's cannot hold, and its last day of play."""
    day = datetime.fromtimestamp(game.state.dealt_at, UTC).astimezone().date()
    words = re.findall(r"\w+", game.state.terms.title) or ["sidepot"]
    return "-".join([*words, day.isoformat()])


class Export(NamedTuple):
    """One reader's download from one table."""

    table_id: str
    reader: Reader | None
    form: FileForm
    events: Mapping[int, Event]

    def text_of(self, past: PastHand, place: int) -> str:
        """`place` is the hand's in the file, counted from 1."""
        record = self._record(past)
        if self.form == "phh":
            return "".join(to_phhs([record], first=place))
        return to_pokerstars(record)

    def _record(self, past: PastHand) -> Record:
        table_id, view = self.table_id, past.view(self.reader)
        tournament = table_id if past.tournament == 1 else f"{table_id} {past.tournament}"
        name = f"Sidepot {game_number(table_id)}"
        record = record_of(
            view,
            names=past.names,
            id=str(past.number),
            table=name if past.table == FIRST_TABLE else f"{name} {past.table}",
            time=datetime.fromtimestamp(past.dealt_at, UTC),
            tournament=game_number(tournament) if past.level else "",
        )
        more: Json = {"seats": [seat + 1 for seat in past.dealt], "seat_count": past.seats}
        if past.level:
            more["level"] = past.level
        if past.level and (event := self.events.get(past.tournament)):
            hero = None if view.seat is None else past.names[view.seat]
            more |= {"event": _buy_in(event), EVENT: _facts(event, past) | _result(event, hero)}
        if past.has_bounties:
            more[BOUNTIES] = True
        if past.rabbit:
            more["_cards_to_come"] = list(map(format_cards, rabbit_cards(past.hand) or ()))
        return replace(record, details={**record.details, **more})


def _buy_in(event: Event) -> str:
    """As the rooms write it, for trackers: the pool's part, any bounty, and no fee."""
    summary, evening = event
    code = currency_code(evening.currency).upper() if evening.chip_value else ""
    sign, bounty = SIGNS.get(code, ""), event.cents(summary.bounty)
    parts = event.cents(summary.buy_in) - bounty, *([bounty] if bounty else ()), 0
    text = "+".join(sign + cents_text(part).removesuffix(".00") for part in parts)
    return f"{text} {code}" if sign else text


def _facts(event: Event, past: PastHand) -> Json:
    summary, evening = event
    # Release 2 kept no prizes with a hand, and dealt a tournament at one table.
    prizes = past.prizes or [prize for prize in summary.prizes[: len(past.names)] if prize]
    return {
        "name": evening.title,
        "unit": evening.currency if evening.chip_value else "play money",
        "price": event.cents(summary.buy_in),
        "entrants": len(summary.results),
        "prizes": list(map(event.cents, prizes)),
        "other_stacks": list(past.other_stacks),
    }


def _result(event: Event, name: str | None) -> Json:
    summary, cents = event.summary, event.cents
    if (own := next((each for each in summary.results if each.name == name), None)) is None:
        return {}
    add_ons = int(name in summary.add_ons)
    return {
        "entries": own.entries,
        "add_ons": add_ons,
        "extras": cents(add_ons * summary.add_on_price),
        "bounties": cents(own.bounties),
        **({"place": own.place, "prize": cents(own.prize)} if own.place else {}),
    }
