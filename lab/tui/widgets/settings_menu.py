"""A list of settings, each of which the keys or the mouse can change."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from lab.experiments.controls import Control, Settings, Value
from lab.figures.lines import Lines
from lab.tui.base_app import theme_of
from lab.tui.widgets.menu import Menu
from lab.tui.widgets.slider_mouse import SliderMouse
from lab.views.sliders import Piece, Target
from lab.views.workbench import setting_row

POINTER_WIDTH = 2


class SettingsMenu(Menu, SliderMouse, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "set", key_display="←↑↓→"),
        Binding("up", "cursor_up", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
        Binding("enter", "screen.edit", "edit"),
        Binding("pagedown", "screen.page(1)", "scroll the view", False, key_display="pgup pgdn"),
        Binding("pageup", "screen.page(-1)", show=False),
    ]

    @dataclass
    class Changed(Message):
        name: str
        value: Value

    class WantsEditing(Message):
        """The marked setting's value was clicked."""

    def __init__(self, first_marked: str) -> None:
        super().__init__()
        self._first_marked = first_marked
        self._controls: Mapping[str, Control] = {}
        self._settings: Settings = {}
        self._row_width = 0
        self._displaced = "", ""  # a marked setting that has gone, and the one marked in its stead

    @property
    def marked(self) -> str:
        names = list(self._controls)
        return names[self.highlighted or 0] if names else self._first_marked

    def show_settings(self, controls: Mapping[str, Control], settings: Settings) -> None:
        """The cursor stays on its setting, or waits nearby until that comes back."""
        if (controls, settings) == (self._controls, self._settings):
            return
        (gone, stand_in), marked, names = self._displaced, self.marked, list(controls)
        marked = gone if marked == stand_in else marked
        row = names.index(marked) if marked in names else min(self.highlighted or 0, len(names) - 1)
        self._displaced = marked, names[row]
        self._controls, self._settings = controls, settings
        self.show([partial(self._lines_of, name) for name in names], row)

    def _piece(self, name: str, width: int) -> Piece:
        control, value = self._controls[name], self._settings[name]
        return setting_row(name, control, value, name == self.marked, width, theme_of(self))

    def _lines_of(self, name: str, width: int) -> Lines:
        self._row_width = width
        return [self._piece(name, width).text]

    def _mark_row_at(self, event: events.MouseEvent) -> bool:
        offset = event.get_content_offset(self)
        if offset is None or (row := offset.y + self.scroll_offset.y) >= len(self._controls):
            return False
        self.highlighted = row
        return True

    def _column(self, event: events.MouseEvent) -> int:
        return event.get_content_offset_capture(self).x - POINTER_WIDTH

    def slide(self, target: Target, event: events.MouseEvent) -> None:
        if target.value_at:
            value = target.value_at(self._column(event) - target.start)
            self.post_message(self.Changed(target.name, value))

    def row_clicked(self, index: int) -> None:
        """The press of the button has already acted."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self._mark_row_at(event):
            return
        for target in self._piece(self.marked, self._row_width).targets:
            if target.start <= self._column(event) < target.end:
                self.slide(target, event)
                self.begin_drag(target)
                if not target.value_at:
                    self.post_message(self.WantsEditing())

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        if self._mark_row_at(event):
            event.prevent_default().stop()
            name = self.marked
            value = self._controls[name].moved(self._settings[name], by)
            self.post_message(self.Changed(name, value))
