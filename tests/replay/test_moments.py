from itertools import islice
from random import Random

import pytest

from sidepot import Hand, NoLimit, Rules, SetupError
from sidepot.history import check, record_of
from sidepot.replay import replay
from tests.dealing import act, play_out, rare_terms, rigged


def test_each_step_has_its_sentences_pot_price_and_chances():
    hand = act(rigged(["AhKh", "QsQd"], "Kc2h7s 3c 4d", [50, 50]), "6 c c c a c")
    moments = replay(hand, seat=0, names=["Anna", "Boris"])
    assert [(each.pot, each.price) for each in moments] == [
        *[(3, 1), (8, 4), (12, 0)],
        *[(12, 0), (12, 0), (12, 0)],
        *[(12, 0), (56, 44), (100, 0), (100, 0)],
    ]
    assert moments[1].sentences() == ["Boris raises to 6."]
    assert moments[2].sentences("ru") == ["Вы уравниваете 4."]
    assert [at for at, each in enumerate(moments) if each.chances] == [8]
    assert moments[8].chances[1].share == 2 / 44
    assert moments[-1].sentences()[-1].startswith("Pot, 100: you win with a pair of kings")


def test_a_moment_shows_no_card_early():
    hand = act(rigged(["AhKh", "QsQd"], "Kc2h7s 3c 4d"), "c c c c c c c c")
    for moment in replay(hand, seat=0)[:-1]:
        assert moment.view.hole_cards[1] == (None, None)
        assert "Q♠" not in "".join(moment.sentences())


def test_any_hand_and_its_record_end_where_the_hand_did():
    rng = Random(3)
    for _ in range(40):
        hand = play_out(Hand(**rare_terms(rng) | {"bomb_pot": 0}, rng=rng), rng)
        assert replay(hand, seat=0)[-1].view == hand.view(0)
        assert replay(record_of(hand))[-1].view.stacks == hand.stacks


def test_a_board_that_is_run_twice_has_chances_for_each_run():
    hand = rigged(["AhKh", "QsQd"], "Kc2h7s 3c Qc 4d", [50, 50], rules=Rules(runouts=2))
    act(hand, "c c c c a c").choose_runouts(2)
    hand.choose_runouts(2)
    assert [each.chances[1].share for each in replay(hand) if each.chances] == [2 / 44, 1 / 43]


def test_a_void_hand_and_a_spot():
    hand = act(Hand(NoLimit(1, 2), [50, 50], board="Ks7h2d", pot=6), "4")
    hand.void()
    first, _, last = replay(hand)
    assert first.sentences() == ["The pot holds 6.", "Flop: K♠ 7♥ 2♦"]
    assert last.sentences() == ["The hand is void, and every chip goes back."]


def test_only_hands_and_records():
    with pytest.raises(SetupError, match="not str"):
        replay("hand.txt")


@pytest.mark.parametrize("folder", ["pokerstars", "ggpoker", "pokernow", "ohh"])
def test_real_records(histories, folder):
    sound = [each for each in islice(check(histories / folder), 60) if each.ok and each.record]
    assert sound
    for each in sound:
        assert replay(each.record)[-1].view.result == each.hand.result
