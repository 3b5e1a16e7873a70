"""The rules, told as they come up in a hand. Everything is read from a view or a refusal."""

from collections.abc import Iterator
from typing import Final

from sidepot.game import events
from sidepot.game.legal import Street
from sidepot.game.view import View
from sidepot.phrase import Fact, Phrase, in_a_row
from sidepot.words.voice import Voice

_STREETS: Final = {
    Street.FLOP: Phrase(
        "The dealer burns a card and turns up the flop: three cards that everyone shares.",
        "Дилер сжигает карту и выкладывает флоп — первые три общие карты.",
    ),
    Street.TURN: Phrase(
        "After another burn comes the turn, the fourth shared card.",
        "Ещё одна карта сжигается, и открывается тёрн — четвёртая общая карта.",
    ),
    Street.RIVER: Phrase(
        "The river is the fifth shared card, and the last.",
        "Ривер — пятая и последняя общая карта.",
    ),
}
_LIMITS: Final = {
    "no-limit": Phrase(
        "A bet is at least the big blind, and a raise adds at least the last bet or raise: "
        "to {least} now. In no-limit it may be the whole stack, {most}.",
        "Ставка не меньше большого блайнда, а рейз добавляет не меньше прошлой ставки или рейза: "
        "сейчас минимум — {least}. В безлимитной игре можно поставить весь стек, {most}.",
    ),
    "pot-limit": Phrase(
        "A bet or raise goes to at least {least}. In pot-limit it adds at most the whole pot "
        "after the call, which with this stack makes {most}.",
        "Поставить можно не меньше {least}. В пот-лимите рейз добавляет не больше всего банка "
        "после колла: с этим стеком выходит {most}.",
    ),
    "fixed-limit": Phrase(
        "In fixed-limit the size is set, and doubles from the turn on: a bet or raise is to "
        "{least}.",
        "При фиксированном лимите размер задан и с тёрна удваивается: сейчас это {least}.",
    ),
}


def on_the_button(view: View, voice: Voice, is_first: bool) -> Iterator[Fact]:
    """Who posts, and why."""
    setup = view.setup
    if is_first:
        yield Phrase(
            "The button marks the dealer's place. It moves clockwise after each hand, "
            "and the blinds move with it.",
            "Баттон отмечает позицию дилера. После каждой раздачи он переходит по часовой стрелке, "
            "а вместе с ним и блайнды.",
        )
    if setup.structure.ante and not setup.board:
        yield Phrase(
            "Before the blinds everyone pays an ante. It goes into the pot, and does not count "
            "toward a call.",
            "До блайндов каждый вносит анте. Оно идёт в банк и в счёт колла не засчитывается.",
        )
    if setup.board:
        return
    if setup.bomb_pot:
        yield Phrase(
            "This is a bomb pot: instead of the blinds everyone puts in {amount}, and the betting "
            "starts on the flop.",
            "Это бомб-пот: вместо блайндов каждый вносит {amount}, а торговля начинается на флопе.",
        )(amount=voice.amount(setup.bomb_pot))
        return
    if setup.small_blind_seat is None:
        posts = Phrase(
            "The small blind's seat is empty, so nobody posts it. {Big} {big:posts|post} the big "
            "blind, which nobody may skip.",
            "Место малого блайнда пусто, и его никто не ставит. {Big} {big:ставит|ставите} большой "
            "блайнд: его пропустить нельзя.",
        )
    elif setup.reverse_blinds:
        posts = Phrase(
            "In this hand the button posts the big blind: that is {big}. "
            "{Small} {small:posts|post} the small blind.",
            "В этой раздаче большой блайнд ставит баттон, то есть {big}. "
            "{Small} {small:ставит|ставите} малый блайнд.",
        )
    elif len(setup.stacks) == 2:
        posts = Phrase(
            "With two players the button posts the small blind: that is {small}. "
            "{Big} {big:posts|post} the big blind.",
            "Когда игроков двое, малый блайнд ставит баттон, то есть {small}. "
            "{Big} {big:ставит|ставите} большой блайнд.",
        )
    else:
        posts = Phrase(
            "The blinds are two forced bets. Left of the button, {small} {small:posts|post} the "
            "small blind, and next {big} {big:posts|post} the big blind.",
            "Блайнды — две обязательные ставки. Слева от баттона {small} "
            "{small:ставит|ставите} малый блайнд, а следом {big} — большой.",
        )
    yield posts(small=voice.who(setup.small_blind_seat or 0), big=voice.who(setup.big_blind_seat))
    if setup.straddles:
        yield Phrase(
            "A straddle is a further blind, posted by choice. The last one, of {amount}, takes the "
            "big blind's place: {who} {who:speaks|speak} last before the flop.",
            "Стрэддл — ещё один блайнд, добровольный. Последний из них, {amount}, заменяет большой "
            "блайнд: до флопа {who} {who:говорит|говорите} в последнюю очередь.",
        )(amount=voice.amount(setup.straddles[-1][1]), who=voice.who(setup.last_blind_seat))


def before_event(view: View, index: int, voice: Voice) -> Iterator[Fact]:
    """What to say before the event with this index is told."""
    event, earlier = view.events[index], view.events[:index]
    is_first = not any(type(other) is type(event) for other in earlier)
    if isinstance(event, events.HoleDealt) and is_first:
        yield Phrase(
            "Each player gets two hole cards, which nobody else sees.",
            "Каждый игрок получает две закрытые карты, которые видит только он.",
        )
    elif isinstance(event, events.BoardDealt):
        if not event.run and event.street > view.setup.street:
            yield _STREETS[event.street]
    elif isinstance(event, events.Showed) and is_first:
        if not any(isinstance(e, events.BoardDealt) and e.street is Street.RIVER for e in earlier):
            yield Phrase(
                "Nobody is left to bet against, so the hands are turned up and the rest of the "
                "board is dealt.",
                "Торговаться больше не с кем, поэтому карты открывают и выкладывают оставшиеся "
                "общие.",
            )
        else:
            yield Phrase(
                "The showdown. The river's last bettor shows first, or else the first player left "
                "of the button. A hand is the best five of seven cards, with two, one or no hole "
                "cards.",
                "Вскрытие. Первым открывает карты тот, кто последним ставил на ривере, иначе — "
                "первый слева от баттона. Рука — лучшие пять карт из семи; своих в ней две, одна "
                "или ни одной.",
            )


def after_event(event: events.Event, voice: Voice) -> Iterator[Fact]:
    if isinstance(event, events.Posted | events.Called | events.Raised) and event.all_in:
        all_in = Phrase(
            "With no chips left, {who} {who:stays|stay} in the hand, for the part of the pot that "
            "those chips cover.",
            "Фишки кончились, но {who} {who:остаётся|остаётесь} в раздаче — в той части банка, "
            "которую эти фишки покрывают.",
        )
        yield all_in(who=voice.who(event.seat))


def on_side_pots(view: View, known: int, voice: Voice) -> Iterator[Fact]:
    """Why each pot after the first `known` was opened."""
    pots = view.pots
    opened = Phrase(
        "A side pot opens, because {short} {short:is|are} all-in and cannot match the rest. "
        "It holds {amount}, and only {rest} can win it.",
        "{Short} в олл-ине и не {short:может|можете|могут} уравнять остальных, поэтому ставки "
        "сверх олл-ина идут в побочный банк: {amount}. В борьбе за него — только {rest}.",
    )
    for number in range(max(1, known), len(pots)):
        rest = pots[number].eligible
        yield opened(
            short=voice.who(*(seat for seat in pots[number - 1].eligible if seat not in rest)),
            amount=voice.amount(pots[number].amount),
            rest=voice.who(*rest),
        )


def on_first_to_speak(view: View, voice: Voice) -> Iterator[Fact]:
    """Nothing unless the seat to act opens the round."""
    if view.to_act is None or not isinstance(view.events[-1], events.HoleDealt | events.BoardDealt):
        return
    why = Phrase(
        "{Who} {who:speaks|speak} first: after the flop that is the first player left of the "
        "button who has cards and chips.",
        "Первое слово — у ближайшего слева от баттона игрока с картами и фишками. Это {who}.",
    )
    if view.street is Street.PREFLOP and view.setup.straddles:
        why = Phrase(
            "{Who} {who:speaks|speak} first: the straddle counts as a bet, so the player on its "
            "left must answer it.",
            "Стрэддл считается ставкой, поэтому первым отвечает игрок слева от него. Это {who}.",
        )
    elif view.street is Street.PREFLOP:
        why = Phrase(
            "{Who} {who:speaks|speak} first: the big blind counts as a bet, so the player on its "
            "left must answer it.",
            "Большой блайнд считается ставкой, поэтому первым отвечает игрок слева от него. Это "
            "{who}.",
        )
    yield why(who=voice.who(view.to_act))


def on_your_turn(view: View, voice: Voice) -> Iterator[Fact]:
    """What a call costs, and where the sizes of a raise come from."""
    legal = view.legal
    if legal.call:
        cost = Phrase(
            "The bet is {price}, and a call costs {call}. That is {share}% of the pot of {pot} "
            "that you would play for. A fold gives up the hand.",
            "Ставка — {price}, и колл стоит {call}. Это {share}% от банка в {pot}, за который вы "
            "будете играть. Фолд — отказ от руки и от банка.",
        )
        pot = view.pot_after_call
        said = cost(
            call=voice.amount(legal.call),
            price=voice.amount(max(view.price_to_stay, *view.bets)),
            pot=voice.amount(pot),
            share=round(100 * legal.call / pot),
        )
    elif any(view.bets):
        said = Phrase(
            "Nobody has raised your blind, and posting it was not a turn: you may check or raise.",
            "Ваш блайнд никто не повысил, а ходом он не считается: можно сделать чек или рейз.",
        )()
    else:
        said = Phrase(
            "Nobody has bet in this round, so you may check: stay in without betting.",
            "В этом круге ставок ещё нет, поэтому можно сделать чек: не ставить и остаться в игре.",
        )()
    sizes = []
    if (
        legal.min_raise_to
        == legal.max_raise_to
        == view.bets[view.seat or 0] + view.stacks[view.seat or 0]
    ):
        sizes.append(Phrase("Any raise would be all-in.", "Повысить можно только олл-ином.")())
    elif legal.min_raise_to and legal.max_raise_to:
        least, most = voice.amount(legal.min_raise_to), voice.amount(legal.max_raise_to)
        sizes.append(_LIMITS[view.setup.structure.name](least=least, most=most))
    yield in_a_row([said, *sizes])
