"""The study page's stored files, as its routes wrote them, and when a newer Sidepot wrote them."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.system.databases import DatabaseError
from sidepot.system.home import data_folder
from sidepot.web.study.scratch import remove_abandoned, scratch_folder
from sidepot.web.study.spots import keep_spot, kept_spots
from tests.history.tournaments import BUBBLE
from tests.web.guests import Guest
from tests.web.servers import Study

FORMAT_3 = Path(__file__).parents[1] / "data" / "format-3"
INDEX, NOTES, SPOTS = "tournament-hands.sqlite3", "hands.sqlite3.notes.json", "spots.sqlite3"


def copied(name):
    data_folder().mkdir(exist_ok=True)
    return Path(shutil.copy(FORMAT_3 / name, data_folder()))


def run_sql(file, sql):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
def page_of():
    servers = []

    def start(file):
        servers.append(Study(file))
        guest = Guest(servers[-1], cookie="none")
        return lambda path, body=None: guest.http(f"/api{path}", body).json

    yield start
    for server in servers:
        server.stop()


def test_kept_spots_of_version_1():
    assert run_sql(copied(SPOTS), "PRAGMA user_version") == [(1,)]
    three_way = {"players": "3", "board": "Ks 9d 4c", "ranges.2": "AA, AKs:0.5", "pot": "7.5bb"}
    locked = {"board": "Ks 9d 4c 7h 2s", "locks": "1", "locks.0.play": "check"}
    assert kept_spots()["spots"] == [
        {"name": "Сухой флоп", "fields": three_way},
        {"name": "Never bluffs", "fields": locked},
    ]


def test_a_copy_of_the_notes_of_version_1(page_of):
    assert json.loads(copied(NOTES).read_bytes())["version"] == 1
    ask = page_of(data_folder() / "hands.sqlite3")
    assert ask("/files", BUBBLE.encode())["added"] == 1
    assert ask("/hands/1")["note"] == {"text": "Тузы на баббле", "tags": ["ICM", "bubble"]}
    assert ask("/about?player=Boris")["player"]["note"] == {"text": "Folds a lot", "tags": []}
    assert ask("/hands/1")["prizes"] == [65, 35]
    [room] = ask("/names")
    assert not room["is_guessed"]
    assert [each["name"] for each in room["names"] if each["is_mine"]] == ["Anna"]
    assert [each["path"] for each in ask("/folders")["watched"]] == ["/tmp/HandHistory"]


def test_an_index_of_version_4(page_of):
    """Anna came second in 7001. She came third in 7005, whose one hand is removed."""
    file = copied(INDEX)
    assert run_sql(file, "PRAGMA user_version") == [(4,)]
    ask = page_of(file)

    def results():
        shown = ask("/tournaments")["shown"]["results"]
        return sorted((each["id"], each["place"], each["net"]) for each in shown)

    assert results() == [("7001", 2, 8.9)]
    [hand] = ask("/hands")["hands"]
    assert (hand["id"], hand["net"], hand["note"]["tags"]) == ("501", 2100, ["ICM", "bubble"])
    ask("/hands/2/restore", {})
    assert results() == [("7001", 2, 8.9), ("7005", 3, -10)]


@pytest.mark.parametrize(("name", "use"), [(INDEX, Index), (SPOTS, lambda _: keep_spot("a", {}))])
def test_a_newer_database_is_refused_and_left_as_it_is(name, use):
    run_sql(file := copied(name), "PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(DatabaseError, match=r"version 99.*newer Sidepot"):
        use(file)
    assert file.read_bytes() == before


@pytest.mark.parametrize("has_notes", [False, True])
def test_a_newer_copy_of_the_notes_is_refused_and_left_as_it_is(has_notes):
    copy, newer = copied(NOTES), '{"version": 2, "notes": {}}'
    with closing(Index(data_folder() / "hands.sqlite3")) as index:
        if has_notes:
            Library(index)
        copy.write_text(newer)
        with pytest.raises(DatabaseError, match=r"version 2.*newer Sidepot"):
            Library(index).choose_names("PokerStars", [])
    assert copy.read_text() == newer


def test_what_a_killed_server_was_sent_is_removed_by_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as ended:
        pass
    with scratch_folder() as own:
        left = Path(own).name.replace(str(os.getpid()), str(ended.pid), 1)
        (tmp_path / left).mkdir()
        (tmp_path / left / "hands").touch()
        remove_abandoned()
        assert list(tmp_path.iterdir()) == [Path(own)]
