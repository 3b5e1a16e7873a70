"""Copies of one hand: in the commands, the library and the index."""

import json
import os
import shutil
from contextlib import closing
from decimal import Decimal
from itertools import permutations
from pathlib import Path

import pytest

from sidepot.cards import format_cards
from sidepot.history import audit, check, parse, stats
from sidepot.history.files import batches
from sidepot.study import find
from sidepot.study.filters import read_filters
from sidepot.study.index.importing import import_files
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from tests.study.hands import annas_year, write

STARS = """\
PokerStars Hand #{id}:  Hold'em No Limit ($0.50/$1.00 USD) - 2021/03/04 9:05:{second:02} ET
Table 'Alder' 6-max Seat #1 is the button
Seat 1: Anna ($100 in chips)
Seat 2: Boris ($90 in chips)
Seat 3: Vera ($80 in chips)
Boris: posts small blind $0.50
Vera: posts big blind $1
*** HOLE CARDS ***
Dealt to {hero} [{cards}]
Anna: raises $2 to $3
Boris: folds
Vera: folds
Uncalled bet ($2) returned to Anna
Anna collected $2.50 from pot
*** SUMMARY ***
Total pot $2.50 | Rake $0


"""
CARDS = {"Anna": "As Ks", "Boris": "7c 2h", "Vera": "9d 4d"}
PARTY = """\
***** Hand History for Game 77 *****
$5 USD NL Texas Hold'em - Saturday, September 21, 16:06:03 CEST 2013
Table Yew (Real Money)
Seat 1 is the button
Total number of players : 2/6
Seat 1: Anna ( $5 USD )
Seat 2: Boris ( $4 USD )
Anna posts small blind [$0.02 USD].
Boris posts big blind [$0.05 USD].
** Dealing down cards **
Dealt to Anna [  Qd Ad ]
Anna raises [$0.13 USD]
Boris calls [$0.10 USD]
** Dealing Flop ** [ Ts, 3h, 5c ]
Boris checks
Anna bets [$0.05 USD]
Boris folds
Anna wins $0.34 USD
"""
CUT = PARTY.removesuffix("4 USD\n")
FOLD = {"at": 9, "street": "preflop", "kind": "open", "verdict": "mistake", "loss_bb": 2.5}


def export(hero, count=2):
    hands = ({"id": 500 + n, "second": n, "hero": hero, "cards": CARDS[hero]} for n in range(count))
    return "".join(STARS.format(**hand) for hand in hands)


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return save


@pytest.fixture
def exports(saved):
    return [saved(f"{hero}.txt", export(hero)) for hero in CARDS]


@pytest.fixture
def index(tmp_path):
    with closing(Index(tmp_path / "index.sqlite3")) as opened:
        yield opened


def cards_in(found):
    holes = zip(found.record.names, found.hand.hole_cards, strict=True)
    return {name: format_cards(cards) for name, cards in holes if None not in cards}


def listed(library, **filters):
    return library.hands(read_filters(filters))["hands"]


ALL_CARDS = {"Anna": "AsKs", "Boris": "7c2h", "Vera": "9d4d"}


def test_each_heros_cards_are_kept_in_any_order(sidepot, exports):
    told = set()
    for files in permutations(exports):
        found = list(find(*files))
        assert [(cards_in(each), seats) for each, seats in found] == [(ALL_CARDS, (0, 1, 2))] * 2
        written = sidepot("convert", *files, "--to", "phh")
        assert "4 repeated hands" in written.err
        assert [cards_in(audit(each)) for each in parse(written.out)] == [ALL_CARDS] * 2
        others = ["replay", "--hand=501"], ["replay", "--list", "--player=Boris", "--cards=72o"]
        outs = [sidepot(command, *files, *flags).out for command, *flags in others]
        assert (outs[0].count("501"), "7♣ 2♥" in outs[0], "501" in outs[1]) == (1, True, True)
        told.add((written.out, *outs, sidepot("stats", *files, "--by=hand", "--csv").out))
    assert len(told) == 1


@pytest.mark.parametrize("limit", [2, 1000])
def test_a_friends_export_gives_his_decisions_to_the_review(sidepot, exports, limit):
    flags = "--player=Boris", "--json", "--workers=1", f"--limit={limit}"
    alone = sidepot("review", exports[1], *flags).out
    assert [len(json.loads(line)["decisions"]) for line in alone.splitlines()] == [1, 1]
    for files in permutations(exports[:2]):
        assert sidepot("review", *files, *flags).out == alone


@pytest.mark.parametrize("workers", [1, 2])
def test_past_a_limit_only_copies_are_looked_for(sidepot, saved, monkeypatch, workers):
    monkeypatch.setattr(batches, "BATCH", 1)
    files = [saved(f"{hero}.txt", export(hero, 20)) for hero in ("Anna", "Boris")]
    flags = "--player=Boris", "--by=hand", "--json", f"--workers={workers}"
    for more, read, hands in (["--limit=3"], 3, 3), ([], 40, 20):
        told = json.loads(sidepot("stats", *files, *flags, *more).out)
        assert (told["hands"], told["repeated"]) == (read, hands)
        assert [(row["hand"], row["hands"]) for row in told["players"]] == [("72o", hands)]


def test_the_index_keeps_each_heros_cards_in_any_order(tmp_path, exports):
    seen = []
    for number, files in enumerate(permutations(exports)):
        with closing(Index(tmp_path / f"{number}.sqlite3")) as index:
            library = Library(index)
            for some in [files] if number % 2 else zip(files):
                import_files(index, some, workers=1)
                assert len(listed(library, player="Boris")) == 2
            assert [hand["cards"] for hand in listed(library, player="Boris")] == [["7c", "2h"]] * 2
            assert cards_in(index.audit(1)) == ALL_CARDS
            seen.append((listed(library), index.audit(2).record, index.regulars(9)))
    assert len(seen[0][0]) == 2
    assert seen == seen[:1] * 6


@pytest.mark.parametrize("dealt", ["Anna [  Qd Ad ]", "Boris [  2d 7c ]"])
def test_a_cut_off_hand_gives_way_to_the_whole(sidepot, saved, dealt):
    cut, whole = saved("cut.txt", CUT.replace("Anna [  Qd Ad ]", dealt)), saved("whole.txt", PARTY)
    for files in permutations([cut, whole]):
        assert stats(check(*files))[0].net == Decimal("0.14")
        assert json.loads(sidepot("stats", *files, "--json").out)["players"][0]["net"] == 0.14


def test_a_hand_that_stops_early_gives_way_to_the_whole(sidepot, saved):
    early, whole = saved("early.txt", PARTY.partition("Boris checks")[0]), saved("a.txt", PARTY)
    for command in ["replay"], ["convert", "--to=phh"]:
        for files in permutations([early, whole]):
            assert sidepot(*command, *files).out == sidepot(*command, whole).out


def test_a_growing_file_is_indexed_as_it_ends(saved, index):
    library = Library(index)
    for size in range(PARTY.index("Boris checks"), len(PARTY) + 1):
        import_files(index, [saved("growing.txt", PARTY[:size])], workers=1)
        listed(library)
    import_files(index, [saved("an old copy.txt", CUT)], workers=1)
    assert [hand["net"] for hand in listed(library)] == [0.14]
    assert sorted(index.audit(1).net) == [-15, 14]


def test_a_corrected_hand_replaces_the_old_with_its_review(sidepot, saved, index):
    library = Library(index)
    import_files(index, [saved("a.txt", PARTY)], workers=1)
    [hand] = listed(library)
    library.losses.keep(1, hand["seat"], [FOLD | {"seat": hand["seat"]}])
    corrected = PARTY.replace("[$0.05 USD]\nBoris f", "[$0.10 USD]\nBoris f").replace("34", "38")
    corrected = saved("b.txt", corrected.replace("Ts,", "Th,"))
    run = sidepot("study", corrected, "--index", index.path, "--add-only")
    assert run.out == "0 hands added, 1 completed or corrected.\n"
    [hand] = listed(library)
    assert (hand["net"], hand["board"][0], hand["loss_bb"]) == (0.13, "Th", None)
    assert library.results(read_filters({}), "position")["whole"]["net"] == 0.13
    with pytest.raises(LookupError):
        library.losses.find(1, FOLD["at"])


def test_a_friends_cards_leave_my_review_and_my_results_alone(saved, index):
    library = Library(index)
    import_files(index, [saved("a.txt", export("Anna", 3))], workers=1)
    library.losses.keep(1, 2, [FOLD | {"seat": 2}])
    before = listed(library)
    assert import_files(index, [saved("b.txt", export("Boris"))], workers=1).updated == 2
    assert (listed(library), library.losses.find(1, FOLD["at"]).loss_bb) == (before, 2.5)


@pytest.mark.parametrize("encodings", [(None, "koi8-r"), ("cp1252", "koi8-r"), ("koi8-r", None)])
def test_the_right_encoding_mends_the_names(saved, index, encodings):
    file = saved("a.txt", export("Anna").replace("Anna", "Ян"), "koi8-r")
    for encoding in encodings:
        import_files(index, [file], 1, encoding)
    assert sorted(index.regulars(9)) == ["Boris", "Vera", "Ян"]
    assert [hand["net"] for hand in listed(Library(index), player="Ян")] == [1.5, 1.5]
    assert "Ян" in index.audit(1).record.names


def test_a_wrong_encoding_can_be_taken_back(saved, index):
    file = saved("a.txt", export("Anna").replace("Anna", "Ян"))
    for encoding, name in (None, "Ян"), ("cp1252", "Ð¯Ð½"), (None, "Ян"):
        import_files(index, [file], 1, encoding)
        assert name in index.audit(1).record.names


def test_the_rooms_own_copy_counts_over_a_conversion(sidepot, saved, tmp_path):
    original, copy = saved("party.txt", PARTY), tmp_path / "stars.txt"
    sidepot("convert", original, "-o", copy)
    for number, files in enumerate(permutations([original, copy])):
        assert [found.audit.id for found in find(*files)] == ["77"]
        with closing(Index(tmp_path / f"{number}.sqlite3")) as index:
            for file in files:
                import_files(index, [file], workers=1)
            assert [hand["id"] for hand in listed(Library(index), site="party")] == ["77"]


def test_a_hand_of_an_older_index_is_replaced_too(tmp_path):
    older = Path(__file__).parents[1] / "data" / "format-2" / "hands.sqlite3"
    hands = annas_year()
    hands[0] = hands[0].replace("AsKs", "AsQs")
    with closing(Index(Path(shutil.copy(older, tmp_path)))) as index:
        imported = import_files(index, [write(tmp_path / "year.phhs", hands)], workers=1)
        assert (imported.added, imported.updated, imported.repeated) == (0, 1, 5)
        library = Library(index)
        assert [hand["id"] for hand in listed(library, player="Anna", cards="AQs")] == ["101"]
        assert library.losses.find(2, 20).streak == 1


def test_a_stored_index_with_merged_hands(tmp_path):
    stored = Path(__file__).parents[1] / "data" / "format-3" / "hands.sqlite3"
    with closing(Index(Path(shutil.copy(stored, tmp_path)))) as index:
        assert [hand["net"] for hand in listed(Library(index))] == [1.5, 1.5, 1.5, 0.14]
        assert cards_in(index.audit(1)) == {"Anna": "AsKs", "Boris": "7c2h"}
        assert sorted(index.audit(4).net) == [-15, 14]


def test_a_name_is_found_in_any_letter_case(saved, index):
    crowd = (
        export("Anna", 1).replace("Vera", f"Вера{n}").replace("500", str(n)) for n in range(20)
    )
    import_files(index, [saved("a.txt", "".join(crowd))], workers=1)
    assert "Вера19" not in index.regulars(99)
    assert [index.spellings(name) for name in ("aNNA", "вера19", "x-y")] == [
        {"Anna"},
        {"Вера19"},
        set(),
    ]


def test_files_that_older_readers_read_are_read_again_once(sidepot, saved, index):
    file, gone = saved("party.txt", PARTY.replace("0.34", "0.33")), saved("a.txt", export("Anna"))
    saved("notes.txt", "Buy milk")
    import_files(index, [file.parent], workers=1)
    gone.unlink()
    # The same file now reads otherwise, and its stamp is as release 2 left it.
    before = file.stat()
    os.utime(saved("party.txt", PARTY), ns=(before.st_atime_ns, before.st_mtime_ns))
    index.mark_read([json.dumps(stamp[:5]) for stamp in index.stamps()])
    started = "study", "--add-only", "--index", str(index.path)
    assert "1 completed or corrected" in sidepot(*started).out
    assert sorted(hand["net"] for hand in listed(Library(index))) == [0.14, 1.5, 1.5]
    assert sidepot(*started).out == ""
