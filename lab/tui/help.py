"""The keys of the screen below, and how mlab works."""

from collections.abc import Sequence

from rich.text import Text

from lab.figures.lines import beside, indented, stacked
from lab.figures.prose import prose
from lab.tui.page import Page
from lab.views.body import Body
from lab.views.frame import Command, cap_in

GUIDE = """
- Nothing is locked. Skip, go back or jump to any step.
- A quiz question scores if it is right at the first try, with no hint. You can keep trying
  either way. Your best attempt counts, and 7 of 8 is mastery.
- 0.75, 0,75, 3/4 and 75% are the same answer. One that cannot be read costs no try.
- Progress is saved as you go, so you can leave at any moment.
"""


class Help(Page):
    def __init__(self, commands: Sequence[Command]) -> None:
        super().__init__()
        self.entries = {(c.cap, c.label): None for c in commands if c.label}
        self.entries["ctrl+c", "quit at once"] = None
        self.entries["ctrl+z", "to the shell, until fg"] = None

    def trail(self) -> list[str]:
        return ["Help"]

    def body(self, width: int, height: int) -> Body:
        look, width = self.look, min(width, 78) - 2
        heading = look.style(bold=True)
        keys = [
            Text.assemble((f"{cap_in(cap, look):>11}  ", look.style("accent", bold=True)), label)
            for cap, label in self.entries
        ]
        half = -(-len(keys) // 2)
        lines = stacked(
            [
                Text("Keys on that screen", heading),
                *beside([(keys[:half], width // 2), (keys[half:], width // 2)], gap=0),
            ],
            [Text("Good to know", heading), *prose(GUIDE, width, look)],
        )
        return Body(indented(lines, 1))
