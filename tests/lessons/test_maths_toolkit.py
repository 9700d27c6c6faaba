import pytest

from lab.figures.theme import MONO
from tests.support.lessons import lesson_module

dice = lesson_module("maths-toolkit/experiments/toolkit_dice")


@pytest.mark.parametrize("n", [4, 9, 16])
def test_the_bell_of_many_dice_has_no_gaps(n: int) -> None:
    plot = dice.many_dice(n=n).figures["distribution"]
    for width in range(50, 100, 5):
        rows = [line.plain for line in plot.draw(width, 20, MONO) if "█" in line.plain]
        assert rows and not any(" " in row[row.index("█") : row.rindex("█")] for row in rows)
