"""Whole tournaments, with tables that finish at different times and saves at any moment."""

from collections import Counter
from random import Random

import pytest

from sidepot import Action, Director, NoLimit, Table, Tournament
from tests.directing import counts, entered, move_at_random, play_out, stored_apart

LEVELS = Tournament.rising(NoLimit(5, 10, big_blind_ante=10))


def check_books(director):
    terms, players = director.tournament, director.players
    entries, add_ons = sum(p.entries for p in players), sum(p.has_add_on for p in players)
    seated = [p for table in director.tables for p in table.players if p and p.stack]
    assert sorted((p.name, p.stack) for p in seated) == sorted(
        (p.name, p.stack) for p in players if p.stack
    )
    assert sum(p.stack for p in seated) == entries * terms.stack + add_ons * terms.add_on
    paid_in = entries * terms.buy_in + add_ons * terms.add_on_cost
    ledger = director.ledger
    assert sum(p.prize + p.bounties for p in players) + ledger.house == paid_in
    assert sum(account.net for account in ledger.accounts) == -ledger.house
    assert ledger.house == 0 or not director.is_over
    # Those who are out hold the last places, and exactly the prizes for them.
    out = [p for p in players if p.place]
    ahead = len(players) - len(out)
    assert all(p.place == ahead + 1 + sum(o.place < p.place for o in out) for p in out)
    assert sum(p.prize for p in out) == sum(director.prizes[ahead:])


def check_places(director):
    """Ties leave a gap behind them, as in 1, 2, 2, 4."""
    expected = 1
    for place, tied in sorted(Counter(p.place for p in director.players).items()):
        assert place == expected
        expected += tied
    by_place = sorted(director.players, key=lambda p: (p.place, -p.prize))
    assert [p.prize for p in by_place] == sorted((p.prize for p in by_place), reverse=True)


def check_tables(director, seats):
    sizes = counts(director)
    assert max(sizes) - min(sizes) <= 1
    assert len(sizes) == -(-director.players_left // seats)


@pytest.mark.parametrize(("players", "seats"), [(2, 9), (10, 9), (7, 2), (25, 6), (200, 9)])
def test_the_plain_loop(players, seats):
    director, rng = (
        entered(players, seats, Tournament(LEVELS, stack=200, hands_per_level=3)),
        Random(1),
    )
    check_tables(director, seats)
    while not director.is_over:
        before = director.players_left
        assert director.deal()
        if director.players_left == before:  # a hand can end as it is dealt
            check_tables(director, seats)
        for table in rng.sample(director.tables, len(director.tables)):
            play_out(table, rng)
        check_books(director)
    check_places(director)
    assert sum(p.prize for p in director.players) == 100 * players


def step(director, rng):
    """One thing that a caller might do next."""
    roll, someone = rng.random(), rng.choice(director.players)
    playing = [table for table in director.tables if table.in_play]
    at = director.seat_of(someone.name)
    if roll < 0.02 and director.is_entry_open and len(director.players) < director.max_players:
        director.join(f"late{len(director.players)}")
    elif roll < 0.1 and someone.place and director.is_entry_open:
        if director.reentries_left(someone.name):
            director.reenter(someone.name)
    elif roll < 0.15 and director.can_add_on(someone.name):
        if not director.table(at.table).in_play:
            director.add_on(someone.name)
    elif roll < 0.16:
        director.leave(someone.name) if director.has_begun else None
    elif roll < 0.2:
        director.deal()
    elif roll < 0.25:
        director.reseat([rng.choice(director.tables).number])
    elif roll < 0.4 or not playing:
        director.deal(tables=[rng.choice(director.tables).number])
    else:
        move_at_random(rng.choice(playing), rng)


def random_director(rng):
    terms = Tournament(
        LEVELS, stack=150, hands_per_level=2, late_levels=rng.randint(1, 3), reentries=1,
        bounty=rng.choice([0, 25]), add_on=100, add_on_price=33,
        payouts=rng.choice([(), range(9, 0, -1)]),
    )  # fmt: skip
    seats, rules = rng.randint(2, 10), rng.choice(["tda", "tda", "online"])
    most = rng.choice([seats, 40, 40, 40, 40])
    return entered(
        rng.randint(2, min(most, 24)), seats, terms, rng.random(), rules=rules, max_players=most
    )


SEEDS = range(30)


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_that_finish_at_any_time(seed):
    rng = Random(seed)
    director = random_director(rng)
    for _ in range(10_000):
        step(director, rng)
        check_books(director)
        if director.is_over:
            break
        # A server deals only where a table says that it can, so one always must.
        assert any(t.in_play or t.needs_reseat or t.can_deal for t in director.tables)
    check_places(director)


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_save_at_any_moment_goes_on_identically(seed):
    director, twin = random_director(Random(seed)), random_director(Random(seed))
    ours, theirs, when = Random(seed), Random(seed), Random(seed)
    store, written = {}, {}
    while not director.is_over:
        step(director, ours)
        step(twin, theirs)
        # Only what a revision or a move says has changed is written.
        for part in director, *director.tables:
            key = getattr(part, "number", 0)
            mark = part, part.revision, key and part.hand and part.hand.step
            if written.get(key) != mark:
                written[key] = mark
                store[key] = part.to_json() if key else part.to_json(tables=False)
        if when.random() < 0.1:
            assert twin.to_json() == director.to_json()
            whole = when.random() < 0.5
            twin = Director.from_json(twin.to_json() if whole else store[0], tables=store)
    assert twin.to_json() == director.to_json() == stored_apart(director).to_json()


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_big_blind_goes_round_and_passes_nobody(seed):
    """Among those who stay at a table, whoever else comes or goes."""
    rng = Random(seed)
    seats = rng.randint(5, 9)
    director = entered(30, seats, Tournament(LEVELS, stack=400, hands_per_level=9), seed)
    last, told = {}, 0
    while not director.is_over:
        dealt = director.deal()
        moves, told = director.moves[told:], len(director.moves)
        if any(move.reason == "final_table" for move in moves):
            last = {}
        for table in dealt:
            setup = table.hand.setup
            at = 0 if len(table.dealt) == 2 or setup.dead_small_blind else 1
            big, name = table.dealt[at], table.names[at]
            if table.number in last:
                was, had_it, stayed = last[table.number]
                assert name != had_it or name in {move.name for move in moves}
                passed = {(was + step) % seats for step in range(1, (big - was) % seats)}
                assert not passed & {seat for who, seat in table.seats.items() if who in stayed}
            last[table.number] = big, name, set(table.names)
        for table in director.tables:
            if rng.random() < 0.6:
                play_out(table, rng, all_in=0.02)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_table_that_is_handed_over_plays_on_as_it_would_have(seed):
    rng = Random(seed)
    terms = Tournament(LEVELS, stack=300, hands_per_level=2, bounty=30, late_levels=2, reentries=1)
    table = Table(terms, rng=Random(seed))
    for name in "ABCDE":
        table.join(name)
    for _ in range(seed):
        play_out(table, rng, all_in=0)
        table.deal()
    director = Director.from_table(table)
    [twin] = director.tables
    while not table.is_over:
        if not table.in_play:
            for player in director.players:
                if player.place and table.is_entry_open and director.reentries_left(player.name):
                    table.reenter(table.seat_of(player.name))
                    director.reenter(player.name)
            table.deal()
            director.deal()
        elif rng.random() < 0.2 and (most := table.hand.legal.max_raise_to):
            table.act(Action.raise_to(most))
            twin.act(Action.raise_to(most))
        else:
            table.time_out()
            twin.time_out()
        assert (twin.hand.events, twin.players) == (table.hand.events, table.players)
    assert (director.is_over, director.ledger) == (True, table.ledger)
    assert stored_apart(director).to_json() == director.to_json()
