"""The form for equity. It is answered in another process."""

from typing import Final

from sidepot.cards import parse_cards
from sidepot.language.phrase import Phrase
from sidepot.odds import Range, equity
from sidepot.web.common.form_errors import FormError, about
from sidepot.web.common.responses import Json
from sidepot.web.study.forms import EquityForm

_NO_RANGE: Final = Phrase('Give this player a range, or "random" for any hand.')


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


def read_ranges(texts: tuple[str, ...]) -> list[Range]:
    ranges = []
    for at, text in enumerate(texts):
        if not text.strip():
            raise FormError(_NO_RANGE, f"ranges.{at}")
        with about(f"ranges.{at}"):
            ranges.append(Range(text))
    return ranges
