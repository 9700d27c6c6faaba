"""A page that is mostly a list to choose from."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from lab.figures.lines import Lines, fitted
from lab.tui.page import Page
from lab.views.body import Body, clickable, pointer
from lab.views.frame import Command


class Menu(Page):
    cursor = 0

    def length(self) -> int:
        raise NotImplementedError

    def choose(self) -> None:
        raise NotImplementedError

    def moves(self, label: str = "open") -> list[Command]:
        if not self.length():
            return []
        jumps = {"up": -1, "pageup": -10, "pagedown": 10, "home": -10_000, "end": 10_000}
        return [
            Command("↑↓", "choose", partial(self.step_by, 1), ["down"]),
            *(Command("", "", partial(self.step_by, by), [k], False) for k, by in jumps.items()),
            Command("enter", label, self.choose),
        ]

    def step_by(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, self.length() - 1))

    def clicked(self, meaning: dict[str, int]) -> None:
        if meaning.get("row") == self.cursor:
            self.choose()
        self.cursor = meaning.get("row", self.cursor)

    def row(self, index: int, text: Text, width: int) -> Text:
        here = index == self.cursor
        line = fitted(Text.assemble(pointer(here, self.look), text), width)
        if here:
            line.stylize_before(self.look.bar)
            line.stylize("bold")
        return clickable(line, row=index)

    def listed(self, above: Lines, rows: Sequence[Text], width: int) -> Body:
        lines = above + [self.row(index, text, width) for index, text in enumerate(rows)]
        at = len(above) + self.cursor
        return Body(lines, range(at if self.cursor else 0, at + 1))
