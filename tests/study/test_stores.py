"""The index and the kept reviews when damaged, shared or out of room, and the server's end."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from sidepot.study.filters import read_filters
from sidepot.study.index.importing import import_files
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.study.reviews.store import ReviewStore, usual_path
from sidepot.system.databases import DamagedError
from tests.web.servers import Study

VERSION_1 = Path(__file__).parents[1] / "data" / "format-2" / "hands.sqlite3"
ADVICE = (
    "Move it away and add your files again: a new index takes your notes, names and "
    "watched folders from the copy beside it"
)
HARMS = {
    "cut": "substr({0}, 1, length({0}) - 3)",
    "filled": "CAST(replace(hex(zeroblob(length({0}))), '00', 'z') AS BLOB)",
    "zeroed": "zeroblob(length({0}))",
    "no text": "CAST(x'ff' AS TEXT)",
}
COLUMNS = "others.rows", "texts.texts", "texts.labels", "games.game", "regulars.name", "blocks.size"


def harm(file, sql):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(sql)


def read_all(file):
    with closing(Index(file)) as index:
        library, anna = Library(index), read_filters({"player": "Anna"})
        return library.about(anna), library.hands(anna), index.audit(1)


@pytest.mark.parametrize("is_upgraded", [False, True])
@pytest.mark.parametrize("how", HARMS)
@pytest.mark.parametrize("column", COLUMNS)
def test_damage_in_the_index_is_called_that(tmp_path, column, how, is_upgraded):
    file, (table, name) = Path(shutil.copy(VERSION_1, tmp_path)), column.split(".")
    if is_upgraded:
        read_all(file)
    harm(file, f"UPDATE OR IGNORE {table} SET {name} = {HARMS[how].format(name)}")
    with pytest.raises(DamagedError, match=r"^\S+hands\.sqlite3 cannot be used: it is damaged$"):
        read_all(file)


def test_the_page_is_told_of_damage(tmp_path, year):
    with closing(Index(file := tmp_path / "index.sqlite3")) as index:
        import_files(index, [year], workers=1)
    harm(file, "UPDATE blocks SET own = x'010203'")
    server = Study(file)
    try:
        for path in "about", "results", "leaks", "hands", "costs":
            with pytest.raises(HTTPError) as refused, urlopen(f"{server.url}/api/{path}"):
                pass
            with refused.value:
                assert json.load(refused.value)["text"]["en"].endswith(f"it is damaged. {ADVICE}.")
    finally:
        server.stop()


def test_an_index_without_its_header_is_left_with_advice(sidepot, tmp_path, year):
    ruin = bytes(100) + VERSION_1.read_bytes()[100:]
    (file := tmp_path / "index.sqlite3").write_bytes(ruin)
    run = sidepot("study", year, "--index", file, "--add-only")
    assert (run.status, file.read_bytes()) == (2, ruin)
    assert ADVICE in " ".join(run.err.split())


@pytest.mark.parametrize("is_new", [True, False])
def test_several_open_one_index_at_once(tmp_path, is_new):
    together = Barrier(4)

    def end_of(file):
        together.wait()
        with closing(Index(file)) as index:
            return index.end

    with ThreadPoolExecutor(4) as threads:
        for number in range(10):
            file = tmp_path / f"{number}.sqlite3"
            if not is_new:
                shutil.copy(VERSION_1, file)
            assert set(threads.map(end_of, [file] * 4)) == {1 if is_new else 7}


def test_reviews_that_were_kept_without_a_version_stay(tmp_path):
    file, packed = tmp_path / "reviews.db", zlib.compress(b'{"id": "1"}')
    harm(file, "CREATE TABLE reviews (key BLOB PRIMARY KEY, review BLOB NOT NULL)")
    harm(file, f"INSERT INTO reviews VALUES (x'01', x'{packed.hex()}')")
    with closing(ReviewStore(file, pytest.fail)) as store:
        assert store.get(b"\x01") == {"id": "1"}


def test_damaged_reviews_are_begun_anew(tmp_path):
    (file := tmp_path / "reviews.db").write_bytes(b"not a database" * 100)
    with closing(ReviewStore(file, pytest.fail)) as store:
        store.put(b"key", {"id": "1"})
    with closing(ReviewStore(file, pytest.fail)) as store:
        assert store.get(b"key") == {"id": "1"}


def test_a_review_goes_on_whatever_befalls_its_cache(sidepot, year, monkeypatch):
    command = "review", year, "--player=Anna", "--street=preflop-preflop", "--json", "--workers=1"
    expected = sidepot(*command)
    assert len(expected.out.splitlines()) == 3
    harm(usual_path(), "UPDATE reviews SET review = x'00'")
    again = sidepot(*command)
    assert (again.status, again.out, again.err) == (0, expected.out, "")

    def with_no_room(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    connect = sqlite3.connect
    usual_path().unlink()
    monkeypatch.setattr(sqlite3, "connect", with_no_room)
    warned = []
    assert sidepot(*command)[:2] == expected[:2]
    with closing(ReviewStore(usual_path(), warned.append)) as store:
        assert (store.put(b"key", {}), store.get(b"key")) == (False, None)
    assert ["the disk is full" in why.say("en") for why in warned] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_study_quietly_despite_damaged_reviews(tmp_path, name):
    usual_path().parent.mkdir(exist_ok=True)
    usual_path().write_bytes(b"not a database" * 100)
    with subprocess.Popen(
        [sys.executable, "-m", "sidepot", "study", "--port=0", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        try:
            with urlopen(f"{run.stdout.readline().split()[-1]}/api/about", timeout=60) as answer:
                assert json.load(answer)["is_empty"]
            run.send_signal(stop := getattr(signal, name))
            assert (run.communicate(timeout=60)[1], run.returncode) == ("", -stop)
        finally:
            run.kill()
    assert not list(usual_path().parent.glob("*-wal"))
