"""Whether a step leaves room for its maths page."""

from functools import lru_cache

from rich.cells import cell_len

from lab.course.maths import MathsPage
from lab.figures.prose import formula_blocks, least_width, split_remark
from lab.figures.theme import Theme
from lab.views.step_layout import CARD_WIDTH, Arrangement, usual_column_width

FEWEST_ROWS = 10
FEWEST_COLUMNS = 42
CARD_FRAME_COLUMNS = 6
PANE_FRAME_COLUMNS = 2  # the scrollbar, and a margin before it
RULE_COLUMNS = 2  # before each formula


def has_room(
    page: MathsPage, arrangement: Arrangement, width: int, spare_rows: int, theme: Theme
) -> bool:
    """Under the controls, or beside a card. No formula may be broken, and no table cut."""
    if arrangement is Arrangement.COLUMNS and spare_rows >= FEWEST_ROWS:
        columns = usual_column_width(width)
    elif arrangement is Arrangement.CARD:
        columns = width - CARD_WIDTH - CARD_FRAME_COLUMNS - 1
    else:
        return False
    formula = _widest_formula(page.text) + RULE_COLUMNS
    needed = max(FEWEST_COLUMNS, formula, least_width(page.text, theme))
    return columns - PANE_FRAME_COLUMNS >= needed


@lru_cache(maxsize=32)
def _widest_formula(text: str) -> int:
    lines = [line for block in formula_blocks(text) for line in block.splitlines()]
    return max((cell_len(split_remark(line)[0]) for line in lines), default=0)
