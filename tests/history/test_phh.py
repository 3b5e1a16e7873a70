"""Reading and writing PHH."""

import io
import json
import sys
import tomllib
import warnings
from dataclasses import replace
from random import Random

import pokerkit
import pytest

from sidepot import Hand, HistoryError, NoLimit, PotLimit, Rules
from sidepot.history import audit, parse, record_of, to_phh, to_phhs
from tests.dealing import act, make, play_out, random_hand, random_move, random_terms, rigged

DEAL = ["d dh p1 AsAh", "d dh p2 KsKh", "d dh p3 ????"]
ALL_IN = ["p3 f", "p1 cbr 200", "p2 cc"]
BOARD = ["d db 2c3d7c", "d db 4d", "d db 9h"]


def phh(actions=(*DEAL, *ALL_IN, *BOARD), **fields):
    """A hand's text. Strings among `fields` are written as they are."""
    fields = {
        "variant": '"NT"',
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [200, 200, 200],
        "actions": "[\n" + "".join(f'  "{action}",\n' for action in actions) + "]",
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def audited(*actions, rules=None, **fields):
    [record] = parse(phh(*actions, **fields))
    return audit(record, rules=rules)


@pytest.fixture
def check(sidepot, tmp_path):
    def run(content, *flags):
        file = tmp_path / "hands.phhs"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        done = sidepot("check", file, "--json", *flags)
        return json.loads(done.out) | {"status": done.status}

    return run


@pytest.mark.parametrize(
    ("shows", "stacks"),
    [
        ([], (400, 0, 200)),
        (["p2 sm KsKh", "p1 sm -"], (400, 0, 200)),
        (["p1 sm ????", "p2 sm ??Kh"], (400, 0, 200)),
        (["p1 sm"], (0, 400, 200)),
    ],
)
def test_known_unmucked_cards_compete_shown_or_not(shows, stacks):
    assert audited([*DEAL, *ALL_IN, *BOARD, *shows]).hand.stacks == stacks
    assert audited([*DEAL, *ALL_IN, *shows, *BOARD]).hand.stacks == stacks


def test_an_unknown_hand_loses_to_a_known_one_and_two_leave_the_hand_unfinished():
    unknown = [f"d dh p{player} ????" for player in (1, 2, 3)]
    assert audited([*unknown, *ALL_IN, *BOARD, "p2 sm 8s5h"]).hand.stacks == (0, 400, 200)
    assert audited([*unknown, *ALL_IN, *BOARD]).problem.kind == "unfinished"


def test_a_missing_check_is_not_invented():
    found = audited([*DEAL, "p3 f", "p1 cc", "d db 2c3d7c"]).problem
    assert (found.kind, found.step, found.line) == ("illegal", 5, 12)
    assert "Player 2 is to act" in found.message


@pytest.mark.parametrize(
    ("fields", "rules", "kind"),
    [
        ({}, None, "illegal"),
        ({"venue": "'PokerStars'"}, None, None),
        ({"venue": "'PokerStars'"}, "tda", "illegal"),
        ({"venue": "'PokerStars'", "_sidepot_rules": "{max_bets = 5}"}, None, "illegal"),
        ({"_sidepot_rules": "{uncallable_raise = true}"}, None, None),
        ({}, "online", None),
    ],
)
def test_whose_rules_apply(fields, rules, kind):
    actions = [*DEAL, "p3 f", "p1 cbr 50", "p2 cbr 150", *BOARD]
    problem = audited(actions, starting_stacks=[50, 200, 200], rules=rules, **fields).problem
    assert (problem and problem.kind) == kind


def test_money_is_exact_and_odd_cents_are_cents():
    tie = ["d dh p1 ????", "d dh p2 AsKh", "d dh p3 AhKs", "p3 cbr 0.29", "p1 f", "p2 cc", *BOARD]
    found = audited(
        tie,
        blinds_or_straddles=[0.01, 0.02, 0],
        min_bet=0.02,
        starting_stacks=[1.1, 0.29, 0.57],
        finishing_stacks=[1.09, 0.3, 0.57],
    )
    assert (found.ok, found.notes, found.hand.stacks) == (True, (), (109, 30, 57))


@pytest.mark.parametrize(
    ("fields", "ok"),
    [
        ({"finishing_stacks": [400, 0, 200]}, True),
        ({"finishing_stacks": [399, 1, 200]}, False),
        ({"finishing_stacks": [399.5, 0.5, 200]}, False),
        ({"finishing_stacks": [397, 0, 200]}, False),
        ({"finishing_stacks": [397, 0, 200], "winnings": [397, 0, 0]}, True),
        ({"finishing_stacks": [400, 0, 200], "winnings": [397, 0, 0]}, False),
        ({"winnings": [0, 0, 0]}, True),
        ({"winnings": [0, 397, 0]}, False),
        ({"winnings": [200, 0, 0]}, False),
        ({"winnings": [401, 0, 0]}, False),
    ],
)
def test_recorded_results_are_compared(fields, ok):
    problem = audited(**fields).problem
    assert (problem and problem.kind) == (None if ok else "mismatch")


def test_unknown_stacks_and_commentary_are_written_back():
    actions = [*DEAL, "", "# a pause", "p3 cbr 5000 # a bluff?", "p1 f", "p2 f"]
    [record] = parse(
        phh(actions, starting_stacks="[inf, 200, inf]", time="23:59:01", _mine="{a = [1]}")
    )
    assert audit(record).ok
    written = tomllib.loads(to_phh(record))
    assert written["starting_stacks"] == [float("inf"), 200, float("inf")]
    assert (written["actions"], written["_mine"], str(written["time"])) == (
        actions,
        {"a": [1]},
        "23:59:01",
    )


def test_pot_limit_is_read_as_pt_and_written_as_nt():
    [record] = parse(phh(DEAL, variant="'PT'"))
    assert tomllib.loads(to_phh(record))["variant"] == "NT"
    assert parse(to_phh(record))[0].setup.structure == PotLimit(1, 2)


@pytest.mark.parametrize("showdown", ["show_all", "muck_losers", "manual"])
def test_any_hand_survives_the_round_trip(showdown):
    rng = Random(showdown)
    hands = [random_hand(rng, showdown=showdown) for _ in range(500)]
    for hand, record in zip(hands, parse("".join(to_phhs(hands))), strict=True):
        found = audit(record)
        assert found.ok, to_phh(hand)
        assert (record.setup, found.hand.boards) == (hand.setup, hand.boards)
        assert found.hand.result.pots == hand.result.pots


def test_an_unfinished_hand_resumes_at_the_same_decision():
    rng = Random(3)
    for _ in range(200):
        hand = Hand(**random_terms(rng), rng=rng)
        if hand.legal.can_check or hand.legal.call:
            make(hand, random_move(hand.legal, rng))
        if hand.legal.can_check or hand.legal.call:
            assert audit(*parse(to_phh(hand))).hand.legal == hand.legal


def test_a_views_record_holds_only_its_cards():
    hand = act(rigged(["AsAh", "KsKh", "QsQh"], rules=Rules(rake_percent=5)), "6 f f")
    name = 'Аня "[2]"\n\\'
    text = to_phh(record_of(hand.view(1), names=[name, "b", "c"]))
    assert [cards in text for cards in ("AsAh", "KsKh", "QsQh")] == [False, True, False]
    assert parse(text)[0].names[0] == name


@pytest.mark.parametrize(
    "stakes", [NoLimit(1, 2), PotLimit(1, 2, ante=1), NoLimit(1, 2, big_blind_ante=2)]
)
@pytest.mark.parametrize("rules", ["tda", "online"])
def test_pokerkit_reads_what_we_write(stakes, rules):
    rng = Random(1)
    table = Rules.preset(rules, open_fold=False, uncallable_raise=False)
    for seats in [2, 3, 6] * 10:
        hand = play_out(
            Hand(stakes, [200] * seats, rng=rng, rules=table, showdown="muck_losers"), rng
        )
        with warnings.catch_warnings(action="ignore"):
            *_, state = pokerkit.HandHistory.loads(to_phh(hand))
        odd = sum(award.odd_chips for pot in hand.result.pots for award in pot.awards)
        assert odd > 1 or tuple(state.stacks) == hand.stacks, to_phh(hand)


def test_one_bad_hand_hides_no_other(check):
    hands = [
        phh(),
        phh(min_bet="2 2"),
        phh(variant="'PO'"),
        phh([*DEAL, "p3 raise 6"]),
        phh(antes=None),
        phh([*DEAL, "p1 f"]),
        phh(),
    ]
    text = "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, 1))
    told = check(text)
    assert (told["hands"], told["ok"], told["skipped"], told["status"]) == (7, 2, 1, 2)
    lines = text.splitlines()
    assert [(p["kind"], lines[p["line"] - 1].strip()) for p in told["problems"]] == [
        ("unreadable", "min_bet = 2 2"),
        ("unreadable", '"p3 raise 6",'),
        ("unreadable", "[5]"),
        ("illegal", '"p1 f",'),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    text = "# saved by hand\n\n[1]\n" + phh(players="['Пётр', 'Я', 'Bob']")
    assert parse(text.replace("\n", line_end).encode(encoding)) == parse(text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no hands"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("x" * 3_000_000, "limit"),
        ("a = 1\n" * 400_000, "limit"),
        (phh(starting_stacks=[200]), "2 to 10"),
        (phh(starting_stacks=[200, 200, 10**13]), "10^12"),
        (phh(antes=[0, -1, 0]), "antes"),
        (phh(antes="[0, true, 0]"), "antes"),
        (phh(min_bet="nan"), "min_bet"),
        (phh(min_bet=1e-12), "decimal places"),
        (phh(blinds_or_straddles=[2, 1, 0]), "small blind and then the big blind"),
        (phh(["d dh p1 AsXx"]), '"Xx" is not a card'),
        (phh(_sidepot_rules="{rake = 1}"), "no option 'rake'"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_unusable_file_names_the_cause(check, content, cause):
    told = check(content)
    assert told["status"] == 2
    assert cause in told["problems"][0]["message"]
    with pytest.raises(HistoryError):
        parse(content)


def test_folders_missing_files_and_standard_input(sidepot, tmp_path, monkeypatch):
    (tmp_path / "a" / "empty").mkdir(parents=True)
    (tmp_path / "a" / "one.PHH").write_text(phh())
    (tmp_path / "LICENSE").write_text("Not a hand.")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(phh().encode())))
    assert sidepot("check", tmp_path, "-")[:2] == (0, "2 hands: 2 ok.\n")
    for path, cause in ("a/empty", "holds no"), ("gone.phh", "no such file"):
        run = sidepot("check", tmp_path / path)
        assert run.status == 2
        assert cause in run.out


def test_replay_tells_the_hand_in_words(sidepot, tmp_path):
    file = tmp_path / "hand.phh"
    actions = [*DEAL, "p3 f # too quickly", *ALL_IN[1:], *BOARD]
    file.write_text(phh(actions, players='["Anna", "Bo\\u001b[2J", "Vera"]'))
    told = sidepot("replay", file).out
    assert "  Vera folds.\n    # too quickly\n  Anna raises to 200 and is all-in.\n" in told
    assert "Pot, 400: Anna wins with a pair of aces; aces beat kings." in told
    assert "\x1b" not in told
    assert "Anna повышает до 200 и идёт олл-ин." in sidepot("replay", file, "--lang", "ru").out


@pytest.mark.parametrize(("won", "notes"), [(380, 0), (360, 0), (359, 1), (324, 1)])
@pytest.mark.parametrize(
    "fields", [("winnings",), ("finishing_stacks",), ("winnings", "finishing_stacks")]
)
def test_a_rake_above_a_tenth_gets_a_note(won, notes, fields):
    results = {"winnings": [won, 0, 0], "finishing_stacks": [won, 0, 200]}
    found = audited(venue='"Any"', **{name: results[name] for name in fields})
    assert found.ok
    assert len(found.notes) == notes
    assert all(f"{400 - won} less than the pot of 400" in note.message for note in found.notes)


@pytest.mark.parametrize(
    ("winnings", "is_ok"),
    [([9, 380, 0], True), ([28, 361, 0], True), ([0, 380, 0], False), ([9, 379, 0], False)],
)
def test_the_rake_of_side_pots_may_all_come_from_a_small_main_pot(winnings, is_ok):
    # The pots are 30 and 380, and a rake of 5% is 21.
    hand = act(rigged(["AsAh", "KsKh", "QsQh"], "2c7d9h 3s 4d", stacks=[10, 200, 200]), "200 c c")
    found = audit(replace(record_of(hand), finishing_stacks=None, payouts=tuple(winnings)))
    assert found.ok == is_ok


def test_stacks_that_fall_short_in_no_room_are_told_how_to_state_a_rake():
    assert "If that is a rake" in audited(finishing_stacks=[380, 0, 200]).problem.message


@pytest.mark.parametrize(("lang", "name"), [("en", "Player"), ("ru", "Игрок")])
def test_an_amount_never_runs_on_from_a_name(sidepot, tmp_path, lang, name):
    (tmp_path / "hand.phh").write_text(phh())
    told = sidepot("replay", tmp_path / "hand.phh", "--lang", lang).out
    assert f"{name} 1 (200), {name} 2 (200), {name} 3 (200, " in told
    assert f"{name} 1 (+200), {name} 2 (-200)" in told


def test_replay_finds_a_hand_of_another_game_by_its_id(sidepot, tmp_path):
    (tmp_path / "hand.phh").write_text(phh(variant="'PO'", hand=7))
    run = sidepot("replay", tmp_path / "hand.phh", "--hand", "7")
    assert (run.status, "hand 7: skipped: PO" in run.out) == (0, True)
