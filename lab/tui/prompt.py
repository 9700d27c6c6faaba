"""A page that asks for one line of text."""

from collections.abc import Callable

from rich.text import Text

from lab.errors import BadInput
from lab.figures.lines import indented, wrap
from lab.tui.page import Page
from lab.views.body import Body
from lab.views.fields import edited
from lab.views.frame import Command


class Typing(Page):
    """Every printable key is text here, so Esc is the way out."""

    typed = ""

    @property
    def is_typing(self) -> bool:
        return True

    def takes(self, key: str) -> bool:
        text = edited(self.typed, key, 300)
        self.typed = self.typed if text is None else text
        return text is not None

    def field(self, width: int) -> Text:
        accent = self.look.style("accent", bold=True)
        return Text.assemble(("› ", accent), self.typed[-(width - 4) :], ("▏", accent))


class Prompt(Typing):
    """If `accept` refuses the text, the page stays and says why."""

    def __init__(self, title: str, request: str, accept: Callable[[str], None]) -> None:
        super().__init__()
        self.heading, self.request, self.accept = title, request, accept
        self._refusal = ""

    def trail(self) -> list[str]:
        return [self.heading]

    def body(self, width: int, height: int) -> Body:
        refusal = wrap(Text(self._refusal, self.look.style("warn")), width - 2)
        lines = [*wrap(Text(self.request), width - 2), Text(), self.field(width - 2), Text()]
        return Body(indented(lines + refusal, 2))

    def commands(self) -> list[Command]:
        return [Command("enter", "done", self._submit), Command("esc", "cancel")]

    def _submit(self) -> None:
        try:
            self.accept(self.typed)
        except BadInput as refusal:
            self._refusal = str(refusal)
        else:
            self.leave()
