import json
from random import Random

import pytest

from sidepot import FixedLimit, Hand, NoLimit, SetupError
from sidepot.odds import Range, equity, icm_values
from sidepot.odds.combos import CELL_COMBOS, CELL_NAMES, CELL_OF_COMBO, combo_of
from sidepot.odds.notation import range_text
from sidepot.solver import solve_push_fold
from sidepot.words.positions import position_names

BLINDS = NoLimit(50, 100)


def weighted(decision):
    return ",".join(f"{cell}:{often}" for cell, often in decision.frequencies.items() if often)


def test_heads_up_at_ten_big_blinds():
    solved = solve_push_fold(BLINDS, [1000, 1000])
    push, call = solved.decision(1), solved.decision(0, [1])
    assert (push.share, call.share) == pytest.approx((0.58, 0.37), abs=0.005)
    assert solved.values == pytest.approx((0.045, -0.045), abs=0.001)
    assert max(solved.errors) < 0.0005
    for cell in ("AA", "K5o", "72o"):
        share = equity([cell, weighted(push)], exact=True).shares[0]
        assert call.gains[cell] == pytest.approx(20 * share - 9, abs=0.002)


def test_a_call_on_the_bubble_is_priced_in_prizes():
    stacks, prizes = [3000, 1000, 100], [60, 40]
    solved = solve_push_fold(BLINDS, stacks, prizes=prizes)
    call = solved.decision(1, [0])

    def worth(*stacks):
        return icm_values(stacks, prizes).equities[1]

    for cell in ("AA", "AKo"):
        odds = equity([cell, weighted(solved.decision(0))], exact=True)
        called = odds.wins[0] * worth(2000, 2000, 100) + odds.ties[0] * worth(*stacks)
        # This leaves out the cards of the button, who has folded.
        assert call.gains[cell] == pytest.approx(called - worth(3100, 900, 100), abs=0.02)
    assert call.share < 0.06 < 0.3 < solve_push_fold(BLINDS, stacks).decision(1, [0]).share


def test_a_third_player_is_priced_pot_by_pot():
    solved = solve_push_fold(BLINDS, [800, 1200, 300])
    short, middle = weighted(solved.decision(2)), weighted(solved.decision(0, [2]))
    for cell in ("AA", "AJo", "66", "T9s"):
        main = equity([cell, short, middle], exact=False, error=0.002, seed=1).shares[0]
        side = equity([cell, middle], exact=True).shares[0]
        gain = solved.decision(1, [2, 0]).gains[cell]
        assert gain == pytest.approx(9 * main + 10 * side - 7, abs=0.07)


def test_hands_played_from_a_solution_reach_its_values():
    stakes, stacks, prizes = NoLimit(50, 100, ante=10), [250, 420, 130, 330], [50, 30, 20]
    solved, rng = solve_push_fold(stakes, stacks, prizes=prizes), Random(1)
    before, sums, hands = icm_values(stacks, prizes).equities, [0] * 4, 12_000
    for _ in range(hands):
        hand, all_in = Hand(stakes, stacks, rng=rng), []
        while not hand.is_over:
            cell = CELL_NAMES[CELL_OF_COMBO[combo_of(*hand.view(hand.to_act).cards)]]
            if rng.random() >= solved.decision(hand.to_act, all_in).frequencies[cell]:
                hand.fold()
                continue
            all_in.append(hand.to_act)
            most = hand.legal.max_raise_to
            hand.raise_to(most) if most else hand.check_or_call()
        # Of two who go out together, the one who began with more is placed higher.
        after = [
            end or 1e-9 * (began / 420) ** 16
            for began, end in zip(stacks, hand.stacks, strict=True)
        ]
        sums = [a + b for a, b in zip(sums, icm_values(after, prizes).equities, strict=True)]
    gains = [total / hands - start for total, start in zip(sums, before, strict=True)]
    assert gains == pytest.approx(solved.values, abs=0.3)


def test_winner_takes_all_is_the_game_for_chips():
    stacks = [700, 1500, 900, 400]
    chips, prize = solve_push_fold(BLINDS, stacks), solve_push_fold(BLINDS, stacks, prizes=[35])
    assert prize.values == pytest.approx(chips.values, abs=0.001)


def test_other_tables_count():
    stacks, prizes = [1000, 1000], [50, 30, 20]
    solved = solve_push_fold(BLINDS, stacks, prizes=prizes, elsewhere=[1000, 50])
    assert solved.decision(0, [1]).share < 0.15


@pytest.mark.parametrize(
    ("stakes", "stacks"),
    [
        (NoLimit(50, 100, ante=25), [20, 10, 25, 5, 900, 600, 15]),
        (NoLimit(50, 100, big_blind_ante=100), [30, 150, 60]),
        (BLINDS, [80, 40]),
        (NoLimit(100, 100), [500, 500]),
        (NoLimit(50, 100, ante=12), [800, 1200, 2000, 500, 1000, 1500, 700, 900, 1100]),
    ],
)
def test_odd_tables_keep_their_chips(stakes, stacks):
    solved = solve_push_fold(stakes, stacks)
    assert sum(solved.values) == pytest.approx(0, abs=0.01 * len(stacks))
    assert all(each.frequencies["AA"] > 0.99 for each in solved.decisions)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (FixedLimit(1, 2), {}, "no-limit"),
        (BLINDS, {"accuracy": 0}, "accuracy"),
        (BLINDS, {"elsewhere": [5]}, "only if there are prizes"),
        (BLINDS, {"prizes": [1, 2]}, "first place down"),
        (Hand(BLINDS, [900, 900], bomb_pot=100).setup, {}, "before the flop"),
    ],
)
def test_bad_arguments(game, options, cause):
    with pytest.raises(SetupError, match=cause):
        solve_push_fold(game, [1000, 1000], **options)


def test_a_written_range_reads_back():
    rng = Random(1)
    for share in (0.05, 0.5, 0.9, 1):
        cells = {cell for cell in CELL_NAMES if rng.random() < share}
        combos = {combo for cell in cells for combo in CELL_COMBOS[CELL_NAMES.index(cell)]}
        assert {combo_of(*cards) for cards in Range(range_text(cells))} == combos
    assert range_text({"AA", "KK", "A5s", "A4s", "AKo"}) == "KK+, A5s-A4s, AKo"


@pytest.mark.parametrize(
    "names", ["BB SB", "SB BB BTN", "SB BB UTG HJ CO BTN", "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"]
)
def test_positions(names):
    setup = Hand(BLINDS, [500] * len(names.split())).setup
    assert position_names(setup) == tuple(names.split())


def test_the_command(sidepot):
    told = sidepot("push-fold", "--stacks", 10).out
    assert "SB pushes 58.3%" in told
    assert "BB calls SB with 37." in told
    assert "SB: пуш, 58,3" in sidepot("push-fold", "--stacks", 10, "--lang", "ru").out
    flags = "--stacks", "800,2000,1500", "--blinds", "100/200", "--against", "btn,sb", "--json"
    found = json.loads(sidepot("push-fold", *flags).out)
    [call] = found["decisions"]
    assert (call["seat"], call["against"], found["unit"]) == (1, [2, 0], "big_blinds")
    assert 0 <= found["error"] <= 0.0005


@pytest.mark.parametrize(
    ("flags", "english", "russian"),
    [
        ("--stacks 0,6", "stacks above 0", "стеки больше 0"),
        ("--stacks ten", "--stacks takes", "--stacks принимает"),
        ("--stacks 6,6 --seats 3", "3 seats", "Мест за столом"),
        ("--stacks 5 --blinds 2/1", "--blinds takes", "--blinds принимает"),
        ("--stacks 5 --position CO", "BB or SB", "BB или SB"),
        ("--stacks 5 --position SB --against BB", "Nobody has", "ни у кого нет"),
        ("--stacks 5 --accuracy nan", "accuracy", "точность"),
    ],
)
def test_bad_flags(sidepot, flags, english, russian):
    for lang, cause in ("en", english), ("ru", russian):
        run = sidepot("push-fold", *flags.split(), "--lang", lang)
        assert run.status == 2
        assert cause in run.err


def test_stacks_that_overflow_the_regrets_are_refused(sidepot):
    run = sidepot("push-fold", "--stacks", "8,6", "--other-stacks", 10**9 - 1, "--prizes", "70,30")
    assert (run.status, "too many big blinds" in run.err) == (2, True)
