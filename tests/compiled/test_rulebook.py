"""The compiled rulebook against the interpreted one."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numba
import numpy as np

import sidepot
from sidepot import Hand, Phase
from sidepot.compiled.rulebook import as_records
from sidepot.game.hand import rulebook_state
from sidepot.game.setup import extra_posts, new_state
from sidepot.rules.betting import check_or_call, fold, raise_to
from sidepot.rules.blinds import DEAD_POST, LIVE_POST, STRADDLE
from sidepot.rules.opening import open_hand
from sidepot.rules.pots import pay_pots
from sidepot.rules.state import DEALING
from sidepot.rules.streets import consent, open_street
from tests.dealing import make, random_move, random_terms

STEPS = ["open", "fold", "check", "call", "raise_to", "choose_runouts", "pay"]


@numba.njit(error_model="numpy")
def step(states, code, seat, amount, extras):
    state = states[0]
    if code == 0:
        open_hand(state, extras)
    elif code == 1:
        fold(state)
    elif code <= 3:
        check_or_call(state)
    elif code == 4:
        raise_to(state, amount)
    elif code == 5:
        consent(state, seat, amount)
    else:
        pay_pots(state)
    while state.phase == DEALING:
        open_street(state)


def terms_of_any_kind(rng):
    rare = [{"cap": 45, "house_money": 7}, {"board": "Ks7h2d", "pot": 31}, {"bomb_pot": 15}]
    if rng.random() < 0.8:
        return random_terms(rng)
    terms = random_terms(rng, extras=False) | rng.choice(rare)
    return terms | {"structure": replace(terms["structure"], big_blind_ante=0)}


def test_the_whole_state_agrees_after_every_action():
    rng, actions, kinds = Random(4), 0, set()
    for _ in range(400):
        hand = Hand(**terms_of_any_kind(rng), rng=rng)
        states = as_records(new_state(hand.setup))
        extras = np.array(extra_posts(hand.setup) or [], np.int64).reshape(-1, 3)
        kinds.update(extras[:, 1])
        step(states, 0, 0, 0, extras)
        while True:
            expected = as_records(rulebook_state(hand))
            # Who shows, and how the hands rank, is the dealer's knowledge.
            states["rank"], states["shown"] = expected["rank"], expected["shown"]
            if hand.phase is Phase.OVER:
                step(states, STEPS.index("pay"), 0, 0, extras)
            differing = [
                n for n in states.dtype.names if not np.array_equal(states[n], expected[n])
            ]
            assert not differing, hand.to_json()
            if hand.is_over:
                break
            seat, move = hand.to_act, random_move(hand.legal, rng)
            make(hand, move)
            step(states, STEPS.index(move[0]), seat, (*move, 0)[1], extras)
            actions += 1
    assert actions > 3000
    assert kinds == {STRADDLE, LIVE_POST, DEAD_POST}


PROBE = """
from sidepot.compiled.jit import kernel
from sidepot.rules.pots import share
import sidepot.compiled.rulebook

@kernel
def probe():
    return share(7, 2, 0)
"""


def test_the_cache_serves_until_the_rulebook_is_edited(tmp_path):
    copy = tmp_path / "sidepot"
    shutil.copytree(
        Path(sidepot.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "compiled" / "probe.py").write_text(PROBE)

    def result_and_cache_hits():
        script = (
            "from sidepot.compiled.probe import probe as p; print(p(), len(p.stats.cache_hits))"
        )
        variables = os.environ | {
            "PYTHONPATH": str(tmp_path),
            "NUMBA_CACHE_DIR": str(tmp_path / "c"),
        }
        return subprocess.check_output([sys.executable, "-c", script], env=variables).split()

    assert result_and_cache_hits() == [b"4", b"0"]
    assert result_and_cache_hits() == [b"4", b"1"]
    rules = copy / "rules" / "pots.py"
    rules.write_text(rules.read_text().replace("amount // parts", "amount // parts + 100"))
    assert result_and_cache_hits() == [b"104", b"0"]
