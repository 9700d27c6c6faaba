"""Figures with their legend and readings. The mouse reads them, and moves the controls on them."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region

from lab.figures.figure import Figure, Spot
from lab.figures.lines import Lines, fitted, widest, wrap
from lab.study.live_experiment import LiveExperiment
from lab.tui.base_app import theme_of
from lab.tui.widgets.control_bar import SettingsChanged
from lab.tui.widgets.lines import LineView
from lab.views.figure_layout import draw_plan, layout, with_label
from lab.views.figure_places import FigurePlan
from lab.views.figure_plan import held_still
from lab.views.handles import Handle, grabbed, handles


class FigureView(LineView):
    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.live: LiveExperiment | None = None  # the experiment that the mouse may change
        self.reads_details = True  # false while they could give an answer away
        self._figures: Sequence[Figure] = ()
        self._readings: Mapping[str, str] = {}
        self._absent = ""
        self._plan: FigurePlan | None = None
        self._planned_for = 0, 0
        self._pointer: Offset | None = None
        self._label: tuple[Offset, Lines] | None = None
        self._dragged: tuple[int, list[Handle]] | None = None  # with the number of their figure

    def show(
        self, figures: Sequence[Figure], readings: Mapping[str, str], absent: str = ""
    ) -> None:
        """`absent` stands in for figures that could not be made."""
        if figures is not self._figures or (readings, absent) != (self._readings, self._absent):
            self._figures, self._readings, self._absent = figures, readings, absent
            self.redraw()
            self._read_out()

    def forget(self) -> None:
        self._plan = self._pointer = self._label = self._dragged = None
        super().forget()

    def draw(self, width: int, height: int) -> Lines:
        theme, before, self._plan = theme_of(self), self._plan, None
        # A row more or less of text above the figures is no reason to move them during a drag.
        if self._planned_for != (width, height) and not self._dragged:
            before = None
        self._planned_for = width, height
        if self._absent or not self._figures:
            return [Text(), *wrap(Text(self._absent, theme.style("muted")), width, "  ")]
        plan = layout(self._figures, self._readings, width, height, theme)
        plan = held_still(before, plan, width, height) if before else plan
        lines = draw_plan(plan, theme)
        self._plan = plan
        return lines

    def on_resize(self) -> None:
        self.on_leave()

    def line_at(self, row: int) -> Text:
        line = super().line_at(row)
        if self._label:
            corner, label = self._label
            if 0 <= row - corner.y < len(label):
                return with_label(line, label[row - corner.y], corner.x)
        return line

    def _figure_at(self, at: Offset) -> int | None:
        places = self._plan.places if self._plan else ()
        return next((i for i, place in enumerate(places) if place.box.holds(*at)), None)

    def _spot(self, figure: int | None, at: Offset) -> Spot | None:
        if figure is None or not self._plan or figure >= len(self._plan.places):
            return None
        place = self._plan.places[figure]
        find = place.figure.nearest_spot if self._dragged else place.figure.spot_at
        return find(at.x - place.box.left, at.y - place.box.top, *place.room, theme_of(self))

    def _read_out(self) -> None:
        """The label stands above the pointer, so that it hides nothing being read."""
        before, self._label, at = self._label, None, self._pointer
        if at is not None and not self._dragged and (spot := self._spot(self._figure_at(at), at)):
            detail = spot.detail if self.reads_details else ""
            if words := " · ".join(filter(None, [spot.readout, detail])):
                self._label = self._label_at(at, words)
        if self._label != before:
            for corner, label in filter(None, (before, self._label)):
                self.refresh(Region(0, corner.y, self.size.width, len(label)))

    def _label_at(self, at: Offset, words: str) -> tuple[Offset, Lines]:
        rows = wrap(Text(words), self.size.width - 2)
        width, style = widest(rows) + 2, theme_of(self).selected()
        label = [Text.assemble((fitted(Text(f" {row}"), width).plain, style)) for row in rows]
        top = at.y - len(label) if at.y >= len(label) else at.y + 1
        return Offset(min(at.x + 1, self.size.width - width), top), label

    def on_mouse_down(self, event: events.MouseDown) -> None:
        at, live = event.get_content_offset_capture(self), self.live
        figure = self._figure_at(at)
        if event.button != 1 or figure is None or not (spot := self._spot(figure, at)):
            return
        if not (live and live.controls and live.outcome and self._plan):
            return
        found = handles(self._figures[figure], live.controls, live.outcome.settings)
        if held := grabbed(found, spot, live.focused[0]):
            live.focus = list(live.controls).index(held[0].name)
            self._dragged = figure, held
            self._drag_to(at, is_press=True)
            if held[0].can_drag:
                self.capture_mouse()
            else:
                self._dragged = None
            self._read_out()
            self.post_message(SettingsChanged())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._pointer = event.get_content_offset_capture(self)
        if self._drag_to(self._pointer):
            self.post_message(SettingsChanged())
        self._read_out()

    def _drag_to(self, at: Offset, is_press: bool = False) -> bool:
        """Whether a setting changed."""
        if not (self.live and self._dragged and (spot := self._spot(self._dragged[0], at))):
            return False
        now = self.live.settings
        values = {h.name: h.dragged(now.get(h.name), spot, is_press) for h in self._dragged[1]}
        changes = {n: v for n, v in values.items() if v not in (None, now.get(n))}
        if changes:
            self.live.change(changes)
        return bool(changes)

    def on_mouse_up(self) -> None:
        self._dragged = None
        self.release_mouse()

    def on_leave(self) -> None:
        self._pointer = None
        self._read_out()
