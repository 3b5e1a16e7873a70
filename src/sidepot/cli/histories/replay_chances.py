"""Adding the chances of an all-in to the account of a recorded hand."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import cast

from sidepot.cli.histories.replay_text import account_of
from sidepot.cli.progress import compile_notice
from sidepot.game.events import BoardDealt
from sidepot.game.hand import Hand
from sidepot.game.layout import BOARD_SIZES
from sidepot.history.records.record import Record, voice_of
from sidepot.odds import all_in
from sidepot.odds.known import Tally, chances_in
from sidepot.odds.wording import tell_chances
from sidepot.words.phrase import Language


class Commentator:
    """Gives the chances before each street that is dealt with the betting over."""

    def __init__(self, lang: Language) -> None:
        self._lang = lang
        self._before_the_flop = 0

    def account(self, record: Record, hand: Hand) -> Iterator[str]:
        seats = hand.pots[0].eligible if hand.is_betting_over else ()
        holes = all_in.known_holes(hand, seats) if len(seats) > 1 else None
        ended = len(all_in.boards_when_betting_ended(hand)[0])
        boards: list[all_in.Known] = [()] * len(hand.boards)
        for event, line in account_of(record, hand):
            if holes and type(event) is BoardDealt:
                run, size = event.run, BOARD_SIZES[event.street - 1]
                boards[run] = cast(all_in.Known, hand.boards[run][:size])
                if size >= ended and all(map(all, boards)):
                    tally = self._tally(holes, boards[run], all_in.other_cards(boards, run))
                    chances = dict(zip(seats, chances_in(tally, len(seats)), strict=True))
                    named = run if len(boards) > 1 else None
                    told = tell_chances(chances, voice_of(record), hand.hole_cards, named)
                    yield "  " + told.say(self._lang)
                boards[run] += cast(all_in.Known, event.cards)
            yield line.say(self._lang)

    def _tally(self, holes: list[all_in.Known], board: all_in.Known, dead: all_in.Known) -> Tally:
        self._before_the_flop += not board
        compiled = not board and self._before_the_flop > all_in.PLAIN_ALL_INS
        with compile_notice(self._lang) if compiled else nullcontext():
            return all_in.tally_of(holes, board, dead, compiled)
