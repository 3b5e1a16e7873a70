"""Verdicts that must be right. Those of the files follow from arithmetic or standard theory, and
are model-labelled."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from benchmarks.review_checks import faults_of, list_faults, random_hand
from sidepot import Action, NoLimit, Rules, SetupError
from sidepot.history import audit, read
from sidepot.history.records.event import EVENT
from sidepot.odds import Range, icm_values
from sidepot.strategy import Ground, Rival
from sidepot.study import Judgement, Option, judge, review
from sidepot.study.reviews import bounties, many
from sidepot.study.reviews.assuming import Assumed
from sidepot.study.reviews.judgement import Measure, Read
from sidepot.study.reviews.rake import recorded_rake
from sidepot.study.reviews.totals import Totals
from sidepot.study.reviews.turns import turns_of
from sidepot.study.reviews.wording import blinds, reason
from sidepot.words.voice import Voice
from tests.dealing import act, rigged

FILES = Path(__file__).parent / "data" / "advice"
FOLD, CALL = Action.fold(), Action.check_or_call()
SOUND = "best", "good"
TO_THE_RIVER = "5 c c c c c"


def judged(name, turn=-1, player="Me", prizes=()):
    [record] = read(FILES / f"{name}.phh")
    view, played = list(turns_of(audit(record).hand.view(record.names.index(player))))[turn]
    decision = judge(view, played, prizes=prizes)
    assert not list(faults_of(decision, prizes))
    return decision.judgement


def test_on_a_satellites_bubble_ace_king_folds():
    judgement = judged("satellite-bubble", prizes=(1, 1, 1))
    assert (judgement.verdict, judgement.by_prizes) == ("best", True)
    seats_lost = -judgement.options[1].value_bb * 3 / 112.5  # three seats for 112.5 big blinds
    assert seats_lost == pytest.approx(0.29, abs=0.07)


@pytest.mark.parametrize(
    ("name", "turn", "verdicts"),
    [
        ("shove-with-seven-deuce", -1, ("mistake", "blunder")),
        ("two-all-ins", -1, ("blunder",)),
        ("three-way-flush-draw", -1, ("mistake", "blunder")),
        ("three-way-set", 2, SOUND),
        ("river-shove", -1, (*SOUND, "inaccuracy", "mistake")),
    ],
)
def test_the_verdict_is_the_right_one(name, turn, verdicts):
    assert judged(name, turn).verdict in verdicts


def test_kings_are_worth_what_the_shown_range_gives():
    judgement = judged("kings-against-a-shove")
    assert judgement.options[1].value_bb == pytest.approx(judgement.equity * 200.5 - 99, abs=0.1)


def test_a_limper_is_raised_with_ace_queen():
    best = judged("behind-a-limper").best
    assert best.action.kind == "raise_to"
    assert best.frequency > 0.5


def test_a_crowd_of_deep_stacks_is_judged():
    assert judged("ten-seats", 1, "P1").ground is Ground.CROWD


def test_a_hopeless_call_for_a_few_last_chips_is_a_loss_in_any_pot():
    """It pays 6 big blinds and can never win. A third player has still to act."""
    hand = rigged(["4c2d", "KsKd", "AsAd"], "AhKh9c 9d Qs", [212, 400, 400])
    hand = act(hand, "200 c c c c c c c c c c 100")
    assert hand.to_act == 0
    decision = judge(hand.view(0), CALL, ranges={1: "KK", 2: "AA"})
    assert decision.judgement.loss_bb == pytest.approx(6, abs=0.01)
    assert "next to none" in decision.reason()


@pytest.mark.parametrize(
    ("cards", "played", "is_sound"),
    [("AhKd", CALL, True), ("QhQd", CALL, True), ("AhKd", FOLD, False), ("Kh4d", CALL, False)],
)
def test_a_great_hand_may_just_call_a_four_bet(cards, played, is_sound):
    hand = act(rigged(["2c2d", cards, "3c3d"], stacks=[200] * 3), "5 f 22 48")
    decision = judge(hand.view(1), played)
    assert (decision.verdict in SOUND) == is_sound
    assert not list(faults_of(decision))


def test_a_rivals_bluffs_change_nothing_where_there_is_no_bet_to_face():
    view = act(rigged(["7c6c", "KhQd"], "Ks7h2d 3c 9d"), "5 c c").view(1)
    assert judge(view, CALL, rival="bluffs_more").as_dict() == judge(view, CALL).as_dict()


def test_the_invariants_hold_in_random_hands():
    rng, totals = Random(3), Totals()
    while totals.all.decisions < 30:
        hand, prizes = random_hand(rng, most_seats=3)
        found = review(hand, prizes=prizes)
        assert [fault for each in found.decisions for fault in faults_of(each, prizes)] == []
        totals.add(found.as_dict())
    assert totals.costliest
    assert not list(list_faults(totals))


def test_a_free_check_is_never_worth_less_than_a_fold():
    hand = act(rigged(["8h9c", "AsAd", "KsKd"], "7hQsTd Qd 5c", [180] * 3), "c 8 c f c c c 9 45 c")
    assert judge(hand.view(0)).judgement.call.value_bb >= 0


def test_the_allowance_for_error_does_not_grow_with_the_bet():
    view = act(rigged(["7c6c", "AsAd"], "Ks7h2d 3c 9d"), TO_THE_RIVER).view(0)
    errors = {judge(view, Action.raise_to(size)).judgement.error_bb for size in (2, 195)}
    assert len(errors) == 1


def facing_a_pot_bet(fold, call, played, *reads):
    """A table made by hand, for a bet of 10 into 10 big blinds."""
    options = Option(FOLD, *fold), Option(CALL, *call)
    return Judgement(
        Ground.HEADS_UP, options, played, 0.3, 0.1, False, True, 1 / 3, (), 30, {}, reads, False, 10
    )


def bluffing(rival, usual, part):
    return Read(rival, {FOLD: 0, CALL: 30 * part - 10}, Measure.BLUFFS, usual, part)


def test_no_frequency_excuses_a_loss_and_none_makes_a_losing_call_best():
    assert facing_a_pot_bet((0.6, 0), (0.4, -10), CALL).verdict == "blunder"
    assert facing_a_pot_bet((0.3, 0), (0.7, -0.05), CALL).best.action == FOLD


def test_a_losing_bet_is_never_best_where_a_check_is_free():
    options = Option(CALL, 0.3, 0.0), Option(Action.raise_to(10), 0.7, -0.05)
    judgement = Judgement(Ground.HEADS_UP, options, CALL, 0.1, 0.5, False, False, None, (), 10, {})
    assert (judgement.best.action, judgement.verdict) == (CALL, "best")


def test_a_call_that_a_bluffer_excuses_turns_at_the_pot_odds():
    reads = bluffing(Rival.BLUFFS_LESS, 0.22, 0.12), bluffing(Rival.BLUFFS_MORE, 0.22, 0.36)
    judgement = facing_a_pot_bet((1, 0), (0, 30 * 0.22 - 10), CALL, *reads)
    assert (judgement.loss_bb, judgement.hangs_on_read) == (0, True)
    assert judgement.turning_point.at == pytest.approx(1 / 3)


def test_a_turning_point_at_the_assumed_figure_is_told_as_that():
    usual = 1 / 3 - 0.0002
    reads = [bluffing(Rival.BLUFFS_MORE, usual, 0.5)]
    judgement = facing_a_pot_bet((1, 0), (0, 30 * usual - 10), FOLD, *reads)
    decision = judge(bluff_catcher())
    told = str(reason(decision.view, decision.facts, judgement, Voice()))
    assert told.endswith("more than 33.3% of the time; that very figure is assumed.")


def test_a_loss_just_beyond_the_error_does_not_hang_on_a_read():
    judgement = facing_a_pot_bet((1, 0), (0, -0.55), CALL, bluffing(Rival.BLUFFS_MORE, 0.315, 0.4))
    assert (judgement.verdict, judgement.hangs_on_read) == ("good", False)


def test_a_sentence_rounds_a_value_as_its_table_does():
    assert str(blinds(-3.24496)) == str(blinds(round(-3.24496, 3)))


@pytest.mark.parametrize(("value", "hangs"), [(50, False), (5, True)])
def test_a_bet_hangs_on_a_read_only_for_a_real_part_of_its_value(value, hangs):
    small, large = Option(Action.raise_to(10), 0, value - 4), Option(Action.raise_to(30), 1, value)
    read = Read(Rival.WIDER, {small.action: 22, large.action: 21}, Measure.EQUITY, 0.04, 0.06)
    judgement = facing_a_pot_bet((0, 0), (1, 0), small.action, read)
    judgement = replace(judgement, options=(small, large))
    assert (judgement.verdict, judgement.hangs_on_read) == ("good", hangs)
    assert judgement.turning_point.at is None  # no equity tells when a bet is right


@pytest.mark.parametrize(
    ("played", "value", "loss"),
    [(Action.raise_to(90), 95, 0), (Action.raise_to(90), 90, 10), (CALL, 95, 5)],
)
def test_an_odd_size_with_a_great_hand_is_no_loss_but_a_missed_raise_is(played, value, loss):
    options = Option(played, 0, value), Option(Action.raise_to(30), 1, 100)
    assert replace(facing_a_pot_bet((0, 0), (1, 0), played), options=options).loss_bb == loss


def test_a_call_that_is_best_only_between_two_rivals_is_no_sure_loss():
    """A quarter of the way to the bluffer a call breaks even, and a raise loses 1."""
    raised = Option(Action.raise_to(60), 0, -4)
    read = Read(Rival.BLUFFS_MORE, {FOLD: 0, CALL: 3, raised.action: 8}, Measure.BLUFFS, 0.3, 0.46)
    judgement = facing_a_pot_bet((1, 0), (0, -1), CALL, read)
    judgement = replace(judgement, options=(*judgement.options, raised))
    assert (judgement.loss_bb, judgement.hangs_on_read) == (0, True)
    assert judgement.turning_point.at == pytest.approx(0.34)


@pytest.mark.parametrize(("folds", "equity", "loss"), [(0.7, 0, 0), (0.9, 0, 8.5), (0.7, 0.6, 5.5)])
def test_a_missed_bluff_is_a_loss_only_if_it_gains_when_called_more(folds, equity, loss):
    """A bet of 5 into 10 needs a third of folds, and one of 10 needs half."""
    bet = 10 if not loss else 5
    value = folds * 10 - (1 - folds) * bet
    options = Option(CALL, 0, 0), Option(Action.raise_to(bet), 1, value, folds)
    weights = dict.fromkeys((0, 1))
    judgement = Judgement(
        Ground.HEADS_UP, options, CALL, equity, 0.1, False, False, None, (), 10, weights
    )
    assert judgement.loss_bb == pytest.approx(loss)


def test_a_sure_loss_is_the_least_against_any_rival():
    reads = bluffing(Rival.BLUFFS_LESS, 0.1, 0.05), bluffing(Rival.BLUFFS_MORE, 0.1, 0.2)
    judgement = facing_a_pot_bet((1, 0), (0, -7), CALL, *reads)
    assert (judgement.loss_bb, judgement.hangs_on_read) == (pytest.approx(4), False)


@pytest.mark.parametrize(("players", "value", "loss"), [(2, -1.8, 1.8), (2, -1, 0), (3, -1.8, 0)])
def test_a_large_pot_does_not_excuse_a_cheap_call(players, value, loss):
    """A bet of 12 into a 4-bet pot of 48, where the strategy's own error is 4.3."""
    judgement = facing_a_pot_bet((1, 0), (0, value), CALL)
    seats = dict.fromkeys(range(players))
    assert replace(judgement, error_bb=4.3, price_bb=12, _weights=seats).loss_bb == loss


@pytest.mark.parametrize(("cards", "is_sure"), [("Ac9c", False), ("KhKc", True)])
def test_a_fold_to_three_bets_is_a_sure_loss_only_if_it_beats_value_bets(cards, is_sure):
    """Second pair beats only bluffs here. Kings also beat queens and jacks, which bet for value."""
    hand = rigged(["AsAh", "2c2d", cards], "Th9s3c Tc 3h", [210] * 3)
    view = act(hand, "4 21 f c 15 c 35 c a").view(2)
    decision = judge(view, FOLD)
    assert decision.judgement.best.action == CALL
    assert (decision.loss_bb > 0, decision.judgement.hangs_on_read) == (is_sure, not is_sure)
    assert not list(faults_of(decision))


def test_a_bubble_call_is_told_the_equity_that_it_needs_by_icm():
    """Equal stacks, two equal prizes: a win makes one sure, and a loss leaves nothing."""
    hand = rigged(["3c2d", "AsQd", "7c2h"], stacks=[1000] * 3, structure=NoLimit(50, 100))
    decision = judge(act(hand, "a f").view(1), CALL, prizes=[1, 1])
    needed = icm_values([950, 900, 1150], [1, 1]).equities[1]
    assert f"By ICM a call needs {needed:.0%} equity" in decision.reason()
    assert "By chips alone it would need 44%" in decision.reason()
    assert not list(faults_of(decision, [1, 1]))
    hand = rigged(["3c2d", "AsQd", "7c2h"], stacks=[1000] * 3, structure=NoLimit(50, 100))
    before_another = judge(act(hand, "a").view(0), prizes=[1, 1]).reason()
    assert before_another.startswith("By chips a call needs")
    assert "By ICM it usually needs more" in before_another


TWO_TABLES = """variant = 'NT'
_sidepot_tournament = '7'
hand = {stack}
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [1000, {stack}]
players = ['Me', 'Boris']
actions = ['d dh p1 AsJd', 'd dh p2 ????', 'p2 cbr {stack}', 'p1 f']
"""


def test_the_stacks_at_other_tables_count(sidepot, tmp_path):
    def bases(*flags):
        run = sidepot("review", tmp_path, "--player", "Me", "--json", "--workers", 1, *flags)
        return [json.loads(line)["decisions"][0]["text"]["basis"] for line in run.out.splitlines()]

    (tmp_path / "early.phh").write_text(TWO_TABLES.format(stack=1200))
    (tmp_path / "late.phh").write_text(TWO_TABLES.format(stack=5000))
    early, late = bases("--prizes", "50,30,20")
    assert "judged by chips" in early  # it holds only a part of the chips
    assert "Everyone who is left" in late
    assert "2 more players are left" in bases("--prizes", "5,3", "--other-stacks", "900 2900")[0]
    assert sidepot("review", tmp_path, "--other-stacks", "900").status == 2
    assert sidepot("review", tmp_path, "--prizes", "5,3", "--other-stacks", "900,400").status == 2

    [record] = read(tmp_path / "early.phh")
    typed = review(record, 0, prizes=[50, 30, 20], other_stacks=[900, 2900]).decisions[0]
    record.details[EVENT] = {"prizes": [5000, 3000, 2000], "other_stacks": [900, 2900, 0]}
    assert review(record, 0).decisions[0].judgement.options == typed.judgement.options
    record.details[EVENT]["prizes"].reverse()
    assert not review(record, 0).decisions[0].judgement.by_prizes


def bluff_catcher(cards="8c7c"):
    """It faces a bet of the pot on the river."""
    return act(rigged([cards, "AsAh"], "Ks7h2d 3c 9d"), f"{TO_THE_RIVER} c 10").view(0)


def on_a_read():
    """The first of a few bluff catchers whose play turns on the rival's bluffs."""
    decisions = map(judge, map(bluff_catcher, ["4h3h", "6h2h", "8c7c", "AcJh", "QcJh"]))
    return next(each for each in decisions if "if Player 2 bluffs" in each.reason())


def test_some_bluff_catcher_hangs_on_how_often_the_rival_bluffs():
    view = on_a_read().view
    chosen = [judge(view, rival=kind) for kind in ("bluffs_less", "bluffs_more")]
    calls = [each.judgement.options[1].value_bb for each in chosen]
    assert calls[0] < 0 < calls[1]
    assert "only against a rival who bluffs less often" in chosen[0].as_dict()["text"]["basis"]
    with pytest.raises(SetupError, match="bluffs_less"):
        judge(view, rival="maniac")


def test_a_range_holds_only_from_its_street():
    def held(ranges):
        decisions = review(bluff_catcher(), ranges=ranges).as_dict()["decisions"]
        return [each["ranges"]["1"] == "AA" for each in decisions]

    assert held({1: Range("AA")}) == [False, False, False, True]
    assert held({1: {"turn": "AA"}}) == [False, False, True, True]


def test_the_command_takes_a_street_and_a_kind_of_rival(sidepot):
    flags = "review", FILES / "kings-against-a-shove.phh", "--player", "Me", "--workers", 1

    def decision(*more):
        return json.loads(sidepot(*flags, "--json", *more).out)["decisions"][0]

    assert decision("--range", "UTG@preflop=AA")["verdict"] == "best"
    assert decision("--range", "UTG@preflop=QQ+,AK")["verdict"] == "blunder"
    assert decision("--range", "Cedar@flop=AA") == decision()
    assert decision("--rival", "tighter")["equity"] < decision("--rival", "wider")["equity"]
    assert sidepot(*flags, "--rival", "maniac").status == 2
    assert "turn or river" in sidepot(*flags, "--range", "UTG@rivr=AA").err
    assert "Cedar is taken to hold any two cards" in sidepot(*flags, "--range", "UTG=100%").out


@pytest.mark.parametrize("position", ["SB", "btn", "BTN/SB"])
def test_heads_up_the_button_takes_a_range_by_either_name(sidepot, tmp_path, position):
    (file := tmp_path / "hand.phh").write_text(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        "starting_stacks = [200, 200]\nplayers = ['Me', 'Anna']\n"
        "actions = ['d dh p1 KsKd', 'd dh p2 ????', 'p2 cbr 200', 'p1 f']\n"
    )
    flags = "--player", "Me", "--workers", 1, "--json", "--range", f"{position}=AA"
    [decision] = json.loads(sidepot("review", file, *flags).out)["decisions"]
    assert (decision["ranges"]["1"], decision["verdict"]) == ("AA", "best")


@pytest.mark.parametrize("terms", [{"rules": Rules(rake_percent=10)}, {"rake": 3}])
def test_the_rake_turns_a_thin_call_into_a_fold(terms):
    """With 7 bluffs in 20, a call of 10 is worth 0.35 * 30 - 10, or 0.35 * 27 - 10 after rake."""

    def call(**terms):
        hand = act(rigged(["KcQc", "AsAh"], "Ks7h2d 3c 9d", **terms), f"{TO_THE_RIVER} c 10 c")
        decision = review(hand, 0, ranges={1: "AsAh:0.65,6s5s:0.35"}).decisions[-1]
        return decision.judgement.chosen.value_bb * 2

    assert (call(), call(**terms)) == pytest.approx((0.5, -0.55), abs=0.02)


def test_a_short_stack_pays_the_rake_of_a_side_pot_too():
    """A call of 18 is for 60 chips, less a twentieth of all 420."""
    hand = rigged(["AsAh", "KcQc", "7d7h"], stacks=[200, 20, 200], rules=Rules(rake_percent=5))
    decision = judge(act(hand, "a c").view(1))
    assert decision.judgement.needed == pytest.approx(18 / (60 - 21))
    assert not list(faults_of(decision))


RAKED = """variant = 'NT'
venue = 'A room'
currency = 'USD'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.5, 0]
min_bet = 0.5
starting_stacks = [100, 100, 100]
actions = ['d dh p1 ????', 'd dh p2 ????', 'd dh p3 AsAh', 'p3 cbr {bet}', 'p1 f', {rest}]
finishing_stacks = [99.75, {left}, {won}]
"""


@pytest.mark.parametrize(
    ("bet", "taken", "percent", "cap"),
    [
        (4.9, 0.5, 5, 200),  # the usual terms
        (4.9, 0.65, 6.5, 200),
        (4.9, 0.3, 3, 200),
        (50, 1.5, 5, 150),  # so large a pot shows only the cap
        (50, 3, 5, 300),
        (0, 0, 5, 200),  # no flop, so nothing shows
        (4.9, 0, None, None),
    ],
)
def test_a_records_rake_gives_its_terms(tmp_path, bet, taken, percent, cap):
    rest = "'p2 cc', 'd db 2c3d9h', 'p2 cc', 'p3 cbr 1', 'p2 f'" if bet else "'p2 f'"
    lost = bet or 0.5
    text = RAKED.format(
        bet=bet or 2, rest=rest, left=100 - lost, won=round(100.25 + lost - taken, 2)
    )
    (tmp_path / "hand.phh").write_text(text)
    [record] = read(tmp_path / "hand.phh")
    rake = recorded_rake(audit(record))
    assert (rake[:2] if rake else (None, None)) == (percent, cap)
    if not bet:
        [decision] = review(record, 2).decisions
        assert decision.view.setup.rules.rake_percent == 5
        assert "taken as 5%, up to $2" in decision.as_dict()["text"]["basis"]


KNOCK_OUT = """PokerStars Hand #1: Tournament #9, {buy_in} USD Hold'em No Limit - Level I (50/100) \
- 2021/03/04 12:00:00 ET
Table '9 1' 6-max Seat #1 is the button
Seat 1: Anna (1000 in chips)
Seat 2: Boris ({stack} in chips)
Anna: posts small blind 50
Boris: posts big blind 100
*** HOLE CARDS ***
Dealt to Boris [{cards}]
Anna: raises 900 to 1000 and is all-in
Boris: folds
Uncalled bet (900) returned to Anna
Anna collected 200 from pot
*** SUMMARY ***
Total pot 200 | Rake 0
"""


@pytest.mark.parametrize(
    ("buy_in", "stack", "cards", "verdict", "told"),
    [
        ("$5+$5+$1", 5000, "8c 3d", None, "Without them, best is fold"),
        ("$5+$5+$1", 800, "8c 3d", "best", "Bounties are not counted"),  # it can win none
        ("$5+$5+$1", 5000, "Ac Ad", "blunder", "Bounties are not counted"),  # one only adds
        ("$10+$1", 5000, "8c 3d", "best", "judged by chips"),
    ],
)
def test_there_is_no_verdict_that_a_bounty_could_turn(
    tmp_path, buy_in, stack, cards, verdict, told
):
    (tmp_path / "hand.txt").write_text(KNOCK_OUT.format(buy_in=buy_in, stack=stack, cards=cards))
    [record] = read(tmp_path / "hand.txt")
    [decision] = review(record).as_dict()["decisions"]
    assert decision["verdict"] == verdict
    assert told in f"{decision['text']['reason']} {decision['text']['basis']}"


@pytest.mark.parametrize(("raised", "may_turn"), [(5, False), (200, True)])
def test_a_bounty_may_turn_a_raise_only_if_it_puts_a_stack_at_stake(raised, may_turn):
    view = rigged(["KcQc", "AsAh"]).view(1)
    assert bounties.may_turn(view, judge(view, Action.raise_to(raised)).judgement) == may_turn


def test_a_kept_review_is_not_used_for_another_strategy(monkeypatch):
    hand = act(rigged(["KcQc", "AsAh"], structure=NoLimit(1, 2)), "f")
    job = many.Job("", (hand.view(1).to_json(),), Voice(), Assumed())
    before = job.key
    monkeypatch.setattr(many, "digest", lambda: "another")
    assert job.key != before
