"""Reviews as text: one hand with its decisions, and what many add up to."""

from collections.abc import Iterator, Mapping
from itertools import islice
from textwrap import shorten, wrap
from typing import Any, Final, cast

from sidepot.cards import format_cards, parse_cards
from sidepot.cli.display.columns import in_columns
from sidepot.cli.histories.cells import GAME_TYPES
from sidepot.game.hand import Hand
from sidepot.history.records.record import Record, voice_of
from sidepot.history.referee.audit import Audit
from sidepot.history.seats import names_of
from sidepot.language.phrase import Language, Percent, Phrase, decimal, printable
from sidepot.replay.records import ending_of, lines_of
from sidepot.replay.telling import narrate
from sidepot.study.groups import Group
from sidepot.study.reviews.facts import KINDS
from sidepot.study.reviews.totals import Total, Totals
from sidepot.study.reviews.wording import blinds
from sidepot.words.events import STREET_NAMES
from sidepot.words.positions import position_word

_WIDTH: Final = 100
_FACT: Final = "    · "
_JUDGED: Final = "    │ "
_HEADS: Final = Phrase("|Decisions|Inaccuracies|Mistakes|Blunders|Lost, bb|Per 100 hands")
_SUM: Final = Phrase(
    "{hands} {hands:hand|hands}: {n} {n:decision|decisions} judged, at a cost of {loss}."
)
_NOT_JUDGED: Final = Phrase("{n} {n:decision|decisions} could not be judged.")
_ON_READS: Final = Phrase(
    "{n} {n:decision hangs|decisions hang} on a read, and {n:is|are} not counted as a loss."
)


def hand_lines(audit: Audit, review: Mapping[str, Any], lang: Language) -> Iterator[str]:
    """Facts and judgements have different margins."""
    record, hand = cast(Record, audit.record), cast(Hand, audit.hand)
    decisions = {decision["at"]: decision for decision in review["decisions"]}
    yield from (line.say(lang) for line in islice(lines_of(record, hand), 2))
    for line in narrate(hand, voice_of(record)):
        yield "  " * (line.kind == "move") + line.text.say(lang)
        if decision := decisions.get(line.at):
            yield from _wrapped(" ".join(decision["text"]["facts"]), _FACT)
            yield from _judgement_lines(decision, names_of(record), lang)
    yield from (line.say(lang) for line in ending_of(audit))


def _judgement_lines(
    decision: Mapping[str, Any], names: tuple[str, ...], lang: Language
) -> Iterator[str]:
    text = decision["text"]
    cost = f", {blinds(-decision['loss_bb']).say(lang)}" if decision["loss_bb"] else ""
    yield from _wrapped(f"{text['verdict'].upper()}{cost}. {text['reason']}", _JUDGED)
    if decision["basis"] is None:
        return
    rows = [
        [
            each["label"],
            Percent(each["frequency"], 0).say(lang),
            blinds(each["value_bb"], "+").say(lang),
        ]
        for each in decision["options"]
    ]
    yield from (f"{_JUDGED}  {row}" for row in in_columns(rows))
    for seat, hands in decision["ranges"].items():
        if int(seat) != decision["seat"]:
            held = Phrase("{who} is taken to hold {hands}")
            if hands == "100%":
                held = Phrase("{who} is taken to hold any two cards")
            told = held(who=names[int(seat)], hands=hands).say(lang)
            yield from _wrapped(shorten(told, 3 * _WIDTH - 30, placeholder=" …"), _JUDGED)
    yield from _wrapped(text["basis"], _JUDGED)


def total_lines(by_type: Mapping[Group, Totals], lang: Language) -> Iterator[str]:
    """Cash games and tournaments are added up apart."""
    for place, game_type in enumerate(sorted(by_type)):
        if len(by_type) > 1:
            yield "\n" * bool(place) + GAME_TYPES[str(game_type.name)].say(lang)
        yield from _total_lines(by_type[game_type], lang)


def _total_lines(totals: Totals, lang: Language) -> Iterator[str]:
    lost = blinds(totals.all.loss_bb)
    yield _SUM(hands=totals.hands, n=totals.all.decisions, loss=lost).say(lang)
    if totals.not_judged:
        yield _NOT_JUDGED(n=totals.not_judged).say(lang)
    if totals.on_reads:
        yield _ON_READS(n=totals.on_reads).say(lang)
    if not totals.all.decisions:
        return

    def row(name: Phrase, total: Total) -> list[str]:
        counts = [
            total.decisions,
            *(total.verdicts[each] for each in ("inaccuracy", "mistake", "blunder")),
        ]
        losses = total.loss_bb, 100 * total.loss_bb / totals.hands
        return [
            name.start(lang),
            *map(str, counts),
            *(decimal(each, ",.1f", lang) for each in losses),
        ]

    heads = _HEADS.say(lang).split("|")
    streets = {street.name.lower(): name for street, name in STREET_NAMES.items()}
    rows = [heads, row(Phrase("in all"), totals.all)]
    for names, found in (streets, totals.by_street), (KINDS, totals.by_kind):
        rows += [[""] * len(heads), *(row(names[key], found[key]) for key in names if key in found)]
    yield ""
    yield from (line.rstrip() for line in in_columns(rows))
    if totals.costliest:
        yield ""
        yield Phrase("The costliest decisions. To see a hand in full, add --hand and its id.").say(
            lang
        )
    for hand, decision in totals.costliest:
        facts, text = decision["facts"], decision["text"]
        cards = [
            format_cards(parse_cards(each)) for each in (facts["cards"], *facts["boards"]) if each
        ]
        yield Phrase("{loss}  {hand}  {who}, {position}, {cards}, {street}: {played}")(
            loss=blinds(-decision["loss_bb"]),
            hand=hand or "—",
            who=decision["player"],
            position=position_word(decision["position"]),
            cards=" | ".join(cards),
            street=text["street"],
            played=text["played"],
        ).say(lang)
        yield from _wrapped(text["reason"], _JUDGED)


def _wrapped(text: str, margin: str) -> list[str]:
    return wrap(printable(text), _WIDTH, initial_indent=margin, subsequent_indent=margin)
