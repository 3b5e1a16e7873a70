"""House rules: every option of the rulebook as one frozen value, and the presets."""

from dataclasses import dataclass, fields, replace
from typing import Any, Final, Literal, get_args, get_origin

from sidepot.base.checks import quoted, whole
from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase, either
from sidepot.rules.chips import chips
from sidepot.rules.state import MAX_RUNS

_NOT_A_CHOICE: Final = Phrase("{option} must be {choices}, not {given}")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of docs/rules.md. The defaults are the `tda` preset."""

    open_fold: bool = True  # R5
    short_blind_call: Literal["full", "posted"] = "full"  # R9
    max_bets: int = 4  # R11
    uncap: Literal["heads_up", "never"] = "heads_up"  # R11
    uncallable_raise: bool = False  # R13
    trim_antes: bool = True  # R16
    ante_first: bool = False  # R17
    straddle_min_raise: Literal["straddle", "big_blind"] = "straddle"  # R18
    all_in_face_up: bool = True  # R20
    button: Literal["dead", "moving"] = "dead"  # R22
    new_player_posts: bool = False  # R23
    rake_percent: float = 0  # R25
    rake_cap: int | None = None  # R25
    no_flop_no_drop: bool = True  # R25
    runouts: int = 1  # R26

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if option.type is bool and not isinstance(value, bool):
                choices: tuple[object, ...] = True, False
            elif get_origin(option.type) is Literal and value not in get_args(option.type):
                choices = get_args(option.type)
            else:
                continue
            named = either(list(map(repr, choices)))
            raise SetupError(_NOT_A_CHOICE(option=option.name, choices=named, given=quoted(value)))
        for name, most in (("max_bets", 1000), ("runouts", MAX_RUNS)):
            object.__setattr__(self, name, whole(getattr(self, name), name, 1, most))
        if self.rake_cap is not None:
            object.__setattr__(self, "rake_cap", chips(self.rake_cap, "rake_cap"))
        percent = self.rake_percent
        if type(percent) not in (int, float) or not 0 <= percent == round(percent, 2) <= 100:
            wrong = Phrase(
                "rake_percent must be from 0 to 100, with at most two decimals, not {given}"
            )
            raise SetupError(wrong(given=quoted(percent)))
        if percent == int(percent):
            object.__setattr__(self, "rake_percent", int(percent))

    @classmethod
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """`tda`, `wsop`, `online` or `acpc`, with any options changed."""
        if not isinstance(name, str) or name not in PRESETS:
            unknown = Phrase("there are no rules called {name}: use {known}")
            raise SetupError(unknown(name=quoted(name), known=", ".join(PRESETS)))
        return PRESETS[name].replace(**changes)

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some options changed."""
        options = [option.name for option in fields(self)]
        for name in changes:
            if name not in options:
                unknown = Phrase("there is no option {name}: use {known}")
                raise SetupError(unknown(name=quoted(name), known=", ".join(options)))
        return replace(self, **changes) if changes else self


PRESETS: Final = {
    "tda": Rules(),
    "wsop": Rules(max_bets=5, straddle_min_raise="big_blind"),
    "online": Rules(uncallable_raise=True, button="moving", all_in_face_up=False, uncap="never"),
    "acpc": Rules(uncap="never", open_fold=False),
}


def home_game_rules(is_tournament: bool) -> Rules:
    """For `play` and `serve`: `tda`, but in a cash game the button simply moves on (R22)."""
    return Rules(button="dead" if is_tournament else "moving")


def house_rules(rules: Rules | str) -> Rules:
    """Rules given as a value or by a preset's name."""
    if type(rules) is str and rules in PRESETS:
        return PRESETS[rules]
    return rules if isinstance(rules, Rules) else Rules.preset(rules)
