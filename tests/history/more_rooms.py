"""Made-up hands of Winamax, 888poker, partypoker, WPN, iPoker and PokerNow's JSON download.

Each net was worked out from the bets in the text.
"""

import json
from decimal import Decimal

from tests.history.rooms import DATA


def downloaded(id, stacks, events, **more):
    """An event is its type, a seat and a value, or the whole payload."""
    payloads = [
        each if isinstance(each, dict) else dict(zip(("type", "seat", "value"), each, strict=False))
        for each in events
    ]
    players = [
        {"id": name, "seat": seat, "name": name, "stack": stack}
        for seat, (name, stack) in enumerate(stacks.items(), 1)
    ]
    hand = {"id": id, "handVersion": 2, "number": id[1:], "gameType": "th", "cents": False}
    hand |= {"smallBlind": 5, "bigBlind": 10, "dealerSeat": 1, "startedAt": 1767355200000}
    return hand | more | {"players": players, "events": [{"payload": each} for each in payloads]}


def board(turn, cards, run=1):
    return {"type": 9, "turn": turn, "run": run, "cards": cards.split()}


def shows(seat, cards):
    return {"type": 12, "seat": seat, "cards": cards}


DOWNLOAD = [
    downloaded(
        "j1",
        {"anna": 500, "away": 300, "boris": 400, "vera": 600, "gleb": 200},
        [
            *((3, 3, 5), (2, 4, 10), (6, 5, 20), (8, 1, 60), (11, 3), (7, 4, 60), (11, 5)),
            *(board(1, "2c 7d 9h"), (0, 4), (8, 1, 80), (11, 4), (16, 1, 80), (15,), (10, 1, 145)),
            shows(1, [None, "Ah"]),
        ],
        cents=True,
    ),
    downloaded(
        "j2",
        {"anna": 100, "boris": 100},
        [
            *((1, 1, 2), (1, 2, 2), (3, 1, 5), (2, 2, 10), (8, 1, 98), (7, 2, 98), (14,)),
            *(shows(1, ["As", "Ah"]), shows(2, ["Ks", "Kh"])),
            *(board(1, "2c 7d 9h"), board(2, "3s"), board(3, "Jd")),
            *(board(1, "2d 7c 9s", 2), board(2, "3h", 2), board(3, "Jc", 2)),
            *((15,), (10, 1, 100), (10, 1, 100)),
        ],
    ),
    downloaded("j3", {"anna": 100, "boris": 100}, [], gameType="omaha"),
]
NAMES = ("winamax.txt", "888.txt", "party.txt", "wpn.txt", "wpn_old.txt", "ipoker.xml")
FILES = {name: (DATA / name).read_text("utf-8") for name in NAMES} | {
    "pokernow.json": json.dumps({"playerId": "anna", "gameId": "g", "hands": DOWNLOAD}, indent=1)
}
NETS = {
    "500-1-1700000000": {"anna": "1.80", "boris b": "4.65", "boris": "-0.15", "vera": "-6"},
    "600-9-1700000100": {"anna": "500", "boris": "-475", "vera": "-25"},
    "801": {"anna": "-0.10", "boris": "-2", "gleb": "-0.35", "vera": "2.23"},
    "802": {"anna": "10400", "boris": "-3200", "vera": "-7200"},
    "803": {"anna": "-0.12", "boris": "0.11"},
    "901": {"anna": "1.47", "boris": "-1", "gleb": "-0.35", "vera": "-0.25"},
    "902": {"anna": "-1010", "boris": "-110", "vera": "1120"},
    "903abc": {"anna": "-10", "boris": "-0.10", "vera": "5.40"},
    "1001": {"anna": "-0.05", "boris": "-0.05", "vera": "-0.05", "gleb": "-0.15"},
    "1002": {"anna": "-220", "boris": "-120", "vera": "340"},
    "1003": {"anna": "0.35", "boris": "-1", "vera": "0.30"},
    "1004": {"anna": "-65", "boris": "12", "vera": "58", "gleb": "-5"},
    "1201": {"anna": "5.03", "b&b": "-4", "gleb": "-1.50", "vera": "0"},
    "1202": {"anna": "-70", "boris": "-70", "vera": "140"},
    "j1": {"anna": "0.85", "boris": "-0.05", "vera": "-0.60", "gleb": "-0.20"},
    "j2": {"anna": "100", "boris": "-100"},
}
NETS = {id: {name: Decimal(net) for name, net in nets.items()} for id, nets in NETS.items()}


def write_all(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    return folder
