from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidepot.errors import AmountError
from sidepot.words.amounts import (
    AmbiguousAmountError,
    TooManyAmountsError,
    is_falling,
    read_amount,
    read_amounts,
)


@pytest.mark.parametrize(
    ("amount", "texts"),
    [
        ("15000", "15000|15,000|15 000|15\u00a0000|15_000|15'000|15k|15К| $15,000 |15 000 ₽"),
        ("12.5", "12.5|12,5|12,50|€12.50|$ 12.5"),
        ("0.125", "0.125|0,125|.125"),
        ("1500.5", "1,500.50|1 500,5"),
    ],
)
def test_one_amount(amount, texts):
    for text in texts.split("|"):
        assert read_amount(text) == Decimal(amount), text


@pytest.mark.parametrize("text", ["", "-5", "1e3", "nan", "5 5", "1,2,3", "1,000,5", "٣", "007"])
def test_what_is_no_amount(text):
    with pytest.raises(AmountError, match="is not a number"):
        read_amount(text)


@pytest.mark.parametrize(
    ("amounts", "texts"),
    [
        ([15000], "15,000|15 000|15000|15k"),
        ([1000, 600, 400], "1,000, 600, 400|1000,600,400|1 000; 600; 400|1,000\r\n600\r\n400\r\n"),
        ([1500, 900, 600], "$1,500 $900 $600|1,500 900 600|1 500 €, 900 €, 600 €|1500\t900\t600"),
        ([15000, 20000], "15,000 20,000|15 000 20 000|15,000,20,000|15 000,20 000|15k/20k"),
        ([50, 30, 20], "50,30,20|50, 30, 20,|50% 30% 20%|50 %, 30 %, 20 %|50/30/20"),
        ([500, 300, 200], "500,300,200|500 300 200"),
        ([12.5, 8], "12,5 8|12,5; 8|12.5,8|12.5, 8"),
        ([9000, 1500, 1500], "9000,1500x2|9,000, 1,500 × 2"),
        ([1500], "$1,500"),
    ],
)
def test_a_list(amounts, texts):
    for text in texts.split("|"):
        assert read_amounts(text) == read_amounts(text, commas_list=True) == amounts, text


@pytest.mark.parametrize(
    "text", ["15,500", "15 500", "1,250,500", "1,000,500", "50,30, 20", "1 500,2 500", "15.000"]
)
def test_a_list_that_reads_in_two_ways_is_refused(text):
    with pytest.raises(AmbiguousAmountError, match=text):
        read_amounts(text, commas_list=True)


def test_what_the_list_is_for_can_settle_it():
    assert read_amounts("1,500", is_falling) == [1500]
    assert read_amounts("5,500", lambda read: len(read) == 2) == [5, 500]
    assert read_amounts("200,150", commas_list=True) == [200, 150]
    with pytest.raises(AmbiguousAmountError, match='write 200150 or "200; 150"'):
        read_amounts("200,150")


@pytest.mark.parametrize("text", ["1x10001", "1," * 10_001, "1x9000; 1x9000", "1" * 10**6])
def test_a_list_has_a_limit(text):
    with pytest.raises(TooManyAmountsError):
        read_amounts(text)


@given(
    st.lists(st.integers(1, 10**7), min_size=2, max_size=6),
    st.sampled_from(["{}", "{:,}", "${:,}", "{:,}.00"]),
    st.sampled_from([",", " ", "\u00a0"]),
    st.sampled_from([", ", "; ", "/", "\n"]),
)
def test_a_list_with_plain_partings_is_read_however_its_numbers_are_written(
    amounts, form, thousands, between
):
    text = between.join(form.format(amount).replace(",", thousands) for amount in amounts)
    assert read_amounts(text) == amounts


@given(st.text("0159,. ;/x$k%\n", max_size=14))
def test_any_text_is_a_list_or_a_refusal(text):
    try:
        amounts = read_amounts(text)
    except AmountError as error:
        amounts = error.cause.say("ru")
    assert amounts


def test_flags_read_thousands_and_show_what_they_read(sidepot):
    game = "push-fold", "--stacks", "8,000, 9,000", "--blinds", "500/1,000"
    typed = sidepot(*game, "--prizes", "$1,500 $900 $600", "--elsewhere", "15,000")
    assert "Prizes: 1,500; 900; 600. Stacks at other tables: 15,000." in typed.out
    plain = "push-fold", "--stacks", "8000,9000", "--blinds", "500/1000"
    assert typed.out == sidepot(*plain, "--prizes", "1500,900,600", "--elsewhere", "15000").out
    unclear = sidepot(*game, "--prizes", "3,2,1", "--elsewhere", "15,500")
    assert unclear.status == 2
    assert '--elsewhere: "15,500" may be one number or several' in unclear.err


@pytest.mark.parametrize("text", ["1,500,2,500", "12 500 8 500", "5,200,12,500,9,100"])
def test_thousands_parted_like_their_list_are_not_read_as_small_numbers(text):
    with pytest.raises(AmbiguousAmountError, match="where each number"):
        read_amounts(text, commas_list=True)


@pytest.mark.parametrize("text", ["8,100,20", "20,50,100", "20,100,30,100", "1500,900,600,0"])
def test_an_uneven_list_is_still_a_list(text):
    assert read_amounts(text, commas_list=True) == [int(each) for each in text.split(",")]


def test_a_half_may_be_two_numbers(sidepot):
    with pytest.raises(AmbiguousAmountError, match=r"12\.5 or"):
        read_amounts("12,5")
    assert 'write 12.5 or "12; 5"' in sidepot("push-fold", "--stacks", "12,5").err
    assert read_amounts("10,5", commas_list=True) == [10, 5]
