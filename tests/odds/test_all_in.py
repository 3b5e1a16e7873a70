"""Expected payouts, against the rulebook's own payout on every card that could come."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from sidepot import Hand, NoLimit, Phase, Rules, SetupError, parse_cards
from sidepot.cards import DECK
from sidepot.history import to_phh
from sidepot.history.records.record import Record
from sidepot.language.phrase import Percent
from sidepot.odds import all_in, chances, expected_payouts
from sidepot.odds.known import tally_known
from sidepot.odds.whole_boards import tally_boards
from sidepot.replay import telling
from sidepot.replay.records import lines_of
from tests.dealing import act, check_down, random_hand, rigged
from tests.test_imports import loads_neither

HOLES = ["AhKh", "AsKd", "9c9d", "QhJh"]


def dealt(holes, stacks, **terms):
    hand = Hand(NoLimit(1, 2), stacks, manual_deal=True, **terms)
    for seat, cards in enumerate(holes):
        hand.deal_hole(seat, cards)
    return hand


def all_in_on(streets, holes=HOLES, stacks=(31, 64, 64, 150), runs=1, **terms):
    """Checked round until the last of `streets`, and all-in there."""
    hand = dealt(holes, stacks, **terms)
    for cards in streets.split():
        check_down(hand).deal_board(cards)
    while hand.phase is Phase.BETTING:
        hand.all_in() if hand.legal.max_raise_to else hand.call()
    while hand.phase is Phase.RUNOUTS:
        hand.choose_runouts(runs)
    return hand


def mean_payouts(hand, count):
    seen = {card for cards in hand.hole_cards + hand.boards for card in cards}
    totals, ends = Counter(), list(permutations([c for c in DECK if c not in seen], count))
    for cards in ends:
        twin = hand.copy()
        for card in cards:
            twin.deal_board([card])
        for pot in twin.pots:
            for award in pot.awards:
                totals[award.pot, award.seat] += award.amount / len(ends)
    seats = range(len(hand.stacks))
    return [[totals[pot, seat] for seat in seats] for pot in range(len(twin.pots))], twin


@pytest.mark.parametrize(
    ("streets", "count", "terms"),
    [
        ("Th2h9s", 2, {}),
        ("Th2h9s 3c", 1, {"rules": Rules(rake_percent=5, rake_cap=9)}),
        ("Th2h9s 3c", 1, {"rake": 7, "cap": 45}),
        ("Th2h9s 3c", 1, {"rake": [3, 2], "rules": "online"}),
        ("Kc2h2s 3c", 2, {"rules": Rules(runouts=2), "runs": 2}),
        ("Th2h9s AcKsTd 3c 4h", 2, {"boards": 2}),
    ],
)
def test_the_mean_of_every_ending(streets, count, terms):
    hand = all_in_on(streets, **terms)
    means, finished = mean_payouts(hand, count)
    for table in (hand, finished, finished.view()):
        for compiled in (True, False):
            expected = expected_payouts(table, compiled=compiled)
            for pot, mean, paid in zip(expected.pots, means, finished.pots, strict=True):
                assert pot.payouts == pytest.approx(mean)
                assert (pot.amount, pot.rake) == (paid.amount, paid.rake)
            assert expected.board == hand.board
            assert expected.payouts == pytest.approx(list(map(sum, zip(*means, strict=True))))
    if "online" not in terms.values():
        assert expected_payouts(hand.view()) == expected_payouts(hand)


def test_before_the_flop_whatever_came():
    hand = act(rigged(["AhKh", "QsQd"], "Qc2c2d 3s 4s"), "a c")
    expected = expected_payouts(hand)
    assert expected.board == ()
    assert expected.payouts == pytest.approx([400 * 0.46214457245909607, 400 * 0.537855427540904])


def test_chips_are_conserved_and_settled_hands_pay_what_they_paid():
    rng, priced = Random(4), 0
    for _ in range(300):
        hand = random_hand(rng)
        expected = expected_payouts(hand)
        assert sum(expected.payouts) == pytest.approx(sum(hand.result.payouts))
        if len(expected.board) == 5 or len(hand.live) == 1:
            assert expected.payouts == hand.result.payouts
        else:
            priced += 1
    assert priced > 100


def test_nothing_while_there_is_betting_or_a_hidden_card():
    hand = act(dealt(HOLES[:3], [50, 200, 200]), "50 c c")
    assert hand.phase is Phase.BOARD
    assert expected_payouts(hand) is expected_payouts(hand.view()) is None
    assert chances(hand.view(0)) is None
    hidden = act(dealt(["AhKh", "????"], [50, 50], showdown="recorded"), "a c")
    assert expected_payouts(hidden) is chances(hidden) is None


def test_chances_follow_the_board():
    hand = all_in_on("Kc2h7s 3c", ["AhKh", "QsQd"], (50, 50), 2, rules=Rules(runouts=2))
    assert chances(hand.view()) == {0: (42 / 44, 0, 42 / 44), 1: (2 / 44, 0, 2 / 44)}
    hand.deal_board(parse_cards("Qc"))
    hand.deal_board(parse_cards("4d"))
    assert (chances(hand, 0)[1].share, chances(hand)[1].share) == (1, 0)
    with pytest.raises(SetupError, match="run must be from 0 to 1"):
        chances(hand, 2)


def test_replay_gives_the_chances_before_each_street(sidepot, tmp_path):
    file = tmp_path / "hand.phh"
    file.write_text(to_phh(act(rigged(["AhKh", "QsQd"], "Kc2h7s 3c 4d"), "a c")))
    lines = sidepot("replay", file).out.splitlines()
    told = [(line, lines[at + 1][:4]) for at, line in enumerate(lines) if "Chances" in line]
    assert [street for _, street in told] == ["Flop", "Turn", "Rive"]
    assert told[0][0] == "  Chances: Player 1 (A♥ K♥) 46.2%; Player 2 (Q♠ Q♦) 53.8%."
    assert "(Q♠ Q♦) 4,5%" in sidepot("replay", file, "--lang", "ru").out
    assert loads_neither("from sidepot.cli import main; main()", "replay", file)


def told(hand, monkeypatch, plain_all_ins=10**9):
    monkeypatch.setattr(all_in, "PLAIN_ALL_INS", plain_all_ins)
    telling._tally_of.cache_clear()
    lines = map(str, lines_of(Record(hand.setup, ()), hand))
    return [line for line in lines if "Chances" in line]


def test_replay_names_the_board_and_knows_the_cards_of_the_other(monkeypatch):
    hand = all_in_on("Kc2h7s 3c", ["AhKh", "QsQd"], (50, 50), 2, rules=Rules(runouts=2))
    hand.deal_board("Qc")
    hand.deal_board("4d")
    assert told(hand, monkeypatch) == [
        "  Chances, first board: Player 1 (A♥ K♥) 95.5%; Player 2 (Q♠ Q♦) 4.5%.",
        "  Chances, second board: Player 1 (A♥ K♥) 97.7%; Player 2 (Q♠ Q♦) 2.3%.",
    ]


def test_replay_says_the_same_once_it_loads_numpy(monkeypatch):
    hand = act(rigged(HOLES), "a c c c")
    assert told(hand, monkeypatch, 0) == told(hand, monkeypatch) != []


def test_arrays_count_the_boards_as_plain_python_does():
    rng = Random(2)
    for players, dead in (2, 0), (2, 5), (3, 0), (9, 2):
        cards = rng.sample(DECK, 2 * players + dead)
        holes = [tuple(cards[at : at + 2]) for at in range(dead, len(cards), 2)]
        assert tally_boards(holes, cards[:dead]) == tally_known(holes, (), cards[:dead])


def test_only_what_is_certain_is_shown_as_certain():
    shown = [Percent(part).say("en") for part in (0, 0.0001, 0.4621, 0.9999, 1)]
    assert shown == ["0.0%", "<0.1%", "46.2%", ">99.9%", "100.0%"]


def test_replay_gives_none_while_the_betting_goes_on(sidepot, tmp_path):
    file = tmp_path / "hand.phh"
    file.write_text(to_phh(check_down(rigged(["AhKh", "QsQd"]))))
    assert "Chances" not in sidepot("replay", file).out


def test_ranges_and_chances_load_no_numba():
    code = "from sidepot.odds import Range, chances, chances_of, next_cards, expected_payouts\n"
    assert loads_neither(code + "Range('15%'); chances_of(['AhKh', 'QsQd'], '2c7dJh')")


def test_dead_cards_cannot_come():
    hand = act(rigged(["KsKh", "AsAh", "Kd2c"], "3c8d9h 4s"), "c c c c c c a c f")
    # One king of the two is folded, and it is one card of the 42 that are left.
    assert expected_payouts(hand).payouts[0] == pytest.approx(402 * 2 / 44)
    assert expected_payouts(hand, dead="Kd2c").payouts[0] == pytest.approx(402 * 1 / 42)
    with pytest.raises(ValueError, match="As"):
        expected_payouts(hand, dead="As")
