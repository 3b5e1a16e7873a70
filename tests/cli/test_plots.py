import pytest

from sidepot import SetupError
from sidepot.cli.display.plots import Chart, Line, save_plot
from sidepot.cli.output import atomic_write


def test_names_stay_text_in_a_plot(tmp_path):
    lines = [Line("$\\oops$", [0, 1], [0, 2], ([0, 1], [0, 3])), Line("_b", [0, 1], [0, 1])]
    save_plot(tmp_path / "a.svg", Chart("Title", "x", "y", lines))
    text = (tmp_path / "a.svg").read_text("utf-8")
    assert "$\\oops$" in text
    assert "<!-- _b -->" in text


def test_a_plot_needs_a_known_suffix(tmp_path):
    with pytest.raises(SetupError, match="png"):
        save_plot(tmp_path / "a.txt")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def write_half():
        with atomic_write(tmp_path / "a") as file:
            file.write(b"new")
            raise KeyboardInterrupt

    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
