"""Cases of R34 to R38, the director's clock, and its refusals."""

from collections import Counter
from random import Random

import pytest

from sidepot import Director, NoLimit, SaveError, SetupError, Table, TableError, Tournament
from sidepot.events import Moved
from sidepot.rules import seating
from sidepot.rules.button import Lineup, Positions, next_positions
from sidepot.words import Narrator
from tests.dealing import deck_for
from tests.directing import counts, entered, play_out, stored_apart
from tests.test_promises import FORMAT_1, FORMAT_3

LEVELS = Tournament.rising(NoLimit(5, 10))[:5]
RAGS = "7c2d 8c3d 7h2s 8h3s 9c2h 9d3c 7d4c 8d4h 9h4s"


def field(players, seats, seed=1, **terms):
    terms = {"hands_per_level": 100} | terms
    return entered(players, seats, Tournament(LEVELS, stack=100, **terms), seed)


def begin(director, number):
    """Deal a hand that the largest stack will win, or of equals the last from the button."""
    director.reseat([number])
    table, rags = director.table(number), RAGS.split()
    dealt = table.next_positions.dealt
    winner = max(reversed(dealt), key=lambda seat: table.player(seat).stack)
    holes = ["AsAh" if seat == winner else rags.pop() for seat in dealt]
    assert director.deal(tables=[number], decks={number: deck_for(holes, "AdKcKd Qs Jh")})
    return table, winner


def finish(table, winner, *losers):
    """The players in these seats of the hand go out. Returns their names."""
    while table.in_play:
        hand = table.hand
        if table.to_act == winner or hand.to_act in losers:
            hand.all_in() if hand.legal.max_raise_to else hand.check_or_call()
        else:
            hand.fold()
    return [table.names[seat] for seat in losers]


def bust(director, number, *losers):
    return finish(*begin(director, number), *losers)


def results(director, names):
    director = stored_apart(director)
    return [(director.player(name).place, director.player(name).prize) for name in names]


def test_every_seat_is_as_likely_as_another_in_the_draw():
    drawn = Counter()
    for seed in range(240):
        director = field(4, 3, seed)
        director.reseat()
        drawn[director.seat_of("p0")] += 1
    assert len(drawn) == 6
    assert all(20 < times < 60 for times in drawn.values())


def test_the_next_big_blind_moves_to_the_seat_that_the_big_blind_reaches_first():
    director = field(12, 6)
    short, winner = begin(director, 1)
    finish(short, winner, 1, 3)  # the big blind, and the second player after it
    full = director.table(2)
    next_big = full.next_positions.big_blind
    name = full.player(next_big).name
    assert director.reseat() == (Moved(name, 2, next_big, 1, short.dealt[3], "balance"),)
    assert counts(director) == [5, 5]


@pytest.mark.parametrize(
    ("empty", "worst"), [({2, 3}, 3), ({0, 2}, 0), ({1, 2}, 1), ({0, 4}, 4), ({3, 4}, 3)]
)
def test_the_worst_seat(empty, worst):
    """Seats 0, 1 and 2 were the button and the blinds, so seat 2 is the small blind next."""
    last, seated = Positions(0, 1, 2, (1, 2, 3, 4, 5, 0)), set(range(6)) - empty
    hands = {
        seat: next_positions(Lineup(6, seated | {seat}, seated, set(), set()), last, moving=False)
        for seat in empty
    }
    assert seating.worst_seat(6, hands) == worst


@pytest.mark.parametrize(("out", "waits_for"), [((0, 1), None), ((0, 1, 2), "players")])
def test_a_table_that_is_three_short_halts_until_a_fuller_one_has_finished(out, waits_for):
    director = field(18, 9)
    slow, _ = begin(director, 2)
    bust(director, 1, *out)
    assert director.table(1).waits_for == waits_for
    assert director.deal() == (() if waits_for else (director.table(1),))
    play_out(slow, Random(1), all_in=0)
    director.deal()
    assert (sorted(counts(director)), len(director.moves)) == ([9 - len(out) + 1, 8], 18 + 1)


def test_a_table_breaks_into_tables_that_are_in_a_hand_and_is_told_so():
    director = field(13, 6)
    director.reseat()
    [closing] = [table for table in director.tables if len(table.seats) == 5]
    others = [begin(director, t.number)[0] for t in director.tables if t is not closing]
    closing.keep_news()
    bust(director, closing.number, 0)
    moves = director.reseat()
    assert [(move.from_table, move.reason) for move in moves] == [(closing.number, "broken")] * 4
    assert (director.tables, counts(director)) == (tuple(others), [6, 6])
    assert closing.news(moves[0].name)[-1].event == moves[0]
    for move in moves:
        assert director.table(move.to_table).view(move.to_seat).seat is None


def test_the_final_table_waits_for_every_hand_and_is_drawn_afresh():
    director = field(10, 9)
    slow, _ = begin(director, 2)
    bust(director, 1, 0)
    assert (director.deal(), director.table(1).waits_for) == ((), "final_table")
    play_out(slow, Random(1), all_in=0)
    [final] = director.deal()
    assert [move.reason for move in director.moves[10:]] == ["final_table"] * 9
    assert (director.tables, len(final.dealt)) == ((final,), 9)


def test_before_the_bubble_whoever_goes_out_first_places_lower():
    director = field(12, 6)
    assert results(director, bust(director, 2, 0) + bust(director, 1, 0)) == [(12, 0), (11, 0)]


def on_the_bubble():
    """Nine are left at two tables of six, and eight are paid."""
    director = field(10, 6, payouts=(30, 20, 14, 10, 8, 7, 6, 5))
    assert not director.is_hand_for_hand
    bust(director, 1, 2)
    assert director.is_hand_for_hand
    return director


def test_hand_for_hand_no_table_gets_ahead():
    director = on_the_bubble()
    quick, _ = begin(director, 1)
    play_out(quick, Random(1), all_in=0)
    assert (director.deal(tables=[1]), quick.waits_for) == ((), "hand_for_hand")
    [slow] = director.deal()
    assert director.deal() == ()
    play_out(slow, Random(1), all_in=0)
    assert director.deal() == (quick, slow)


def test_hand_for_hand_players_at_different_tables_tie():
    director = on_the_bubble()
    first = bust(director, 1, 1)
    assert results(director, first) == [(None, 0)]
    assert results(director, first + bust(director, 2, 0)) == [(8, 25), (8, 25)]
    assert not director.is_hand_for_hand


def test_hand_for_hand_chips_decide_only_within_a_table():
    director = on_the_bubble()
    table, winner = begin(director, 1)
    stacks = table.hand.setup.stacks
    smaller, larger = finish(table, winner, stacks.index(90), stacks.index(100))
    [other] = bust(director, 2, 0)
    assert results(director, [larger, other, smaller]) == [(7, 55), (7, 55), (9, 0)]


def test_hands_in_play_when_the_bubble_comes_count_as_one():
    director = field(15, 5, payouts=(1,) * 13)
    hands = [begin(director, number) for number in (1, 2, 3)]
    out = [name for hand in hands for name in finish(*hand, 0)]
    assert results(director, out) == [(15, 0), (13, 58), (13, 57)]


def test_a_late_entry_opens_a_table_which_waits_for_its_players():
    director = field(12, 6, late_levels=1)
    playing = director.deal()
    assert director.join("late").table == 3
    assert (director.deal(), director.table(3).waits_for) == ((), "players")
    for table in playing:
        play_out(table, Random(1), all_in=0)
    assert (len(director.deal()), sorted(counts(director))) == (3, [4, 4, 5])


def test_a_reentry_takes_a_seat_at_the_shortest_table_and_gives_up_the_place():
    director = field(12, 6, late_levels=1, reentries=1)
    [first], [second] = bust(director, 1, 0), bust(director, 2, 0)
    assert director.reenter(second).table in (1, 2)
    assert results(director, [first, second]) == [(12, 0), (None, 0)]
    assert (sum(director.prizes), director.reentries_left(second)) == (1300, 0)


def test_every_table_has_the_same_level_by_hands():
    director = field(12, 6, hands_per_level=2)
    blinds = []
    for numbers in [1], [1], [2], [1], [2]:
        [table] = director.deal(tables=numbers)
        blinds.append(table.structure.big_blind)
        play_out(table, Random(1), all_in=0)
    assert blinds == [10, 10, 10, 20, 20]
    director.set_clock(3)
    assert [table.structure.big_blind for table in director.deal()] == [40, 40]


def test_pausing_and_changing_the_clock():
    director = field(12, 6, hands_per_level=None, seconds_per_level=600, break_every=2)
    director.deal(now=1000.1, tables=[1])
    director.pause(1100.1)
    director = stored_apart(director)
    assert (director.deal(now=9000), director.table(2).waits_for) == ((), "pause")
    director.resume(9000)
    assert director.clock(9100).left == pytest.approx(400)
    director.set_clock(1, left=0, now=9100.3)
    assert (director.clock(9100.3).on_break, director.deal(now=9100.3)) == (True, ())
    director.set_clock(2, now=9100.3)
    assert director.deal(now=9100.3)[0].structure == NoLimit(15, 30)
    director.set_clock(0, left=60, now=9200)
    assert (director.clock(9230).level, director.clock(9230).left) == (0, 30)


def test_a_deal_over_two_tables_and_playing_again():
    director = field(4, 2)
    bust(director, 1, 0)
    left = [player.name for player in director.players if player.stack]
    director.split_prizes(dict(zip(left, (200, 120, 80), strict=True)))
    assert (director.is_over, director.deal()) == (True, ())
    assert sorted(player.place for player in director.players) == [1, 2, 2, 4]
    director.restart()
    director.leave(left[0])
    director = stored_apart(director)
    assert (sorted(counts(director)), director.ledger.house) == ([1, 2], 300)
    assert sorted(each.net for each in director.settled_ledger.accounts) == [-100, -20, 20, 100]


def test_at_one_table_seats_are_chosen_and_kept():
    director = Director(Tournament(LEVELS, stack=100, hands_per_level=9), 3, max_players=3)
    assert [director.join("A", seat=2), director.join("B"), director.join("C")] == [
        (1, 2),
        (1, 0),
        (1, 1),
    ]
    with pytest.raises(TableError, match="taken"):
        director.join("D")
    play_out(director.deal()[0], Random(1), all_in=1)
    director.deal()
    seats = director.table(1).seats
    play_out(director.table(1), Random(1))
    director.restart()
    assert seats == stored_apart(director).table(1).seats == {"B": 0, "C": 1, "A": 2}


@pytest.mark.parametrize(
    ("call", "kind", "says"),
    [
        (lambda d: Director(NoLimit(1, 2)), SetupError, "Tournament"),
        (lambda d: Director(d.tournament, seats=11), SetupError, "2 to 10"),
        (lambda d: Director(d.tournament, rng=1), SetupError, "rng"),
        (lambda d: Director(d.tournament).deal(), TableError, "two players"),
        (lambda d: Director.from_table(Table(NoLimit(1, 2))), TableError, "cash"),
        (lambda d: d.join("p1"), TableError, "already"),
        (lambda d: d.join(""), TableError, "name"),
        (lambda d: d.join("new", seat=1), SetupError, "drawn"),
        (lambda d: d.reenter("p1"), TableError, "is out"),
        (lambda d: d.add_on("p1"), TableError, "no add-on"),
        (lambda d: d.leave("nobody"), TableError, "not entered"),
        (lambda d: d.deal(tables=[7]), SetupError, "no open table"),
        (lambda d: d.deal(tables=1), SetupError, "list"),
        (lambda d: d.deal(decks={2: "AsAs"}), ValueError, "As"),
        (lambda d: d.set_clock(5), SetupError, "0 to 4"),
        (lambda d: d.set_clock(1, left=60), SetupError, "by hands"),
        (lambda d: d.split_prizes({}), TableError, "between hands"),
        (lambda d: d.restart(), TableError, "must end"),
        (lambda d: d.table(2).deal(), TableError, "Director"),
        (lambda d: d.table(2).join("new"), TableError, "Director"),
        (lambda d: d.table(2).undo(), TableError, "finished hand"),
        (lambda d: Director.from_json(d.table(1).to_json()), SaveError, "not a saved director"),
        (lambda d: Director.from_json(d.to_json(tables=False)), SaveError, "stored apart"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, kind, says):
    director = field(12, 6, late_levels=1)
    begin(director, 1)
    play_out(begin(director, 2)[0], Random(1), all_in=0)
    before = director.to_json()
    with pytest.raises(kind, match=says):
        call(director)
    assert director.to_json() == before


@pytest.mark.parametrize("stale", [1, 2])
def test_a_move_that_was_written_by_halves_is_refused(stale):
    director = field(12, 6)
    bust(director, 1, 0, 1)
    old = director.table(stale).to_json()
    assert director.reseat()
    tables = {table.number: table.to_json() for table in director.tables} | {stale: old}
    with pytest.raises(SaveError, match="damaged"):
        Director.from_json(director.to_json(tables=False), tables=tables)


def test_a_directors_save_may_be_larger_than_a_tables():
    saved = field(4, 2).to_json()
    assert Director.from_json(saved + " " * 17 * 2**20).to_json() == saved


def test_an_add_on_or_a_re_entry_leaves_alone_those_who_went_out_earlier():
    """Its cost would otherwise grow with the field."""
    director = field(60, 6, late_levels=1, reentries=1, add_on=50)
    for number in range(1, 4):
        out = bust(director, number, 0, 1)
    earlier = [player for player in director.players if player.place and player.name not in out]
    director.add_on(next(player.name for player in director.players if player.stack))
    director.reenter(out[0])
    assert len(earlier) == 4
    assert all(director.player(player.name) is player for player in earlier)


def test_a_stored_director_in_the_middle_of_hand_for_hand():
    director = Director.from_json((FORMAT_3 / "director.json").read_bytes())
    [waiting] = [player.name for player in director.players if not (player.stack or player.place)]
    slow = director.table(2)
    assert results(director, [waiting, *finish(slow, slow.dealt[-1], 0)]) == [(8, 25), (8, 25)]


def test_a_tournament_of_the_first_release_plays_on():
    table = Table.from_json((FORMAT_1 / "tournament.json").read_bytes())
    director = stored_apart(Director.from_table(table))
    assert (director.table(1).players, director.ledger) == (table.players, table.ledger)
    while not director.is_over:
        play_out(director.table(1), Random(1), all_in=1)
        director.deal(now=10**6)
    assert sum(player.prize for player in director.players) == sum(table.prizes)


def test_a_move_is_told_in_both_languages():
    move = Moved("Anna", 3, 0, 1, 4, "balance")
    assert [Narrator(lang=lang).tell(move) for lang in ("en", "ru")] == [
        "To balance the tables, Anna moves from table 3 to table 1, seat 5.",
        "Чтобы выровнять столы, Anna пересаживается из-за стола 3 за стол 1, на место 5.",
    ]
