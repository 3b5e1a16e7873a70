"""What a tournament's hand states: the buy-in, places, prizes, bounties, rebuys and add-ons."""

import re
from collections.abc import Iterator, Mapping
from typing import Final

from sidepot.history.formats.lines import MAX_LINE
from sidepot.history.formats.pokerstars.header import GG, STARS
from sidepot.history.formats.spacing import plain_spaces, single_spaced
from sidepot.history.records.event import TournamentEvent, event_of
from sidepot.history.records.money import currency_code
from sidepot.history.records.record import UNNAMED, Record
from sidepot.history.tournaments.amounts import PLAY_MONEY, Price, Prize, price_in, prize_in
from sidepot.history.tournaments.report import Report, seconds_of

_WORDS: Final = re.compile(
    r" (?:finished|wins|re-buys|takes|Ranking|Prize|PRIZE|Re-?buy(?:in)?|Add-?[Oo]n)\b"
)
_FINISH: Final = re.compile(
    r" (?:finished (?:the tournament )?in (\d{1,7})(?:st|nd|rd|th)?(?: place)?|wins the tournament"
    r"|Ranking (\d{1,7}))(?: and receive[ds] (.*?))?(?: - congratulations!|\.)?"
)
_PRIZE: Final = re.compile(r" Prize (?:Cash|Ticket) \[(.*)\]| wins (an entry .*|an? .*[Tt]icket.*)")
_BOUNTY: Final = re.compile(
    r" wins (?:the )?(\S+) (?:bounty )?for (?:eliminating|splitting the elimination) .*"
    r"| BOUNTY PRIZE \[(.*)\]"
)
_BOUGHT: Final = re.compile(r" (re-buys|takes the add-on) and receives \S+ chips for (.*?)\.?")
_BOUGHT_UNPRICED: Final = re.compile(r" (?:(Re-?buy(?:in)?)|Add-?[Oo]n)\b.*")
_OWN_SEAT: Final = re.compile(r"[\w +]{1,20}\[ME\] ?:(?= )")
"""Ignition names players by position, and marks the one whose history it is."""
_PLAY: Final = re.compile(r"\((?:play money|practice play)\)", re.IGNORECASE)
_IN_HEADER: Final = re.compile(
    r"^Tournament #\d+ (.*?) - Table|buyIn: (.*?) level| (\S+ [A-Z]{3}) Buy-in", re.MULTILINE
)
"""A buy-in without a fee, which a record does not keep."""
_IN_FILE_NAME: Final = re.compile(r" - (\$[\d.,]{1,12})-(\$[\d.,]{1,12}) - [^/\\]*$")
"""Most of Ignition's exports give the buy-in nowhere else."""
_NAME_EVENTS: Final = GG, "CoinPoker"
"""Their event is a name, which may hold any amount."""
_HEADER: Final = 800


def hand_reports(record: Record, content: object, file: str) -> Iterator[Report]:
    """One for the hero, and one for each other player of whom the hand's text tells a result."""
    if record.tournament in ("", "?"):
        return
    hero = None if record.hero is None or not record.names else record.names[record.hero]
    if event := event_of(record):
        yield from () if hero is None else [_of_own_table(record, hero, event)]
        return
    text = content if isinstance(content, str) else ""
    price = _price(record, text, file)
    blank = Report(record.site, record.tournament, is_summary=False)._replace(
        time=seconds_of(record.details), unit=price.unit, price=price.cents, fee=price.fee
    )
    if hero is not None and (session := getattr(content, "session", None)):
        yield _of_session(blank._replace(player=hero), session)
        return
    if record.site in _NAME_EVENTS:
        blank = blank._replace(name=str(record.details.get("event", "")))
    reports = {} if hero is None else {hero: blank._replace(player=hero)}
    for name, said in sorted(
        _result_lines(text, record, hero), key=lambda each: not _FINISH.match(each[1])
    ):
        report = reports.get(name) or blank._replace(player=name, is_hero=False)
        if (more := _with_line(report, said)) != report:
            reports[name] = more._replace(part=record.id)
    places = [report.place for report in reports.values() if report.place]
    stacks = record.setup.stacks
    is_last_table = len(stacks) in places and not record.unknown_stacks
    for report in reports.values():
        yield report._replace(all_chips=sum(stacks)) if is_last_table else report


def _of_own_table(record: Record, hero: str, event: TournamentEvent) -> Report:
    """Each hand that Sidepot dealt is a summary too, whatever format it was downloaded in."""
    return Report(
        UNNAMED,
        record.tournament,
        hero,
        name=event.name,
        time=seconds_of(record.details),
        unit=currency_code(event.unit),
        price=event.price,
        entries=event.entries,
        add_ons=event.add_ons,
        extras=event.extras,
        place=event.place,
        entrants=event.entrants,
        prize=event.prize,
        bounties=event.bounties,
    )


def _price(record: Record, text: str, file: str) -> Price:
    header, event = text[:_HEADER], str(record.details.get("event", ""))
    if not event and (found := _IN_HEADER.search(header)):
        event = "".join(found.groups(""))
    if not event and (found := _IN_FILE_NAME.search(file)):
        event = "+".join(found.groups())
    price = Price() if record.site in _NAME_EVENTS else price_in(event)
    if _PLAY.search(header):
        return price._replace(unit=PLAY_MONEY)
    # Elsewhere an amount may lack its sign only because the sign is a rare one.
    return Price() if price.unit == PLAY_MONEY and record.site != STARS else price


def _result_lines(text: str, record: Record, hero: str | None) -> Iterator[tuple[str, str]]:
    """Each line that may tell a result, as its player and the rest of it."""
    names = sorted(filter(None, record.names), key=len, reverse=True)
    for line in text.split("\n") if _WORDS.search(text := plain_spaces(text)) else ():
        if len(line) > MAX_LINE or not _WORDS.search(line):
            continue
        line = single_spaced(line.strip(), names)
        if hero is not None and (own := _OWN_SEAT.match(line)):
            yield hero, line[own.end() :]
            continue
        starts = ((n, start) for n in names for start in (f"{n} ", f"Player {n} "))
        if found := next((each for each in starts if line.startswith(each[1])), None):
            yield found[0], line[len(found[1]) - 1 :].removeprefix(" :")


def _with_line(report: Report, said: str) -> Report:
    if found := _FINISH.fullmatch(said):
        place = int(found[1] or found[2] or 1)
        # A winner gets something, even where the line does not say what.
        prize = prize_in(found[3] or "0") if found[3] or place > 1 else Prize()
        return _with_prize(report._replace(place=place), prize)
    if found := _BOUNTY.fullmatch(said):
        bounty = prize_in(found[1] or found[2] or "")
        return report._replace(bounties=report.bounties + (bounty.cents or 0))
    if found := _PRIZE.fullmatch(said):
        prize = prize_in(found[1] or found[2] or "")
        return _with_prize(report, prize) if prize.cents or not report.prize else report
    if found := _BOUGHT.fullmatch(said):
        return _with_chips(report, found[1] == "re-buys", price_in(found[2]).cents)
    if found := _BOUGHT_UNPRICED.fullmatch(said):
        return _with_chips(report, bool(found[1]), None)
    return report


def _with_chips(report: Report, is_rebuy: bool, cost: int | None) -> Report:
    return report._replace(
        rebuys=report.rebuys + is_rebuy,
        add_ons=report.add_ons + (not is_rebuy),
        extras=None if cost is None or report.extras is None else report.extras + cost,
    )


def _with_prize(report: Report, prize: Prize) -> Report:
    unit = report.unit or prize.unit
    return report._replace(prize=prize.cents, prize_unit=prize.unit, ticket=prize.ticket, unit=unit)


def _of_session(report: Report, session: Mapping[str, str]) -> Report:
    """iPoker puts a summary before the hands."""
    parts, total = (price_in(session.get(name, ""), 1) for name in ("buyin", "totalbuyin"))
    price, place = parts if total.cents is None else total, session.get("place", "")
    if price.unit != PLAY_MONEY:
        report = report._replace(price=price.cents, fee=parts.fee, unit=price.unit)
    report = report._replace(name=session.get("tournamentname", ""))
    if re.fullmatch("[1-9][0-9]{0,6}", place):
        prize = prize_in(session.get("win", ""))
        report = _with_prize(report._replace(place=int(place), part="session"), prize)
    return report._replace(unit=PLAY_MONEY) if session.get("mode", "real") != "real" else report
