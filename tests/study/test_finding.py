"""The filters, through the commands and through the index."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from sidepot.study import find
from sidepot.study.filters import FilterError, read_filters
from sidepot.study.index.importing import import_files
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from tests.study.hands import annas_year, write

DATA = Path(__file__).parents[1] / "history" / "data"
FOUND = [
    ({"since": "2025-02", "until": "2025-02"}, {102, 103}),
    ({"since": "01.03.2025"}, {104, 105, 106}),
    ({"site": "beta"}, {104}),
    ({"stakes": "5/10"}, {103}),
    ({"position": "btn"}, {101, 106}),
    ({"position": "blinds"}, {103, 105}),
    ({"cards": "KK+,AKs"}, {101, 103, 106}),
    ({"players": "2-3"}, {105, 106}),
    ({"stack": "-30"}, {105}),
    ({"pot": "3bet"}, {102, 103}),
    ({"street": "showdown"}, {102, 103, 106}),
    ({"won": "10"}, {103, 106}),
    ({"lost": "0"}, {102, 105}),
    ({"did": "steal"}, {101, 106}),
    ({"missed": "fold_to_3bet"}, {102}),
    ({"sort": "loss", "limit": "2"}, {102, 105}),
    ({"sort": "newest", "limit": "1", "players": "6"}, {104}),
]


@pytest.fixture
def index(tmp_path):
    with closing(Index(tmp_path / "index.sqlite3")) as opened:
        yield opened


@pytest.mark.parametrize(("filters", "ids"), FOUND, ids=str)
def test_each_filter_finds_the_same_hands_everywhere(sidepot, year, index, filters, ids):
    filters = filters | {"player": "Anna"}
    flags = [f"--{name}={text}" for name, text in filters.items()]
    assert {int(each.audit.id) for each in find(year, **filters)} == ids
    lines = sidepot("replay", year, *flags, "--json").out.splitlines()
    assert {int(json.loads(line)["hand"]) for line in lines} == ids
    assert json.loads(sidepot("stats", year, *flags, "--json").out)["players"][0]["hands"] == len(
        ids
    )
    import_files(index, [year], workers=1)
    assert {int(each["id"]) for each in Library(index).hands(read_filters(filters))["hands"]} == ids


@pytest.mark.parametrize(
    "flag", ["--since=soon", "--cards=A1", "--position=roof", "--players=11", "--sort=up"]
)
def test_a_filter_that_cannot_be_read_is_named(sidepot, year, flag):
    run = sidepot("stats", year, flag)
    assert (run.status, run.out) == (2, "")
    assert flag.partition("=")[0] in run.err


def test_a_hand_is_found_by_the_digits_of_its_id():
    id = next(find(DATA / "gg.txt")).audit.id
    assert not id.isdigit()
    assert [each.audit.id for each in find(DATA / "gg.txt", hand=id.lstrip("RCHDTM"))] == [id]


def test_adding_again_adds_only_what_is_new(sidepot, tmp_path, index):
    path = write(tmp_path / "year.phhs", annas_year()[:4])
    assert import_files(index, [path], workers=1).added == 4
    assert import_files(index, [path], workers=1).unchanged == 1
    again = import_files(index, [write(path, annas_year())], workers=1)
    assert (again.added, again.repeated) == (2, 4)
    whole = Library(index).results(read_filters({"player": "Anna"}), "position")["whole"]
    assert (whole["hands"], whole["net"]) == (6, 3 - 40 + 105 - 1 + 200)


def test_a_game_in_two_formats_counts_once(sidepot, tmp_path, index):
    sidepot("convert", DATA / "gg.txt", "-o", copy := tmp_path / "copy.txt")
    count = len(list(find(DATA / "gg.txt")))
    assert len(list(find(DATA / "gg.txt", copy))) == count
    added = import_files(index, [DATA / "gg.txt", copy], workers=1)
    assert (added.added, added.repeated) == (count, count)


def test_a_killed_indexer_goes_on(sidepot, tmp_path):
    hand = annas_year()[1]
    hands = [hand.replace("hand = 102", f"hand = {number}") for number in range(1, 8001)]
    path, file = write(tmp_path / "many.phhs", hands), tmp_path / "index.sqlite3"
    flags = ["study", str(path), "--index", str(file), "--add-only", "--workers", "1"]
    with closing(Index(file)) as index:
        with subprocess.Popen([sys.executable, "-m", "sidepot", *flags]) as adding:
            while index.end == 1 and adding.poll() is None:
                time.sleep(0.01)
            adding.kill()
        assert sidepot(*flags).status == 0
        assert len(Library(index).select(read_filters({"player": "Anna"}))) == 8000


def test_a_file_that_is_no_index_is_left_alone(sidepot, year, tmp_path):
    with closing(sqlite3.connect(other := tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE theirs (x)")
    for file, why in (other, "another program's"), (year, "not a database"):
        before = file.read_bytes()
        run = sidepot("study", year, "--index", file, "--add-only")
        assert (run.status, why in run.err, file.read_bytes()) == (2, True, before)


@pytest.mark.parametrize("given", [{"won": "$3"}, {"lost": "3 €"}, {"stack": "$10-$20"}])
def test_money_is_not_taken_for_big_blinds(given):
    with pytest.raises(FilterError, match="big blinds"):
        read_filters(given)
