import sys
from random import Random

import pytest

from sidepot import Action, SetupError
from sidepot.bots import make_bot
from tests.dealing import act, rigged

SOURCE = """
from dataclasses import dataclass
from sidepot import Action

@dataclass
class Plain:
    size: int = 7
    def act(self, view):
        return Action.raise_to(self.size)  # повышает

class Seeded(Plain):
    def __init__(self, rng):
        self.size = rng.randrange(4, 200)

def made():
    return Plain(8)

ready = Plain(9)
number = 3

class Broken(Plain):
    def __init__(self):
        raise KeyError("weights")

class Chart(dict):
    def act(self, view):
        return Action.raise_to(10)

@dataclass
class Factory:
    def __call__(self):
        return Plain(11)

unhashable = Factory()
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my bot.py"
    path.write_text(SOURCE, "utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("Plain", 7),
        ("Seeded", Random(1).randrange(4, 200)),
        ("made", 8),
        ("ready", 9),
        ("Chart", 10),
        ("unhashable", 11),
    ],
)
def test_a_class_a_function_or_an_object(file, name, size):
    bot = make_bot(f"{file}:{name}", Random(1))
    assert bot.act(None) == Action.raise_to(size)
    assert bot is not make_bot(f"{file}:{name}")


@pytest.mark.parametrize(("top", "encoding"), [("", "utf-8-sig"), ("# coding: cp1251\n", "cp1251")])
def test_a_file_is_read_as_python_reads_it(file, top, encoding):
    file.write_bytes((top + SOURCE).replace("\n", "\r\n").encode(encoding))
    assert make_bot(f"{file}:Plain").size == 7
    file.write_bytes(SOURCE.encode("utf-16"))
    with pytest.raises(SetupError, match="saved as UTF-8"):
        make_bot(f"{file}:Plain")


@pytest.mark.parametrize("module", ["next_door", "plain.next_door", "bare.next_door"])
@pytest.mark.parametrize("when", ["", "def made():\n    "], ids=["at the top", "when made"])
def test_each_file_imports_its_own_neighbours(tmp_path, monkeypatch, module, when):
    monkeypatch.setattr("sys.path", sys.path.copy())
    folders = {11: tmp_path, 12: tmp_path / "old", 13: tmp_path / "older"}
    for size, folder in folders.items():
        neighbour = folder / (module.replace(".", "/") + ".py")
        neighbour.parent.mkdir(parents=True, exist_ok=True)
        neighbour.write_text(f"SIZE = {size}")
        if module.startswith("plain"):
            neighbour.with_name("__init__.py").touch()
        maker = "    return Plain(SIZE)" if when else "def made(): return Plain(SIZE)"
        text = f"{SOURCE}\n{when}from {module} import SIZE\n{maker}"
        (folder / "bot.py").write_text(text, "utf-8")
    for size in (11, 12, 13, 11, 13, 12):
        assert make_bot(f"{folders[size] / 'bot.py'}:made").size == size


@pytest.mark.parametrize(
    ("suffix", "message"),
    [
        ("", "as in my_bot.py:MyBot"),
        ("c:Plain", "cannot be read: No such file"),
        (":Plane", "nothing called Plane: it has Plain, Seeded"),
        (":number", "no method act"),
        (":Broken", r"KeyError: 'weights' \(line 23\)"),
    ],
)
def test_what_is_wrong_is_named(file, suffix, message):
    with pytest.raises(SetupError, match=message):
        make_bot(f"{file}{suffix}")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def f(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("raise GeneratorExit", "GeneratorExit"),
    ],
)
def test_a_file_that_does_not_run(file, source, message):
    file.write_text(source)
    with pytest.raises(SetupError, match=message):
        make_bot(f"{file}:Plain")


@pytest.mark.parametrize(
    ("cards", "plays"), [("7c7d", True), ("6c6d", False), ("AcJc", True), ("AcJd", False)]
)
def test_the_nit_plays_only_its_range(cards, plays):
    view = act(rigged([cards, "KsKh"]), "6").view(0)
    assert make_bot("nit").act(view) == (Action.raise_to(200) if plays else Action.fold())
