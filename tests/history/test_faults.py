"""Small files that were once read wrongly, and others of their kinds."""

import json
from datetime import UTC, datetime

import pytest

from sidepot import Hand, HistoryError, NoLimit
from sidepot.history import audit, check, parse, record_of, to_ohh, to_phh, to_pokerstars
from sidepot.history.conversion import convert
from sidepot.history.formats.registry import WRITTEN
from sidepot.history.records.clock import played_at
from tests.history.rooms import DATA, FILES, as_csv, in_cents, nets_of, pokernow_rows

FAULTS = DATA / "faults"
NETS = {
    "pokerstars-split-bounty.txt": {"Anna": 100, "Boris": 100, "Vera": -200},
    "pokerstars-raise-over-short-all-in.txt": {"Boris": 270, "Vera": -100, "Gleb": -170, "Anna": 0},
    "pokerstars-header-glued-to-a-cut-hand.txt": {"Anna": 10, "Boris": -10},
    "pokerstars-portuguese.txt": {"Anna": 98, "Boris": -19, "Vera": -79},
    "pokernow-listed-but-not-dealt-in.csv": {"Anna": 15, "Boris": -5, "Vera": -10},
    "pokernow-download.json": {"Anna": 10, "Boris": -10},
    "name-with-colon.txt": {"Anna:": 5, "Anna": -5},
    "add-to-pot.ohh": {"A": -1, "B": -2, "C": 13},
    "bonus.ohh": {"A": -1, "B": -2, "C": 53},
    "play-money.ohh": {"A": -1, "B": -2, "C": 3},
    "888-german-suits.txt": in_cents(Anna=6, Boris=-2, Vera=-2, Gleb=-2),
    "888-one-cent-rake.txt": in_cents(Anna=5, Boris=-2, Vera=-2, Gleb=-2),
    "888-snap-header-only.txt": in_cents(Anna=3, Boris=-1, Vera=-2, Gleb=0),
    "ggpoker-cash-out-and-split-pot.txt": in_cents(c1c1c1c1=39, Hero=-13, b0b0b0b0=-5),
    "ipoker-extra-small-blind-calls.xml": in_cents(Anna=50, Boris=-10, Vera=-20, Gleb=-20),
    "ipoker-extra-small-blind-raises.xml": in_cents(Anna=90, Boris=-10, Vera=-20, Gleb=-60),
    "partypoker-two-spaces.txt": in_cents(Anna=6, Boris=-2, Vera=-4),
    "pokerstars-spanish.txt": in_cents(Anna=68, Boris=-5, Vera=-70),
}


def text_of(name):
    return (FAULTS / name).read_text("utf-8")


def only(text):
    (record,) = parse(text)
    return audit(record)


@pytest.mark.parametrize("name", NETS)
def test_the_money_is_right_and_survives_each_export(name):
    *before, found = check(FAULTS / name)
    assert [each.problem.kind for each in before] == ["unfinished"] * ("header" in name)
    assert nets_of(found) == NETS[name]
    assert len(found.notes) == ("short-all-in" in name)
    for target in WRITTEN:
        kept = NETS[name] | ({"C": 3} if (name, target) == ("bonus.ohh", "pokerstars") else {})
        assert nets_of(only(convert(found, target).text)) == kept


@pytest.mark.parametrize(
    "line",
    [
        "Anna wins $1.50 for splitting the elimination of Vera and their bounty grows by $1",
        "Anna wins the $3.00 bounty for eliminating Vera",
        "Boris, Anna split the $3.00 bounty for eliminating Vera",
    ],
)
def test_a_bounty_moves_no_chips(line):
    text = text_of("pokerstars-split-bounty.txt").replace("Vera finished", f"{line}\nVera finished")
    assert nets_of(only(text)) == NETS["pokerstars-split-bounty.txt"]


def test_the_client_for_portugal():
    found = only("""\
Mão #77 da PokerStars:  Hold'em No Limit (0.01 €/0.02 € EUR) - 2026/08/29
Mesa 'Faia' 6-max Lugar #1 é o botão
Lugar 1: Ana (0.50 € em fichas)
Lugar 2: Rui (2 € em fichas)
Lugar 3: Eva (1 € em fichas)
Rui: é small blind 0.01 €
Eva: é big blind 0.02 €
*** CARTAS HOLE ***
Rui recebe [Ks Kh]
Ana: sobe 0.48 € para 0.50 € e está all-in
Eva está sem ligação
Rui: sobe 0.50 € para 1 €
Eva: iguala 0.98 € e está all-in
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [Jd]
*** SHOW DOWN ***
Rui: mostra [Ks Kh] (um par de Reis)
Eva: esconde a mão
Rui recebeu 0.95 € do secundário pote
Ana: mostra [As Ah] (um par de Ases)
Ana recebeu 1.42 € do principal pote
*** SUMÁRIO ***
Total pote 2.50 € Principal pote 1.42 €. Secundário pote 0.95 €. | comissão 0.13 €
Mesa [2c 7d 9h 3s Jd]
Lugar 1: Ana (Botão) mostrou [As Ah] e ganhou (1.42 €) com um par de Ases
Lugar 3: Eva (big blind) escondeu as cartas [Qs Qh]
""")
    assert (found.net, found.record.currency, found.record.hero) == ((-5, -100, 92), "EUR", 0)


@pytest.mark.parametrize(
    ("dealer", "waiting", "blinds"),
    [
        ('(dealer: "a @ 1")', 1, ['"b @ 2" posts a small blind of 5']),
        ('(dealer: "a @ 1")', 1, ["Dead Small Blind", None]),
        ("(dead button)", 2, ['"b @ 2" posts a small blind of 5']),
    ],
)
def test_pokernow_lists_players_who_wait_for_the_button(dealer, waiting, blinds):
    small = 0 if None in blinds else 5
    names = ["a @ 1", *(f"w{n} @ w{n}" for n in range(waiting)), *["b @ 2"] * bool(small), "c @ 3"]
    stacks = " | ".join(f'#{seat} "{name}" (500)' for seat, name in enumerate([*names, "d @ 4"], 1))
    entries = [
        f"-- starting hand #7  (No Limit Texas Hold'em) {dealer} --",
        f"Player stacks: {stacks}",
        blinds[0],
        '"c @ 3" posts a big blind of 10',
        '"d @ 4" folds',
        '"a @ 1" raises to 30',
        *['"b @ 2" folds'] * bool(small),
        '"c @ 3" folds',
        'Uncalled bet of 20 returned to "a @ 1"',
        f'"a @ 1" collected {20 + small} from pot',
        "-- ending hand #7 --",
    ]
    nets = nets_of(only(as_csv(pokernow_rows(entries))))
    assert nets == {"a": 10 + small, "c": -10, "d": 0} | ({"b": -5} if small else {})
    entries.remove('"d @ 4" folds')
    assert only(as_csv(pokernow_rows(entries))).problem.kind == "illegal"


@pytest.mark.parametrize("order", ["1.60155E+14", "160155000000000", ""])
def test_a_log_with_news_before_its_stacks_and_a_rounded_order(order):
    entries = [entry for entry, _, _ in reversed(pokernow_rows())]
    for at in reversed([at for at, entry in enumerate(entries) if "starting hand" in entry]):
        entries.insert(at + 1, 'The player "x @ 9" joined the game with a stack of 300.')
    logged = pokernow_rows(entries)
    assert parse(as_csv([[entry, at, order] for entry, at, _ in logged])) == parse(as_csv(logged))


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ("collected $5.25", None),
        ("took the pot", None),
        ("took $5.25", None),
        ("collected ($5) and took $0.25", None),
        ("collected $5.20", "The summary gives vera $5.20, and the hand above it $5.25."),
        ("folded on the Turn", 'says of vera "folded"'),
    ],
)
def test_a_summary_is_held_only_to_what_it_says(problems, said, message):
    found = problems(FILES["stars.txt"].replace("collected ($5.25)", said))
    assert [message in each["message"] for each in found] == [True] * bool(message)


@pytest.mark.parametrize("summary", ["(177)", "(187)"])
def test_a_wrong_payout_does_not_hide_a_wrong_pot(summary):
    text = text_of("pokerstars-portuguese.txt").replace("177 ", "187 ").replace("(177)", summary)
    message = only(text).problem.message
    assert "The pot should be 177, and the record says 187." in message
    assert "Anna" in message


def ohh_of(found):
    return json.loads(to_ohh(found))["ohh"]


def actions_of(ohh, name):
    return [
        each for street in ohh["rounds"] for each in street["actions"] if each["action"] == name
    ]


def test_ohh_has_house_money_and_bonuses_in_its_own_fields():
    ohh = ohh_of(only(text_of("add-to-pot.ohh")))
    assert [each["amount"] for each in actions_of(ohh, "Add to Pot")] == [10]
    assert "_sidepot" not in ohh
    ohh = ohh_of(only(text_of("bonus.ohh")))
    assert ohh["pots"][0]["player_wins"] == [{"player_id": 2, "win_amount": 5, "bonus_amount": 50}]
    assert "_sidepot" not in ohh


def test_ohh_gives_other_programs_side_payments_as_adjustments():
    found = audit(parse(FILES["pokernow.csv"])[0])
    ohh = ohh_of(found)
    assert sorted(each["amount"] for each in actions_of(ohh, "Player Adjustment")) == [-5, -5, 5, 5]
    assert only(json.dumps({"ohh": ohh})).side_payments == found.side_payments
    del ohh["_sidepot"]
    assert nets_of(only(json.dumps({"ohh": ohh}))) == nets_of(found)


@pytest.mark.parametrize("code", ["XPM", "PPC", "Chips"])
def test_ohh_play_money(code):
    found = only(text_of("play-money.ohh").replace("XPM", code))
    assert (found.record.currency, found.record.decimals) == ("", 0)
    assert ohh_of(found)["currency"] == "XPM"


def test_ohh_has_every_field_of_a_tournament():
    assert ohh_of(only(text_of("pokerstars-split-bounty.txt")))["tournament_info"] == {
        "tournament_number": "9000001",
        "name": "$3.00+$3.00+$0.60 USD",
        "start_date_utc": "2021-03-04T17:00:00Z",
        "currency": "USD",
        "buyin_amount": 3,
        "fee_amount": 0.6,
        "bounty_fee_amount": 3,
        "initial_stack": 0,
        "type": "MTT",
        "flags": ["Bounty"],
        "speed": {"type": "Normal", "round_time": 0},
    }


def test_a_phh_time_is_in_its_zone_and_the_exported_id_is_as_before():
    (record,) = parse(text_of("time-zone.phh"))
    header = to_pokerstars(record).partition("\n")[0]
    assert header.endswith("2024/07/01 20:00:00 ET")
    assert header.startswith("PokerStars Hand #52349157319078045:")


@pytest.mark.parametrize(
    ("zone", "hour"),
    [
        ("time_zone='Asia/Tokyo'", 11),
        ("time_zone_abbreviation='MSK'", 17),
        ("time_zone='../x'", 20),
    ],
)
def test_other_zones(zone, hour):
    (record,) = parse(text_of("time-zone.phh").replace("time_zone='America/New_York'", zone))
    assert played_at(record.details) == datetime(2024, 7, 1, hour, tzinfo=UTC)


@pytest.mark.parametrize("write", [record_of, to_phh, to_ohh, to_pokerstars])
def test_a_spot_and_a_voided_hand_are_refused(write):
    spot = Hand(NoLimit(1, 2), [200, 200], board="Ks7h2d", pot=60)
    spot.fold()
    voided = Hand(NoLimit(1, 2), [200, 200])
    voided.void()
    for hand, cause in ((spot, "given board and pot"), (voided, "voided")):
        for given in (hand, hand.view(0)):
            with pytest.raises(HistoryError, match=cause):
                write(given)


@pytest.mark.parametrize(
    ("old", "new"), [("($0.50/$1", "($3/$2"), ("($20 in", "($0 in"), ("[2c 7d 9h]", "[2c 7d]")]
)
def test_a_russian_verdict_has_no_english(sidepot, tmp_path, old, new):
    (tmp_path / "a.txt").write_text(FILES["stars.txt"].replace(old, new), "utf-8")
    told = json.loads(sidepot("check", tmp_path, "--lang", "ru", "--json").out)["problems"]
    assert told
    assert not [each for each in told if {"the", "must", "not"} & {*each["message"].split()}]
