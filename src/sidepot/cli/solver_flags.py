"""The flags that `solve`, `preflop` and `push-fold` share, but for those of the table."""

from pathlib import Path
from typing import Annotated, Final

from sidepot.cli.options import flag
from sidepot.language.phrase import Phrase

POSITION: Final = Phrase("Draw only this position's ranges, such as BTN.")
PREFLOP_ACCURACY: Final = Phrase("Stop when no seat could gain more big blinds a hand than this.")
_SHOW: Final = Phrase("List these hands' frequencies and values.")
_STRUCTURE: Final = Phrase("no-limit, pot-limit or fixed-limit.")

HandId = Annotated[str | None, flag("--hand", Phrase("The id of that hand."), "ID")]
Show = Annotated[str | None, flag("--show", _SHOW, "RANGE")]
DrawRanges = Annotated[bool, flag("--ranges", Phrase("Draw what is left of each range."))]
Walk = Annotated[bool, flag("--walk", Phrase("Walk the tree at a prompt."))]
Save = Annotated[Path | None, flag("--save", Phrase("Save the solution."), "FILE")]
Load = Annotated[Path | None, flag("--load", Phrase("Open a saved solution."), "FILE")]
Replace = Annotated[bool, flag("--force", Phrase("Replace files that exist."))]
Limit = Annotated[str | None, flag("--structure", _STRUCTURE, "NAME")]
