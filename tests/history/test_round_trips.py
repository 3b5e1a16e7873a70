"""Whatever the engine deals can be written in each format, and read back to the same money."""

import json
import random
from datetime import UTC, datetime

import pytest

from sidepot import Hand, HistoryError, NoLimit, Rules, format_cards
from sidepot.history import audit, check, parse, read, record_of, to_ohh, to_phh, to_pokerstars
from tests.dealing import act, move_at_random, random_hand, rare_terms, rigged
from tests.history.rooms import DATA

WRITERS = [to_pokerstars, to_ohh]
AWKWARD = ["Al", "Al: folds", 'O"Neil (5 in chips)', "Seat 1", "Пётр [x]", "Al collected 3", "=1+1"]


def read_back(text):
    (record,) = parse(text)
    found = audit(record)
    assert found.ok, f"{found.problem.message}\n{text}"
    return found


@pytest.mark.parametrize("write", WRITERS)
def test_hands_with_rare_terms_keep_their_money(write):
    rng = random.Random(5)
    for _ in range(200):
        hand = Hand(**rare_terms(rng), rng=rng)
        while not hand.is_over:
            move_at_random(hand, rng)
        names = rng.sample(AWKWARD, len(hand.stacks))
        found = read_back(write(record_of(hand, names=names)))
        nets = dict(zip(names, hand.result.net, strict=True))
        assert dict(zip(found.record.names, found.net, strict=True)) == nets


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("showdown", ["show_all", "muck_losers", "manual"])
def test_a_view_under_any_house_rules_holds_its_own_cards_and_passes(write, showdown):
    rng = random.Random(showdown)
    for _ in range(70):
        hand = random_hand(rng, showdown=showdown)
        view = hand.view(rng.randrange(len(hand.stacks)))
        text = write(record_of(view))
        found = read_back(text)
        names = [f"Player {seat + 1}" for seat in range(len(hand.stacks))]
        order = [found.record.names.index(name) for name in names]
        assert tuple(found.net[seat] for seat in order) == hand.result.net
        assert [set(found.hand.hole_cards[seat]) for seat in order] == list(
            map(set, view.hole_cards)
        )


@pytest.mark.parametrize("write", [*WRITERS, to_phh])
def test_raked_side_pots_keep_their_money_through_two_formats(write):
    rng = random.Random(3)
    for _ in range(25):
        stacks = [rng.randint(1, most) for most in rng.sample([9, 60, 400, 900], 3)]
        rules = Rules(rake_percent=rng.choice([2.5, 5, 10]), rake_cap=rng.choice([None, 30]))
        hand = Hand(NoLimit(1, 2), stacks, rules=rules, rng=rng)
        while not hand.is_over:
            most = hand.legal.max_raise_to
            hand.raise_to(most) if most else hand.check_or_call()
        again = rng.choice([*WRITERS, to_phh])(read_back(write(hand)))
        assert read_back(again).net == hand.result.net


def test_pokerstars_text_line_by_line():
    hand = rigged(["AsAh", "KsKh", "QsQh"], "2c7d9h 3s 4d", stacks=[50, 200, 200])
    act(hand, "6 50 c c 20 f")
    time = datetime(2024, 7, 1, 16, 5, tzinfo=UTC)
    record = record_of(hand.view(1), names=["Anna", "Boris", "Vera"], table="Home", time=time)
    header, *lines = to_pokerstars(record).strip().split("\n")
    assert header.endswith(":  Hold'em No Limit (1/2) - 2024/07/01 12:05:00 ET")
    assert lines == [
        "Table 'Home' 6-max (Play Money) Seat #3 is the button",
        "Seat 1: Anna (50 in chips)",
        "Seat 2: Boris (200 in chips)",
        "Seat 3: Vera (200 in chips)",
        "Anna: posts small blind 1",
        "Boris: posts big blind 2",
        "*** HOLE CARDS ***",
        "Dealt to Boris [Ks Kh]",
        "Vera: raises 4 to 6",
        "Anna: raises 44 to 50 and is all-in",
        "Boris: calls 48",
        "Vera: calls 44",
        "*** FLOP *** [2c 7d 9h]",
        "Boris: bets 20",
        "Vera: folds",
        "Uncalled bet (20) returned to Boris",
        "*** TURN *** [2c 7d 9h] [3s]",
        "*** RIVER *** [2c 7d 9h 3s] [4d]",
        "*** SHOW DOWN ***",
        "Anna: shows [As Ah] (a pair of aces)",
        "Boris: shows [Ks Kh] (a pair of kings)",
        "Anna collected 150 from pot",
        "*** SUMMARY ***",
        "Total pot 150 | Rake 0",
        "Board [2c 7d 9h 3s 4d]",
        "Seat 1: Anna (small blind) showed [As Ah] and won (150) with a pair of aces",
        "Seat 2: Boris (big blind) showed [Ks Kh] and lost with a pair of kings",
        "Seat 3: Vera (button) folded on the Flop",
    ]


def test_ohh_amounts_are_what_each_action_adds():
    hand = act(rigged(["AsAh", "KsKh"]), "6 20 f")
    ohh = json.loads(to_ohh(hand))["ohh"]
    actions = [(each["action"], each["amount"]) for each in ohh["rounds"][0]["actions"]]
    bets = [each for each in actions if each[0] != "Dealt Cards"]
    assert bets == [("Post SB", 1), ("Post BB", 2), ("Raise", 5), ("Raise", 18), ("Fold", 0)]
    wins = [{"player_id": 0, "win_amount": 12}]
    assert ohh["pots"] == [{"number": 0, "amount": 12, "rake": 0, "player_wins": wins}]


def test_a_hand_in_pokerstars_text_is_found_by_its_number_at_the_table(sidepot, tmp_path):
    hands = {"41": act(rigged(["AsAh", "KsKh"]), "f"), "42": act(rigged(["QsQh", "KsKh"]), "f")}
    text = "".join(to_pokerstars(record_of(hand, id=id)) for id, hand in hands.items())
    (tmp_path / "hands.txt").write_text(text, "utf-8")
    told = sidepot("replay", tmp_path / "hands.txt", "--hand", "42").out
    assert ("Q♠ Q♥" in told, "A♠ A♥" in told) == (True, False)


def test_ids_are_stable_and_tell_hands_apart():
    def number(hand, **facts):
        return parse(to_pokerstars(record_of(hand, **facts)))[0].id

    one, other = (act(rigged([cards, "KsKh"]), "f") for cards in ("AsAh", "QsQh"))
    assert number(one) == number(one.copy()) != number(other)
    assert number(one.view(0), id="7", table="A") == number(one.view(1), id="7", table="A")
    assert number(one, id="7", table="A") != number(one, id="7", table="B")
    (record,) = parse(to_pokerstars(one))
    assert parse(to_pokerstars(record))[0].id == record.id


def test_a_card_shown_after_the_end_is_kept():
    hand = act(rigged(["AsAh", "KsKh"]), "f")
    hand.expose(0, "Ah")
    for write in (to_phh, *WRITERS):
        cards = read_back(write(hand.view())).hand.hole_cards
        assert [format_cards(filter(None, held)) for held in cards] == ["Ah", ""]


@pytest.mark.parametrize("write", WRITERS)
def test_an_unfinished_hand_is_refused(write):
    with pytest.raises(HistoryError, match="Player 2 is to act"):
        write(Hand(NoLimit(1, 2), [200, 200]))


@pytest.mark.parametrize("suffix", ["phhs", "ohh", "txt"])
def test_what_the_first_release_wrote_always_reads(suffix):
    """These files hold Sidepot's own fields. They are never written anew."""
    nets = [found.net for found in check(DATA / f"written.{suffix}")]
    assert nets == [(-1, -5, 11), (20, 20, -40), (0, 0)]


def test_a_hand_keeps_the_id_that_the_first_release_gave_it():
    again = parse("".join(map(to_pokerstars, read(DATA / "written.phhs"))))
    assert [record.id for record in again] == [record.id for record in read(DATA / "written.txt")]


GRAMMAR = [
    *(
        "*** SUMMARY ***",
        "*** FLOP *** [As Kd 2c]",
        "A Hand #1:1.1.1",
        "Anna",
        "Anna:",
        "Anna: folds",
    ),
    *(
        "PokerStars Hand #2: Hold'em (1/2) - 2020/01/01",
        "Dealt to Anna",
        "Dealt",
        "to Anna",
        "Seat",
    ),
    *(
        "Uncalled bet (5) returned to Anna",
        "Anna collected 5 from pot",
        "Total pot 5",
        "Board [As]",
    ),
    *(
        "Table 'x' Seat #1 is the button",
        'Anna said, "',
        "Sidepot terms: {}",
        "(button)",
        "won (5)",
    ),
    *("Anna (5 in chips)", "is sitting out", "leaves the table", "Hand cancelled", "x" * 2000, "5"),
    *("mucked [Ah Ad]", "Anna_", "Anna__", "\ufeff", "Anna\nBoris", "Раздача PokerStars №1: 1.1.1"),
    *("Cash Drop to Pot : total 5", "pot not awarded", "Winamax Poker - CashGame - HandId: #1-1"),
]


@pytest.mark.parametrize("write", [to_phh, *WRITERS])
def test_no_nickname_changes_what_an_export_means(write):
    rng = random.Random(17)
    for _ in range(150):
        hand = random_hand(rng)
        names = rng.sample(GRAMMAR, len(hand.stacks))
        names[0] += rng.choice(["", " "]) + rng.choice(GRAMMAR)
        record = record_of(hand, names=names, table=rng.choice(GRAMMAR))
        found = read_back(write(record))
        nets = dict(zip(found.record.names, found.net, strict=True))
        assert sorted(nets.values()) == sorted(hand.result.net)
        for name, net in zip(names, hand.result.net, strict=True):
            assert nets[name] == net if name.isprintable() and names.count(name) == 1 else True


def test_other_programs_are_given_names_that_they_cannot_misread():
    hand = act(rigged(["AsAh", "KsKh", "QsQh"], stacks=[200] * 3), "f f")
    text = to_pokerstars(record_of(hand, names=["*** SUMMARY ***", "Anna:", "Roni (LBK) :D"]))
    assert (text.count("*** SUMMARY"), "Anna:" in text) == (1, False)
    assert "Seat 3: Roni (LBK) :D (200 in chips)" in text


def test_only_the_hero_is_dealt_to_and_the_other_cards_are_kept():
    record = record_of(act(rigged(["AsAh", "KsKh", "QsQh"], stacks=[200] * 3), "f f"))
    for hero, dealt in ((None, []), (1, ["Dealt to Player 2 [Ks Kh]"])):
        record.hero = hero
        text = to_pokerstars(record)
        assert [line for line in text.split("\n") if "[" in line] == dealt
        found = read_back(text)
        assert list(map(format_cards, found.hand.hole_cards)) == ["AsAh", "KsKh", "QsQh"]
        assert found.record.hero == hero


def test_a_cash_out_is_written_with_the_fee_that_trackers_look_for():
    record = next(each for each in read(DATA / "stars.txt") if each.id == "106")
    assert "anna cashed out the hand for ₹897.75 | Cash Out Fee ₹0\n" in to_pokerstars(record)
