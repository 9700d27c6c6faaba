"""The dialogs that choose what the playground's canvas starts from."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from lab.data.synthetic import GENERATORS
from lab.errors import BadInput
from lab.experiments.controls import Choice, Control, Number, Settings, steps
from lab.playground.drawing import MOST_CLASSES
from lab.playground.starts import SIZES, Start, blank, from_table, synthetic
from lab.tui.screens.base import BaseScreen
from lab.tui.screens.dialogs import Dialog, PickDialog, path_dialog
from lab.tui.widgets.key_button import KeyButton
from lab.tui.widgets.settings_menu import SettingsMenu
from lab.workbench.choices import ANOTHER_FILE, ASK_FOR_PATH, data_choices
from lab.workbench.columns import holds_classes
from lab.workbench.source import DataSource, open_source
from lab.workbench.targets import default_target

BLANK, BLANK_REGRESSION = "blank", "blank for regression"
NO_CLASSES = "none: predict the y axis"


class FormDialog(Dialog):
    """A few settings. If `accept` refuses them, the dialog stays and says why."""

    KEYS: ClassVar[Mapping[str, str]] = {"arrows": "change", "esc": "cancel"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "move(1)"),
        Binding("left", "move(-1)"),
    ]

    def __init__(
        self, heading: str, controls: Mapping[str, Control], accept: Callable[[Settings], None]
    ) -> None:
        super().__init__(heading)
        self.controls, self.accept = controls, accept
        self.settings = {name: control.default for name, control in controls.items()}
        self.menu = SettingsMenu(next(iter(controls)))

    def compose_body(self) -> ComposeResult:
        self.menu.show_settings(self.controls, self.settings)
        yield from (self.menu, Static(id="refusal", markup=False), KeyButton("enter", "start"))

    def refuse(self, reason: str) -> None:
        self.query_one("#refusal", Static).update(reason)

    def on_settings_menu_changed(self, event: SettingsMenu.Changed) -> None:
        self.settings = self.settings | {event.name: event.value}
        self.menu.show_settings(self.controls, self.settings)

    def on_settings_menu_wants_editing(self) -> None:
        self.action_move(1)

    def action_move(self, by: int) -> None:
        name = self.menu.marked
        value = self.controls[name].moved(self.settings[name], by)
        self.on_settings_menu_changed(SettingsMenu.Changed(name, value))

    def action_edit(self) -> None:
        """The menu sends Enter here."""
        if self.attempt(lambda: self.accept(self.settings)):
            self.dismiss()


class StartChooser:
    def __init__(self, screen: BaseScreen, begin: Callable[[Start], None]) -> None:
        self.screen, self.begin = screen, begin
        self.tables = screen.mlab.course.resources.tables

    def ask(self) -> None:
        choices = {BLANK: "paint up to four classes", BLANK_REGRESSION: "paint (x, y) points"}
        for name, made in GENERATORS.items():
            choices[name] = "synthetic" if made.classes else "synthetic, for regression"
        choices |= data_choices(Path(), self.tables) | choices
        self.screen.app.push_screen(PickDialog("Start from", choices, BLANK, self._picked))

    def _picked(self, name: str) -> None:
        push = self.screen.app.push_screen
        if name in (BLANK, BLANK_REGRESSION):
            self.begin(blank(classifies=name == BLANK))
        elif made := GENERATORS.get(name):
            controls = {
                "size": Number("points", made.rows, sorted({*SIZES, made.rows})),
                "noise": Number("noise", float(made.noise), steps(0, 1, 0.05)),
            }
            push(FormDialog(name, controls, lambda chosen: self.begin(synthetic(name, **chosen))))
        elif name == ANOTHER_FILE:
            push(path_dialog("Start from", ASK_FOR_PATH, self._read))
        else:
            self._read(name)

    def _read(self, data: str) -> None:
        def columns() -> tuple[DataSource, dict[str, Control]]:
            source = open_source(data, tables=self.tables)
            return source, _column_controls(source)

        async def read() -> None:
            async with self.screen.change():
                source, controls = await asyncio.to_thread(columns)

                def accept(chosen: Settings) -> None:
                    target = chosen["y"] if chosen["classes"] == NO_CLASSES else chosen["classes"]
                    self.begin(from_table(source, chosen["x"], chosen["y"], target))

                self.screen.app.clear_notifications()
                if self.screen.is_current:
                    self.screen.app.push_screen(FormDialog(source.name, controls, accept))

        self.screen.notify(f"Reading {data}…", markup=False)
        self.screen.run_worker(read(), exclusive=True)


def _column_controls(source: DataSource) -> dict[str, Control]:
    table = source.table
    numbers = [name for name in table.columns if table.is_numeric(name)]
    if len(numbers) < 2:
        raise BadInput(f"The playground needs two columns of numbers, and {source.name} has fewer.")
    labels = [
        name
        for name in table.columns
        if 2 <= len(np.unique(table[name][~table.missing(name)])) <= MOST_CLASSES
        and holds_classes(source, name)
    ]
    x, y, classes = numbers[0], numbers[1], NO_CLASSES
    with suppress(BadInput):  # the table's own target may not suit the canvas
        usual = from_table(source).drawing
        x, y = usual.x_name, usual.y_name
        classes = default_target(source) if usual.classes else NO_CLASSES
    return {
        "x": Choice("x axis", x, numbers),
        "y": Choice("y axis", y, numbers),
        "classes": Choice("classes", classes, list(dict.fromkeys([classes, *labels, NO_CLASSES]))),
    }
