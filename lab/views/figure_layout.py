"""Figures with their legends and readings, drawn where a plan puts them."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from lab.figures.ascii_labels import respelled
from lab.figures.figure import Figure
from lab.figures.lines import Lines, fitted
from lab.figures.theme import Theme
from lab.views.figure_places import FigurePlan
from lab.views.figure_plan import plan_figures


def layout(
    figures: Sequence[Figure], readings: Mapping[str, str], width: int, height: int, theme: Theme
) -> FigurePlan:
    figures, readings = respelled((figures, readings), theme)
    return plan_figures(figures, readings, width, height, theme)


def draw_plan(plan: FigurePlan, theme: Theme) -> Lines:
    blocks = [(note.left, note.top, note.lines) for note in plan.notes]
    for place in plan.places:
        width, height = place.room
        drawn = place.figure.draw(width, height, theme)[: place.box.height]
        cut = [fitted(line, width) if line.cell_len > width else line for line in drawn]
        blocks.append((place.box.left, place.box.top, cut))
    lines = [Text() for _ in range(plan.extent[1])]
    for left, top, block in sorted(blocks, key=lambda block: block[0]):
        for line, part in zip(lines[top:], block):
            line.append(" " * (left - line.cell_len)).append_text(part)
    return lines


def with_label(line: Text, label: Text, column: int) -> Text:
    """The line with a label written over it from this column."""
    before = line.copy()
    before.truncate(column, overflow="crop", pad=True)
    covered = line.copy()
    covered.truncate(column + label.cell_len, overflow="crop")
    return Text.assemble(before, label, line[len(covered) :])
