"""A widget that shows lines of text, and sends only those that changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from lab.ascii import cell_for_cell
from lab.figures.lines import Lines, segments_of


class Pane(Widget):
    ALLOW_SELECT = False
    auto_links = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []

    def show(self, lines: Lines, styles: list[Style], width: int, ascii: bool) -> None:
        """One line for each of `styles`, which give the backgrounds."""
        strips = []
        for row, style in enumerate(styles):
            segments = segments_of(lines[row]) if row < len(lines) else []
            if ascii:
                segments = [Segment(cell_for_cell(text), style) for text, style, _ in segments]
            strip = Strip([Segment(" "), *segments]).apply_style(style)
            strips.append(strip.adjust_cell_length(width, style).simplify())
        before, self._strips = self._strips, strips
        for row, strip in enumerate(strips):
            if row >= len(before) or strip != before[row]:
                self.refresh(Region(0, row, width, 1))

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    @property
    def text(self) -> str:
        return "\n".join(strip.text.rstrip() for strip in self._strips)
