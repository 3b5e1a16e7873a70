"""Files that are damaged, or made to be slow: a verdict or a typed error, and soon."""

import csv
import io
import json
import random
import re
import zipfile
from dataclasses import replace

import pytest

from sidepot import HistoryError
from sidepot.cli.histories.replay_json import replay_json
from sidepot.history import audit, check, parse, to_ohh, to_phh, to_pokerstars, write_csv
from sidepot.history.decisions import rows_of
from sidepot.history.files.parts import parts_in, parts_of
from sidepot.history.formats.pokernow import rows
from sidepot.history.repeats import fingerprints
from sidepot.history.repeats.merging import merged
from sidepot.replay.records import ending_of, lines_of
from tests.history.rooms import DATA, FILES, as_csv, ohh_hand
from tests.history.test_languages import CLIENTS, told_by

STARS = FILES["stars.txt"].split("\n\n\n\n")[0]
ODD = ["", "0", "-1", "0.001", "1e400", "nan", "9" * 19, "null", "true", "[]", "{}", '"', "??", "٣"]
PIECES = [r"\d+(?:\.\d+)?", r'"[^"\n]*"|\[[^\[\]\n]*\]', r"\w+", r"\W", r".*\n"]


def in_stars(line):
    return STARS.replace("*** HOLE", f"{line}\n*** HOLE")


def in_pokernow(*more):
    entries = (DATA / "pokernow_entries.txt").read_text("utf-8").splitlines()
    at = next(at for at, entry in enumerate(entries) if "small blind of" in entry)
    entries[at:at] = more
    return as_csv([[entry, "", order] for order, entry in enumerate(entries)])


def in_ohh(rounds, actions):
    whole = json.loads(ohh_hand())
    posts = [{"player_id": 0, "action": "Straddle"}] * actions
    whole["ohh"]["rounds"][:0] = [{"street": "Preflop", "actions": posts}] * rounds
    return json.dumps(whole)


SLOW = {
    "dealt": (in_stars("Dealt to " + " " * 500_000 + "x"), "not understood"),
    "timed out": (in_stars(" has timed out" * 50_000 + "!"), "not understood"),
    "fee": (STARS + "\nTotal pot $1 |" + " " * 500_000 + "x", "not understood"),
    "folds": (in_stars("anna: folds\n" * 5000), "limit of 5,000"),
    "summary": (STARS + "\nSeat 1: anna showed [As]" * 5000, "limit of 5,000"),
    "payments": (in_pokernow('"a' + '" paid 1 for x to "' * 6000), "not understood"),
    "start": (in_pokernow("-- starting hand #1" + " " * 3000 + "x"), "no stacks|not understood"),
    "rows": (in_pokernow(*["The host waits."] * 5000), "limit of 5,000"),
    "quotes": ('{"ohh": {"a": ' + '\\"' * 400_000, "not valid OHH"),
    "a round": (in_ohh(1, 5001), "limit of 5,000"),
    "rounds": (in_ohh(60, 100), "limit of 5,000"),
}


@pytest.mark.parametrize("name", SLOW)
def test_what_would_take_hours_is_refused(name):
    text, cause = SLOW[name]
    with pytest.raises(HistoryError, match=cause):
        parse(text)


def test_like_hands_under_other_ids_are_not_each_compared_with_all(monkeypatch):
    compared, known = [], fingerprints.Fingerprints()
    monkeypatch.setattr(fingerprints, "_is_conversion", lambda *pair: compared.append(pair))
    for number in range(200):
        found = audit(replace(parse(STARS)[0], id=str(number)))
        assert known.number(fingerprints.fingerprint_of(found), number) == number
    assert 0 < len(compared) < 200


def test_long_chat_and_long_mail_are_no_part_of_a_limit():
    text = in_stars('anna said, "' + "ha " * 9000 + '"') + "\n" + "Kind regards\n" * 9000
    assert [audit(record).ok for record in parse(text)] == [True]


def test_a_log_is_limited_in_characters_as_well_as_rows(monkeypatch):
    monkeypatch.setattr(rows, "MAX_LOG", 1000)
    with pytest.raises(HistoryError, match="or 1,000 characters"):
        parse(FILES["pokernow.csv"])


def damaged(text, rng):
    pieces = list(re.finditer(rng.choice(PIECES), text))
    old, new = rng.choice(pieces), rng.choice([rng.choice(pieces)[0], rng.choice(ODD)])
    return text[: old.start()] + new + text[old.end() :]


def in_damaged_zip(text, rng):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("é.txt"), text, zipfile.ZIP_DEFLATED)
    data = bytearray(packed.getvalue())
    data[rng.randrange(-80, 45)] = rng.choice([0, 255, rng.randrange(256)])
    return data


def test_a_damaged_copy_is_merged_alike_in_either_order_and_its_rows_stay_rows():
    rng, merges = random.Random(29), 0
    files = DATA / "ignition.txt", DATA / "coinpoker.txt"
    texts = [part.content for part in parts_in(files)] + list(map(told_by, CLIENTS))
    for text in rng.choices(texts, k=150):
        copies = [next(parts_of(text.encode()))]
        if not merged(copies).net:
            continue
        copies += list(parts_of(damaged(text, rng).encode()))[:1]
        one, other = merged(copies), merged(copies[::-1])
        assert (one.ok, one.net, one.hand.hole_cards) == (True, other.net, other.hand.hole_cards)
        write_csv(decisions := rows_of(one), written := io.StringIO())
        assert len(list(csv.reader(io.StringIO(written.getvalue())))) == len(decisions) + 1
        merges += 1
    assert merges > 100


def test_whatever_is_read_can_be_told_and_written(tmp_path):
    rng, file, verdicts = random.Random(45), tmp_path / "hands", set()
    records = [record for text in FILES.values() for record in parse(text)]
    writers = to_phh, to_ohh, to_pokerstars
    texts = [*FILES.values(), *(write(record) for record in records for write in writers)]
    for number in range(600):
        text = rng.choice(texts)
        file.write_bytes(damaged(text, rng).encode() if number % 5 else in_damaged_zip(text, rng))
        for found in check(file):
            verdicts.add(found.problem and found.problem.kind)
            json.dumps(replay_json(found, "ru"), allow_nan=False)
            if found.record and found.hand:
                told = lines_of(found.record, found.hand)
                assert all(line.say("ru") for line in (*told, *ending_of(found)))
                assert not found.ok or rng.choice(writers)(found.record).encode()
    assert verdicts == {None, "illegal", "mismatch", "unfinished", "unreadable"}
