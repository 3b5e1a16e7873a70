"""The refusals that several of the study page's requests share."""

from typing import Final

from sidepot.language.phrase import Phrase
from sidepot.web.common.form_errors import FormError

ABOVE_ZERO: Final = Phrase("Give an amount above 0.")


def no_decision() -> FormError:
    return FormError(Phrase("There is no such decision."), status=404)
