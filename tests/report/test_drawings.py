"""What has not changed is not drawn again."""

import pytest
from markupsafe import Markup

from harness.report.drawings import Drawings


@pytest.fixture
def run(tmp_path):
    """Draws some words as one run would, and says which of them were really drawn."""

    def draw_all(*words, folder=tmp_path / "kept"):
        drawn = []

        def draw(word):
            drawn.append(word)
            return Markup("<b>{}\r\n</b>").format(word)

        drawings = Drawings(folder, "pygments")
        for word in words:
            assert drawings.get(draw, word) == f"<b>{word}\r\n</b>"
        drawings.forget_unused()
        return drawn

    return draw_all


def test_only_what_is_new_is_drawn_and_only_what_is_used_is_kept(run):
    assert run("a", "b") == ["a", "b"]
    assert run() == []
    assert run("a", "c") == ["c"]
    assert run("b") == ["b"]


def test_a_damaged_drawing_is_drawn_again(run, tmp_path):
    run("a")
    (kept,) = (tmp_path / "kept").iterdir()
    kept.write_bytes(kept.read_bytes()[:-2])
    assert run("a") == ["a"]


def test_a_folder_that_cannot_be_written_costs_only_time(run, tmp_path):
    (tmp_path / "file").touch()
    assert run("a", "a", folder=tmp_path / "file/kept") == ["a", "a"]
