"""A line chart of several named series, written to a file."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from sidepot.cli.output import atomic_write, unwritable
from sidepot.errors import SetupError
from sidepot.language.phrase import Phrase, printable

SUFFIXES: Final = (".png", ".svg", ".pdf")


class Line(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """The lower and the upper edge of a shaded band."""
    dashed: bool = False
    """A dashed line takes the colour of the line before it."""


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]


def check_plot_path(path: str | Path) -> None:
    """Call this before the long work whose result is to be plotted."""
    if Path(path).suffix.lower() not in SUFFIXES:
        ending = Phrase("the name of a plot must end in {endings}, unlike {path}")
        raise SetupError(ending(endings=", ".join(SUFFIXES), path=str(path)))
    if not Path(path).absolute().parent.is_dir():
        raise unwritable(path, Phrase("there is no folder {folder}")(folder=str(Path(path).parent)))


def save_plot(path: str | Path, *charts: Chart) -> None:
    """The charts one above another. The suffix chooses the format."""
    check_plot_path(path)
    # Matplotlib takes half a second to load. A bare figure needs no screen.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # A player's name is text even with dollar signs in it, and may lack a glyph in the font.
    with rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(10, 5 * len(charts)), dpi=120, layout="constrained")
        for row, chart in enumerate(charts, 1):
            axes = figure.add_subplot(len(charts), 1, row)
            axes.set(title=printable(chart.title), xlabel=chart.x_label)
            axes.set(ylabel=printable(chart.y_label), xmargin=0)
            axes.axhline(0, color="0.5", linewidth=0.8)
            axes.grid(alpha=0.25)
            axes.spines[["top", "right"]].set_visible(False)
            axes.ticklabel_format(style="plain", useOffset=False)
            axes.locator_params("x", integer=True)
            drawn, colours = [], -1
            for line in chart.lines:
                colours += not line.dashed
                colour, style = f"C{max(colours, 0)}", "--" if line.dashed else "-"
                drawn += axes.plot(line.x, line.y, style, color=colour, linewidth=1.4)
                if line.band:
                    axes.fill_between(line.x, *line.band, color=colour, alpha=0.15, linewidth=0)
            names = [printable(line.name)[:40] for line in chart.lines]
            axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        with atomic_write(path) as file:
            figure.savefig(file, format=Path(path).suffix.lower()[1:])
