"""The workbench's views as two rows of tabs, of which one tab is active."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Tab, Tabs

from lab.workbench.charts import SECOND_ROW, WorkbenchView


class ViewTabs(VerticalGroup):
    @dataclass
    class Picked(Message):
        view: WorkbenchView

    def __init__(self) -> None:
        self._tabs = {view: Tab(view.value, id=view.name) for view in WorkbenchView}
        first = [view for view in WorkbenchView if view not in SECOND_ROW]
        self._rows = [(row, Tabs(*map(self._tabs.__getitem__, row))) for row in (first, SECOND_ROW)]
        for _, tabs in self._rows:
            tabs.can_focus = False  # the keys stay with the settings
        super().__init__(*(tabs for _, tabs in self._rows))

    def show(self, views: Sequence[WorkbenchView], chosen: WorkbenchView) -> None:
        for view, tab in self._tabs.items():
            tab.display = view in views
        for row, tabs in self._rows:
            tabs.active = chosen.name if chosen in row else ""

    def on_click(self, event: events.Click) -> None:
        # Tabs also report an activation that no one asked for, as when a row is mounted.
        if isinstance(event.widget, Tab):
            self.post_message(self.Picked(WorkbenchView[str(event.widget.id)]))
