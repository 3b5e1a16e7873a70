"""The help pages, and command-line errors, in any language. Typer has only English."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final, get_args

import typer
from typer.core import TyperCommand, TyperGroup

from sidepot.cli import collector
from sidepot.cli.language import help_text
from sidepot.cli.terminal import BROKEN_PIPE, UsageError
from sidepot.language.phrase import Fact, Phrase, in_a_row

# Some versions of Typer use Click's errors, and others a private copy of them.
_ParserError: Final[Any] = typer.BadParameter.__base__

_WHOLE: Final = Phrase("a whole number")
_FRACTION: Final = Phrase("a number, such as 0.5")
_NUMBERS: Final = {"N": _WHOLE, "CHIPS": _WHOLE, "P": _FRACTION, "SECONDS": _FRACTION}
"""By the name that a flag gives its value."""
_SYNONYMS: Final = {"--opponent": "--bot"}
"""What another command calls the same thing. Spelling would not suggest it."""
_PURPOSES: Final = (
    (Phrase("Play"), ("play", "serve", "showdown")),
    (Phrase("Study your hands"), ("study", "review", "stats", "replay")),
    (Phrase("Work a spot out"), ("preflop", "solve", "equity", "push-fold", "icm")),
    (Phrase("Handle hand histories"), ("check", "convert", "decisions")),
    (Phrase("Build bots"), ("arena", "simulate")),
)


class Command(TyperCommand):
    allow_extra_args = True  # so that they are refused here, in any language

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [each for each in self.params if each.param_type_name == "argument"]
        rows = [(_name_of(each), getattr(each, "help", None) or "") for each in arguments]
        _write_page(self, ctx, formatter, [name for name, _ in rows], {"": rows})

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _QuickValues.install(self.get_params(ctx))
        try:
            extra = super().parse_args(ctx, args)
        except _ParserError as error:
            raise _with_advice(_usage_error(error, self.get_params(ctx)), ctx) from None
        if extra:
            unexpected = Phrase('"{words}" is not expected.')
            raise _with_advice(unexpected(words=" ".join(extra)[:80]), ctx)
        return extra

    def invoke(self, ctx: Any) -> Any:
        collector.resume()
        return super().invoke(ctx)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        about = {name: (each.help or "").partition("\n")[0] for name, each in self.commands.items()}
        width = max(map(len, about))
        blocks = {
            help_text(purpose): [(f"  {name:{width}}", about[name]) for name in names]
            for purpose, names in _PURPOSES
        }
        _write_page(self, ctx, formatter, ["COMMAND"], blocks)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, "--version", *ctx.help_option_names):
            unknown = Phrase('There is no command "{name}".')
            if args[0].startswith("-"):
                unknown = Phrase("The command comes before {name}.")
            near = get_close_matches(args[0], self.commands, 1)
            raise _with_advice(_guessing(unknown(name=args[0][:80]), near), ctx)
        # What follows --help or --version, such as --lang, is not for Typer.
        args = args if args and args[0] in self.commands else args[:1] or ["--help"]
        _QuickValues.install(self.get_params(ctx))
        with _catching_broken_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _catching_broken_pipe():
            return super().invoke(ctx)


class _QuickValues:
    """Typer converts every value with pydantic, whose loading takes a third of a short command.

    Text, paths and defaults need no such help, so only a number that was typed is passed on.
    """

    def __init__(self, parameter: Any) -> None:
        self._typers = parameter.get_runtime_param
        self._is_list = parameter.multiple or parameter.nargs < 0
        described = parameter.type_descriptor
        kind = get_args(described.annotation)[0] if self._is_list else described.annotation
        self._kind = described.parameter_info.parser or kind

    @classmethod
    def install(cls, parameters: Sequence[Any]) -> None:
        for each in parameters:
            if hasattr(each, "get_runtime_param"):  # older versions of Typer use no pydantic
                each.get_runtime_param = cls(each).get

    def get(self) -> "_QuickValues":
        return self

    def coerce(self, value: Any, **context: Any) -> Any:
        if value is None:
            return () if self._is_list else None
        if self._kind in (str, Path):
            return list(map(self._kind, value)) if self._is_list else self._kind(value)
        return value if type(value) is self._kind else self._typers().coerce(value, **context)


@contextmanager
def _catching_broken_pipe() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # Typer would exit with 1, which here means a broken rule
        raise typer.Exit(BROKEN_PIPE) from None


def _write_page(
    command: Any,
    context: Any,
    page: Any,
    words: list[str],
    blocks: dict[str, list[tuple[str, str]]],
) -> None:
    usage = help_text(Phrase("Usage: "))
    page.write_usage(context.command_path, " ".join([*words, "[FLAGS]"]), usage)
    page.write_paragraph()
    flags = [_row_of(each) for each in command.params if each.param_type_name == "option"]
    flags.append(("-h, --help", help_text(Phrase("Show this page."))))
    with page.indentation():
        page.write_text(command.help or "")
        for heading, rows in (*blocks.items(), ("", flags)):
            if rows:
                page.write_paragraph()
                if heading:
                    page.write_text(heading)
                page.write_dl(rows)


def _name_of(argument: Any) -> str:
    return f"{argument.metavar}{'...' * (argument.nargs < 0)}"


def _row_of(flag: Any) -> tuple[str, str]:
    names = ", ".join((*flag.opts, *flag.secondary_opts))
    about = flag.help or ""
    if flag.default and not flag.is_flag:
        as_typed = str(flag.default)
        about += " " + help_text(Phrase("[default: {it}]")(it=as_typed))
    return names if flag.is_flag else f"{names} {flag.metavar}", about


def _usage_error(error: Any, parameters: Sequence[Any]) -> Fact:
    parameter, flag = getattr(error, "param", None), getattr(error, "option_name", "")[:80]
    kind = type(error).__name__
    if parameter and kind == "MissingParameter":
        name = parameter.metavar if parameter.param_type_name == "argument" else parameter.opts[0]
        return Phrase("{name} is missing.")(name=name)
    if parameter and parameter.metavar in _NUMBERS:
        takes = Phrase("{name} takes {wanted}.")
        return takes(name=parameter.opts[0], wanted=_NUMBERS[parameter.metavar])
    if kind == "NoSuchOption":
        meant = [each.opts[0] for each in parameters if _SYNONYMS.get(flag) in each.opts]
        unknown = Phrase("There is no flag {name}.")(name=flag)
        return _guessing(unknown, meant or error.possibilities or ())
    for option in parameters if kind == "BadOptionUsage" else ():
        if flag in (*option.opts, *option.secondary_opts):
            takes_none = Phrase("{name} takes no value.")
            return (takes_none if option.is_flag else Phrase("{name} needs a value."))(name=flag)
    other = Phrase("{why}.", context="a command line that cannot be parsed; why is in English")
    return other(why=error.format_message().rstrip("."))


def _guessing(mistake: Fact, near: Sequence[str]) -> Fact:
    return in_a_row([mistake, Phrase("Is it {name}?")(name=near[0])]) if near else mistake


def _with_advice(mistake: Fact, context: Any) -> UsageError:
    advice = Phrase("{slip} See {command} --help.")
    return UsageError(advice(slip=mistake, command=context.command_path))
