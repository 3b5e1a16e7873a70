from sidepot import Hand, NoLimit
from sidepot.game.tallies import tally_hand


def test_each_seat_is_counted_by_what_it_faced_and_did():
    hand = Hand(NoLimit(1, 2), [200] * 4, deck="2c Ah Kh 3d 7d As Ks 9c 5c 4s 8d Jh 5d Qc 5h 2s")
    hand.raise_to(6)  # seat 2 opens
    hand.fold()
    hand.fold()
    hand.raise_to(20)  # the big blind 3-bets
    hand.call()
    hand.raise_to(10)
    hand.call()
    while not hand.is_over:
        hand.check()
    small, big, opener, button = tally_hand(hand.view().events, 4)
    for folder in small, button:
        assert (folder.hands, folder.count("vpip"), folder.count("three_bet")) == (
            1,
            (0, 1),
            (0, 1),
        )
    assert (big.vpip, big.pfr, big.three_bet, big.bets, big.won_at_showdown) == (1, 1, 1, 1, 1)
    assert (opener.three_bet, opener.aggression, opener.won_at_showdown) == (None, 0, 0)
    opener += small
    assert (opener.hands, opener.vpip, opener.three_bet, opener.went_to_showdown) == (2, 0.5, 0, 1)


def test_a_walk_is_no_decision():
    hand = Hand(NoLimit(1, 2), [200, 200])
    hand.fold()
    assert [tally.count("vpip") for tally in tally_hand(hand.events, 2)] == [(0, 0), (0, 1)]
