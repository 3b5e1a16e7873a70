"""Help, and slips on the command line."""

import gc
import os
import re
import subprocess
import sys

import pytest
import typer

from sidepot.cli.app import build_app, main

COMMANDS = typer.main.get_command(build_app([])).commands


def commands_with(flag):
    found = [name for name, it in COMMANDS.items() if any(flag in p.opts for p in it.params)]
    assert len(found) > 1
    return found


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_every_flag(sidepot, name):
    assert name in sidepot().out
    run = sidepot(name, "-h")
    flags = {flag for each in COMMANDS[name].params for flag in each.opts if flag[0] == "-"}
    assert (run.status, flags - set(re.findall(r"-[-\w]+", run.out))) == (0, set())


@pytest.mark.parametrize(("flags", "locale"), [(["--lang", "ru"], "C"), ([], "ru_RU.UTF-8")])
def test_help_in_russian(flags, locale):
    environment = os.environ | {"LC_ALL": locale, "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "sidepot", "play", "--help", *flags]
    page = subprocess.check_output(command, env=environment, encoding="utf-8")
    assert page.startswith("Запуск: sidepot play")
    assert not re.search("default|Show|Options", page)


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        ("plya", 'no command "plya". Is it play?', "Может быть, play?"),
        ("--json check", "command comes before --json", "Команда пишется до --json"),
        ("play --stack 3", "no flag --stack. Is it --stacks?", "Флага --stack нет"),
        ("serve --opponent my.py:Bot", "Is it --bot?", "Может быть, --bot?"),
        ("play --bot 3", "number of bots goes after --bots", "Число ботов"),
        ("play --hands many", "--hands takes a whole number", "--hands принимает целое"),
        ("play --pace slow", "--pace takes a number", "--pace принимает число"),
        ("equity", "PLAYER is missing", "Не хватает PLAYER"),
        ("play now", '"now" is not expected', "Лишнее в команде: «now»"),
        ("play --learn=yes", "--learn takes no value", "--learn пишется без значения"),
        ("play --level-hands 3", "add --tournament", "добавьте --tournament"),
        ("play --bots 1 --opponent nit --opponent nit", "raise --bots", "увеличьте --bots"),
        ("play --blinds 1/2000000000000", "--blinds takes a number", "--blinds принимает число"),
        ("play --opponent shark", "no bot called 'shark'", "бота 'shark' нет"),
        ("play --opponent absent.py:Bot", "No such file", "absent.py: нет такого файла"),
        ("play --stacks 1000000000000", "at most 10^12 chips", "слишком много фишек"),
        ("arena nit nit --plot chart.bmp", "must end in", "должно кончаться"),
        ("arena nit nit nit --seats 2", "3 bots need", "ботов — 3"),
        ("simulate --fold-rate 2", "chances from 0 to 1", "числа от 0 до 1"),
    ],
)
def test_a_slip_is_named_in_either_language(sidepot, line, english, russian):
    for lang, said in (("en", english), ("ru", russian)):
        run = sidepot(*line.split(), "--lang", lang)
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
        assert said in run.err


def test_the_first_page_takes_a_language(sidepot):
    assert sidepot("--help", "--lang", "ru")[::2] == (0, "")


def test_a_flag_without_its_value(sidepot):
    assert "--hands needs a value" in sidepot("play", "--hands").err


@pytest.mark.parametrize(
    "slip",
    [
        "--seed -1",
        "--rules home",
        "--lang fr",
        "--hands 0",
        "--seats 11",
        "--threads 0",
        "--workers 257",
    ],
)
def test_a_shared_flag_is_refused_alike_everywhere(sidepot, slip):
    flag, value = slip.split()
    [(status, said)] = {sidepot(name, flag, value)[::2] for name in commands_with(flag)}
    assert status == 2
    assert said.startswith(f"sidepot: {flag} takes")


def test_running_out_of_memory_is_no_traceback(sidepot, monkeypatch):
    monkeypatch.setattr("sidepot.cli.commands.showdown.settle", lambda *_: bytes(2**62))
    run = sidepot("showdown", "AsAh", "fold")
    assert (run.status, run.err) == (2, "sidepot: there is not enough memory for this\n")


def test_a_default_is_shown_as_it_would_be_typed(sidepot):
    assert "[default: 1000000]" in sidepot("simulate", "--help").out


def test_typer_reads_the_command_line_itself_so_that_windows_gets_wildcards(monkeypatch):
    given = []
    monkeypatch.setattr("typer.Typer.__call__", lambda _, args, **__: given.append(args))
    monkeypatch.setattr("sys.argv", ["sidepot", "check", "*.txt"])
    main()
    assert given == [None]


def test_garbage_is_collected_while_a_command_runs_and_after_a_slip(sidepot, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "sidepot.cli.commands.check.language", lambda _: seen.append(gc.isenabled()) or "en"
    )
    sidepot("check", "missing")
    sidepot("check", "--no-such-flag")
    assert [*seen, gc.isenabled()] == [True, True]
