"""Reading and refereeing rooms' hands."""

import json

import pytest

from sidepot import FixedLimit, Hand
from sidepot.history import audit, check, parse, record_of, to_pokerstars
from tests.history.rooms import FILES, NETS, as_csv, nets_of, ohh_hand, pokernow_rows, write_all


def test_every_hand_gives_its_money(tmp_path):
    audits = list(check(write_all(tmp_path)))
    assert [each.problem.message for each in audits if each.problem] == []
    assert {each.id: nets_of(each) for each in audits if each.record} == NETS
    skipped = {each.id: each.other_game for each in audits if not each.record}
    assert skipped == {"107": None, "108": "Omaha Hi/Lo", "k4": "Pot Limit Omaha Hi"}


def test_the_terms_of_each_hand():
    records = {record.id: record for text in FILES.values() for record in parse(text)}
    assert records["101"].setup.dead_posts == ((3, 50),)
    assert [pot.rake for pot in audit(records["101"]).hand.result.pots] == [220, 80]
    assert [pot.rake for pot in audit(records["RC302"]).hand.result.pots] == [70, 45]
    assert (records["102"].setup.cap, records["102"].currency) == (4000, "EUR")
    assert (records["103"].tournament, records["103"].names[:2]) == ("900", ("vera", "away"))
    assert records["104"].setup.structure.bet_sizes == (100, 200)
    assert records["105"].setup.structure.name == "pot-limit"
    assert records["105"].setup.reverse_blinds
    assert (records["k2"].setup.bomb_pot, records["k2"].setup.boards) == (40, 2)
    assert records["k3"].names[records["k3"].hero] == 'an "na"'
    assert (records["201"].details["month"], records["201"].details["day"]) == (5, 4)


@pytest.mark.parametrize(
    ("file", "old", "new", "kind", "at", "message"),
    [
        ("stars.txt", "bo :D: calls $19", "bo :D: calls $18", "illegal", "", "should call $19,"),
        ("stars.txt", "raises $2 to $3", "raises $1 to $3", "illegal", "", "adds $2 to the bet"),
        ("stars.txt", "D: posts big blind $1", "D: posts big blind $2", "illegal", "", "post $1 "),
        ("stars.txt", "bo :D: bets $10", "Vera (SPB): bets $10", "illegal", "", "out of turn"),
        ("stars.txt", "anna: bets 60", "anna: bets 61", "illegal", "", "pot limit"),
        ("stars.txt", "vera: bets $2", "vera: bets $1", "illegal", "", "exactly $2"),
        ("stars.txt", "anna ($20 in", "anna ($21 in", "illegal", "to $20 and is all-in", "$1 left"),
        ("stars.txt", "bet (60)", "bet (50)", "mismatch", "", "take back 60"),
        ("stars.txt", "Total pot 60 ", "Total pot 61 ", "mismatch", "", "should be 60"),
        ("stars.txt", "Side pot-1 192", "Side pot-1 191", "mismatch", "", "should be 192"),
        ("stars.txt", "60 | Rake 0", "60 | Rake 1", "mismatch", "collected 60", "make 61"),
        ("stars.txt", "collected ($5.25)", "collected ($5.20)", "mismatch", "", "summary"),
        ("stars.txt", "80 from side pot-2", "80 from main pot", "mismatch", "", "no share"),
        ("stars.txt", "Board [2c 7d 9h]", "Board [2c 7d 9s]", "mismatch", "", "2c 7d 9h"),
        ("stars.txt", "gleb 13 leaves the table", "anna: tips $2", "unreadable", "", "move chips"),
        ("stars.txt", "gleb 13 leaves the table", "gleb: calls $2", "unreadable", "", "no seat"),
        (
            "stars.txt",
            "Zoom Hand #102",
            "Zoom Hand 102",
            "unreadable",
            "Table 'Birch'",
            "first line",
        ),
        ("stars_ru.txt", "делает колл $0.20", "кидает $0.20", "unreadable", "", "move chips"),
        ("gg.txt", "Jackpot $0.4", "Jackpot $0.5", "mismatch", "collected", "make $58.50"),
        ("gg.txt", "Cashout Risk ($7.5)\nb2", "Cashout Risk ($7)\nb2", "mismatch", "Seat 1", "$7."),
        ("pokernow.csv", "calls 100", "calls 60", "illegal", "", "should call 60,"),
        ("pokernow.csv", "(875)", "(876)", "mismatch", "", "next hand with 875"),
        ("pokernow.csv", "K♠, K♥, K♣", "K♦, K♥, K♣", "mismatch", "", "not made of"),
        ("pokernow.csv", "raises to 60", "donates 60", "unreadable", "", "move chips"),
        ("any.ohh", '"amount": 0.4', '"amount": 0.6', "illegal", '"Call"', "should call €0.40"),
        ("any.ohh", '"win_amount": 1.25', '"win_amount": 1.2', "mismatch", "", "collect €1.25"),
        ("any.ohh", "Added Chips", "Insurance", "unreadable", "", "move chips"),
        ("any.ohh", '"dealer_seat": 3,', '"dealer_seat": ,', "unreadable", "", "JSON"),
    ],
)
def test_a_problem_names_its_line_and_what_was_expected(
    problems, file, old, new, kind, at, message
):
    assert FILES[file].count(old) == 1
    (found,) = problems(FILES[file].replace(old, new))
    assert found["kind"] == kind
    assert (at or new) in found["at"]
    assert message in found["message"]


def test_the_wrong_winner_is_a_mismatch(problems):
    (found,) = problems(
        FILES["stars_ru.txt"]
        .replace("Анна: открывает [As Ah] (пару [тузы])", "Анна: сбрасывает руку")
        .replace("Борис 7: сбрасывает руку", "Борис 7: открывает [Ks Kh]")
        .replace("сбросил [Ks Kh]", "")
    )
    assert (found["kind"], found["hand"]) == ("mismatch", "201")


def test_nobody_gets_more_than_a_share_before_the_rake(problems):
    def paying(more, less):
        return (
            FILES["stars.txt"]
            .replace("€39.01", more)
            .replace("€39)", f"{less})")
            .replace("€39 ", f"{less} ")
        )

    assert problems(paying("€40", "€38.01")) == []
    assert [found["kind"] for found in problems(paying("€40.01", "€38"))] == ["mismatch"]


@pytest.mark.parametrize("cut", ["*** SUMMARY", "Vera (SPB): mucks", "$17\n", "ll-in"])
def test_a_record_that_stops_early_is_unfinished(problems, cut):
    text = FILES["stars.txt"]
    assert [found["kind"] for found in problems(text[: text.index(cut)])] == ["unfinished"]


def test_a_log_cut_at_either_end(problems):
    found = problems(as_csv(pokernow_rows()[8:-7]))
    assert [each["kind"] for each in found] == ["unfinished", "unfinished"]


def test_pokernows_first_wording():
    entries = [
        '-- starting hand #1  (dealer: "a @ 1") --',
        'Players stacks: "a @ 1" (100) | "b @ 2" (50)',
        '"a @ 1" posts a small blind of 1',
        '"b @ 2" posts a big blind of 2',
        '"a @ 1" raises with 6',
        '"b @ 2" calls with 6',
        "flop:  [2♣, 7♦, 9♥]",
        '"b @ 2" raises and all in with 44',
        '"a @ 1" folds',
        '"b @ 2" gained 56',
        "-- ending hand #1 --",
    ]
    (record,) = parse(as_csv(pokernow_rows(entries)))
    assert nets_of(audit(record)) == {"a": -6, "b": 6}


@pytest.mark.parametrize(("short", "raised"), [(30, 30), (25, 25)])
def test_pokernow_trims_a_raise_to_the_shorter_stack(short, raised):
    entries = [
        '-- starting hand #1  (No Limit Texas Hold\'em) (dealer: "a @ 1") --',
        f'Player stacks: #1 "a @ 1" (100) | #2 "b @ 2" ({short})',
        '"a @ 1" posts a small blind of 10',
        '"b @ 2" posts a big blind of 20',
        f'"a @ 1" raises to {raised} and go all in',
        '"b @ 2" folds',
        f'Uncalled bet of {raised - 20} returned to "a @ 1"',
        '"a @ 1" collected 40 from pot',
    ]
    (record,) = parse(as_csv(pokernow_rows(entries)))
    assert nets_of(audit(record)) == {"a": 20, "b": -20}


def test_a_blind_that_differs_from_the_hands_around_it(problems):
    entries = []
    for number, small in enumerate([1, 2, 1], 1):
        entries += [
            f'-- starting hand #{2 * number}  (No Limit Texas Hold\'em) (dealer: "a @ 1") --',
            'Player stacks: #1 "a @ 1" (100) | #2 "b @ 2" (100)',
            f'"a @ 1" posts a small blind of {small}',
            '"b @ 2" posts a big blind of 2',
            '"a @ 1" raises to 6',
            '"b @ 2" folds',
            'Uncalled bet of 4 returned to "a @ 1"',
            '"a @ 1" collected 4 from pot',
        ]
    (found,) = problems(as_csv(pokernow_rows(entries)))
    assert (found["hand"], found["kind"]) == ("4", "illegal")
    entries.insert(8, "The game's small blind was changed from 1 to 2.")
    assert problems(as_csv(pokernow_rows(entries))) == []


@pytest.mark.parametrize(
    ("structure", "bets", "back", "pot"),
    [
        ("No Limit", ["calls 100", "folds"], 30, 190),
        ("No Limit", ["calls 70", "folds"], 0, 190),
        ("No Limit", ["raises 100 to 170", "folds"], 100, 190),
        ("No Limit", ["raises 130 to 200", "folds"], 130, 190),
        ("Limit", ["raises 100 to 200", "folds"], 130, 190),
        ("No Limit", ["folds", "calls 20"], 0, 140),
        ("No Limit", ["folds", "calls 50"], 30, 140),
    ],
)
def test_rooms_differ_over_a_short_big_blind(structure, bets, back, pot):
    stakes = "100/200" if structure == "Limit" else "50/100"
    game = f"Hold'em {structure} - ({stakes})"
    (record,) = parse(
        f"""PokerStars Hand #1: Tournament #2, 1+1 {game} - 2020/01/01 1:00:00
        Table '2 1' 9-max Seat #3 is the button
        Seat 1: a (900 in chips)
        Seat 2: b (70 in chips)
        Seat 3: c (900 in chips)
        a: posts small blind 50
        b: posts big blind 70 and is all-in
        *** HOLE CARDS ***
        c: {bets[0]}
        a: {bets[1]}
        Uncalled bet ({back}) returned to {"a" if bets[0] == "folds" else "c"}
        *** FLOP *** [2c 7d 9h]
        *** TURN *** [2c 7d 9h] [3s]
        *** RIVER *** [2c 7d 9h 3s] [Jd]
        b: shows [As Ah]
        b collected {pot} from pot
        *** SUMMARY ***
        Total pot: {pot} | Rake 0
        """
    )
    assert nets_of(audit(record))["b"] == pot - 70


def test_a_skin_of_pokerstars_and_a_converters_walk():
    text = """Betfair Hand #7: Hold'em No Limit ($10/$20) - 2017/01/01 15:02:07
    Table '#1' 6-max Seat #3 is the button
    Seat 3: a ($2,040 in chips)
    Seat 5: b ($1,960 in chips)
    a: posts small blind $10
    b: posts big blind $20
    *** HOLE CARDS ***
    a: folds
    Uncalled bet ($20) returned to b
    b collected $10 from pot
    *** SUMMARY ***
    Total pot $10 | Rake $0.00
    Seat 3: a (small blind) mucked [9h 6d]
    """
    (record,) = parse(text)
    assert (record.site, nets_of(audit(record))) == ("Betfair", {"a": -10, "b": 10})


def test_ten_four_writes_totals_and_leaves_the_uncalled_bet_in_the_pot():
    (record,) = parse(ohh_hand("Ten-Four", 0.6, 0.6, pot=1.6, win=1.55))
    assert nets_of(audit(record)) == NETS["401"]


def test_ohh_in_a_list_on_one_line_or_cut_short(problems):
    hand = json.loads(ohh_hand())
    assert len(parse(json.dumps([hand, hand, hand["ohh"]]))) == 3
    (found,) = problems(ohh_hand()[:900] + "\n\n" + ohh_hand())
    assert found["kind"] == "unreadable"


def test_replay_picks_a_hand_and_tells_the_money_outside_the_pot(sidepot, tmp_path):
    write_all(tmp_path)
    told = sidepot("replay", tmp_path, "--hand", "#RC302").out
    assert told.count("Hand ") == 1
    assert "The house adds $2.50 to the pot." in told
    assert "b2, outside the pot: +$9.25, for cashing out the hand." in told
    assert "Net: a1 (+$12.90), b2 (-$15.65), c3 (-$1), Hero (+$6.85)" in told
    assert "бомб-пот" in sidepot("replay", tmp_path, "--hand", "2", "--lang", "ru").out
    assert "cancelled" in sidepot("replay", tmp_path, "--hand", "107").out
    assert json.loads(sidepot("replay", tmp_path, "--hand", "109", "--json").out)["stacks"] == [
        50,
        49.95,
    ]
    assert sidepot("replay", tmp_path, "--hand", "999")[::2] == (
        2,
        f"sidepot: {tmp_path} has no hand 999.\n",
    )


@pytest.mark.parametrize("straddle", ["posts big blind", "posts straddle", "straddle"])
@pytest.mark.parametrize("courtesy", ["", "anna: Table deposit $1,347.50"])
def test_converters_straddles_and_top_ups(straddle, courtesy):
    [record] = parse(f"""PokerStars Hand #5: Hold'em No Limit ($1/$2) - 2020/01/02 03:04:05
Table 'T' 6-max Seat #4 is the button
Seat 1: anna ($90 in chips)
Seat 2: boris ($90 in chips)
Seat 3: vera ($90 in chips)
Seat 4: gleb ($90 in chips)
anna: posts small blind $1
boris: posts big blind $2
vera: {straddle} $4
*** HOLE CARDS ***
gleb: calls $4
anna: folds
boris: folds
vera: raises $6 to $10
gleb: folds
Uncalled bet ($6) returned to vera
vera collected $11 from pot
{courtesy}
*** SUMMARY ***
Total pot $11 | Rake $0
""")
    assert nets_of(audit(record)) == {"anna": -1, "boris": -2, "vera": 7, "gleb": -4}


def test_all_in_protection_is_not_passed_over(problems):
    line = "anna is being treated as all-in"
    [found] = problems(FILES["stars.txt"].replace("bo :D: bets $10", f"{line}\nbo :D: bets $10"))
    assert (found["kind"], found["at"]) == ("unreadable", line)


@pytest.mark.parametrize(
    "level", ["Level3(60/120(0))", "  - Level3 (60/120)", "Level18(1,250/2,500(300))"]
)
def test_ggpokers_ways_to_name_a_level(level):
    assert "Level3 (80/160)" in FILES["gg.txt"]
    record = parse(FILES["gg.txt"].replace("Level3 (80/160)", level))[-1]
    assert nets_of(audit(record)) == NETS["TM300"]


def test_a_log_that_opens_with_a_bomb_pot_takes_the_blinds_that_follow():
    entries = [entry for entry, _, _ in reversed(pokernow_rows())]
    start = next(at for at, entry in enumerate(entries) if "starting hand #2" in entry)
    bomb_pot, following = parse(as_csv(pokernow_rows(entries[start:])))[:2]
    assert bomb_pot.setup.bomb_pot
    assert bomb_pot.setup.structure.big_blind == following.setup.structure.big_blind > 1


def test_a_cash_out_of_more_than_the_pot(problems):
    [problem] = problems(FILES["stars.txt"].replace("for Rs. 897.75", "for Rs. 8977.50"))
    assert (problem["kind"], "more than the pot" in problem["message"]) == ("mismatch", True)


@pytest.mark.parametrize(
    ("total", "kinds"),
    [
        ("Total pot 200 | Rake 0", []),
        ("Total pot 200 | Rake 150", ["mismatch"]),
        ("Total pot 200 Main pot 999. Side pot 1. | Rake 0", ["mismatch"]),
    ],
)
def test_a_pot_that_holds_an_uncalled_bet_must_still_add_up(problems, total, kinds):
    text = f"""PokerStars Hand #1: Tournament #1, Hold'em No Limit - Level V (100/200) - 2021/03/04
Table 'X' 9-max Seat #1 is the button
Seat 1: anna (3000 in chips)
Seat 2: boris (3000 in chips)
Seat 3: vera (3000 in chips)
boris: posts big blind 200
*** HOLE CARDS ***
vera: folds
anna: folds
boris collected 200 from pot
*** SUMMARY ***
{total}
"""
    assert [each["kind"] for each in problems(text)] == kinds


def test_a_seated_player_who_sits_out_instead_of_posting():
    text = """PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2021/03/04 12:00:00 ET
Table 'X' 9-max Seat #1 is the button
Seat 1: anna ($100 in chips)
Seat 2: away ($100 in chips)
Seat 3: boris ($100 in chips)
Seat 4: vera ($100 in chips)
away: sits out
boris: posts small blind $1
vera: posts big blind $2
*** HOLE CARDS ***
anna has 15 seconds left to act
anna: folds
boris: folds
Uncalled bet ($1) returned to vera
vera collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
"""
    assert nets_of(audit(parse(text)[0])) == {"anna": 0, "boris": -1, "vera": 1}
    dealt_in = text.replace("CARDS ***", "CARDS ***\nDealt to away [As Ah]")
    assert not audit(parse(dealt_in)[0]).ok


def test_an_uneven_small_blind_does_not_change_a_fixed_limit_level():
    hand = Hand(FixedLimit(10, 25), [15, 100])
    hand.call()
    [again] = parse(to_pokerstars(record_of(hand, tournament="1")))
    assert again.setup.structure.big_blind == 25
