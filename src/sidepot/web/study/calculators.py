"""The forms for equity and for push or fold. They are answered in another process."""

from typing import Final

from sidepot.cards import parse_cards
from sidepot.game.setup import make_setup
from sidepot.odds import Range, equity
from sidepot.phrase import Phrase
from sidepot.rules.structures import NoLimit
from sidepot.solver import solve_push_fold
from sidepot.web.game.payloads import Json
from sidepot.web.study.forms import EquityForm, PushFoldForm
from sidepot.web.study.refusals import StudyError, about
from sidepot.words.positions import position_names

_PARTS: Final = 1000
"""Of a big blind, since the rulebook counts whole chips."""
ABOVE_ZERO: Final = Phrase("Give an amount above 0.", "Укажите сумму больше 0.")


def equities(form: EquityForm) -> Json:
    ranges = read_ranges(form.ranges)
    with about("board"):
        board = parse_cards(form.board)
    with about("dead"):
        dead = parse_cards(form.dead)
    found = equity(ranges, board, dead, grid=True, seed=0)
    figures = zip(form.ranges, found.shares, found.wins, found.ties, strict=True)
    return {
        "error": max(found.errors),
        "players": [
            {"range": text, "share": share, "wins": wins, "ties": ties, "cells": found.grids[at]}
            for at, (text, share, wins, ties) in enumerate(figures)
        ],
    }


def push_or_fold(form: PushFoldForm) -> Json:
    ante, big_blind_ante, *stacks = (
        round(_PARTS * blinds) for blinds in (form.ante, form.big_blind_ante, *form.stacks)
    )
    if not all(stacks):
        raise StudyError(ABOVE_ZERO, "stacks")
    with about("stacks"):
        stakes = NoLimit(_PARTS // 2, _PARTS, ante=ante, big_blind_ante=big_blind_ante)
        setup = make_setup(stakes, stacks, "tda")
    with about("prizes"):
        elsewhere = [_PARTS * blinds for blinds in form.elsewhere]
        solved = solve_push_fold(setup, prizes=form.prizes or None, elsewhere=elsewhere)
    names = "seat", "against", "share", "hands", "frequencies", "gains"
    return {
        "by_prizes": bool(form.prizes),
        "positions": position_names(setup),
        "stacks": form.stacks,
        "decisions": [{name: getattr(each, name) for name in names} for each in solved.decisions],
    }


def read_ranges(texts: tuple[str, ...]) -> list[Range]:
    ranges = []
    for at, text in enumerate(texts):
        with about(f"ranges.{at}"):
            ranges.append(Range(text))
    return ranges
