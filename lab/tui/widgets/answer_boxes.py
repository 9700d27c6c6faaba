"""Answers that are typed: a number or a term, or the counts of a confusion matrix."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widgets import Input, Label

from lab.figures.lines import Lines, wrap
from lab.progress.events import AttemptMode
from lab.questions.base import Response
from lab.questions.typed import MatrixFilling, Numeric
from lab.study.question import PosedQuestion
from lab.tui.base_app import theme_of
from lab.tui.widgets.answer_lists import AnswerSubmitted, last_response
from lab.tui.widgets.lines import TextBlock
from lab.tui.widgets.one_layout import OneLayout
from lab.tui.widgets.text_box import TextBox

# No number is one of these alone, so in a number's box each is a command once Enter follows.
COMMAND_LETTERS = {
    "n": "go on",
    "b": "go back",
    "h": "get a hint",
    "w": "see the solution",
    "f": "see the figure",
    "m": "see the maths",
    "q": "leave",
    "?": "get help",
}


class CommandTyped(Message):
    def __init__(self, letter: str) -> None:
        super().__init__()
        self.letter = letter


class AnswerMended(Message):
    """An answer that could not be read is being changed, so the notice about it has gone."""


class AnswerBox(VerticalGroup, OneLayout):
    """While it has the focus, every letter is text."""

    DEFAULT_CSS = """
    AnswerBox { padding-left: 2; }
    AnswerBox Input { width: 1fr; max-width: 48; }
    AnswerBox Label { padding-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "stop_typing", "stop typing, to skip, go back or get help"),
        Binding("escape", "stop_typing", show=False),
    ]

    current: PosedQuestion

    def __init__(self) -> None:
        super().__init__()
        self.box = _AnswerInput()
        self._was_submitted = False  # and not changed since
        self._unit, self._note = _Unit(markup=False), TextBlock()

    def compose(self) -> ComposeResult:
        yield _Row(self.box, self._unit)
        yield self._note

    def load(self, current: PosedQuestion) -> None:
        self.current, question = current, current.question
        was_wrong = current.is_open and current.tried
        self.box.value = "" if was_wrong else "".join(last_response(current))
        self.box.cursor_position = len(self.box.value)
        unit, self.box.placeholder, self._was_submitted = "", "", False
        if isinstance(question, Numeric):
            self.box.placeholder = "a number, or a formula"
            unit = "%" if question.scale == "percent" else question.unit
        self._unit.update(unit)

    def response(self) -> Response:
        return (self.box.value,)

    def redraw(self) -> None:
        self.box.disabled = not self.current.is_open
        self._note.show(self._note_lines)

    def tried(self) -> None:
        self._was_submitted = False
        if self.current.is_open:
            with self.box.prevent(Input.Changed):  # the note must wait until the answer is saved
                self.box.clear()

    @property
    def _command(self) -> str | None:
        # A learner who takes the letter for a key may press it again.
        letter = "".join(set(self.box.value.strip().lower()))
        if letter == "m" and self.current.attempt.mode != AttemptMode.STEP:
            return None  # only a lesson has the key
        is_number = isinstance(self.current.question, Numeric)
        return letter if is_number and letter in COMMAND_LETTERS else None

    def _note_lines(self, width: int) -> Lines:
        theme, typed = theme_of(self), self.box.value
        if self._command:
            words = f"Press Enter to {COMMAND_LETTERS[self._command]}."
            return wrap(Text(words, theme.style("muted")), width)
        if preview := self.current.question.preview(typed):
            return wrap(Text(preview, theme.style("accent")), width)
        spell = self.current.question.spell
        wrong = [f"✗ {spell(answer)}" for answer, right in self.current.tried[-2:] if not right]
        return wrap(Text("  ".join(wrong), theme.style("bad")), width) if wrong else []

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._note.show(self._note_lines)
        if self._was_submitted and self.current.notice:
            self.current.notice = ""
            self.post_message(AnswerMended())
        self._was_submitted = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if letter := self._command:
            self.box.clear()
            self.action_stop_typing()
            self.post_message(CommandTyped(letter))
        else:
            self._was_submitted = True
            self.post_message(AnswerSubmitted())

    def action_stop_typing(self) -> None:
        self.screen.set_focus(None)


class _Row(HorizontalGroup, OneLayout):
    pass


class _Unit(Label, OneLayout):
    pass


class _AnswerInput(TextBox):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "answer")]


class _CountInput(TextBox):
    """It takes digits alone, so letters stay commands."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "shift(0, 1)", "cell", key_display="←↑↓→"),
        Binding("left", "shift(0, -1)", show=False),
        Binding("down", "shift(1, 0)", show=False),
        Binding("up", "shift(-1, 0)", show=False),
        Binding("tab,space", "shift(0, 1)", show=False),
        Binding("shift+tab", "shift(0, -1)", show=False),
        Binding("enter", "submit", "answer"),
    ]

    def __init__(self, matrix: "MatrixBoxes", value: str) -> None:
        super().__init__(value=value, restrict=r"\d*", max_length=5, placeholder="_")
        self._matrix = matrix

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and character.isdigit())

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def action_shift(self, down: int, right: int) -> None:
        cells = self._matrix.cells
        index = cells.index(self) + down * len(self._matrix.labels) + right
        self._matrix.enter(index % len(cells))


class MatrixBoxes(Grid):
    DEFAULT_CSS = """
    MatrixBoxes { height: auto; grid-rows: 1; grid-columns: auto; grid-gutter: 0 2; }
    MatrixBoxes Label { color: $muted; }
    MatrixBoxes .row-label { width: auto; padding-left: 2; }
    MatrixBoxes Input { width: 9; }
    """

    current: PosedQuestion
    labels: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[_CountInput] = []

    async def load(self, current: PosedQuestion) -> None:
        assert isinstance(current.question, MatrixFilling)
        self.current, self.labels = current, tuple(current.question.labels)
        size = len(self.labels)
        self.cells = [_CountInput(self, v) for v in last_response(current) or [""] * size**2]
        widgets = [Label(), *(Label(f"pred. {name}", markup=False) for name in self.labels)]
        self.styles.grid_size_columns = size + 1
        await self.remove_children()
        self.mount_all(widgets)
        for row, name in enumerate(self.labels):
            label = Label(f"true {name}", markup=False, classes="row-label")
            await self.mount(label, *self.cells[row * size : (row + 1) * size])

    def response(self) -> Response:
        return tuple(cell.value for cell in self.cells)

    def redraw(self) -> None:
        for cell in self.cells:
            cell.disabled = not self.current.is_open

    def enter(self, index: int) -> None:
        """The first digit typed in a cell replaces what was there."""
        self.screen.set_focus(self.cells[index])
        self.cells[index].select_all()

    def tried(self) -> None:
        for cell in self.cells:
            if cell.has_focus:
                cell.select_all()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.value and "" in self.response():
            self.enter(self.response().index(""))
        else:
            self.post_message(AnswerSubmitted())
