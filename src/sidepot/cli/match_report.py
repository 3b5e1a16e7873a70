"""A match between bots as a table, as JSON and as a chart."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Final

from sidepot.arena import Fault, Match, Standing
from sidepot.cli.columns import in_columns
from sidepot.cli.plots import Chart, Line
from sidepot.rules.structures import Structure
from sidepot.words.events import STRUCTURE_NAMES
from sidepot.words.phrase import Language, Phrase, decimal, in_a_row, printable

_MOST_POINTS: Final = 500
_HEADINGS: Final = Phrase(
    "Bot|bb/100|95% interval|Variance saved|VPIP|PFR|Aggression|Faults",
    "Бот|бб/100|Интервал 95%|Дисперсия ниже на|VPIP|PFR|Агрессия|Сбои",
)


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
        if len(self._points) > _MOST_POINTS:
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
            Phrase("Win rate so far, with its 95% interval", "Винрейт и его интервал 95%"),
            Phrase("Hands", "Раздачи"),
            Phrase("bb/100", "бб/100"),
        )
        title, across, up = (label.say(lang) for label in labels)
        return Chart(title, across, up, lines)


def match_lines(
    match: Match, stakes: Structure, is_complete: bool, lang: Language
) -> Iterator[str]:
    if not is_complete:
        yield Phrase("Stopped early. So far:", "Матч прерван. Пока сыграно:").say(lang)
    yield Phrase(
        "{hands} {hands:hand|hands} in {sets} duplicate {sets:set|sets} "
        "({game}, {seats} seats, seed {seed})\n",
        "{hands} {hands:раздача|раздачи|раздач}, {sets} {sets:комплект|комплекта|комплектов} "
        "({game}, {seats} {seats:место|места|мест}, --seed {seed})\n",
    )(
        hands=match.hands,
        sets=match.sets,
        game=in_a_row([STRUCTURE_NAMES[stakes.name], f"{stakes.small_blind}/{stakes.big_blind}"]),
        seats=match.seats,
        seed=str(match.seed),
    ).say(lang)
    rows = [_HEADINGS.say(lang).split("|"), *(_cells(each, lang) for each in match.standings)]
    if not match.first_faults:
        rows = [row[:-1] for row in rows]
    yield from in_columns(rows)


def fault_lines(fault: Fault, seed: int, lang: Language) -> Iterator[str]:
    threw = Phrase(
        "{bot}, as player {player} (seat {seat}), throws in hand {hand}:",
        "{bot} (игрок {player}, view.seat = {seat}) падает с ошибкой в раздаче {hand}:",
    )
    cheated = Phrase(
        "{bot}, as player {player} (seat {seat}), acts illegally in hand {hand}:",
        "{bot} (игрок {player}, view.seat = {seat}) делает недопустимый ход в раздаче {hand}:",
    )
    what = threw if fault.kind == "exception" else cheated
    # A history counts players from 1, and a view and a refusal count seats from 0.
    facts = what(bot=fault.bot, player=fault.seat + 1, seat=fault.seat, hand=fault.hand_number)
    yield "\n" + facts.say(lang)
    yield from map(printable, (fault.traceback or fault.message).splitlines())
    yield Phrase(
        "\nTo meet it again in this process, add --seed {seed} --workers 1. The hand, as PHH:\n",
        "\nЧтобы повторить в этом процессе, добавьте --seed {seed} --workers 1. Раздача в PHH:\n",
    )(seed=str(seed)).say(lang)
    yield fault.phh


def match_json(
    match: Match | None, stakes: Structure, seed: int, is_complete: bool, fault: Fault | None
) -> dict[str, Any]:
    faults = [fault] if fault else match.first_faults if match else ()
    return {
        "hands": match.hands if match else 0,
        "sets": match.sets if match else 0,
        "complete": is_complete,
        "seed": seed,
        "structure": stakes.name,
        "blinds": [stakes.small_blind, stakes.big_blind],
        "bots": [
            asdict(each) | {"interval": each.interval}
            for each in (match.standings if match else ())
        ],
        "faults": [_fault_json(each) for each in faults],
    }


def _fault_json(fault: Fault) -> dict[str, Any]:
    fields = asdict(fault)
    fields["player"] = fields.pop("seat") + 1
    return fields


def _name(standing: Standing) -> str:
    return printable(standing.name) + (f" x{standing.seats}" if standing.seats > 1 else "")


def _cells(standing: Standing, lang: Language) -> list[str]:
    def figure(value: float | None, form: str) -> str:
        return "-" if value is None else decimal(value, form, lang)

    edges = [figure(edge, "+z.1f") for edge in standing.interval or (None,)]
    return [
        _name(standing),
        figure(standing.bb_per_100, "+z.1f"),
        Phrase(" to ", " … ").say(lang).join(edges),
        *(figure(rate, "z.0%") for rate in (standing.variance_saved, standing.vpip, standing.pfr)),
        figure(standing.aggression, ".1f"),
        str(standing.faults),
    ]
