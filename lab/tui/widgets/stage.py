"""One step or question: its text, figure, answer form, feedback and controls."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Size

from lab.course.maths import MathsPage
from lab.figures.lines import Lines
from lab.study.live_experiment import LiveExperiment
from lab.tui.base_app import theme_of
from lab.tui.widgets.answer_form import AnswerForm
from lab.tui.widgets.controls import Controls
from lab.tui.widgets.figure_view import FigureView
from lab.tui.widgets.lines import TextBlock
from lab.tui.widgets.maths_pane import MathsPane
from lab.tui.widgets.one_layout import OneLayout
from lab.views.maths_layout import has_room
from lab.views.step_layout import (
    CARD_FRAME_ROWS,
    CARD_WIDTH,
    LONGEST_LINE,
    Arrangement,
    awaits_answer,
    readings_of,
    text_column_width,
    text_height,
)
from lab.views.step_text import Current, feedback, story

TALL = 32  # from this many rows, controls and choices are spread out
TITLE_AND_GAP_ROWS = 4
WITH_FIGURE_WITHIN = (Arrangement.STACKED, Arrangement.BESIDE_FORM, Arrangement.FIGURE_ALONE)


class _Sheet(VerticalScroll, OneLayout, can_focus=False, inherit_bindings=False):
    """The screen has the keys that scroll it."""


class _Middle(Horizontal, OneLayout):
    BLANK = True


class Stage(Horizontal, OneLayout):
    """Its class names the arrangement, and study.tcss places the parts for each."""

    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.sheet = _Sheet(id="sheet")
        self.story, self.feedback = TextBlock(id="story"), TextBlock(id="feedback")
        self.form, self.controls = AnswerForm(), Controls()
        self._figure_within, self._figure_beside = FigureView(), FigureView()
        self._middle = _Middle(self.form, self._figure_within, id="middle")
        self._maths_under, self._maths_beside = MathsPane(), MathsPane()
        self.arrangement: Arrangement | None = None
        self._layout: object = None
        self._has_title = False

    def compose(self) -> ComposeResult:
        with self.sheet:
            yield self.story
            yield self._middle
            yield from (self.feedback, self.controls, self._maths_under)
        yield from (self._figure_beside, self._maths_beside)

    @property
    def figure(self) -> FigureView:
        in_columns = self.arrangement is Arrangement.COLUMNS
        return self._figure_beside if in_columns else self._figure_within

    @property
    def scrolled(self) -> VerticalScroll:
        """What the keys scroll. Where the maths page is shown, the rest fits."""
        panes = (self._maths_under, self._maths_beside)
        return next((pane for pane in panes if pane.display), self.sheet)

    def show_maths(self, page: MathsPage | None, current: Current, size: Size) -> None:
        """Call it after `show`. The page is left out where there is no room for it."""
        if page and self.arrangement:
            theme = theme_of(self)
            column = text_column_width(current, size.width, theme)
            spare = size.height - self._rows_in_column(current, column)
            page = page if has_room(page, self.arrangement, size.width, spare, theme) else None
        self._maths_under.show(page if self.arrangement is Arrangement.COLUMNS else None)
        self._maths_beside.show(page if self.arrangement is Arrangement.CARD else None)

    def _rows_in_column(self, current: Current, width: int) -> int:
        controls = self.controls.bar.draw(width, 0)
        return text_height(current, width, theme_of(self)) + len(controls) + TITLE_AND_GAP_ROWS

    def show(
        self,
        current: Current,
        live: LiveExperiment | None,
        arrangement: Arrangement,
        size: Size,
        title: str,
        failure: str,
    ) -> None:
        """`live` is the experiment whose figure is shown."""
        theme, has_form = theme_of(self), self.form.active is not None
        column = text_column_width(current, size.width, theme)
        if self._layout != (layout := (current, arrangement, size, column, theme, has_form)):
            self._layout = layout
            self._arrange(arrangement, size, column, title, has_form)
        self._lower_card(current, size)
        self.story.show(lambda width: self._story_lines(current, title, width))
        self.feedback.show(lambda width: self._feedback_lines(current, width))
        self.figure.live = self.controls.live
        self.figure.reads_details = not awaits_answer(current)
        if live and live.outcome:
            self.figure.show(live.outcome.figures, readings_of(live), failure)
        else:
            self.figure.show((), {}, failure)
        self.controls.bar.show()

    def _arrange(
        self, arrangement: Arrangement, size: Size, column: int, title: str, has_form: bool
    ) -> None:
        if arrangement != self.arrangement:
            self.arrangement = arrangement
            self.update_classes({a: a is arrangement for a in Arrangement}, update=False)
            # Restyling every descendant would take as long as the rest of the step.
            self.app.stylesheet.update_nodes([self.sheet, *self.sheet.children, self.form])
        is_alone = arrangement is Arrangement.FIGURE_ALONE
        in_columns = arrangement is Arrangement.COLUMNS
        self.story.display = self.feedback.display = not is_alone
        self.form.display = has_form and not is_alone
        self._figure_within.display = arrangement in WITH_FIGURE_WITHIN
        self._figure_beside.display = in_columns
        self._middle.display = self.form.display or self._figure_within.display
        is_spacious = arrangement is Arrangement.STACKED and size.height >= TALL
        self._place_figure(is_spacious)
        self._has_title = is_spacious or (in_columns and size.height >= TALL)
        live = self.controls.live
        self.controls.display = live is not None
        # Above a figure, several tall controls would cost it too many rows.
        is_one = live is not None and len(live.controls) == 1
        self.controls.bar.is_tall = self._has_title and (in_columns or is_one)
        # The sheet's padding and its scrollbar take a column each.
        self.sheet.styles.width = column + 2 if in_columns else None
        self.sheet.border_title = Text(title) if arrangement is Arrangement.CARD else None
        for part in (self.story, self.feedback, self.figure, self.controls.bar):
            part.forget()

    def _place_figure(self, is_last: bool) -> None:
        """In a tall window, a figure would part the controls from the text that explains them."""
        above = self.controls if is_last else self.story
        parts = self.sheet.children
        if parts.index(self._middle) != parts.index(above) + 1:
            self.sheet.move_child(self._middle, after=above)
            self._middle.styles.margin = (int(is_last), 0)

    def _lower_card(self, current: Current, size: Size) -> None:
        """A card stands above the middle. It grows downwards, until it has to move up."""
        top = 0
        if self.arrangement is Arrangement.CARD:
            spare = size.height - text_height(current, CARD_WIDTH, theme_of(self)) - CARD_FRAME_ROWS
            top = max(0, min((size.height - 14) // 4, spare))
        if self.styles.padding.top != top:
            self.styles.padding = (top, 0, 0, 0)

    def _story_lines(self, current: Current, title: str, width: int) -> Lines:
        theme = theme_of(self)
        lines = story(current, min(width, LONGEST_LINE), theme)
        if self._has_title:
            lines = [Text(title, theme.style("accent", bold=True)), Text(), *lines]
        has_more = self.form.display or self.arrangement not in (Arrangement.CARD, Arrangement.TEXT)
        return [*lines, Text()] if has_more else lines

    def _feedback_lines(self, current: Current, width: int) -> Lines:
        theme = theme_of(self)
        lines = feedback(current, min(width, LONGEST_LINE), theme)
        if self.form.display and lines:
            lines = [Text(), *lines]
        if self.arrangement is Arrangement.FIGURE_HIDDEN:
            return [Text(), Text("  Press f to see the figure.", theme.style("muted")), *lines]
        if self.arrangement is Arrangement.COLUMNS and self.controls.live and lines:
            return [*lines, Text()]
        return lines
