from rich.console import Console

from sidepot.cli.display.action_grid import GridAction, action_grid, grid_key

CHOICES = [
    GridAction("fold", "-", "Fold"),
    GridAction("call", "C", "Call"),
    GridAction("raise", "R", "Raise"),
]
CELLS = {"AA": (0, 0, 6), "AKs": (0, 1, 3), "AKo": (1, 0, 0), "KK": (0, 0, 0)}


def test_without_colour_a_cell_names_its_main_action():
    console = Console(color_system=None)
    _, aces, kings, *_ = (line.plain.split() for line in action_grid(CHOICES, CELLS, console))
    assert (aces[:4], kings[:3]) == (["A", "R", "R75", "·"], ["K", "-", "·"])
    assert "R Raise" in next(grid_key(CHOICES, console, "en")).plain


def test_colours_fill_a_cell_in_proportion():
    console = Console(color_system="256", width=52)
    aces = action_grid(CHOICES, CELLS, console)[0]
    key = next(grid_key(CHOICES, console, "en"))
    call, bet = (key.get_style_at_offset(console, key.plain.index(w)) for w in ("Call", "Raise"))
    assert len(aces) == 52
    assert call != bet
    assert [aces.get_style_at_offset(console, at) for at in range(8)] == [bet] * 7 + [call]
