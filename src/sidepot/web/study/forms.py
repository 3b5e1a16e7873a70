"""All that the study page can send, but for files and filters."""

from typing import Annotated, Final, TypeAlias, TypeVar

from fastapi import Request
from pydantic import ConfigDict, Field, TypeAdapter

from sidepot.rules.state import MAX_SEATS
from sidepot.web.access import body_of
from sidepot.web.messages import Seat, Strict, read
from sidepot.web.study.limits import MAX_FORM, MAX_RANGE

MAX_FIELD: Final = 100

Text: TypeAlias = Annotated[str, Field(max_length=200)]
RangeText: TypeAlias = Annotated[str, Field(max_length=MAX_RANGE)]
Amount: TypeAlias = Annotated[float, Field(ge=0, le=10**9, allow_inf_nan=False)]
Amounts: TypeAlias = Annotated[tuple[Amount, ...], Field(max_length=MAX_FIELD)]
Line: TypeAlias = Annotated[tuple[Text, ...], Field(max_length=100)]


class Form(Strict):
    model_config = ConfigDict(frozen=True)


class RangeForm(Form):
    range: RangeText


class EquityForm(Form):
    ranges: Annotated[tuple[RangeText, ...], Field(max_length=MAX_SEATS)]
    board: Text = ""
    dead: Text = ""


class PushFoldForm(Form):
    """Amounts are in big blinds, and stacks start at the button's left."""

    stacks: Annotated[tuple[Amount, ...], Field(max_length=MAX_SEATS)]
    ante: Amount = 0
    big_blind_ante: Amount = 0
    prizes: Amounts = ()
    elsewhere: Amounts = ()


class SpotForm(Form):
    board: Text
    ranges: tuple[RangeText, RangeText]
    pot: Amount
    stack: Amount
    bets: Text = ""
    raises: Text = ""


class SolveForm(Form):
    spot: SpotForm
    line: Line = ()
    improve: bool = True


class Assumptions(Form):
    """What the user changes in a review."""

    ranges: dict[Seat, RangeText] = Field(default_factory=dict)
    prizes: Amounts = ()


class ExploreForm(Assumptions):
    at: Annotated[int, Field(ge=0)]
    line: Line = ()


class AnswerForm(Form):
    option: Annotated[int, Field(ge=0)]


F = TypeVar("F", bound=Form)


async def form_of(request: Request, kind: type[F]) -> F:
    return read(TypeAdapter(kind), await body_of(request, MAX_FORM), MAX_FORM)
