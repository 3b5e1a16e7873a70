from random import Random

import numpy as np
import pytest

from sidepot import Action, Hand, NoLimit, Phase, Rules, Street, parse_cards
from sidepot.bots import make_bot
from sidepot.errors import SetupError
from sidepot.odds import Range, equity
from sidepot.odds.combos import combo_of
from sidepot.odds.icm import exact_values
from sidepot.strategy import Assumptions, GivenRange, Ground, NoAdvice, Rival, advise, play_of
from tests.dealing import act, rare_terms, rigged

FOLD, CALL = Action.fold(), Action.check_or_call()


def advice_at(hand, played=None, **assumed):
    return advise(hand.view(hand.to_act), Assumptions(**assumed), played)


def values(advice):
    return {option.action: option.value for option in advice.options}


def shown(advice, seat):
    return Range.from_weights(advice.ranges[seat].tolist())


def share(advice, seat, hands):
    held = advice.ranges[seat]
    return held @ np.array(Range(hands).weights()) / held.sum()


@pytest.mark.filterwarnings("error")
def test_any_decision_has_one_sound_table_or_a_reason():
    rng, grounds = Random(3), set()
    bots = make_bot("random", rng), make_bot("caller")
    for _ in range(8):
        hand = Hand(**rare_terms(rng), rng=rng)
        while hand.phase is Phase.BETTING:
            view = hand.view(hand.to_act)
            played = rng.choice(bots).act(view)
            if rng.random() < 0.3:
                advice = advise(view, played=played)
                if isinstance(advice, NoAdvice):
                    assert view.setup.boards > (2 if view.street else 1)
                else:
                    grounds.add(advice.ground)
                    assert played in values(advice)
                    assert values(advice).get(FOLD, 0) == 0
                    assert np.isfinite(list(values(advice).values())).all()
                    assert sum(each.frequency for each in advice.options) == pytest.approx(1, 1e-3)
                    for option in advice.options:
                        hand.copy().act(option.action)
                    for seat, weights in advice.ranges.items():
                        assert weights[combo_of(*hand.view(seat).cards)] > 0
            hand.act(played)
    assert len(grounds) >= 3


@pytest.mark.parametrize(
    ("moves", "price"),
    [("f 6 a", 54), ("f 6 c a", 54), ("f 6 c c c c c 9", 9), ("f 6 c c c c c a", 54)],
)
def test_a_last_call_is_worth_what_the_shown_range_and_the_price_give(moves, price):
    rules = Rules(rake_percent=5, rake_cap=4)
    holes = ["4c3c", "AsJd", "KhJh"] if moves != "f 6 a" else ["AsJd", "KhJh", "4c3c"]
    hand = act(rigged(holes, "Js8d2c 5h Td", [60] * 3, rules=rules), moves)
    advice, [rival] = advice_at(hand), set(hand.live) - {hand.to_act}
    cards, pot = hand.hole_cards[hand.to_act], hand.pot + price
    won = equity([cards, shown(advice, rival)], hand.board, exact=True).shares[0]
    assert advice.is_last_call
    assert advice.equity == pytest.approx(won, abs=1e-6)
    expected = (won * (pot - min(pot * 5 // 100, 4)) - price) / 2
    assert values(advice)[CALL] == pytest.approx(expected, abs=0.01)


def test_a_call_of_two_all_ins_plays_for_each_pot():
    hand = act(rigged(["KsKh", "QdQc", "AsAh"], stacks=[100, 100, 20]), "a a")
    advice = advice_at(hand, ranges=[GivenRange(2, "AA"), GivenRange(0, "AKo")])
    main = equity(["QdQc", Range("AKo"), Range("AA")], exact=True).shares[0]
    # Two aces are gone, so the side pot is not that of queens against ace-king alone.
    side = equity(["QdQc", Range("AKo")], dead="AsAh", exact=True).shares[0]
    assert values(advice)[CALL] == pytest.approx((60 * main + 160 * side - 98) / 2, abs=0.6)
    assert advice.error < 0.6


def test_prizes_count_at_any_depth():
    stacks, prizes = [200, 200, 200, 6], (1, 1, 1)
    hand = act(rigged(["7c2d", "AsKh", "8c3d", "9c4d"], stacks=stacks), "f f a")
    assert values(advice_at(hand, ranges=[GivenRange(0, "random")]))[CALL] > 20
    advice = advice_at(hand, prizes=prizes, ranges=[GivenRange(0, "random")])
    found = equity(["AsKh", "random"], exact=True)
    called = found.wins[0] + found.ties[0] * exact_values(stacks, prizes)[1]
    folded = exact_values([202, 198, 200, 6], prizes)[1]
    assert values(advice)[CALL] == pytest.approx((called - folded) / (3 / 303), abs=0.01)


@pytest.mark.parametrize("paid", [3, 13, 14])
def test_prizes_count_after_the_flop_in_a_large_field(paid):
    others, prizes = [10 * n for n in range(1, 13)], [20 - place for place in range(paid)]
    hand = act(rigged(["9c8c", "AsKh"], "Js8d2c 5h 4d", [40, 40]), "5 c c c c c")
    # Only the first player can win, so the other folds to any bet and never makes one.
    given = [GivenRange(0, "9c8c", Street.RIVER), GivenRange(1, "AsKh", Street.RIVER)]
    won, lost = (exact_values([each, 80 - each, *others], prizes)[0] for each in (45, 35))
    blind = 2 * (sum(prizes) - 14 * prizes[-1] * (paid == 14)) / (80 + sum(others))
    advice = advice_at(hand, prizes=prizes, other_stacks=others, ranges=given)
    assert values(advice)[CALL] == pytest.approx((won - lost) / blind, rel=0.02)


def test_a_given_range_holds_from_its_street_on():
    hand = rigged(["7c7d", "AsKh"], "Js8d2c 5h Td", [30, 30])
    given = [GivenRange(1, "JJ,88", Street.RIVER)]
    before = act(hand, "5")
    assert advice_at(before, ranges=given).options == advice_at(before).options
    river = advice_at(act(hand, "c c c c c c 8"), ranges=given)
    assert share(river, 1, "JJ,88") == 1
    assert values(river)[CALL] == pytest.approx(-4, abs=0.01)
    assert river.against(Rival.WIDER) is None
    with pytest.raises(SetupError, match="leave no hand"):
        advice_at(hand, ranges=[GivenRange(1, "7c7h", Street.RIVER)])


def test_a_call_is_worth_more_against_more_bluffs():
    hand = act(rigged(["9c8c", "AsKh"], "Js8d2c 5h 4d", [40, 40]), "5 c c c c c c 10")
    usual = advice_at(hand)
    less, more = usual.against(Rival.BLUFFS_LESS), usual.against(Rival.BLUFFS_MORE)
    assert values(less)[CALL] < values(usual)[CALL] < values(more)[CALL]
    odds = [each.bluffs / (1 - each.bluffs) for each in (less, usual, more)]
    # A bet of the pot and its call treble the pot.
    assert odds == pytest.approx([odds[1] / 3, odds[1], odds[1] * 2])
    assert values(advice_at(hand, rival=Rival.BLUFFS_MORE))[CALL] == pytest.approx(
        values(more)[CALL], abs=0.01
    )


def test_hands_that_only_beat_bluffs_mix_their_last_call():
    calls = []
    for cards in ("9c8c", "Tc8c", "Qc8c", "7c7d", "6c6d", "Ac5c", "9c5c", "3c3d", "Ac3c"):
        hand = act(rigged([cards, "AsKh"], "Js8d2c 5h 4d", [20, 20]), "5 c c c c c c a")
        calls.append(advice_at(hand).options[1])
    mixed = [call for call in calls if 0 < call.frequency < 1]
    assert mixed
    assert all(abs(call.value) <= 0.1 for call in mixed)


def test_a_rare_hand_is_solved_as_well_as_its_range():
    deck = "7c Qs 8c 9c 2d Qh 3d 4h 2c 3c 4c 5c 6c Td Jd Kd"
    hand = act(Hand(NoLimit(400, 800, ante=50), [33302, 6409, 3475, 24314], deck=deck), "a f c")
    advice = advice_at(hand, prizes=(50, 30, 20))
    likeliest = max(advice.options, key=lambda option: option.frequency)
    assert likeliest.value >= max(values(advice).values()) - advice.error


def test_a_limper_has_middling_hands_and_is_raised():
    advice = advice_at(act(rigged(["AsQs", "7c2d", "8c3d"]), "c"))
    assert share(advice, 2, "TT+,AQ+") < 0.1
    assert max(advice.options, key=lambda option: option.frequency).action.amount > 0
    assert "limper" in str(advice.assumed[0])


def test_a_huge_shove_is_read_as_strong_and_adds_nothing_to_the_error():
    holes = ["7c2d", "KsKh", "8c3d"]
    assert share(advice_at(act(rigged(holes), "a f")), 2, "66+,A9s+,ATo+,KQs") > 0.6
    hand = act(rigged(["7c2d", "KsKh", "8c3d"]), "5")
    shove = advice_at(hand, Action.raise_to(200))
    assert shove.error == advice_at(hand).error
    assert values(shove)[Action.raise_to(200)] < -shove.error


def test_a_hand_worth_several_pots_has_the_error_of_its_value():
    advices = [
        advice_at(act(rigged([cards, "AsKh"], "Js8d2c 5h 4d", [100, 100]), "5 c c 6 c c 14 c"))
        for cards in ("9c8c", "7c6c")
    ]
    pair, nuts = advices
    assert max(values(nuts).values()) > 25
    assert nuts.error / pair.error == pytest.approx(max(values(nuts).values()) / 25)


def test_kings_call_a_shove_far_above_the_usual_raise():
    holes = ["7c2d", "KsKh", "8c3d", "9c3h", "9d4h", "Tc2h"]
    rules = Rules(rake_percent=5, rake_cap=8)
    advice = advice_at(act(rigged(holes, stacks=[200] * 6, rules=rules), "4 f f a f"))
    assert values(advice)[CALL] > advice.error


def test_every_combo_has_its_play_and_value():
    hand = act(rigged(["9c8c", "AsKh"], "Js8d2c", [30, 30]), "5 c")
    point = advice_at(hand).point
    assert len(point.hands()) == 49 * 48 // 2
    assert point.frequencies.sum(axis=1) == pytest.approx(1)
    ev = point.ev()
    assert ev[point.row("JdJc")] > ev[point.row("AdJc")] > ev[point.row("4d3h")]
    # A sample of the rivers must not make chips.
    taken = sum(point.ev(player) @ point.chances(player) for player in (0, 1))
    assert taken == pytest.approx(hand.pot, rel=0.01)
    assert len(point.after("check, check, 5h").hands()) == 48 * 47 // 2


def test_with_three_players_a_set_and_a_nut_draw_go_on():
    for cards in ("8h8s", "AdQd"):
        hand = rigged(["4c4h", "9c9h", cards], "Kd8d3c", [40] * 3)
        advice = advice_at(act(hand, "5 c c 5 c"))
        assert advice.ground is Ground.THREE_WAY
        assert values(advice)[CALL] > advice.error
        assert advice.options[0].frequency < 0.01


def test_hidden_cards_change_nothing():
    hands = [
        act(rigged(["9c8c", rival], "Js8d2c", [30, 30]), "5 c c 4") for rival in ("AsAh", "3d2h")
    ]
    assert advice_at(hands[0]).options == advice_at(hands[1]).options
    seen, unseen = play_of(hands[0].view(0)), play_of(hands[1].view(None))
    assert all((seen[action] == unseen[action]).all() for action in seen)


@pytest.mark.parametrize("moves", ["", "5"])
def test_nearly_the_same_tables_share_a_pot_that_one_player_has_entered_at_most(moves):
    tables = [
        rigged(["7c2d", "8c3d", "Ks9s"], stacks=each) for each in ([190, 260, 210], [200] * 3)
    ]
    first, second = (advice_at(act(table, moves)) for table in tables)
    assert first.options == second.options
    assert "100 big blinds" in str(first.assumed[0])


def test_what_is_unknown_gives_a_reason():
    hand = Hand(NoLimit(1, 2), [20, 20], manual_deal=True, showdown="recorded")
    hand.deal_holes([parse_cards("AsKs"), "????"])
    assert "cards are not known" in str(advice_at(hand).why)
    act(hand, "c c").deal_board("2c3d??")
    assert "board is not known" in str(advice_at(hand).why)


def test_many_narrow_ranges_that_mostly_clash_are_still_dealt():
    holes = ["2c3d", "4c5d", "2d3h", "4d5h", "2h3s", "4h5s", "2s3c"]
    hand = act(rigged(holes, stacks=[20] * 7), "a a a a a a")
    # Six hands from twelve cards: hardly one deal in a thousand has no clash.
    given = [GivenRange(seat, "QQ+") for seat in (0, 2, 3, 4, 5, 6)]
    advice = advice_at(hand, ranges=given)
    dealt = ["4c5d", "AsAh", "AdAc", "KsKh", "KdKc", "QsQh", "QdQc"]
    assert advice.equity == pytest.approx(equity(dealt, exact=True).shares[0], abs=0.03)
