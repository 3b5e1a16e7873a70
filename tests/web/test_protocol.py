"""docs/protocol.md is enough to write a client from."""

import json
import re
from pathlib import Path

import pytest

from tests.web.guests import Guest, deal, gather

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")


def test_the_client_in_the_docs_plays_a_hand(serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (code,) = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
    assert "sidepot" not in code
    exec(code, names := {})
    assert re.search("win|take|share|split", names["play_a_hand"](serve(speed=100).url))


def is_part(part, whole):
    if isinstance(part, dict):
        return all(key in whole and is_part(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return all(any(is_part(each, other) for other in whole) for each in part)
    return part == whole


@pytest.mark.usefixtures("last_seat_has_the_button")
def test_the_exchange_in_the_docs_is_a_real_one(serve):
    actor = deal(gather(serve(), "Bob", "Anna", seats=2))
    anna = Guest(actor.server, cookie=actor.cookie).dial(actor.table_id)
    lines = re.findall(r"^([<>]) (\{.*)$", PAGE, re.MULTILINE)
    assert len(lines) == 5
    for way, text in lines:
        if way == ">":
            anna.socket.send(text)
        else:
            assert is_part(json.loads(text), anna.hear()), text


@pytest.mark.parametrize("id", [0, 7, "0", "a-1"])
def test_an_id_comes_back_as_it_was_sent_and_acts_once(serve, id):
    (ann,) = gather(serve(), "Ann")
    assert [ann.ask("chat", id=id, text="hi") for _ in range(2)] == ["done"] * 2
    assert [line["said"] for line in ann.sync().log if "said" in line] == ["hi"]
    assert ann.ask("chat", id=id) == "malformed"
