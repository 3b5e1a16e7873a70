"""Equity on one thread, beside OMPEval. Each call starts from the text, and no answer is kept.

Two players before the flop are looked up in a table, which OMPEval does not have. With a dead card
both programs count.
"""

from collections.abc import Iterator
from functools import partial

from pokerfast.equity import equity as omp_equity

from benchmarks.timing import Figure, Work, rates
from sidepot import Hand, NoLimit
from sidepot.odds import equity, expected_payouts

OPENING = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
EXACT = {
    "hand-v-hand": (["AhKh", "QsQd"], "", "2c", 1, 3),
    "three-way": (["AhKh", "QsQd", "7c6c"], "", "", 1, 3),
    "ranges-flop": (["QQ+,AKs,AKo", OPENING], "2c7dJh", "", 2, 10),
    "ranges-preflop": (["QQ+,AKs,AKo", OPENING], "", "2c", 20, 100),
    "any-v-any-flop": (["random", "random"], "2c7dJh", "", 20, 100),
    "any-v-any, two of a suit": (["random", "random"], "2c7cJh", "", None, None),
    "three ranges, flop": (["QQ+,AK", "88,99,TT,JJ,AQ", OPENING], "2c7cJh", "", None, None),
    "from the table, hand-v-any": (["AhKh", "random"], "", "", None, None),
    "from the table, ranges-preflop": (["QQ+,AKs,AKo", OPENING], "", "", None, None),
}
SAMPLED = {
    "a hand against five random": (["AhKh", *["random"] * 5], 1, 3),
    "four ranges": ([OPENING] * 4, None, None),
}
# OMPEval looks at its error five times a second, so a larger one would time that clock instead.
ERROR = 1e-4


def measure() -> Iterator[Figure]:
    for name, (players, board, dead, reach, aim) in EXACT.items():
        ours = partial(equity, players, board, dead, exact=True, threads=1)
        theirs = partial(omp_equity, players, board, dead, exact=True, threads=1)
        pairs = zip(ours().shares, theirs(), strict=True)
        assert all(abs(our - their) < 1e-9 for our, their in pairs), name
        our, their = rates(_once(ours), _once(theirs), seconds=0.2, rounds=3)
        yield Figure(f"exact: {name}", our, "OMPEval", their, reach, aim)
    for name, (players, reach, aim) in SAMPLED.items():
        ours = partial(equity, players, exact=False, error=ERROR, threads=1)
        theirs = partial(omp_equity, players, exact=False, stdev=ERROR, threads=1)
        our, their = rates(_once(ours), _once(theirs), seconds=0.2, rounds=2)
        yield Figure(f"sampled: {name}", our, "OMPEval", their, reach, aim)

    hand = Hand(NoLimit(1, 2), [200, 200], manual_deal=True)
    hand.deal_hole(0, "AhKh")
    hand.deal_hole(1, "QsQd")
    hand.all_in()
    hand.call()
    compiled, plain, their = rates(
        _once(partial(expected_payouts, hand)),
        _once(partial(expected_payouts, hand, compiled=False)),
        _once(partial(omp_equity, ["AhKh", "QsQd"])),
        seconds=0.2,
    )
    yield Figure("expected_payouts, pre-flop", compiled, "OMPEval", their)
    yield Figure("the same in plain Python", plain, "OMPEval", their)


def _once(ask: partial[object]) -> Work:
    def work() -> None:
        ask()

    return work
