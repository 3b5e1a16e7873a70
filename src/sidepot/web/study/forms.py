"""All that the study page can send, but for files and filters."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Annotated, Final, Literal, TypeAlias, TypeVar

from fastapi import Request
from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationInfo

from sidepot.errors import AmountError
from sidepot.rules.state import MAX_SEATS
from sidepot.web.common.form_errors import FormError
from sidepot.web.common.requests import Seat, Strict, body_of, read
from sidepot.web.study.limits import MAX_FORM, MAX_RANGE
from sidepot.words.amounts import is_falling, read_amount, read_amounts

MAX_FIELD: Final = 1000
FOLDS: Final = -1
"""A move before the flop is this, or 0 to check or call, or the chips to which it raises."""


class _MistypedError(Exception):
    """Not a ValueError, which Pydantic would reword."""


def _typed(reader: Callable[[str], object], if_empty: object) -> BeforeValidator:
    """The page sends an amount as it was typed."""

    def read_text(given: object, info: ValidationInfo) -> object:
        if not isinstance(given, str):
            return tuple(given) if isinstance(given, list) else given
        try:
            return reader(given) if given.strip() else if_empty
        except AmountError as error:
            raise _MistypedError(error.cause, info.field_name) from None

    return BeforeValidator(read_text)


def _floats(amounts: Iterable[Decimal]) -> tuple[float, ...]:
    return tuple(map(float, amounts))


Text: TypeAlias = Annotated[str, Field(max_length=200)]
RangeText: TypeAlias = Annotated[str, Field(max_length=MAX_RANGE)]
Number: TypeAlias = Annotated[float, Field(ge=0, le=10**12, allow_inf_nan=False)]
Numbers: TypeAlias = Annotated[tuple[Number, ...], Field(max_length=MAX_FIELD)]
Amount: TypeAlias = Annotated[Number, _typed(lambda text: float(read_amount(text)), 0.0)]
Amounts: TypeAlias = Annotated[Numbers, _typed(lambda text: _floats(read_amounts(text)), ())]
Prizes: TypeAlias = Annotated[
    Numbers, _typed(lambda text: _floats(read_amounts(text, is_falling)), ())
]
Percent: TypeAlias = Annotated[
    Number, _typed(lambda text: float(read_amount(text.strip().removesuffix("%"))), 0.0)
]
Line: TypeAlias = Annotated[tuple[Text, ...], Field(max_length=100)]


class Form(Strict):
    model_config = ConfigDict(frozen=True)


class RangeForm(Form):
    range: RangeText


class EquityForm(Form):
    ranges: Annotated[tuple[RangeText, ...], Field(max_length=MAX_SEATS)]
    board: Text = ""
    dead: Text = ""


class TableForm(Form):
    """`seats` starts at the button's left, and is empty where a seat has the usual `stacks`."""

    blind: Amount = 1
    stacks: Amount = 0
    seats: Annotated[tuple[Text, ...], Field(max_length=MAX_SEATS)]
    ante: Amount = 0
    big_blind_ante: Amount = 0
    rake: Percent = 0
    rake_cap: Amount = 0
    prizes: Prizes = ()
    elsewhere: Amounts = ()
    opens: Amounts = ()
    """In big blinds."""
    push_fold: bool = False


class PreflopForm(Form):
    table: TableForm
    line: Annotated[tuple[Annotated[int, Field(ge=FOLDS)], ...], Field(max_length=100)] = ()


class OwnPlayForm(Form):
    players: Annotated[int, Field(ge=2, le=MAX_SEATS)]
    seat: Seat
    depth: Number
    """The effective stack, in big blinds."""
    kinds: Line
    """Of every move so far."""


class DrillForm(Form):
    table: TableForm
    street: Literal["preflop", "flop", "turn", "river"] = "preflop"
    kind: Text = ""
    position: Text = ""
    pot: Literal["", "limped", "raised", "3bet", "4bet"] = ""
    players: Literal[2, 3] = 2
    seed: Annotated[int, Field(ge=0, le=2**53)]


class DrillAnswerForm(Form):
    drill: DrillForm
    option: Annotated[int, Field(ge=0)]
    line: Line = ()
    """From the decision on, when its solution is explored."""


class KeptSpotForm(Form):
    name: Annotated[Text, Field(min_length=1)]
    fields: dict[Text, RangeText] | None = None


class LockForm(Form):
    at: Text = ""
    hands: RangeText = ""
    play: Text


class SpotForm(Form):
    board: Text
    ranges: Annotated[tuple[RangeText, ...], Field(min_length=2, max_length=MAX_SEATS)]
    pot: Text | Number
    stack: Text | Number
    """As typed, since "6bb" says more than 6."""
    stacks: Annotated[tuple[Text, ...], Field(max_length=MAX_SEATS)] = ()
    """By player, where one differs from `stack`."""
    main_pots: Amounts = ()
    limit: Text = ""
    big_blind: Amount = 0
    rake: Percent = 0
    rake_cap: Amount = 0
    prizes: Prizes = ()
    other_stacks: Amounts = ()
    after: Text = ""
    max_raises: Text = ""
    locks: Annotated[tuple[LockForm, ...], Field(max_length=50)] = ()
    bets: Text = ""
    raises: Text = ""
    donks: Text = ""
    last_bettor: Text = ""
    all_in_threshold: Text = ""
    device: Text = "cpu"


class SolveForm(Form):
    spot: SpotForm
    line: Line = ()
    improve: bool = True


class ReviewForm(Form):
    """What the user changes in a review."""

    ranges: dict[Seat, RangeText | dict[Text, RangeText]] = Field(default_factory=dict)
    prizes: Prizes = ()
    rival: Text = "usual"


class ExploreForm(ReviewForm):
    at: Annotated[int, Field(ge=0)]
    line: Line = ()


class PrizesForm(Form):
    prizes: Prizes


class AnswerForm(Form):
    option: Annotated[int, Field(ge=0)]


F = TypeVar("F", bound=Form)


async def form_of(request: Request, kind: type[F]) -> F:
    try:
        return read(TypeAdapter(kind), await body_of(request, MAX_FORM), MAX_FORM)
    except _MistypedError as error:
        raise FormError(*error.args) from None
