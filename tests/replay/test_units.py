"""Every amount that a replay or a review tells is in the hand's own unit."""

import re
from decimal import Decimal
from itertools import islice
from pathlib import Path

import pytest

from sidepot.history import check
from sidepot.history.seats import names_of, seats_of
from sidepot.replay.records import ending_of, lines_of
from sidepot.study import review
from sidepot.web.study.payloads import replay_payload

DATA = Path(__file__).parents[1] / "history" / "data"
NO_AMOUNTS = (
    r"(10|[2-9])[♣♦♥♠]|[0-9.]+(%| bb)|\d+ (outs?|players?|boards)|[Ss]ide pot \d(?= \()|\d-bet"
)
AMOUNT = r"([$€£₹¥₽]?)([0-9][0-9,]*(?:\.[0-9]+)?)( [A-Z]{3,4}\b)?"


def texts_in(value):
    """In English, wherever they stand in a payload."""
    if isinstance(value, dict) and set(value) == {"en", "ru"}:
        yield value["en"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def amounts_in(text, record):
    """Each with what marks its currency."""
    for name in sorted({*names_of(record), *record.names}, key=len, reverse=True):
        text = re.sub(rf"(?<![\w$€£.,]){re.escape(name)}(?![\w]|[.,]\d)", "somebody", text)
    found = re.findall(AMOUNT, re.sub(NO_AMOUNTS, "", text))
    return [(Decimal(digits.replace(",", "")), sign + code) for sign, digits, code in found]


def check_hands(audits):
    """Returns how many amounts were in a currency."""
    count = 0
    for audit in (each for each in audits if seats_of(each)):
        record, unit = audit.record, Decimal(10) ** -audit.record.decimals
        payload = replay_payload(1, audit, seats_of(audit)[0])
        assert payload["money"]["decimals"] == record.decimals
        end = payload["replay"]["steps"][-1]["hand"]
        for pot, verdict in zip(audit.hand.result.pots, end["verdicts"], strict=True):
            told = [amount for amount, _ in amounts_in(verdict["reason"]["en"], record)]
            assert not pot.amount or told[0] == pot.amount * unit, (audit.id, verdict)
            assert not pot.rake or told[-1] == pot.rake * unit, (audit.id, verdict)
        command = [*islice(lines_of(record, audit.hand), 1, None), *ending_of(audit)]
        for text in [*texts_in(payload), *(line.say("en") for line in command)]:
            for _, mark in amounts_in(text, record) if record.currency and "#" not in text else ():
                assert mark, (audit.id, text)
                count += 1
    return count


def test_replays_of_each_room():
    assert check_hands(check(*DATA.glob("*.*"))) > 300


@pytest.mark.parametrize("room", ["ggpoker/layorx", "pokerstars", "ipoker", "pokernow", "wpn"])
def test_replays_of_real_hands(histories, room):
    check_hands(islice(check(histories / room), 80))


def test_a_review_in_cents():
    audit = next(each for each in check(DATA / "gg.txt") if each.record.decimals == 2)
    decisions = review(audit.record).as_dict(None)["decisions"]
    told = [each for text in texts_in(decisions) for each in amounts_in(text, audit.record)]
    most = Decimal(sum(audit.record.setup.stacks)) / 100
    raises = [each for one in decisions for each in one["options"] if each["kind"] == "raise_to"]
    assert told
    assert {float(each["action"].split()[-1]) - each["amount"] for each in raises} == {0}
    assert [(amount, mark) for amount, mark in told if mark != "$" or amount > most] == []
