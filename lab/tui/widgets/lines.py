"""Widgets that show lines of Rich text, and repaint only the rows that changed."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.selection import Selection
from textual.strip import Strip

from lab.figures.lines import Lines, segments_of, wrap
from lab.tui.base_app import app_of, theme_of
from lab.tui.widgets.one_layout import OneLayout


def strip_of(line: Text, width: int, base: Style) -> Strip:
    return Strip(segments_of(line, base)).adjust_cell_length(width, base)


class LineView(OneLayout):
    """Draws when it is painted, so that it always draws at the size that it was given."""

    auto_links = False
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: Lines = []
        self._drawn_at: Size | None = None
        self._paint_size: Size | None = None
        self._paint_style: Style | None = None
        self._painted: tuple[Region, list[Strip]] | None = None

    def draw(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def redraw(self) -> None:
        """Show new content at the same size."""
        if self._drawn_at != (size := self.size):
            self.forget()
            return
        before, self._lines = self._lines, self._draw_safely(*size)
        changed = [
            Region(0, row, size.width, 1)
            for row in range(max(len(before), len(self._lines)))
            if _styled_row(before, row) != _styled_row(self._lines, row)
        ]
        if changed:
            self.refresh(*changed)

    def forget(self) -> None:
        """Draw afresh at the next paint, when the size may be another."""
        self._drawn_at = None
        self.refresh()

    def _draw_safely(self, width: int, height: int) -> Lines:
        try:
            return self.draw(width, height)
        except Exception as error:  # a fault in one figure must not end the app
            return wrap(Text(app_of(self).explain(error), theme_of(self).style("bad")), width)

    def line_at(self, row: int) -> Text:
        if self._drawn_at != (size := self._size_and_style()[0]):
            self._drawn_at, self._lines = size, self._draw_safely(*size)
        return self._lines[row] if row < len(self._lines) else Text()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget at every paint, and works out each one's styles afresh."""
        self._paint_size = None
        if not self._painted or self._painted[0] != crop:
            self._painted = crop, super().render_lines(crop)
        return self._painted[1]

    def _set_dirty(self, *regions: Region) -> None:
        self._painted = None
        if not regions:  # as after any change of style
            self._paint_style = None
        super()._set_dirty(*regions)

    def _size_and_style(self) -> tuple[Size, Style]:
        """Textual works both out at each reading. Here they are read at most once a paint."""
        if self._paint_size is None:
            self._paint_size = self.size
        if self._paint_style is None:
            self._paint_style = self.rich_style
        return self._paint_size, self._paint_style

    def render_line(self, y: int) -> Strip:
        size, style = self._size_and_style()
        return strip_of(self.line_at(y), size.width, style).simplify()


def _styled_row(lines: Lines, row: int) -> tuple[object, ...]:
    return (lines[row].plain, lines[row].style, lines[row].spans) if row < len(lines) else ()


class TextBlock(LineView):
    """Prose or code, as tall as its lines are at its width. The mouse can select it."""

    ALLOW_SELECT = True
    DEFAULT_CSS = "TextBlock { height: auto; min-height: 0; }"

    def __init__(
        self,
        source: Callable[[int], Lines] = lambda width: [],
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._source = source

    def draw(self, width: int, height: int) -> Lines:
        return self._source(max(width, 10))

    def show(self, source: Callable[[int], Lines] | None = None) -> None:
        """`source` gives the lines for a width. Without one, the last is asked again."""
        self._source = source or self._source
        self.redraw()
        if self._drawn_at is None or len(self._lines) != self.size.height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if self._drawn_at is None or self._drawn_at.width != width:
            self._lines = self._draw_safely(width, 0)
        self._drawn_at = Size(width, len(self._lines))
        return len(self._lines)

    def render_line(self, y: int) -> Strip:
        line = self.line_at(y)
        if self.text_selection and (span := self.text_selection.get_span(y)):
            line = line.copy()
            line.stylize(theme_of(self).selected(), span[0], None if span[1] < 0 else span[1])
        size, style = self._size_and_style()
        return strip_of(line, size.width, style).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        """`Selection.extract` fails if the selection begins below the last line of text."""
        parts = []
        for y, line in enumerate(self._lines):
            if span := selection.get_span(y):
                start, end = span
                parts.append(line.plain[start : None if end == -1 else end])
        return "\n".join(parts), "\n"
