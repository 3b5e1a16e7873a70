import json
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from sidepot import SetupError
from sidepot.odds import icm_values


def by_every_order(stacks, prizes):
    values = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            values[player] += chance * prize
    return [float(value) for value in values]


@pytest.mark.parametrize("seed", range(12))
def test_small_fields_agree_with_every_finishing_order(seed):
    rng = Random(seed)
    stacks = [rng.randint(1, 10 ** rng.randint(1, 9)) for _ in range(rng.randint(1, 6))]
    prizes = sorted((rng.choice((5, 10, 35, 90)) for _ in range(rng.randint(1, 7))), reverse=True)
    assert icm_values(stacks, prizes).equities == pytest.approx(by_every_order(stacks, prizes))


def test_players_without_chips_share_the_last_places():
    assert icm_values([0, 30, 0, 10], [50, 30, 20]).equities == pytest.approx((10, 45, 10, 35))


@pytest.mark.parametrize("prizes", [range(16, 0, -1), [100, 40, 10], [1] * 14])
def test_samples_of_sixteen_players_lie_within_their_errors(prizes):
    stacks = [100 * (player // 2 + 1) ** 2 for player in range(16)]
    exact, sampled = icm_values(stacks, prizes), icm_values(stacks, prizes, samples=20_000, seed=1)
    assert (exact.exact, sampled.exact) == (True, False)
    gaps = zip(exact.equities, sampled.equities, sampled.errors, strict=True)
    assert 0.2 < max(abs(true - found) / error for true, found, error in gaps) < 4
    assert sum(sampled.equities) == pytest.approx(sum(prizes))
    assert sampled.equities[0] == sampled.equities[1]
    assert sampled == icm_values(stacks, prizes, samples=20_000, seed=1)


def test_hundreds_of_players(sidepot):
    """Against 299 equal stacks, the chance of each place is a simple product."""
    prizes, expected, waiting = [1000, 500, 300, *[100] * 27], 0, 1
    for place, prize in enumerate(prizes):
        chance = 9000 / (9000 + 1000 * (299 - place))
        expected, waiting = expected + waiting * chance * prize, waiting * (1 - chance)
    flags = "--stacks", "9000,1000x299", "--prizes", "1000,500,300,100x27", "--samples", 5000
    found = json.loads(sidepot("icm", *flags, "--seed", 1, "--json").out)
    assert abs(found["equities"][0] - expected) < 4 * found["errors"][0] < 0.03 * expected


def test_the_command(sidepot):
    flags = "icm", "--stacks", "5000,3000,2000", "--prizes", "50,30,20"
    equities = json.loads(sidepot(*flags, "--json").out)["equities"]
    assert equities == pytest.approx(by_every_order([5, 3, 2], [50, 30, 20]))
    assert "38,39" in sidepot(*flags, "--lang", "ru").out
    assert "below place 2" in sidepot("icm", "--stacks", "1,2", "--prizes", "$5.50,3,2").out


@pytest.mark.parametrize(
    ("stacks", "prizes", "english", "russian"),
    [
        ("5,-3", "1", "--stacks takes", "--stacks принимает"),
        ("5,500", "1", "one number or several", "одним числом или несколькими"),
        ("5,3", "nan", "--prizes takes", "--prizes принимает"),
        ("5,3", "", "--prizes takes", "--prizes принимает"),
        ("1x999999", "1", "at most 10,000", "не больше 10"),
        ("0,0", "1", "nobody has any chips", "ни у кого"),
        ("5,3", "0", "no prize", "ни одного приза"),
        ("5,3", "30,70", "place 2 pays more", "за место 2"),
        ("5," + "9" * 22, "1", "10^18", "10^18"),
    ],
)
def test_bad_flags(sidepot, stacks, prizes, english, russian):
    for lang, words in ("en", english), ("ru", russian):
        run = sidepot("icm", "--stacks", stacks, "--prizes", prizes, "--lang", lang)
        assert (run.status, run.out) == (2, "")
        assert words in run.err


@pytest.mark.parametrize("stacks", [None, "12", [], [1, float("nan")], [1, True], [1, "2"]])
def test_bad_arguments(stacks):
    with pytest.raises(SetupError, match="the stacks"):
        icm_values(stacks, [1])
