"""One view of the workbench: its words, its picture and its table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import DataTable

from lab.figures.ascii_labels import respelled
from lab.figures.figure import Figure, Spot
from lab.figures.lines import Lines, fitted, widest
from lab.figures.tables import UNBOUNDED, Sheet, Words, are_numbers, toned
from lab.tui.base_app import theme_of
from lab.tui.widgets.figure_view import FigureView
from lab.tui.widgets.lines import TextBlock

TALL = 30  # a lower pane shows only the first of its pictures and tables
SHORTEST_NAME = 16  # a table that is too wide even with its first column cut to this scrolls


class _Picture(FigureView):
    def spot_under(self, event: events.MouseEvent) -> Spot | None:
        """The part of the first figure that lies under the mouse."""
        at = event.screen_offset - self.content_region.offset
        return self._spot(0, at) if self.display and self._figure_at(at) == 0 else None


class ViewPane(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    ViewPane > FigureView { height: 1fr; min-height: 6; }
    ViewPane > DataTable { height: 1fr; }
    """

    @dataclass
    class Clicked(Message):
        pane: "ViewPane"
        spot: Spot

    def __init__(self) -> None:
        super().__init__()
        self._above, self._picture, self._below = TextBlock(), _Picture(), TextBlock()
        self.table: DataTable[Text] = DataTable(show_cursor=False, cursor_type="none")
        self.table.can_focus = False  # the keys stay with the settings
        self._figures: Sequence[Figure] = ()
        self._filled: tuple[Sheet, int] | None = None  # with the width that it was fitted to
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self._above, self._picture, self.table, self._below)

    def on_click(self, event: events.Click) -> None:
        if spot := self._picture.spot_under(event):
            self.post_message(self.Clicked(self, spot))

    def on_resize(self) -> None:
        self.show(self._figures)

    def show(self, figures: Sequence[Figure]) -> None:
        is_tall, width = self.size.height >= TALL, self.size.width
        if figures is self._figures and (is_tall, width) == self._shown:
            return
        self._figures, self._shown = figures, (is_tall, width)
        above = list(takewhile(lambda figure: isinstance(figure, Words), figures))
        below = [figure for figure in figures[len(above) :] if isinstance(figure, Words)]
        main = [figure for figure in figures if not isinstance(figure, Words)]
        main = main if is_tall else main[:1]
        sheet = next((figure for figure in main if isinstance(figure, Sheet)), None)
        pictures = [figure for figure in main if figure is not sheet]
        if sheet and sheet.title:
            title = Words([(sheet.title, "muted")])
            gap = [Words([" "])] if above and self.screen.has_class("-wide") else []
            above += [] if pictures else [*gap, title]
        for block, words in ((self._above, above), (self._below, below)):
            block.display = bool(words)
            block.show(partial(self._lines, words))
        self._picture.display, self.table.display = bool(pictures), bool(sheet)
        self._picture.show(pictures, {})
        if sheet and (sheet, width) != self._filled:
            self._filled = sheet, width
            self._fill_table(sheet, width)

    def _lines(self, words: Sequence[Figure], width: int) -> Lines:
        theme = theme_of(self)
        return [line for w in respelled(words, theme) for line in w.draw(width, UNBOUNDED, theme)]

    def _fill_table(self, sheet: Sheet, width: int) -> None:
        theme = theme_of(self)
        sheet = respelled(sheet, theme)
        header = [Text(name) for name in sheet.header]
        rows = [[toned(cell, theme) for cell in row] for row in sheet.rows]
        first, *others = (widest(column) + 2 for column in zip(header, *rows))
        room = width - self.table.styles.scrollbar_size_vertical - sum(others) - 2
        if SHORTEST_NAME <= room < first - 2:
            for row in (header, *rows):
                row[0] = fitted(row[0], room)
        self.table.clear(columns=True)
        for column in zip(header, *rows):
            if are_numbers(cell.plain for cell in column[1:]):
                for cell in column:
                    cell.justify = "right"
            self.table.add_column(column[0], width=max(cell.cell_len for cell in column))
        self.table.add_rows(rows)
        whole = len(rows) + 2  # with the header, and a scroll bar or a gap
        self.table.styles.min_height, self.table.styles.max_height = min(whole, 6), whole

    def page(self, by: int) -> None:
        """Down, the words scroll away before the table scrolls. Up, they come back last."""
        is_tables_turn = self.scroll_y >= self.max_scroll_y if by > 0 else self.table.scroll_y > 0
        scrolled = self.table if is_tables_turn and self.table.display else self
        rows = by * max(scrolled.size.height - 2, 1)
        scrolled.scroll_relative(y=rows, animate=False, immediate=True)
