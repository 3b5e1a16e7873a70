"""Whole evenings in which anybody asks for anything, at any moment."""

import json
from random import Random

import pytest

from sidepot.bots import make_bot
from sidepot.cards import DECK
from sidepot.errors import SidepotError
from sidepot.game.legal import Phase
from sidepot.web.game import archive, dealing, requests
from sidepot.web.game.frames import Frames
from sidepot.web.game.ledger import ledger_payload
from sidepot.web.game.log import catch_up
from sidepot.web.game.seating import open_game
from sidepot.web.game.stored import after_change, restore, save
from sidepot.web.messages import MESSAGE, NewTable
from tests.web.guests import random_move

PEOPLE = ["Ann", "Bob", "Cy", "Di", "Ed"]


def frames(game):
    game.online = PEOPLE
    return {key: json.loads(frame) for key, frame in Frames(game).of_now({}, [], 0).items()}


def whim(game, rng):
    """Somebody's key, and their message."""
    who, whom, seat = rng.choice(PEOPLE), rng.choice([*PEOPLE, "Fox"]), rng.randrange(6)
    own = [
        *[{"type": "join", "name": who}, {"type": "sit_in"}, {"type": "rebuy"}] * 3,
        {"type": rng.choice(["leave", "sit_out"])},
        {"type": "expose", "number": game.table.hands_dealt},
    ]
    orders = [
        {"type": "start"},
        {"type": "add_bot", "seat": seat},
        {"type": rng.choice(["approve", "approve", "decline", "remove"]), "name": whom},
        {"type": "adjust_stack", "name": whom, "amount": rng.randint(-60, 60)},
        {"type": "change_stakes", "small_blind": rng.randint(0, 5), "ante": rng.randint(0, 2)},
    ]
    return ("Ann", rng.choice(orders)) if rng.random() < 0.3 else (who, rng.choice(own))


def play_on(game, rng):
    """The next thing that must happen. It is never refused. Gives the key of its sender."""
    step, table = dealing.next_step(game), game.table
    if step is None:
        return None
    if step.kind == "deal":
        dealing.deal(game, rng.sample(DECK, 52))
    elif step.kind == "board":
        dealing.deal_board(game)
    elif step.kind == "bot":
        view = table.view(table.to_act)
        dealing.bot_move(
            game, make_bot("random", rng).act(view) if view.phase is Phase.BETTING else None
        )
    elif rng.random() < 0.05:
        dealing.time_out(game)
    else:
        key = table.players[table.to_act].name
        move, amount = random_move(frames(game)[key]["me"]["legal"], rng)
        message = {"type": move, "amount": amount, "moment": game.moment, "id": "move"}
        requests.handle(game, key, MESSAGE.validate_python(message))
        return key
    return None


@pytest.mark.usefixtures("last_seat_has_the_button")
@pytest.mark.parametrize("seed", range(4))
def test_an_evening_keeps_its_chips_its_replays_and_its_histories(seed, sidepot, tmp_path):
    rng, is_tournament = Random(seed), seed == 3
    structure = ["fixed-limit", "no-limit", "pot-limit"][seed % 3]
    terms = NewTable(
        name="Ann",
        stack=800 if is_tournament else 80,
        structure=structure,
        tournament=is_tournament,
        ante=seed % 2,
    )
    game, hands = open_game(terms, "Ann"), {}
    saved = save(game)
    for number in range(600):
        key = None
        game.begin_change()
        if number < 15 or rng.random() < 0.3:
            key, message = whim(game, rng)
            try:
                requests.handle(game, key, MESSAGE.validate_python(message | {"id": "1"}))
            except SidepotError:
                game = restore(saved)
        else:
            key = play_on(game, rng)
        catch_up(game)
        saved = after_change(game, saved, key)
        assert list(map(json.loads, save(restore(saved))[:2])) == list(
            map(json.loads, save(game)[:2])
        )
        if game.hand_ended:
            ended = frames(game)["Ann"]["table"]["hand"]
            hands[game.table.hands_dealt] = archive.last_hand(game)
            assert archive.replay(archive.last_hand(game), None)["steps"][-1]["hand"] == ended
        for own in (frame["me"] for frame in frames(game).values()):
            assert "cards" not in own or own["name"] in game.table.names
        ledger = ledger_payload(game)
        assert sum(each["net"] for each in ledger["accounts"]) + ledger["house"] == 0
    assert len(hands) >= game.table.hands_dealt - 1 >= 2
    for form, suffix in ("phh", "phhs"), ("pokerstars", "txt"):
        file = tmp_path / f"hands.{suffix}"
        texts = [
            archive.written(archive.read_hand(hand), archive.Reader("Bob"), form, n, "id")
            for n, hand in hands.items()
        ]
        file.write_text("".join(texts), "utf-8")
        checked = json.loads(sidepot("check", file, "--json").out)
        assert (checked["ok"], checked["problems"]) == (len(hands), [])
