"""The bar at the top of every screen."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message

from lab.figures.lines import Lines, spread
from lab.tui.base_app import theme_of
from lab.tui.widgets.lines import LineView


class Header(LineView):
    DEFAULT_CSS = "Header { height: 1; padding: 0 1; background: $panel; }"

    class CornerClicked(Message):
        """`cell` counts from the start of the corner's text."""

        def __init__(self, cell: int) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self) -> None:
        super().__init__()
        self._trail: Sequence[str] = ()
        self._corner = Text()

    def show(self, trail: Sequence[str], corner: Text) -> None:
        if (trail, corner) != (self._trail, self._corner):
            self._trail, self._corner = trail, corner
            self.redraw()

    def draw(self, width: int, height: int) -> Lines:
        theme, corner = theme_of(self), self._corner
        names = [Text("mlab", theme.style("accent", bold=True))]
        names += [Text(name, theme.style("muted")) for name in self._trail[:-1]]
        names += [Text(name, theme.style(bold=True)) for name in self._trail[-1:]]
        while len(names) > 1 and sum(n.cell_len + 3 for n in names) + corner.cell_len > width + 2:
            names.pop(0)
        trail = Text.assemble((" › ", theme.style("faint"))).join(names)
        return [spread(trail, Text.assemble(" ", corner), width)]

    def on_click(self, event: events.Click) -> None:
        cell = event.get_content_offset_capture(self).x - self.size.width + self._corner.cell_len
        if cell >= 0:
            self.post_message(self.CornerClicked(cell))
