"""The hands in data/, which were written for these tests, and what each player nets in them."""

import csv
import io
import json
from decimal import Decimal
from pathlib import Path

DATA = Path(__file__).parent / "data"


def pokernow_rows(entries=None):
    """Newest first. Rows share a moment in threes, as a room's do."""
    entries = entries or (DATA / "pokernow_entries.txt").read_text("utf-8").splitlines()
    rows = [
        [entry, f"2024-03-10T20:00:{number // 3:02}.000Z", 171010080000000 + number]
        for number, entry in enumerate(entries)
    ]
    return rows[::-1]


def as_csv(rows, header=("entry", "at", "order"), delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def ohh_hand(site="Any", raise_adds=0.5, call_adds=0.4, pot=1.3, win=1.25):
    def action(player, name, amount=0, **more):
        return {"player_id": player, "action": name, "amount": amount, **more}

    stacks = {"anna": 10, "boris": 10, "vera": 10, "away": 10}
    preflop = [
        action(0, "Post SB", 0.1),
        action(1, "Post BB", 0.2),
        action(2, "Post Dead", 0.1),
        action(0, "Dealt Cards", cards=["As", "Ah"]),
        action(2, "Fold"),
        action(0, "Raise", raise_adds),
        action(1, "Call", call_adds),
    ]
    flop = [action(0, "Bet", 0.1 + 0.2), action(3, "Added Chips", 5), action(1, "Fold")]
    hand = {
        "spec_version": "1.4.6",
        "site_name": site,
        "game_number": "401",
        "game_type": "Holdem",
        "table_name": 'Brace } " {',
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "currency": "EUR",
        "dealer_seat": 3,
        "small_blind_amount": 0.1,
        "big_blind_amount": 0.2,
        "players": [
            {"id": id, "seat": id + 1, "name": name, "starting_stack": stack}
            for id, (name, stack) in enumerate(stacks.items())
        ],
        "rounds": [
            {"id": 0, "street": "Preflop", "cards": "", "actions": preflop},
            {"id": 1, "street": "Flop", "cards": ["2c", "7d", "9h"], "actions": flop},
        ],
        "pots": [
            {"amount": pot, "rake": 0.05, "player_wins": [{"player_id": 0, "win_amount": win}]}
        ],
    }
    return json.dumps({"ohh": hand}, indent=1) + "\n\n"


FILES = {
    **{name: (DATA / name).read_text("utf-8") for name in ("stars.txt", "stars_ru.txt", "gg.txt")},
    "pokernow.csv": as_csv(pokernow_rows()),
    "any.ohh": ohh_hand(),
}
NETS = {
    "101": {"anna": "39.30", "bo :D": "-10.80", "Vera (SPB)": "-30", "bo": "-1.50"},
    "102": {"anna": "-0.99", "boris": "-1"},
    "103": {"anna": "162", "boris": "-110", "vera": "18", "away": "-70"},
    "104": {"anna": "-2.50", "boris": "-1", "vera": "3.25"},
    "105": {"anna": "30", "boris": "-30"},
    "106": {"anna": "397.75", "boris": "-500"},
    "109": {"anna": "-0.05", "boris": "0"},
    "201": {"Анна": "3.60", "Борис 7": "-4", "vera": "0"},
    "RC302": {"Hero": "6.85", "a1": "12.90", "b2": "-15.65", "c3": "-1"},
    "TM301": {"Hero": "-350", "a1": "-2350", "b2": "2700"},
    "TM300": {"Hero": "120", "a1": "-120"},
    "1": {'an "na"': "130", "bo, ris": "-25", "=vera": "-105"},
    "k2": {'an "na"': "20", "bo, ris": "20", "=vera": "-40"},
    "k3": {'an "na"': "-20", "bo, ris": "0", "=vera": "20"},
    "401": {"anna": "0.65", "boris": "-0.60", "vera": "-0.10"},
}
NETS = {id: {name: Decimal(net) for name, net in nets.items()} for id, nets in NETS.items()}


def nets_of(audit):
    assert audit.ok, audit.problem.message
    record = audit.record
    nets = [Decimal(net.numerator) / net.denominator / 10**record.decimals for net in audit.net]
    return dict(zip(record.names, nets, strict=True))


def in_cents(**nets):
    return {name: Decimal(cents) / 100 for name, cents in nets.items()}


def write_all(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder
