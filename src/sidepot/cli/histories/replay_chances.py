"""Adding the chances of an all-in to the lines that tell a recorded hand."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from sidepot.cli.histories.replay_text import lines_of
from sidepot.cli.progress import compile_notice
from sidepot.game.events import BoardDealt
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD_SIZES
from sidepot.history.records.record import Record, voice_of
from sidepot.odds import all_in
from sidepot.odds.known import chances_in
from sidepot.odds.warm_up import compiled_if_it_pays
from sidepot.odds.wording import tell_chances
from sidepot.words.phrase import Language


def with_chances(record: Record, hand: Hand, lang: Language) -> Iterator[str]:
    """The hand's lines, and the chances before each street that is dealt with the betting over."""
    seats = hand.pots[0].eligible if hand.is_betting_over else ()
    holes = all_in.known_holes(hand, seats) if len(seats) > 1 else None
    ended = len(all_in.boards_when_betting_ended(hand)[0])
    boards: list[all_in.Known] = [()] * len(hand.boards)
    for event, line in lines_of(record, hand):
        if holes and type(event) is BoardDealt:
            run, size = event.run, BOARD_SIZES[event.street - 1]
            boards[run] = board = cast(all_in.Known, hand.boards[run][:size])
            if size >= ended and all(map(all, boards)):
                with compiled_if_it_pays(not board, partial(compile_notice, lang)) as compiled:
                    tally = all_in.tally_of(holes, board, all_in.other_cards(boards, run), compiled)
                chances = dict(zip(seats, chances_in(tally, len(seats)), strict=True))
                named = run if len(boards) > 1 else None
                told = tell_chances(chances, voice_of(record), hand.hole_cards, named)
                yield "  " + told.say(lang)
            boards[run] += cast(all_in.Known, event.cards)
        yield line.say(lang)
