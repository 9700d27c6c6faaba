"""Small windows over a screen: pick one name, tick several, or type a line."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import Input, OptionList, SelectionList, Static

from lab.figures.lines import fitted, widest
from lab.figures.theme import Theme
from lab.tui.base_app import app_of, theme_of
from lab.tui.widgets.lines import strip_of
from lab.tui.widgets.menu import Menu, OneClickMenu, PagedList
from lab.tui.widgets.text_box import TextBox
from lab.views.body import pointer

LONGEST_NAME = 30
KEY_NAMES = {"esc": "escape", "arrows": "right"}


class Dialog(ModalScreen[None]):
    AUTO_FOCUS = "OptionList, Input"
    KEYS: ClassVar[Mapping[str, str]] = {}  # what each does; a click on it does the same
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss")]
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > Vertical {
        width: 72; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $background; border: round $accent;
        border-title-style: bold; border-subtitle-color: $muted;
        link-color-hover: $accent; link-background-hover: $background; link-style-hover: underline;
    }
    Dialog OptionList { height: auto; max-height: 70vh; text-wrap: nowrap; }
    Dialog Input { margin-top: 1; }
    Dialog #refusal { color: $warning; }
    """

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.styles.background = "transparent"  # the app's own rule would hide the screen below

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical() as frame:
            frame.border_title = Text(self.heading)
            frame.border_subtitle = ", ".join(
                f"[@click=app.simulate_key({KEY_NAMES.get(key, key)!r})]{key} {label}[/]"
                for key, label in self.KEYS.items()
            )
            yield from self.compose_body()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()

    def attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except Exception as error:  # a fault in one command must not end the app
            self.refuse(app_of(self).explain(error))
            return False
        return True

    def refuse(self, reason: str) -> None:
        app_of(self).warn(reason)


def _rows(remarks: Mapping[str, str], theme: Theme) -> list[Text]:
    longest = widest(map(Text, remarks))
    column = min(longest, LONGEST_NAME) if any(remarks.values()) else longest
    return [
        Text.assemble(fitted(Text(name), column), (f"  {remark}", theme.style("muted")))
        for name, remark in remarks.items()
    ]


class PickDialog(Dialog):
    """`remarks` has each name that can be picked, with a few words about it."""

    KEYS: ClassVar[Mapping[str, str]] = {"enter": "pick", "esc": "cancel"}

    def __init__(
        self, heading: str, remarks: Mapping[str, str], now: str, picked: Callable[[str], None]
    ) -> None:
        super().__init__(heading)
        self.remarks, self.now, self.picked = remarks, now, picked

    def compose_body(self) -> ComposeResult:
        menu, names = OneClickMenu(), list(self.remarks)
        marked = names.index(self.now) if self.now in names else 0
        menu.show(_rows(self.remarks, theme_of(self)), marked)
        yield menu

    def on_mount(self) -> None:
        self.call_after_refresh(self.query_one(Menu).scroll_to_highlight)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        self.attempt(lambda: self.picked(list(self.remarks)[event.option_index]))


class _Ticks(SelectionList[str], PagedList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.dismiss"),
        Binding("a", "all_or_none"),
    ]

    def action_all_or_none(self) -> None:
        if self.selected:
            self.deselect_all()
        else:
            self.select_all()

    def render_line(self, y: int) -> Strip:
        """The stock box shows a tick, and the marked row, by colour alone."""
        line, index = super().render_line(y), self.scroll_offset.y + y
        if index >= self.option_count:
            return line
        box = "[x]" if self.get_option_at_index(index).value in self.selected else "[ ]"
        _, _, _, gap, *rest = line
        mark = pointer(index == self.highlighted, theme_of(self))
        ticked = Strip([Segment(box, gap.style), gap, *rest])
        return Strip.join([strip_of(mark, mark.cell_len, self.rich_style), ticked]).crop(
            0, line.cell_length
        )


class TickDialog(Dialog):
    """Each tick takes effect at once, so no way of leaving loses it."""

    KEYS: ClassVar[Mapping[str, str]] = {"space": "tick", "a": "all or none", "enter": "done"}

    def __init__(
        self,
        heading: str,
        remarks: Mapping[str, str],
        ticked: Sequence[str],
        changed: Callable[[list[str]], None],
    ) -> None:
        super().__init__(heading)
        self.remarks, self.ticked, self.changed = remarks, set(ticked), changed

    def compose_body(self) -> ComposeResult:
        rows = zip(_rows(self.remarks, theme_of(self)), self.remarks)
        yield _Ticks(*((row, name, name in self.ticked) for row, name in rows))

    def on_selection_list_selected_changed(self) -> None:
        if (ticked := set(self.query_one(_Ticks).selected)) != self.ticked:
            self.ticked = ticked
            self.attempt(lambda: self.changed([name for name in self.remarks if name in ticked]))


class PromptDialog(Dialog):
    """If `accept` refuses the text, the dialog stays and says why."""

    KEYS: ClassVar[Mapping[str, str]] = {"enter": "done", "esc": "cancel"}

    def __init__(self, heading: str, request: str, accept: Callable[[str], None]) -> None:
        super().__init__(heading)
        self.request, self.accept = request, accept

    def compose_body(self) -> ComposeResult:
        yield Static(self.request, markup=False)
        yield TextBox()
        yield Static(id="refusal", markup=False)

    def refuse(self, reason: str) -> None:
        self.query_one("#refusal", Static).update(reason)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.attempt(lambda: self.accept(event.value)):
            self.dismiss()


def path_dialog(heading: str, request: str, accept: Callable[[str], None]) -> PromptDialog:
    """A path that is pasted or dropped on the terminal may come in quotes."""
    return PromptDialog(heading, request, lambda typed: accept(typed.strip(" '\"")))
