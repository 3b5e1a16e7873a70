"""Every example in the README and the docs runs. One with a prompt must print what it shows."""

import doctest
import inspect
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")])
EXAMPLE = re.compile(r"^```(python|pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# The commands that answer at once and need no files.
ANSWERED = re.compile(
    r"^\$ sidepot ((?:showdown|equity|icm|preflop) .*)\n((?:(?!\$ ).*\n)+)", re.MULTILINE
)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
WITH_EXAMPLES = [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, sidepot):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, code in EXAMPLE.findall(page.read_text("utf-8")):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=LOOSELY)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        else:
            for command, shown in ANSWERED.findall(code):
                printed = sidepot(*shlex.split(command)).out
                assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_each_rule_leads_to_code_that_cites_it():
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    guided = {"R1"}  # the deal is outside the rulebook
    for rules, places in re.findall(r"^\| (R\d.*?) \| (.*) \|$", page, re.MULTILINE):
        cited = ""
        for module, name in re.findall(r"`(\w+)\.(\w+)`", places):
            home = import_module(f"sidepot.rules.{module}")
            cited += home.__doc__ + inspect.getsource(getattr(home, name))
        guided |= set(rules.split(", ")) & set(re.findall(r"R\d+", cited))
    assert guided == set(re.findall(r"^\*\*(R\d+)\.", page, re.MULTILINE))
