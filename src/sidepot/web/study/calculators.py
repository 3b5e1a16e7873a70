"""The forms for equity and for push or fold. They are answered in another process."""

from typing import Final

from sidepot.cards import parse_cards
from sidepot.game.setup import make_setup
from sidepot.language.phrase import Phrase, translations
from sidepot.odds import Range, equity
from sidepot.rules.structures import NoLimit
from sidepot.solver import solve_push_fold
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import EquityForm, PushFoldForm
from sidepot.words.amounts import prizes_told, read_amount
from sidepot.words.positions import position_names

_PARTS: Final = 1000
"""Of a big blind, since the rulebook counts whole chips."""
ABOVE_ZERO: Final = Phrase("Give an amount above 0.")


def equities(form: EquityForm) -> Json:
    ranges = read_ranges(form.ranges)
    with about("board"):
        board = parse_cards(form.board)
    if 0 < len(board) < 3:
        raise FormError(Phrase("A board has 3, 4 or 5 cards, or none."), "board")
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
    if not form.blind:
        raise FormError(ABOVE_ZERO, "blind")
    parts, stacks = _PARTS / max(form.blind, 1e-12), []
    for seat, text in enumerate(form.seats):
        with about(field := f"seats.{seat}" if text.strip() else "stacks"):
            stack = float(read_amount(text)) if text.strip() else form.stacks
        stacks.append(round(parts * stack))
        if not stacks[-1]:
            raise FormError(ABOVE_ZERO, field)
    ante, big_blind_ante = round(parts * form.ante), round(parts * form.big_blind_ante)
    with about("stacks"):
        stakes = NoLimit(_PARTS // 2, _PARTS, ante=ante, big_blind_ante=big_blind_ante)
        setup = make_setup(stakes, stacks, "tda")
    with about("prizes"):
        elsewhere = [parts * stack for stack in form.elsewhere]
        solved = solve_push_fold(setup, prizes=form.prizes or None, elsewhere=elsewhere)
    names = "seat", "against", "share", "hands", "frequencies", "gains"
    return {
        "by_prizes": bool(form.prizes),
        "positions": position_names(setup),
        "stacks": [stack / _PARTS for stack in stacks],
        "tournament": translations(prizes_told(form.prizes, form.elsewhere))
        if form.prizes
        else None,
        "decisions": [{name: getattr(each, name) for name in names} for each in solved.decisions],
    }


def read_ranges(texts: tuple[str, ...]) -> list[Range]:
    ranges = []
    for at, text in enumerate(texts):
        with about(f"ranges.{at}"):
            ranges.append(Range(text))
    return ranges
