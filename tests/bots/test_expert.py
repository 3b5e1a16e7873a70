from random import Random

import numpy as np
import pytest

from sidepot import Action, Hand, Phase, parse_cards
from sidepot.bots import ExpertBot, StrongBot, make_bot
from sidepot.bots.expert.reading import read
from sidepot.odds.combos import COMBOS, combo_of
from tests.dealing import act, rare_terms, rigged


@pytest.mark.filterwarnings("error")
def test_its_moves_are_legal_and_no_real_hand_leaves_its_range():
    rng, solved = Random(3), 0
    expert, *rivals = ExpertBot(rng), make_bot("random", rng), make_bot("caller")
    for _ in range(50):
        hand = Hand(**rare_terms(rng), rng=rng)
        while hand.phase is Phase.BETTING:
            view = hand.view(hand.to_act)
            holdings = [pair for pair in COMBOS[::7] if not {*pair} & {*sum(view.boards, ())}]
            play = expert.probabilities(view, holdings)
            assert np.sum(list(play.values()), axis=0) == pytest.approx(np.ones(len(holdings)))
            for action in play:
                hand.copy().act(action)
            reading = read(view)
            solved += reading.solved is not None
            for seat, weights in reading.ranges().items():
                assert weights[combo_of(*hand.view(seat).cards)] > 0
            hand.act(rng.choice([expert, *rivals]).act(view))
    assert solved > 15


@pytest.mark.parametrize("size", [3, 17, 61, 195])
def test_a_size_that_is_not_in_its_tree_is_answered_at_its_own_price(size):
    hand = act(rigged(["3d2c", "4d2h"], "KsTd6s 5h Jc"), f"5 c c c c c c {size}")
    view = hand.view(None)
    folds = np.array(ExpertBot().probabilities(view, COMBOS)[Action.fold()])
    held = read(view).ranges()[0]
    assert folds[combo_of(*parse_cards("AhQh"))] == 0
    assert folds[combo_of(*parse_cards("4c3c"))] > 0.5
    # Many more folds would pay a bet with any two cards, and many fewer would pay thin value.
    assert folds @ held / held.sum() == pytest.approx(size / (10 + size), abs=0.12)


def test_with_three_players_it_plays_as_strong_does():
    view = act(rigged(["AsAh", "KsKh", "QsQh"], "7d5c2c"), "c c c").view(0)
    asked = view, [view.cards]
    assert ExpertBot().probabilities(*asked) == StrongBot().probabilities(*asked)
