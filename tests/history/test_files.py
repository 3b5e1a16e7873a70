"""Files as people have them, and the limits."""

import io
import json
import os
import random
import sys
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from sidepot import HistoryError, SetupError
from sidepot.history import audit, check, parse, read, stats, to_ohh, to_phh, to_pokerstars
from sidepot.history.files import batches, sources
from sidepot.history.formats.pokernow import rows
from tests.history.rooms import FILES, NETS, as_csv, nets_of, pokernow_rows, write_all

MAIL = "From: support@example.com\nSubject: Your last 200 hands, $5\nDate: 1/2/2020\n\n"


def nets(data):
    return {record.id: nets_of(audit(record)) for record in parse(data)}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_line_ends_and_mail(name, line_end, encoding):
    text = MAIL + FILES[name] + "\n\n-- \nSent from my phone\n"
    assert nets(text.replace("\n", line_end).encode(encoding)) == nets(FILES[name]) != {}


def test_windows_code_pages():
    assert nets(FILES["stars_ru.txt"].encode("cp1251")) == {"201": NETS["201"]}


@pytest.mark.parametrize(
    ("page", "names"),
    [("cp1252", "Börïs,Þórður,João,Prêt à jouer"), ("cp1251", "Пётр,Serёga,xxВасяxx")],
)
def test_a_name_in_a_windows_code_page(page, names):
    for name in names.split(","):
        text = FILES["stars.txt"].replace("boris", name)
        assert nets(text.encode(page)) == nets(text)


@pytest.mark.parametrize(("page", "name"), [("cp1252", "Pöö"), ("cp1251", "Ян"), ("koi8-r", "Ян")])
def test_an_encoding_that_the_text_does_not_tell_can_be_given(sidepot, tmp_path, page, name):
    file = tmp_path / "hands.txt"
    file.write_text(FILES["gg.txt"].replace("b2", name), page)
    assert name in next(read(file, encoding=page)).names
    for command in (["replay"], ["stats"], ["convert", "--to", "pokerstars"]):
        assert name in sidepot(*command, file, "--encoding", page).out


@pytest.mark.parametrize("name", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(sidepot, tmp_path, name):
    run = sidepot("check", write_all(tmp_path), "--encoding", name, "--lang", "ru")
    assert (run.status, "Кодировки" in run.err) == (2, True)


@pytest.mark.parametrize("filler", ["x" * 2**21, "x\n" * 2**20], ids=["a line", "many lines"])
@pytest.mark.parametrize("write", [to_pokerstars, to_ohh, lambda hand: "[1]\n" + to_phh(hand)])
def test_an_overlong_hand_does_not_take_the_rest_of_its_file(tmp_path, write, filler):
    hand = write(parse(FILES["gg.txt"])[0])
    text = hand + hand[:150] + filler + "\n" + hand + hand
    (tmp_path / "hands").write_text(text, "utf-8")
    first, long, third, last = check(tmp_path / "hands")
    assert (first.ok, third.ok, last.ok) == (True, True, True)
    assert "longer than the limit" in long.problem.message
    assert text.split("\n")[last.line - 1] == hand.split("\n")[0]


@pytest.mark.parametrize("write", [to_pokerstars, to_ohh])
def test_a_hand_that_is_cut_off_anywhere_does_not_take_the_next(tmp_path, write):
    hand = write(parse(FILES["gg.txt"])[0])
    for cut in range(5, len(hand), 13):
        (tmp_path / "hands").write_text(hand + hand[:cut] + hand, "utf-8")
        *before, last = check(tmp_path / "hands")
        assert (bool(before), last.ok, last.net) == (True, True, before[0].net), hand[:cut]


def test_an_overlong_row_spoils_only_its_own_hand(tmp_path):
    logged = pokernow_rows()
    at = next(at for at, row in enumerate(logged) if "raises to 60" in row[0])
    logged[at][0] += " 5" * 2**20
    (tmp_path / "log.csv").write_text(as_csv(logged), "utf-8")
    assert [each.id for each in check(tmp_path / "log.csv") if each.ok] == ["1", "k2"]


def test_a_decoded_mail_may_keep_its_header():
    text = MAIL.replace("Date", "Content-Transfer-Encoding: quoted-printable\nDate") + "=" * 70
    assert nets(text + "\n" + FILES["gg.txt"]) == nets(FILES["gg.txt"])


def test_a_plain_mail_with_an_encoded_attachment():
    mail = EmailMessage()
    mail.set_content(FILES["gg.txt"], cte="8bit")
    mail.add_attachment(bytes(500), "image", "png")
    assert nets(mail.as_bytes()) == nets(FILES["gg.txt"])


def test_a_log_without_a_header_stays_apart_from_the_next():
    log = as_csv(pokernow_rows())
    assert parse(log.partition("\n")[2] + log) == parse(log) * 2


def mailed(text, encoding):
    mail = EmailMessage()
    mail.set_content(text, cte=encoding)
    return mail.as_bytes()


def test_indented_archives_and_files_joined_without_a_line_end():
    indented = "".join(f" {line} \n" for line in FILES["stars.txt"].split("\n"))
    joined = indented.rstrip() + FILES["gg.txt"].rstrip() + "\ufeff" + FILES["gg.txt"]
    assert nets(joined) == nets(FILES["stars.txt"]) | nets(FILES["gg.txt"])
    assert len(parse(joined)) == 13


def test_chat_can_quote_anything():
    chat = (
        'bo said, "PokerStars Hand #5: Hold\'em (1/2) *** SUMMARY *** anna collected $5 from pot"'
    )
    text = FILES["stars.txt"].replace('bo said, "bo: raises $50 to $53"', chat)
    assert nets(text) == nets(FILES["stars.txt"])


def rounded(logged):
    return [[entry, at, "1,7101E+14"] for entry, at, _ in logged]


@pytest.mark.parametrize(
    "text",
    [
        as_csv(pokernow_rows(), delimiter=";"),
        "sep=\t\nGame of Friday\n" + as_csv(pokernow_rows(), delimiter="\t"),
        as_csv(sorted(pokernow_rows())),
        as_csv(
            sorted([*pokernow_rows(), ["entry", "at", "order"]], key=lambda row: row[0].lower()), ()
        ),
        as_csv([row[::-1] for row in pokernow_rows()], ("Order", "At", "Entry")),
        as_csv(rounded(pokernow_rows()), delimiter=";"),
        as_csv(rounded(pokernow_rows()[::-1])),
        as_csv(pokernow_rows()).partition("\n")[2],
        as_csv(pokernow_rows()).encode().decode("cp1252"),
    ],
    ids=[
        "semicolons",
        "titles",
        "sorted",
        "sorted with its header",
        "columns",
        "rounded",
        "oldest first",
        "no header",
        "garbled",
    ],
)
def test_a_log_saved_by_a_spreadsheet(text):
    assert nets(text) == {id: NETS[id] for id in ("1", "k2", "k3")}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_csv(rounded(sorted(pokernow_rows()))), "sorted anew"),
        (FILES["pokernow.csv"].encode("cp1252", "replace"), "loses their suits"),
        (FILES["pokernow.csv"].replace("-- ending hand #4 --", "#NAME?"), "formula"),
        (mailed(FILES["stars.txt"], "quoted-printable"), "still encoded"),
        (mailed(FILES["stars.txt"], "base64"), "still encoded"),
        ("Full Tilt Poker Game #123: Table Oak\n", "not a hand history"),
        (b"PK\x03\x04 and nothing more", "zip cannot be unpacked"),
        (FILES["gg.txt"] + "x" * 2**21, "A hand is longer"),
        (FILES["gg.txt"] + "x\n" * 2**20, "A hand is longer"),
        ('{"ohh": {"a": [' + "1,\n" * 2**19, "A hand is longer"),
        ('{"ohh": ' + "[" * 100_000 + "}", "not valid OHH"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_what_cannot_be_read_names_the_cause(data, cause):
    with pytest.raises(HistoryError, match=cause):
        parse(data)


def zipped(**more):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in (FILES | more).items():
            archive.writestr(f"export/{name}", text)
    return data.getvalue()


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def test_a_zip_by_name_and_on_standard_input(sidepot, tmp_path, monkeypatch):
    data = zipped(**{"ledger.csv": "player,net\nanna,5\n", "logo.png": "\0\0"})
    (tmp_path / "all.zip").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(data)))
    run = sidepot("check", tmp_path / "all.zip", "-", "--json")
    told = json.loads(run.out)
    assert (run.status, told["hands"], told["ok"], told["skipped"]) == (0, 36, 32, 4)
    assert "-/export/ledger.csv" in [note["file"] for note in told["notes"]]


def test_limits_on_a_zip_and_a_log(monkeypatch):
    monkeypatch.setattr(sources, "MAX_UNPACKED", 100_000)
    monkeypatch.setattr(rows, "MAX_ROWS", 50)
    with pytest.raises(HistoryError, match="unpacks to more than"):
        parse(zipped(**{"bomb.txt": " " * 100_000}))
    with pytest.raises(HistoryError, match="limit of 50 rows"):
        parse(FILES["pokernow.csv"])


def test_control_characters_never_reach_the_terminal(sidepot, tmp_path):
    text = FILES["stars.txt"].replace("anna", "an\x1b[2Jna").replace("calls $19", "calls $9")
    (tmp_path / "a\x1b.txt").write_text(text.replace("vera: bets", "an\x1b[2Jna: tips"), "utf-8")
    for command in (
        ["check"],
        ["replay"],
        ["stats"],
        ["stats", "--csv"],
        ["convert", "--to", "pokerstars"],
    ):
        run = sidepot(*command, tmp_path)
        assert "[2Jna" in run.out
        assert "\x1b" not in run.out + run.err


def test_several_processes_give_what_one_does(sidepot, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    (write_all(tmp_path) / "bad.txt").write_text(FILES["gg.txt"].replace("$10", "$11"), "utf-8")
    for command in (["check"], ["convert", "--to", "phh"]):
        one, two = (sidepot(*command, tmp_path, "--workers", count) for count in (1, 2))
        assert one == two
        assert one.status == 1


def test_damaged_files_never_crash(tmp_path):
    rng = random.Random(3)
    bits = [
        "",
        "0",
        "-1",
        "9" * 30,
        '"',
        "[",
        "]",
        "{",
        "null",
        "[]",
        "\n",
        ":",
        ",",
        "As",
        "1e999",
    ]
    for number in range(400):
        text = rng.choice(list(FILES.values()))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(bits) + text[at + rng.choice([0, 1, 3, 40]) :]
        (tmp_path / f"{number % 2}.txt").write_text(text, "utf-8")
        audits = list(check(tmp_path / f"{number % 2}.txt"))
        assert audits
        assert all(each.problem.message_in("ru") for each in audits if each.problem)


def test_a_folder_that_cannot_be_listed_is_reported(tmp_path, monkeypatch):
    locked, scandir = write_all(tmp_path) / "locked", os.scandir
    locked.mkdir()

    def refusing(path):
        if path == str(locked):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert [each.file for each in check(tmp_path) if each.problem] == [str(locked)]


def test_a_name_too_long_for_a_file_is_reported(sidepot):
    for command in (["check"], ["replay"], ["convert", "--to", "phh"]):
        run = sidepot(*command, "x" * 5000)
        assert (run.status, "unreadable" in run.out + run.err) == (2, True)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: audit("hands.txt"), "check takes files"),
        (lambda: parse(Path("hands.txt")), "read takes files"),
        (lambda: read(["a.txt", "b.txt"]), "each path"),
        (lambda: check("hands.txt", rules="vegas"), "tda"),
        (lambda: stats(parse(FILES["gg.txt"])), "takes audits"),
        (lambda: to_phh("hands.txt"), "a Hand or a View"),
    ],
)
def test_the_wrong_kind_of_argument_is_refused_at_once(call, advice):
    with pytest.raises(SetupError, match=advice):
        call()
