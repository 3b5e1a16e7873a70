"""Whole evenings in which anybody asks for anything, at any moment."""

import json
from random import Random

import pytest

from sidepot.bots import make_bot
from sidepot.cards import DECK
from sidepot.errors import SidepotError
from sidepot.game.legal import Phase
from sidepot.web.table.game import archive, dealing, requests
from sidepot.web.table.game.exports import Export, events_of
from sidepot.web.table.game.frames import Frames
from sidepot.web.table.game.ledger import ledger_payload
from sidepot.web.table.game.log import catch_up
from sidepot.web.table.game.seating import open_game
from sidepot.web.table.game.stored import after_change, restore, save
from sidepot.web.table.game.tournaments import break_left
from sidepot.web.table.messages import MESSAGE, NewTable
from tests.web.guests import random_move

PEOPLE = ["Ann", "Bob", "Cy", "Di", "Ed"]
CASH = {"stack": 80, "max_stack": 200, "straddles": True, "run_twice": True, "bomb_every": 4}
TOURNAMENT = {"tournament": True, "stack": 100, "level_minutes": 1, "break_every": 2}
EVENINGS = [
    CASH | {"structure": "fixed-limit"},
    CASH | {"ante": 1, "bomb_boards": 2},
    CASH | {"structure": "pot-limit", "approval": True},
    TOURNAMENT | {"ante": 1},
    TOURNAMENT | {"late_levels": 2, "reentries": 1, "payouts": [5, 3, 2]},
]


def whim(game, rng):
    """Somebody's key, and their message."""
    who, whom, seat = rng.choice(PEOPLE), rng.choice([*PEOPLE, "Fox"]), rng.randrange(6)
    wait, number = rng.random() < 0.3, game.table.hands_dealt
    own = [
        *[{"type": "join", "name": who, "wait": wait}, {"type": "sit_in", "wait": wait}] * 3,
        *[{"type": "rebuy"}, {"type": "reenter"}, {"type": "set_straddle", "on": not wait}] * 2,
        *[{"type": "accept_deal", "moment": game.moment}] * 2,
        {"type": rng.choice(["leave", "sit_out"])},
        {"type": rng.choice(["cancel_rebuy", "offer_deal", "refuse_deal"])},
        {"type": "set_top_up", "to": rng.choice([0, 80])},
        {"type": "expose", "number": number},
        {"type": "rabbit", "number": number},
    ]
    orders = [
        *[{"type": "start"}, {"type": "approve", "name": whom}, {"type": "play_again"}] * 2,
        {"type": "add_bot", "seat": seat},
        {"type": rng.choice(["decline", "remove", "readmit", "readmit"]), "name": whom},
        {"type": "adjust_stack", "name": whom, "amount": rng.randint(-60, 60)},
        {"type": "change_stakes", "small_blind": rng.randint(0, 5), "ante": rng.randint(0, 2)},
        {"type": "bomb_pot", "on": wait},
        {"type": "end_break"},
        {"type": "close_table" if rng.random() < 0.1 else "reopen_table"},
    ]
    if game.state.closed:
        orders = [{"type": "reopen_table"}]
    return ("Ann", rng.choice(orders)) if rng.random() < 0.3 else (who, rng.choice(own))


def play_on(game, rng, seen):
    """The next thing that must happen. It is never refused. Gives the key of its sender."""
    step, table = dealing.next_step(game), game.table
    if step is None:
        return None
    if step.kind == "bot":
        view = table.view(table.to_act)
        is_betting = view.phase is Phase.BETTING
        dealing.bot_move(game, make_bot("random", rng).act(view) if is_betting else None)
    elif step.kind != "timeout" or rng.random() < 0.03:
        dealing.take_step(game, step, lambda: rng.sample(DECK, 52))
    else:
        key = table.players[table.to_act].name
        move, amount = random_move(seen[key]["me"]["legal"], rng)
        message = {"type": move, "amount": amount, "moment": game.moment, "id": "move"}
        requests.handle(game, key, MESSAGE.validate_python(message))
        return key
    return None


def ask(game, key, message, may):
    """Whether it was done. `may` must have foretold that, but for a fault in its fields."""
    before = save(game)
    try:
        requests.handle(game, key, MESSAGE.validate_python(message | {"id": "1"}))
    except SidepotError:
        assert message["type"] not in may or message.keys() & {"name", "seat", "ante"}, message
        return False
    assert message["type"] in may or (save(game).save == before.save and not game.new_lines)
    return True


def read(frames):
    common, own = frames.of_now({}, [], 0, True)
    return {key: json.loads(common + rest) for key, rest in own.items()}


def as_stored(game):
    return list(map(json.loads, save(game)[:2]))


@pytest.mark.usefixtures("last_seat_has_the_button")
@pytest.mark.parametrize("seed", range(len(EVENINGS)))
def test_an_evening_keeps_its_chips_its_replays_and_its_histories(seed, sidepot, tmp_path):
    rng, terms = Random(seed), EVENINGS[seed % len(EVENINGS)]
    game, hands = open_game(NewTable(name="Ann", rabbit=True, **terms), "Ann"), {}
    saved, game.online = save(game), PEOPLE
    seen = read(frames := Frames(game))
    for number in range(500):
        game.begin_change()
        was_break = bool(break_left(game))
        game.state.played += game.table.has_begun
        if bool(break_left(game)) != was_break:  # the room tells its pages
            seen = read(frames := Frames(game))
        if number < 15 or rng.random() < 0.3:
            key, message = whim(game, rng)
            if not ask(game, key, message, seen[key]["me"]["may"]):
                game = restore(saved)
                game.online = PEOPLE
                seen = read(frames := Frames(game))
                continue
        else:
            key = play_on(game, rng, seen)
        past = next(iter(catch_up(game)), None)
        if past:
            hands[past.number] = past
        saved = after_change(game, saved, key)
        frames = frames if game.is_within_hand else Frames(game)
        seen = read(frames)
        if not number % 5:
            assert as_stored(restore(saved)) == as_stored(game)
            assert read(Frames(game)) == seen
        if past and game.table.hand and not archive.read_hand(past).hand.all_in_seats:
            assert archive.replay(past, None)["steps"][-1]["hand"] == seen["Ann"]["table"]["hand"]
        for own in (frame["me"] for frame in seen.values()):
            assert "cards" not in own or own["name"] in game.table.names
        ledger = ledger_payload(game)
        assert sum(each["net"] for each in ledger["accounts"]) + ledger["house"] == 0
        assert not (game.is_closed and ledger["house"])
    assert len(hands) >= game.table.hands_dealt - 1 >= 2
    for form, suffix in ("phh", "phhs"), ("pokerstars", "txt"):
        file, bob = tmp_path / f"hands.{suffix}", archive.Reader("Bob")
        export = Export("id", bob, form, events_of(game))
        texts = [export.text_of(archive.read_hand(h), n) for n, h in hands.items()]
        file.write_text("".join(texts), "utf-8")
        checked = json.loads(sidepot("check", file, "--json").out)
        assert (checked["ok"], checked["problems"]) == (len(hands), [])
