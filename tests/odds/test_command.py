import json

import pytest

from tests.test_imports import loads_neither


def test_known_hands_with_their_outs(sidepot):
    status, out, _ = sidepot("equity", "AhKh", "Jc Jd", "--board", "2h 7h Js 3c")
    assert status == 0
    assert "1       A♥ K♥       1  15.91%  15.91%  0.00%" in out
    assert "Player 1 has 7 outs: Q♥ 10♥ 9♥ 8♥ 6♥ 5♥ 4♥" in out
    assert "♥   ·   · 100   0 100 100 100   · 100 100 100   0   ·" in out
    assert out.endswith("Exact: every deal is counted.\n")


def test_known_hands_need_no_numba():
    assert loads_neither("from sidepot.cli import main; main()", "equity", "AhKh", "QsQd")


def test_json(sidepot):
    told = json.loads(sidepot("equity", "AhKh", "JcJd", "--board", "2h7hJs3c", "--json").out)
    assert (told["exact"], told["shares"]) == (True, [7 / 44, 37 / 44])
    first = told["players"][0]
    assert (len(first["outs"]), first["next"]["Qh"], first["next"]["Jh"]) == (7, 1, 0)


def test_a_grid_for_each_range(sidepot):
    question = "equity", "AsAh", "KK+,AKs", "--board", "Kd7c2h3s4d"
    lines = sidepot(*question).out.splitlines()
    assert [line[:9] for line in lines[2:4]] == ["A  50   0", "K   · 100"]
    assert "equity by hand" not in sidepot(*question, "--no-grid").out
    assert "equity by hand" not in sidepot("equity", "AsAh", "random").out
    told = json.loads(sidepot(*question, "--json").out)
    assert told["players"][1]["grid"] == {"AA": 0.5, "AKs": 0, "KK": 1}


def test_a_terminal_gets_colours_and_names(sidepot, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "100"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    out = sidepot("equity", "AsAh", "KK+,AKs", "--board", "Kd7c2h3s4d").out
    assert "48;5;47mKK 100 " in out
    assert "48;5;203mAKs  0 " in out


def test_sampling(sidepot):
    question = "equity", "AhKh", "QsQd", "--sample", "--error", "0.2%", "--seed", 3
    told = json.loads(sidepot(*question, "--json").out)
    assert (told["exact"], told["seed"]) == (False, 3)
    assert 0 < told["players"][0]["error"] <= 0.002
    assert told["shares"][0] == pytest.approx(0.4621, abs=0.008)
    assert sidepot(*question, "--threads", 1) == sidepot(*question, "--threads", 2)
    assert "стандартная ошибка 0," in sidepot(*question, "--lang", "ru").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("AA KK,AKx", "cannot read 'AKx'"),
        ("AA KK,AKx --lang ru", "не удаётся прочитать «AKx»"),
        ("AA AA AA", "cannot be dealt together"),
        ("AhKh AhQh", "Ah appears twice"),
        ("AhKh AhQh --lang ru", "Карта Ah встречается дважды"),
        ("AA KK --board 2c7x", "'7x' is not a card"),
        ("AA", "2 to 10 players"),
        ("AA --lang ru", "от 2 до 10, а не 1"),
        ("AA KK 2c7dJh", "a board goes after --board"),
        ("AA KK Ah", "cannot read 'Ah'"),
        ("AA KK --board 2c3c4c5c6c7c --lang ru", "6c 7c» — неверное число карт"),
        (f"AA KK --dead {''.join(r + s for r in '23456789TJQ' for s in 'cdhs')} --lang ru", "(44)"),
        ("AA KK --error nan --lang ru", "а не «nan»"),
        ("AA KK --error much", "--error takes a number"),
        ("AA \x1b[2J", "cannot read '\ufffd[2J'"),
    ],
)
def test_refusals(sidepot, arguments, message):
    status, out, err = sidepot("equity", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ah Kh Q♠ Q♦", ["AhKh", "QsQd"]),
        ("AhKh VS QsQd против 10c 10d", ["AhKh", "QsQd", "TcTd"]),
        ("QQ+, AK, AQs v AhKh", ["QQ+,AK,AQs", "AhKh"]),
    ],
)
def test_players_typed_without_quotes(sidepot, typed, meant):
    table = "--board", "2c7dJh3s", "--json"
    one, other = (
        json.loads(sidepot("equity", *players, *table).out) for players in (typed.split(), meant)
    )
    assert one["shares"] == other["shares"]


def test_a_range_in_russian_letters_is_echoed(sidepot):
    run = sidepot("equity", "ТТ, тк:0.5, !ТпКп", "любая", "--board", "2c7dJh3s4s")
    assert "Read: ТТ, тк:0.5, !ТпКп is AA, AK:0.5, !AsKs\n" in run.out
    assert run.out.count("Read:") == 1
