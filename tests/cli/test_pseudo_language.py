"""With one more catalogue and no more code, the terminal speaks a third language throughout."""

import re
import shlex
import subprocess
import sys

import pytest

from sidepot.cli.app import build_app
from tests import pseudo_language
from tests.pseudo_language import LANGUAGES, translated, unmarked
from tests.study.hands import NAMES, annas_year, write
from tools.translations import faults, template

COMMANDS = [each.name for each in build_app([]).registered_commands]
# One process runs them all, since starting is most of the cost.
RUN_EACH = """
import contextlib, shlex, sys
from sidepot.cli import main
for line in sys.argv[1:]:
    with contextlib.suppress(SystemExit):
        main(shlex.split(line))
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    env = pseudo_language.installed(folder)
    write(folder / "1.phhs", annas_year())

    def each(*lines, typed="", code=RUN_EACH, **more):
        command = [sys.executable, "-c", code, *lines]
        place = {"env": env | more, "cwd": folder, "encoding": "utf-8"}
        done = subprocess.run(command, input=typed, capture_output=True, **place)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return each


def test_the_catalogue_is_one_that_would_be_accepted():
    assert faults(pseudo_language.catalogue(), template()) == []


def test_it_is_chosen_by_the_locale_or_by_the_flag(run):
    assert translated("Usage: ") in run("--help")
    assert f"--lang {'|'.join(LANGUAGES)}" in run("check --help")
    missing = translated("{name} is missing.").format(name="PATH")
    assert missing in run("check --lang SL", LC_ALL="C")
    assert missing not in run("check --lang en")


def test_the_library_has_its_plurals_ordinals_and_numbers(run):
    code = """
from sidepot.language.phrase import Amount, Ordinal, Percent, Phrase
from sidepot.words import Narrator
print(Narrator(lang="sl").hand_name("KsKd"))
print(*(Phrase("{n} {n:hand|hands}")(n=n).say("sl") for n in (1, 102, 3, 5)))
print(*(fact.say("sl") for fact in (Amount(1234550, 2), Ordinal(2), Percent(0.125))))
"""
    assert run(code=code).splitlines() == [
        translated("a pair of kings"),
        translated("1 hand¹ 102 hands² 3 hands³ 5 hands⁴"),
        "12.345,50 2. 12,5%",
    ]


def test_no_help_page_has_unmarked_text(run):
    pages = run("--help", *(f"{name} --help" for name in COMMANDS))
    assert pages.count(translated("Usage: ")) == len(COMMANDS) + 1
    # Flags, their choices and their defaults are typed as they stand.
    prose = re.sub(r"--[\w-]+(?: \S+\|\S+)?|\[[^]]+:\s[^]]+\]", "", pages)
    bots = "caller expert folder nit raiser random regular shover strong"
    groups = "hand month players position pot site stakes"
    commands = " ".join(COMMANDS).replace("-", " ")
    assert unmarked(prose, f"sidepot {commands} {bots} {groups}") == ""


@pytest.mark.parametrize(
    ("lines", "given"),
    [
        (["play --hands 8 --seed 1 --opponent regular --opponent caller"], "resume why"),
        (
            [
                "showdown --board Kd8c5s3h2d 8s8d KsQh KcQd --paid 20,50,12000",
                "showdown Zz",
                "plai",
                "check 2.phhs",
                "icm --stacks 5000,3000,2000 --prizes 50,30,20",
                "check 1.phhs",
                "replay 1.phhs",
                "convert 1.phhs -o 1.txt",
            ],
            "play",
        ),
        (
            [
                "stats 1.phhs --leaks",
                "review 1.phhs --workers 1",
                "equity AhKh QQ+ --board Qh7h2c",
                "push-fold --stacks 10",
                "preflop --stacks 9,12,15 --rake 5% --at 'BTN limps' --show AA --ranges",
            ],
            "player",
        ),
    ],
    ids=["game", "hands", "study"],
)
def test_no_command_prints_unmarked_text(run, lines, given):
    printed = run(*lines, typed="?\nwhy\nhands\nr 1\n...\n" + "c\n" * 200)
    assert len(re.findall("[α-ω]{3,}", printed)) > 200
    typed = " ".join(re.findall("[a-z]+", shlex.join(lines)))
    printed = re.sub(r"\S*/home/\S+", "", printed)
    assert unmarked(printed, f"sidepot {typed} {given} {' '.join(NAMES)} Alpha Beta") == ""
