from sidepot import Hand, NoLimit
from sidepot.words import lessons
from sidepot.words.voice import Voice


def opening(**terms):
    view = Hand(NoLimit(1, 2), [100] * 4, **terms).view(0)
    said = [*lessons.on_the_button(view, Voice(), False), *lessons.on_first_to_speak(view, Voice())]
    return " ".join(map(str, said))


def test_a_bomb_pot_has_no_blinds():
    said = opening(bomb_pot=5)
    assert "everyone puts in 5" in said
    assert "small blind" not in said
    assert "Player 1 speaks first: after the flop" in said


def test_a_straddle_moves_the_first_word():
    said = opening(straddles=1)
    assert "of 4, takes the big blind's place: Player 3 speaks last" in said
    assert "Player 4 speaks first: the straddle counts as a bet" in said
