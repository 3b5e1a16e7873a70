import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidepot import Action, FixedLimit, Hand, NoLimit, PotLimit, SidepotError
from sidepot.solver.preflop.lines import action_name, line_text, read_line, state_at
from sidepot.solver.preflop.sizes import PreflopSizes
from sidepot.solver.preflop.spot import PreflopSpot

BLINDS = NoLimit(50, 100)
SIZES = PreflopSizes(opens="250 chips", isolations="400 chips", three_bets="3x", squeezes="4x")
SIX = PreflopSpot(BLINDS, [10_000] * 6, sizes=SIZES)


def short(line):
    return " ".join(str(action.amount or action.kind[0]) for action in line)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        ("UTG raises, BTN calls", "250 f f c"),
        ("utg opens to 2.2; btn 3-bets 9bb; UTG shoves", "220 f f 900 f f 10000"),
        ("LJ raises MP calls cutoff squeezes", "250 c 1000"),
        ("BTN raises, BB", "f f f 250 f"),
        ("BTN raises 3 BB calls", "f f f 300 f c"),
        ("BTN raises 3 bb, BB 3bet 4x", "f f f 300 f 1200"),
        ("BTN raises 3bb BB calls", "f f f 300 f c"),
        ("folds to SB, limps, BB checks", "f f f f c c"),
        ("HJ limps and CO isolates", "f c 400"),
        ("CO min-raises. BTN re-raises pot.", "f f 200 750"),
        ("CO raises to 275 chips", "f f 275"),
        ("CO raises 50%", "f f 225"),
        ("F-F-R2.5-F-C", "f f 250 f c"),
        ("raise 2,2, call", "220 c"),
        ("BTN: all-in → BB: all in", "f f f 10000 f c"),
        ("BTN 2.2, SB three-bets all-in, BTN calls all-in", "f f f 220 10000 f c"),
        ("катофф рейз до 2,5, баттон колл, ББ сквиз 12бб", "f f 250 c f 1200"),
        ("UTG лимпит, МБ идёт олл-ин", "c f f f 10000"),
        ("БАТТОН повышает до 3 бб, МБ 3-бет, ББ пас", "f f f 300 900 f"),
    ],
)
def test_lines_as_players_type_them(typed, meant):
    assert short(read_line(typed, SIX, unit=100)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("BTN raises, UTG calls", "UTG has folded"),
        ("BTN raises, BTN calls", "ends before the turn comes to BTN"),
        ("BB raises", "ends before the turn comes to BB"),
        ("UTG shoves, BTN calls, UTG", "UTG is all-in"),
        ("BTN raises, BB calls, BTN checks", "is over"),
        ("BTN 3-bets", "does not fit after 0 raises"),
        ("CO raises, BTN limps", "does not fit after 1 raise"),
        ("CO raises, BTN 4-bets", "does not fit"),
        ("CO checks", "CO faces a bet"),
        ("CO raises to 1.5", "between 2bb and 100bb"),
        ("CO raises to 250", "cannot raise to 250bb"),
        ("CO raises to 2.500", "may be 2500 or 2.5"),
        ("CO folds 3", "is not a move"),
        ("CO dances, BB calls", "'dances' is not a move"),
        ("UTG+4 raises", "no position"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(typed, cause):
    with pytest.raises(SidepotError, match=re.escape(cause)):
        read_line(typed, SIX, unit=100)


def test_a_bare_size_is_chips_in_the_library():
    assert short(read_line(["UTG raises to 1,200", Action.fold(), "CO 30bb"], SIX)) == "1200 f 3000"
    with pytest.raises(SidepotError, match=r"write 2\.5bb"):
        read_line("UTG raises to 2.5", SIX)


def test_a_rounded_size_is_the_one_that_was_shown():
    spot = PreflopSpot(NoLimit(300, 600), [9500, 20_000])
    assert short(read_line("SB limps, BB goes all-in to 15.83bb", spot)) == "c 9500"


def test_other_tables():
    def read(typed, structure, stacks, **terms):
        return short(read_line(typed, PreflopSpot(structure, stacks, **terms)))

    assert read("BTN limps, BB raises 3bb", BLINDS, [2000] * 2) == "c 300"
    assert read("BTN calls, UTG checks", BLINDS, [2000] * 6, straddles=1) == "f f c f f c"
    assert read("UTG+2 raises, BB 3-bets", FixedLimit(1, 2), [50] * 9) == "f f 4 f f f f f 6"
    assert read("BTN raises pot", PotLimit(50, 100), [2000] * 3) == "350"
    with pytest.raises(SidepotError, match=r"between 2bb and 3\.5bb"):
        read("BTN shoves", PotLimit(50, 100), [2000] * 3)


def random_line(rng):
    structure = rng.choice([NoLimit, PotLimit, FixedLimit])(50, 100, ante=rng.choice([0, 10]))
    stacks = [rng.choice([60, 250, 1234, 10_000]) for _ in range(rng.randint(2, 10))]
    hand = Hand(structure, stacks, straddles=rng.randint(0, len(stacks) > 3), rng=rng)
    while not hand.board and hand.legal.seat is not None and rng.random() < 0.93:
        legal, luck = hand.legal, rng.random()
        if legal.min_raise_to and luck < 0.3:
            hand.raise_to(rng.choice([legal.min_raise_to, legal.max_raise_to]))
        elif legal.call and luck < 0.7:
            hand.fold()
        else:
            hand.check_or_call()
    return PreflopSpot.from_hand(hand)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_what_is_written_is_read_back(lang):
    rng = Random(5)
    for spot in (random_line(rng) for _ in range(150)):
        line = spot.played
        assert read_line(line_text(line, spot).say(lang), spot) == line
        for action in spot.offered(line):
            name = action_name(action, state_at(line, spot)).say(lang)
            assert read_line(name, spot, line) == (action,)


WORDS = (
    "UTG btn SB BB bb CO +1 raises to calls folds limps checks 3-bets all-in pot x % chips , . ; - "
    "0 1 2.5 9 000 99999999999999999999 1e9 k $ рейз до бб ٣ ² \x00 \n"
)


@given(st.lists(st.sampled_from([*WORDS.split(" "), *" " * 25]), max_size=14).map("".join))
@settings(max_examples=500)
def test_any_text_is_a_legal_line_or_is_refused(typed):
    try:
        line = read_line(typed, SIX, unit=100)
    except SidepotError:
        return
    hand = Hand(BLINDS, [10_000] * 6, rng=Random(0))
    for action in line:
        assert not hand.board
        hand.act(action)
