"""Whatever the study page's routes are sent, or its small files hold, they answer or refuse."""

import json
import shutil
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import pytest

from sidepot.study.filters import read_filters
from sidepot.study.index.library import Library
from sidepot.study.index.store import Index
from sidepot.system.databases import DatabaseError
from sidepot.web.study.queries import LABELS
from tests.history.tournaments import BUBBLE, STARS
from tests.study.hands import annas_year
from tests.web.guests import Guest
from tests.web.servers import Study

FORMAT_3 = Path(__file__).parents[1] / "data" / "format-3"
TEXTS = (
    *("", " ", "0", "-1", "1", "2", "0.001", "1e400", "nan", "9" * 30, "1,5", "٣", "²", "5-2"),
    *("100%", "3bb", "all-in", "AA", "Ks", "Anna", "flop", "check", "vpip", "2025-13", "0000"),
    *("\0", "'\"<%_", "|", ":", ",", "a:b", "site:", "hand:x", "sitting:1-", "я" * 300, "*"),
)
VALUES = (*TEXTS, None, True, 0, -1, 1, 3, 9, 0.004, 1e12, 10**30, [], [""], [0, 0], {}, "\udc80")
TABLE = {"seats": ["", "6"], "stacks": "8", "blind": "1", "ante": "", "big_blind_ante": ""}
TABLE |= {"rake": "", "rake_cap": "", "prizes": "", "elsewhere": "", "opens": "", "push_fold": True}
DRILL = {"table": TABLE, "street": "preflop", "kind": "", "position": "", "pot": "", "seed": 1}
SPOT = {"board": "Ks9d4c7h2s", "ranges": ["AA,33", "QQ"], "pot": "10", "stack": "10"}
SPOT |= {"stacks": ["", ""], "locks": [{"at": "", "hands": "33", "play": "check"}]}
SPOT |= dict.fromkeys(("main_pots", "limit", "big_blind", "rake", "rake_cap", "prizes"), "")
SPOT |= dict.fromkeys(("other_stacks", "after", "max_raises", "bets", "raises", "donks"), "")
SPOT |= {"last_bettor": "", "all_in_threshold": "", "device": "cpu"}
ASSUMED = {"ranges": {"1": "AA"}, "prizes": "", "rival": "usual"}
POSTS = {
    "/range": {"range": "AA"},
    "/equity": {"ranges": ["AA", "KK"], "board": "2c3d4h5s", "dead": ""},
    "/solve": {"spot": SPOT, "line": ["check"], "improve": False},
    "/solve/needs": SPOT,
    "/preflop": {"table": TABLE, "line": [-1]},
    "/preflop/own": {"players": 6, "seat": 5, "depth": 100, "kinds": ["fold"]},
    "/drill": DRILL,
    "/drill/answer": {"drill": DRILL, "option": 0},
    "/drill/explore": {"drill": DRILL, "option": 0, "line": ["fold"]},
    "/spots": {"name": "Dry", "fields": {"board": "Ks9d4c"}},
    "/hands/1/2/review": ASSUMED,
    "/hands/1/2/explore": ASSUMED | {"at": 7, "line": ["fold"]},
    "/hands/1/2/form": ASSUMED | {"at": 7},
    "/hands/1/prizes": {"prizes": "70; 30"},
    "/drill/form": DRILL,
    "/trainer/1/7": {"option": 0},
    "/names": {"site": "Alpha", "names": ["Anna"]},
    "/names/remove": {"site": "Alpha", "name": "Nobody"},
    "/folders/remove": {"path": "nowhere"},
    "/hands/2/note": {"text": "Thin", "tags": "river"},
    "/players/note": {"text": "Calls", "tags": "", "player": "Boris"},
}
GETS = "about", "results", "leaks", "costs", "hands", "hands/2", "tournaments"
NAMES = (*LABELS, "by", "start", "order", "spot", "type", "only", "whose", "seat", "other")
NUMBERED = (
    *("/hands/{}/remove", "/hands/{}/restore", "/imports/{}/remove", "/imports/{}/restore"),
    *("/hands/2/{}/claim", "/hands/{}/0/claim", "/hands/1/{}/review", "/trainer/{}/0"),
)


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mutated(value, rng):
    value = deepcopy(value)
    for _ in range(rng.choice([1, 1, 2])):
        holder, key = rng.choice(list(places_in(value)))
        holder[key] = deepcopy(rng.choice(VALUES))
    return value


def requests(rng, rounds):
    for _ in range(rounds):
        for path, body in POSTS.items():
            yield path, mutated(body, rng)
        for path in *GETS, "export/csv", "trainer":
            query = urlencode({name: rng.choice(TEXTS) for name in rng.sample(NAMES, 1)})
            yield f"/{path}?{query}", None if path in GETS else {}
        yield rng.choice(NUMBERED).format(rng.choice([0, 2, 3, 9, 99, 2**40, 2**70, "x"])), {}
        text = rng.choice([BUBBLE, STARS]).encode()
        yield rng.choice(["/format", "/files"]), text[: rng.randrange(len(text))]


def with_hands(server):
    guest = Guest(server, cookie="none")
    for text in BUBBLE, STARS, *annas_year()[:3]:
        assert guest.http("/api/files", text.encode()).status == 200
    return guest


@pytest.mark.usefixtures("compiled")
def test_no_request_breaks_a_route(tmp_path):
    server = Study(tmp_path / "index.sqlite3")
    try:
        guest, statuses = with_hands(server), set()
        for path, body in requests(Random(1), 3):
            reply = guest.http(f"/api{path}", body)
            assert reply.status == 200 or reply.json["text"]["en"], (path, body)
            statuses.add(reply.status)
    finally:
        server.stop()
    assert {200, 400} <= statuses <= {200, 400, 404}


def test_a_changed_copy_of_the_notes_is_taken_whole_or_refused(tmp_path):
    rng, taken = Random(1), 0
    copy = json.loads((FORMAT_3 / "hands.sqlite3.notes.json").read_bytes())
    with closing(Index(Path(shutil.copy(FORMAT_3 / "kept-hands.sqlite3", tmp_path)))) as index:
        for _ in range(100):
            index.query("DELETE FROM personal")
            Path(f"{index.path}.notes.json").write_text(json.dumps(mutated(copy, rng)))
            try:
                library = Library(index)
            except DatabaseError:
                assert index.query("SELECT * FROM personal") == []
            else:
                assert not library.about(read_filters({}))["is_empty"]
                assert library.ownership.rooms()
                taken += 1
    assert 0 < taken < 100
