"""A match between bots as a table, as JSON and as a chart."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Final

from sidepot.arena import Difference, Fault, Match, Standing
from sidepot.cli.display.columns import in_columns
from sidepot.cli.display.plots import Chart, Line
from sidepot.language.phrase import Fact, Language, Phrase, Series, decimal, in_a_row, printable
from sidepot.locales import ENGLISH, languages
from sidepot.rules.structures import Structure
from sidepot.words.events import STRUCTURE_NAMES

_MAX_POINTS: Final = 500
_HEADINGS: Final = Phrase("Bot|bb/100|95% interval|Variance saved|VPIP|PFR|Aggression|Faults")
_DIFFERENCE: Final = Phrase("\n{first} less {second}: {rate} bb/100 (95% interval {edges})")
_AIVAT: Final = Phrase("\nWith AIVAT, by the probabilities of {bots}.")
_CARDS_ONLY: Final = Phrase(
    "\nNo bot gives its probabilities, so AIVAT took out only the luck of the cards."
)
_FAILS: Final = {
    "exception": Phrase("throws"),
    "illegal": Phrase("acts illegally"),
    "timeout": Phrase("runs out of time"),
    "died": Phrase("dies"),
    "unreadable": Phrase("gives an answer that cannot be read"),
}


class Curve:
    """A match as it goes on, thinned so that memory stays flat."""

    def __init__(self) -> None:
        self.latest: Match | None = None
        self._points: list[Match] = []
        self._seen, self._stride = 0, 1

    def add(self, match: Match) -> None:
        self.latest = match
        if self._seen % self._stride == 0:
            self._points.append(match)
        self._seen += 1
        if len(self._points) > _MAX_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride

    def chart(self, lang: Language) -> Chart:
        assert self.latest is not None
        # The first intervals are so wide that they would flatten the rest.
        points = [*self._points[len(self._points) // 20 :], self.latest]
        hands, lines = [match.hands for match in points], []
        for standings in zip(*(match.standings for match in points), strict=True):
            rates = [each.bb_per_100 for each in standings]
            edges = [each.interval or (each.bb_per_100,) * 2 for each in standings]
            band = [low for low, _ in edges], [high for _, high in edges]
            lines.append(Line(_name(standings[0]), hands, rates, band))
        labels = (
            Phrase("Win rate so far, with its 95% interval"),
            Phrase("Hands"),
            Phrase("bb/100"),
        )
        title, across, up = (label.say(lang) for label in labels)
        return Chart(title, across, up, lines)


def match_lines(
    match: Match, stakes: Structure, is_complete: bool, lang: Language
) -> Iterator[str]:
    if not is_complete:
        yield Phrase("Stopped early. So far:").say(lang)
    yield Phrase("{hands} {hands:hand|hands}{how} ({game}, {seats} seats, seed {seed})\n")(
        hands=match.hands,
        how=_how_dealt(match),
        game=in_a_row([STRUCTURE_NAMES[stakes.name], f"{stakes.small_blind}/{stakes.big_blind}"]),
        seats=match.seats,
        seed=str(match.seed),
    ).say(lang)
    rows = [_HEADINGS.say(lang).split("|"), *(_cells(each, lang) for each in match.standings)]
    if not match.first_faults:
        rows = [row[:-1] for row in rows]
    yield from in_columns(rows)
    if match.aivat is not None:
        yield (_AIVAT(bots=Series(match.aivat)) if match.aivat else _CARDS_ONLY).say(lang)
    if match.difference:
        first, second = (each.name for each in match.standings[:2])
        rate, edges = _rate_and_interval(match.difference, lang)
        yield _DIFFERENCE(first=first, second=second, rate=rate, edges=edges).say(lang)


def _how_dealt(match: Match) -> Fact:
    how: list[Fact] = [Phrase(" each")] if match.difference else []
    if match.game_hands:
        how.append(Phrase(" in {n} {n:game|games}")(n=match.hands // match.game_hands))
    if match.dealing == "duplicate":
        how.append(Phrase(" in {n} duplicate {n:set|sets}")(n=match.sets))
    elif not match.game_hands:
        how.append(Phrase(", plain dealing"))
    return in_a_row(how, "")


def fault_lines(fault: Fault, seed: int, lang: Language) -> Iterator[str]:
    # A history counts players from 1, and a view and a refusal count seats from 0.
    facts = Phrase("{bot}, as player {player} (seat {seat}), {fails} in hand {hand}:")(
        fails=_FAILS[fault.kind],
        bot=fault.bot,
        player=fault.seat + 1,
        seat=fault.seat,
        hand=fault.hand_number,
    )
    yield "\n" + facts.say(lang)
    yield from map(
        printable,
        (fault.traceback or fault.cause.say(lang)).splitlines(),
    )
    yield Phrase(
        "\nTo meet it again in this process, add --seed {seed} --workers 1. The hand, as PHH:\n"
    )(seed=str(seed)).say(lang)
    yield fault.phh


def match_json(
    match: Match | None, stakes: Structure, seed: int, is_complete: bool, fault: Fault | None
) -> dict[str, Any]:
    faults = [fault] if fault else match.first_faults if match else ()
    return {
        "hands": match.hands if match else 0,
        "sets": match.sets if match else 0,
        "dealing": match and match.dealing,
        "game_hands": match and match.game_hands,
        "aivat": match and match.aivat,
        "complete": is_complete,
        "seed": seed,
        "structure": stakes.name,
        "blinds": [stakes.small_blind, stakes.big_blind],
        "bots": [_rate_json(each) for each in (match.standings if match else ())],
        "difference": match and match.difference and _rate_json(match.difference),
        "faults": [_fault_json(each) for each in faults],
    }


def _rate_json(rate: Standing | Difference) -> dict[str, Any]:
    return asdict(rate) | {"interval": rate.interval}


def _fault_json(fault: Fault) -> dict[str, Any]:
    fields = asdict(fault)
    del fields["cause"]
    fields |= {f"message_{lang}": fault.cause.say(lang) for lang in languages() if lang != ENGLISH}
    fields["player"] = fields.pop("seat") + 1
    return fields


def _name(standing: Standing) -> str:
    return printable(standing.name) + (f" x{standing.seats}" if standing.seats > 1 else "")


def _cells(standing: Standing, lang: Language) -> list[str]:
    shares = standing.variance_saved, standing.vpip, standing.pfr
    return [
        _name(standing),
        *_rate_and_interval(standing, lang),
        *(_figure(share, "z.0%", lang) for share in shares),
        _figure(standing.aggression, ".1f", lang),
        str(standing.faults),
    ]


def _rate_and_interval(rate: Standing | Difference, lang: Language) -> tuple[str, str]:
    edges = [_figure(edge, "+z.1f", lang) for edge in rate.interval or (None,)]
    return _figure(rate.bb_per_100, "+z.1f", lang), Phrase(" to ").say(lang).join(edges)


def _figure(value: float | None, form: str, lang: Language) -> str:
    return "-" if value is None else decimal(value, form, lang)
