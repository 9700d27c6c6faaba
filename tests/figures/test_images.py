"""The scale and the colours of pictures."""

import numpy as np
import pytest
from rich.console import Console

from lab.figures.images import Gallery, Picture
from lab.figures.theme import DARK, FULL_DARK, FULL_LIGHT, MONO


def styles(line):
    return [line.get_style_at_offset(Console(), at) for at in range(len(line))]


@pytest.mark.parametrize("side", [18, 20, 24])
def test_a_picture_keeps_its_scale_as_it_grows(side):
    gallery = Gallery([Picture(np.ones((side, side)))], largest=(24, 24))
    assert gallery.size_in(60, 44) == (48, 24)
    assert gallery.draw(60, 44, MONO)[0].plain.count("█") == 2 * side


def test_an_odd_height_gains_no_row_of_pixels():
    last = Picture(np.ones((5, 5))).draw(1, DARK)[-1]
    assert last.plain == "▀" * 5
    assert all(style.bgcolor is None for style in styles(last))


@pytest.mark.parametrize("theme", [FULL_DARK, FULL_LIGHT])
def test_a_signed_picture_reaches_the_full_colours_of_its_legend(theme):
    picture = Picture(np.array([[1, 0, -1]] * 2), signed=True)
    drawn = [style.bgcolor.name for style in styles(picture.draw(1, theme)[0])]
    assert drawn == [theme.colour(1), theme.panel, theme.colour(0)]
    legend = [styles(entry.line())[0].bgcolor.name for entry in Gallery([picture]).key(theme)]
    assert legend == drawn[::2]


@pytest.mark.parametrize(("height", "blank"), [(10, 0), (11, 1)])
def test_a_blank_line_follows_the_captions_where_there_is_room(height, blank):
    gallery = Gallery([Picture(np.ones((8, 8)), name) for name in "ab"])
    lines = [line.plain.strip() for line in gallery.draw(8, height, MONO)]
    assert lines[4:] == ["a", *[""] * blank, *["█" * 8] * 4, "b"]
    assert gallery.size_in(8, height) == (8, height)
    assert gallery.spot_at(0, 4 + blank, 8, height, MONO) is None
    spot = gallery.spot_at(0, 5 + blank, 8, height, MONO)
    assert spot.item == 1
    assert gallery.spot_at(0, 8 + blank, 8, height, MONO).item == 1


def test_large_pictures_shrink_to_keep_a_caption_off_the_next_one():
    gallery = Gallery([Picture(np.ones((8, 8)), name) for name in "ab"])
    assert gallery.size_in(40, 43) == (40, 43)
    assert gallery.size_in(40, 42) == (32, 35)
