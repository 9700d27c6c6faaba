"""Lists from which the workbench's data, columns and other settings are picked."""

from collections.abc import Callable, Mapping, Sequence

from rich.text import Text

from lab.figures.lines import fitted, widest
from lab.tui.menu import Menu
from lab.views.body import Body
from lab.views.frame import Command


class Picker(Menu):
    """`remarks` has each name that can be picked, with a few words about it."""

    def __init__(
        self, title: str, remarks: Mapping[str, str], now: str, picked: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.heading, self.remarks, self.picked = title, remarks, picked
        self.names = list(remarks)
        self.cursor = self.names.index(now) if now in remarks else 0

    def trail(self) -> list[str]:
        return [self.heading]

    def length(self) -> int:
        return len(self.names)

    def mark(self, name: str) -> str:
        return ""

    def body(self, width: int, height: int) -> Body:
        column = min(widest(map(Text, self.names)), width // 3)
        rows = [
            Text.assemble(
                self.mark(name),
                fitted(Text(name), column),
                (f"  {remark}", self.look.style("muted")),
            )
            for name, remark in self.remarks.items()
        ]
        return self.listed([], rows, width)

    def commands(self) -> list[Command]:
        return self.moves("pick")

    def choose(self) -> None:
        self.leave()
        self.picked(self.names[self.cursor])


class Ticker(Picker):
    """Each tick takes effect at once, so no way of leaving loses it."""

    def __init__(
        self,
        title: str,
        remarks: Mapping[str, str],
        ticked: Sequence[str],
        changed: Callable[[list[str]], None],
    ) -> None:
        super().__init__(title, remarks, "", lambda name: self._tick(self.ticked ^ {name}))
        self.ticked, self.changed = set(ticked), changed

    def mark(self, name: str) -> str:
        return "[x] " if name in self.ticked else "[ ] "

    def commands(self) -> list[Command]:
        return [
            Command("space", "tick", lambda: self.picked(self.names[self.cursor]), [" "]),
            Command(
                "a", "all or none", lambda: self._tick(set() if self.ticked else {*self.names})
            ),
            *self.moves("done"),
        ]

    def clicked(self, meaning: dict[str, int]) -> None:
        self.cursor = meaning.get("row", self.cursor)
        self.picked(self.names[self.cursor])

    def choose(self) -> None:
        self.leave()

    def _tick(self, names: set[str]) -> None:
        self.ticked = names
        self.changed([name for name in self.names if name in names])
