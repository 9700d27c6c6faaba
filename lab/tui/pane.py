"""A widget that shows lines of text, and sends only those that changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from lab.figures.lines import CONSOLE, Lines


class Pane(Widget):
    ALLOW_SELECT = False
    auto_links = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []

    def show(self, lines: Lines, styles: list[Style], width: int) -> None:
        """One line for each of `styles`, which give the backgrounds."""
        strips = []
        for row, style in enumerate(styles):
            segments = lines[row].render(CONSOLE) if row < len(lines) else ()
            whole = [*segments]
            if row < len(lines) and lines[row].style and not lines[row].spans:
                whole = [Segment(lines[row].plain, CONSOLE.get_style(lines[row].style))]
            strip = Strip([Segment(" "), *whole]).apply_style(style)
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
